import { button, element, refill, span } from "./dom.js";

/** A project with more files than this starts with its folders closed. */
const FEW_FILES = 40;

export interface TreeState {
  paths: string[];
  open: string;
  changed: Set<string>;
}

export class FileTree {
  /** The folders that the visitor opened or closed. */
  readonly #toggled = new Map<string, boolean>();

  constructor(
    readonly parent: HTMLElement,
    readonly onOpen: (path: string) => void,
  ) {}

  show(state: TreeState): void {
    refill(this.parent, this.#list(state, "", state.paths.toSorted()));
  }

  #list(state: TreeState, prefix: string, paths: string[]): HTMLElement {
    const groups = Map.groupBy(paths, (path) => path.slice(0, path.indexOf("/", prefix.length) + 1));
    const files = (groups.get("") ?? []).map((path) => this.#file(state, prefix, path));
    groups.delete("");
    const folders = [...groups].map(([folder, inside]) => this.#folder(state, prefix, folder, inside));
    return element("ul", {}, ...[...folders, ...files].map((entry) => element("li", {}, entry)));
  }

  #folder(state: TreeState, prefix: string, folder: string, inside: string[]): HTMLElement {
    const open = this.#toggled.get(folder) ?? (state.paths.length <= FEW_FILES || state.open.startsWith(folder));
    const summary = element("summary", { className: "row", title: folder }, folder.slice(prefix.length, -1));
    summary.onclick = (event) => {
      event.preventDefault();
      this.#toggled.set(folder, !open);
      this.show(state);
    };
    return element("details", { open }, summary, open && this.#list(state, folder, inside));
  }

  #file({ open, changed }: TreeState, prefix: string, path: string): HTMLElement {
    return button(
      { className: "row", title: path, ariaCurrent: String(path === open), onclick: () => this.onOpen(path) },
      span("name", path.slice(prefix.length)),
      changed.has(path) && element("span", { className: "dot", role: "img", ariaLabel: "changed" }),
    );
  }
}
