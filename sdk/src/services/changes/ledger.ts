// Commits files, and enters that in the history, the timelines and what was seen: all of it or none, even after a kill.
import { sameBytes } from "../../hosts/host.js";
import { readByOwnName } from "../../hosts/swaps.js";
import type { Session } from "../session.js";
import type { SeenFile } from "../work/seen.js";
import { keysOf, type Shelf } from "../work/shelf.js";
import { CommandChanges } from "./command-changes.js";
import { History, type Undone } from "./history.js";
import { Starts } from "./starts.js";
import { ChangeTracker, type CommittedChange, renamedChanges } from "./tracker.js";

export interface Entry {
  changes: CommittedChange[];
  seen: [string, SeenFile | null][];
  /** Without it, the commit joins the history. */
  undone?: Undone | undefined;
}

export class Ledger {
  /** Written before a commit, and removed once it is entered. */
  readonly #pending: Shelf<Entry>;

  constructor(readonly session: Session) {
    this.#pending = session.shelves.shelf<Entry>("pending", {
      inValue: ({ changes, seen, undone }, rename) => ({
        changes: renamedChanges(changes, rename),
        seen: seen.map(([path, fields]) => [rename(path), fields]),
        undone: undone && "files" in undone ? { files: undone.files.map(rename) } : undone,
      }),
    });
  }

  /** Returns the host's warnings. */
  async commit(entry: Entry): Promise<string[]> {
    const { session } = this;
    const { changes } = entry;
    if (changes.length === 0) return this.#enter("", entry).then(() => []);
    return session.shelves.exclusively(async (isAlone) => {
      if (isAlone) await this.#settle();
      const key = await session.service(History).nextKey();
      const isStored = session.shelves.store !== undefined;
      if (isStored) await this.#pending.set(key, entry);
      try {
        const { warnings, unsaved } = await session.host.commit(changes);
        await session.service(CommandChanges).noteCommit(changes);
        await this.#enter(key, entry, unsaved);
        return warnings;
      } finally {
        if (isStored) await this.#pending.delete(key);
      }
    });
  }

  /** Enters the commit that a killed process made and did not enter. */
  async settle(): Promise<void> {
    const { session } = this;
    if (!session.shelves.store || (await this.#pending.list()).length === 0) return;
    await session.service(Starts).current();
    await session.shelves.exclusively(async (isAlone) => isAlone && this.#settle(), 100);
  }

  async #settle(): Promise<void> {
    const { session } = this;
    const keys = (await keysOf(this.#pending)).sort();
    if (keys.length > 0 && (await session.recovery.settle()).isHalfWritten) return;
    for (const key of keys) {
      const entry = await this.#pending.get(key);
      if (entry && (await this.#wasMade(entry))) await this.#enter(key, entry);
      await this.#pending.delete(key);
    }
  }

  /** Someone may have changed some of the files since, so one that is as the commit left it is proof enough. */
  async #wasMade({ changes }: Entry): Promise<boolean> {
    const { host } = this.session;
    for (const { path, before, after, mode } of changes) {
      const now = await readByOwnName(host, path).catch(() => undefined);
      const isAfter = now !== undefined && sameBytes(now, after);
      if (isAfter && (!sameBytes(before, after) || mode === (await host.modeOf?.(path)))) return true;
    }
    return false;
  }

  /** To do this twice is to do it once. */
  async #enter(key: string, { changes, seen, undone }: Entry, unsaved: readonly string[] = []): Promise<void> {
    const { session } = this;
    const history = session.service(History);
    // What is taken back in a buffer alone is still on disk, and comes back if that buffer is not saved.
    const inBuffers = undone ? unsaved : [];
    const lasts = (path: string): boolean => !inBuffers.includes(path);
    if (undone) await history.drop("files" in undone ? { files: undone.files.filter(lasts) } : undone);
    else if (changes.length > 0) await history.add(key, changes);
    for (const [path, fields] of seen) await session.seen.update(path, fields);
    const [lasting, by] = [
      changes.filter(({ path }) => lasts(path)),
      undone && "command" in undone ? "command" : "caller",
    ] as const;
    if (lasting.length > 0) await session.service(ChangeTracker).record(lasting, by, key);
    if (inBuffers.length > 0) session.service(ChangeTracker).notify([...inBuffers]);
  }
}
