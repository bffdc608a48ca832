// Between an editor's text and the bytes that saving it would write.
import * as vscode from "vscode";
import { ToolError } from "../../../sdk/src/base/errors.js";
import { sameBytes } from "../../../sdk/src/hosts/host.js";

export async function encode(text: string, encoding: string): Promise<Uint8Array> {
  return encoding === "utf8" ? new TextEncoder().encode(text) : vscode.workspace.encode(text, { encoding });
}

export async function decode(bytes: Uint8Array, encoding: string): Promise<string> {
  return encoding === "utf8" ? new TextDecoder().decode(bytes) : vscode.workspace.decode(bytes, { encoding });
}

/** A buffer has one kind of line ending. */
function withLineEnding(text: string, document: vscode.TextDocument): string {
  return text.replace(/\r\n|\r|\n/g, document.eol === vscode.EndOfLine.CRLF ? "\r\n" : "\n");
}

/** A test of whether a document shows these bytes. */
export async function showing(document: vscode.TextDocument, bytes: Uint8Array): Promise<() => boolean> {
  // The bytes may bring another byte order mark, or be something that VS Code will not decode.
  const text = await decode(bytes, document.encoding).catch(() => undefined);
  return () => text !== undefined && document.getText() === withLineEnding(text, document);
}

export async function survivesSaving(bytes: Uint8Array, encoding: string): Promise<boolean> {
  return sameBytes(bytes, await encode(await decode(bytes, encoding), encoding));
}

function unsavedEncodingError(path: string, cause: string): ToolError {
  const message = `The file has unsaved changes in the editor, and ${cause}. Nothing was changed; ask the user to save or revert it, then try again.`;
  return new ToolError("unsupported_encoding", message, { path });
}

function isAscii(bytes: Uint8Array): boolean {
  return bytes.every((byte) => byte < 0x80);
}

/** The text that a buffer must hold for its bytes to go from `before` to `after`. Throws if there is none. */
export async function bufferText(
  document: vscode.TextDocument,
  path: string,
  before: Uint8Array,
  after: Uint8Array,
): Promise<string> {
  const { encoding } = document;
  // The engine takes a file of plain ASCII for UTF-8.
  const isMisread = !encoding.startsWith("utf") && isAscii(before) && !isAscii(after);
  if (isMisread || !(await survivesSaving(after, encoding))) {
    throw unsavedEncodingError(path, `its encoding there (${encoding}) cannot hold the new text`);
  }
  const text = await decode(after, encoding);
  const fitted = withLineEnding(text, document);
  if (fitted !== text && document.lineCount > 1) throw unsavedEncodingError(path, "a buffer cannot mix line endings");
  return fitted;
}
