// Real Vue and Svelte components, with their own compilers as oracles.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRenamed, compiled, undeclaredUses } from "../components/compilers.mjs";
import { isFullRun, seeded } from "../support/corpus.mjs";
import { npmFiles } from "../support/real-code.mjs";
import { assertOk, inMemory } from "../support/workspace.mjs";

const SAMPLE_SIZE = 6;
const outsideScripts = (source) => source.replaceAll(/^<script.*?<\/script>/gms, "");

/** The text after the operation, which is made on a copy. */
async function edited(t, path, source, operation) {
  const { ws, tree } = await inMemory(t, { [path]: source });
  const result = assertOk(await ws.call("ast_edit", { path, ...operation }));
  return { text: String(tree()[path]), warnings: result.warnings.join("\n") };
}

async function check(t, path, source, counts) {
  const { ws } = await inMemory(t, { [path]: source });
  const outline = assertOk(await ws.call("outline", { path, all: true }));
  assert.equal(outline.error_line, undefined);
  const imported = [...source.matchAll(/^\s*import (\w+) from/gm)].map((match) => match[1]);
  const isOwn = ({ address, kind }) =>
    /^\w+$/.test(address) &&
    ["function", "arrow_function", "constant", "variable"].includes(kind) &&
    !new RegExp(`export \\w+ ${address}\\b`).test(source);
  const names = [...new Set([...imported, ...outline.symbols.filter(isOwn).map(({ address }) => address)])];
  for (const name of names) {
    const value = /^v[A-Z]/.test(name) ? "vRenamed" : "RenamedThing";
    const { text, warnings } = await edited(t, path, source, { action: "rename", name, value });
    assert.doesNotMatch(warnings, /could not be read/);
    assertRenamed(path, source, text, name, value);
    counts.renames++;
  }
  const tidied = await edited(t, path, source, { action: "fix_unused" });
  const words = [...new Set(source.match(/\b[A-Za-z]\w*/g))].filter(
    (word) => tidied.text.split(word).length < source.split(word).length,
  );
  assert.equal(undeclaredUses(compiled(path, tidied.text), words), undeclaredUses(compiled(path, source), words));
  const grown = await edited(t, path, source, {
    action: "add_function",
    newCode: "function added() {\n  return 1;\n}",
  });
  assert.match(compiled(path, grown.text), /function added\(\)/);
  assert.equal(outsideScripts(grown.text), outsideScripts(source));
}

for (const [spec, pattern] of [
  ["vitepress@1.6.4", /^dist.*\.vue$/],
  ["bits-ui@2.22.0", /\.svelte$/],
]) {
  test(`the components of ${spec}`, async (t) => {
    const all = npmFiles(spec, pattern).filter((file) => /^<script/m.test(file.read()));
    const files = isFullRun ? all : seeded(1).sample(all, SAMPLE_SIZE);
    const [counts, failures] = [{ renames: 0 }, []];
    for (const { path, read } of files) {
      await check(t, path, read(), counts).catch((error) => failures.push(`${path}: ${error.message}`));
    }
    t.diagnostic(`${files.length} components, ${counts.renames} renames`);
    assert.deepEqual(failures, []);
    assert.ok(counts.renames > 0);
  });
}
