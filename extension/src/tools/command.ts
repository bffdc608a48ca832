// `run_command`: a card for one of the project's checks, and a fresh answer for any other that the user has not vouched for.
import * as vscode from "vscode";
import { shorten } from "../../../sdk/src/base/text.js";
import { Discovery } from "../../../sdk/src/services/commands/checks/discover.js";
import { sessionOf } from "../../../sdk/src/surfaces/workspace.js";
import { isAllowed } from "../consent/allow-list.js";
import { codeBlock, codeSpan } from "../consent/markdown.js";
import { ask, declined } from "../consent/question.js";
import { listPaths } from "../diagnostics/report.js";
import type { EditorHost } from "../host/editor-host.js";
import { settings } from "../settings.js";
import { type Call, type Handler, type Outcome, runInOrder, runPlainly } from "./call.js";
import { ShownOnCards } from "./shown.js";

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

/** What the command runs, which is empty if the project does not say. Undefined if it is none of the project's checks. */
async function scriptOf({ command, cwd, env }: Request, { project, signal }: Call): Promise<string | undefined> {
  if (env.length > 0) return undefined;
  // All that the project declares, of which list_checks offers only the best.
  const checks = await new Discovery(sessionOf(project.workspace), signal).checksFor(cwd).catch(() => []);
  const check = checks.find((it) => it.command === command && it.cwd === (cwd || "."));
  return check && (check.runs ?? "");
}

async function ensureConsent(
  { command, folder, env }: Request,
  script: string | undefined,
  signal: AbortSignal,
): Promise<void> {
  const notes = [...env.map((variable) => `With: ${variable}`), ...(script ? [`It runs: ${script}`] : [])];
  // On the list, a command that ends in `*` would stand for more than itself.
  const answers = env.length === 0 && !command.endsWith("*") ? ["Run", "Always Allow"] : ["Run"];
  const title = `Run this command in ${shorten(folder, 200)}?`;
  const answer = await ask(
    { title, detail: [command, ...notes].join("\n\n"), fileName: "Command.sh", answers },
    signal,
  );
  if (!answer) throw declined("the command");
  if (answer === "Always Allow") await settings.allowCommand(command);
}

export class CommandHandler implements Handler {
  readonly #scripts = new ShownOnCards<string>();

  async card(call: Call): Promise<vscode.LanguageModelToolConfirmationMessages | undefined> {
    if (!call.project.host.commands) return undefined;
    const request = await requestOf(call);
    const script = isOnAllowList(request) ? undefined : await scriptOf(request, call);
    if (script === undefined) return undefined;
    this.#scripts.set(call.input, script);
    const parts = [codeBlock(request.command, "text"), ...(script ? ["It runs", codeBlock(script, "text")] : [])];
    const message = new vscode.MarkdownString([...parts, `In ${codeSpan(request.folder)}`].join("\n\n"));
    return { title: "Run one of the project's checks?", message };
  }

  run(call: Call): Promise<Outcome> {
    // The tool itself says why it cannot run here.
    if (!call.project.host.commands) return runPlainly(call);
    const shown = this.#scripts.take(call.input);
    return runInOrder(call, async () => {
      const request = await requestOf(call);
      if (!isOnAllowList(request)) {
        const script = await scriptOf(request, call);
        if (script === undefined || script !== shown) await ensureConsent(request, script, call.signal);
      }
      return { ...call, input: { ...call.input, cwd: request.cwd || "." } };
    });
  }
}

export async function unsavedWarnings(host: EditorHost): Promise<string[]> {
  const paths = (await host.unsaved()).map((file) => file.path);
  if (paths.length === 0) return [];
  return [
    `The buffer and the disk differ for ${listPaths(paths, 10)}: the command saw the disk, without the unsaved changes. Ask the user to save.`,
  ];
}
