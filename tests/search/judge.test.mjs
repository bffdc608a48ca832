import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";
import { RETRIES } from "./support.mjs";

const STATEMENT = { id: "backs_off", statement: "It waits longer after each failure." };
const search = (ws, input, options) =>
  ws.call(
    "code_search",
    { pattern: "url", path: "net.py", context: { goal: "Audit retries" }, conditions: [STATEMENT], ...input },
    options,
  );
const ONE = { pattern: "GaveUp" };
const many = (count) => ({ "net.py": Array.from({ length: count }, (_, n) => `def f${n}(url): pass\n`).join("") });

function complete(response, content) {
  response.end(
    JSON.stringify({ choices: [{ message: { content } }], usage: { prompt_tokens: 100, completion_tokens: 7 } }),
  );
}
const SUPPORTED = '{"answers": {"backs_off": {"answer": "supported", "lines": [9, 999]}}}';

/** A chat-completions server on this machine. `respond` gets the response and the number of the request. */
async function endpoint(t, respond) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()));
    requests.push({ url: request.url, key: request.headers.authorization, body });
    respond(response, requests.length);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { requests, judge: { url: `http://127.0.0.1:${server.address().port}/v1`, model: "m", apiKey: "test-key" } };
}

test("with no judge a statement is unknown", async (t) => {
  const { ws } = await inMemory(t, RETRIES, { judge: false });
  const found = assertOk(await search(ws, ONE));
  assert.deepEqual(
    [found.results[0].answers, found.review_ids.length, found.complete],
    [{ backs_off: "unknown" }, 1, false],
  );
  assert.match(found.text, /no judge/);
});

test("the endpoint gets only what passed the tests, as data, and answers are cached by the source", async (t) => {
  const { requests, judge } = await endpoint(t, (response) =>
    complete(response, `Sure:\n\`\`\`json\n${SUPPORTED}\n\`\`\``),
  );
  const { ws, write } = await inMemory(t, RETRIES, { judge });
  const input = { conditions: [{ id: "loops", test: "loop" }, STATEMENT] };
  const found = assertOk(await search(ws, input));
  assert.deepEqual(
    [found.selected_ids, found.excluded_count, found.complete],
    [["net.py:fetch_with_retry:4"], 2, true],
  );
  assert.deepEqual(found.usage, { calls: 1, cached: 0, failed: 0, input_tokens: 100, output_tokens: 7 });
  assert.deepEqual(found.results[0].evidence.at(-1), {
    condition: "backs_off",
    line: 9,
    text: "time.sleep(2**attempt)",
  });
  const [{ url, key, body }] = requests;
  assert.deepEqual([url, key, body.model], ["/v1/chat/completions", "Bearer test-key", "m"]);
  assert.match(JSON.parse(body.messages[1].content).code.source, /^4\| def fetch_with_retry.*GaveUp\(url\)$/s);
  assert.doesNotMatch(body.messages[0].content, /fetch_with_retry/);

  write({ "net.py": `\n${RETRIES["net.py"]}` });
  const moved = await search(ws, input);
  assert.deepEqual([requests.length, moved.usage.cached, moved.results[0].evidence.at(-1).line], [1, 1, 10]);
  write({ "net.py": RETRIES["net.py"].replace("2**attempt", "1") });
  await search(ws, input);
  await search(ws, { ...input, context: { goal: "Another goal" } });
  assert.equal(requests.length, 3);
});

test("the environment configures the endpoint, unless the judge is turned off", async (t) => {
  const { requests, judge } = await endpoint(t, (response) => complete(response, SUPPORTED));
  const variables = { SYMGRAFT_JUDGE_URL: judge.url, SYMGRAFT_JUDGE_MODEL: "env", SYMGRAFT_JUDGE_KEY: "env-key" };
  Object.assign(process.env, variables);
  t.after(() => Object.keys(variables).map((name) => delete process.env[name]));
  await search((await inMemory(t, RETRIES, { judge: false })).ws, ONE);
  assert.equal(requests.length, 0);
  assert.equal((await search((await inMemory(t, RETRIES)).ws, ONE)).selected_ids.length, 1);
  assert.deepEqual([requests[0].body.model, requests[0].key], ["env", "Bearer env-key"]);
  process.env.SYMGRAFT_JUDGE_MODEL = "";
  assertFails(await search((await inMemory(t, RETRIES)).ws, ONE), "invalid_input", "SYMGRAFT_JUDGE_MODEL");
});

test("429 and 5xx are retried", async (t) => {
  const { requests, judge } = await endpoint(t, (response, nth) =>
    nth < 3 ? response.writeHead(nth === 1 ? 429 : 503, { "retry-after": "0" }).end() : complete(response, SUPPORTED),
  );
  const found = await search((await inMemory(t, RETRIES, { judge })).ws, ONE);
  assert.deepEqual([found.selected_ids.length, requests.length], [1, 3]);
});

const FAILURES = [
  ["HTTP 500", 4, (response) => response.writeHead(500, { "retry-after": "0" }).end()],
  ["HTTP 401", 1, (response) => response.writeHead(401).end("bad key test-key")],
  ["HTTP 307", 1, (response) => response.writeHead(307, { location: "/elsewhere" }).end()],
  ["not JSON", 1, (response) => response.end("<html>")],
  ["larger than", 1, (response) => response.end("x".repeat(2 ** 21))],
  ["could not be reached", 1, (response) => response.destroy()],
  ["malformed", 1, (response) => complete(response, "It is not supported, I think.")],
  ["malformed", 1, (response) => complete(response, '{"answers": {"backs_off": "yes", "other": "supported"}}')],
];

test("a failed or malformed answer is unknown, is named, and is not cached", async (t) => {
  for (const [cause, attempts, respond] of FAILURES) {
    const { requests, judge } = await endpoint(t, respond);
    const { ws } = await inMemory(t, RETRIES, { judge });
    const found = assertOk(await search(ws, ONE));
    assert.deepEqual(
      [found.review_ids.length, found.complete, found.usage.failed, requests.length],
      [1, false, 1, attempts],
    );
    assert.ok(found.text.includes(cause) && !JSON.stringify(found).includes("test-key"), found.text);
    await search(ws, ONE);
    assert.equal(requests.length, 2 * attempts);
  }
});

test("a judge that never answers is timed out, and then left alone", async (t) => {
  const judgeLimits = { timeoutMs: 20, concurrency: 1 };
  for (const judge of [(await endpoint(t, () => {})).judge, () => new Promise(() => {})]) {
    const found = assertOk(await search((await inMemory(t, many(12), { judge, judgeLimits })).ws));
    assert.deepEqual([found.review_ids.length, found.usage.calls], [12, 8]);
    assert.match(found.text, /timed out/);
  }
});

test("calls are bounded in number and at once, and stop at the limit of results", async (t) => {
  let [running, most] = [0, 0];
  const judge = async ({ address }) => {
    most = Math.max(most, ++running);
    await new Promise(setImmediate);
    running--;
    return { answers: { backs_off: Number(address.slice(1)) % 2 ? "supported" : "contradicted" } };
  };
  const workspace = async () =>
    (await inMemory(t, many(30), { judge, judgeLimits: { maxCalls: 10, concurrency: 3 } })).ws;
  const all = await search(await workspace(), { limit: 100 });
  assert.deepEqual(
    [all.usage.calls, most, all.selected_ids.length, all.excluded_count, all.review_ids.length],
    [10, 3, 5, 5, 20],
  );
  const two = await search(await workspace(), { limit: 2 });
  assert.deepEqual([two.usage.calls, two.selected_ids, two.complete], [4, ["net.py:f1:2", "net.py:f3:4"], false]);
});

test("a source that changes while it is judged goes to review, and its neighbours do not", async (t) => {
  const judge = ({ address }) => {
    write({ "net.py": `${RETRIES["net.py"]}    return None\n` });
    return address === "fetch_with_retry" ? "supported" : "contradicted";
  };
  const { ws, write } = await inMemory(t, RETRIES, { judge });
  const found = assertOk(await search(ws));
  assert.deepEqual(
    [found.selected_ids, found.review_ids],
    [["net.py:fetch_with_retry:4"], ["net.py:fetch_once_without_retry:18"]],
  );
  assert.match(found.issues[0], /changed during the search/);
});

test("a search is cancelled while the judge works, and a judge may use the workspace", async (t) => {
  const controller = new AbortController();
  let seen;
  const judge = async (_, signal) => {
    seen = [assertOk(await ws.call("search_text", { pattern: "GaveUp" })).matches.length, signal];
    controller.abort();
    return new Promise(() => {});
  };
  const { ws } = await inMemory(t, RETRIES, { judge });
  assertFails(await search(ws, ONE, { signal: controller.signal }), "cancelled");
  assert.deepEqual([seen[0], seen[1].aborted], [2, true]);
});
