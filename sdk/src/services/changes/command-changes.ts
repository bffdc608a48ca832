// Finds what changed while commands ran, by comparing snapshots. Call it only within `Session.inTurn`.

import { foldersOf, sameBytes } from "../../hosts/host.js";
import type { ChangedFile } from "../commands/result.js";
import { isUnder } from "../project/walk.js";
import type { Session } from "../session.js";
import { History } from "./history.js";
import { isPassed, type Recorded, type Snapshot, Surveyor } from "./snapshot.js";
import { Starts } from "./starts.js";
import { statusOf } from "./status.js";
import { ChangeTracker, type CommittedChange } from "./tracker.js";

/** Of one comparison. Past it, a change is named and cannot be undone. */
const MAX_BYTES = 128 * 1024 * 1024;

interface Findings {
  changes: CommittedChange[];
  unrecorded: ChangedFile[];
}

function netChanges({ changes, unrecorded }: Findings): ChangedFile[] {
  const net = new Map<string, CommittedChange>();
  for (const change of changes) {
    const { before, oldMode = change.oldMode } = net.get(change.path) ?? change;
    net.set(change.path, { ...change, before, oldMode });
  }
  const known = [...net.values()]
    .filter(
      ({ before, after, mode, oldMode }) =>
        !sameBytes(before, after) || (after && mode !== undefined && mode !== oldMode),
    )
    .map(({ path, before, after }) => ({ path, status: statusOf(before, after) }));
  const byPath = new Map([...known, ...unrecorded].map((file) => [file.path, file]));
  return [...byPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

export class CommandChanges {
  /** By handle. A change counts for every command that was running. */
  readonly #running = new Map<string, Findings>();
  #latest: Snapshot | undefined;
  /** When the last comparison began. */
  #lookedAt = 0;
  #failure: string | undefined;

  constructor(readonly session: Session) {}

  isRunning(handle: string): boolean {
    return this.#running.has(handle);
  }

  /** Gives the handle of a command that is about to start. */
  async begin(): Promise<string> {
    const { session } = this;
    const starts = session.service(Starts);
    const start = await starts.current();
    this.#failure ??= starts.failure;
    this.#latest ??= await start.snapshot?.();
    await this.#refresh();
    const handle = await session.shelves.exclusively(() => session.service(History).nextHandle());
    this.#running.set(handle, { changes: [], unrecorded: [] });
    return handle;
  }

  /** Gives the cause if the changes are not known. */
  async end(handle: string): Promise<ChangedFile[] | string> {
    await this.catchUp();
    const findings = this.#running.get(handle) ?? { changes: [], unrecorded: [] };
    this.#running.delete(handle);
    if (this.#failure) return this.#failure;
    const files = netChanges(findings);
    const record = { changes: findings.changes, unrecorded: findings.unrecorded.map(({ path }) => path) };
    if (files.length > 0) await this.session.service(History).addCommand(handle, record);
    return files;
  }

  /** Records what the running commands have changed so far. */
  async catchUp(): Promise<void> {
    if (this.#running.size > 0) await this.#refresh();
  }

  /** Keeps the caller's edit apart from what running commands did to the same files before it. */
  async noteCommit(edits: readonly CommittedChange[]): Promise<void> {
    const { session } = this;
    if (this.#running.size === 0 || !this.#latest) return;
    const latest = { ...this.#latest, files: new Map(this.#latest.files) };
    const own = edits.filter(({ path }) => !isPassed(latest, path));
    const known = await session.service(Surveyor).contents(
      latest,
      own.map(({ path }) => path),
    );
    const changes: CommittedChange[] = [];
    for (const { path, before: after } of own) {
      const before = known.get(path);
      if (before !== undefined && !sameBytes(before, after)) changes.push({ path, before, after });
      const bytes = await session.service(Surveyor).read(path);
      if (!bytes) latest.files.delete(path);
      else latest.files.set(path, { stamp: "", size: bytes.length, mode: await session.host.modeOf?.(path), bytes });
    }
    this.#latest = latest;
    await this.#credit({ changes, unrecorded: [] });
  }

  async #refresh(): Promise<void> {
    if (this.#failure) return;
    const { session } = this;
    const [earlier, now] = [this.#latest, Date.now()];
    const later = await session.service(Surveyor).take(earlier);
    if (typeof later === "string") {
      this.#failure = later;
      return;
    }
    this.#latest = later;
    if (earlier && this.#running.size > 0) {
      const findings = await this.#compare(earlier, later);
      await session.shelves.exclusively(() => this.#credit(findings));
    }
    this.#lookedAt = now;
    session.host.disk?.usersPaths?.clear();
  }

  async #credit(findings: Findings): Promise<void> {
    const [{ host }, tracker] = [this.session, this.session.service(ChangeTracker)];
    const users = [...(host.disk?.usersPaths ?? [])];
    const isCommands = ({ path }: { path: string }): boolean => !users.some((own) => isUnder(path, own));
    const [changes, unrecorded] = [[] as CommittedChange[], findings.unrecorded.filter(isCommands)];
    for (const change of findings.changes.filter(isCommands)) {
      // Another workspace of this name may have made an edit, and recorded it.
      const { states, editedAt = 0 } = (await tracker.timeline(change.path)) ?? {};
      const isRecent = editedAt >= this.#lookedAt && !sameBytes(change.before, change.after);
      const isEdit = isRecent && sameBytes(states?.at(-1)?.bytes ?? null, change.after);
      if (!isEdit) changes.push(change);
    }
    for (const [handle, own] of this.#running) {
      this.#running.set(handle, {
        changes: own.changes.concat(changes),
        unrecorded: own.unrecorded.concat(unrecorded),
      });
    }
    if (changes.length > 0) await tracker.record(changes, "command", String(Math.random()));
  }

  async #compare(earlier: Snapshot, later: Snapshot): Promise<Findings> {
    const surveyor = this.session.service(Surveyor);
    const differs = (old?: Recorded, now?: Recorded): boolean =>
      old !== now && !(old?.blob && old.blob === now?.blob && old.mode === now.mode);
    // A file that was ignored is not new, and to undo its coming would delete it.
    const paths = [...new Set([...earlier.files.keys(), ...later.files.keys()])].filter(
      (path) =>
        differs(earlier.files.get(path), later.files.get(path)) &&
        (earlier.files.has(path) || !isPassed(earlier, path)),
    );
    let room = MAX_BYTES;
    const affordable = paths.filter((path) => {
      const size = (earlier.files.get(path)?.size ?? 0) + (later.files.get(path)?.size ?? 0);
      if (size > room) return false;
      room -= size;
      return true;
    });
    const contents = await surveyor.contents(earlier, affordable);
    const findings: Findings = { changes: [], unrecorded: [] };
    for (const path of paths) {
      const [old, now, before] = [earlier.files.get(path), later.files.get(path), contents.get(path)];
      // One that is no longer listed may only have become ignored.
      const isThere = now !== undefined || (isPassed(later, path) && (await surveyor.read(path)) !== null);
      if (isThere && !now) continue;
      const after = !now ? null : before === undefined ? undefined : (now.bytes ?? (await surveyor.read(path)));
      const mode = old && now && old.mode !== now.mode ? now.mode : undefined;
      if (before === undefined || after === undefined) findings.unrecorded.push({ path, status: statusOf(old, now) });
      else if (!sameBytes(before, after) || mode !== undefined) {
        const oldMode = !after || mode !== undefined ? old?.mode : undefined;
        const madeFolder = foldersOf(path).find((folder) => earlier.folders?.has(folder) === false);
        findings.changes.push({ path, before, after, mode, oldMode, madeFolder });
      }
    }
    return findings;
  }
}
