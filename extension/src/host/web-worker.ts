// The entry of an indexing worker on the web. It is sent the wasm module, then jobs.

import { messageOf } from "../../../sdk/src/base/errors.js";
import { Engine } from "../../../sdk/src/engine/engine.js";
import type { WorkerReply } from "../../../sdk/src/hosts/node/index-worker.js";

export type WorkerMessage = "ready" | WorkerReply;

function send(message: WorkerMessage): void {
  self.postMessage(message);
}

self.onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const engine = new Engine(async () => module);
  let queue = Promise.resolve();
  // Replies go in the order of the jobs.
  self.onmessage = ({ data: job }: MessageEvent<Uint8Array>) => {
    queue = queue
      .then(() => engine.run((wasm) => send({ results: wasm.index_run_job(job) })))
      .catch((error) => send({ failure: messageOf(error) }));
  };
  send("ready");
};
