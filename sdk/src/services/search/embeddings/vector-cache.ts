// One embedder's vectors by their passages' keys, in memory and on disk.
import { hexDigest } from "../../../base/digest.js";
import { batches, TimeSlicer } from "../../../base/scheduling.js";
import type { IndexHost } from "../../../hosts/index-host.js";
import { decodeChunks, type Entry, encodeChunk, entryBytes } from "./chunks.js";
import type { Identity } from "./embedder.js";
import { EmbedderUnusable } from "./types.js";
import type { Vector } from "./vector.js";

const MAX_MIB = 512;
/** The vectors of code that has gone are kept, for an undo or another branch, until they outnumber the rest by this. */
const SLACK_ENTRIES = 1000;
const CHUNK_ENTRIES = 1024;

export class VectorCache {
  #vectors = new Map<number, Vector>();
  #dimensions: number | undefined;
  /** Whether the embedder has given code vectors of that length since the workspace was opened. */
  #isConfirmed = false;
  /** How many entries the file has, as far as this process knows, or none if it must be written anew. */
  #stored: number | undefined = 0;
  #loaded: Promise<void> | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly store: IndexHost | undefined,
    readonly identity: Identity,
  ) {}

  load(): Promise<void> {
    this.#loaded ??= this.#inTurn(() => this.#read());
    return this.#loaded;
  }

  get(key: number): Vector | undefined {
    return this.#vectors.get(key);
  }

  /** Makes the cache hold only vectors as long as this one. Another length means another model behind the same name. */
  fit({ values: { length } }: Vector): Promise<void> {
    return this.#inTurn(async () => {
      if (length === this.#dimensions) return;
      if (this.#isConfirmed)
        throw new Error(`it gave a vector of ${length} numbers after those of ${this.#dimensions}`);
      await this.#read(length);
    });
  }

  /** `inUse` is asked for only if the cache is full. */
  async add(entries: Entry[], inUse: () => Set<number>): Promise<void> {
    const first = entries[0]?.[1];
    if (!first) return;
    await this.fit(first);
    this.#isConfirmed = true;
    const { length } = first.values;
    const lacksRoom = (count: number): boolean => (count + entries.length) * entryBytes(length) > MAX_MIB * 2 ** 20;
    if (lacksRoom(this.#stored ?? this.#vectors.size)) await this.#keep(inUse());
    if (lacksRoom(this.#vectors.size)) throw new EmbedderUnusable(`the limit of ${MAX_MIB} MiB of vectors is reached`);
    await this.#inTurn(async () => {
      for (const [key, vector] of entries) this.#vectors.set(key, vector);
      await (this.#stored === undefined ? this.#rewrite() : this.#write(entries, true));
    });
  }

  /** For when the whole project is known, and has `count` symbols. */
  async trim(count: number, inUse: () => Set<number>): Promise<void> {
    if ((this.#stored ?? this.#vectors.size) > 2 * count + SLACK_ENTRIES) await this.#keep(inUse());
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  #keep(keys: Set<number>): Promise<void> {
    return this.#inTurn(async () => {
      for (const key of this.#vectors.keys()) if (!keys.has(key)) this.#vectors.delete(key);
      if (this.#stored !== this.#vectors.size) await this.#rewrite();
    });
  }

  async #name(): Promise<string> {
    const { key, isLasting } = this.identity;
    // Those that no later process can use share one file, so that they never push another's out.
    return (await hexDigest("SHA-256", new TextEncoder().encode(isLasting ? key : ""))).slice(0, 16);
  }

  /** By default it takes those of the length that was written last. */
  async #read(wanted?: number): Promise<void> {
    const bytes = await this.store?.readVectors?.(await this.#name()).catch(() => null);
    const { entries, isDamaged } = await decodeChunks(this.identity.key, bytes ?? new Uint8Array());
    const dimensions = wanted ?? entries.at(-1)?.[1].values.length;
    const fitting = entries.filter(([, { values }]) => values.length === dimensions);
    const vectors = new Map<number, Vector>();
    const slicer = new TimeSlicer(undefined);
    for (const batch of batches(fitting, CHUNK_ENTRIES)) {
      for (const [key, vector] of batch) vectors.set(key, vector);
      await slicer.yieldIfDue();
    }
    this.#vectors = vectors;
    this.#dimensions = dimensions;
    this.#stored = isDamaged || fitting.length < entries.length ? undefined : entries.length;
  }

  #rewrite(): Promise<void> {
    this.#stored = 0;
    return this.#write([...this.#vectors], false);
  }

  /** The disk is only a cache, so a failure to write is none of the embedder's. */
  async #write(entries: Entry[], append: boolean): Promise<void> {
    this.#stored = (this.#stored ?? 0) + entries.length;
    if (!this.store?.writeVectors) return;
    const chunks: Uint8Array[] = [];
    for (const batch of batches(entries, CHUNK_ENTRIES)) {
      chunks.push(await encodeChunk(this.identity.key, this.#dimensions ?? 0, batch));
    }
    await this.store.writeVectors(await this.#name(), chunks, append).catch(() => {});
  }
}
