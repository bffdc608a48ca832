import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { tools } from "symgraft";
import { root as checkout } from "../../scripts/lib/process.mjs";
import { readTree, scratchFolder } from "../support/workspace.mjs";
import { CLI, isRunning, run, SHOP, start, succeed, until, userEnv, version, WAITING } from "./support.mjs";

const ONE = "export function one() {\n  return 1;\n}\n";
const PATCH = "--- a/a.ts\n+++ b/a.ts\n@@ -1,3 +1,3 @@\n export function one() {\n-  return 1;\n+  return 'é';\n }\n";

function project(t, files = SHOP) {
  const root = scratchFolder(t, files);
  const cache = ["--cache-dir", scratchFolder(t)];
  const cli = async (args, status, options) => {
    const ran = await run(process.execPath, [CLI, ...args, ...cache], { cwd: root, ...options });
    assert.equal(ran.status, status, `symgraft ${args.join(" ")}\n${ran.stdout}${ran.stderr}`);
    return ran;
  };
  const json = async (args, status, options) => JSON.parse((await cli([...args, "--json"], status, options)).stdout);
  return { root, cli, json, read: (path) => readFileSync(join(root, path), "utf8") };
}

test("--help, --version and the tool list", async (t) => {
  const { cli, json } = project(t, {});
  assert.equal((await cli(["--version"], 0)).stdout, `${version}\n`);
  const { stdout } = await cli(["--help"], 0);
  for (const name of ["call", "map", "outline", "read", "search", "refs", "edit", "patch", "archive", "mcp"]) {
    assert.match(stdout, new RegExp(`^  ${name} `, "m"));
  }
  assert.match((await cli(["edit", "--help"], 0)).stdout, /--dry-run.*Examples/s);
  assert.deepEqual((await json(["tools"], 0)).tools, JSON.parse(JSON.stringify(tools)));
});

test("a wrong command line exits with 1, names the cause and changes nothing", async (t) => {
  const { cli, json, read } = project(t, { "a.ts": ONE });
  const setBody = ["edit", "a.ts", "set_body", "one"];
  for (const [args, cause] of [
    [["outlin", "a.ts"], /Did you mean `outline`/],
    [[...setBody, "--code", "return 2;", "--dryrun"], /Did you mean `--dry-run`/],
    [[...setBody, "--code", "--dry-run"], /--code needs a value/],
    [[...setBody, "--code", "return", "2;"], /Unexpected argument `2;`/],
    [[...setBody, "--code", "-"], /Standard input is empty/],
    [["outline"], /<path> is missing/],
    [["outline", "a.ts", "--root", "nowhere"], /not_found: nowhere is not a folder/],
    [["call", "outline", "{path"], /not valid JSON/],
    [["patch", "missing.patch"], /not_found: missing.patch/],
  ]) {
    const { stdout, stderr } = await cli(args, 1);
    assert.match(stderr, cause);
    assert.equal(stdout, "");
  }
  assert.equal((await json(["nothing"], 1)).error.code, "invalid_input");
  assert.equal(read("a.ts"), ONE);
});

test("call takes JSON as an argument or on standard input, under --root", async (t) => {
  const { root, cli, json, read } = project(t, { "ä b/a.ts": ONE });
  const outline = await cli(["--root", root, "call", "outline", '{"path":"ä b/a.ts"}'], 0, { cwd: checkout });
  assert.match(outline.stdout, /^1-3 one: /m);
  const edit = { path: "ä b/a.ts", action: "set_body", name: "one", newCode: "return 2;" };
  const input = JSON.stringify(edit);
  assert.equal((await json(["call", "ast_edit", "-", "--read-only"], 1, { input })).error.code, "not_allowed");
  assert.equal((await json(["call", "ast_edit", "-"], 0, { input: `\ufeff${input}\r\n` })).changed, true);
  assert.equal(read("ä b/a.ts"), ONE.replace("1", "2"));
});

test("outline and read are never cut, and read gives a pipe the code alone", async (t) => {
  const big = Array.from({ length: 900 }, (_, index) => `function f${index}() {}\n`).join("");
  const { cli } = project(t, { "big.js": big });
  assert.match((await cli(["outline", "big.js"], 0)).stdout, /f899: function f899\(\)\n$/);
  assert.equal((await cli(["read", "big.js"], 0)).stdout, big);
  assert.equal((await cli(["read", "big.js", "f7"], 0)).stdout, "function f7() {}\n");
  assert.equal((await cli(["read", "big.js", "--lines", "2-3"], 0)).stdout, "function f1() {}\nfunction f2() {}\n");
});

test("edit shows the diff once, in colour only when asked, and a dry run writes nothing", async (t) => {
  const { cli, read } = project(t, { "a.ts": ONE });
  const args = ["edit", "a.ts", "insert_statement", "one", "--index", "-1", "--code", "-"];
  const dry = await cli([...args, "--dry-run"], 0, { input: "log();\n" });
  assert.equal(dry.stdout.match(/^\+ {2}log\(\);$/gm).length, 1);
  assert.match(dry.stdout, /Dry run, nothing written/);
  assert.equal(read("a.ts"), ONE);
  const { stdout } = await cli(args, 0, { input: "log();\n", env: userEnv({ FORCE_COLOR: "1" }) });
  assert.ok(stdout.includes("\x1b[32m+  log();\x1b[0m\n"), stdout);
  assert.equal(read("a.ts"), ONE.replace("  return", "  log();\n  return"));
  assert.match((await cli(["edit", "a.ts", "set_body", "one", "-c", "return (;"], 1)).stderr, /^syntax_error/);
});

test("patch reads a file or standard input, as people save them", async (t) => {
  const utf16 = Buffer.from(`\ufeff${PATCH.replaceAll("\n", "\r\n")}`, "utf16le");
  for (const [args, input] of [[["fix.patch"]], [[], PATCH], [["-"], `\ufeff${PATCH}`]]) {
    const { cli, read } = project(t, { "a.ts": ONE, "fix.patch": utf16 });
    await cli(["patch", ...args], 0, { input });
    assert.equal(read("a.ts"), ONE.replace("1", "'é'"));
  }
  const { cli } = project(t, { "a.ts": ONE });
  assert.match((await cli(["patch"], 1, { input: Buffer.from(PATCH, "latin1") })).stderr, /unsupported_encoding/);
});

test("map, search and refs exit with 0 when whole, and with 2 when partial or unresolved", async (t) => {
  const { cli, json } = project(t, { ...SHOP, "src/any.js": "export const sum = (x) => x.total();\n" });
  assert.match((await cli(["map"], 0)).stdout, /class Cart/);
  assert.equal((await json(["map", "--max-tokens", "120", "--focus", "src/cart.ts"], 2)).complete, false);
  assert.match((await cli(["search", "-i", "tax_percent", "src"], 0)).stdout, /src\/pricing\.ts/);
  assert.equal((await json(["search", "Cents", "--limit", "2"], 2)).matches.length, 2);
  assert.match((await cli(["refs", "src/pricing.ts", "addTax"], 0)).stdout, /Cart\.total/);
  assert.ok((await json(["refs", "src/cart.ts", "Cart.total"], 2)).uncertain.some(({ path }) => path === "src/any.js"));
});

test("a terminal gets progress and colour, and no escape sequence from a file", async (t) => {
  const { cli } = project(t, { "a.ts": `// \x1b]0;title\x07\n${ONE}` });
  const terminal = "process.stdout.isTTY=process.stderr.isTTY=true";
  const env = userEnv({ TERM: "xterm", NODE_OPTIONS: `--import=data:text/javascript,${terminal}` });
  const { stderr } = await cli(["map"], 0, { env });
  assert.ok(stderr.includes("Reading files") && stderr.endsWith("\r\x1b[K"), stderr);
  assert.equal((await cli(["map"], 0)).stderr, "");
  const { stdout } = await cli(["edit", "a.ts", "set_async", "one"], 0, { env });
  assert.ok(stdout.includes(" // ␛]0;title␇\n\x1b[31m-export function"), stdout);
});

test("a later process opens a search's archive, and sees the code as it was", async (t) => {
  const { cli, json } = project(t);
  assert.match((await cli(["archive", "list"], 0)).stdout, /No search/);
  const conditions = JSON.stringify([{ id: "loop", test: "bounded_loop" }]);
  const { archive, selected_ids } = await json(["search", "TimeoutError", "--conditions", conditions], 0);
  assert.deepEqual(selected_ids, ["src/payments.ts:chargeCard:12"]);
  await cli(["edit", "src/payments.ts", "set_body", "chargeCard", "--code", 'return "";'], 0);
  assert.ok((await cli(["archive", "list"], 0)).stdout.includes(archive));
  assert.match((await cli(["archive", "list", archive], 0)).stdout, /excluded +src\/payments\.ts:logRetry/);
  assert.match((await cli(["archive", "read", archive, selected_ids[0]], 0)).stdout, /attempt <= 3/);
  assert.match((await cli(["archive", "read", archive, "no:such:1"], 1)).stderr, /^not_found/);
});

test("a command that is left running exits with 2, and Ctrl-C stops one", async (t) => {
  const { root, json, read } = project(t, WAITING);
  const input = { command: "node wait.mjs" };
  const { child, ended } = start(process.execPath, [CLI, "call", "run_command", JSON.stringify(input)], { cwd: root });
  await until(() => existsSync(join(root, "pid")), "the command has started");
  child.kill("SIGINT");
  assert.notEqual((await ended).status, 0);
  await until(() => !isRunning(Number(read("pid"))), "the command has stopped");
  assert.equal((await json(["call", "run_command", JSON.stringify({ ...input, wait_ms: 1 })], 2)).status, "running");
});

test("the demo outlines, edits and is refused, on a copy of the sample", async () => {
  const demo = 'import("./scripts/lib/demo.mjs").then(({ showDemo }) => showDemo())';
  const stdout = await succeed(process.execPath, ["-e", demo], { cwd: checkout });
  assert.match(stdout, /Cart\.total: total\(\).*\+ {2}total\(discount = 0\).*syntax_error.*as it was/s);
  assert.deepEqual(readTree(join(checkout, "examples/shop")), SHOP);
});
