// The repo map as a tree: the files that an agent is shown first, each with its symbols.
import * as vscode from "vscode";
import { ToolError } from "../../../sdk/src/base/errors.js";
import { plural } from "../../../sdk/src/base/text.js";
import type { OutlineSymbol } from "../../../sdk/wasm/bindings.js";
import { withStatus } from "../progress.js";
import type { Projects } from "../project.js";
import { iconOf } from "../review/items.js";
import { forPerson, userCommand } from "./user-command.js";

const MAP_TOKENS = 8000;

interface MapNode {
  path: string;
  symbol?: OutlineSymbol;
  /** Unknown for a file, until it is opened. */
  children?: MapNode[];
}

function nested(path: string, symbols: OutlineSymbol[]): MapNode[] {
  const [top, around] = [[] as MapNode[], [] as Required<MapNode>[]];
  for (const symbol of symbols) {
    while (around.length > 0 && !symbol.address.startsWith(`${around.at(-1)?.symbol.address}.`)) around.pop();
    const node = { path, symbol, children: [] };
    (around.at(-1)?.children ?? top).push(node);
    around.push(node);
  }
  return top;
}

export function registerMapView(projects: Projects): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<undefined>();
  const files = async (): Promise<MapNode[]> => {
    const { workspace } = projects.open();
    const map = await withStatus((onProgress) =>
      workspace.call("repo_map", { max_tokens: MAP_TOKENS }, { onProgress }),
    );
    if (!map.ok) throw new ToolError(map.error.code, map.error.message);
    const more =
      map.omitted_files > 0 ? `The most important files; ${plural(map.omitted_files, "other")} left out.` : undefined;
    view.message = map.files.length === 0 ? "There are no source files here." : more;
    return map.files.map((path) => ({ path }));
  };
  const view: vscode.TreeView<MapNode> = vscode.window.createTreeView<MapNode>("symgraft.map", {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      async getChildren(parent) {
        if (parent?.children) return parent.children;
        const outline = parent && (await projects.open().workspace.call("outline", { path: parent.path }));
        if (parent) return nested(parent.path, outline?.ok ? outline.symbols : []);
        return files().catch((error: unknown) => {
          view.message = forPerson(error);
          return [];
        });
      },
      getTreeItem({ path, symbol, children }) {
        const uri = projects.open().host.folders.uriOf(path);
        const line = (symbol?.start_line ?? 1) - 1;
        const { Collapsed, None } = vscode.TreeItemCollapsibleState;
        return {
          ...(symbol
            ? { label: symbol.address, tooltip: symbol.signature, iconPath: iconOf(symbol.kind) }
            : {
                resourceUri: uri,
                iconPath: vscode.ThemeIcon.File,
                description: path.split("/").slice(0, -1).join("/"),
              }),
          collapsibleState: children?.length === 0 ? None : Collapsed,
          command: {
            command: "vscode.open",
            title: "Open",
            arguments: [uri, { selection: new vscode.Range(line, 0, line, 0) }],
          },
        };
      },
    },
  });
  const show = async (): Promise<void> => {
    changed.fire(undefined);
    await vscode.commands.executeCommand("symgraft.map.focus");
  };
  const following = projects.onDidChange((project) => project || changed.fire(undefined));
  return [changed, view, following, userCommand("showRepoMap", show)];
}
