// The Python standard library, with CPython's own `ast` and `compile` as the oracle.
import assert from "node:assert/strict";
import { test } from "node:test";
import { memoryWorkspace } from "symgraft";
import { ask } from "../python/cpython.mjs";
import { isFullRun, seeded } from "../support/corpus.mjs";
import { assertOk } from "../support/workspace.mjs";

const { version, paths } = ask("library");
const chosen = (seed, count) => (isFullRun ? paths : seeded(seed).sample(paths, count));
const path = "a.py";

function* modules(names) {
  for (const name of names) {
    const module = ask("functions", name);
    if (module) yield { name, ...module };
  }
}

/** Works in a workspace of its own, in which the file has this text or does not exist. */
async function alone(text, work) {
  const ws = await memoryWorkspace(text === undefined ? {} : { [path]: text });
  try {
    return await work({ ws, read: () => Buffer.from(ws.host.files()[path]).toString() });
  } finally {
    await ws.close();
  }
}

/** Empties the bodies, then writes the old ones again. True if that gives the same bytes. */
async function comesBack({ ws, read }, text, functions) {
  for (const codeOf of [() => "raise Emptied", (one) => one.body]) {
    const operations = functions.map((one) => ({
      action: "set_body",
      name: one.address,
      target: one.kind,
      newCode: codeOf(one),
    }));
    const result = await ws.call("ast_edit", { path, operations });
    if (!result.ok || !result.changed) return false;
  }
  return read() === text;
}

/** Those of the functions whose body does not come back, found by halving. */
async function changedBodies(text, functions) {
  if (functions.length === 0) return [];
  if (functions.length <= 1000 && (await alone(text, (own) => comesBack(own, text, functions)))) return [];
  if (functions.length === 1) return functions;
  const half = functions.length >> 1;
  return [
    ...(await changedBodies(text, functions.slice(0, half))),
    ...(await changedBodies(text, functions.slice(half))),
  ];
}

test("valid files are accepted, every function is reached, and bodies come back byte-identical", async (t) => {
  const [refused, missed, changed] = [[], [], []];
  const total = { files: 0, functions: 0, lambdas: 0 };
  for (const { name, text, functions, lambdas } of modules(chosen(1, 30))) {
    const { symbols } = await alone(undefined, async ({ ws }) => {
      const created = await ws.call("ast_edit", { path, action: "create_file", newCode: text });
      if (!created.ok) refused.push(`${name}: ${created.text}`);
      return created.ok ? assertOk(await ws.call("outline", { path, all: true })) : { symbols: [] };
    });
    const reached = functions.flatMap((one) => {
      const isIt = ({ address, start_line, end_line }) =>
        start_line <= one.start && end_line === one.end && address.replace(/#\d+$/, "").split(".").at(-1) === one.name;
      const symbol = symbols.findLast(isIt);
      if (!symbol) missed.push(`${name}:${one.start} ${one.name}`);
      return symbol ? [{ ...one, ...symbol }] : [];
    });
    if (symbols.filter(({ kind }) => kind === "arrow_function").length !== lambdas) missed.push(`${name}: a lambda`);
    // A body holds those nested in it, so each depth has its own turn.
    for (const depth of new Set(reached.map((one) => one.depth))) {
      const level = reached.filter((one) => one.depth === depth);
      changed.push(...(await changedBodies(text, level)).map((one) => `${name}:${one.start} ${one.address}`));
    }
    total.files += 1;
    total.functions += functions.length;
    total.lambdas += lambdas;
  }
  t.diagnostic(`Python ${version}: ${JSON.stringify(total)}; ${changed.length} bodies changed: ${changed.join(", ")}`);
  assert.deepEqual({ refused, missed }, { refused: [], missed: [] });
  assert.ok(total.functions > 200 && changed.length <= total.functions / 100, changed.join("\n"));
});

test("changed code is refused exactly when CPython refuses it", async (t) => {
  const mutants = ask("mutants", chosen(2, 100), 2, 4);
  const [passed, refused] = [[], []];
  await alone(undefined, async ({ ws }) => {
    for (const { code, error } of mutants) {
      const result = await ws.call("ast_edit", { path, action: "create_file", newCode: code, dry_run: true });
      if (!result.ok) assert.equal(result.error.code, "syntax_error", result.text);
      if (result.ok && error) passed.push(`${error}: ${code.split("\n")[error.match(/line (\d+)\)$/)?.[1] - 1]}`);
      if (!result.ok && !error) refused.push(result.text);
    }
  });
  const broken = mutants.filter((one) => one.error).length;
  t.diagnostic(
    `${broken} broken, ${passed.length} passed; ${mutants.length - broken} valid, ${refused.length} refused`,
  );
  for (const line of passed) t.diagnostic(line);
  assert.deepEqual(refused, []);
  assert.ok(broken > 300 && passed.length <= broken / 200, passed.join("\n"));
});

test("a rename leaves the compiled code the same but for names, and a rename back restores the bytes", async (t) => {
  const random = seeded(3);
  const wrong = [];
  let count = 0;
  for (const { name, text } of modules(random.sample(paths, isFullRun ? 100 : 8))) {
    await alone(text, async ({ ws, read }) => {
      const { symbols } = assertOk(await ws.call("outline", { path, all: true }));
      const named = symbols.filter(({ address }) => /^[\w.]+$/.test(address) && !address.includes("__"));
      for (const { address, kind } of random.sample(named, 3)) {
        const rename = (from, value) =>
          ws.call("ast_edit", { path, action: "rename", name: from, target: kind, value });
        const fresh = kind === "constant" ? "FRESH_NAME" : "fresh_name";
        const result = await rename(address, fresh);
        if (result.error?.code === "conflict") continue;
        assertOk(result);
        const renamed = read();
        const old = address.split(".").at(-1);
        const isNested = address.includes(".");
        if (!isNested && ask("global_uses", renamed, old) > 0) wrong.push(`${name} ${address}: a use was missed`);
        if (!ask("same_shape", text, renamed)) wrong.push(`${name} ${address}: the code differs`);
        const back = await rename(address.replace(/\w+$/, fresh), old);
        // A use that was left with a warning, as in a mixin, now holds the old name.
        const isTaken = result.warnings.length > 0 && back.error?.code === "conflict";
        if (!isTaken && read().replaceAll(`${old} as ${old}`, old) !== text.replaceAll(`${old} as ${old}`, old)) {
          wrong.push(`${name} ${address}: not restored`);
        }
        ws.host.write(path, text);
        count += 1;
      }
    });
  }
  t.diagnostic(`${count} renames`);
  assert.deepEqual(wrong, []);
  assert.ok(count > 10);
});
