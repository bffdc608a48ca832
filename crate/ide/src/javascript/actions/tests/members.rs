use crate::testing::*;

const CART: &str = "class Cart {\n  a = 1;\n}\n";
const WITH_TOTAL: &str = "class Cart {\n  a = 1;\n\n  total() {}\n}\n";

/// Adding the member turns `before` into `after`, and removing it turns that back.
#[track_caller]
fn adds(file: Fixture, owner: &str, member: &str, code: &str, before: &str, after: &str) {
    file.edits(before, put("add_member", owner, code), after);
    file.edits(after, on("remove_member", owner, member), before);
}

#[test]
fn add_and_remove_member() {
    cases! {
        "a field joins the fields": adds(
            TS, "A", "y", "y = 2",
            "class A {\n  x = 1;\n\n  m() {}\n}\n",
            "class A {\n  x = 1;\n  y = 2;\n\n  m() {}\n}\n",
        );
        "a first field":
            adds(TS, "A", "y", "y = 2", "class A {\n  m() {}\n}\n", "class A {\n  y = 2;\n\n  m() {}\n}\n");
        "tabs and CRLF": adds(
            TS, "A", "m", "m() {\n  go();\n}",
            "class A {\r\n\tx = 1; // one\r\n}\r\n",
            "class A {\r\n\tx = 1; // one\r\n\r\n\tm() {\r\n\t\tgo();\r\n\t}\r\n}\r\n",
        );
        "a doc comment and a decorator": adds(
            TS, "A", "m", "/** Doc. */\n@log\nm() {}",
            "class A {}\n",
            "class A {\n  /** Doc. */\n  @log\n  m() {}\n}\n",
        );
        "no semicolons": adds(TS, "A", "y", "y = 2", "class A {\n  x = 1\n}\n", "class A {\n  x = 1\n  y = 2\n}\n");
        "a class expression":
            adds(TS, "A", "n", "n() {}", "const A = class { m() {} };", "const A = class { m() {} n() {} };");
        "an anonymous class": adds(
            JS, "default", "#y", "#y",
            "export default class {\n  x = 1;\n}\n",
            "export default class {\n  x = 1;\n  #y;\n}\n",
        );
        "a one-line interface":
            adds(TS, "A", "y", "y: { a: 1 }", "interface A { x: 1 }", "interface A { x: 1; y: { a: 1 } }");
        "a closing semicolon": adds(TS, "A", "y", "y: 2", "interface A { x: 1; }", "interface A { x: 1; y: 2; }");
        "commas in a type": adds(TS, "A", "y", "y: 2", "type A = {\n  x: 1,\n};", "type A = {\n  x: 1,\n  y: 2,\n};");
        "a comma before a comment": adds(
            TS, "A", "y", "y: 2",
            "type A = {\n  w: 0,\n  x: 1 // one\n};",
            "type A = {\n  w: 0,\n  x: 1, // one\n  y: 2\n};",
        );
        "an intersection":
            adds(TS, "A", "y", "y: 2", "type A = B & Readonly<{ x: 1 }>;", "type A = B & Readonly<{ x: 1; y: 2 }>;");
        "a parameter's type":
            adds(TS, "f.o", "y", "y: 2", "function f(o: { x: 1 } = {}) {}", "function f(o: { x: 1; y: 2 } = {}) {}");
        "an index signature": adds(
            TS, "A", "[key: string]", "[key: string]: 1",
            "interface A {\n  x: 1;\n}",
            "interface A {\n  x: 1;\n  [key: string]: 1;\n}",
        );
        "an enum": adds(TS, "E", "B", "B = 'b',", "enum E { A }", "enum E { A, B = 'b' }");
        "an empty enum": adds(TS, "E", "A", "A", "enum E {}", "enum E {\n  A,\n}");
        "a quoted key": adds(JS, "o", "a-b", r#""a-b": 1"#, "const o = {};", r#"const o = { "a-b": 1 };"#);
        "a wrapped object": adds(
            JS, "o", "m", "m() {\n  go()\n}",
            "const o = Object.freeze({\n  a: 1\n})",
            "const o = Object.freeze({\n  a: 1,\n  m() {\n    go()\n  }\n})",
        );
        "a nested object":
            adds(JS, "o.db", "port", "port: 1", "const o = { db: { host } };", "const o = { db: { host, port: 1 } };");
        "module.exports":
            adds(JS, "module.exports", "b", "b", "module.exports = {\n  a,\n};", "module.exports = {\n  a,\n  b,\n};");
        "as Owner.member, with any target": for target in [None, Some("class"), Some("method")] {
            TS.edits(CART, put("add_method", "Cart.total", "total() {}").with("target", target), WITH_TOTAL);
            TS.edits(WITH_TOTAL, named("remove_method", "Cart.total").with("target", target), CART);
            TS.edits(WITH_TOTAL, on("remove_method", "Cart.total", "total").with("target", target), CART);
        };
    }
}

#[test]
fn add_member() {
    cases! {
        "add_method opens a one-line object": JS.edits(
            "const o = { a, b: 1 };",
            put("add_method", "o", "m() {\n  go();\n} // why"),
            "const o = {\n  a,\n  b: 1,\n  m() {\n    go();\n  }, // why\n};",
        );
        "add_property, several": TS.edits(
            "interface A {}",
            put("add_property", "A", "a: 1\nb?: 2 // two"),
            "interface A {\n  a: 1;\n  b?: 2; // two\n}",
        );
        "add_property at an index": TS.edits(
            "interface A {\n  a: 1;\n}", at(0, put("add_property", "A", "z: 0")), "interface A {\n  z: 0;\n  a: 1;\n}",
        );
        "add_method beside its overloads": TS.edits(
            "interface A {\n  m(): 1;\n  x: 1;\n}",
            put("add_method", "A", "m(a): 2"),
            "interface A {\n  m(): 1;\n  m(a): 2;\n  x: 1;\n}",
        );
        "add_method cannot join the field above":
            JS.edits("class A {\n  x = 1\n}", put("add_method", "A", "*g() {}"), "class A {\n  x = 1\n\n  ;*g() {}\n}");
        "add_method opens a one-line class": TS.edits(
            "class A { x = 1 }",
            put("add_method", "A", "m() {\n  go();\n}"),
            "class A {\n  x = 1;\n\n  m() {\n    go();\n  }\n}",
        );
        "add_property below a comment": TS.edits(
            "class A {\n  // none yet\n}",
            put("add_property", "A", "x = 1;"),
            "class A {\n  // none yet\n\n  x = 1;\n}",
        );
        "add_method twice":
            TS.refuses(WITH_TOTAL, put("add_method", "Cart.total", "total() {}"), Conflict).says("line 4");
        "add_property twice": JS.refuses("const o = { db: {} };", put("add_property", "o.db", "db: 1"), Conflict);
        "add_method that closes the class":
            TS.refuses(CART, put("add_method", "Cart", "m() {} } class B { n() {}"), SyntaxError);
        "add_property that closes the object":
            JS.refuses("const o = { a };", put("add_property", "o", "b }, p = { c"), SyntaxError);
        "add_method with a body in an interface":
            TS.refuses("interface A {}", put("add_method", "A", "m() {}"), SyntaxError);
        "add_member to a function":
            TS.refuses("function f() {}", put("add_member", "f", "x = 1"), UnsupportedAction).says("class");
        "add_member to a union":
            TS.refuses("type A = { a: 1 } | { b: 1 };", put("add_member", "A", "c: 1"), UnsupportedAction);
        "add_member to nothing": TS.refuses(CART, put("add_member", "Bag.x", "x = 1"), SymbolNotFound).says("Cart");
    }
}

#[test]
fn remove_member() {
    const BOX: &str = "class B {\n  get s() {}\n  set s(v) {}\n}";
    cases! {
        "remove_method by a tail": TS.edits(WITH_TOTAL, named("remove_method", "total"), CART);
        "remove_method takes the overloads": TS.edits(
            "class A {\n  m(): 1;\n  m() {}\n  n() { this.m(); }\n}",
            on("remove_method", "A", "m"),
            "class A {\n  n() { this.m(); }\n}",
        ).says("still used");
        "remove_member, one accessor":
            TS.edits(BOX, on("remove_member", "B", "s").with("target", "setter"), "class B {\n  get s() {}\n}");
        "remove_property, a computed key":
            TS.edits("class A { [Symbol.x] = 1; }", named("remove_property", "A.[Symbol.x]"), "class A {}");
        "remove_member, either accessor": TS.refuses(BOX, on("remove_member", "B", "s"), AmbiguousSymbol).says("s#2");
        "remove_method on data": TS.refuses(CART, on("remove_method", "Cart", "a"), SymbolNotFound).says("property");
        "remove_property that is not there":
            TS.refuses(CART, on("remove_property", "Cart", "b"), SymbolNotFound).says("Use one of: a");
        "remove_member with no member": TS.refuses(CART, named("remove_member", "Cart"), InvalidInput).says("value");
    }
}

#[test]
fn set_value() {
    let set = |given, written| {
        let after = format!("enum E {{ A = {written}, B = 'b' }}");
        TS.edits("enum E { A, B = 'b' }", on("set_value", "E", &format!("A={given}")), &after)
    };
    cases! {
        "a word is quoted": for word in ["low", "in-progress"] { set(word, format!("'{word}'")); };
        "an expression is not": for code in ["-1", "1 << 2", r#""a=b""#] { set(code, code.to_owned()); };
        "set_value by the member's address":
            TS.edits("enum E { A = 1 }", on("set_value", "E.A", "2"), "enum E { A = 2 }");
        "set_value of no member": TS.refuses("enum E { A }", on("set_value", "E", "B=1"), SymbolNotFound).says("A");
        "set_value that adds a member": TS.refuses("enum E { A }", on("set_value", "E", "A=1, B=2"), SyntaxError);
        "set_value with no member": TS.refuses("enum E { A }", on("set_value", "E", "1"), InvalidInput);
    }
}

#[test]
fn add_constructor() {
    const BUILT: &str = "class A {\n  /** Doc. */\n  constructor(a) {\n    old();\n  }\n}";
    let build = |code| put("add_constructor", "A", code);
    cases! {
        "add_constructor after the fields": TS.edits(
            "class A {\n  x = 1;\n\n  m() {}\n}",
            build("go();"),
            "class A {\n  x = 1;\n\n  constructor() {\n    go();\n  }\n\n  m() {}\n}",
        );
        "add_constructor, declared": TS.edits(
            "class A {}",
            build("private constructor(readonly a: A) {}"),
            "class A {\n  private constructor(readonly a: A) {}\n}",
        );
        "add_constructor calls super": JS.edits(
            "class A extends B {}",
            named("add_constructor", "A"),
            "class A extends B {\n  constructor() {\n    super();\n  }\n}",
        );
        "add_constructor changes the body": TS.edits(BUILT, build("go();"), &BUILT.replacen("old", "go", 1));
        "add_constructor changes the declaration":
            TS.edits(BUILT, build("constructor(b) {}"), "class A {\n  /** Doc. */\n  constructor(b) {}\n}");
        "add_constructor with nothing new": TS.edits(BUILT, named("add_constructor", "A"), BUILT).says("already");
        "add_constructor whose body escapes": TS.refuses("class A {}", build("} m() {"), SyntaxError);
        "add_constructor to an interface":
            TS.refuses("interface A {}", named("add_constructor", "A"), UnsupportedAction).says("class");
    }
}

#[test]
fn add_getter_and_setter() {
    const SIZED: &str = "class A {\n  #n: number;\n}";
    cases! {
        "add_getter, declared": TS.edits(
            "class A {}",
            put("add_getter", "A", "static get n() { return 1; }"),
            "class A {\n  static get n() { return 1; }\n}",
        );
        "add_getter from a body": TS.edits(
            "class A {}",
            put("add_getter", "A", "get(1);").with("value", "n"),
            "class A {\n  get n() {\n    get(1);\n  }\n}",
        );
        "accessors of a field": TS.edits(
            SIZED,
            [on("add_getter", "A", "n"), named("add_setter", "A.n")],
            "class A {\n  #n: number;\n\n  get n(): number {\n    return this.#n;\n  }\n\n  \
             set n(value: number) {\n    this.#n = value;\n  }\n}",
        );
        "add_setter from a parameter": TS.edits(
            "interface A {}",
            put("add_setter", "A", "v: Map<K, V>").with("value", "n"),
            "interface A {\n  set n(v: Map<K, V>);\n}",
        );
        "add_getter over a field": TS.refuses("class A { n = 1; }", on("add_getter", "A", "n"), Conflict);
        "add_getter with no name": TS.refuses("class A {}", put("add_getter", "A", "return 1;"), InvalidInput);
        "add_setter whose parameter escapes":
            TS.refuses("class A {}", put("add_setter", "A", "v) {} m(").with("value", "n"), SyntaxError);
    }
}
