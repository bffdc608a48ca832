import { diff } from "@codemirror/merge";
import { ChangeSet, EditorState, StateEffect, StateField, Transaction, type TransactionSpec } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, lineNumbers } from "@codemirror/view";
import { readDocument } from "../document.js";
import type { Project } from "../project.js";
import { codeOf, typing } from "./code.js";
import { element, span } from "./dom.js";

const markLines = StateEffect.define<DecorationSet>();
const markedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, docChanged }) =>
    effects.find((effect) => effect.is(markLines))?.value ?? (docChanged ? Decoration.none : marks),
  provide: (field) => EditorView.decorations.from(field),
});

/** A file that has been shown. It keeps its own undo history. */
interface Buffer {
  project: Project;
  path: string;
  state: EditorState;
  /** The project's bytes when the two last agreed. */
  base: Uint8Array | undefined;
  /** What was typed since. */
  typed: ChangeSet | undefined;
}

/** The open file. What is typed goes to the workspace as someone else's change. */
export class Editor {
  readonly #heading = element("div", { className: "file-name" });
  readonly #view: EditorView;
  readonly #buffers = new WeakMap<Project, Map<string, Buffer>>();
  readonly #unwritten = new Set<Buffer>();
  #shown: Buffer | undefined;

  constructor(
    parent: HTMLElement,
    readonly onType: (project: Project) => void,
    readonly onError: (error: unknown) => void,
  ) {
    parent.append(this.#heading);
    this.#view = new EditorView({ parent, dispatchTransactions: (transactions) => this.#dispatch(transactions) });
  }

  get hasUnwritten(): boolean {
    return this.#unwritten.size > 0;
  }

  show(project: Project, path: string): void {
    const own = this.#buffers.get(project) ?? new Map<string, Buffer>();
    this.#buffers.set(project, own);
    const [bytes, known] = [project.files.get(path), own.get(path)];
    const { text, locked } = readDocument(bytes);
    const readOnly = Boolean(locked) || !bytes;
    const extensions = [codeOf(path), typing, lineNumbers(), markedLines, EditorState.readOnly.of(readOnly)];
    const buffer =
      known && (known.typed || known.state.readOnly === readOnly)
        ? known
        : { project, path, state: EditorState.create({ doc: text, extensions }), base: bytes, typed: undefined };
    own.set(path, buffer);
    if (buffer !== this.#shown) {
      this.#shown = buffer;
      this.#view.setState(buffer.state);
      this.#view.scrollDOM.scrollTop = 0;
    }
    this.#reconcile(buffer);
    this.#heading.replaceChildren(path, span("hint", locked ? `${locked}: typing is off` : ""));
  }

  /** Writes what was typed while a call ran. */
  flush(): void {
    for (const buffer of this.#unwritten) this.#reconcile(buffer);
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

  #dispatch(transactions: readonly Transaction[]): void {
    this.#view.update(transactions);
    const buffer = this.#shown;
    if (!buffer) return;
    buffer.state = this.#view.state;
    for (const { changes } of transactions.filter((it) => it.docChanged && !it.annotation(Transaction.remote))) {
      buffer.typed = buffer.typed?.compose(changes) ?? changes;
      this.#unwritten.add(buffer);
      this.onType(buffer.project);
      this.#reconcile(buffer);
    }
  }

  /** Merges a call's edit with the typing. While a call runs it waits, since the whole text would overwrite that edit. */
  #reconcile(buffer: Buffer): void {
    const { project, path, typed } = buffer;
    if (typed && project.writing > 0) return;
    const bytes = project.files.get(path);
    // A file that a call deleted under the typing comes back with it.
    if (bytes !== buffer.base && (bytes || !typed)) this.#takeEdit(buffer, readDocument(bytes).text);
    const next = typed ? readDocument(bytes ?? buffer.base).encode(buffer.state.doc.toString()) : bytes;
    Object.assign(buffer, { base: next, typed: undefined });
    this.#unwritten.delete(buffer);
    if (typed && next) project.write(path, next).catch(this.onError);
  }

  #takeEdit(buffer: Buffer, text: string): void {
    const old = readDocument(buffer.base).text;
    const specs = diff(old, text, { timeout: 200 }).map((it) => ({
      from: it.fromA,
      to: it.toA,
      insert: text.slice(it.fromB, it.toB),
    }));
    const edit = ChangeSet.of(specs, old.length);
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
    const spec: TransactionSpec = { changes: buffer.typed ? edit.map(buffer.typed) : edit, annotations };
    if (buffer === this.#shown) this.#view.dispatch(spec);
    else buffer.state = buffer.state.update(spec).state;
  }
}
