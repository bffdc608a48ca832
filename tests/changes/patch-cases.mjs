// Tests of `apply_patch`: files before, an input, and files after or the error that declines it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";
import { envelope } from "./support.mjs";

const asInput = (input) =>
  typeof input === "string" ? { patch: input } : Array.isArray(input) ? { edits: input } : input;
export const asBytes = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content).toString("latin1")]));

export function patches(title, before, input, after, ...mentions) {
  test(title, async (t) => {
    const { ws, tree } = await inMemory(t, before);
    const { text } = assertOk(await ws.call("apply_patch", asInput(input)));
    assert.deepEqual(asBytes(tree()), asBytes(after));
    for (const mention of mentions) assert.ok(text.includes(mention), text);
    assertOk(await ws.call("undo", {}));
    assert.deepEqual(asBytes(tree()), asBytes(before));
  });
}

export function declines(title, before, input, code, ...mentions) {
  test(title, async (t) => {
    const { ws, tree } = await inMemory(t, before);
    assertFails(await ws.call("apply_patch", asInput(input)), code, ...mentions);
    assert.deepEqual(asBytes(tree()), asBytes(before));
  });
}

export const diff = (path, ...lines) => [`--- a/${path}`, `+++ b/${path}`, ...lines, ""].join("\n");
export const update = (path, ...lines) => envelope(`*** Update File: ${path}`, ...lines);
