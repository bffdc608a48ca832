// Reads what a server sends, none of which is trusted to have the shape that LSP gives it.
import { isAbsolute, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { Location, LocationLink, type Position, Range, TextDocumentEdit, TextEdit } from "vscode-languageserver-types";
import type { ServerEdit, ServerPlace } from "../../../../wasm/bindings.js";
import type { ServerDiagnostic } from "../../language-server-host.js";

function nonsense(): never {
  throw new Error("its answer does not have the form that LSP demands");
}

export function fieldOf(value: unknown, name: string): unknown {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>)[name] : undefined;
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : nonsense();
}

export function pathOf(root: string, uri: unknown): string {
  try {
    const path = relative(root, fileURLToPath(String(uri)));
    return isAbsolute(path) ? `../${path}` : path.replaceAll(sep, "/");
  } catch {
    return `../${uri}`;
  }
}

function placeOf(root: string, uri: string, { line, character }: Position): ServerPlace {
  return Number.isInteger(line + character) ? { path: pathOf(root, uri), line, character } : nonsense();
}

export function readPlaces(root: string, reply: unknown): ServerPlace[] {
  return [reply ?? []].flat().map((item: unknown) => {
    if (LocationLink.is(item)) return placeOf(root, item.targetUri, item.targetSelectionRange.start);
    return Location.is(item) ? placeOf(root, item.uri, item.range.start) : nonsense();
  });
}

export function readEdits(root: string, reply: unknown): ServerEdit[] {
  const inFile = (uri: string, edits: unknown): ServerEdit[] =>
    listOf(edits).map((edit) => {
      if (!TextEdit.is(edit)) return nonsense();
      return {
        start: placeOf(root, uri, edit.range.start),
        end: placeOf(root, uri, edit.range.end),
        text: edit.newText,
      };
    });
  const [ordered, byUri] = [fieldOf(reply, "documentChanges"), fieldOf(reply, "changes")];
  if (!ordered) return Object.entries(byUri ?? {}).flatMap(([uri, edits]) => inFile(uri, edits));
  return listOf(ordered).flatMap((change) => {
    if (TextDocumentEdit.is(change)) return inFile(change.textDocument.uri, change.edits);
    throw new Error("the rename would move, make or delete files; use move_file");
  });
}

/** Without the hints and notes. */
export function readDiagnostics(items: unknown): ServerDiagnostic[] {
  return listOf(items).flatMap((item): ServerDiagnostic[] => {
    const [range, message, code, source] = ["range", "message", "code", "source"].map((name) => fieldOf(item, name));
    if (!Range.is(range) || typeof message !== "string") return nonsense();
    const level = fieldOf(item, "severity") ?? 1;
    if (level === 3 || level === 4) return [];
    const prefix = typeof code === "number" && /^(ts|typescript)$/.test(String(source)) ? "TS" : "";
    const severity = level === 2 ? "warning" : "error";
    return [{ line: range.start.line + 1, severity, code: `${prefix}${code ?? source ?? ""}`, message }];
  });
}
