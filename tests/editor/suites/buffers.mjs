// Edits to files that are open in an editor.
import assert from "node:assert/strict";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually } from "../support/eventually.mjs";
import { PAIR, setBody } from "../support/shop.mjs";

const EDITED = PAIR.replace("return 1", "return 10");
const DIFFER = /the buffer and the disk differ/i;

function withNote(text) {
  return text.replace("return 2;", "return 2; // mine");
}

export function bufferSuite(editor) {
  const edit = (path) => editor.call("ast_edit", setBody(path, "one", "return 10;"));
  const typeNote = (path) => editor.type(path, "return 2;", " // mine");
  const editAll = (...paths) =>
    editor.call("ast_edit", { operations: paths.map((path) => setBody(path, "one", "return 10;")) });
  async function pressUndo(path, expected) {
    await editor.show(path);
    await editor.command("workbench.action.focusActiveEditorGroup");
    await editor.page.keyboard.press("ControlOrMeta+z");
    await eventually(async () => assert.equal((await editor.buffer(path)).text, expected));
  }

  test("a clean file shows the edit at once, is on disk unformatted, and Ctrl+Z undoes it", async (t) => {
    await editor.set(t, "editor.formatOnSave", true);
    await editor.set(t, "files.trimTrailingWhitespace", true);
    const ugly = "let   ugly=1   \n";
    editor.write({ "clean.ts": PAIR + ugly });
    await editor.show("clean.ts");
    assert.doesNotMatch(await edit("clean.ts"), /Warning/);
    assert.deepEqual(await editor.buffer("clean.ts"), { text: EDITED + ugly, isDirty: false });
    assert.equal(editor.disk("clean.ts"), EDITED + ugly);
    await pressUndo("clean.ts", PAIR + ugly);
  });

  test("a dirty buffer is read and edited, is not saved, and Ctrl+Z undoes only the edit", async () => {
    editor.write({ "dirty.ts": PAIR });
    await typeNote("dirty.ts");
    assert.match(await editor.call("read_code", { path: "dirty.ts", name: "two" }), /\/\/ mine/);
    assert.match(await edit("dirty.ts"), DIFFER);
    assert.deepEqual(await editor.buffer("dirty.ts"), { text: withNote(EDITED), isDirty: true });
    assert.equal(editor.disk("dirty.ts"), PAIR);
    await pressUndo("dirty.ts", withNote(PAIR));
  });

  test("typing between a read and an edit makes that symbol stale, and no other", async () => {
    editor.write({ "typing.ts": PAIR });
    await editor.call("read_code", { path: "typing.ts" });
    await editor.type("typing.ts", "return 1", " + 41");
    assert.match(await edit("typing.ts"), /^stale.*return 1 \+ 41/s);
    assert.match(await editor.call("ast_edit", setBody("typing.ts", "two", "return 20;")), /^Changed/);
    const expected = PAIR.replace("return 1", "return 1 + 41").replace("return 2", "return 20");
    assert.equal((await editor.buffer("typing.ts")).text, expected);
  });

  test("keystrokes that race with edits are all kept, and so are the edits", async () => {
    // A comment right above `one` would be a part of it, and typing there would make it stale.
    editor.write({ "race.ts": `//\n\n${PAIR}` });
    await editor.type("race.ts", "//", " ");
    // Each line break moves the place of the edit.
    const keys = "12\n34\n56\n7\n";
    const values = [3, 4, 5, 6, 7, 8, 9, 10];
    for (const value of values) {
      const [text] = await Promise.all([
        editor.call("ast_edit", setBody("race.ts", "one", `return ${value};`)),
        editor.page.keyboard.type(keys, { delay: (value - 3) * 8 }),
      ]);
      assert.match(text, /^Changed/);
    }
    const expected = `// ${keys.repeat(values.length)}\n\n${EDITED}`;
    await eventually(async () => assert.equal((await editor.buffer("race.ts")).text, expected));
  });

  test("the cursor stays where it is, between two edits and on an edited line", async () => {
    const text = "export const wide = '🙂';\r\nconsole.log(wide, 1, wide);\r\nconsole.log(wide);\r\n";
    editor.write({ "cursor.ts": text });
    await editor.type("cursor.ts", "wide, 1", "2");
    const rename = { path: "cursor.ts", action: "rename", name: "wide", value: "w" };
    assert.match(await editor.call("ast_edit", rename), /^Changed/);
    await editor.page.keyboard.type("3");
    const expected = text.replaceAll("wide", "w").replace("1", "123");
    await eventually(async () => assert.equal((await editor.buffer("cursor.ts")).text, expected));
    await pressUndo("cursor.ts", expected.replace("123", "12"));
    await pressUndo("cursor.ts", text.replace("1", "12"));
  });

  test("a batch that VS Code half applies is rolled back", async () => {
    editor.write({ "half-a.ts": PAIR, "half-b.ts": PAIR, "half-c.ts": PAIR });
    await typeNote("half-a.ts");
    await typeNote("half-b.ts");
    // Nothing that a test can do from outside falls reliably between the two files of one edit.
    const outcome = await editor.run(async ({ vscode, openHost, uri }) => {
      const host = openHost([String(uri(""))], {});
      const { applyEdit } = vscode.workspace;
      const versions = [];
      const watching = vscode.workspace.onDidChangeTextDocument(({ document }) => versions.push(document.getText()));
      vscode.workspace.applyEdit = async (whole) => {
        vscode.workspace.applyEdit = applyEdit;
        const half = new vscode.WorkspaceEdit();
        half.set(...whole.entries()[0]);
        await applyEdit(half);
        return false;
      };
      const changes = ["half-a.ts", "half-b.ts", "half-c.ts"].map(async (path) => {
        const before = await host.read(path);
        return { path, before, after: Buffer.from(Buffer.from(before).toString().replace("return 1", "return 10")) };
      });
      const error = await host.commit(await Promise.all(changes)).catch((error) => error);
      watching.dispose();
      return { code: error.code, path: error.details.path, versions };
    });
    assert.deepEqual(outcome, { code: "io_error", path: "half-b.ts", versions: [EDITED, PAIR].map(withNote) });
    for (const path of ["half-a.ts", "half-b.ts"]) assert.equal((await editor.buffer(path)).text, withNote(PAIR));
    assert.equal(editor.disk("half-c.ts"), PAIR);
  });

  test("a batch over dirty, clean and closed files applies to each in its place", async () => {
    editor.write({ "all-a.ts": PAIR, "all-b.ts": PAIR, "all-c.ts": PAIR });
    await typeNote("all-a.ts");
    await editor.show("all-b.ts");
    assert.match(await editAll("all-a.ts", "all-b.ts", "all-c.ts"), /^Changed 3 files.*all-a.ts has the user's/s);
    assert.deepEqual(await editor.buffer("all-a.ts"), { text: withNote(EDITED), isDirty: true });
    assert.deepEqual(await editor.buffer("all-b.ts"), { text: EDITED, isDirty: false });
    assert.deepEqual(
      ["all-a.ts", "all-b.ts", "all-c.ts"].map((path) => editor.disk(path)),
      [PAIR, EDITED, EDITED],
    );
  });

  test("a batch whose write fails takes back its edit of a buffer", async () => {
    editor.write({ "back.ts": PAIR, "blocker.txt": "" });
    await typeNote("back.ts");
    const create = { path: "blocker.txt/new.ts", action: "create_file", newCode: "let a;" };
    const text = await editor.call("ast_edit", { operations: [setBody("back.ts", "one", "return 10;"), create] });
    assert.match(text, /^io_error/);
    assert.deepEqual(await editor.buffer("back.ts"), { text: withNote(PAIR), isDirty: true });
  });

  test("a buffer that was opened through a link is the file's buffer", async () => {
    editor.write({ "target.ts": PAIR });
    symlinkSync("target.ts", join(editor.root, "link.ts"));
    await typeNote("link.ts");
    assert.match(await edit("target.ts"), DIFFER);
    assert.equal((await editor.buffer("link.ts")).text, withNote(EDITED));
    assert.equal(editor.disk("target.ts"), PAIR);
  });

  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const latin1 = (text) => Buffer.from(`// caf\xE9\n${text}`, "latin1");
  const FORMS = {
    crlf: (text) => Buffer.from(crlf(text)),
    bom: (text) => Buffer.from(`\uFEFF${text}`),
    utf16: (text) => Buffer.from(`\uFEFF${crlf(text)}`, "utf16le"),
    mixed: (text) => Buffer.from(`// a\r\n${text}// z\r\n`),
    latin1,
  };
  for (const [name, form] of Object.entries(FORMS)) {
    test(`an open ${name} file keeps every other byte`, async () => {
      const path = `form é ${name}.TS`;
      editor.write({ [path]: form(PAIR) });
      await editor.show(path);
      assert.doesNotMatch(await edit(path), /Warning/);
      assert.deepEqual(editor.disk(path, null), form(EDITED));
      assert.match((await editor.buffer(path)).text, /return 10;/);
    });
  }

  const save = (path) =>
    editor.run(async ({ vscode, uri }, path) => (await vscode.workspace.openTextDocument(uri(path))).save(), path);
  for (const name of ["crlf", "bom", "utf16"]) {
    test(`a dirty ${name} buffer is edited, and saves in its own form`, async () => {
      const path = `dirty-${name}.ts`;
      editor.write({ [path]: FORMS[name](PAIR) });
      await typeNote(path);
      assert.match(await edit(path), DIFFER);
      await save(path);
      assert.deepEqual(editor.disk(path, null), FORMS[name](withNote(EDITED)));
    });
  }

  test("a dirty Latin-1 buffer is edited only if the editor has decoded it as such", async () => {
    editor.write({ "misread.ts": latin1(PAIR), "decoded.ts": latin1(PAIR) });
    await typeNote("misread.ts");
    await editor.call("read_code", { path: "misread.ts" });
    assert.match(await edit("misread.ts"), /^unsupported_encoding/);
    assert.deepEqual(editor.disk("misread.ts", null), latin1(PAIR));

    await editor.run(async ({ vscode, uri }) => {
      await vscode.window.showTextDocument(uri("decoded.ts"));
      await vscode.workspace.openTextDocument(uri("decoded.ts"), { encoding: "iso88591" });
    });
    await typeNote("decoded.ts");
    assert.match(await editor.call("ast_edit", setBody("decoded.ts", "one", 'return "→";')), /^unsupported_encoding/);
    assert.match(await edit("decoded.ts"), DIFFER);
    await save("decoded.ts");
    assert.deepEqual(editor.disk("decoded.ts", null), latin1(withNote(EDITED)));
  });

  test("a file with unsaved changes is not deleted", async () => {
    editor.write({ "doomed.ts": PAIR });
    await typeNote("doomed.ts");
    const patch = "*** Begin Patch\n*** Delete File: doomed.ts\n*** End Patch";
    assert.match(await editor.call("apply_patch", { patch }), /^conflict.*unsaved/);
    assert.ok(existsSync(join(editor.root, "doomed.ts")));
  });

  test("the undo tool takes an edit out of a dirty buffer, and leaves the typing", async () => {
    editor.write({ "undone.ts": PAIR });
    await edit("undone.ts");
    await typeNote("undone.ts");
    assert.match(await editor.call("undo"), DIFFER);
    assert.deepEqual(await editor.buffer("undone.ts"), { text: withNote(PAIR), isDirty: true });
  });

  test("the index sees unsaved text, and forgets it when it is dropped", async () => {
    editor.write({ "indexed.ts": PAIR });
    const map = () => editor.call("repo_map", { focus: ["indexed.ts"] });
    await map();
    await editor.type("indexed.ts", "function two", "Unsaved");
    assert.match(await map(), /twoUnsaved/);
    assert.match(await editor.call("search_text", { pattern: "twoUns[a]ved" }), /indexed\.ts.*twoUnsaved/s);
    await editor.tidy();
    assert.doesNotMatch(await map(), /twoUnsaved/);
  });
}
