// The map and the searches in a language that is only data.
import assert from "node:assert/strict";
import { test } from "node:test";
import { project } from "./support.mjs";

const STORE = {
  "go.mod": "module example.com/store\n\ngo 1.22\n",
  "main.go": `package main

import (
	"example.com/store/go-cart"
	u "example.com/store/user"
)

func main() {
	basket := cart.New()
	defer basket.Total(0)
}

func login() { go u.New() }
`,
  "go-cart/cart.go": `package cart

const Limit = 10

type Cart struct{ items []int }

func New() *Cart { return &Cart{} }

func (c *Cart) Total(rate int) (sum int) {
	for _, price := range c.items {
		sum += taxed(price, rate)
	}
	return sum
}
`,
  "go-cart/tax.go": `package cart

// taxed may panic(ErrRate).
func taxed(price, rate int) int {
	if rate < 0 {
		panic(ErrRate)
	}
	return price + price*rate/4711
}
`,
  "go-cart/cart_test.go": 'package cart\n\nimport "testing"\n\nfunc TestNew(t *testing.T) { New() }\n',
  "user/user.go": "package user\n\nfunc New() int { return taxed() }\n\nfunc taxed() int { return 0 }\n",
  "lonely/lonely.go": "package lonely\n\nfunc Alone() {}\n",
};

const places = (results) => results.map(({ path, address }) => `${path} ${address}`).sort();

test("the map ranks Go files by what uses them", async (t) => {
  const { call, write } = await project(t, STORE);
  const { text, files } = await call("repo_map", {});
  assert.deepEqual(
    [files.slice(0, 2).sort(), files.at(-1)],
    [["go-cart/cart.go", "go-cart/tax.go"], "go-cart/cart_test.go"],
  );
  assert.ok(
    text.includes("  const Limit\n  type Cart\n  func New() *Cart\n  func Cart.Total(rate int) (sum int)\n"),
    text,
  );

  const near = async () => (await call("repo_map", { focus: ["main.go"] })).files.slice(0, 3).sort();
  assert.deepEqual(await near(), ["go-cart/cart.go", "main.go", "user/user.go"]);
  write({ "go.mod": "module example.com/elsewhere\n" });
  assert.ok(!(await near()).includes("user/user.go"));
});

test("search_text gives Go's addresses", async (t) => {
  const { call } = await project(t, STORE);
  const { matches } = await call("search_text", { pattern: "4711|range" });
  assert.deepEqual(places(matches), ["go-cart/cart.go Cart.Total", "go-cart/tax.go taxed"]);
});

test("code_search decides its tests on Go's tree", async (t) => {
  const { call } = await project(t, STORE);
  const where = async (condition) =>
    places((await call("code_search", { pattern: ".", conditions: [{ id: "it", ...condition }] })).results);
  assert.deepEqual(await where({ test: "throws", value: "ErrRate" }), ["go-cart/tax.go taxed"]);
  assert.deepEqual(await where({ test: "calls", value: "taxed", inside: "loop" }), ["go-cart/cart.go Cart.Total"]);
  assert.deepEqual(await where({ test: "calls", value: "^(Total|u.New)$" }), ["main.go login", "main.go main"]);
  assert.deepEqual(await where({ test: "parameter", value: "^price$" }), ["go-cart/tax.go taxed"]);
  assert.deepEqual(await where({ test: "decorator" }), []);
});

test("callers in Go follow packages", async (t) => {
  const { call } = await project(t, STORE);
  const callers = async (pattern) => {
    const { results } = await call("code_search", { pattern, expand_callers: true });
    return places(results.filter((result) => result.caller_of?.length));
  };
  assert.deepEqual(await callers("func New.. .Cart"), ["go-cart/cart_test.go TestNew", "main.go main"]);
  assert.deepEqual(await callers("func New.. int"), ["main.go login"]);
  assert.deepEqual(await callers("4711"), ["go-cart/cart.go Cart.Total"]);
  assert.deepEqual(await callers("range"), ["main.go main"]);
});

test("a method with a common name is used only where its type is", async (t) => {
  const { call } = await project(t, {
    "go.mod": "module m\n",
    "queue.go": "package m\n\ntype queue struct{}\n\nfunc (q queue) len() int { return 0 }\n",
    "size.go": "package m\n\nfunc size() int { return 0 }\n",
    "use.go": "package m\n\nfunc use(text string) int { return len(text) + size() }\n",
  });
  assert.deepEqual((await call("repo_map", {})).files, ["size.go", "queue.go", "use.go"]);
});
