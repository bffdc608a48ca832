// Takes a root's commits past other processes: it waits for live ones, and recovers after dead ones.
import { setTimeout as pause } from "node:timers/promises";
import { ToolError } from "../../base/errors.js";
import { type FileChange, foldersOf, hostErrors, type Recovery, type RecoveryNote } from "../host.js";
import { Commit, Contention } from "./commit.js";
import { removeFolders } from "./journal.js";
import { REMOTE_HOLD_MS } from "./owner.js";
import { recover, type Survey } from "./recovery.js";

const LONGEST_WAIT_MS = REMOTE_HOLD_MS + 5000;
/** How long a call waits for another process to finish writing, before it reads anyway and says so. */
const READER_WAIT_MS = 2000;

export class Committer {
  readonly #settled: RecoveryNote[] = [];
  /** What recovery did, until a commit's result has told it. */
  readonly #notes = new Set<string>();
  /** The folders that commits made. One goes again with its last file. */
  readonly #madeFolders = new Set<string>();

  constructor(
    readonly root: string,
    readonly flushes = false,
  ) {}

  /** Settles the commits of dead processes. */
  recover(isReadOnly = false): Survey {
    const survey = recover(this.root, isReadOnly);
    this.#settled.push(...survey.settled.map((text) => ({ text })));
    for (const note of survey.settled) this.#notes.add(note);
    return survey;
  }

  /** As `recover`, and gives a live process a moment to finish. */
  async awaitWholeTree(isReadOnly: boolean): Promise<Recovery> {
    for (const deadline = performance.now() + READER_WAIT_MS; ; await pause(10)) {
      const { unsettled, isBeingWritten } = this.recover(isReadOnly);
      if (!isBeingWritten || performance.now() > deadline) return { settled: this.#settled, unsettled };
    }
  }

  /** Changes that were planned on a half-written tree are stale, even in the files that recovery leaves as they are. */
  #recoverBefore(changes: readonly FileChange[]): Survey {
    const survey = this.recover();
    if (survey.settled.length > 0) throw hostErrors.changed(changes[0]?.path ?? "");
    return survey;
  }

  /** Returns warnings. */
  async commit(changes: readonly FileChange[]): Promise<string[]> {
    const deadline = performance.now() + LONGEST_WAIT_MS;
    this.#recoverBefore(changes);
    for (let attempt = 0, ignoresDead = false; ; attempt++) {
      const started = performance.now();
      const commit = new Commit(this.root, changes, this.flushes);
      try {
        commit.run(ignoresDead);
        return this.#conclude(changes, commit.intent.folders);
      } catch (error) {
        if (!(error instanceof Contention)) throw error;
        // What is left after recovery belongs to a workspace with another root.
        ignoresDead = !error.isHeld && !this.#recoverBefore(changes).isBeingRecovered;
      }
      if (performance.now() > deadline) {
        throw new ToolError(
          "conflict",
          "Another process has been writing in this folder for 15 seconds. Nothing was changed; try again.",
          { path: changes[0]?.path },
        );
      }
      const longest = Math.min(2 ** attempt, 64) * Math.max(1, performance.now() - started);
      if (!ignoresDead) await pause(Math.random() * Math.min(longest, 1000));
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
