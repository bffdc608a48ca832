// Calls that are sent at once take effect in the order in which they were made.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { CLI, connect } from "../package/support.mjs";
import { project } from "../search/support.mjs";
import { assertFails, assertOk, scratchFolder } from "../support/workspace.mjs";
import { contents, replace } from "./support.mjs";

const FILES = { "a.js": "export function old() {}\n", "b.js": 'import { old } from "./a.js";\nold();\n' };
const RENAME = { path: "a.js", action: "rename_global", name: "old", value: "fresh" };
const UNTIL_GO = "while [ ! -e go ]; do sleep 0.05; done";

test("every tool sees the calls before it, and none after it", async (t) => {
  const { call } = await project(t, FILES);
  const look = (name) => [
    call("find_references", { path: "a.js", name }),
    call("search_text", { pattern: "old|fresh" }),
    call("code_search", { pattern: "old|fresh" }),
    call("outline", { path: "a.js" }),
    call("repo_map", {}),
    call("run_command", { command: "cat b.js" }),
  ];
  const [first, renamed, second, undone, third] = [
    look("old"),
    call("ast_edit", RENAME),
    look("fresh"),
    call("undo", {}),
    look("old"),
  ];
  for (const [name, results] of [
    ["old", first],
    ["fresh", second],
    ["old", third],
  ]) {
    for (const { text } of await Promise.all(results)) assert.match(text, new RegExp(`\\b${name}\\(`));
  }
  await Promise.all([renamed, undone]);
});

test("a read sees what a short command before it wrote, also over MCP", async (t) => {
  const root = scratchFolder(t, FILES);
  const client = await connect(t, process.execPath, [CLI, "mcp", "--root", root, "--cache-dir", scratchFolder(t)]);
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;
  const [, , read] = await Promise.all([
    call("ast_edit", RENAME),
    call("run_command", { command: "cp b.js copy.txt" }),
    call("read_code", { path: "copy.txt" }),
  ]);
  assert.match(read, /fresh\(\)/);
});

test("a long command lets later calls pass, and says that they did", async (t) => {
  const { call, write } = await project(t, FILES);
  const command = call("run_command", { command: UNTIL_GO });
  await call("ast_edit", RENAME);
  write({ go: "" });
  assert.match((await command).text, /changed a\.js, b\.js while the command ran/);
});

test("a slow judge lets later calls pass", async (t) => {
  let edit;
  const { ws, call } = await project(t, FILES, { judge: () => edit.then(() => ({ answer: "supported" })) });
  const conditions = [{ id: "x", statement: "It is empty" }];
  const search = call("code_search", { pattern: "function", conditions, context: { goal: "Any" } });
  edit = replace(ws, "a.js", "{}", "{ return; }");
  assertOk(await edit);
  assert.match((await search).text, /changed during the search/);
});

test("a call that is cancelled while it waits does nothing, and the order holds around it", async (t) => {
  const { ws, call, read, root } = await project(t, FILES);
  const cancel = new AbortController();
  const first = call("ast_edit", RENAME);
  const second = ws.call("run_command", { command: "touch ran" }, { signal: cancel.signal });
  const third = call("read_code", { path: "b.js" });
  cancel.abort();
  assertFails(await second, "cancelled");
  assert.match((await third).content, /fresh/);
  await first;
  const last = replace(ws, "b.js", "fresh();", "fresh(1);");
  await ws.close();
  assert.match(read("b.js"), /fresh\(1\)/);
  assertOk(await last);
  assert.ok(!existsSync(join(root, "ran")));
});

const functions = (letter, count) =>
  Array.from({ length: count }, (_, nth) => `function ${letter}${nth}() {\n  return ${nth};\n}\n`).join("");
const renames = (count) =>
  Array.from({ length: count }, (_, nth) => ({ action: "rename", name: `f${nth}`, value: `g${nth}` }));

test("over MCP, pings are answered during a long edit, and a cancelled one is not written", async (t) => {
  const root = scratchFolder(t, { "a.ts": functions("f", 3000) });
  const client = await connect(t, process.execPath, [CLI, "mcp", "--root", root, "--cache-dir", scratchFolder(t)]);
  const outline = () => client.callTool({ name: "outline", arguments: { path: "a.ts" } });
  await outline();
  const cancel = new AbortController();
  const input = { path: "a.ts", operations: renames(1000) };
  const edit = client.callTool({ name: "ast_edit", arguments: input }, { signal: cancel.signal });
  for (let count = 0; count < 5; count++) await client.ping();
  cancel.abort();
  await assert.rejects(edit);
  assert.match((await outline()).content[0].text, /f0/);
  assert.deepEqual(contents(root), { "a.ts": functions("f", 3000) });
});

test("a long batch gives the same result with other calls going on between its slices", async (t) => {
  const { call, read } = await project(t, { "a.ts": functions("f", 80), ...FILES });
  const input = { path: "a.ts", operations: [RENAME, ...renames(80)] };
  let dryRun;
  const planned = call("ast_edit", { ...input, dry_run: true }).then((result) => (dryRun = result));
  while (!dryRun) await Promise.all([call("outline", { path: "b.js" }), Promise.race([planned, setImmediate()])]);
  assert.equal((await call("search_text", { pattern: "old" })).matches.length, 3);
  assert.equal((await call("ast_edit", input)).diff, dryRun.diff);
  assert.equal(read("a.ts"), functions("g", 80));
});
