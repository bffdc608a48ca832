// Makes what was written reach the disk.
import fs from "node:fs";

function flush(path: string, flags: string): void {
  const descriptor = fs.openSync(path, flags);
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Windows flushes only a file that is open for writing, and elsewhere a file's mode may forbid that. */
export function flushFile(file: string): void {
  flush(file, process.platform === "win32" ? "r+" : "r");
}

/** A file's name is a part of its folder. Windows has no way to flush one. */
export function flushFolders(folders: Iterable<string>): void {
  if (process.platform === "win32") return;
  for (const folder of new Set(folders)) if (fs.existsSync(folder)) flush(folder, "r");
}
