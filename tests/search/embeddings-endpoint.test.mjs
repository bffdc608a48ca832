// An OpenAI-compatible endpoint as the embedder, from the library, the CLI and MCP.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { embedWorkspace } from "symgraft";
import { root as repository } from "../../scripts/lib/process.mjs";
import * as browser from "../../sdk/dist/browser.js";
import { CLI, connect, run, succeed, until, userEnv } from "../package/support.mjs";
import { scratchFolder } from "../support/workspace.mjs";
import {
  addresses,
  answer,
  BY_MEANING,
  embeddingServer,
  functions,
  GARAGE,
  PATIENT,
  setEnv,
} from "./embeddings-support.mjs";
import { project } from "./support.mjs";

const variablesOf = ({ url, model, apiKey }) => ({
  SYMGRAFT_EMBEDDER_URL: url,
  SYMGRAFT_EMBEDDER_MODEL: model,
  SYMGRAFT_EMBEDDER_KEY: apiKey,
});

test("it gets the model, the texts and its own key, and nothing of OPENAI_*", async (t) => {
  setEnv(t, { OPENAI_API_KEY: "other-key", OPENAI_ORG_ID: "other-org" });
  const { embedder, requests } = await embeddingServer(t);
  for (const ending of ["", "/", "/embeddings"]) {
    const { ws, call } = await project(t, GARAGE, {
      embedder: { ...embedder, url: embedder.url + ending },
      ...PATIENT,
    });
    assert.deepEqual(await embedWorkspace(ws), { ready: 4, total: 4 });
    assert.deepEqual(addresses(await call("code_search", BY_MEANING)), ["start_vehicle"]);
  }
  for (const { url, headers, body } of requests) {
    assert.deepEqual([url, headers.authorization, body.model], ["/v1/embeddings", "Bearer test-key", "m"]);
  }
  assert.doesNotMatch(JSON.stringify(requests), /other-/);
});

test("the browser's entry calls an endpoint itself, and has no local model", async (t) => {
  const locateWasm = (name) =>
    `data:application/wasm;base64,${readFileSync(join(repository, "sdk/dist", name), "base64")}`;
  const embed = async (embedder) => {
    const ws = await browser.memoryWorkspace({ "money.ts": GARAGE["lib/money.ts"] }, { embedder, locateWasm });
    return browser.embedWorkspace(ws).finally(() => ws.close());
  };
  assert.deepEqual(await embed((await embeddingServer(t)).embedder), { ready: 1, total: 1 });
  assert.match((await embed({ model: "some/model" })).failure, /needs Node/);
});

test("the variables supply it, but never make an endpoint of `false` or of a local model", async (t) => {
  const { embedder, taken } = await embeddingServer(t);
  setEnv(t, variablesOf(embedder));
  const off = await project(t, GARAGE, { embedder: false });
  assert.equal((await off.call("code_search", BY_MEANING)).embeddings, undefined);
  const local = await project(t, GARAGE, { embedder: { model: "./no/such/folder" } });
  assert.match((await embedWorkspace(local.ws)).failure, /neither a folder nor a hub name/);
  assert.deepEqual(taken(), []);
  assert.deepEqual(await embedWorkspace((await project(t, GARAGE)).ws), { ready: 4, total: 4 });
});

test("a wrong setting is named, and the search still answers", async (t) => {
  const settings = [
    [{ url: "ftp://127.0.0.1", model: "m" }, /not an http\(s\) one/],
    [{ url: "http://127.0.0.1/v1" }, /no model/],
    [{}, /no model/],
  ];
  for (const [embedder, cause] of settings) {
    const found = await (await project(t, GARAGE, { embedder })).call("code_search", { query: "invoice" });
    assert.deepEqual(addresses(found), ["sendInvoice"]);
    assert.match(found.text, cause);
  }
});

test("each failure is named, without the key", async (t) => {
  const elsewhere = await embeddingServer(t);
  const failures = [
    [(response) => response.writeHead(401).end("test-key is wrong"), /HTTP 401; check its URL, model and key/],
    [(response) => response.writeHead(400).end("test-key"), /HTTP 400/],
    [(response) => response.writeHead(307, { location: `${elsewhere.embedder.url}/embeddings` }).end(), /HTTP 307/],
    [(response) => response.end("<html>test-key"), /not JSON/],
    [(response) => response.end('{"error": "test-key"}'), /no `data`/],
    [(response, body) => answer(response, body, () => "test-key"), /not a list of numbers/],
    [(response) => response.destroy(), /could not be reached/],
  ];
  const server = await embeddingServer(t);
  const { ws, call, write } = await project(t, GARAGE, { embedder: server.embedder, ...PATIENT });
  await embedWorkspace(ws);
  write({ "new.py": functions(1) });
  for (const [respond, cause] of failures) {
    server.respond = respond;
    const [found, filled] = [await call("code_search", { query: "invoice" }), await embedWorkspace(ws)];
    assert.deepEqual(addresses(found), ["sendInvoice"]);
    for (const text of [found.text, filled.failure]) assert.match(text, cause);
    assert.doesNotMatch(JSON.stringify([found, filled]), /test-key/);
  }
  assert.deepEqual(elsewhere.requests, []);
});

test("a batch is tried again after a 429, and made smaller for a server that takes fewer", async (t) => {
  const { embedder, requests } = await embeddingServer(t, (response, body) => {
    if (requests.length === 1) response.writeHead(429, { "retry-after": "0.01" }).end();
    else if (body.input.length > 10) response.writeHead(413).end();
    else answer(response, body);
  });
  const { ws } = await project(t, { "a.py": functions(60) }, { embedder });
  assert.deepEqual(await embedWorkspace(ws), { ready: 60, total: 60 });
});

test("close ends the requests under way", async (t) => {
  let open = 0;
  const { embedder } = await embeddingServer(t, (response) => {
    open++;
    response.on("close", () => open--);
  });
  const { ws, call } = await project(t, GARAGE, { embedder });
  await call("code_search", BY_MEANING);
  await until(() => open === 2, "the query and a batch have come");
  await ws.close();
  await until(() => open === 0, "both have ended");
});

test("the background keeps no process alive, and a wait does", async (t) => {
  const [hanging, working] = [await embeddingServer(t, () => {}), await embeddingServer(t)];
  const root = scratchFolder(t, { "a.py": functions(3000) });
  const program = (embedder, last) => {
    const code = `import { embedWorkspace, openWorkspace } from "symgraft";
      const embedder = ${embedder};
      const ws = await openWorkspace(${JSON.stringify(root)}, { embedder, cacheDir: ${JSON.stringify(scratchFolder(t))} });
      console.log(JSON.stringify(await ${last}));`;
    return succeed(process.execPath, ["--input-type=module", "-e", code], { cwd: repository, timeout: 40_000 });
  };
  const slow = "(texts) => new Promise((resolve) => setTimeout(resolve, 1000, texts.map(() => [1])))";
  for (const embedder of [JSON.stringify(hanging.embedder), slow]) {
    assert.match(await program(embedder, 'ws.call("code_search", { query: "step" })'), /"total":3000/);
  }
  assert.match(await program(JSON.stringify(working.embedder), "embedWorkspace(ws)"), /"ready":3000/);
});

test("`symgraft embed` fills the cache for later searches", async (t) => {
  const server = await embeddingServer(t, () => {});
  const [cwd, cache] = [scratchFolder(t, GARAGE), scratchFolder(t)];
  const env = userEnv({ ...variablesOf(server.embedder), SYMGRAFT_CACHE_DIR: cache });
  const cli = (...args) => run(process.execPath, [CLI, ...args], { cwd, env });
  assert.match((await cli("search", "-q", "automobile")).stdout, /0 of 4 symbols ready.*`symgraft embed`/s);
  server.respond = (response) => response.writeHead(401).end();
  const refused = await cli("embed");
  assert.deepEqual([refused.status, /HTTP 401.*0 of 4/.test(refused.stderr)], [1, true]);
  server.respond = answer;
  assert.equal((await cli("embed", "lib")).stdout, "2 of 2 symbols embedded.\n");
  assert.deepEqual(await cli("embed"), { status: 0, stdout: "4 of 4 symbols embedded.\n", stderr: "" });
  server.taken();
  assert.match((await cli("search", "-q", "automobile")).stdout, /start_vehicle/);
  assert.match((await cli("search", "-q", "automobile", "--no-embedder")).stdout, /^0 selected/);
  assert.deepEqual(server.taken(), ["automobile"]);
  assert.match((await cli("embed", "--no-embedder")).stderr, /No embedder is set/);
});

test("an MCP server embeds between its calls", async (t) => {
  const { embedder } = await embeddingServer(t);
  const flags = ["--root", scratchFolder(t, GARAGE), "--cache-dir", scratchFolder(t), "--embedder-url", embedder.url];
  const client = await connect(t, process.execPath, [CLI, "mcp", ...flags, "--embedder-model", "m"]);
  const search = async () => (await client.callTool({ name: "code_search", arguments: BY_MEANING })).content[0].text;
  for (const deadline = Date.now() + 60_000; !(await search()).includes("start_vehicle"); ) {
    assert.ok(Date.now() < deadline);
  }
});
