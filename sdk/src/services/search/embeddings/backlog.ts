// Embeds, in the background, the symbols that have no vector yet.
import { messageOf } from "../../../base/errors.js";
import { TimeSlicer } from "../../../base/scheduling.js";
import type { Engine } from "../../../engine/engine.js";
import type { Catalog } from "./catalog.js";
import type { Entry } from "./chunks.js";
import type { CheckedEmbedder } from "./embedder.js";
import { backgroundTimer } from "./timers.js";
import { EmbedderTimeout, EmbedderUnusable } from "./types.js";
import type { VectorCache } from "./vector-cache.js";

/** The most that common servers take by default. */
const BATCH_TEXTS = 32;
/** Enough to halve a batch down to one text, and to see two more fail alone. */
const MAX_FAILURES_IN_A_ROW = 8;
/** Each takes long, so two end a run. */
const FAILURES_PER_TIMEOUT = 4;
/** After a run that failed, searches start no other for a time, which doubles. */
const REST_MS = { first: 1000, longest: 5 * 60_000 };

export class Backlog {
  /** What went wrong in the last run, unless a retry made up for it. */
  failure: string | undefined;
  /** Each is told how many more vectors there are. */
  readonly listeners = new Set<(added: number) => void>();
  /** The files to go through, the most urgent last. */
  #paths: string[] = [];
  /** Texts by key. They are taken from the engine only as they are needed. */
  readonly #texts = new Map<number, string>();
  #run: Promise<void> | undefined;
  #restMs = REST_MS.first;
  #restsUntil = 0;

  constructor(
    readonly engine: Engine,
    readonly embedder: CheckedEmbedder,
    readonly cache: VectorCache,
    readonly catalog: Catalog,
    readonly closed: AbortSignal,
  ) {}

  get isResting(): boolean {
    return performance.now() < this.#restsUntil;
  }

  /** Puts these files before all others, in their order. Settles, and never rejects, when no work is left. */
  add(paths: string[]): Promise<void> {
    this.#paths = [...new Set([...paths, ...this.#paths.reverse()])].reverse();
    this.#run ??= this.#drain();
    return this.#run;
  }

  async ended(): Promise<void> {
    await this.#run;
  }

  async #drain(): Promise<void> {
    let failure: string | undefined;
    try {
      failure = await this.#embedAll();
    } catch (error) {
      failure = messageOf(error);
    }
    this.#paths = [];
    this.#texts.clear();
    this.#run = undefined;
    this.failure = failure;
    this.#restsUntil = failure === undefined ? 0 : performance.now() + this.#restMs;
    this.#restMs = failure === undefined ? REST_MS.first : Math.min(2 * this.#restMs, REST_MS.longest);
  }

  /** A batch that fails is halved, so that one text which the embedder refuses holds up no other. Gives that refusal. */
  async #embedAll(): Promise<string | undefined> {
    let [size, failures] = [BATCH_TEXTS, 0];
    let refusal: string | undefined;
    for (let batch = await this.#next(size); batch.length > 0; batch = await this.#next(size)) {
      try {
        await this.#embed(batch);
        [size, failures] = [Math.min(2 * size, BATCH_TEXTS), 0];
        this.failure = refusal;
      } catch (error) {
        failures += error instanceof EmbedderTimeout ? FAILURES_PER_TIMEOUT : 1;
        if (error instanceof EmbedderUnusable || failures >= MAX_FAILURES_IN_A_ROW) throw error;
        this.failure = messageOf(error);
        size = Math.ceil(batch.length / 2);
        if (batch.length > 1) continue;
        refusal = this.failure;
      }
      for (const [key] of batch) this.#texts.delete(key);
    }
    return refusal;
  }

  async #embed(batch: [number, string][]): Promise<void> {
    const texts = batch.map(([, text]) => text);
    const vectors = await this.embedder.embed(texts, this.closed);
    const entries = vectors.map((vector, index): Entry => [batch[index]?.[0] ?? 0, vector]);
    await this.cache.add(entries, () => this.catalog.keysInUse());
    for (const listener of this.listeners) listener(entries.length);
  }

  async #next(size: number): Promise<[number, string][]> {
    // Here a process that has nothing else to do ends.
    await new Promise<void>((resolve) => backgroundTimer(resolve, 0));
    const slicer = new TimeSlicer(this.closed);
    await slicer.yieldIfDue();
    while (this.#texts.size < size && this.#paths.length > 0) {
      const path = this.#paths.pop() ?? "";
      // No turn is needed: a key and its text come together, and the next search adds a file that the engine has dropped.
      const { keys, texts } = await this.engine.run((wasm) => wasm.passages({ path, with_texts: true }));
      for (const [index, key] of keys.entries()) if (!this.cache.get(key)) this.#texts.set(key, texts[index] ?? "");
      await slicer.yieldIfDue();
    }
    const batch: [number, string][] = [];
    for (const entry of this.#texts) if (batch.push(entry) === size) break;
    return batch;
  }
}
