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

function complete(response, content, more) {
  response.end(
    JSON.stringify({
      choices: [{ message: { content, ...more } }],
      usage: { prompt_tokens: 100, completion_tokens: 7 },
    }),
  );
}
const SUPPORTED = '{"answers": {"backs_off": {"answer": "supported", "lines": [9, 999]}}}';

/** A chat-completions server on this machine. `respond` gets the response and the number of the request. */
async function endpoint(t, respond) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()));
    requests.push({ url: request.url, key: request.headers.authorization, headers: request.headers, body });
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

test("408, a reset and a reply that breaks off are retried", async (t) => {
  for (const fail of [
    (response) => response.writeHead(408, { "retry-after": "0" }).end(),
    (response) => response.socket.resetAndDestroy(),
    (response) => response.write('{"choices":', () => response.destroy()),
  ]) {
    const { requests, judge } = await endpoint(t, (response, nth) =>
      nth < 2 ? fail(response) : complete(response, SUPPORTED),
    );
    const found = await search((await inMemory(t, RETRIES, { judge })).ws, ONE);
    assert.deepEqual([found.selected_ids.length, requests.length], [1, 2]);
  }
});

test("no retry comes before the date in Retry-After", async (t) => {
  const date = new Date(Date.now() + 3000).toUTCString();
  const { requests, judge } = await endpoint(t, (response) =>
    Date.now() < Date.parse(date) - 50
      ? response.writeHead(429, { "retry-after": date }).end()
      : complete(response, SUPPORTED),
  );
  const found = await search((await inMemory(t, RETRIES, { judge })).ws, ONE);
  assert.ok(found.selected_ids.length === 1 && requests.length <= 2, found.text);
});

test("content may be a list of parts, of which reasoning is no answer", async (t) => {
  const thought = { type: "reasoning", text: '{"answers": {"backs_off": "contradicted"}}' };
  const parts = [SUPPORTED.slice(0, 20), SUPPORTED.slice(20)].map((text) => ({ type: "text", text }));
  const { judge } = await endpoint(t, (response) => complete(response, [thought, ...parts]));
  assert.equal((await search((await inMemory(t, RETRIES, { judge })).ws, ONE)).selected_ids.length, 1);
});

test("a refused key is not tried for every candidate, and is tried again by the next search", async (t) => {
  const { requests, judge } = await endpoint(t, (response) => response.writeHead(401).end());
  const { ws } = await inMemory(t, many(12), { judge, judgeLimits: { concurrency: 1 } });
  for (const calls of [1, 2]) {
    assert.match((await search(ws)).text, /HTTP 401; check its URL, model and key \(12 candidates\)/);
    assert.equal(requests.length, calls);
  }
});

test("nothing of the OPENAI_* variables is used or sent, and the URL keeps its query", async (t) => {
  const other = await endpoint(t, (response) => complete(response, SUPPORTED));
  const { requests, judge } = await endpoint(t, (response) => complete(response, SUPPORTED));
  const variables = {
    ...Object.fromEntries(["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"].map((name) => [`OPENAI_${name}`, "theirs"])),
    OPENAI_CUSTOM_HEADERS: "X-Token: theirs\nAuthorization: theirs",
    OPENAI_BASE_URL: other.judge.url,
  };
  Object.assign(process.env, variables);
  t.after(() => Object.keys(variables).map((name) => delete process.env[name]));
  for (const apiKey of [undefined, "mine"]) {
    const options = { judge: { ...judge, apiKey, url: `${judge.url}/chat/completions?api-version=1` } };
    assert.equal((await search((await inMemory(t, RETRIES, options)).ws, ONE)).selected_ids.length, 1);
  }
  const url = "/v1/chat/completions?api-version=1";
  assert.deepEqual(
    requests.map(({ url, key }) => [url, key]),
    [
      [url, undefined],
      [url, "Bearer mine"],
    ],
  );
  assert.doesNotMatch(JSON.stringify(requests), /theirs/);
  assert.equal(other.requests.length, 0);
});

test("waitUntil ends the wait for the judge, and the next search goes on from there", async (t) => {
  let isSlow = true;
  const judge = ({ address }) => (isSlow && address !== "f0" ? new Promise(() => {}) : "supported");
  const { ws } = await inMemory(t, many(3), { judge, judgeLimits: { concurrency: 1, timeoutMs: 600_000 } });
  assert.equal((await search(ws, { pattern: "f0" })).usage.calls, 1);
  assert.match(
    (await search(ws, {}, { waitUntil: Date.now() + 200 })).text,
    /repeat the search to go on \(2 candidates/,
  );
  isSlow = false;
  const { selected_ids, usage } = await search(ws);
  assert.deepEqual([selected_ids.length, usage.cached], [3, 1]);
});

const FAILURES = [
  ["HTTP 500", 4, (response) => response.writeHead(500, { "retry-after": "0" }).end()],
  ["HTTP 401", 1, (response) => response.writeHead(401).end("bad key test-key")],
  ["HTTP 307", 1, (response) => response.writeHead(307, { location: "/elsewhere" }).end()],
  ["not JSON", 1, (response) => response.end("<html>")],
  ["larger than", 1, (response) => response.end("x".repeat(2 ** 21))],
  ["could not be reached", 4, (response) => response.destroy()],
  ["refused: Not this", 1, (response) => complete(response, null, { refusal: "Not this" })],
  ["refused: Not this", 1, (response) => complete(response, [{ type: "refusal", refusal: "Not this" }])],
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
