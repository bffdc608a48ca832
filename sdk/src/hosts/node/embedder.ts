// Embeds in a child process. A thread would not do: ending one inside the model's native code aborts the whole
// process. An endpoint is called from there too, since a `fetch` under way keeps its process alive.
import { type ChildProcess, fork } from "node:child_process";
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { unlessCancelled } from "../../base/scheduling.js";
import type { EmbedderProcess, EmbedderRuntime, EmbedReply, EmbedRequest, ToEmbedder } from "../embedder-process.js";
import { statOf } from "./files.js";

class NodeEmbedderProcess implements EmbedderProcess {
  readonly #waiting = new Map<number, (reply: EmbedReply) => void>();
  #child: ChildProcess | undefined;
  #lastId = 0;

  async ask(request: Omit<EmbedRequest, "id">, signal: AbortSignal): Promise<EmbedReply> {
    const id = ++this.#lastId;
    this.#child ??= this.#start();
    const reply = new Promise<EmbedReply>((answer) => this.#waiting.set(id, answer));
    this.#send({ ...request, id });
    try {
      return await unlessCancelled(reply, signal);
    } finally {
      this.#waiting.delete(id);
      if (signal.aborted) this.#send({ cancel: id });
    }
  }

  async stop(): Promise<void> {
    const child = this.#child;
    if (child?.pid === undefined) return;
    child.ref();
    await new Promise((ended) => child.once("exit", ended).kill("SIGKILL"));
  }

  /** A process that has gone shows by its exit. */
  #send(message: ToEmbedder): void {
    if (this.#child?.connected) this.#child.send(message, () => {});
  }

  #start(): ChildProcess {
    const entry = fileURLToPath(new URL("./embedder.js", import.meta.url));
    // The parent's flags, such as --input-type, may not suit it, and MCP needs the parent's output.
    const child = fork(entry, {
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    const fail = (cause: string): void => {
      if (this.#child !== child) return;
      this.#child = undefined;
      for (const [id, answer] of this.#waiting)
        answer({ id, failure: `its process ended (${cause})`, isLasting: true });
    };
    child
      .on("message", (reply: EmbedReply) => this.#waiting.get(reply.id)?.(reply))
      .on("error", (error) => fail(error.message))
      .on("exit", (code, signal) => fail(signal ?? `exit code ${code}`));
    child.unref();
    child.channel?.unref();
    return child;
  }
}

/** A model's files are at the top of its folder, and in `onnx`. */
function stampOf(path: string): string {
  const folders = [path, join(path, "onnx")].filter((folder) => statOf(folder)?.isDirectory());
  const files = folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name))).sort();
  const stats = files.map(statOf).filter((it) => it?.isFile());
  return stats.map((it) => `${it?.size}:${it?.mtimeMs}`).join();
}

export const nodeEmbedders: EmbedderRuntime = {
  newProcess: () => new NodeEmbedderProcess(),
  findFolder(model) {
    const path = resolve(model);
    return statOf(path)?.isDirectory() ? { path, stamp: stampOf(path) } : undefined;
  },
};
