// Reads a tool's input against its schema, forgiving the ways in which models are known to be sloppy.
import { distance } from "fastest-levenshtein";
import { ToolError } from "./errors.js";
import { type ObjectSchema, type Schema, VARIABLES } from "./schema.js";
import { shorten } from "./text.js";

/** `new_code`, `newCode` and `NewCode` are one name. */
function spelling(name: string): string {
  return name.replace(/[_\s-]/g, "").toLowerCase();
}

function spelledAs(given: string, known: readonly string[]): string | undefined {
  return known.includes(given) ? given : known.find((name) => spelling(name) === spelling(given));
}

/** What other tools call a field, where no spelling would lead to ours. */
const SYNONYMS: readonly (readonly [RegExp, string])[] = [
  [/^(old|search|find|newname$|to$|module$)/, "value"],
  [/^(content|text|body|replace|new)/, "newCode"],
  [/^(after|before|symbol|address|anchor)/, "name"],
  [/^(position|at)$/, "index"],
  [/^file/, "path"],
  [/^(replace|update|edit|change)body$/, "set_body"],
  [/^delete(symbol|function|class)?$/, "remove"],
  [/^(old|search|find)/, "old"],
  [/^(new|replace)/, "new"],
  [/^(cmd|script)$/, "command"],
  [/^(regexp?|query|search|text)$/, "pattern"],
];

function nearest(given: string, known: readonly string[]): string | undefined {
  const wanted = spelling(given.slice(0, 100));
  const synonym = SYNONYMS.find(([pattern, field]) => pattern.test(wanted) && known.includes(field));
  if (synonym) return synonym[1];
  const score = (name: string): number => {
    const candidate = spelling(name);
    const isPart = wanted.length > 2 && (candidate.includes(wanted) || wanted.includes(candidate));
    return distance(wanted, candidate) / (isPart ? 3 : 1);
  };
  // Two swapped letters count as two changes.
  const farthest = wanted.length < 4 ? 1 : Math.max(2, wanted.length / 3);
  return known.filter((name) => score(name) <= farthest).sort((a, b) => score(a) - score(b))[0];
}

export function unknownName(what: string, given: string, known: readonly string[], where = ""): ToolError {
  const meant = nearest(given, known);
  const hint = meant ? ` Did you mean \`${meant}\`?` : "";
  const all = known.length > 0 && (known.length <= 20 || !meant) ? ` Known: ${known.join(", ")}.` : "";
  const problem = `Unknown ${what} \`${shorten(given, 100)}\`${where && ` in ${where}`}.`;
  return new ToolError("invalid_input", problem + hint + all);
}

/** The error with the call that mends it, in which long texts are cut. */
function withCall(error: ToolError, call: [string, unknown][]): ToolError {
  const cut = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? shorten(value, 80) : Array.isArray(value) && value.length > 2 ? [value[0], "…"] : value;
  const shown = shorten(JSON.stringify(Object.fromEntries(call), cut), 600);
  return new ToolError(error.code, `${error.message.replace(/ Known: .*/, "")} Send ${shown}.`);
}

/** Refuses a misspelt field or choice. If all of them are close to one, it gives the whole corrected call. */
function ensureSpelled(given: [string, unknown][], properties: Record<string, Schema>, where: string): void {
  const known = Object.keys(properties);
  let first: ToolError | undefined;
  const mended = given.map(([key, value]): [string | undefined, unknown] => {
    if (!spelledAs(key, known)) first ??= unknownName("field", key, known, where);
    const name = spelledAs(key, known) ?? nearest(key, known);
    const field = properties[name ?? ""];
    const choices = field?.type === "string" ? field.enum : undefined;
    if (!choices || typeof value !== "string" || value === "" || spelledAs(value, choices)) return [name, value];
    first ??= unknownName(name ?? key, value, choices);
    const choice = nearest(value, choices);
    return [choice && name, choice];
  });
  if (!first) return;
  const call = mended.filter((entry): entry is [string, unknown] => entry[0] !== undefined);
  throw new Set(call.map(([name]) => name)).size === given.length ? withCall(first, call) : first;
}

function wrongType(where: string, expected: string, value: unknown): ToolError {
  const found = Array.isArray(value)
    ? "an array"
    : typeof value === "object" && value
      ? "an object"
      : `\`${shorten(String(value), 60)}\``;
  return new ToolError(
    "invalid_input",
    `${where ? `\`${where}\`` : "The input"} must be ${expected}, but is ${found}.`,
  );
}

function parsedIfJson(value: unknown, where: string): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch (error) {
    throw new ToolError(
      "invalid_input",
      `\`${where || "input"}\` is not valid JSON (${String(error)}). Send it as a value, not as a string.`,
    );
  }
}

function readString(value: unknown, choices: readonly string[] | undefined, where: string): string {
  if (typeof value !== "string" && typeof value !== "number" && typeof value !== "boolean") {
    throw wrongType(where, "a string", value);
  }
  const text = String(value);
  if (!text.isWellFormed()) {
    throw new ToolError(
      "invalid_input",
      `\`${where}\` holds half of a surrogate pair. Write the whole character, or an escape.`,
    );
  }
  if (!choices) return text;
  const choice = spelledAs(text, choices);
  if (choice) return choice;
  throw unknownName(where.split(".").at(-1) ?? where, text, choices);
}

function readObject(given: unknown, schema: ObjectSchema, where: string): Record<string, unknown> {
  const value = parsedIfJson(given, where);
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw wrongType(where, "an object", value);
  const fields = new Map<string, unknown>();
  const known = Object.keys(schema.properties ?? {});
  const entries = Object.entries(value).filter(([, item]) => item !== null && item !== undefined);
  if (schema.properties) ensureSpelled(entries, schema.properties, where);
  for (const [key, item] of entries) {
    const name = spelledAs(key, known) ?? key;
    const field = schema.properties?.[name] ?? { type: "string" };
    const isFreeText = field.type === "string" && !field.enum;
    if (item === "" && !isFreeText) continue;
    const read = readValue(item, field, where ? `${where}.${name}` : name);
    if (fields.has(name) && fields.get(name) !== read) {
      throw new ToolError("invalid_input", `\`${name}\` is given twice, in two spellings. Give it once.`);
    }
    fields.set(name, read);
  }
  const missing = schema.required?.find((name) => !fields.has(name));
  if (missing) throw new ToolError("invalid_input", `\`${missing}\` is missing${where && ` in ${where}`}. Add it.`);
  return Object.fromEntries(fields);
}

function readItem(item: unknown, schema: Schema, where: string, index: number): unknown {
  try {
    return readValue(item, schema, `${where}[${index}]`);
  } catch (error) {
    if (error instanceof ToolError && where === "operations") error.details.operation_index = index;
    throw error;
  }
}

function readValue(value: unknown, schema: Schema, where: string): unknown {
  switch (schema.type) {
    case "string":
      return readString(value, schema.enum, where);
    case "boolean": {
      const word = typeof value === "string" ? value.trim().toLowerCase() : value;
      if (word === true || word === "true" || word === 1) return true;
      if (word === false || word === "false" || word === 0) return false;
      throw wrongType(where, "true or false", value);
    }
    case "integer": {
      const { minimum = -(2 ** 31), maximum = 2 ** 31 - 1 } = schema;
      const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
      if (typeof number !== "number" || !Number.isInteger(number)) throw wrongType(where, "a whole number", value);
      if (number < minimum) throw wrongType(where, `at least ${minimum}`, value);
      if (number > maximum && schema.maximum !== undefined) throw wrongType(where, `at most ${maximum}`, value);
      return Math.min(number, maximum);
    }
    case "array": {
      if (schema === VARIABLES && (typeof value === "string" ? /^\s*\{/.test(value) : !Array.isArray(value))) {
        return readObject(value, { type: "object" }, where);
      }
      // A lone string may be a path that begins with a bracket.
      const isText = schema.items.type === "string" && typeof value === "string" && !/^\s*\[\s*["\]]/.test(value);
      const parsed = isText ? value : parsedIfJson(value, where);
      const items: unknown[] = Array.isArray(parsed) ? parsed : [parsed];
      return items.map((item, index) => readItem(item, schema.items, where, index));
    }
    case "object":
      return readObject(value, schema, where);
  }
}

/** The input with the schema's own names and types. Throws `invalid_input` for what cannot be read. */
export function readInput(input: unknown, schema: ObjectSchema): Record<string, unknown> {
  return readObject(input ?? {}, schema, "");
}
