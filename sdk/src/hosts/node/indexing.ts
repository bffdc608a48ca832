import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { JobResult } from "../../../wasm/bindings.js";
import type { IndexHost, IndexThread } from "../index-host.js";
import { type JobReply, PendingJobs } from "../index-jobs.js";
import { CacheFolder } from "./cache-folder.js";

const MAX_THREADS = 15;

class NodeThread implements IndexThread {
  readonly #jobs = new PendingJobs();
  #worker: Worker | undefined;

  constructor(module: WebAssembly.Module) {
    try {
      // The parent's flags, such as --input-type, may not suit a worker.
      this.#worker = new Worker(new URL("./index-worker.js", import.meta.url), { workerData: module, execArgv: [] })
        .on("message", (reply: JobReply) => this.#jobs.receive(reply))
        .on("error", (error) => this.#jobs.fail(error))
        .on("exit", () => this.#jobs.fail(new Error("The indexing thread ended.")));
    } catch (error) {
      this.#jobs.fail(error);
    }
  }

  run(job: Uint8Array): Promise<JobResult[]> {
    return this.#jobs.add(() => this.#worker?.postMessage(job, [job.buffer as ArrayBuffer]));
  }

  async stop(): Promise<void> {
    await this.#worker?.terminate();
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
