// `symgraft embed`: fills the cache of vectors, which a search's own process is too short to do.
import { plural } from "../../base/text.js";
import type { CodeSearchData } from "../../services/search/report.js";
import { embedWorkspace } from "../embed.js";
import type { Command, Outcome } from "./command.js";

export function withEmbedHint(search: Outcome & Partial<CodeSearchData>): Outcome {
  const { ready = 0, total = 0, failure } = search.embeddings ?? {};
  return ready < total && !failure ? { ...search, text: `${search.text}\n[\`symgraft embed\` does the rest]` } : search;
}

export const embed: Command = {
  usage: "[path]",
  summary: "Embed the symbols that have no vector yet, for searches by --query",
  examples: [
    "symgraft embed --embedder-model Xenova/all-MiniLM-L6-v2",
    "symgraft embed src --embedder-url http://localhost:8080/v1 --embedder-model my-model",
  ],
  flags: { glob: { type: "string", short: "g", value: "glob", help: "Only files that match" } },
  async run({ words: [path], values, signal, onProgress, open }) {
    const glob = values.glob?.toString();
    const { ready, total, failure } = await embedWorkspace(await open(), { path, glob, signal, onProgress });
    const count = `${ready} of ${plural(total, "symbol")} embedded.`;
    if (failure === undefined) return { ok: true, text: count, ready, total, complete: ready === total };
    const message = `The embedder failed: ${failure}. ${count}`;
    return { ok: false, text: `io_error: ${message}`, error: { code: "io_error", message }, ready, total };
  },
};
