// Reading the disk. The calls are synchronous: for source files that is several times faster.
import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  rmdirSync,
  type Stats,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { messageOf, ToolError } from "../../base/errors.js";
import { type DirectoryEntry, hostErrors, MAX_FILE_BYTES } from "../host.js";

/** A file written this recently could be written again with no change in its timestamps. */
const TIMESTAMP_GRAIN_MS = 50;

const MAY_BE_GONE = { throwIfNoEntry: false };

export const ODD_NAME = "its name is not UTF-8; rename it";

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

export function isAbsent(error: unknown): boolean {
  return errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR";
}

export function ioError(error: unknown, path: string, outcome = ""): ToolError {
  if (error instanceof ToolError) return error;
  // Node ends its message with the call and the absolute path.
  const cause = messageOf(error).replace(/, \w+( '.*)?$/s, "");
  return new ToolError("io_error", `${cause}. ${outcome}Check the path, its permissions and the free space.`, { path });
}

/** Undefined for whatever cannot be reached, such as a path under a file. */
export function statOf(file: string): Stats | undefined {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Like `realpath`, but for a path that may not exist, or may end in a link to nothing. */
export function realLocation(file: string): string {
  try {
    return realpathSync.native(file);
  } catch (error) {
    if (!isAbsent(error) || dirname(file) === file) throw error;
  }
  const folder = realLocation(dirname(file));
  const place = join(folder, basename(file));
  try {
    return realLocation(resolve(folder, readlinkSync(place)));
  } catch (error) {
    if (isAbsent(error) || errorCode(error) === "EINVAL") return place;
    throw error;
  }
}

/** Fills the buffer from the start of the file, and gives the part that was filled. */
export function readInto(descriptor: number, buffer: Buffer<ArrayBuffer>): Buffer<ArrayBuffer> {
  for (let done = 0; done < buffer.length; ) {
    const read = readSync(descriptor, buffer, done, buffer.length - done, done);
    if (read === 0) return buffer.subarray(0, done);
    done += read;
  }
  return buffer;
}

export function readFile(file: string, path: string): Buffer | null {
  let descriptor: number | undefined;
  try {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    descriptor = openSync(file, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw hostErrors.folder(path);
    if (stats.size > MAX_FILE_BYTES) throw hostErrors.tooLarge(path, stats.size);
    // Some special files hold text and have no size.
    return stats.size === 0 ? readFileSync(descriptor) : readInto(descriptor, Buffer.allocUnsafe(stats.size));
  } catch (error) {
    if (isAbsent(error)) return null;
    throw errorCode(error) === "EISDIR" ? hostErrors.folder(path) : ioError(error, path);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** As `readFile`, but `null` where a folder has the name, or a file that spells it with other capitals. */
export function readByOwnName(file: string, path: string): Buffer | null {
  return statOf(file)?.isFile() && readdirSync(dirname(file)).includes(basename(file)) ? readFile(file, path) : null;
}

/** Node shows a byte that is not UTF-8 as U+FFFD, and no file has the name that results. */
export function isMisread(file: string): boolean {
  return file.includes("\ufffd") && !statOf(file);
}

export function listFolder(folder: string, path: string): DirectoryEntry[] | null {
  try {
    // `join` would take a fifth of the time of a listing.
    const prefix = join(folder, sep);
    const settled = Date.now() - TIMESTAMP_GRAIN_MS;
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry): DirectoryEntry[] => {
      const { name } = entry;
      if (entry.isSymbolicLink()) return [{ name, kind: "link", size: 0, stamp: "" }];
      if (name.includes("\ufffd") && isMisread(join(folder, name))) {
        return [{ name, kind: entry.isDirectory() ? "directory" : "file", size: 0, stamp: "", failure: ODD_NAME }];
      }
      if (entry.isDirectory()) return [{ name, kind: "directory", size: 0, stamp: "" }];
      const stats = entry.isFile() && lstatSync(prefix + name, MAY_BE_GONE);
      if (!stats) return [];
      const stamp = stats.ctimeMs < settled ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : "";
      return [
        {
          name,
          kind: "file",
          size: stats.size,
          stamp,
          mode: process.platform === "win32" ? undefined : stats.mode & 0o7777,
        },
      ];
    });
  } catch (error) {
    if (isAbsent(error)) return null;
    throw ioError(error, path);
  }
}

/** It cannot lose a file, since the system refuses to remove a folder that has one. */
export function pruneFolder(folder: string): void {
  try {
    for (const entry of readdirSync(folder, { withFileTypes: true }))
      if (entry.isDirectory()) pruneFolder(join(folder, entry.name));
    rmdirSync(folder);
  } catch {
    // It is not empty, or has gone.
  }
}
