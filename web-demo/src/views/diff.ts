import { Change, diff, MergeView, unifiedMergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { plural } from "../../../sdk/src/base/text.js";
import type { FileChange } from "../../../sdk/src/hosts/host.js";
import type { Run } from "../../../sdk/src/services/changes/parts.js";
import { readDocument } from "../document.js";
import { ask } from "../engine.js";
import { codeOf } from "./code.js";
import { element, empty, span } from "./dom.js";

const MAX_FILES = 40;
const collapseUnchanged = { margin: 1, minSize: 3 };
const narrow = matchMedia("(max-width: 640px)");

/** The engine says which lines differ, and CodeMirror only which characters in those. */
function changesIn(runs: Run[], a: string, b: string): Change[] {
  const startsOf = (text: string): number[] => [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const [startsA, startsB] = [startsOf(a), startsOf(b)];
  return runs.flatMap(({ old, new: now }) => {
    const [fromA, fromB] = [startsA[old.start] ?? a.length, startsB[now.start] ?? b.length];
    const inside = diff(a.slice(fromA, startsA[old.end]), b.slice(fromB, startsB[now.end]), { scanLimit: 500 });
    return inside.map((it) => new Change(fromA + it.fromA, fromA + it.toA, fromB + it.fromB, fromB + it.toB));
  });
}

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

  async show(changes: FileChange[], note = ""): Promise<void> {
    this.#changes = changes;
    this.#note = note;
    const shown = changes.slice(0, MAX_FILES);
    const runs = await ask(
      "runs",
      shown.map(({ before, after }) => [readDocument(before).text, readDocument(after).text]),
    );
    if (changes !== this.#changes) return;
    for (const view of this.#views) view.destroy();
    this.parent.replaceChildren();
    this.#views = shown.map((change, index) => this.#add(change, runs[index] ?? []));
    const rest = changes.length - MAX_FILES;
    if (rest > 0) this.parent.append(empty(`The patch has ${plural(rest, "more file")}.`));
    if (changes.length === 0) this.parent.append(empty(this.whenEmpty));
    this.parent.scrollTop = 0;
  }

  #add({ path, before, after }: FileChange, runs: Run[]): { destroy(): void } {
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
    const diffConfig = { override: (old: string, now: string) => changesIn(runs, old, now) };
    if (!narrow.matches) return new MergeView({ parent, a, b, collapseUnchanged, diffConfig });
    const merged = unifiedMergeView({ original: a.doc, mergeControls: false, collapseUnchanged, diffConfig });
    return new EditorView({ parent, doc: b.doc, extensions: [b.extensions, merged] });
  }
}
