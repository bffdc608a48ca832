// What the files were when the review began: a host's own copy of a small project, or else a snapshot.
import type { TimeSlicer } from "../../base/scheduling.js";
import type { DirectoryEntry } from "../../hosts/host.js";
import { MemoryHost } from "../../hosts/memory.js";
import { isUnder, type ListedFile, Walker } from "../project/walk.js";
import type { Session } from "../session.js";
import { isPassed, isUntouched, type Snapshot, Surveyor } from "./snapshot.js";

export interface Start {
  readonly id: string;
  /** Only if an earlier workspace took it. */
  readonly time?: number | undefined;
  /** Whether it has every file, so that any change shows. */
  readonly isWhole: boolean;
  /** Whether a review can tell anything from a listing. */
  readonly isWorthListing: boolean;
  /** Whether `contents` is likely to have the file. */
  knows(path: string): boolean;
  contents(paths: readonly string[]): Promise<Map<string, Uint8Array | null>>;
  modeOf?(path: string): number | undefined;
  /** For a file whose content it lacks. Undefined if nothing tells. */
  mayHaveChanged(path: string): Promise<boolean | undefined>;
  /** The files in the scope that may have changed, given those that are there now. */
  suspects(listed: readonly ListedFile[], scope: string, slicer: TimeSlicer): Promise<string[]>;
  snapshot?(): Promise<Snapshot>;
}

function missing(recorded: Iterable<string>, listed: readonly ListedFile[], scope: string): string[] {
  const present = new Set(listed.map(({ path }) => path));
  return [...recorded].filter((path) => isUnder(path, scope) && !present.has(path));
}

export class HostsStart implements Start {
  readonly id = "host";
  readonly isWhole: boolean;
  readonly isWorthListing: boolean;

  constructor(readonly session: Session) {
    this.isWhole = session.host.start?.files !== undefined;
    this.isWorthListing = session.host.start !== undefined;
  }

  knows(path: string): boolean {
    const { start } = this.session.host;
    return start?.files !== undefined && (start.files.has(path) || start.mayHaveChanged(path) === undefined);
  }

  async contents(paths: readonly string[]): Promise<Map<string, Uint8Array | null>> {
    const files = this.session.host.start?.files;
    return new Map(paths.filter((path) => this.knows(path)).map((path) => [path, files?.get(path) ?? null]));
  }

  async mayHaveChanged(path: string): Promise<boolean> {
    return this.session.host.start?.mayHaveChanged(path) ?? false;
  }

  async suspects(listed: readonly ListedFile[], scope: string, slicer: TimeSlicer): Promise<string[]> {
    const files = this.session.host.start?.files ?? new Map<string, Uint8Array>();
    const gone = missing(files.keys(), listed, scope);
    const shown = gone.length > 0 ? await this.#shown(files, slicer) : undefined;
    return [...listed.map(({ path }) => path), ...gone.filter((path) => shown?.has(path))];
  }

  /** The files that a walk would have found at the start, by the .gitignore files as they were then. */
  async #shown(files: ReadonlyMap<string, Uint8Array>, slicer: TimeSlicer): Promise<Set<string>> {
    const copy = new MemoryHost(Object.fromEntries(files));
    const list = async (folder: string): Promise<DirectoryEntry[]> => {
      const now = (await this.session.host.list(folder).catch(() => null)) ?? [];
      return [...((await copy.list(folder)) ?? []), ...now.filter(({ name }) => name === ".git")];
    };
    const walk = await new Walker(this.session, { list, read: (path) => copy.read(path) }).walk("", slicer);
    return new Set(walk.files.map(({ path }) => path));
  }
}

/** For a start that an earlier workspace took. Its copies are read only when they are wanted. */
export interface Resumed {
  time: number;
  copied: ReadonlySet<string>;
  readCopies(): Promise<[string, Uint8Array][] | undefined>;
}

export class SnapshotStart implements Start {
  readonly isWhole = true;
  readonly isWorthListing = true;
  readonly #snapshot: Snapshot;
  #copies: Promise<void> | undefined;

  constructor(
    readonly session: Session,
    readonly id: string,
    snapshot: Snapshot,
    readonly resumed?: Resumed,
  ) {
    this.#snapshot = snapshot;
  }

  get time(): number | undefined {
    return this.resumed?.time;
  }

  knows(path: string): boolean {
    const recorded = this.#snapshot.files.get(path);
    if (!recorded) return !isPassed(this.#snapshot, path);
    return Boolean(recorded.bytes || recorded.blob || this.resumed?.copied.has(path));
  }

  async contents(paths: readonly string[]): Promise<Map<string, Uint8Array | null>> {
    const needsCopies = paths.some((path) => this.resumed?.copied.has(path));
    return this.session.service(Surveyor).contents(needsCopies ? await this.snapshot() : this.#snapshot, paths);
  }

  modeOf(path: string): number | undefined {
    return this.#snapshot.files.get(path)?.mode;
  }

  async mayHaveChanged(path: string): Promise<boolean | undefined> {
    const { host } = this.session;
    const recorded = this.#snapshot.files.get(path);
    if (!recorded) return this.resumed ? undefined : host.start?.mayHaveChanged(path);
    const nameStart = path.lastIndexOf("/") + 1;
    const entries = await host.list(path.slice(0, Math.max(0, nameStart - 1))).catch(() => null);
    return !entries?.some((entry) => entry.name === path.slice(nameStart) && isUntouched(recorded, entry));
  }

  async suspects(listed: readonly ListedFile[], scope: string): Promise<string[]> {
    const { files } = this.#snapshot;
    const touched = listed.filter((file) => !isUntouched(files.get(file.path), file));
    return [...touched.map(({ path }) => path), ...missing(files.keys(), listed, scope)];
  }

  async snapshot(): Promise<Snapshot> {
    this.#copies ??= this.resumed?.readCopies().then((copies = []) => {
      for (const [path, bytes] of copies) Object.assign(this.#snapshot.files.get(path) ?? {}, { bytes });
    });
    await this.#copies;
    return this.#snapshot;
  }
}
