import * as vscode from "vscode";
import type { Progress } from "../../sdk/src/base/call.js";
import { shorten } from "../../sdk/src/base/text.js";

/** Runs work with its progress in the status bar, from its first report on. */
export async function withStatus<T>(work: (onProgress: (progress: Progress) => void) => Promise<T>): Promise<T> {
  let item: vscode.StatusBarItem | undefined;
  let isOver = false;
  try {
    return await work(({ message, done, total }) => {
      if (isOver) return;
      item ??= vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Left);
      const count = done !== undefined && total ? ` ${done}/${total}` : "";
      item.name = "Symgraft Progress";
      // `$(name)` would be drawn as an icon.
      item.text = `$(sync~spin) Symgraft: ${shorten(message, 60).replaceAll("$(", "\\$(")}${count}`;
      item.command = "symgraft.showOutput";
      item.show();
    });
  } finally {
    isOver = true;
    item?.dispose();
  }
}
