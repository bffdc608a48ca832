import { existsSync } from "node:fs";
import * as vscode from "vscode";
import type { Host } from "../../../sdk/src/hosts/host.js";
import { NodeHost } from "../../../sdk/src/hosts/node/host.js";
import { NodeIndexing } from "../../../sdk/src/hosts/node/indexing.js";
import { NodeWorkStore } from "../../../sdk/src/hosts/node/work-store.js";
import type { WorkStore } from "../../../sdk/src/hosts/work-store.js";
import { EditorHost } from "./editor-host.js";
import { Folders } from "./folders.js";
import type { FolderList } from "./layout.js";
import { ProviderHost } from "./provider-host.js";

/** A folder on this machine's disk gets commands and git. One that is gone must not stop the others. */
function openFolder(uri: vscode.Uri): Host {
  if (uri.scheme !== "file" || !existsSync(uri.fsPath)) return new ProviderHost(uri);
  // Unless it is read-only, the host first repairs any commit that a crash cut short.
  return new NodeHost(uri.fsPath, { readOnly: !vscode.workspace.isTrusted });
}

export function openNodeHost(folders: FolderList, cacheDir: string): EditorHost {
  const name = folders.map(({ uri }) => uri).join(" ");
  const indexing = new NodeIndexing(name, cacheDir);
  indexing.sparesCaller = true;
  const openStore = (work: string): WorkStore => new NodeWorkStore(String(folders[0].uri), work, cacheDir);
  return new EditorHost(new Folders(folders, openFolder), indexing, openStore);
}
