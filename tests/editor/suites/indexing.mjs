// For either extension host.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually } from "../support/eventually.mjs";

export function indexingTest(editor) {
  test("indexing shows its progress, and other calls are answered meanwhile", async (t) => {
    const source = (name, count) =>
      Array.from({ length: count }, (_, at) => `export function ${name}${at}(a) {\n  return [a, a + 1];\n}\n`).join("");
    t.after(() => rmSync(join(editor.root, "many"), { recursive: true }));
    editor.write(Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`many/${at}.js`, source(`f${at}_`, 2000)])));
    await editor.call("outline", { path: "src/cart.js" });
    const item = editor.page.locator(".statusbar-item", { hasText: /Symgraft: Indexing \d+\/\d+/ });
    const status = item.waitFor();
    const mapping = editor.call("repo_map", { path: "many" });
    await status;
    const reading = editor.call("outline", { path: "src/cart.js" });
    assert.match(await Promise.race([mapping, reading]), /^src\/cart\.js: /);
    assert.match(await mapping, /many\/\d+\.js/);
    await eventually(async () => assert.equal(await item.count(), 0));
  });
}
