// The entry in the web extension host, which has no disk and no processes.

import * as vscode from "vscode";
import { cached } from "../../sdk/src/engine/modules.js";
import { start } from "./extension.js";
import { EditorHost } from "./host/editor-host.js";
import { Folders } from "./host/folders.js";
import { ProviderHost } from "./host/provider-host.js";
import { webIndexing } from "./host/web-indexing.js";
import { WebWorkStore } from "./host/web-store.js";

export { deactivate } from "./extension.js";

export function activate(context: vscode.ExtensionContext): void {
  const read = async (file: string): Promise<Uint8Array<ArrayBuffer>> =>
    new Uint8Array(await vscode.workspace.fs.readFile(vscode.Uri.joinPath(context.extensionUri, file)));
  const loadModule = cached(async (file) => WebAssembly.compile(await read(file)));
  const indexing = webIndexing(() => read("web-worker.js"), loadModule);
  start(context, {
    openHost: (folders) =>
      new EditorHost(
        new Folders(folders, (uri) => new ProviderHost(uri)),
        indexing,
        (name) => new WebWorkStore(context.globalStorageUri, `${folders[0].uri} ${name}`),
      ),
    loadModule,
  });
}
