// What the map's and the search's benchmarks share: their options, and a workspace for each repository.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openWorkspace } from "symgraft";
import { fail } from "../../../scripts/lib/process.mjs";
import { SETS } from "./repositories.mjs";

// Not strict, since `npm run bench` gives every benchmark the same arguments.
export const options = parseArgs({
  options: {
    set: { type: "string", default: "held-out" },
    only: { type: "string" },
    labels: { type: "string" },
    verbose: { type: "boolean" },
  },
  strict: false,
}).values;
if (!SETS.includes(options.set)) fail(`--set is ${SETS.join(" or ")}.`);

/** Runs `measure(call, repository)` on each repository that `--only` allows, and gives the results. */
export async function measureEach(repositories, measure) {
  if (repositories.length === 0) console.log(`The ${options.set} set has no repositories.`);
  const chosen = repositories.filter(({ name }) => name === (options.only ?? name));
  if (options.only && chosen.length === 0)
    fail(`--only is one of: ${repositories.map(({ name }) => name).join(", ")}.`);
  const results = [];
  for (const repository of chosen) {
    const folder = repository.folder();
    if (folder) results.push(await inWorkspace(folder, (call) => measure(call, repository)));
    else console.log(`| ${repository.name} | left out: apt does not have ${repository.package} |`);
  }
  return results;
}

async function inWorkspace(folder, work) {
  // An empty cache, so that no index of another build is measured.
  const cacheDir = mkdtempSync(join(tmpdir(), "symgraft-bench-"));
  // `embedder` is not set, so that the SYMGRAFT_EMBEDDER_* variables decide.
  const ws = await openWorkspace(folder, { cacheDir, judge: false });
  try {
    return await work(async (tool, input) => {
      const result = await ws.call(tool, input);
      if (!result.ok) throw new Error(result.text);
      return result;
    });
  } finally {
    await ws.close();
    rmSync(cacheDir, { recursive: true });
  }
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);
