import type { Check } from "./check.js";

const MAX_CHECKS = 10;
/** Guides and workflows mostly repeat, with other options, what a manifest declares. */
const REPEATS_OTHERS = /\.(?:md|ya?ml)$/i;

/** The best, in their order: a file's first of each kind before its variants, and tests first in other folders. */
export function bestOf(checks: Check[]): Check[] {
  const counts = new Map<string, number>();
  const countEarlier = (key: string): number => {
    const count = counts.get(key) ?? 0;
    counts.set(key, count + 1);
    return count;
  };
  const ranked = checks.map((check) => {
    const { cwd, kind, source } = check;
    const [inFolder, inFile] = [countEarlier(`${cwd}\0${kind}`), countEarlier(`${cwd}\0${kind}\0${source}`)];
    const isAside = cwd !== checks[0]?.cwd && cwd !== "." && kind !== "test";
    return { check, rank: (REPEATS_OTHERS.test(source) ? inFolder : inFile) + Number(isAside) };
  });
  const best = new Set(ranked.toSorted((a, b) => a.rank - b.rank).slice(0, MAX_CHECKS));
  return ranked.filter((it) => best.has(it)).map(({ check }) => check);
}
