// One project's files, outline, editor and diffs, kept in step.
import type { FileChange, OutlineSymbol, ToolData } from "../../../sdk/src/browser.js";
import type { Project } from "../project.js";
import { DiffView } from "./diff.js";
import { empty, find } from "./dom.js";
import { Editor } from "./editor.js";
import { showOutline } from "./outline.js";
import { Tabs } from "./tabs.js";
import { FileTree } from "./tree.js";

const TYPING_PAUSE_MS = 150;

interface Listener {
  onPick(path: string, symbol: OutlineSymbol): void;
  onType(project: Project): void;
  onRefresh(): void;
  onError(error: unknown): void;
}

export class Workbench {
  project: Project | undefined;
  path = "";
  readonly #tree = new FileTree(find("#tree"), (path) => this.#background(this.open(path)));
  readonly editor = new Editor(
    find("#code"),
    (project) => this.#typed(project),
    (error) => this.listener.onError(error),
  );
  readonly #lastEdit = new DiffView(find("#last-edit"), "The last call changed no file.");
  readonly #allChanges = new DiffView(find("#all-changes"), "Every file is as it was opened.");
  readonly #tabs = new Tabs(find("#view-tabs"), (panel) => {
    if (panel === "all-changes") this.#background(this.#allChanges.show(this.project?.changes() ?? []));
    return true;
  });
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly listener: Listener) {}

  /** Shows a file's code, at a symbol if one is named. */
  async open(path: string, address?: string): Promise<void> {
    this.path = path;
    this.#showCode();
    const symbol = (await this.refresh()).find((found) => found.address === address);
    if (symbol) this.editor.reveal(symbol.start_line, symbol.end_line);
  }

  /** Shows a call's changes. Without any, an empty diff gives way to the code. */
  showEdit(changes: FileChange[], note?: string): Promise<void> {
    const stays = changes.length === 0 && this.#tabs.current === "all-changes";
    this.#tabs.select(changes.length > 0 ? "last-edit" : stays ? "all-changes" : "code");
    return this.#lastEdit.show(changes, note);
  }

  showAllChanges(): void {
    this.#tabs.select("all-changes");
  }

  /** Draws the project as it is now, and gives the open file's symbols. */
  async refresh(): Promise<OutlineSymbol[]> {
    const { project } = this;
    if (!project) return [];
    this.editor.flush();
    if (!project.files.has(this.path)) this.path = project.files.keys().next().value ?? "";
    const { path } = this;
    const changed = new Set(project.changes().map((change) => change.path));
    this.#tree.show({ paths: [...project.files.keys()], open: path, changed });
    this.editor.show(project, path);
    this.listener.onRefresh();
    find<HTMLButtonElement>("#undo").disabled = project.undoable === 0;

    const { result } = await project.call("outline", { path });
    if (project !== this.project || path !== this.path) return [];
    const { symbols = [], error_line } = result as Partial<ToolData<"outline">>;
    const whenEmpty = result.ok ? "This file has no symbols." : result.error.message;
    showOutline(find("#outline"), symbols, whenEmpty, (symbol) => {
      this.#showCode();
      this.editor.reveal(symbol.start_line, symbol.end_line);
      this.listener.onPick(path, symbol);
    });
    if (error_line) find("#outline").prepend(empty(`A syntax error at line ${error_line} may hide symbols.`));
    return symbols;
  }

  /** The code gets back the room that a map took. */
  #showCode(): void {
    find("main").classList.remove("mapping");
    this.#tabs.select("code");
  }

  #typed(project: Project): void {
    this.listener.onType(project);
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#background(this.refresh()), TYPING_PAUSE_MS);
  }

  #background(work: Promise<unknown> | undefined): void {
    work?.catch((error) => this.listener.onError(error));
  }
}
