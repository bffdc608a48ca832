// NDCG@10 of `code_search` by query, on a set of ./relevance. `--labels <folder>` takes outside labels instead: a
// folder of `<npm package>.tsv` files, each line a query, a tab, and the relevant files under `src`, by commas.
// With SYMGRAFT_EMBEDDER_MODEL, each score is given without the embedder and with it, once it has done all its work.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { packagePath } from "../support/corpus.mjs";
import { withoutAndWithEmbedder } from "./relevance/embedder.mjs";
import { measureEach, options, sum } from "./relevance/harness.mjs";
import { repositories } from "./relevance/repositories.mjs";

const DEPTH = 10;

const mean = (values) => sum(values) / values.length;
const columnMeans = (rows) => rows[0].map((_, column) => mean(rows.map((row) => row[column])));

function report(what, scores) {
  console.log(`| code_search NDCG@${DEPTH}, ${what} | ${scores.map((score) => score.toFixed(3)).join(" | ")} |`);
}

/** A second result from a file takes a rank and gains nothing. */
function ndcg(paths, relevant) {
  const gain = (rank) => 1 / Math.log2(rank + 2);
  const ranks = relevant.map((path) => paths.indexOf(path)).filter((rank) => rank >= 0);
  return sum(ranks.map(gain)) / sum(relevant.slice(0, DEPTH).map((_, rank) => gain(rank)));
}

function outsideRepositories(labels) {
  const files = readdirSync(labels).filter((file) => file.endsWith(".tsv"));
  if (files.length === 0) throw new Error(`${labels} has no .tsv file.`);
  return files.map((file) => {
    const name = basename(file, ".tsv");
    const lines = readFileSync(join(labels, file), "utf8").trim().split(/\r?\n/);
    const queries = lines.map((line) => line.split("\t")).map(([query, relevant]) => [query, relevant.split(",")]);
    return {
      name,
      language: "TypeScript",
      queries: Object.fromEntries(queries),
      folder: () => packagePath(`${name}/src`),
    };
  });
}

function explain(query, score, paths, relevant) {
  console.log(`  ${score.toFixed(2)} ${query}`);
  console.log(`       want ${relevant.map((path) => `${path} (${paths.indexOf(path) + 1 || "absent"})`).join(", ")}`);
  console.log(`       top  ${paths.slice(0, 5).join(", ")}`);
}

async function meanScore(call, queries) {
  const scores = [];
  for (const [query, relevant] of Object.entries(queries)) {
    const { results } = await call("code_search", { query, limit: DEPTH });
    const paths = results.map((result) => result.path);
    scores.push(ndcg(paths, relevant));
    if (options.verbose) explain(query, scores.at(-1), paths, relevant);
  }
  return mean(scores);
}

async function measure(call, repository) {
  const { name, language, queries } = repository;
  const scores = process.env.SYMGRAFT_EMBEDDER_MODEL
    ? await withoutAndWithEmbedder(repository, (own) => meanScore(own, queries))
    : [await meanScore(call, queries)];
  report(`${name}, ${Object.keys(queries).length} queries`, scores);
  return { language, scores };
}

const results = await measureEach(
  options.labels ? outsideRepositories(options.labels) : repositories(options.set),
  measure,
);
// Each language counts once, however many repositories it has.
const languages = [...new Set(results.map(({ language }) => language))].sort();
const means = languages.map((language) =>
  columnMeans(results.filter((it) => it.language === language).map(({ scores }) => scores)),
);
for (const [index, language] of languages.entries()) report(language, means[index]);
if (languages.length > 1) report("mean across languages", columnMeans(means));
