// Our own question to the user. A chat card can be answered once for all later calls of a tool, and the tool is not
// told whether it was; so whatever needs a fresh answer has no card, and is asked here.
//
// A dialog would take the keys from the editor, and the next space would answer it. A notification of progress takes
// none, stays until it is answered, and is the only kind that can be withdrawn.
import * as vscode from "vscode";
import { ToolError, throwIfCancelled } from "../../../sdk/src/base/errors.js";
import { inNotification } from "../views/user-command.js";
import { within } from "../wait.js";
import { visible } from "./markdown.js";

const SCHEME = "symgraft-question";
const ANSWER = "symgraft.answer";
/** A notification cuts its text at 1,000 characters, links included. */
const MOST_INLINE = 300;

export interface Question<Answer extends string> {
  title: string;
  /** Plain text. */
  detail: string;
  /** The name under which `detail` opens, if a notification cannot show it as it is. */
  fileName: string;
  answers: Answer[];
}

const open = new Map<string, { text: string; uri: vscode.Uri; settle(index: number): void }>();

export function registerQuestions(): vscode.Disposable[] {
  return [
    vscode.commands.registerCommand(ANSWER, (id: string, index: number) => open.get(id)?.settle(index)),
    vscode.commands.registerCommand("symgraft.showQuestion", (id: string) => showText(open.get(id)?.uri)),
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ query }) => open.get(query)?.text ?? "This question has ended.",
    }),
  ];
}

async function showText(uri: vscode.Uri | undefined): Promise<void> {
  const viewColumn = vscode.ViewColumn.Beside;
  if (uri) await vscode.window.showTextDocument(uri, { viewColumn, preserveFocus: true, preview: false });
}

function closeText(uri: vscode.Uri): Thenable<boolean> {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  const isIt = ({ input }: vscode.Tab): boolean =>
    input instanceof vscode.TabInputText && input.uri.query === uri.query;
  return vscode.window.tabGroups.close(tabs.filter(isIt), true);
}

function link(label: string, command: string, ...values: unknown[]): string {
  return `[${label}](command:${command}?${encodeURIComponent(JSON.stringify(values))})`;
}

/** The user's answer, or undefined for a refusal. The question ends when the signal aborts. */
export async function ask<Answer extends string>(
  { title, detail, fileName, answers }: Question<Answer>,
  signal: AbortSignal | undefined,
): Promise<Answer | undefined> {
  throwIfCancelled(signal);
  const [id, text] = [Math.floor(Math.random() * 2 ** 52).toString(36), visible(detail)];
  const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${fileName}`, query: id });
  const fits = text.length <= MOST_INLINE && !/[\n\t]| {2}|\]\(/.test(text);
  const choices = answers.map((answer, index) => link(answer, ANSWER, id, index)).join(" · ");
  const message = `${inNotification(title)} ${fits ? text : link("It is open beside the editor.", "symgraft.showQuestion", id)} — ${choices}`;
  const answered = new Promise<number>((settle) => open.set(id, { text, uri, settle }));
  // A toast can be hidden, or held back by Do Not Disturb.
  const reminder = Object.assign(vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Left), {
    name: "Symgraft Question",
    text: "$(question) The agent waits for your answer",
    command: "notifications.showList",
    backgroundColor: new vscode.ThemeColor("statusBarItem.warningBackground"),
  });
  try {
    reminder.show();
    if (!fits) await showText(uri);
    const options = { location: vscode.ProgressLocation.Notification, title: message, cancellable: true };
    const index = await vscode.window.withProgress(options, (_, token) => {
      token.onCancellationRequested(() => open.get(id)?.settle(-1));
      return within(answered, Number.POSITIVE_INFINITY, signal);
    });
    throwIfCancelled(signal);
    return answers[index ?? -1];
  } finally {
    reminder.dispose();
    open.delete(id);
    await closeText(uri);
  }
}

export function declined(what: string): ToolError {
  return new ToolError("not_allowed", `The user declined ${what}. Do not try it another way; ask what they want.`);
}
