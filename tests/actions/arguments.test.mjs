// Every action with every argument that its example lacks: a blank one changes nothing, and no other is dropped.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";
import { EXAMPLES } from "./reference/page.mjs";

const STRAY = { name: "bystander", value: "stray(1)", valueEnd: "stray(2)", newCode: "stray(3)", index: 7 };
const MISNAMED = { old: "value", content: "newCode", after: "name" };

/** Where nothing that the argument could mean would change the result. */
const HARMLESS = {
  name: /^create_file$/,
  index:
    /^(replace_in_body|rename.*|move|extract_interface|add_jsdoc|add_type_parameter|(create|move|delete)_file|change_signature|organize_imports|fix_.*|remove_(parameter|decorator|property|method|member|.*import|implements)|set_(?!body|initializer|value|extends).*)$/,
};

for (const { action, input, before } of EXAMPLES) {
  test(`${action} drops no argument`, async (t) => {
    const { ws } = await inMemory(t, {
      ...before,
      "a.ts": `${before["a.ts"] ?? ""}\nexport function bystander() {}\n`,
    });
    const plan = (more) => ws.call("ast_edit", { ...input, ...more, dry_run: true });
    const { diff } = assertOk(await plan({}));
    for (const [field, stray] of Object.entries(STRAY).filter(([field]) => !(field in input))) {
      for (const blank of [null, ""]) assert.equal(assertOk(await plan({ [field]: blank })).diff, diff, field);
      const result = await plan({ [field]: stray });
      assert.notEqual(result.error?.code, "internal", result.text);
      assert.equal(result.diff === diff, HARMLESS[field]?.test(action) ?? false, `${field}: ${result.text}`);
    }
    for (const [key, meant] of Object.entries(MISNAMED)) {
      assertFails(await plan({ [key]: "x" }), "invalid_input", `mean \`${meant}\``);
    }
  });
}

test("the call's `name` goes only to the operations that need a symbol", async (t) => {
  const { ws, read } = await inMemory(t, { "a.ts": "export function f() {}\n" });
  const operations = [
    { action: "add_import", value: "./b", newCode: "b" },
    { action: "set_body", name: "", newCode: "b();" },
    { action: "organize_imports" },
  ];
  assertOk(await ws.call("ast_edit", { path: "a.ts", name: "f", operations }));
  assert.equal(read("a.ts"), 'import { b } from "./b";\n\nexport function f() {\n  b();\n}\n');
});
