// What an edit leaves broken or behind is named, and an edit that breaks nothing is quiet.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertOk, inMemory } from "../support/workspace.mjs";
import { changes, renames } from "./projects.mjs";

/** `§` marks each line that the warnings must name. They may name no other. */
function names(title, marked, input) {
  test(title, async (t) => {
    const plain = Object.entries(marked).map(([path, text]) => [path, text.replaceAll("§", "")]);
    const { ws, read } = await inMemory(t, Object.fromEntries(plain));
    const path = Object.keys(marked)[0];
    const result = await (input.patch || input.edits
      ? ws.call("apply_patch", input)
      : ws.call("ast_edit", { path, ...input }));
    assert.ok(assertOk(result).changed);
    const places = result.warnings.flatMap((warning) => [...warning.matchAll(/([\w./]+):(\d+)/g)]);
    const named = places.map(([, file, line]) => read(file).split("\n")[line - 1]);
    const wanted = Object.values(marked).flatMap((text) => text.split("\n").filter((line) => line.includes("§")));
    assert.deepEqual([...new Set(named)].sort(), wanted.map((line) => line.replaceAll("§", "")).sort(), result.text);
    assert.equal(result.warnings.length > 0, wanted.length > 0, result.text);
  });
}

const on = (action, name, value) => ({ action, name, value });
const patch = (path, old, fresh) => ({ edits: [{ path, old, new: fresh }] });
const envelope = (...lines) => ({ patch: ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n") });

// Parameters

const PAD = "export function pad(a: string, b: number) {}\n";
const USER = 'import { pad } from "./a";\n';
names(
  "an optional parameter is quiet",
  { "a.ts": PAD, "b.ts": `${USER}pad("", 1);\n` },
  on("add_parameter", "pad", "c = 1"),
);
names(
  "unless the function is handed on",
  { "a.ts": "function f(a) {}\n§list.map(f);\nf(1);\n" },
  on("add_parameter", "f", "b = 1"),
);
names(
  "or it stands before an argument",
  { "a.js": "function f(a, b = 1) {}\n§f(1, 2);\nf(1);\n" },
  { ...on("add_parameter", "f", "c = 1"), index: 1 },
);
names(
  "a required one, in a local function",
  { "a.ts": "export function f() {\n  const g = () => 1;\n  §return g();\n}\n" },
  on("add_parameter", "f.g", "a: 1"),
);
names(
  "in a private method",
  { "a.ts": "export class A {\n  #m() {}\n  §n() { this.#m(); }\n}\n" },
  on("add_parameter", "A.#m", "a: 1"),
);
names("in a global", { "a.ts": "function f() {}\n", "b.ts": "§f();\n" }, on("add_parameter", "f", "a: 1"));
names(
  "in a constructor",
  {
    "a.ts": "export class A {}\nlet a: A;\n§new A();\nclass B extends A {\n  constructor() {\n    §super();\n  }\n}\n",
  },
  { action: "add_constructor", name: "A", newCode: "constructor(a: 1) {}" },
);
names(
  "a parameter that no call passes goes quietly",
  { "a.ts": "function f(a: 1, b?: 2) {}\nf(1);\n" },
  on("remove_parameter", "f", "b"),
);
names("one that the body uses", { "a.ts": "function f(a?: 1) {\n  §return a;\n}\n" }, on("remove_parameter", "f", "a"));
names(
  "a patch that swaps two",
  { "a.ts": PAD, "b.ts": `${USER}§pad("", 1);\n` },
  patch("a.ts", "a: string, b: number", "b: number, a: string"),
);
names(
  "a patch that widens a type",
  { "a.ts": PAD, "b.ts": `${USER}pad("", 1);\n` },
  patch("a.ts", "a: string", "text: string | null"),
);
names(
  "a call that the same patch mends",
  { "a.ts": PAD, "b.ts": `${USER}pad("", 1);\n§pad("", 2);\n` },
  { edits: [...patch("a.ts", "b: number", "b: number, c: 0").edits, ...patch("b.ts", '"", 1', '"", 1, 0').edits] },
);
names(
  "a function that becomes async",
  { "a.ts": "function f() {}\n§if (f()) {}\nawait f();\nexport {};\n" },
  on("set_async", "f"),
);
names(
  "a method that implements",
  { "a.ts": "interface I {\n  §m(): void;\n}\nclass A implements I {\n  m() {}\n}\n" },
  on("add_parameter", "A.m", "a: 1"),
);

const PY = "class Cart:\n    def add(self, item, count=1):\n        pass\n\n\ndef total(items):\n    pass\n";
const IMPORTS = "from shop import Cart, total\n";
names(
  "Python: a required parameter",
  { "shop.py": PY, "b.py": `${IMPORTS}§total([1, 2])\n`, "c.py": "total(1)\n" },
  on("add_parameter", "total", "tax"),
);
names(
  "Python: an optional one",
  { "shop.py": PY, "b.py": `${IMPORTS}total([1, 2])\n` },
  on("add_parameter", "total", "tax=0"),
);
names(
  "Python: a keyword that goes",
  { "shop.py": PY, "b.py": `${IMPORTS}§c.add(1, count=2)\nc.add(1)\ns.add(1, 2, 3)\n` },
  on("remove_parameter", "Cart.add", "count"),
);
names(
  "Python: a keyword that is renamed",
  { "shop.py": PY, "b.py": `${IMPORTS}§total(items=[])\ntotal([])\n` },
  on("rename", "total.items", "rows"),
);
names(
  "Go: a parameter",
  { "a.go": "package a\nfunc f(a, b int) {}\n", "b.go": "package a\n§var x = f(1, 2)\n" },
  on("add_parameter", "f", "c string"),
);

names("a component's first parameter", { "a.tsx": "function A() {}\n§<A />;\n" }, on("add_parameter", "A", "n = 1"));
names(
  "an overload that a patch leaves behind",
  { "a.ts": "§function f(a: 1): 1;\nfunction f(a) {}\n" },
  patch("a.ts", "f(a) {}", "f(a, b) {}"),
);
names("a renamed type is no new one", { "a.ts": "type T = 1;\nfunction f(a: T) {}\nf(1);\n" }, on("rename", "T", "U"));

for (const [title, first, path, name] of [
  ["renamed", on("rename_global", "f", "g"), "a.ts", "g"],
  ["moved", on("move", "f", "c.ts"), "c.ts", "f"],
]) {
  changes(
    `a function that is ${title} and changed in one batch`,
    { "a.ts": "export function f() {}\n", "b.ts": 'import { f } from "./a";\nf();\n' },
    [
      { path: "a.ts", ...first },
      { path, ...on("add_parameter", name, "n: 1") },
    ],
    null,
    [/uses at b\.ts:2\./],
  );
}

names(
  "Python: a class that is handed on",
  {
    "shop.py": "class Cart:\n    def __init__(self): pass\n",
    "b.py": "from shop import Cart\n§kind = Cart\nisinstance(a, Cart)\nc: Cart\n",
  },
  on("add_parameter", "Cart.__init__", "n"),
);
names(
  "Python: an override",
  { "shop.py": PY, "b.py": `${IMPORTS}class Big(Cart):\n    §def add(self, item, count=1): pass\n` },
  { ...on("add_parameter", "Cart.add", "owner"), index: 2 },
);
names(
  "a constructor function's prototype",
  { "a.js": "function V() {}\nV.prototype.m = 1;\n§new V();\n" },
  on("add_parameter", "V", "n"),
);

// Names and members

names(
  "a CommonJS export",
  { "a.js": "exports.f = 1;\n§exports.g = () => exports.f;\n", "b.js": '§var h = require("./a").f;\n§h();\n' },
  on("remove", "exports.f"),
);

names(
  "the value of a name that is a type too",
  { "a.ts": "export const A = 1;\nexport type A = 1;\n", "b.ts": 'import { A } from "./a";\nlet a: A;\n§a = A;\n' },
  patch("a.ts", "export const", "const"),
);
names(
  "one overload's export",
  { "a.ts": "§export function f(): 1;\nexport function f() {}\n" },
  patch("a.ts", "export function f() {}", "function f() {}"),
);
names(
  "a member that narrowed its base's",
  { "a.ts": "interface A {\n  §n: number;\n}\ninterface B extends A {\n  n: 1;\n}\n" },
  on("remove", "B.n"),
);

names(
  "a local that a patch takes away",
  { "a.ts": "export function f() {\n  const a = 1;\n  §return a;\n}\n" },
  patch("a.ts", "  const a = 1;\n", ""),
);
names(
  "an import that a patch takes away",
  { "a.ts": 'import a from "a";\n§a();\n' },
  patch("a.ts", 'import a from "a";\n', ""),
);
names(
  "a default export",
  { "a.ts": "export default function f() {}\n", "b.ts": '§import g from "./a";\n§g();\n' },
  on("remove", "f"),
);
names(
  "an `export *`",
  {
    "index.ts": 'export * from "./a";\nexport const b = 1;\n',
    "a.ts": PAD,
    "b.ts": '§import { pad } from ".";\nimport { b } from ".";\n',
  },
  patch("index.ts", 'export * from "./a";\n', ""),
);
names(
  "an export that moves behind the same barrel",
  {
    "a.ts": `${PAD}export {};\n`,
    "c.ts": "export {};\n",
    "index.ts": 'export * from "./a";\nexport * from "./c";\n',
    "b.ts": 'import { pad } from ".";\n',
  },
  { edits: [...patch("a.ts", PAD, "").edits, ...patch("c.ts", "export {};\n", PAD).edits] },
);
names("a global", { "a.js": "function f() {}\nvar b;\n", "b.js": "§f();\n" }, on("remove", "f"));
names(
  "a private field",
  { "a.ts": "export class A {\n  private n = 1;\n  §m() { return this.n; }\n}\n" },
  on("remove", "A.n"),
);
names(
  "an override whose base stays",
  { "a.ts": "class A {\n  m() {}\n}\nclass B extends A {\n  m() {}\n}\nnew B().m();\n" },
  on("remove", "B.m"),
);
names(
  "a member that an interface needs",
  { "a.ts": "interface I {\n  §m(): void;\n}\nclass A implements I {\n  m() {}\n}\n" },
  on("remove", "A.m"),
);
names(
  "a key of a typed literal",
  { "a.ts": "interface I {\n  n: 1;\n}\n§const i: I = { n: 1 };\n" },
  on("remove", "I.n"),
);
const CLASS = "export class A {\n  n = 1;\n  m() { return this.n; }\n}\n§new A().n = 2;\n";
names("a member made private", { "a.ts": CLASS }, on("set_scope", "A.n", "private"));
names("or read-only", { "a.ts": CLASS }, on("set_readonly", "A.n"));
names("or static", { "a.ts": CLASS.replace("  m()", "  §m()") }, on("set_static", "A.n"));
names(
  "Python: a name, in its file and others",
  { "shop.py": `${PY}§x = total\n`, "b.py": "import shop\n§shop.total(1)\n", "c.py": "def total(): pass\ntotal()\n" },
  on("remove", "total"),
);
names(
  "Python: a renamed method",
  { "shop.py": PY, "b.py": `${IMPORTS}§Cart().add(1)\n` },
  on("rename", "Cart.add", "put"),
);
names("Python: an import", { "a.py": "import os\n§os.getcwd()\n" }, on("remove_import", "", "os"));
names("Go: an import", { "a.go": 'package a\nimport "os"\n§var a = os.Args\n' }, on("remove_import", "", "os"));
names(
  "Go: a parameter in use",
  { "a.go": "package a\nfunc f(a int) {\n\t§g(a)\n}\n" },
  on("remove_parameter", "f", "a"),
);
names(
  "a later step mends it",
  { "a.py": "import os\nos.getcwd()\n" },
  {
    operations: [on("remove_import", "", "os"), on("add_import", "", "os")].concat({
      action: "add_function",
      newCode: "def f(): pass",
    }),
  },
);

names("a script that becomes a module", { "a.d.ts": '§declare module "*.svg";\n' }, on("add_import", "", "b"));

// What a member must fit

const rename = (name) => on("rename_global", name, "fresh");
names(
  "a library's base class",
  { "a.ts": 'import { Readable } from "stream";\n§export class A extends Readable {\n  _read() {}\n}\n' },
  rename("A._read"),
);
names("an error's own member", { "a.ts": "export class A extends Error {\n  status = 1;\n}\n" }, rename("A.status"));
names("a library's type", { "a.ts": '§const a: RequestInit = {\n  method: "GET",\n};\n' }, rename("a.method"));
names("an object that is handed on", { "a.ts": 'const a = { method: "GET" };\n§fetch("/", a);\n' }, rename("a.method"));
changes(
  "JSX's children",
  { "a.tsx": "export interface P {\n  children: 1;\n}\n" },
  { path: "a.tsx", ...rename("P.children") },
  null,
  [/JSX/],
);

// Old names outside code

const PRICE = "export function formatPrice() {}\nexport function total() {}\n";
names(
  "a distinctive name counts anywhere",
  {
    "a.ts": PRICE,
    "b.ts": '§// See formatPrice.\n§run("formatPrice");\n',
    "c.yml": "§call: formatPrice\n",
    "README.md": "§Use formatPrice.\n",
    "CHANGELOG.md": "formatPrice\n",
  },
  rename("formatPrice"),
);
names(
  "a word counts where it reads as code, near its module",
  {
    "cart.ts": `// The total of all.\n${PRICE}`,
    "b.ts": 'run("total");\n',
    "serverless.yml": "§handler: cart.total\n",
    "README.md": "The cart has a total.\n§Call `total`.\n",
  },
  rename("total"),
);
names(
  "a namesake's comments are its own",
  { "a.ts": PRICE, "b.ts": "// formatPrice is mine\nfunction formatPrice() {}\nexport {};\n" },
  rename("formatPrice"),
);
names("after a removal", { "a.ts": PRICE, "x.json": '§{ "run": "formatPrice" }\n' }, on("remove", "formatPrice"));
names(
  "after a move",
  { "cart.ts": PRICE, "x.yml": "§handler: cart.total\nname: total\n" },
  on("move", "total", "sum.ts"),
);
names(
  "Python's patch strings",
  { "shop.py": PY, "test_a.py": '§patch("shop.total")\n' },
  on("rename", "total", "fresh"),
);
renames(
  "a mock's keys follow",
  { "a.ts": "export const § = 1;\n", "a.test.ts": 'vi.mock(import("./a"), async () => {\n  return { §: 2 };\n});\n' },
  { old: "send" },
);
names(
  "a manual mock is named",
  { "a.js": "export const send = 1;\n", "__mocks__/a.js": "§export const send = 2;\n" },
  rename("send"),
);
renames(
  "a parameter's tags follow",
  { "a.js": "/**\n * @param {{a: 1}} [§=1] n things\n * @param {1} §.a\n */\nexport const f = (§) => §;\n" },
  { old: "n", name: "f.n" },
);

// Files

names(
  "a deleted file's importers, mocks and configuration",
  {
    "src/tax.ts": "export const a = 1;\n",
    "src/b.ts": '§import "./tax.js";\n§vi.mock("./tax");\nconst tax = 1;\n',
    "package.json": '§{ "main": "./src/tax.ts" }\n',
    "c.md": "The tax is due.\n",
  },
  envelope("*** Delete File: src/tax.ts"),
);
names(
  "a moved file's own imports",
  { "a.ts": '§import "./b";\nimport "./none";\nlet x;\n', "b.ts": "export {};\n" },
  envelope("*** Update File: a.ts", "*** Move to: lib/a.ts", "@@", "-let x;", "+let y;"),
);
names(
  "a file that only changes its language",
  { "a.js": "export let x;\n", "b.ts": 'import { x } from "./a";\n' },
  envelope("*** Update File: a.js", "*** Move to: a.ts", "@@", "-export let x;", "+export let x = 1;"),
);
names(
  "a Python module",
  { "shop/tax.py": "RATE = 1\n", "shop/__init__.py": "", "b.py": '§from shop import tax\n§patch("shop.tax.RATE")\n' },
  envelope("*** Delete File: shop/tax.py"),
);
