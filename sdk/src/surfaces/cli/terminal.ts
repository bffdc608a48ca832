// Colour and progress, on a terminal only.
import type { Progress } from "../../base/call.js";

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
const PROGRESS_INTERVAL_MS = 100;

type Stream = NodeJS.WriteStream;
export type Style = keyof typeof STYLES;

function hasColour(stream: Stream): boolean {
  const { FORCE_COLOR, NO_COLOR, TERM } = process.env;
  if (FORCE_COLOR !== undefined) return FORCE_COLOR !== "0" && FORCE_COLOR !== "false";
  return Boolean(stream.isTTY) && !NO_COLOR && TERM !== "dumb";
}

/** A file could hold escape sequences that drive the terminal, so control characters are shown as their symbols. */
function harmless(text: string): string {
  return text.replace(/(?![\t\n]|\r\n|\r$)\p{Cc}/gu, (control) =>
    control < " " ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : "\ufffd",
  );
}

export function print(text: string, style?: Style, stream: Stream = process.stdout): void {
  const shown = stream.isTTY ? harmless(text) : text;
  stream.write(style && hasColour(stream) ? `\x1b[${STYLES[style]}m${shown}\x1b[0m\n` : `${shown}\n`);
}

/** Prints a unified diff, or text that holds one. Counting a hunk's lines tells a removed `-- x` from a header. */
export function printDiff(text: string): void {
  let left = 0;
  for (const line of text.replace(/\n$/, "").split("\n")) {
    const hunk = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/.exec(line);
    if (hunk) {
      left = Number(hunk[1] ?? 1) + Number(hunk[2] ?? 1);
      print(line, "cyan");
    } else if (left > 0 && /^[-+ ]/.test(line)) {
      left -= line.startsWith(" ") ? 2 : 1;
      print(line, line.startsWith("+") ? "green" : line.startsWith("-") ? "red" : undefined);
    } else {
      print(line, /^(diff --git|---|\+\+\+) /.test(line) ? "bold" : undefined);
    }
  }
}

/** One line on standard error that is drawn over, and wiped before the result. */
export class ProgressLine {
  #drawnAt: number | undefined;

  readonly update = ({ message, done, total }: Progress): void => {
    const { stderr } = process;
    const now = performance.now();
    if (!stderr.isTTY || process.env.TERM === "dumb") return;
    if (this.#drawnAt !== undefined && now - this.#drawnAt < PROGRESS_INTERVAL_MS) return;
    this.#drawnAt = now;
    const count = done === undefined ? "" : ` ${done}${total === undefined ? "" : `/${total}`}`;
    const line = harmless(`${message}${count}`.replace(/\s+/g, " "));
    stderr.write(`\r\x1b[K${line.slice(0, (stderr.columns || 80) - 1)}`);
  };

  clear(): void {
    if (this.#drawnAt !== undefined) process.stderr.write("\r\x1b[K");
    this.#drawnAt = undefined;
  }
}
