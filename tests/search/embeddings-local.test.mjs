// A real model from the hub, through the real library. The first run downloads both.
import assert from "node:assert/strict";
import { cpSync, renameSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { embedWorkspace } from "symgraft";
import { cacheDir as toolCache } from "../../scripts/lib/process.mjs";
import { CLI, connect, run, userEnv } from "../package/support.mjs";
import { provideTransformers, SMALL_MODEL } from "../support/local-model.mjs";
import { assertOk, scratchFolder } from "../support/workspace.mjs";
import { addresses, BY_MEANING, functions, GARAGE, PATIENT } from "./embeddings-support.mjs";
import { open, project } from "./support.mjs";

provideTransformers();
// So that the model is at a known place on each system.
process.env.XDG_CACHE_HOME = join(toolCache, "user");
const DOWNLOADED = join(process.env.XDG_CACHE_HOME, "symgraft/models", SMALL_MODEL);

test("a model from the hub finds code by its meaning", async (t) => {
  const { ws, call } = await project(t, GARAGE, { embedder: { model: SMALL_MODEL }, ...PATIENT });
  assert.deepEqual(await embedWorkspace(ws), { ready: 4, total: 4 });
  const meant = { automobile: "start_vehicle", "billing customers": "sendInvoice", "sleep briefly": "Pause" };
  for (const [query, address] of Object.entries(meant)) {
    assert.equal(addresses(await call("code_search", { query }))[0], address);
  }
});

test("a model may be a folder, and its vectors hold until its files change", async (t) => {
  const [model, root, cacheDir] = [scratchFolder(t), scratchFolder(t, GARAGE), scratchFolder(t)];
  const reopen = () => open(t, root, { embedder: { model }, cacheDir, ...PATIENT });
  const readyAtOnce = async () => (await embedWorkspace(await reopen(), { waitUntil: 0 })).ready;
  assert.match((await embedWorkspace(await reopen())).failure, /could not be loaded/);
  cpSync(DOWNLOADED, model, { recursive: true });
  const ws = await reopen();
  await embedWorkspace(ws);
  assert.equal(addresses(assertOk(await ws.call("code_search", BY_MEANING)))[0], "start_vehicle");
  assert.equal(await readyAtOnce(), 4);
  utimesSync(join(model, "onnx/model_quantized.onnx"), 1, 1);
  assert.equal(await readyAtOnce(), 0);
  // One with no 8-bit weights.
  renameSync(join(model, "onnx/model_quantized.onnx"), join(model, "onnx/model.onnx"));
  assert.deepEqual(await embedWorkspace(await reopen()), { ready: 4, total: 4 });
});

test("an MCP server answers pings and searches while the model works", async (t) => {
  const flags = ["--root", scratchFolder(t, { "a.py": functions(20_000) }), "--cache-dir", scratchFolder(t)];
  const client = await connect(t, process.execPath, [CLI, "mcp", ...flags, "--embedder-model", SMALL_MODEL]);
  const search = () => client.callTool({ name: "code_search", arguments: { query: "step_7", limit: 1 } });
  for (let ready = 0, deadline = Date.now() + 180_000; ready < 64; ) {
    assert.ok(Date.now() < deadline, "Nothing was embedded.");
    await client.ping({ timeout: 5000 });
    const [{ text }] = (await search()).content;
    assert.match(text, /a\.py:step_7:/);
    ready = Number(/(\d+) of 20000 symbols ready/.exec(text)?.[1] ?? 0);
  }
});

test("without the library, the message says how to get it", async (t) => {
  const flags = ["--root", scratchFolder(t, GARAGE), "--cache-dir", scratchFolder(t), "--embedder-model", SMALL_MODEL];
  const { status, stderr } = await run(process.execPath, [CLI, "embed", ...flags], { env: userEnv({ NODE_PATH: "" }) });
  assert.equal(status, 1);
  assert.match(stderr, /npm install @huggingface\/transformers/);
});
