// One workspace's folder in the cache: its index, its vectors, and the archives of its searches.

import { readdirSync, rmSync } from "node:fs";
import { appendFile, mkdir, open, readdir, readFile, rename, rm, utimes, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { crypto, sha256 } from "./crypto.js";
import { statOf } from "./files.js";

const MIB = 1024 * 1024;
const ALL_WORKSPACES = { count: 100, bytes: 1024 * MIB };
const ARCHIVES = { count: 100, bytes: 64 * MIB };
const ARCHIVE_NAME = /^archive-(\d+-\w*)\.json$/;
const EMBEDDERS = { count: 4, bytes: 512 * MIB };
const VECTORS_NAME = /^vectors-[0-9a-f]{16}\.bin$/;
const INDEX = "index.bin";

type Kind = "search" | "work";
type Limit = { count: number; bytes: number };

export function userCacheDir(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const system = process.platform === "darwin" ? join(homedir(), "Library/Caches") : LOCALAPPDATA;
  return resolve(XDG_CACHE_HOME || system || join(homedir(), ".cache"), "symgraft");
}

export function resolveCacheDir(given: string | undefined): string {
  return resolve(given || process.env.SYMGRAFT_CACHE_DIR || join(userCacheDir(), "workspaces"));
}

export function folderName(kind: Kind, id: string): string {
  return `${kind}-${sha256(id).slice(0, 16)}`;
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

function dropLeastUsed(folder: string, pattern: RegExp, most: Limit): void {
  const names = readdirSync(folder).filter((name) => pattern.test(name));
  const dated = names.map((name) => ({ path: join(folder, name), used: statOf(join(folder, name))?.mtimeMs ?? 0 }));
  keepWithin(
    dated.sort((a, b) => b.used - a.used).map(({ path }) => path),
    most,
  );
}

/** Nothing with another name is ever deleted, since `cacheDir` may hold more than this. */
export function dropOldFolders(cacheDir: string, kind: Kind, most: Limit): void {
  dropLeastUsed(cacheDir, new RegExp(`^${kind}-[0-9a-f]{16}$`), most);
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

  async readVectors(name: string): Promise<Uint8Array | null> {
    const path = this.#path(`vectors-${name}.bin`);
    // Marks the file as in use.
    await utimes(path, new Date(), new Date()).catch(() => {});
    return readFile(path);
  }

  async writeVectors(name: string, chunks: Uint8Array[], append: boolean): Promise<void> {
    const file = `vectors-${name}.bin`;
    const isNew = !append || !statOf(this.#path(file));
    if (append) {
      if (isNew) await this.#create();
      // `appendFile` would split a large chunk, and let another process's in between.
      const handle = await open(this.#path(file), "a");
      await handle.writev(chunks).finally(() => handle.close());
    } else {
      await this.#replace(file, chunks);
    }
    if (isNew) dropLeastUsed(this.#path(), VECTORS_NAME, EMBEDDERS);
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

  async #create(): Promise<void> {
    // Archives hold source code, so only the user may read them.
    await mkdir(this.#path(), { recursive: true, mode: 0o700 });
    // For a cache that was put inside a repository.
    await writeFile(this.#path(".gitignore"), "*\n");
  }

  /** A reader sees the old file or the new one, never a part. */
  async #replace(name: string, content: string | Uint8Array | Uint8Array[]): Promise<void> {
    await this.#create();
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
