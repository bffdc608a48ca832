// The workspace's files are those that git shows. Real git is the oracle.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { commitAll, git } from "../changes/support.mjs";
import { CLI, succeed, userEnv } from "../package/support.mjs";
import { assertFails, assertOk, inMemory, readTree, scratchFolder, writeFiles } from "../support/workspace.mjs";
import { open, project } from "./support.mjs";

const needles = (...paths) => Object.fromEntries(paths.map((path) => [path, "needle\n"]));
const listed = async (ws) => assertOk(await ws.call("find_files", { glob: "**", limit: 1000 }));

function shownByGit(root, run = git) {
  const list = (...args) => run(root, ["ls-files", "-z", ...args]).split("\0");
  const paths = [...list("--cached", "--recurse-submodules"), ...list("--others", "--exclude-standard")];
  return paths.filter((path) => path && !path.endsWith("/")).sort();
}

function repository(t, ...init) {
  const root = scratchFolder(t, {
    ".gitignore": "lib/\n*.gen.ts\n/app/top.txt\ndist\n",
    "app/.gitignore": "!kept.gen.ts\n",
    ...needles("a.ts", "b.gen.ts", "lib/new.ts", "lib/deep/old.ts", "lib/deep/new.ts", "lib/é.ts", "secret"),
    ...needles("app/top.txt", "app/x/top.txt", "app/dist/x.js", "app/kept.gen.ts", "app/old.gen.ts", "app/lib/old.ts"),
    ...needles("app/secret", "app/new.gen.ts", "app/lib/kept.gen.ts", `lib/${"long/".repeat(40)}old.ts`, "lib/z.ts"),
  });
  git(root, ["init", "-q", ...init]);
  writeFiles(root, { ".git/info/exclude": "secret\n" });
  git(root, [
    "add",
    "-f",
    "a.ts",
    "lib/deep/old.ts",
    "lib/é.ts",
    "lib/long",
    "lib/z.ts",
    "app/old.gen.ts",
    "app/lib/old.ts",
  ]);
  git(root, ["commit", "-qm", "Start"]);
  return root;
}

for (const [title, init, update] of [
  ["an index of version 2", [], ["update-index", "--index-version", "2"]],
  ["one of version 3", [], ["add", "-fN", "lib/new.ts"]],
  ["one of version 4", [], ["update-index", "--index-version", "4"]],
  ["a split index", [], ["update-index", "--split-index"]],
  ["SHA-256", ["--object-format=sha256"], ["status"]],
]) {
  test(`tracked files that a rule ignores, and the rules above the root, with ${title}`, async (t) => {
    const root = repository(t, ...init);
    git(root, update);
    for (const folder of [root, join(root, "app")]) {
      const { paths, complete } = await listed(await open(t, folder));
      assert.deepEqual([paths, complete], [shownByGit(folder), true]);
    }
    assert.deepEqual((await listed((await inMemory(t, readTree(root))).ws)).paths, shownByGit(root));
  });
}

test("what git is told later counts by the next call", async (t) => {
  const root = repository(t);
  const ws = await open(t, join(root, "app"));
  for (const change of [
    () => git(root, ["add", "-f", "app/dist/x.js"]),
    () => git(root, ["rm", "-q", "--cached", "app/lib/old.ts"]),
    () => writeFiles(root, { ".gitignore": "TOP.txt\n" }),
    () => git(root, ["config", "core.ignoreCase", "true"]),
    () => git(root, ["config", "core.excludesFile", join(scratchFolder(t, { mine: "*.ts\n" }), "mine")]),
  ]) {
    const before = (await listed(ws)).paths;
    change();
    assert.deepEqual((await listed(ws)).paths, shownByGit(join(root, "app")));
    assert.notDeepEqual((await listed(ws)).paths, before);
  }
});

test("the user's own ignore file holds, with or without git, and none of the repository's programs runs", async (t) => {
  const root = repository(t);
  const home = scratchFolder(t, { ".config/git/ignore": "*.txt\n" });
  const env = userEnv({ HOME: home, XDG_CONFIG_HOME: "", GIT_CONFIG_GLOBAL: undefined });
  const spy = `#!/bin/sh\n: > ${join(home, "ran")}\n`;
  const expected = shownByGit(root, (cwd, args) => execFileSync("git", args, { cwd, env, encoding: "utf8" }));
  assert.ok(!expected.includes("app/x/top.txt"));
  writeFileSync(join(root, "git"), spy, { mode: 0o755 });
  git(root, ["config", "core.fsmonitor", join(root, "git")]);
  for (const PATH of [`.::${process.env.PATH}`, "."]) {
    const args = [CLI, "call", "find_files", '{"glob":"**"}', "--json", "--cache-dir", scratchFolder(t)];
    const { paths, complete } = JSON.parse(await succeed(process.execPath, args, { cwd: root, env: { ...env, PATH } }));
    assert.deepEqual([paths, complete], [[...expected, "git"].sort(), true]);
  }
  assert.ok(!existsSync(join(home, "ran")));
});

test("a submodule has its own rules, a worktree is left out, and another repository is named", async (t) => {
  const root = repository(t);
  writeFiles(root, {
    "lib/kit/.gitignore": "out\n",
    ...needles("lib/kit/a.gen.ts", "lib/kit/out", "lib/kit/dist/a.js"),
  });
  commitAll(join(root, "lib/kit"));
  git(root, ["submodule", "-q", "add", "-f", "./lib/kit", "lib/kit"]);
  git(root, ["submodule", "-q", "absorbgitdirs"]);
  git(root, ["worktree", "add", "-q", "trees/feature"]);
  const ws = await open(t, root);
  const { paths, complete } = await listed(ws);
  assert.deepEqual([paths, complete], [shownByGit(root), true]);
  assert.deepEqual(
    (await listed(await open(t, join(root, "trees/feature")))).paths,
    shownByGit(join(root, "trees/feature")),
  );

  writeFiles(root, { "trees/feature/a.ts": "other\n", "clone/a.ts": "needle\n" });
  assert.deepEqual(
    assertOk(await ws.call("review_changes", {})).files.map(({ path }) => path),
    ["clone/a.ts"],
  );
  commitAll(join(root, "clone"));
  const hits = async (input) => assertOk(await ws.call("search_text", { pattern: "needle|other", ...input }));
  assert.equal((await hits({ path: "trees/feature/a.ts" })).matches.length, 1);
  assert.equal((await hits({ path: "clone" })).matches.length, 1);
  assert.deepEqual((await listed(ws)).paths, shownByGit(root));
  assert.match((await hits({})).text, /clone\/ was skipped: it is a git repository/);
});

test("an ignored folder that is opened or named shows its files, and so does a folder of repositories", async (t) => {
  const root = repository(t);
  assert.deepEqual((await listed(await open(t, join(root, "lib/deep")))).paths, ["new.ts", "old.ts"]);
  const ws = await open(t, root);
  assert.equal(assertOk(await ws.call("search_text", { pattern: "needle", path: "lib/deep" })).matches.length, 2);
  assert.deepEqual((await listed(ws)).paths, shownByGit(root));
  const outer = scratchFolder(t, { ".gitignore": "*.ts\n", ...needles("one/a.ts", "two/b.ts") });
  for (const name of ["one", "two"]) commitAll(join(outer, name));
  assert.deepEqual((await listed(await open(t, outer))).paths, [".gitignore", "one/a.ts", "two/b.ts"]);
});

test("a review since the start sees a tracked file in an ignored folder go", async (t) => {
  const root = repository(t);
  const ws = await open(t, root);
  writeFiles(root, { "lib/z.ts": null, "lib/new.ts": null, secret: null, "app/secret": "changed\n" });
  const { files, complete } = assertOk(await ws.call("review_changes", {}));
  assert.deepEqual([files.map(({ path }) => path), complete], [["lib/z.ts"], true]);
});

test("odd bytes and odd patterns in an ignore file cost what they cost git", async (t) => {
  const rules = Buffer.concat([
    Buffer.from("a\0b\n\0\0\0\0\0\0\n# caf\xe9\n", "latin1"),
    Buffer.from("é\n{x,y}\n{{name}}\nn[[:digit:]]\n[open\nlast"),
  ]);
  const root = scratchFolder(t, {
    ".gitignore": rules,
    ...needles(..."a ab é x {x,y} {{name}} n1 nn [open last".split(" ")),
  });
  git(root, ["init", "-q"]);
  const { paths, binaries } = await listed(await open(t, root));
  assert.deepEqual([...paths, ...binaries].sort(), shownByGit(root));
});

test("a damaged index, an odd name and damaged source are named, and a root that has gone is an error", async (t) => {
  const root = repository(t);
  const odd = (path) => Buffer.concat([Buffer.from(root), Buffer.from(path, "latin1")]);
  writeFileSync(odd("/caf\xe9.ts"), "needle");
  mkdirSync(odd("/d\xe9j\xe0"));
  writeFiles(root, { "nul.ts": Buffer.from("export const needle = '\0\xff';\n", "latin1") });
  const ws = await open(t, root);
  assert.match((await ws.call("review_changes", { against: "HEAD" })).text, /caf.\.ts: its name is not UTF-8/);
  writeFiles(root, { ".git/index": "DIRC" });
  const { skipped, complete } = assertOk(await ws.call("search_text", { pattern: "needle" }));
  assert.deepEqual(
    skipped.map(({ path }) => path),
    [".git/", "caf\ufffd.ts", "d\ufffdj\ufffd/", "nul.ts"],
  );
  assert.equal(complete, false);
  renameSync(root, `${root}.gone`);
  t.after(() => rmSync(`${root}.gone`, { recursive: true }));
  for (const tool of ["find_files", "repo_map", "review_changes"]) {
    assertFails(await ws.call(tool, tool === "find_files" ? { glob: "*" } : {}), "not_found", "folder is gone");
  }
});

test("UTF-8 with a stray byte is searched and renamed as UTF-8, and keeps the byte", async (t) => {
  const user = (name) =>
    Buffer.concat([Buffer.from("// \x92\n", "latin1"), Buffer.from(`import { ${name} } from "./a";\n${name}();\n`)]);
  const { call, tree } = await project(t, { "a.ts": "export function café() {}\n", "b.ts": user("café") });
  assert.equal((await call("search_text", { pattern: "café" })).matches.length, 3);
  await call("ast_edit", { path: "a.ts", action: "rename_global", name: "café", value: "thé" });
  assert.deepEqual(tree()["b.ts"], user("thé"));
});

test("code that no grammar reads is named, where it could matter", async (t) => {
  const { call } = await project(t, {
    "a.ts": "function load() { fetch(); }\nfunction other() {}\n",
    "a.swift": "func load() { fetch() }\n",
    "b.swift": "func save() { fetch() }\n",
    "notes.txt": "fetch\n",
  });
  for (const result of [await call("code_search", { pattern: "fetch" }), await call("repo_map", {})]) {
    assert.match(result.text, /a\.swift.*no grammar reads \.swift, here and in 1 more/);
    assert.equal(result.complete, false);
  }
  assert.equal((await call("code_search", { pattern: "other" })).complete, true);
});

test("a caller is in the callee's family of languages, and does not take the name from a dependency", async (t) => {
  const { call } = await project(t, {
    "own.ts": "export function normalize(p) { return p.casefold(); }\n",
    "user.jsx": 'import { normalize } from "./own";\nfunction a() { normalize(); }\n',
    "named.ts": 'import { normalize } from "node:path";\nfunction b() { normalize(); }\n',
    "whole.ts": 'import path from "node:path";\nfunction c() { path.normalize(); }\n',
    "other.py": "def d():\n    normalize()\n",
  });
  const { results } = await call("code_search", { pattern: "casefold", expand_callers: true });
  assert.deepEqual(
    results.map(({ path }) => path),
    ["own.ts", "user.jsx"],
  );
});

const PRICE = "export function price() {}\n";
const userOf = (specifier) => `import { price } from "${specifier}";\nprice();\n`;
const renamePrice = (call, path) => call("ast_edit", { path, action: "rename_global", name: "price", value: "cost" });

test("a rename in a folder that is left out says so, and a worktree has no checks", async (t) => {
  const files = { ".gitignore": "out\n", "package.json": '{"scripts":{"test":"node --test"}}', "a.ts": PRICE };
  const { call, root } = await project(t, { ...files, "out/a.ts": PRICE, "out/b.ts": userOf("./a") });
  commitAll(root);
  git(root, ["worktree", "add", "-q", "feature"]);
  for (const folder of ["out", "feature"]) {
    assert.equal((await call("find_references", { path: `${folder}/a.ts`, name: "price" })).complete, false);
    assert.match((await renamePrice(call, `${folder}/a.ts`)).warnings.join(), new RegExp(`${folder}/ was not`));
  }
  assert.deepEqual((await renamePrice(call, "a.ts")).warnings, []);
  assert.deepEqual(
    (await call("apply_patch", { edits: [{ path: "out/a.ts", old: "{}", new: "{ 1; }" }] })).warnings,
    [],
  );
  assert.deepEqual(
    (await call("list_checks", {})).checks.map(({ cwd }) => cwd),
    ["."],
  );
});

test("a rename reaches a file with a backslash in its name, and is undone", async (t) => {
  const { call, read } = await project(t, { "a.ts": PRICE, "b\\c.ts": userOf("./a") });
  await renamePrice(call, "a.ts");
  assert.match(read("b\\c.ts"), /cost\(\)/);
  await call("undo", {});
  assert.equal(read("b\\c.ts"), userOf("./a"));
});

test("a tsconfig's base is read whatever its name and size, and one that is left out makes aliases uncertain", async (t) => {
  const base = `// ${"x".repeat(70_000)}\n{"compilerOptions":{"paths":{"money":["../a.ts"]}}}`;
  for (const path of ["config/base.jsonc", "config/base", "config/large.json", "out/tsconfig.json"]) {
    const { call, read } = await project(t, {
      ".gitignore": "out\n",
      "package.json": '{"dependencies":{"shop":"1"}}',
      "tsconfig.json": JSON.stringify({ extends: `./${path}` }),
      [path]: base,
      ...{ "a.ts": PRICE, "b.ts": userOf("money"), "c.ts": userOf("shop") },
    });
    const found = await call("find_references", { path: "a.ts", name: "price" });
    assert.deepEqual([...new Set([...found.references, ...found.uncertain].map((it) => it.path))], ["b.ts"], path);
    const { warnings } = await renamePrice(call, "a.ts");
    assert.match(path.startsWith("out") ? warnings.join() : read("b.ts"), /b\.ts|cost\(\)/, path);
  }
});
