// Real git, with none of the user's settings.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { readTree } from "../support/workspace.mjs";

const env = { ...process.env, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };

export function git(root, args, input) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  return execFileSync("git", [...identity, ...args], {
    cwd: root,
    env,
    input,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 2 ** 28,
  });
}

export function commitAll(root) {
  for (const args of [
    ["init", "-q"],
    ["add", "-A"],
    ["commit", "-q", "--allow-empty", "-m", "Start"],
  ])
    git(root, args);
}

/** Every file outside .git, one character a byte. */
export function contents(root) {
  const files = Object.entries(readTree(root)).filter(([path]) => !path.startsWith(".git/"));
  return Object.fromEntries(files.map(([path, bytes]) => [path, bytes.toString("latin1")]));
}

export function modeOf(root, path) {
  return statSync(join(root, path)).mode & 0o7777;
}

export function envelope(...lines) {
  return ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n");
}

export function replace(ws, path, old, text) {
  return ws.call("apply_patch", { edits: [{ path, old, new: text }] });
}

export function utf16(text) {
  return Buffer.from(`\ufeff${text}`, "utf16le");
}

export const TWO = "function open() {\n  return 1;\n}\n\nfunction shut() {\n  return 2;\n}\n";
