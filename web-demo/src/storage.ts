// Keeps the visitor's projects in this browser, across a reload.
import { del, entries, set } from "idb-keyval";
import type { Files } from "./protocol.js";

export interface StoredProject {
  id: string;
  name: string;
  original: Files;
  /** The files that differ from `original`. `null` is one that was deleted. */
  changed: Map<string, Uint8Array | null>;
  /** When it was last shown or changed. */
  time: number;
}

/** The original files are a record of their own, so that a keystroke does not write them again. */
const [ORIGINAL, CHANGES] = ["symgraft-1 original ", "symgraft-1 changes "];

export class ProjectStorage {
  #pending = 0;
  #hasFailed = false;

  constructor(readonly onFailure: () => void) {}

  /** Whether a reload could lose something. */
  get isBehind(): boolean {
    return this.#pending > 0 || this.#hasFailed;
  }

  /** The most recent last. */
  async load(): Promise<StoredProject[]> {
    const all = new Map(await entries<string, unknown>().catch(() => []));
    const projects = [...all].flatMap(([key, value]) => {
      const rest = value as Omit<StoredProject, "original">;
      const original = String(key).startsWith(CHANGES) && (all.get(ORIGINAL + rest.id) as Files | undefined);
      return original ? [{ ...rest, original }] : [];
    });
    return projects.sort((a, b) => a.time - b.time);
  }

  save({ original, ...rest }: StoredProject, withOriginal: boolean): void {
    if (withOriginal) this.#track(async () => set(ORIGINAL + rest.id, original));
    this.#track(async () => set(CHANGES + rest.id, rest));
  }

  remove(id: string): void {
    for (const kind of [CHANGES, ORIGINAL]) this.#track(async () => del(kind + id));
  }

  #track(write: () => Promise<void>): void {
    this.#pending++;
    const failed = (): void => {
      if (!this.#hasFailed) this.onFailure();
      this.#hasFailed = true;
    };
    void write()
      .catch(failed)
      .finally(() => this.#pending--);
  }
}
