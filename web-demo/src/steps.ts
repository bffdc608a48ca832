// Carries out one step, of an example or the visitor's own.

import { plural } from "../../sdk/src/base/text.js";
import type { FileChange } from "../../sdk/src/hosts/host.js";
import { readDocument } from "./document.js";
import type { Step } from "./examples.js";
import type { Project } from "./project.js";
import type { Report } from "./protocol.js";

export interface Outcome {
  step: Step;
  /** `ok`, or a failure's code. */
  status: string;
  text: string;
  changes: FileChange[];
  /** Only a call of a tool has one. */
  report?: Report;
}

async function rewrite(project: Project, path: string, change: (text: string) => string): Promise<FileChange[]> {
  const before = project.files.get(path) ?? null;
  const { text, encode } = readDocument(before);
  const after = encode(change(text));
  await project.write(path, after);
  return [{ path, before, after }];
}

export async function perform(project: Project, step: Step): Promise<Outcome> {
  if (step.kind === "call") {
    const report = await project.call(step.tool, step.input);
    const { result, changes } = report;
    return { step, status: result.ok ? "ok" : result.error.code, text: result.text, changes, report };
  }
  if (step.kind === "person") {
    return { step, status: "ok", text: "", changes: await rewrite(project, step.path, step.change) };
  }
  // The usual edit tool of an agent: the old text must occur exactly once.
  const parts = readDocument(project.files.get(step.path)).text.split(step.old);
  const text = `Found ${plural(parts.length - 1, "occurrence")} in ${step.path} of:\n${step.old}`;
  if (parts.length !== 2) return { step, status: "missed", text, changes: [] };
  return { step, status: "ok", text, changes: await rewrite(project, step.path, () => parts.join(step.new)) };
}
