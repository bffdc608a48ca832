import type { EngineReference, References, SkippedFile, SymbolKind } from "../../wasm/bindings.js";
import { SYMBOL_KINDS } from "../../wasm/tables.js";
import { plural, shorten, TEXT_LIMIT } from "../base/text.js";
import { Mirror } from "../services/project/mirror.js";
import { fitting } from "../services/search/scope.js";
import { locate, splitName } from "../services/symbols/locate.js";
import { type Answered, Consultation } from "../services/types/consultation.js";
import type { Tool } from "./tool.js";

const CUT_MARK_LENGTH = 60;

export interface FindReferencesInput {
  /** The file that declares the symbol, or one that imports it. Without it, or with a folder, the index finds the file. */
  path?: string;
  /** The symbol's address, or a tail of it that is unique in the file. */
  name: string;
  /** Narrows `name` by kind. */
  target?: SymbolKind;
  /** Keeps just the calls, or just the overrides and subtypes. */
  only?: "calls" | "implementations";
  /** How many entries `text` passes over, to continue a cut listing. The data is always whole. */
  offset?: number;
}

export interface Reference {
  path: string;
  line: number;
  /** Of the symbol around it; `null` at a file's top level. */
  address: string | null;
  /** The line, with its indentation. */
  text: string;
}

export interface FindReferencesData extends Answered {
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

function placeOf({ path, line, address, text }: EngineReference): Reference {
  return { path, line, address: address ?? null, text };
}

/** One for each reference, under its file where that is new. */
function entries(references: EngineReference[], withCode: boolean): string[] {
  return references.map(({ path, line, address, text, reason }, index) => {
    const file = references[index - 1]?.path === path ? "" : `${path}\n`;
    return `${file}  ${line}${address ? ` in ${address}` : ""}${withCode ? `: ${shorten(text.trim(), 120)}` : ""}${withCode && reason ? ` (${reason})` : ""}`;
  });
}

/** As many as fit. `first` is the offset of the first. */
function listing(all: string[], first: number, room: number): string {
  const whole = all.join("\n");
  if (whole.length <= room) return whole;
  const shown = fitting(
    all.map((entry) => shorten(entry, room / 2)),
    room - CUT_MARK_LENGTH,
  );
  const more = all.length - shown.length;
  return [...shown, ...(more > 0 ? [`[cut: ${more} more; continue with offset ${first + shown.length}]`] : [])].join(
    "\n",
  );
}

/** The code of each line is shown if there is room for it. */
function fitted(references: EngineReference[], first: number, room: number): string {
  const full = entries(references, true).join("\n");
  return full.length <= room ? full : listing(entries(references, false), first, room);
}

/** `offset` counts the sure references, then the uncertain ones, then the skipped files. */
function describe(
  name: string,
  found: References,
  sure: EngineReference[],
  unsure: EngineReference[],
  offset: number,
  ofTypes: string,
): string {
  const { definition, skipped } = found;
  const [unsureFrom, skipsFrom] = [Math.max(offset, sure.length), Math.max(offset, sure.length + unsure.length)];
  const unsureLeft = unsure.slice(unsureFrom - sure.length);
  const skips = skipped
    .slice(skipsFrom - sure.length - unsure.length)
    .map(({ path, reason }) => `Not fully searched: ${path}, as ${reason}.`);
  const files = new Set(sure.map((reference) => reference.path)).size;
  const head = `${definition.address ?? name} is defined at ${definition.path}:${definition.line}. ${plural(sure.length, "reference")} in ${plural(files, "file")}${offset > 0 ? `, from offset ${offset}` : ""}.`;
  const tail = [
    unsureLeft.length > 0 && `Uncertain, ${unsure.length}:\n${fitted(unsureLeft, unsureFrom, TEXT_LIMIT / 3)}`,
    listing(skips, skipsFrom, TEXT_LIMIT / 8),
    !found.searched_workspace && "Only this file was searched. Use search_text for the others.",
    ofTypes,
  ].filter(Boolean);
  const room = TEXT_LIMIT - [head, ...tail].join("\n").length - 2;
  return [head, fitted(sure.slice(offset), offset, room), ...tail].filter(Boolean).join("\n");
}

export const findReferences: Tool<FindReferencesInput, FindReferencesData> = {
  description:
    "Find every use of a function, class, type, variable or member across the workspace, following imports, aliases and re-exports. Unlike a text search it skips comments and namesakes. Uses that neither syntax nor a language server decides are uncertain.",
  readOnly: true,
  inputSchema: {
    type: "object",
    properties: {
      path: { type: "string", description: "Optional: its file or folder" },
      name: { type: "string", description: "Address, such as Cart.total" },
      target: { type: "string", enum: SYMBOL_KINDS },
      only: { type: "string", enum: ["calls", "implementations"] },
      offset: { type: "integer", minimum: 0 },
    },
    required: ["name"],
  },

  async run({ target, only, offset = 0, ...input }, context) {
    const { session, signal, onProgress } = context;
    const named = await splitName(session, { path: input.path, name: input.name });
    const [path, { name }] = [await locate(context, named, target), named];
    const file = await session.inTurn(() => session.load(path));
    const consultation = new Consultation(context, false);
    consultation.concerns([path]);
    const options = { skipsLargeData: true, subjects: [file], signal, onProgress };
    const found = await session.service(Mirror).with(options, async (view) => {
      for (;;) {
        try {
          return await view.run((wasm) =>
            wasm.find_references({ file, name, target, only, answers: consultation.answers }),
          );
        } catch (error) {
          if (!(await consultation.recover(error))) throw error;
        }
      }
    });
    const sure = found.references.filter(({ reason }) => reason === undefined);
    const unsure = found.references.filter(({ reason }) => reason !== undefined);
    return {
      text: describe(name, found, sure, unsure, offset, consultation.describe(unsure.length > 0)),
      ...consultation.data,
      definition: placeOf(found.definition),
      references: sure.map(placeOf),
      uncertain: unsure.map((reference) => ({ ...placeOf(reference), reason: reference.reason ?? "" })),
      skipped: found.skipped,
      complete: found.searched_workspace && unsure.length === 0 && found.skipped.length === 0,
    };
  },
};
