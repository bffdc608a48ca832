// Copies the address of the symbol at the cursor, in the form that every tool takes as `name`.
import * as vscode from "vscode";
import { ToolError } from "../../../sdk/src/base/errors.js";
import { sessionOf } from "../../../sdk/src/surfaces/workspace.js";
import type { OutlineSymbol } from "../../../sdk/wasm/bindings.js";
import type { Projects } from "../project.js";
import { inNotification, userCommand } from "./user-command.js";

/** A getter and its setter have one address, and their order tells them apart. */
function exactAddress(symbol: OutlineSymbol, all: OutlineSymbol[]): string {
  const namesakes = all.filter(({ address }) => address === symbol.address);
  return namesakes.length > 1 ? `${symbol.address}#${namesakes.indexOf(symbol) + 1}` : symbol.address;
}

function symbolAt({ document, selection }: vscode.TextEditor, symbols: OutlineSymbol[]): OutlineSymbol | undefined {
  const line = selection.active.line + 1;
  const around = symbols.filter((symbol) => symbol.start_line <= line && line <= symbol.end_line);
  // Several symbols can share a line, and then the word at the cursor tells them apart.
  const word = document.getWordRangeAtPosition(selection.active);
  const name = word && document.getText(word);
  const named = around.findLast((symbol) => symbol.start_line === line && symbol.address.split(".").at(-1) === name);
  // A callback that fills part of a line is seldom what the cursor means.
  const wider = around.findLast((symbol) => symbol.start_line < symbol.end_line || !symbol.address.endsWith(")"));
  return named ?? wider ?? around.at(-1);
}

async function copyAddress(projects: Projects): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const { host, workspace } = projects.open();
  const path = editor && (await host.folders.pathOf(editor.document.uri));
  if (!editor || path === undefined)
    throw new ToolError("not_found", "Put the cursor in a file of this workspace first.");
  // The engine is asked directly, so that this does not count as something that the agent has seen.
  const [file, line] = [{ path, bytes: (await host.read(path)) ?? undefined }, editor.selection.active.line + 1];
  const address = await sessionOf(workspace).engine.run((wasm) => {
    const { symbols } = wasm.outline({ file, all: true });
    const next = symbols.find((symbol) => symbol.start_line > line);
    // What `read_code` gives of a symbol begins with its comments.
    const inComment =
      next && wasm.read_code({ file, name: exactAddress(next, symbols), shown_limit: 0 }).start_line <= line;
    const own = symbolAt(editor, symbols);
    // It also begins with the overloads before it.
    const symbol = inComment && (!own || own.end_line >= next.end_line) ? next : own;
    return symbol && `${path}:${exactAddress(symbol, symbols)}`;
  });
  if (!address) throw new ToolError("not_found", "There is no symbol at the cursor.");
  await vscode.env.clipboard.writeText(address);
  vscode.window.setStatusBarMessage(`Copied ${inNotification(address)}`, 4000);
}

export function registerCopyAddress(projects: Projects): vscode.Disposable {
  return userCommand("copyAddress", () => copyAddress(projects));
}
