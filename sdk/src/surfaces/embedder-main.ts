// The entry of the embedder's process. It answers its parent's requests, and ends with it.
import { constants, getPriority, setPriority } from "node:os";
import { messageOf } from "../base/errors.js";
import type { EmbedReply, EmbedRequest, ToEmbedder } from "../hosts/embedder-process.js";
import { LocalModel } from "../hosts/node/local-model.js";
import { embedAtEndpoint } from "../services/search/embeddings/client.js";
import { EmbedderUnusable } from "../services/search/embeddings/types.js";

const underWay = new Map<number, AbortController>();
let loading: Promise<LocalModel> | undefined;

function localModel(name: string): Promise<LocalModel> {
  loading ??= LocalModel.load(name).catch((error: unknown) => {
    loading = undefined;
    throw new EmbedderUnusable(messageOf(error));
  });
  return loading;
}

/** The user's own work, such as a test run, comes before filling the cache. */
function giveWay(): void {
  try {
    setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  } catch {
    // A sandbox may forbid it, which costs only courtesy.
  }
}

async function answer({ id, source, texts, isQuery }: EmbedRequest): Promise<EmbedReply> {
  const controller = new AbortController();
  const { signal } = controller;
  const { url } = source;
  underWay.set(id, controller);
  try {
    if (url) return { id, vectors: await embedAtEndpoint({ ...source, url }, texts, signal, isQuery) };
    const model = await localModel(source.model);
    if (!isQuery) giveWay();
    return { id, vectors: await model.embed(texts, signal) };
  } catch (error) {
    return { id, failure: messageOf(error), isLasting: error instanceof EmbedderUnusable };
  } finally {
    underWay.delete(id);
  }
}

process.on("message", async (message: ToEmbedder) => {
  if ("cancel" in message) underWay.get(message.cancel)?.abort();
  else process.send?.(await answer(message));
});
// A plain exit would wait for the model's threads.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
