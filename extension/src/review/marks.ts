// The agent's changes in the editors: a bar in the gutter, and Keep and Undo above each.
import * as vscode from "vscode";
import { type Change, lineOf, type ReviewModel, titleOf } from "./model.js";

const COLOUR = "#2ea884";
const BAR = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect x="9" width="3" height="16" fill="${COLOUR}"/></svg>`;

function rangesOf({ file, part }: Change, document: vscode.TextDocument): vscode.Range[] {
  const runs =
    part?.runs.map((run) => run.new) ??
    (file.status === "added" && !file.moved_from ? [{ start: 0, end: document.lineCount }] : []);
  // Lines that are gone mark the one below them.
  return runs.map(({ start, end }) => document.validateRange(new vscode.Range(start, 0, Math.max(start, end - 1), 0)));
}

function lensesOf(change: Change): vscode.CodeLens[] {
  const { file, part } = change;
  const above = part?.symbols.find((symbol) => symbol.change !== "removed")?.line;
  const line = Math.min(lineOf(change), (above ?? Number.POSITIVE_INFINITY) - 1);
  const what = part
    ? `${titleOf(part)}: ${part.symbols[0]?.change.replace("_", " ") ?? "changed"}`
    : file.moved_from
      ? `moved from ${file.moved_from}`
      : "the whole file";
  // `$(name)` would be drawn as an icon.
  const titles = {
    keepChange: "Keep",
    undoChange: "Undo",
    openChange: `Agent's change, ${what.replaceAll("$(", "\\$(")}`,
  };
  return Object.entries(titles).map(
    ([name, title]) =>
      new vscode.CodeLens(new vscode.Range(line, 0, line, 0), {
        title,
        command: `symgraft.${name}`,
        arguments: [change],
      }),
  );
}

export function registerMarks(model: ReviewModel): vscode.Disposable[] {
  const changesIn = ({ uri }: vscode.TextDocument): Change[] => {
    const file = model.fileAt(uri);
    return model.all().filter((change) => change.file === file);
  };
  const decoration = vscode.window.createTextEditorDecorationType({
    gutterIconPath: vscode.Uri.parse(`data:image/svg+xml;base64,${btoa(BAR)}`),
    gutterIconSize: "cover",
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("diffEditor.insertedLineBackground"),
    overviewRulerColor: COLOUR,
    overviewRulerLane: vscode.OverviewRulerLane.Left,
  });
  const mark = (): void => {
    for (const editor of vscode.window.visibleTextEditors) {
      editor.setDecorations(
        decoration,
        changesIn(editor.document).flatMap((it) => rangesOf(it, editor.document)),
      );
    }
  };
  return [
    decoration,
    model.onDidChange(mark),
    vscode.window.onDidChangeVisibleTextEditors(mark),
    vscode.languages.registerCodeLensProvider(
      { pattern: "**" },
      {
        onDidChangeCodeLenses: model.onDidChange,
        provideCodeLenses: (document) => changesIn(document).flatMap(lensesOf),
      },
    ),
  ];
}
