// A Go package edited through the built wasm, with Go's own tools as the oracle.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory, onDisk } from "../support/workspace.mjs";
import { describe, go } from "./toolchain.mjs";

const MAIN = `package main

import "fmt"

// Cart holds prices.
type Cart struct {
\tprices []int
}

func (c *Cart) Total() int {
\treturn 0
}

func unused() {}

func main() {
\tcart := &Cart{prices: []int{2, 3}}
\tfmt.Println(cart.Total())
}
`;

const OPERATIONS = [
  {
    action: "set_body",
    name: "Cart.Total",
    newCode: "sum := 0\nfor _, it := range c.prices {\n  sum += it\n}\nreturn sum",
  },
  { action: "add_parameter", name: "Cart.Total", value: "fee int" },
  { action: "replace_in_body", name: "Cart.Total", value: "return sum", newCode: "return sum + fee" },
  { action: "add_property", name: "Cart", newCode: "holder string" },
  {
    action: "add_method",
    name: "Cart",
    newCode: "func (c *Cart) Label() string {\n    return strings.ToUpper(c.holder)\n}",
  },
  { action: "add_jsdoc", name: "Cart.Label", newCode: "Label names the holder." },
  { action: "add_import", value: "strings" },
  { action: "insert_statement", name: "main", newCode: 'cart.holder = "ann"', index: 1 },
  { action: "replace_in_body", name: "main", value: "cart.Total()", newCode: "cart.Label(), cart.Total(1)" },
  { action: "rename", name: "Cart", value: "Basket" },
  { action: "remove", name: "unused" },
];

test("a batch of edits leaves a formatted program that runs", async (t) => {
  const { ws, root, read } = await onDisk(t, { "go.mod": "module shop\n\ngo 1.26\n", "main.go": MAIN });
  assertOk(await ws.call("ast_edit", { path: "main.go", operations: OPERATIONS }));
  assert.equal(go(["run", "."], { cwd: root }), "ANN 6\n");
  assert.ok(describe([read("main.go")])[0].formatted, read("main.go"));
});

test("a file with a BOM and CRLF gets the same edits", async (t) => {
  const saved = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const { ws, read } = await inMemory(t, { "a.go": MAIN, "B.GO": saved(MAIN) });
  for (const path of ["a.go", "B.GO"]) assertOk(await ws.call("ast_edit", { path, operations: OPERATIONS }));
  assert.equal(read("B.GO"), saved(read("a.go")));
});

test("a method that someone else changed is stale, but not one that they only formatted", async (t) => {
  const { ws, write } = await inMemory(t, { "a.go": MAIN });
  const remove = { path: "a.go", action: "remove_method", name: "Cart", value: "Total", dry_run: true };
  assertOk(await ws.call("read_code", { path: "a.go", name: "Cart.Total" }));
  write({ "a.go": MAIN.replace("{\n\treturn 0\n}", "{ return 0 }") });
  assertOk(await ws.call("ast_edit", remove));
  write({ "a.go": MAIN.replace("return 0", "return 1") });
  assertFails(await ws.call("ast_edit", remove), "stale");
});

test("an action that Go lacks names one that does the job", async (t) => {
  const { ws } = await inMemory(t, { "a.go": MAIN });
  const result = await ws.call("ast_edit", { path: "a.go", action: "add_getter", name: "Cart", value: "size" });
  assertFails(result, "unsupported_action", "Use add_method");
});

test("a rename warns of the uses that it leaves in the package's other files", async (t) => {
  const user = "package main\n\nfunc other() { unused() }\n";
  const { ws } = await inMemory(t, { "a.go": MAIN, "b.go": user, "elsewhere/c.go": user });
  const rename = (name) => ws.call("ast_edit", { path: "a.go", action: "rename", name, value: "spare", dry_run: true });
  const { warnings } = await rename("unused");
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /used at b\.go:3\./);
  assert.deepEqual((await rename("main.cart")).warnings, []);
});
