import type * as vscode from "vscode";
import type { CallOptions } from "../../../sdk/src/base/call.js";
import type { Project } from "../project.js";

/** One call of a tool, with input that fits its schema. */
export interface Call extends CallOptions {
  project: Project;
  name: string;
  input: Record<string, unknown>;
  signal: AbortSignal;
}

export interface Outcome {
  ok: boolean;
  text: string;
}

/** What the editor adds to a kind of tool. */
export interface Handler {
  /** The card on which the user approves the call, if it needs one. It must change nothing. */
  card?(call: Call): Promise<vscode.LanguageModelToolConfirmationMessages | undefined>;
  run(call: Call): Promise<Outcome>;
}

export function runPlainly({ project, name, input, signal, onProgress }: Call): Promise<Outcome> {
  return project.workspace.call(name, input, { signal, onProgress });
}
