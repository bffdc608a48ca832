// The index reads TypeScript, JavaScript and Python with oxc and ruff, and must find the symbols that the outline does.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/lib/process.mjs";
import { cargoEnv } from "../../scripts/lib/toolchain.mjs";
import { isFullRun, packagePath } from "../support/corpus.mjs";
import { mixedProject, pypiFolder } from "../support/real-code.mjs";

test("a skim and a tree give the same definitions", async (t) => {
  const folders = isFullRun
    ? [mixedProject(), packagePath("three/src"), packagePath("@types/node")]
    : ["db/models", "utils"].map((folder) => join(pypiFolder("django@5.2.7"), "django", folder));
  const env = { ...(await cargoEnv()), SYMGRAFT_SKIM_FOLDERS: folders.join(delimiter) };
  const args = ["test", "--locked", "--quiet", "--lib", "skim_of_real_code", "--", "--nocapture"];
  const { status, stdout, stderr } = spawnSync("cargo", args, { cwd: root, env, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  t.diagnostic(/\d+ files, \d+ definitions, \d+ files differ/.exec(stdout)[0]);
});
