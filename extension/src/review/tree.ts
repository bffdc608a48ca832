// The Changes view, and the count in the status bar.
import * as vscode from "vscode";
import { plural } from "../../../sdk/src/base/text.js";
import { fileItem, partItem } from "./items.js";
import type { Change, ReviewModel } from "./model.js";

export function registerChangesView(model: ReviewModel): vscode.Disposable[] {
  const view = vscode.window.createTreeView<Change>("symgraft.changes", {
    treeDataProvider: {
      onDidChangeTreeData: model.onDidChange,
      getChildren(parent) {
        // An earlier window may have left changes.
        if (!parent && vscode.workspace.workspaceFolders?.length) model.projects.open();
        if (!parent) return model.files.map((file) => ({ file }));
        return parent.part ? [] : parent.file.parts.map((part) => ({ file: parent.file, part }));
      },
      getTreeItem: (change) => ({
        ...(change.part ? partItem(change.part) : fileItem(change.file, model.uriOf(change.file))),
        command: { command: "symgraft.openChange", title: "Open Changes", arguments: [change] },
      }),
    },
  });
  const status = vscode.window.createStatusBarItem("symgraft.changes", vscode.StatusBarAlignment.Left);
  Object.assign(status, { name: "Symgraft Changes", command: "symgraft.nextChange" });
  const show = (): void => {
    const { files, problem } = model;
    const count = `${plural(model.all().length, "change")} in ${plural(files.length, "file")}`;
    view.message = problem;
    view.badge = files.length > 0 ? { value: files.length, tooltip: count } : undefined;
    Object.assign(status, { text: `$(diff-multiple) ${count}`, tooltip: "Go to the agent's next change" });
    if (files.length > 0) status.show();
    else status.hide();
    void vscode.commands.executeCommand("setContext", "symgraft.hasChanges", files.length > 0);
    const paths = files.map((file) => model.uriOf(file)).flatMap(({ path, fsPath }) => [path, fsPath]);
    void vscode.commands.executeCommand("setContext", "symgraft.changedPaths", paths);
  };
  return [view, status, model.onDidChange(show)];
}
