// Offers every tool of the one list to the editor's agents.
import * as vscode from "vscode";
import { ToolError } from "../../../sdk/src/base/errors.js";
import { readInput } from "../../../sdk/src/base/input.js";
import { shorten } from "../../../sdk/src/base/text.js";
import { withWarnings } from "../../../sdk/src/surfaces/in-order.js";
import { failure } from "../../../sdk/src/surfaces/workspace.js";
import { type ToolDefinition, tools } from "../../../sdk/src/tools/index.js";
import { codeSpan, visible } from "../consent/markdown.js";
import type { ModelJudge } from "../judge.js";
import { withStatus } from "../progress.js";
import type { Projects } from "../project.js";
import { withSignal } from "../wait.js";
import { type Call, type Handler, type Outcome, runPlainly } from "./call.js";
import { CommandHandler } from "./command.js";
import { EditHandler } from "./edit.js";
import { editorName, WORDING } from "./manifest.js";
import { readHandler } from "./read.js";
import { searchHandler } from "./search.js";

/** The fields that best say what a call is about, best first. */
const SUBJECTS = ["command", "name", "query", "pattern", "glob", "path"];

function handlerFor({ name, readOnly }: ToolDefinition, judge: ModelJudge): Handler {
  if (name === "code_search") return searchHandler(judge);
  if (name === "run_command") return new CommandHandler();
  if (name === "command_status") return { run: runPlainly };
  return readOnly ? readHandler : new EditHandler();
}

function subjectOf(input: unknown): string | undefined {
  const fields = new Map(typeof input === "object" && input ? Object.entries(input) : []);
  const [subject, path] = SUBJECTS.map((field) => fields.get(field)).filter((it) => typeof it === "string" && it);
  return subject && shorten(path && path === fields.get("path") ? `${subject} in ${path}` : subject, 100);
}

class EditorTool implements vscode.LanguageModelTool<unknown> {
  constructor(
    readonly tool: ToolDefinition,
    readonly handler: Handler,
    readonly projects: Projects,
    readonly log: vscode.LogOutputChannel,
  ) {}

  async prepareInvocation(
    { input }: vscode.LanguageModelToolInvocationPrepareOptions<unknown>,
    token: vscode.CancellationToken,
  ): Promise<vscode.PreparedToolInvocation> {
    const subject = subjectOf(input);
    const { doing } = WORDING[this.tool.name];
    const invocationMessage = new vscode.MarkdownString(subject ? `${doing} ${codeSpan(subject)}` : doing);
    try {
      const confirmationMessages = await this.#withCall(input, token, (call) =>
        call.project.cards.run(async () => this.handler.card?.(call)),
      );
      return { invocationMessage, confirmationMessages };
    } catch (error) {
      // The call will fail in the same way, and then the model is told why.
      if (error instanceof ToolError) return { invocationMessage };
      throw error;
    }
  }

  async invoke(
    { input }: vscode.LanguageModelToolInvocationOptions<unknown>,
    token: vscode.CancellationToken,
  ): Promise<vscode.LanguageModelToolResult> {
    const start = Date.now();
    const { ok, text } = await this.#withCall(input, token, (call) => this.#run(call)).catch((error) =>
      failure(error, this.tool.name === "apply_patch" ? "edits" : "operations"),
    );
    const call = [this.tool.name, subjectOf(input)].filter(Boolean).join(" ").replaceAll("\n", " ");
    const line = visible(`${call} (${Date.now() - start} ms): ${shorten(text.split("\n", 1)[0] ?? "", 300)}`);
    if (ok) this.log.info(line);
    else this.log.warn(line);
    this.log.debug(text);
    return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
  }

  async #run(call: Call): Promise<Outcome> {
    const outcome = await this.handler.run(call);
    const notes = (await call.project.recovery.settle()).take();
    return withWarnings(
      outcome,
      notes.filter((note) => !outcome.text.includes(note)),
    );
  }

  async #withCall<T>(given: unknown, token: vscode.CancellationToken, work: (call: Call) => Promise<T>): Promise<T> {
    const { name, readOnly, inputSchema } = this.tool;
    if (!readOnly && !vscode.workspace.isTrusted) {
      const message = `The workspace is not trusted, so ${name} is off and only the reading tools work. Ask the user to trust it.`;
      throw new ToolError("not_allowed", message);
    }
    // VS Code does not check input against the schema.
    const input = readInput(given, inputSchema);
    const project = name === "command_status" ? this.projects.owning(String(input.handle)) : this.projects.open();
    return withSignal(token, (signal) =>
      withStatus((onProgress) => work({ project, name, input, signal, onProgress })),
    );
  }
}

export function registerTools(
  projects: Projects,
  judge: ModelJudge,
  log: vscode.LogOutputChannel,
): vscode.Disposable[] {
  return tools.map((tool) =>
    vscode.lm.registerTool(editorName(tool.name), new EditorTool(tool, handlerFor(tool, judge), projects, log)),
  );
}
