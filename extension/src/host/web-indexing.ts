// Indexing threads for the web extension host. It has no disk, so nothing is cached between windows.
import type { ModuleLoader } from "../../../sdk/src/engine/modules.js";
import type { IndexHost, IndexThread } from "../../../sdk/src/hosts/index-host.js";
import { PendingJobs } from "../../../sdk/src/hosts/index-jobs.js";
import type { JobResult } from "../../../sdk/wasm/bindings.js";
import type { FromWorker, ToWorker } from "./web-worker.js";

const MOST_THREADS = 4;
/** A worker that a page's policy forbids may never report anything. The caller then parses by itself. */
const START_MS = 10_000;

class WebThread implements IndexThread {
  readonly #jobs = new PendingJobs();
  readonly #starting = setTimeout(() => this.stop(), START_MS);
  #worker: Worker | undefined;
  #hasStopped = false;
  readonly #started: Promise<void>;

  constructor(
    url: Promise<string>,
    readonly loadModule: ModuleLoader,
  ) {
    this.#started = url.then((known) => this.#start(known)).catch(() => this.stop());
  }

  async run(job: Uint8Array): Promise<JobResult[]> {
    await this.#started;
    return this.#jobs.add(() => this.#post({ job }));
  }

  async stop(): Promise<void> {
    this.#hasStopped = true;
    clearTimeout(this.#starting);
    this.#worker?.terminate();
    this.#jobs.fail(new Error("The indexing worker has stopped."));
  }

  #start(url: string): void {
    if (this.#hasStopped) return;
    this.#worker = new Worker(url, { name: "Symgraft indexing" });
    this.#worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#receive(data);
    this.#worker.onerror = () => this.stop();
  }

  #post(message: ToWorker): void {
    this.#worker?.postMessage(message);
  }

  #receive(message: FromWorker): void {
    if (message === "ready") clearTimeout(this.#starting);
    else if ("wants" in message) this.#supply(message.wants).catch(() => this.stop());
    else this.#jobs.receive(message);
  }

  async #supply(file: string): Promise<void> {
    this.#post({ module: await this.loadModule(file) });
  }
}

export function webIndexing(readScript: () => Promise<BlobPart>, loadModule: ModuleLoader): IndexHost {
  let url: Promise<string> | undefined;
  return {
    threads: Math.max(1, Math.min(navigator.hardwareConcurrency - 1, MOST_THREADS)),
    sparesCaller: true,
    startThread: () => {
      // VS Code starts no worker from a remote URI, but does from a blob.
      url ??= readScript().then((script) => URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
      return new WebThread(url, loadModule);
    },
    readIndex: async () => null,
    writeIndex: async () => {},
    archiveIds: async () => [],
    readArchive: async () => null,
    writeArchive: async () => {},
    close: async () => {},
  };
}
