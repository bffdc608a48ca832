// The editor's own providers, as language servers. They see only the text that the editor holds.
import * as vscode from "vscode";
import type {
  LanguageServer,
  LanguageServerHost,
  ServerDiagnostic,
  ServerQueries,
  ServerRequest,
  ServerView,
} from "../../../sdk/src/hosts/language-server-host.js";
import type { ServerEdit, ServerPlace } from "../../../sdk/wasm/bindings.js";
import { publishedErrors, Reports } from "../diagnostics/published.js";
import { hasTsServer, isNativeTypeScript, typeScriptErrors } from "../diagnostics/typescript.js";
import { until } from "../wait.js";
import type { Folders } from "./folders.js";

/** How long an open document may take to show what was written to its file. */
const RELOAD_MS = 2000;
const COLD_START_MS = 60_000;

const withPlainLines = (text: string): string => text.replace(/\r\n?/g, "\n");

class Providers implements LanguageServer {
  readonly name = "VS Code";
  readonly drafts = "none";

  constructor(readonly folders: Folders) {}

  async show({ shown, signal }: ServerView): Promise<ServerQueries> {
    const reports = new Reports();
    signal.addEventListener("abort", () => reports.dispose());
    for (const [path, { text, language }] of shown) {
      if (text === null || language === undefined) continue;
      const document = await this.#open(path);
      const isInStep = (): boolean => withPlainLines(document.getText()) === withPlainLines(text);
      if (!(await until(isInStep, vscode.workspace.onDidChangeTextDocument, RELOAD_MS))) {
        throw new Error(`it sees only what is written, and ${path} differs; make this change in a call of its own`);
      }
    }
    return {
      diagnostics: (path) => this.#diagnostics(path, reports),
      references: (place) => this.#places("vscode.executeReferenceProvider", place),
      definitions: (place) => this.#places("vscode.executeDefinitionProvider", place),
      rename: (place, newName) => this.#rename(place, newName),
    };
  }

  #open(path: string): Thenable<vscode.TextDocument> {
    return vscode.workspace.openTextDocument(this.folders.uriOf(path));
  }

  async #diagnostics(path: string, reports: Reports): Promise<ServerDiagnostic[]> {
    const [document, deadline] = [await this.#open(path), Date.now() + COLD_START_MS];
    const found = await (hasTsServer(path)
      ? typeScriptErrors(document, deadline)
      : reports.errorsOf(document, deadline));
    // Errors that stand are worth having, though their absence shows nothing.
    const problems = "problems" in found ? found.problems : publishedErrors(document);
    if ("unknown" in found && problems.length === 0) throw new Error(found.unknown);
    return problems.map(({ line, code, message }) => ({ line, severity: "error", code, message }));
  }

  async #ask<T>(command: string, { path, line, character }: ServerPlace, ...more: unknown[]): Promise<T | undefined> {
    // Until TypeScript can give a file's errors, it gives partial answers without saying so.
    if (hasTsServer(path)) {
      const found = await typeScriptErrors(await this.#open(path), Date.now() + COLD_START_MS);
      if ("unknown" in found) throw new Error(found.unknown);
    }
    return vscode.commands.executeCommand<T>(
      command,
      this.folders.uriOf(path),
      new vscode.Position(line, character),
      ...more,
    );
  }

  async #placeOf(uri: vscode.Uri, { line, character }: vscode.Position): Promise<ServerPlace> {
    return { path: (await this.folders.pathOf(uri)) ?? `../${uri}`, line, character };
  }

  async #places(command: string, place: ServerPlace): Promise<ServerPlace[]> {
    const found = (await this.#ask<(vscode.Location | vscode.LocationLink)[]>(command, place)) ?? [];
    return Promise.all(
      found.map((it) =>
        "uri" in it
          ? this.#placeOf(it.uri, it.range.start)
          : this.#placeOf(it.targetUri, (it.targetSelectionRange ?? it.targetRange).start),
      ),
    );
  }

  async #rename(place: ServerPlace, newName: string): Promise<ServerEdit[]> {
    const edit = await this.#ask<vscode.WorkspaceEdit>("vscode.executeDocumentRenameProvider", place, newName);
    const edits = (edit?.entries() ?? []).flatMap(([uri, inFile]) =>
      inFile.map((it) => ({ uri, range: it.range, text: it.newText })),
    );
    return Promise.all(
      edits.map(async ({ uri, range, text }) => ({
        start: await this.#placeOf(uri, range.start),
        end: await this.#placeOf(uri, range.end),
        text,
      })),
    );
  }
}

export class EditorLanguageServers implements LanguageServerHost {
  readonly #providers: Providers;

  constructor(readonly folders: Folders) {
    this.#providers = new Providers(folders);
  }

  /** Text that is not written, as in a dry run, goes to the project's own server. */
  find(request: ServerRequest): LanguageServer | string {
    // The native TypeScript reports only on files that have a tab.
    const prefersOwn = isNativeTypeScript() && /^(java|type)script/.test(request.language);
    if (!request.needsDrafts && !prefersOwn) return this.#providers;
    const [only, ...others] = this.folders.stores;
    const own = others.length === 0 ? only?.host.languageServers?.find(request) : undefined;
    if (!request.needsDrafts) return typeof own === "object" ? own : this.#providers;
    return (
      own ??
      "VS Code's language services see only what is written; make the edit with check_types, and undo it if need be"
    );
  }
}
