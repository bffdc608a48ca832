// The entry in the Node extension host: on the desktop, or on the far side of a remote window.

import type * as vscode from "vscode";
import { nodeEmbedders } from "../../sdk/src/hosts/node/embedder.js";
import { loadFromDisk } from "../../sdk/src/hosts/node/modules.js";
import { start } from "./extension.js";
import { openNodeHost } from "./host/node.js";

export { deactivate } from "./extension.js";

export function activate(context: vscode.ExtensionContext): void {
  start(context, {
    openHost: (folders) => openNodeHost(folders, context.globalStorageUri.fsPath),
    loadModule: loadFromDisk,
    embedderRuntime: nodeEmbedders,
  });
}
