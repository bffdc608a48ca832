// What the user writes through the editor, so that a command which runs meanwhile is not credited with it.
import * as vscode from "vscode";
import type { Folders } from "./folders.js";

export class UsersWrites implements vscode.Disposable {
  readonly usersPaths = new Set<string>();
  readonly #watching: vscode.Disposable;

  constructor(folders: Folders) {
    const note = async (...uris: vscode.Uri[]): Promise<void> => {
      for (const path of await Promise.all(uris.map((uri) => folders.pathOf(uri)))) if (path) this.usersPaths.add(path);
    };
    const { workspace } = vscode;
    this.#watching = vscode.Disposable.from(
      workspace.onWillSaveTextDocument(({ document }) => note(document.uri)),
      workspace.onDidSaveTextDocument(({ uri }) => note(uri)),
      workspace.onDidSaveNotebookDocument(({ uri }) => note(uri)),
      workspace.onDidCreateFiles(({ files }) => note(...files)),
      workspace.onDidDeleteFiles(({ files }) => note(...files)),
      workspace.onDidRenameFiles(({ files }) => note(...files.flatMap(({ oldUri, newUri }) => [oldUri, newUri]))),
    );
  }

  dispose(): void {
    this.#watching.dispose();
  }
}
