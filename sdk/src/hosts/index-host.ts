import type { JobResult } from "../../wasm/bindings.js";

/** Runs one job at a time on an engine of its own. */
export interface IndexThread {
  /** Rejects with a `ToolError` if the job failed, and with any other error if the thread cannot work. */
  run(job: Uint8Array): Promise<JobResult[]>;
  stop(): Promise<void>;
}

/** Threads and storage for the index. Storage is only a cache: a failure to use it fails no call. */
export interface IndexHost {
  /** How many threads are worth starting beside the caller's. */
  readonly threads: number;
  /** Threads do all but the least parsing, since the caller's thread is shared with others. */
  readonly sparesCaller?: boolean;
  startThread(module: WebAssembly.Module): IndexThread;
  readIndex(): Promise<Uint8Array | null>;
  writeIndex(bytes: Uint8Array, append: boolean): Promise<void>;
  /** One embedder's vectors, by a name of 16 hex digits. Without these two, vectors are kept only in memory. */
  readVectors?(name: string): Promise<Uint8Array | null>;
  /** Another process may append at the same time, so each chunk is appended in one write. */
  writeVectors?(name: string, chunks: Uint8Array[], append: boolean): Promise<void>;
  /** Also drops the oldest archives. Ids sort by age. */
  writeArchive(id: string, text: string): Promise<void>;
  archiveIds(): Promise<string[]>;
  readArchive(id: string): Promise<string | null>;
  close(): Promise<void>;
}
