// `run_command`: the command on a card, and a fresh answer for any that the user has not vouched for.
import * as vscode from "vscode";
import { Discovery } from "../../../sdk/src/services/commands/checks/discover.js";
import { sessionOf } from "../../../sdk/src/surfaces/workspace.js";
import { isAllowed } from "../consent/allow-list.js";
import { ask, declined } from "../consent/dialog.js";
import { codeBlock, codeSpan } from "../consent/markdown.js";
import { listPaths } from "../diagnostics/report.js";
import type { EditorHost } from "../host/editor-host.js";
import { settings } from "../settings.js";
import { type Call, type Handler, runInOrder, runPlainly } from "./call.js";

interface Request {
  command: string;
  /** Resolved. */
  cwd: string;
  /** The folder as the user knows it. */
  folder: string;
  /** As `NAME=value`. */
  env: string[];
}

async function requestOf({ project, input }: Call): Promise<Request> {
  const { folders } = project.host;
  const given = await sessionOf(project.workspace).resolve(String(input.cwd ?? ""));
  // With several folders the root is none of them, and a terminal would start in the first.
  const cwd = given || (folders.stores[0]?.prefix ?? "");
  return {
    command: String(input.command).trim(),
    cwd,
    folder: folders.uriOf(cwd).fsPath,
    env: Array.isArray(input.env)
      ? input.env
      : Object.entries(input.env ?? {}).map(([name, value]) => `${name}=${value}`),
  };
}

/** Variables such as PATH or NODE_OPTIONS make any command another one. */
function isOnAllowList({ command, env }: Request): boolean {
  return env.length === 0 && isAllowed(command, settings.allowedCommands());
}

async function isCheck({ command, cwd, env }: Request, { project, signal }: Call): Promise<boolean> {
  if (env.length > 0) return false;
  // All that the project declares, of which list_checks offers only the best.
  const checks = await new Discovery(sessionOf(project.workspace), signal).checksFor(cwd).catch(() => []);
  return checks.some((check) => check.command === command && check.cwd === (cwd || "."));
}

async function ensureConsent({ command, folder, env }: Request, signal: AbortSignal): Promise<void> {
  const detail = [`Folder: ${folder}`, ...env.map((variable) => `With: ${variable}`), "", command].join("\n");
  // On the list, a command that ends in `*` would stand for more than itself.
  const canBeListed = env.length === 0 && !command.endsWith("*");
  const title = "Run this command? It is not one of the project's checks.";
  const answers = canBeListed ? ["Run", "Always Allow"] : ["Run"];
  const answer = await ask({ title, detail, language: "shellscript", answers }, signal);
  if (!answer) throw declined("the command");
  if (answer === "Always Allow") await settings.allowCommand(command);
}

export const commandHandler: Handler = {
  async card(call) {
    if (!call.project.host.commands) return undefined;
    const request = await requestOf(call);
    if (isOnAllowList(request)) return undefined;
    const parts = [
      codeBlock(request.command, "text"),
      `In ${codeSpan(request.folder)}`,
      request.env.length > 0 && `With ${request.env.map(codeSpan).join(", ")}`,
    ];
    const title = (await isCheck(request, call)) ? "Run one of the project's checks?" : "Run a command?";
    return { title, message: new vscode.MarkdownString(parts.filter(Boolean).join("\n\n")) };
  },

  async run(call) {
    // The tool itself says why it cannot run here.
    if (!call.project.host.commands) return runPlainly(call);
    return runInOrder(call, async () => {
      const request = await requestOf(call);
      if (!isOnAllowList(request) && !(await isCheck(request, call))) await ensureConsent(request, call.signal);
      return { ...call, input: { ...call.input, cwd: request.cwd || "." } };
    });
  },
};

export async function unsavedWarnings(host: EditorHost): Promise<string[]> {
  const paths = (await host.unsaved()).map((file) => file.path);
  if (paths.length === 0) return [];
  return [
    `The buffer and the disk differ for ${listPaths(paths, 10)}: the command saw the disk, without the unsaved changes. Ask the user to save.`,
  ];
}
