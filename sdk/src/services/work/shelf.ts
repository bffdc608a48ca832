// Values by key. What a workspace knows of its caller's work is on shelves, in memory or in a store.

export interface Limit {
  count: number;
  bytes: number;
}

/** No method fails. A value must not be changed once it is set. */
export interface Shelf<T> {
  get(key: string): Promise<T | undefined>;
  set(key: string, value: T): Promise<void>;
  delete(key: string): Promise<void>;
  /** The least recently set first. */
  list(): Promise<{ key: string; size: number }[]>;
  /** Cheaper than `list`. */
  exceeds(limit: Limit): Promise<boolean>;
}

function sizeOf(value: unknown): number {
  if (value instanceof Uint8Array || typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null) return 8;
  return Object.values(value).reduce((sum: number, part) => sum + sizeOf(part), 32);
}

export class MemoryShelf<T> implements Shelf<T> {
  readonly #entries = new Map<string, { value: T; size: number }>();
  #bytes = 0;

  async get(key: string): Promise<T | undefined> {
    return this.#entries.get(key)?.value;
  }

  async set(key: string, value: T): Promise<void> {
    void this.delete(key);
    const size = sizeOf(value);
    this.#entries.set(key, { value, size });
    this.#bytes += size;
  }

  async delete(key: string): Promise<void> {
    this.#bytes -= this.#entries.get(key)?.size ?? 0;
    this.#entries.delete(key);
  }

  async list(): Promise<{ key: string; size: number }[]> {
    return Array.from(this.#entries, ([key, { size }]) => ({ key, size }));
  }

  async exceeds({ count, bytes }: Limit): Promise<boolean> {
    return this.#entries.size > count || this.#bytes > bytes;
  }

  clear(): void {
    this.#entries.clear();
    this.#bytes = 0;
  }
}

export async function keysOf(shelf: Shelf<unknown>): Promise<string[]> {
  return (await shelf.list()).map(({ key }) => key);
}

/** The first of the entries that must go for the rest to fit. The last always stays. */
export function excess(entries: readonly { key: string; size: number }[], limit: Limit): string[] {
  let bytes = entries.reduce((sum, { size }) => sum + size, 0);
  const keys: string[] = [];
  for (const { key, size } of entries.slice(0, -1)) {
    if (entries.length - keys.length <= limit.count && bytes <= limit.bytes) break;
    keys.push(key);
    bytes -= size;
  }
  return keys;
}

/** With room to spare, so that it is not needed again at once. */
export function roomier({ count, bytes }: Limit): Limit {
  return { count: count * 0.75, bytes: bytes * 0.75 };
}
