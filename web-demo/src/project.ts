import { type FileChange, sameBytes } from "../../sdk/src/hosts/host.js";
import { ask } from "./engine.js";
import type { Files, Report } from "./protocol.js";

/** The page's copy of one workspace in the worker. */
export class Project {
  readonly files: Files;
  /** How many calls `undo` can still revert. */
  undoable = 0;

  private constructor(
    readonly id: "sample" | "own",
    readonly name: string,
    readonly original: Files,
  ) {
    this.files = new Map(original);
  }

  /** Replaces the worker's workspace of the same id. */
  static async open(id: Project["id"], name: string, files: Files): Promise<Project> {
    await ask("open", id, files);
    return new Project(id, name, files);
  }

  async call(tool: string, input: unknown): Promise<Report> {
    const report = await ask("call", this.id, tool, input);
    if (!report.written) return report;
    for (const { path, after } of report.changes) {
      if (after) this.files.set(path, after);
      else this.files.delete(path);
    }
    const steps = Number((input as { steps?: unknown } | null)?.steps) || 1;
    this.undoable = tool === "undo" ? Math.max(0, this.undoable - steps) : this.undoable + 1;
    return report;
  }

  write(path: string, bytes: Uint8Array): Promise<void> {
    this.files.set(path, bytes);
    return ask("write", this.id, path, bytes);
  }

  /** Everything that differs from the files as they were opened, whoever changed it. */
  changes(): FileChange[] {
    return [...new Set([...this.original.keys(), ...this.files.keys()])]
      .sort()
      .map((path) => ({ path, before: this.original.get(path) ?? null, after: this.files.get(path) ?? null }))
      .filter(({ before, after }) => before !== after && !sameBytes(before, after));
  }
}
