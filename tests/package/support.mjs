// Running the package's programs as a user would.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { root } from "../../scripts/lib/process.mjs";
import { readTree } from "../support/workspace.mjs";

export const CLI = join(root, "sdk/dist/cli.js");
export const SHOP = readTree(join(root, "examples/shop"));
export const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** Without what `npm test` and the test runner tell their own children. */
export function userEnv(more = {}) {
  const inherited = /^(npm_(package|lifecycle|command|config_local_prefix)|NODE_TEST_|FORCE_COLOR|NO_COLOR)/i;
  return { ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name))), ...more };
}

export function start(program, args, { input = "", env = userEnv(), ...options } = {}) {
  const child = spawn(program, args, { env, ...options });
  // The program may end without reading its input.
  child.stdin.on("error", () => {});
  if (input !== null) child.stdin.end(input);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { child, ended: ended.then(([stdout, stderr, [status]]) => ({ stdout, stderr, status })) };
}

export function run(program, args, options) {
  return start(program, args, options).ended;
}

/** What a program that must succeed prints. */
export async function succeed(program, args, options) {
  const { status, stdout, stderr } = await run(program, args, options);
  assert.equal(status, 0, `${program} ${args.join(" ")}\n${stdout}\n${stderr}`);
  return stdout;
}

export async function connect(t, command, args, { env = userEnv(), clientOptions } = {}) {
  const client = new Client({ name: "test", version: "1.0.0" }, clientOptions);
  t.after(() => client.close());
  await client.connect(new StdioClientTransport({ command, args, env }));
  return client;
}

export async function until(condition, what) {
  for (const deadline = Date.now() + 60_000; !condition(); await sleep(25)) {
    assert.ok(Date.now() < deadline, `Gave up waiting until ${what}.`);
  }
}

/** A project whose `node wait.mjs` writes its process id to `pid`, and then waits to be stopped. */
export const WAITING = {
  "wait.mjs": `import fs from "node:fs";
fs.writeFileSync("pid.tmp", String(process.pid));
fs.renameSync("pid.tmp", "pid");
setTimeout(() => {}, 120_000);
`,
};

export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // In a container, nothing may collect a dead orphan.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
