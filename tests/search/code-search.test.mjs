import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { listArchives, readArchive } from "symgraft";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";
import { open, project, RETRIES, SHOP } from "./support.mjs";

const addresses = ({ results }) => results.map((result) => result.address);

test("test conditions select just the bounded retry, in Python and in TypeScript", async (t) => {
  const { ws } = await inMemory(t, RETRIES);
  const conditions = [
    { id: "bounded", test: "bounded_loop" },
    { id: "timeout", test: "catches", value: "TimeoutError", inside: "loop" },
    { id: "sleeps", test: "calls", value: "^sleep$", inside: "catch" },
  ];
  for (const [path, id, lines] of [
    ["net.py", "net.py:fetch_with_retry:4", [5, 8, 9]],
    ["net.ts", "net.ts:fetchWithRetry:1", [2, 5, 7]],
  ]) {
    const found = assertOk(await ws.call("code_search", { pattern: "(?i)retry", path, conditions }));
    assert.deepEqual([found.selected_ids, found.review_ids, found.excluded_count, found.complete], [[id], [], 2, true]);
    assert.deepEqual(found.results[0].answers, { bounded: "supported", timeout: "supported", sleeps: "supported" });
    assert.deepEqual(
      found.results[0].evidence.map((cited) => cited.line),
      lines,
    );
  }
});

/** A condition as `test value @inside`, code that meets it, and code that does not. */
const CASES = {
  ts: [
    [
      "calls ^db\\.query$",
      ["this.db?.query(1)", "`${db.query()}`", "xs.map(() => db.query())"],
      ["db.query", "'db.query()'", "/db.query()/"],
    ],
    ["calls ^Pool$", ["new Pool()"], ["let p: Pool"]],
    ["calls save @try", ["try { save() } catch {}"], ["try {} catch { save() }", "try {} finally { save() }"]],
    ["calls save @loop", ["while (save()) {}", "do { save() } while (a)"], ["for (const a of save()) {}"]],
    ["catches", ["try {} catch {}", "p.catch(log)"], ["try {} finally {}"]],
    [
      "catches Timeout",
      ["p.catch((e) => { if (isTimeout(e)) go() })"],
      ["try {} catch (e) { throw new TimeoutError(e) }", "try {} catch (e) { if (e.name === 'Timeout') go() }"],
    ],
    ["throws RangeError", ["throw new RangeError()"], ["new RangeError()", "throw new Error(RangeError)"]],
    ["references ^process\\.env$", ["process.env.HOME"], ["/* process.env */"]],
    ["references ^f$", ["f()"], ["g()"]],
    ["awaits fetch", ["await fetch(a)", "for await (const a of fetchAll()) {}"], ["fetch(a)", "await go(fetch)"]],
    ["returns null", ["return a ? b : null"], ["xs.map(() => { return null })", "xs.map(() => null)", "return 'null'"]],
    ["loop", ["for (;;) {}", "for (const a in b) {}"], ["xs.forEach(go)"]],
    [
      "bounded_loop",
      [
        "for (const a of b) {}",
        "while (n < 3) n += 1",
        "while (n--) {}",
        "while (true) { if (++n > 3) throw e }",
        "for (let i = 0; ; i++) { if (i === 3) break }",
      ],
      [
        "while (true) {}",
        "while (!done) n++",
        "while (n < 3) {}",
        "for (let i = 0; ; i++) { if (ok) return }",
        "while (a) { n++; for (;;) { if (n > 3) break } }",
      ],
    ],
  ],
  py: [
    ["calls ^time\\.sleep$", ["time.sleep(1)", 'f"{time.sleep(1)}"'], ['"time.sleep(1)"', "pass  # time.sleep(1)"]],
    ["calls save @loop", ["[save(x) for x in xs]"], ["for x in save(): pass", "for x in xs: pass\nelse: save()"]],
    [
      "catches KeyError",
      ["try: a\nexcept (OSError, KeyError) as e: b", "try: a\nexcept* KeyError: b"],
      ["try: a\nexcept OSError: raise KeyError", "try: a\nexcept: b"],
    ],
    [
      "throws KeyError",
      ["raise KeyError(a) from b", "try: a\nexcept KeyError: raise"],
      ["raise OSError from KeyError"],
    ],
    ["awaits", ["await a", "async with a: pass"], ["a"]],
    ["returns None", ["return None"], ["def g(): return None", "return a"]],
    [
      "bounded_loop",
      [
        "for a in b: pass",
        "while n < 3: n = n + 1",
        "while True:\n  n += 1\n  if n >= 3: raise E",
        "for n in count():\n  if n > 3: break",
      ],
      ["while True: pass", "for n in itertools.count(): pass", "while a is None: n += 1"],
    ],
  ],
};

const WRAP = {
  ts: (body) => `async function f() {\n${body}\n}\n`,
  py: (body) => `async def f():\n${body.replace(/^/gm, "    ")}\n`,
};

for (const [extension, cases] of Object.entries(CASES)) {
  test(`each test on .${extension} code, with near misses`, async (t) => {
    const { ws, write } = await inMemory(t, {});
    for (const [written, meeting, missing] of cases) {
      const [, kind, value, inside] = /^(\w+)(?: ([^@ ]+))?(?: @(\w+))?$/.exec(written);
      for (const body of [...meeting, ...missing]) {
        write({ [`a.${extension}`]: WRAP[extension](body) });
        const conditions = [{ id: "c", test: kind, value, inside }];
        const found = assertOk(await ws.call("code_search", { pattern: "^async", conditions }));
        const outcome = [found.selected_ids.length, found.excluded_count];
        assert.deepEqual(outcome, meeting.includes(body) ? [1, 0] : [0, 1], `${written}: ${body}`);
      }
    }
  });
}

test("parameters, decorators, expression bodies, and expected: false", async (t) => {
  const { ws } = await inMemory(t, {
    "a.ts":
      "class A {\n  @Get()\n  list({ page: { size } }, ...rest) {}\n  other() { xs.map((size) => 1); }\n}\nconst twice = (n) => double(n);\n",
    "b.py": '@app.route("/")\ndef view(*, size=1): pass\n\ndef plain(): pass\n',
  });
  const meeting = async (condition) =>
    addresses(await ws.call("code_search", { pattern: "\\w\\(", conditions: [{ id: "c", ...condition }] })).sort();
  assert.deepEqual(await meeting({ test: "parameter", value: "^size$" }), ["A.list", "view"]);
  assert.deepEqual(await meeting({ test: "decorator", value: "Get|^route$" }), ["A.list", "view"]);
  assert.deepEqual(await meeting({ test: "returns", value: "double" }), ["twice"]);
  assert.deepEqual(await meeting({ test: "parameter", expected: false }), ["A.other", "plain"]);
});

test("a hit widens to its function, class, type, constant or statement, once", async (t) => {
  const { ws } = await inMemory(t, {
    "a.ts": `import { hit } from "x";
const LIMIT = hit;
interface Options { hit: number; run(hit): void }
class Store {
  field = hit;
  /** A hit in the comment. */
  save() {}
  load() { return xs.map(() => hit + hit); }
}
if (hit) start();
`,
  });
  const found = assertOk(await ws.call("code_search", { pattern: "hit" }));
  assert.deepEqual(
    found.selected_ids.sort(),
    ["<module>:10", "LIMIT:2", "Options:3", "Store.load:8", "Store.save:7", "Store:4"].map((id) => `a.ts:${id}`),
  );
  assert.match(found.text, /1 matching line in imports/);
});

test("a syntax error makes an absence unknown", async (t) => {
  const { ws } = await inMemory(t, { "a.ts": "function f() {\n  go(;\n}\n" });
  const found = await ws.call("code_search", { pattern: "go", conditions: [{ id: "c", test: "loop" }] });
  assert.deepEqual([found.review_ids, found.complete], [["a.ts:f:1"], false]);
});

test("a query finds split and inflected names, and puts definitions before tests", async (t) => {
  const { ws } = await inMemory(t, {
    "src/headers.ts": "export function parseHTTPHeader(line) { return line.split(':'); }\nexport function other() {}\n",
    "src/server.ts": "export function serve() { parseHTTPHeader(a); }\n",
    "tests/headers.test.ts": 'test("parsing http headers", () => { parseHTTPHeader(a); parseHTTPHeader(b); });\n',
  });
  for (const query of ["parsing of HTTP headers", "parseHTTPHeader", "parse_http_header"]) {
    assert.equal(addresses(await ws.call("code_search", { query }))[0], "parseHTTPHeader", query);
  }
  assert.deepEqual(addresses(await ws.call("code_search", { query: "header", pattern: "serve" })), ["serve"]);
  const none = await ws.call("code_search", { query: "zebra" });
  assert.deepEqual([none.results, none.complete], [[], true]);
});

test("a query prefers the newest version unless it names another, and finds abbreviated names", async (t) => {
  const handler = "export function handleLogin() {}\n";
  const { ws } = await inMemory(t, {
    "api/v1/login.ts": handler,
    "api/v2/login.ts": handler,
    "config.ts": "export const Panel = memo(function Inner() { return draw(); });\n",
  });
  const best = async (query) => (await ws.call("code_search", { query })).selected_ids[0];
  assert.equal(await best("login handler"), "api/v2/login.ts:handleLogin:1");
  assert.equal(await best("v1 login handler"), "api/v1/login.ts:handleLogin:1");
  assert.equal(await best("configuration"), "config.ts:Panel:1");
  assert.equal(await best("draw"), "config.ts:Panel:1");
});

test("one hop of callers is added and marked, by imports and not by name alone", async (t) => {
  const { ws } = await inMemory(t, {
    ...SHOP,
    "a.ts": "export function send() { transmit(); }\nfunction near() { send(); }\n",
    "b.ts":
      'import { send as post } from "./a";\nexport function aliased() { post(); }\nfunction far() { aliased(); }\nfunction talks() { log("send()"); }\n',
    "c.ts": "function send() {}\nfunction unrelated() { send(); }\n",
  });
  const callers = async (pattern) =>
    (await ws.call("code_search", { pattern, expand_callers: true })).results.map((it) => [it.address, it.caller_of]);
  assert.deepEqual(await callers("transmit"), [
    ["send", undefined],
    ["near", ["a.ts:send:1"]],
    ["aliased", ["a.ts:send:1"]],
  ]);
  assert.deepEqual(await callers("100 - percent"), [
    ["apply_discount", undefined],
    ["Cart.total", ["shop/pricing.py:apply_discount:1"]],
  ]);
});

test("each cap makes the search incomplete, and says so", async (t) => {
  const { ws } = await inMemory(t, RETRIES);
  for (const [cap, count, cause] of [
    [{ limit: 2 }, 2, /4 more candidates/],
    [{ max_files: 1 }, 3, /max_files left out 1 file/],
  ]) {
    const found = assertOk(await ws.call("code_search", { pattern: "url", ...cap }));
    assert.deepEqual([found.results.length, found.complete], [count, false]);
    assert.match(found.text, cause);
  }
  assert.equal((await ws.call("code_search", { pattern: "url", limit: 6 })).complete, true);
});

test("bad input is refused with its cause", async (t) => {
  const { ws } = await inMemory(t, { ...RETRIES, "a.md": "x" });
  const search = (...conditions) => ws.call("code_search", { pattern: "nothing", conditions });
  assertFails(await ws.call("code_search", {}), "invalid_input", "pattern");
  assert.match((await ws.call("code_search", { pattern: "x", path: "a.md" })).text, /incomplete.*no source file/s);
  assertFails(await search({ id: "a" }), "invalid_input", "either");
  assertFails(await search({ id: "a", test: "call" }), "invalid_input", "calls");
  assertFails(await search({ id: "a", test: "calls", value: "(" }), "invalid_input", "unclosed");
  assertFails(await search({ id: "a", test: "loop" }, { id: "a", test: "calls" }), "invalid_input", "another");
  assertFails(await search({ id: "a", statement: "It retries." }), "needs_context", "context.goal");
});

test("read_code by id gives the code as it was seen, also in a later process, and protects a newer edit", async (t) => {
  const { call, ws, write, root, cacheDir } = await project(t, SHOP);
  const { results, archive } = await call("code_search", { pattern: "100 -" });
  const [{ source_id: id, source_sha256 }] = results;
  const fresh = await call("read_code", { id });
  assert.deepEqual([fresh.content, fresh.changed], [SHOP["shop/pricing.py"].trimEnd(), false]);
  assert.equal(createHash("sha256").update(fresh.content).digest("hex"), source_sha256);

  write({ "shop/pricing.py": `import os\n${SHOP["shop/pricing.py"]}` });
  assert.match((await call("read_code", { id })).text, /file has changed.*the same, now at line 2/);
  write({ "shop/pricing.py": "def apply_discount(price, percent):\n    return 0\n" });
  const later = await open(t, root, { cacheDir });
  const old = assertOk(await later.call("read_code", { id }));
  assert.deepEqual([old.content, old.version, old.changed], [fresh.content, fresh.version, true]);
  const edit = { path: "shop/pricing.py", action: "set_body", name: "apply_discount", newCode: "return 1" };
  assertFails(await later.call("ast_edit", edit), "stale");

  write({ "shop/pricing.py": null });
  assert.match((await call("read_code", { id })).text, /gone/);
  assert.deepEqual(
    (await listArchives(later.host)).map((it) => [it.id, it.selected]),
    [[archive, 1]],
  );
  assert.equal((await readArchive(later.host, archive)).candidates[0].source, fresh.content);
  await assert.rejects(readArchive(later.host, "../index"), { code: "not_found" });
  assertFails(await ws.call("read_code", { id: "a.ts:f:1" }), "not_found");
});

test("archives are bounded", async (t) => {
  const { call, ws } = await project(t, SHOP);
  let newest;
  for (let round = 0; round < 105; round++) newest = (await call("code_search", { pattern: "price" })).archive;
  const kept = await listArchives(ws.host);
  assert.deepEqual([kept.length, kept[0].id], [100, newest]);
});
