// The vectors on disk.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { embedWorkspace, openWorkspace } from "symgraft";
import { CLI, succeed } from "../package/support.mjs";
import { scratchFolder, writeFiles } from "../support/workspace.mjs";
import { addresses, BY_MEANING, byTopic, embeddingServer, functions, GARAGE, PATIENT } from "./embeddings-support.mjs";

function cached(t, files = GARAGE) {
  const [root, cacheDir] = [scratchFolder(t, files), scratchFolder(t)];
  const use = async (embedder, work) => {
    const ws = await openWorkspace(root, { cacheDir, embedder, ...PATIENT });
    return work(ws).finally(() => ws.close());
  };
  /** Gives how many texts a new workspace has to embed. */
  const fill = async (model, embed = byTopic) => {
    let count = 0;
    const counting = (texts) => {
      count += texts.length;
      return embed(texts);
    };
    await use(Object.assign(counting, { model }), async (ws) => {
      assert.equal((await embedWorkspace(ws)).failure, undefined);
    });
    return count;
  };
  const vectorFiles = () =>
    readdirSync(cacheDir, { recursive: true })
      .filter((name) => name.includes("vectors-"))
      .map((name) => join(cacheDir, name));
  return { root, cacheDir, use, fill, vectorFiles };
}

test("a later workspace embeds only what has changed, for each model apart", async (t) => {
  const { root, use, fill } = cached(t);
  assert.deepEqual([await fill("a"), await fill("a"), await fill("b"), await fill("a")], [4, 0, 4, 0]);
  writeFiles(root, { "lib/time.go": GARAGE["lib/time.go"].replace("wait", "nap") });
  assert.equal(await fill("a"), 1);
  const named = Object.assign((texts) => byTopic(texts), { model: "a" });
  assert.deepEqual(addresses(await use(named, (ws) => ws.call("code_search", BY_MEANING))), ["start_vehicle"]);
});

test("a function with no name never gets another's vectors, and pushes no model out", async (t) => {
  const { use, fill, vectorFiles } = cached(t);
  await fill("a");
  // Each is another closure, with the same source and the same vectors.
  for (let round = 0; round < 5; round++) assert.equal(await fill(undefined), 4);
  assert.deepEqual([vectorFiles().length, await fill("a")], [2, 0]);

  const seen = [];
  const same = (texts) => byTopic(texts, seen.push(...texts));
  for (let round = 0; round < 2; round++) await use(same, embedWorkspace);
  assert.equal(seen.length, 4);
});

test("another length of vector under the same name starts afresh", async (t) => {
  const { use, fill } = cached(t);
  await fill("a");
  const longer = Object.assign((texts) => byTopic(texts).map((vector) => [0, ...vector]), { model: "a" });
  const found = await use(longer, async (ws) => {
    assert.equal((await ws.call("code_search", BY_MEANING)).embeddings.failure, undefined);
    await embedWorkspace(ws);
    return ws.call("code_search", BY_MEANING);
  });
  assert.deepEqual([addresses(found), await fill("a", longer)], [["start_vehicle"], 0]);
});

test("damage costs only the chunks that it touches, and is repaired", async (t) => {
  const { fill, vectorFiles } = cached(t, { "a.py": functions(96) });
  await fill("a");
  const [file] = vectorFiles();
  const sound = readFileSync(file);
  const flipped = (at) => sound.map((byte, index) => (index === at ? byte ^ 0x40 : byte));
  const cases = [
    ...[0, 3, 4, 7, 8, 11, 12, 20, 30, 33, sound.length - 1].map((at) => [flipped(at), 32]),
    [sound.subarray(0, -5), 32],
    [Buffer.from("not vectors"), 96],
    [Buffer.alloc(0), 96],
  ];
  for (const [bytes, lost] of cases) {
    writeFileSync(file, bytes);
    assert.deepEqual([await fill("a"), await fill("a")], [lost, 0]);
    assert.ok(statSync(file).size <= sound.length);
  }
});

test("it keeps four models, and drops the vectors of code that has long gone", async (t) => {
  const { root, fill, vectorFiles } = cached(t, { "a.py": functions(1200), "b.py": functions(2, "kept") });
  await fill("a");
  const { size } = statSync(vectorFiles()[0]);
  writeFiles(root, { "a.py": null });
  assert.equal(await fill("a"), 0);
  assert.ok(statSync(vectorFiles()[0]).size < size / 100);
  for (const model of "bcdef") await fill(model);
  assert.deepEqual([vectorFiles().length, await fill("f")], [4, 0]);
});

test("a cache that cannot be written fails nothing", async (t) => {
  const root = scratchFolder(t, { ...GARAGE, blocked: "a file" });
  const ws = await openWorkspace(root, { cacheDir: join(root, "blocked"), embedder: byTopic });
  t.after(() => ws.close());
  assert.deepEqual(await embedWorkspace(ws), { ready: 4, total: 4 });
});

test("processes may fill it at the same time", async (t) => {
  const { root, cacheDir, use } = cached(t, { "a/a.py": functions(400, "a"), "b/b.py": functions(400, "b") });
  const { embedder, taken } = await embeddingServer(t);
  const flags = ["--root", root, "--cache-dir", cacheDir, "--embedder-url", embedder.url, "--embedder-model", "m"];
  await Promise.all(["a", "b", "."].map((path) => succeed(process.execPath, [CLI, "embed", path, ...flags])));
  taken();
  assert.deepEqual([await use(embedder, embedWorkspace), taken()], [{ ready: 800, total: 800 }, []]);
});
