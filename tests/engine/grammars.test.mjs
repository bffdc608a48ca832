// Grammars that load on demand: from the disk in Node, and by download in the browser's entry.
import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/lib/process.mjs";
import { memoryWorkspace } from "../../sdk/dist/browser.js";
import { LANGUAGES } from "../../sdk/wasm/tables.js";
import { assertFails, assertOk, EXHAUSTS_THE_STACK, readTree, scratchFolder } from "../support/workspace.mjs";

const DIST = join(root, "sdk/dist");
const ENGINE = "symgraft.wasm";
const PYTHON = "tree-sitter-python.wasm";
const ON_DEMAND = LANGUAGES.filter((language) => language.grammar_package);
const FILES = {
  "a.py": "def one():\n    return 1\n",
  "a.ts": "export function two() {\n  return 2;\n}\n",
  "b.ts": 'import { two } from "./a";\ntwo();\n',
};
/** The index needs the grammar only for Python that ruff refuses. */
const WITH_BROKEN = { ...FILES, "half.py": "def half(:\n    return 1\n" };
const EDIT = { path: "a.py", action: "set_body", name: "one", newCode: "return 10" };

/** The browser's entry, on a server that notes what is asked of it and has none of `missing`. */
async function served(t, files) {
  const [requests, missing] = [[], new Set()];
  const server = createServer(({ url }, response) => {
    const name = url.split("/").at(-1);
    requests.push(name);
    if (missing.has(name)) response.writeHead(404).end();
    else response.end(readFileSync(join(DIST, name)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  // Modules are kept by URL, and a later server may get the same port.
  const folder = `http://127.0.0.1:${server.address().port}/${crypto.randomUUID()}`;
  const ws = await memoryWorkspace(files, { locateWasm: (name) => `${folder}/${name}` });
  t.after(() => ws.close().then(() => server.close().closeAllConnections()));
  return { ws, requests, missing };
}

/** The Node entry, from a copy of the package that has lost Python's grammar. */
async function withoutPython(t) {
  const copy = scratchFolder(t, { "package.json": '{ "type": "module" }' });
  for (const name of ["node.js", "index-worker.js", ENGINE]) cpSync(join(DIST, name), join(copy, name));
  const { openWorkspace } = await import(pathToFileURL(join(copy, "node.js")));
  const open = async (folder, options) => {
    const ws = await openWorkspace(folder, { cacheDir: join(copy, "cache"), judge: false, ...options });
    t.after(() => ws.close());
    return ws;
  };
  return { open, grammar: join(copy, PYTHON) };
}

test("each grammar's npm package has the version of its crate", () => {
  const { devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const lockfile = readFileSync(join(root, "Cargo.lock"), "utf8");
  assert.ok(ON_DEMAND.length > 0);
  for (const { grammar_package: name } of ON_DEMAND) {
    const crate = `${name.replace(/^@.*\//, "")}(?:-ng)?`;
    assert.equal(devDependencies[name], new RegExp(`name = "${crate}"\\s+version = "(.*)"`).exec(lockfile)[1], name);
  }
});

test("a grammar is downloaded once, and only when a file needs it", async (t) => {
  const { ws, requests } = await served(t, FILES);
  assertOk(await ws.call("ast_edit", { path: "a.ts", action: "rename_global", name: "two", value: "three" }));
  assertOk(await ws.call("search_text", { pattern: "three" }));
  assertOk(await ws.call("review_changes", {}));
  assert.deepEqual(requests, [ENGINE]);
  assert.equal(assertOk(await ws.call("code_search", { pattern: "return 1" })).results[0].address, "one");
  assert.match(assertOk(await ws.call("ast_edit", EDIT)).diff, /^\+ {4}return 10$/m);
  assert.deepEqual(requests, [ENGINE, PYTHON]);
});

test("every language's grammar links into one engine", async (t) => {
  const paths = ON_DEMAND.map(({ extensions }) => `empty.${extensions[0]}`);
  const { ws, requests } = await served(t, Object.fromEntries(paths.map((path) => [path, "\n"])));
  for (const result of await Promise.all(paths.map((path) => ws.call("outline", { path })))) assertOk(result);
  assert.equal(requests.length, 1 + paths.length);
});

test("a batch that meets a new grammar halfway keeps its first half", async (t) => {
  const { ws } = await served(t, FILES);
  const operations = [{ path: "a.ts", action: "rename_global", name: "two", value: "three" }, EDIT];
  const { files } = assertOk(await ws.call("ast_edit", { operations }));
  assert.deepEqual(files.map(({ path }) => path).sort(), Object.keys(FILES));
});

test("a download that failed is tried again", async (t) => {
  const { ws, missing } = await served(t, WITH_BROKEN);
  missing.add(PYTHON);
  assertFails(await ws.call("repo_map", {}), "internal", PYTHON, "404");
  missing.clear();
  assert.match(assertOk(await ws.call("repo_map", {})).text, /def one/);
});

test("an engine that replaces a trapped one links its grammars again", async (t) => {
  const { ws, requests } = await served(t, { ...FILES, "deep.ts": EXHAUSTS_THE_STACK });
  assertOk(await ws.call("outline", { path: "a.py" }));
  const addition = { path: "deep.ts", action: "add_function", newCode: "function c() {}" };
  assertFails(await ws.call("ast_edit", addition), "limit_exceeded", "engine's stack");
  assertOk(await ws.call("ast_edit", EDIT));
  assert.deepEqual(requests, [ENGINE, PYTHON]);
});

test("without its grammar, nothing reads or changes a file as if it were plain text", async (t) => {
  const { open, grammar } = await withoutPython(t);
  const folder = scratchFolder(t, WITH_BROKEN);
  const ws = await open(folder);
  const before = readTree(folder);
  for (const [tool, input] of [
    ["outline", { path: "a.py" }],
    ["read_code", { path: "a.py", start_line: 1, end_line: 2 }],
    ["ast_edit", EDIT],
    ["ast_edit", { path: "new.py", action: "create_file", newCode: "def (\n" }],
    ["apply_patch", { edits: [{ path: "a.py", old: "return 1", new: "return (" }] }],
    ["find_references", { path: "a.py", name: "one" }],
    ["search_text", { pattern: "return 1" }],
    ["code_search", { query: "one" }],
  ]) {
    assertFails(await ws.call(tool, input), "internal", PYTHON);
  }
  assert.deepEqual(readTree(folder), before);
  writeFileSync(join(folder, "a.py"), "def one():\n    return 3\n");
  assertFails(await ws.call("review_changes", {}), "internal", PYTHON);
  assertOk(await ws.call("ast_edit", { path: "a.ts", action: "set_body", name: "two", newCode: "return 20;" }));

  writeFileSync(grammar, "<!doctype html>");
  assertFails(await ws.call("ast_edit", EDIT), "internal", PYTHON);
  cpSync(join(DIST, PYTHON), grammar);
  assertOk(await ws.call("ast_edit", EDIT));
});

test("a search's result is not recalled, nor a command's output lost, for want of a grammar", async (t) => {
  const folder = scratchFolder(t, {
    ...FILES,
    "trace.txt": 'Traceback (most recent call last):\n  File "a.py", line 2, in one\nValueError: no\n',
  });
  const cacheDir = scratchFolder(t);
  const [whole, broken] = [await withoutPython(t), await withoutPython(t)];
  cpSync(join(DIST, PYTHON), whole.grammar);
  const { selected_ids } = assertOk(
    await (await whole.open(folder, { cacheDir })).call("code_search", { pattern: "return 1" }),
  );
  const ws = await broken.open(folder, { cacheDir });
  assertFails(await ws.call("read_code", { id: selected_ids[0] }), "internal", PYTHON);
  const ran = assertOk(await ws.call("run_command", { command: "cat trace.txt; exit 1" }));
  const [{ path, line }] = ran.observation.failures;
  assert.deepEqual([path, line], ["a.py", 2]);
  assert.ok(ran.text.includes(PYTHON), ran.text);
});

test("threads load grammars too, and an index that lacked one keeps no trace of that", async (t) => {
  const { open, grammar } = await withoutPython(t);
  const source = (file) => Array.from({ length: 500 }, (_, at) => `def f${file}_${at}():\n    return ${at}\n`).join("");
  const folder = scratchFolder(t, Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`m${at}.py`, source(at)])));
  assertFails(await (await open(folder)).call("repo_map", {}), "internal", PYTHON);

  cpSync(join(DIST, PYTHON), grammar);
  const replies = [];
  const listen = (worker) => worker.on("message", (reply) => replies.push(reply));
  process.on("worker", listen);
  t.after(() => process.off("worker", listen));
  const { matches, complete } = assertOk(await (await open(folder)).call("search_text", { pattern: "return 499" }));
  assert.ok(complete && matches.length === 40 && matches.every(({ address }) => address?.endsWith("_499")));
  assert.ok(replies.length > 0 && replies.every(({ results }) => results));
});
