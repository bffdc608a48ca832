// A window with two local folders, one folder inside another, and a virtual folder.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { inFolder, PAIR, SHOP, setBody } from "../support/shop.mjs";
import { virtualFolder } from "./hosts.mjs";

const FOLDERS = [{ path: "shop" }, { path: "libs/tax", name: "Tax" }, { path: "shop/src" }, { uri: "memfs:/virtual" }];

export const SEVERAL_FOLDERS = {
  open: "all.code-workspace",
  root: "",
  settings: { "symgraft.allowedCommands": ["pwd", "sleep 600"] },
  files: {
    "all.code-workspace": JSON.stringify({ folders: FOLDERS }),
    ...inFolder("shop", SHOP),
    "shop/src/checkout.ts": 'import { one } from "../../libs/tax/rate";\n\nexport const due = one();\n',
    "libs/tax/rate.ts": PAIR,
    "libs/private/key.ts": PAIR,
  },
};

export function folderSuite(editor) {
  const virtual = virtualFolder(editor, "/virtual");
  const editAll = (paths, newCode) =>
    editor.call("ast_edit", { operations: paths.map((path) => setBody(path, "two", newCode)) });

  test("the tools see each folder once, and nothing between them", async () => {
    await virtual.write({ "v.ts": PAIR, "w.ts": PAIR });
    const found = (await editor.call("find_files", { glob: "**/*.ts" })).match(/\S+\.ts$/gm);
    assert.deepEqual(found.sort(), ["libs/tax/rate.ts", "shop/src/checkout.ts", "virtual/v.ts", "virtual/w.ts"]);
    for (const path of ["libs/private/key.ts", join(editor.root, "libs/private/key.ts"), "rate.ts"]) {
      assert.match(await editor.call("read_code", { path }), /^outside_workspace.*shop\/, libs\/tax\/, virtual\//);
    }
    for (const path of ["Tax/rate.ts", join(editor.root, "libs/tax/rate.ts")]) {
      assert.match(await editor.call("outline", { path }), /^libs\/tax\/rate\.ts: /);
    }
  });

  test("a rename follows an import from one folder to another", async () => {
    const input = { path: "libs/tax/rate.ts", action: "rename_global", name: "one", value: "rate" };
    assert.match(await editor.call("ast_edit", input), /^Changed 2 files/);
    assert.match(editor.disk("shop/src/checkout.ts"), /due = rate\(\)/);
  });

  test("a write that fails half way in one folder takes back every folder's part", async () => {
    const before = [editor.disk("libs/tax/rate.ts"), await virtual.tree()];
    await editor.run(({ memfs }) => void memfs.failing.add("/virtual/w.ts"));
    const text = await editAll(["libs/tax/rate.ts", "virtual/v.ts", "virtual/w.ts"], "return 20;");
    assert.match(text, /^io_error \(virtual\/w\.ts\).*connection was lost/);
    assert.deepEqual([editor.disk("libs/tax/rate.ts"), await virtual.tree()], before);
  });

  test("a virtual file is edited when open, and when dirty", async () => {
    await editor.show("memfs:/virtual/v.ts");
    await editor.type("memfs:/virtual/w.ts", "return 1;", " // mine");
    assert.match(await editAll(["virtual/v.ts", "virtual/w.ts"], "return 20;"), /virtual\/w\.ts has the user's/);
    const edited = PAIR.replace("return 2", "return 20");
    assert.deepEqual(await editor.buffer("memfs:/virtual/v.ts"), { text: edited, isDirty: false });
    assert.deepEqual(await virtual.tree(), { "v.ts": Buffer.from(edited), "w.ts": Buffer.from(PAIR) });
    assert.match((await editor.buffer("memfs:/virtual/w.ts")).text, /mine.*return 20/s);
  });

  test("a command runs in the folder of its cwd, by default the first, and never in a virtual one", async () => {
    const pwd = (cwd) => editor.call("run_command", { command: "pwd", cwd });
    assert.match(await pwd(), /\/shop$/m);
    assert.match(await pwd("Tax"), /\/libs\/tax$/m);
    assert.match(await pwd("libs"), /^outside_workspace/);
    assert.match(await pwd("virtual"), /^not_allowed/);
  });

  test("each folder's checks are listed, and need only the card", async () => {
    assert.match(await editor.call("list_checks"), /npm test.*shop/);
    const calling = editor.call("run_command", { command: "npm test", cwd: "shop", wait_ms: 100_000 });
    await editor.answer("Run one of the project's checks?", "Yes");
    assert.match(await calling, /1 failed.*shop\/test\/cart\.test\.js/s);
  });

  test("a folder's own sensitive files are asked about", async () => {
    const calling = editor.call("ast_edit", { path: "Tax/.vscode/a.ts", action: "create_file", newCode: "let a;" });
    await editor.reply("libs/tax/.vscode/a.ts", "Cancel");
    await calling;
    assert.ok(!existsSync(join(editor.root, "libs/tax/.vscode")));
  });

  test("a new folder changes the paths, and keeps the changes, the history and the commands", async (t) => {
    await editor.command("symgraft.keepAllChanges");
    const before = editor.disk("libs/tax/rate.ts");
    assert.match(await editAll(["libs/tax/rate.ts"], "return 7;"), /^Changed/);
    const [handle] = /cmd-\d+/.exec(await editor.call("run_command", { command: "sleep 600", wait_ms: 0 }));
    const added = mkdtempSync(`${editor.base}-beside`);
    t.after(() => rmSync(added, { recursive: true }));
    await editor.run(async ({ vscode }, path) => {
      const { workspace } = vscode;
      const changed = new Promise((resolve) => workspace.onDidChangeWorkspaceFolders(resolve));
      workspace.updateWorkspaceFolders(workspace.workspaceFolders.length, 0, { uri: vscode.Uri.file(path) });
      await changed;
    }, added);
    await editor.command("symgraft.changes.focus");
    await editor.row(new RegExp(`rate\\.ts.*${basename(editor.base)}/libs/tax`)).waitFor();
    assert.match(await editor.call("command_status", { handle, wait_ms: 0 }), /^running/);
    assert.match(await editor.call("undo"), /^Undid 1 call/);
    assert.equal(editor.disk("libs/tax/rate.ts"), before);
    assert.doesNotMatch(await editor.call("command_status", { handle, action: "cancel" }), /Changed/);
  });
}
