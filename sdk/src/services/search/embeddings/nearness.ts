// How near each symbol is to a query, on a scale that does not depend on the model.
import { TimeSlicer } from "../../../base/scheduling.js";
import type { CatalogFile } from "./catalog.js";
import { cosine, type Vector } from "./vector.js";
import type { VectorCache } from "./vector-cache.js";

export interface NearFile {
  path: string;
  prior: number;
  units: number[];
  /** For each unit: 1 for the nearest in scope, 0 for one no nearer than the average, and NaN without a vector. */
  nearness: number[];
}

export async function nearness(
  files: CatalogFile[],
  cache: VectorCache,
  query: Vector,
  signal: AbortSignal | undefined,
): Promise<NearFile[]> {
  const slicer = new TimeSlicer(signal);
  const near: NearFile[] = [];
  let [sum, count, best] = [0, 0, 0];
  const compare = (key: number): number => {
    const vector = cache.get(key);
    // Another search may have found that the model has changed.
    if (vector?.values.length !== query.values.length) return Number.NaN;
    const similarity = cosine(query, vector);
    sum += similarity;
    count++;
    best = Math.max(best, similarity);
    return similarity;
  };
  for (const { path, prior, units, keys } of files) {
    near.push({ path, prior, units, nearness: keys.map(compare) });
    await slicer.yieldIfDue();
  }
  // One unrelated symbol is counted in, so that the only symbol of a scope is above the average.
  const mean = Math.max(sum / (count + 1), 0);
  const range = best - mean || 1;
  for (const file of near) file.nearness = file.nearness.map((similarity) => Math.max((similarity - mean) / range, 0));
  return near;
}
