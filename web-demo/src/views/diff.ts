import { MergeView, unifiedMergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { plural } from "../../../sdk/src/base/text.js";
import type { FileChange } from "../../../sdk/src/hosts/host.js";
import { readDocument } from "../document.js";
import { codeOf } from "./code.js";
import { element, empty, span } from "./dom.js";

const MAX_FILES = 40;
const collapseUnchanged = { margin: 1, minSize: 3 };
const narrow = matchMedia("(max-width: 640px)");

/** Side by side, or where there is no room for that, one above the other. */
export class DiffView {
  #views: { destroy(): void }[] = [];
  #changes: FileChange[] = [];
  #note = "";

  constructor(
    readonly parent: HTMLElement,
    readonly whenEmpty: string,
  ) {
    // So that the keyboard can scroll it.
    parent.tabIndex = 0;
    narrow.addEventListener("change", () => this.show(this.#changes, this.#note));
  }

  show(changes: FileChange[], note = ""): void {
    this.#changes = changes;
    this.#note = note;
    for (const view of this.#views) view.destroy();
    this.parent.replaceChildren();
    this.#views = changes.slice(0, MAX_FILES).map((change) => this.#add(change));
    const rest = changes.length - MAX_FILES;
    if (rest > 0) this.parent.append(empty(`The patch has ${plural(rest, "more file")}.`));
    if (changes.length === 0) this.parent.append(empty(this.whenEmpty));
    this.parent.scrollTop = 0;
  }

  #add({ path, before, after }: FileChange): { destroy(): void } {
    const state = [before ? !after && "deleted" : "new file", this.#note].filter(Boolean).join(", ");
    const heading = element("h3", { className: "file-name" }, path, span("hint", state));
    const parent = this.parent.appendChild(element("section", { className: "diff" }, heading));
    const side = (bytes: Uint8Array | null, label: string) => ({
      doc: readDocument(bytes).text,
      extensions: [
        codeOf(path, `${path}, ${label}`),
        lineNumbers(),
        EditorView.lineWrapping,
        EditorView.editable.of(false),
        EditorState.readOnly.of(true),
      ],
    });
    const [a, b] = [side(before, "before"), side(after, "after")];
    if (!narrow.matches) return new MergeView({ parent, a, b, collapseUnchanged });
    const merged = unifiedMergeView({ original: a.doc, mergeControls: false, collapseUnchanged });
    return new EditorView({ parent, doc: b.doc, extensions: [b.extensions, merged] });
  }
}
