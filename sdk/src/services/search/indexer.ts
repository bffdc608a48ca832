// Gets source files parsed: from the cache if it has them, else on threads and between turns of the event loop.

import type { IndexSelection, JobResult, PendingFile } from "../../../wasm/bindings.js";
import type { CallOptions } from "../../base/call.js";
import { ToolError, throwIfCancelled } from "../../base/errors.js";
import { batches, TimeSlicer, unlessCancelled } from "../../base/scheduling.js";
import { Engine, type Wasm } from "../../engine/engine.js";
import { ENGINE_FILE, isRefusal } from "../../engine/modules.js";
import type { IndexThread } from "../../hosts/index-host.js";
import { Mirror, type ProjectView } from "../project/mirror.js";
import { causeOf } from "../project/walk.js";
import type { Session } from "../session.js";
import { isWholeProject } from "./scope.js";

const JOB_FILES = 64;
const JOB_BYTES = 48 * 1024;
/** A thread takes about as long to start as this much takes to parse. */
const BYTES_PER_THREAD = 256 * 1024;
/** The caller's thread leaves a larger file to the others, since it cannot yield within one. */
const INLINE_BYTES = 256 * 1024;
const CACHE_SLICE_BYTES = 2 * 1024 * 1024;
const MAX_STEPS = 6;

function sizeOf(files: PendingFile[]): number {
  return files.reduce((sum, file) => sum + file.size, 0);
}

/** Parses on an engine of its own, so that a trap or a huge tree costs the main one nothing. */
function inlineThread(session: Session): IndexThread {
  const engine = new Engine(session.engine.loadModule);
  return { run: (job) => engine.run((wasm) => wasm.index_run_job(job)), stop: async () => engine.release() };
}

class Build {
  /** The largest first. */
  readonly #jobs: PendingFile[][];
  #done = 0;

  constructor(
    readonly session: Session,
    readonly view: ProjectView,
    readonly files: PendingFile[],
  ) {
    const bySize = [...files].sort((a, b) => b.size - a.size);
    this.#jobs = [...batches(bySize, JOB_FILES, JOB_BYTES, (file) => file.size)];
  }

  async run(): Promise<void> {
    const { host, engine } = this.session;
    const size = sizeOf(this.files);
    const sparesCaller = host.indexing?.sparesCaller === true && size > JOB_BYTES;
    const worthwhile = Math.max(Number(sparesCaller), Math.floor(size / BYTES_PER_THREAD));
    const count = Math.min(host.indexing?.threads ?? 0, worthwhile);
    const module = await engine.loadModule(ENGINE_FILE);
    const threads = Array.from({ length: count }, () => host.indexing?.startThread(module)).filter((it) => !!it);
    const inline = inlineThread(this.session);
    const small = () => (sizeOf(this.#jobs.at(-1) ?? []) <= INLINE_BYTES ? this.#jobs.pop() : undefined);
    try {
      // Two jobs at a time keep a thread busy while this one is parsing.
      const lanes = [...threads, ...threads].map((thread) => this.#drain(thread, () => this.#jobs.shift()));
      await Promise.allSettled(sparesCaller ? lanes : [...lanes, this.#drain(inline, small)]);
      // The large files if there are no threads, and what a failed thread has left.
      await this.#drain(inline, () => this.#jobs.pop());
    } finally {
      await Promise.all([inline, ...threads].map((thread) => thread.stop()));
    }
  }

  async #drain(thread: IndexThread, take: () => PendingFile[] | undefined): Promise<void> {
    const slicer = new TimeSlicer(this.view.signal);
    for (let job = take(); job; job = take()) {
      try {
        const results = await this.#parse(thread, job);
        await this.view.run((wasm) => wasm.index_take_results(results));
      } catch (error) {
        this.#jobs.push(job);
        throw error;
      }
      this.#done += job.length;
      this.view.onProgress?.({ message: "Indexing", done: this.#done, total: this.files.length });
      await slicer.yieldIfDue();
    }
    throwIfCancelled(this.view.signal);
  }

  async #parse(thread: IndexThread, files: PendingFile[]): Promise<JobResult[]> {
    throwIfCancelled(this.view.signal);
    const job = await this.view.run((wasm) => wasm.index_make_job(files.map((file) => file.path)));
    try {
      return await unlessCancelled(thread.run(job), this.view.signal);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (files.length === 1) return files.map(({ path }) => ({ path, failure: causeOf(error) }));
      // One by one, to find the file at fault.
      const results: JobResult[] = [];
      for (const file of files) results.push(...(await this.#parse(thread, [file])));
      return results;
    }
  }
}

async function loadCache(session: Session, view: ProjectView): Promise<void> {
  const cache = (await session.host.indexing?.readIndex().catch(() => null)) ?? new Uint8Array();
  const slicer = new TimeSlicer(view.signal);
  for (let [offset, size] = [0, CACHE_SLICE_BYTES]; ; ) {
    const slice = { bytes: cache.subarray(offset, offset + size), offset, is_last: offset + size >= cache.length };
    const next = await view.run((wasm) => wasm.index_load_cache(slice));
    if (next === undefined) return;
    // A record may be larger than a slice.
    [offset, size] = [next, next === offset ? 2 * size : CACHE_SLICE_BYTES];
    await slicer.yieldIfDue();
  }
}

/** It runs to its end after a cancellation too, so that the work is kept. */
async function saveCache(session: Session, view: ProjectView, { scope }: IndexSelection): Promise<void> {
  const store = session.host.indexing;
  const isWhole = scope !== undefined && isWholeProject(scope) && !view.signal?.aborted;
  for (let hasMore = true; store && hasMore; ) {
    const { bytes, append, has_more } = await view.run((wasm) => wasm.index_save_cache(isWhole));
    hasMore = await store.writeIndex(bytes, append).then(
      () => has_more,
      () => false,
    );
  }
}

/** Runs `work` on an engine in which the selected files are indexed. */
export async function runIndexed<T>(
  session: Session,
  view: ProjectView,
  selection: IndexSelection,
  work: (wasm: Wasm) => T,
): Promise<T> {
  const slicer = new TimeSlicer(view.signal);
  // It takes more than one load and one build only if the engine is replaced on the way.
  for (let steps = 0; steps < MAX_STEPS; ) {
    throwIfCancelled(view.signal);
    const step = await view.run((wasm) => {
      const pending = wasm.index_pending(selection);
      return pending.next === "nothing" ? { next: pending.next, value: work(wasm) } : pending;
    });
    if (step.next === "nothing") return step.value;
    if (step.next === "load_cache") await loadCache(session, view);
    if (step.next === "parse")
      await new Build(session, view, step.files).run().finally(() => saveCache(session, view, selection));
    steps += Number(step.next !== "ask_again");
    await slicer.yieldIfDue();
  }
  throw new ToolError("internal", "The engine kept restarting while the files were indexed. Try again.");
}

/** The source files that import any of `paths`, directly or through others. */
export async function dependentsOf(
  session: Session,
  paths: readonly string[],
  options?: CallOptions,
): Promise<string[]> {
  const everything = { scope: { path: "" }, paths: [] };
  return session
    .service(Mirror)
    .with({ signal: options?.signal, onProgress: options?.onProgress, sourcesOnly: true }, (view) =>
      runIndexed(session, view, everything, (wasm) => wasm.dependents_of([...paths])),
    );
}
