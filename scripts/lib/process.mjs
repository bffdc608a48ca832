// Running the steps of a script, with progress and errors that a person can act on.
import { spawnSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Tools and build output live outside the checkout, so that a fresh clone reuses them. */
export const cacheDir =
  process.env.SYMGRAFT_TOOL_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "symgraft");

export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/** Runs a program with its output shown, and ends the script if it fails. */
export function run(program, args, options = {}) {
  // On Windows, npm is a batch file, which only a shell starts.
  const shell = process.platform === "win32" && program === "npm";
  const result = spawnSync(program, args, { cwd: root, stdio: "inherit", shell, ...options });
  if (result.status === 0) return;
  const cause = result.error?.message ?? `exit ${result.status ?? result.signal}`;
  fail(`\`${[program, ...args].join(" ")}\` failed (${cause}).`);
}

/** What a program prints, or undefined if it is missing or fails. */
export function output(program, args, options = {}) {
  const result = spawnSync(program, args, {
    cwd: root,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    ...options,
  });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

export async function step(title, work) {
  console.error(`▸ ${title}`);
  const start = performance.now();
  const result = await work();
  const seconds = (performance.now() - start) / 1000;
  if (seconds >= 2) console.error(`  done in ${seconds.toFixed(0)} s`);
  return result;
}
