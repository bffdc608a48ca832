// A tool that edits: the diff on a card, the user's answer for sensitive files, and a type check afterwards.
import * as vscode from "vscode";
import { ToolError, throwIfCancelled } from "../../../sdk/src/base/errors.js";
import { clip, plural, TEXT_LIMIT } from "../../../sdk/src/base/text.js";
import type { FileChange } from "../../../sdk/src/hosts/host.js";
import { dependentsOf } from "../../../sdk/src/services/search/indexer.js";
import { type Failure, sessionOf } from "../../../sdk/src/surfaces/workspace.js";
import { ask, declined } from "../consent/dialog.js";
import { diffAsMarkdown, diffAsText, withSensitiveFirst } from "../consent/diff.js";
import { visible } from "../consent/markdown.js";
import { sensitiveAmong } from "../consent/sensitive.js";
import { listPaths } from "../diagnostics/report.js";
import { TypeCheck } from "../diagnostics/type-check.js";
import { settings } from "../settings.js";
import { type Call, type Handler, type Outcome, runInOrder, runPlainly } from "./call.js";

/** Cards that are declined are never called for, so only the newest are kept. */
const KEPT_PREVIEWS = 32;

interface Preview {
  ok: true;
  paths: string[];
  sensitive: string[];
  diff: string;
}

async function dryRun({ project, name, input, signal, onProgress }: Call): Promise<Preview | Failure> {
  const result = await project.workspace.call(
    name as "ast_edit",
    { ...input, dry_run: true, check_types: undefined },
    { signal, onProgress },
  );
  if (!result.ok) return result;
  const paths = result.changed ? result.files.map((file) => file.path) : [];
  const sensitive = await sensitiveAmong(project.host.folders, paths);
  return { ok: true, paths, sensitive, diff: withSensitiveFirst(result.diff, sensitive) };
}

function needsConsent({ paths, sensitive }: Preview): boolean {
  return sensitive.length > 0 || (paths.length > 0 && settings.confirmsEveryEdit());
}

async function ensureConsent({ paths, sensitive, diff }: Preview, signal: AbortSignal): Promise<void> {
  const files = visible(listPaths(sensitive.length > 0 ? sensitive : paths, 10));
  const title = sensitive.length > 0 ? "Let the agent edit a sensitive file?" : "Let the agent make this edit?";
  const detail = paths.length > 1 ? `${files}\n\n${diffAsText(diff)}` : diffAsText(diff);
  const answer = await ask({ title, detail, language: "diff", answers: ["Apply"] }, signal);
  if (!answer) throw declined(`the edit to ${files}`);
}

/** The files may have changed since the preview, and with them what the edit touches. */
async function ensureWithin(preview: Preview, changes: readonly FileChange[], { project }: Call): Promise<void> {
  const paths = changes.map((change) => change.path);
  const unseen =
    (await sensitiveAmong(project.host.folders, paths)).find((path) => !preview.sensitive.includes(path)) ??
    paths.find((path) => settings.confirmsEveryEdit() && !preview.paths.includes(path));
  if (unseen === undefined) return;
  const message = "The edit now touches a file that the user was not shown. Nothing was changed; make the call again.";
  throw new ToolError("not_allowed", message, { path: unseen });
}

async function commitChecked(call: Call, preview: Preview): Promise<Outcome> {
  const { project, signal, onProgress } = call;
  const importers = (paths: string[]): Promise<string[]> =>
    dependentsOf(sessionOf(project.workspace), paths, { signal, onProgress });
  const check = new TypeCheck(project.host, importers, settings.typeCheckWaitMs(), signal);
  let isPrepared = false;
  project.host.beforeCommit = async (changes) => {
    await ensureWithin(preview, changes, call);
    // The tool then makes the check itself.
    if (call.input.check_types === true) return;
    await check.prepare(changes);
    throwIfCancelled(signal);
    isPrepared = true;
  };
  try {
    const result = await runPlainly(call);
    if (!result.ok || !isPrepared) return result;
    const errors = clip(await check.describe(), TEXT_LIMIT / 2, "run the project's type check");
    const text = clip(result.text, TEXT_LIMIT - errors.length - 1, "review_changes has the rest");
    return { ok: true, text: `${text}\n${errors}` };
  } finally {
    project.host.beforeCommit = undefined;
    check.dispose();
  }
}

export class EditHandler implements Handler {
  /** VS Code gives no id that ties a card to its call, so the input does. */
  readonly #previews = new Map<string, Preview>();

  async card(call: Call): Promise<vscode.LanguageModelToolConfirmationMessages | undefined> {
    if (call.input.dry_run === true) return undefined;
    const key = JSON.stringify(call.input);
    this.#previews.delete(key);
    const preview = await dryRun(call);
    if (!preview.ok) return undefined;
    this.#previews.set(key, preview);
    for (const old of [...this.#previews.keys()].slice(0, -KEPT_PREVIEWS)) this.#previews.delete(old);
    if (!needsConsent(preview)) return undefined;
    const { paths, sensitive, diff } = preview;
    const message = new vscode.MarkdownString(diffAsMarkdown(diff, sensitive));
    return { title: `Edit ${plural(paths.length, "file")}?`, message };
  }

  run(call: Call): Promise<Outcome> {
    if (call.input.dry_run === true) return runInOrder(call);
    const key = JSON.stringify(call.input);
    const onCard = this.#previews.get(key);
    this.#previews.delete(key);
    return call.project.edits.run(async () => {
      if (onCard?.sensitive.length === 0) return commitChecked(call, onCard);
      const preview = await dryRun(call);
      if (!preview.ok) return preview;
      if (needsConsent(preview)) await ensureConsent(preview, call.signal);
      return commitChecked(call, preview);
    });
  }
}
