// What each surface does and says after another process was killed in the middle of an edit.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CLI, connect, run } from "../package/support.mjs";
import { open } from "../search/support.mjs";
import { assertOk, scratchFolder, writeFiles } from "../support/workspace.mjs";
import { writerDies } from "./batch.mjs";
import { contents, replace } from "./support.mjs";

function filesWith(name) {
  const users = Array.from({ length: 300 }, (_, nth) => [
    `src/u${nth}.ts`,
    `import { ${name} } from "./a";\n${name}();\n`,
  ]);
  return { "src/a.ts": `export function ${name}() {}\n`, ...Object.fromEntries(users) };
}

const rename = (name, value) => ({ path: "src/a.ts", action: "rename_global", name, value });

function killRename(root) {
  assert.ok(writerDies(root, "dieInCall", "6", "renameSync", "ast_edit", JSON.stringify(rename("one", "two"))));
}

test("a workspace that was open recovers before it reads or plans", async (t) => {
  const root = scratchFolder(t, filesWith("one"));
  const ws = await open(t, root);
  assertOk(await ws.call("find_references", { path: "src/a.ts", name: "one" }));
  killRename(root);
  const found = assertOk(await ws.call("find_references", { path: "src/a.ts", name: "two" }));
  assert.equal(found.references.length, 600);
  assert.match(found.text, /Warning: An interrupted edit of .* and 293 more was finished/);
  assertOk(await ws.call("ast_edit", rename("two", "three")));
  assert.deepEqual(contents(root), filesWith("three"));
});

test("a plan that was made on a half-written tree is made again", async (t) => {
  const root = scratchFolder(t, { ...filesWith("one"), "far/n": "a\n" });
  const { host } = await open(t, root);
  killRename(root);
  const change = { path: "far/n", before: Buffer.from("a\n"), after: Buffer.from("b\n") };
  await assert.rejects(host.commit([change]), { code: "stale" });
  assert.deepEqual(contents(root), { ...filesWith("two"), "far/n": "a\n" });
});

test("a read-only workspace says that the tree is half written, and lists no copy", async (t) => {
  const root = scratchFolder(t, filesWith("one"));
  killRename(root);
  const left = contents(root);
  const ws = await open(t, root, { readOnly: true });
  for (const [tool, input] of [
    ["find_files", { glob: "**", limit: 1000 }],
    ["search_text", { pattern: "function" }],
    ["review_changes", {}],
  ]) {
    const result = assertOk(await ws.call(tool, input));
    assert.match(result.text, /The tree is half written/);
    assert.doesNotMatch(JSON.stringify(result), /\.symgraft-/);
    assert.equal(result.complete, false);
  }
  assert.deepEqual(contents(root), left);
});

test("every surface names a file that recovery left alone", async (t) => {
  const LEFT = /left alone: src\/u99\.ts/;
  const interrupted = () => {
    const root = scratchFolder(t, filesWith("one"));
    killRename(root);
    writeFiles(root, { "src/u99.ts": "mine;\n" });
    return root;
  };
  const ws = await open(t, interrupted());
  assert.match((await ws.call("outline", { path: "absent.ts" })).text, LEFT);
  assert.doesNotMatch((await ws.call("outline", { path: "src/a.ts" })).text, LEFT);
  assert.match(assertOk(await replace(ws, "src/u99.ts", "mine", "ours")).warnings.join(), LEFT);
  const flags = () => ["--root", interrupted(), "--cache-dir", scratchFolder(t)];
  for (const words of [
    ["outline", "src/a.ts"],
    ["archive", "list"],
  ]) {
    assert.match((await run(process.execPath, [CLI, ...words, ...flags()])).stderr, LEFT);
  }
  const client = await connect(t, process.execPath, [CLI, "mcp", ...flags()]);
  assert.match((await client.callTool({ name: "outline", arguments: { path: "src/a.ts" } })).content[0].text, LEFT);
});
