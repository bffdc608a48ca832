// The files as the user sees them: the disk, under the editor's unsaved buffers.
import * as vscode from "vscode";
import { ToolError } from "../../../sdk/src/base/errors.js";
import {
  type CommitOutcome,
  type DirectoryEntry,
  type DiskHost,
  type FileChange,
  type Host,
  hostErrors,
  MAX_FILE_BYTES,
  type Recovery,
  sameBytes,
} from "../../../sdk/src/hosts/host.js";
import type { IndexHost } from "../../../sdk/src/hosts/index-host.js";
import type { WorkStore } from "../../../sdk/src/hosts/work-store.js";
import { until } from "../wait.js";
import { type BufferChange, changeBuffers, restoreBuffers } from "./buffers.js";
import { bufferText, decode, encode, showing, survivesSaving } from "./encoding.js";
import type { Folders } from "./folders.js";
import { EditorLanguageServers } from "./language-servers.js";
import { below } from "./layout.js";
import { afterRollback } from "./rollback.js";
import { UsersWrites } from "./users-writes.js";

/** How long an open document may take to show what was written to its file. */
const RELOAD_MS = 5000;

interface OpenFile {
  path: string;
  document: vscode.TextDocument;
}

export class EditorHost implements Host {
  readonly roots: readonly string[];
  /** Sees each commit first, and stops it by throwing. */
  beforeCommit: ((changes: readonly FileChange[]) => Promise<void>) | undefined;
  readonly disk: DiskHost;
  readonly #usersWrites: UsersWrites;
  readonly #languageServers: EditorLanguageServers;
  readonly #paths = new WeakMap<vscode.TextDocument, Promise<string | undefined>>();

  constructor(
    readonly folders: Folders,
    readonly indexing: IndexHost,
    readonly openStore: (name: string) => WorkStore,
  ) {
    this.#usersWrites = new UsersWrites(folders);
    const { usersPaths } = this.#usersWrites;
    const isRemote = folders.stores.some(({ host }) => !host.commands);
    this.disk = { list: (path) => folders.list(path), read: (path) => folders.read(path), usersPaths, isRemote };
    this.roots = folders.roots;
    this.#languageServers = new EditorLanguageServers(folders);
  }

  get commands(): Host["commands"] {
    return vscode.workspace.isTrusted ? this.folders.commands : undefined;
  }

  get languageServers(): Host["languageServers"] {
    return vscode.workspace.isTrusted ? this.#languageServers : undefined;
  }

  /** A repository's own configuration can make git run programs. */
  get git(): Host["git"] {
    const git = vscode.workspace.isTrusted ? this.folders.git : undefined;
    if (!git) return undefined;
    return {
      unchanged: git.unchanged?.bind(git),
      readBlobs: git.readBlobs?.bind(git),
      changedSince: async (revision, scope, signal) => {
        const files = await git.changedSince(revision, scope, signal);
        // Git sees only the disk. A file that it does not list is, on disk, as the revision has it.
        for (const { path } of await this.unsaved()) {
          const isListed = files.some((file) => below(file.path, path) !== undefined);
          if (!isListed && below(scope, path) !== undefined) files.push({ path, bytes: await this.folders.read(path) });
        }
        return files;
      },
    };
  }

  get repositories(): Host["repositories"] {
    return this.folders.repositories;
  }

  get pathNames(): Host["pathNames"] {
    return this.folders.pathNames;
  }

  async readSaved(path: string): Promise<Uint8Array | null | undefined> {
    return (await this.#unsavedDocument(path)) ? this.folders.read(path) : undefined;
  }

  recover(isReadOnly: boolean): Promise<Recovery> {
    return this.folders.recover(isReadOnly);
  }

  resolve(path: string): Promise<string> {
    return this.folders.resolve(path);
  }

  prune(folder: string): Promise<void> {
    return this.folders.prune(folder);
  }

  modeOf(path: string): Promise<number | undefined> {
    return this.folders.modeOf(path);
  }

  async read(path: string): Promise<Uint8Array | null> {
    const document = await this.#unsavedDocument(path);
    // A clean document can lag behind its file, and has lost its mixed line endings.
    if (!document) return this.folders.read(path);
    const bytes = await encode(document.getText(), document.encoding);
    if (bytes.length > MAX_FILE_BYTES) throw hostErrors.tooLarge(path, bytes.length);
    return bytes;
  }

  async list(path: string): Promise<DirectoryEntry[] | null> {
    const entries = await this.folders.list(path);
    if (!entries) return null;
    const byName = new Map(entries.map((entry) => [entry.name, entry]));
    for (const { path: file, document } of await this.unsaved()) {
      const name = below(path, file);
      if (!name || name.includes("/")) continue;
      byName.set(name, { name, kind: "file", size: document.getText().length, stamp: "" });
    }
    return [...byName.values()];
  }

  /** An unsaved file changes in its buffer alone. Any other is written, so that no save action runs. */
  async commit(changes: readonly FileChange[]): Promise<CommitOutcome> {
    await this.beforeCommit?.(changes);
    const unsaved = await this.unsaved();
    const inBuffers: BufferChange[] = [];
    const onDisk: FileChange[] = [];
    for (const change of changes) {
      const documents = unsaved.filter((file) => file.path === change.path).map((file) => file.document);
      if (documents.length === 0) onDisk.push(change);
      else inBuffers.push(await this.#planBuffer(change, documents));
    }
    const edited = inBuffers.filter(({ before, after }) => before !== after);
    await changeBuffers(edited);
    try {
      const warnings = await this.#write(onDisk);
      for (const { path, document } of inBuffers) {
        if (!document.isDirty) continue;
        warnings.push(
          `${path} has the user's unsaved changes, so the edit is in the editor only: the buffer and the disk differ until the user saves, and commands see the disk.`,
        );
      }
      const dirty = inBuffers.filter(({ document }) => document.isDirty).map(({ path }) => path);
      return dirty.length > 0 ? { warnings, unsaved: dirty } : { warnings };
    } catch (error) {
      throw afterRollback(error, await restoreBuffers(edited));
    }
  }

  /** The files whose buffers differ from the disk. */
  unsaved(): Promise<OpenFile[]> {
    return this.#inWorkspace(vscode.workspace.textDocuments.filter((document) => document.isDirty));
  }

  async close(): Promise<void> {
    this.#usersWrites.dispose();
    await Promise.all([this.folders.close(), this.indexing.close()]);
  }

  /** The editor is asked each time, since the user may begin to type between two reads. */
  async #unsavedDocument(path: string): Promise<vscode.TextDocument | undefined> {
    for (const document of vscode.workspace.textDocuments)
      if (document.isDirty && (await this.#pathOf(document)) === path) return document;
    return undefined;
  }

  #pathOf(document: vscode.TextDocument): Promise<string | undefined> {
    const path = this.#paths.get(document) ?? this.folders.pathOf(document.uri);
    this.#paths.set(document, path);
    return path;
  }

  async #inWorkspace(documents: readonly vscode.TextDocument[]): Promise<OpenFile[]> {
    const files = documents.map(async (document): Promise<OpenFile[]> => {
      const path = await this.#pathOf(document);
      return path === undefined ? [] : [{ path, document }];
    });
    return (await Promise.all(files)).flat();
  }

  async #planBuffer(
    { path, before, after, mode }: FileChange,
    documents: vscode.TextDocument[],
  ): Promise<BufferChange> {
    const [document, twin] = documents;
    if (!document || twin || !after) {
      const cause = twin ? "in two editors, through a link" : "in the editor, which deleting or moving it would lose";
      const message = `The file has unsaved changes ${cause}. Nothing was changed; ask the user to save or revert it.`;
      throw new ToolError("conflict", message, { path });
    }
    if (mode !== undefined && mode !== (await this.modeOf(path))) {
      const message =
        "The file has unsaved changes, and a buffer has no mode. Nothing was changed; ask the user to save it.";
      throw new ToolError("conflict", message, { path });
    }
    const { encoding } = document;
    const text = document.getText();
    if (!before || !sameBytes(before, await encode(text, encoding))) throw hostErrors.changed(path);
    const saved = text.includes("\uFFFD") ? await this.folders.read(path) : null;
    if ((saved && !(await survivesSaving(saved, encoding))) || (await decode(before, encoding)) !== text) {
      const message = `The file has unsaved changes in the editor, whose encoding (${encoding}) cannot keep all of its characters. Nothing was changed; ask the user to reopen it in the right encoding.`;
      throw new ToolError("unsupported_encoding", message, { path });
    }
    return { path, document, before: text, after: await bufferText(document, path, before, after) };
  }

  /** Writes files, and waits for the editors that show them. Returns warnings. */
  async #write(changes: readonly FileChange[]): Promise<string[]> {
    if (changes.length === 0) return [];
    const open: (OpenFile & { isShown?: () => boolean })[] = [];
    for (const file of await this.#inWorkspace(vscode.workspace.textDocuments)) {
      const after = changes.find((change) => change.path === file.path)?.after;
      if (after !== undefined) open.push(after ? { ...file, isShown: await showing(file.document, after) } : file);
    }
    const typedIn = open.find(({ document }) => document.isDirty);
    if (typedIn) throw hostErrors.changed(typedIn.path);

    const behind = new Set(open.filter((file) => file.isShown));
    const note = (): void => {
      for (const file of behind) if (file.document.isClosed || file.isShown?.()) behind.delete(file);
    };
    const watching = vscode.workspace.onDidChangeTextDocument(note);
    try {
      const { warnings } = await this.folders.commit(changes);
      const hasSettled = (): boolean => {
        note();
        return [...behind].every(({ document }) => document.isDirty);
      };
      await until(hasSettled, vscode.workspace.onDidChangeTextDocument, RELOAD_MS);
      for (const { path, document } of behind) {
        warnings.push(
          document.isDirty
            ? `The user typed in ${path} just as it was written. The edit is on disk but not in the buffer, so the two differ; VS Code will offer to merge them on saving.`
            : `${path} is written, but its editor does not show the new text yet.`,
        );
      }
      return warnings;
    } finally {
      watching.dispose();
    }
  }
}
