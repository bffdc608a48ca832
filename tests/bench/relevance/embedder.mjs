// Runs a measurement by words alone, and then with the embedder of the SYMGRAFT_EMBEDDER_* variables.
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { embedWorkspace, openWorkspace } from "symgraft";
import { cacheDir as toolCache } from "../../../scripts/lib/process.mjs";
import { provideTransformers } from "../../support/local-model.mjs";

/** Vectors take minutes and do not depend on the ranking, so they are kept. Delete this to measure their speed. */
const KEPT = join(toolCache, "bench-vectors");

function copyVectors(from, to) {
  const filter = (path) => path === from || basename(path).startsWith("vectors-");
  if (existsSync(from)) cpSync(from, to, { recursive: true, filter });
}

async function embedAll(ws, name) {
  const { ready: kept } = await embedWorkspace(ws, { waitUntil: 0 });
  const start = performance.now();
  const { ready, total, failure } = await embedWorkspace(ws);
  if (ready < total) throw new Error(`${ready} of ${total} symbols were embedded: ${failure}`);
  const rate = Math.round(((total - kept) * 1000) / (performance.now() - start));
  if (kept < total) console.log(`| Embedding ${total - kept} symbols of ${name} | ${rate} a second |`);
}

function callOf(ws) {
  return async (tool, input) => {
    const result = await ws.call(tool, input);
    if (!result.ok || result.embeddings?.used === false) throw new Error(result.text);
    return result;
  };
}

/** Gives both results of `measure(call)`. */
export async function withoutAndWithEmbedder({ name, folder }, measure) {
  if (!process.env.SYMGRAFT_EMBEDDER_URL) provideTransformers();
  const cacheDir = mkdtempSync(join(tmpdir(), "symgraft-bench-"));
  const open = (embedder) => openWorkspace(folder(), { cacheDir, judge: false, embedder, embedderTimeoutMs: 600_000 });
  const [plain, embedding] = [await open(false), await open(undefined)];
  try {
    const without = await measure(callOf(plain));
    const searches = readdirSync(cacheDir).find((it) => it.startsWith("search-"));
    copyVectors(join(KEPT, name), join(cacheDir, searches));
    await embedAll(embedding, name).finally(() => copyVectors(join(cacheDir, searches), join(KEPT, name)));
    return [without, await measure(callOf(embedding))];
  } finally {
    await Promise.all([plain.close(), embedding.close()]);
    rmSync(cacheDir, { recursive: true });
  }
}
