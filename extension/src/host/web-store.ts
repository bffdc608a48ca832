// The agent's work, kept in the extension's own storage, which in a browser outlasts a reload.
import * as vscode from "vscode";
import type { StoredRecord, WorkStore } from "../../../sdk/src/hosts/work-store.js";
import { nameOf } from "../../../sdk/src/services/work/record.js";

const { fs } = vscode.workspace;

async function unlessAbsent<T>(work: Thenable<T>, otherwise: T): Promise<T> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof vscode.FileSystemError && error.code === "FileNotFound") return otherwise;
    throw error;
  }
}

/** A browser's storage writes a file whole or not at all. */
export class WebWorkStore implements WorkStore {
  readonly #name: Promise<string>;

  constructor(
    readonly storage: vscode.Uri,
    id: string,
  ) {
    this.#name = nameOf(id).then((hash) => `work${hash}`);
  }

  async read(shelf: string, name: string): Promise<Uint8Array | null> {
    return unlessAbsent<Uint8Array | null>(fs.readFile(await this.#uri(shelf, name)), null);
  }

  async write(shelf: string, name: string, bytes: Uint8Array): Promise<void> {
    await fs.writeFile(await this.#uri(shelf, name), bytes);
  }

  async remove(shelf: string, name: string): Promise<void> {
    await unlessAbsent(fs.delete(await this.#uri(shelf, name)), undefined);
  }

  async list(shelf: string): Promise<StoredRecord[]> {
    const entries = await unlessAbsent(fs.readDirectory(await this.#uri(shelf)), []);
    const described = entries.map(async ([name]) => {
      const stats = await unlessAbsent(fs.stat(await this.#uri(shelf, name)), undefined);
      return stats ? [{ name, size: stats.size, time: stats.mtime }] : [];
    });
    return (await Promise.all(described)).flat();
  }

  async setAside(shelf: string): Promise<string> {
    const aside = await this.#uri(`${shelf}.damaged`);
    await unlessAbsent(fs.rename(await this.#uri(shelf), aside, { overwrite: true }), undefined);
    return String(aside);
  }

  /** The browser frees the lock of a tab that is gone. */
  async lock(waitMs: number): Promise<(() => void) | undefined> {
    const name = await this.#name;
    return new Promise((resolve) => {
      const hold = (): Promise<void> => new Promise((unlock) => resolve(() => unlock()));
      navigator.locks.request(name, { signal: AbortSignal.timeout(waitMs) }, hold).catch(() => resolve(undefined));
    });
  }

  async #uri(...inside: string[]): Promise<vscode.Uri> {
    return vscode.Uri.joinPath(this.storage, await this.#name, ...inside);
  }
}
