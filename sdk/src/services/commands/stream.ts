// One output stream of a command, from raw bytes to a log and a bounded sample of it.

import { Cleaner, NEWLINE } from "./cleaner.js";
import { KeyLines, type Line } from "./key-lines.js";
import { decode, type Log, type Piece, TAIL_BYTES } from "./log.js";

const HEAD_BYTES = 128 * 1024;
const HEAD_LINES = 2000;
const TAIL_LINES = 4000;

/** Both ends of a stream and what was picked between them. Where numbers do not follow on, there is a cut. */
export interface Sample {
  lines: Line[];
  /** The text, if none of it was left out. */
  whole: string | undefined;
}

/** Leaves out a last character whose bytes have not all come. */
function decodeStart(bytes: Uint8Array): string {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes, { stream: true });
}

function linesOf(text: string): string[] {
  const lines = text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

function numbered(lines: string[], first: number): Line[] {
  return lines.map((text, index) => ({ number: first + index, text }));
}

export class OutputStream {
  readonly #cleaner = new Cleaner((bytes) => this.#accept(bytes));
  #keyLines: KeyLines | undefined = new KeyLines();

  constructor(
    readonly log: Log,
    readonly onLines: (bytes: Uint8Array) => void,
  ) {}

  write(bytes: Uint8Array): void {
    this.#cleaner.write(bytes);
  }

  flushLines(): void {
    this.#cleaner.flushLines();
  }

  /** The last sample. After it only the log grows, with what a background child writes. */
  finish(): Sample {
    this.#cleaner.flushAll();
    const sample = this.sample();
    this.#keyLines = undefined;
    return sample;
  }

  lineCount(): number {
    return this.#unfinishedLine() ? this.log.newlines + 1 : this.log.lineCount;
  }

  *piecesFrom(line: number): Generator<Piece> {
    this.flushLines();
    yield* this.log.piecesFrom(line);
    const rest = this.#unfinishedLine();
    if (rest) yield { bytes: new TextEncoder().encode(rest), firstLine: this.log.newlines + 1 };
  }

  sample(): Sample {
    this.flushLines();
    const { log } = this;
    const isWhole = log.size <= HEAD_BYTES + TAIL_BYTES;
    const end = log.end(isWhole ? log.size : TAIL_BYTES);
    const endText = decode(end.bytes) + this.#unfinishedLine();
    const endLines = linesOf(endText);
    const startLines = isWhole ? endLines : withoutCutLine(decodeStart(log.start(HEAD_BYTES)).split("\n"), -1);
    const head = numbered(startLines.slice(0, HEAD_LINES), 1);
    const last = (isWhole ? endLines.slice(head.length) : withoutCutLine(endLines, 0)).slice(-TAIL_LINES);
    const tailStart = end.firstLine + endLines.length - last.length;
    const middle = this.#keyLines?.between(head.length, tailStart) ?? [];
    return { lines: [...head, ...middle, ...numbered(last, tailStart)], whole: isWhole ? endText : undefined };
  }

  #unfinishedLine(): string {
    this.flushLines();
    return decodeStart(this.#cleaner.pending());
  }

  #accept(bytes: Uint8Array): void {
    // The rest of a line whose start is already logged is no line to pick.
    const isContinued = this.log.lineCount > this.log.newlines;
    const start = isContinued ? bytes.indexOf(NEWLINE) + 1 || bytes.length : 0;
    if (start < bytes.length) this.#keyLines?.scan(decode(bytes.subarray(start)), this.log.lineCount + 1);
    this.log.append(bytes);
    this.onLines(bytes);
  }
}

/** Drops the line that a cut went through, unless there is no other. */
function withoutCutLine(lines: string[], index: 0 | -1): string[] {
  return lines.length > 1 ? lines.toSpliced(index, 1) : lines;
}
