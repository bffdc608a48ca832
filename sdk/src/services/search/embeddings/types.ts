export type Vectors = readonly (readonly number[] | Float32Array)[];

/** Gives one vector for each text, in order. The signal aborts at the timeout, and when the workspace closes. */
export interface Embedder {
  (texts: string[], signal: AbortSignal): Promise<Vectors> | Vectors;
  /** Names what the function computes. Only with a name do its vectors serve a later process. */
  model?: string | undefined;
}

/**
 * With `url`, an OpenAI-compatible endpoint. With `model` alone, a hub name or a folder, which is run locally.
 * What else is left out comes from SYMGRAFT_EMBEDDER_URL, _MODEL and _KEY.
 */
export interface EmbedderModel {
  /** The base, such as `http://localhost:8080/v1`, or the whole URL of embeddings. */
  url?: string | undefined;
  model?: string | undefined;
  apiKey?: string | undefined;
}

export interface EmbeddingStatus {
  /** How many of the symbols in scope have a vector. */
  ready: number;
  total: number;
  /** Why the embedder did not do all that it was asked to. */
  failure?: string;
}

export interface SearchEmbeddings extends EmbeddingStatus {
  /** Whether they had a part in the ranking. */
  used: boolean;
}

/** Other texts would fail in the same way. */
export class EmbedderUnusable extends Error {}

export class EmbedderTimeout extends Error {}
