// For each file, its content at the start and who has changed it since.
import type { Author } from "../../../wasm/bindings.js";
import { type FileChange, type Host, sameBytes } from "../../hosts/host.js";

const MAX_STATES = 16;
const MAX_BYTES = 128 * 1024 * 1024;
const BYTES_PER_TIMELINE = 300;

export interface CommittedChange extends FileChange {
  /** The permission bits that the file had, if the change deleted it or set them. */
  oldMode?: number | undefined;
}

export interface State {
  bytes: Uint8Array | null;
  /** Who made it of the state before. */
  by: Author;
}

export interface Timeline {
  /** The start first. The caller's edits in a row make one state. */
  states: [State, ...State[]];
  startMode?: number | undefined;
  /** The file may have changed between the start and its first state. */
  isLate?: boolean | undefined;
}

function sizeOf({ states }: Timeline): number {
  return states.reduce((sum, { bytes }) => sum + (bytes?.length ?? 0), BYTES_PER_TIMELINE);
}

export class ChangeTracker {
  /** The least recently changed first. */
  readonly #timelines = new Map<string, Timeline>();
  /** Files that the caller changed, whose timelines had to make room. */
  readonly forgotten = new Set<string>();
  readonly listeners = new Set<(paths: string[]) => void>();
  #bytes = 0;

  constructor(readonly host: Host) {}

  paths(): string[] {
    return [...this.#timelines.keys(), ...this.forgotten];
  }

  /** Undefined if the file's content at the start is not known. */
  timeline(path: string): Timeline | undefined {
    const { start } = this.host;
    const known = this.#timelines.get(path);
    if (known || !start?.files || this.forgotten.has(path)) return known;
    const bytes = start.files.get(path) ?? (start.mayHaveChanged(path) === undefined ? null : undefined);
    return bytes === undefined ? undefined : { states: [{ bytes, by: "others" }] };
  }

  /** A file's first sight stands in for a start that the host does not know. */
  noteRead(path: string, bytes: Uint8Array | null): void {
    if (this.timeline(path)) return;
    const isLate = this.forgotten.has(path) || this.host.start?.mayHaveChanged(path);
    this.#store(path, { states: [{ bytes, by: "others" }], isLate });
  }

  record(changes: readonly CommittedChange[]): void {
    for (const { path, before, after, oldMode } of changes) {
      const timeline = this.timeline(path) ?? { states: [{ bytes: before, by: "others" }], isLate: true };
      const [start, ...later] = timeline.states;
      const last = (): State => later.at(-1) ?? start;
      if (!sameBytes(last().bytes, before)) later.push({ bytes: before, by: "others" });
      else if (later.at(-1)?.by === "caller") later.pop();
      if (!sameBytes(last().bytes, after)) later.push({ bytes: after, by: "caller" });
      while (later.length >= MAX_STATES) later.splice(0, 2, { bytes: later[1]?.bytes ?? null, by: "unknown" });
      this.#store(path, { ...timeline, states: [start, ...later], startMode: timeline.startMode ?? oldMode });
    }
    this.notify(changes.map((change) => change.path));
  }

  /** Makes this content the file's start. */
  restart(path: string, bytes: Uint8Array | null): void {
    this.#store(path, { states: [{ bytes, by: "unknown" }] });
  }

  notify(paths: string[]): void {
    for (const listener of this.listeners) {
      try {
        listener(paths);
      } catch (error) {
        // The files are written, so the call must not fail.
        console.error(error);
      }
    }
  }

  close(): void {
    this.#timelines.clear();
    this.listeners.clear();
  }

  #drop(path: string): void {
    const timeline = this.#timelines.get(path);
    if (timeline) this.#bytes -= sizeOf(timeline);
    this.#timelines.delete(path);
  }

  #store(path: string, timeline: Timeline): void {
    this.#drop(path);
    this.forgotten.delete(path);
    this.#timelines.set(path, timeline);
    this.#bytes += sizeOf(timeline);
    if (this.#bytes <= MAX_BYTES) return;
    const isChanged = ([, { states }]: [string, Timeline]): number => Number(states.length > 1);
    for (const entry of [...this.#timelines].sort((a, b) => isChanged(a) - isChanged(b))) {
      if (this.#bytes <= MAX_BYTES * 0.75) break;
      if (entry[0] === path) continue;
      if (isChanged(entry)) this.forgotten.add(entry[0]);
      this.#drop(entry[0]);
    }
  }
}
