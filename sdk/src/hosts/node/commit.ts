// Writes several files, all or none, even if the process is killed. Content is first copied beside
// each file, where a full disk or a missing permission shows before anything has changed; renames
// then put it in place.
//
// The copies are also the lock. A commit makes its own, then looks for those of another live commit
// in the same folders, and steps back if there are any. Of two rivals at least one sees the other,
// and a dead one's lock need not be broken, which is where lock files have their race.
import fs from "node:fs";
import { dirname, join, posix } from "node:path";
import { ToolError } from "../../base/errors.js";
import { type FileChange, hostErrors } from "../host.js";
import { errorCode, ioError, readFile } from "./files.js";
import {
  copyPaths,
  type Entry,
  hashOf,
  type Intent,
  JOURNAL_VERSION,
  journalPath,
  put,
  removeFolders,
  type Side,
  succeeds,
  type Verdict,
} from "./journal.js";
import { leftoversIn, newCommitId, REMOTE_HOLD_MS } from "./owner.js";
import { recover } from "./recovery.js";

const LONGEST_WAIT_MS = REMOTE_HOLD_MS + 5000;

interface Write {
  path: string;
  file: string;
  old: Side;
  new: Side;
  /** Where a rename would change the file's identity: its hard links or its owner. */
  isInPlace: boolean;
}

/** Another commit is in the way: a live one, or a dead one that must be recovered first. */
class Contention extends Error {
  constructor(readonly isHeld: boolean) {
    super("Another commit is in the way.");
  }
}

function isDenied(error: unknown): boolean {
  return errorCode(error) === "EPERM" || errorCode(error) === "EACCES";
}

function holds({ file, path }: Write, { bytes }: Side): boolean {
  const now = readFile(file, path);
  return now && bytes ? now.equals(bytes) : now === bytes;
}

function foldersOf(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === "." ? [] : [...foldersOf(folder), folder];
}

/** One attempt at a commit. It never yields. */
class Commit {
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
  ) {
    this.#writes = changes.map(({ path, before, after, mode }) => ({
      path,
      file: join(root, path),
      old: { bytes: before },
      new: { bytes: after, mode },
      isInPlace: false,
    }));
    const wanted = new Set(changes.flatMap(({ path, before }) => (before ? [] : foldersOf(path))));
    const folders = [...wanted].filter((folder) => !fs.existsSync(join(root, folder)));
    this.intent = { version: JOURNAL_VERSION, id: newCommitId(), paths: changes.map(({ path }) => path), folders };
  }

  run(ignoresDead: boolean): void {
    try {
      this.#prepare();
      this.#ensureNoContention(ignoresDead);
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
    if (this.#journal) fs.appendFileSync(this.#journal, `${JSON.stringify(line)}\n`);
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
      else fs.mkdirSync(dirname(write.file), { recursive: true });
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
    for (const copy of copyPaths(this.root, this.intent, index, name)) {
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
    const folders = this.#writes.flatMap(({ file, isInPlace }) => [dirname(file), ...(isInPlace ? [this.root] : [])]);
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
    put(write.file, side, write.isInPlace);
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
    if (journal && stuck.length === 0) succeeds(() => fs.unlinkSync(journal));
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

export class Committer {
  /** What recovery did, until a commit's result has told it. */
  readonly #notes = new Set<string>();
  /** The folders that commits made. One goes again with its last file. */
  readonly #madeFolders = new Set<string>();

  constructor(readonly root: string) {}

  /** Returns whether another process is still at it. */
  recover(): boolean {
    const { notes, isBusy } = recover(this.root);
    for (const note of notes) this.#notes.add(note);
    return isBusy;
  }

  /** Returns warnings. */
  async commit(changes: readonly FileChange[]): Promise<string[]> {
    const deadline = performance.now() + LONGEST_WAIT_MS;
    for (let attempt = 0, ignoresDead = false; ; attempt++) {
      const started = performance.now();
      const commit = new Commit(this.root, changes);
      try {
        commit.run(ignoresDead);
        return this.#conclude(changes, commit.intent.folders);
      } catch (error) {
        if (!(error instanceof Contention)) throw error;
        // What is left after recovery belongs to a workspace with another root.
        ignoresDead = !error.isHeld && !this.recover();
      }
      if (performance.now() > deadline) {
        throw new ToolError(
          "conflict",
          "Another process has been writing in this folder for 15 seconds. Nothing was changed; try again.",
          { path: changes[0]?.path },
        );
      }
      const pause = Math.min(2 ** attempt, 64) * Math.max(1, performance.now() - started);
      if (!ignoresDead) await new Promise((resolve) => setTimeout(resolve, Math.random() * Math.min(pause, 1000)));
    }
  }

  #conclude(changes: readonly FileChange[], made: string[]): string[] {
    for (const folder of made) this.#madeFolders.add(folder);
    for (const { path } of changes.filter((change) => !change.after)) {
      removeFolders(
        this.root,
        foldersOf(path).filter((folder) => this.#madeFolders.has(folder)),
      );
    }
    const notes = [...this.#notes];
    this.#notes.clear();
    return notes;
  }
}
