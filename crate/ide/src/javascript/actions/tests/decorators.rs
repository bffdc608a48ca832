use crate::testing::*;

fn decorate(name: &str, code: &str) -> Value {
    on("add_decorator", name, code)
}

fn strip(name: &str, code: &str) -> Value {
    on("remove_decorator", name, code)
}

/// Adding the decorator turns `plain` into `decorated`, and removing it by its name turns that back.
#[track_caller]
fn decorates(name: &str, code: &str, plain: &str, decorated: &str) {
    TS.edits(plain, decorate(name, code), decorated);
    TS.edits(decorated, strip(name, code.split('(').next().unwrap()), plain);
}

#[test]
fn add_and_remove_decorator() {
    cases! {
        "below a doc comment": decorates(
            "A", "D({ a: 1, b: 2 })",
            "/** Doc. */\nexport class A {}\n",
            "/** Doc. */\n@D({ a: 1, b: 2 })\nexport class A {}\n",
        );
        "after `export`": decorates("A", "@D", "export @C class A {}\n", "export @C @D class A {}\n");
        "tabs and CRLF": decorates(
            "m", "n.D()",
            "class A {\r\n\t@C // why\r\n\tm() {}\r\n}\r\n",
            "class A {\r\n\t@C // why\r\n\t@n.D()\r\n\tm() {}\r\n}\r\n",
        );
        "a field": decorates("A.x", "D()", "class A {\n  @C() x = 1;\n}\n", "class A {\n  @C() @D() x = 1;\n}\n");
        "a parameter": decorates("m.p", "D()", "class A { m(\n  p,\n) {} }", "class A { m(\n  @D() p,\n) {} }");
        "a class expression": decorates("A", "D", "const A = class {};", "const A = @D class {};");
        "decorators in JavaScript": JS.edits(
            "class A {\n  @C\n  m() {}\n}", [decorate("m", "D"), strip("m", "C")], "class A {\n  @D\n  m() {}\n}",
        );
        "remove_decorator by its arguments":
            TS.edits("@D(1)\n@D(2)\nclass A {}", strip("A", "D( 1 )"), "@D(2)\nclass A {}");
        "remove_decorator, one of two": TS.refuses("@D(1)\n@D(2)\nclass A {}", strip("A", "D"), AmbiguousMatch);
        "remove_decorator that is not there":
            TS.refuses("@D class A { @E m() {} }", strip("A", "E"), SymbolNotFound).says("@D");
        "add_decorator that brings a member": TS.refuses("class A { m() {} }", decorate("m", "D x = 1;"), SyntaxError);
        "add_decorator to a function":
            TS.refuses("function f() {}", decorate("f", "D"), UnsupportedAction).says("class");
    }
}
