// The entry of an indexing thread.
import { parentPort, workerData } from "node:worker_threads";
import type { JobResult } from "../../../wasm/bindings.js";
import { messageOf } from "../../base/errors.js";
import { Engine } from "../../engine/engine.js";

export type WorkerReply = { results: JobResult[] } | { failure: string };

const engine = new Engine(async () => workerData as WebAssembly.Module);
let queue = Promise.resolve();

async function answer(job: Uint8Array): Promise<WorkerReply> {
  try {
    return { results: await engine.run((wasm) => wasm.index_run_job(job)) };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

// Replies go in the order of the jobs.
parentPort?.on("message", (job: Uint8Array) => {
  queue = queue.then(async () => parentPort?.postMessage(await answer(job)));
});
