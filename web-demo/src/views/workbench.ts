// One project's files, outline, editor and diffs, kept in step.
import type { FileChange, OutlineSymbol } from "../../../sdk/src/browser.js";
import type { Project } from "../project.js";
import { DiffView } from "./diff.js";
import { find } from "./dom.js";
import { Editor } from "./editor.js";
import { showOutline } from "./outline.js";
import { Tabs } from "./tabs.js";
import { FileTree } from "./tree.js";

const TYPING_PAUSE_MS = 150;

export class Workbench {
  project: Project | undefined;
  path = "";
  readonly #tree = new FileTree(find("#tree"), (path) => this.#background(this.open(path)));
  readonly #editor = new Editor(find("#code"), (path, bytes) => this.#typed(path, bytes));
  readonly #lastEdit = new DiffView(find("#last-edit"), "The last call changed no file.");
  readonly #allChanges = new DiffView(find("#all-changes"), "Every file is as it was opened.");
  readonly #tabs = new Tabs(find("#view-tabs"), (panel) => {
    if (panel === "all-changes") this.#allChanges.show(this.project?.changes() ?? []);
    return true;
  });
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly onPick: (path: string, symbol: OutlineSymbol) => void,
    readonly onError: (error: unknown) => void,
  ) {}

  /** Shows a file's code, at a symbol if one is named. */
  async open(path: string, address?: string): Promise<void> {
    this.path = path;
    this.#tabs.select("code");
    const symbol = (await this.refresh()).find((found) => found.address === address);
    if (symbol) this.#editor.reveal(symbol.start_line, symbol.end_line);
  }

  /** Shows a call's changes. Without any, an empty diff gives way to the code. */
  showEdit(changes: FileChange[], note?: string): void {
    const stays = changes.length === 0 && this.#tabs.current === "all-changes";
    this.#tabs.select(changes.length > 0 ? "last-edit" : stays ? "all-changes" : "code");
    this.#lastEdit.show(changes, note);
  }

  showAllChanges(): void {
    this.#tabs.select("all-changes");
  }

  /** Draws the project as it is now, and gives the open file's symbols. */
  async refresh(): Promise<OutlineSymbol[]> {
    const { project } = this;
    if (!project) return [];
    if (!project.files.has(this.path)) this.path = project.files.keys().next().value ?? "";
    const { path } = this;
    const changed = new Set(project.changes().map((change) => change.path));
    this.#tree.show({ paths: [...project.files.keys()], open: path, changed });
    this.#editor.show(path, project.files.get(path));
    find<HTMLButtonElement>("#download").disabled = changed.size === 0;
    find<HTMLButtonElement>("#undo").disabled = project.undoable === 0;

    const { result } = await project.call("outline", { path });
    if (project !== this.project || path !== this.path) return [];
    const symbols = result.ok ? ((result as { symbols?: OutlineSymbol[] }).symbols ?? []) : [];
    const whenEmpty = result.ok ? "This file has no symbols." : result.error.message;
    showOutline(find("#outline"), symbols, whenEmpty, (symbol) => {
      this.#tabs.select("code");
      this.#editor.reveal(symbol.start_line, symbol.end_line);
      this.onPick(path, symbol);
    });
    return symbols;
  }

  #typed(path: string, bytes: Uint8Array): void {
    this.#background(this.project?.write(path, bytes));
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#background(this.refresh()), TYPING_PAUSE_MS);
  }

  #background(work: Promise<unknown> | undefined): void {
    work?.catch(this.onError);
  }
}
