// A server that is missing, slow, dead or wrong never gives a clean bill, never damages a file, and never stays behind.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { assertFails, assertOk, inMemory, onDisk, scratchFolder } from "../support/workspace.mjs";

const SERVER = fileURLToPath(new URL("./faulty-server.mjs", import.meta.url));
const FILES = { "a.go": "package a\n\nfunc total() int { return 1 }\n", "b.go": "package a\n\nvar n = total()\n" };
const EDIT = { path: "a.go", action: "set_body", name: "total", newCode: "return 2", check_types: true };
const RENAME = { path: "a.go", action: "rename_global", name: "total", value: "sum" };

async function withServer(t, fault, options) {
  const log = join(scratchFolder(t, {}), "pids");
  const languageServers = { go: { command: [process.execPath, SERVER, fault, log] } };
  const started = () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n").map(Number) : []);
  const opened = await onDisk(t, FILES, { languageServers, ...options });
  const diagnose = (call) => opened.ws.call("get_diagnostics", { path: "a.go" }, call);
  return { ...opened, languageServers, started, diagnose };
}

function isAlive(pid) {
  try {
    return (
      process.kill(pid, 0) &&
      !/\) Z /.test(process.platform === "linux" ? readFileSync(`/proc/${pid}/stat`, "utf8") : "")
    );
  } catch {
    return false;
  }
}

async function until(holds) {
  for (let tries = 0; !holds(); tries++) {
    assert.ok(tries < 600, `never: ${holds}`);
    await sleep(50);
  }
}

function assertUnchecked(result, cause) {
  assert.ok(
    assertOk(result).unchecked.some(({ path, reason }) => path === "a.go" && cause.test(reason)),
    result.text,
  );
  assert.notEqual(result.complete, true);
  assert.doesNotMatch(result.text, /No (new )?type errors/);
}

const FAULTS = { noise: /does not speak LSP/, nonsense: /form that LSP/, null: /form that LSP/, crash: /exit code 3/ };
for (const [fault, cause] of Object.entries({ ...FAULTS, hang: /in time/, mute: /in time/, indexing: /in time/ })) {
  test(`with a server's ${fault} the edit is made, and named as unchecked`, async (t) => {
    const { ws, read } = await withServer(t, fault, fault in FAULTS ? {} : { languageServerTimeoutMs: 1500 });
    assertUnchecked(await ws.call("ast_edit", EDIT), cause);
    assert.match(read("a.go"), /return 2/);
  });
}

test("no server starts where commands are off, or where there is none", async (t) => {
  for (const options of [{ commands: false }, { readOnly: true }, { languageServers: false }]) {
    const { diagnose, started } = await withServer(t, "none", options);
    assertUnchecked(await diagnose(), /off/);
    assert.deepEqual(started(), []);
  }
  for (const [command, cause] of [
    [["no-such-server"], /not found/],
    ["gopls", /give a list/],
  ]) {
    const { diagnose } = await withServer(t, "none", { languageServers: { go: { command } } });
    assertUnchecked(await diagnose(), cause);
  }
  assertUnchecked(await (await inMemory(t, FILES)).ws.call("ast_edit", EDIT), /can run here/);
});

test("a server that crashed or hangs is replaced", async (t) => {
  for (const fault of ["crash", "hang"]) {
    const { diagnose, started } = await withServer(t, fault);
    const wait = () => ({ waitUntil: Date.now() + (started().length < 2 && fault === "hang" ? 1500 : 30_000) });
    let result = await diagnose(wait());
    assert.equal(result.complete, false);
    for (let tries = 0; tries < 5 && !result.complete; tries++) result = await diagnose(wait());
    assert.deepEqual([result.complete, started().map(isAlive)], [true, [false, true]]);
  }
});

test("a wait is reported and can be cancelled, and an edit that is made says so", async (t) => {
  const { ws, read, diagnose } = await withServer(t, "indexing");
  const cancelling = () => {
    const controller = new AbortController();
    return {
      signal: controller.signal,
      onProgress: ({ message }) => message.endsWith(": Indexing") && controller.abort(),
    };
  };
  assertFails(await diagnose(cancelling()), "cancelled");
  assertUnchecked(await ws.call("ast_edit", EDIT, cancelling()), /cancelled/);
  assert.match(read("a.go"), /return 2/);
});

test("a server stops when idle, and with its workspace", async (t) => {
  const idle = await withServer(t, "none", { languageServerIdleMs: 50 });
  assert.equal((await idle.diagnose()).complete, true);
  await until(() => !idle.started().some(isAlive));
  assert.equal((await idle.diagnose()).complete, true);
  const closed = await withServer(t, "none");
  await closed.diagnose();
  await closed.ws.close();
  assert.deepEqual(closed.started().map(isAlive), [false]);
});

for (const ending of ['process.kill(process.pid, "SIGKILL")', "// It never closes the workspace."]) {
  test(`a server ends with a host that ends so: ${ending}`, async (t) => {
    const { root, languageServers, started } = await withServer(t, "none");
    const script = `const ws = await (await import("symgraft")).openWorkspace(process.argv[1], JSON.parse(process.argv[2]));
      await ws.call("get_diagnostics", { path: "a.go" });
      ${ending}`;
    await once(
      spawn(process.execPath, ["--input-type=module", "-e", script, root, JSON.stringify({ languageServers })]),
      "exit",
    );
    assert.equal(started().length, 1);
    await until(() => !started().some(isAlive));
  });
}

for (const [fault, code] of Object.entries({
  outside: "outside_workspace",
  dependency: "protected_path",
  shifted: "stale",
  past: "stale",
})) {
  test(`a rename whose answer is ${fault} is refused`, async (t) => {
    const { ws, tree } = await withServer(t, fault);
    const before = tree();
    assertFails(await ws.call("ast_edit", RENAME), code);
    assert.deepEqual(tree(), before);
  });
}

test("a use that the server leaves out makes the rename incomplete", async (t) => {
  const { ws } = await withServer(t, "none");
  const { complete, uncertain } = assertOk(await ws.call("ast_edit", RENAME));
  assert.deepEqual([complete, uncertain.map(({ path }) => path)], [false, ["b.go"]]);
});
