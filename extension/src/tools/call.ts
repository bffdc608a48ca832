import type * as vscode from "vscode";
import type { CallOptions } from "../../../sdk/src/base/call.js";
import { throwIfCancelled } from "../../../sdk/src/base/errors.js";
import { unlessCancelled } from "../../../sdk/src/base/scheduling.js";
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

/**
 * An edit waits in the project's queue, for the user among others, before the workspace hears of it. Any other call
 * passes through that queue too, with whatever prepares it, so that the workspace gets the calls in their order.
 */
export async function runInOrder(call: Call, prepare = async (): Promise<Call> => call): Promise<Outcome> {
  const started = call.project.edits.run(async () => {
    throwIfCancelled(call.signal);
    return { outcome: runPlainly(await prepare()) };
  });
  return (await unlessCancelled(started, call.signal)).outcome;
}

export function runPlainly({ project, name, input, signal, onProgress }: Call): Promise<Outcome> {
  return project.workspace.call(name, input, { signal, onProgress });
}
