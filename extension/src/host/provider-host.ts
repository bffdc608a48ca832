// One folder through `workspace.fs`: a virtual folder, or any folder from the web extension host.
import * as vscode from "vscode";
import { messageOf, ToolError } from "../../../sdk/src/base/errors.js";
import {
  type CommitOutcome,
  type DirectoryEntry,
  type FileChange,
  type Host,
  hostErrors,
  MAX_FILE_BYTES,
  sameBytes,
} from "../../../sdk/src/hosts/host.js";
import { ensureRoom, readByOwnName, roomFirst, swappedIn } from "../../../sdk/src/hosts/swaps.js";
import { joinPath, uriIn } from "./layout.js";
import { afterRollback } from "./rollback.js";

const { fs } = vscode.workspace;

/** Some providers count time in whole seconds, so a newer file may change again under the same stamp. */
const TIMESTAMP_GRAIN_MS = 2000;

function isAbsent(error: unknown): boolean {
  if (error instanceof vscode.FileSystemError && ["FileNotFound", "FileNotADirectory"].includes(error.code))
    return true;
  return /\bENOTDIR\b/.test(messageOf(error));
}

function ioError(error: unknown, path: string): ToolError {
  if (error instanceof ToolError) return error;
  const cause = messageOf(error).replace(/\.$/, "");
  return new ToolError("io_error", `${cause}. Check the path, its permissions and the free space.`, { path });
}

/** `a`, `a/b`, `a/b/c`. */
function stepsTo(path: string): string[] {
  return path ? path.split("/").map((_, index, names) => names.slice(0, index + 1).join("/")) : [];
}

export class ProviderHost implements Host {
  readonly roots: readonly string[];

  constructor(readonly folder: vscode.Uri) {
    this.roots = [folder.fsPath];
  }

  /** `workspace.fs` does not tell where a link leads, so none is followed. */
  async resolve(path: string): Promise<string> {
    for (const step of stepsTo(path)) {
      const stat = await this.#stat(step);
      if (!stat) break;
      if (stat.type & vscode.FileType.SymbolicLink) {
        const message = `${step} is a link, and this file system does not tell where it leads. Give the real path.`;
        throw new ToolError("outside_workspace", message, { path });
      }
    }
    return path;
  }

  async read(path: string): Promise<Uint8Array | null> {
    const stat = await this.#stat(path);
    if (!stat) return null;
    if (!(stat.type & vscode.FileType.File)) throw hostErrors.folder(path);
    if (stat.size > MAX_FILE_BYTES) throw hostErrors.tooLarge(path, stat.size);
    return this.#ifPresent(path, fs.readFile);
  }

  async list(path: string): Promise<DirectoryEntry[] | null> {
    const folder = await this.#stat(path);
    if (!folder || !(folder.type & vscode.FileType.Directory)) return null;
    const children = await this.#ifPresent(path, fs.readDirectory);
    if (!children) return null;
    const settled = Date.now() - TIMESTAMP_GRAIN_MS;
    const entries = children.map(async ([name, type]): Promise<DirectoryEntry[]> => {
      if (type & vscode.FileType.SymbolicLink) return [{ name, kind: "link", size: 0, stamp: "" }];
      if (type & vscode.FileType.Directory) return [{ name, kind: "directory", size: 0, stamp: "" }];
      const stat = type & vscode.FileType.File ? await this.#stat(joinPath(path, name)) : null;
      if (!stat) return [];
      const stamp = stat.mtime > 0 && stat.mtime < settled ? `${stat.size}:${stat.mtime}` : "";
      return [{ name, kind: "file", size: stat.size, stamp }];
    });
    return (await Promise.all(entries)).flat();
  }

  async commit(changes: readonly FileChange[]): Promise<CommitOutcome> {
    for (const change of changes) await this.#ensureWritable(change.path);
    await ensureRoom(this, changes);
    const swapped = swappedIn(changes);
    const begun: FileChange[] = [];
    const madeFolders: string[] = [];
    let current = "";
    try {
      // Deletions come last, since putting a file back loses its permissions.
      const ordered = changes.toSorted((a, b) => Number(!a.after) - Number(!b.after));
      for (const change of roomFirst(ordered, swapped)) {
        current = change.path;
        if (!change.before && swapped.has(change.path)) await this.#removeEmptyTree(change.path);
        if (!change.before) await this.#makeFolders(change.path, madeFolders);
        if (!sameBytes(await this.read(change.path), change.before)) throw hostErrors.changed(change.path);
        begun.push(change);
        await this.#put(change.path, change.after);
      }
      return { warnings: [] };
    } catch (error) {
      throw afterRollback(ioError(error, current), await this.#rollBack(begun, current, madeFolders));
    }
  }

  async #ensureWritable(path: string): Promise<void> {
    const isLocked = ((await this.#stat(path))?.permissions ?? 0) & vscode.FilePermission.Readonly;
    if (isLocked || fs.isWritableFileSystem(this.folder.scheme) === false) {
      throw new ToolError("io_error", "The file is read-only. Nothing was changed; ask the user to unlock it.", {
        path,
      });
    }
  }

  async #makeFolders(file: string, made: string[]): Promise<void> {
    for (const folder of stepsTo(file).slice(0, -1)) {
      const stat = await this.#stat(folder);
      if (stat && stat.type & vscode.FileType.Directory) continue;
      if (stat)
        throw new ToolError("io_error", `${folder} is a file, not a folder. Choose another path.`, { path: file });
      await fs.createDirectory(uriIn(this.folder, folder));
      made.push(folder);
    }
  }

  /** Removes the folder at `path`, if there is one and nothing but folders is in it. */
  async #removeEmptyTree(path: string): Promise<void> {
    for (const { name, kind } of (await this.list(path)) ?? []) {
      if (kind === "directory") await this.#removeEmptyTree(joinPath(path, name));
    }
    if ((await this.list(path))?.length === 0) await fs.delete(uriIn(this.folder, path), { recursive: true });
  }

  async #put(path: string, bytes: Uint8Array | null): Promise<void> {
    const uri = uriIn(this.folder, path);
    await (bytes ? fs.writeFile(uri, bytes) : fs.delete(uri));
  }

  /** Returns the paths that could not be restored. The write to `failed` may have left anything behind. */
  async #rollBack(begun: FileChange[], failed: string, madeFolders: string[]): Promise<string[]> {
    const lost: string[] = [];
    for (const { path, before, after } of begun.reverse()) {
      try {
        const now = await readByOwnName(this, path);
        if (sameBytes(now, before)) continue;
        if (!now) await this.#removeEmptyTree(path).then(() => this.#makeFolders(path, []));
        if (path === failed || sameBytes(now, after)) await this.#put(path, before);
        else lost.push(path);
      } catch {
        lost.push(path);
      }
    }
    // An empty folder that stays behind harms nothing.
    for (const folder of madeFolders) await this.#removeEmptyTree(folder).catch(() => {});
    return lost;
  }

  #stat(path: string): Promise<vscode.FileStat | null> {
    return this.#ifPresent(path, fs.stat);
  }

  async #ifPresent<T>(path: string, operation: (uri: vscode.Uri) => Thenable<T>): Promise<T | null> {
    try {
      return await operation(uriIn(this.folder, path));
    } catch (error) {
      if (isAbsent(error)) return null;
      throw ioError(error, path);
    }
  }
}
