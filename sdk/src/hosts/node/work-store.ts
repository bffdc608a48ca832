// The stored work of one root and name: a folder for each shelf, and a file for each record.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { StoredRecord, WorkStore } from "../work-store.js";
import { dropOldFolders, folderName, resolveCacheDir } from "./cache-folder.js";
import { isAbsent, statOf } from "./files.js";
import { flushFile, flushFolders } from "./flush.js";
import { journalPath, patiently, succeeds } from "./journal.js";
import { leftoversIn, newCommitId } from "./owner.js";

const ALL_STORES = { count: 100, bytes: 2048 * 1024 * 1024 };
/** No write takes so long, so an older temporary file is a killed process's. */
const ABANDONED_MS = 600_000;
/** The files of one thread do not keep each other out. */
const lockedHere = new Set<string>();

function unlessAbsent<T>(step: () => T, otherwise: T): T {
  try {
    return step();
  } catch (error) {
    if (isAbsent(error)) return otherwise;
    throw error;
  }
}

export class NodeWorkStore implements WorkStore {
  readonly #cacheDir: string;
  readonly #id: string;
  #folder: string | undefined;
  #isPrepared = false;

  constructor(
    root: string,
    name: string,
    cacheDir: string | undefined,
    readonly flushes = false,
  ) {
    this.#cacheDir = resolveCacheDir(cacheDir);
    this.#id = `${root}\0${name}`;
  }

  async read(shelf: string, name: string): Promise<Uint8Array | null> {
    return unlessAbsent(() => fs.readFileSync(this.#path(shelf, name)), null);
  }

  async write(shelf: string, name: string, bytes: Uint8Array): Promise<void> {
    const temporary = join(this.#prepare(shelf), `${newCommitId()}.tmp`);
    try {
      fs.writeFileSync(temporary, bytes, { mode: 0o600 });
      if (this.flushes) flushFile(temporary);
      patiently(() => fs.renameSync(temporary, this.#path(shelf, name)));
    } catch (error) {
      succeeds(() => fs.unlinkSync(temporary));
      throw error;
    }
    if (this.flushes) flushFolders([this.#path(shelf), this.#path(), this.#cacheDir]);
  }

  async remove(shelf: string, name: string): Promise<void> {
    unlessAbsent(() => fs.unlinkSync(this.#path(shelf, name)), undefined);
    if (this.flushes) flushFolders([this.#path(shelf)]);
  }

  async list(shelf: string): Promise<StoredRecord[]> {
    return unlessAbsent(() => fs.readdirSync(this.#path(shelf)), []).flatMap((name) => {
      const stats = statOf(this.#path(shelf, name));
      if (!stats) return [];
      if (/^[\w-]+$/.test(name)) return [{ name, size: stats.size, time: stats.mtimeMs }];
      const isAbandoned = name.endsWith(".tmp") && Date.now() - stats.mtimeMs > ABANDONED_MS;
      if (isAbandoned) succeeds(() => fs.unlinkSync(this.#path(shelf, name)));
      return [];
    });
  }

  /** One damaged copy of a shelf is kept. */
  async setAside(shelf: string): Promise<string> {
    const aside = this.#path(`${shelf}.damaged`);
    fs.rmSync(aside, { recursive: true, force: true });
    unlessAbsent(() => fs.renameSync(this.#path(shelf), aside), undefined);
    return aside;
  }

  /** As a commit does it: make a file, and step back if a live process has one too. */
  async lock(waitMs: number): Promise<(() => void) | undefined> {
    const [folder, id] = [this.#prepare("lock"), newCommitId()];
    const own = journalPath(folder, id);
    const unlock = (): void => {
      lockedHere.delete(folder);
      succeeds(() => fs.unlinkSync(own));
    };
    for (const deadline = performance.now() + waitMs; ; await pause(1 + Math.random() * 20)) {
      if (!lockedHere.has(folder)) {
        fs.writeFileSync(own, "", { mode: 0o600 });
        const others = leftoversIn(folder, id);
        for (const { name, isHeld } of others) if (!isHeld) succeeds(() => fs.unlinkSync(join(folder, name)));
        lockedHere.add(folder);
        if (!others.some(({ isHeld }) => isHeld)) return unlock;
        unlock();
      }
      if (performance.now() >= deadline) return undefined;
    }
  }

  #path(...inside: string[]): string {
    this.#folder ??= join(this.#cacheDir, folderName("work", this.#id));
    return join(this.#folder, ...inside);
  }

  /** The records hold source code, so only the user may read them. */
  #prepare(shelf: string): string {
    const made = fs.mkdirSync(this.#path(shelf), { recursive: true, mode: 0o700 });
    const isNew = made !== undefined && made !== this.#path(shelf);
    if (isNew) {
      // For a cache that was put inside a repository.
      fs.writeFileSync(this.#path(".gitignore"), "*\n", { mode: 0o600 });
      succeeds(() => dropOldFolders(dirname(this.#path()), "work", ALL_STORES));
    } else if (!this.#isPrepared) succeeds(() => fs.utimesSync(this.#path(), new Date(), new Date()));
    this.#isPrepared = true;
    return this.#path(shelf);
  }
}
