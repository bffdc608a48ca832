import { excess, roomier, type Shelf } from "./shelf.js";
import type { Shelves } from "./shelves.js";

const LIMIT = { count: 50_000, bytes: 64 * 1024 * 1024 };

/** What the caller has seen of one file. */
export interface SeenFile {
  /** By symbol, in the engine's own form. */
  symbols: Uint8Array;
  /** The version last read, carried over the caller's own edits. Absent if it was never read. */
  version?: string | undefined;
  /** The symbols that refusals have shown, and the version that they gave for the retry. */
  shown?: { version: string; addresses: string[] } | undefined;
}

export class SeenFiles {
  readonly #shelf: Shelf<SeenFile>;

  constructor(shelves: Shelves) {
    this.#shelf = shelves.shelf("seen", { areKeys: true });
  }

  get(path: string): Promise<SeenFile | undefined> {
    return this.#shelf.get(path);
  }

  /** `null` forgets the file. */
  async update(path: string, fields: SeenFile | null): Promise<void> {
    const shelf = this.#shelf;
    if (!fields) return shelf.delete(path);
    await shelf.set(path, { ...(await shelf.get(path)), ...fields });
    if (await shelf.exceeds(LIMIT))
      for (const old of excess(await shelf.list(), roomier(LIMIT))) await shelf.delete(old);
  }
}
