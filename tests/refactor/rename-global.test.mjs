import assert from "node:assert/strict";
import { test } from "node:test";
import { assertOk, onDisk } from "../support/workspace.mjs";
import { changes, refuses, renames } from "./projects.mjs";

const PRICE = { "lib/price.ts": "export function §() {}\n" };
const price = (title, files, warnings) => renames(title, { ...PRICE, ...files }, { old: "price" }, warnings);
const user = (specifier) => `import { § } from "${specifier}";\n§();\n`;
const plain = { "lib/price.ts": "export function price() {}\n" };
const toCost = { path: "lib/price.ts", action: "rename_global", name: "price", value: "cost" };

price("re-exports, aliases and namesakes", {
  "lib/index.ts": 'export { §, § as p } from "./price.js";\nexport * as all from "./price";\n',
  "a.ts": 'import { § as q, p, all } from "./lib";\nall.§(q, p);\nconst price = { price: 1 }.price;\n',
  "b.ts": 'import { price } from "other";\nprice();\n',
  "c.ts": 'import { § } from "./lib/";\nexport { § };\n',
  "d.ts": user("./c"),
});
price("a starred line is prose in a comment, and code elsewhere", {
  "global.ts": "/**\n * See price.\n */\nexport const a = 1;\n",
  "prose.ts": 'import * as lib from "./lib/price";\n/**\n * Twice the price.\n */\nexport const b = 2\n * lib.§();\n',
  "template.ts": 'import * as lib from "./lib/price";\nexport const c = `\n/**\n * \u0024{lib.§()}\n */`;\n',
  "markup.tsx": 'import * as lib from "./lib/price";\nexport const d = <p>\n/**\n * {lib.§()}\n */</p>;\n',
});
price("a cycle of export *", {
  "x.ts": 'export * from "./y";\n',
  "y.ts": 'export * from "./x";\nexport * from "./lib/price";\n',
  "a.ts": user("./x"),
});
price("import() in each form", {
  "a.ts":
    'const { § } = await import("./lib/price");\n§();\nconst m = await import("./lib/price");\nm.§(m["§"]);\n' +
    'import("./lib/price").then((n) => n.§());\ntype T = typeof import("./lib/price").§;\nexport {};\n',
});
price("paths, baseUrl and extends, with comments", {
  "config/tsconfig.base.json":
    '\ufeff{ // shared\n"compilerOptions": { "baseUrl": "..", /* a */ "paths": { "@/*": ["nowhere/*", "lib/*"], }, }, }',
  "app/tsconfig.json": '{ "extends": "../config/tsconfig.base" }',
  "app/a.ts": user("@/price"),
  "app/b.ts": user("lib/price"),
});
renames(
  "workspace packages",
  {
    "packages/lib/src/price.ts": "export function §() {}\n",
    "packages/lib/src/index.ts": 'export * from "./price";\n',
    "packages/lib/package.json": JSON.stringify({
      name: "@x/lib",
      exports: { ".": { import: "./dist/index.js" }, "./*": "./src/*.ts" },
      imports: { "#p": "./src/price.ts" },
    }),
    "packages/lib/src/own.ts": user("#p"),
    "packages/app/a.ts": user("@x/lib"),
    "packages/app/b.ts": user("@x/lib/price"),
  },
  { old: "price" },
);
renames(
  "CommonJS by a list",
  {
    "lib.js": "function §() {}\nmodule.exports = { § };\n",
    "index.js": 'module.exports = { ...require("./lib") };\n',
    "a.js": 'const { §, §: p } = require("./index");\nconst lib = require("./lib");\n§(lib.§, require("./lib").§);\n',
    "b.mjs": 'import lib, { § } from "./lib.js";\nlib.§(§);\n',
  },
  { old: "price" },
);
renames(
  "CommonJS by assignment",
  { "lib.js": "exports.§ = function () {};\nexports.§();\n", "a.js": 'const § = require("./lib").§;\n§();\n' },
  { old: "price", name: "exports.price" },
);
renames(
  "a default export",
  {
    "a.ts": "export default class § {}\n",
    "b.ts": 'import § from "./a";\nnew §();\n',
    "c.ts": 'import Other from "./a";\nOther;\n',
  },
  { old: "Cart" },
);
renames(
  "a declaration file beside the code",
  { "a.js": "export const § = 1;\n", "a.d.ts": "export declare const §: 1;\n" },
  { old: "one" },
);
renames(
  "a module augmentation",
  { "a.ts": "export interface § {}\n", "b.ts": 'export {};\ndeclare module "./a" { interface § { self: § } }\n' },
  { old: "Cart" },
);
renames(
  "a member, with what it implements and what overrides it",
  {
    "cart.ts":
      'import type { Priced } from "./priced";\nexport class Cart implements Priced { §() { return 1; } }\nexport const make = async (): Promise<Cart[]> => [];\n',
    "priced.ts":
      "export interface Priced { §(): number }\nexport const free: Priced = { §: () => 0 };\ntype T = Priced['§'];\n",
    "a.ts":
      'import { Cart, make } from "./cart";\nclass Big extends Cart { §() { return super.§(); } }\nfor (const c of await make()) c.§();\n' +
      "class Other { static total() {} }\nOther.total();\n",
  },
  { old: "total", name: "Cart.total" },
);
renames(
  "a component's prop",
  {
    "a.tsx": "export interface P { §: string }\nexport const Row = (p: P) => <a title={p.§} />;\n",
    "b.tsx": 'import { Row } from "./a";\n<Row §="x" />;\n',
  },
  { old: "title", name: "P.title" },
);

changes(
  "a type that fits without saying so is reported",
  { "a.ts": "export interface P { total(): void }\nclass Fits { total() {} }\n" },
  { path: "a.ts", action: "rename_global", name: "P.total", value: "sum" },
  { "a.ts": "export interface P { sum(): void }\nclass Fits { total() {} }\n" },
  [/fit its owner.*a\.ts:2/],
);

const done = { "lib/price.ts": "export function cost() {}\n" };
const reports = (title, files, ...warnings) => changes(title, { ...plain, ...files }, toCost, done, warnings);
reports("an ignored file stays", { ".gitignore": "dist\n", "dist/a.js": 'import { price } from "../lib/price";\n' });
reports(
  "a module used as an object",
  { "a.ts": 'import * as lib from "./lib/price";\nlib[key]();\n' },
  /as an object: a\.ts:2/,
);
reports(
  "an alias that cannot be followed",
  { "a.ts": 'import { price } from "~/price";\n' },
  /could not be followed: a\.ts:1/,
);
reports(
  "a file with a syntax error",
  { "a.ts": 'import { price from "./lib/price";\n' },
  /a\.ts:1/,
  /a\.ts was not fully searched/,
);
reports(
  "a file past a limit",
  { "a.ts": `price${"(".repeat(400)}${")".repeat(400)}` },
  /a\.ts was not fully searched.*limit/,
);
reports("a broken tsconfig", { "tsconfig.json": "{ oops", "a.ts": 'import { price } from "x";\n' }, /tsconfig\.json/);
reports(
  "a JSDoc type",
  { "a.js": '/** @type {typeof import("./lib/price").price} */\nlet p;\n' },
  /JSDoc type: a\.js:1/,
);
reports("an Astro file", { "a.astro": '<script>import { price } from "./lib/price";</script>' }, /a\.astro/);

changes(
  "each operation sees the one before",
  plain,
  [
    { path: "new.ts", action: "create_file", newCode: 'import { price } from "./lib/price";\n' },
    toCost,
    { ...toCost, name: "cost", value: "fee" },
  ],
  { "lib/price.ts": "export function fee() {}\n", "new.ts": 'import { fee } from "./lib/price";\n' },
);
refuses(
  "a name that a barrel has from elsewhere",
  {
    ...plain,
    "lib/b.ts": "export const cost = 1;\n",
    "lib/index.ts": 'export * from "./price";\nexport * from "./b";\n',
  },
  toCost,
  "conflict",
  "lib/index.ts",
);
refuses(
  "a name that shadows in an importer",
  { ...plain, "a.ts": 'import { price } from "./lib/price";\n(cost) => price(cost);\n' },
  toCost,
  "conflict",
  "a.ts:2",
);

test("files keep their encoding and line endings, whatever their names", async (t) => {
  const text = (name) => `\ufeffimport { ${name} } from "./prix été";\r\n\t${name}();`;
  const files = (name) => ({
    "prix été.ts": Buffer.from(`export function ${name}() {}`),
    "A B.TS": Buffer.from(text(name)),
    "wide.ts": Buffer.from(text(name), "utf16le"),
    "old.ts": Buffer.from(`// é\n${text(name).slice(1)}`, "latin1"),
  });
  const { ws, tree } = await onDisk(t, files("price"));
  assertOk(await ws.call("ast_edit", { ...toCost, path: "prix été.ts" }));
  assert.deepEqual(tree(), files("cost"));
});

test("a file written since the last call is seen", async (t) => {
  const { ws, write, read } = await onDisk(t, plain);
  assertOk(await ws.call("ast_edit", toCost));
  write({ "a.ts": 'import { cost } from "./lib/price";\n' });
  assertOk(await ws.call("ast_edit", { ...toCost, name: "cost", value: "fee" }));
  assert.equal(read("a.ts"), 'import { fee } from "./lib/price";\n');
});
