// An extension that runs, inside VS Code's extension host, the functions that the tests send it.
import { connect } from "node:net";
import * as vscode from "vscode";
import { EditorHost } from "../../../extension/src/host/editor-host.js";
import { Folders } from "../../../extension/src/host/folders.js";
import { openNodeHost } from "../../../extension/src/host/node.js";
import { ProviderHost } from "../../../extension/src/host/provider-host.js";
import { receive, send } from "../support/wire.mjs";
import { ScriptedChat } from "./chat.mjs";
import { MemoryFileSystem } from "./memfs.mjs";

export function activate(context) {
  const memfs = new MemoryFileSystem();
  vscode.workspace.registerFileSystemProvider("memfs", memfs, { isCaseSensitive: true });
  const uri = (path) =>
    path.includes(":") ? vscode.Uri.parse(path) : vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, path);
  const openHost = (paths, { throughProvider }) => {
    const folders = paths.map((path) => ({ name: path, uri: uri(path) }));
    if (throughProvider) return new EditorHost(new Folders(folders, (folder) => new ProviderHost(folder)));
    return openNodeHost(folders, context.globalStorageUri.fsPath);
  };
  /** What each function gets as its first argument. `kept` lasts from one to the next. */
  const inside = { vscode, memfs, chat: new ScriptedChat(), uri, openHost, kept: {} };

  const socket = connect(Number(process.env.SYMGRAFT_DRIVER_PORT), "127.0.0.1");
  receive(socket, async ({ id, source, values }) => {
    try {
      send(socket, { id, value: await new Function(`return ${source}`)()(inside, ...values) });
    } catch (error) {
      send(socket, { id, error: { ...error, name: error.name, message: error.message } });
    }
  });
}
