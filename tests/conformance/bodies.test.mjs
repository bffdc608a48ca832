// Addresses and `set_body` on real code, with TypeScript's parser as the oracle.
import assert from "node:assert/strict";
import { test } from "node:test";
import { memoryWorkspace } from "symgraft";
import { CORPORA, isFullRun, seeded, sourcesOf } from "../support/corpus.mjs";
import { blockFunctions, parse, syntaxErrors } from "../support/oracle.mjs";

const SAMPLED_FILES = 12;
const SAMPLED_FUNCTIONS = 12;
const MARK = "symgraftProbe();";
const BROKEN = [
  "if (ready) {",
  "return (1 + ;",
  "a(); }\nfunction extra() {",
  "const s = `open;",
  "/* open",
  "let x; let x;",
];

/** The ways in which a caller may send a body back. */
const FORMS = {
  "as it stands": (body) => body,
  trimmed: (body) => body.trim(),
  "flush left": (body) => {
    const indent = /^\s*\n([ \t]*)\S/.exec(body)?.[1] ?? "";
    const lines = body.trim().split("\n");
    const canDedent = !body.includes("`") && lines.slice(1).every((line) => line.startsWith(indent) || line === "");
    return canDedent ? lines.map((line, index) => (index > 0 ? line.slice(indent.length) : line)).join("\n") : body;
  },
};

/** Tries the addresses that the outline gives around the function, until one changes just its body. */
async function reach(ws, path, text, symbols, { start, end, line }) {
  const [head, tail] = [text.slice(0, start), text.slice(end)];
  const around = symbols.filter((symbol) => symbol.start_line <= line && line <= symbol.end_line);
  for (const { address, kind } of around.reverse()) {
    const operation = { path, action: "set_body", name: address, target: /etter$/.test(kind) ? kind : undefined };
    const result = await ws.call("ast_edit", { ...operation, newCode: MARK });
    if (!result.ok) continue;
    const after = Buffer.from(await ws.host.read(path)).toString();
    const body = after.slice(head.length, after.length - tail.length);
    if (after.startsWith(head) && after.endsWith(tail) && /^(\s*\/[/*].*)?\s*symgraftProbe\(\);\s*$/.test(body))
      return operation;
    await restore(ws, path, text);
  }
}

async function restore(ws, path, text) {
  ws.host.write(path, text);
  await ws.call("read_code", { path, max_chars: 2 ** 25 });
}

async function checkFile(ws, path, text, random, score) {
  const note = (kind, detail) => score.misses.push(`${kind}: ${path}:${detail}`);
  ws.host.write(path, text);
  const created = await ws.call("ast_edit", {
    path: `new/${path}`,
    action: "create_file",
    newCode: text,
    dry_run: true,
  });
  const outline = await ws.call("outline", { path, all: true });
  score.files++;
  for (const refusal of [outline, created].filter((result) => !result.ok)) note("refused", refusal.text);
  if (!outline.ok) return;
  const functions = blockFunctions(parse(path, text));
  for (const target of isFullRun ? functions : random.sample(functions, SAMPLED_FUNCTIONS)) {
    score.functions++;
    const operation = await reach(ws, path, text, outline.symbols, target);
    if (!operation) {
      note("unreached", target.line);
      continue;
    }
    const body = text.slice(target.start, target.end);
    const [form, send] = random.pick(Object.entries(FORMS));
    const result = await ws.call("ast_edit", { ...operation, newCode: send(body) });
    if (!result.ok) note("refused", `${target.line} ${result.text}`);
    const isSame = Buffer.from(await ws.host.read(path)).toString() === text;
    score.multiline += Number(body.includes("\n"));
    if (!isSame && body.includes("\n")) note("differs", `${target.line} (${form})`);
    if (!isSame) await restore(ws, path, text);

    // A refusal parses the whole file again, so not every function gets one.
    if (random.below(isFullRun ? 10 : 4) > 0) continue;
    const before = await ws.host.read(path);
    const broken = await ws.call("ast_edit", { ...operation, newCode: random.pick(BROKEN) });
    score.broken++;
    if (broken.error?.code === "syntax_error" && (await ws.host.read(path)) === before) continue;
    note("accepted", `${target.line} ${broken.text}`);
    await restore(ws, path, text);
  }
}

for (const [name, folder] of Object.entries(CORPORA)) {
  test(`set_body on ${name}`, async (t) => {
    const random = seeded(7);
    const sources = sourcesOf(folder);
    const score = { files: 0, functions: 0, multiline: 0, broken: 0, misses: [] };
    const ws = await memoryWorkspace();
    for (const { path, read } of isFullRun ? sources : random.sample(sources, SAMPLED_FILES)) {
      const text = read();
      if (syntaxErrors(path, text).length === 0) await checkFile(ws, path, text, random, score);
    }
    await ws.close();
    const misses = (kind) => score.misses.filter((miss) => miss.startsWith(kind));
    const share = (kind, total) => `${total - misses(kind).length} of ${total}`;
    t.diagnostic(
      `${name}: ${score.files} files; reached ${share("unreached", score.functions)}; identical ${share("differs", score.multiline)}; ` +
        `broken refused ${share("accepted", score.broken)}; valid refused ${misses("refused").length}`,
    );
    for (const miss of misses("differs").slice(0, 10)) t.diagnostic(miss);
    assert.ok(score.multiline > 0 && score.broken > 0);
    assert.deepEqual([...misses("unreached"), ...misses("accepted"), ...misses("refused")], []);
    assert.ok(misses("differs").length <= score.multiline / 100, misses("differs").join("\n"));
  });
}
