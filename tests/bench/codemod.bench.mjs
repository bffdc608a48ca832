// A structural rewrite in rxjs beside native ast-grep, and a file's move beside ts-morph's. Each ends with the files on disk.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openWorkspace } from "symgraft";
import { cacheDir, run } from "../../scripts/lib/process.mjs";
import { packagePath } from "../support/corpus.mjs";
import { assertOk, readTree } from "../support/workspace.mjs";
import { race, report } from "./measure.mjs";

const ROUNDS = Number(process.argv[2] ?? 5);
const AST_GREP = "0.51.3";

const OURS = `
  import { openWorkspace } from "symgraft";
  const [root, path, value] = process.argv.slice(1);
  const ws = await openWorkspace(root);
  const result = await ws.call("ast_edit", { path, action: "move_file", value });
  if (!result.ok) throw new Error(result.text);
  await ws.close();`;
const PEER = `
  import { Project } from "ts-morph";
  const [root, path, value] = process.argv.slice(1);
  const project = new Project();
  project.addSourceFilesAtPaths(root + "/src/**/*.ts");
  project.getSourceFileOrThrow(root + "/" + path).move(root + "/" + value);
  project.saveSync();`;

function astGrep() {
  const folder = join(cacheDir, `ast-grep-${AST_GREP}`);
  const program = join(folder, "node_modules/.bin/ast-grep");
  if (!existsSync(program))
    run("npm", ["install", "--prefix", folder, "--foreground-scripts", `@ast-grep/cli@${AST_GREP}`]);
  // The package's own launcher would add the start of Node to the peer's time.
  return execFileSync(process.execPath, ["-p", 'require("@ast-grep/cli/postinstall.js").resolveBinaryPath()'], {
    cwd: folder,
    encoding: "utf8",
  }).trim();
}

const scratch = mkdtempSync(join(tmpdir(), "symgraft-bench-"));
function copy(name) {
  cpSync(packagePath("rxjs/src"), join(scratch, name, "src"), { recursive: true });
  return join(scratch, name);
}

async function rewrite() {
  const [program, ours, peer] = [astGrep(), copy("ours"), copy("peer")];
  const ws = await openWorkspace(ours);
  const codeAt = (round) => `${round % 2 ? "sink" : "subscriber"}.$METHOD($$$ARGS)`;
  let count;
  const times = await race(
    [
      async (round) => {
        ({ count } = assertOk(
          await ws.call("replace_all", { pattern: codeAt(round), replacement: codeAt(round + 1), structural: true }),
        ));
      },
      (round) =>
        execFileSync(program, ["run", "-l", "ts", "-p", codeAt(round), "-r", codeAt(round + 1), "-U", "src"], {
          cwd: peer,
          stdio: "ignore",
        }),
    ],
    { rounds: ROUNDS, warmUp: 2 },
  );
  await ws.close();
  const callsIn = (root) =>
    Object.values(readTree(root))
      .join()
      .split(codeAt(ROUNDS + 2).split("$")[0]).length;
  assert.equal(callsIn(ours), callsIn(peer));
  report(`Structural \`replace_all\` of ${count} matches in rxjs, warm`, times[0], "ast-grep", times[1]);
}

async function move() {
  const cwd = fileURLToPath(new URL("../..", import.meta.url));
  const pathAt = (round) => (round === 0 ? "src/internal/Observable.ts" : `src/internal/core${round}/Observable.ts`);
  const contenders = [OURS, PEER].map((script, index) => {
    const root = copy(`move-${index}`);
    return (round) => {
      execFileSync(process.execPath, ["--input-type=module", "-e", script, root, pathAt(round), pathAt(round + 1)], {
        cwd,
        stdio: "inherit",
      });
      assert.ok(readFileSync(join(root, "src/index.ts"), "utf8").includes(`core${round + 1}/Observable`));
    };
  });
  const [ours, peer] = await race(contenders, { rounds: ROUNDS });
  report("`move_file` of Observable.ts in rxjs, new process", ours, "ts-morph", peer);
}

try {
  await rewrite();
  await move();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
