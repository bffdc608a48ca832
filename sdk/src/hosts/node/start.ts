// The files as they were when the workspace was opened. A small project is copied to memory; of a
// large one, which must open as fast, only timestamps can tell what was written since.
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isTemporary } from "../host.js";
import type { StartHost } from "../review-host.js";
import { readFile } from "./files.js";
import { trackedUnder } from "./repositories.js";

const MAX_ENTRIES = 400;
const MAX_BYTES = 4 * 1024 * 1024;
/** A file system's clock runs behind the process's by up to a tick. */
const CLOCK_TICK_MS = 10;
/** The index of a project that is small enough to copy, with room for a repository around it. */
const MAX_INDEX_BYTES = 256 * 1024;
const NEVER_COPIED = [".git", "node_modules", ".venv", "__pycache__"];

type Skips = (path: string) => boolean;

/**
 * Dependencies and build output would use up the limits. The plain names in the root's .gitignore are enough to tell,
 * unless git tracks the path.
 */
function skipsOf(root: string): Skips {
  const lines = String(readFile(join(root, ".gitignore"), ".gitignore") ?? "").split("\n");
  const names = new Set([...NEVER_COPIED, ...lines.map((line) => line.trim().replace(/\/$/, ""))]);
  const tracked = trackedUnder(root, MAX_INDEX_BYTES);
  const isNamed = (name: string, depth: number): boolean => names.has(name) || (depth === 0 && names.has(`/${name}`));
  return (path) =>
    isTemporary(path) || (path.split("/").some(isNamed) && !tracked?.has(path) && !tracked?.hasUnder(path));
}

function copyIfSmall(root: string, skips: Skips): Map<string, Uint8Array> | undefined {
  const paths: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      if (skips(folder + entry.name)) continue;
      if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`);
      else if (entry.isFile()) paths.push(folder + entry.name);
      if (paths.length + folders.length > MAX_ENTRIES) return undefined;
    }
  }
  if (paths.reduce((sum, path) => sum + lstatSync(join(root, path)).size, 0) > MAX_BYTES) return undefined;
  return new Map(paths.map((path) => [path, readFileSync(join(root, path))]));
}

export class NodeStart implements StartHost {
  readonly files: ReadonlyMap<string, Uint8Array> | undefined;
  readonly #skips: Skips | undefined;
  readonly #time = Date.now() - CLOCK_TICK_MS;

  constructor(readonly root: string) {
    try {
      this.#skips = skipsOf(root);
      this.files = copyIfSmall(root, this.#skips);
    } catch {
      // Something is unreadable or went away, so a copy would not be whole.
    }
  }

  mayHaveChanged(path: string): boolean | undefined {
    if (this.files && !this.#skips?.(path)) return undefined;
    try {
      return lstatSync(join(this.root, path)).ctimeMs >= this.#time;
    } catch {
      return false;
    }
  }
}
