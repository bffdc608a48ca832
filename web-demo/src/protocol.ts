// What passes between the page and its worker.
import type { FileChange, ToolResult } from "../../sdk/src/browser.js";
import type { Run } from "../../sdk/src/services/changes/parts.js";

export type Files = Map<string, Uint8Array>;

export interface Report {
  result: ToolResult;
  milliseconds: number;
  /** What the call wrote, or after a dry run would have written. */
  changes: FileChange[];
  written: boolean;
}

export interface Requests {
  open(project: string, files: Files): Promise<void>;
  close(project: string): Promise<void>;
  call(project: string, tool: string, input: unknown): Promise<Report>;
  /** Changes a file as a person would, behind the tools' back. */
  write(project: string, path: string, bytes: Uint8Array): Promise<void>;
  patch(changes: FileChange[]): Promise<Blob>;
  /** The lines in which the engine finds each pair of texts to differ. */
  runs(pairs: [string, string][]): Promise<Run[][]>;
}

export interface Request {
  id: number;
  method: keyof Requests;
  args: unknown[];
}

export interface Reply {
  id: number;
  value?: unknown;
  error?: string;
}
