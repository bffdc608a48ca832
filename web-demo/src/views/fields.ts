// A form for any tool, made from its schema. It edits the input in place.
import type { ObjectSchema, Schema } from "../../../sdk/src/base/schema.js";
import type { Input } from "../examples.js";
import { button, element, span } from "./dom.js";

/** Fields that hold code: they take several lines, and may be empty on purpose. */
const CODE_FIELDS = new Set(["newCode", "patch", "old", "new"]);

export interface FormContext {
  /** The tool's schema. A batch's items take their choices from its fields of the same name. */
  root: ObjectSchema;
  /** Draws the form anew, and puts the focus on the control with this name. */
  redraw(focus: string): void;
  /** The fields of the input that make no sense beside those that it has. */
  unwanted: string[];
  /** An item is about to be added to this list of the input. */
  beforeAdding(list: string): void;
}

export function isInput(value: unknown): value is Input {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function blank(schema: Schema): unknown {
  if (schema.type === "array") return [blank(schema.items)];
  if (schema.type === "object") return {};
  return schema.type === "boolean" ? true : "";
}

/** The input without the fields that were added but left empty. */
export function filledIn(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((item) => item !== "").map(filledIn);
  if (!isInput(value)) return value;
  const kept = Object.entries(value).filter(([name, field]) => field !== "" || CODE_FIELDS.has(name));
  return Object.fromEntries(kept.map(([name, field]) => [name, filledIn(field)]));
}

function asText(value: unknown): string {
  return typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "");
}

function control(id: string, name: string, schema: Schema, value: unknown, set: (value: unknown) => void): HTMLElement {
  const text = asText(value);
  if (schema.type === "boolean") {
    const box = element("input", { id, type: "checkbox", checked: text === "true", onchange: () => set(box.checked) });
    return box;
  }
  if (schema.type === "string" && schema.enum) {
    const choices = [...new Set([text, ...schema.enum])]
      .sort()
      .map((choice) => new Option(choice || "choose…", choice));
    const select = element("select", { id, onchange: () => set(select.value) }, ...choices);
    select.value = text;
    return select;
  }
  const isLong = CODE_FIELDS.has(name) || text.includes("\n") || text.length > 28;
  const input = isLong ? element("textarea", { rows: 1 }) : element("input", { type: "text", autocomplete: "off" });
  const placeholder = schema.description ?? (schema.type === "object" ? '{"NAME": "value"}' : "");
  Object.assign(input, { id, value: text, placeholder, spellcheck: false, autocapitalize: "off" });
  input.oninput = () => set(schema.type === "integer" && /^-?\d+$/.test(input.value) ? +input.value : input.value);
  return input;
}

function remover(what: string, onclick: () => void): HTMLElement {
  return button({ className: "remove", ariaLabel: `Remove ${what}`, title: `Remove ${what}`, onclick }, "×");
}

function row(id: string, label: string, input: HTMLElement, remove: HTMLElement | false): HTMLElement {
  return element("div", { className: "field" }, element("label", { htmlFor: id }, label), input, remove);
}

function group(id: string, title: string, remove: HTMLElement, fields: HTMLElement[]): HTMLElement {
  const heading = element("div", { className: "legend" }, span("name", title), remove);
  return element("fieldset", { id, ariaLabel: title }, heading, ...fields);
}

function listFields(form: FormContext, id: string, name: string, schema: Schema, owner: Input): HTMLElement[] {
  const items = owner[name] as unknown[];
  return items.map((item, index) => {
    const [itemId, title] = [`${id}.${index}`, `${name}[${index}]`];
    const remove = remover(title, () => {
      items.splice(index, 1);
      if (items.length === 0) delete owner[name];
      form.redraw(`add:${id}`);
    });
    if (schema.type === "object" && isInput(item)) {
      return group(itemId, title, remove, objectFields(form, itemId, schema, item));
    }
    const input = control(itemId, name, schema, item, (value) => items.splice(index, 1, value));
    return row(itemId, title, input, remove);
  });
}

function field(form: FormContext, id: string, name: string, owner: Input, of: ObjectSchema): HTMLElement[] {
  const own: Schema = of.properties?.[name] ?? { type: "string" };
  const shared = form.root.properties?.[name];
  const schema = own.type === "string" && shared?.type === "string" && shared.enum ? shared : own;
  const value = owner[name];
  if (schema.type === "array" && Array.isArray(value)) return listFields(form, id, name, schema.items, owner);
  const remove = remover(name, () => {
    delete owner[name];
    form.redraw(`add:${id}`);
  });
  if (schema.type === "object" && schema.properties && isInput(value)) {
    return [group(id, name, remove, objectFields(form, id, schema, value))];
  }
  const input = control(id, name, schema, value, (next) => Object.assign(owner, { [name]: next }));
  return [row(id, name, input, !of.required?.includes(name) && remove)];
}

function adder(form: FormContext, id: string, name: string, schema: Schema, owner: Input): HTMLElement {
  const onclick = (): void => {
    if (schema.type === "array") form.beforeAdding(name);
    const list = owner[name];
    if (schema.type === "array" && Array.isArray(list)) {
      form.redraw(`${id}.${list.push(blank(schema.items)) - 1}`);
    } else {
      owner[name] = schema.type === "object" && !schema.properties ? "" : blank(schema);
      form.redraw(schema.type === "array" ? `${id}.0` : id);
    }
  };
  const title = schema.description ?? "";
  return button({ id: `add:${id}`, className: "add", ariaLabel: `Add ${name}`, title, onclick }, `+ ${name}`);
}

/** The fields that are required or have a value, then a button for each of the others. */
export function objectFields(form: FormContext, id: string, schema: ObjectSchema, value: Input): HTMLElement[] {
  const known = Object.entries(schema.properties ?? {});
  const isShown = (name: string): boolean => name in value || Boolean(schema.required?.includes(name));
  const names = [...new Set([...known.map(([name]) => name), ...Object.keys(value)])].filter(isShown);
  const adders = known
    .filter(([name, { type }]) => type === "array" || !isShown(name))
    .filter(([name]) => schema !== form.root || !form.unwanted.includes(name))
    .map(([name, fieldSchema]) => adder(form, `${id}.${name}`, name, fieldSchema, value));
  return [
    ...names.flatMap((name) => field(form, `${id}.${name}`, name, value, schema)),
    element("div", { className: "adders" }, ...adders),
  ];
}
