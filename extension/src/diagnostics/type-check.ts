// Finds the type errors that one edit introduces, by asking before and after it.
import * as vscode from "vscode";
import type { FileChange } from "../../../sdk/src/hosts/host.js";
import type { EditorHost } from "../host/editor-host.js";
import { showing } from "../host/encoding.js";
import { within } from "../wait.js";
import { type Finding, newProblems } from "./problem.js";
import { publishedErrors, Reports } from "./published.js";
import { describeCheck, type FileReport } from "./report.js";
import { isServedByTypeScript, typeScriptErrors } from "./typescript.js";

const MOST_CHANGED = 50;
/** Stands for the importers in a report, when they could not be named. */
const IMPORTERS = "the files that depend on the changed ones";

export type FindImporters = (paths: string[]) => Promise<string[]>;

function hasTab(uri: vscode.Uri): boolean {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .some(({ input }) => input instanceof vscode.TabInputText && String(input.uri) === String(uri));
}

export class TypeCheck implements vscode.Disposable {
  readonly #reports = new Reports();
  readonly #before = new Map<string, Finding>();
  readonly #skipped = new Map<string, string>();
  #changes: readonly FileChange[] = [];
  #paths: string[] = [];

  constructor(
    readonly host: EditorHost,
    readonly findImporters: FindImporters,
    readonly waitMs: number,
    readonly signal: AbortSignal,
  ) {}

  /** Call it before the commit, and again if the commit is planned anew. */
  async prepare(changes: readonly FileChange[]): Promise<void> {
    const deadline = Date.now() + this.waitMs;
    const isRetry = this.#changes.length > 0;
    this.#changes = changes;
    // A retry means that the user is typing, and a second wait would only lose the race again.
    if (isRetry) return;
    const kept = changes.filter((change) => change.after).map((change) => change.path);
    if (this.waitMs === 0) return this.#skip(kept, "the setting symgraft.typeCheckSeconds is 0");
    // The service might see the rest in their old state, and report errors that are not there.
    if (kept.length > MOST_CHANGED) return this.#skip(kept, `the edit changed more than ${MOST_CHANGED} files`);
    const note = async (path: string): Promise<void> => {
      this.#paths.push(path);
      this.#before.set(path, await this.#bounded(this.#findBefore(path, deadline), deadline));
    };
    await Promise.all([
      ...kept.map(note),
      this.#importers(deadline).then((importers) => Promise.all(importers.map(note))),
    ]);
  }

  /** Call it after the commit. */
  async describe(): Promise<string> {
    const deadline = Date.now() + this.waitMs;
    const written = this.#changes.filter(({ path, after }) => after && !this.#skipped.has(path));
    const paths = [...new Set([...written.map((change) => change.path), ...this.#paths])];
    // The service must have every changed file before it is asked about any.
    const inStep = await within(Promise.all(written.map((change) => this.#isInStep(change))), this.waitMs, this.signal);
    const check = async (path: string): Promise<FileReport> => {
      const isBehind = isServedByTypeScript(path) && !inStep?.every(Boolean);
      const after = isBehind
        ? { unknown: "the editor does not hold exactly the edited text" }
        : await this.#bounded(this.#findAfter(path, deadline), deadline);
      return this.#compare(path, after);
    };
    const skipped = [...this.#skipped].map(([path, unknown]) => ({ path, introduced: [], undated: [], unknown }));
    return describeCheck([...(await Promise.all(paths.map(check))), ...skipped]);
  }

  dispose(): void {
    this.#reports.dispose();
  }

  #skip(paths: string[], reason: string): void {
    for (const path of paths) this.#skipped.set(path, reason);
  }

  async #importers(deadline: number): Promise<string[]> {
    const changed = this.#changes.map((change) => change.path);
    const old = this.#changes.filter(({ path, before }) => before && isServedByTypeScript(path));
    if (old.length === 0) return [];
    const search = this.findImporters(old.map((change) => change.path)).catch(() => undefined);
    const found = await within(search, (deadline - Date.now()) / 2, this.signal);
    if (!found) this.#skip([IMPORTERS], "the index was not ready");
    const importers = found?.filter((path) => !changed.includes(path) && isServedByTypeScript(path)) ?? [];
    if (old.some((change) => !change.after)) {
      this.#skip(importers, "the TypeScript service learns of a deleted file only later");
      return [];
    }
    return importers;
  }

  #open(path: string): Thenable<vscode.TextDocument> {
    return vscode.workspace.openTextDocument(this.host.folders.uriOf(path));
  }

  async #isInStep({ path, after }: FileChange): Promise<boolean> {
    if (!after || !isServedByTypeScript(path)) return true;
    try {
      return (await showing(await this.#open(path), after))();
    } catch {
      return false;
    }
  }

  async #findBefore(path: string, deadline: number): Promise<Finding> {
    if (this.#changes.some((change) => change.path === path && !change.before)) return { problems: [] };
    if (isServedByTypeScript(path)) return typeScriptErrors(await this.#open(path), deadline);
    if (!hasTab(this.host.folders.uriOf(path))) return { unknown: "it had no tab" };
    return { problems: publishedErrors(await this.#open(path)) };
  }

  async #findAfter(path: string, deadline: number): Promise<Finding> {
    const document = await this.#open(path);
    return isServedByTypeScript(path)
      ? typeScriptErrors(document, deadline)
      : this.#reports.errorsOf(document, deadline);
  }

  async #bounded(finding: Promise<Finding>, deadline: number): Promise<Finding> {
    const safe = finding.catch(() => ({ unknown: "VS Code could not open it" }));
    const late = `the language service did not answer within ${this.waitMs / 1000} s`;
    const found = await within(safe, deadline - Date.now(), this.signal);
    return found ?? { unknown: this.signal.aborted ? "the call was cancelled" : late };
  }

  #compare(path: string, after: Finding): FileReport {
    if ("unknown" in after) return { path, introduced: [], undated: [], unknown: after.unknown };
    const before = this.#before.get(path);
    if (!before || "unknown" in before) return { path, introduced: [], undated: after.problems };
    return { path, introduced: newProblems(before.problems, after.problems), undated: [] };
  }
}
