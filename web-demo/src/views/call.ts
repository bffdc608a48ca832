// The call that the visitor composes, as a form or as JSON.
import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { messageOf } from "../../../sdk/src/base/errors.js";
import type { ObjectSchema } from "../../../sdk/src/base/schema.js";
import type { OutlineSymbol } from "../../../sdk/src/browser.js";
import { tools } from "../../../sdk/src/tools/index.js";
import type { Input } from "../examples.js";
import { codeOf, typing } from "./code.js";
import { find } from "./dom.js";
import { readDraft, writeDraft } from "./draft.js";
import { type FormContext, filledIn, isInput, objectFields } from "./fields.js";
import { Tabs } from "./tabs.js";

const OPERATION_FIELDS = ["action", "target", "name", "value", "valueEnd", "newCode", "index"];

/** The fields with which a tool's form begins, beside the required ones. */
function startingInput(tool: string, path: string): Input {
  const inputs: Record<string, Input> = {
    outline: { path },
    read_code: { path, name: "" },
    ast_edit: { path, action: "set_body", name: "", newCode: "" },
    apply_patch: { edits: [{ path, old: "", new: "" }] },
    replace_all: { pattern: "", replacement: "", structural: true },
    find_references: { path },
    find_files: { glob: "**/*.ts" },
    repo_map: { max_tokens: 400 },
    code_search: { query: "" },
  };
  return inputs[tool] ?? {};
}

export class CallPanel {
  readonly #select = find<HTMLSelectElement>("#tool");
  readonly #error = find("#json-error");
  readonly #json = new EditorView({ parent: find("#json") });
  readonly #tabs = new Tabs(find("#call-tabs"), () => this.#sync());
  #input: Input = {};
  readonly #restore = find<HTMLButtonElement>("#restore");
  /** The step of a batch that was clicked or changed last. The focus passes through steps that are not meant. */
  #step: number | undefined;
  /** Whether the visitor has changed the call since it was set. */
  #isTouched = false;
  #asSet = "";

  constructor(openPath: () => string, onRun: (tool: string, input: Input) => void) {
    const form = find<HTMLFormElement>("#call");
    this.#select.append(...tools.map(({ name }) => new Option(name)));
    this.#select.onchange = () => this.reset(this.#select.value, openPath());
    const fields = find("#fields");
    for (const type of ["input", "click"]) fields.addEventListener(type, (event) => this.#noteStep(event), true);
    for (const part of [fields, find("#json")])
      for (const type of ["input", "keyup"]) part.addEventListener(type, () => this.#noteChange());
    this.#restore.onclick = () => this.#restoreDraft();
    form.onsubmit = (event) => {
      event.preventDefault();
      if (this.#readJson()) onRun(this.#select.value, filledIn(this.#input) as Input);
    };
    addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      form.requestSubmit();
    });
  }

  /** A call that the visitor had changed can be had back, also after a reload. */
  set(tool: string, input: Input): void {
    this.#isTouched = false;
    this.#step = undefined;
    this.#restore.hidden = !readDraft();
    this.#select.value = tool;
    this.#input = structuredClone(input);
    find("#tool-description").textContent = tools.find(({ name }) => name === tool)?.description ?? "";
    this.#draw();
    this.#asSet = this.#text();
  }

  /** Changes one field, if this tool's form is the one shown. */
  adjust(tool: string, name: string, value: unknown): void {
    if (this.#select.value !== tool || !this.#readJson()) return;
    this.#input[name] = value;
    this.#draw();
  }

  reset(tool: string, path: string): void {
    this.set(tool, startingInput(tool, path));
  }

  /** Puts a symbol's address in the call: in a batch, in the operation that was touched last. */
  aimAt(path: string, { address, kind }: OutlineSymbol): void {
    if (!this.#readJson()) return;
    if (!this.#schema.properties?.name && this.#isTouched) return;
    if (!this.#schema.properties?.name) this.reset("read_code", path);
    const { operations } = this.#input;
    const batch = Array.isArray(operations) ? operations.filter(isInput) : [];
    const aimed = batch[this.#step ?? -1] ?? batch.at(-1) ?? this.#input;
    aimed.name = address;
    if (aimed.path !== undefined || this.#input.path !== path) aimed.path = path;
    delete aimed.target;
    if ((kind === "getter" || kind === "setter") && this.#schema.properties?.target) aimed.target = kind;
    this.#draw();
    const place = batch.includes(aimed) ? `input.operations.${batch.indexOf(aimed)}` : "input";
    document.getElementById(`${place}.name`)?.classList.add("filled");
  }

  get #schema(): ObjectSchema {
    return tools.find(({ name }) => name === this.#select.value)?.inputSchema ?? { type: "object" };
  }

  /** Takes the input from the JSON view, if that is the one shown. False if it is not valid. */
  #readJson(): boolean {
    if (this.#tabs.current !== "json") return true;
    try {
      const parsed: unknown = JSON.parse(this.#json.state.doc.toString());
      if (!isInput(parsed)) throw new Error("The input must be an object");
      this.#input = parsed;
      this.#error.hidden = true;
    } catch (error) {
      this.#error.textContent = `This is not valid input. ${messageOf(error)}.`;
      this.#error.hidden = false;
    }
    return this.#error.hidden;
  }

  #text(): string {
    return this.#tabs.current === "json"
      ? this.#json.state.doc.toString()
      : JSON.stringify(filledIn(this.#input), null, 2);
  }

  #noteChange(): void {
    if (!this.#isTouched && this.#text() === this.#asSet) return;
    this.#isTouched = true;
    this.#restore.hidden = true;
    writeDraft({ tool: this.#select.value, json: this.#text() });
  }

  /** As JSON, since it may have been left half written. */
  #restoreDraft(): void {
    const draft = readDraft();
    if (!draft) return;
    this.set(draft.tool, {});
    const tab = this.#tabs.current;
    this.#tabs.select("json");
    this.#json.dispatch({ changes: { from: 0, to: this.#json.state.doc.length, insert: draft.json } });
    this.#tabs.select(tab);
    this.#noteChange();
  }

  #noteStep({ target }: Event): void {
    const step = target instanceof Element ? target.closest('fieldset[id^="input.operations."]') : null;
    if (step) this.#step = Number(step.id.split(".")[2]);
    this.#markStep();
  }

  #markStep(): void {
    const steps = [...document.querySelectorAll('fieldset[id^="input.operations."]')];
    for (const step of steps) step.classList.toggle("aimed", step === (steps[this.#step ?? -1] ?? steps.at(-1)));
  }

  #sync(): boolean {
    const isValid = this.#readJson();
    if (isValid) this.#draw();
    return isValid;
  }

  /** A single operation becomes the first of the batch, since the two may not stand side by side. */
  #startBatch(): void {
    const single = Object.entries(this.#input).filter(([name]) => OPERATION_FIELDS.includes(name));
    if (this.#input.operations || single.length === 0) return;
    for (const [name] of single) delete this.#input[name];
    this.#input.operations = [Object.fromEntries(single)];
  }

  #draw(): void {
    const form: FormContext = {
      root: this.#schema,
      unwanted: this.#input.operations ? OPERATION_FIELDS : [],
      redraw: (focus) => {
        // A step was added, or one was removed and the others have moved up.
        if (/^(add:)?input\.operations(\.\d+)?$/.test(focus)) this.#step = undefined;
        this.#draw();
        this.#noteChange();
        const target = document.getElementById(focus);
        (target?.querySelector<HTMLElement>("input, select, textarea") ?? target)?.focus();
      },
      beforeAdding: (list) => list === "operations" && this.#startBatch(),
    };
    find("#fields").replaceChildren(...objectFields(form, "input", form.root, this.#input));
    const extensions = [codeOf("input.json", "Input as JSON"), typing, lineNumbers(), EditorView.lineWrapping];
    this.#json.setState(EditorState.create({ doc: JSON.stringify(filledIn(this.#input), null, 2), extensions }));
    this.#error.hidden = true;
    this.#markStep();
  }
}
