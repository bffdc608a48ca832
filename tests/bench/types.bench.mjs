// A warm edit with `check_types` in rxjs, beside `tsc --noEmit --incremental` after the same edit.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openWorkspace } from "symgraft";
import { packagePath } from "../support/corpus.mjs";
import { linkTypeScript } from "../support/language-servers.mjs";
import { assertOk } from "../support/workspace.mjs";
import { median, milliseconds, report } from "./measure.mjs";

const ROUNDS = Number(process.argv[2] ?? 5);
const compilerOptions = { strict: true, target: "es2022", module: "preserve", types: [], skipLibCheck: true };

const EDITS = {
  "A sound change to a body": (round) => ({
    action: "add_statement",
    name: "mergeInternals",
    index: 0,
    newCode: `void ${round};`,
  }),
  "A type error in a body": (round) => ({
    action: "add_statement",
    name: "mergeInternals",
    index: 0,
    newCode: `active${round}();`,
  }),
  "A parameter that breaks calls": () => ({ action: "add_parameter", name: "argsOrArgArray", value: "more: number" }),
};

const root = mkdtempSync(join(tmpdir(), "symgraft-bench-"));
cpSync(packagePath("rxjs/src"), join(root, "src"), { recursive: true, filter: (path) => !path.endsWith(".json") });
writeFileSync(join(root, "tsconfig.json"), JSON.stringify({ compilerOptions }));
writeFileSync(join(root, ".gitignore"), "*.tsbuildinfo\n");
linkTypeScript(root);

function tsc() {
  const args = [packagePath("typescript/lib/tsc.js"), "--noEmit", "--incremental"];
  const { stdout } = spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  return [...stdout.matchAll(/^(\S+)\((\d+),\d+\): error (TS\d+)/gm)].map(
    ([, path, line, code]) => `${path}:${line} ${code}`,
  );
}

const ws = await openWorkspace(root);
try {
  const old = new Set(tsc());
  assertOk(await ws.call("get_diagnostics", { path: "src" }));
  for (const [title, editOf] of Object.entries(EDITS)) {
    const [ours, peer] = [[], []];
    for (let round = 0; round <= ROUNDS; round++) {
      let result, errors;
      ours.push(
        await milliseconds(async () => (result = await ws.call("ast_edit", { ...editOf(round), check_types: true }))),
      );
      peer.push(await milliseconds(() => (errors = tsc())));
      const found = assertOk(result).new_errors.map(({ path, line, code }) => `${path}:${line} ${code}`);
      assert.deepEqual([found.sort(), result.unchecked], [errors.filter((it) => !old.has(it)).sort(), []]);
      assertOk(await ws.call("undo", {}));
      assertOk(await ws.call("get_diagnostics", { path: "src" }));
      tsc();
    }
    report(title, median(ours.slice(1)), "tsc", median(peer.slice(1)));
  }
} finally {
  await ws.close();
  rmSync(root, { recursive: true, force: true });
}
