// Addresses, `set_body` and the syntax gate on Go's standard library, with Go's parser as the oracle.
import assert from "node:assert/strict";
import { test } from "node:test";
import { memoryWorkspace } from "symgraft";
import { describe, standardLibrary } from "../go/toolchain.mjs";
import { isFullRun, seeded } from "../support/corpus.mjs";

const FOLDERS = ["bufio", "container", "encoding", "go", "io", "log", "net/http", "slices", "sync", "text"];
const MARK = "symgraftProbe()";
const STRAYS = ["{", "}", "(", ")", "]", ",", "=", ":=", '"', "`", "func", "else", "case", "\n", ""];

function sample(random, count) {
  const all = standardLibrary(FOLDERS).filter(({ path }) => !path.endsWith("_test.go"));
  const files = (isFullRun ? all : random.sample(all, count)).map(({ path, read }) => ({ path, text: read() }));
  const descriptions = describe(files.map(({ text }) => text));
  return files.map((file, index) => ({ ...file, ...descriptions[index] })).filter(({ valid }) => valid);
}

/** Tries the addresses that the outline gives around the function, until one changes just its body. */
async function reach(ws, path, text, symbols, { head, tail, line }) {
  const around = symbols.filter((symbol) => symbol.start_line <= line && line <= symbol.end_line);
  for (const { address } of around.reverse()) {
    const operation = { path, action: "set_body", name: address };
    if (!(await ws.call("ast_edit", { ...operation, newCode: MARK })).ok) continue;
    const after = Buffer.from(await ws.host.read(path)).toString();
    const body = after.slice(head.length, after.length - tail.length);
    if (after.startsWith(head) && after.endsWith(tail) && /^(\s*\/[/*].*)?\s*symgraftProbe\(\)\s*$/.test(body)) {
      return operation;
    }
    await restore(ws, path, text);
  }
}

async function restore(ws, path, text) {
  ws.host.write(path, text);
  await ws.call("read_code", { path, max_chars: 2 ** 25 });
}

/** The body as a model writes it: from the left margin, in spaces. A raw string's lines must stay as they are. */
function fromTheMargin(body) {
  const lines = body
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const indent = /^\t*/.exec(lines[0])[0];
  if (body.includes("`") || body.includes("/*") || !lines.every((line) => line === "" || line.startsWith(indent)))
    return body;
  return lines
    .map((line) => line.slice(indent.length).replace(/^\t+/, (tabs) => "    ".repeat(tabs.length)))
    .join("\n");
}

test("every Go function is reached, and its body goes back as it was", async (t) => {
  const random = seeded(7);
  const ws = await memoryWorkspace();
  t.after(() => ws.close());
  const score = { functions: 0, bodies: 0, unreached: [], differing: [] };
  const files = sample(random, 20);
  for (const { path, text, functions } of files) {
    await restore(ws, path, text);
    const { symbols } = await ws.call("outline", { path, all: true });
    const bytes = Buffer.from(text);
    for (const { start, end, line } of isFullRun ? functions : random.sample(functions, 12)) {
      const [head, body, tail] = [[0, start], [start, end], [end]].map((span) => bytes.subarray(...span).toString());
      const operation = await reach(ws, path, text, symbols, { head, tail, line });
      score.functions++;
      if (!operation) score.unreached.push(`${path}:${line}`);
      if (operation && body.includes("\n")) {
        await ws.call("ast_edit", { ...operation, newCode: fromTheMargin(body) });
        score.bodies++;
        if (!bytes.equals(await ws.host.read(path))) score.differing.push(`${path}:${line}`);
      }
      if (!bytes.equals(await ws.host.read(path))) await restore(ws, path, text);
    }
  }
  const { functions, bodies, unreached, differing } = score;
  t.diagnostic(`${files.length} files; reached ${functions - unreached.length} of ${functions}`);
  t.diagnostic(`identical ${bodies - differing.length} of ${bodies}: not ${differing.slice(0, 10).join(" ")}`);
  assert.ok(bodies > 0);
  assert.ok(unreached.length <= functions / 100, unreached.join("\n"));
  assert.ok(differing.length <= bodies / 100, differing.join("\n"));
});

test("the gate refuses the Go that Go's parser refuses, and no other", async (t) => {
  const random = seeded(11);
  const ws = await memoryWorkspace();
  t.after(() => ws.close());
  const trials = sample(random, 20).flatMap(({ path, text }) => {
    const tokens = [...text.matchAll(/\/\/.*|\w+|\S/g)].filter(([token]) => !token.startsWith("//"));
    const changed = random.sample(tokens, 15).map(({ 0: token, index }) => {
      const stray = random.pick(STRAYS);
      const edited = `${text.slice(0, index)}${stray}${text.slice(index + token.length)}`;
      return { text: edited, where: `${path}:${text.slice(0, index).split("\n").length} ${token} to ${stray}` };
    });
    return [{ text, where: path }, ...changed];
  });
  const verdicts = describe(trials.map(({ text }) => text));
  const [passed, refused] = [[], []];
  for (const [index, { text, where }] of trials.entries()) {
    const { ok } = await ws.call("ast_edit", { path: "new.go", action: "create_file", newCode: text, dry_run: true });
    if (ok !== verdicts[index].valid) (ok ? passed : refused).push(where);
  }
  const valid = verdicts.filter((verdict) => verdict.valid).length;
  const broken = trials.length - valid;
  t.diagnostic(`broken and passed ${passed.length} of ${broken}; valid and refused ${refused.length} of ${valid}`);
  for (const where of [...passed.slice(0, 10), ...refused.slice(0, 10)]) t.diagnostic(where);
  assert.ok(broken > 0 && valid > 0);
  assert.ok(passed.length <= broken / 100, passed.join("\n"));
  assert.ok(refused.length <= valid / 100, refused.join("\n"));
});
