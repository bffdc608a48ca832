// Gives the folders of a window one space of paths.
import * as vscode from "vscode";

export interface Folder {
  name: string;
  uri: vscode.Uri;
}

export type FolderList = readonly [Folder, ...Folder[]];

export interface Mount extends Folder {
  /** The folder's path among the tools' paths. Empty for the only folder of a window. */
  prefix: string;
}

export function joinPath(folder: string, path: string): string {
  return folder && path ? `${folder}/${path}` : folder || path;
}

/** `path` relative to `folder`, or undefined if it is not inside. */
export function below(folder: string, path: string): string | undefined {
  if (folder === "") return path;
  if (path === folder) return "";
  return path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;
}

/** Without slashes at the ends, and with a Windows drive in one case. */
function pathOf(uri: vscode.Uri): string {
  return uri.path.replace(/^\/+|\/+$/g, "").replace(/^[A-Z]:/, (drive) => drive.toLowerCase());
}

/** No relative path leads from one volume to another. */
function volumeOf(uri: vscode.Uri): string {
  return `${uri.scheme}://${uri.authority}/${/^[a-z]:/.exec(pathOf(uri)) ?? ""}`;
}

export function relativeUri(folder: vscode.Uri, uri: vscode.Uri): string | undefined {
  return volumeOf(folder) === volumeOf(uri) ? below(pathOf(folder), pathOf(uri)) : undefined;
}

function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

function outermost(folders: readonly Folder[]): Folder[] {
  const holds = (outer: Folder, inner: Folder): boolean => relativeUri(outer.uri, inner.uri) !== undefined;
  return folders.filter((folder, index) =>
    folders.every((other, at) => !holds(other, folder) || (holds(folder, other) && at >= index)),
  );
}

export interface Layout {
  mounts: Mount[];
  /** The folder that paths start from. */
  base: vscode.Uri;
}

/**
 * Several folders keep their places under their common parent, so that a relative import from
 * one to another means what it means on disk. A folder on another volume goes by its name.
 */
export function layOut(folders: FolderList): Layout {
  const [first = folders[0], ...others] = outermost(folders);
  if (others.length === 0) return { mounts: [{ name: first.name, uri: first.uri, prefix: "" }], base: first.uri };
  const near = [first, ...others].filter(({ uri }) => volumeOf(uri) === volumeOf(first.uri));
  let parent = parentOf(pathOf(first.uri));
  while (near.some(({ uri }) => below(parent, pathOf(uri)) === undefined)) parent = parentOf(parent);
  const mounts = near.map(({ name, uri }) => ({ name, uri, prefix: below(parent, pathOf(uri)) || "root" }));
  for (const { name, uri } of others.filter((folder) => !near.includes(folder))) {
    const stem = name.replace(/[\\/:]|^\.+/g, "-") || "folder";
    let prefix = stem;
    for (let count = 2; mounts.some((mount) => below(prefix, mount.prefix) !== undefined); count++) {
      prefix = `${stem}-${count}`;
    }
    mounts.push({ name, uri, prefix });
  }
  return { mounts, base: first.uri.with({ path: `/${parent}` }) };
}

export function uriIn(folder: vscode.Uri, path: string): vscode.Uri {
  return path ? vscode.Uri.joinPath(folder, path) : folder;
}
