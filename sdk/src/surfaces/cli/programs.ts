// The commands for programs, which serve every tool as it is.

import { readInput } from "../../base/input.js";
import { tools, toolsByName } from "../../tools/index.js";
import { toolsFor } from "../adapters/selection.js";
import { serveMcp } from "../mcp/server.js";
import { type Arguments, readText } from "./arguments.js";
import type { Command } from "./command.js";
import { columns, packageVersion } from "./help.js";
import { printDiff } from "./terminal.js";

const LONGEST_WAIT_MS = 2 ** 31 - 1;

export function permissions({ values }: Arguments): { readOnly: boolean; commands: boolean } {
  return { readOnly: values["read-only"] === true, commands: values["no-commands"] !== true };
}

const PERMISSION_FLAGS = {
  "read-only": { type: "boolean", help: "Allow no change to a file, and no command" },
  "no-commands": { type: "boolean", help: "Allow no command to be run" },
} as const;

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
  flags: {},
  async run() {
    const rows = tools.map(({ name, description }): [string, string] => [name, description.split(/\.\s/)[0] ?? ""]);
    return { ok: true, text: columns(rows, ""), tools };
  },
};

const mcp: Command = {
  usage: "",
  summary: "Serve the tools over MCP, on standard input and output",
  examples: ["symgraft mcp --root /path/to/project", "symgraft mcp --read-only"],
  flags: PERMISSION_FLAGS,
  async run(cli) {
    const workspace = await cli.open();
    if (process.stdin.isTTY) console.error("Waiting for an MCP client on standard input. Ctrl-C stops the server.");
    await serveMcp({ workspace, tools: toolsFor(permissions(cli)), version: packageVersion(), signal: cli.signal });
    return undefined;
  },
};

export const commandsForPrograms = { call, tools: list, mcp };
