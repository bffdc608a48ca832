// The commands that show a person what an agent sees: the repo map, and a symbol's address.
import * as vscode from "vscode";
import { Workspace } from "../../../sdk/src/surfaces/workspace.js";
import { withStatus } from "../progress.js";
import type { Projects } from "../project.js";
import { withSignal } from "../wait.js";
import { inNotification, userCommand } from "./user-command.js";

const MAP_URI = vscode.Uri.from({ scheme: "symgraft-map", path: "/Repo Map" });
const MAP_TOKENS = 8000;

async function copyAddress(projects: Projects): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const { host } = projects.open();
  const path = editor && (await host.folders.pathOf(editor.document.uri));
  if (!editor || path === undefined) throw new Error("Put the cursor in a file of this workspace first.");
  // A workspace of its own, so that this does not count as something that the agent has seen.
  const outline = await new Workspace(host, projects.platform.loadModule).call("outline", { path, all: true });
  if (!outline.ok) throw new Error(outline.error.message);
  const line = editor.selection.active.line + 1;
  const around = outline.symbols.filter((symbol) => symbol.start_line <= line && line <= symbol.end_line);
  // Several symbols can share a line, and then the word at the cursor tells them apart.
  const word = editor.document.getWordRangeAtPosition(editor.selection.active);
  const name = word && editor.document.getText(word);
  const named = around.findLast((symbol) => symbol.start_line === line && symbol.address.split(".").at(-1) === name);
  // A callback that fills part of a line is seldom what the cursor means.
  const wider = around.findLast((symbol) => symbol.start_line < symbol.end_line || !symbol.address.endsWith(")"));
  const symbol = named ?? wider ?? around.at(-1);
  if (!symbol) throw new Error("There is no symbol at the cursor.");
  await vscode.env.clipboard.writeText(symbol.address);
  vscode.window.setStatusBarMessage(`Copied ${inNotification(symbol.address)}`, 4000);
}

async function repoMap(projects: Projects, token: vscode.CancellationToken): Promise<string | undefined> {
  const { workspace } = projects.open();
  const result = await withSignal(token, (signal) =>
    withStatus((onProgress) => workspace.call("repo_map", { max_tokens: MAP_TOKENS }, { signal, onProgress })),
  );
  if (result.ok) return result.text;
  if (result.error.code === "cancelled") return undefined;
  throw new Error(result.error.message);
}

export function registerNavigation(projects: Projects): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  let map = "";
  const showMap = async (): Promise<void> => {
    const options = { location: vscode.ProgressLocation.Notification, title: "Mapping the project", cancellable: true };
    const text = await vscode.window.withProgress(options, (_, token) => repoMap(projects, token));
    if (text === undefined) return;
    map = text;
    changed.fire(MAP_URI);
    await vscode.window.showTextDocument(MAP_URI);
  };
  return [
    changed,
    vscode.workspace.registerTextDocumentContentProvider(MAP_URI.scheme, {
      onDidChange: changed.event,
      provideTextDocumentContent: () => map,
    }),
    userCommand("showRepoMap", showMap),
    userCommand("copyAddress", () => copyAddress(projects)),
  ];
}
