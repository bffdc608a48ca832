import type { WorkspaceOptions } from "../../services/options.js";
import { type ToolDefinition, tools } from "../../tools/index.js";

export function runsCommands({ name }: { name: string }): boolean {
  return name === "run_command" || name === "command_status";
}

/** The tools that work in a workspace with these options, so that a model is offered no others. */
export function toolsFor({ readOnly, commands }: WorkspaceOptions): ToolDefinition[] {
  return tools.filter((tool) => (runsCommands(tool) ? !readOnly && commands !== false : tool.readOnly || !readOnly));
}
