// The entry of an indexing worker on the web. It cannot read the extension's files, so it asks for each module.
import { type JobReply, jobRunner } from "../../../sdk/src/hosts/index-jobs.js";

/** A job, or the module that was asked for. */
export type ToWorker = { job: Uint8Array } | { module: WebAssembly.Module };
export type FromWorker = "ready" | { wants: string } | JobReply;

function send(message: FromWorker): void {
  self.postMessage(message);
}

/** Jobs run one at a time, so at most one module is awaited. */
let deliver = (_module: WebAssembly.Module): void => {};

function request(file: string): Promise<WebAssembly.Module> {
  return new Promise((resolve) => {
    deliver = resolve;
    send({ wants: file });
  });
}

const run = jobRunner(request, send);
self.onmessage = ({ data }: MessageEvent<ToWorker>) => ("job" in data ? run(data.job) : deliver(data.module));
send("ready");
