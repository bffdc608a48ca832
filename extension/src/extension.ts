// What activation does on either extension host. It reads no file and loads no wasm.
import * as vscode from "vscode";
import { CommandMonitor } from "../../sdk/src/services/commands/monitor.js";
import { registerQuestions } from "./consent/question.js";
import { embedderOptions, followEmbedderSettings } from "./embedder.js";
import { ModelJudge } from "./judge.js";
import { type Platform, Projects } from "./project.js";
import { registerReviewCommands } from "./review/commands.js";
import { registerMarks } from "./review/marks.js";
import { ReviewModel } from "./review/model.js";
import { registerChangesView } from "./review/tree.js";
import { unsavedWarnings } from "./tools/command.js";
import { registerTools } from "./tools/register.js";
import { registerCopyAddress } from "./views/address.js";
import { registerCommandsView } from "./views/commands.js";
import { registerMapView } from "./views/map.js";
import { announceRecovery } from "./views/recovery.js";
import { userCommand } from "./views/user-command.js";

let projects: Projects | undefined;

export function start(context: vscode.ExtensionContext, platform: Platform): void {
  const log = vscode.window.createOutputChannel("Symgraft", { log: true });
  const commandMonitor = new CommandMonitor();
  const judge = new ModelJudge();
  projects = new Projects(platform, (host) => ({
    resume: "editor",
    judge: judge.judge,
    ...embedderOptions(platform),
    commandMonitor,
    commandWarnings: () => unsavedWarnings(host),
  }));
  const review = new ReviewModel(projects);
  context.subscriptions.push(
    log,
    judge,
    projects,
    review,
    ...registerChangesView(review),
    ...registerMarks(review),
    ...registerReviewCommands(review),
    ...registerQuestions(),
    followEmbedderSettings(projects),
    announceRecovery(projects),
    ...registerTools(projects, judge, log),
    ...registerCommandsView(commandMonitor),
    ...registerMapView(projects),
    registerCopyAddress(projects),
    userCommand("showOutput", () => log.show(true)),
  );
}

/** Stops the agents' commands and the index's workers. */
export async function deactivate(): Promise<void> {
  await projects?.close();
}
