import { ToolError } from "../base/errors.js";
import {
  type CommitOutcome,
  type DirectoryEntry,
  type FileChange,
  foldersOf,
  type Host,
  hostErrors,
  MAX_FILE_BYTES,
  sameBytes,
} from "./host.js";
import { relativePath } from "./paths.js";
import type { StartHost } from "./review-host.js";
import { ensureRoom, roomFirst, swappedIn } from "./swaps.js";

export type MemoryFiles = Record<string, string | Uint8Array>;

/** Files in memory, for any JavaScript runtime. */
export class MemoryHost implements Host {
  readonly roots: readonly string[] = [];
  readonly start: StartHost;
  readonly #files = new Map<string, { bytes: Uint8Array; stamp: string }>();
  /** For each folder, the names in it. */
  readonly #folders = new Map<string, Set<string>>([["", new Set()]]);
  #writes = 0;

  constructor(files: MemoryFiles = {}) {
    for (const [path, content] of Object.entries(files)) this.write(path, content);
    const atStart = new Map([...this.#files].map(([path, { bytes }]) => [path, bytes]));
    this.start = { files: atStart, mayHaveChanged: () => undefined };
  }

  /** Changes a file from outside the workspace, as a person would. `null` deletes it. */
  write(given: string, content: string | Uint8Array | null): void {
    const path = relativePath(given, ["/"]);
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content && new Uint8Array(content);
    if (bytes) this.#files.set(path, { bytes, stamp: String(++this.#writes) });
    else if (!this.#files.delete(path)) return;
    let child = path;
    for (const folder of ["", ...foldersOf(path)].reverse()) {
      const names = this.#folders.get(folder) ?? new Set();
      const name = child.slice(folder ? folder.length + 1 : 0);
      if (this.#files.has(child) || this.#folders.has(child)) names.add(name);
      else names.delete(name);
      if (names.size > 0 || folder === "") this.#folders.set(folder, names);
      else this.#folders.delete(folder);
      child = folder;
    }
  }

  /** Every file as it is now. */
  files(): Record<string, Uint8Array> {
    return Object.fromEntries([...this.#files].map(([path, { bytes }]) => [path, bytes.slice()]));
  }

  async resolve(path: string): Promise<string> {
    return path;
  }

  async read(path: string): Promise<Uint8Array | null> {
    if (this.#folders.has(path)) throw hostErrors.folder(path);
    const bytes = this.#files.get(path)?.bytes ?? null;
    if (bytes && bytes.length > MAX_FILE_BYTES) throw hostErrors.tooLarge(path, bytes.length);
    return bytes;
  }

  async list(path: string): Promise<DirectoryEntry[] | null> {
    const names = this.#folders.get(path);
    if (!names) return null;
    return [...names].map((name) => {
      const file = this.#files.get(path ? `${path}/${name}` : name);
      return { name, kind: file ? "file" : "directory", size: file?.bytes.length ?? 0, stamp: file?.stamp ?? "" };
    });
  }

  async commit(changes: readonly FileChange[]): Promise<CommitOutcome> {
    const written = new Set(changes.filter((change) => change.after).map((change) => change.path));
    const swapped = swappedIn(changes);
    const deleted = new Set(changes.filter((change) => !change.after).map((change) => change.path));
    if (swapped.size > 0) await ensureRoom(this, changes);
    for (const { path, before, after } of changes) {
      if (this.#folders.has(path) && !swapped.has(path)) throw hostErrors.folder(path);
      if (!sameBytes(before, this.#files.get(path)?.bytes ?? null)) throw hostErrors.changed(path);
      const isFile = (folder: string) => (this.#files.has(folder) && !deleted.has(folder)) || written.has(folder);
      const inTheWay = after && foldersOf(path).find(isFile);
      if (inTheWay) {
        throw new ToolError(
          "io_error",
          `${inTheWay} is a file, not a folder. Nothing was changed; choose another path.`,
          { path },
        );
      }
    }
    for (const { path, after } of roomFirst(changes, swapped)) this.write(path, after);
    return { warnings: [] };
  }
}
