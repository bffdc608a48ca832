// How a changed file and a part of it look in the Changes view.
import * as vscode from "vscode";
import type { Part } from "../../../sdk/src/services/changes/parts.js";
import type { PendingFile } from "../../../sdk/src/services/changes/pending.js";
import { titleOf } from "./model.js";

const ICONS: Record<string, string> = {
  function: "symbol-function",
  arrow_function: "symbol-function",
  method: "symbol-method",
  constructor: "symbol-method",
  class: "symbol-class",
  interface: "symbol-interface",
  type: "symbol-interface",
  enum: "symbol-enum",
  namespace: "symbol-namespace",
  property: "symbol-field",
  getter: "symbol-property",
  setter: "symbol-property",
};

const AUTHORS: Record<string, string> = { both: "with other edits", command: "by a command" };

export function iconOf(kind: string | undefined): vscode.ThemeIcon {
  return new vscode.ThemeIcon(kind === undefined ? "diff" : (ICONS[kind] ?? "symbol-variable"));
}

export function fileItem(file: PendingFile, uri: vscode.Uri): vscode.TreeItem {
  const { path, status, by, added_lines, removed_lines, moved_from, parts } = file;
  const folder = path.split("/").slice(0, -1).join("/");
  const counts = `+${added_lines} −${removed_lines}`;
  const what = moved_from
    ? `moved from ${moved_from} ${counts}`
    : { modified: counts, added: "new", deleted: "deleted" }[status];
  const { Expanded, None } = vscode.TreeItemCollapsibleState;
  return {
    // Otherwise VS Code knows a row by its label and place, which another file can take over.
    id: path,
    resourceUri: uri,
    iconPath: vscode.ThemeIcon.File,
    description: [what, folder, AUTHORS[by]].filter(Boolean).join(" · "),
    tooltip: `${path}: ${what}`,
    contextValue: "file",
    collapsibleState: parts.length > 0 ? Expanded : None,
  };
}

export function partItem(part: Part): vscode.TreeItem {
  const [first] = part.symbols;
  return {
    label: titleOf(part),
    description: first?.change.replaceAll("_", " "),
    iconPath: iconOf(first?.kind),
    contextValue: "part",
  };
}
