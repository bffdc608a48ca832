// Asks VS Code's TypeScript service directly: it publishes errors only for files that have a tab.

import * as vscode from "vscode";
import { languageOf } from "../../../sdk/src/engine/languages.js";
import { type Finding, sourceLine } from "./problem.js";

interface ServerDiagnostic {
  start: { line: number };
  text: string;
  code?: number;
  category: string;
}

export function isJavaScript(path: string): boolean {
  return languageOf(path)?.name === "JavaScript";
}

export function isServedByTypeScript(path: string): boolean {
  return isJavaScript(path) || languageOf(path)?.name === "TypeScript";
}

/** The editor's TypeScript is the native one, which has no tsserver to ask. */
export function isNativeTypeScript(): boolean {
  const settings = vscode.workspace.getConfiguration();
  return ["js/ts", "typescript"].some((section) => settings.get(`${section}.experimental.useTsgo`) === true);
}

export function hasTsServer(path: string): boolean {
  return isServedByTypeScript(path) && !isNativeTypeScript();
}

async function request(document: vscode.TextDocument): Promise<ServerDiagnostic[] | undefined> {
  const response = await vscode.commands.executeCommand<{ body?: ServerDiagnostic[] } | undefined>(
    "typescript.tsserverRequest",
    "semanticDiagnosticsSync",
    { file: document.uri },
  );
  return Array.isArray(response?.body) ? response.body : undefined;
}

/** A service that is starting has no such command yet, or no project, so it is asked until the deadline. */
export async function typeScriptErrors(document: vscode.TextDocument, deadline: number): Promise<Finding> {
  if (!/^(java|type)script/.test(document.languageId)) return { unknown: "not opened as TypeScript or JavaScript" };
  if (isNativeTypeScript()) return { unknown: "the editor's TypeScript cannot be asked; use get_diagnostics" };
  for (let attempt = 1; attempt <= 12 && Date.now() < deadline; attempt++) {
    const diagnostics = await request(document).catch(() => undefined);
    if (diagnostics) {
      const problems = diagnostics
        .filter(({ category }) => category === "error")
        .map(({ start: { line }, text, code }) => ({
          line,
          code: code === undefined ? "" : `TS${code}`,
          message: text,
          source: sourceLine(document, line),
        }));
      return { problems };
    }
    await new Promise((resolve) => setTimeout(resolve, 250));
  }
  return { unknown: "the TypeScript service is not available" };
}
