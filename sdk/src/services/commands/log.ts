// One stream's cleaned output: in a file up to a cap, and past the cap only its end, in memory.

import type { LogFile } from "../../hosts/command-host.js";
import { isInsideCharacter, NEWLINE } from "./cleaner.js";

export const LOG_CAP_MIB = 64;
export const TAIL_BYTES = 256 * 1024;
const PIECE_BYTES = 1024 * 1024;

/** A stretch of the log. If the piece before it ended inside a line, that is its first line too. */
export interface Piece {
  bytes: Uint8Array;
  firstLine: number;
}

function countNewlines(bytes: Uint8Array): number {
  let count = 0;
  for (let index = 0; index < bytes.length; index++) if (bytes[index] === NEWLINE) count++;
  return count;
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function decode(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

export class Log {
  size = 0;
  /** How much of it is in the file. */
  stored = 0;
  newlines = 0;
  #storedNewlines = 0;
  #endsInsideLine = false;
  /** Where each piece of the file begins. */
  readonly #pieces = [{ offset: 0, firstLine: 1 }];
  #overflow: Uint8Array | undefined;
  #overflowLength = 0;

  constructor(
    readonly file: LogFile,
    readonly hasRoom: (bytes: number) => boolean,
  ) {}

  get lineCount(): number {
    return this.newlines + (this.#endsInsideLine ? 1 : 0);
  }

  /** The first and last of the lines that were not kept whole. */
  get lost(): [number, number] | undefined {
    if (this.stored + this.#overflowLength === this.size) return undefined;
    return [this.#storedNewlines + 1, this.end(this.#overflowLength).firstLine];
  }

  /** Takes whole characters, and fewer than `TAIL_BYTES` at a time. */
  append(bytes: Uint8Array): void {
    const fits = !this.#overflow && this.stored + bytes.length <= LOG_CAP_MIB * 1024 * 1024;
    const isStored = fits && this.hasRoom(bytes.length) && this.file.append(bytes);
    this.size += bytes.length;
    this.newlines += countNewlines(bytes);
    this.#endsInsideLine = bytes.at(-1) !== NEWLINE;
    if (isStored) this.#noteStored();
    else this.#keepInMemory(bytes);
  }

  /** At most `length` bytes from the start. The last character may be cut. */
  start(length: number): Uint8Array {
    if (this.stored + this.#overflowLength < this.size) return this.file.read(0, Math.min(length, this.stored));
    return this.#read(0, Math.min(length, this.size));
  }

  /** At most `length` bytes from the end, of which `TAIL_BYTES` are always there. */
  end(length: number): Piece {
    const last = this.#read(Math.max(this.size - length, 0), this.size);
    let skipped = 0;
    while (length < this.size && skipped < 3 && isInsideCharacter(last[skipped])) skipped++;
    return { bytes: last.subarray(skipped), firstLine: this.newlines - countNewlines(last) + 1 };
  }

  /** All that is kept, from the piece that holds the start of `line`. */
  *piecesFrom(line: number): Generator<Piece> {
    for (const [index, { offset, firstLine }] of this.#pieces.entries()) {
      const next = this.#pieces[index + 1] ?? { offset: this.stored, firstLine: this.#storedNewlines + 1 };
      if (next.firstLine >= line) yield { bytes: this.file.read(offset, next.offset - offset), firstLine };
    }
    if (this.#overflow) yield this.end(this.#overflowLength);
  }

  #noteStored(): void {
    this.stored = this.size;
    this.#storedNewlines = this.newlines;
    const pieceSize = this.stored - (this.#pieces.at(-1)?.offset ?? 0);
    if (pieceSize >= PIECE_BYTES * (this.#endsInsideLine ? 2 : 1)) {
      this.#pieces.push({ offset: this.stored, firstLine: this.newlines + 1 });
    }
  }

  #keepInMemory(bytes: Uint8Array): void {
    this.#overflow ??= new Uint8Array(2 * TAIL_BYTES);
    if (this.#overflowLength + bytes.length > this.#overflow.length) {
      this.#overflow.copyWithin(0, this.#overflowLength - TAIL_BYTES, this.#overflowLength);
      this.#overflowLength = TAIL_BYTES;
    }
    this.#overflow.set(bytes, this.#overflowLength);
    this.#overflowLength += bytes.length;
  }

  /** The range must hold nothing that was lost. */
  #read(start: number, end: number): Uint8Array {
    const onDisk = this.file.read(start, Math.max(Math.min(end, this.stored) - start, 0));
    if (!this.#overflow || end <= this.stored) return onDisk;
    const base = this.size - this.#overflowLength;
    return joined(onDisk, this.#overflow.subarray(Math.max(start - base, 0), end - base));
  }
}

function joined(first: Uint8Array, second: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(first.length + second.length);
  bytes.set(first);
  bytes.set(second, first.length);
  return bytes;
}
