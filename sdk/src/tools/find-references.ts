import type { EngineReference, References, SkippedFile, SymbolKind } from "../../wasm/bindings.js";
import { SYMBOL_KINDS } from "../../wasm/tables.js";
import { clip, plural, TEXT_LIMIT } from "../base/text.js";
import { Mirror } from "../services/project/mirror.js";
import type { Tool } from "./tool.js";

export interface FindReferencesInput {
  /** The file that declares the symbol, or one that imports it. */
  path: string;
  /** The symbol's address, or a tail of it that is unique in the file. */
  name: string;
  /** Narrows `name` by kind. */
  target?: SymbolKind;
}

export interface Reference {
  path: string;
  line: number;
  /** Of the symbol around it; `null` at a file's top level. */
  address: string | null;
}

export interface FindReferencesData {
  definition: Reference;
  /** One for each line that surely uses the symbol. */
  references: Reference[];
  /** Lines that may use it, which only a type checker could decide. */
  uncertain: (Reference & { reason: string })[];
  /** Files that could not be read or parsed. */
  skipped: SkippedFile[];
  /** True if nothing is uncertain, nothing was skipped, and the whole workspace was searched. */
  complete: boolean;
}

function placeOf({ path, line, address }: EngineReference): Reference {
  return { path, line, address: address ?? null };
}

function listing(references: EngineReference[], withCode: boolean): string {
  const lines = references.flatMap(({ path, line, address, text, reason }, index) => [
    ...(references[index - 1]?.path === path ? [] : [path]),
    `  ${line}${address ? ` in ${address}` : ""}${withCode ? `: ${text}` : ""}${withCode && reason ? ` (${reason})` : ""}`,
  ]);
  return lines.join("\n");
}

/** The code of each line is shown if there is room for it. */
function fitted(references: EngineReference[], room: number, field: string): string {
  const full = listing(references, true);
  return full.length <= room ? full : clip(listing(references, false), room, `see \`${field}\`, or use search_text`);
}

function describe(name: string, found: References, sure: EngineReference[], unsure: EngineReference[]): string {
  const { definition, skipped } = found;
  const files = new Set(sure.map((reference) => reference.path)).size;
  const skips = skipped.map(({ path, reason }) => `Not fully searched: ${path}, as ${reason}.`).join("\n");
  const head = `${definition.address ?? name} is defined at ${definition.path}:${definition.line}. ${plural(sure.length, "reference")} in ${plural(files, "file")}.`;
  const tail = [
    unsure.length > 0 && `Uncertain, ${unsure.length}:\n${fitted(unsure, TEXT_LIMIT / 3, "uncertain")}`,
    clip(skips, TEXT_LIMIT / 8, "see `skipped`"),
    !found.searched_workspace && "Only this file was searched. Use search_text for the others.",
  ].filter(Boolean);
  const room = TEXT_LIMIT - [head, ...tail].join("\n").length - 2;
  return [head, fitted(sure, room, "references"), ...tail].filter(Boolean).join("\n");
}

export const findReferences: Tool<FindReferencesInput, FindReferencesData> = {
  description:
    "Find every use of a function, class, type, variable or member across the workspace, following imports, aliases and re-exports. Unlike a text search it skips comments and namesakes. Uses that only types could decide are listed as uncertain. In Python: the same file only.",
  readOnly: true,
  inputSchema: {
    type: "object",
    properties: {
      path: { type: "string", description: "The file that declares it" },
      name: { type: "string", description: "Address, such as Cart.total" },
      target: { type: "string", enum: SYMBOL_KINDS },
    },
    required: ["path", "name"],
  },

  async run({ path, name, target }, { session, signal, onProgress }) {
    const file = await session.inTurn(async () => session.load(await session.resolve(path)));
    const found = await session
      .service(Mirror)
      .run({ skipsLargeData: true, signal, onProgress }, (wasm) => wasm.find_references({ file, name, target }));
    const sure = found.references.filter(({ reason }) => reason === undefined);
    const unsure = found.references.filter(({ reason }) => reason !== undefined);
    return {
      text: describe(name, found, sure, unsure),
      definition: placeOf(found.definition),
      references: sure.map(placeOf),
      uncertain: unsure.map((reference) => ({ ...placeOf(reference), reason: reference.reason ?? "" })),
      skipped: found.skipped,
      complete: found.searched_workspace && unsure.length === 0 && found.skipped.length === 0,
    };
  },
};
