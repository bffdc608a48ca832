import { js, on, put, ts, tsx } from "./support.mjs";

const replace = (name, code, rest) => put("replace", name, code, rest);
ts.edits(
  "replace with just the arrow",
  "export const f: F = (a) => a;\n",
  replace("f", "async (b) => {\n  go();\n}"),
  "export const f: F = async (b) => {\n  go();\n};\n",
);
ts.edits(
  "replace brings its own doc",
  "/** Old. */\nexport class A {}\n",
  replace("A", "/** New. */\nclass A { x = 1; }"),
  "/** New. */\nexport class A { x = 1; }\n",
);
ts.edits(
  "replace a member of an object",
  "const o = {\n  a() {},\n  b: 1,\n};",
  replace("o.a", "a(x) {},"),
  "const o = {\n  a(x) {},\n  b: 1,\n};",
);
ts.edits(
  "replace one of two",
  "export const a = 1, b = 2;",
  replace("b", "const b = 3;"),
  "export const a = 1, b = 3;",
);
ts.edits("replace a bare variable", "let a;\n", replace("a", "let a: A;"), "let a: A;\n");
ts.edits("replace a parameter", "function f(a, b) {}", replace("f.a", "a: A = 1"), "function f(a: A = 1, b) {}");
ts.edits("replace a bare parameter", "const f = a => a;", replace("f.a", "a: A"), "const f = (a: A) => a;");
ts.edits("replace an enum member", "enum E { A, B }", replace("E.A", "A = 1"), "enum E { A = 1, B }");
ts.edits(
  "replace keeps the overloads",
  "function f(): 1;\nfunction f() {}\n",
  replace("f", "function f(a?) {}"),
  "function f(): 1;\nfunction f(a?) {}\n",
);
ts.edits(
  "replace a whole overload set",
  "export function f(): 1;\nexport function f() {}\n",
  replace("f", "function f(): 2;\nfunction f() {}"),
  "export function f(): 2;\nexport function f() {}\n",
);
ts.edits(
  "replace with a helper before it",
  "/** Doc. */\nexport function f() {}\n",
  replace("f", "const N = 1;\n\nfunction f() { N; }"),
  "const N = 1;\n\n/** Doc. */\nexport function f() { N; }\n",
);
ts.edits(
  "replace a default with a constant",
  "export default function f() {}\n",
  replace("f", "() => 1"),
  "export default () => 1\n",
);
js.edits(
  "replace a callback",
  'it("a", () => {});\n',
  replace('it("a")', 'it("b", () => {});'),
  'it("b", () => {});\n',
);
ts.edits("replace with no keyword", "export const a = 1;", replace("a", "a: A = 2"), "export const a: A = 2;");
ts.edits("replace a field by a value", "class A { x = 1; }", replace("A.x", "new Map()"), "class A { x = new Map(); }");
ts.edits(
  "replace an entry and its comment",
  "const o = {\n  a: 1, // old\n  b,\n};",
  replace("o.a", "a: 5, // new"),
  "const o = {\n  a: 5, // new\n  b,\n};",
);
ts.declines("replace with nothing", "function f() {}", replace("f", "// gone"), "invalid_input", "remove");
ts.declines("replace that closes the class", "class A { m() {} }", replace("m", "m() {} } class B {"), "syntax_error");

const swap = (value, newCode, valueEnd) => ({ action: "replace_in_body", name: "f", value, newCode, valueEnd });
const STEPS = "function f() {\n\tone(a, 'x');\n\ttwo();\n\tthree();\n}\n";
ts.edits(
  "replace_in_body ignoring layout",
  STEPS,
  swap("one( a,\n'x' )", "uno()"),
  STEPS.replace("one(a, 'x')", "uno()"),
  "ignoring layout",
);
ts.edits(
  "replace_in_body, a range",
  STEPS,
  swap("two", "if (a) {\n  b();\n}", "three();"),
  "function f() {\n\tone(a, 'x');\n\tif (a) {\n\t\tb();\n\t}\n}\n",
);
ts.edits("replace_in_body deletes a line", STEPS, swap("two();", ""), STEPS.replace("\ttwo();\n", ""));
ts.declines("replace_in_body with no newCode", STEPS, swap("two();"), "invalid_input");
ts.declines("replace_in_body that leaves the body", STEPS, swap("two();", "}\nfunction g() {"), "syntax_error");

ts.edits(
  "insert_before a whole overload set",
  "// Pads.\nfunction f(): 1;\nfunction f() {}\n",
  put("insert_before", "f", "let a;"),
  "let a;\n\n// Pads.\nfunction f(): 1;\nfunction f() {}\n",
);
ts.edits(
  "insert_after a member",
  "interface A {\n  a: 1; // one\n}",
  put("insert_after", "A.a", "b: 2;"),
  "interface A {\n  a: 1; // one\n  b: 2;\n}",
);
ts.edits(
  "insert_after an entry",
  "const o = {\n  a() {}\n};",
  put("insert_after", "o.a", "b() {}"),
  "const o = {\n  a() {},\n  b() {}\n};",
);
ts.edits(
  "insert_before an entry, a comment",
  "const o = {\n  a() {},\n};",
  put("insert_before", "o.a", "// note"),
  "const o = {\n  // note\n  a() {},\n};",
);
js.edits(
  "insert_after guards a bracket",
  "const a = 1\n",
  put("insert_after", "a", "[a].map(f)"),
  "const a = 1\n;[a].map(f)\n",
);
ts.declines("insert_before, half a block", "let a;", put("insert_before", "a", "if (a) {"), "syntax_error");
ts.declines(
  "insert_before that would take the symbol",
  "let a;\nfunction f() {}",
  put("insert_before", "f", "if (a)"),
  "syntax_error",
);
ts.declines("insert_after with no code", "let a;", put("insert_after", "a", " "), "invalid_input");

const remove = (name, rest) => on("remove", name, undefined, rest);
ts.edits(
  "remove an overload set",
  "let a;\n\n/** Doc. */\nfunction f(): 1;\nfunction f() {}\n\nlet b;\n",
  remove("f"),
  "let a;\n\nlet b;\n",
);
ts.edits("remove the last of two", "const a = 1, // one\n  b = 2;\n", remove("b"), "const a = 1; // one\n");
ts.edits("remove the first of two", "export const a = 1,\n  b = 2;\n", remove("a"), "export const b = 2;\n");
ts.edits("remove from a pattern", "const { a, b } = o;", remove("a"), "const { b } = o;");
ts.edits(
  "remove a decorated member",
  "class A {\n  @a\n  @b m() {}\n\n  n() {}\n}",
  remove("m"),
  "class A {\n  n() {}\n}",
);
js.edits(
  "remove keeps statements apart",
  "let a = b\nfunction f() {}\n[a].map(g)\n",
  remove("f"),
  "let a = b\n;[a].map(g)\n",
);
js.edits("remove the only thing", "function f() {}\n", remove("f"), "");
ts.declines("remove a place in an array pattern", "const [a, b] = o;", remove("a"), "unsupported_action");

const body = (name, code) => put("set_body", name, code);
tsx.edits(
  "set_body on an expression",
  "const F = () => (\n  <a />\n);\n",
  body("F", "return <b />;"),
  "const F = () => {\n  return <b />;\n};\n",
);
ts.edits(
  "set_body keeps a template",
  "class A {\n  m() {}\n}",
  body("m", "return `a\nb`;"),
  "class A {\n  m() {\n    return `a\nb`;\n  }\n}",
);
ts.edits("set_body empties", "namespace N {\n  let a;\n}", body("N", ""), "namespace N {}");
ts.edits(
  "set_body in braces",
  "function f() {}",
  body("f", "{ go(); }"),
  "function f() {\n  { go(); }\n}",
  "just the statements",
);
ts.edits(
  "set_body keeps a comment after the arrow",
  "const f = () =>\n  // why\n  a;",
  body("f", "go();"),
  "const f = () => {\n  // why\n  go();\n};",
);
ts.declines("set_body on a signature", "interface A { m(): 1 }", body("m", "go();"), "unsupported_action");

const statement = (action, index, newCode) => ({ action, name: "f", index, newCode });
const TWO = "function f() {\n  // first\n  a();\n  return b;\n}";
ts.edits(
  "add_statement warns",
  TWO,
  statement("add_statement", undefined, "c();"),
  TWO.replace("b;", "b;\n  c();"),
  "unreachable",
);
ts.edits(
  "insert_statement above a comment",
  TWO,
  statement("insert_statement", 0, "c();"),
  TWO.replace("//", "c();\n  //"),
);
ts.edits(
  "insert_statement before the last",
  TWO,
  statement("insert_statement", -1, "c();"),
  TWO.replace("return", "c();\n  return"),
);
ts.edits(
  "insert_statement in an expression",
  "const f = () => ({ a });",
  statement("insert_statement", 0, "c();"),
  "const f = () => {\n  c();\n  return { a };\n};",
);
js.edits(
  "insert_statement below a directive",
  "function f() {\n  'use strict';\n  a();\n}",
  statement("insert_statement", undefined, "c();"),
  "function f() {\n  'use strict';\n  c();\n  a();\n}",
);
ts.edits("remove_statement takes its comment", TWO, statement("remove_statement"), "function f() {\n  return b;\n}");
for (const [before, after] of [
  ["function f() { a() }", "function f() { a(); c() }"],
  ["function f() { a(); }", "function f() { a(); c(); }"],
]) {
  ts.edits(`add_statement in ${before}`, before, statement("add_statement", undefined, "c();"), after);
  ts.edits(`remove_statement in ${after}`, after, statement("remove_statement", -1), before);
}
ts.declines(
  "add_statement that leaves the body",
  TWO,
  statement("add_statement", undefined, "} function g() {"),
  "syntax_error",
);
ts.declines(
  "insert_statement that would take the next",
  TWO,
  statement("insert_statement", 0, "if (x)"),
  "syntax_error",
);
ts.declines(
  "insert_statement out of range",
  TWO,
  statement("insert_statement", 3, "c();"),
  "invalid_input",
  "2 statements",
);
ts.edits(
  "add_statement above closing comments",
  "function f() {\n  a();\n  // b();\n}",
  statement("add_statement", undefined, "c();"),
  "function f() {\n  a();\n  c();\n  // b();\n}",
);
ts.edits(
  "remove_statement, the only one",
  "function f() {\n  // Later.\n  c();\n}",
  statement("remove_statement"),
  "function f() {\n  // Later.\n}",
);
ts.declines("remove_statement of none", "function f() {}", statement("remove_statement"), "invalid_input");

const unwrap = (name) => on("unwrap", name);
ts.edits(
  "unwrap a namespace",
  "// Geo.\nexport namespace N {\n  // one\n  export const a = `x\n  y`;\n\n  if (a) {\n    b();\n  }\n}\n",
  unwrap("N"),
  "// Geo.\n// one\nexport const a = `x\n  y`;\n\nif (a) {\n  b();\n}\n",
);
ts.edits(
  "unwrap says what breaks",
  "function f() {\n  function g(p) {\n    return p;\n  }\n  g();\n}",
  unwrap("g"),
  "function f() {\n  return p;\n  g();\n}",
  "line 5",
  "`p`",
  "`return`",
);
js.edits("unwrap a callback", 'describe("a", () => {\n  it("b", f)\n})\n', unwrap('describe("a")'), 'it("b", f)\n');
js.edits("unwrap an expression", "const f = () => go(); next();", unwrap("f"), "go(); next();");
js.edits("unwrap an empty one", "let a;\nfunction f() {}\n", unwrap("f"), "let a;\n");
ts.declines("unwrap a return to the top", "export function f() { return 1; }", unwrap("f"), "syntax_error");
ts.declines("unwrap a method", "class A { m() {} }", unwrap("m"), "unsupported_action");

const SHOP = `export class Shop<T extends Item = Item> {
  static count = 0;
  #key = 1;
  private cache?: T;
  /** Its name. */
  readonly name = "shop";
  close = async (now = false) => {};
  constructor(public owner: string, private db: Db, plain: 1) {}
  get size(): number { return 1; }
  get open() { return true; }
  set open(value) {}
  find(id: string): T;
  find(id: number): T;
  find(id: any) { return id; }
  async load<K>(limit = 10, key: K, ...rest: K[]) { return this.db.load(); }
}
`;
ts.edits(
  "extract_interface",
  SHOP,
  on("extract_interface", "Shop"),
  `${SHOP}
export interface IShop<T extends Item = Item> {
  /** Its name. */
  readonly name: string;
  close: (now?: boolean) => Promise<void>;
  owner: string;
  readonly size: number;
  open: boolean;
  find(id: string): T;
  find(id: number): T;
  load<K>(limit: number, key: K, ...rest: K[]): Promise<unknown>;
}
`,
  "no type for load",
);
ts.edits(
  "extract_interface with a name",
  "const A = class {}\n",
  on("extract_interface", "A", "Shape"),
  "const A = class {}\n\ninterface Shape {}\n",
);
ts.declines("extract_interface over a name", "class A {}\ntype IA = 1;", on("extract_interface", "A"), "conflict");
js.declines("extract_interface in JavaScript", "class A {}", on("extract_interface", "A"), "unsupported_action");

const structure = (name, keys) => put("set_structure", name, JSON.stringify(keys));
ts.edits(
  "set_structure of a function",
  "/** Old. */\nfunction f<X>(a): A {}\n",
  structure("f", {
    isAsync: true,
    isExported: true,
    returnType: "Promise<T>",
    typeParameters: [{ name: "T", constraint: "Item" }],
    parameters: [{ name: "id", type: "T", hasQuestionToken: true }, "n = 1", { name: "rest", isRestParameter: true }],
    statements: ["go();", "stop();"],
    docs: [{ description: "New.", tags: [{ tagName: "see", text: "g" }] }],
  }),
  "/**\n * New.\n * @see g\n */\nexport async function f<T extends Item>(id?: T, n = 1, ...rest): Promise<T> {\n  go();\n  stop();\n}\n",
);
ts.edits(
  "set_structure of a class",
  "@Old\nclass A extends B implements I {}",
  structure("A", {
    extends: null,
    implements: ["J", "K"],
    isAbstract: true,
    decorators: [{ name: "D", arguments: ["1"] }],
  }),
  "@D(1)\nabstract class A implements J, K {}",
);
ts.edits(
  "set_structure of a property",
  "class A { private x: 1 = 1; }",
  structure("x", { type: null, initializer: 2, scope: null, isStatic: true }),
  "class A { static x = 2; }",
);
ts.edits(
  "set_structure from default to named",
  "export default class A {}",
  structure("A", { isExported: true, isDefaultExport: false }),
  "export class A {}",
);
ts.edits(
  "set_structure renames last",
  "function f() {}\nf();",
  structure("f", { name: "g", isAsync: true }),
  "async function g() {}\ng();",
);
ts.declines(
  "set_structure with an unknown key",
  "function f() {}",
  structure("f", { isAsync: true, isAsinc: true }),
  "invalid_input",
  "`isAsync`",
);
ts.declines(
  "set_structure, all or nothing",
  "function f() {}",
  structure("f", { isAsync: true, isStatic: true }),
  "unsupported_action",
);
ts.declines(
  "set_structure whose parameter escapes",
  "function f() {}",
  structure("f", { parameters: [") {} function g("] }),
  "syntax_error",
);
ts.declines(
  "set_structure that is no JSON",
  "function f() {}",
  put("set_structure", "f", "{isAsync: true}"),
  "invalid_input",
);
