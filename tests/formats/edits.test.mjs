import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";

const set = (name, value) => ({ action: "set_value", name, value });
const remove = (name) => ({ action: "remove", name });
const put = (action, name, newCode) => ({ action, name, newCode });
const refused = (code) => ({ code });

/** By file: a title, the text, the operation, the text after it or the refusal, and words of a warning. */
const CASES = {
  "a.jsonc": [
    [
      "a comma goes before a comment",
      '{\n\t"a": 1 // one\n}',
      set("b.c", "2"),
      '{\n\t"a": 1, // one\n\t"b": {\n\t\t"c": 2\n\t}\n}',
    ],
    ["a trailing comma stays", "[\n  1,\n]", set("1", "2"), "[\n  1,\n  2,\n]"],
    ["the file's unit", '{\n    "a": 1\n}', set("a", "[\n  2\n]"), '{\n    "a": [\n        2\n    ]\n}'],
    ["an empty file", "", set("a", "1"), '{\n  "a": 1\n}\n'],
    ["the last key", '{\n  "a": 1, // a\n  // b\n  "b": 2\n}', remove("b"), '{\n  "a": 1 // a\n}'],
    ["an inline item", '{"a": [1, 2, 3]}', remove("a[1]"), '{"a": [1, 3]}'],
    ["a second key in the value", '{"a": 1}', set("a", '1, "b": 2'), refused("syntax_error")],
    ["a repeated key", '{"a": 1, "a": 2}', set("a", "3"), refused("ambiguous_symbol")],
    ["one of a repeated key", '{"a": 1, "a": 2}', set("a#2", "3"), '{"a": 1, "a": 3}'],
    ["a dotted key with no quotes", '{"a.b": 1}', set("a.b", "2"), refused("symbol_not_found")],
    ["a tail", '{"a": {"b": 1}}', remove("b"), refused("symbol_not_found")],
    ["through a plain value", '{"a": 1}', set("a.b", "2"), refused("conflict")],
    ["another action", '{"a": 1}', put("set_body", "a", "2"), refused("unsupported_action")],
  ],
  "a.yml": [
    ["to a block", "a: 1 # c\nb: 2\n", set("a", "x: 1\ny: 2"), "a: # c\n  x: 1\n  y: 2\nb: 2\n"],
    ["from a block", "a:\n- 1\nb: 2\n", set("a", "3"), "a: 3\nb: 2\n"],
    ["a block scalar", "- run: x # c\n", set("0.run", "|\n  a\n   b"), "- run: | # c\n    a\n     b\n"],
    ["a list's next item", "a:\n  - x: 1\n", set("a.1", "x: 2\ny: 3"), "a:\n  - x: 1\n  - x: 2\n    y: 3\n"],
    ["keys in a null", "a:\nb: 1\n", set("a.x.0", "2"), "a:\n  x:\n    - 2\nb: 1\n"],
    ["an empty file", "", set("a.b", "1"), "a:\n  b: 1\n"],
    ["flow lines after a dash", "- a: 1\n", set("0.a", "[\n  2\n]"), "- a: [\n    2\n  ]\n"],
    ["flow style", "a: { x: 1 }\n", set("a.y", "2"), "a: { x: 1, y: 2 }\n"],
    ["a comma in flow style", "a: [1]\n", set("a.0", "1, 2"), refused("syntax_error")],
    ["only a comment", "a: 1\n", set("a", "#fff"), refused("syntax_error")],
    ["a second key in the value", "a: 1\n", set("a", "2\nb: 3"), refused("syntax_error")],
    ["the key after a dash", "- a: 1\n  b: 2\n", remove("0.a"), "- b: 2\n"],
    ["the only key", "a:\n  x: 1\nb: 2\n", remove("a.x"), "a: {}\nb: 2\n"],
    ["an anchor stays", "a: &x 1\nb: *x\n", set("a", "2"), "a: &x 2\nb: *x\n", "line 2"],
    ["an anchor in use", "a: &x 1\nb: *x\n", remove("a"), refused("conflict")],
    ["an anchor that captures", "a: &x 1\nb: 2\nc: *x\n", set("b", "&x 3"), refused("syntax_error")],
    ["through an alias", "a: &x\n  k: 1\nb: *x\n", set("b.k", "2"), refused("conflict")],
    ["over a merge", "a: &x\n  k: { m: 1 }\nb:\n  <<: *x\n", set("b.k.n", "2"), refused("conflict")],
    ["two documents", "a: 1\n---\na: 2\n", set("a", "3"), refused("ambiguous_symbol")],
    ["one of them", "a: 1\n---\na: 2\n", set("1.a", "3"), "a: 1\n---\na: 3\n"],
    ["a whole document", "a: 1\n---\na: 2\n", remove("0"), "a: 2\n"],
  ],
  "a.toml": [
    ["a key of the root", "# t\n[t]\n", set("a", "1"), "a = 1\n\n# t\n[t]\n"],
    ["beside dotted keys", "a.b = 1\nc = 2\n", set("a.d", "3"), "a.b = 1\na.d = 3\nc = 2\n"],
    ["an inline table", "a = { b = 1 }\n", set('a."c d"', "2"), 'a = { b = 1, "c d" = 2 }\n'],
    ["an array of tables", "[[b]]\nn = 1\n\n[c]\n", set("b.1", "{ n = 2 }"), "[[b]]\nn = 1\n\n[[b]]\nn = 2\n\n[c]\n"],
    ["a whole table", "[a]\nx = 1\n\n[a.b]\ny = 1\n", set("a", "{ z = 2 }"), "[a]\nz = 2\n"],
    ["parts that stand apart", "[a.x]\n\n[b]\n\n[a.y]\n", remove("a"), "[b]\n"],
    ["a table in the value", "a = 1\n", set("a", "2\n[b]"), refused("syntax_error")],
  ],
  "a.md": [
    ["setext", "A\n=\n\nx\n\nB\n=\n", put("set_body", "A", "    code"), "A\n=\n\n    code\n\nB\n=\n"],
    ["front matter", "---\nA: 1\n---\n", remove('"A: 1"'), refused("symbol_not_found")],
    ["an open fence", "# A\n\n# B\n", put("set_body", "A", "```\nx"), refused("syntax_error")],
    ["an indented list goes on", "# A\n\n  * a\n", put("add_statement", "A", "  * b"), "# A\n\n  * a\n  * b\n"],
    ["a list goes on", "# A\n\n- a\n", put("add_statement", "A", "- b"), "# A\n\n- a\n- b\n"],
    ["a repeated heading", "# A\n\nx\n\n# A\n\ny\n", remove("A#2"), "# A\n\nx\n"],
    ["a new parent", "# A\n\n## B\n", put("insert_before", "B", "# C"), "# A\n\n# C\n\n## B\n", "C.B"],
    ["a link's definition", "[x]\n\n# A\n\n[x]: y\n", remove("A"), "[x]\n", "[x]"],
  ],
  "a.css": [
    ["a missing semicolon", "a {\n  b: c\n}\n", put("add_statement", "a", "d: e"), "a {\n  b: c;\n  d: e;\n}\n"],
    [
      "in an at-rule",
      "@media x {\n  a>b { c: d }\n}",
      put("set_body", '"a > b"', "e: f"),
      "@media x {\n  a>b { e: f }\n}",
    ],
    ["a repeated selector", "a {}\na {}\n", remove("a"), refused("ambiguous_symbol")],
    ["a brace too many", "a {}\n", put("set_body", "a", "} b {"), refused("syntax_error")],
    ["beside a rule", "a {}\n", put("insert_after", "a", "b {\n  c: d;\n}"), "a {}\n\nb {\n  c: d;\n}\n"],
  ],
};

for (const [path, cases] of Object.entries(CASES)) {
  for (const [title, before, operation, after, warning] of cases) {
    test(`${path}: ${title}`, async (t) => {
      const withCrlf = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
      for (const saved of before.includes("\n") ? [String, withCrlf] : [String]) {
        const { ws, read } = await inMemory(t, { [path]: saved(before) });
        const result = await ws.call("ast_edit", { path, ...operation });
        if (after.code) assertFails(result, after.code);
        else assertOk(result);
        assert.equal(read(path), saved(after.code ? before : after));
        if (warning) assert.ok(result.warnings.join().includes(warning), result.text);
      }
    });
  }
}

const DEEP = `${"[".repeat(5000)}1${"]".repeat(5000)}`;

test("the gate refuses what breaks a valid file, warns of what may, and leaves the rest alone", async (t) => {
  for (const [path, before, after, verdict] of [
    ["package.json", '{"a": 1}', '{"a": 1,}', "refused"],
    ["data.json", '{"a": 1}', '{"a": 1 /* c */}', "warned"],
    ["tsconfig.json", '{"a": 1}', '{"a": 1, /* c */}', "quiet"],
    ["a.json", '{"a": 1}', '{"a": "b\nc"}', "refused"],
    ["a.json", "[1]", "[1 2]", "refused"],
    ["a.json", "{ oops", "{ oops again", "quiet"],
    ["a.json", "", "{", "warned"],
    ["a.json", DEEP, DEEP.replace("1", "2"), "quiet"],
    ["a.yml", DEEP, DEEP.replace("1", "2"), "quiet"],
    ["a.toml", "a = 1", `a = ${DEEP}`, "quiet"],
    ["a.yml", "a: 1\n", "a: 1\na: 2\n", "refused"],
    ["a.yml", "a: &x 1\nb: *x\n", "a: 1\nb: *x\n", "refused"],
    ["a.yml", "a: {{ .A }}\n", "a: {{ .A }}:{{ .B }}\n", "quiet"],
    ["a.yml", "a: 1\n", "{% if b %}\na: 1\n{% endif %}\n", "warned"],
    ["a.yml", "", "{{- if .B }}\na: 1\n{{- end }}\n", "quiet"],
    ["a.toml", "[a]\n", "[a]\n[a]\n", "refused"],
    ["a.css", "a { b: c; }", "a { b: c\n d: e; }", "refused"],
    ["a.css", "a { b: c; }", "a { @apply hover:x; --y: { z: 1 }; b: url(d;e'); &:f {} }", "quiet"],
  ]) {
    const { ws } = await inMemory(t, before ? { [path]: before } : {});
    const result = await ws.call("apply_patch", { edits: [{ path, old: before, new: after }] });
    const seen =
      result.error?.code === "syntax_error" ? "refused" : assertOk(result).warnings?.length ? "warned" : "quiet";
    assert.equal(seen, verdict, `${path} ${after.slice(0, 60)}: ${result.text.slice(0, 300)}`);
  }
});

test("staleness and review go by key", async (t) => {
  const path = "a.yml";
  const { ws, write } = await inMemory(t, { [path]: "a: 1\nb: 2\nc:\n  - x: 1\n  - x: 2\n" });
  const edit = (operation) => ws.call("ast_edit", { path, ...operation });
  assertOk(await ws.call("read_code", { path }));
  assertOk(await edit(remove("c.0")));
  assertOk(await edit(set("c.0.x", "3")));
  const { files } = assertOk(await ws.call("review_changes", {}));
  assert.deepEqual(
    files[0].symbols.map(({ address }) => address),
    ["c.0.x", "c.1"],
  );
  write({ [path]: "a:   1\nb: 5\nc:\n  - x: 0\n  - x: 3\n" });
  assertOk(await edit(set("a", "2")));
  assertFails(await edit(set("b", "3")), "stale");
  assertFails(await edit(set("c.0.y", "1")), "stale");
  assertOk(await ws.call("read_code", { path, name: "b" }));
  assertOk(await edit(set("b", "3")));
});

test("the outline of a large file has its upper levels", async (t) => {
  const packages = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`p${index}`, { version: 1 }]));
  const { ws } = await inMemory(t, { "a.json": JSON.stringify({ name: "a", packages }) });
  const { symbols } = assertOk(await ws.call("outline", { path: "a.json" }));
  assert.deepEqual(
    symbols.map(({ address }) => address),
    ["name", "packages"],
  );
});
