// Keeps what a server believes of the files in step with a view.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { ServerView } from "../../language-server-host.js";
import type { Connection } from "./connection.js";
import type { ServerSpec } from "./discovery.js";
import { FileChange } from "./file-change.js";

export class Documents {
  readonly #open = new Map<string, { text: string; version: number }>();
  #stamps: ServerView["stamps"] | undefined;
  #versions = 0;

  constructor(
    readonly root: string,
    readonly spec: ServerSpec,
    readonly connection: Connection,
  ) {}

  uriOf(path: string): string {
    return pathToFileURL(join(this.root, path)).href;
  }

  versionOf(path: string): number | undefined {
    return this.#open.get(path)?.version;
  }

  /** Closes the files that are no longer shown, or all. */
  close(kept: ServerView["shown"] = new Map()): void {
    for (const path of [...this.#open.keys()].filter((path) => typeof kept.get(path)?.text !== "string")) {
      this.connection.notify("textDocument/didClose", { textDocument: { uri: this.uriOf(path) } });
      this.#open.delete(path);
    }
  }

  reportChanges(stamps: ServerView["stamps"]): void {
    const old = this.#stamps ?? stamps;
    this.#stamps = stamps;
    const changes = [...new Set([...old.keys(), ...stamps.keys()])].flatMap((path) => {
      const [was, is] = [old.get(path), stamps.get(path)];
      if (was === is && (is !== "" || old === stamps)) return [];
      const type = was === undefined ? FileChange.created : is === undefined ? FileChange.deleted : FileChange.changed;
      return [{ uri: this.uriOf(path), type }];
    });
    if (changes.length > 0) this.connection.notify("workspace/didChangeWatchedFiles", { changes });
  }

  open({ shown, stamps }: ServerView): void {
    const { languages, drafts } = this.spec;
    for (const [path, { language: languageId = "", text: given }] of shown) {
      // LSP cannot say that a file on disk is gone. An empty one is the nearest thing.
      const text = given ?? (drafts !== "all" && stamps.has(path) ? "" : null);
      const old = this.#open.get(path);
      if (text === null || text === old?.text || languages?.includes(languageId) === false) continue;
      const textDocument = { uri: this.uriOf(path), version: ++this.#versions };
      this.#open.set(path, { text, version: textDocument.version });
      if (old) this.connection.notify("textDocument/didChange", { textDocument, contentChanges: [{ text }] });
      else this.connection.notify("textDocument/didOpen", { textDocument: { ...textDocument, languageId, text } });
    }
    const uris = [...shown].filter(([, { text }]) => text === null).map(([path]) => this.uriOf(path));
    if (drafts === "all") this.connection.notify("symgraft/absent", { uris });
  }
}
