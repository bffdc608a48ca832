import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, lineNumbers } from "@codemirror/view";
import { readDocument } from "../document.js";
import { codeOf, typing } from "./code.js";
import { element, span } from "./dom.js";

const markLines = StateEffect.define<DecorationSet>();
const markedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, docChanged }) =>
    effects.find((effect) => effect.is(markLines))?.value ?? (docChanged ? Decoration.none : marks),
  provide: (field) => EditorView.decorations.from(field),
});

/** The open file. What is typed goes to the workspace as someone else's change. */
export class Editor {
  readonly #heading = element("div", { className: "file-name" });
  readonly #view: EditorView;
  #shown: { path: string; bytes: Uint8Array | undefined } | undefined;

  constructor(
    parent: HTMLElement,
    readonly onType: (path: string, bytes: Uint8Array) => void,
  ) {
    parent.append(this.#heading);
    this.#view = new EditorView({ parent });
  }

  show(path: string, bytes: Uint8Array | undefined): void {
    if (this.#shown?.path === path && this.#shown.bytes === bytes) return;
    const top = this.#shown?.path === path ? this.#view.scrollDOM.scrollTop : 0;
    this.#shown = { path, bytes };
    const { text, locked, encode } = readDocument(bytes);
    const save = EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged) return;
      const typed = encode(state.doc.toString());
      this.#shown = { path, bytes: typed };
      this.onType(path, typed);
    });
    const readOnly = EditorState.readOnly.of(Boolean(locked) || !bytes);
    // Typing saves the whole text, which during a call would write over that call's edit.
    const waits = EditorState.changeFilter.of(() => !this.#view.dom.closest('[aria-busy="true"]'));
    const extensions = [codeOf(path), typing, lineNumbers(), markedLines, readOnly, waits, save];
    this.#view.setState(EditorState.create({ doc: text, extensions }));
    this.#view.scrollDOM.scrollTop = top;
    this.#heading.replaceChildren(path, span("hint", locked ? `${locked}: typing is off` : ""));
  }

  /** Marks these lines and scrolls the editor, but not the page, to them. */
  reveal(first: number, last: number): void {
    const view = this.#view;
    const { doc } = view.state;
    if (last > doc.lines) return;
    const mark = Decoration.line({ class: "marked" });
    const lines = Array.from({ length: last - first + 1 }, (_, offset) => mark.range(doc.line(first + offset).from));
    view.dispatch({ effects: markLines.of(Decoration.set(lines)) });
    view.requestMeasure({
      read: () => view.lineBlockAt(Math.min(doc.line(first).from, view.state.doc.length)).top,
      write: (top) => view.scrollDOM.scrollTo({ top: top - 48 }),
    });
  }
}
