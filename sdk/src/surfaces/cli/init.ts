// Adds the MCP server to a client's configuration. The engine makes the edit, so all else in the file stays.
import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { ToolError } from "../../base/errors.js";
import { unknownName } from "../../base/input.js";
import type { EditData } from "../../services/changes/commit.js";
import { namedTools } from "../adapters/selection.js";
import type { Workspace } from "../workspace.js";
import { EMBEDDER_FLAGS, usageError } from "./arguments.js";
import type { Command, Invocation, Outcome } from "./command.js";
import { showEdit } from "./people.js";
import { SERVER_FLAGS } from "./programs.js";

interface Client {
  path: string;
  /** The key of its servers. */
  key: string;
  /** What it takes for the project's folder. Claude Code starts a server there. */
  root(absolute: string): string | undefined;
  fields?: Record<string, string>;
}

// biome-ignore lint/suspicious/noTemplateCurlyInString: the editors expand it
const WORKSPACE_FOLDER = "${workspaceFolder}";
const CLIENTS: Record<string, Client> = {
  claude: { path: ".mcp.json", key: "mcpServers", root: () => undefined },
  cursor: { path: ".cursor/mcp.json", key: "mcpServers", root: () => WORKSPACE_FOLDER },
  codex: { path: ".codex/config.toml", key: "mcp_servers", root: (absolute) => absolute },
  vscode: { path: ".vscode/mcp.json", key: "servers", root: () => WORKSPACE_FOLDER, fields: { type: "stdio" } },
};

function clientNamed(given: string): Client {
  const name = given
    .toLowerCase()
    .replace(/[\s_-]/g, "")
    .replace("claudecode", "claude");
  const client = Object.hasOwn(CLIENTS, name) ? CLIENTS[name] : undefined;
  if (!client) throw unknownName("client", given, Object.keys(CLIENTS));
  return client;
}

/** By name if a client will find it so, which suits a file that a team shares. npm's own folders are not on its PATH. */
function program(): string[] {
  const folders = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((it) => isAbsolute(it) && !it.includes("node_modules"));
  const isInstalled = process.platform !== "win32" && folders.some((folder) => existsSync(join(folder, "symgraft")));
  return isInstalled ? ["symgraft"] : [process.execPath, fileURLToPath(import.meta.url)];
}

function serverOf(client: Client, root: string, { values }: Invocation): Record<string, string | string[]> {
  const [command = "", ...lead] = program();
  const names = [...Object.keys({ ...SERVER_FLAGS, ...EMBEDDER_FLAGS }), "resume", "flush", "no-language-servers"];
  const flags = names.flatMap((name) => {
    const value = values[name];
    return value === undefined ? [] : value === true ? [`--${name}`] : [`--${name}`, String(value)];
  });
  const folder = client.root(root);
  return { ...client.fields, command, args: [...lead, "mcp", ...(folder ? ["--root", folder] : []), ...flags] };
}

/** JSON's strings, and lists of them, are TOML's too. */
function literal(value: string | string[]): string {
  return Array.isArray(value) ? `[${value.map(literal).join(", ")}]` : JSON.stringify(value);
}

async function operationsFor(workspace: Workspace, client: Client, cli: Invocation): Promise<object[]> {
  const { path, key } = client;
  const server = serverOf(client, workspace.host.roots[0] ?? "", cli);
  const old = await workspace.call("read_code", { path });
  if (!old.ok && old.error.code !== "not_found") throw new ToolError(old.error.code, `${path}: ${old.error.message}`);
  if (!old.ok || old.content.trim() === "") {
    const lines = Object.entries(server).map(([name, value]) => `${name} = ${literal(value)}\n`);
    const json = `${JSON.stringify({ [key]: { symgraft: server } }, null, 2)}\n`;
    const newCode = path.endsWith(".toml") ? `[${key}.symgraft]\n${lines.join("")}` : json;
    return [...(old.ok ? [{ action: "delete_file", path }] : []), { action: "create_file", path, newCode }];
  }
  const isThere = (await workspace.call("read_code", { path, name: `${key}.symgraft` })).ok;
  if (isThere && !cli.values.force) return [];
  return Object.entries(server).map(([name, value]) => ({
    action: "set_value",
    path,
    name: `${key}.symgraft.${name}`,
    value: literal(value),
  }));
}

export const init: Command = {
  usage: "<client> [clients...]",
  summary: "Add the MCP server to this project's settings for claude, cursor, codex or vscode",
  examples: ["symgraft init claude --tools core", "symgraft init cursor vscode --dry-run"],
  flags: {
    ...SERVER_FLAGS,
    force: { type: "boolean", help: "Rewrite the command and arguments of an entry that is there" },
    "dry-run": { type: "boolean", short: "n", help: "Show what would be written, and write nothing" },
  },
  describesServer: true,
  async run(cli) {
    if (cli.values.tools !== undefined) namedTools(String(cli.values.tools));
    if (cli.values.resume === "") throw usageError("--resume takes a name.");
    const workspace = await cli.open();
    const [operations, notes] = [[] as object[], [] as string[]];
    for (const client of new Set(cli.words.map(clientNamed))) {
      const own = await operationsFor(workspace, client, cli);
      if (own.length === 0)
        notes.push(`${client.path} has symgraft already, and is left as it is. --force rewrites it.`);
      operations.push(...own);
    }
    const edit: Outcome & Partial<EditData> =
      operations.length > 0
        ? await cli.call("ast_edit", { operations, dry_run: cli.values["dry-run"] })
        : { ok: true, text: "", changed: false, diff: "" };
    return { ...edit, text: [...notes, edit.text].filter(Boolean).join("\n") };
  },
  show: showEdit,
};
