import { unknownName } from "../../base/input.js";
import type { WorkspaceOptions } from "../../services/options.js";
import { type ToolDefinition, type ToolName, tools } from "../../tools/index.js";

/** `core` is for a client that has its own search and shell. */
const SETS: Record<string, ToolName[]> = {
  all: tools.map(({ name }) => name),
  core: ["outline", "read_code", "find_references", "ast_edit", "replace_all", "apply_patch", "undo", "review_changes"],
};

/** From the names of tools and of sets, between commas. */
export function namedTools(list: string): Set<string> {
  const known = [...Object.keys(SETS), ...tools.map(({ name }) => name)];
  const names = list
    .trim()
    .replaceAll("-", "_")
    .split(/[\s,]+/);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw unknownName("tool", unknown, known);
  return new Set(names.flatMap((name) => SETS[name] ?? [name]));
}

export function runsCommands({ name }: { name: string }): boolean {
  return name === "run_command" || name === "command_status";
}

/** The tools that work in a workspace with these options, so that a model is offered no others. */
export function toolsFor({ readOnly, commands }: WorkspaceOptions): ToolDefinition[] {
  return tools.filter((tool) => (runsCommands(tool) ? !readOnly && commands !== false : tool.readOnly || !readOnly));
}
