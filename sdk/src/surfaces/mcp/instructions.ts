// What a client puts before the model once: which tool to use when.
import type { ToolDefinition, ToolName } from "../../tools/index.js";

/** Each is said only if its tool is served. */
const ADVICE: Partial<Record<ToolName, string>> = {
  repo_map: "New to the repository: repo_map.",
  outline: "To see what a file or folder holds: outline, not the whole file.",
  read_code: "With a symbol's name: read_code by name, several at once. It needs no search and no path.",
  code_search: "To find code by what it does: code_search.",
  search_text: "To find text or a code pattern: search_text.",
  find_references: "To see who uses a symbol: find_references.",
  ast_edit:
    "To change code: ast_edit by name, all steps in one call. Its renames, moves and signature changes update the uses. There is no need to reread after it; heed INCOMPLETE.",
  replace_all: "For the same change in many places: replace_all.",
  apply_patch: "For other text: apply_patch.",
  run_command: "To run tests, a formatter or a generator: run_command.",
  undo: "After a mistake: undo.",
  review_changes: "Before you finish: review_changes.",
};

export function instructionsFor(root: string, tools: readonly ToolDefinition[]): string {
  const served = Object.entries(ADVICE).filter(([name]) => tools.some((tool) => tool.name === name));
  return [`Paths are relative to ${root}.`, ...served.map(([, advice]) => advice)].join("\n");
}
