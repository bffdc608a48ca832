// Random operations on real code, with TypeScript's parser as the oracle: no trap, no new syntax
// error, no byte changed outside the reported diff, and no change after a refusal. Each file takes
// sixty in a row, and someone else reformats it on the way.
// SYMGRAFT_SOAK_OPERATIONS sets the count, and SYMGRAFT_SOAK_SEED the seed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { memoryWorkspace, tools } from "symgraft";
import ts from "typescript";
import { CORPORA, isFullRun, seeded, sourcesOf } from "../support/corpus.mjs";
import { syntaxErrors } from "../support/oracle.mjs";
import { ACTIONS, randomOperation } from "./random-operations.mjs";

const OPERATIONS = Number(process.env.SYMGRAFT_SOAK_OPERATIONS ?? (isFullRun ? 100_000 : 900));
const SEED = Number(process.env.SYMGRAFT_SOAK_SEED ?? 1);
const EDITS_A_FILE = 60;
const REFORMAT_EVERY = 20;
const LARGEST_FILE = 24_000;

/** The files that a unified diff makes of `files`. It throws if a line that the diff quotes is not there. */
function patched(files, diff) {
  const result = { ...files };
  for (const section of diff
    .split(/^(?=--- (?:a\/|\/dev\/null).*\n\+\+\+ )/m)
    .filter((part) => part.startsWith("--- "))) {
    const [, path] = /^\+\+\+ b\/(.*)/m.exec(section) ?? /^--- a\/(.*)/.exec(section);
    const old = files[path]?.match(/[^\n]*\n|[^\n]+/g) ?? [];
    const lines = [];
    let done = 0;
    for (const hunk of section.split(/(?<=\n)(?=@@ -)/).slice(1)) {
      const [header, start, count = "1"] = /^@@ -(\d+)(?:,(\d+))? [^\n]*\n/.exec(hunk);
      while (done < Number(start) - (count === "0" ? 0 : 1)) lines.push(old[done++]);
      for (const [, mark, content, isLast] of hunk.slice(header.length).matchAll(/([-+ ])([^\n]*)\n(\\[^\n]*\n)?/gy)) {
        const line = isLast ? content : `${content}\n`;
        if (mark !== "+") assert.equal(old[done++], line, "the diff quotes a line that is not in the file");
        if (mark !== "-") lines.push(line);
      }
    }
    result[path] = [...lines, ...old.slice(done)].join("");
  }
  return result;
}

/** The text after TypeScript's formatter, with other indentation and line endings. */
function reformatted(path, text, random) {
  const service = ts.createLanguageService(
    {
      getCompilationSettings: () => ({ allowJs: true }),
      getScriptFileNames: () => [path],
      getScriptVersion: () => "1",
      getScriptSnapshot: () => ts.ScriptSnapshot.fromString(text),
      getCurrentDirectory: () => "/",
      getDefaultLibFileName: () => "lib.d.ts",
    },
    undefined,
    ts.LanguageServiceMode.Syntactic,
  );
  const size = random.pick([2, 4]);
  const settings = {
    ...ts.getDefaultFormatCodeSettings("\n"),
    indentSize: size,
    tabSize: size,
    convertTabsToSpaces: random.below(3) > 0,
  };
  const edits = service.getFormattingEditsForDocument(path, settings);
  const apply = (all, { span, newText }) => all.slice(0, span.start) + newText + all.slice(span.start + span.length);
  return edits.reduceRight(apply, text).replace(/\r?\n/g, random.pick(["\n", "\n", "\r\n"]));
}

/** The words of `before` that `after` has fewer of. */
function lostWords(before, after) {
  const counts = new Map();
  for (const word of after.match(/\w+/g) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  return (before.match(/\w+/g) ?? []).filter((word) => counts.set(word, (counts.get(word) ?? 0) - 1).get(word) < 0);
}

function check(operation, result, before, after) {
  if (!result.ok) {
    // Only layout changed behind the caller's back, so nothing can be stale.
    assert.ok(!["internal", "stale", "io_error"].includes(result.error.code), "a failure that no input should cause");
    assert.deepEqual(after, before, "a refusal changed a file");
    return;
  }
  const changed = Object.keys(after).filter((path) => after[path] !== before[path]);
  const gone = Object.keys(before).filter((path) => !(path in after));
  assert.equal(result.changed, changed.length + gone.length > 0, "`changed` is wrong");
  const expected = patched(before, result.diff);
  for (const path of [...Object.keys(after), ...gone])
    assert.ok((after[path] ?? "") === (expected[path] ?? ""), `${path} changed outside the diff`);
  for (const path of changed) {
    assert.equal(syntaxErrors(path, after[path])[0], undefined, `TypeScript cannot parse ${path}`);
    if (!/^(add|insert)_(?!constructor)/.test(operation.action)) continue;
    assert.equal(lostWords(before[path] ?? "", after[path]).join(), "", "an addition lost code");
  }
}

async function soakFile(path, text, random, score) {
  const ws = await memoryWorkspace({ [path]: text });
  const snapshot = () =>
    Object.fromEntries(Object.entries(ws.host.files()).map(([name, bytes]) => [name, Buffer.from(bytes).toString()]));
  await ws.call("read_code", { path, max_chars: 2 ** 25 });
  for (let edit = 1; edit <= EDITS_A_FILE && score.operations < OPERATIONS; edit++) {
    if (edit % REFORMAT_EVERY === 0) {
      const formatted = reformatted(path, snapshot()[path], random);
      if (syntaxErrors(path, formatted).length === 0) ws.host.write(path, formatted);
    }
    const before = snapshot();
    const outline = await ws.call("outline", { path, all: true });
    assert.ok(outline.ok, `${path}: ${outline.text}`);
    const operation = randomOperation(random, score.operations++, {
      path,
      text: before[path],
      symbols: outline.symbols,
    });
    const result = await ws.call("ast_edit", operation);
    if (result.changed) score.changes.set(operation.action, (score.changes.get(operation.action) ?? 0) + 1);
    if (result.changed && edit === EDITS_A_FILE) score.sixtieth++;
    try {
      check(operation, result, before, snapshot());
    } catch (error) {
      score.faults.push(`${error.message.split("\n")[0]}\n${JSON.stringify(operation)}\n${result.diff ?? result.text}`);
      break;
    }
  }
  await ws.close();
}

test("the soak knows every action", () => {
  assert.deepEqual(ACTIONS, tools.find((tool) => tool.name === "ast_edit").inputSchema.properties.action.enum);
});

test(`${OPERATIONS} random operations damage nothing`, async (t) => {
  const random = seeded(SEED);
  const corpora = [...Object.values(CORPORA), "three/src"].map(sourcesOf);
  const score = { operations: 0, files: 0, sixtieth: 0, changes: new Map(), faults: [] };
  while (score.operations < OPERATIONS) {
    const { path, read } = random.pick(random.pick(corpora));
    const text = read();
    if (text.length > LARGEST_FILE || syntaxErrors(path, text).length > 0) continue;
    score.files++;
    await soakFile(path, text, random, score);
  }
  const changes = [...score.changes.values()].reduce((sum, count) => sum + count, 0);
  const idle = ACTIONS.filter((action) => !score.changes.has(action));
  t.diagnostic(
    `${score.operations} operations on ${score.files} files; ${changes} changed a file, ${score.sixtieth} of them as its sixtieth; ` +
      `${score.faults.length} faults; actions that changed nothing: ${idle.join(", ") || "none"}`,
  );
  assert.equal(score.faults.length, 0, score.faults.slice(0, 20).join("\n"));
  assert.ok(changes > OPERATIONS / 4, "too few operations took effect to show anything");
});
