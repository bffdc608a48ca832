// Words what a type check found. It always says what was not checked, since silence would be read as "clean".
import { clip, plural, shorten, TEXT_LIMIT } from "../../base/text.js";
import type { Diagnostic, Findings } from "./diagnostics.js";

const MOST_NAMED = 3;

function describeUnchecked({ unchecked }: Findings): string[] {
  const byReason = new Map<string, string[]>();
  for (const { path, reason } of unchecked) byReason.get(reason)?.push(path) ?? byReason.set(reason, [path]);
  return [...byReason].map(([reason, paths]) => {
    const named = paths.slice(0, MOST_NAMED).map((path) => shorten(path, 120));
    const more = paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : "";
    return `Types NOT CHECKED in ${named.join(", ")}${more}: ${reason}.`;
  });
}

function describeOne({ path, line, address, severity, code, message }: Diagnostic): string {
  const label = [severity === "warning" && severity, code].filter(Boolean).join(" ");
  return `${path}:${line}${address ? ` in ${address}` : ""}: ${label} ${shorten(message.replace(/\s+/g, " "), 300)}`;
}

export function describeFindings(
  found: Diagnostic[],
  findings: Findings,
  noun: string,
  rest: string,
  limit = TEXT_LIMIT / 3,
): string {
  const { byFile, unchecked, servers } = findings;
  const [errors, warnings] = ["error", "warning"].map((it) => found.filter(({ severity }) => severity === it));
  const scope = `${plural(byFile.size, "file")} (${[...servers].join(", ")})`;
  const gaps = clip(
    describeUnchecked(findings).join("\n"),
    limit / 3,
    "get_diagnostics with a `path` tells of any file",
  );
  const isJavaScript = [...byFile.keys()].some((path) => /\.[cm]?jsx?$/i.test(path));
  const caveat = isJavaScript ? " JavaScript has its types checked only under checkJs or @ts-check." : "";
  const counts = [
    errors?.length && plural(errors.length, noun),
    warnings?.length && plural(warnings.length, "warning"),
  ];
  const lines = [gaps];
  if (found.length > 0) {
    const listed = [errors ?? [], warnings ?? []].flat().map(describeOne).join("\n");
    lines.push(
      `${counts.filter(Boolean).join(" and ")}, from a check of ${scope}:`,
      clip(listed, limit - gaps.length - 300, rest),
    );
  } else if (unchecked.length === 0) {
    lines.push(byFile.size > 0 ? `No ${noun}s in ${scope}.${caveat}` : "There was no file to check for types.");
  } else if (byFile.size > 0) lines.push(`Nothing was reported for ${scope}.`);
  return lines.filter(Boolean).join("\n");
}
