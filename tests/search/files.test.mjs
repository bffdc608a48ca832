import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createWorkspace, MemoryHost, ToolError } from "symgraft";
import { assertFails, assertOk, scratchFolder } from "../support/workspace.mjs";
import { project, utf16 } from "./support.mjs";

const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, "needle\n"]));

test("nested ignore files leave the same files as git does", async (t) => {
  const { call, root } = await project(t, {
    ".gitignore": "# notes\n*.log\n!keep.log\n/top.txt\nbuild/\ndocs/**/draft*\n\\#hash\ntrailing.txt  \n",
    "pkg/.gitignore": "\ufeff!debug.log\r\n/local.ts\r\ngen/*\r\n!gen/kept.ts",
    ...empty("a.log", "keep.log", "top.txt", "pkg/top.txt", "build/x.ts", "pkg/build/y.ts", "lib/build", "#hash"),
    ...empty("docs/a/b/draft1.md", "docs/final.md", "pkg/debug.log", "pkg/other.log", "pkg/local.ts", "local.ts"),
    ...empty("pkg/sub/local.ts", "pkg/gen/a.ts", "pkg/gen/kept.ts", "trailing.txt", ".github/ci.yml", "café x/é.ts"),
  });
  const git = (...args) => execFileSync("git", ["-c", "core.excludesFile=", ...args], { cwd: root, encoding: "utf8" });
  git("init", "-q");
  const expected = git("ls-files", "-z", "--others", "--exclude-standard").split("\0").filter(Boolean);
  const { paths, complete } = await call("find_files", { glob: "**" });
  assert.deepEqual(paths, expected);
  assert.equal(complete, true);
});

test("a changed ignore file counts by the next call, in any encoding", async (t) => {
  const { call, write } = await project(t, empty("a.ts", "out/b.ts"));
  const found = async () => (await call("find_files", { glob: "*.ts" })).paths;
  assert.deepEqual(await found(), ["a.ts", "out/b.ts"]);
  write({ ".gitignore": utf16("out\r\n") });
  assert.deepEqual(await found(), ["a.ts"]);
  write({ ".gitignore": "a.ts\n" });
  assert.deepEqual(await found(), ["out/b.ts"]);
});

test("node_modules, binaries and links are passed over, and an ignored path is searched when named", async (t) => {
  const { call, root } = await project(t, {
    ...empty("a.ts", "node_modules/x/index.js", "dist/out.js"),
    ".gitignore": "dist\n",
    "logo.png": "needle",
    blob: Buffer.from("needle\0\x01\x02\0\xff", "latin1"),
  });
  symlinkSync(scratchFolder(t, empty("secret.ts")), join(root, "outside"));
  symlinkSync(root, join(root, "circle"));
  const hits = async (input) => (await call("search_text", { pattern: "needle", ...input })).matches.map((m) => m.path);
  assert.deepEqual(await hits({}), ["a.ts"]);
  assert.deepEqual(await hits({ path: "node_modules/x" }), ["node_modules/x/index.js"]);
  assert.deepEqual(await hits({ path: "dist/out.js" }), ["dist/out.js"]);
  const { paths, binaries } = await call("find_files", { glob: "*" });
  assert.deepEqual(
    [paths, binaries],
    [
      [".gitignore", "a.ts"],
      ["blob", "logo.png"],
    ],
  );
});

test("globs, as people write them", async (t) => {
  const { call, ws, root } = await project(t, empty("a.ts", "src/b.ts", "src/c.tsx", "src/x/d.py", "app/[id]/e.ts"));
  const cases = {
    "*.py": ["src/x/d.py"],
    "./*.ts": ["a.ts"],
    "src/*": ["src/b.ts", "src/c.tsx"],
    "src/": ["src/b.ts", "src/c.tsx", "src/x/d.py"],
    "src/x": ["src/x/d.py"],
    "src\\**\\*.{ts,tsx}": ["src/b.ts", "src/c.tsx"],
    "app/[id]/e.ts": ["app/[id]/e.ts"],
    "app/\\[id\\]/*": ["app/[id]/e.ts"],
    "!*.ts": ["src/c.tsx", "src/x/d.py"],
    [`${root}/src/?.ts`]: ["src/b.ts"],
  };
  for (const [glob, paths] of Object.entries(cases))
    assert.deepEqual((await call("find_files", { glob })).paths, paths, glob);
  assertFails(await ws.call("find_files", { glob: "src/{a" }), "invalid_input", "not a glob");
  assertFails(await ws.call("find_files", { glob: "../*" }), "outside_workspace");
  assertFails(await ws.call("search_text", { pattern: "a", path: "nowhere" }), "not_found");
  const first = await call("find_files", { glob: "**", limit: 2 });
  assert.deepEqual([first.paths.length, first.total, first.complete], [2, 5, false]);
  assert.match(first.text, /3 more.*offset 2/);
  assert.deepEqual((await call("find_files", { glob: "**", offset: 4 })).paths, ["src/x/d.py"]);
});

test("an outside change is seen even with the same size and modification time", async (t) => {
  const { call, write, root } = await project(t, { "a.ts": "function aaa() {}\n", "b.ts": "function bbb() {}\n" });
  assert.match((await call("repo_map", {})).text, /aaa/);
  const { atime, mtime } = statSync(join(root, "a.ts"));
  write({ "a.ts": "function zzz() {}\n", "b.ts": null, "new/c.ts": "function ccc() {}\n" });
  utimesSync(join(root, "a.ts"), atime, mtime);
  assert.equal((await call("repo_map", {})).text, "a.ts\n  function zzz()\nnew/c.ts\n  function ccc()");
});

test("what cannot be read is named, and never looks like no matches", async (t) => {
  class Failing extends MemoryHost {
    async read(path) {
      if (path === "locked.ts") throw new ToolError("io_error", "EACCES: permission denied. Check the path.");
      return super.read(path);
    }
    async list(path) {
      if (path === "private") throw new ToolError("io_error", "EACCES: permission denied. Check the path.");
      return super.list(path);
    }
  }
  const files = {
    ...empty("locked.ts", "private/a.ts"),
    "ok.ts": "export function fine() {}\n",
    "huge.ts": new Uint8Array(17 * 1024 * 1024),
    "wide.ts": Buffer.from("const needle = 1;\n", "utf16le"),
  };
  const ws = await createWorkspace(new Failing(files));
  t.after(() => ws.close());
  for (const [name, input] of [
    ["search_text", { pattern: "needle" }],
    ["code_search", { pattern: "needle" }],
    ["find_files", { glob: "*.ts" }],
    ["repo_map", {}],
  ]) {
    const { text, complete } = assertOk(await ws.call(name, input));
    assert.equal(complete, false, name);
    assert.doesNotMatch(text, /no matches/i);
    for (const cause of [/locked\.ts.*permission/, /private\/.*permission/, /huge\.ts.*16 MiB/, /wide\.ts.*UTF-16/]) {
      assert.match(text, cause);
    }
  }
  assert.equal((await ws.call("search_text", { pattern: "fine", path: "ok.ts" })).complete, true);
});
