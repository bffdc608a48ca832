// Indexing threads for the web extension host. It has no disk, so nothing is cached between windows.
import * as vscode from "vscode";
import { ToolError } from "../../../sdk/src/base/errors.js";
import type { IndexHost, IndexThread } from "../../../sdk/src/hosts/index-host.js";
import type { JobResult } from "../../../sdk/wasm/bindings.js";
import type { WorkerMessage } from "./web-worker.js";

const MOST_THREADS = 4;
/** A worker that a page's policy forbids may never report anything. The caller then parses by itself. */
const START_MS = 10_000;

class WebThread implements IndexThread {
  readonly #waiting: { resolve(results: JobResult[]): void; reject(error: unknown): void }[] = [];
  readonly #starting = setTimeout(() => this.#fail(), START_MS);
  #worker: Worker | undefined;
  #hasStopped = false;
  readonly #started: Promise<void>;

  constructor(url: Promise<string>, module: WebAssembly.Module) {
    this.#started = url.then((known) => this.#start(known, module)).catch(() => this.#fail());
  }

  async run(job: Uint8Array): Promise<JobResult[]> {
    await this.#started;
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      if (this.#worker) this.#worker.postMessage(job);
      else this.#fail();
    });
  }

  async stop(): Promise<void> {
    this.#fail();
  }

  #start(url: string, module: WebAssembly.Module): void {
    if (this.#hasStopped) return;
    this.#worker = new Worker(url, { name: "Symgraft indexing" });
    this.#worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => this.#receive(data);
    this.#worker.onerror = () => this.#fail();
    this.#worker.postMessage(module);
  }

  #receive(message: WorkerMessage): void {
    if (message === "ready") clearTimeout(this.#starting);
    else if ("results" in message) this.#waiting.shift()?.resolve(message.results);
    else this.#waiting.shift()?.reject(new ToolError("internal", message.failure));
  }

  #fail(): void {
    this.#hasStopped = true;
    clearTimeout(this.#starting);
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const caller of this.#waiting.splice(0)) caller.reject(new Error("The indexing worker has stopped."));
  }
}

/** VS Code starts no worker from a remote URI, but does from a blob. */
async function blobUrl(script: vscode.Uri): Promise<string> {
  const bytes = new Uint8Array(await vscode.workspace.fs.readFile(script));
  return URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
}

export function webIndexing(script: vscode.Uri): IndexHost {
  let url: Promise<string> | undefined;
  return {
    threads: Math.max(1, Math.min(navigator.hardwareConcurrency - 1, MOST_THREADS)),
    sparesCaller: true,
    startThread: (module) => {
      url ??= blobUrl(script);
      return new WebThread(url, module);
    },
    readIndex: async () => null,
    writeIndex: async () => {},
    archiveIds: async () => [],
    readArchive: async () => null,
    writeArchive: async () => {},
    close: async () => {},
  };
}
