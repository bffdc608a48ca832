// The text of an edit. A model may see nothing else, so each cut names a call that shows the rest.
import type { Plan } from "../../../wasm/bindings.js";
import { clip, plural, shortVersion, TEXT_LIMIT } from "../../base/text.js";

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

export function describeEdit(
  plan: Plan,
  warnings: string[],
  { dryRun, title: heading }: { dryRun: boolean; title?: string | undefined },
): { text: string; cutWarnings: string[] } {
  const changed = plan.files.filter((file) => file.changed);
  const files = changed.map(({ path, version, added_lines, removed_lines }) => {
    const state = version === undefined ? "deleted" : `version ${shortVersion(version)}`;
    return `${path} +${added_lines} -${removed_lines}${dryRun ? "" : `, ${state}`}`;
  });
  const verb = dryRun ? "Dry run, nothing written. Would change" : "Changed";
  const title = files.length > 1 ? `${verb} ${plural(files.length, "file")}:\n` : `${verb} `;
  const rest = dryRun ? "dry-run fewer steps, or make the edit and call review_changes" : "call review_changes";
  const warned = fitWarnings(warnings, TEXT_LIMIT / 2, rest);
  const share = (TEXT_LIMIT - warned.text.length) / (dryRun ? 6 : 3) - 30;
  const summary = [
    heading,
    files.length === 0 ? "Nothing changed." : clip(title + files.join("\n"), share, rest),
    clip(plan.notes.join("\n"), share, "all steps succeeded"),
    warned.text,
  ]
    .filter(Boolean)
    .join("\n");
  const diff = dryRun ? plan.diff.replace(/^diff --git .*\n/gm, "").trimEnd() : "";
  const text = diff ? `${summary}\n${clip(diff, TEXT_LIMIT - summary.length - 1, rest)}` : summary;
  return { text, cutWarnings: warned.cut };
}
