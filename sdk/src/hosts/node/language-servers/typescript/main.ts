// A process that serves a project's own TypeScript 5 or 6 over the part of LSP that Symgraft uses.
// Tsserver learns of changes by watchers, some time later, and cannot be told that a file is gone. This can.
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import type * as TypeScript from "typescript";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Diagnostic, Location, Position, Range } from "vscode-languageserver-types";
import { FileChange } from "../file-change.js";
import { Files } from "./files.js";
import { Projects } from "./projects.js";

const MODULE_NOT_FOUND = [2307, 2792, 7016];

interface Params {
  textDocument: { uri: string; text: string };
  position: Position;
  contentChanges: { text: string }[];
  changes: { uri: string; type: number }[];
  uris: string[];
}

const ts: typeof TypeScript = createRequire(import.meta.url)(process.argv[2] ?? "typescript");
const fileOf = (uri: string): string => fileURLToPath(uri).replaceAll(process.platform === "win32" ? "\\" : "/", "/");
const files = new Files(ts);
const projects = new Projects(files, fileOf(pathToFileURL(".").href));
/** TypeScript's own lines end at more characters than LSP's. */
const documents = new WeakMap<TypeScript.SourceFile, TextDocument>();
/** An install or a build may supply it, in a folder of which nobody tells us. */
let lacksModule = false;

function documentOf(source: TypeScript.SourceFile): TextDocument {
  const document = documents.get(source) ?? TextDocument.create(source.fileName, "", 0, source.text);
  documents.set(source, document);
  return document;
}

function rangeOf(source: TypeScript.SourceFile, start = 0): Range {
  const position = documentOf(source).positionAt(start);
  return { start: position, end: position };
}

function show(uri: string, text: string | null | undefined): void {
  const file = fileOf(uri);
  const existed = files.exists(file);
  if (text === undefined) files.shown.delete(file);
  else files.shown.set(file, text);
  if (existed !== files.exists(file) || file.endsWith(".json")) projects.reload();
}

type Search = (service: TypeScript.LanguageService, file: string, offset: number) => readonly TypeScript.DocumentSpan[];

function locations({ textDocument, position }: Params, isEverywhere: boolean, search: Search): Location[] {
  const [file, all] = [fileOf(textDocument.uri), projects.ofShownFiles()];
  return (isEverywhere ? all : [projects.of(file)]).flatMap((project) => {
    const own = project.sourceOf(file);
    const spans = own ? search(project.service, file, documentOf(own).offsetAt(position)) : [];
    return spans.flatMap(({ fileName, textSpan }) => {
      const source = project.sourceOf(fileName);
      return source ? [{ uri: pathToFileURL(fileName).href, range: rangeOf(source, textSpan.start) }] : [];
    });
  });
}

function diagnostics(file: string): Diagnostic[] {
  const project = projects.of(file);
  const words = ({ messageText }: TypeScript.Diagnostic): string => ts.flattenDiagnosticMessageText(messageText, "\n");
  const [fault] = project.layout.errors;
  if (fault) throw new Error(`its tsconfig has an error, TS${fault.code}: ${words(fault)}`);
  return project.diagnostics(file).flatMap((it): Diagnostic[] => {
    lacksModule ||= MODULE_NOT_FOUND.includes(it.code);
    if (!it.file || it.category > ts.DiagnosticCategory.Error) return [];
    const severity = it.category === ts.DiagnosticCategory.Error ? 1 : 2;
    return [{ range: rangeOf(it.file, it.start), severity, code: it.code, source: "ts", message: words(it) }];
  });
}

const notifications: Record<string, (params: Params) => void> = {
  "textDocument/didOpen": ({ textDocument: { uri, text } }) => show(uri, text),
  "textDocument/didChange": ({ textDocument, contentChanges }) => show(textDocument.uri, contentChanges[0]?.text),
  "textDocument/didClose": ({ textDocument }) => show(textDocument.uri, undefined),
  "workspace/didChangeWatchedFiles"({ changes }) {
    if (changes.some(({ uri, type }) => type !== FileChange.changed || /\.(json|lock|yaml)$/.test(uri)))
      projects.reload();
  },
  /** The last word before each round of queries. */
  "symgraft/absent"({ uris }) {
    const absent = new Set(uris.map(fileOf));
    const isBack = ([file, text]: [string, string | null]): boolean => text === null && !absent.has(file);
    for (const [file] of [...files.shown].filter(isBack)) show(pathToFileURL(file).href, undefined);
    for (const uri of uris) show(uri, null);
    if (lacksModule) projects.reload();
    lacksModule = false;
    projects.touch();
    projects.ofShownFiles();
  },
};

const requests: Record<string, (params: Params) => unknown> = {
  initialize: () => ({ capabilities: { diagnosticProvider: {} } }),
  "textDocument/diagnostic": ({ textDocument }) => ({ kind: "full", items: diagnostics(fileOf(textDocument.uri)) }),
  "textDocument/definition": (params) =>
    locations(params, false, (service, file, offset) => service.getDefinitionAtPosition(file, offset) ?? []),
  "textDocument/references": (params) =>
    locations(params, true, (service, file, offset) => service.getReferencesAtPosition(file, offset) ?? []),
};

const connection = createMessageConnection(
  new StreamMessageReader(process.stdin),
  new StreamMessageWriter(process.stdout),
);
for (const [method, handle] of Object.entries(requests)) connection.onRequest(method, handle);
for (const [method, handle] of Object.entries(notifications)) connection.onNotification(method, handle);
connection.onClose(() => process.exit());
connection.listen();
