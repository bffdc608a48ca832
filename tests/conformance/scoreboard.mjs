// Addresses, `set_body` and the syntax gate on one language's real code, against an oracle that shares no code with us.
import assert from "node:assert/strict";
import { test } from "node:test";
import { memoryWorkspace } from "symgraft";
import { isFullRun, seeded } from "../support/corpus.mjs";

const STRAYS = ["{", "}", "(", ")", "]", ",", "=", '"', "else", "\n", ""];
const CHANGES_PER_FILE = 15;
const FUNCTIONS_PER_FILE = 12;

/**
 * @typedef {object} Language
 * @property {string} name
 * @property {{path: string, read(): string}[]} files
 * @property {(sources: string[], options?: {verdictsOnly: true}) => Description[] | Promise<Description[]>} describe The oracle.
 * @property {string} probe A statement.
 * @property {string[]} [strays] Tokens of its own that take the place of others, to break a file.
 * @property {RegExp} [verbatim] Finds what may make a body's indentation part of its content.
 * @property {string} [comment] What begins a line comment.
 * @property {boolean} [utf16] Whether the oracle counts offsets as JavaScript does, and not in bytes.
 * @property {number} [sampleSize] How many files `npm test` takes.
 * @property {Language["files"]} [gateFiles] The files to break, if the oracle is too slow for all.
 * @property {number} [mostMisread] The share of valid files that the grammar may fail on.
 *
 * @typedef {{valid: boolean, functions: {start: number, end: number, line: number}[]}} Description
 * `valid` is null if the oracle cannot tell. A function's offsets are just inside its body's delimiters.
 */

async function sample({ files, describe, sampleSize = 8 }, random) {
  const chosen = isFullRun ? files : random.sample(files, sampleSize);
  const texts = chosen.map(({ read }) => read());
  const descriptions = await describe(texts);
  const all = chosen.map(({ path }, index) => ({ path, text: texts[index], ...descriptions[index] }));
  return all.filter(({ valid }) => valid);
}

async function restore(ws, path, text) {
  ws.host.write(path, text);
  await ws.call("read_code", { path, max_chars: 2 ** 25 });
}

/** Tries the addresses that the outline gives around the function, until one changes just its body. */
async function reach({ probe, comment = "//" }, ws, { path, text, symbols }, { head, tail, line }) {
  const around = symbols.filter((symbol) => symbol.start_line <= line && line <= symbol.end_line);
  // The brace of a body that was on one line may move to a line of its own.
  const header = head.replace(/\s*\{$/, "");
  for (const { address } of around.reverse()) {
    const operation = { path, action: "set_body", name: address };
    if (!(await ws.call("ast_edit", { ...operation, newCode: probe })).ok) continue;
    const after = Buffer.from(await ws.host.read(path)).toString();
    const body = after.slice(header.length, after.length - tail.length).replace(/^\s*\{/, "");
    const code = body.replace(new RegExp(`^\\s*(${comment}|/\\*).*`), "").trim();
    if (after.startsWith(header) && after.endsWith(tail) && code.replace(/^;\s*|;$/g, "") === probe.replace(/;$/, ""))
      return operation;
    await restore(ws, path, text);
  }
}

/** The body as a model writes it: from the left margin, in spaces. */
function fromTheMargin({ verbatim = /\/\*/ }, body) {
  const lines = body
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split(/\r?\n/);
  const indent = /^[ \t]*/.exec(lines[0])[0];
  // Blanks on an empty line, and tabs beside spaces, could not be told from the text at the margin.
  const isUneven = lines.some((line) => /^[ \t]+$/.test(line)) || (/^\t/m.test(body) && /^ +\S/m.test(body));
  if (verbatim.test(body) || isUneven || !lines.every((line) => line === "" || line.startsWith(indent))) return body;
  return lines
    .map((line) => line.slice(indent.length).replace(/^\t+/, (tabs) => "    ".repeat(tabs.length)))
    .join("\n");
}

async function scoreBodies(language, t) {
  const random = seeded(7);
  const ws = await memoryWorkspace();
  t.after(() => ws.close());
  const score = { functions: 0, bodies: 0, unreached: [], differing: [] };
  const files = await sample(language, random);
  for (const { path, text, functions } of files) {
    await restore(ws, path, text);
    const { symbols } = await ws.call("outline", { path, all: true });
    const bytes = Buffer.from(text);
    const cut = (span) => (language.utf16 ? text.slice(...span) : bytes.subarray(...span).toString());
    for (const { start, end, line } of isFullRun ? functions : random.sample(functions, FUNCTIONS_PER_FILE)) {
      const [head, body, tail] = [[0, start], [start, end], [end]].map(cut);
      const operation = await reach(language, ws, { path, text, symbols }, { head, tail, line });
      score.functions++;
      if (!operation) score.unreached.push(`${path}:${line}`);
      if (operation && body.includes("\n") && body.trim() !== "") {
        await ws.call("ast_edit", { ...operation, newCode: fromTheMargin(language, body) });
        score.bodies++;
        if (!bytes.equals(await ws.host.read(path))) score.differing.push(`${path}:${line}`);
      }
      if (!bytes.equals(await ws.host.read(path))) await restore(ws, path, text);
    }
  }
  const { functions, bodies, unreached, differing } = score;
  t.diagnostic(`${files.length} files; reached ${functions - unreached.length} of ${functions}`);
  t.diagnostic(`identical ${bodies - differing.length} of ${bodies}`);
  for (const where of [...unreached.slice(0, 10), ...differing.slice(0, 10)]) t.diagnostic(where);
  assert.ok(bodies > 0);
  assert.ok(unreached.length <= functions / 100, unreached.join("\n"));
  assert.ok(differing.length <= bodies / 100, differing.join("\n"));
}

/** The file, and copies of it with one token changed. */
function trialsOf({ strays = [], comment = "//" }, random, { path, text }) {
  const all = [...text.matchAll(new RegExp(`${comment}.*|/\\*\\*[^]*?\\*/|\\w+|\\S`, "g"))];
  const tokens = all.filter(([token]) => !token.startsWith(comment) && !token.startsWith("/**"));
  const changed = random.sample(tokens, CHANGES_PER_FILE).map(({ 0: token, index }) => {
    const stray = random.pick([...STRAYS, ...strays]);
    const edited = `${text.slice(0, index)}${stray}${text.slice(index + token.length)}`;
    const line = edited.slice(text.lastIndexOf("\n", index) + 1).split("\n", 1)[0];
    const where = `${path}:${text.slice(0, index).split("\n").length} ${token} to ${JSON.stringify(stray)}`;
    return { path, text: edited, where: `${where}: ${line.trim().slice(0, 120)}` };
  });
  return [{ path, text, where: path }, ...changed];
}

async function scoreGate(language, t) {
  const random = seeded(11);
  const ws = await memoryWorkspace();
  t.after(() => ws.close());
  const files = language.gateFiles ?? language.files;
  const trials = (await sample({ ...language, files }, random)).flatMap((file) => trialsOf(language, random, file));
  const verdicts = await language.describe(
    trials.map(({ text }) => text),
    { verdictsOnly: true },
  );
  const [passed, refused] = [[], []];
  for (const [index, { path, text, where }] of trials.entries()) {
    if (verdicts[index].valid === null) continue;
    const { ok } = await ws.call("ast_edit", { path, action: "create_file", newCode: text, dry_run: true });
    if (ok !== verdicts[index].valid) (ok ? passed : refused).push(where);
  }
  const valid = verdicts.filter((verdict) => verdict.valid).length;
  const broken = verdicts.filter((verdict) => verdict.valid === false).length;
  t.diagnostic(`broken and passed ${passed.length} of ${broken}; valid and refused ${refused.length} of ${valid}`);
  for (const where of [...passed.slice(0, 10), ...refused.slice(0, 10)]) t.diagnostic(where);
  assert.ok(broken > 0 && valid > 0);
  assert.ok(passed.length <= broken / 100, passed.join("\n"));
  assert.ok(refused.length <= valid * (language.mostMisread ?? 0.01), refused.join("\n"));
}

/** @param {Language} language */
export function scoreboard(language) {
  test(`every ${language.name} function is reached, and its body goes back as it was`, (t) => scoreBodies(language, t));
  test(`the gate refuses the ${language.name} that its oracle refuses, and no other`, (t) => scoreGate(language, t));
}
