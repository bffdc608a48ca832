// One ranking from the lexical one and the symbols' nearness to the query.
import type { Shortlist, UnitRef } from "../../../../wasm/bindings.js";
import type { NearFile } from "./nearness.js";

/** Of nearness, beside 1 for the words. */
const WEIGHT = 0.2;
/** Each further symbol of a file counts for this much less, as in the lexical ranking. */
const REPEAT_DECAY = 2;
/** The symbols that join the candidates for their nearness alone. */
const ADDED = { count: 50, leastNearness: 0.6 };
/** The last place for the nearest symbol, if it has none of the query's words. */
const NEAREST_PLACE = 5;

interface Hit extends UnitRef {
  /** As a share of the best. */
  lexical: number;
  /** With its file's prior. */
  semantic: number;
}

export interface FusionLimits {
  max_files: number;
  /** A pattern decides who is a candidate, and the embeddings only order them. */
  pattern?: string | undefined;
}

/** The nearest symbols, but for those that do not stand out. */
function nearest(near: NearFile[]): Hit[] {
  const hits: Hit[] = [];
  for (const { path, prior, units, nearness } of near) {
    for (const [index, value] of nearness.entries()) {
      if (value >= ADDED.leastNearness)
        hits.push({ path, unit: units[index] ?? 0, lexical: 0, semantic: value * prior });
    }
  }
  return hits.sort((a, b) => b.semantic - a.semantic).slice(0, ADDED.count);
}

function hitsByFile(list: Shortlist, near: NearFile[], added: Hit[]): Map<string, Map<number, Hit>> {
  const files = new Map<string, Map<number, Hit>>();
  const keep = (hit: Hit): unknown => files.set(hit.path, (files.get(hit.path) ?? new Map()).set(hit.unit, hit));
  added.forEach(keep);
  const best = list.scores[0] || 1;
  for (const [index, { path, unit }] of list.units.entries()) {
    const lexical = (list.scores[index] ?? 0) / best;
    // Without a vector its words speak for it, so that it loses nothing by being embedded late.
    keep({ path, unit, lexical, semantic: lexical });
  }
  for (const { path, prior, units, nearness } of near) {
    const hits = files.get(path);
    if (!hits) continue;
    for (const [index, value] of nearness.entries()) {
      const hit = hits.get(units[index] ?? -1);
      if (hit && !Number.isNaN(value)) hit.semantic = value * prior;
    }
  }
  return files;
}

/**
 * A file's first place adds its best score of each kind, its second place the second best, and so on. The two rankings
 * often agree on the file and not on the symbol, and the lexical scores already fall with each further one.
 */
function placesIn(hits: Hit[]): { hit: Hit; score: number }[] {
  const descending = (scores: number[]): number[] => scores.sort((a, b) => b - a);
  const lexical = descending(hits.map((hit) => hit.lexical));
  const semantic = descending(hits.map((hit) => hit.semantic));
  const own = (hit: Hit): number => hit.lexical + WEIGHT * hit.semantic;
  return hits
    .sort((a, b) => own(b) - own(a))
    .map((hit, nth) => ({
      hit,
      score: (lexical[nth] ?? 0) + (WEIGHT * (semantic[nth] ?? 0)) / (1 + REPEAT_DECAY * nth),
    }));
}

export function fuse(list: Shortlist, near: NearFile[], { max_files, pattern }: FusionLimits): Shortlist {
  const added = pattern ? [] : nearest(near);
  const files = hitsByFile(list, near, added);
  const places = [...files.values()].flatMap((hits) => placesIn([...hits.values()])).sort((a, b) => b.score - a.score);
  // Weak matches of words would bury a symbol that has none, however near it is.
  const first = places.findIndex(({ hit }) => hit === added[0] && hit.lexical === 0);
  if (first >= NEAREST_PLACE) places.splice(NEAREST_PLACE - 1, 0, ...places.splice(first, 1));
  const paths = new Set([...new Set(places.map(({ hit }) => hit.path))].slice(0, max_files));
  const kept = places.filter(({ hit }) => paths.has(hit.path));
  return {
    ...list,
    units: kept.map(({ hit: { path, unit } }) => ({ path, unit })),
    scores: kept.map(({ score }) => score),
    files_left_out: Math.max(list.files_left_out, files.size - paths.size),
  };
}
