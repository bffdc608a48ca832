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
import { findMoves } from "./moves.js";
import { type FileStatus, statusOf } from "./status.js";
import type { State } from "./tracker.js";

const MAX_DIFF_CHARACTERS = 32 * 1024 * 1024;

export interface ReviewedFile {
  path: string;
  status: FileStatus;
  /** `caller` stands for this workspace's edits, with or without what its commands did to the same file. */
  by: Author;
  /** On the added file of a move: its path at the start. */
  moved_from?: string;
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

/** A file as a reader is shown it: a move is one, compared with what it was under its old name. */
export interface ShownFile extends ReviewedFile {
  diff: string;
}

interface Compared {
  path: string;
  states: State[];
  movedFrom: string | undefined;
  review: FileReview;
}

function withoutRepeats(states: State[]): State[] {
  return states.filter(({ bytes }, index) => index === 0 || !sameBytes(bytes, states[index - 1]?.bytes ?? null));
}

function reviewFile(session: Session, path: string, states: State[], old_mode?: number, mode?: number) {
  const request = { path, states: states.map(({ bytes, by }) => ({ bytes: bytes ?? undefined, by })), old_mode, mode };
  return session.engine.run((wasm) => wasm.review_file(request));
}

/** Undefined if the file has not changed at all. */
async function compare(session: Session, file: Baseline["files"][number]): Promise<Compared | undefined> {
  const { path, timeline } = file;
  const isGone = await isNameOfAnother(session.host, path);
  if (!isGone && (await session.realNameOf(path)) !== path)
    throw new ToolError("invalid_input", "it is now a symbolic link");
  const bytes = isGone ? null : await session.host.read(path);
  const states = withoutRepeats([...file.states, { bytes, by: timeline?.isForgotten ? "unknown" : "others" }]);
  if (states.length === 1 && file.mode === undefined) return undefined;
  const mode = await session.host.modeOf?.(path);
  if (states.length === 1 && file.mode === mode) return undefined;
  const review = await reviewFile(session, path, states, file.mode ?? mode, mode);
  if (states.length === 1) review.by = timeline?.modeBy ?? review.by;
  return { path, states, movedFrom: timeline?.movedFrom, review };
}

function netStatus({ states }: Compared): FileStatus {
  return statusOf(states[0]?.bytes, states.at(-1)?.bytes);
}

function shownFile(file: Compared, review = file.review): ShownFile {
  const { by, added_lines, removed_lines, symbols, others_lines, binary_header, is_binary } = review;
  const binary = binary_header ? `${binary_header}${is_binary ? "Binary content" : "Only the encoding"} differs\n` : "";
  const [path, status, diff] = [file.path, netStatus(file), review.diff || binary];
  return { path, status, by, added_lines, removed_lines, symbols, others_lines, diff };
}

async function shownMove(session: Session, from: Compared, to: Compared): Promise<ShownFile> {
  const states = withoutRepeats([...from.states, ...to.states].filter(({ bytes }) => bytes));
  const shown = shownFile(to, await reviewFile(session, to.path, states));
  const mover = to.states.find(({ bytes }) => bytes)?.by ?? shown.by;
  return { ...shown, by: shown.by === "both" || shown.by === mover ? shown.by : to.review.by, moved_from: from.path };
}

async function compareAll(session: Session, { files, unreviewed }: Baseline, slicer: TimeSlicer): Promise<Compared[]> {
  const all: Compared[] = [];
  for (const file of files) {
    await slicer.yieldIfDue();
    const compared = await compare(session, file).catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      unreviewed.push({ path: file.path, reason: causeOf(error) });
    });
    if (compared) all.push(compared);
  }
  return all;
}

export async function review(
  session: Session,
  baseline: Baseline,
  slicer: TimeSlicer,
): Promise<{ data: ReviewData; shown: ShownFile[] }> {
  const { unreviewed, covers } = baseline;
  const data: ReviewData = { files: [], symbols: [], diff: "", overwritten: [], unreviewed, complete: false, covers };
  const all = await compareAll(session, baseline, slicer);
  for (const { path, review } of all)
    if (review.overwritten.length > 0) data.overwritten.push({ path, lines: review.overwritten });
  const changed = all.filter(({ review }) => review.diff || review.binary_header);
  const withStatus = (status: FileStatus): Compared[] => changed.filter((file) => netStatus(file) === status);
  const deleted = new Map(withStatus("deleted").map((file) => [file.path, file]));
  const moves = findMoves(withStatus("added"), [...deleted.values()]);
  const sources = new Set(moves.values());
  const shown: ShownFile[] = [];
  for (const file of changed) {
    await slicer.yieldIfDue();
    const { path, states, review } = file;
    const alone = shownFile(file);
    const { diff: _shown, ...reviewed } = alone;
    const from = deleted.get(moves.get(path) ?? "");
    data.files.push(from ? { ...reviewed, moved_from: from.path } : reviewed);
    if (!sources.has(path)) shown.push(from ? await shownMove(session, from, file) : alone);
    for (const symbol of review.symbols) data.symbols.push({ path, ...symbol });
    if (data.diff.length > MAX_DIFF_CHARACTERS) {
      unreviewed.push({ path, reason: "left out of the diff, which has reached its limit of 32 MiB" });
    } else if (review.binary_header) {
      data.diff += await binaryPatch(review.binary_header, states[0]?.bytes ?? null, states.at(-1)?.bytes ?? null);
    } else data.diff += review.diff;
  }
  data.complete = baseline.isWhole && unreviewed.length === 0;
  return { data, shown };
}
