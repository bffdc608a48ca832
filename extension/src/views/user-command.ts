import * as vscode from "vscode";
import { messageOf, ToolError } from "../../../sdk/src/base/errors.js";
import { visible } from "../consent/markdown.js";

/** A notification turns `[text](command:…)` into a link, and a file's name can hold one. */
export function inNotification(text: string): string {
  return visible(text).replaceAll("](", "] (");
}

/** VS Code gives a row's command no row while its list is being read again. */
export function clickedRow<Row>(row: Row | null | undefined): Row {
  if (!row) throw new Error("The list was changing, so nothing was done. Choose the entry again.");
  return row;
}

/** A tool's message gives its cause first, and then tells an agent what to do. */
export function forPerson(error: unknown): string {
  const message = messageOf(error);
  return error instanceof ToolError ? (message.split(/(?<=\.) (?=[A-Z])/)[0] ?? message) : message;
}

/** A command for a person: a failure becomes a notification. */
export function userCommand<Arguments extends unknown[]>(
  name: string,
  run: (...values: Arguments) => unknown,
): vscode.Disposable {
  return vscode.commands.registerCommand(`symgraft.${name}`, async (...values: Arguments) => {
    try {
      await run(...values);
    } catch (error) {
      const place = error instanceof ToolError && error.details.path ? `${error.details.path}: ` : "";
      void vscode.window.showErrorMessage(inNotification(`Symgraft: ${place}${forPerson(error)}`));
    }
  });
}
