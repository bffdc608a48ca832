// A batch with every kind of write in it, and ways to interrupt one.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchFolder, writeFiles } from "../support/workspace.mjs";

export const WRITER = fileURLToPath(new URL("writer.mjs", import.meta.url));

/** The files after so many commits. `linked` has a second name, `twin`, and so is written in place. */
function filesAt(round) {
  const text = (name) => `${round}\n${`${name} ${round}\n`.repeat(round % 2 ? 200 : 300)}`;
  const passing = round % 2 ? "new/folder/odd" : "even";
  return Object.fromEntries(["first", "linked", "sub/middle", passing, "last"].map((path) => [path, text(path)]));
}

export function changesBetween(from, to) {
  const [before, after] = [filesAt(from), filesAt(to)];
  const bytes = (text) => (text === undefined ? null : Buffer.from(text));
  const paths = Object.keys({ ...before, ...after });
  return paths.map((path) => ({ path, before: bytes(before[path]), after: bytes(after[path]) }));
}

export function writeBatchFiles(root) {
  writeFiles(root, filesAt(0));
  fs.linkSync(join(root, "linked"), join(root, "twin"));
  fs.chmodSync(join(root, "first"), 0o751);
  return root;
}

export function batchFolder(t) {
  return writeBatchFiles(scratchFolder(t));
}

export function expectedAt(round) {
  return { ...filesAt(round), twin: filesAt(round).linked };
}

/** Calls `before` ahead of each call that changes the disk, with a way to do half of a write. Returns how to stop. */
export function interceptWrites(before) {
  const names = ["writeFile", "appendFile", "rename", "unlink", "truncate", "chmod", "mkdir", "rmdir"];
  const real = Object.fromEntries(names.map((name) => [`${name}Sync`, fs[`${name}Sync`]]));
  let isNested = false;
  for (const [name, call] of Object.entries(real)) {
    fs[name] = (...args) => {
      if (isNested) return call(...args);
      isNested = true;
      try {
        const [file, data, options] = args;
        before(name, () => name.endsWith("FileSync") && call(file, data.slice(0, data.length / 2), options));
        return call(...args);
      } finally {
        isNested = false;
      }
    };
  }
  return () => Object.assign(fs, real);
}

/** Resolves once the process says that it is running. */
export async function startWriter(t, ...args) {
  const child = spawn(process.execPath, [WRITER, ...args], { stdio: ["pipe", "pipe", "inherit"] });
  t.after(() => child.kill("SIGKILL"));
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  const ended = once(child, "close").then(() => output);
  await Promise.race([once(child.stdout, "data"), ended.then(() => Promise.reject(new Error("The writer ended.")))]);
  return { child, ended };
}

/** Whether the writer is killed in its task. On Windows that gives no signal, and the exit code of an uncaught error. */
export function writerDies(...args) {
  const { signal, status, stderr } = spawnSync(process.execPath, [WRITER, ...args]);
  return signal === "SIGKILL" || (status === 1 && stderr.length === 0);
}
