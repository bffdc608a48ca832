import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { JobResult } from "../../../wasm/bindings.js";
import { ToolError } from "../../base/errors.js";
import type { IndexHost, IndexThread } from "../index-host.js";
import { CacheFolder } from "./cache-folder.js";
import type { WorkerReply } from "./index-worker.js";

const MAX_THREADS = 7;

class NodeThread implements IndexThread {
  readonly #waiting: { resolve(results: JobResult[]): void; reject(error: unknown): void }[] = [];
  #worker: Worker | undefined;
  #failure: unknown;

  constructor(module: WebAssembly.Module) {
    try {
      // The parent's flags, such as --input-type, may not suit a worker.
      this.#worker = new Worker(new URL("./index-worker.js", import.meta.url), { workerData: module, execArgv: [] })
        .on("message", (reply: WorkerReply) => {
          const caller = this.#waiting.shift();
          if ("results" in reply) caller?.resolve(reply.results);
          else caller?.reject(new ToolError("internal", reply.failure));
        })
        .on("error", (error) => this.#fail(error))
        .on("exit", () => this.#fail(new Error("The indexing thread ended.")));
    } catch (error) {
      this.#fail(error);
    }
  }

  run(job: Uint8Array): Promise<JobResult[]> {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      this.#waiting.push({ resolve, reject });
      this.#worker?.postMessage(job);
    });
  }

  async stop(): Promise<void> {
    await this.#worker?.terminate();
  }

  #fail(error: unknown): void {
    this.#failure ??= error;
    for (const caller of this.#waiting.splice(0)) caller.reject(error);
  }
}

/** Threads live only as long as the call that started them. */
export class NodeIndexing extends CacheFolder implements IndexHost {
  readonly threads = Math.max(1, Math.min(availableParallelism() - 1, MAX_THREADS));

  constructor(
    root: string,
    cacheDir: string | undefined,
    public sparesCaller = false,
  ) {
    super(root, cacheDir);
  }

  startThread(module: WebAssembly.Module): IndexThread {
    return new NodeThread(module);
  }

  async close(): Promise<void> {}
}
