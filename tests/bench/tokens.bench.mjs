// The tokens of 200 seeded edits by symbol, beside the same edits as old/new replacements.
import { encode } from "gpt-tokenizer";
import { memoryWorkspace } from "symgraft";
import { CORPORA, seeded, sourcesOf } from "../support/corpus.mjs";

const EDITS_OF_EACH_KIND = 20;

/** Each makes an operation from a function's code. With `reads`, an agent must see that code first. */
const KINDS = {
  set_body: {
    make: () => ({ newCode: 'const result = compute();\nif (!result) throw new Error("empty");\nreturn result;' }),
  },
  replace_in_body: {
    reads: true,
    make: (code) => ({ value: /return \w+/.exec(code)?.[0], newCode: "return fallback" }),
  },
  add_statement: { make: () => ({ newCode: 'log("done");' }) },
  insert_after: { make: () => ({ newCode: "function helper() {\n  return 1;\n}" }) },
  remove: { make: () => ({}) },
  add_parameter: { make: () => ({ value: "signal?: AbortSignal" }) },
  set_return_type: { make: () => ({ value: "Result" }) },
  set_async: { make: () => ({}) },
  rename: { make: () => ({ value: "renamed" }) },
  add_named_import: { make: () => ({ name: undefined, value: "./log", newCode: "logLine" }) },
};

const tokens = (value) => encode(typeof value === "string" ? value : JSON.stringify(value)).length;

/** The changed runs of a unified diff, as the offsets of the old text and the text for their place. */
function changesIn(diff, text) {
  const starts = [0, ...[...text.matchAll(/\n/g)].map((match) => match.index + 1), text.length];
  const changes = [];
  let line = 0;
  let open;
  for (const row of diff.slice(diff.indexOf("\n@@") + 1).split("\n")) {
    if (row[0] === "@") line = Number(/-(\d+)/.exec(row)[1]) - 1;
    if (row[0] === "+" || row[0] === "-") {
      if (!open) changes.push({ start: starts[line], end: starts[line], added: "" });
      open = changes.at(-1);
    } else open = undefined;
    if (row[0] === "+") open.added += `${row.slice(1)}\n`;
    if (row[0] === "-" || row[0] === " ") line++;
    if (row[0] === "-") open.end = starts[line];
  }
  return changes;
}

/** The change without the ends that stay, then widened until its old text is unique in the file. */
function smallestPair(text, { start, end, added }) {
  while (start < end && text[start] === added[0]) [start, added] = [start + 1, added.slice(1)];
  while (start < end && text[end - 1] === added.at(-1)) [end, added] = [end - 1, added.slice(0, -1)];
  for (let width = 0; ; width++) {
    for (const [left, right] of [
      [width, 0],
      [0, width],
      [width, width],
    ]) {
      const [before, after] = [text.slice(Math.max(0, start - left), start), text.slice(end, end + right)];
      const old = before + text.slice(start, end) + after;
      if (old && text.indexOf(old) === text.lastIndexOf(old)) return { old, new: before + added + after };
    }
  }
}

async function measure(action, { path, read, project }, random) {
  const text = read();
  const ws = await memoryWorkspace({ [path]: text });
  const symbol = random.pick((await ws.call("outline", { path })).symbols.filter(({ kind }) => kind === "function"));
  if (!symbol) return undefined;
  const lines = text.split("\n");
  const code = lines.slice(symbol.start_line - 1, symbol.end_line).join("\n");
  const call = { path, action, name: symbol.address, ...KINDS[action].make(code) };
  if (call.name && (await project.call("read_code", { name: call.name })).path === path) delete call.path;
  if (action === "replace_in_body" && call.value) {
    const start = code.indexOf(call.value);
    const pair = smallestPair(code, { start, end: start + call.value.length, added: call.newCode });
    [call.value, call.newCode] = [pair.old, pair.new];
  }
  const result = await ws.call("ast_edit", call);
  await ws.close();
  if (!result.changed) return undefined;
  const readOf = (content) =>
    tokens({ path, start_line: symbol.start_line, end_line: symbol.end_line }) + tokens(content);
  const edits = changesIn(result.diff, text).map((change) => ({ path, ...smallestPair(text, change) }));
  const imports = lines.filter((line) => line.startsWith("import ")).join("\n");
  const grep = `grep -n "function ${symbol.address}" ${path}`;
  return {
    ours: tokens(call) + tokens(result.text) + (KINDS[action].reads ? readOf(code) : 0),
    pairs: tokens(edits) + tokens(`Edited ${path}`),
    read: readOf(action === "add_named_import" ? imports : code),
    search:
      action === "add_named_import"
        ? 0
        : tokens({ command: grep }) + tokens(`${symbol.start_line}:${code.split("\n")[0]}`),
  };
}

const random = seeded(200);
const sources = [];
for (const files of [CORPORA.rxjs, `${CORPORA.zod}/v4/core`, CORPORA["react-router"]].map(sourcesOf)) {
  // It tells whether a name is enough.
  const project = await memoryWorkspace(Object.fromEntries(files.map(({ path, read }) => [path, read()])));
  sources.push(...files.map((file) => ({ ...file, project })));
}
const row = (kind, samples) => {
  const mean = (pick) => samples.reduce((sum, sample) => sum + pick(sample), 0) / samples.length;
  const [ours, pairs, both] = [mean((one) => one.ours), mean((one) => one.pairs), mean((one) => one.pairs + one.read)];
  const whole = mean((one) => one.pairs + one.read + one.search);
  const lost = (cost) => `${samples.filter((one) => one.ours > cost(one)).length} of ${samples.length}`;
  const cells = [ours, pairs, both, whole].map((it) => it.toFixed(0));
  const losses = [lost((one) => one.pairs + one.read), lost((one) => one.pairs + one.read + one.search)];
  console.log(`| ${[kind, ...cells, ...losses].join(" | ")} |`);
};
console.log(
  "| Edit | By symbol | Old/new alone | With its read | And its grep | Lost to the read | Lost with the grep |",
);
const all = [];
for (const action of Object.keys(KINDS)) {
  const samples = [];
  for (let tries = 0; samples.length < EDITS_OF_EACH_KIND; tries++) {
    if (tries > 2000) throw new Error(`Too few files take ${action}.`);
    const sample = await measure(action, random.pick(sources), random);
    if (sample) samples.push(sample);
  }
  row(action, samples);
  all.push(...samples);
}
row("all", all);
