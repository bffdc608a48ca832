// The project's files at one moment. What git holds is only pointed to, and the rest is copied.
import { ToolError } from "../../base/errors.js";
import { TimeSlicer } from "../../base/scheduling.js";
import { foldersOf, MAX_FILE_BYTES } from "../../hosts/host.js";
import type { StoredFile } from "../../hosts/review-host.js";
import { causeOf, type ListedFile, Walker } from "../project/walk.js";
import type { Session } from "../session.js";

const MAX_COPIED_BYTES = 128 * 1024 * 1024;
const TIME_LIMIT_MS = 20_000;
/** Fewer files are copied sooner than git answers. */
const WORTH_GIT = { files: 400, bytes: 4 * 1024 * 1024 };
/** A file has no stamp for so long after it is written. */
const SETTLE_MS = 60;

export interface Recorded {
  stamp: string;
  size: number;
  mode?: number | undefined;
  /** With neither of these, only the stamp tells of a change. */
  bytes?: Uint8Array | undefined;
  blob?: string | undefined;
}

export interface Snapshot {
  files: Map<string, Recorded>;
  /** The files and folders that were there and not looked at: ignored ones, links, other repositories. */
  passed: Set<string>;
  /** Absent from one that was stored. */
  folders?: Set<string>;
}

export function isPassed({ passed }: Snapshot, path: string): boolean {
  return passed.has(path) || foldersOf(path).some((folder) => passed.has(folder));
}

export function isUntouched(recorded: Recorded | undefined, { stamp }: { stamp: string }): recorded is Recorded {
  return stamp !== "" && recorded?.stamp === stamp;
}

function sizeOf(files: Iterable<{ size: number }>): number {
  return [...files].reduce((sum, { size }) => sum + size, 0);
}

/** Takes snapshots of the files as commands see them. */
export class Surveyor {
  readonly #walker: Walker;
  #latest: WeakRef<Snapshot> | undefined;

  constructor(readonly session: Session) {
    const { disk } = session.host;
    this.#walker = disk ? new Walker(session, disk) : session.service(Walker);
  }

  /** Reads only what has changed since `earlier`. Gives the cause if it fails. */
  async take(earlier?: Snapshot): Promise<Snapshot | string> {
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), TIME_LIMIT_MS);
    try {
      const slicer = new TimeSlicer(limit.signal);
      const first = await this.#take(earlier, slicer);
      if ([...first.files.values()].every(({ stamp, bytes, blob }) => stamp || bytes || blob)) return first;
      await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
      return await this.#take(first, slicer);
    } catch (error) {
      const isLate = error instanceof ToolError && error.code === "cancelled";
      return isLate ? `the files could not be recorded in ${TIME_LIMIT_MS / 1000} seconds` : causeOf(error);
    } finally {
      clearTimeout(timer);
    }
  }

  /** The file's bytes, if they were copied and it is untouched since. An editor's files may not be the disk's. */
  copyOf(file: ListedFile): Uint8Array | undefined {
    const recorded = this.session.host.disk ? undefined : this.#latest?.deref()?.files.get(file.path);
    return isUntouched(recorded, file) ? recorded.bytes : undefined;
  }

  /** Undefined if it cannot be read. */
  read(path: string): Promise<Uint8Array | null | undefined> {
    return this.#walker.source.read(path).catch(() => undefined);
  }

  /** `null` for a file that did not exist. One whose content is not known is left out. */
  async contents(snapshot: Snapshot, paths: Iterable<string>): Promise<Map<string, Uint8Array | null>> {
    const found = new Map<string, Uint8Array | null>();
    const inGit: StoredFile[] = [];
    for (const path of paths) {
      const recorded = snapshot.files.get(path);
      if (recorded?.bytes) found.set(path, recorded.bytes);
      else if (recorded?.blob) inGit.push({ path, blob: recorded.blob, size: recorded.size });
      else if (!recorded && !isPassed(snapshot, path)) found.set(path, null);
    }
    const fromGit = inGit.length > 0 ? await this.session.host.git?.readBlobs?.(inGit).catch(() => {}) : undefined;
    return new Map([...found, ...(fromGit ?? [])]);
  }

  async #take(earlier: Snapshot | undefined, slicer: TimeSlicer): Promise<Snapshot> {
    const listing = await this.#walker.walk("", slicer);
    const snapshot: Snapshot = { files: new Map(), passed: new Set(listing.passed), folders: listing.folders };
    const fresh: ListedFile[] = [];
    for (const file of listing.files) {
      const known = earlier?.files.get(file.path);
      if (file.failure) snapshot.passed.add(file.path.replace(/\/$/, ""));
      else if (isUntouched(known, file)) snapshot.files.set(file.path, known);
      else fresh.push(file);
    }
    const asksGit = fresh.length > WORTH_GIT.files || sizeOf(fresh) > WORTH_GIT.bytes;
    const blobs = asksGit ? await this.session.host.git?.unchanged?.(slicer.signal).catch(() => {}) : undefined;
    let room = MAX_COPIED_BYTES - sizeOf([...snapshot.files.values()].filter(({ bytes }) => bytes));
    // Source is small, so it is the last to be left out.
    for (const { path, stamp, size, mode } of fresh.sort((a, b) => a.size - b.size)) {
      const blob = size <= MAX_FILE_BYTES ? blobs?.get(path) : undefined;
      const bytes = blob || size > Math.min(room, MAX_FILE_BYTES) ? undefined : await this.read(path);
      if (bytes !== null) snapshot.files.set(path, { stamp, size, mode, bytes, blob });
      room -= bytes?.length ?? 0;
      await slicer.yieldIfDue();
    }
    this.#latest = new WeakRef(snapshot);
    return snapshot;
  }
}
