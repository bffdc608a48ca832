// A tool that edits: the diff on a card, the user's answer for sensitive files, and a type check afterwards.

import * as vscode from "vscode";
import { hexDigest } from "../../../sdk/src/base/digest.js";
import { ToolError, throwIfCancelled } from "../../../sdk/src/base/errors.js";
import { clip, plural, shorten, TEXT_LIMIT } from "../../../sdk/src/base/text.js";
import type { FileChange } from "../../../sdk/src/hosts/host.js";
import { dependentsOf } from "../../../sdk/src/services/search/indexer.js";
import { type Failure, sessionOf } from "../../../sdk/src/surfaces/workspace.js";
import { diffAsMarkdown, withSensitiveFirst } from "../consent/diff.js";
import { ask, declined } from "../consent/question.js";
import { sensitiveAmong } from "../consent/sensitive.js";
import { listPaths } from "../diagnostics/report.js";
import { TypeCheck } from "../diagnostics/type-check.js";
import { isNativeTypeScript, isServedByTypeScript } from "../diagnostics/typescript.js";
import { settings } from "../settings.js";
import { type Call, type Handler, type Outcome, runInOrder, runPlainly } from "./call.js";
import { ShownOnCards } from "./shown.js";

interface Preview {
  ok: true;
  paths: string[];
  sensitive: string[];
  diff: string;
  /** By path, the SHA-256 of each file after the edit. */
  versions: Map<string, string | null>;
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
  const versions = new Map(result.files.map(({ path, version }) => [path, version]));
  return { ok: true, paths, sensitive, versions, diff: withSensitiveFirst(result.diff, sensitive) };
}

function needsConsent({ paths, sensitive }: Preview): boolean {
  return sensitive.length > 0 || (paths.length > 0 && settings.confirmsEveryEdit());
}

async function ensureConsent({ paths, sensitive, diff }: Preview, signal: AbortSignal): Promise<void> {
  const files = listPaths(sensitive.length > 0 ? sensitive : paths, 3);
  const title = `Let the agent edit ${shorten(files, 300)}${sensitive.length > 0 ? " (sensitive)" : ""}?`;
  if (!(await ask({ title, detail: diff, fileName: "Edit.diff", answers: ["Apply"] }, signal)))
    throw declined(`the edit to ${files}`);
}

/** The files may have changed since the preview, and with them the edit. An approval is for the text that was shown. */
async function ensureAsShown(preview: Preview, changes: readonly FileChange[], { project }: Call): Promise<void> {
  const sensitive = await sensitiveAmong(
    project.host.folders,
    changes.map((change) => change.path),
  );
  for (const { path, after } of changes) {
    if (!needsConsent(preview) && !sensitive.includes(path) && !settings.confirmsEveryEdit()) continue;
    if (needsConsent(preview) && preview.versions.get(path) === (after && (await hexDigest("SHA-256", after))))
      continue;
    const message = "The edit is no longer the one that the user was shown. Nothing was changed; make the call again.";
    throw new ToolError("not_allowed", message, { path });
  }
}

/** The native TypeScript cannot be asked about a file, so the tool's own check takes the editor's place. */
function withOwnCheck(call: Call, { paths }: Preview): Call {
  const isNeeded = isNativeTypeScript() && settings.typeCheckWaitMs() > 0 && paths.some(isServedByTypeScript);
  return isNeeded && call.name !== "undo" ? { ...call, input: { ...call.input, check_types: true } } : call;
}

async function commitChecked(given: Call, preview: Preview): Promise<Outcome> {
  const call = withOwnCheck(given, preview);
  const { project, signal, onProgress } = call;
  const importers = (paths: string[]): Promise<string[]> =>
    dependentsOf(sessionOf(project.workspace), paths, { signal, onProgress });
  const check = new TypeCheck(project.host, importers, settings.typeCheckWaitMs(), signal);
  let isPrepared = false;
  project.host.beforeCommit = async (changes) => {
    await ensureAsShown(preview, changes, call);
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
  readonly #previews = new ShownOnCards<Preview>();

  async card(call: Call): Promise<vscode.LanguageModelToolConfirmationMessages | undefined> {
    if (call.input.dry_run === true) return undefined;
    this.#previews.take(call.input);
    const preview = await dryRun(call);
    // A sensitive edit is asked about as it is made, and a card would ask twice.
    if (!preview.ok || preview.sensitive.length > 0) return undefined;
    this.#previews.set(call.input, preview);
    if (!needsConsent(preview)) return undefined;
    const { paths, diff } = preview;
    const message = new vscode.MarkdownString(diffAsMarkdown(diff));
    return { title: `Edit ${plural(paths.length, "file")}?`, message };
  }

  run(call: Call): Promise<Outcome> {
    if (call.input.dry_run === true) return runInOrder(call);
    const onCard = this.#previews.take(call.input);
    return call.project.edits.run(async () => {
      if (onCard) return commitChecked(call, onCard);
      const preview = await dryRun(call);
      if (!preview.ok) return preview;
      if (needsConsent(preview)) await ensureConsent(preview, call.signal);
      return commitChecked(call, preview);
    });
  }
}
