import type { Reading, ReadRequest, SymbolKind } from "../../wasm/bindings.js";
import { SYMBOL_KINDS } from "../../wasm/tables.js";
import type { Output } from "../base/call.js";
import { ToolError } from "../base/errors.js";
import { clip, lineRange, shorten, shortVersion, TEXT_LIMIT } from "../base/text.js";
import { recall } from "../services/search/read-by-id.js";
import type { CallContext, Session } from "../services/session.js";
import { follow } from "../services/symbols/follow.js";
import { locate, splitName } from "../services/symbols/locate.js";
import { definitionByTypes } from "../services/types/definition.js";
import type { Tool } from "./tool.js";

/** Room in `text` for the header and the mark of a cut. */
const FRAME = 600;
const MAX_NAMES = 50;

export interface ReadCodeInput {
  /** With a name it may be a folder, or be left out: the index then finds the file. */
  path?: string;
  /** A symbol's address. Without it or a line range, the whole file is read. */
  name?: string;
  /** Several addresses, each of which may be `path:address`. */
  names?: string[];
  target?: SymbolKind;
  start_line?: number;
  end_line?: number;
  /** A `source_id` from `code_search`, in place of all the above. */
  id?: string;
  /** Raises the limit of `text`. `content` is always whole. */
  max_chars?: number;
}

export interface ReadPiece {
  /** Of the file that was read, which for an imported or inherited name is that of its definition. */
  path: string;
  content: string;
  version: string;
  start_line: number;
  end_line: number;
}

/** With `names`, `content` has every symbol, and the other fields are those of the first. */
export interface ReadCodeData extends ReadPiece {
  /** With `names`: each of them, in order. */
  symbols?: (ReadPiece & { address: string | null })[];
  /** With `id`: whether the file has changed since the search. The rest is as the search saw it. */
  changed?: boolean;
}

function describe(path: string, reading: Reading): string {
  const { content, start_line, end_line, line_count, address } = reading;
  const subject = shorten(address ? `${path} ${address}` : path, 300);
  const header = `${subject}: lines ${lineRange(start_line, end_line)} of ${line_count}, version ${shortVersion(reading.version)}`;
  const shown = content.slice(0, reading.shown_length);
  if (shown.length === content.length) return `${header}\n${content}`;
  const next = start_line + shown.split("\n").length - 1;
  const mark = shown.endsWith("\n")
    ? `[cut: continue with start_line ${next}, end_line ${end_line}, or raise max_chars]`
    : `\n[cut inside line ${next}: raise max_chars to see the rest]`;
  return `${header}\n${shown}${mark}`;
}

async function readById(session: Session, id: string, limit: number): Promise<Output<ReadCodeData>> {
  const { candidate, change } = await recall(session, id);
  const { source: content, file_version: version, path, start_line, end_line } = candidate;
  const header = `${shorten(id, 300)}: lines ${lineRange(start_line, end_line)}, version ${shortVersion(version)}`;
  const text = clip([header, ...(change ? [`[${change}]`] : []), content].join("\n"), limit, "raise max_chars");
  return { text, path, content, version, start_line, end_line, changed: change !== undefined };
}

type Request = Omit<ReadRequest, "file">;

function read(session: Session, path: string, request: Request, remembers: boolean): Promise<Reading> {
  return session.inTurn(async () => {
    const file = await session.load(path);
    const reading = await session.engine.run((wasm) => wasm.read_code({ ...request, file }));
    if (remembers) await session.seen.update(path, { symbols: reading.seen, version: reading.version });
    return reading;
  });
}

/** The file and the address of the definition. It fails as the file that was asked does, if nothing leads on from there. */
async function find(context: CallContext, given: string | undefined, written: string, target?: SymbolKind) {
  const named = await splitName(context.session, { path: given, name: written });
  const own = { path: await locate(context, named, target), name: named.name.trim(), target };
  const found = await read(context.session, own.path, { name: own.name, target, shown_limit: 0 }, false).catch(
    (error: unknown) => {
      if (error instanceof ToolError && error.code === "symbol_not_found") return error;
      throw error;
    },
  );
  // A name that is all of its symbol may be a part of `const { a } = require("m")`.
  const isRequired = !(found instanceof ToolError) && /^[^=]*=\s*require\(|^[\w$: ]+$/.test(found.content);
  if (!(found instanceof ToolError) && !isRequired) return own;
  const definition =
    (await follow(context, own.path, own.name)) ??
    (found instanceof ToolError ? await definitionByTypes(context, own.path, own.name) : undefined);
  if (definition && (definition.path !== own.path || definition.name !== own.name))
    return { ...definition, target: undefined };
  if (found instanceof ToolError) throw found;
  return own;
}

function pieceOf(path: string, { content, version, start_line, end_line }: Reading): ReadPiece {
  return { path, content, version, start_line, end_line };
}

async function readNames(
  context: CallContext,
  input: ReadCodeInput,
  names: string[],
  limit: number,
): Promise<Output<ReadCodeData>> {
  if (names.length > MAX_NAMES)
    throw new ToolError("limit_exceeded", `A call reads at most ${MAX_NAMES} names. Split it.`);
  // Nothing counts as read until every name is found.
  const places = [];
  for (const name of names) places.push(await find(context, input.path, name, input.target));
  const [texts, symbols] = [[] as string[], [] as NonNullable<ReadCodeData["symbols"]>];
  let room = limit;
  for (const [index, { path, name, target }] of places.entries()) {
    const shown_limit = Math.max(0, room - FRAME - 200 * (places.length - index - 1));
    const reading = await read(
      context.session,
      path,
      { name: name || undefined, target, shown_limit },
      shown_limit > 0,
    );
    const text =
      shown_limit > 0
        ? describe(path, reading)
        : `[cut: no room for ${shorten(names[index] ?? "", 100)}; read it alone]`;
    room -= text.length + 2;
    texts.push(text);
    symbols.push({ ...pieceOf(path, reading), address: reading.address ?? null });
  }
  const { address: _, ...first } = symbols[0] as (typeof symbols)[number];
  const content = symbols.map((symbol) => symbol.content).join("\n\n");
  return {
    text: clip(texts.join("\n\n"), limit, "raise max_chars"),
    ...first,
    content,
    ...(input.names?.length ? { symbols } : {}),
  };
}

export const readCode: Tool<ReadCodeInput, ReadCodeData> = {
  description:
    "Read symbols by name, a range of lines, or a whole text file. Prefer names: `path` is then optional, and an imported or inherited name is followed to its definition, in dependencies too. What you read is protected: an edit is refused if someone else changes it meanwhile.",
  readOnly: true,
  inputSchema: {
    type: "object",
    properties: {
      path: { type: "string" },
      name: { type: "string", description: "Address, such as Cart.total" },
      names: { type: "array", items: { type: "string" }, description: "Several; each may be path:address" },
      target: { type: "string", enum: SYMBOL_KINDS },
      start_line: { type: "integer", minimum: 0 },
      end_line: { type: "integer", minimum: -1 },
      id: { type: "string", description: "From code_search, instead of path" },
      max_chars: { type: "integer", minimum: 1000, description: "Default 8000" },
    },
  },

  async run(input, context) {
    const { path, start_line, end_line, id, max_chars = TEXT_LIMIT } = input;
    const { session } = context;
    if (id?.trim()) return readById(session, id.trim(), max_chars);
    const names = [...new Set([input.name ?? "", ...(input.names ?? [])])].filter((name) => name.trim());
    if (names.length > 0) return readNames(context, input, names, max_chars);
    if (path === undefined)
      throw new ToolError("invalid_input", "`path` is missing. Add it, a `name`, or an `id` from code_search.");
    // Models write 0 or -1 for "to the end".
    const range = { start_line, end_line: end_line !== undefined && end_line > 0 ? end_line : undefined };
    const resolved = await session.resolve(path);
    const reading = await read(session, resolved, { ...range, shown_limit: max_chars - FRAME }, true);
    return { text: describe(resolved, reading), ...pieceOf(resolved, reading) };
  },
};
