import { js, on, put, ts, tsx } from "./support.mjs";

const PAD = "function pad(v: string): string;\nfunction pad(v: any) {\n  return v;\n}\n";

const parameter = (name, value, index) => on("add_parameter", name, value, { index });
ts.edits(
  "add_parameter before a rest",
  "function f(a, ...r) {}",
  parameter("f", "m: Map<A, B>"),
  "function f(a, m: Map<A, B>, ...r) {}",
);
ts.edits("add_parameter first", "function f(/* x */ a) {}", parameter("f", "z", 0), "function f(z, /* x */ a) {}");
ts.edits(
  "add_parameter on its own line",
  "function f(\r\n\ta, // one\r\n) {}",
  parameter("f", "b"),
  "function f(\r\n\ta, // one\r\n\tb,\r\n) {}",
);
ts.edits(
  "add_parameter, a rest takes no comma",
  "function f(\n  a,\n) {}",
  parameter("f", "...b"),
  "function f(\n  a,\n  ...b\n) {}",
);
js.edits("add_parameter to a bare arrow", "const f = async x => x", parameter("f", "y"), "const f = async (x, y) => x");
ts.edits(
  "add_parameter to overloads",
  PAD,
  parameter("pad", "n = 1"),
  "function pad(v: string, n?: number): string;\nfunction pad(v: any, n = 1) {\n  return v;\n}\n",
  "pad#1: added",
);
js.edits(
  "add_parameter and remove_parameter spare a comment",
  "function f( /* a */ ) {}",
  [parameter("f", "b"), on("remove_parameter", "f", "b")],
  "function f( /* a */ ) {}",
);
ts.declines("add_parameter twice", "function f(a) {}", parameter("f", "a: 1"), "conflict");
ts.declines(
  "add_parameter that closes the list",
  "function f() {}",
  parameter("f", "a) {} function g(b"),
  "syntax_error",
);
ts.declines(
  "add_parameter that closes a bare arrow's list",
  "const f = x => x;",
  parameter("f", "y) => (z"),
  "syntax_error",
);
js.declines("add_parameter with a type in JavaScript", "function f() {}", parameter("f", "a: 1"), "syntax_error");
ts.declines("add_parameter to a getter", "class A { get x() { return 1; } }", parameter("x", "a"), "syntax_error");

const without = (name, value) => on("remove_parameter", name, value);
ts.edits(
  "remove_parameter keeps other comments",
  "function f(\n  a, // one\n  b, // two\n) {}",
  without("f", "a"),
  "function f(\n  b, // two\n) {}",
);
ts.edits(
  "remove_parameter with a decorator",
  "class A { constructor(@I(1, 2) private a: A, b) {} }",
  without("A.constructor", "a"),
  "class A { constructor(b) {} }",
);
ts.edits(
  "remove_parameter from a pattern",
  "function f({ a, b = 1 }) { b; }",
  without("f", "b"),
  "function f({ a }) { b; }",
  "still used",
);
js.edits("remove_parameter, the bare one", "const f = x => 1;", without("f", "x"), "const f = () => 1;");
ts.edits(
  "remove_parameter from overloads",
  PAD,
  without("pad", "v"),
  "function pad(): string;\nfunction pad() {\n  return v;\n}\n",
  "pad#1: removed",
);
ts.declines("remove_parameter that is not there", "function f(a) {}", without("f", "b"), "symbol_not_found", "a");

ts.edits(
  "set_return_type over a predicate",
  "function f(x): x is A {}",
  on("set_return_type", "f", "asserts x is B"),
  "function f(x): asserts x is B {}",
);
ts.edits(
  "set_return_type on a signature",
  "interface A { m() }",
  on("set_return_type", "m", ": () => { a: 1 }"),
  "interface A { m(): () => { a: 1 } }",
);
ts.declines(
  "set_return_type that brings a body",
  "function f() {}",
  on("set_return_type", "f", "void {} function g(): void"),
  "syntax_error",
);
ts.declines(
  "set_return_type on a setter",
  "class A { set x(v) {} }",
  on("set_return_type", "x", "void"),
  "unsupported_action",
);

const type = (name, value) => on("set_type", name, value);
ts.edits("set_type on one of two", "let a, b = 2;", type("a", "Map<A, B>"), "let a: Map<A, B>, b = 2;");
ts.edits("set_type on an arrow's variable", "const f = () => 1;", type("f", "Fn"), "const f: Fn = () => 1;");
ts.edits("set_type after a mark", "class A { x?; }", type("x", "1"), "class A { x?: 1; }");
ts.edits(
  "set_type keeps a comment",
  "interface A { x: /* ms */ number }",
  type("x", "bigint"),
  "interface A { x: /* ms */ bigint }",
);
ts.edits(
  "set_type on a parameter",
  "function f(a = 1, ...r) {}",
  [type("f.a", "number"), type("f.r", "A[]")],
  "function f(a: number = 1, ...r: A[]) {}",
);
ts.edits("set_type on a bare parameter", "const f = x => x;", type("f.x", "A"), "const f = (x: A) => x;");
ts.edits("set_type on a setter", "class A { set x(v) {} }", type("x", "A"), "class A { set x(v: A) {} }");
ts.edits("set_type on an alias", "type A<T> =\n  | 1\n  | 2;\n", type("A", "T[]"), "type A<T> = T[];\n");
ts.edits("set_type with a union by lines", "type A = 1;\n", type("A", "\n  | 1\n  | 2"), "type A =\n  | 1\n  | 2;\n");
ts.declines("set_type that brings a value", "let a;", type("a", "A = 1"), "syntax_error");
ts.declines("set_type that brings a member", "interface A { x: 1 }", type("x", "1; y: 2"), "syntax_error");
ts.declines("set_type on a function", "function f() {}", type("f", "A"), "unsupported_action", "parameter");
ts.declines("set_type in an object", "const o = { a: 1 };", type("o.a", "A"), "unsupported_action");
js.declines("set_type in JavaScript", "let a;", type("a", "A"), "unsupported_action");

const value = (name, code) => on("set_initializer", name, code);
ts.edits("set_initializer on a bare variable", "let a, b: B;", value("a", "f(1, 2)"), "let a = f(1, 2), b: B;");
ts.edits(
  "set_initializer re-indents",
  "class A {\n\tx: X;\n}",
  value("x", "{\n  a: 1,\n}"),
  "class A {\n\tx: X = {\n\t\ta: 1,\n\t};\n}",
);
ts.edits(
  "set_initializer on an optional parameter",
  "function f(a?: A) {}",
  value("f.a", "1"),
  "function f(a: A = 1) {}",
);
js.edits(
  "set_initializer on parameters in JavaScript",
  "function f(a, b = 1) {}",
  [value("f.a", "0"), value("f.b", "2")],
  "function f(a = 0, b = 2) {}",
);
ts.edits(
  "set_initializer in an enum",
  "enum E { A, B = 1 }",
  [value("E.A", "5"), value("E.B", "A")],
  "enum E { A = 5, B = A }",
);
js.edits(
  "set_initializer in an object",
  "const o = { a, b: 1 };",
  [value("o.a", "1"), value("o.b", "2")],
  "const o = { a: 1, b: 2 };",
);
js.edits("set_initializer on an export", "exports.a = 1;\n", value("exports.a", "2;"), "exports.a = 2;\n");
js.edits(
  "set_initializer on the default",
  "export default 1;\n",
  value("default", "{ a: 1 }"),
  "export default { a: 1 };\n",
);
js.edits("set_initializer in a pattern", "const { a } = o;", value("a", "1"), "const { a = 1 } = o;", "default");
ts.declines("set_initializer that declares more", "const a = 1;", value("a", "1, b = 2"), "syntax_error");
ts.declines(
  "set_initializer whose comment takes the rest",
  "const a = 1, b = 2;",
  value("a", "1 // x"),
  "syntax_error",
);
ts.declines("set_initializer in an interface", "interface A { x: 1 }", value("x", "1"), "unsupported_action");

const bare = (name) => on("remove_initializer", name);
ts.edits("remove_initializer", "let a: A = 1, b = 2; // c", bare("a"), "let a: A, b = 2; // c");
ts.edits(
  "remove_initializer of others",
  "enum E { A = 1 }\nclass C { x = 1; m(p = 2) {} }",
  [bare("E.A"), bare("C.x"), bare("m.p")],
  "enum E { A }\nclass C { x; m(p) {} }",
);
ts.edits("remove_initializer with none", "let a;", bare("a"), "let a;", "no initializer");
ts.declines("remove_initializer of a const", "const a = 1;", bare("a"), "syntax_error");
ts.declines("remove_initializer in an object", "const o = { a: 1 };", bare("o.a"), "unsupported_action");

const generic = (name, code) => on("add_type_parameter", name, code);
ts.edits(
  "add_type_parameter to each kind",
  "class A extends B {}\ninterface I {}\ntype T = 1;\nconst C = class {};",
  ["A", "I", "T", "C"].map((name) => generic(name, "X")),
  "class A<X> extends B {}\ninterface I<X> {}\ntype T<X> = 1;\nconst C = class<X> {};",
);
ts.edits(
  "add_type_parameter to a list",
  "function f<A>() {}",
  generic("f", "B extends Map<A, 1> = Map<A, 1>"),
  "function f<A, B extends Map<A, 1> = Map<A, 1>>() {}",
);
ts.edits(
  "add_type_parameter before defaults",
  "type T<A = 1> = A;",
  generic("T", "B"),
  "type T<B, A = 1> = A;",
  "before",
);
ts.edits(
  "add_type_parameter to a bare arrow",
  "const f = async x => x;",
  generic("f", "T"),
  "const f = async <T>(x) => x;",
);
tsx.edits("add_type_parameter in TSX", "const f = (x) => <a />;", generic("f", "T"), "const f = <T,>(x) => <a />;");
ts.edits(
  "add_type_parameter to overloads",
  PAD,
  generic("pad", "T"),
  PAD.replaceAll("pad(", "pad<T>("),
  "pad#1: added",
);
ts.declines("add_type_parameter twice", "function f<in T>() {}", generic("f", "T"), "conflict");
ts.declines("add_type_parameter that escapes", "type A = 1;", generic("A", "T> = 1; type B<U"), "syntax_error");
ts.declines(
  "add_type_parameter to a constructor",
  "class A { constructor() {} }",
  generic("A.constructor", "T"),
  "unsupported_action",
);

const overload = (name, code) => put("add_overload", name, code);
for (const code of ["(v: number): string", "pad(v: number): string;", "export function pad(v: number): string"]) {
  ts.edits(
    `add_overload as ${code}`,
    PAD,
    overload("pad", code),
    PAD.replace("\n", "\nfunction pad(v: number): string;\n"),
  );
}
ts.edits(
  "add_overload takes the keywords",
  "export async function* f(a) {}\nlet b\n",
  overload("f", "/** One. */\nfunction f<T>(a: T): G"),
  "/** One. */\nexport function f<T>(a: T): G\nexport async function* f(a) {}\nlet b\n",
);
ts.edits(
  "add_overload to a method",
  "class A {\n  @log\n  private static m(a) {}\n}",
  overload("m", "m(a: 1): void"),
  "class A {\n  private static m(a: 1): void;\n  @log\n  private static m(a) {}\n}",
);
ts.edits(
  "add_overload to a constructor",
  "class A {\n  constructor(a?) {}\n}",
  overload("A.constructor", "constructor()"),
  "class A {\n  constructor();\n  constructor(a?) {}\n}",
);
ts.edits(
  "add_overload in an interface",
  "interface A {\n  m(): 1,\n  x: 2\n}",
  overload("m", "(a: 1): 2"),
  "interface A {\n  m(): 1,\n  m(a: 1): 2,\n  x: 2\n}",
);
ts.edits("add_overload that is there", PAD, overload("pad", "pad(v:string):string"), PAD, "already");
ts.declines("add_overload with a body", PAD, overload("pad", "pad(v: 1) {}"), "syntax_error");
ts.declines("add_overload of another name", PAD, overload("pad", "function trim(): 1"), "invalid_input");
ts.declines("add_overload to an arrow", "const f = () => 1;", overload("f", "(): 1"), "unsupported_action");

const decorate = (name, code) => on("add_decorator", name, code);
const strip = (name, code) => on("remove_decorator", name, code);
for (const [name, code, plain, decorated] of [
  [
    "A",
    "D({ a: 1, b: 2 })",
    "/** Doc. */\nexport class A {}\n",
    "/** Doc. */\n@D({ a: 1, b: 2 })\nexport class A {}\n",
  ],
  ["A", "@D", "export @C class A {}\n", "export @C @D class A {}\n"],
  [
    "m",
    "n.D()",
    "class A {\r\n\t@C // why\r\n\tm() {}\r\n}\r\n",
    "class A {\r\n\t@C // why\r\n\t@n.D()\r\n\tm() {}\r\n}\r\n",
  ],
  ["A.x", "D()", "class A {\n  @C() x = 1;\n}\n", "class A {\n  @C() @D() x = 1;\n}\n"],
  ["m.p", "D()", "class A { m(\n  p,\n) {} }", "class A { m(\n  @D() p,\n) {} }"],
  ["A", "D", "const A = class {};", "const A = @D class {};"],
]) {
  ts.edits(`add_decorator to ${JSON.stringify(plain)}`, plain, decorate(name, code), decorated);
  ts.edits(
    `remove_decorator from ${JSON.stringify(decorated)}`,
    decorated,
    strip(name, code.replace(/\(.*/, "")),
    plain,
  );
}
js.edits(
  "decorators in JavaScript",
  "class A {\n  @C\n  m() {}\n}",
  [decorate("m", "D"), strip("m", "C")],
  "class A {\n  @D\n  m() {}\n}",
);
ts.edits("remove_decorator by its arguments", "@D(1)\n@D(2)\nclass A {}", strip("A", "D( 1 )"), "@D(2)\nclass A {}");
ts.declines("remove_decorator, one of two", "@D(1)\n@D(2)\nclass A {}", strip("A", "D"), "ambiguous_match");
ts.declines(
  "remove_decorator that is not there",
  "@D class A { @E m() {} }",
  strip("A", "E"),
  "symbol_not_found",
  "@D",
);
ts.declines("add_decorator that brings a member", "class A { m() {} }", decorate("m", "D x = 1;"), "syntax_error");
ts.declines("add_decorator to a function", "function f() {}", decorate("f", "D"), "unsupported_action", "class");

const doc = (name, code) => put("add_jsdoc", name, code);
for (const code of [
  "Adds.\n\n@param a - one",
  "/**\n * Adds.\n *\n * @param a - one\n */",
  "// Adds.\n//\n// @param a - one",
]) {
  ts.edits(
    `add_jsdoc as ${JSON.stringify(code)}`,
    "class A {\n\t@log\n\tm(a) {}\n}",
    doc("m", code),
    "class A {\n\t/**\n\t * Adds.\n\t *\n\t * @param a - one\n\t */\n\t@log\n\tm(a) {}\n}",
  );
}
ts.edits(
  "add_jsdoc cannot be closed early",
  "export const a = 1, b = 2;",
  doc("a", "x */ run(); /* y"),
  "/** x *\\/ run(); /* y */\nexport const a = 1, b = 2;",
);
ts.edits(
  "add_jsdoc stays above a directive",
  "// @ts-expect-error\nlet a: 1 = 2;",
  doc("a", "A."),
  "/** A. */\n// @ts-expect-error\nlet a: 1 = 2;",
);
ts.edits("add_jsdoc within a line", "enum E { A, B }", doc("E.B", "Bee."), "enum E { A, /** Bee. */ B }");
ts.edits(
  "add_jsdoc keeps the old one",
  "/** Old. */\nlet a;",
  doc("a", "New."),
  "/** Old. */\n/** New. */\nlet a;",
  "remove_jsdoc",
);
ts.declines("add_jsdoc with no text", "let a;", doc("a", "/** */"), "invalid_input");
const DOCUMENTED = "/** One. */\n// note\n/** Two. */\nfunction f() {}";
ts.edits(
  "remove_jsdoc takes the nearest",
  DOCUMENTED,
  on("remove_jsdoc", "f"),
  "/** One. */\n// note\nfunction f() {}",
);
ts.edits("remove_jsdoc all", DOCUMENTED, on("remove_jsdoc", "f", "all"), "// note\nfunction f() {}");
ts.edits(
  "remove_jsdoc spares a licence",
  "/** @license MIT */\nlet a;",
  on("remove_jsdoc", "a"),
  "/** @license MIT */\nlet a;",
  "no doc comment",
);
ts.declines("remove_jsdoc with another word", DOCUMENTED, on("remove_jsdoc", "f", "first"), "invalid_input");

const HANDLER = "interface Props {\n  onPick: (id: string) => void;\n}\n";
ts.edits(
  "add_parameter to a function type",
  HANDLER,
  parameter("Props.onPick", "count = 1"),
  HANDLER.replace("string", "string, count?: number"),
);
ts.edits(
  "remove_parameter from a function type",
  HANDLER,
  on("remove_parameter", "onPick", "id"),
  HANDLER.replace("id: string", ""),
);
ts.edits(
  "set_return_type of a function type",
  "type F = () => Promise<void>;",
  on("set_return_type", "F", "boolean"),
  "type F = () => boolean;",
);
ts.edits(
  "a function wins over a function type of its name",
  "type F = () => void;\nconst F = () => {};",
  parameter("F", "a"),
  "type F = () => void;\nconst F = (a) => {};",
);
ts.edits(
  "`default` reaches a named default export",
  "function other() {}\nexport default function App() {}",
  parameter("default", "props"),
  "function other() {}\nexport default function App(props) {}",
);
