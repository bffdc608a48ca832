// What a runtime that has processes lends to the embedder.

/** With `url`, an OpenAI-compatible endpoint's whole URL. Without, `model` is a hub name or a folder's absolute path. */
export interface EmbedderSource {
  url?: string | undefined;
  model: string;
  apiKey?: string | undefined;
}

export interface EmbedRequest {
  id: number;
  source: EmbedderSource;
  texts: string[];
  isQuery: boolean;
}

export type ToEmbedder = EmbedRequest | { cancel: number };

/** `isLasting` says that other requests would fail in the same way. */
export type EmbedReply = { id: number } & ({ vectors: unknown } | { failure: string; isLasting: boolean });

/** Starts with the first request, and never keeps the caller's process alive. */
export interface EmbedderProcess {
  ask(request: Omit<EmbedRequest, "id">, signal: AbortSignal): Promise<EmbedReply>;
  stop(): Promise<void>;
}

export interface EmbedderRuntime {
  newProcess(): EmbedderProcess;
  /** For a model that is a folder: its absolute path, and what changes whenever one of its files does. */
  findFolder(model: string): { path: string; stamp: string } | undefined;
}
