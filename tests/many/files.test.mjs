// `move_file`, `delete_file` and `safe_delete`.
import assert from "node:assert/strict";
import { chmodSync, existsSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertFails, assertOk, onDisk } from "../support/workspace.mjs";
import { edits, refuses } from "./support.mjs";

const move = (path, value) => ({ action: "move_file", path, value });
const remove = (name) => ({ action: "safe_delete", name });

edits("every way of naming a module follows", move("src/a.ts", "lib/b.ts"), {
  "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./*"] } } }',
  "«src/a.ts→lib/b.ts»":
    'export const url = new URL("«./→../src/»logo.svg", import.meta.url);\nexport const read = join(__dirname, "«data→../src/data»");',
  "src/use.ts":
    'import "@/«src/a→lib/b»";\nvi.mock("«./a→../lib/b»");\nconst w = new URL("«./a→../lib/b».ts", import.meta.url);\ntype T = typeof import("«./a→../lib/b»");\ndeclare module "«./a→../lib/b»" {}\nimport raw from "«./a→../lib/b».ts?raw";',
  "src/doc.js": '/** @type {import("«./a→../lib/b».js").T} */\nconst a = require("«./a→../lib/b»"), other = "./ab";',
});
edits("an index keeps being named by its folder", move("a/index.js", "b/index.js"), {
  "«a→b»/index.js": "",
  "a/use.js": 'require("«.→../b»");',
  "main.js": 'require("./«a→b»");\nrequire("./«a→b»/index");',
});
edits(
  "a path in configuration is named",
  move("src/cli.js", "bin/cli.js"),
  { "«src→bin»/cli.js": "", "package.json": '{\n"bin": "./src/cli.js"\n}' },
  { left: ["package.json:2"] },
);
edits(
  "so is a folder",
  move("src", "lib"),
  { "«src→lib»/a.ts": "", "tsconfig.json": '{\n"include": ["src"]\n}' },
  { left: ["tsconfig.json:2"] },
);
edits("a computed import follows its folder", move("texts", "i18n/texts"), {
  "«→i18n/»texts/en.js": "",
  "main.js": "import(`./«→i18n/»texts/${name}.js`);",
});
edits(
  "a moved file keeps its old errors, and can be edited",
  { operations: [move("a.js", "b.js"), { action: "set_body", name: "f", newCode: "return 2;" }] },
  { "«a→b».js": "function f() {\n  return «1→2»;\n}\nlet x; let x;" },
);
edits(
  "another language's move is never called complete",
  move("a/x.go", "b/x.go"),
  { "«a→b»/x.go": "package a" },
  { left: ["b/x.go:1"] },
);
refuses("a folder into itself", "ast_edit", move("a", "a/b"), { "a/x.js": "" }, "invalid_input");
refuses("a file that is not there", "ast_edit", move("a.js", "b.js"), { "c.js": "" }, "not_found");

edits("Python: each form of import follows", move("shop/tax.py", "shop/money/vat.py"), {
  "shop/__init__.py": "",
  "shop/money/__init__.py": "",
  "shop/cart.py": "from «. import tax→.money import vat as tax»\nfrom .«tax→money.vat» import *",
  "shop/«tax→money/vat».py": "from «.→..» import cart\nRATE = 1",
  "main.py":
    'import shop.«tax→money.vat»\nfrom shop import cart«, tax→\nfrom shop.money import vat as tax»\n\nprint(shop.«tax→money.vat».RATE)\npatch("shop.«tax→money.vat».RATE")',
});
edits("Python: a package", move("src/old", "src/new"), {
  "src/«old→new»/__init__.py": "from .a import x",
  "src/«old→new»/a.py": "import «old→new».b\nx = «old→new».b.y",
  "src/«old→new»/b.py": "y = 1",
  "tests/t.py": "import «old→new»\nfrom «old→new».a import x\nprint(«old→new».x)",
});

edits(
  "importers may go later in the batch",
  {
    operations: [
      { action: "delete_file", path: "a.js" },
      { action: "delete_file", path: "b.js" },
    ],
  },
  { "«a.js→»": "export const a = 1;", "«b.js→»": 'import "./a.js";', "c.js": "" },
);
refuses(
  "Python: a file that is imported stays",
  "ast_edit",
  { action: "delete_file", path: "a.py" },
  { "a.py": "x = 1", "b.py": "from a import x" },
  "conflict",
  "b.py:1",
);

edits(
  "symbols that only use each other go together",
  { operations: [remove("a"), remove("b")] },
  {
    "a.js":
      '«import { tool } from "./tool.js";\n→»import { idle } from "./idle.js";\n«export function a() { b(tool); }\nfunction b() { a(); }\n→»export const c = 1;',
    "tool.js": "export const tool = 1;",
    "index.js": '«export { a } from "./a.js";\n→»import { «a as unused, →»c } from "./a.js";\nc;',
  },
);
edits("CommonJS exports go with it", remove("a"), {
  "a.js": "«function a() {}\n→»function b() {}\nmodule.exports = { «a, →»b };",
  "b.js": 'const { «a, →»b } = require("./a");\nb();',
});
edits(
  "the last use may go later in the batch",
  { operations: [remove("a"), { action: "set_body", name: "b", newCode: "return 1;" }] },
  { "a.js": "«export function a() {}\n→»export function b() {\n  return «a()→1»;\n}" },
);
edits("Python: re-exports and `__all__`", remove("a"), {
  "p/m.py": "«import json\n→»import os\n\n\n«def a():\n    return json\n\n\n→»def b(): ...",
  "p/__init__.py": 'from .m import «a, →»b\n\n__all__ = [«"a", →»"b"]',
});
refuses(
  "a member that is called stays",
  "ast_edit",
  remove("A.run"),
  { "a.ts": "export class A { run() {} }\nnew A().run();" },
  "conflict",
  "a.ts:2",
);

test("a folder moves whole: binary, ignored and executable files, and back", async (t) => {
  const logo = Buffer.from([137, 80, 0, 0, 0, 255, 1]);
  const files = {
    ".gitignore": ".env\n",
    "a/logo.png": logo,
    "a/.env": "A=1\n",
    "a/run.sh": "true\n",
    "m.js": 'import "./a/logo.png";\n',
  };
  const { ws, root, tree, read } = await onDisk(t, files);
  chmodSync(join(root, "a/run.sh"), 0o755);
  const before = tree();
  assert.equal(assertOk(await ws.call("ast_edit", move("a", "b"))).complete, true);
  assert.deepEqual([tree()["b/logo.png"], read("b/.env"), read("m.js")], [logo, "A=1\n", 'import "./b/logo.png";\n']);
  assert.deepEqual([existsSync(join(root, "a")), statSync(join(root, "b/run.sh")).mode & 0o777], [false, 0o755]);
  assertOk(await ws.call("review_changes", {}));
  assertOk(await ws.call("undo", {}));
  assert.deepEqual([tree(), statSync(join(root, "a/run.sh")).mode & 0o777], [before, 0o755]);
});

test("a link is not moved, and a file that changed unseen is not deleted", async (t) => {
  const { ws, root, write } = await onDisk(t, { "a/x.js": "1;\n" });
  symlinkSync("x.js", join(root, "a/link.js"));
  for (const path of ["a", "a/link.js"])
    assertFails(await ws.call("ast_edit", move(path, "b")), "unsupported_action", "link");
  assertOk(await ws.call("read_code", { path: "a/x.js" }));
  write({ "a/x.js": "2;\n" });
  assertFails(await ws.call("ast_edit", { action: "delete_file", path: "a/x.js" }), "stale");
});
