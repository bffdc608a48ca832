// The extension's settings. What a workspace sets can tighten consent, but never loosen it.
import * as vscode from "vscode";
import type { EmbedderModel } from "../../sdk/src/services/search/embeddings/types.js";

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

function usersText(name: string): string {
  const { user } = levels(name);
  return typeof user === "string" ? user : "";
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
    return usersText("judgeModel");
  },

  /** Without a setting, the SYMGRAFT_EMBEDDER_* variables decide. */
  embedder(): EmbedderModel | false | undefined {
    if (Object.values(levels("embedderAllowed")).includes(false)) return false;
    const [url, model] = [usersText("embedderUrl"), usersText("embedderModel")];
    return url || model ? { url, model } : undefined;
  },

  typeCheckWaitMs(): number {
    const seconds = Number(section().get("typeCheckSeconds"));
    return Math.min(Math.max(seconds || 0, 0), 120) * 1000;
  },
};
