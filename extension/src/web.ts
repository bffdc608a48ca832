// The entry in the web extension host, which has no disk and no processes.
import * as vscode from "vscode";
import { start } from "./extension.js";
import { EditorHost } from "./host/editor-host.js";
import { Folders } from "./host/folders.js";
import { ProviderHost } from "./host/provider-host.js";
import { webIndexing } from "./host/web-indexing.js";

export { deactivate } from "./extension.js";

export function activate(context: vscode.ExtensionContext): void {
  const indexing = webIndexing(vscode.Uri.joinPath(context.extensionUri, "web-worker.js"));
  start(context, (folders) => new EditorHost(new Folders(folders, (uri) => new ProviderHost(uri)), indexing));
}
