import type { FolderEntry, OutlineSymbol } from "../../wasm/bindings.js";
import type { Output } from "../base/call.js";
import { clip, lineRange, plural, shortVersion, TEXT_LIMIT } from "../base/text.js";
import { Mirror } from "../services/project/mirror.js";
import { runIndexed } from "../services/search/indexer.js";
import type { CallContext } from "../services/session.js";
import { isFolder } from "../services/symbols/locate.js";
import type { Tool } from "./tool.js";

export interface OutlineInput {
  /** A file or a folder. */
  path: string;
  /** Adds nested and anonymous functions. */
  all?: boolean;
  /** `text` begins at this line, for an outline that was cut. `symbols` is always whole. */
  start_line?: number;
}

export interface OutlineData {
  version: string;
  /** Flat, in source order. */
  symbols: OutlineSymbol[];
  /** The line of a syntax error that may hide symbols. */
  error_line?: number;
  /** For a folder, which has no version and no symbols of its own. */
  entries?: FolderEntry[];
}

const BRIEF = "[signatures left out; read_code has them]";

function briefLine({ address, kind, start_line, end_line }: OutlineSymbol): string {
  return `${lineRange(start_line, end_line)} ${address} (${kind})`;
}

function fullLine(symbol: OutlineSymbol): string {
  const kind = symbol.kind === "getter" || symbol.kind === "setter" ? ` (${symbol.kind})` : "";
  return `${lineRange(symbol.start_line, symbol.end_line)} ${symbol.address}${kind}: ${symbol.signature}`;
}

/** Every outermost symbol, and of each one's members as many as fit. Undefined if the outermost alone do not. */
function withMembersCut(symbols: OutlineSymbol[], limit: number): string | undefined {
  const groups: { owner: OutlineSymbol; members: OutlineSymbol[] }[] = [];
  for (const symbol of symbols) {
    const last = groups.at(-1);
    if (last && symbol.end_line <= last.owner.end_line) last.members.push(symbol);
    else groups.push({ owner: symbol, members: [] });
  }
  const show = (most: number): string => {
    const lines = groups.flatMap(({ owner, members }) => {
      const [next, more] = [members[most], plural(members.length - most, "more member")];
      const mark = next ? [`[cut: ${more} of ${owner.address}; continue with start_line ${next.start_line}]`] : [];
      return [briefLine(owner), ...members.slice(0, most).map(briefLine), ...mark];
    });
    return [BRIEF, ...lines].join("\n");
  };
  let [fits, tooMany] = [-1, symbols.length];
  while (tooMany - fits > 1) {
    const middle = (fits + tooMany) >> 1;
    if (show(middle).length <= limit) fits = middle;
    else tooMany = middle;
  }
  return fits < 0 ? undefined : show(fits);
}

/** With signatures if they fit, else without, and then cut. */
function listing(symbols: OutlineSymbol[], limit: number): string {
  const full = symbols.map(fullLine).join("\n");
  if (full.length <= limit) return full;
  const brief = [BRIEF, ...symbols.map(briefLine)].join("\n");
  if (brief.length <= limit) return brief;
  const overview = withMembersCut(symbols, limit);
  if (overview) return overview;
  const kept = brief
    .slice(0, limit - 100)
    .split("\n")
    .slice(0, -1);
  const rest = symbols.slice(kept.length - 1);
  return `${kept.join("\n")}\n[cut: ${plural(rest.length, "more symbol")}; continue with start_line ${rest[0]?.start_line}]`;
}

function folderListing(folder: string, entries: FolderEntry[], symbolsEach: number): string {
  const line = ({ path, files, symbols }: FolderEntry): string => {
    const name = path.slice(folder ? folder.length + 1 : 0) + (path.endsWith("/") ? ` (${plural(files, "file")})` : "");
    const shown = symbols.slice(0, symbolsEach);
    return shown.length > 0 ? `${name}: ${shown.join(", ")}${symbols.length > shown.length ? ", …" : ""}` : name;
  };
  return entries.map(line).join("\n");
}

async function outlineFolder(
  { session, signal, onProgress }: CallContext,
  path: string,
  first: number,
): Promise<Output<OutlineData>> {
  const scope = { path };
  const entries = await session
    .service(Mirror)
    .with({ signal, onProgress, scope }, (view) =>
      runIndexed(session, view, { scope, paths: [] }, (wasm) => wasm.folder_entries(scope)),
    );
  const header = `${path || "."}: ${plural(
    entries.reduce((sum, { files }) => sum + files, 0),
    "file",
  )}`;
  const room = TEXT_LIMIT - header.length - 1;
  const listings = [8, 4, 1].map((most) => folderListing(path, entries.slice(first - 1), most));
  const listing = listings.find((it) => it.length <= room) ?? listings.at(-1) ?? "";
  const next = first + listing.slice(0, room - 100).split("\n").length - 1;
  const text = `${header}\n${clip(listing, room, `continue with start_line ${next}`)}`.trimEnd();
  return { text, version: "", symbols: [], entries };
}

export const outline: Tool<OutlineInput, OutlineData> = {
  description:
    "List a source file's symbols with their lines, addresses and signatures, or a folder's files with their main symbols. Cheaper than reading the file; read_code and ast_edit take the addresses as `name`.",
  readOnly: true,
  inputSchema: {
    type: "object",
    properties: {
      path: { type: "string" },
      all: { type: "boolean", description: "Add nested and anonymous functions" },
      start_line: { type: "integer", description: "Continue a cut listing" },
    },
    required: ["path"],
  },

  async run({ path, all = false, start_line = 1 }, context) {
    const { session } = context;
    const resolved = await session.resolve(path);
    if (await isFolder(session, resolved)) return outlineFolder(context, resolved, Math.max(1, start_line));
    const file = await session.load(resolved);
    const { version, symbols, line_count, hidden, error_line } = await session.engine.run((wasm) =>
      wasm.outline({ file, all }),
    );
    const header = [
      `${file.path}: ${plural(line_count, "line")}, ${plural(symbols.length, "symbol")}, version ${shortVersion(version)}`,
      hidden > 0 && `all: true adds ${hidden} nested`,
      error_line !== undefined && `a syntax error at line ${error_line} may hide symbols`,
    ]
      .filter(Boolean)
      .join("; ");
    const shown = symbols.filter((symbol) => symbol.start_line >= start_line);
    const text = `${header}\n${listing(shown, TEXT_LIMIT - header.length - 1)}`.trimEnd();
    return {
      text: clip(text, TEXT_LIMIT, "read_code has the rest"),
      version,
      symbols,
      ...(error_line !== undefined && { error_line }),
    };
  },
};
