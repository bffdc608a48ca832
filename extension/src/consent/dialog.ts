// Our own question to the user. A chat card can be answered once for all later calls of a tool,
// and the tool is not told whether it was; so whatever needs a fresh answer is asked here.
import * as vscode from "vscode";
import { ToolError, throwIfCancelled } from "../../../sdk/src/base/errors.js";
import { within } from "../wait.js";
import { visible } from "./markdown.js";

/** A dialog does not scroll on every platform. */
const MOST_CHARACTERS = 1500;
const MOST_LINES = 24;
const SHOW_ALL = "Show All";

export interface Question<Answer extends string> {
  title: string;
  /** Plain text. */
  detail: string;
  /** The language in which a long `detail` opens in an editor. */
  language: string;
  answers: Answer[];
}

async function show<Answer extends string>(question: Question<Answer>): Promise<Answer | undefined> {
  const { title, language, answers } = question;
  const detail = visible(question.detail);
  const start = detail.slice(0, MOST_CHARACTERS).split("\n").slice(0, MOST_LINES).join("\n");
  if (start === detail) return vscode.window.showWarningMessage(title, { modal: true, detail }, ...answers);
  const cut = `${start}\n\n… and ${detail.length - start.length} more characters.`;
  const answer = await vscode.window.showWarningMessage<string>(
    title,
    { modal: true, detail: cut },
    ...answers,
    SHOW_ALL,
  );
  if (answer !== SHOW_ALL) return answers.find((known) => known === answer);
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language, content: detail }));
  const later = await vscode.window.showQuickPick(["Cancel", ...answers], { title, ignoreFocusOut: true });
  return answers.find((known) => known === later);
}

/** The user's answer, or undefined for a refusal. */
export async function ask<Answer extends string>(
  question: Question<Answer>,
  signal: AbortSignal | undefined,
): Promise<Answer | undefined> {
  throwIfCancelled(signal);
  const answer = await within(show(question), Number.POSITIVE_INFINITY, signal);
  throwIfCancelled(signal);
  return answer;
}

export function declined(what: string): ToolError {
  return new ToolError("not_allowed", `The user declined ${what}. Do not try it another way; ask what they want.`);
}
