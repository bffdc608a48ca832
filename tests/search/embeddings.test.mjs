// How embeddings bear on a search, and what a search does when they are late or wrong.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { embedWorkspace } from "symgraft";
import { until } from "../package/support.mjs";
import { assertFails, assertOk, EXHAUSTS_THE_STACK, inMemory } from "../support/workspace.mjs";
import { addresses, BY_MEANING, byTopic, functions, GARAGE, PATIENT } from "./embeddings-support.mjs";

const never = () => new Promise(() => {});
const LEXICAL = { query: "send invoice" };

async function garage(t, embedder, files = GARAGE, options = PATIENT) {
  const made = await inMemory(t, files, { embedder, ...options });
  return { ...made, search: async (input, call) => assertOk(await made.ws.call("code_search", input, call)) };
}

async function embedded(t, ...rest) {
  const made = await garage(t, ...rest);
  const { ready, total, failure } = await embedWorkspace(made.ws);
  assert.deepEqual([ready, failure], [total, undefined]);
  return made;
}

test("they are off by default", async (t) => {
  const { ws, search } = await garage(t, undefined);
  const found = await search(BY_MEANING);
  assert.deepEqual([found.results, "embeddings" in found], [[], false]);
  await assert.rejects(embedWorkspace(ws), { code: "invalid_input", message: /No embedder/ });
});

const KINDS = {
  "number arrays": byTopic,
  "a promise of Float32Arrays": async (texts) => byTopic(texts).map((vector) => Float32Array.from(vector)),
};
for (const [kind, embedder] of Object.entries(KINDS)) {
  test(`a symbol that shares no word with the query is found, from ${kind}`, async (t) => {
    const found = await (await embedded(t, embedder)).search(BY_MEANING);
    assert.deepEqual(addresses(found), ["start_vehicle"]);
    assert.deepEqual([found.embeddings, found.complete], [{ ready: 4, total: 4, used: true }, true]);
    assert.doesNotMatch(found.text, /embed/);
  });
}

test("many weak matches of words do not bury the nearest symbol, and an exact name stays first", async (t) => {
  const noise = Array.from({ length: 40 }, (_, n) => [`n${n}.py`, `def other_${n}():\n    return "quick"\n`]);
  const { search } = await embedded(t, byTopic, { ...GARAGE, ...Object.fromEntries(noise) });
  assert.ok(addresses(await search({ query: "quick automobile", limit: 10 })).includes("start_vehicle"));
  assert.equal(addresses(await search({ query: "other_7" }))[0], "other_7");
});

test("path, glob, pattern, conditions, limit and max_files hold", async (t) => {
  const files = { ...GARAGE, "lib/fleet.ts": "export function parkVehicle() {\n  while (busy()) brake();\n}\n" };
  const { search } = await embedded(t, byTopic, files);
  const found = async (input) => addresses(await search({ ...BY_MEANING, ...input })).sort();
  assert.deepEqual(await found({}), ["parkVehicle", "start_vehicle"]);
  assert.deepEqual(await found({ path: "lib" }), ["parkVehicle"]);
  assert.deepEqual(await found({ glob: "*.py" }), ["start_vehicle"]);
  assert.deepEqual(await found({ pattern: "brush" }), ["paint_wall"]);
  assert.deepEqual(await found({ conditions: [{ id: "loops", test: "loop" }] }), ["parkVehicle"]);
  for (const cap of [{ limit: 1 }, { max_files: 1 }]) {
    const cut = await search({ ...BY_MEANING, ...cap });
    assert.deepEqual([cut.results.length, cut.complete], [1, false]);
  }
  const ordered = (query) => search({ query, pattern: "mail|ignite" }).then(addresses);
  assert.deepEqual(await ordered("automobile"), ["start_vehicle", "sendInvoice"]);
  assert.deepEqual(await ordered("bill"), ["sendInvoice", "start_vehicle"]);
});

test("the embedder sees only the scope of a search with a query", async (t) => {
  const seen = [];
  const { ws, search } = await garage(t, (texts) => byTopic(texts, seen.push(...texts)));
  await search({ pattern: "mail" });
  assertOk(await ws.call("repo_map", { query: "automobile" }));
  assert.deepEqual(seen, []);
  await search({ ...BY_MEANING, glob: "*.ts" });
  await embedWorkspace(ws, { glob: "*.ts" });
  assert.deepEqual(seen, [
    "automobile",
    "money send Invoice\nMails it.\nexport function sendInvoice(to: string) { return mail(to); }",
  ]);
});

test("a search answers with what is ready, says how much that is, and has its own finds embedded first", async (t) => {
  const gates = [];
  const embedder = (texts) =>
    texts.length === 1 ? byTopic(texts) : new Promise((resolve) => gates.push(() => resolve(byTopic(texts))));
  const { search } = await garage(t, embedder, { "a.py": functions(96), "z/garage.py": GARAGE["src/garage.py"] });
  const first = await search({ query: "ignite" });
  assert.deepEqual([addresses(first), first.embeddings], [["start_vehicle"], { ready: 0, total: 98, used: false }]);
  assert.match(first.text, /\[embeddings: 0 of 98 symbols ready, so ranked by words alone\]/);
  await until(() => gates.length === 1, "the first batch is asked for");
  gates[0]();
  await until(() => gates.length === 2, "the work goes on with no call");
  const second = await search(BY_MEANING);
  assert.deepEqual([addresses(second), second.embeddings], [["start_vehicle"], { ready: 32, total: 98, used: true }]);
  assert.match(second.text, /\[embeddings: 32 of 98 symbols ready\]/);
});

test("a wait reports progress, and can be cancelled or given an end", async (t) => {
  const { ws } = await garage(t, byTopic, { "a.py": functions(70) });
  const reports = [];
  await embedWorkspace(ws, {
    onProgress: (it) => it.message === "Embedding" && reports.push(`${it.done}/${it.total}`),
  });
  assert.deepEqual(reports, ["0/70", "32/70", "64/70", "70/70"]);

  const hanging = (await garage(t, never)).ws;
  assert.deepEqual(await embedWorkspace(hanging, { waitUntil: Date.now() + 200 }), { ready: 0, total: 4 });
  await assert.rejects(embedWorkspace(hanging, { signal: AbortSignal.timeout(50) }), { code: "cancelled" });
});

test("only what has changed is embedded again, and what is gone is not found", async (t) => {
  const seen = [];
  const { ws, write, search } = await embedded(t, (texts) => byTopic(texts, seen.push(...texts)));
  seen.length = 0;
  const python = GARAGE["src/garage.py"];
  write({ "src/garage.py": null, "moved/garage.py": `import os\n\n\n${python.replace("brush", "spray")}` });
  await embedWorkspace(ws);
  assert.equal(seen.length, 1);
  assert.match(seen[0], /spray/);
  assert.deepEqual((await search(BY_MEANING)).selected_ids, ["moved/garage.py:start_vehicle:4"]);
  write({ "moved/garage.py": python.replace("start_vehicle", "start_boat") });
  assert.doesNotMatch((await search(BY_MEANING)).text, /start_vehicle/);
});

test("the vectors outlast a restart of the engine", async (t) => {
  const { ws, write, search } = await embedded(t, byTopic);
  write({ "deep.ts": EXHAUSTS_THE_STACK });
  const addition = { path: "deep.ts", action: "add_function", newCode: "function c() {}" };
  assertFails(await ws.call("ast_edit", addition), "limit_exceeded", "engine's stack");
  write({ "deep.ts": null, "a.py": functions(1) });
  assert.deepEqual(addresses(await search(BY_MEANING)), ["start_vehicle"]);
});

const FAULTS = [
  [() => Promise.reject(new Error("out of credit")), /out of credit/],
  [() => JSON.parse("{"), /JSON/],
  [() => undefined, /not a list of vectors/],
  [(texts) => byTopic([...texts, "more"]), /the number of vectors/],
  [(texts) => texts.map(() => []), /not a list of numbers/],
  [(texts) => texts.map(() => "0.5"), /not a list of numbers/],
  [(texts) => texts.map(() => [1, Number.NaN]), /no number/],
  [(texts) => texts.map(() => [1, "2"]), /no number/],
  [(texts) => texts.map(() => new Float32Array(20_000)), /more than 16384/],
];
test("a failing or malformed embedder gives the lexical answer, and the cause", async (t) => {
  const lexical = await (await garage(t, false)).search(LEXICAL);
  for (const [embedder, cause] of FAULTS) {
    const { ws, search } = await garage(t, embedder);
    const found = await search(LEXICAL);
    assert.deepEqual([found.results, found.embeddings.used], [lexical.results, false]);
    assert.match(found.text, /\[ranked by words alone; the embedder failed: /);
    for (const text of [found.text, found.embeddings.failure, (await embedWorkspace(ws)).failure]) {
      assert.match(text, cause);
    }
  }
});

test("vectors of another length are named, and those of no length find nothing", async (t) => {
  const { search } = await embedded(t, (texts) => (texts.length === 1 ? [[1, 2]] : byTopic(texts)));
  assert.match((await search(LEXICAL)).embeddings.failure, /2 numbers after those of 5/);
  const zeros = await embedded(t, (texts) => texts.map(() => [0, 0]));
  assert.deepEqual(addresses(await zeros.search(LEXICAL)), ["sendInvoice"]);
});

test("one text that is refused holds up no other, and a broken embedder is soon left alone", async (t) => {
  const files = { "a.py": functions(100) };
  const picky = (texts) => (texts.some((it) => it.includes("step_40(")) ? Promise.reject("too long") : byTopic(texts));
  assert.deepEqual(await embedWorkspace((await garage(t, picky, files)).ws), {
    ready: 99,
    total: 100,
    failure: "too long",
  });

  let [calls, isBroken] = [0, true];
  const { ws } = await garage(t, (texts) => (++calls && isBroken ? null : byTopic(texts)), files);
  assert.equal((await embedWorkspace(ws)).ready, 0);
  assert.equal(calls, 8);
  isBroken = false;
  assert.deepEqual(await embedWorkspace(ws), { ready: 100, total: 100 });
});

test("a query that hangs is waited for once, and then hardly at all", async (t) => {
  const hangsOnQueries = (texts) => (texts.length === 1 ? never() : byTopic(texts));
  const { search } = await embedded(t, hangsOnQueries, GARAGE, {});
  const found = await search(LEXICAL);
  assert.deepEqual(addresses(found), ["sendInvoice"]);
  assert.match(found.text, /did not embed the query within 2000 ms/);
  assert.match((await search({ query: "pause" })).text, /within 300 ms/);
});

test("a search that waits for its query can be cancelled", async (t) => {
  const { ws } = await embedded(t, (texts) => (texts.length === 1 ? never() : byTopic(texts)));
  assertFails(await ws.call("code_search", LEXICAL, { signal: AbortSignal.timeout(100) }), "cancelled");
});

test("close stops the work", async (t) => {
  const signals = [];
  const { ws } = await garage(t, (_, signal) => never(signals.push(signal)), { "a.py": functions(100) });
  const waiting = assert.rejects(embedWorkspace(ws), { code: "cancelled" });
  await until(() => signals.length > 0, "a batch is asked for");
  await ws.close();
  await waiting;
  await sleep(100);
  assert.deepEqual(
    signals.map(({ aborted }) => aborted),
    [true],
  );
  await assert.rejects(embedWorkspace(ws), { code: "not_allowed" });
});
