import type { Reading, SymbolKind } from "../../wasm/bindings.js";
import { SYMBOL_KINDS } from "../../wasm/tables.js";
import type { Output } from "../base/call.js";
import { ToolError } from "../base/errors.js";
import { clip, lineRange, shorten, shortVersion, TEXT_LIMIT } from "../base/text.js";
import { recall } from "../services/search/read-by-id.js";
import type { Session } from "../services/session.js";
import type { Tool } from "./tool.js";

/** Room in `text` for the header and the mark of a cut. */
const FRAME = 600;

export interface ReadCodeInput {
  path?: string;
  /** A symbol's address. Without it or a line range, the whole file is read. */
  name?: string;
  target?: SymbolKind;
  start_line?: number;
  end_line?: number;
  /** A `source_id` from `code_search`, in place of all the above. */
  id?: string;
  /** Raises the limit of `text`. `content` is always whole. */
  max_chars?: number;
}

export interface ReadCodeData {
  content: string;
  version: string;
  start_line: number;
  end_line: number;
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
  const { source: content, file_version: version, start_line, end_line } = candidate;
  const header = `${shorten(id, 300)}: lines ${lineRange(start_line, end_line)}, version ${shortVersion(version)}`;
  const text = clip([header, ...(change ? [`[${change}]`] : []), content].join("\n"), limit, "raise max_chars");
  return { text, content, version, start_line, end_line, changed: change !== undefined };
}

export const readCode: Tool<ReadCodeInput, ReadCodeData> = {
  description:
    "Read one symbol by its address, a range of lines, or a whole text file. Prefer a symbol. What you read is protected: an edit is refused if someone else changes it meanwhile.",
  readOnly: true,
  inputSchema: {
    type: "object",
    properties: {
      path: { type: "string" },
      name: { type: "string", description: "Address, such as Cart.total" },
      target: { type: "string", enum: SYMBOL_KINDS },
      start_line: { type: "integer", minimum: 0 },
      end_line: { type: "integer", minimum: -1 },
      id: { type: "string", description: "From code_search, instead of path" },
      max_chars: { type: "integer", minimum: 1000, description: "Default 8000" },
    },
  },

  async run({ path, name, target, start_line, end_line, id, max_chars = TEXT_LIMIT }, { session }) {
    if (id?.trim()) return readById(session, id.trim(), max_chars);
    if (path === undefined)
      throw new ToolError("invalid_input", "`path` is missing. Add it, or an `id` from code_search.");
    // Models write 0 or -1 for "to the end".
    const range = { start_line, end_line: end_line !== undefined && end_line > 0 ? end_line : undefined };
    const request = { ...range, name: name?.trim() || undefined, target, shown_limit: max_chars - FRAME };
    return session.inTurn(async () => {
      const file = await session.load(await session.resolve(path));
      const reading = await session.engine.run((wasm) => wasm.read_code({ ...request, file }));
      const { content, version } = reading;
      session.seenFiles.set(file.path, { symbols: reading.seen, version });
      return {
        text: describe(file.path, reading),
        content,
        version,
        start_line: reading.start_line,
        end_line: reading.end_line,
      };
    });
  },
};
