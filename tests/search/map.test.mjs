import assert from "node:assert/strict";
import { test } from "node:test";
import { countTokens as cl100k } from "gpt-tokenizer/encoding/cl100k_base";
import { countTokens as o200k } from "gpt-tokenizer/encoding/o200k_base";
import { packagePath, seeded } from "../support/corpus.mjs";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";
import { open, project, SHOP } from "./support.mjs";

/** Every name in a map, as a path and an address. */
function namesIn(text) {
  let path;
  return text.split("\n").flatMap((line) => {
    if (!line.startsWith(" ")) path = line;
    const [, name, members] = /^ {2}(?:async )?(?:[a-z]+ )?([^\s(:…]+)(?:: (.*))?/.exec(line) ?? [];
    const address = (member) => (member.includes(".") ? member : `${name}.${member}`);
    const inner = (members?.split(", ") ?? []).map(address);
    return name ? [name, ...inner].map((it) => ({ path, name: it })) : [];
  });
}

function assertWithin({ text }, max_tokens, least = 0) {
  for (const count of [o200k, cl100k]) {
    const used = count(text);
    assert.ok(
      used <= max_tokens && used >= least * max_tokens,
      `${used} of ${max_tokens} tokens:\n${text.slice(0, 300)}`,
    );
  }
}

test("a small project fits whole, the imported file first", async (t) => {
  const { ws } = await inMemory(t, { ...SHOP, "README.md": "# Shop\n" });
  const { text, files, complete } = assertOk(await ws.call("repo_map", {}));
  assert.equal(
    text,
    "shop/pricing.py\n  def apply_discount(price, percent)\nshop/cart.py\n  class Cart: __init__, add, total",
  );
  assert.deepEqual([files, complete], [["shop/pricing.py", "shop/cart.py"], true]);
});

test("each kind of symbol is printed so that its name is an address", async (t) => {
  const { call } = await project(t, {
    "a.tsx": `export function pad(a: string): string;
export function pad(a: number): string;
export function pad(a) { return ""; }
export const Row = memo((props: Props) => <b />);
export const load = async <T,>(id: string): Promise<T> => get(id);
export class Box { size = 1; get area() { return 1; } set area(v) {} #hide() {} [Symbol.iterator]() {} }
export interface Shape { draw(): void }
export class Shape { move() {} }
export namespace Geo { export function area() {} }
export const api = { get() {}, url: "" };
export default function () {}
const local = 1;
res.status = function (code) {};
`,
  });
  const { text } = await call("repo_map", {});
  assert.deepEqual(
    text.split("\n").map((line) => line.trim()),
    [
      "a.tsx",
      "function pad(a)",
      "function Row(props: Props)",
      "async function load(id: string): Promise<T>",
      "class Box: area#1, area#2, #hide",
      "interface Shape#1: Shape.draw",
      "class Shape#2: Shape.move",
      "namespace Geo: area",
      "const api: get",
      "function default()",
      "function res.status(code)",
    ],
  );
  for (const input of namesIn(text)) await call("read_code", input);
});

for (const folder of ["rxjs/src", "zod/src/v4/core", "three/src/renderers", "eslint/lib/linter"]) {
  test(`${folder}: within the budget, at least 70% of it, and every name is an address`, async (t) => {
    const ws = await open(t, packagePath(folder));
    for (const max_tokens of [10, 25, 60, 150, 300, 700, 1500, 4000]) {
      const map = assertOk(await ws.call("repo_map", { max_tokens }));
      assertWithin(map, max_tokens, max_tokens >= 300 && !map.complete ? 0.7 : 0);
      if (!map.complete) assert.match(map.text, new RegExp(`${map.omitted_files} (more )?files`));
      assert.deepEqual(
        map.files,
        map.text.split("\n").filter((line) => /^[^ []/.test(line)),
      );
    }
    const names = namesIn((await ws.call("repo_map", {})).text);
    assert.ok(names.length > 50);
    for (const input of names) assertOk(await ws.call("read_code", input));
  });
}

test("names that no tokenizer knows stay within the budget", async (t) => {
  const { below, pick } = seeded(5);
  const from = (letters, most) => () => Array.from({ length: 2 + below(most) }, () => pick(letters)).join("");
  const makers = [
    from([..."abcdefghijklmnopqrstuvwxyz"], 12),
    from([..."qzxjkvw"], 12),
    from([..."aAbBcCxXzZqQ0123456789_"], 20),
    from([..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"], 12),
    from(
      [..."bdfgklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel)),
      5,
    ),
    from([..."計算価格鬱龘合計éßжщ𠀀"], 6),
  ];
  for (const name of makers) {
    const source = () =>
      `export function f${name()}(a${name()}) {}\nclass C${name()} { m${name()}() {} n${name()}() {} }\n`;
    const { ws } = await inMemory(
      t,
      Object.fromEntries(Array.from({ length: 150 }, () => [`${name()}/${name()}.js`, source()])),
    );
    for (const max_tokens of [40, 100, 400, 1500])
      assertWithin(assertOk(await ws.call("repo_map", { max_tokens })), max_tokens);
  }
});

test("focus comes first, then its direct imports; a query leans to its files", async (t) => {
  const users = Array.from({ length: 30 }, (_, n) => [
    `src/user${n}.ts`,
    `import { hub } from "./hub";\nexport function use${n}() { hub(); }\n`,
  ]);
  const { call, ws } = await project(t, {
    ...Object.fromEntries(users),
    "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    "src/hub.ts": "export function hub() {}\n",
    "src/page.ts":
      'import { widget } from "@/widget";\nconst { tax } = require("./tax.js");\nexport function page() {}\n',
    "src/widget.ts": "export function widget() {}\n",
    "src/tax.js": "exports.tax = function () {};\n",
    "src/mail.ts": "export function sendInvoiceEmail(to: string) {}\n",
    "py/app/__init__.py": "",
    "py/app/main.py": "from . import (\n    views as v,\n)\nfrom .db.models import User\nimport os, app.util\n",
    "py/app/views.py": "def index(): pass\n",
    "py/app/util.py": "def slug(): pass\n",
    "py/app/db/models.py": "class User: pass\n",
  });
  const first = async (count, input) => (await call("repo_map", { max_tokens: 200, ...input })).files.slice(0, count);
  assert.deepEqual(await first(1, {}), ["src/hub.ts"]);
  for (const path of ["", "src"]) {
    assert.deepEqual(await first(3, { path, focus: ["src/page.ts"] }), ["src/page.ts", "src/tax.js", "src/widget.ts"]);
  }
  const python = await first(4, { focus: "py/app/main.py" });
  assert.deepEqual(python.sort(), ["py/app/db/models.py", "py/app/main.py", "py/app/util.py", "py/app/views.py"]);
  assert.deepEqual(await first(1, { query: "emailing invoices" }), ["src/mail.ts"]);
  assert.deepEqual(await first(9, { path: "py/app/db" }), ["py/app/db/models.py"]);
  assertFails(await ws.call("repo_map", { focus: ["src/none.ts"] }), "not_found");
});
