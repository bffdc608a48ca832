// Keeps the engine's copy of the workspace's text files up to date.
import type { FileInput, MirroredFile, ScopeInput } from "../../../wasm/bindings.js";
import { MAX_BASE_CONFIG_BYTES } from "../../../wasm/tables.js";
import type { CallOptions } from "../../base/call.js";
import { ToolError } from "../../base/errors.js";
import { anySignal, batches, TimeSlicer, unlessCancelled } from "../../base/scheduling.js";
import type { Wasm } from "../../engine/engine.js";
import { foldersOf, hostErrors, MAX_FILE_BYTES } from "../../hosts/host.js";
import { Surveyor } from "../changes/snapshot.js";
import type { Service, Session } from "../session.js";
import { causeOf, isUnder, type ListedFile, unlisted, Walker } from "./walk.js";

const MAX_HELD_BYTES = 512 * 1024 * 1024;
const BATCH_FILES = 64;
const BATCH_BYTES = 4 * 1024 * 1024;
const MAX_DATA_BYTES = 1024 * 1024;
const MAX_RESTARTS = 3;

function bearsOnSources({ class: kind, path, size }: ListedFile): boolean {
  return kind === "source" || (/\.jsonc?$/.test(path) && size < MAX_BASE_CONFIG_BYTES);
}

/** The users of a file in an ignored folder or in another worktree are likely beside it, where nothing is searched. */
function foldersLeftOut(subjects: readonly FileInput[], files: ListedFile[]): ListedFile[] {
  const folders = new Set(subjects.flatMap(({ path, bytes }) => (bytes ? foldersOf(path).slice(-1) : [])));
  return [...folders]
    .filter((folder) => !files.some(({ path }) => isUnder(path, folder)))
    .map((folder) =>
      unlisted(folder, "it is ignored, or another worktree; search_text looks there if `path` names it"),
    );
}

export interface MirrorOptions extends CallOptions {
  /** Only files in it are brought up to date; others may be stale or absent. Default: the whole workspace. */
  scope?: ScopeInput;
  /** Reads only files in a known language, and those that bear on their imports, such as tsconfig.json. */
  sourcesOnly?: boolean;
  /** With `sourcesOnly`: picks further files to read. */
  alsoReads?: (files: readonly ListedFile[]) => ListedFile[];
  /** Leaves out files of other kinds that are too large to have been written by hand. */
  skipsLargeData?: boolean;
  /** The files that the call is about. A folder of theirs that is no part of the project counts as skipped. */
  subjects?: readonly FileInput[];
}

/** The engine, while it holds the files. */
export interface ProjectView extends CallOptions {
  /** As `Engine.run`. If the engine was replaced, the files are put back first. */
  run<T>(work: (wasm: Wasm) => T): Promise<T>;
}

class EngineReplaced extends Error {}

export class Mirror implements Service {
  readonly #walker: Walker;
  readonly #closed = new AbortController();
  /** What `#wasm` holds. */
  readonly #held = new Map<string, { stamp: string; size: number }>();
  #wasm: WeakRef<Wasm> | undefined;
  /** An ignored path that the last call asked for by name. It is no part of the project. */
  #ignoredScope: string | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(readonly session: Session) {
    this.#walker = session.service(Walker);
  }

  /** Brings the engine's files up to date, and keeps them as they are until `work` ends. Calls take turns. */
  async with<T>(options: MirrorOptions, work: (view: ProjectView) => Promise<T>): Promise<T> {
    const { signal, release } = anySignal(options.signal, this.#closed.signal);
    const own = { ...options, signal };
    const earlier = this.#queue;
    const result = unlessCancelled(earlier, signal).then(async () => {
      await this.#attempt(own, async () => {}, true);
      const run = <R>(step: (wasm: Wasm) => R): Promise<R> => this.#attempt(own, () => this.#run(step), false);
      return work({ signal, onProgress: options.onProgress, run });
    });
    this.#queue = Promise.allSettled([earlier, result]).then(release);
    return result;
  }

  /** One engine call on the files as they are now. */
  run<T>(options: MirrorOptions, work: (wasm: Wasm) => T): Promise<T> {
    return this.with(options, (view) => view.run(work));
  }

  async close(): Promise<void> {
    this.#closed.abort();
    await this.#queue;
  }

  async #attempt<T>(options: MirrorOptions, work: () => Promise<T>, mustSync: boolean): Promise<T> {
    for (let restarts = 0; restarts <= MAX_RESTARTS; restarts++) {
      try {
        if (mustSync || restarts > 0) await this.#sync(options);
        return await work();
      } catch (error) {
        if (!(error instanceof EngineReplaced)) throw error;
      }
    }
    throw new ToolError("internal", "The engine kept restarting while the files were read. Try again.");
  }

  async #run<T>(work: (wasm: Wasm) => T): Promise<T> {
    const outcome = await this.session.engine.run((wasm) => wasm === this.#wasm?.deref() && { value: work(wasm) });
    if (!outcome) throw new EngineReplaced();
    return outcome.value;
  }

  async #sync(options: MirrorOptions): Promise<void> {
    const { scope = { path: "" }, sourcesOnly } = options;
    const slicer = new TimeSlicer(options.signal);
    const { files, isIgnored } = await this.#walker.walk(scope.path, slicer);
    if (options.subjects) files.push(...foldersLeftOut(options.subjects, files));
    const wasm = await this.session.engine.run((current) => current);
    if (wasm !== this.#wasm?.deref()) this.#held.clear();
    this.#wasm = new WeakRef(wasm);
    const ignored = this.#ignoredScope;
    if (ignored !== undefined && ignored !== scope.path) await this.#drop((path) => isUnder(path, ignored));
    this.#ignoredScope = isIgnored ? scope.path : undefined;

    const changed = files.filter(({ path, stamp }) => stamp === "" || this.#held.get(path)?.stamp !== stamp);
    const picked = new Set(options.alsoReads?.(files));
    let wanted = sourcesOnly ? changed.filter((file) => bearsOnSources(file) || picked.has(file)) : changed;
    if (options.skipsLargeData)
      wanted = wanted.filter((file) => file.class === "source" || file.size <= MAX_DATA_BYTES);
    if (scope.glob !== undefined && wanted.length > 0) {
      const fits = await this.#run((engine) => engine.in_scope({ scope, paths: wanted.map((file) => file.path) }));
      wanted = wanted.filter(
        (file, index) => fits[index] || file.failure || (sourcesOnly && file.path.endsWith(".json")),
      );
    }
    // A file that is read again keeps what was derived from it, if its text turns out the same.
    const readAgain = wanted.filter(({ path }) => this.#held.has(path));
    if (files.length - changed.length + readAgain.length < this.#held.size) {
      const current = new Set(files.map((file) => file.path));
      for (const file of changed) current.delete(file.path);
      for (const file of readAgain) current.add(file.path);
      await this.#drop((path) => isUnder(path, scope.path) && !current.has(path));
    }
    if (wanted.length > 0) await this.#load(wanted, scope.path, slicer, options);
  }

  async #drop(isGone: (path: string) => boolean): Promise<void> {
    const removed = [...this.#held.keys()].filter(isGone);
    if (removed.length === 0) return;
    await this.#run((wasm) => wasm.update_project({ removed, files: [] }));
    for (const path of removed) this.#held.delete(path);
  }

  #room(): number {
    let room = MAX_HELD_BYTES;
    for (const { size } of this.#held.values()) room -= size;
    return room;
  }

  async #load(files: ListedFile[], scope: string, slicer: TimeSlicer, { onProgress }: CallOptions): Promise<void> {
    const cost = (file: ListedFile): number =>
      file.class === "binary" || file.size > MAX_FILE_BYTES ? 0 : file.size - (this.#held.get(file.path)?.size ?? 0);
    if (files.reduce((sum, file) => sum + cost(file), 0) > this.#room()) {
      await this.#drop((path) => !isUnder(path, scope));
      files.sort((a, b) => Number(b.class === "source") - Number(a.class === "source") || a.size - b.size);
    }
    let [room, done] = [this.#room(), 0];
    for (const batch of batches(files, BATCH_FILES, BATCH_BYTES, (file) => file.size)) {
      const read = await Promise.all(batch.map((file) => this.#read(file, cost(file) <= room)));
      const present = read.filter((file) => file !== null);
      const removed = batch.filter((_, index) => read[index] === null).map((file) => file.path);
      const sizes = await this.#run((wasm) => wasm.update_project({ removed, files: present }));
      for (const path of removed) this.#held.delete(path);
      for (const [index, { path, stamp }] of present.entries()) {
        const size = sizes[index] ?? 0;
        room -= size - (this.#held.get(path)?.size ?? 0);
        this.#held.set(path, { stamp, size });
      }
      done += batch.length;
      onProgress?.({ message: "Reading files", done, total: files.length });
      await slicer.yieldIfDue();
    }
  }

  /** `null` if the file is gone. A failure gets an empty stamp, so that the next call tries again. */
  async #read(file: ListedFile, hasRoom: boolean): Promise<(MirroredFile & { stamp: string }) | null> {
    const { path, stamp, size, failure } = file;
    if (file.class === "binary") return { path, stamp };
    if (failure) return { path, stamp: "", reason: failure };
    if (size > MAX_FILE_BYTES) return { path, stamp, reason: causeOf(hostErrors.tooLarge(path, size)) };
    if (!hasRoom) return { path, stamp: "", reason: "the limit of 512 MiB of text is reached; narrow `path`" };
    try {
      const bytes = this.session.service(Surveyor).copyOf(file) ?? (await this.session.host.read(path));
      return bytes && { path, stamp, bytes };
    } catch (error) {
      return { path, stamp: "", reason: causeOf(error) };
    }
  }
}
