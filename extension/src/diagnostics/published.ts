// The errors that any other language extension publishes. It cannot be asked, only listened to.
import * as vscode from "vscode";
import { until } from "../wait.js";
import { type Finding, type Problem, sourceLine } from "./problem.js";

/** A file that stays free of errors may never be reported on, so the wait is short. */
const REPORT_MS = 2500;
/** Services first clear a file's errors, or report its syntax errors, and the rest a little later. */
const QUIET_MS = 500;

const UNTYPED = ["plaintext", "markdown", "ignore", "properties", "ini", "dotenv", "log"];

export function publishedErrors(document: vscode.TextDocument): Problem[] {
  return vscode.languages
    .getDiagnostics(document.uri)
    .filter(({ severity }) => severity === vscode.DiagnosticSeverity.Error)
    .map(({ range, message, code, source }) => ({
      line: range.start.line + 1,
      code: [source, typeof code === "object" ? code.value : code].filter(Boolean).join(" "),
      message,
      source: sourceLine(document, range.start.line + 1),
    }));
}

/** Notes, from its making on, which version of each document was last reported on. */
export class Reports implements vscode.Disposable {
  readonly #reports = new Map<vscode.TextDocument, { version: number }>();
  readonly #subscription = vscode.languages.onDidChangeDiagnostics(({ uris }) => {
    const reported = new Set(uris.map(String));
    for (const document of vscode.workspace.textDocuments) {
      if (reported.has(String(document.uri))) this.#reports.set(document, { version: document.version });
    }
  });

  async errorsOf(document: vscode.TextDocument, deadline: number): Promise<Finding> {
    if (UNTYPED.includes(document.languageId)) return { unknown: "no type checker for this kind of file" };
    const event = vscode.languages.onDidChangeDiagnostics;
    const latest = (): { version: number } | undefined => this.#reports.get(document);
    const wait = Math.min(REPORT_MS, deadline - Date.now());
    if (!(await until(() => latest()?.version === document.version, event, wait))) {
      return { unknown: "no language service reported on it" };
    }
    for (let seen: unknown; seen !== latest() && Date.now() < deadline; ) {
      seen = latest();
      await until(() => seen !== latest(), event, QUIET_MS);
    }
    return { problems: publishedErrors(document) };
  }

  dispose(): void {
    this.#subscription.dispose();
  }
}
