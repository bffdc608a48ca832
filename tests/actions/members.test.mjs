import { js, on, put, ts } from "./support.mjs";

/** Adding the member turns `before` into `after`, and removing it turns that back. */
function adds(file, owner, member, code, before, after) {
  const title = `${JSON.stringify(code)} in ${JSON.stringify(before)}`;
  file.edits(`add_member ${title}`, before, put("add_member", owner, code), after);
  file.edits(`remove_member ${title}`, after, on("remove_member", owner, member), before);
}

adds(ts, "A", "y", "y = 2", "class A {\n  x = 1;\n\n  m() {}\n}\n", "class A {\n  x = 1;\n  y = 2;\n\n  m() {}\n}\n");
adds(ts, "A", "y", "y = 2", "class A {\n  m() {}\n}\n", "class A {\n  y = 2;\n\n  m() {}\n}\n");
adds(
  ts,
  "A",
  "m",
  "m() {\n  go();\n}",
  "class A {\r\n\tx = 1; // one\r\n}\r\n",
  "class A {\r\n\tx = 1; // one\r\n\r\n\tm() {\r\n\t\tgo();\r\n\t}\r\n}\r\n",
);
adds(ts, "A", "m", "/** Doc. */\n@log\nm() {}", "class A {}\n", "class A {\n  /** Doc. */\n  @log\n  m() {}\n}\n");
adds(ts, "A", "y", "y = 2", "class A {\n  x = 1\n}\n", "class A {\n  x = 1\n  y = 2\n}\n");
adds(ts, "A", "n", "n() {}", "const A = class { m() {} };", "const A = class { m() {} n() {} };");
adds(
  js,
  "default",
  "#y",
  "#y",
  "export default class {\n  x = 1;\n}\n",
  "export default class {\n  x = 1;\n  #y;\n}\n",
);
adds(ts, "A", "y", "y: { a: 1 }", "interface A { x: 1 }", "interface A { x: 1; y: { a: 1 } }");
adds(ts, "A", "y", "y: 2", "interface A { x: 1; }", "interface A { x: 1; y: 2; }");
adds(ts, "A", "y", "y: 2", "type A = {\n  x: 1,\n};", "type A = {\n  x: 1,\n  y: 2,\n};");
adds(ts, "A", "y", "y: 2", "type A = {\n  w: 0,\n  x: 1 // one\n};", "type A = {\n  w: 0,\n  x: 1, // one\n  y: 2\n};");
adds(ts, "A", "y", "y: 2", "type A = B & Readonly<{ x: 1 }>;", "type A = B & Readonly<{ x: 1; y: 2 }>;");
adds(ts, "f.o", "y", "y: 2", "function f(o: { x: 1 } = {}) {}", "function f(o: { x: 1; y: 2 } = {}) {}");
adds(
  ts,
  "A",
  "[key: string]",
  "[key: string]: 1",
  "interface A {\n  x: 1;\n}",
  "interface A {\n  x: 1;\n  [key: string]: 1;\n}",
);
adds(ts, "E", "B", "B = 'b',", "enum E { A }", "enum E { A, B = 'b' }");
adds(ts, "E", "A", "A", "enum E {}", "enum E {\n  A,\n}");
adds(js, "o", "a-b", '"a-b": 1', "const o = {};", 'const o = { "a-b": 1 };');
adds(
  js,
  "o",
  "m",
  "m() {\n  go()\n}",
  "const o = Object.freeze({\n  a: 1\n})",
  "const o = Object.freeze({\n  a: 1,\n  m() {\n    go()\n  }\n})",
);
adds(js, "o.db", "port", "port: 1", "const o = { db: { host } };", "const o = { db: { host, port: 1 } };");
adds(js, "module.exports", "b", "b", "module.exports = {\n  a,\n};", "module.exports = {\n  a,\n  b,\n};");

const CART = "class Cart {\n  a = 1;\n}\n";
const WITH_TOTAL = "class Cart {\n  a = 1;\n\n  total() {}\n}\n";
for (const target of [undefined, "class", "method"]) {
  ts.edits(
    `add_method as Owner.member, target ${target}`,
    CART,
    put("add_method", "Cart.total", "total() {}", { target }),
    WITH_TOTAL,
  );
  ts.edits(
    `remove_method as Owner.member, target ${target}`,
    WITH_TOTAL,
    { action: "remove_method", name: "Cart.total", target },
    CART,
  );
  ts.edits(
    `remove_method with both, target ${target}`,
    WITH_TOTAL,
    on("remove_method", "Cart.total", "total", { target }),
    CART,
  );
}
js.edits(
  "add_method opens a one-line object",
  "const o = { a, b: 1 };",
  put("add_method", "o", "m() {\n  go();\n} // why"),
  "const o = {\n  a,\n  b: 1,\n  m() {\n    go();\n  }, // why\n};",
);
ts.edits("remove_method by a tail", WITH_TOTAL, on("remove_method", "total"), CART);
ts.edits(
  "add_property, several",
  "interface A {}",
  put("add_property", "A", "a: 1\nb?: 2 // two"),
  "interface A {\n  a: 1;\n  b?: 2; // two\n}",
);
ts.edits(
  "add_property at an index",
  "interface A {\n  a: 1;\n}",
  put("add_property", "A", "z: 0", { index: 0 }),
  "interface A {\n  z: 0;\n  a: 1;\n}",
);
ts.edits(
  "add_method beside its overloads",
  "interface A {\n  m(): 1;\n  x: 1;\n}",
  put("add_method", "A", "m(a): 2"),
  "interface A {\n  m(): 1;\n  m(a): 2;\n  x: 1;\n}",
);
js.edits(
  "add_method cannot join the field above",
  "class A {\n  x = 1\n}",
  put("add_method", "A", "*g() {}"),
  "class A {\n  x = 1\n\n  ;*g() {}\n}",
);
ts.edits(
  "add_method opens a one-line class",
  "class A { x = 1 }",
  put("add_method", "A", "m() {\n  go();\n}"),
  "class A {\n  x = 1;\n\n  m() {\n    go();\n  }\n}",
);
ts.edits(
  "add_property below a comment",
  "class A {\n  // none yet\n}",
  put("add_property", "A", "x = 1;"),
  "class A {\n  // none yet\n\n  x = 1;\n}",
);
ts.declines("add_method twice", WITH_TOTAL, put("add_method", "Cart.total", "total() {}"), "conflict", "line 4");
js.declines("add_property twice", "const o = { db: {} };", put("add_property", "o.db", "db: 1"), "conflict");
ts.declines(
  "add_method that closes the class",
  CART,
  put("add_method", "Cart", "m() {} } class B { n() {}"),
  "syntax_error",
);
js.declines(
  "add_property that closes the object",
  "const o = { a };",
  put("add_property", "o", "b }, p = { c"),
  "syntax_error",
);
ts.declines(
  "add_method with a body in an interface",
  "interface A {}",
  put("add_method", "A", "m() {}"),
  "syntax_error",
);
ts.declines(
  "add_member to a function",
  "function f() {}",
  put("add_member", "f", "x = 1"),
  "unsupported_action",
  "class",
);
ts.declines(
  "add_member to a union",
  "type A = { a: 1 } | { b: 1 };",
  put("add_member", "A", "c: 1"),
  "unsupported_action",
);
ts.declines("add_member to nothing", CART, put("add_member", "Bag.x", "x = 1"), "symbol_not_found", "Cart");

const BOX = "class B {\n  get s() {}\n  set s(v) {}\n}";
ts.edits(
  "remove_method takes the overloads",
  "class A {\n  m(): 1;\n  m() {}\n  n() { this.m(); }\n}",
  on("remove_method", "A", "m"),
  "class A {\n  n() { this.m(); }\n}",
  "still used",
);
ts.edits(
  "remove_member, one accessor",
  BOX,
  on("remove_member", "B", "s", { target: "setter" }),
  "class B {\n  get s() {}\n}",
);
ts.edits(
  "remove_property, a computed key",
  "class A { [Symbol.x] = 1; }",
  on("remove_property", "A.[Symbol.x]"),
  "class A {}",
);
ts.declines("remove_member, either accessor", BOX, on("remove_member", "B", "s"), "ambiguous_symbol", "s#2");
ts.declines("remove_method on data", CART, on("remove_method", "Cart", "a"), "symbol_not_found", "property");
ts.declines(
  "remove_property that is not there",
  CART,
  on("remove_property", "Cart", "b"),
  "symbol_not_found",
  "Use one of: a",
);
ts.declines("remove_member with no member", CART, on("remove_member", "Cart"), "invalid_input", "value");

for (const [given, written] of [
  ["low", "'low'"],
  ["in-progress", "'in-progress'"],
  ["-1", "-1"],
  ["1 << 2", "1 << 2"],
  ['"a=b"', '"a=b"'],
]) {
  ts.edits(
    `set_value ${given}`,
    "enum E { A, B = 'b' }",
    on("set_value", "E", `A=${given}`),
    `enum E { A = ${written}, B = 'b' }`,
  );
}
ts.edits("set_value by the member's address", "enum E { A = 1 }", on("set_value", "E.A", 2), "enum E { A = 2 }");
ts.declines("set_value of no member", "enum E { A }", on("set_value", "E", "B=1"), "symbol_not_found", "A");
ts.declines("set_value that adds a member", "enum E { A }", on("set_value", "E", "A=1, B=2"), "syntax_error");
ts.declines("set_value with no member", "enum E { A }", on("set_value", "E", "1"), "invalid_input");

const build = (code) => put("add_constructor", "A", code);
const BUILT = "class A {\n  /** Doc. */\n  constructor(a) {\n    old();\n  }\n}";
ts.edits(
  "add_constructor after the fields",
  "class A {\n  x = 1;\n\n  m() {}\n}",
  build("go();"),
  "class A {\n  x = 1;\n\n  constructor() {\n    go();\n  }\n\n  m() {}\n}",
);
ts.edits(
  "add_constructor, declared",
  "class A {}",
  build("private constructor(readonly a: A) {}"),
  "class A {\n  private constructor(readonly a: A) {}\n}",
);
js.edits(
  "add_constructor calls super",
  "class A extends B {}",
  build(),
  "class A extends B {\n  constructor() {\n    super();\n  }\n}",
);
ts.edits("add_constructor changes the body", BUILT, build("go();"), BUILT.replace("old", "go"));
ts.edits(
  "add_constructor changes the declaration",
  BUILT,
  build("constructor(b) {}"),
  "class A {\n  /** Doc. */\n  constructor(b) {}\n}",
);
ts.edits("add_constructor with nothing new", BUILT, build(), BUILT, "already");
ts.declines("add_constructor whose body escapes", "class A {}", build("} m() {"), "syntax_error");
ts.declines("add_constructor to an interface", "interface A {}", build(), "unsupported_action", "class");

const SIZED = "class A {\n  #n: number;\n}";
ts.edits(
  "add_getter, declared",
  "class A {}",
  put("add_getter", "A", "static get n() { return 1; }"),
  "class A {\n  static get n() { return 1; }\n}",
);
ts.edits(
  "add_getter from a body",
  "class A {}",
  put("add_getter", "A", "get(1);", { value: "n" }),
  "class A {\n  get n() {\n    get(1);\n  }\n}",
);
ts.edits(
  "accessors of a field",
  SIZED,
  [on("add_getter", "A", "n"), on("add_setter", "A.n")],
  "class A {\n  #n: number;\n\n  get n(): number {\n    return this.#n;\n  }\n\n  set n(value: number) {\n    this.#n = value;\n  }\n}",
);
ts.edits(
  "add_setter from a parameter",
  "interface A {}",
  put("add_setter", "A", "v: Map<K, V>", { value: "n" }),
  "interface A {\n  set n(v: Map<K, V>);\n}",
);
ts.declines("add_getter over a field", "class A { n = 1; }", on("add_getter", "A", "n"), "conflict");
ts.declines("add_getter with no name", "class A {}", put("add_getter", "A", "return 1;"), "invalid_input");
ts.declines(
  "add_setter whose parameter escapes",
  "class A {}",
  put("add_setter", "A", "v) {} m(", { value: "n" }),
  "syntax_error",
);

ts.edits(
  "set_extends before implements",
  "class A<T> implements I {}",
  on("set_extends", "A", "B<T, 1>"),
  "class A<T> extends B<T, 1> implements I {}",
);
ts.edits(
  "set_extends replaces",
  "class A extends /* c */ B<T> {}",
  on("set_extends", "A", "mix(B, C)"),
  "class A extends /* c */ mix(B, C) {}",
);
js.edits(
  "set_extends on an expression",
  "const A = class {};",
  [on("set_extends", "A", "B"), on("set_extends", "A", "n.C")],
  "const A = class extends n.C {};",
);
ts.edits(
  "set_extends on an interface",
  "interface A extends B, C {}",
  on("set_extends", "A", "D"),
  "interface A extends D {}",
);
ts.declines("set_extends that escapes", "class A {}", on("set_extends", "A", "B {} class C"), "syntax_error");
ts.declines(
  "set_extends on an alias",
  "type A = {};",
  on("set_extends", "A", "B"),
  "unsupported_action",
  "class, interface",
);
ts.edits(
  "add_extends",
  "interface A extends B {}",
  on("add_extends", "A", "B, Pick<C, 'a'>"),
  "interface A extends B, Pick<C, 'a'> {}",
);
ts.declines(
  "add_extends, a second base",
  "class A extends B {}",
  on("add_extends", "A", "C"),
  "conflict",
  "set_extends",
);
ts.declines("add_extends, two bases", "class A {}", on("add_extends", "A", "B, C"), "conflict");
ts.edits(
  "remove_extends",
  "class A extends B<T> implements I { m() { super.m(); } }",
  on("remove_extends", "A"),
  "class A implements I { m() { super.m(); } }",
  "super",
);
ts.edits(
  "remove_extends by name",
  "interface A extends B<T>, C {}",
  on("remove_extends", "A", "B"),
  "interface A extends C {}",
);
ts.declines(
  "remove_extends of another base",
  "class A extends B {}",
  on("remove_extends", "A", "C"),
  "symbol_not_found",
  "B",
);
ts.declines("remove_extends, which", "interface A extends B, C {}", on("remove_extends", "A"), "invalid_input");
ts.edits(
  "add_implements",
  "class A extends B {}",
  on("add_implements", "A", "I<K, V>, J"),
  "class A extends B implements I<K, V>, J {}",
);
ts.edits(
  "add_implements on lines",
  "class A\n  implements\n    I,\n    J\n{}",
  on("add_implements", "A", "K"),
  "class A\n  implements\n    I,\n    J,\n    K\n{}",
);
js.declines("add_implements in JavaScript", "class A {}", on("add_implements", "A", "I"), "unsupported_action");
ts.edits(
  "remove_implements, all",
  "class A implements I<K, V>, J {}",
  on("remove_implements", "A", "J, I"),
  "class A {}",
);
ts.edits(
  "remove_implements by index",
  "class A implements I, J {}",
  on("remove_implements", "A", undefined, { index: 1 }),
  "class A implements I {}",
);
ts.declines(
  "remove_implements out of range",
  "class A implements I {}",
  on("remove_implements", "A", undefined, { index: 1 }),
  "invalid_input",
);
