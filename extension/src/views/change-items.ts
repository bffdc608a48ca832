// How a changed file and a changed symbol look in the Changes view.
import * as vscode from "vscode";
import type { ReviewedFile } from "../../../sdk/src/services/changes/review.js";

type ReviewedSymbol = ReviewedFile["symbols"][number];

export interface ChangeNode {
  file: ReviewedFile;
  symbol?: ReviewedSymbol;
}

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

export function symbolsOf(file: ReviewedFile): ReviewedSymbol[] {
  return file.symbols.filter((symbol) => symbol.by !== "others");
}

export function fileItem(file: ReviewedFile, uri: vscode.Uri): vscode.TreeItem {
  const { path, status, by, added_lines, removed_lines } = file;
  const folder = path.split("/").slice(0, -1).join("/");
  const size = status === "modified" ? `+${added_lines} −${removed_lines}` : status === "added" ? "new" : "deleted";
  const { Expanded, None } = vscode.TreeItemCollapsibleState;
  return {
    // Otherwise VS Code knows a row by its label and place, which another file can take over.
    id: path,
    resourceUri: uri,
    iconPath: vscode.ThemeIcon.File,
    description: [size, folder, by === "both" && "with other edits"].filter(Boolean).join(" · "),
    tooltip: `${path}: ${status}, +${added_lines} −${removed_lines}`,
    contextValue: "file",
    collapsibleState: symbolsOf(file).length > 0 ? Expanded : None,
  };
}

export function symbolItem({ address, kind, change }: ReviewedSymbol): vscode.TreeItem {
  return {
    label: address,
    description: change.replaceAll("_", " "),
    iconPath: new vscode.ThemeIcon(ICONS[kind] ?? "symbol-variable"),
  };
}
