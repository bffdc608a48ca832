// The commands for programs, which serve every tool as it is.

import { readInput } from "../../base/input.js";
import { type ToolDefinition, toolsByName } from "../../tools/index.js";
import { namedTools, toolsFor } from "../adapters/selection.js";
import { serveMcp } from "../mcp/server.js";
import { type Arguments, readText, usageError } from "./arguments.js";
import type { Command } from "./command.js";
import { columns, packageVersion } from "./help.js";
import { printDiff } from "./terminal.js";

export const LONGEST_WAIT_MS = 2 ** 31 - 1;

export function permissions({ values }: Arguments): { readOnly: boolean; commands: boolean } {
  return { readOnly: values["read-only"] === true, commands: values["no-commands"] !== true };
}

const PERMISSION_FLAGS = {
  "read-only": { type: "boolean", help: "Allow no change to a file, and no command" },
  "no-commands": { type: "boolean", help: "Allow no command to be run" },
} as const;

const TOOLS_FLAG = {
  tools: { type: "string", value: "names", help: "Only these, between commas; `core` leaves out search and commands" },
} as const;

export const SERVER_FLAGS = { ...PERMISSION_FLAGS, ...TOOLS_FLAG };

function chosenTools(cli: Arguments): ToolDefinition[] {
  const named = namedTools(String(cli.values.tools ?? "all"));
  const chosen = toolsFor(permissions(cli)).filter(({ name }) => named.has(name));
  if (chosen.length === 0) throw usageError("The other options turn off every tool that --tools names. Name others.");
  return chosen;
}

const call: Command = {
  usage: "<tool> [json|-]",
  summary: "Call any tool, and print the text that a model would get",
  examples: [`symgraft call outline '{"path":"src/cart.ts"}'`, "symgraft call ast_edit - --json < edit.json"],
  flags: PERMISSION_FLAGS,
  async run({ words: [tool = "", json = "{}"], signal, call }) {
    const input = json === "-" ? await readText("-", signal) : json;
    if (tool !== "run_command") return call(tool, input);
    // No later process can poll the command, so by default this one waits for its end or its timeout.
    return call(tool, { wait_ms: LONGEST_WAIT_MS, ...readInput(input, toolsByName.run_command.inputSchema) });
  },
  show: ({ text }) => printDiff(text),
};

const list: Command = {
  usage: "",
  summary: "List the tools; with --json, their schemas too",
  examples: ["symgraft tools --json"],
  flags: TOOLS_FLAG,
  async run(cli) {
    const tools = chosenTools(cli);
    const rows = tools.map(({ name, description }): [string, string] => [name, description.split(/\.\s/)[0] ?? ""]);
    return { ok: true, text: columns(rows, ""), tools };
  },
};

const mcp: Command = {
  usage: "",
  summary: "Serve the tools over MCP, on standard input and output",
  examples: ["symgraft mcp --root /path/to/project", "symgraft mcp --tools core --resume my-task"],
  flags: SERVER_FLAGS,
  startsAfresh: true,
  async run(cli) {
    const tools = chosenTools(cli);
    const workspace = await cli.open();
    if (process.stdin.isTTY) console.error("Waiting for an MCP client on standard input. Ctrl-C stops the server.");
    await serveMcp({ workspace, tools, version: packageVersion(), signal: cli.signal });
    return undefined;
  },
};

export const commandsForPrograms = { call, tools: list, mcp };
