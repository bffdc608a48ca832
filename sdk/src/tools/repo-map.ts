import type { SkippedFile } from "../../wasm/bindings.js";
import { ToolError } from "../base/errors.js";
import { TEXT_LIMIT } from "../base/text.js";
import { ANY_LANGUAGE } from "../engine/languages.js";
import { Mirror } from "../services/project/mirror.js";
import { isUnder, type ListedFile } from "../services/project/walk.js";
import { runIndexed } from "../services/search/indexer.js";
import { readScope } from "../services/search/scope.js";
import type { Session } from "../services/session.js";
import { pickGuides } from "./repo-map-guides.js";
import type { Tool } from "./tool.js";

const DEFAULT_TOKENS = 1500;

export interface RepoMapInput {
  path?: string;
  /** Files or folders. They come first, then what they import. */
  focus?: string[];
  query?: string;
  max_tokens?: number;
}

export interface RepoMapData {
  /** The files shown, in the map's order. */
  files: string[];
  omitted_files: number;
  /** In the files shown. */
  omitted_symbols: number;
  skipped: SkippedFile[];
  complete: boolean;
}

async function readFocus(session: Session, given: string): Promise<string> {
  const path = await session.resolve(given);
  const slash = path.lastIndexOf("/");
  const siblings = await session.host.list(path.slice(0, Math.max(0, slash)));
  if (path === "" || siblings?.some((entry) => entry.name === path.slice(slash + 1))) return path;
  throw new ToolError("not_found", "`focus` names no file or folder. Check the path with find_files.", { path });
}

export const repoMap: Tool<RepoMapInput, RepoMapData> = {
  description:
    "Start here in an unfamiliar repository: its most important files with their classes, methods and function signatures. The names are addresses.",
  readOnly: true,
  inputSchema: {
    type: "object",
    properties: {
      path: { type: "string", description: "Only this folder" },
      focus: { type: "array", items: { type: "string" }, description: "Paths to put first, with their imports" },
      query: { type: "string", description: "Words to lean to" },
      max_tokens: { type: "integer", minimum: 10, description: `Default ${DEFAULT_TOKENS}` },
    },
  },

  async run({ path, focus: given = [], query: words, max_tokens = DEFAULT_TOKENS }, { session, ...options }) {
    const scope = await readScope(session, path);
    const focus = await Promise.all([...new Set(given)].filter(Boolean).map((it) => readFocus(session, it)));
    const query = words?.trim() || undefined;
    const max_bytes = max_tokens > DEFAULT_TOKENS ? 2 ** 31 : TEXT_LIMIT;
    const mirrored = focus.every((it) => isUnder(it, scope.path)) ? scope : { path: "" };
    const selection = { scope, paths: focus };
    let picked: ListedFile[] = [];
    const alsoReads = (files: readonly ListedFile[]): ListedFile[] => {
      picked = pickGuides(files, scope.path);
      return picked;
    };
    const reading = { ...options, scope: mirrored, sourcesOnly: true, alsoReads };
    const map = await session.service(Mirror).with(reading, async (view) => {
      const guides = picked.map((file) => file.path);
      const request = { scope, focus: [...new Set(focus)], guides, query, max_tokens, max_bytes };
      return runIndexed(session, view, selection, (wasm) => wasm.repo_map(request));
    });
    const complete = map.omitted_files + map.omitted_symbols + map.skipped.length === 0;
    const empty = max_tokens < 30 ? "No source files." : `No ${ANY_LANGUAGE} files here; see find_files.`;
    return { ...map, text: map.text || (complete ? empty : "[raise max_tokens]"), complete };
  },
};
