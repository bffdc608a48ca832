// Turns what a program wrote for a terminal into plain lines. It works on bytes in one fixed buffer,
// so that memory stays flat however much passes through.

const CAPACITY = 32 * 1024;
/** The last lines stay in the buffer, where a progress display can still redraw them. */
const HELD = 4 * 1024;

const BELL = 0x07;
const BACKSPACE = 0x08;
export const NEWLINE = 0x0a;
const RETURN = 0x0d;
const ESCAPE = 0x1b;
const SPACE = 0x20;

type State = "text" | "escape" | "sequence" | "string";

export function isInsideCharacter(byte: number | undefined): boolean {
  return byte !== undefined && (byte & 0xc0) === 0x80;
}

export class Cleaner {
  readonly #buffer = new Uint8Array(CAPACITY);
  #length = 0;
  #state: State = "text";
  /** The number in the control sequence being read. */
  #argument = 0;
  /** The cursor is back at the margin, so the next text replaces the line. */
  #isAtMargin = false;

  /** `emit` gets whole lines, or whole characters of a very long one. The bytes are valid only during the call. */
  constructor(readonly emit: (bytes: Uint8Array) => void) {}

  write(bytes: Uint8Array): void {
    let index = 0;
    while (index < bytes.length) {
      if (this.#length === CAPACITY) this.#makeRoom();
      const copied = this.#state === "text" && !this.#isAtMargin ? this.#copyText(bytes, index) : 0;
      if (copied > 0) index += copied;
      else this.#step(bytes[index++] ?? 0);
    }
  }

  /** What is not emitted yet. */
  pending(): Uint8Array {
    return this.#buffer.subarray(0, this.#length);
  }

  flushLines(): void {
    this.#release(this.#lineStart(this.#length));
  }

  flushAll(): void {
    this.#release(this.#length);
  }

  #copyText(bytes: Uint8Array, start: number): number {
    const limit = Math.min(bytes.length, start + CAPACITY - this.#length);
    const buffer = this.#buffer;
    let length = this.#length;
    for (let index = start; index < limit; index++) {
      const byte = bytes[index] ?? 0;
      if (byte < SPACE && (byte === ESCAPE || byte === RETURN || byte === BACKSPACE || byte === BELL)) break;
      buffer[length++] = byte;
    }
    const copied = length - this.#length;
    this.#length = length;
    return copied;
  }

  #step(byte: number): void {
    // A sequence that was never finished must not swallow the lines after it.
    if (byte === NEWLINE) {
      this.#state = "text";
      this.#isAtMargin = false;
    }
    if (byte === ESCAPE) this.#state = "escape";
    else if (this.#state === "text") this.#text(byte);
    else if (this.#state === "escape") this.#afterEscape(byte);
    else if (this.#state === "sequence") this.#inSequence(byte);
    else if (byte === BELL) this.#state = "text";
  }

  #text(byte: number): void {
    if (byte === RETURN) this.#isAtMargin = true;
    else if (byte === BACKSPACE) {
      if (this.#length > 0 && this.#buffer[this.#length - 1] !== NEWLINE) this.#length = this.#lastCharacter();
    } else if (byte !== BELL) {
      if (this.#isAtMargin) this.#eraseLine();
      this.#isAtMargin = false;
      this.#buffer[this.#length++] = byte;
    }
  }

  #afterEscape(byte: number): void {
    const character = String.fromCharCode(byte);
    this.#argument = 0;
    if (character === "[") this.#state = "sequence";
    else if ("]PX^_".includes(character)) this.#state = "string";
    else if (byte >= 0x30) this.#state = "text";
    if (byte >= 0x80) this.#text(byte);
  }

  #inSequence(byte: number): void {
    if (byte >= 0x30 && byte <= 0x39) this.#argument = Math.min(this.#argument * 10 + byte - 0x30, 1000);
    if (byte < 0x40) return;
    this.#state = "text";
    const command = String.fromCharCode(byte);
    if (byte >= 0x80) this.#text(byte);
    else if (command === "G" && this.#argument <= 1) this.#isAtMargin = true;
    else if (command === "K" && (this.#argument > 0 || this.#isAtMargin)) this.#eraseLine();
    else if (command === "A" || command === "F") this.#moveUp(Math.max(this.#argument, 1));
  }

  #moveUp(lines: number): void {
    for (let moved = 0; moved < lines; moved++) this.#length = Math.max(this.#lineStart(this.#length) - 1, 0);
    this.#isAtMargin = true;
  }

  #eraseLine(): void {
    this.#length = this.#lineStart(this.#length);
  }

  #lineStart(offset: number): number {
    return offset === 0 ? 0 : this.#buffer.lastIndexOf(NEWLINE, offset - 1) + 1;
  }

  #lastCharacter(): number {
    let start = this.#length - 1;
    while (start > Math.max(this.#length - 4, 0) && isInsideCharacter(this.#buffer[start])) start--;
    return start;
  }

  #makeRoom(): void {
    this.#release(this.#lineStart(CAPACITY - HELD) || this.#lineStart(CAPACITY) || this.#lastCharacter());
  }

  #release(count: number): void {
    if (count === 0) return;
    this.emit(this.#buffer.subarray(0, count));
    this.#buffer.copyWithin(0, count, this.#length);
    this.#length -= count;
  }
}
