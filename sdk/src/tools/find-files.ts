import type { SkippedFile } from "../../wasm/bindings.js";
import { plural, shorten, TEXT_LIMIT } from "../base/text.js";
import { Mirror } from "../services/project/mirror.js";
import { fitting, readScope, skipNotes } from "../services/search/scope.js";
import type { Tool } from "./tool.js";

const NAMED_BINARIES = 10;

export interface FindFilesInput {
  glob: string;
  limit?: number;
  /** How many paths to pass over, to continue a cut listing. */
  offset?: number;
}

export interface FindFilesData {
  /** Text files, sorted. */
  paths: string[];
  total: number;
  /** Binary files that match too, up to `limit`. */
  binaries: string[];
  skipped: SkippedFile[];
  complete: boolean;
}

export const findFiles: Tool<FindFilesInput, FindFilesData> = {
  description: "List text files by glob, such as src/**/*.{ts,tsx}. A glob with no / matches names at any depth.",
  readOnly: true,
  inputSchema: {
    type: "object",
    properties: {
      glob: { type: "string" },
      limit: { type: "integer", minimum: 1, description: "Default 200" },
      offset: { type: "integer", minimum: 0 },
    },
    required: ["glob"],
  },

  async run({ glob, limit = 200, offset = 0 }, { session, ...options }) {
    const scope = await readScope(session, "", glob);
    const found = await session.service(Mirror).run({ ...options, scope }, (wasm) => wasm.find_files(scope));
    const { binaries, skipped } = found;
    const total = found.paths.length;
    const paths = found.paths.slice(offset, offset + limit);
    const named = shorten(binaries.slice(0, NAMED_BINARIES).join(", "), 600);
    const notes = skipNotes(skipped);
    if (binaries.length > 0) {
      notes.unshift(
        `[also ${plural(binaries.length, "binary file")}: ${named}${binaries[NAMED_BINARIES] ? ", …" : ""}]`,
      );
    }
    const header =
      total > 0
        ? `${plural(total, "file")}${offset > 0 ? `, from offset ${offset}` : ""}`
        : `No ${skipped.length > 0 ? "readable " : ""}text file matches ${shorten(glob, 200)}. Ignored files and node_modules are left out.`;
    const shown = fitting(paths, TEXT_LIMIT - notes.join("\n").length - 400);
    const next = offset + shown.length;
    if (next < total) notes.unshift(`[cut: ${total - next} more; narrow the glob, or continue with offset ${next}]`);
    const complete = paths.length === total && skipped.length === 0;
    const text = [header, ...shown, ...notes].join("\n");
    return { text, paths, total, binaries: binaries.slice(0, limit), skipped, complete };
  },
};
