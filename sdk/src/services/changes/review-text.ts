// The text of `review_changes`. What a reader must not miss stands before what may be cut.
import type { Author } from "../../../wasm/bindings.js";
import { clip, lineRange, plural, shorten, TEXT_LIMIT } from "../../base/text.js";
import { fitWarnings } from "./edit-text.js";
import type { ReviewData, ReviewedFile, ShownFile } from "./review.js";

const AUTHORS: Record<Author, string> = {
  caller: "by you",
  command: "by your command",
  others: "by someone else",
  both: "by you and someone else",
  unknown: "author unknown",
};
const MOST_LISTED = 12;
const NARROW = "narrow `path`";

function some(items: string[], rest: string): string[] {
  const more = items.length - MOST_LISTED;
  return more > 0 ? [...items.slice(0, MOST_LISTED), `[cut: ${more} more; ${rest}]`] : items;
}

function describeFile(file: ReviewedFile, isOverwritten: boolean, limit: number): string[] {
  const { path, status, added_lines, removed_lines, by, symbols, others_lines, moved_from } = file;
  const lines = symbols.slice(0, limit).map((symbol) => {
    const author = symbol.by === by && by !== "both" ? "" : ` (${AUTHORS[symbol.by]})`;
    return `  ${symbol.change.replace("_", " ")}: ${shorten(symbol.address, 120)}${author}`;
  });
  if (symbols.length > limit) lines.push(`  [cut: ${symbols.length - limit} more symbols; ${NARROW}]`);
  if (by === "both" && others_lines.length > 0) {
    const ranges = others_lines.map(([first, last]) => lineRange(first, last));
    const fate = isOverwritten ? "" : "; you overwrote none of their lines";
    lines.push(`  someone else's changes are at lines ${some(ranges, "the diff shows them").join(", ")}${fate}`);
  }
  return [
    `${path}: ${moved_from ? `moved from ${moved_from}` : status} +${added_lines} -${removed_lines}, ${AUTHORS[by]}`,
    ...lines,
  ];
}

/** `warnings` are those that an edit's text had no room for. */
export function describeReview(
  data: ReviewData,
  shown: ShownFile[],
  since: string,
  scope: string,
  warnings: string[],
): string {
  const { overwritten, unreviewed } = data;
  // What is cut should be what others did.
  const files = shown.toSorted((a, b) => Number(a.by === "others") - Number(b.by === "others"));
  const diff = files.map((file) => file.diff).join("");
  const found =
    files.length > 0 ? `${plural(files.length, "file")} changed` : `No changes${data.complete ? "" : " found"}`;
  const lost = overwritten.flatMap(({ path, lines }) => [
    `Warning: you overwrote ${plural(lines.length, "line")} that someone else wrote in ${path}:`,
    ...some(
      lines.map((line) => `  ${shorten(line, 160)}`),
      NARROW,
    ),
  ]);
  const skipped = unreviewed.map(({ path, reason }) => `Not fully reviewed: ${path}: ${reason}`);
  const lostPaths = new Set(overwritten.map((file) => file.path));
  const perFile = Math.max(3, Math.floor(80 / Math.max(1, files.length)));
  const inScope = warnings.filter((warning) => warning.includes(scope));
  const warned = fitWarnings(inScope, TEXT_LIMIT / 3, NARROW).text;
  const summary = [
    `${found}${scope && ` in ${shorten(scope, 200)}`} ${since}. ${data.covers}`,
    warned && `Cut from an earlier edit's result:\n${warned}`,
    clip(lost.join("\n"), TEXT_LIMIT / 8, NARROW),
    clip(
      files.flatMap((file) => describeFile(file, lostPaths.has(file.path), perFile)).join("\n"),
      TEXT_LIMIT / 2 - warned.length,
      NARROW,
    ),
    clip(some(skipped, NARROW).join("\n"), TEXT_LIMIT / 8, NARROW),
  ]
    .filter(Boolean)
    .join("\n");
  if (!diff) return summary;
  const compact = diff.replace(/^diff --git .*\n(?=--- )/gm, "").replace(/\n$/, "");
  return `${summary}\n\n${clip(compact, TEXT_LIMIT - summary.length - 2, files.length > 1 ? NARROW : "read_code shows the file as it is now")}`;
}
