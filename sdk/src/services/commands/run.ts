// One command, from its start to its last report.
import type { CommandStatus } from "../../../wasm/bindings.js";
import type { Output } from "../../base/call.js";
import { messageOf } from "../../base/errors.js";
import { clip, TEXT_LIMIT } from "../../base/text.js";
import type { CommandHost, HostProcess, ProcessExit, StreamName } from "../../hosts/command-host.js";
import { STREAMS } from "../../hosts/command-host.js";
import { CommandChanges } from "../changes/command-changes.js";
import type { Session } from "../session.js";
import { decode, Log } from "./log.js";
import { type CommandView, notify, type OutputListener } from "./monitor.js";
import { report, type Snapshot } from "./report.js";
import type { CommandData } from "./result.js";
import { OutputStream } from "./stream.js";

const FOLLOW_DELAY_MS = 100;
const REPLAY_BYTES = 64 * 1024;
const SURVIVOR_WARNING = "A process of this command could not be stopped, and may still be running.";

export interface RunRequest {
  command: string;
  cwd: string;
  env: Record<string, string>;
  timeoutMs: number;
  warnings: string[];
}

type Timer = ReturnType<typeof setTimeout>;

/** A timer that does not keep the program alive, in a runtime where one would. */
function inBackground(work: () => void, milliseconds: number): Timer {
  const timer = setTimeout(work, milliseconds);
  timer.unref?.();
  return timer;
}

export class Run implements CommandView {
  readonly startedAt = Date.now();
  readonly streams: Record<StreamName, OutputStream>;
  /** Settles with `result`. */
  readonly ended: Promise<Output<CommandData>>;
  result: Output<CommandData> | undefined;

  readonly #session: Session;
  readonly #request: RunRequest;
  readonly #process: HostProcess;
  readonly #clockAtStart = performance.now();
  readonly #followers = new Set<OutputListener>();
  #followTimer: Timer | undefined;
  #stopReason: "timed_out" | "cancelled" | undefined;
  #hasEnded = false;
  #isStoppedByUser = false;
  #onStop: () => void = () => {};

  constructor(
    session: Session,
    host: CommandHost,
    readonly handle: string,
    request: RunRequest,
    /** Whether the logs of ended commands may grow by so much. */
    hasRoom: (bytes: number) => boolean,
  ) {
    this.#session = session;
    this.#request = request;
    const stream = (name: StreamName): OutputStream =>
      new OutputStream(new Log(host.createLog(), (bytes) => !this.result || hasRoom(bytes)), (bytes) => {
        if (this.#followers.size > 0) notify(this.#followers, decode(bytes), name);
      });
    this.streams = { stdout: stream("stdout"), stderr: stream("stderr") };
    const { command, cwd, env } = request;
    this.#process = host.start({ command, cwd, env, onOutput: (name, bytes) => this.#write(name, bytes) });
    this.ended = this.#watch();
  }

  get command(): string {
    return this.#request.command;
  }

  get cwd(): string {
    return this.#request.cwd || ".";
  }

  get status(): CommandStatus {
    return this.result?.status ?? "running";
  }

  get storedBytes(): number {
    return this.streams.stdout.log.stored + this.streams.stderr.log.stored;
  }

  follow(listener: OutputListener): () => void {
    for (const name of STREAMS) {
      this.streams[name].flushLines();
      const { bytes } = this.streams[name].log.end(REPLAY_BYTES);
      if (bytes.length > 0) listener(decode(bytes), name);
    }
    this.#followers.add(listener);
    return () => void this.#followers.delete(listener);
  }

  /** For a person's interface. */
  stop(): Promise<void> {
    this.#isStoppedByUser ||= !this.#hasEnded && !this.#stopReason;
    return this.cancel();
  }

  /** After the end, it stops what the command left in the background. */
  async cancel(): Promise<void> {
    const hadEnded = this.#hasEnded;
    if (!hadEnded) this.#beginStop("cancelled");
    const result = await this.ended;
    if (!hadEnded || (await this.#process.stop()) || result.warnings.includes(SURVIVOR_WARNING)) return;
    result.warnings.push(SURVIVOR_WARNING);
    result.text = clip(
      `Warning: ${SURVIVOR_WARNING}\n${result.text}`,
      TEXT_LIMIT,
      "command_status with action read has the log",
    );
  }

  /** Until the end, the time or the signal, whichever is first. */
  async wait(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
    if (this.result || signal?.aborted) return;
    let giveUp = (): void => {};
    const timer = setTimeout(() => giveUp(), milliseconds);
    await new Promise<unknown>((resolve) => {
      giveUp = () => resolve(undefined);
      signal?.addEventListener("abort", giveUp);
      this.ended.then(resolve, resolve);
    });
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }

  /** The state now. A command that is being stopped is waited for. */
  async report(): Promise<Output<CommandData>> {
    if (this.#hasEnded || this.#stopReason) return structuredClone(await this.ended);
    const samples = { stdout: this.streams.stdout.sample(), stderr: this.streams.stderr.sample() };
    return this.#report({ status: "running", exit: undefined, samples, durationMs: this.#elapsed() });
  }

  removeLogs(): void {
    for (const name of STREAMS) this.streams[name].log.file.remove();
  }

  #write(name: StreamName, bytes: Uint8Array): void {
    this.streams[name].write(bytes);
    if (this.#followers.size === 0) return;
    this.#followTimer ??= inBackground(() => {
      this.#followTimer = undefined;
      for (const stream of STREAMS) this.streams[stream].flushLines();
    }, FOLLOW_DELAY_MS);
  }

  #beginStop(reason: "timed_out" | "cancelled"): void {
    this.#stopReason ??= reason;
    this.#onStop();
  }

  async #watch(): Promise<Output<CommandData>> {
    const timeout = inBackground(() => this.#beginStop("timed_out"), this.#request.timeoutMs);
    const stopAsked = new Promise<undefined>((resolve) => {
      this.#onStop = () => resolve(undefined);
    });
    const exited = this.#process.exited.catch((error) => {
      this.#write("stderr", new TextEncoder().encode(`${messageOf(error)}\n`));
      return undefined;
    });
    let exit: ProcessExit | undefined = await Promise.race([exited, stopAsked]);
    clearTimeout(timeout);
    if (this.#stopReason) {
      exit = undefined;
      if (!(await this.#process.stop())) this.#request.warnings.push(SURVIVOR_WARNING);
    }
    this.#hasEnded = true;
    const status = this.#stopReason ?? (exit ? "exited" : "failed_to_start");
    const samples = { stdout: this.streams.stdout.finish(), stderr: this.streams.stderr.finish() };
    const durationMs = this.#elapsed();
    const found = await this.#session.inTurn(() => this.#session.service(CommandChanges).end(this.handle));
    if (typeof found === "string") this.#request.warnings.push(`What the command changed is not known: ${found}.`);
    const changedFiles = typeof found === "string" ? undefined : found;
    // The copy frees the long texts that the result's strings are slices of.
    this.result = structuredClone(
      await this.#report({ status, exit, samples, durationMs, changedFiles, isStoppedByUser: this.#isStoppedByUser }),
    );
    return this.result;
  }

  #elapsed(): number {
    return performance.now() - this.#clockAtStart;
  }

  #report(state: Omit<Snapshot, "handle" | "command" | "cwd" | "warnings">): Promise<Output<CommandData>> {
    const { command, cwd, warnings } = this.#request;
    return report(this.#session, { ...state, handle: this.handle, command, cwd, warnings: [...warnings] });
  }
}
