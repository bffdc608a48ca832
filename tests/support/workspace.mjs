// Workspaces for tests, on real files in a scratch folder or in memory.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { memoryWorkspace, openWorkspace } from "symgraft";

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (content === null) rmSync(join(root, path));
    else writeFileSync(join(root, path), content);
  }
}

/** A folder that is removed when the test ends. */
export function scratchFolder(t, files = {}) {
  const root = mkdtempSync(join(tmpdir(), "symgraft-test-"));
  t.after(() => rmSync(root, { recursive: true, force: true }));
  writeFiles(root, files);
  return root;
}

export function readTree(root) {
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(root, path).replaceAll("\\", "/"), readFileSync(path)]));
}

/** `write` changes files as someone else would; `tree` gives every file's bytes. */
export async function onDisk(t, files, options) {
  let ws;
  t.after(() => ws?.close());
  const root = scratchFolder(t, files);
  ws = await openWorkspace(root, options);
  const read = (path) => readFileSync(join(root, path), "utf8");
  return { ws, root, read, write: (changes) => writeFiles(root, changes), tree: () => readTree(root) };
}

export async function inMemory(t, files, options) {
  const ws = await memoryWorkspace(files, options);
  t.after(() => ws.close());
  const tree = () =>
    Object.fromEntries(Object.entries(ws.host.files()).map(([path, bytes]) => [path, Buffer.from(bytes)]));
  const write = (changes) => {
    for (const [path, content] of Object.entries(changes)) ws.host.write(path, content);
  };
  return { ws, write, tree, read: (path) => tree()[path]?.toString() };
}

export function assertOk(result) {
  assert.equal(result.ok, true, result.text);
  return result;
}

export function assertFails(result, code, ...mentions) {
  assert.equal(result.error?.code, code, result.text);
  for (const mention of [code, ...mentions])
    assert.ok(result.text.includes(mention), `no "${mention}" in: ${result.text}`);
  return result;
}

/** TypeScript on which the engine traps: no limit looks inside a regular expression. */
export const EXHAUSTS_THE_STACK = `x = /${"(?:".repeat(50_000)}${")".repeat(50_000)}/;`;
