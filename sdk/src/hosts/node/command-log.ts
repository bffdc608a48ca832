import { closeSync, openSync, readSync, rmSync, writeSync } from "node:fs";
import type { LogFile } from "../command-host.js";

/** A file that is made on the first write. The calls are synchronous, so a slow disk slows the command and queues nothing. */
export class DiskLog implements LogFile {
  #file: { path: string; descriptor: number } | undefined;
  #isRemoved = false;

  constructor(
    readonly newPath: () => string,
    readonly onRemove: () => void,
  ) {}

  append(bytes: Uint8Array): boolean {
    if (this.#isRemoved) return false;
    try {
      if (!this.#file) {
        const path = this.newPath();
        this.#file = { path, descriptor: openSync(path, "ax+", 0o600) };
      }
      return writeSync(this.#file.descriptor, bytes) === bytes.length;
    } catch {
      // The disk is full or the folder is gone. The command goes on, and reading its log says what is missing.
      return false;
    }
  }

  read(offset: number, length: number): Uint8Array {
    if (!this.#file || length === 0) return new Uint8Array();
    const bytes = new Uint8Array(length);
    return bytes.subarray(0, readSync(this.#file.descriptor, bytes, 0, length, offset));
  }

  remove(): void {
    this.#isRemoved = true;
    this.onRemove();
    if (!this.#file) return;
    closeSync(this.#file.descriptor);
    rmSync(this.#file.path, { force: true });
    this.#file = undefined;
  }
}
