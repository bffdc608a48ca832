import { type FileChange, sameBytes } from "../../sdk/src/hosts/host.js";
import { ask } from "./engine.js";
import type { Files, Report } from "./protocol.js";
import type { ProjectStorage, StoredProject } from "./storage.js";

/** The page's copy of one workspace in the worker. */
export class Project {
  readonly id: string;
  readonly files: Files;
  name: string;
  original: Files;
  /** How many calls `undo` can still revert. */
  undoable = 0;
  /** Whether it holds the visitor's work, and so is stored and never replaced. */
  isOwn = false;
  /** How many calls that may write are under way. */
  writing = 0;
  #storedOriginal: Files | undefined;
  #opened: Promise<void> | undefined;

  constructor(
    readonly storage: ProjectStorage,
    {
      id = `${Date.now()}-${Math.random()}`,
      name,
      original,
      changed,
    }: Partial<StoredProject> & Pick<StoredProject, "name" | "original">,
  ) {
    [this.id, this.name, this.original, this.files] = [id, name, original, new Map(original)];
    for (const [path, bytes] of changed ?? []) this.#put(path, bytes);
    if (changed) [this.isOwn, this.#storedOriginal] = [true, original];
  }

  async call(tool: string, input: unknown): Promise<Report> {
    const mayWrite = Number(tool !== "outline");
    this.writing += mayWrite;
    try {
      await this.#open();
      const report = await ask("call", this.id, tool, input);
      if (!report.written) return report;
      for (const { path, after } of report.changes) this.#put(path, after);
      const steps = Number((input as { steps?: unknown } | null)?.steps) || 1;
      this.undoable = tool === "undo" ? Math.max(0, this.undoable - steps) : this.undoable + 1;
      this.store();
      return report;
    } finally {
      this.writing -= mayWrite;
    }
  }

  async write(path: string, bytes: Uint8Array): Promise<void> {
    this.files.set(path, bytes);
    this.store();
    await this.#open();
    await ask("write", this.id, path, bytes);
  }

  /** Everything that differs from the files as they were opened, whoever changed it. */
  changes(): FileChange[] {
    return [...new Set([...this.original.keys(), ...this.files.keys()])]
      .sort()
      .map((path) => ({ path, before: this.original.get(path) ?? null, after: this.files.get(path) ?? null }))
      .filter(({ before, after }) => before !== after && !sameBytes(before, after));
  }

  /** These changes are on the visitor's disk now. */
  noteSaved(changes: FileChange[]): void {
    this.original = new Map(this.original);
    for (const { path, after } of changes) this.#put(path, after, this.original);
    this.store();
  }

  store(): void {
    if (!this.isOwn) return;
    const { id, name, original } = this;
    const changed = new Map(this.changes().map(({ path, after }) => [path, after]));
    this.storage.save({ id, name, original, changed, time: Date.now() }, this.#storedOriginal !== original);
    this.#storedOriginal = original;
  }

  close(): Promise<void> {
    if (this.isOwn) this.storage.remove(this.id);
    return ask("close", this.id);
  }

  /** A project from an earlier visit costs the worker nothing until it is used. */
  #open(): Promise<void> {
    this.#opened ??= ask("open", this.id, this.files);
    return this.#opened;
  }

  #put(path: string, bytes: Uint8Array | null, files = this.files): void {
    if (bytes) files.set(path, bytes);
    else files.delete(path);
  }
}
