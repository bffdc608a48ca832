// Each example of the reference gives the same result in a file as people really save one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertOk, inMemory } from "../support/workspace.mjs";
import { EXAMPLES } from "./reference/page.mjs";

const crlf = (text) => text.replaceAll("\n", "\r\n");
const withTabs = (text) => text.replace(/^( {2})+/gm, (indent) => "\t".repeat(indent.length / 2));

const VARIANTS = {
  "CRLF and a BOM": (text) => Buffer.from(`\ufeff${crlf(text)}`),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "no final newline": (text) => Buffer.from(text.trimEnd()),
  // A file shows its indentation only if it has some.
  tabs: (text, before) => Buffer.from(before.includes("\n  ") ? withTabs(text) : text),
};
const PATH = "my café/A.TS";

for (const [variant, save] of Object.entries(VARIANTS)) {
  test(`the examples with ${variant}`, async (t) => {
    for (const { action, input, before, after } of EXAMPLES) {
      if (Object.keys({ ...before, ...after }).join() !== "a.ts" || after["a.ts"] === null) continue;
      const { ws, tree } = await inMemory(t, { [PATH]: save(before["a.ts"], before["a.ts"]) });
      assertOk(await ws.call("ast_edit", { ...input, path: PATH }));
      const expected = save(after["a.ts"], before["a.ts"]);
      assert.equal(tree()[PATH].toString("latin1"), expected.toString("latin1"), action);
    }
  });
}
