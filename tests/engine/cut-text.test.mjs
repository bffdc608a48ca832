// Over MCP and in VS Code a model gets only `text`, so a cut must name a call, and never a field of the data.
import assert from "node:assert/strict";
import { test } from "node:test";
import { tools } from "symgraft";
import { linkTypeScript } from "../support/language-servers.mjs";
import { assertOk, inMemory, onDisk } from "../support/workspace.mjs";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const folder = "a-folder-with-a-name-that-takes-room";
const user = (index) => `${folder}/user${index}.ts`;

const FILES = {
  "lib.ts": "export class Cart {\n  total() {}\n}\n",
  "big.ts": times(900, (index) => `export function functionNumber${index}() {}\n`).join(""),
  "package.json": JSON.stringify({ scripts: Object.fromEntries(times(300, (index) => [`test:${index}`, "jest"])) }),
  ...Object.fromEntries([
    ...times(250, (index) => [
      user(index),
      `import { Cart } from "../lib";\nexport function use${index}(other) {\n  new Cart().total();\n  other.total();\n}\n`,
    ]),
    ...times(40, (index) => [
      `${folder}/broken${index}.ts`,
      'import { Cart } from "../lib";\nnew Cart().total((;\nno(such);\n',
    ]),
    ...times(30, (index) => [`package${index}/package.json`, "{"]),
  ]),
};

const RENAME = { path: "lib.ts", action: "rename_global", name: "Cart.total", value: "sum" };
const CALLS = [
  ["outline", { path: "big.ts" }],
  ["read_code", { path: "big.ts" }],
  ["find_references", { path: "lib.ts", name: "Cart.total" }],
  ["find_files", { glob: "*.ts" }],
  ["search_text", { pattern: "total" }],
  ["code_search", { pattern: "total", limit: 250 }],
  ["repo_map", {}],
  ["list_checks", {}],
  ["run_command", { command: "seq -f 'a.ts(%g,1): error TS1005: expected' 3000; exit 2" }],
  ["command_status", { handle: "cmd-1", action: "read" }],
  ["ast_edit", RENAME],
  ["apply_patch", { edits: times(250, (index) => ({ path: user(index), old: "other)", new: "another)" })) }],
  ["apply_patch", { dry_run: true, edits: [{ path: "big.ts", old: FILES["big.ts"], new: "" }] }],
  ["replace_all", { pattern: "another", replacement: "other", dry_run: true }],
  ["get_diagnostics", { path: "." }],
  ["review_changes", {}],
  ["undo", { steps: 2 }],
];

function fieldsOf(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([name, inner]) => [name, ...fieldsOf(inner)]);
}

const inputs = new Set(tools.flatMap(({ inputSchema }) => Object.keys(inputSchema.properties)));
const WAY_ON = new RegExp(`\\b(?:${[...tools.map(({ name }) => name), ...inputs].join("|")}|no call)\\b`);

test("each tool's cut text says how to go on, and points to no field of its data", async (t) => {
  assert.deepEqual(new Set(CALLS.map(([name]) => name)), new Set(tools.map(({ name }) => name)));
  const commandWarnings = () => times(100, (index) => `${user(index)} is not saved`);
  const { ws, root } = await onDisk(t, FILES, { judge: false, commandWarnings });
  linkTypeScript(root);
  for (const [name, input] of CALLS) {
    const result = assertOk(await ws.call(name, input));
    await t.test(name, () => {
      const pointers = fieldsOf(result).filter((field) => !inputs.has(field) && result.text.includes(`\`${field}\``));
      assert.deepEqual(pointers, []);
      // The lines that a log's excerpt leaves out share one note at its end.
      const cuts = result.text.match(/\[(?:cut(?!: lines)|For what was cut|left out).*/g) ?? [];
      assert.ok(cuts.length > 0, `nothing is cut in: ${result.text}`);
      for (const cut of cuts) assert.match(cut, WAY_ON);
    });
  }
});

test("a refusal that is cut points to no field either", async (t) => {
  const { ws } = await inMemory(t, FILES);
  const { ok, text } = await ws.call("apply_patch", {
    patch: `*** Begin Patch\n*** Delete File: ${"a".repeat(9000)}\n*** End Patch`,
  });
  assert.deepEqual([ok, text.length <= 8000, /`error`/.test(text)], [false, true, false]);
});

test("find_references shows every entry to a caller that follows its offsets", async (t) => {
  const { ws } = await inMemory(t, FILES);
  const offsets = new Set([0]);
  const seen = new Set();
  let result;
  for (const offset of offsets) {
    result = assertOk(await ws.call("find_references", { path: "lib.ts", name: "Cart.total", offset }));
    assert.ok(result.text.length <= 8000);
    for (const [, next] of result.text.matchAll(/continue with offset (\d+)/g)) offsets.add(Number(next));
    for (const [, path, lines] of result.text.matchAll(/^(\S+)\n((?: {2}\d.*\n?)+)/gm)) {
      for (const [, line] of lines.matchAll(/^ {2}(\d+)/gm)) seen.add(`${path}:${line}`);
    }
    for (const [, path] of result.text.matchAll(/^Not fully searched: (\S+),/gm)) seen.add(path);
  }
  const places = [...result.references, ...result.uncertain].map(({ path, line }) => `${path}:${line}`);
  assert.ok([result.references, result.uncertain, result.skipped].every(({ length }) => length >= 40));
  assert.deepEqual(seen, new Set([...places, ...result.skipped.map(({ path }) => path)]));
});
