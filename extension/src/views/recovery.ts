// Tells the user what became of an edit that a crash cut short.
import * as vscode from "vscode";
import { RecoveryNotes } from "../../../sdk/src/services/changes/recovery-notes.js";
import type { Projects } from "../project.js";
import { inNotification } from "./user-command.js";

export function announceRecovery(projects: Projects): vscode.Disposable {
  return projects.onDidChange(async (project) => {
    const notes = project && (await new RecoveryNotes(project.host).settle()).take();
    for (const note of notes ?? []) void vscode.window.showWarningMessage(inNotification(note));
  });
}
