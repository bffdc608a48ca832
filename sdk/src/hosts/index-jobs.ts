// Both ends of the messages to an indexing thread, in Node and on the web.
import type { JobResult } from "../../wasm/bindings.js";
import { messageOf, ToolError } from "../base/errors.js";
import { Engine } from "../engine/engine.js";
import { isRefusal, type ModuleLoader } from "../engine/modules.js";

/** After a `failure` of one job the thread goes on. A `broken` one leaves its work to the caller's thread. */
export type JobReply = { results: JobResult[] } | { failure: string } | { broken: string };

/** The thread's end. Replies go in the order of the jobs. */
export function jobRunner(loadModule: ModuleLoader, send: (reply: JobReply) => void): (job: Uint8Array) => void {
  const engine = new Engine(loadModule);
  let queue = Promise.resolve();
  return (job) => {
    queue = queue
      .then(() => engine.run((wasm) => wasm.index_run_job(job)))
      .then(
        (results) => send({ results }),
        (error) => send(isRefusal(error) ? { failure: error.message } : { broken: messageOf(error) }),
      );
  };
}

/** The caller's end: the jobs that await a reply. */
export class PendingJobs {
  readonly #waiting: { resolve(results: JobResult[]): void; reject(error: unknown): void }[] = [];
  #failure: unknown;

  add(post: () => void): Promise<JobResult[]> {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      this.#waiting.push({ resolve, reject });
      post();
    });
  }

  receive(reply: JobReply): void {
    if ("results" in reply) this.#waiting.shift()?.resolve(reply.results);
    else if ("failure" in reply) this.#waiting.shift()?.reject(new ToolError("internal", reply.failure));
    else this.fail(new Error(reply.broken));
  }

  /** Rejects these jobs, and every later one. */
  fail(error: unknown): void {
    this.#failure ??= error;
    for (const job of this.#waiting.splice(0)) job.reject(error);
  }
}
