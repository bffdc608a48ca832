// `npm install git+file://…`, for which npm clones the repository and runs its `prepare` script.
import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/lib/process.mjs";
import { scratchFolder } from "../support/workspace.mjs";
import { succeed } from "./support.mjs";

/** The checkout as it is now, committed or not, so that the clone finds this build's wasm in the tool cache. */
async function snapshot(t) {
  const repository = scratchFolder(t);
  const listed = await succeed("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: root });
  for (const path of listed.split("\0").filter((path) => path && existsSync(join(root, path)))) {
    cpSync(join(root, path), join(repository, path));
  }
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "--all"], [...identity, "commit", "--no-verify", "-m", "Snapshot"]]) {
    await succeed("git", args, { cwd: repository });
  }
  return repository;
}

test("an install from git gives a package that edits a file", async (t) => {
  const cwd = scratchFolder(t, { "package.json": "{}", "a.ts": "function one() {\n  return 1;\n}\n" });
  await succeed("npm", ["install", "--prefer-offline", `git+${pathToFileURL(await snapshot(t))}`], { cwd });
  const program = `import { openWorkspace } from "symgraft";
    const ws = await openWorkspace(".");
    await ws.call("ast_edit", { path: "a.ts", action: "set_body", name: "one", newCode: "return 2;" });
    await ws.close();`;
  await succeed(process.execPath, ["--input-type=module", "-e", program], { cwd });
  assert.equal(readFileSync(join(cwd, "a.ts"), "utf8"), "function one() {\n  return 2;\n}\n");
  assert.match(await succeed(join(cwd, "node_modules/.bin/symgraft"), ["read", "a.ts", "one"], { cwd }), /return 2;/);
});
