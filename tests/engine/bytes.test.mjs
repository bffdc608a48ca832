import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { editsOf } from "../support/edits.mjs";
import { assertFails, assertOk, onDisk } from "../support/workspace.mjs";

const file = (body) => `// café\nfunction a() {\n  ${body}\n}\n`;
const SAVED_AS = {
  "UTF-8 with a BOM": (text) => Buffer.from(`\ufeff${text}`),
  CRLF: (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  "CR alone": (text) => Buffer.from(text.replaceAll("\n", "\r")),
  "UTF-16 LE": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16 BE with CRLF": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le").swap16(),
  "Latin-1": (text) => Buffer.from(text, "latin1"),
  tabs: (text) => Buffer.from(text.replaceAll("  ", "\t")),
  "no final newline": (text) => Buffer.from(text.trimEnd()),
};

for (const [title, save] of Object.entries(SAVED_AS)) {
  test(`a file saved as ${title} is read, and written back the same way`, async (t) => {
    const path = "my código/A.TS";
    const { ws, tree } = await onDisk(t, { [path]: save(file("one();")) });
    const read = assertOk(await ws.call("read_code", { path, name: "a" }));
    assert.match(read.content, /^\/\/ café\s+function a/);
    assert.equal(read.end_line, 4);
    const { files } = assertOk(
      await ws.call("ast_edit", { path, action: "set_body", name: "a", newCode: "if (b) {\r\n    two();\r\n}" }),
    );
    const expected = save(file("if (b) {\n    two();\n  }"));
    assert.deepEqual(tree()[path], expected);
    assert.deepEqual(files, [{ path, version: createHash("sha256").update(expected).digest("hex") }]);
  });
}

test("a binary file is refused, and any text file is read", async (t) => {
  const { ws } = await onDisk(t, {
    "a.png": Buffer.from([0x89, 0x50, 0, 0, 0xff]),
    Makefile: "all:\n\ttrue\n",
    "e.ts": "",
  });
  assertFails(await ws.call("read_code", { path: "a.png" }), "unsupported_encoding", "binary");
  assert.equal(assertOk(await ws.call("read_code", { path: "Makefile", start_line: 2 })).content, "\ttrue\n");
  assertFails(await ws.call("outline", { path: "Makefile" }), "unsupported_language", ".ts");
  assert.deepEqual(assertOk(await ws.call("outline", { path: "e.ts" })).symbols, []);
  assert.equal(assertOk(await ws.call("read_code", { path: "e.ts" })).content, "");
});

const { edits } = editsOf("a.ts");
const MIXED = "function a() {\r\n  one();\n  two();\r\n  three();\n}\n";
edits(
  "writing the same body back changes nothing, even with mixed endings",
  MIXED,
  { action: "set_body", name: "a", newCode: "one();\ntwo();\nthree();" },
  MIXED,
);
edits(
  "each line of a mixed file keeps its ending",
  MIXED,
  { action: "replace_in_body", name: "a", value: "two();", newCode: "x();\ny();" },
  MIXED.replace("two();", "x();\r\n  y();"),
);
edits(
  "a line comment before a CRLF is whole",
  "function a() {\r\n  one();\r\n}\r\n",
  { action: "set_body", name: "a", newCode: "two(); // why" },
  "function a() {\r\n  two(); // why\r\n}\r\n",
);
editsOf("a.tsx").edits(
  "a JSX attribute's lines are not indented",
  "function A() {\n  return null;\n}\n",
  { action: "set_body", name: "A", newCode: 'return <p class="a\nb">it\'s\n</p>;' },
  'function A() {\n  return <p class="a\nb">it\'s\n  </p>;\n}\n',
);

test("a large file has the same version from an edit as from a read in another engine", async (t) => {
  const padding = "// é\n".repeat(20_000);
  const { ws } = await onDisk(t, { "a.ts": file("one();") + padding });
  const { files } = assertOk(
    await ws.call("ast_edit", { path: "a.ts", action: "set_body", name: "a", newCode: "two();" }),
  );
  const expected = file("two();") + padding;
  assert.equal(files[0].version, createHash("sha256").update(expected).digest("hex"));
  const other = await onDisk(t, { "a.ts": expected });
  assert.equal(assertOk(await other.ws.call("outline", { path: "a.ts" })).version, files[0].version);
});
