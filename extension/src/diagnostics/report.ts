// Words what a type check found. It always says something: silence would be read as "clean".
import { clip, plural, shorten } from "../../../sdk/src/base/text.js";
import type { Problem } from "./problem.js";
import { isJavaScript } from "./typescript.js";

export interface FileReport {
  path: string;
  introduced: Problem[];
  /** Errors that may be old, since the file's errors before the edit could not be had. */
  undated: Problem[];
  /** Why the file was not checked. */
  unknown?: string;
}

export function listPaths(paths: readonly string[], most = 5): string {
  const rest = paths.length > most ? ` and ${paths.length - most} more` : "";
  const shown = paths.slice(0, most).map((path) => shorten(path, 120));
  return shown.join(", ") + rest;
}

function errorLines(reports: FileReport[], kind: "introduced" | "undated"): string[] {
  return reports.flatMap((report) =>
    report[kind].map(({ line, code, message }) => {
      const text = shorten(message.replace(/\s*\n\s*/g, " "), 300);
      return `${report.path}:${line} ${[code, text].filter(Boolean).join(": ")}`;
    }),
  );
}

export function describeCheck(reports: FileReport[]): string {
  const introduced = errorLines(reports, "introduced");
  const undated = errorLines(reports, "undated");
  const clean = reports.filter((report) => !report.unknown).map((report) => report.path);
  const lines: string[] = [];
  const add = (title: string, errors: string[]): void => {
    if (errors.length > 0) lines.push(title, clip(errors.join("\n"), 1200, "run the project's type check"));
  };
  add(`This edit introduced ${plural(introduced.length, "type error")}:`, introduced);
  add(`${plural(undated.length, "type error")} that may or may not be new (no check before the edit):`, undated);
  if (lines.length === 0 && clean.length > 0) {
    const caveat = clean.some(isJavaScript) ? " JavaScript is checked only under checkJs or @ts-check." : "";
    const verdict = clean.length < reports.length ? "Nothing new was reported for" : "No new type errors in";
    lines.push(`${verdict} ${listPaths(clean)}.${caveat}`);
  }
  const reasons = new Set(reports.flatMap((report) => report.unknown ?? []));
  for (const reason of reasons) {
    const paths = reports.filter((report) => report.unknown === reason).map((report) => report.path);
    lines.push(`Type errors could not be checked in ${listPaths(paths, 3)}: ${reason}.`);
  }
  if (reasons.size > 0) lines.push("Run the project's checks to be sure.");
  return lines.join("\n") || "Type errors were not checked: the edit left no file to check.";
}
