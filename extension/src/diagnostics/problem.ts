import type * as vscode from "vscode";

export interface Problem {
  line: number;
  code: string;
  message: string;
  /** The text of the line, by which a problem is known again after lines above it have changed. */
  source: string;
}

/** A file's errors, or why they could not be had. */
export type Finding = { problems: Problem[] } | { unknown: string };

export function sourceLine(document: vscode.TextDocument, line: number): string {
  return line >= 1 && line <= document.lineCount ? document.lineAt(line - 1).text.trim() : "";
}

/** Those of `after` that `before` does not account for. Each old problem accounts for one. */
export function newProblems(before: readonly Problem[], after: readonly Problem[]): Problem[] {
  const old = [...before];
  const take = (problem: Problem, onSameLine: boolean): boolean => {
    const index = old.findIndex(
      ({ code, message, source }) =>
        code === problem.code && message === problem.message && (!onSameLine || source === problem.source),
    );
    if (index >= 0) old.splice(index, 1);
    return index >= 0;
  };
  return after.filter((problem) => !take(problem, true)).filter((problem) => !take(problem, false));
}
