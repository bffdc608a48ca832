// The Changes view: what agents changed, by file and symbol, with a diff, Keep and Undo.
import * as vscode from "vscode";
import { ToolError } from "../../../sdk/src/base/errors.js";
import { plural } from "../../../sdk/src/base/text.js";
import type { ReviewedFile } from "../../../sdk/src/services/changes/review.js";
import type { Project, Projects } from "../project.js";
import { type ChangeNode, fileItem, symbolItem, symbolsOf } from "./change-items.js";
import { clickedRow, inNotification, userCommand } from "./user-command.js";

const START_SCHEME = "symgraft-start";
/** Stands in a diff for a file that does not exist. */
const ABSENT = "absent";
const SETTLE_MS = 300;

function startUri(path: string, query = ""): vscode.Uri {
  return vscode.Uri.from({ scheme: START_SCHEME, path: `/${path}`, query });
}

export class ChangesView implements vscode.TreeDataProvider<ChangeNode>, vscode.Disposable {
  readonly #changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.#changed.event;
  readonly #startChanged = new vscode.EventEmitter<vscode.Uri>();
  readonly #view = vscode.window.createTreeView("symgraft.changes", { treeDataProvider: this });
  readonly #disposables: vscode.Disposable[];
  #files: ReviewedFile[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;
  #refreshes = 0;

  constructor(readonly projects: Projects) {
    const onFileEvent = (uri: vscode.Uri): void => {
      const folders = projects.current?.host.folders;
      if (this.#files.some(({ path }) => String(folders?.uriOf(path)) === String(uri))) this.#refreshSoon();
    };
    const watcher = vscode.workspace.createFileSystemWatcher("**");
    this.#disposables = [
      this.#changed,
      this.#startChanged,
      this.#view,
      watcher,
      watcher.onDidChange(onFileEvent),
      watcher.onDidCreate(onFileEvent),
      watcher.onDidDelete(onFileEvent),
      vscode.workspace.onDidChangeTextDocument(({ document }) => onFileEvent(document.uri)),
      projects.onDidChange((project) => this.#follow(project)),
      vscode.workspace.registerTextDocumentContentProvider(START_SCHEME, {
        onDidChange: this.#startChanged.event,
        provideTextDocumentContent: async ({ path, query }) =>
          query === ABSENT ? "" : ((await projects.current?.workspace.changes.textAtStart(path.slice(1))) ?? ""),
      }),
      userCommand("refreshChanges", () => this.#refresh()),
      userCommand("openChange", (node: ChangeNode) => this.#openDiff(node)),
      userCommand("keepChange", (node?: ChangeNode) => this.#keep([clickedRow(node).file])),
      userCommand("undoChange", (node?: ChangeNode) => this.#undo([clickedRow(node).file])),
      userCommand("keepAllChanges", () => this.#keep(this.#files)),
      userCommand("undoAllChanges", () => this.#undoAll()),
    ];
  }

  getChildren(parent?: ChangeNode): ChangeNode[] {
    if (!parent) return this.#files.map((file) => ({ file }));
    return parent.symbol ? [] : symbolsOf(parent.file).map((symbol) => ({ file: parent.file, symbol }));
  }

  getTreeItem(node: ChangeNode): vscode.TreeItem {
    const { file, symbol } = node;
    const item = symbol ? symbolItem(symbol) : fileItem(file, this.projects.open().host.folders.uriOf(file.path));
    return { ...item, command: { command: "symgraft.openChange", title: "Open Changes", arguments: [node] } };
  }

  dispose(): void {
    clearTimeout(this.#timer);
    for (const disposable of this.#disposables) disposable.dispose();
  }

  #follow(project: Project | undefined): void {
    this.#show([]);
    project?.workspace.changes.onCommit((paths) => {
      for (const path of paths) this.#startChanged.fire(startUri(path));
      this.#refreshSoon();
    });
  }

  #refreshSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#refresh(), SETTLE_MS);
  }

  async #refresh(): Promise<void> {
    const project = this.projects.current;
    const turn = ++this.#refreshes;
    const review = await project?.workspace.changes.list();
    if (!review || turn !== this.#refreshes || project !== this.projects.current) return;
    const unreviewed = review.unreviewed.map((file) => file.path).join(", ");
    this.#view.message = unreviewed ? `Could not be compared: ${unreviewed}` : undefined;
    this.#show(review.files.filter((file) => file.by !== "others"));
  }

  #show(files: ReviewedFile[]): void {
    // VS Code loses a click that falls while it draws the list anew.
    if (JSON.stringify(files) === JSON.stringify(this.#files)) return;
    this.#files = files;
    const tooltip = `${plural(files.length, "file")} changed`;
    this.#view.badge = files.length > 0 ? { value: files.length, tooltip } : undefined;
    void vscode.commands.executeCommand("setContext", "symgraft.hasChanges", files.length > 0);
    this.#changed.fire(undefined);
  }

  async #openDiff({ file: { path, status }, symbol }: ChangeNode): Promise<void> {
    const now = status === "deleted" ? startUri(path, ABSENT) : this.projects.open().host.folders.uriOf(path);
    const line = symbol && symbol.change !== "removed" ? symbol.line - 1 : undefined;
    const selection = line === undefined ? undefined : new vscode.Range(line, 0, line, 0);
    const title = `${path.split("/").at(-1)} (Agent's Changes)`;
    await vscode.commands.executeCommand("vscode.diff", startUri(path), now, title, { selection });
  }

  async #keep(files: readonly ReviewedFile[]): Promise<void> {
    const { edits, workspace } = this.projects.open();
    for (const { path } of files) await edits.run(() => workspace.changes.keep(path));
    await this.#refresh();
  }

  /** One file that cannot be undone does not stop the rest. */
  async #undo(files: readonly ReviewedFile[]): Promise<void> {
    const { edits, workspace } = this.projects.open();
    for (const { path } of files) {
      try {
        await edits.run(() => workspace.changes.revert(path));
      } catch (error) {
        if (!(error instanceof ToolError)) throw error;
        const cause =
          error.code === "stale" ? "The same code has been changed since. Revert it in the diff." : error.message;
        void vscode.window.showErrorMessage(inNotification(`${path} was not undone. ${cause}`));
      }
    }
    await this.#refresh();
  }

  async #undoAll(): Promise<void> {
    const files = this.#files;
    if (files.length === 0) return;
    const question = `Undo the agent's changes to ${plural(files.length, "file")}?`;
    const detail = "Your own changes stay. Files that the agent created are deleted.";
    if (await vscode.window.showWarningMessage(question, { modal: true, detail }, "Undo All")) await this.#undo(files);
  }
}
