// On real code: an add followed by its remove, and a flag on and then off, restore the bytes, and
// TypeScript can parse the file between the two.
import assert from "node:assert/strict";
import { test } from "node:test";
import { memoryWorkspace } from "symgraft";
import { CORPORA, isFullRun, seeded, sourcesOf } from "../support/corpus.mjs";
import { syntaxErrors } from "../support/oracle.mjs";

const SAMPLED_FILES = 8;
const SYMBOLS_A_FILE = isFullRun ? 12 : 4;
const LARGEST_FILE = isFullRun ? 100_000 : 20_000;

const FUNCTIONS = ["function", "arrow_function", "method", "constructor"];
const MEMBERS = ["method", "property", "getter", "setter"];
const DECLARATIONS = [
  "function",
  "arrow_function",
  "class",
  "interface",
  "type",
  "enum",
  "namespace",
  "constant",
  "variable",
];

const flag = (action, kinds) => ({ kinds, add: { action }, remove: { action, value: false } });
const pair = (kinds, add, remove, value) => ({ kinds, add: { action: add, value }, remove: { action: remove, value } });
const member = (kinds, newCode) => ({
  kinds,
  add: { action: "add_member", newCode },
  remove: { action: "remove_member", value: "probe" },
});
const beside = (action) => ({
  kinds: DECLARATIONS,
  add: { action, newCode: "function probe() {\n  go();\n}" },
  remove: { action: "remove" },
  removed: "probe",
});

const INVERSES = {
  parameter: {
    ...pair(FUNCTIONS, "add_parameter", "remove_parameter", "probe"),
    add: { action: "add_parameter", value: "probe = 1" },
  },
  "first parameter": {
    ...pair(FUNCTIONS, "", "remove_parameter", "probe"),
    add: { action: "add_parameter", value: "probe", index: 0 },
  },
  "last statement": {
    kinds: FUNCTIONS,
    add: { action: "add_statement", newCode: "probe();" },
    remove: { action: "remove_statement", index: -1 },
  },
  "first statement": {
    kinds: FUNCTIONS,
    add: { action: "insert_statement", newCode: "probe();", index: 0 },
    remove: { action: "remove_statement", index: 0 },
  },
  before: beside("insert_before"),
  after: beside("insert_after"),
  function: beside("add_function"),
  field: member(["class", "enum"], "probe = 1"),
  method: member(["class"], "probe() {\n  go();\n}"),
  property: member(["interface", "type", "constant"], "probe: 1"),
  jsdoc: {
    kinds: [...DECLARATIONS, ...MEMBERS],
    add: { action: "add_jsdoc", newCode: "A probe.\n@see more" },
    remove: { action: "remove_jsdoc" },
  },
  decorator: pair(["class", ...MEMBERS], "add_decorator", "remove_decorator", "Probe(1)"),
  implements: pair(["class"], "add_implements", "remove_implements", "Probe<A, B>"),
  extends: pair(["class", "interface"], "add_extends", "remove_extends", "Probe"),
  async: flag("set_async", FUNCTIONS),
  generator: flag("set_generator", FUNCTIONS),
  export: flag("set_export", DECLARATIONS),
  default: flag("set_default_export", DECLARATIONS),
  abstract: flag("set_abstract", ["class"]),
  static: flag("set_static", MEMBERS),
  readonly: flag("set_readonly", ["property"]),
  optional: flag("set_optional", MEMBERS),
  override: flag("set_overrides", MEMBERS),
  ambient: flag("set_ambient", ["interface", "type", "enum", "property"]),
  "const enum": flag("set_const_enum", ["enum"]),
};

/** Sets aside what the first step needs, and the second cannot know to put back. */
function normal(text) {
  return text
    .replace(/\((\w+)\) =>/g, "$1 =>")
    .replace(/\{\s+\}/g, "{}")
    .replace(/\( +\)/g, "()")
    .replace(/(\w)!:/g, "$1:");
}

/** A guard is excused only if the first step wrote one. */
function isExcused(before, after, firstDiff) {
  const count = (pattern) => firstDiff.match(pattern)?.length ?? 0;
  const gotGuard = count(/^\+[ \t]*;\S/gm) > count(/^-[ \t]*;\S/gm);
  const plain = (text) => normal(gotGuard ? text.replace(/^([ \t]*);(?=\S)/gm, "$1") : text);
  return plain(before) === plain(after);
}

async function checkFile(path, text, random, score) {
  const ws = await memoryWorkspace({ [path]: text });
  const read = async () => Buffer.from(await ws.host.read(path)).toString();
  const { symbols } = await ws.call("outline", { path });
  for (const { address, kind } of random.sample(symbols, SYMBOLS_A_FILE)) {
    for (const [title, { kinds, add, remove, removed: name }] of Object.entries(INVERSES)) {
      if (!kinds.includes(kind)) continue;
      const subject = { path, name: address, target: kind };
      const added = await ws.call("ast_edit", { ...subject, ...add });
      const miss = (what) => score.misses.push(`${title} on ${path} ${address}: ${what}`);
      if (added.error?.code === "internal") miss(added.text);
      if (!added.changed) continue;
      const errors = syntaxErrors(path, await read());
      if (errors.length > 0) miss(`${errors[0]}\n${added.diff}`);
      const removed = await ws.call("ast_edit", { ...(name ? { path, name } : subject), ...remove });
      const after = await read();
      const gotBlock =
        title.endsWith("statement") && /^\+.*=> \{\r?$/m.test(added.diff) && /^\+\s*return\b/m.test(added.diff);
      if (!removed.ok) miss(removed.text);
      else if (after === text) score.exact++;
      else if (gotBlock || isExcused(text, after, added.diff)) score.excused++;
      else miss(`not restored\n${added.diff}${removed.diff}`);
      if (after === text) continue;
      ws.host.write(path, text);
      await ws.call("read_code", { path, max_chars: 2 ** 25 });
    }
  }
  await ws.close();
}

for (const [name, folder] of Object.entries({ ...CORPORA, three: "three/src" })) {
  test(`each action is undone by its inverse on ${name}`, async (t) => {
    const random = seeded(11);
    const score = { exact: 0, excused: 0, misses: [] };
    const sources = sourcesOf(folder);
    for (const { path, read } of isFullRun ? sources : random.sample(sources, SAMPLED_FILES)) {
      const text = read();
      if (text.length <= LARGEST_FILE && syntaxErrors(path, text).length === 0)
        await checkFile(path, text, random, score);
    }
    t.diagnostic(
      `${name}: ${score.exact} restored; ${score.excused} but for brackets or a semicolon that the first step needed; ${score.misses.length} missed`,
    );
    assert.ok(score.exact > 0);
    assert.equal(score.misses.length, 0, score.misses.slice(0, 10).join("\n"));
  });
}
