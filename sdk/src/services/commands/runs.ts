// A workspace's commands, by handle. Old ones are forgotten, so that memory and disk stay bounded.

import { ToolError, throwIfCancelled } from "../../base/errors.js";
import { shorten } from "../../base/text.js";
import type { CommandHost } from "../../hosts/command-host.js";
import { CommandChanges } from "../changes/command-changes.js";
import type { Service, Session } from "../session.js";
import { Run, type RunRequest } from "./run.js";

const MAX_RUNNING = 64;
const KEPT_ENDED = 100;
const KEPT_LOG_BYTES = 256 * 1024 * 1024;

export class Runs implements Service {
  /** Those that have ended are in the order of their ends. */
  readonly #runs = new Map<string, Run>();
  #isClosed = false;

  constructor(readonly session: Session) {}

  /** Throws `not_allowed` where commands cannot run. */
  ensureHost(): CommandHost {
    const { host, options } = this.session;
    if (this.#isClosed) throw new ToolError("not_allowed", "The workspace is closed. Open it again.");
    if (options.commands !== false && host.commands) return host.commands;
    const cause = host.commands ? "Commands are turned off in this workspace" : "This host cannot run commands";
    throw new ToolError("not_allowed", `${cause}. Ask the user to run it and to tell you the result.`);
  }

  /** In a turn, so that no edit falls between the look at the files and the command's start. */
  start(request: RunRequest, signal: AbortSignal | undefined): Promise<Run> {
    const changes = this.session.service(CommandChanges);
    return this.session.inTurn(async () => {
      this.#ensureRoom();
      const handle = await changes.begin();
      try {
        throwIfCancelled(signal);
        return this.#start(handle, request);
      } catch (error) {
        await changes.end(handle);
        throw error;
      }
    });
  }

  #ensureRoom(): void {
    const running = [...this.#runs.values()].filter((run) => !run.result);
    if (running.length >= MAX_RUNNING) {
      throw new ToolError(
        "limit_exceeded",
        `${MAX_RUNNING} commands are running, which is the limit. Cancel one with command_status, such as ${running[0]?.handle}.`,
      );
    }
  }

  #start(handle: string, request: RunRequest): Run {
    const run = new Run(this.session, this.ensureHost(), handle, request, (bytes) => this.#hasRoom(bytes));
    const monitor = this.session.options.commandMonitor;
    this.#runs.set(run.handle, run);
    monitor?.publish({ type: "started", command: run });
    void run.ended.then(() => {
      this.#runs.delete(run.handle);
      this.#runs.set(run.handle, run);
      this.#forgetOldest();
      monitor?.publish({ type: "ended", command: run });
    });
    return run;
  }

  has(handle: string): boolean {
    return this.#runs.has(handle.trim());
  }

  get isBusy(): boolean {
    return [...this.#runs.values()].some((run) => !run.result);
  }

  get(handle: string): Run {
    this.ensureHost();
    const run = this.#runs.get(handle.trim());
    if (run) return run;
    const latest = [...this.#runs.keys()].slice(-5).join(", ");
    throw new ToolError(
      "not_found",
      `No command has the handle \`${shorten(handle, 60)}\`; only the last ${KEPT_ENDED} that ended are kept. ${latest ? `Use one such as ${latest}, or start` : "Start"} one with run_command.`,
    );
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#runs.values()].map((run) => run.cancel()));
    for (const run of this.#runs.values()) run.removeLogs();
    this.#runs.clear();
  }

  #ended(): Run[] {
    return [...this.#runs.values()].filter((run) => run.result);
  }

  /** For what background children write. To forget a command for their sake would lose the handle that stops them. */
  #hasRoom(bytes: number): boolean {
    return this.#ended().reduce((sum, run) => sum + run.storedBytes, bytes) <= KEPT_LOG_BYTES;
  }

  #forgetOldest(): void {
    let count = 0;
    let bytes = 0;
    for (const run of this.#ended().reverse()) {
      bytes += run.storedBytes;
      if (++count <= KEPT_ENDED && bytes <= KEPT_LOG_BYTES) continue;
      run.removeLogs();
      this.#runs.delete(run.handle);
    }
  }
}
