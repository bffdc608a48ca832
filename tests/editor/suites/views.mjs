// What the person watching sees and clicks.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually } from "../support/eventually.mjs";
import { PAIR, setBody } from "../support/shop.mjs";

export function viewSuite(editor) {
  const row = (text) => editor.row(text);
  const output = (text) => editor.page.locator(".panel .view-lines", { hasText: text }).waitFor();
  const act = (text, action) => editor.act(text, action);

  test("the Changes view lists files and symbols, and opens a diff", async () => {
    await editor.command("workbench.action.closeAuxiliaryBar");
    await editor.command("workbench.view.extension.symgraft");
    await editor.command("symgraft.keepAllChanges");
    const operations = [
      { path: "src/cart.js", action: "add_parameter", name: "add", value: "count = 1" },
      setBody("src/cart.js", "add", "this.prices.push(price * count);"),
      { path: "src/cart.js", action: "add_method", name: "Cart", newCode: "clear() {\n  this.prices = [];\n}" },
      {
        path: "src/tax.js",
        action: "create_file",
        newCode: "export function addTax(price) {\n  return price * 1.2;\n}",
      },
    ];
    assert.match(await editor.call("ast_edit", { operations }), /^Changed 2 files/);
    await row(/Cart\.clear\s*added/).waitFor();
    await row(/tax\.js\s*new/).waitFor();
    await row(/Cart\.add\s*signature changed/).click();
    await editor.page.locator(".monaco-diff-editor .line-insert").first().waitFor();
    const sides = await editor.run(async ({ vscode }) => {
      const { original, modified } = vscode.window.tabGroups.activeTabGroup.activeTab.input;
      return Promise.all(
        [original, modified].map(async (uri) => (await vscode.workspace.openTextDocument(uri)).getText()),
      );
    });
    assert.deepEqual(
      sides.map((text) => /add\(.*\)/.exec(text)[0]),
      ["add(price)", "add(price, count = 1)"],
    );

    await act("cart.js", "Keep");
    await row("cart.js").waitFor({ state: "detached" });
    assert.match(editor.disk("src/cart.js"), /clear\(\)/);
    await act("tax.js", "Undo");
    await row("tax.js").waitFor({ state: "detached" });
    assert.ok(!existsSync(join(editor.root, "src/tax.js")));
  });

  test("Undo on a row that is gone does nothing, and says so", async () => {
    await editor.command("symgraft.undoChange");
    await editor.page.locator(".notification-toast", { hasText: "nothing was done" }).waitFor();
  });

  test("Undo keeps what the user typed elsewhere, and refuses where they typed in the same code", async () => {
    editor.write({ "apart.ts": PAIR, "same.ts": PAIR });
    await editor.call("ast_edit", {
      operations: ["apart.ts", "same.ts"].map((path) => setBody(path, "one", "return 10;")),
    });
    await editor.type("apart.ts", "return 2;", " // mine");
    await editor.type("same.ts", "return 10", " + 1");
    await row(/same\.ts.*with other edits/).waitFor();
    const undoing = editor.command("symgraft.undoAllChanges");
    await editor.answer("Undo the agent's changes to 2 files?", "Undo All");
    await undoing;
    await row("apart.ts").waitFor({ state: "detached" });
    await editor.page.locator(".notification-toast", { hasText: "same.ts was not undone" }).waitFor();
    assert.equal((await editor.buffer("apart.ts")).text, PAIR.replace("return 2;", "return 2; // mine"));
    assert.equal((await editor.buffer("same.ts")).text, PAIR.replace("return 1", "return 10 + 1"));
  });

  test("the Commands view shows a running command's log, and stops it", async (t) => {
    const command = "echo listening; sleep 600";
    await editor.set(t, "symgraft.allowedCommands", [command]);
    const calling = editor.call("run_command", { command, wait_ms: 600_000, timeout_ms: 600_000 });
    await row(/sleep 600\s*running/).click();
    await output(/sleep\s600\s*listening/);
    await act("sleep 600", "Stop");
    assert.match(await calling, /^cancelled.*The user stopped it\. Do not start it again/s);
    await row(/sleep 600\s*cancelled/).waitFor();
  });

  test("the output channel has a line for each call", async () => {
    await editor.call("outline", { path: "logged.ts" });
    await editor.command("symgraft.showOutput");
    await output(/outline\slogged\.ts.*not_found/);
    await editor.command("workbench.action.closePanel");
  });

  test("the repo map is a tree that opens the code", async () => {
    await editor.command("symgraft.showRepoMap");
    await row(/^pricing\.js/)
      .locator(".monaco-tl-twistie")
      .click();
    await row(/^formatPrice/).click();
    const place = ({ vscode }) => {
      const { document, selection } = vscode.window.activeTextEditor;
      return document.lineAt(selection.active.line).text;
    };
    await eventually(async () => assert.match(await editor.run(place), /function formatPrice/));
    await editor.command("symgraft.map.removeView");
  });

  test("the copied address reads just the symbol at the cursor", async () => {
    const [getter, setter] = [
      "  /** Doc of it. */\n  get size() {\n    return 1;\n  }",
      "  set size(to) {\n    keep(to);\n  }",
    ];
    const handle = "// Above.\nexport function handle() {}";
    editor.write({ "box.ts": `class Box {\n${getter}\n${setter}\n}\n${handle}\n`, "other.ts": handle });
    for (const [anchor, code] of [
      ["Doc of", getter],
      ["return", getter],
      ["keep(", setter],
      ["Above", handle],
    ]) {
      const name = await editor.run(async ({ vscode, uri }, anchor) => {
        const shown = await vscode.window.showTextDocument(uri("box.ts"));
        const at = shown.document.positionAt(shown.document.getText().indexOf(anchor));
        shown.selection = new vscode.Selection(at, at);
        await vscode.commands.executeCommand("symgraft.copyAddress");
        return vscode.env.clipboard.readText();
      }, anchor);
      assert.equal((await editor.call("read_code", { name })).replace(/.*\n/, ""), code, name);
      assert.doesNotMatch(await editor.call("find_references", { name }), /^\w+_\w+/);
    }
  });

  test("a person is told the cause of a failure, and not what an agent should do", async () => {
    editor.write({ "plain.xyz": "text\n" });
    await editor.show("plain.xyz");
    await editor.command("symgraft.copyAddress");
    assert.doesNotMatch(await editor.question("plain.xyz").innerText(), /read_code|apply_patch/);
  });
}
