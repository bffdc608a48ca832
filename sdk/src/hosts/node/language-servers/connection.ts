// A server's process, and JSON-RPC on its standard input and output.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { Socket } from "node:net";
import { stripVTControlCharacters } from "node:util";
import type * as Rpc from "vscode-jsonrpc/node";
import { messageOf } from "../../../base/errors.js";
import { unlessCancelled } from "../../../base/scheduling.js";
import { shorten } from "../../../base/text.js";
import { commandEnvironment } from "../command-environment.js";
import { Watchdog } from "../command-watchdog.js";
import { isWindows, ProcessTree } from "../process-tree.js";

const KEPT_ERROR_OUTPUT = 2000;
/** LSP's codes for "ask again": the request was cancelled by the server, or its text changed meanwhile. */
const ASK_AGAIN = [-32800, -32801, -32802];

export class Connection {
  readonly rpc: Rpc.MessageConnection;
  /** Why it can answer no more. */
  failure: Error | undefined;
  readonly #failed = new AbortController();
  readonly #tree: ProcessTree;
  readonly #watchdog: Watchdog | undefined;
  #errorOutput = "";

  constructor(
    root: string,
    [program = "", ...args]: readonly string[],
    readonly library: typeof Rpc,
  ) {
    setMaxListeners(0, this.#failed.signal);
    const mark = `SYMGRAFT_SERVER_${randomUUID().replaceAll("-", "")}`;
    // Inside VS Code, Node is the editor's own program. Rustup would fetch a toolchain that the project names.
    const env = commandEnvironment({ [mark]: "1", ELECTRON_RUN_AS_NODE: "1", RUSTUP_AUTO_INSTALL: "0" });
    const shell = isWindows && program.endsWith(".cmd");
    const words = [program, ...args].map((word) => (shell ? `"${word}"` : word));
    this.#watchdog = isWindows ? undefined : new Watchdog(mark);
    const child = spawn(words[0] ?? "", words.slice(1), {
      cwd: root,
      env,
      shell,
      detached: !isWindows,
      windowsHide: true,
    });
    this.#tree = new ProcessTree(child, mark, []);
    this.#watchdog?.watch(child.pid === undefined ? [] : [child.pid]);
    // An idle server must not keep its host alive.
    child.unref();
    for (const stream of child.stdio) if (stream instanceof Socket) stream.unref();
    child.stdin.on("error", () => {});
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#errorOutput = (this.#errorOutput + text).slice(-KEPT_ERROR_OUTPUT);
    });
    child.on("error", (error) => this.#fail(`it did not start (${messageOf(error)})`));
    child.on("exit", (code, signal) => {
      this.#watchdog?.watch([]);
      setImmediate(() => this.#fail(`it stopped with ${signal ?? `exit code ${code}`}${this.#lastWords()}`));
    });
    const reader = new library.StreamMessageReader(child.stdout);
    reader.partialMessageTimeout = 0;
    reader.onError((error) => this.#fail(`it does not speak LSP (${shorten(messageOf(error), 100)})`));
    // Its exit follows as a rule, and says more.
    reader.onClose(() => setTimeout(() => this.#fail("it closed its output"), 500).unref());
    // A write to a dead server fails where nobody awaits it. Its exit says why.
    const writer = new library.StreamMessageWriter(child.stdin);
    const write = writer.write.bind(writer);
    writer.write = (message) => write(message).catch(() => {});
    this.rpc = library.createMessageConnection(reader, writer);
  }

  /** Waits for the work, unless the signal aborts or the server fails first. */
  async during<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
    try {
      return await unlessCancelled(unlessCancelled(work, signal), this.#failed.signal);
    } catch (error) {
      throw this.failure ?? error;
    }
  }

  async request(method: string, params: unknown, signal: AbortSignal): Promise<unknown> {
    for (;;) {
      if (this.failure) throw this.failure;
      signal.throwIfAborted();
      const source = new this.library.CancellationTokenSource();
      try {
        return await this.during(this.rpc.sendRequest(method, params, source.token), signal);
      } catch (error) {
        if (signal.aborted && !this.failure) source.cancel();
        if (!(error instanceof this.library.ResponseError && ASK_AGAIN.includes(error.code))) throw error;
        await this.pause(signal);
      }
    }
  }

  notify(method: string, params: unknown): void {
    if (!this.failure) void this.rpc.sendNotification(method, params);
  }

  pause(signal: AbortSignal): Promise<void> {
    return this.during(new Promise((resolve) => setTimeout(resolve, 20)), signal);
  }

  async stop(): Promise<void> {
    this.#fail("it was stopped");
    await this.#tree.stop();
    this.rpc.dispose();
    await this.#watchdog?.dismiss();
  }

  #lastWords(): string {
    const lines = stripVTControlCharacters(this.#errorOutput).trim().split("\n");
    const line = lines.findLast((it) => /error|panic|fatal/i.test(it)) ?? lines.at(-1);
    return line ? ` (${shorten(line.trim(), 200)})` : "";
  }

  #fail(cause: string): void {
    this.failure ??= new Error(cause);
    this.#failed.abort();
  }
}
