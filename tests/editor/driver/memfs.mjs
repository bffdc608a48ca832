// A virtual file system, with files that can be made to fail.
import * as vscode from "vscode";

const { FileSystemError, FileType, FileChangeType } = vscode;

function parentOf(path) {
  return path.slice(0, path.lastIndexOf("/")) || "/";
}

export class MemoryFileSystem {
  /** By path. A folder has no `bytes`. */
  entries = new Map(["/", "/virtual"].map((path) => [path, { mtime: 1 }]));
  /** Paths whose next write fails half way. */
  failing = new Set();
  #changed = new vscode.EventEmitter();
  onDidChangeFile = this.#changed.event;
  #clock = 1;

  watch() {
    return new vscode.Disposable(() => {});
  }

  stat(uri) {
    const { bytes, mtime } = this.#demand(uri);
    return { type: bytes ? FileType.File : FileType.Directory, ctime: 0, mtime, size: bytes?.length ?? 0 };
  }

  readDirectory(uri) {
    if (this.#demand(uri).bytes) throw FileSystemError.FileNotADirectory(uri);
    return [...this.entries]
      .filter(([path]) => path !== "/" && parentOf(path) === uri.path)
      .map(([path, { bytes }]) => [path.split("/").at(-1), bytes ? FileType.File : FileType.Directory]);
  }

  readFile(uri) {
    const { bytes } = this.#demand(uri);
    if (!bytes) throw FileSystemError.FileIsADirectory(uri);
    return bytes;
  }

  // If it threw rather than rejected, VS Code would never write this file again.
  async writeFile(uri, bytes) {
    const fails = this.failing.delete(uri.path);
    this.#put(uri, new Uint8Array(fails ? bytes.slice(0, 1) : bytes));
    if (fails) throw FileSystemError.Unavailable("The connection was lost");
  }

  createDirectory(uri) {
    this.#put(uri, undefined);
  }

  delete(uri) {
    this.#demand(uri);
    for (const path of this.entries.keys()) if (`${path}/`.startsWith(`${uri.path}/`)) this.entries.delete(path);
    this.#changed.fire([{ type: FileChangeType.Deleted, uri }]);
  }

  rename(uri) {
    throw FileSystemError.NoPermissions(uri);
  }

  #put(uri, bytes) {
    if (this.#demand(uri.with({ path: parentOf(uri.path) })).bytes) throw FileSystemError.FileNotADirectory(uri);
    const type = this.entries.has(uri.path) ? FileChangeType.Changed : FileChangeType.Created;
    this.entries.set(uri.path, { bytes, mtime: ++this.#clock });
    this.#changed.fire([{ type, uri }]);
  }

  #demand(uri) {
    const entry = this.entries.get(uri.path);
    if (!entry) throw FileSystemError.FileNotFound(uri);
    return entry;
  }
}
