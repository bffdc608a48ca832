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
