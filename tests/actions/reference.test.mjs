import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { tools } from "symgraft";
import { assertOk, inMemory } from "../support/workspace.mjs";
import { EXAMPLES, PAGE, renderPage } from "./reference/page.mjs";

for (const { action, input, before, after } of EXAMPLES) {
  test(`the example of ${action}`, async (t) => {
    const { ws, tree } = await inMemory(t, before);
    assertOk(await ws.call("ast_edit", input));
    const texts = Object.fromEntries(Object.entries(tree()).map(([path, bytes]) => [path, bytes.toString()]));
    assert.deepEqual(texts, Object.fromEntries(Object.entries({ ...before, ...after }).filter(([, text]) => text)));
  });
}

test("each action has one example", () => {
  const actions = tools.find((tool) => tool.name === "ast_edit").inputSchema.properties.action.enum;
  assert.deepEqual(EXAMPLES.map(({ action }) => action).sort(), [...actions].sort());
});

test("the page is what the examples give", () => {
  const page = readFileSync(PAGE, "utf8").replaceAll("\r\n", "\n");
  assert.equal(page, renderPage(), "docs/actions.md has drifted. Run: node tests/actions/reference/page.mjs");
});
