// The smallest replacements that turn one text into another, so that cursors and folds stay where they are.
import { type Change, diffLines, diffWordsWithSpace } from "diff";

export interface Replacement {
  start: number;
  end: number;
  text: string;
}

/** Texts that differ in more lines or words than this are replaced whole. */
const LIMIT = { maxEditLength: 2000 };

type Split = (before: string, after: string, limit: typeof LIMIT) => Change[] | undefined;

function narrowed(whole: Replacement, before: string, split: Split): Replacement[] {
  const parts = split(before.slice(whole.start, whole.end), whole.text, LIMIT);
  if (!parts) return [whole];
  const found: Replacement[] = [];
  let offset = whole.start;
  for (const { value, added, removed } of parts) {
    const end = added ? offset : offset + value.length;
    if (added || removed) {
      const last = found.at(-1)?.end === offset ? found.pop() : undefined;
      found.push({ start: last?.start ?? offset, end, text: (last?.text ?? "") + (added ? value : "") });
    }
    offset = end;
  }
  return found;
}

export function replacements(before: string, after: string): Replacement[] {
  const lines = narrowed({ start: 0, end: before.length, text: after }, before, diffLines);
  return lines.flatMap((part) => narrowed(part, before, diffWordsWithSpace));
}
