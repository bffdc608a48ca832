// The project's own TypeScript, in both of its forms.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { linkTypeScript, npmInstalled } from "../support/language-servers.mjs";
import { assertFails, assertOk, onDisk } from "../support/workspace.mjs";

const options = { strict: true, target: "es2022", module: "preserve", lib: ["es2022"], types: [], noEmit: true };
const TSCONFIG = JSON.stringify({ compilerOptions: options });
const CART = "export class Cart {\n  total(tax: number): number {\n    return tax;\n  }\n  spare() {}\n}\n";
const SHOP = {
  "cart.ts": CART,
  "score.ts": CART.replace("Cart", "Score"),
  "index.ts": 'export * from "./cart";\nexport * from "./score";\n',
  "report.ts": `import { Cart, Score } from "./index";
const [carts, scores] = [new Map<string, Cart>(), new Map<string, Score>()];
export const spent = carts.get("🐝")?.total(1);
export const won = scores.get("🐝")?.total(2);
scores.get("a")?.spare();
`,
};
const places = (found) => found.map(({ path, line, code }) => `${path}:${line} ${code}`);
const RENAME = { action: "rename_global", name: "Cart.total", value: "sum" };

for (const [version, home] of [
  ["5", undefined],
  ["7", join(npmInstalled("typescript", "7.1.2"), "typescript")],
]) {
  async function project(t, files) {
    const opened = await onDisk(t, { "tsconfig.json": TSCONFIG, ...files });
    linkTypeScript(opened.root, home);
    const call = async (name, input) => assertOk(await opened.ws.call(name, input));
    return { ...opened, call, check: (input) => call("ast_edit", { ...input, check_types: true }) };
  }

  describe(`TypeScript ${version}`, () => {
    test("a member's rename takes the uses that are its own, also with a BOM, CRLF and wide characters", async (t) => {
      const saved = (text) =>
        `\ufeff${text
          .replace("\n", " ")
          .replace(/;\nexport const spent/, "; export const spent")
          .replaceAll("\n", "\r\n")}`;
      const { call, read } = await project(t, { ...SHOP, "report.ts": saved(SHOP["report.ts"]) });
      const result = await call("ast_edit", RENAME);
      assert.equal(read("report.ts"), saved(SHOP["report.ts"].replace("total(1)", "sum(1)")));
      assert.equal(result.complete, true, result.text);
      assert.match(result.answered_by, new RegExp(`^TypeScript ${version}\\.`));
      assert.ok(result.text.includes(result.answered_by));
    });

    test("what syntax can decide starts no server", async (t) => {
      const { ws } = await project(t, SHOP);
      const steps = [];
      const input = { action: "rename_global", name: "Cart", value: "Basket" };
      const result = assertOk(await ws.call("ast_edit", input, { onProgress: ({ message }) => steps.push(message) }));
      assert.deepEqual([result.answered_by, steps.filter((it) => it.includes("TypeScript"))], ["syntax", []]);
    });

    test("references, signatures, deletions and definitions follow types, after earlier operations too", async (t) => {
      const { ws, call, read } = await project(t, SHOP);
      const found = await call("find_references", { name: "Cart.total" });
      assert.deepEqual([found.complete, found.references.map(({ line }) => line)], [true, [3]]);
      assert.match((await call("read_code", { path: "report.ts", name: "spare" })).text, /score\.ts/);
      assertFails(await ws.call("ast_edit", { action: "safe_delete", name: "Score.spare" }), "conflict", "report.ts:5");
      const operations = [
        { path: "report.ts", action: "insert_text", index: 0, newCode: "// moves every line" },
        RENAME,
        {
          path: "cart.ts",
          action: "change_signature",
          name: "Cart.sum",
          newCode: "net: 0, tax: number",
          value: "net: 0",
        },
        { action: "safe_delete", name: "Cart.spare" },
      ];
      assert.equal((await call("ast_edit", { operations })).complete, true);
      assert.match(read("report.ts"), /sum\(0, 1\).*total\(2\).*spare\(\)/s);
    });

    test("a use on `any` or on a union stays in doubt", async (t) => {
      const loose = `import { Cart, Score } from "./index";
export const f = (it: any, both: Map<1, Cart | Score>) => [
  it.total(1),
  both.get(1)?.total(1),
];\n`;
      const { call } = await project(t, { ...SHOP, "loose.ts": loose });
      const { uncertain } = await call("ast_edit", RENAME);
      assert.deepEqual(
        uncertain.map(({ path, line }) => `${path}:${line}`),
        ["loose.ts:3", "loose.ts:4"],
      );
    });

    test("a dry run shows what would break behind a barrel, and leaves no trace", async (t) => {
      const { call, check, read } = await project(t, SHOP);
      const result = await check({ action: "add_parameter", name: "Cart.total", value: "net: number", dry_run: true });
      assert.deepEqual([places(result.new_errors), result.unchecked], [["report.ts:3 TS2554"], []]);
      assert.equal(result.new_errors[0].address, "spent");
      const after = await call("get_diagnostics", { path: "." });
      assert.deepEqual([after.diagnostics, after.complete, read("cart.ts")], [[], true, CART]);
    });

    test("an old error is not new where it has moved, but a second like it is", async (t) => {
      const wrong = (name) => `export function ${name}(): number {\n  return "";\n}`;
      const { check } = await project(t, { "a.ts": `${wrong("old")}\n` });
      const added = await check({ path: "a.ts", action: "insert_before", name: "old", newCode: wrong("fresh") });
      assert.deepEqual(
        added.new_errors.map(({ address }) => address),
        ["fresh"],
      );
      assert.deepEqual((await check({ action: "rename_global", name: "old", value: "older" })).new_errors, []);
      for (const dry_run of [true, false]) {
        assert.deepEqual(
          (await check({ path: "a.ts", action: "move_file", value: "lib/b.ts", dry_run })).new_errors,
          [],
        );
      }
    });

    test("a deleted file, a global and a tsconfig reach the files that depend on them", async (t) => {
      const files = {
        ...SHOP,
        "env.d.ts": "declare const RATE: number;\n",
        "rate.ts": "export const r: number = RATE;\n",
      };
      const { call } = await project(t, files);
      const patch = async (input) => places((await call("apply_patch", { ...input, check_types: true })).new_errors);
      assert.deepEqual(await patch({ edits: [{ path: "env.d.ts", old: "number", new: "string" }] }), [
        "rate.ts:1 TS2322",
      ]);
      assert.ok(
        (await patch({ patch: "*** Begin Patch\n*** Delete File: score.ts\n*** End Patch" })).includes(
          "index.ts:2 TS2307",
        ),
      );
      assert.ok(places((await call("get_diagnostics", {})).diagnostics).includes("index.ts:2 TS2307"));
    });

    test("others' changes are followed at once", async (t) => {
      const { call, write, root } = await project(t, SHOP);
      const errors = async () => places((await call("get_diagnostics", { path: "report.ts" })).diagnostics);
      assert.deepEqual(await errors(), []);
      write({ "cart.ts": CART.replace("tax: number", "tax: string") });
      assert.deepEqual(await errors(), ["report.ts:3 TS2345"]);
      rmSync(join(root, "cart.ts"));
      assert.ok((await errors()).includes("report.ts:1 TS2305"));
      write({
        "cart/index.ts": CART,
        "tsconfig.json": TSCONFIG.replace("{", "{ // a comment\n").replace('"strict"', '"noUnusedLocals"'),
      });
      write({ "report.ts": `${SHOP["report.ts"]}const idle = 1;\n` });
      assert.deepEqual(await errors(), ["report.ts:6 TS6133"]);
    });

    test("each project of a solution is checked by its own settings", async (t) => {
      const config = (more, references) =>
        JSON.stringify({ compilerOptions: { ...options, noEmit: false, composite: true, ...more }, references });
      const { check } = await project(t, {
        "tsconfig.json": JSON.stringify({ files: [], references: [{ path: "lib" }, { path: "app" }] }),
        "lib/tsconfig.json": config({ strict: false }),
        "lib/a.ts": "export function size(): number {\n  return 1;\n}\nexport const loose = (it) => it;\n",
        "app/tsconfig.json": config({}, [{ path: "../lib" }]),
        "app/b.ts": 'import { size } from "../lib/a";\n\nexport const n: number = size();\n',
      });
      const result = await check({ action: "set_return_type", name: "size", value: "number | undefined" });
      assert.deepEqual(places(result.new_errors), ["app/b.ts:3 TS2322"]);
    });
  });
}
