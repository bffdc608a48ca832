// `symgraft mcp`, through the official client.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { tools } from "symgraft";
import { packagePath } from "../support/corpus.mjs";
import { inMemory, scratchFolder } from "../support/workspace.mjs";
import { CLI, connect, isRunning, run, SHOP, start, until, version, WAITING } from "./support.mjs";

const EDIT = { path: "src/money.ts", action: "set_body", name: "percentOf", newCode: "return 0;" };

async function serve(t, files, flags = [], options = {}) {
  const root = scratchFolder(t, files);
  const args = [CLI, "mcp", "--root", root, "--cache-dir", scratchFolder(t), ...flags];
  const client = await connect(t, process.execPath, args, options);
  return {
    client,
    root,
    call: (name, input, callOptions) => client.callTool({ name, arguments: input }, callOptions),
    names: async () => (await client.listTools()).tools.map((tool) => tool.name),
    read: (path) => readFileSync(join(root, path), "utf8"),
  };
}

test("it lists every tool with its own schema and annotations", async (t) => {
  const { client } = await serve(t, {});
  assert.equal(client.getServerVersion().version, version);
  const listed = (await client.listTools()).tools;
  const asDefined = ({ name, description, inputSchema, annotations }) => ({
    name,
    description,
    inputSchema,
    readOnly: annotations.readOnlyHint,
  });
  assert.deepEqual(listed.map(asDefined), JSON.parse(JSON.stringify(tools)));
  const hints = (name) => listed.find((tool) => tool.name === name).annotations;
  assert.deepEqual([hints("ast_edit").destructiveHint, hints("ast_edit").openWorldHint], [true, false]);
  assert.deepEqual([hints("outline").destructiveHint, hints("run_command").openWorldHint], [false, true]);
});

for (const mode of ["legacy", "auto"]) {
  test(`a result is the compact text and a failure has isError, with ${mode} version negotiation`, async (t) => {
    const { call, read } = await serve(t, SHOP, [], { clientOptions: { versionNegotiation: { mode } } });
    const { ws } = await inMemory(t, SHOP);
    const sloppy = { ...EDIT, newCode: null, new_code: "return 0;", dry_run: "false" };
    for (const input of [{ ...EDIT, newCode: "return (;" }, { ...EDIT, nmae: "x" }, sloppy]) {
      const [served, direct] = [await call("ast_edit", input), await ws.call("ast_edit", input)];
      assert.deepEqual(served.content, [{ type: "text", text: direct.text }]);
      assert.equal(served.isError, input !== sloppy);
      assert.equal(served.structuredContent, undefined);
    }
    assert.match(read("src/money.ts"), /return 0;/);
    assert.equal((await call("undo")).isError, false);
    assert.equal(read("src/money.ts"), SHOP["src/money.ts"].toString());
  });
}

test("--read-only and --no-commands neither list nor run what they forbid", async (t) => {
  const refused = (call) => call.then(({ isError }) => isError).catch((error) => /not found/.test(error.message));
  const readOnly = await serve(t, SHOP, ["--read-only"]);
  const changing = ["ast_edit", "apply_patch", "replace_all", "undo"];
  const running = ["run_command", "command_status"];
  const allBut = (names) => tools.map((tool) => tool.name).filter((name) => !names.includes(name));
  assert.deepEqual(await readOnly.names(), allBut([...changing, ...running]));
  assert.equal(await refused(readOnly.call("ast_edit", EDIT)), true);
  assert.equal(readOnly.read("src/money.ts"), SHOP["src/money.ts"].toString());

  const noCommands = await serve(t, SHOP, ["--no-commands"]);
  assert.deepEqual(await noCommands.names(), allBut(running));
  assert.equal(await refused(noCommands.call("run_command", { command: "echo ran > ran" })), true);
  assert.equal(existsSync(join(noCommands.root, "ran")), false);
});

test("progress is reported, and only rises", async (t) => {
  const files = Array.from({ length: 300 }, (_, index) => [`f${index}.ts`, `export function f${index}() {}\n`]);
  const { call } = await serve(t, Object.fromEntries(files));
  const steps = [];
  assert.equal((await call("repo_map", {}, { onprogress: (step) => steps.push(step) })).isError, false);
  assert.ok(steps.length > 0 && steps.every((step) => step.message));
  assert.ok(steps.every((step, index) => index === 0 || step.progress > steps[index - 1].progress));
});

test("cancelling a call stops its command, and the next call works", async (t) => {
  const { call, root, read } = await serve(t, WAITING);
  const controller = new AbortController();
  const running = call("run_command", { command: "node wait.mjs" }, { signal: controller.signal });
  await until(() => existsSync(join(root, "pid")), "the command has started");
  controller.abort();
  await assert.rejects(running);
  await until(() => !isRunning(Number(read("pid"))), "the command has stopped");
  assert.equal((await call("read_code", { path: "pid" })).isError, false);
});

test("when its input ends it stops its commands and exits, having written only messages", async (t) => {
  const root = scratchFolder(t, WAITING);
  const { child, ended } = start(process.execPath, [CLI, "mcp"], { cwd: root, input: null });
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "test", version: "1" };
  send({ id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } });
  send({ method: "notifications/initialized" });
  send({ id: 2, method: "tools/call", params: { name: "run_command", arguments: { command: "node wait.mjs" } } });
  await until(() => existsSync(join(root, "pid")), "the command has started").finally(() => child.stdin.end());
  const { status, stdout } = await ended;
  assert.equal(status, 0);
  for (const line of stdout.trimEnd().split("\n")) assert.equal(JSON.parse(line).jsonrpc, "2.0");
  await until(() => !isRunning(Number(readFileSync(join(root, "pid"), "utf8"))), "the command has stopped");
});

test("a message that is too large gets an error, wherever its id stands, and the server goes on", async (t) => {
  const huge = { edits: [{ path: "a.txt", old: "a", new: `"id":9}${"b".repeat(65 * 2 ** 20)}` }] };
  const { call, read } = await serve(t, { "a.txt": "a" });
  await assert.rejects(call("apply_patch", huge), /limit_exceeded.*64 MiB/);
  assert.deepEqual([(await call("read_code", { path: "a.txt" })).isError, read("a.txt")], [false, "a"]);

  const messages = [
    { jsonrpc: "2.0", id: 'a "b"', method: "tools/call", params: { name: "apply_patch", arguments: huge, id: 8 } },
    { jsonrpc: "2.0", id: 0, method: "ping" },
  ];
  const { child, ended } = start(process.execPath, [CLI, "mcp"], { cwd: scratchFolder(t), input: null });
  let answers = "";
  child.stdout.on("data", (bytes) => {
    answers += bytes;
  });
  child.stdin.write(messages.map((message) => `${JSON.stringify(message)}\r\n`).join(""));
  await until(() => answers.split("\n").length > 2, "both are answered").finally(() => child.stdin.end());
  const replies = (await ended).stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(
    replies.map(({ id, error }) => [id, error?.code]),
    [
      ['a "b"', -32600],
      [0, undefined],
    ],
  );
});

test("a long wait ends before the client's own timeout, with a handle to go on", async (t) => {
  const { call } = await serve(t, WAITING);
  const started = await call("run_command", { command: "node wait.mjs", wait_ms: 0 });
  assert.match(started.content[0].text, /handle cmd-1/);
  const results = await Promise.all([
    call("run_command", { command: "node wait.mjs", wait_ms: 600_000 }),
    call("command_status", { handle: "cmd-1", waitMs: "600000" }),
  ]);
  for (const { content } of results) assert.match(content[0].text, /^running .*handle cmd-\d.*Call command_status/s);
});

test("it answers a ping and a cancellation while it indexes", async (t) => {
  const args = [CLI, "mcp", "--root", packagePath("effect/src"), "--cache-dir", scratchFolder(t)];
  const client = await connect(t, process.execPath, args);
  /** Calls `react` once, when the first files are indexed. */
  const map = (react, options) => {
    const seen = [];
    const onprogress = ({ message }) => message === "Indexing" && seen.push(message) === 1 && react();
    return { seen, result: client.callTool({ name: "repo_map", arguments: {} }, { onprogress, ...options }) };
  };
  const controller = new AbortController();
  await assert.rejects(map(() => controller.abort(), { signal: controller.signal }).result);

  // The first build was stopped, so there is still much to index.
  let pong;
  const { seen, result } = map(() => {
    pong = client.ping().then(() => seen.length);
  });
  assert.equal((await result).isError, false);
  assert.ok((await pong) < seen.length, `the ping waited for all ${seen.length} steps`);
});

test("SIGTERM ends it, though its input is open", async (t) => {
  const { child, ended } = start(process.execPath, [CLI, "mcp"], { cwd: scratchFolder(t), input: null });
  child.stdout.once("data", () => child.kill("SIGTERM"));
  child.stdin.write('{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n');
  assert.equal((await ended).stderr, "");
});

test("a root that is no folder ends it at once, with the cause", async (t) => {
  const { status, stdout, stderr } = await run(process.execPath, [CLI, "mcp", "--root", join(scratchFolder(t), "no")]);
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /is not a folder/);
});
