// The journal of a commit, and what the commit and its recovery both do. docs/changes.md has the format.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { sha256 } from "./crypto.js";
import { errorCode, statOf } from "./files.js";

export const JOURNAL_VERSION = 1;
const RETRY_PAUSES_MS = [10, 20, 40, 80, 160, 320, 640];

/** The first line, written before any other file or folder. */
export interface Intent {
  version: number;
  id: string;
  paths: string[];
  /** The folders that the commit makes, outermost first. */
  folders: string[];
}

/** In the second line, written once every copy is whole. A hash is `null` for a file that does not exist. */
export interface Entry {
  before: string | null;
  after: string | null;
  in_place: boolean;
  old_mode?: number | undefined;
  mode?: number | undefined;
}

/** The third line. */
export type Verdict = "done" | "abort";

/** A state to put a file in. */
export interface Side {
  bytes: Uint8Array | null;
  /** A temporary file with these bytes, and the mode and owner that the file is to have. */
  copy?: string | undefined;
  mode?: number | undefined;
}

export function hashOf(bytes: Uint8Array | null): string | null {
  return bytes && sha256(bytes);
}

export function journalPath(root: string, id: string, kind = "journal"): string {
  return join(root, `.symgraft-${id}.${kind}`);
}

/** Where a copy may be: beside its file, or in the root if that folder cannot be written or is being swapped. */
export function copyPaths(root: string, { id, paths }: Intent, index: number, side: "old" | "new"): [string, string] {
  const name = `.symgraft-${id}.${index}.${side}`;
  return [join(root, dirname(paths[index] ?? ""), name), join(root, name)];
}

/** Those in which the commit makes, renames or removes a name. */
export function foldersTouched(root: string, { paths, folders }: Intent): string[] {
  return [root, ...[...paths, ...folders].map((path) => dirname(join(root, path)))];
}

export function succeeds(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}

/** On Windows a virus scanner or an indexer holds a file for a moment after it is written. */
export function patiently(step: () => void): void {
  for (const pause of RETRY_PAUSES_MS) {
    try {
      step();
      return;
    } catch (error) {
      if (!["EPERM", "EBUSY", "EACCES"].includes(errorCode(error) ?? "")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  step();
}

/** Throws if there is anything but folders in it. */
function removeEmptyTree(folder: string): void {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) removeEmptyTree(join(folder, entry.name));
  }
  patiently(() => fs.rmdirSync(folder));
}

/** For a file that takes the place of an emptied folder, or whose folder takes that of a deleted file. */
export function makeRoom(file: string): void {
  if (statOf(file)?.isDirectory()) removeEmptyTree(file);
  else fs.mkdirSync(dirname(file), { recursive: true });
}

export function put(file: string, { bytes, copy, mode }: Side, isInPlace: boolean): void {
  if (!bytes) patiently(() => fs.unlinkSync(file));
  else if (copy && !isInPlace) patiently(() => fs.renameSync(copy, file));
  else {
    // The file is cut to length only once the content is in, so it is never empty.
    fs.writeFileSync(file, bytes, { flag: fs.existsSync(file) ? "r+" : "wx" });
    fs.truncateSync(file, bytes.length);
    if (mode !== undefined && (fs.statSync(file).mode & 0o7777) !== mode) fs.chmodSync(file, mode);
  }
}

/** Removes those of the folders that are empty. */
export function removeFolders(root: string, outermostFirst: readonly string[]): void {
  for (const folder of outermostFirst.toReversed()) succeeds(() => fs.rmdirSync(join(root, folder)));
}
