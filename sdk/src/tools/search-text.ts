import type { FileMatches, SkippedFile, TextRequest } from "../../wasm/bindings.js";
import { ToolError } from "../base/errors.js";
import { TimeSlicer } from "../base/scheduling.js";
import { clip, plural, shorten, TEXT_LIMIT } from "../base/text.js";
import { Mirror, type ProjectView } from "../services/project/mirror.js";
import { runIndexed } from "../services/search/indexer.js";
import { fitting, readScope, skipNotes } from "../services/search/scope.js";
import type { Tool } from "./tool.js";

const MAX_CONTEXT_LINES = 50;
const MAX_MATCHES = 200_000;

export interface SearchTextInput {
  /** A regular expression, matched within one line. */
  pattern: string;
  /** The pattern is code in ast-grep's syntax, with `$X` for a node and `$$$X` for several. */
  structural?: boolean;
  literal?: boolean;
  ignore_case?: boolean;
  path?: string;
  glob?: string;
  context_lines?: number;
  limit?: number;
  /** How many matches to pass over, to continue a cut search. */
  offset?: number;
}

export interface TextMatch {
  path: string;
  line: number;
  /** For a structural match. */
  end_line?: number;
  /** The line without its ending. A long one is cut around the match. */
  text: string;
  /** Of the symbol around the match, if there is one. */
  address: string | null;
  /** With `context_lines`. */
  before?: string[];
  after?: string[];
}

export interface SearchTextData {
  matches: TextMatch[];
  skipped: SkippedFile[];
  complete: boolean;
}

async function scan(view: ProjectView, request: Omit<TextRequest, "from">) {
  const all = { files: [] as FileMatches[], skipped: [] as SkippedFile[], searched: 0, count: 0 };
  const slicer = new TimeSlicer(view.signal);
  for (let from: string | undefined = ""; from !== undefined && all.count < request.limit; await slicer.yieldIfDue()) {
    const part: TextRequest = { ...request, limit: request.limit - all.count, from };
    const { files, skipped, searched, resume } = await view.run((wasm) => wasm.search_text(part));
    all.files = all.files.concat(files);
    all.skipped = all.skipped.concat(skipped);
    all.searched += searched;
    for (const file of files) all.count += file.lines.length;
    from = resume;
  }
  return all;
}

function slice(files: FileMatches[], start: number, end: number): FileMatches[] {
  let passed = 0;
  return files.flatMap(({ path, lines }) => {
    const kept = lines.slice(Math.max(0, start - passed), Math.max(0, end - passed));
    passed += lines.length;
    return kept.length > 0 ? [{ path, lines: kept }] : [];
  });
}

/** A match with its context, under its file and its symbol where those are new. */
function block(match: TextMatch, index: number, all: TextMatch[]): string {
  const [previous, next] = [all[index - 1], all[index + 1]].map((it) => (it?.path === match.path ? it : undefined));
  const { line, before, after = [] } = match;
  const shownUntil = previous ? previous.line + (previous.after?.length ?? 0) : 0;
  const row = (number: number, mark: string, text: string): string =>
    `${number}${mark} ${before ? text : text.trim()}`.trimEnd();
  const above = (before ?? []).map((text, at, { length }) => [line - length + at, text] as const);
  const isNewSymbol = previous ? previous.address !== match.address : match.address !== null;
  return [
    ...(previous ? [] : [match.path]),
    ...(isNewSymbol ? [` in ${shorten(match.address ?? "no symbol", 200)}`] : []),
    ...above.filter(([number]) => number > shownUntil).map(([number, text]) => row(number, "-", text)),
    row(line, (match.end_line ?? line) > line ? `-${match.end_line}:` : ":", match.text),
    ...after.slice(0, next && next.line - line - 1).map((text, at) => row(line + at + 1, "-", text)),
  ].join("\n");
}

function describe(matches: TextMatch[], offset: number, hasMore: boolean, searched: number, skipped: SkippedFile[]) {
  const notes = skipNotes(skipped);
  if (matches.length === 0) {
    const where = `the ${plural(searched, "file")} searched`;
    const none = offset > 0 ? `No more matches after offset ${offset} in ${where}.` : `No matches in ${where}.`;
    const partial = `Incomplete: ${plural(skipped.length, "file")} could not be searched, and the other ${searched} gave nothing.`;
    const hint =
      searched === 0 ? " Check `path` and `glob`; ignored files are searched only when `path` names them." : "";
    return [skipped.length > 0 ? partial : none + hint, ...notes].join("\n");
  }
  const room = TEXT_LIMIT - notes.join("\n").length - 300;
  // Each block has at least three characters.
  const blocks = matches.slice(0, TEXT_LIMIT / 4).map(block);
  const shown = fitting(blocks, room);
  if (shown.length === 0) shown.push(clip(blocks[0] ?? "", room, "lower context_lines"));
  const files = new Set(matches.map((match) => match.path)).size;
  const header = `${hasMore ? "The first " : ""}${matches[0]?.end_line ? `${matches.length} ${matches.length === 1 ? "match" : "matches"}` : plural(matches.length, "matching line")} in ${plural(files, "file")}`;
  if (hasMore || shown.length < matches.length) {
    const cause =
      shown.length < matches.length ? `${shown.length} are shown` : "the limit is reached, and there are more";
    notes.unshift(`[cut: ${cause}; narrow the search, or continue with offset ${offset + shown.length}]`);
  }
  return [header, ...shown, ...notes].join("\n");
}

export const searchText: Tool<SearchTextInput, SearchTextData> = {
  description:
    "Find lines by regular expression (ripgrep syntax) in all text files. Each match comes with its enclosing symbol's address. With `structural` the pattern is code in ast-grep syntax, such as fetch($URL, $$$REST).",
  readOnly: true,
  inputSchema: {
    type: "object",
    properties: {
      pattern: { type: "string" },
      literal: { type: "boolean" },
      structural: { type: "boolean" },
      ignore_case: { type: "boolean" },
      path: { type: "string", description: "File or folder" },
      glob: { type: "string" },
      context_lines: { type: "integer", minimum: 0, maximum: MAX_CONTEXT_LINES },
      limit: { type: "integer", minimum: 1, description: "Default 100" },
      offset: { type: "integer", minimum: 0 },
    },
    required: ["pattern"],
  },

  async run(input, { session, ...options }) {
    const { literal = false, ignore_case = false, context_lines = 0, limit = 100, offset = 0 } = input;
    if (input.pattern === "") throw new ToolError("invalid_input", "`pattern` is empty. Give the text to find.");
    if (offset >= MAX_MATCHES) {
      throw new ToolError(
        "limit_exceeded",
        `A search ends at ${MAX_MATCHES} matches. Narrow it by \`path\` or \`glob\`.`,
      );
    }
    const scope = await readScope(session, input.path, input.glob);
    const pattern = { source: input.pattern, literal, ignore_case, structural: input.structural ?? false };
    const end = Math.min(offset + limit, MAX_MATCHES);
    return session.service(Mirror).with({ ...options, scope }, async (view) => {
      const found = await scan(view, { scope, pattern, context_lines, limit: end + 1 });
      const files = slice(found.files, offset, end);
      const places = files.map(({ path, lines }) => ({ path, offsets: lines.map((line) => line.offset) }));
      const selection = { paths: files.map((file) => file.path) };
      const addresses = await runIndexed(session, view, selection, (wasm) => wasm.addresses_at(places));
      const matches = files.flatMap(({ path, lines }, file) =>
        lines.map(({ offset: _, ...line }, at) => ({ path, ...line, address: addresses[file]?.[at] || null })),
      );
      const { searched, skipped } = found;
      const hasMore = found.count > end;
      const complete = !hasMore && offset === 0 && skipped.length === 0;
      return { text: describe(matches, offset, hasMore, searched, skipped), matches, skipped, complete };
    });
  },
};
