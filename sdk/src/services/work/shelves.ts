// The shelves of one workspace: stored if it resumes, and else in memory.
import type { Host } from "../../hosts/host.js";
import type { WorkStore } from "../../hosts/work-store.js";
import { type PathsOf, RenamedShelf } from "./renamed-shelf.js";
import { MemoryShelf, type Shelf } from "./shelf.js";
import { type Storage, StoredShelf, warnOfFailure } from "./stored-shelf.js";

/** The name under which the command line keeps its history. It remembers no reads, so nothing is `stale`. */
export const COMMAND_LINE = "(command line)";
/** The store must never block an edit, so after this the work goes on without the lock. */
const LOCK_WAIT_MS = 10_000;

const SHELVES = {
  seen: "record of what was read",
  calls: "undo history",
  commands: "record of what commands changed",
  files: "record of who changed which file",
  start: "start of the review",
  pending: "record of an interrupted edit",
  notes: "count of commands and list of warnings",
};

export class Shelves implements Storage {
  store: WorkStore | undefined;
  readonly #inMemory: MemoryShelf<unknown>[] = [];
  readonly #warned = new Set<string>();
  readonly #untold: string[] = [];

  constructor(
    readonly host: Host,
    readonly name: string | undefined,
  ) {
    this.store = name ? host.openStore?.(name) : undefined;
    if (name && !this.store) this.warn("", "This host has nowhere to store work, so `resume` has no effect.");
  }

  shelf<T>(name: keyof typeof SHELVES, paths?: PathsOf<T>): Shelf<T> {
    const lasts = this.store && !(name === "seen" && this.name === COMMAND_LINE);
    if (lasts) {
      const [stored, names] = [new StoredShelf<T>(this, name, SHELVES[name]), this.host.pathNames];
      return names && paths ? new RenamedShelf(stored, names, paths) : stored;
    }
    const shelf = new MemoryShelf<T>();
    this.#inMemory.push(shelf);
    return shelf;
  }

  /** Runs work while no other workspace of this name does. `isAlone` is false if one kept the lock too long. */
  async exclusively<T>(work: (isAlone: boolean) => Promise<T>, waitMs = LOCK_WAIT_MS): Promise<T> {
    const unlock = await this.store?.lock(waitMs).catch((error: unknown) => void warnOfFailure(this, error));
    try {
      return await work(unlock !== undefined);
    } finally {
      unlock?.();
    }
  }

  /** Each kind is told once. */
  warn(kind: string, text: string): void {
    if (!this.#warned.has(kind)) this.#untold.push(text);
    this.#warned.add(kind);
  }

  takeWarnings(): string[] {
    return this.#untold.splice(0);
  }

  close(): void {
    for (const shelf of this.#inMemory) shelf.clear();
  }
}
