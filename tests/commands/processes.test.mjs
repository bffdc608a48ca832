// Starting, waiting for and stopping real processes.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CommandMonitor } from "symgraft";
import { assertFails, inMemory, scratchFolder } from "../support/workspace.mjs";
import { eventually, isAlive, node, PATIENT, pidIn, project } from "./support.mjs";

/** Each way in which a descendant gets away from its shell. Each ends by itself after ten minutes. */
const FAMILY = `
const { spawn } = require("node:child_process");
const child = (name, options, first = "") =>
  spawn("/bin/sh", ["-c", \`\${first} echo $$ > \${name}.pid; exec /bin/sleep 600\`], { stdio: "ignore", ...options }).unref();
child("plain");
child("session", { detached: true });
child("bare", { detached: true, env: {}, stdio: "inherit" });
if (process.argv[2] === "stubborn") child("stubborn", { detached: true }, "trap '' TERM;");
`;

async function family(root, ...more) {
  const names = ["plain", "session", ...(process.platform === "linux" ? ["bare"] : []), ...more];
  return Promise.all(names.map((name) => pidIn(root, `${name}.pid`)));
}

test("a failing command is a result, with its code and both streams", async (t) => {
  const { run } = await project(t);
  const result = await run("echo out; echo err > /dev/stderr; exit 3");
  const { status, exit_code, stdout, stderr, output_truncated } = result;
  assert.deepEqual([status, exit_code, stdout, stderr, output_truncated], ["exited", 3, "out\n", "err\n", false]);
  const killed = await run("kill -KILL $$");
  assert.deepEqual([killed.exit_code, killed.signal, killed.observation.kind], [137, "SIGKILL", "unknown"]);
  const missing = await run("no-such-program --help");
  assert.equal(missing.observation.kind, "command_not_found");
  assert.match(missing.observation.next, /`no-such-program`/);
});

test("a command that is too long fails to start, and the next one runs", async (t) => {
  const { run } = await project(t);
  const result = await run(`echo ${"a".repeat(4_000_000)}`);
  assert.deepEqual([result.status, result.exit_code], ["failed_to_start", null]);
  assert.match(result.text, /too long/);
  assert.equal((await run("echo next")).stdout, "next\n");
});

test("there is no stdin, no terminal, no pager and nothing of the parent's test runner", async (t) => {
  const { run } = await project(t);
  assert.equal((await run("cat; read -r answer || echo none")).stdout, "none\n");
  assert.notEqual((await run("read -r answer < /dev/tty")).exit_code, 0);
  const shown = await run('echo "$GIT_PAGER $GIT_TERMINAL_PROMPT [$NODE_TEST_CONTEXT] $CI $MINE"', {
    env: { MINE: "é 'a'", CI: 0 },
  });
  assert.equal(shown.stdout, "cat 0 [] 0 é 'a'\n");
});

test("env is a list or an object, also as JSON", async (t) => {
  const { ws, run } = await project(t);
  const [list, object] = [["A=a=1", "CI="], { A: "a=1", CI: "" }];
  for (const env of [list, object, JSON.stringify(list), JSON.stringify(object)]) {
    assert.equal((await run('echo "$A [$CI]"', { env })).stdout, "a=1 []\n");
  }
  assert.equal((await run("echo $A", { env: "A={}" })).stdout, "{}\n");
  for (const env of [["A"], ["=a"], [{ A: "a" }], 3]) {
    assertFails(await ws.call("run_command", { command: "true", env }), "invalid_input", "env");
  }
});

test("cwd must be a folder inside the root", async (t) => {
  const { ws, run, root } = await project(t, { "a dïr/a.txt": "" });
  symlinkSync(scratchFolder(t), join(root, "out"));
  for (const cwd of ["a dïr", ".\\a dïr\\", join(root, "a dïr")]) {
    assert.equal((await run("pwd -P", { cwd })).stdout, `${realpathSync(root)}/a dïr\n`);
  }
  const refused = (input) => ws.call("run_command", { command: "true", ...input });
  for (const cwd of ["..", "/", "out"]) assertFails(await refused({ cwd }), "outside_workspace");
  for (const cwd of ["none", "a dïr/a.txt"]) assertFails(await refused({ cwd }), "not_found", "cwd");
  for (const input of [{ command: " " }, { command: "a\0" }, { env: { "A=1": "" } }, { timeout_ms: 0 }]) {
    assertFails(await refused(input), "invalid_input");
  }
});

test("where commands are off, nothing runs", async (t) => {
  const off = await project(t, {}, { commands: false });
  const readOnly = await project(t, {}, { readOnly: true });
  for (const { ws, tree } of [off, readOnly, await inMemory(t, {})]) {
    assertFails(await ws.call("run_command", { command: "echo > ran" }), "not_allowed");
    assertFails(await ws.call("command_status", { handle: "cmd-1", action: "poll" }), "not_allowed");
    assert.deepEqual(tree(), {});
  }
});

test("a slow command returns `running`, and a poll gives its end", async (t) => {
  const { ws, run, status, write } = await project(t);
  const first = await run("printf 'Waiting: '; until [ -e go ]; do sleep 0.05; done; echo done", { wait_ms: 0 });
  assert.deepEqual([first.status, first.exit_code, first.observation.kind], ["running", null, "running"]);
  await eventually(
    "the prompt showed",
    async () => (await status(first, "poll", { wait_ms: 10 })).stdout === "Waiting: ",
  );
  assert.equal((await status(first, "read")).content, "Waiting: ");
  write({ go: "" });
  const last = await status(first, "poll", { wait_ms: PATIENT.wait_ms });
  assert.deepEqual([last.status, last.stdout], ["exited", "Waiting: done\n"]);
  assert.deepEqual(await status(first, "cancel"), last);
  assertFails(await ws.call("command_status", { handle: "cmd-9", action: "poll" }), "not_found", first.handle);
});

test("a timeout stops the command, also after the call has returned", async (t) => {
  const { run, status } = await project(t);
  const result = await run("sleep 600", { timeout_ms: 50 });
  assert.deepEqual([result.status, result.exit_code, result.observation.kind], ["timed_out", null, "timed_out"]);
  const left = await run("sleep 600", { timeout_ms: 200, wait_ms: 0 });
  assert.equal((await status(left, "poll", { wait_ms: PATIENT.wait_ms })).status, "timed_out");
});

test("a cancel stops every descendant, by force if need be, and no other process", async (t) => {
  const { run, status, root } = await project(t, { "family.cjs": FAMILY });
  const other = await run("echo $$ > other.pid; exec sleep 600", { wait_ms: 0 });
  const started = await run(
    `trap 'echo tidied' TERM; ${node} family.cjs stubborn; echo $$ > shell.pid; sleep 600 & wait`,
    {
      wait_ms: 0,
    },
  );
  const pids = await family(root, "stubborn", "shell");
  assert.ok(pids.every(isAlive));
  const result = await status(started, "cancel");
  assert.deepEqual([result.status, result.stdout, result.warnings], ["cancelled", "tidied\n", []]);
  assert.deepEqual(pids.filter(isAlive), []);
  assert.ok(isAlive(await pidIn(root, "other.pid")));
  assert.equal((await status(other, "poll", { wait_ms: 0 })).status, "running");
});

test("an aborted signal stops a run, but only the waiting of a poll", async (t) => {
  const { ws, run, status, root, tree } = await project(t);
  const before = await ws.call("run_command", { command: "echo > ran" }, { signal: AbortSignal.abort() });
  assertFails(before, "cancelled");
  assert.deepEqual(tree(), {});

  const abort = new AbortController();
  const call = run("echo $$ > a.pid; exec sleep 600", {}, { signal: abort.signal });
  const pid = await pidIn(root, "a.pid");
  abort.abort();
  assert.equal((await call).status, "cancelled");
  assert.equal(isAlive(pid), false);

  const { handle } = await run("sleep 600", { wait_ms: 0 });
  const poll = ws.call("command_status", { handle, wait_ms: 300_000 }, { signal: AbortSignal.timeout(20) });
  assertFails(await poll, "cancelled");
  assert.equal((await status({ handle }, "poll", { wait_ms: 0 })).status, "running");
});

test("a call ends with its shell; background children go on logging until close()", async (t) => {
  const { ws, run, status, root, write } = await project(t, { "family.cjs": FAMILY });
  const result = await run(`${node} family.cjs; (until [ -e go ]; do sleep 0.05; done; echo late) & echo early`);
  assert.deepEqual([result.status, result.stdout], ["exited", "early\n"]);
  const pids = await family(root);
  write({ go: "" });
  await eventually("the late line was logged", async () => (await status(result, "read")).content === "early\nlate\n");
  assert.equal((await run("yes & echo started >&2")).stderr, "started\n");

  const waiting = run("echo $$ > waiting.pid; exec sleep 600");
  pids.push(await pidIn(root, "waiting.pid"));
  assert.ok(pids.every(isAlive));
  await ws.close();
  assert.equal((await waiting).status, "cancelled");
  assert.deepEqual(pids.filter(isAlive), []);
});

test("a command that is asked for as the workspace closes never starts", async (t) => {
  const { ws, tree } = await project(t);
  const call = ws.call("run_command", { command: "echo > ran" });
  await ws.close();
  assertFails(await call, "not_allowed");
  assert.deepEqual(tree(), {});
});

/** A program of its own that uses the library, with its own temporary folder. */
function hostProgram(t, body, env = {}) {
  const root = scratchFolder(t, { "family.cjs": FAMILY });
  const temporary = join(root, "tmp");
  mkdirSync(temporary);
  const script = `import assert from "node:assert/strict"; import { readdirSync, rmSync } from "node:fs";
    import { openWorkspace } from ${JSON.stringify(import.meta.resolve("symgraft"))};
    const ws = await openWorkspace(${JSON.stringify(root)});
    const run = (command, input) => ws.call("run_command", { command, wait_ms: 300000, ...input });
    const files = () => readdirSync(process.env.TMPDIR, { recursive: true });
    ${body}`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", script], {
    env: { ...process.env, TMPDIR: temporary, ...env },
    stdio: ["pipe", "inherit", "inherit"],
  });
  t.after(() => child.kill("SIGKILL"));
  return { root, temporary, child, exit: once(child, "exit") };
}

for (const [how, end] of [
  ["has nothing more to do", (child) => child.stdin.end()],
  ["is interrupted", (child) => child.kill("SIGINT")],
  ["is killed", (child) => child.kill("SIGKILL")],
]) {
  test(`commands and logs go when the host program ${how}`, async (t) => {
    const command = `echo logged; ${node} family.cjs; echo $$ > shell.pid; exec sleep 600`;
    const { root, temporary, child, exit } = hostProgram(
      t,
      `await run("echo first"); await run(${JSON.stringify(command)}, { wait_ms: 0 }); process.stdin.resume();`,
    );
    const pids = await family(root, "shell");
    assert.equal(readdirSync(temporary).length, 1);
    end(child);
    await exit;
    await eventually("all was cleaned up", () => !pids.some(isAlive) && readdirSync(temporary).length === 0);
  });
}

test("handles, logs and descriptors stay bounded, and close() removes the logs", async (t) => {
  const { exit } = hostProgram(
    t,
    `const many = async (count) => { for (let index = 0; index < count; index++) assert.equal((await run("echo a")).stdout, "a\\n"); };
    await many(110);
    const descriptors = readdirSync("/dev/fd").length;
    await many(40);
    assert.ok(readdirSync("/dev/fd").length <= descriptors + 2);
    assert.equal(files().length, 1 + 100);
    const read = (handle) => ws.call("command_status", { handle, action: "read" });
    assert.equal((await read("cmd-50")).error.code, "not_found");
    assert.equal((await read("cmd-51")).content, "a\\n");
    await ws.close();
    assert.deepEqual(files(), []);`,
  );
  assert.deepEqual(await exit, [0, null]);
});

test("what background children write counts towards the bound of the logs, and costs no handle", async (t) => {
  const flood = `(until [ -e go ]; do sleep 0.05; done; yes ${"x".repeat(999)} | head -n 60000; echo last) &`;
  const { exit } = hostProgram(
    t,
    `const { statSync, writeFileSync } = await import("node:fs");
    const started = [];
    while (started.length < 5) started.push(await run(${JSON.stringify(flood)}));
    writeFileSync(ws.host.root + "/go", "");
    for (const { handle } of started) {
      const end = () => ws.call("command_status", { handle, start_line: -1, wait_ms: 0 });
      for (let read; read?.content !== "last\\n"; await new Promise((resolve) => setTimeout(resolve, 100))) {
        read = await end();
        assert.ok(read.ok, read.text);
      }
    }
    const sizes = files().slice(1).map((file) => statSync(process.env.TMPDIR + "/" + file).size);
    const mib = sizes.reduce((sum, size) => sum + size) / 2 ** 20;
    assert.ok(mib > 250 && mib <= 256, mib + " MiB");
    await ws.close();`,
  );
  assert.deepEqual(await exit, [0, null]);
});

test("with Node's own pipes and no temporary folder, commands still run", async (t) => {
  const { exit } = hostProgram(
    t,
    `rmSync(process.env.TMPDIR, { recursive: true });
    const result = await run("echo out; echo err >&2; sleep 600 & exit 4");
    assert.deepEqual([result.exit_code, result.stdout, result.stderr], [4, "out\\n", "err\\n"]);
    const long = await run("seq 300000");
    assert.match(long.stdout, /\\n300000$/);
    assert.match((await ws.call("command_status", { handle: long.handle, start_line: 1 })).text, /were not kept/);
    await ws.close();`,
  );
  assert.deepEqual(await exit, [0, null]);
});

test("a monitor lists, follows and stops commands, and warnings reach the result", async (t) => {
  const commandMonitor = new CommandMonitor();
  const events = [];
  commandMonitor.subscribe(({ type, command }) => events.push(`${type} ${command.status}`));
  const { run, write } = await project(t, {}, { commandMonitor, commandWarnings: async () => ["a.ts is unsaved"] });
  const progress = [];
  const command = "echo one; until [ -e go ]; do sleep 0.05; done; echo two; sleep 600";
  const call = run(command, {}, { onProgress: ({ message }) => progress.push(message) });
  await eventually("it started", () => commandMonitor.running().length === 1);
  const [view] = commandMonitor.running();
  assert.deepEqual([view.command, view.cwd], [command, "."]);
  let followed = "";
  view.follow((text) => {
    followed += text;
  });
  write({ go: "" });
  await eventually("both lines came", () => followed === "one\ntwo\n");
  await view.stop();
  const result = await call;
  assert.deepEqual([result.status, result.warnings], ["cancelled", ["a.ts is unsaved"]]);
  assert.match(result.text, /Warning: a\.ts is unsaved/);
  assert.deepEqual([events, commandMonitor.running()], [["started running", "ended cancelled"], []]);
  assert.match(progress[0], /^echo one/);
});
