// What an edit's result says about type errors.
import assert from "node:assert/strict";
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { packagePath } from "../../support/corpus.mjs";
import { PAIR, setBody } from "../support/shop.mjs";

const PRICE = 'export const old: number = "wrong already";\n\nexport function price(): number {\n  return 1;\n}\n';

export function typeErrorSuite(editor) {
  const patient = (t) => editor.set(t, "symgraft.typeCheckSeconds", 100);

  test("lists a new type error in a closed file, but not an old one, and then says that there is none", async (t) => {
    await patient(t);
    editor.write({ "typed.ts": PRICE });
    const broken = await editor.call("ast_edit", setBody("typed.ts", "price", 'return "free";'));
    assert.match(broken, /introduced 1 type error:\ntyped\.ts:4 TS2322: Type 'string' is not assignable/);
    assert.doesNotMatch(broken, /typed\.ts:1/);
    const mended = await editor.call("ast_edit", setBody("typed.ts", "price", "return 2;"));
    assert.match(mended, /No new type errors in typed\.ts\.$/);
  });

  test("with the native TypeScript chosen, the project's own compiler checks an edit", async (t) => {
    await patient(t);
    editor.write({ "native.ts": PRICE });
    mkdirSync(join(editor.root, "node_modules"), { recursive: true });
    symlinkSync(packagePath("typescript"), join(editor.root, "node_modules/typescript"));
    t.after(() => rmSync(join(editor.root, "node_modules"), { recursive: true }));
    await editor.set(t, "js/ts.experimental.useTsgo", true);
    assert.match(
      await editor.call("ast_edit", setBody("native.ts", "price", 'return "free";')),
      /native\.ts:4.*TS2322/,
    );
    assert.match(await editor.call("get_diagnostics", { path: "native.ts" }), /^2 type errors/);
  });

  test("lists an error in a dirty buffer and in a new file", async (t) => {
    await patient(t);
    editor.write({ "typed-dirty.ts": PRICE });
    await editor.type("typed-dirty.ts", 'already";', " // mine");
    const create = { path: "typed-new.ts", action: "create_file", newCode: "export const a: string = 1;" };
    const operations = [setBody("typed-dirty.ts", "price", "return missing;"), create];
    const text = await editor.call("ast_edit", { operations });
    assert.match(text, /introduced 2 type errors:/);
    assert.match(text, /typed-dirty\.ts:4 TS2304/);
    assert.match(text, /typed-new\.ts:1 TS2322/);
  });

  test("lists an error that the edit causes in a file that imports it", async (t) => {
    await patient(t);
    editor.write({ "callee.ts": PAIR, "caller.ts": 'import { one } from "./callee";\n\none();\n' });
    const input = { path: "callee.ts", action: "add_parameter", name: "one", value: "count: number" };
    assert.match(await editor.call("ast_edit", input), /introduced 1 type error:\ncaller\.ts:3 TS2554/);
  });

  test("lists an error behind a barrel, in the last of thirty importers", async (t) => {
    await patient(t);
    const user = (n) => [
      `deep/user${n}.ts`,
      `import { one, two } from "./barrel";\n\n${n === 39 ? "one" : "two"}();\n`,
    ];
    const users = Object.fromEntries(Array.from({ length: 30 }, (_, n) => user(n + 10)));
    editor.write({ ...users, "deep/own.ts": PAIR, "deep/barrel.ts": 'export * from "./own";\n' });
    const input = { path: "deep/own.ts", action: "add_parameter", name: "one", value: "count: number" };
    assert.match(await editor.call("ast_edit", input), /introduced 1 type error:\ndeep\/user39\.ts:3 TS2554/);
  });

  test("check_types and a member's rename ask the editor's providers", async () => {
    const code = (name) =>
      `export class Cart {\n  ${name}() {}\n}\nclass Score {\n  tally() {}\n}\n` +
      `new Map<1, Cart>().get(1)?.${name}();\nnew Map<1, Score>().get(1)?.tally();\n`;
    editor.write({ "asked.ts": code("tally") });
    const rename = { path: "asked.ts", action: "rename_global", name: "Cart.tally", value: "sum" };
    assert.match(await editor.call("ast_edit", rename), /^Changed.*Types by VS Code/s);
    assert.equal(editor.disk("asked.ts"), code("sum"));
    const input = { path: "asked.ts", action: "add_parameter", name: "sum", value: "n: 1", check_types: true };
    assert.match(await editor.call("ast_edit", { ...input, dry_run: true }), /NOT CHECKED in asked\.ts/);
    assert.match(await editor.call("ast_edit", input), /1 new type error.*\nasked\.ts:7: TS2554/);
  });

  test("lists what another language's extension reports", async (t) => {
    await patient(t);
    editor.write({ "typed.py": "def one():\n    return 1\n" });
    await editor.show("typed.py");
    t.after(() => editor.run(({ kept }) => kept.checker.dispose()));
    await editor.run(({ vscode, kept }) => {
      const collection = vscode.languages.createDiagnosticCollection();
      const checking = vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.languageId !== "python") return;
        collection.set(document.uri, [new vscode.Diagnostic(new vscode.Range(1, 0, 1, 1), "nope is not defined")]);
      });
      kept.checker = vscode.Disposable.from(collection, checking);
    });
    const text = await editor.call("ast_edit", setBody("typed.py", "one", "return nope"));
    assert.match(text, /introduced 1 type error:\ntyped\.py:2 nope is not defined/);
  });

  test("says so when the errors could not be had", async (t) => {
    editor.write({ "unchecked.ts": PAIR, "unchecked.py": "def one():\n    return 1\n" });
    const off = await editor.call("ast_edit", setBody("unchecked.ts", "one", "return 3;"));
    assert.match(off, /could not be checked in unchecked\.ts: the setting/);
    await editor.set(t, "symgraft.typeCheckSeconds", 0.001);
    const late = await editor.call("ast_edit", setBody("unchecked.ts", "one", "return missing;"));
    assert.match(late, /^Changed.*could not be checked in unchecked\.ts/s);
    const silent = await editor.call("ast_edit", setBody("unchecked.py", "one", "return nope"));
    assert.match(silent, /could not be checked in unchecked\.py/);
    for (const text of [off, late, silent]) assert.doesNotMatch(text, /No new/);
  });
}
