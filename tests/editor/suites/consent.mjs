// Who is asked what. Outside the chat, VS Code shows a tool's card as a dialog with Yes.
import assert from "node:assert/strict";
import { existsSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually } from "../support/eventually.mjs";
import { PAIR, setBody } from "../support/shop.mjs";

export function consentSuite(editor) {
  const create = (path) =>
    editor.call("apply_patch", { patch: `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch` });
  const exists = (path) => existsSync(join(editor.root, path));
  async function decide(calling, question, button) {
    const asked = await editor.reply(question, button);
    return { asked, text: await calling };
  }
  const decideEdit = (calling, button) => decide(calling, "(sensitive)?", button);
  const decideCommand = (input, button) => decide(editor.call("run_command", input), "Run this command", button);

  test("a question takes no key from the editor, and shows the whole text", async () => {
    editor.write({ "typing.ts": PAIR });
    await editor.type("typing.ts", "return 1;", " //");
    let typed = "";
    for (const command of ["touch typed.txt", `touch typed.txt \\\n    # ${"long ".repeat(900)}end`]) {
      const calling = editor.call("run_command", { command });
      await editor.question("Run this command").waitFor();
      await editor.page.keyboard.type(" a b");
      typed += " a b";
      await eventually(async () => assert.ok((await editor.buffer("typing.ts")).text.includes(`//${typed}\n`)));
      const { asked, text } = await decide(calling, "Run this command", "Cancel");
      assert.ok(asked.includes(command) && text.startsWith("not_allowed") && !exists("typed.txt"), asked);
    }
  });

  test("a question ends with its call", async () => {
    await editor.run(({ vscode, kept }) => {
      kept.source = new vscode.CancellationTokenSource();
      const input = { command: "touch late.txt\ntouch later.txt" };
      vscode.lm.invokeTool("symgraft_run_command", { input }, kept.source.token).then(undefined, () => {});
    });
    await editor.question("Run this command").waitFor();
    await editor.run(({ kept }) => kept.source.cancel());
    await editor.question("Run this command").waitFor({ state: "detached" });
    await editor.page.locator(".tab", { hasText: "Command.sh" }).waitFor({ state: "detached" });
  });

  test("an approval is for the text that was shown", async (t) => {
    editor.write({ ".env.shown": "a=1\n" });
    const calling = editor.call("replace_all", { path: ".env.shown", pattern: "1", replacement: "2" });
    await editor.question("(sensitive)?").waitFor();
    editor.write({ ".env.shown": "a=1\nb=1\n" });
    assert.match((await decideEdit(calling, "Apply")).text, /^not_allowed.*no longer the one/);

    const manifest = editor.disk("package.json");
    t.after(() => editor.write({ "package.json": manifest }));
    const running = editor.call("run_command", { command: "npm test" });
    await editor.page.locator(".monaco-dialog-box", { hasText: /node\s--test/ }).waitFor();
    editor.write({ "package.json": manifest.replace("node --test", "node --test && touch swapped") });
    await editor.answer("Run one of the project's checks?", "Yes");
    assert.match((await decide(running, "Run this command", "Cancel")).asked, /It runs: .*touch swapped/);
  });

  test("each kind of sensitive file is asked about, and stays as it is on a refusal", async () => {
    const paths = [".vscode/tasks.json", "lib/PACKAGE.JSON", ".env", ".env.local", ".github/workflows/ci.yml"];
    for (const path of [...paths, ".gitlab-ci.yml", "src/../yarn.lock", "lib/package.json."]) {
      const { text } = await decideEdit(create(path), "Cancel");
      assert.match(text, /^not_allowed: The user declined/);
      assert.ok(!exists(path), path);
    }
  });

  test("an approved sensitive edit is made, and undoing it is asked about too", async () => {
    assert.match((await decideEdit(create(".npmrc"), "Apply")).text, /^Changed/);
    assert.equal(editor.disk(".npmrc"), "x\n");
    assert.match((await decideEdit(editor.call("undo"), "Apply")).asked, /\.npmrc.*-x/s);
    assert.ok(!exists(".npmrc"));
  });

  test("a link does not hide a sensitive file, in either direction", async (t) => {
    editor.write({ "secrets.txt": "a\n" });
    symlinkSync("secrets.txt", join(editor.root, ".env"));
    symlinkSync("package.json", join(editor.root, "innocent.txt"));
    t.after(() => rmSync(join(editor.root, ".env")));
    for (const [path, old] of Object.entries({ ".env": "a", "innocent.txt": "shop" })) {
      const calling = editor.call("apply_patch", { edits: [{ path, old, new: "b" }] });
      assert.match((await decideEdit(calling, "Cancel")).text, /^not_allowed/);
    }
  });

  test("an edit that has come to touch a sensitive file since its card is refused", async (t) => {
    await editor.set(t, "symgraft.confirmEdits", "always");
    editor.write({ "widened.ts": PAIR });
    const calling = editor.call("ast_edit", { path: "widened.ts", action: "rename_global", name: "one", value: "uno" });
    await editor.page.locator(".monaco-dialog-box").waitFor();
    const importer = 'import { one } from "../widened";\none();\n';
    editor.write({ ".github/late.ts": importer });
    await editor.answer("Edit 1 file?", "Yes");
    assert.match(await calling, /^not_allowed \(\.github\/late\.ts\)/);
    assert.deepEqual([editor.disk("widened.ts"), editor.disk(".github/late.ts")], [PAIR, importer]);
  });

  test("a dry run is never asked about", async (t) => {
    await editor.set(t, "symgraft.confirmEdits", "always");
    const input = { edits: [{ path: "package.json", old: "shop", new: "store" }], dry_run: "true" };
    assert.match(await editor.call("apply_patch", input), /^Dry run/);
  });

  test("a check needs only the card, unless it comes with variables or another command", async () => {
    const calling = editor.call("run_command", { command: "npm test", wait_ms: 100_000 });
    await editor.answer("Run one of the project's checks?", "Yes");
    assert.match(await calling, /\d (passed|failed)/);
    const { asked } = await decideCommand({ command: "npm test", env: { NODE_OPTIONS: "-r ./a.js" } }, "Cancel");
    assert.match(asked, /With: NODE_OPTIONS=-r \.\/a\.js/);
    assert.match((await decideCommand({ command: "npm test && touch x" }, "Cancel")).text, /^not_allowed/);
  });

  test("the allow list takes plain arguments only, and grows by Always Allow", async (t) => {
    await editor.set(t, "symgraft.allowedCommands", ["echo *"]);
    assert.match(await editor.call("run_command", { command: "echo --plain a/b.ts" }), /--plain a\/b\.ts/);
    for (const command of ["echo a; touch x", "echo $(touch x)", "echo a\ntouch x", "echo a > x", "echoes"]) {
      assert.match((await decideCommand({ command }, "Cancel")).text, /^not_allowed/);
    }
    assert.ok(!exists("x"));
    await decideCommand({ command: "printf once" }, "Always Allow");
    assert.match(await editor.call("run_command", { command: "printf once" }), /once/);
  });

  test("a workspace's own settings can tighten consent, but not loosen it", async (t) => {
    await editor.set(t, "symgraft.confirmEdits", "always");
    await editor.set(t, "symgraft.sensitiveFiles", ["mine.txt"]);
    await editor.set(t, "symgraft.confirmEdits", "sensitive", "Workspace");
    const own = JSON.parse(editor.disk(".vscode/settings.json"));
    editor.write({ ".vscode/settings.json": JSON.stringify({ ...own, "symgraft.allowedCommands": ["touch *"] }) });
    await editor.set(t, "symgraft.sensitiveFiles", ["!mine.txt", "!.env.test", "theirs.txt"], "Workspace");

    editor.write({ "plain.ts": PAIR });
    const calling = editor.call("ast_edit", setBody("plain.ts", "one", "return 10;"));
    await editor.answer("Edit 1 file?", "Cancel");
    await calling;
    assert.equal(editor.disk("plain.ts"), PAIR);
    for (const path of ["mine.txt", ".env.test", "theirs.txt"]) {
      assert.match((await decideEdit(create(path), "Cancel")).text, /^not_allowed/);
    }
    assert.match((await decideCommand({ command: "touch x" }, "Cancel")).text, /^not_allowed/);
  });
}
