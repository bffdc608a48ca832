// What the map, the searches and find_references see across files.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertOk, inMemory } from "../support/workspace.mjs";

/** The first file uses `price` of the second, in a loop. The last has nothing to do with them. */
const PROJECTS = {
  Rust: {
    "src/cart.rs": "use crate::{money::price};\n#[inline]\nfn total(all: &[u8]) { for a in all { price(a); } }\n",
    "src/money.rs": "pub fn price(a: u8) {}\n",
    "src/lib.rs": "pub fn other() {}\n",
  },
  Java: {
    "a/Cart.java":
      "package a;\nimport b.Tax;\nclass Cart { @inline void total(int[] all) { for (int a : all) Tax.price(a); } }\n",
    "z/Tax.java": "package b;\npublic class Tax { public static void price(int a) {} }\n",
    "c/Other.java": "package c;\npublic class Other {}\n",
  },
  Kotlin: {
    "a/cart.kt": "package a\nimport b.*\n@Inline\nfun total(all: List<Int>) { for (a in all) price(a) }\n",
    "z/tax.kt": "package b\nfun price(a: Int) {}\n",
    "c/other.kt": "package c\nclass Other\n",
  },
  "C#": {
    "Cart.cs":
      "namespace A.B;\nclass Cart { [inline] void total(int[] all) { foreach (var a in all) Tax.price(a); } }\n",
    "Tax.cs": "namespace A { public class Tax { public static void price(int a) {} } }\n",
    "Other.cs": "namespace C;\npublic class Other {}\n",
  },
};

for (const [language, files] of Object.entries(PROJECTS)) {
  const [user, used, other] = Object.keys(files);

  test(`the map puts what a ${language} file uses next to it`, async (t) => {
    const { ws } = await inMemory(t, files);
    const { text } = assertOk(await ws.call("repo_map", { focus: [user] }));
    assert.deepEqual(
      text.split("\n").filter((line) => line in files),
      [user, used, other],
    );
    assert.match(text, /price/);
  });

  test(`conditions hold in ${language}`, async (t) => {
    const { ws } = await inMemory(t, files);
    const conditions = [
      { id: "a", test: "calls", value: "^price$", inside: "loop" },
      { id: "b", test: "parameter", value: "^all$" },
      { id: "c", test: "decorator", value: "^[Ii]nline$" },
      { id: "d", test: "bounded_loop" },
    ];
    const { results } = assertOk(await ws.call("code_search", { pattern: "price", conditions }));
    assert.deepEqual(
      results.filter(({ decision }) => decision === "selected").map(({ path }) => path),
      [user],
    );
  });

  test(`a use in another ${language} file is uncertain`, async (t) => {
    const { ws } = await inMemory(t, files);
    const { uncertain } = assertOk(await ws.call("find_references", { path: used, name: "price" }));
    assert.deepEqual([...new Set(uncertain.map(({ path }) => path))], [user]);
  });
}
