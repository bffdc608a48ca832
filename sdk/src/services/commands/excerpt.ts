// What a caller is shown of a stream: its head, its tail, and the failures between them.
import { lineRange, shorten } from "../../base/text.js";
import type { Line } from "./key-lines.js";
import type { Sample } from "./stream.js";

const HEAD_SHARE = 0.25;
const FAILURES_SHARE = 0.35;
const LINE_LENGTH = 600;
/** Room for the mark of one cut. */
const MARK_LENGTH = 40;
const FAILURE_LINES = 4;

/** From the surest sign of a failure to the weakest. */
const FAILURE_SIGNS = [
  /^\s*(?:not ok \d|[✖●] |FAIL|E {3})|error TS\d|panicked at|^error\[/,
  /(?:Error|Exception|ERROR|FATAL)\b|FAIL|^\s*(?:error|fatal)\b/,
];

function bothEnds(text: string, length: number): string {
  if (text.length <= length) return text;
  const end = text.slice(-Math.ceil(length / 3)).replace(/^[\udc00-\udfff]/, "");
  return `${shorten(text, length - end.length - 7)}[cut]…${end}`;
}

function withCutsMarked(lines: Line[]): string {
  const marked = lines.flatMap(({ number, text }, index) => {
    const expected = (lines[index - 1]?.number ?? 0) + 1;
    if (number === expected) return [text];
    return [`[cut: ${number < expected ? `inside line ${number}` : `lines ${lineRange(expected, number - 1)}`}]`, text];
  });
  return marked.join("\n");
}

/** At most `limit` characters, which should be some hundreds or more. */
export function excerpt({ lines, whole }: Sample, limit: number): string {
  if (whole !== undefined && whole.length <= limit) return whole;
  const lineLength = Math.min(LINE_LENGTH, Math.floor(limit * HEAD_SHARE) - 1);
  const shown = new Map<number, Line>();
  let used = 2 * MARK_LENGTH;
  /** Shows lines that follow on from `start` while they fit. */
  const show = (start: number, step: 1 | -1, count: number, allowed: number): void => {
    for (let taken = 0, index = start; taken < count; taken++, index += step) {
      const line = lines[index];
      if (!line || (taken > 0 && lines[index - step]?.number !== line.number - step)) return;
      if (shown.has(index)) continue;
      const text = bothEnds(line.text, lineLength);
      const isApart = step === 1 && taken === 0 && index > 0 && lines[index - 1]?.number !== line.number - 1;
      const cost = text.length + 1 + (isApart || (step === 1 && index > 0 && !shown.has(index - 1)) ? MARK_LENGTH : 0);
      if (used + cost > allowed) return;
      shown.set(index, { number: line.number, text });
      used += cost;
    }
  };
  show(0, 1, lines.length, used + limit * HEAD_SHARE);
  const allowed = used + limit * FAILURES_SHARE;
  for (const sign of FAILURE_SIGNS) {
    for (const [index, { text }] of lines.entries()) {
      if (used < allowed - MARK_LENGTH && sign.test(text.slice(0, LINE_LENGTH))) show(index, 1, FAILURE_LINES, allowed);
    }
  }
  show(lines.length - 1, -1, lines.length, limit);
  return withCutsMarked([...shown].sort(([a], [b]) => a - b).map(([, line]) => line));
}

/** The sample as the engine's readers take it. Long lines stay whole, since a report may be one line. */
export function asText({ lines }: Sample): string {
  return withCutsMarked(lines);
}
