// The text of an edit. A model may see nothing else, so each cut names a call that shows the rest.
import type { Plan, UncertainPlace } from "../../../wasm/bindings.js";
import { batches } from "../../base/scheduling.js";
import { clip, plural, shorten, shortVersion, TEXT_LIMIT } from "../../base/text.js";

const MANY_FILES = 20;

/** As many whole warnings as fit, and the others. The first is cut if it alone is too long. */
export function fitWarnings(warnings: string[], limit: number, howToGetRest: string): { text: string; cut: string[] } {
  const lines = warnings.map((warning) => `Warning: ${warning}`);
  let room = limit - howToGetRest.length - 40;
  const end = lines.findIndex((line) => {
    room -= line.length + 1;
    return room < 0;
  });
  if (end < 0) return { text: lines.join("\n"), cut: [] };
  const shown = end > 0 ? lines.slice(0, end) : [clip(lines[0] ?? "", limit - howToGetRest.length - 40, howToGetRest)];
  const more = warnings.length - shown.length;
  const mark = more > 0 ? [`[cut: ${plural(more, "more warning")}; ${howToGetRest}]`] : [];
  return { text: [...shown, ...mark].join("\n"), cut: warnings.slice(end) };
}

function describeUncertain(places: UncertainPlace[], limit: number): string {
  const line = ({ path, line, text, reason }: UncertainPlace, index: number): string => {
    const cause = reason === places[index - 1]?.reason ? "" : ` (${reason})`;
    return text ? `${path}:${line}: ${shorten(text.trim(), 100)}${cause}` : `${path}${cause}`;
  };
  const head = `INCOMPLETE: ${plural(places.length, "place")} may be left. Check ${places.length === 1 ? "it" : "each"}:`;
  return clip([head, ...places.slice(0, 100).map(line)].join("\n"), limit, "find_references or search_text lists them");
}

/** The changed lines of a hunk, or of a few from files far apart in a long list. A moved file's would be all of it. */
function typicalHunks(diff: string): string {
  const files = diff
    .split(/^diff --git .*\n/m)
    .filter((part) => /^--- (?!\/dev\/null).*\n\+\+\+ (?!\/dev\/null)/.test(part));
  const indexes = files.length > MANY_FILES ? [0, files.length >> 1, files.length - 1] : [0];
  const chosen = new Set(indexes.flatMap((index) => files[index] ?? []));
  const show = (part: string): string => {
    const [header = "", hunk = ""] = part.split(/^@@ .*\n/m);
    const lines = hunk.split("\n").filter((line) => /^[-+]/.test(line));
    const sides = ["-", "+"].flatMap((mark) => lines.filter((line) => line.startsWith(mark)).slice(0, 2));
    return [
      /^\+\+\+ "?b\/(.*?)"?\t?$/m.exec(header)?.[1],
      ...sides.map((line) => shorten(`${line[0]} ${line.slice(1).trim()}`, 120)),
    ].join("\n");
  };
  return chosen.size > 0 ? `For example (review_changes has all):\n${[...chosen].map(show).join("\n")}` : "";
}

/** Of many files, those of one folder share a line. */
function listFiles(files: { path: string; change: string }[]): string {
  if (files.length <= 5) return files.map(({ path, change }) => path + change).join("\n");
  const byFolder = new Map<string, string[]>();
  for (const { path, change } of files) {
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    const entry = path.slice(folder.length) + change;
    byFolder.get(folder)?.push(entry) ?? byFolder.set(folder, [entry]);
  }
  const lines = [...byFolder].flatMap(([folder, entries]) =>
    [...batches(entries, 8)].map((part) => (part.length > 1 && folder ? `${folder}: ` : folder) + part.join("; ")),
  );
  return lines.join("\n");
}

export interface Wording {
  dryRun: boolean;
  /** A first line for the result's text. */
  title?: string | undefined;
  /** For a caller that gave a version, and so will want the next. */
  tellsVersions?: boolean | undefined;
}

export function describeEdit(
  plan: Plan,
  warnings: string[],
  { dryRun, title: heading, tellsVersions }: Wording,
  ofTypes: string,
): { text: string; cutWarnings: string[] } {
  const changed = plan.files.filter((file) => file.changed);
  const files = changed.map(({ path, version, added_lines, removed_lines }) => {
    const state = version === undefined ? ", deleted" : tellsVersions ? `, version ${shortVersion(version)}` : "";
    const isOneLine = changed.length === 1 && added_lines === 1 && removed_lines === 1 && !dryRun;
    return { path, change: `${isOneLine ? "" : ` +${added_lines} -${removed_lines}`}${dryRun ? "" : state}` };
  });
  const verb = dryRun ? "Dry run, nothing written. Would change" : "Changed";
  const title = files.length > 1 ? `${verb} ${plural(files.length, "file")}:\n` : `${verb} `;
  const rest = dryRun ? "dry-run fewer steps, or make the edit and call review_changes" : "call review_changes";
  const left = plan.uncertain?.length ? describeUncertain(plan.uncertain, TEXT_LIMIT / 4) : "";
  // A pattern may not do what its writer thinks, while a rename or a move needs no proof until it is vast.
  const isWide = plan.count !== undefined || (plan.uncertain !== undefined && files.length > MANY_FILES);
  const examples =
    isWide && !dryRun && ofTypes.length < TEXT_LIMIT / 6 ? clip(typicalHunks(plan.diff), TEXT_LIMIT / 6, rest) : "";
  const warned = fitWarnings(warnings, (TEXT_LIMIT - left.length - ofTypes.length) / 2, rest);
  const share =
    (TEXT_LIMIT - warned.text.length - left.length - examples.length - ofTypes.length) / (dryRun ? 6 : 3) - 30;
  const summary = [
    left,
    heading,
    plan.count !== undefined && `${plan.count} ${plan.count === 1 ? "match" : "matches"}.`,
    files.length === 0 ? "Nothing changed." : clip(title + listFiles(files), share, rest),
    clip(plan.notes.join("\n"), share, "all steps succeeded"),
    warned.text,
    ofTypes,
    examples,
  ]
    .filter(Boolean)
    .join("\n");
  const diff = dryRun ? plan.diff.replace(/^diff --git .*\n/gm, "").trimEnd() : "";
  const text = diff ? `${summary}\n${clip(diff, TEXT_LIMIT - summary.length - 1, rest)}` : summary;
  return { text, cutWarnings: warned.cut };
}
