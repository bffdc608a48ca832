// NDCG@10 of `code_search` by query. The labels are not part of this repository: `--labels <folder>` names a
// folder of `<npm package>.tsv` files, each line a query, a tab, and the relevant files under `src`, by commas.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openWorkspace } from "symgraft";
import { packagePath } from "../support/corpus.mjs";

const DEPTH = 10;

/** A second result from a file takes a rank and gains nothing. */
function ndcg(paths, relevant) {
  const gain = (rank) => 1 / Math.log2(rank + 2);
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const ranks = relevant.map((path) => paths.indexOf(path)).filter((rank) => rank >= 0);
  return sum(ranks.map(gain)) / sum(relevant.slice(0, DEPTH).map((_, rank) => gain(rank)));
}

async function measure(folder, file, cacheDir) {
  const name = file.replace(/\.tsv$/, "");
  const ws = await openWorkspace(packagePath(`${name}/src`), { cacheDir, judge: false });
  const lines = readFileSync(join(folder, file), "utf8").trim().split(/\r?\n/);
  let total = 0;
  for (const [query, relevant] of lines.map((line) => line.split("\t"))) {
    const found = await ws.call("code_search", { query, limit: DEPTH });
    if (!found.ok) throw new Error(found.text);
    total += ndcg(
      found.results.map((result) => result.path),
      relevant.split(","),
    );
  }
  await ws.close();
  console.log(`| code_search NDCG@${DEPTH}, ${name}, ${lines.length} queries | ${(total / lines.length).toFixed(3)} |`);
}

const { labels } = parseArgs({ options: { labels: { type: "string" } }, strict: false }).values;
if (typeof labels === "string") {
  const files = readdirSync(labels).filter((file) => file.endsWith(".tsv"));
  if (files.length === 0) throw new Error(`${labels} has no .tsv file.`);
  const cacheDir = mkdtempSync(join(tmpdir(), "symgraft-bench-"));
  for (const file of files) await measure(labels, file, cacheDir);
  rmSync(cacheDir, { recursive: true });
} else {
  console.log("NDCG was not measured: no labels were given. Run `npm run bench -- ranking --labels <folder>`.");
}
