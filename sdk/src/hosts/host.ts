import { ToolError } from "../base/errors.js";
import type { CommandHost } from "./command-host.js";
import type { IndexHost } from "./index-host.js";
import type { LanguageServerHost } from "./language-server-host.js";
import type { RepositoryHost } from "./repository-host.js";
import type { GitHost, StartHost } from "./review-host.js";
import type { PathNames, WorkStore } from "./work-store.js";

export const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** One file's part in a commit. `null` is a file that does not exist. */
export interface FileChange {
  path: string;
  before: Uint8Array | null;
  after: Uint8Array | null;
  /** The permission bits that the file is to have. Only for a host with `modeOf`. */
  mode?: number | undefined;
}

export interface CommitOutcome {
  /** What the caller should know, such as that an editor's buffer now differs from the disk. */
  warnings: string[];
  /** The files that were changed in a buffer alone. */
  unsaved?: string[] | undefined;
}

export interface RecoveryNote {
  text: string;
}

/** The state of the commits that were cut short. */
export interface Recovery {
  /** Each that the host has finished or rolled back in its life, by the same object every time. */
  settled: readonly RecoveryNote[];
  /** Says why files may still be half written. */
  unsettled: readonly string[];
}

export interface DirectoryEntry {
  name: string;
  /** A symbolic link is a `link`, whatever it points to. */
  kind: "file" | "directory" | "link";
  size: number;
  /** Differs whenever the file's content may differ. Empty if the host cannot tell. */
  stamp: string;
  /** A file's permission bits, on a host with `modeOf`. */
  mode?: number | undefined;
  /** Why it cannot be opened by this name. */
  failure?: string | undefined;
}

/**
 * A host only does IO. Paths are relative to its root, with `/`, and `""` is the root.
 * It reports a failure by throwing a `ToolError`.
 */
export interface Host {
  /** The root's absolute paths, by which an absolute path in a tool's input is made relative. */
  readonly roots: readonly string[];
  /**
   * The one name of a path, which need not exist, with symbolic links followed.
   * Throws `outside_workspace` if it leaves the root.
   */
  resolve(path: string): Promise<string>;
  /** `null` if there is no such file. Throws `limit_exceeded` past `MAX_FILE_BYTES`. */
  read(path: string): Promise<Uint8Array | null>;
  /** `null` if there is no such folder. */
  list(path: string): Promise<DirectoryEntry[] | null>;
  /**
   * Makes every change or none, with any folders needed. Throws `stale` if a file is no longer
   * as `before` says, and `io_error` if a write fails. A new file may take the place of a folder
   * whose files are all deleted, and a new folder that of a deleted file.
   */
  commit(changes: readonly FileChange[]): Promise<CommitOutcome>;
  /** Removes the folder if it holds only folders, and else those in it that do. Absent on a host with no empty folders. */
  prune?(folder: string): Promise<void>;
  /** Settles any commit that a killed process left, or if `isReadOnly` only looks. Absent on a host with no journal. */
  recover?(isReadOnly: boolean): Promise<Recovery>;
  /** Absent on a host that sees no more of a repository than the files under its root. */
  readonly repositories?: RepositoryHost | undefined;
  /** A file's permission bits, or undefined if there is no such file. Absent on a host that has none. */
  modeOf?(path: string): Promise<number | undefined>;
  /** Absent on a host that cannot run commands. */
  readonly commands?: CommandHost | undefined;
  /** Absent on a host that has no language servers. */
  readonly languageServers?: LanguageServerHost | undefined;
  /** Absent on a host that cannot read git revisions. */
  readonly git?: GitHost | undefined;
  /** Absent on a host that cannot tell what its files were when it was made. */
  readonly start?: StartHost | undefined;
  /** For a host that shows unsaved text: the files under that. */
  readonly disk?: DiskHost | undefined;
  /** The store for `resume` with this name. Absent on a host with nowhere to keep one. */
  openStore?(name: string): WorkStore;
  readonly pathNames?: PathNames | undefined;
  /** What a file with unsaved text holds on disk. Undefined for any other file. */
  readSaved?(path: string): Promise<Uint8Array | null | undefined>;
  /** For a host whose SHA-256, in hex, is faster than the engine's. It must not keep the bytes. */
  readonly hasher?: { sha256(bytes: Uint8Array): string } | undefined;
  /** Absent on a host that has no threads and no disk cache for the index. */
  readonly indexing?: IndexHost | undefined;
  close?(): Promise<void>;
}

/** The files as commands see them. */
export interface DiskHost extends Pick<Host, "list" | "read"> {
  /** The files and folders that a person has saved, made, moved or deleted. The workspace empties it as it takes note. */
  readonly usersPaths?: Set<string>;
  /** To read all of it would take too long, so a review has no start. */
  readonly isRemote?: boolean;
}

export function childOf(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

/** `a` and `a/b`, for `a/b/c`. */
export function foldersOf(path: string): string[] {
  return Array.from(path.matchAll(/\//g), (slash) => path.slice(0, slash.index));
}

/** Whether the name or path is that of a commit's journal or copy. */
export function isTemporary(path: string): boolean {
  return path.includes(".symgraft-") && /(^|\/)\.symgraft-[0-9a-z-]+\.(journal|recovery|\d+\.(new|old))$/.test(path);
}

export function sameBytes(a: Uint8Array | null, b: Uint8Array | null): boolean {
  if (a === null || b === null || a === b) return a === b;
  if (a.length !== b.length) return false;
  // Every edit compares whole files. Node does that natively, and elsewhere four bytes at a time is several times faster.
  if (globalThis.Buffer) return globalThis.Buffer.compare(a, b) === 0;
  const words = (a.byteOffset | b.byteOffset) % 4 === 0 ? a.length >> 2 : 0;
  if (words > 0) {
    const [left, right] = [
      new Int32Array(a.buffer, a.byteOffset, words),
      new Int32Array(b.buffer, b.byteOffset, words),
    ];
    for (let index = 0; index < words; index++) if (left[index] !== right[index]) return false;
  }
  for (let index = words * 4; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

/** The errors that every host words alike. */
export const hostErrors = {
  outside: (path: string): ToolError =>
    new ToolError("outside_workspace", "The path leads out of the workspace. Give one inside it.", { path }),
  folder: (path: string): ToolError =>
    new ToolError("invalid_input", "The path is a folder or a device, not a file. Give a file's path.", { path }),
  tooLarge: (path: string, size: number): ToolError =>
    new ToolError(
      "limit_exceeded",
      `The file has ${size} bytes, and the limit is 16 MiB. Split it, or use another tool.`,
      { path },
    ),
  changed: (path: string): ToolError =>
    new ToolError("stale", "The file changed while the edit was being made. Read it again, then redo the edit.", {
      path,
    }),
};
