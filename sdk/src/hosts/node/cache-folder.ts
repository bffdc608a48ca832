// One workspace's folder in the cache: its index, and the archives of its searches.

import { readdirSync, rmSync } from "node:fs";
import { appendFile, mkdir, readdir, readFile, rename, rm, utimes, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { crypto } from "./crypto.js";
import { statOf } from "./files.js";

const MIB = 1024 * 1024;
const ALL_WORKSPACES = { count: 100, bytes: 1024 * MIB };
const ARCHIVES = { count: 100, bytes: 64 * MIB };
const ARCHIVE_NAME = /^archive-(\d+-\w*)\.json$/;
const INDEX = "index.bin";

type Kind = "search" | "work";
type Limit = { count: number; bytes: number };

export function resolveCacheDir(given: string | undefined): string {
  const { SYMGRAFT_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const system = process.platform === "darwin" ? join(homedir(), "Library/Caches") : LOCALAPPDATA;
  return resolve(
    given ||
      SYMGRAFT_CACHE_DIR ||
      join(XDG_CACHE_HOME || system || join(homedir(), ".cache"), "symgraft", "workspaces"),
  );
}

export function folderName(kind: Kind, id: string): string {
  return `${kind}-${crypto().createHash("sha256").update(id).digest("hex").slice(0, 16)}`;
}

/** Another process may delete a file at any time. */
function sizeOf(path: string): number {
  const stats = statOf(path);
  if (!stats?.isDirectory()) return stats?.size ?? 0;
  try {
    return readdirSync(path).reduce((sum, name) => sum + sizeOf(join(path, name)), 0);
  } catch {
    return 0;
  }
}

/** The first always stays. */
function keepWithin(newestFirst: string[], most: Limit): void {
  let bytes = 0;
  for (const [index, path] of newestFirst.entries()) {
    bytes += sizeOf(path);
    if (index > 0 && (index >= most.count || bytes > most.bytes)) rmSync(path, { recursive: true, force: true });
  }
}

/** Nothing with another name is ever deleted, since `cacheDir` may hold more than this. */
export function dropOldFolders(cacheDir: string, kind: Kind, most: Limit): void {
  const names = readdirSync(cacheDir).filter((name) => new RegExp(`^${kind}-[0-9a-f]{16}$`).test(name));
  const dated = names.map((name) => ({ path: join(cacheDir, name), used: statOf(join(cacheDir, name))?.mtimeMs ?? 0 }));
  keepWithin(
    dated.sort((a, b) => b.used - a.used).map(({ path }) => path),
    most,
  );
}

export class CacheFolder {
  readonly #root: string;
  readonly #given: string | undefined;
  #hasPruned = false;

  constructor(root: string, cacheDir: string | undefined) {
    this.#root = root;
    this.#given = cacheDir && resolve(cacheDir);
  }

  async readIndex(): Promise<Uint8Array | null> {
    const bytes = await readFile(this.#path(INDEX));
    // Marks the folder as in use.
    await utimes(this.#path(), new Date(), new Date()).catch(() => {});
    return bytes;
  }

  async writeIndex(bytes: Uint8Array, append: boolean): Promise<void> {
    if (!append) await this.#replace(INDEX, bytes);
    else if (bytes.length > 0) await appendFile(this.#path(INDEX), bytes);
  }

  async writeArchive(id: string, text: string): Promise<void> {
    await this.#replace(`archive-${id}.json`, text);
    const newestFirst = (await this.archiveIds()).sort().reverse();
    keepWithin(
      newestFirst.map((kept) => this.#path(`archive-${kept}.json`)),
      ARCHIVES,
    );
  }

  async archiveIds(): Promise<string[]> {
    return (await readdir(this.#path())).flatMap((name) => ARCHIVE_NAME.exec(name)?.[1] ?? []);
  }

  async readArchive(id: string): Promise<string | null> {
    const name = `archive-${id}.json`;
    return ARCHIVE_NAME.test(name) ? readFile(this.#path(name), "utf8") : null;
  }

  #path(name = ""): string {
    return join(resolveCacheDir(this.#given), folderName("search", this.#root), name);
  }

  /** A reader sees the old file or the new one, never a part. */
  async #replace(name: string, content: string | Uint8Array): Promise<void> {
    // Archives hold source code, so only the user may read them.
    await mkdir(this.#path(), { recursive: true, mode: 0o700 });
    // For a cache that was put inside a repository.
    await writeFile(this.#path(".gitignore"), "*\n");
    const temporary = this.#path(`${crypto().randomUUID()}.tmp`);
    try {
      await writeFile(temporary, content);
      await rename(temporary, this.#path(name));
    } finally {
      await rm(temporary, { force: true });
    }
    if (!this.#hasPruned) dropOldFolders(this.#path(".."), "search", ALL_WORKSPACES);
    this.#hasPruned = true;
  }
}
