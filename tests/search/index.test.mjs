import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createWorkspace, MemoryHost, NodeHost, ToolError } from "symgraft";
import { packagePath, sourcesOf } from "../support/corpus.mjs";
import { assertFails, assertOk, readTree, scratchFolder } from "../support/workspace.mjs";
import { open, project, SHOP } from "./support.mjs";

const RXJS = packagePath("rxjs/src");

/** The map, and how many files were parsed for it. */
async function map(ws, input = {}) {
  let parsed = 0;
  const onProgress = ({ message, done }) => {
    if (message === "Indexing") parsed = done;
  };
  return { ...assertOk(await ws.call("repo_map", input, { onProgress })), parsed };
}

function indexFile(cacheDir) {
  return join(cacheDir, readdirSync(cacheDir)[0], "index.bin");
}

test("only what changed is parsed again, in this process and the next, and nothing is written in the project", async (t) => {
  const { ws, write, root, cacheDir } = await project(t, SHOP);
  assert.equal((await map(ws)).parsed, 2);
  assert.equal((await map(ws)).parsed, 0);
  write({ "shop/pricing.py": "def rounded(price): pass\n" });
  assert.equal((await map(ws)).parsed, 1);
  const later = await map(await open(t, root, { cacheDir }));
  assert.deepEqual([later.parsed, later.text], [0, (await map(ws)).text]);
  assert.deepEqual(Object.keys(readTree(root)).sort(), Object.keys(SHOP));
});

test("a damaged cache, or one of another version, is rebuilt", async (t) => {
  const { ws, root, cacheDir } = await project(t, SHOP);
  const { text } = await map(ws);
  const good = readFileSync(indexFile(cacheDir));
  const replaced = (old, fresh) => Buffer.from(good.toString("latin1").replace(old, fresh), "latin1");
  const damages = [
    Buffer.alloc(0),
    good.subarray(0, -5),
    replaced("Cart.add", "Cart.odd"),
    replaced(/index \d/, "index 0"),
  ];
  for (const damaged of damages) {
    writeFileSync(indexFile(cacheDir), damaged);
    const rebuilt = await map(await open(t, root, { cacheDir }));
    assert.deepEqual([rebuilt.text, rebuilt.parsed > 0], [text, true]);
    assert.equal((await map(await open(t, root, { cacheDir }))).parsed, 0);
  }
  const unusable = await open(t, root, { cacheDir: indexFile(cacheDir) });
  assert.equal((await map(unusable)).text, text);
  assertOk(await unusable.call("code_search", { query: "discount" }));
});

test("the cache stays bounded as files change, and as workspaces come and go", async (t) => {
  const { ws, write, cacheDir, root } = await project(t, {});
  for (let round = 0; round < 12; round++) {
    write({ "a.js": Array.from({ length: 600 }, (_, n) => `class C${"x".repeat(400)}${round}_${n} {}\n`).join("") });
    await map(ws);
  }
  assert.ok(statSync(indexFile(cacheDir)).size < 2 * 1024 * 1024);
  const old = Array.from({ length: 120 }, (_, n) => [`search-${String(n).padStart(16, "0")}/index.bin`, ""]);
  const crowded = scratchFolder(t, { ...Object.fromEntries(old), "mine/notes.txt": "keep" });
  await map(await open(t, root, { cacheDir: crowded }));
  assert.equal(readdirSync(crowded).length, 101);
  assert.equal(readFileSync(join(crowded, "mine/notes.txt"), "utf8"), "keep");
});

test("threads, threads that fail, and a host with none give one map", async (t) => {
  const onHost = async (host) => {
    const ws = await createWorkspace(host);
    t.after(() => ws.close());
    return (await map(ws)).text;
  };
  const threaded = new NodeHost(RXJS, { cacheDir: scratchFolder(t) });
  const start = threaded.indexing.startThread.bind(threaded.indexing);
  let finished = 0;
  threaded.indexing.startThread = (module) => {
    const thread = start(module);
    const run = async (job) => {
      const results = await thread.run(job);
      finished++;
      return results;
    };
    return { run, stop: () => thread.stop() };
  };
  const expected = await onHost(threaded);
  assert.ok(finished > 0);

  const broken = new NodeHost(RXJS, { cacheDir: scratchFolder(t) });
  broken.indexing.startThread = () => ({ run: () => Promise.reject(new Error("no threads")), stop: async () => {} });
  assert.equal(await onHost(broken), expected);

  let turns = 0;
  const timer = setInterval(() => turns++, 1);
  t.after(() => clearInterval(timer));
  const files = Object.fromEntries(sourcesOf("rxjs/src").map(({ path, read }) => [path, read()]));
  assert.equal(await onHost(new MemoryHost(files)), expected);
  assert.ok(turns > 2, "the event loop ran meanwhile");
});

test("a cancelled build keeps its work, and a call that waits can be cancelled too", async (t) => {
  const ws = await open(t, RXJS);
  const [first, second] = [new AbortController(), new AbortController()];
  let total;
  const onProgress = (progress) => {
    if (progress.message !== "Indexing") return;
    total = progress.total;
    first.abort();
  };
  const building = ws.call("repo_map", {}, { signal: first.signal, onProgress });
  const waiting = ws.call("search_text", { pattern: "a" }, { signal: second.signal });
  second.abort();
  assertFails(await waiting, "cancelled");
  assertFails(await building, "cancelled");
  const { parsed } = await map(ws);
  assert.ok(parsed > 0 && parsed < total);
});

test("closing the workspace ends a build", async (t) => {
  const ws = await open(t, RXJS);
  const onProgress = ({ message }) => message === "Indexing" && ws.close();
  assertFails(await ws.call("repo_map", {}, { onProgress }), "cancelled");
});

test("a file past a limit is named, a minified one is passed over, and half-written code is indexed", async (t) => {
  const { call } = await project(t, {
    "deep.ts": `const a = ${"[".repeat(5000)}${"]".repeat(5000)};\n`,
    "half.ts": "export function whole() {}\nfunction half( {\n",
    "lib.min.js": "function packed(){}\n",
    "bundle.js": "function packed(){return 1};".repeat(500),
  });
  const { text, files, skipped, complete } = await call("repo_map", {});
  assert.deepEqual([files, skipped.map((file) => file.path), complete], [["half.ts"], ["deep.ts"], false]);
  assert.match(text, /whole.*deep\.ts \(Brackets are nested/s);
  const search = await call("code_search", { pattern: "packed", glob: "*.js" });
  assert.deepEqual([search.results, search.complete], [[], false]);
  assert.match(search.text, /bundle\.js.*minified/);
});

test("a file that stops an engine is named, and the rest of its job is indexed", async (t) => {
  const host = new NodeHost(RXJS, { cacheDir: scratchFolder(t) });
  const start = host.indexing.startThread.bind(host.indexing);
  host.indexing.sparesCaller = true;
  host.indexing.startThread = (module) => {
    const thread = start(module);
    const trap = () => Promise.reject(new ToolError("internal", "The engine stopped. Report this."));
    const run = (job) => (Buffer.from(job).includes("util/noop.ts") ? trap() : thread.run(job));
    return { run, stop: () => thread.stop() };
  };
  const ws = await createWorkspace(host);
  t.after(() => ws.close());
  assert.deepEqual((await map(ws)).skipped, [{ path: "internal/util/noop.ts", reason: "The engine stopped" }]);
});

test("a file that takes too long is named", async (t) => {
  // Only code that needs a tree can be slow.
  const BROKEN = `${"let a = [1, 2];\n".repeat(500)}let (`;
  const { ws } = await project(t, { "a.ts": "export function a() {}\n", "slow.ts": BROKEN });
  let time = 0;
  t.mock.method(performance, "now", () => (time += 500));
  const { files, skipped } = await map(ws);
  assert.deepEqual([files, skipped.map((file) => file.path)], [["a.ts"], ["slow.ts"]]);
  assert.match(skipped[0].reason, /time limit/);
});

test("a cache of many slices, and a record larger than one, are read whole", async (t) => {
  const functions = (prefix, count) =>
    Array.from({ length: count }, (_, nth) => `export function ${prefix}${nth}WithALongName(value) {}\n`).join("");
  const files = { "huge.js": functions("huge", 60_000), "twin/huge.js": functions("huge", 60_000) };
  for (let nth = 0; nth < 20; nth++) files[`part${nth}.js`] = functions(`part${nth}x`, 3000);
  const [root, cacheDir] = [scratchFolder(t, files), scratchFolder(t)];
  const first = await map(await open(t, root, { cacheDir }));
  const { size } = statSync(indexFile(cacheDir));
  assert.ok(size > 6_000_000, `the cache has only ${size} bytes`);
  assert.deepEqual(await map(await open(t, root, { cacheDir })), { ...first, parsed: 0 });
  assert.deepEqual([first.parsed, statSync(indexFile(cacheDir)).size], [22, size]);
});

test("members that tree-sitter misreads have the same address in the index and in the outline", async (t) => {
  const code = `declare module "timers" {
  global {
    function later(): void;
  }
}
interface Parameter {
  name: string
  in: "query"
}
`;
  const { ws } = await project(t, { "a.d.ts": code });
  const { matches } = assertOk(await ws.call("search_text", { pattern: "later|query" }));
  assert.deepEqual(
    matches.map((match) => match.address),
    ["timers.later", "Parameter.in"],
  );
  for (const { address, text } of matches) {
    const read = assertOk(await ws.call("read_code", { path: "a.d.ts", name: address }));
    assert.ok(read.text.includes(text.trim()), read.text);
  }
});
