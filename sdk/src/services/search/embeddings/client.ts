// Embeddings from an OpenAI-compatible endpoint.
import type { EmbedderSource } from "../../../hosts/embedder-process.js";
import { EndpointUnusable, postJson } from "../endpoint.js";
import { fieldOf } from "../judge/prompt.js";
import { EmbedderUnusable } from "./types.js";

const MAX_REPLY_MIB = 16;

/** The vectors are not checked yet. A query is not tried again, since its search would not wait for that. */
export async function embedAtEndpoint(
  { url, model, apiKey }: EmbedderSource & { url: string },
  texts: string[],
  signal: AbortSignal,
  isQuery: boolean,
): Promise<unknown> {
  const endpoint = { url: new URL(url), apiKey, maxReplyMib: MAX_REPLY_MIB, ...(isQuery && { retries: 0 }) };
  const reply = await postJson(endpoint, { model, input: texts }, signal).catch((error: unknown) => {
    throw error instanceof EndpointUnusable ? new EmbedderUnusable(error.message) : error;
  });
  const data = fieldOf(reply, "data");
  if (!Array.isArray(data)) throw new Error("the endpoint's reply has no `data`");
  // They may come in any order. Some servers leave `index` out, or give 0 for all.
  const byIndex = new Map(data.map((item) => [fieldOf(item, "index"), item]));
  const ordered = byIndex.size > 1 ? data.map((_, index) => byIndex.get(index)) : data;
  return ordered.map((item) => fieldOf(item, "embedding"));
}
