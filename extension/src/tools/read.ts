// A tool that only reads.
import * as vscode from "vscode";
import { sessionOf } from "../../../sdk/src/surfaces/workspace.js";
import { isServedByTypeScript, typeScriptErrors } from "../diagnostics/typescript.js";
import type { Project } from "../project.js";
import { settings } from "../settings.js";
import { type Handler, runInOrder } from "./call.js";

const warmed = new WeakSet<Project>();

/** The service takes seconds to load a project. An agent reads before it edits, so that is the time to start it. */
async function warmUp(project: Project, given: string): Promise<void> {
  const waitMs = settings.typeCheckWaitMs();
  if (warmed.has(project) || !vscode.workspace.isTrusted || waitMs === 0) return;
  warmed.add(project);
  const uri = project.host.folders.uriOf(await sessionOf(project.workspace).resolve(given));
  await typeScriptErrors(await vscode.workspace.openTextDocument(uri), Date.now() + waitMs);
}

export const readHandler: Handler = {
  async run(call) {
    const result = await runInOrder(call);
    const { path } = call.input;
    // A failure here shows in the result of the next edit.
    if (result.ok && typeof path === "string" && isServedByTypeScript(path)) warmUp(call.project, path).catch(() => {});
    return result;
  },
};
