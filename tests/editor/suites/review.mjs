// The agent's changes as a person reviews them: true to the disk, and part by part.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, test } from "node:test";
import { eventually } from "../support/eventually.mjs";
import { PAIR, setBody } from "../support/shop.mjs";

const EDITED = PAIR.replace("return 1", "return 10");

export function reviewSuite(editor) {
  const exists = (path) => existsSync(join(editor.root, path));
  const edit = async (...operations) => assert.match(await editor.call("ast_edit", { operations }), /^Changed/);
  const lens = (title, nth = 0) => editor.page.locator(".codelens-decoration a", { hasText: title }).nth(nth);
  const status = (text) => editor.page.locator(".statusbar-item", { hasText: text }).waitFor();
  const cursor = () =>
    editor.run(({ vscode }) => {
      const { document, selection } = vscode.window.activeTextEditor;
      return `${document.uri.path.split("/").at(-1)}:${selection.active.line + 1}`;
    });

  beforeEach(async () => {
    await editor.command("symgraft.changes.focus");
    await editor.command("symgraft.keepAllChanges");
  });

  test("each changed symbol is marked, counted, reached by keyboard, and kept or undone alone", async () => {
    editor.write({ "parts.ts": PAIR, "second.ts": PAIR });
    await edit(
      setBody("parts.ts", "one", "return 10;"),
      setBody("parts.ts", "two", "return 20;"),
      setBody("second.ts", "two", "return 20;"),
    );
    await status("3 changes in 2 files");
    await editor.show("parts.ts");
    await lens("two: body changed").waitFor();
    await eventually(async () =>
      assert.equal(await editor.page.locator(".glyph-margin-widgets > [class*=TextEditorDecorationType]").count(), 2),
    );
    await editor.screenshot("marks");
    await editor.command("workbench.action.focusActiveEditorGroup");
    for (const [key, place] of [
      ["Alt+F6", "parts.ts:2"],
      ["Alt+F6", "parts.ts:6"],
      ["Alt+F6", "second.ts:6"],
      ["Shift+Alt+F6", "parts.ts:6"],
    ]) {
      await editor.page.keyboard.press(key);
      await eventually(async () => assert.equal(await cursor(), place));
    }
    await lens(/^Undo$/, 1).click();
    await status("2 changes in 2 files");
    assert.equal(editor.disk("parts.ts"), EDITED);
    await editor.command("symgraft.previousChange");
    await editor.command("symgraft.keepAtCursor");
    await status("1 change in 1 file");
    assert.match(await editor.call("undo"), /^conflict \(parts\.ts\): The user has kept/);
    assert.equal(editor.disk("parts.ts"), EDITED);
    await editor.row("second.ts").click();
    await editor.page.locator(".editor-actions").getByRole("button", { name: "Undo Changes in File" }).click();
    await eventually(() => assert.equal(editor.disk("second.ts"), PAIR));
  });

  test("the diff and the counts leave out the user's own edits", async () => {
    editor.write({ "mixed.ts": PAIR });
    await edit(setBody("mixed.ts", "one", "return 10;"));
    await editor.type("mixed.ts", "return 2;", " // mine");
    await editor.command("symgraft.openChange");
    await editor.row(/mixed\.ts\s*\+1 −1$/).waitFor();
    const before = await editor.run(async ({ vscode }) => {
      const { original } = vscode.window.tabGroups.activeTabGroup.activeTab.input;
      return (await vscode.workspace.openTextDocument(original)).getText();
    });
    assert.equal(before, PAIR.replace("return 2;", "return 2; // mine"));
  });

  test("a change that is undone in a buffer comes back if that is not saved, and can be undone again", async () => {
    editor.write({ "again.ts": PAIR });
    await edit(setBody("again.ts", "one", "return 10;"));
    await editor.type("again.ts", "return 2;", " // mine");
    await editor.act("again.ts", "Undo");
    await editor.row("again.ts").waitFor({ state: "detached" });
    await editor.show("again.ts");
    await editor.command("workbench.action.revertAndCloseActiveEditor");
    assert.equal(editor.disk("again.ts"), EDITED);
    await editor.act("again.ts", "Undo");
    await eventually(() => assert.equal(editor.disk("again.ts"), PAIR));
  });

  test("what a command changed has a row, and what the user saved meanwhile has none", async (t) => {
    const command = "echo made > made.txt; until [ -f go ]; do sleep 0.1; done; rm go";
    await editor.set(t, "symgraft.allowedCommands", [command]);
    editor.write({ "saved.ts": PAIR });
    const calling = editor.call("run_command", { command, wait_ms: 100_000 });
    await eventually(() => assert.ok(exists("made.txt")));
    await editor.type("saved.ts", "return 2;", " // mine");
    await editor.command("workbench.action.files.save");
    editor.write({ go: "" });
    assert.match(await calling, /Changed made\.txt \(added\)\./);
    await editor.act(/made\.txt\s*new · by a command/, "Undo");
    await eventually(() => assert.ok(!exists("made.txt")));
  });

  test("a move is one row, and its undo brings the file back", async () => {
    editor.write({ "here.ts": PAIR });
    await edit({ path: "here.ts", action: "move_file", value: "far/there.ts" });
    await status("1 change in 1 file");
    await editor.act(/there\.ts\s*moved from here\.ts/, "Undo");
    await eventually(() => assert.deepEqual([editor.disk("here.ts"), exists("far/there.ts")], [PAIR, false]));
  });

  test("a file that the user renames takes its row along", async () => {
    editor.write({ "first-name.ts": PAIR });
    await edit(setBody("first-name.ts", "one", "return 10;"));
    await editor.run(async ({ vscode, uri }) => {
      const renaming = new vscode.WorkspaceEdit();
      renaming.renameFile(uri("first-name.ts"), uri("last-name.ts"));
      await vscode.workspace.applyEdit(renaming);
    });
    await editor.act(/last-name\.ts\s*\+1 −1/, "Undo");
    await eventually(() => assert.deepEqual([editor.disk("last-name.ts"), exists("first-name.ts")], [PAIR, false]));
  });

  test("unsaved typing that the agent has not seen is not overwritten", async () => {
    editor.write({ "unseen.ts": PAIR });
    await editor.type("unseen.ts", "return 2;", " // mine");
    await editor.type("unseen.ts", "}\n\n", "function fresh() {}\n\n");
    await edit({ path: "unseen.ts", action: "insert_statement", name: "two", newCode: "log();" });
    for (const input of [{ action: "remove", name: "fresh" }, { action: "fix_unused" }])
      assert.match(await editor.call("ast_edit", { path: "unseen.ts", ...input }), /^stale/);
    const input = setBody("unseen.ts", "two", "return 20; // mine");
    const [, expected_version] = /^stale.*expected_version: "(\w+)".*mine/s.exec(await editor.call("ast_edit", input));
    assert.match(await editor.call("ast_edit", { ...input, expected_version }), /^Changed/);
    await edit(setBody("unseen.ts", "one", "return 10;"));
  });
}

/** It ends whatever the driver holds, so it comes last in its window. */
export function reloadSuite(editor) {
  test("after a reload, a deleted file can still be brought back, and the agent can still undo", async () => {
    await editor.command("symgraft.keepAllChanges");
    editor.write({ "untracked.txt": "precious\n", "lasting.ts": PAIR });
    assert.match(await editor.call("ast_edit", { path: "untracked.txt", action: "delete_file" }), /^Changed/);
    assert.match(await editor.call("ast_edit", setBody("lasting.ts", "one", "return 10;")), /^Changed/);
    await editor.restart(() => editor.page.reload());
    await editor.command("symgraft.changes.focus");
    await editor.act(/untracked\.txt\s*deleted/, "Undo");
    await eventually(() => assert.equal(editor.disk("untracked.txt"), "precious\n"));
    assert.match(await editor.call("undo"), /^Undid 1 call/);
    assert.equal(editor.disk("lasting.ts"), PAIR);
  });
}
