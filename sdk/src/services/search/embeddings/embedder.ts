// The embedder that the options or the environment configure, whichever kind it is.
import { anySignal, unlessCancelled } from "../../../base/scheduling.js";
import type { EmbedderRuntime, EmbedderSource } from "../../../hosts/embedder-process.js";
import type { SearchOptions } from "../../options.js";
import { endpointUrl } from "../endpoint.js";
import { embedAtEndpoint } from "./client.js";
import { backgroundTimer } from "./timers.js";
import { type Embedder, type EmbedderModel, EmbedderTimeout, EmbedderUnusable } from "./types.js";
import { readVectors, type Vector } from "./vector.js";

const TIMEOUT_MS = 60_000;
/** The first request for a local model may have to download it. */
const LOCAL_TIMEOUT_MS = 15 * 60_000;
/** Raise the number when a local model would give other vectors for the same text. */
const LOCAL = "local 1";

/** Two embedders have the same `key` only if they give the same vectors. */
export interface Identity {
  key: string;
  /** Whether a later process can have it too. */
  isLasting: boolean;
}

interface Backend {
  identity: Identity;
  isLocal?: boolean;
  embed(texts: string[], signal: AbortSignal, isQuery: boolean): unknown;
  stop?(): Promise<void>;
}

const unnamed = new WeakMap<Embedder, string>();

function lasting(...parts: string[]): Identity {
  return { key: JSON.stringify(parts), isLasting: true };
}

/** Neither a function's source nor a sample of its vectors tells two closures apart, so only a name is trusted. */
function functionBackend(embedder: Embedder): Backend {
  const embed: Backend["embed"] = (texts, signal) => embedder(texts, signal);
  if (typeof embedder.model === "string" && embedder.model) {
    return { identity: lasting("function", embedder.model), embed };
  }
  const key = unnamed.get(embedder) ?? crypto.getRandomValues(new Uint32Array(4)).join();
  unnamed.set(embedder, key);
  return { identity: { key, isLasting: false }, embed };
}

function processBackend(runtime: EmbedderRuntime, source: EmbedderSource, identity: Identity): Backend {
  const child = runtime.newProcess();
  const embed: Backend["embed"] = async (texts, signal, isQuery) => {
    const reply = await child.ask({ source, texts, isQuery }, signal);
    if ("vectors" in reply) return reply.vectors;
    throw reply.isLasting ? new EmbedderUnusable(reply.failure) : new Error(reply.failure);
  };
  return { identity, isLocal: !source.url, embed, stop: () => child.stop() };
}

/** It is configured, and says what is wrong with that whenever it is asked. */
function unusable(cause: string): Backend {
  return { identity: { key: "", isLasting: false }, embed: () => Promise.reject(new EmbedderUnusable(cause)) };
}

function modelBackend({ url: given, model, apiKey }: EmbedderModel, runtime: EmbedderRuntime | undefined): Backend {
  if (typeof model !== "string" || !model) return unusable("it has no model; set `model`, or SYMGRAFT_EMBEDDER_MODEL");
  if (!given) {
    if (!runtime) return unusable("a local model needs Node; give an endpoint or a function");
    const folder = runtime.findFolder(model);
    const name = folder?.path ?? model;
    return processBackend(runtime, { model: name }, lasting(LOCAL, name, folder?.stamp ?? ""));
  }
  const url = endpointUrl(given, "embeddings")?.href;
  if (!url) return unusable("its URL is not an http(s) one");
  const source = { url, model, apiKey: apiKey?.trim() };
  const identity = lasting("endpoint", url, model);
  if (runtime) return processBackend(runtime, source, identity);
  return { identity, embed: (texts, signal, isQuery) => embedAtEndpoint(source, texts, signal, isQuery) };
}

/** Who names only a model expects the code to stay here, so no variable turns that into an endpoint. */
function withEnvironment(option: EmbedderModel | undefined): EmbedderModel | undefined {
  if (option?.model && !option.url && !option.apiKey) return option;
  const env = typeof process === "undefined" ? {} : process.env;
  const url = option?.url || env.SYMGRAFT_EMBEDDER_URL;
  const model = option?.model || env.SYMGRAFT_EMBEDDER_MODEL;
  return option || url || model ? { url, model, apiKey: option?.apiKey || env.SYMGRAFT_EMBEDDER_KEY } : undefined;
}

/** An embedder behind a time limit, whose replies are checked. */
export class CheckedEmbedder {
  private constructor(readonly backend: Backend) {}

  static configured(
    option: SearchOptions["embedder"],
    runtime: EmbedderRuntime | undefined,
  ): CheckedEmbedder | undefined {
    if (option === false) return undefined;
    if (typeof option === "function") return new CheckedEmbedder(functionBackend(option));
    const model = withEnvironment(option);
    return model && new CheckedEmbedder(modelBackend(model, runtime));
  }

  /** What it throws has a message that can be shown. */
  async embed(texts: string[], closed: AbortSignal, isQuery = false): Promise<Vector[]> {
    const timeoutMs = this.backend.isLocal ? LOCAL_TIMEOUT_MS : TIMEOUT_MS;
    const deadline = new AbortController();
    const timer = backgroundTimer(() => deadline.abort(), timeoutMs);
    const { signal, release } = anySignal(closed, deadline.signal);
    const ask = async () => (signal.aborted ? undefined : this.backend.embed([...texts], signal, isQuery));
    try {
      return readVectors(await unlessCancelled(ask(), signal), texts.length);
    } catch (error) {
      if (deadline.signal.aborted) throw new EmbedderTimeout(`it gave no answer in ${timeoutMs / 1000} s`);
      throw error;
    } finally {
      clearTimeout(timer);
      release();
    }
  }
}
