// The real servers of Python, Go, Rust and C++, found on the PATH.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { condaPrefix } from "../../scripts/lib/toolchain.mjs";
import { pipInstalled } from "../commands/runner-tools.mjs";
import { npmInstalled, putOnPath } from "../support/language-servers.mjs";
import { assertFails, assertOk, onDisk } from "../support/workspace.mjs";

const conda = async (name, packages) => join(await condaPrefix(name, packages, "Install micromamba."), "bin");

/** In each, `@` is the method to rename, and `total` another type's. `broken` makes one error, at `error`. */
const PYTHON = {
  files: {
    "cart.py":
      "class Cart:\n    def @(self) -> int:\n        return 1\n\n\nclass Score:\n    def total(self) -> int:\n        return 2\n",
    "report.py": `from cart import Cart, Score

def spent(carts: dict[str, Cart], scores: dict[str, Score]) -> int:
    return carts["🐝"].@() + scores["🐝"].total()
`,
  },
  broken: { path: "cart.py", old: "sum(self)", new: "sum(self, tax: int)" },
  error: "report.py:4 spent",
};
const SERVERS = {
  pyright: { ...PYTHON, install: () => join(npmInstalled("pyright", "1.1.414"), ".bin") },
  ty: { ...PYTHON, install: () => pipInstalled("ty", "1.5.0") },
  gopls: {
    install: () => conda("conda-gopls-0.20.0", ["gopls=0.20.0", "go-nocgo=1.25"]),
    files: {
      "go.mod": "module shop\n\ngo 1.22\n",
      "cart.go":
        "package shop\n\ntype Cart struct{}\n\nfunc (Cart) @() int { return 1 }\n\ntype Score struct{}\n\nfunc (Score) total() int { return 2 }\n",
      "report.go": 'package shop\n\nfunc Spent(c map[string]Cart, s Score) int { return c["🐝"].@() + s.total() }\n',
    },
    broken: { path: "cart.go", old: "sum()", new: "sum(tax int)" },
    error: "report.go:3 Spent",
  },
  "rust-analyzer": {
    // Later builds of conda-forge's Rust leave the server out.
    install: () => conda("conda-rust-analyzer-1.89.0", ["rust=1.89.0", "rust-src=1.89.0"]),
    files: {
      "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/cart.rs":
        "pub struct Cart;\nimpl Cart {\n    pub fn @(&self) -> u8 { 1 }\n}\npub struct Score;\nimpl Score {\n    pub fn total(&self) -> u8 { 2 }\n}\n",
      "src/lib.rs":
        'pub mod cart;\n\npub fn spent(c: cart::Cart, s: cart::Score) -> u8 { let _ = "🐝"; c.@() + s.total() }\n',
    },
    broken: { path: "src/cart.rs", old: "sum(&self)", new: "sum(&self, _tax: u8)" },
    error: "src/lib.rs:3 spent",
    isPartial: true,
  },
  clangd: {
    install: () => conda("conda-clang-tools-22.1.0", ["clang-tools=22.1.0"]),
    files: {
      "cart.hpp": "struct Cart {\n  int @() { return 1; }\n};\nstruct Score {\n  int total() { return 2; }\n};\n",
      "report.cpp": '#include "cart.hpp"\n\nint spent(Cart c, Score s) { /* 🐝 */ return c.@() + s.total(); }\n',
    },
    broken: { path: "cart.hpp", old: "sum()", new: "sum(int tax)" },
    error: "report.cpp:3 spent",
  },
};

for (const [server, { install, files, broken, error, isPartial = false }] of Object.entries(SERVERS)) {
  test(server, async (t) => {
    const { PATH } = process.env;
    t.after(() => Object.assign(process.env, { PATH }));
    putOnPath(await install());
    const named = (name) =>
      Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll("@", name)]));
    const { ws, read, write } = await onDisk(t, named("total"), { languageServerTimeoutMs: 180_000 });
    const call = async (name, input) => assertOk(await ws.call(name, input));
    const subject = { path: broken.path, name: "Cart.total" };
    const errors = (found) =>
      found.filter((it) => it.severity === "error").map((it) => `${it.path}:${it.line} ${it.address}`);

    const found = await call("find_references", subject);
    assert.deepEqual([found.answered_by, found.complete, found.references.length], [server, true, 1], found.text);

    const renamed = await call("ast_edit", { ...subject, action: "rename_global", value: "sum" });
    assert.deepEqual([renamed.answered_by, renamed.complete], [server, true], renamed.text);
    for (const [path, text] of Object.entries(named("sum"))) assert.equal(read(path), text);

    const dry = await call("apply_patch", { edits: [broken], dry_run: true, check_types: true });
    assert.deepEqual([errors(dry.new_errors), dry.unchecked.length > 0], [[error], isPartial], dry.text);
    const [user] = error.split(":");
    const clean = await call("get_diagnostics", { path: user });
    assert.deepEqual([errors(clean.diagnostics), clean.complete], [[], !isPartial], clean.text);

    write({ [broken.path]: read(broken.path).replace(broken.old, broken.new) });
    assert.deepEqual(errors((await call("get_diagnostics", { path: user })).diagnostics), [error]);
    if (server !== "gopls") return;
    assertFails(
      await ws.call("ast_edit", { path: "cart.go", action: "rename_global", name: "Cart", value: "Spent" }),
      "conflict",
    );
  });
}
