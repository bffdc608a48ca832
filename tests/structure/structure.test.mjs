import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/lib/process.mjs";
import { cycles, forwarders, layerViolations, reExporters, strayTools } from "./rules.mjs";

const sources = Object.fromEntries(
  ["sdk/src", "extension/src", "web-demo/src"]
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((path) => path.endsWith(".ts") && !path.endsWith(".d.ts"))
    .map((path) => [path.replaceAll("\\", "/"), readFileSync(join(root, path), "utf8")]),
);

const ERRORS = "sdk/src/base/errors.ts";
const STRAY = "sdk/src/services/stray.ts";

/** Each rule, with a file that breaks it. */
const RULES = [
  ["nothing imports in a circle", cycles, ERRORS, 'import type { Schema } from "./input.js";'],
  ["no import goes up a layer", layerViolations, STRAY, 'type Tool = import("../tools/tool.js").Tool;'],
  ["every tool is in tools/", strayTools, STRAY, "export const tool = { inputSchema: {}, async run() {} };"],
  ["only the entries re-export", reExporters, STRAY, 'export type { Session } from "./session.js";'],
  ["no file only forwards", forwarders, STRAY, 'import { a } from "./a.js"; export const all = { a, b: a };'],
];

for (const [name, faults, path, breach] of RULES) {
  test(name, () => {
    assert.deepEqual(faults(sources), []);
    assert.ok(faults({ ...sources, [path]: breach }).some((fault) => fault.includes(path)));
  });
}
