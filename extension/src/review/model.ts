// The agent's changes that the user has neither kept nor undone, as the tree, the editors and the status bar show them.
import * as vscode from "vscode";
import { messageOf } from "../../../sdk/src/base/errors.js";
import type { Part } from "../../../sdk/src/services/changes/parts.js";
import type { PendingFile } from "../../../sdk/src/services/changes/pending.js";
import type { Project, Projects } from "../project.js";

const SETTLE_MS = 300;

/** A file, or one part of it. */
export interface Change {
  file: PendingFile;
  part?: Part | undefined;
}

/** From 0. */
export function lineOf({ part }: Change): number {
  return part?.runs[0]?.new.start ?? 0;
}

export function titleOf({ symbols, runs }: Part): string {
  return symbols.map(({ address }) => address).join(", ") || `line ${(runs[0]?.new.start ?? 0) + 1}`;
}

export class ReviewModel implements vscode.Disposable {
  files: readonly PendingFile[] = [];
  /** Why some files are missing. */
  problem: string | undefined;
  readonly #changed = new vscode.EventEmitter<undefined>();
  readonly onDidChange = this.#changed.event;
  readonly #disposable: vscode.Disposable;
  /** Those that have had a row. One that is undone in a buffer alone may come back. */
  readonly #watched = new Set<string>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #refreshes = 0;

  constructor(readonly projects: Projects) {
    const onFileEvent = ({ path }: vscode.Uri): void => {
      if ([...this.#watched].some((own) => `${own}/`.startsWith(`${path}/`))) this.#refreshSoon();
    };
    const watcher = vscode.workspace.createFileSystemWatcher("**");
    this.#disposable = vscode.Disposable.from(
      this.#changed,
      watcher,
      ...[watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete].map((event) => event(onFileEvent)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => onFileEvent(document.uri)),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => onFileEvent(uri)),
      vscode.workspace.onDidRenameFiles(({ files }) => this.#followMoves(files)),
      projects.onDidChange((project) => this.#follow(project)),
    );
  }

  uriOf({ path }: { path: string }): vscode.Uri {
    return this.projects.open().host.folders.uriOf(path);
  }

  fileAt(uri: vscode.Uri | undefined): PendingFile | undefined {
    return this.files.find((file) => String(this.uriOf(file)) === String(uri));
  }

  /** In the order of the files and their lines. */
  all(): Change[] {
    return this.files.flatMap((file): Change[] =>
      file.parts.length > 0 ? file.parts.map((part) => ({ file, part })) : [{ file }],
    );
  }

  async refresh(): Promise<void> {
    const [project, turn] = [this.projects.current, ++this.#refreshes];
    const listed = await project?.workspace.changes.list().catch(messageOf);
    if (turn !== this.#refreshes || project !== this.projects.current) return;
    const { files = [], unreviewed = [] } = typeof listed === "object" ? listed : {};
    const names = unreviewed.map(({ path }) => path).join(", ");
    const problem = typeof listed === "string" ? listed : names ? `Could not be compared: ${names}` : undefined;
    // VS Code loses a click that falls while it draws the list anew.
    if (JSON.stringify([files, problem]) === JSON.stringify([this.files, this.problem])) return;
    [this.files, this.problem] = [files, problem];
    for (const file of files) this.#watched.add(this.uriOf(file).path);
    this.#changed.fire(undefined);
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#disposable.dispose();
  }

  #follow(project: Project | undefined): void {
    this.files = [];
    this.#changed.fire(undefined);
    project?.workspace.changes.onCommit(() => this.#refreshSoon());
    this.#refreshSoon();
  }

  async #followMoves(moves: vscode.FileRenameEvent["files"]): Promise<void> {
    const project = this.projects.current;
    for (const { oldUri, newUri } of project ? moves : []) {
      const [from, to] = await Promise.all([oldUri, newUri].map((uri) => project?.host.folders.pathOf(uri)));
      if (from && to) await project?.workspace.changes.noteMove(from, to);
    }
  }

  #refreshSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.refresh(), SETTLE_MS);
  }
}
