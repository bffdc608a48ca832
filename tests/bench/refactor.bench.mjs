// `rename_global` in rxjs beside ts-morph's rename, each from the start of a new process to the files on disk.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { packagePath } from "../support/corpus.mjs";
import { race, report } from "./measure.mjs";

const ROUNDS = Number(process.argv[2] ?? 5);
const SYMBOLS = [
  ["src/internal/operators/mergeMap.ts", "mergeMap", "getFunctions"],
  ["src/internal/Observable.ts", "Observable", "getClasses"],
];

const OURS = `
  import { openWorkspace } from "symgraft";
  const [root, path, name, value] = process.argv.slice(1);
  const ws = await openWorkspace(root);
  const result = await ws.call("ast_edit", { path, action: "rename_global", name, value });
  if (!result.ok) throw new Error(result.text);
  await ws.close();`;
const PEER = `
  import { Project } from "ts-morph";
  const [root, path, name, value, list] = process.argv.slice(1);
  const project = new Project();
  project.addSourceFilesAtPaths(root + "/src/**/*.ts");
  project.getSourceFileOrThrow(root + "/" + path)[list]().find((node) => node.getName() === name).rename(value);
  project.saveSync();`;

const scratch = mkdtempSync(join(tmpdir(), "symgraft-bench-"));
const cwd = fileURLToPath(new URL("../..", import.meta.url));
try {
  for (const [path, name, list] of SYMBOLS) {
    const nameAt = (round) => (round === 0 ? name : `${name}${round}`);
    const contenders = [OURS, PEER].map((script, index) => {
      const root = join(scratch, `${name}-${index}`);
      cpSync(packagePath("rxjs/src"), join(root, "src"), { recursive: true });
      return (round) => {
        const args = [root, path, nameAt(round), nameAt(round + 1), list];
        execFileSync(process.execPath, ["--input-type=module", "-e", script, ...args], { cwd, stdio: "inherit" });
        assert.ok(readFileSync(join(root, "src/index.ts"), "utf8").includes(`{ ${nameAt(round + 1)} }`));
      };
    });
    const [ours, peer] = await race(contenders, { rounds: ROUNDS });
    report(`\`rename_global\` of \`${name}\` in rxjs, new process`, ours, "ts-morph", peer);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
