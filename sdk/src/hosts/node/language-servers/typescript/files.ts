// The files as the language service sees them: the disk, under the texts that it is shown.
import { statSync } from "node:fs";
import type * as TypeScript from "typescript";

export class Files {
  /** By TypeScript's form of the path. `null` is a file that counts as absent. */
  readonly shown = new Map<string, string | null>();
  readonly #known = new Map<string, { stamp: string; text: string | undefined; version: number }>();

  constructor(readonly ts: typeof TypeScript) {}

  exists = (file: string): boolean => (this.shown.has(file) ? this.shown.get(file) !== null : this.isOnDisk(file));

  isOnDisk = (file: string): boolean => this.ts.sys.fileExists(file);

  read = (file: string): string | undefined =>
    this.shown.has(file) ? (this.shown.get(file) ?? undefined) : this.ts.sys.readFile(file);

  /** The files that exist only as shown. */
  drafts(): string[] {
    return [...this.shown.keys()].filter((file) => this.exists(file) && !this.isOnDisk(file));
  }

  /** The version changes with the text alone, so that opening or closing a file costs no new check. */
  current(file: string): { text: string | undefined; version: number } {
    const stats = this.shown.has(file) ? undefined : statSync(file, { throwIfNoEntry: false });
    const stamp = stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "";
    const old = this.#known.get(file);
    if (stamp !== "" && stamp === old?.stamp) return old;
    const text = this.read(file);
    const now = { stamp, text, version: old ? old.version + Number(old.text !== text) : 0 };
    this.#known.set(file, now);
    return now;
  }
}
