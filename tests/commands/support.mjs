// What the tests of commands share.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { assertOk, onDisk } from "../support/workspace.mjs";

/** Long enough that a loaded machine never makes a call return early. */
export const PATIENT = { wait_ms: 300_000, timeout_ms: 300_000 };

export const node = JSON.stringify(process.execPath);

/** A workspace on disk, with `run` for a command to its end and `status` for a call on a handle. */
export async function project(t, files = {}, options = {}) {
  const workspace = await onDisk(t, files, options);
  const checked = (result) => {
    assert.ok(assertOk(result).text.isWellFormed());
    return result;
  };
  const run = async (command, input, callOptions) => {
    const result = checked(await workspace.ws.call("run_command", { command, ...PATIENT, ...input }, callOptions));
    assert.ok(result.text.length <= 8000, `${result.text.length} characters`);
    return result;
  };
  const status = async ({ handle }, action, input) =>
    checked(await workspace.ws.call("command_status", { handle, action, ...input }));
  return { ...workspace, run, status };
}

export async function eventually(what, isSo) {
  for (let tries = 0; tries < 2400; tries++) {
    if (await isSo()) return;
    await sleep(25);
  }
  assert.fail(`It never happened that ${what}.`);
}

/** The id that a process of the test wrote to a file. */
export async function pidIn(root, name) {
  const file = join(root, name);
  await eventually(`${name} was written`, () => existsSync(file) && readFileSync(file, "utf8").endsWith("\n"));
  return Number(readFileSync(file, "utf8"));
}

/** A process that has ended but was not yet collected by its parent is not alive. */
export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

export function assertObserved(result, kind, tests, failures = []) {
  const { observation, text } = result;
  assert.equal(observation.kind, kind, text);
  if (tests) assert.deepEqual(observation.tests, { passed: tests[0], failed: tests[1], skipped: tests[2] }, text);
  assert.equal(observation.failures.length, failures.length, text);
  for (const [path, line, address, message] of failures) {
    const failure = observation.failures.find((found) => found.path === path && found.line === line);
    assert.ok(failure, `no failure at ${path}:${line} in ${text}`);
    assert.equal(failure.address, address, text);
    assert.match(failure.message, message);
    assert.ok(text.includes(`${path}:${line}`), text);
  }
}

/** The output of a command that has run, again, between two runs of 100,000 lines on the same stream. */
export async function buried({ run, status, write }, result) {
  for (const stream of ["stdout", "stderr"]) {
    write({ [`${stream}.log`]: (await status(result, "read", { stream })).content });
  }
  const noise = "seq -f 'request %g took a while, ERROR count is unchanged' 100000";
  const replay = (stream) => `{ ${noise}; cat ${stream}.log; echo; ${noise}; }`;
  return run(`${replay("stdout")}; ${replay("stderr")} >&2; exit ${result.exit_code}`);
}
