// Runs an embedding model through `@huggingface/transformers`, which the user installs. Only the embedder's process loads this.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { isAbsolute, join } from "node:path";
import { messageOf, throwIfCancelled } from "../../base/errors.js";
import { nextTask } from "../../base/scheduling.js";
import { userCacheDir } from "./cache-folder.js";
import { statOf } from "./files.js";

const LIBRARY = "@huggingface/transformers";
const HUB_NAME = /^\w[\w.-]*(?:\/\w[\w.-]*)?$/;
/** Time grows with each token, and small models were trained on no more than this. */
const MAX_TOKENS = 128;
const MAX_THREADS = 4;
const ABANDONED_MS = 10 * 60_000;

interface Tensor {
  data: Float32Array;
  mean(dimension: number): Tensor;
}

interface Tokenizer {
  (text: string, options: object): object;
  encode(text: string): number[];
}

type Network = (tokens: object) => Promise<{ sentence_embedding?: Tensor; last_hidden_state?: Tensor }>;

/** As much of the library as is used. Its own types would make it a dependency of the build. */
interface Transformers {
  env: { cacheDir: string; remoteHost: string };
  AutoTokenizer: { from_pretrained(model: string): Promise<Tokenizer> };
  AutoModel: { from_pretrained(model: string, options: object): Promise<Network> };
}

/** It is sought from Symgraft's own place, and never from the workspace's, whose code nobody asked to run. */
function loadLibrary(): Transformers {
  const load = createRequire(import.meta.url);
  try {
    load.resolve(LIBRARY);
  } catch {
    throw new Error(`a local model needs ${LIBRARY}; run \`npm install ${LIBRARY}\` where symgraft is installed`);
  }
  return load(LIBRARY);
}

/** A process that ends during a download leaves its part of the file. */
function dropAbandonedDownloads(folder: string): void {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  for (const path of names.filter((name) => /\.tmp\.\d+\.\w+$/.test(name)).map((name) => join(folder, name))) {
    if (Date.now() - (statOf(path)?.mtimeMs ?? 0) > ABANDONED_MS) rmSync(path, { force: true });
  }
}

/** `parseHeader(line)` becomes `parse Header line`. */
function asProse(text: string): string {
  const wordsOf = (line: string) => line.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").match(/[\p{L}\p{M}]{2,}/gu) ?? [];
  return text
    .split("\n")
    .map((line) => wordsOf(line).join(" "))
    .join(". ");
}

export class LocalModel {
  /** A model that is blind to case was made for prose: it cannot split a name, and spends its tokens on brackets. */
  readonly #readsProse: boolean;
  #running: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly tokenizer: Tokenizer,
    readonly network: Network,
  ) {
    this.#readsProse = tokenizer.encode("Name").join() === tokenizer.encode("name").join();
  }

  static async load(model: string): Promise<LocalModel> {
    if (!isAbsolute(model) && !HUB_NAME.test(model)) throw new Error(`${model} is neither a folder nor a hub name`);
    const { env, AutoTokenizer, AutoModel } = loadLibrary();
    // The library's own default is inside node_modules, which may be read-only, and goes with each update.
    env.cacheDir = join(userCacheDir(), "models");
    env.remoteHost = process.env.HF_ENDPOINT || env.remoteHost;
    if (!isAbsolute(model)) dropAbandonedDownloads(join(env.cacheDir, model));
    const intraOpNumThreads = Math.max(1, Math.min(Math.floor(availableParallelism() / 2), MAX_THREADS));
    const weights = (dtype: string) =>
      AutoModel.from_pretrained(model, { dtype, session_options: { intraOpNumThreads } });
    // Only where there are no 8-bit weights: after a passing failure, two kinds of vector would share one cache.
    const fullWeights = (error: unknown) =>
      /could not locate|file missing/i.test(messageOf(error)) ? weights("fp32") : Promise.reject(error);
    try {
      const network = await weights("q8").catch(fullWeights);
      return new LocalModel(await AutoTokenizer.from_pretrained(model), network);
    } catch (error) {
      throw new Error(`the model ${model} could not be loaded: ${messageOf(error)}`);
    }
  }

  /** One text at a time: on a CPU a batch is no faster, and a query then waits for one text at most. */
  async embed(texts: string[], signal: AbortSignal): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    for (const text of texts) {
      await nextTask();
      throwIfCancelled(signal);
      const vector = this.#running.then(() => this.#vectorOf(this.#readsProse ? asProse(text) : text));
      this.#running = vector.catch(() => {});
      vectors.push(await vector);
    }
    return vectors;
  }

  async #vectorOf(text: string): Promise<Float32Array> {
    const output = await this.network(this.tokenizer(text, { truncation: true, max_length: MAX_TOKENS }));
    const pooled = output.sentence_embedding ?? output.last_hidden_state?.mean(1);
    if (!pooled) throw new Error("the model gives no embeddings");
    return Float32Array.from(pooled.data);
  }
}
