// Memory over 10,000 edits in one workspace, with reads, searches and commands between them.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openWorkspace } from "symgraft";
import { packagePath, seeded } from "../support/corpus.mjs";

const EDITS = 10_000;
const REPORT_EVERY = 2_000;
const MOST_GROWTH = 1.1;

const scratch = mkdtempSync(join(tmpdir(), "symgraft-bench-"));
cpSync(packagePath("rxjs/src"), join(scratch, "project"), { recursive: true });
const ws = await openWorkspace(join(scratch, "project"), { cacheDir: join(scratch, "cache"), judge: false });
const call = async (name, input) => {
  const result = await ws.call(name, input);
  assert.ok(result.ok, result.text);
  return result;
};

const targets = [];
for (const path of (await call("find_files", { glob: "internal/operators/*.ts", limit: 1000 })).paths) {
  const functions = (await call("outline", { path })).symbols.filter(({ kind }) => kind === "function");
  if (functions.length > 0) targets.push({ path, name: functions.at(-1).address });
}

const { pick } = seeded(1);
const sizes = [];
console.log("| Edits | Resident memory |");
for (let edit = 1; edit <= EDITS; edit++) {
  const target = pick(targets);
  await call("read_code", target);
  assert.ok((await call("ast_edit", { ...target, action: "set_body", newCode: `return step(${edit});` })).changed);
  if (edit % 50 === 0) {
    await call("repo_map", {});
    await call("code_search", { query: `step subscriber ${edit}` });
    await call("run_command", { command: `echo ${edit}` });
  }
  if (edit % REPORT_EVERY === 0) {
    globalThis.gc();
    sizes.push(process.memoryUsage.rss() / 2 ** 20);
    console.log(`| ${edit} | ${sizes.at(-1).toFixed(0)} MB |`);
  }
}
await ws.close();
rmSync(scratch, { recursive: true });
// The history, the logs and the archives reach their bounds in the first half.
assert.ok(sizes.at(-1) < sizes[sizes.length >> 1] * MOST_GROWTH, "Memory keeps growing.");
