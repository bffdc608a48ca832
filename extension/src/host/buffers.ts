// Changes unsaved buffers, all or none. VS Code's own edit is neither atomic nor safe against stale text.
import * as vscode from "vscode";
import { ToolError } from "../../../sdk/src/base/errors.js";
import { hostErrors } from "../../../sdk/src/hosts/host.js";
import { replacements } from "./replacements.js";
import { afterRollback } from "./rollback.js";

export interface BufferChange {
  path: string;
  document: vscode.TextDocument;
  before: string;
  after: string;
}

/**
 * VS Code narrows a plain replacement on another thread, and then applies it whatever was typed
 * meanwhile. One with a label is left as it is, and is refused if its document has changed.
 */
const LABELLED: vscode.WorkspaceEditEntryMetadata = { label: "Symgraft", needsConfirmation: false };

function addReplacements(edit: vscode.WorkspaceEdit, { document, before, after }: BufferChange): void {
  for (const { start, end, text } of replacements(before, after)) {
    edit.replace(document.uri, new vscode.Range(document.positionAt(start), document.positionAt(end)), text, LABELLED);
  }
}

/**
 * What VS Code answers does not tell which changes took effect, so the buffers are watched: one
 * that held its new text at any moment has it, even if the user typed on.
 */
async function apply(changes: readonly BufferChange[]): Promise<{ applied: BufferChange[]; isAccepted: boolean }> {
  const applied = new Set<BufferChange>();
  const watching = vscode.workspace.onDidChangeTextDocument(({ document }) => {
    const change = changes.find((candidate) => candidate.document === document);
    if (change && document.getText() === change.after) applied.add(change);
  });
  try {
    const edit = new vscode.WorkspaceEdit();
    for (const change of changes) addReplacements(edit, change);
    const isAccepted = await Promise.resolve(vscode.workspace.applyEdit(edit)).catch(() => false);
    return { applied: [...applied], isAccepted };
  } finally {
    watching.dispose();
  }
}

/** Returns the paths that could not be restored, as when the user has typed in them since. */
export async function restoreBuffers(applied: readonly BufferChange[]): Promise<string[]> {
  const lost: string[] = [];
  for (const { path, document, before, after } of applied) {
    const back = { path, document, before: after, after: before };
    if (document.getText() !== after || (await apply([back])).applied.length === 0) lost.push(path);
  }
  return lost;
}

/** One undo step. Throws `stale` if a buffer is no longer as `before` says. */
export async function changeBuffers(changes: readonly BufferChange[]): Promise<void> {
  if (changes.length === 0) return;
  const hasMoved = ({ document, before }: BufferChange): boolean => document.isClosed || document.getText() !== before;
  // Nothing is awaited between this check and the edit, which carries the versions checked here.
  const moved = changes.find(hasMoved);
  if (moved) throw hostErrors.changed(moved.path);
  const { applied, isAccepted } = await apply(changes);
  const missed = changes.filter((change) => !applied.includes(change));
  if (!missed[0]) return;
  const typedIn = missed.find(hasMoved);
  const error = typedIn
    ? hostErrors.changed(typedIn.path)
    : new ToolError(
        "io_error",
        "VS Code refused to edit the unsaved buffer. Every file is as it was. Ask the user whether it is read-only.",
        { path: missed[0].path },
      );
  // An edit that was accepted but gave other text has landed somewhere, and must not be tried again.
  const garbled = isAccepted ? missed.filter(hasMoved).map((change) => change.path) : [];
  throw afterRollback(error, [...garbled, ...(await restoreBuffers(applied))]);
}
