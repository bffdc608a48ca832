// What a host supplies for types. A server only answers questions about text that it is shown, and writes nothing.
import type { ServerEdit, ServerPlace } from "../../wasm/bindings.js";
import type { Progress } from "../base/call.js";

/** How to start a server that speaks LSP on standard input and output. */
export interface LanguageServerSetting {
  /** The program and its arguments. No shell reads them. */
  command: string[];
  /** For a language that Symgraft does not know, such as `["zig"]`. */
  extensions?: string[];
  initializationOptions?: unknown;
  /** What the server gets when it asks for its configuration. */
  settings?: Record<string, unknown>;
}

export interface ShownFile {
  /** `null` if the file is to count as absent. */
  text: string | null;
  /** LSP's id. Undefined for a file that is no code. */
  language: string | undefined;
}

export interface ServerView {
  /** What stands in for these files on disk. */
  shown: ReadonlyMap<string, ShownFile>;
  /** The stamp of each file of the workspace, by which a server learns of others' changes. */
  stamps: ReadonlyMap<string, string>;
  /** Aborts on cancellation, and when the time is up. */
  signal: AbortSignal;
  onProgress?: ((progress: Progress) => void) | undefined;
}

export interface ServerDiagnostic {
  /** From 1. */
  line: number;
  severity: "error" | "warning";
  code: string;
  message: string;
}

/** Each method rejects with the cause if the server gives no sound answer. A path outside the root begins with `../`. */
export interface ServerQueries {
  diagnostics(path: string): Promise<ServerDiagnostic[]>;
  references(place: ServerPlace): Promise<ServerPlace[]>;
  definitions(place: ServerPlace): Promise<ServerPlace[]>;
  rename(place: ServerPlace, newName: string): Promise<ServerEdit[]>;
}

export interface LanguageServer {
  readonly name: string;
  /** Whether it can be shown text that is not written, and whether it can be told that a file is gone. */
  readonly drafts: "none" | "texts" | "all";
  /** Why its silence does not show that a file is free of errors. */
  readonly caveat?: string | undefined;
  /** Starts it if need be, and waits until it knows the project. The queries hold until the next call. */
  show(view: ServerView): Promise<ServerQueries>;
}

export interface ServerRequest {
  path: string;
  language: string;
  setting: LanguageServerSetting | undefined;
  needsDrafts: boolean;
}

export interface LanguageServerHost {
  /** The file's server, which is not started yet; or else why there is none, and how to get one. */
  find(request: ServerRequest): LanguageServer | string;
}
