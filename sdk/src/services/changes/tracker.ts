// For each file that the caller touched, who has changed it since.
import type { Author } from "../../../wasm/bindings.js";
import { type FileChange, sameBytes } from "../../hosts/host.js";
import type { Session } from "../session.js";
import type { Rename } from "../work/renamed-shelf.js";
import { excess, keysOf, roomier, type Shelf } from "../work/shelf.js";
import type { Start } from "./start.js";
import { Starts } from "./starts.js";

const MAX_STATES = 16;
const LIMIT = { count: 50_000, bytes: 128 * 1024 * 1024 };

/** The caller, by an edit or by a command. */
export type Agent = "caller" | "command";

export interface CommittedChange extends FileChange {
  /** The permission bits that the file had, if the change deleted it or set them. */
  oldMode?: number | undefined;
  /** For a new file: the one that the same commit deleted for it. */
  movedFrom?: string | undefined;
  /** For a new file: the outermost folder that was made for it. */
  madeFolder?: string | undefined;
  /** A person has accepted it, or a part of it, so `undo` leaves it. */
  isKept?: boolean | undefined;
}

export function renamedChanges(changes: CommittedChange[], rename: Rename): CommittedChange[] {
  return changes.map(({ path, movedFrom, madeFolder, ...rest }) => ({
    ...rest,
    path: rename(path),
    movedFrom: movedFrom && rename(movedFrom),
    madeFolder: madeFolder && rename(madeFolder),
  }));
}

export interface State {
  bytes: Uint8Array | null;
  /** Who made it of the state before. */
  by: Author;
}

export interface Timeline {
  /** The oldest first. One agent's changes in a row make one state. */
  states: [State, ...State[]];
  /** The id of the start that comes before the first state. Without it, that state stands for the start. */
  follows?: string | undefined;
  startMode?: number | undefined;
  modeBy?: Agent | undefined;
  /** The file may have changed between the start and its first state. */
  isLate?: boolean | undefined;
  /** The caller changed the file, and the states had to make room. */
  isForgotten?: boolean | undefined;
  /** The file's path at the start. */
  movedFrom?: string | undefined;
  /** The commit that was recorded last, which must not be recorded twice. */
  commit?: string | undefined;
  /** When an edit last wrote the file, in milliseconds. */
  editedAt?: number | undefined;
}

export function isAgent(by: Author): by is Agent {
  return by === "caller" || by === "command";
}

export function isChanged({ states, startMode, isForgotten }: Timeline): boolean {
  return states.length > 1 || startMode !== undefined || isForgotten === true;
}

function extended(
  { states: [first, ...later] }: Timeline,
  { before, after }: FileChange,
  by: Agent,
): Timeline["states"] {
  const last = (): State => later.at(-1) ?? first;
  if (!sameBytes(last().bytes, before)) later.push({ bytes: before, by: "others" });
  else if (later.at(-1)?.by === by) later.pop();
  if (!sameBytes(last().bytes, after)) later.push({ bytes: after, by });
  while (later.length >= MAX_STATES) {
    const [one, other] = later.map((state) => state.by);
    const areAgents = one && other && isAgent(one) && isAgent(other);
    later.splice(0, 2, { bytes: later[1]?.bytes ?? null, by: areAgents ? "caller" : "unknown" });
  }
  return [first, ...later];
}

export class ChangeTracker {
  readonly listeners = new Set<(paths: string[], by: Agent) => void>();
  readonly #timelines: Shelf<Timeline>;

  constructor(readonly session: Session) {
    this.#timelines = session.shelves.shelf<Timeline>("files", {
      areKeys: true,
      inValue: (timeline, rename) => ({ ...timeline, movedFrom: timeline.movedFrom && rename(timeline.movedFrom) }),
    });
  }

  paths(): Promise<string[]> {
    return keysOf(this.#timelines);
  }

  /** From the caller's first touch. */
  timeline(path: string): Promise<Timeline | undefined> {
    return this.#timelines.get(path);
  }

  /** From the start. A file is left out if it is untouched and its content at the start is not known. */
  async sinceStart(start: Start, paths: readonly string[]): Promise<Map<string, Timeline>> {
    const timelines = new Map<string, Timeline>();
    const wanted: string[] = [];
    for (const path of paths) {
      const own = await this.timeline(path);
      if (own) timelines.set(path, own);
      if (!own || own.follows === start.id) wanted.push(path);
    }
    const contents = await start.contents(wanted);
    for (const path of wanted) {
      const [own, bytes] = [timelines.get(path), contents.get(path)];
      if (bytes === undefined) {
        if (own) timelines.set(path, { ...own, isLate: true });
      } else if (!own || !sameBytes(bytes, own.states[0].bytes)) {
        timelines.set(path, { ...own, states: [{ bytes, by: "others" }, ...(own?.states ?? [])] });
      }
    }
    return timelines;
  }

  /** A file's first sight stands in for a start that is not known. */
  async noteRead(path: string, bytes: Uint8Array | null): Promise<void> {
    const start = await this.session.service(Starts).latest;
    if (!start || start.knows(path) || (await this.timeline(path))) return;
    await this.#timelines.set(path, { states: [{ bytes, by: "others" }], isLate: await start.mayHaveChanged(path) });
    await this.#makeRoom();
  }

  async record(changes: readonly CommittedChange[], by: Agent, commit: string): Promise<void> {
    const start = await this.session.service(Starts).latest;
    const origins = await Promise.all(
      changes.map(async ({ movedFrom }) => movedFrom && ((await this.timeline(movedFrom))?.movedFrom ?? movedFrom)),
    );
    for (const [index, change] of changes.entries()) {
      const { path, before, oldMode } = change;
      const own = await this.timeline(path);
      if (own?.commit === commit) continue;
      const follows = !own && start?.knows(path) ? start.id : undefined;
      const isLate = own !== undefined || (!follows && by === "command");
      const timeline: Timeline =
        own && !own.isForgotten ? own : { states: [{ bytes: before, by: "others" }], follows, isLate };
      await this.#timelines.set(path, {
        ...timeline,
        states: extended(timeline, change, by),
        startMode: timeline.startMode ?? oldMode,
        modeBy: oldMode === undefined ? timeline.modeBy : by,
        movedFrom: origins[index] ?? timeline.movedFrom,
        commit,
        editedAt: by === "caller" ? Date.now() : undefined,
      });
    }
    await this.#makeRoom();
    this.notify(
      changes.map((change) => change.path),
      by,
    );
  }

  /** Makes this content the file's start. */
  async restart(path: string, bytes: Uint8Array | null): Promise<void> {
    await this.#timelines.set(path, { states: [{ bytes, by: "unknown" }] });
    await this.#makeRoom();
  }

  /** `start` becomes the file's start, and the rest of the way to `now` stays the agent's. */
  async restartFrom(path: string, start: Uint8Array, now: Uint8Array, by: Agent): Promise<void> {
    await this.restart(path, start);
    await this.record([{ path, before: start, after: now }], by, String(Math.random()));
  }

  /** Someone else has moved files, and the caller's changes have gone with them. Gives their new paths. */
  async followMove(rename: Rename): Promise<string[]> {
    const moved: string[] = [];
    for (const path of (await this.paths()).filter((it) => rename(it) !== it)) {
      const timeline = await this.timeline(path);
      if (!timeline?.states.at(-1)?.bytes) continue;
      await this.#timelines.set(rename(path), timeline);
      await this.#timelines.delete(path);
      moved.push(rename(path));
    }
    return moved;
  }

  async forgetAll(): Promise<string[]> {
    const paths = await this.paths();
    for (const path of paths) await this.#timelines.delete(path);
    return paths;
  }

  notify(paths: string[], by: Agent = "caller"): void {
    for (const listener of this.listeners) {
      try {
        listener(paths, by);
      } catch (error) {
        // The files are written, so the call must not fail.
        console.error(error);
      }
    }
  }

  close(): void {
    this.listeners.clear();
  }

  /** Files that were only read go first, and then the least recently changed. */
  async #makeRoom(): Promise<void> {
    const shelf = this.#timelines;
    if (!(await shelf.exceeds(LIMIT))) return;
    const entries = await shelf.list();
    const changed = new Set<string>();
    for (const { key } of entries) {
      const timeline = await shelf.get(key);
      if (timeline && isChanged(timeline)) changed.add(key);
    }
    const rank = ({ key }: { key: string }): number => Number(changed.has(key));
    const leavesMarks = entries.length <= LIMIT.count;
    for (const path of excess(
      entries.toSorted((a, b) => rank(a) - rank(b)),
      roomier(LIMIT),
    )) {
      if (leavesMarks && changed.has(path))
        await shelf.set(path, { states: [{ bytes: null, by: "unknown" }], isForgotten: true });
      else await shelf.delete(path);
    }
  }
}
