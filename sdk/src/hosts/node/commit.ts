// Writes several files, all or none, even if the process is killed. Content is first copied beside
// each file, where a full disk or a missing permission shows before anything has changed; renames
// then put it in place.
//
// The copies are also the lock. A commit makes its own, then looks for those of another live commit
// in the same folders, and steps back if there are any. Of two rivals at least one sees the other,
// and a dead one's lock need not be broken, which is where lock files have their race.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { ToolError } from "../../base/errors.js";
import { type FileChange, foldersOf, hostErrors } from "../host.js";
import { roomFirst, swappedIn } from "../swaps.js";
import { errorCode, ioError, readByOwnName, readFile, statOf } from "./files.js";
import { flushFile, flushFolders } from "./flush.js";
import {
  copyPaths,
  type Entry,
  foldersTouched,
  hashOf,
  type Intent,
  JOURNAL_VERSION,
  journalPath,
  makeRoom,
  patiently,
  put,
  removeFolders,
  type Side,
  succeeds,
  type Verdict,
} from "./journal.js";
import { leftoversIn, newCommitId } from "./owner.js";

interface Write {
  path: string;
  file: string;
  old: Side;
  new: Side;
  /** Where a rename would change the file's identity: its hard links or its owner. */
  isInPlace: boolean;
  /** Its name passes to or from another path of the commit, so its folder may not be there throughout. */
  isSwapped: boolean;
}

/** Another commit is in the way: a live one, or a dead one that must be recovered first. */
export class Contention extends Error {
  constructor(readonly isHeld: boolean) {
    super("Another commit is in the way.");
  }
}

function isDenied(error: unknown): boolean {
  return errorCode(error) === "EPERM" || errorCode(error) === "EACCES";
}

function holds({ file, path, isSwapped }: Write, { bytes }: Side): boolean {
  const now = (isSwapped ? readByOwnName : readFile)(file, path);
  return now && bytes ? now.equals(bytes) : now === bytes;
}

/** One attempt at a commit. It never yields. */
export class Commit {
  readonly intent: Intent;
  readonly #writes: Write[];
  readonly #begun: Write[] = [];
  readonly #copies = new Set<string>();
  /** Undefined if the root cannot be written. */
  #journal: string | undefined;
  #isReady = false;
  #current = "";

  constructor(
    readonly root: string,
    changes: readonly FileChange[],
    /** Each step reaches the disk before the next relies on it. */
    readonly flushes: boolean,
  ) {
    const swapped = swappedIn(changes);
    this.#writes = roomFirst(changes, swapped).map(({ path, before, after, mode }) => ({
      path,
      file: join(root, path),
      old: { bytes: before },
      new: { bytes: after, mode },
      isInPlace: false,
      isSwapped: swapped.has(path),
    }));
    const wanted = new Set(changes.flatMap(({ path, before }) => (before ? [] : foldersOf(path))));
    const folders = [...wanted].filter((folder) => !statOf(join(root, folder))?.isDirectory());
    const paths = this.#writes.map(({ path }) => path);
    this.intent = { version: JOURNAL_VERSION, id: newCommitId(), paths, folders };
  }

  run(ignoresDead: boolean): void {
    try {
      this.#prepare();
      this.#ensureNoContention(ignoresDead);
      this.#flush([...(this.#journal ? [this.#journal] : []), ...this.#copies]);
      if (this.#needsRecovery()) {
        this.#each((write) => this.#ensureUnchanged(write));
        this.#append(this.#writes.map(entryOf));
        this.#isReady = true;
      }
      this.#each((write) => {
        this.#ensureUnchanged(write);
        this.#begun.push(write);
        this.#put(write, write.new);
      });
      this.#flush();
    } catch (error) {
      this.#rollBack(error);
    }
    this.#conclude("done");
    this.#cleanUp();
  }

  #each(step: (write: Write, index: number) => void): void {
    for (const [index, write] of this.#writes.entries()) {
      this.#current = write.path;
      step(write, index);
    }
  }

  /** One rename, or one deletion, is all or nothing by itself. */
  #needsRecovery(): boolean {
    return this.#writes.length > 1 || this.#writes.some((write) => write.isInPlace);
  }

  #append(line: Entry[] | Verdict): void {
    if (!this.#journal) return;
    fs.appendFileSync(this.#journal, `${JSON.stringify(line)}\n`);
    if (this.flushes) flushFile(this.#journal);
  }

  /** These files, and the names in every folder that the commit touches. */
  #flush(files: string[] = []): void {
    if (!this.flushes) return;
    for (const file of files) if (fs.existsSync(file)) flushFile(file);
    flushFolders(foldersTouched(this.root, this.intent));
  }

  #conclude(verdict: Verdict): void {
    if (this.#isReady) succeeds(() => this.#append(verdict));
  }

  #prepare(): void {
    this.#current = this.intent.paths[0] ?? "";
    this.#journal = journalPath(this.root, this.intent.id);
    try {
      fs.writeFileSync(this.#journal, `${JSON.stringify(this.intent)}\n`, { flag: "wx" });
    } catch (error) {
      if (!isDenied(error)) throw error;
      this.#journal = undefined;
    }
    this.#each((write, index) => {
      const old = write.old.bytes ? fs.statSync(write.file, { throwIfNoEntry: false }) : undefined;
      if (write.old.bytes && !old) throw hostErrors.changed(write.path);
      // A rename would replace a read-only file without complaint.
      if (old) fs.accessSync(write.file, fs.constants.W_OK);
      else if (!write.isSwapped) fs.mkdirSync(dirname(write.file), { recursive: true });
      write.old.mode = old && old.mode & 0o7777;
      write.new.mode ??= write.old.mode;
      write.isInPlace = Boolean(write.new.bytes && old && old.nlink > 1);
      this.#copy(write, index, "new", old);
      if (this.#needsRecovery() || !write.new.bytes) this.#copy(write, index, "old", old);
    });
  }

  #copy(write: Write, index: number, name: "old" | "new", old: fs.Stats | undefined): void {
    const side = write[name];
    if (!side.bytes) return;
    for (const copy of copyPaths(this.root, this.intent, index, name).slice(Number(write.isSwapped))) {
      this.#copies.add(copy);
      try {
        fs.writeFileSync(copy, side.bytes, { flag: "wx", mode: side.mode === undefined ? 0o666 : 0o600 });
        side.copy = copy;
        if (write.isInPlace) return;
        const made = old && fs.statSync(copy);
        if (old && (made?.uid !== old.uid || made.gid !== old.gid)) fs.chownSync(copy, old.uid, old.gid);
        if (side.mode !== undefined) fs.chmodSync(copy, side.mode);
        return;
      } catch (error) {
        // Another commit that stepped back has taken away the folder that both needed.
        if (!old && errorCode(error) === "ENOENT" && !fs.existsSync(dirname(copy))) throw new Contention(true);
        if (!old || !isDenied(error)) throw error;
        write.isInPlace = true;
        if (side.copy) return;
      }
    }
  }

  #ensureNoContention(ignoresDead: boolean): void {
    // The names of a hard-linked file can be in any folder, so such commits also meet in the root.
    const folders = this.#writes.flatMap(({ file, isInPlace, isSwapped }) => [
      ...(!isSwapped || statOf(dirname(file))?.isDirectory() ? [dirname(file)] : []),
      ...(isInPlace || isSwapped ? [this.root] : []),
    ]);
    const isInPlace = this.#writes.some((write) => write.isInPlace);
    const others = [...new Set(folders)]
      .flatMap((folder) => leftoversIn(folder, this.intent.id))
      .filter(({ kind, isHeld }) => isInPlace || !isHeld || kind !== "journal");
    const isHeld = others.some((other) => other.isHeld);
    if (isHeld || (others.length > 0 && !ignoresDead)) throw new Contention(isHeld);
  }

  #ensureUnchanged(write: Write): void {
    if (!holds(write, write.old)) throw hostErrors.changed(write.path);
  }

  #put(write: Write, side: Side): void {
    if (write.isSwapped && side.bytes) makeRoom(write.file);
    put(write.file, side, write.isInPlace);
    if (this.flushes && side.bytes && (write.isInPlace || !side.copy)) flushFile(write.file);
    if (side.copy && !write.isInPlace) this.#copies.delete(side.copy);
  }

  #restore(write: Write): void {
    const isAsBefore =
      holds(write, write.old) && (!write.old.bytes || write.new.mode === write.old.mode || !write.new.bytes);
    // Someone who has written the file in this very moment keeps it.
    if (!isAsBefore && (write.isInPlace || holds(write, write.new))) this.#put(write, write.old);
  }

  #rollBack(error: unknown): never {
    this.#conclude("abort");
    const lost = this.#begun.toReversed().filter((write) => !succeeds(() => this.#restore(write)));
    if (this.#begun.length > 0) succeeds(() => this.#flush());
    if (lost.length === 0 || !this.#isReady) {
      this.#cleanUp();
      removeFolders(this.root, this.intent.folders);
    }
    if (lost.length === 0)
      throw error instanceof Contention ? error : ioError(error, this.#current, "Every file is as it was. ");
    const paths = lost.map((write) => write.path).join(", ");
    throw new ToolError(
      "io_error",
      `${ioError(error, this.#current).message} These files could not be restored yet: ${paths}. Opening the workspace tries again, from the .symgraft-* files.`,
      { path: this.#current },
    );
  }

  /** The journal goes last, and stays if a copy does, so that the next open removes that. */
  #cleanUp(): void {
    const stuck = [...this.#copies].filter((copy) => !succeeds(() => fs.unlinkSync(copy)) && fs.existsSync(copy));
    const journal = this.#journal;
    if (journal && stuck.length === 0) succeeds(() => patiently(() => fs.unlinkSync(journal)));
  }
}

function entryOf({ old, new: next, isInPlace }: Write): Entry {
  return {
    before: hashOf(old.bytes),
    after: hashOf(next.bytes),
    in_place: isInPlace,
    old_mode: old.mode,
    mode: next.mode,
  };
}
