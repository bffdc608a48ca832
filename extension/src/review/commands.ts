// Keep, Undo, the diff, and going from one change to the next.
import * as vscode from "vscode";
import { ToolError } from "../../../sdk/src/base/errors.js";
import { plural } from "../../../sdk/src/base/text.js";
import { clickedRow, forPerson, inNotification, userCommand } from "../views/user-command.js";
import { type Change, lineOf, type ReviewModel } from "./model.js";

const BEFORE_SCHEME = "symgraft-start";
/** Stands in a diff for a file that does not exist. */
const ABSENT = "absent";

/** A row or a lens gives a change, and a menu or an editor's title gives a file. */
type Target = Change | vscode.Uri | undefined;

function beforeUri(path: string, query = ""): vscode.Uri {
  return vscode.Uri.from({ scheme: BEFORE_SCHEME, path: `/${path}`, query });
}

class ReviewCommands {
  constructor(readonly model: ReviewModel) {}

  /** The file that a menu was opened on, or else the active one. */
  async file(target: Target): Promise<Change> {
    if (target && "file" in target) return target;
    await this.#refresh();
    const uri = target ?? vscode.window.activeTextEditor?.document.uri;
    const file =
      this.model.fileAt(uri) ??
      this.model.files.find(({ path }) => uri?.scheme === BEFORE_SCHEME && uri.path === `/${path}`);
    if (!file) throw new Error("The agent has no change left in this file.");
    return { file };
  }

  async atCursor(): Promise<Change> {
    const [{ file }, line] = [await this.file(undefined), vscode.window.activeTextEditor?.selection.active.line ?? 0];
    if (file.parts.length === 0) return { file };
    const part = file.parts.find(({ runs, symbols }) => {
      const first = Math.min(
        runs[0]?.new.start ?? 0,
        ...symbols.filter((it) => it.change !== "removed").map((it) => it.line - 1),
      );
      return first <= line && runs.some((run) => line < Math.max(run.new.end, run.new.start + 1));
    });
    if (!part) throw new Error("The cursor is in none of the agent's changes.");
    return { file, part };
  }

  async openDiff(change: Change): Promise<void> {
    const { path, status } = change.file;
    const now = status === "deleted" ? beforeUri(path, ABSENT) : this.model.uriOf(change.file);
    const selection = change.part && new vscode.Range(lineOf(change), 0, lineOf(change), 0);
    const title = `${path.split("/").at(-1)} (Agent's Changes)`;
    await vscode.commands.executeCommand("vscode.diff", beforeUri(path), now, title, { selection });
  }

  /** Past the last change comes the first. */
  async go(direction: 1 | -1): Promise<void> {
    await this.#refresh();
    const [{ model }, editor] = [this, vscode.window.activeTextEditor];
    const [here, line] = [model.fileAt(editor?.document.uri)?.path, editor?.selection.active.line ?? 0];
    const all = model.all().filter(({ file }) => file.status !== "deleted");
    const ordered = direction > 0 ? all : all.toReversed();
    const isAhead = (change: Change): boolean =>
      here !== undefined &&
      direction * (change.file.path === here ? lineOf(change) - line : change.file.path < here ? -1 : 1) > 0;
    const next = ordered.find(isAhead) ?? ordered[0];
    if (!next)
      return model.files[0]
        ? this.openDiff({ file: model.files[0] })
        : void vscode.window.setStatusBarMessage("The agent has no change left.", 4000);
    await vscode.window.showTextDocument(model.uriOf(next.file), {
      selection: new vscode.Range(lineOf(next), 0, lineOf(next), 0),
    });
  }

  /** One that fails does not stop the rest. */
  async settle(verb: "keep" | "revert", changes: readonly Change[]): Promise<void> {
    const { edits, workspace } = this.model.projects.open();
    for (const { file, part } of changes) {
      try {
        await edits.run<unknown>(() => workspace.changes[verb](file.path, part?.id));
      } catch (error) {
        if (!(error instanceof ToolError)) throw error;
        const cause =
          error.code === "stale" && !part
            ? "The same code has been changed since. Revert it in the diff."
            : forPerson(error);
        void vscode.window.showErrorMessage(
          inNotification(`${file.path} was not ${verb === "keep" ? "kept" : "undone"}. ${cause}`),
        );
      }
    }
    await this.model.refresh();
  }

  async settleAll(verb: "keep" | "revert"): Promise<void> {
    await this.#refresh();
    const { files } = this.model;
    if (files.length > 0 && verb === "revert") {
      const question = `Undo the agent's changes to ${plural(files.length, "file")}?`;
      const detail = "Your own changes stay. Files that the agent created are deleted.";
      if (!(await vscode.window.showWarningMessage(question, { modal: true, detail }, "Undo All"))) return;
    }
    await this.settle(
      verb,
      files.map((file) => ({ file })),
    );
  }

  #refresh(): Promise<void> {
    this.model.projects.open();
    return this.model.refresh();
  }
}

export function registerReviewCommands(model: ReviewModel): vscode.Disposable[] {
  const commands = new ReviewCommands(model);
  const beforeChanged = new vscode.EventEmitter<vscode.Uri>();
  const redraw = (): void => {
    for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === BEFORE_SCHEME) beforeChanged.fire(uri);
  };
  const ofVerb = (name: string, verb: "keep" | "revert"): vscode.Disposable[] => [
    userCommand(`${name}Change`, (change?: Change) => commands.settle(verb, [clickedRow(change)])),
    userCommand(`${name}AtCursor`, async () => commands.settle(verb, [await commands.atCursor()])),
    userCommand(`${name}File`, async (target: Target) => commands.settle(verb, [await commands.file(target)])),
    userCommand(`${name}AllChanges`, () => commands.settleAll(verb)),
  ];
  return [
    beforeChanged,
    model.onDidChange(redraw),
    // The user's typing is on both sides of the diff, and may leave the list as it was.
    vscode.workspace.onDidChangeTextDocument(({ document }) => model.fileAt(document.uri) && redraw()),
    vscode.workspace.registerTextDocumentContentProvider(BEFORE_SCHEME, {
      onDidChange: beforeChanged.event,
      provideTextDocumentContent: async ({ path, query }) =>
        query === ABSENT ? "" : ((await model.projects.open().workspace.changes.textWithout(path.slice(1))) ?? ""),
    }),
    ...ofVerb("keep", "keep"),
    ...ofVerb("undo", "revert"),
    userCommand("refreshChanges", () => model.refresh()),
    userCommand("openChange", async (target: Target) => commands.openDiff(await commands.file(target))),
    userCommand("nextChange", () => commands.go(1)),
    userCommand("previousChange", () => commands.go(-1)),
  ];
}
