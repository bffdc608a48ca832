import { js, on, ts } from "./support.mjs";

/** The flag turns `off` into `set`, and back, and setting it twice changes nothing. */
function toggles(file, action, name, off, set, rest) {
  const title = `${action} on ${JSON.stringify(off)}`;
  file.edits(title, off, on(action, name, undefined, rest), set);
  file.edits(`${title}, off again`, set, on(action, name, false, rest), off);
  file.edits(`${title}, on already`, set, on(action, name, true, rest), set);
}

toggles(ts, "set_async", "f", "export default function f() {}\n", "export default async function f() {}\n");
toggles(ts, "set_async", "f", "const f = <T>(x: T) => x;\n", "const f = async <T>(x: T) => x;\n");
toggles(ts, "set_async", "A.m", "class A {\n  @log static *m() {}\n}\n", "class A {\n  @log static async *m() {}\n}\n");
toggles(js, "set_async", "o.async", "const o = { async() {} };\n", "const o = { async async() {} };\n");
toggles(js, "set_async", "Row", "const Row = memo((p) => p);\n", "const Row = memo(async (p) => p);\n");
ts.declines(
  "set_async on a getter",
  "class A { get x() { return 1; } }",
  on("set_async", "x"),
  "unsupported_action",
  "method",
);
ts.declines(
  "set_async off with an await inside",
  "export async function f() { await g(); }",
  on("set_async", "f", false),
  "syntax_error",
);
ts.declines("a flag that is neither true nor false", "function f() {}", on("set_async", "f", "maybe"), "invalid_input");

toggles(ts, "set_generator", "f", "async function f() {}\n", "async function* f() {}\n");
toggles(js, "set_generator", "f", "const f = function () {};\n", "const f = function* () {};\n");
toggles(js, "set_generator", "A.m", "class A { static async m() {} }\n", "class A { static async *m() {} }\n");
js.edits("set_generator off, star on the name", "function *f() {}", on("set_generator", "f", false), "function f() {}");
js.edits("set_generator off, no space", "function*f() {}", on("set_generator", "f", false), "function f() {}");
js.edits(
  "set_generator guards the field above",
  "class A {\n  x = 1\n  m() {}\n}\n",
  on("set_generator", "m"),
  "class A {\n  x = 1\n  ;*m() {}\n}\n",
);
js.edits(
  "set_generator off takes its guard",
  "class A {\n  x = 1\n  ;*m() {}\n}",
  on("set_generator", "m", false),
  "class A {\n  x = 1\n  m() {}\n}",
);
ts.declines(
  "set_generator on an arrow",
  "const f = () => {};",
  on("set_generator", "f"),
  "unsupported_action",
  "function, method",
);

toggles(
  ts,
  "set_static",
  "A.x",
  "class A {\n  private readonly x = 1;\n}\n",
  "class A {\n  private static readonly x = 1;\n}\n",
);
toggles(js, "set_static", "A.x", "class A {\n  x\n}\n", "class A {\n  static x\n}\n");
toggles(js, "set_static", "A.#go", "class A { #go = () => 1 }", "class A { static #go = () => 1 }");
toggles(
  ts,
  "set_static",
  "A.m",
  "class A {\n  m(a: 1): void;\n  m(a) {}\n}\n",
  "class A {\n  static m(a: 1): void;\n  static m(a) {}\n}\n",
);
ts.edits(
  "set_static names the twin accessor",
  "class A { get x() { return 1; } set x(v) {} }",
  on("set_static", "A.x", true, { target: "getter" }),
  "class A { static get x() { return 1; } set x(v) {} }",
  "setter",
);
ts.declines(
  "set_static in an interface",
  "interface A { x: 1 }",
  on("set_static", "A.x"),
  "unsupported_action",
  "class",
);
ts.declines("set_static on a function", "function f() {}", on("set_static", "f"), "unsupported_action", "method");

toggles(ts, "set_readonly", "A.x", "interface A {\n  x?: 1;\n}\n", "interface A {\n  readonly x?: 1;\n}\n");
toggles(ts, "set_readonly", "A.x", "type A = { x: 1 };\n", "type A = { readonly x: 1 };\n");
toggles(ts, "set_readonly", "A.readonly", "class A { readonly = 1; }", "class A { readonly readonly = 1; }");
toggles(
  ts,
  "set_readonly",
  "A.constructor.x",
  "class A { constructor(@Inject() private x: X) {} }",
  "class A { constructor(@Inject() private readonly x: X) {} }",
);
ts.declines("set_readonly on a plain parameter", "function f(x) {}", on("set_readonly", "f.x"), "unsupported_action");
js.declines("set_readonly in JavaScript", "class A { x = 1; }", on("set_readonly", "A.x"), "unsupported_action");

toggles(ts, "set_optional", "A.x", "interface A { x: 1 }", "interface A { x?: 1 }");
toggles(
  ts,
  "set_optional",
  "A.m",
  "interface A {\n  m(): 1;\n  m<T>(a: T): 2;\n}\n",
  "interface A {\n  m?(): 1;\n  m?<T>(a: T): 2;\n}\n",
);
toggles(ts, "set_optional", "f.b", "function f(a, b: 1) {}", "function f(a, b?: 1) {}");
ts.edits("set_optional on a bare parameter", "const f = x => x;", on("set_optional", "f.x"), "const f = (x?) => x;");
ts.edits(
  "set_optional in the place of !",
  "class A { x!: 1; }",
  on("set_optional", "A.x"),
  "class A { x?: 1; }",
  "replaces",
);
ts.edits(
  "set_optional with a default",
  "function f(a = 1) {}",
  on("set_optional", "f.a"),
  "function f(a = 1) {}",
  "default",
);
ts.declines("set_optional before a required one", "function f(a, b) {}", on("set_optional", "f.a"), "syntax_error");
ts.declines("set_optional on a rest", "function f(...a) {}", on("set_optional", "f.a"), "unsupported_action");

toggles(
  ts,
  "set_overrides",
  "A.m",
  "class A extends B { protected async m() {} }",
  "class A extends B { protected override async m() {} }",
);
toggles(
  ts,
  "set_overrides",
  "A.x",
  "class A extends B { static readonly x = 1; }",
  "class A extends B { static override readonly x = 1; }",
);
toggles(
  ts,
  "set_overrides",
  "A.x",
  "abstract class A extends B { abstract x: 1; }",
  "abstract class A extends B { abstract override x: 1; }",
);
toggles(ts, "set_static", "A.x", "class A { accessor x = 1; }", "class A { static accessor x = 1; }");
js.edits(
  "set_static off guards the field above",
  "class A {\n  x = 1\n  static [y] = 2\n}",
  on("set_static", "A.[y]", false),
  "class A {\n  x = 1\n  ;[y] = 2\n}",
);
ts.declines("set_overrides in an object", "const o = { m() {} };", on("set_overrides", "o.m"), "unsupported_action");

toggles(ts, "set_abstract", "A", "@Dec()\nexport default class A {}\n", "@Dec()\nexport default abstract class A {}\n");
toggles(
  ts,
  "set_abstract",
  "A.m",
  "abstract class A {\n  protected m(): void {}\n}\n",
  "abstract class A {\n  protected abstract m(): void;\n}\n",
);
toggles(
  ts,
  "set_abstract",
  "A.x",
  "abstract class A { readonly x: 1; }",
  "abstract class A { abstract readonly x: 1; }",
);
ts.declines(
  "set_abstract would drop a body",
  "abstract class A { m() { /* why */ } }",
  on("set_abstract", "A.m"),
  "syntax_error",
  "set_body",
);
ts.declines("set_abstract in a plain class", "class A { x: 1; }", on("set_abstract", "A.x"), "syntax_error");
ts.declines("set_abstract on a class expression", "const A = class {};", on("set_abstract", "A"), "unsupported_action");

toggles(ts, "set_ambient", "x", "export let x: 1;\n", "export declare let x: 1;\n");
toggles(ts, "set_ambient", "N", "namespace N {}\n", "declare namespace N {}\n");
toggles(ts, "set_ambient", "E", "const enum E { A }\n", "declare const enum E { A }\n");
toggles(ts, "set_ambient", "A.x", "class A { private x: 1; }", "class A { declare private x: 1; }");
ts.edits("set_ambient on one of two", "let a: 1, b: 2;\n", on("set_ambient", "b"), "let a: 1;\ndeclare let b: 2;\n");
ts.declines("set_ambient on a function with a body", "function f() {}", on("set_ambient", "f"), "syntax_error");

toggles(ts, "set_const_enum", "E", "export declare enum E { A }\n", "export declare const enum E { A }\n");
ts.declines("set_const_enum on a class", "class E {}", on("set_const_enum", "E"), "unsupported_action", "enum");

ts.edits(
  "set_scope adds",
  "class A { static async m() {} }",
  on("set_scope", "m", "private"),
  "class A { private static async m() {} }",
);
ts.edits(
  "set_scope changes",
  "class A { private x = 1; }",
  on("set_scope", "x", "protected"),
  "class A { protected x = 1; }",
);
ts.edits("set_scope removes", "class A { private x = 1; }", on("set_scope", "x", "none"), "class A { x = 1; }");
ts.edits(
  "set_scope on a constructor",
  "class A { constructor() {} }",
  on("set_scope", "A", "private", { target: "constructor" }),
  "class A { private constructor() {} }",
);
ts.edits(
  "set_scope on a parameter",
  "class A { constructor(x) {} }",
  on("set_scope", "A.x", "public"),
  "class A { constructor(public x) {} }",
);
ts.edits(
  "set_scope on overloads",
  "class A {\n  m(): 1;\n  m() {}\n}",
  on("set_scope", "m", "private"),
  "class A {\n  private m(): 1;\n  private m() {}\n}",
  "A.m#1: changed",
);
ts.declines(
  "set_scope with another word",
  "class A { x = 1; }",
  on("set_scope", "x", "internal"),
  "invalid_input",
  "protected",
);
ts.declines("set_scope on a #name", "class A { #x = 1; }", on("set_scope", "A.#x", "private"), "syntax_error");

const kind = (name, value) => on("set_declaration_kind", name, value);
js.edits("set_declaration_kind", "export var a = 1;\n", kind("a", "const"), "export const a = 1;\n");
js.edits(
  "set_declaration_kind parts the middle one",
  "export var a = 1, b = 2, c = 3;\n",
  kind("b", "let"),
  "export var a = 1;\nexport let b = 2;\nexport var c = 3;\n",
);
js.edits(
  "set_declaration_kind keeps comments",
  "var a = 1, // one\n    b = 2\n",
  kind("a", "let"),
  "let a = 1 // one\nvar b = 2\n",
);
js.edits(
  "set_declaration_kind names the rest of a pattern",
  "var { a, b } = o;",
  kind("a", "let"),
  "let { a, b } = o;",
  "together with b",
);
js.edits(
  "set_declaration_kind warns of a write",
  "let a = 1;\na++;\n",
  kind("a", "const"),
  "const a = 1;\na++;\n",
  "line 2",
);
js.declines("const with no value", "let a;", kind("a", "const"), "syntax_error");
js.declines("set_declaration_kind with another word", "let a;", kind("a", "val"), "invalid_input");

toggles(ts, "set_export", "a", "/** Doc. */\nconst a = 1;\n", "/** Doc. */\nexport const a = 1;\n");
toggles(
  ts,
  "set_export",
  "f",
  "function f(): 1;\nfunction f() {}\n",
  "export function f(): 1;\nexport function f() {}\n",
);
toggles(ts, "set_export", "A", "@A()\n@B\nclass A {}\n", "@A()\n@B\nexport class A {}\n");
toggles(ts, "set_export", "f", "declare function f(): 1;\n", "export declare function f(): 1;\n");
toggles(ts, "set_export", "N", "namespace N {}\n", "export namespace N {}\n");
toggles(ts, "set_export", "N.T", "namespace N {\n  type T = 1;\n}\n", "namespace N {\n  export type T = 1;\n}\n");
toggles(ts, "set_export", "a", "const a = 1, b = 2;\n", "const a = 1, b = 2;\n\nexport { a };\n");
toggles(ts, "set_export", "a", "const { a, b } = o\nrun()\n", "const { a, b } = o\nexport { a }\nrun()\n");
ts.edits(
  "set_export off for one of two",
  "export const a = 1, b = 2;\n",
  on("set_export", "a", false),
  "const a = 1;\nexport const b = 2;\n",
);
ts.edits(
  "set_export off in a list",
  "let a, b;\nexport { a, b };\n",
  on("set_export", "a", false),
  "let a, b;\nexport { b };\n",
);
ts.edits(
  "set_export off names what is left",
  "export const a = 1;\nexport default a;\n",
  on("set_export", "a", false),
  "const a = 1;\nexport default a;\n",
  "still exported as default",
);
ts.edits(
  "set_export off keeps a comment",
  "export /* why */ const a = 1;\n",
  on("set_export", "a", false),
  "/* why */ const a = 1;\n",
);
ts.declines(
  "set_export off for a part of a pattern",
  "export const { a, b } = o;",
  on("set_export", "a", false),
  "unsupported_action",
);
ts.declines("set_export on a local", "function f() { function g() {} }", on("set_export", "g"), "unsupported_action");
ts.declines("set_export on a method", "class A { m() {} }", on("set_export", "m"), "unsupported_action");
toggles(
  js,
  "set_export",
  "f",
  "function f() {}\nmodule.exports = { g };\n",
  "function f() {}\nmodule.exports = { g, f };\n",
);
toggles(js, "set_export", "f", "exports.g = 1\nfunction f() {}\n", "exports.g = 1\nfunction f() {}\n\nexports.f = f\n");
toggles(
  js,
  "set_export",
  "a",
  "module.exports = {};\nconst a = 1;\n",
  "module.exports = {};\nconst a = 1;\n\nmodule.exports.a = a;\n",
);
js.declines("set_export over another value", "exports.f = 1;\nfunction f() {}\n", on("set_export", "f"), "conflict");

toggles(ts, "set_default_export", "f", "async function f() {}\n", "export default async function f() {}\n");
toggles(ts, "set_default_export", "I", "interface I {}\n", "export default interface I {}\n");
toggles(ts, "set_default_export", "a", "const a = () => 1;\n", "const a = () => 1;\n\nexport default a;\n");
toggles(ts, "set_default_export", "A", "export class A {}\n", "export class A {}\n\nexport default A;\n");
toggles(
  js,
  "set_default_export",
  "f",
  "require('x')\nfunction f() {}\n",
  "require('x')\nfunction f() {}\n\nmodule.exports = f\n",
);
ts.edits(
  "set_default_export off in a list",
  "let a, b;\nexport { a as default, b };\n",
  on("set_default_export", "a", false),
  "let a, b;\nexport { b };\n",
);
ts.declines(
  "a second default",
  "function f() {}\nexport default 1;\n",
  on("set_default_export", "f"),
  "conflict",
  "line 2",
);
ts.declines(
  "set_default_export off with no name",
  "export default function () {}",
  on("set_default_export", "default", false),
  "unsupported_action",
);
