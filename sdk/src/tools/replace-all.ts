import { ToolError } from "../base/errors.js";
import { plural } from "../base/text.js";
import { commitEdit, type EditData } from "../services/changes/commit.js";
import { ProjectLock } from "../services/project/lock.js";
import { Mirror } from "../services/project/mirror.js";
import { readScope } from "../services/search/scope.js";
import type { Tool } from "./tool.js";

const MAX_FILES = 10_000;

export interface ReplaceAllInput {
  /** As in `search_text`. */
  pattern: string;
  /** With `$1` and `${name}`, or for a structural pattern `$X` and `$$$ARGS`. As it stands if `literal`. */
  replacement: string;
  literal?: boolean;
  structural?: boolean;
  ignore_case?: boolean;
  path?: string;
  glob?: string;
  /** Refuses the edit unless there are just this many matches. */
  expected_count?: number;
  dry_run?: boolean;
  /** Adds `new_errors` and `unchecked` to the result. The edit is made all the same. */
  check_types?: boolean;
  allow_syntax_errors?: boolean;
}

export interface ReplaceAllData extends EditData {
  /** The matches, those inside others too. */
  count: number;
}

export const replaceAll: Tool<ReplaceAllInput, ReplaceAllData> = {
  description:
    "Replace every match of a search_text pattern in all files: all or nothing, broken syntax is refused, one undo. Regex: $1 in `replacement`. With `structural` both are code: old($A, $$$REST) to next($$$REST, $A); nested matches, parentheses and indentation are handled.",
  readOnly: false,
  inputSchema: {
    type: "object",
    properties: {
      pattern: { type: "string" },
      replacement: { type: "string" },
      literal: { type: "boolean" },
      structural: { type: "boolean" },
      ignore_case: { type: "boolean" },
      path: { type: "string", description: "File or folder" },
      glob: { type: "string" },
      expected_count: { type: "integer", minimum: 0 },
      dry_run: { type: "boolean" },
      check_types: { type: "boolean" },
      allow_syntax_errors: { type: "boolean" },
    },
    required: ["pattern", "replacement"],
  },

  async run(input, context) {
    const { session, signal, onProgress } = context;
    const { pattern, replacement, literal = false, structural = false, ignore_case = false } = input;
    if (pattern === "") throw new ToolError("invalid_input", "`pattern` is empty. Give the text to replace.");
    const lock = new ProjectLock(context);
    const edit = commitEdit(context, async () => {
      const scope = await readScope(session, input.path, input.glob);
      const { paths, skipped } = await session
        .service(Mirror)
        .run({ signal, onProgress, scope }, (wasm) =>
          wasm.files_matching({ scope, pattern: { source: pattern, literal, ignore_case, structural } }),
        );
      if (paths.length > MAX_FILES) {
        const cause = `${plural(paths.length, "file")} may match, and the limit is 10,000`;
        throw new ToolError("limit_exceeded", `${cause}. Narrow it by \`path\` or \`glob\`.`);
      }
      const request = {
        ...{ pattern, replacement, literal, structural, ignore_case, paths, skipped },
        // A model writes 0 for a field that it does not use, and no call could want no match.
        expected_count: input.expected_count || undefined,
        allow_syntax_errors: input.allow_syntax_errors ?? false,
      };
      return {
        paths,
        dryRun: input.dry_run ?? false,
        checksTypes: input.check_types,
        plan: (wasm, files) =>
          (lock.isHeldBy(wasm) ? wasm.plan_replace_in_project : wasm.plan_replace)({ ...request, files }),
        recover: (error, files) => lock.recover(error, files),
        planned: () => lock.release(),
      };
    });
    const result = await edit.finally(() => lock.release());
    return { ...result, count: result.count ?? 0 };
  },
};
