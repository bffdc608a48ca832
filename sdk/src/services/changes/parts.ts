// The changes of one file, in parts that can be kept or undone alone.
import type { ChangedSymbol, OutlineSymbol } from "../../../wasm/bindings.js";

/** Lines from `start` up to `end`, counted from 0. */
export interface Lines {
  start: number;
  end: number;
}

export interface Run {
  old: Lines;
  new: Lines;
}

export interface Part {
  /** The same for as long as its lines are, wherever they move. */
  id: string;
  /** Empty for a change outside every symbol. Several if one run of lines holds them. */
  symbols: ChangedSymbol[];
  runs: Run[];
}

export function runsOf(diff: string): (Run & { text: string })[] {
  const runs: (Run & { text: string })[] = [];
  let [old, now, isOpen] = [0, 0, false];
  for (const line of diff.slice(diff.indexOf("\n@@") + 1).split("\n")) {
    const header = /^@@ -(\d+)(,0)?\S* \+(\d+)(,0)?\b/.exec(line);
    // A side with no lines names the line before it.
    if (header) [old, now] = [Number(header[1]) - Number(!header[2]), Number(header[3]) - Number(!header[4])];
    if (line.startsWith("\\")) continue;
    const isChange = /^[-+]/.test(line);
    if (isChange && !isOpen) runs.push({ old: { start: old, end: old }, new: { start: now, end: now }, text: "" });
    isOpen = isChange;
    if (/^[- ]/.test(line)) old++;
    if (/^[+ ]/.test(line)) now++;
    const run = runs.at(-1);
    if (run && isChange) [run.old.end, run.new.end, run.text] = [old, now, `${run.text}${line}\n`];
  }
  return runs;
}

/** An empty run is in a symbol if it lies between two of its lines. */
function touches({ start, end }: Lines, { start_line, end_line }: OutlineSymbol): boolean {
  return start === end ? start >= start_line && start < end_line : start < end_line && end >= start_line;
}

export function partsOf(
  diff: string,
  changed: ChangedSymbol[],
  before: OutlineSymbol[],
  after: OutlineSymbol[],
): Part[] {
  const placed = changed.map((symbol) => {
    const isIt = ({ address, kind }: OutlineSymbol): boolean => address === symbol.address && kind === symbol.kind;
    return { symbol, old: before.find(isIt), now: after.find(isIt) };
  });
  const parts: Part[] = [];
  for (const { text, ...run } of runsOf(diff)) {
    const touched = placed.filter(({ old, now }) => (old && touches(run.old, old)) || (now && touches(run.new, now)));
    const isOwner = ({ address }: ChangedSymbol): boolean =>
      touched.some(({ symbol }) => symbol.address.startsWith(`${address}.`));
    const symbols = touched.map(({ symbol }) => symbol).filter((it) => it.change !== "body_changed" || !isOwner(it));
    const part = parts.findLast((earlier) => earlier.symbols.some((symbol) => symbols.includes(symbol)));
    if (!part) parts.push({ id: `${symbols[0]?.address ?? ""}\n${text}`, symbols, runs: [run] });
    else
      Object.assign(part, {
        id: part.id + text,
        symbols: [...new Set([...part.symbols, ...symbols])],
        runs: [...part.runs, run],
      });
  }
  // The same lines may have been changed in two places.
  const counts = new Map<string, number>();
  return parts.map((part) => {
    counts.set(part.id, (counts.get(part.id) ?? 0) + 1);
    return { ...part, id: `${counts.get(part.id)} ${part.id}` };
  });
}

function lineStarts(bytes: Uint8Array): number[] {
  const starts = [0];
  for (let end = bytes.indexOf(10); end >= 0; end = bytes.indexOf(10, end + 1)) starts.push(end + 1);
  return starts;
}

/** The file with these runs of its lines replaced by those of the other side. */
export async function withRuns(
  sides: Record<keyof Run, Uint8Array>,
  base: keyof Run,
  runs: Run[],
): Promise<Uint8Array> {
  const other = base === "old" ? "new" : "old";
  const starts = { old: lineStarts(sides.old), new: lineStarts(sides.new) };
  const lines = (side: keyof Run, start: number, end: number): Uint8Array<ArrayBuffer> =>
    new Uint8Array(sides[side].subarray(starts[side][start] ?? sides[side].length, starts[side][end]));
  const pieces = runs.flatMap((run, index) => [
    lines(base, runs[index - 1]?.[base].end ?? 0, run[base].start),
    lines(other, run[other].start, run[other].end),
  ]);
  const rest = lines(base, runs.at(-1)?.[base].end ?? 0, Number.POSITIVE_INFINITY);
  return new Uint8Array(await new Blob([...pieces, rest]).arrayBuffer());
}
