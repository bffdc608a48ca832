import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createWorkspace, NodeHost, openWorkspace } from "symgraft";
import { assertFails, assertOk, inMemory, onDisk, scratchFolder, writeFiles } from "../support/workspace.mjs";
import { commitAll, contents, envelope, git, replace, TWO, utf16 } from "./support.mjs";

const review = async (ws, input = {}) => assertOk(await ws.call("review_changes", input));
const filesOf = ({ files }) => files.map(({ path, status, by }) => `${path} ${status} ${by}`);
const symbolsOf = ({ symbols }) => symbols.map(({ address, change, by }) => `${address} ${change} ${by}`);

async function opened(t, root, options) {
  const ws = await openWorkspace(root, options);
  t.after(() => ws.close());
  return ws;
}

test("sums up by symbol, and leaves out changes of layout", async (t) => {
  const before =
    "class A {\n  f() {\n    return 1;\n  }\n  g(a) {}\n}\nclass Old {\n  m() {}\n}\nconst n = 1;\nfunction same() { return 'x'; }\n";
  const after =
    'class A {\n  f() {\n    return 2;\n  }\n  g(a, b) {}\n}\nconst n = 2;\nfunction same() {\n  return "x";\n}\nclass New {\n  m() {}\n}\n';
  const { ws } = await inMemory(t, { "a.ts": before });
  assertOk(await replace(ws, "a.ts", before, after));
  const result = await review(ws);
  const changes = ["A.f body_changed", "A.g signature_changed", "n body_changed", "New added", "Old removed"];
  assert.deepEqual(
    symbolsOf(result),
    changes.map((change) => `${change} caller`),
  );
  assert.ok(result.text.indexOf("signature changed: A.g") < result.text.indexOf("@@"), result.text);
});

for (const open of [onDisk, inMemory]) {
  test(`tells the caller's changes from others' (${open.name})`, async (t) => {
    const start = { "a.ts": TWO, gone: "a\n", ".gitignore": "out/\n", "out/old": "a\n", "out/other": "a\n" };
    const { ws, read, write } = await open(t, start);
    assert.match((await review(ws)).text, /^No changes since/);
    write({ "a.ts": TWO.replace("2", "7"), gone: null, new: "b\n", "out/old": null, "out/other": "b\n" });
    assertOk(await replace(ws, "a.ts", "1", "3"));
    write({ "a.ts": `// note\n\n${read("a.ts")}` });
    const result = await review(ws);
    assert.deepEqual(filesOf(result), ["a.ts modified both", "gone deleted others", "new added others"]);
    assert.deepEqual(symbolsOf(result), ["open body_changed caller", "shut body_changed others"]);
    assert.match(result.text, /at lines 1-2, 8; you overwrote none/);
    assert.equal(result.complete, true);
    assert.deepEqual(filesOf(await review(ws, { path: "gone" })), ["gone deleted others"]);
    assertFails(await ws.call("review_changes", { path: "never" }), "not_found");
  });
}

test("warns of overwritten lines until they are back", async (t) => {
  const { ws, write } = await inMemory(t, { "a.ts": TWO });
  write({ "a.ts": TWO.replace("1", "theirs()") });
  assertOk(await ws.call("ast_edit", { path: "a.ts", action: "set_body", name: "open", newCode: "return 1;" }));
  const result = await review(ws);
  assert.deepEqual(result.overwritten, [{ path: "a.ts", lines: ["return theirs();"] }]);
  assert.match(result.text, /you overwrote 1 line/);
  assertOk(await ws.call("undo", {}));
  assert.deepEqual((await review(ws)).overwritten, []);
  assert.deepEqual(filesOf(await review(ws)), ["a.ts modified others"]);
});

test("on a host that lists no start, it says what it cannot know", async (t) => {
  const root = scratchFolder(t, Object.fromEntries(Array.from({ length: 450 }, (_, index) => [`f${index}`, "a\n"])));
  const ws = await createWorkspace(Object.assign(new NodeHost(root), { start: undefined }));
  t.after(() => ws.close());
  assert.match((await review(ws)).text, /^No changes found .* Covers only/);
  assertOk(await ws.call("read_code", { path: "f3" }));
  writeFiles(root, { f1: "a\nb\n", f2: "b\n", f3: "b\n" });
  for (const path of ["f0", "f1"]) assertOk(await replace(ws, path, "a", "c"));
  const result = await review(ws);
  assert.deepEqual(filesOf(result), ["f0 modified caller", "f1 modified caller", "f3 modified others"]);
  assert.equal(result.complete, false);
});

test("git applies the diff of files that are not UTF-8", async (t) => {
  const legacy = Buffer.from("caf\xe9\na\n", "latin1");
  const start = { wide: utf16("a\r\n"), legacy, image: Buffer.from([0x89, 0, 1, 0]), cr: "a\rb\r" };
  const { ws, root, write } = await onDisk(t, start);
  for (const path of ["wide", "cr"]) assertOk(await replace(ws, path, "a", "é"));
  assertOk(await replace(ws, "legacy", "\na", "\nb"));
  write({ image: null, other: Buffer.from(Array.from({ length: 999 }, (_, index) => (index * index) % 251)) });
  const { diff, text } = await review(ws);
  assert.match(text, /^\+é\r$/m);
  const copy = scratchFolder(t, start);
  git(copy, ["apply"], diff);
  assert.deepEqual(contents(copy), contents(root));
});

test("a long review is cut, and its data is not", async (t) => {
  const { ws, write } = await inMemory(t, {});
  write(Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`src/file-${index}.ts`, TWO])));
  const { text, files, symbols } = await review(ws);
  assert.ok(text.length <= 8000 && text.includes("[cut:"), text);
  assert.deepEqual([files.length, symbols.length], [200, 400]);
});

test("against a revision, from a folder of the repository, writing nothing", async (t) => {
  const root = scratchFolder(t, {
    top: "a\n",
    "p/a.ts": TWO,
    "p/gone": "a\n",
    "p/same": "a\n",
    ".gitignore": "*.log\n",
  });
  commitAll(root);
  writeFiles(root, { top: "b\n", "p/a.ts": TWO.replace("2", "7"), "p/gone": null, "p/é new": "a\n", "p/x.log": "a\n" });
  symlinkSync("../top", join(root, "p/link"));
  utimesSync(join(root, "p/same"), 1, 1);
  const index = readFileSync(join(root, ".git/index"));
  const ws = await opened(t, join(root, "p"));
  assertOk(await replace(ws, "a.ts", "1", "3"));
  const result = await review(ws, { against: "HEAD" });
  assert.deepEqual(filesOf(result), ["a.ts modified both", "gone deleted others", "é new added others"]);
  assert.deepEqual(symbolsOf(result), ["open body_changed caller", "shut body_changed others"]);
  assert.deepEqual(
    result.unreviewed.map((file) => file.path),
    ["link"],
  );
  assert.deepEqual(filesOf(await review(ws, { against: "HEAD", path: "gone" })), ["gone deleted others"]);
  assertFails(await ws.call("review_changes", { against: "HEAD", path: "never" }), "not_found");
  assert.deepEqual(readFileSync(join(root, ".git/index")), index);
});

test("a checkout with CRLF differs only where it was changed", async (t) => {
  const root = scratchFolder(t, { ".gitattributes": "*.ts text eol=crlf\n", "a.ts": TWO.replaceAll("\n", "\r\n") });
  commitAll(root);
  const ws = await opened(t, root);
  assertOk(await replace(ws, "a.ts", "1", "3"));
  assert.deepEqual(
    (await review(ws, { against: "HEAD" })).files.map((file) => file.added_lines),
    [1],
  );
});

test("line endings that git converts are no change, and others are", async (t) => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const mixed = (text) => text.replaceAll(";\n", ";\r\n");
  for (const [autocrlf, attributes, save, lines] of [
    ["true", "", crlf, 1],
    ["true", "", mixed, 1],
    ["input", "", crlf, 1],
    ["false", "* text=auto", crlf, 1],
    ["false", "* eol=lf", mixed, 1],
    ["false", "", crlf, 7],
    ["true", "* -text", crlf, 7],
  ]) {
    const root = scratchFolder(t, { ".gitattributes": attributes, "a.ts": TWO });
    commitAll(root);
    git(root, ["config", "core.autocrlf", autocrlf]);
    writeFiles(root, { "a.ts": save(TWO.replace("1", "3")) });
    assert.equal(Number.parseInt(git(root, ["diff", "--numstat"]), 10), lines);
    const { files } = await review(await opened(t, root), { against: "HEAD" });
    assert.deepEqual(
      files.map((file) => file.added_lines),
      [lines],
      `${autocrlf} ${attributes}`,
    );
  }
});

test("a review against a revision looks inside submodules", async (t) => {
  const root = scratchFolder(t, { n: "a\n", "vendor/kit/a.ts": TWO });
  commitAll(join(root, "vendor/kit"));
  commitAll(root);
  git(root, ["worktree", "add", "-q", "feature"]);
  writeFiles(root, { "vendor/kit/a.ts": TWO.replace("1", "3"), "vendor/kit/new": "n\n" });
  for (const [folder, path, expected] of [
    ["", "", ["vendor/kit/a.ts", "vendor/kit/new"]],
    ["", "vendor/kit/new", ["vendor/kit/new"]],
    ["", "n", []],
    ["vendor", "", ["kit/a.ts", "kit/new"]],
  ]) {
    const { files, complete } = await review(await opened(t, join(root, folder)), { against: "HEAD", path });
    assert.deepEqual([files.map((file) => file.path), complete], [expected, true]);
  }
});

test("warnings that an edit has no room for are counted, and a review shows them", async (t) => {
  const warnings = Array.from({ length: 200 }, (_, nth) => `dir${nth}/a.ts:1 ${"needs a look ".repeat(5)}`);
  const root = scratchFolder(t, { n: "a\n", "dir199/a.ts": "" });
  const ws = await opened(t, root);
  const commit = ws.host.commit.bind(ws.host);
  ws.host.commit = (changes) => commit(changes).then(() => ({ warnings }));
  const { text } = assertOk(await replace(ws, "n", "a", "b"));
  const shown = text.match(/^Warning/gm).length;
  assert.ok(text.includes(`[cut: ${200 - shown} more warnings; call review_changes]`), text);
  assert.ok((await review(ws, {})).text.includes(warnings[shown]));
  assert.ok((await review(ws, { path: "dir199" })).text.includes(warnings[199]));
});

test("a revision is never an option, and the repository's programs are not run", async (t) => {
  const root = scratchFolder(t, { n: "a\n", ".gitattributes": "n filter=x\n" });
  const ws = await opened(t, root);
  assertFails(await ws.call("review_changes", { against: "HEAD" }), "not_found", "not a git repository");
  commitAll(root);
  for (const key of ["filter.x.clean", "filter.x.smudge", "core.fsmonitor"])
    git(root, ["config", key, "touch made; cat"]);
  git(root, ["config", "filter.x.required", "true"]);
  writeFiles(root, { n: "b\r\n" });
  assertFails(await ws.call("review_changes", { against: "--output=made" }), "invalid_input");
  assertFails(await ws.call("review_changes", { against: "no-such-branch" }), "not_found");
  assert.deepEqual(filesOf(await review(ws, { against: "HEAD" })), ["n modified others"]);
  assert.equal(existsSync(join(root, "made")), false);
  assertFails(await (await inMemory(t, {})).ws.call("review_changes", { against: "HEAD" }), "not_allowed");
});

test("a person keeps one file and reverts another", async (t) => {
  const { ws, read, write } = await onDisk(t, { "a.ts": TWO, n: utf16("a\n"), old: "a\n" });
  const heard = [];
  const stop = ws.changes.onCommit((paths) => heard.push(paths.join()));
  assertOk(await ws.call("read_code", { path: "a.ts" }));
  assertOk(await replace(ws, "a.ts", "1", "3"));
  write({ "a.ts": read("a.ts").replace("2", "7") });
  assertOk(await ws.call("ast_edit", { path: "a.ts", action: "set_body", name: "open", newCode: "return 4;" }));
  assertOk(await replace(ws, "n", "a", "b"));
  assertOk(await ws.call("apply_patch", { patch: envelope("*** Add File: new", "+a", "*** Delete File: old") }));
  assert.deepEqual(await Promise.all(["a.ts", "n", "new"].map((path) => ws.changes.textAtStart(path))), [
    TWO,
    "a\n",
    null,
  ]);
  await ws.changes.keep("n");
  stop();
  assert.deepEqual(heard, ["a.ts", "a.ts", "n", "new,old", "n"]);
  for (const path of ["a.ts", "new", "old"]) assert.equal((await ws.changes.revert(path)).changed, true);
  assert.equal(read("a.ts"), TWO.replace("2", "7"));
  assert.deepEqual(
    (await review(ws)).files.map((file) => file.path),
    ["a.ts"],
  );
  assertFails(await ws.call("ast_edit", { path: "a.ts", action: "set_body", name: "open", newCode: "" }), "stale");
  assertOk(await replace(ws, "old", "a", "b"));
  write({ old: "c\n" });
  await assert.rejects(ws.changes.revert("old"), { code: "stale" });
});
