// Reads a command's log by range of lines or by pattern, a piece at a time.

import type { Output } from "../../base/call.js";
import { ToolError, throwIfCancelled } from "../../base/errors.js";
import { lineRange, plural, shorten, TEXT_LIMIT } from "../../base/text.js";
import type { StreamName } from "../../hosts/command-host.js";
import { STREAMS } from "../../hosts/command-host.js";
import type { CallContext } from "../session.js";
import { NEWLINE } from "./cleaner.js";
import type { Line } from "./key-lines.js";
import { decode, LOG_CAP_MIB, type Piece } from "./log.js";
import type { Run } from "./run.js";
import type { OutputStream } from "./stream.js";

const CONTENT_LIMIT = 100_000;
const MAX_CONTENT_LIMIT = 16 * 1024 * 1024;
/** Room in `text` for the headers and marks. */
const FRAME = 700;

export interface LogQuery {
  /** Without it, a range of lines is of stdout unless that is empty, and any other read is of both. */
  stream?: StreamName;
  /** A negative number counts from the end. */
  start_line?: number;
  end_line?: number;
  /** A regular expression. Matching lines come with their numbers. */
  pattern?: string;
  /** Raises the limits of `text` and `content`. */
  max_chars?: number;
}

export interface LogData {
  content: string;
  /** Whether `content` holds all that was asked for. */
  complete: boolean;
}

interface Section {
  name: StreamName;
  stream: OutputStream;
  first: number;
  last: number;
  lines: Line[];
  hasMore: boolean;
}

function streamsToRead(run: Run, { stream, start_line, end_line, pattern }: LogQuery): StreamName[] {
  if (stream) return [stream];
  const [first = "stdout", ...others] = STREAMS.filter((name) => run.streams[name].lineCount() > 0);
  return pattern || !(start_line || end_line) ? [first, ...others] : [first];
}

function fromLine({ bytes, firstLine }: Piece, line: number): Piece {
  let start = 0;
  for (let number = firstLine; number < line && start < bytes.length; number++) {
    start = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
  }
  return { bytes: bytes.subarray(start), firstLine: Math.max(firstLine, line) };
}

function* allLines({ bytes, firstLine }: Piece): Generator<Line> {
  for (let start = 0, number = firstLine; start < bytes.length; number++) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    yield { number, text: decode(bytes.subarray(start, end)) };
    start = end;
  }
}

async function matchingLines(piece: Piece, pattern: string, room: number, { session }: CallContext): Promise<Line[]> {
  // Each match takes three characters or more, so this many fill the room.
  const request = { bytes: piece.bytes, pattern, limit: Math.ceil(room / 3) + 1 };
  const matches = await session.engine.run((wasm) => wasm.search_log(request));
  // Lets timers and output through between the pieces of a long log.
  await new Promise((resolve) => setTimeout(resolve));
  return matches.map(({ index, text }) => ({
    number: piece.firstLine + index,
    text: `${piece.firstLine + index}: ${text}\n`,
  }));
}

/** Each line keeps its line ending. The last one may take the text past `limit`. */
async function collect(
  section: Section,
  pattern: string | undefined,
  limit: number,
  context: CallContext,
): Promise<void> {
  let room = limit;
  for (const whole of section.stream.piecesFrom(section.first)) {
    throwIfCancelled(context.signal);
    if (whole.firstLine > section.last && section.last > 0) return;
    const piece = fromLine(whole, section.first);
    for (const line of pattern ? await matchingLines(piece, pattern, room, context) : allLines(piece)) {
      if (line.number > section.last) return;
      section.hasMore = room <= 0;
      if (section.hasMore) return;
      const previous = section.lines.at(-1);
      if (previous?.number !== line.number) section.lines.push(line);
      else if (pattern) continue;
      else previous.text += line.text;
      room -= line.text.length;
    }
  }
}

function lostLines({ stream, first, last }: Section): [number, number] | undefined {
  const lost = stream.log.lost;
  return lost && lost[0] <= last && lost[1] >= first ? lost : undefined;
}

function render(section: Section, limit: number): { text: string; isCut: boolean } {
  const lost = lostLines(section);
  let lostMark =
    lost &&
    `[lines ${lineRange(...lost)} were not kept: a log holds ${LOG_CAP_MIB} MiB, or what there is room for, and its end]\n`;
  let text = "";
  for (const line of section.lines) {
    if (lost && lostMark && line.number >= lost[1]) {
      text += text === "" || text.endsWith("\n") ? lostMark : `\n${lostMark}`;
      lostMark = undefined;
    }
    if (text.length + line.text.length > limit) {
      const mark = text
        ? `[cut: continue with stream ${section.name}, start_line ${line.number}]`
        : `${shorten(line.text, limit)}\n[cut inside line ${line.number}: raise max_chars, or give a pattern]`;
      return { text: text + mark, isCut: true };
    }
    text += line.text;
  }
  const next = (section.lines.at(-1)?.number ?? 0) + 1;
  const mark = section.hasMore ? `[cut: continue with stream ${section.name}, start_line ${next}]` : (lostMark ?? "");
  return { text: text + mark, isCut: mark !== "" || lost !== undefined };
}

function header({ name, stream, first, last, lines, hasMore }: Section, pattern: string | undefined): string {
  const total = stream.lineCount();
  if (pattern) return `${name}, ${plural(total, "line")}; ${hasMore ? "over " : ""}${lines.length} matching:`;
  return first > last
    ? `${name} has ${plural(total, "line")}.`
    : `${name}, lines ${lineRange(first, last)} of ${total}:`;
}

function joinedLines(texts: string[]): string {
  return texts
    .filter(Boolean)
    .reduce((all, text) => (all === "" || all.endsWith("\n") ? all + text : `${all}\n${text}`), "");
}

export async function readLog(
  run: Run,
  query: LogQuery,
  headline: string,
  context: CallContext,
): Promise<Output<LogData>> {
  const { start_line = 1, end_line = 0, pattern, max_chars = TEXT_LIMIT } = query;
  if (end_line > 0 && start_line > end_line) {
    throw new ToolError("invalid_input", "`start_line` is after `end_line`. Swap them, or leave one out.");
  }
  const names = streamsToRead(run, query);
  const contentLimit = Math.min(Math.max(CONTENT_LIMIT, max_chars), MAX_CONTENT_LIMIT) / names.length;
  const sections: Section[] = [];
  for (const name of names) {
    const stream = run.streams[name];
    const total = stream.lineCount();
    const first = Math.max(start_line < 0 ? total + start_line + 1 : start_line, 1);
    const last = end_line > 0 ? Math.min(end_line, total) : total;
    const section = { name, stream, first, last, lines: [], hasMore: false };
    await collect(section, pattern, contentLimit, context);
    sections.push(section);
  }
  const contents = sections.map((section) => render(section, contentLimit));
  const filled = Math.max(sections.filter((section) => section.lines.length > 0).length, 1);
  const shown = sections.flatMap((section) => [
    header(section, pattern),
    render(section, Math.floor((max_chars - FRAME) / filled)).text,
  ]);
  return {
    text: joinedLines([headline, ...shown]).trimEnd(),
    content: joinedLines(contents.map((content) => content.text)),
    complete: !contents.some((content) => content.isCut),
  };
}
