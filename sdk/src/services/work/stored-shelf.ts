// A shelf in a store. Each value is read when it is wanted, so it is as the last process left it.
import { messageOf } from "../../base/errors.js";
import type { WorkStore } from "../../hosts/work-store.js";
import { nameOf, readRecord, writeRecord } from "./record.js";
import { type Limit, MemoryShelf, type Shelf } from "./shelf.js";

/** What the shelves of one store share. */
export interface Storage {
  /** Undefined once it is known to be a newer release's. */
  store: WorkStore | undefined;
  warn(kind: string, text: string): void;
}

export function warnOfFailure(storage: Storage, error: unknown): void {
  const advice = "What is not stored lasts only until this process ends. Check the cache folder and its free space.";
  storage.warn("failure", `The store of this work cannot be used (${messageOf(error)}). ${advice}`);
}

export class StoredShelf<T> implements Shelf<T> {
  /** What the store would not take. */
  readonly #unstored = new MemoryShelf<T>();
  /** An upper bound, but for what other processes have added. */
  #estimate: Limit | undefined;

  /** `holds` tells a reader what is lost with it. */
  constructor(
    readonly storage: Storage,
    readonly name: string,
    readonly holds: string,
  ) {}

  async get(key: string): Promise<T | undefined> {
    return (await this.#unstored.get(key)) ?? (await this.#read(await nameOf(key)))?.value;
  }

  async set(key: string, value: T): Promise<void> {
    const [name, record] = await Promise.all([nameOf(key), writeRecord(key, value)]);
    if (await this.#attempt((store) => store.write(this.name, name, record).then(() => true))) {
      const known = this.#estimate;
      this.#estimate = known && { count: known.count + 1, bytes: known.bytes + record.length };
      return this.#unstored.delete(key);
    }
    await this.#unstored.set(key, value);
    // An empty record fits on a full disk, and tells the next process that something is missing.
    await this.#attempt((store) => store.write(this.name, name, new Uint8Array()));
  }

  async delete(key: string): Promise<void> {
    const name = await nameOf(key);
    await this.#unstored.delete(key);
    await this.#attempt((store) => store.remove(this.name, name));
  }

  async list(): Promise<{ key: string; size: number }[]> {
    const unstored = await this.#unstored.list();
    const shadowed = new Set(await Promise.all(unstored.map(({ key }) => nameOf(key))));
    const entries: { key: string; size: number }[] = [];
    for (const { name, size } of (await this.#records()).sort((a, b) => a.time - b.time)) {
      const key = shadowed.has(name) ? undefined : name.startsWith("_") ? (await this.#read(name))?.key : name;
      if (key !== undefined) entries.push({ key, size });
    }
    return [...entries, ...unstored];
  }

  async exceeds(limit: Limit): Promise<boolean> {
    const fits = (it?: Limit): boolean => it !== undefined && it.count <= limit.count && it.bytes <= limit.bytes;
    if (!fits(this.#estimate)) await this.#records();
    return !fits(this.#estimate) || this.#unstored.exceeds(limit);
  }

  async #records() {
    const records = (await this.#attempt((store) => store.list(this.name))) ?? [];
    this.#estimate = { count: records.length, bytes: records.reduce((sum, { size }) => sum + size, 0) };
    return records;
  }

  async #attempt<R>(step: (store: WorkStore) => Promise<R>): Promise<R | undefined> {
    try {
      return this.storage.store && (await step(this.storage.store));
    } catch (error) {
      warnOfFailure(this.storage, error);
      return undefined;
    }
  }

  /** The whole shelf goes with a damaged record: a history with a gap would undo the wrong call. */
  #read(name: string): Promise<{ key: string; value: T } | undefined> {
    return this.#attempt(async (store) => {
      const bytes = await store.read(this.name, name);
      const reading = bytes ? await readRecord<T>(bytes) : undefined;
      if (reading === "newer") {
        this.storage.store = undefined;
        const advice = "It is left alone, and this work is not stored. Upgrade Symgraft, or resume under another name.";
        this.storage.warn(reading, `The stored work is from a newer release. ${advice}`);
      } else if (reading === "damaged") {
        const place = await store.setAside(this.name);
        this.storage.warn(this.name, `The stored ${this.holds} was damaged, and is set aside in ${place}.`);
      } else return reading;
      return undefined;
    });
  }
}
