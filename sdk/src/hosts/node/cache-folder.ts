// One workspace's folder in the cache: its index, and the archives of its searches.

import { appendFile, mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { crypto } from "./crypto.js";

const MIB = 1024 * 1024;
const ALL_WORKSPACES = { count: 100, bytes: 1024 * MIB };
const ARCHIVES = { count: 100, bytes: 64 * MIB };
/** Nothing with another name is ever deleted, since `cacheDir` may hold more than this. */
const FOLDER_NAME = /^search-[0-9a-f]{16}$/;
const ARCHIVE_NAME = /^archive-(\d+-\w*)\.json$/;
const INDEX = "index.bin";

function defaultCacheDir(): string {
  const { SYMGRAFT_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const system = process.platform === "darwin" ? join(homedir(), "Library/Caches") : LOCALAPPDATA;
  return SYMGRAFT_CACHE_DIR || join(XDG_CACHE_HOME || system || join(homedir(), ".cache"), "symgraft", "workspaces");
}

/** Another process may delete a file at any time. */
async function sizeOf(path: string): Promise<number> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isDirectory()) return stats?.size ?? 0;
  const sizes = await Promise.all((await readdir(path).catch(() => [])).map((name) => sizeOf(join(path, name))));
  return sizes.reduce((sum, size) => sum + size, 0);
}

/** The first always stays. */
async function keepWithin(newestFirst: string[], most: { count: number; bytes: number }): Promise<void> {
  const sizes = await Promise.all(newestFirst.map(sizeOf));
  let bytes = 0;
  for (const [index, path] of newestFirst.entries()) {
    bytes += sizes[index] ?? 0;
    if (index > 0 && (index >= most.count || bytes > most.bytes)) await rm(path, { recursive: true, force: true });
  }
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
    await keepWithin(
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
    const folder = `search-${crypto().createHash("sha256").update(this.#root).digest("hex").slice(0, 16)}`;
    return join(this.#given || defaultCacheDir(), folder, name);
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
    if (!this.#hasPruned) await this.#dropOldWorkspaces();
  }

  async #dropOldWorkspaces(): Promise<void> {
    this.#hasPruned = true;
    const parent = this.#path("..");
    const folders = (await readdir(parent)).filter((name) => FOLDER_NAME.test(name)).map((name) => join(parent, name));
    const dated = await Promise.all(folders.map(async (path) => ({ path, used: (await stat(path)).mtimeMs })));
    await keepWithin(
      dated.sort((a, b) => b.used - a.used).map(({ path }) => path),
      ALL_WORKSPACES,
    );
  }
}
