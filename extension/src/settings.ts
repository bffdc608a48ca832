// The extension's settings. What a workspace sets can tighten consent, but never loosen it.
import * as vscode from "vscode";

interface Levels {
  user: unknown;
  workspace: unknown;
}

function section(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("symgraft");
}

function levels(name: string): Levels {
  const values = section().inspect(name);
  return { user: values?.globalValue, workspace: values?.workspaceValue };
}

function strings(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

export const settings = {
  confirmsEveryEdit(): boolean {
    return Object.values(levels("confirmEdits")).includes("always");
  },

  /** Each level's patterns apart, so that a `!` in one cannot take back a pattern of another. */
  sensitivePatterns(): string[][] {
    return Object.values(levels("sensitiveFiles")).map(strings);
  },

  allowedCommands(): string[] {
    return strings(levels("allowedCommands").user);
  },

  async allowCommand(command: string): Promise<void> {
    await section().update("allowedCommands", [...this.allowedCommands(), command], vscode.ConfigurationTarget.Global);
  },

  judge(): "ask" | "always" | "never" {
    const { user, workspace } = levels("judge");
    if (user === "never" || workspace === "never") return "never";
    return user === "always" && workspace !== "ask" ? "always" : "ask";
  },

  judgeModel(): string {
    const { user } = levels("judgeModel");
    return typeof user === "string" ? user : "";
  },

  typeCheckWaitMs(): number {
    const seconds = Number(section().get("typeCheckSeconds"));
    return Math.min(Math.max(seconds || 0, 0), 120) * 1000;
  },
};
