// Which added file of a review is a deleted one under another name.
import type { State } from "./tracker.js";

/** Of lines, as in git. */
const LEAST_LIKENESS = 0.5;
/** A line that is in more of the deleted files says little, and would make the work quadratic. */
const MOST_HOLDERS = 20;

export interface Candidate {
  path: string;
  states: State[];
  /** What the tracker knows of it. */
  movedFrom?: string | undefined;
}

function linesOf(bytes: Uint8Array | null | undefined): Set<string> {
  const lines = new TextDecoder("latin1").decode(bytes ?? undefined).split("\n");
  return new Set(lines.map((line) => line.trim()).filter((line) => /[a-z\d]/i.test(line)));
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** By the added file's path. A move that no edit made is told by what the one file ended with and the other began with. */
export function findMoves(added: Candidate[], deleted: Candidate[]): Map<string, string> {
  const moves = new Map<string, string>();
  const free = new Set(deleted.map(({ path }) => path));
  for (const { path, movedFrom } of added) if (movedFrom && free.delete(movedFrom)) moves.set(path, movedFrom);
  if (free.size === 0 || moves.size === added.length) return moves;

  const holders = new Map<string, { path: string; size: number }[]>();
  for (const { path, states } of deleted.filter((file) => free.has(file.path))) {
    const lines = linesOf(states.findLast(({ bytes }) => bytes)?.bytes);
    const holder = { path, size: lines.size };
    for (const line of lines) holders.get(line)?.push(holder) ?? holders.set(line, [holder]);
  }
  const pairs: { from: string; to: string; likeness: number }[] = [];
  for (const { path: to, states } of added.filter((file) => !moves.has(file.path))) {
    const lines = linesOf(states.find(({ bytes }) => bytes)?.bytes);
    const shared = new Map<{ path: string; size: number }, number>();
    let common = 0;
    for (const line of lines) {
      const holding = holders.get(line) ?? [];
      if (holding.length > MOST_HOLDERS) common++;
      else for (const holder of holding) shared.set(holder, (shared.get(holder) ?? 0) + 1);
    }
    for (const [{ path: from, size }, count] of shared) {
      const likeness = (count + Math.min(common, size - count)) / Math.max(size, lines.size);
      const hasSameName = nameOf(from) === nameOf(to);
      // Two files of a few lines are easily half alike.
      const isAlike = hasSameName || count > 1 ? likeness >= LEAST_LIKENESS : likeness === 1;
      if (isAlike) pairs.push({ from, to, likeness: likeness + (hasSameName ? 0.01 : 0) });
    }
  }
  for (const { from, to } of pairs.sort((a, b) => b.likeness - a.likeness))
    if (!moves.has(to) && free.delete(from)) moves.set(to, from);
  return moves;
}
