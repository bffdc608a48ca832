// Writes several files, all or none. New content is first staged beside each file, where a full
// disk or a missing permission shows before anything has changed; renames then put it in place.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { ToolError } from "../../errors.js";
import { type FileChange, hostErrors } from "../../host.js";
import { errorCode, ioError, readFile } from "./files.js";

interface Write extends FileChange {
  file: string;
  /** The new content, under a temporary name. Absent if the file is deleted or written in place. */
  staged?: string | undefined;
  mode?: number;
}

function temporaryBeside(file: string): string {
  return join(dirname(file), `.symgraft-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
}

/** Undefined where a rename would change the file's identity: its hard links or its owner. */
function stage(file: string, bytes: Uint8Array, old: fs.Stats | undefined): string | undefined {
  if (old && old.nlink > 1) return undefined;
  const staged = temporaryBeside(file);
  try {
    fs.writeFileSync(staged, bytes, { flag: "wx", mode: old ? 0o600 : 0o666 });
    if (old) {
      const made = fs.statSync(staged);
      if (made.uid !== old.uid || made.gid !== old.gid) fs.chownSync(staged, old.uid, old.gid);
      fs.chmodSync(staged, old.mode & 0o7777);
    }
    return staged;
  } catch (error) {
    if (fs.existsSync(staged)) fs.rmSync(staged);
    if (old && (errorCode(error) === "EPERM" || errorCode(error) === "EACCES")) return undefined;
    throw error;
  }
}

/** The file is cut to length only once the new content is in, so it is never empty. */
function overwrite(file: string, bytes: Uint8Array): void {
  fs.writeFileSync(file, bytes, { flag: "r+" });
  fs.truncateSync(file, bytes.length);
}

function isAsPlanned(file: string, path: string, expected: Uint8Array | null): boolean {
  const now = readFile(file, path);
  return now && expected ? now.equals(expected) : now === expected;
}

function putInPlace({ file, staged, after }: Write): void {
  if (staged) fs.renameSync(staged, file);
  else if (after) overwrite(file, after);
  else fs.unlinkSync(file);
}

function restore({ file, path, before, mode }: Write): void {
  if (isAsPlanned(file, path, before)) return;
  const old = fs.statSync(file, { throwIfNoEntry: false });
  putInPlace({ file, path, before: null, after: before, staged: before ? stage(file, before, old) : undefined });
  if (before && !old && mode !== undefined) fs.chmodSync(file, mode);
}

/** Returns the paths that could not be restored. */
function rollBack(writes: Write[], begun: Write[], madeFolders: string[]): string[] {
  const fails = (step: () => void): boolean => {
    try {
      step();
      return false;
    } catch {
      return true;
    }
  };
  for (const { staged } of writes) if (staged) fails(() => fs.rmSync(staged, { force: true }));
  const lost = begun.reverse().filter((write) => fails(() => restore(write)));
  for (const folder of madeFolders.reverse()) fails(() => fs.rmdirSync(folder));
  return lost.map((write) => write.path);
}

function makeFolder(folder: string, made: string[]): void {
  if (fs.existsSync(folder)) return;
  makeFolder(dirname(folder), made);
  fs.mkdirSync(folder);
  made.push(folder);
}

export function commitToDisk(root: string, changes: readonly FileChange[]): void {
  const writes: Write[] = changes.map((change) => ({ ...change, file: join(root, change.path) }));
  const begun: Write[] = [];
  const madeFolders: string[] = [];
  let current = "";
  try {
    for (const write of writes) {
      current = write.path;
      const old = write.before ? fs.statSync(write.file, { throwIfNoEntry: false }) : undefined;
      // A rename would replace a read-only file without complaint.
      if (old) fs.accessSync(write.file, fs.constants.W_OK);
      else makeFolder(dirname(write.file), madeFolders);
      if (old) write.mode = old.mode & 0o7777;
      if (write.after) write.staged = stage(write.file, write.after, old);
    }
    for (const write of writes) {
      current = write.path;
      if (!isAsPlanned(write.file, write.path, write.before)) throw hostErrors.changed(write.path);
      begun.push(write);
      putInPlace(write);
    }
  } catch (error) {
    const lost = rollBack(writes, begun, madeFolders);
    if (lost.length === 0) throw ioError(error, current, "Every file is as it was. ");
    const cause = ioError(error, current).message;
    throw new ToolError("io_error", `${cause} These files could not be restored, so check them: ${lost.join(", ")}.`, {
      path: current,
    });
  }
}
