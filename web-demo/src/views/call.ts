// The call that the visitor composes, as a form or as JSON.
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { messageOf } from "../../../sdk/src/base/errors.js";
import type { ObjectSchema } from "../../../sdk/src/base/schema.js";
import type { OutlineSymbol } from "../../../sdk/src/browser.js";
import { tools } from "../../../sdk/src/tools/index.js";
import type { Input } from "../examples.js";
import { codeOf, typing } from "./code.js";
import { find } from "./dom.js";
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
  /** The operation of a batch that was touched last. */
  #focused: Input | undefined;

  constructor(openPath: () => string, onRun: (tool: string, input: Input) => void) {
    const form = find<HTMLFormElement>("#call");
    this.#select.append(...tools.map(({ name }) => new Option(name)));
    this.#select.onchange = () => this.reset(this.#select.value, openPath());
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

  set(tool: string, input: Input): void {
    this.#select.value = tool;
    this.#input = structuredClone(input);
    find("#tool-description").textContent = tools.find(({ name }) => name === tool)?.description ?? "";
    this.#draw();
  }

  reset(tool: string, path: string): void {
    this.set(tool, startingInput(tool, path));
  }

  /** Puts a symbol's address in the call: in a batch, in the operation that was touched last. */
  aimAt(path: string, { address, kind }: OutlineSymbol): void {
    if (!this.#readJson()) return;
    if (!this.#schema.properties?.name) this.reset("read_code", path);
    const { operations } = this.#input;
    const batch = Array.isArray(operations) ? operations.filter(isInput) : [];
    const aimed = batch.find((operation) => operation === this.#focused) ?? batch.at(-1) ?? this.#input;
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
        this.#draw();
        const target = document.getElementById(focus);
        (target?.querySelector<HTMLElement>("input, select, textarea") ?? target)?.focus();
      },
      beforeAdding: (list) => list === "operations" && this.#startBatch(),
      onFocus: (object) => {
        this.#focused = object;
      },
    };
    find("#fields").replaceChildren(...objectFields(form, "input", form.root, this.#input));
    const extensions = [codeOf("input.json", "Input as JSON"), typing, EditorView.lineWrapping];
    this.#json.setState(EditorState.create({ doc: JSON.stringify(filledIn(this.#input), null, 2), extensions }));
    this.#error.hidden = true;
  }
}
