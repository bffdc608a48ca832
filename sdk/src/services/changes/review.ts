// Compares each file of a baseline with what it is now.

import type { Author, ChangedSymbol, FileReview } from "../../../wasm/bindings.js";
import { ToolError } from "../../base/errors.js";
import type { TimeSlicer } from "../../base/scheduling.js";
import { isRefusal } from "../../engine/modules.js";
import { sameBytes } from "../../hosts/host.js";
import { isNameOfAnother } from "../../hosts/swaps.js";
import { causeOf } from "../project/walk.js";
import type { Session } from "../session.js";
import type { Baseline } from "./baseline.js";
import { binaryPatch } from "./binary-patch.js";
import type { State } from "./tracker.js";

const MAX_DIFF_CHARACTERS = 32 * 1024 * 1024;

export interface ReviewedFile {
  path: string;
  status: "added" | "deleted" | "modified";
  /** `caller` stands for this workspace's edits. What its commands write counts among `others`. */
  by: Author;
  added_lines: number;
  removed_lines: number;
  symbols: ChangedSymbol[];
  /** The first and last line of each change in which someone else had a hand. */
  others_lines: [number, number][];
}

export interface ReviewData {
  files: ReviewedFile[];
  /** Those of all files. */
  symbols: (ChangedSymbol & { path: string })[];
  /** `git apply` takes it. */
  diff: string;
  /** Lines that someone else wrote since the start, and an edit by the caller removed. */
  overwritten: { path: string; lines: string[] }[];
  /** Files that may have changes which `diff` lacks. */
  unreviewed: { path: string; reason: string }[];
  /** Whether nothing else can have changed, ignored files aside. */
  complete: boolean;
  /** Which files were looked at, in a sentence. */
  covers: string;
}

interface Compared {
  review: FileReview;
  before: Uint8Array | null;
  after: Uint8Array | null;
}

/** Undefined if the file has not changed at all. */
async function compare(session: Session, file: Baseline["files"][number]): Promise<Compared | undefined> {
  const { path } = file;
  const isGone = await isNameOfAnother(session.host, path);
  if (!isGone && (await session.realNameOf(path)) !== path)
    throw new ToolError("invalid_input", "it is now a symbolic link");
  const after = isGone ? null : await session.host.read(path);
  const now: State = { bytes: after, by: session.tracker.forgotten.has(path) ? "unknown" : "others" };
  const isNew = (state: State, index: number, all: State[]): boolean =>
    index === 0 || !sameBytes(state.bytes, all[index - 1]?.bytes ?? null);
  const states = [...file.states, now].filter(isNew);
  if (states.length === 1 && file.mode === undefined) return undefined;
  const mode = await session.host.modeOf?.(path);
  const before = states[0]?.bytes ?? null;
  const review = await session.engine.run((wasm) =>
    wasm.review_file({
      path,
      states: states.map(({ bytes, by }) => ({ bytes: bytes ?? undefined, by })),
      old_mode: file.mode ?? mode,
      mode,
    }),
  );
  if (states.length === 1 && session.tracker.timeline(path)?.startMode !== undefined) review.by = "caller";
  return { review, before, after };
}

export async function review(
  session: Session,
  baseline: Baseline,
  slicer: TimeSlicer,
): Promise<{ data: ReviewData; shown: string }> {
  const { unreviewed, covers } = baseline;
  const data: ReviewData = { files: [], symbols: [], diff: "", overwritten: [], unreviewed, complete: false, covers };
  let shown = "";
  for (const file of baseline.files) {
    await slicer.yieldIfDue();
    const { path } = file;
    const compared = await compare(session, file).catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      unreviewed.push({ path, reason: causeOf(error) });
    });
    if (!compared) continue;
    const { review, before, after } = compared;
    const { by, added_lines, removed_lines, symbols, others_lines, binary_header } = review;
    if (review.overwritten.length > 0) data.overwritten.push({ path, lines: review.overwritten });
    if (!review.diff && !binary_header) continue;
    const status = !before ? "added" : !after ? "deleted" : "modified";
    data.files.push({ path, status, by, added_lines, removed_lines, symbols, others_lines });
    for (const symbol of symbols) data.symbols.push({ path, ...symbol });
    if (data.diff.length > MAX_DIFF_CHARACTERS) {
      unreviewed.push({ path, reason: "left out of the diff, which has reached its limit of 32 MiB" });
      continue;
    }
    data.diff += binary_header ? await binaryPatch(binary_header, before, after) : review.diff;
    shown += review.diff || `${binary_header}${review.is_binary ? "Binary content" : "Only the encoding"} differs\n`;
  }
  data.complete = baseline.isWhole && unreviewed.length === 0;
  return { data, shown };
}
