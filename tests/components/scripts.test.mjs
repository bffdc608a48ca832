// Edits of a component's scripts, which leave its markup alone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { changes, refuses } from "../refactor/projects.mjs";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";

/** `marked` has «old→new» for each change. It is also run with CRLF and a BOM. */
function edits(title, path, marked, operation, warnings) {
  const side = (text, group) => ({ [path]: text.replaceAll(/«([^→]*)→([^»]*)»/g, group) });
  const saved = `\ufeff${marked.replaceAll("\n", "\r\n")}`;
  changes(title, side(marked, "$1"), { path, ...operation }, side(marked, "$2"), warnings);
  changes(`${title}, with CRLF`, side(saved, "$1"), { path, ...operation }, side(saved, "$2"), warnings);
}

const addFunction = { action: "add_function", newCode: "function f() {\n  g();\n}" };
const addImport = { action: "add_import", value: "./m", newCode: "m" };

edits(
  "new code goes in the setup script, though another follows",
  "A.vue",
  "<script setup>\nconst a = 1;«→\n\nfunction f() {\n  g();\n}»\n</script>\n<script>\nexport default {};\n</script>\n<template>é</template>\n",
  addFunction,
);
edits(
  "an import goes in the instance's script, at its indentation",
  "A.svelte",
  '<script module>\n\timport { x } from "x";\n</script>\n\n<script>\n\t«→import { m } from "./m";\n\n\t»let a = x;\n</script>\n',
  addImport,
);
edits(
  "new code follows tabs",
  "A.svelte",
  "<script>\n\tlet a;«→\n\n\tfunction f() {\n\t\tg();\n\t}»\n</script>\n\n<p>\n\t{a}\n</p>\n",
  addFunction,
);
edits("an empty script", "A.vue", '<script setup>«→\nimport { m } from "./m";\n»</script>\n', addImport);
edits(
  "a component with no script gets one",
  "A.vue",
  '«→<script setup>\nimport { m } from "./m";\n</script>\n\n»<template><p /></template>\n',
  addImport,
);
edits(
  "the top is that of the script",
  "A.vue",
  "<template><p /></template>\n<script setup>\n«→// Note\n»const a = 1;\n</script>\n",
  { action: "insert_text", index: 0, newCode: "// Note" },
);
edits(
  "the first statement leaves no blank line",
  "A.vue",
  '<script setup lang="ts" generic="T extends Array<1>">\n«const a = 1;\n\n→»const b = 2;\n</script>\n',
  { action: "remove", name: "a" },
);
edits("nor does the last", "A.vue", "<script setup>\nconst a = 1\n«\nconst b = 2\n→»</script>\n", {
  action: "remove",
  name: "b",
});
edits(
  "a script on one line, with JSX",
  "A.vue",
  '<script lang="tsx">function f(): any { «return 1;→return <p>a</p>;» } // end</script><template>{{ 1 }}</template>\n',
  { action: "set_body", name: "f", newCode: "return <p>a</p>;" },
);
edits(
  "a method of the options",
  "A.vue",
  "<script>\nexport default {\n  methods: {\n    a() {},«→\n    b() {},»\n  },\n};\n</script>\n",
  { action: "add_method", name: "default.methods", newCode: "b() {}" },
);
edits(
  "what is removed is named where the template still uses it",
  "A.vue",
  '<script setup>\n«function save() {}\n→»</script>\n<template>\n<p @click="save" />\n</template>\n',
  { action: "remove", name: "save" },
  [/`save`.*A\.vue:4/],
);
edits(
  "so is a call in the template that no longer fits",
  "A.svelte",
  '<script lang="ts">\nfunction f(«→a: number») {}\n</script>\n{f()}\n',
  { action: "add_parameter", name: "f", newCode: "a: number" },
  [/A\.svelte:4/],
);

const PLAIN = {
  "A.vue": "<script setup>\nfunction f() {}\n</script>\n\n<template>\n  <p>\n    a\n  </p>\n</template>\n",
};
const onF = (action, rest) => ({ path: "A.vue", action, name: "f", ...rest });
refuses("types in JavaScript", PLAIN, onF("set_body", { newCode: "let a: number;" }), "syntax_error");
refuses("code that ends its script", PLAIN, onF("set_body", { newCode: 'g("</script>");' }), "syntax_error");
refuses("a comment that ends it", PLAIN, onF("insert_after", { newCode: "g(); // </script>" }), "syntax_error");
refuses("an export from a setup script", PLAIN, onF("set_export", { value: "true" }), "syntax_error", "<script setup>");
refuses(
  "a script in another language",
  { "A.vue": '<script lang="coffee">\na = -> 1\n</script>\n' },
  { path: "A.vue", ...addImport },
  "unsupported_action",
  "apply_patch",
);

const patchOf = (lines) => ({ patch: `*** Begin Patch\n*** Update File: A.vue\n@@\n${lines}\n*** End Patch\n` });

test("a patch may change the markup, and may not break a script", async (t) => {
  const { ws, tree } = await inMemory(t, PLAIN);
  for (const lines of ["-function f() {}\n+function f() {", "-</script>", "-<script setup>"]) {
    assertFails(await ws.call("apply_patch", patchOf(lines)), "syntax_error");
  }
  assertOk(await ws.call("apply_patch", patchOf(" <p>\n-  a\n+  it's {{ f() }}\n </p>")));
  assert.equal(String(tree()["A.vue"]), PLAIN["A.vue"].replace("    a", "    it's {{ f() }}"));
});

test("the outline has both scripts, and none that is the page's or in a comment", async (t) => {
  const source = [
    "<!-- <script>let a;</script> -->",
    "<svelte:head>\n<script>let b;</script>\n</svelte:head>",
    '<p title={"<script>"}>{`}`}</p>',
    '<script context="module" lang="ts">\nexport type C = 1;\n</script>',
    '<script lang="ts">\nfunction d(): void {}\n</script>\n',
  ].join("\n");
  const { ws } = await inMemory(t, { "A.svelte": source });
  const { symbols } = assertOk(await ws.call("outline", { path: "A.svelte", all: true }));
  assert.deepEqual(
    symbols.map((symbol) => `${symbol.address}:${symbol.start_line}`),
    ["C:7", "d:10"],
  );
});
