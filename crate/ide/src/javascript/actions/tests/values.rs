use crate::testing::*;

#[test]
fn set_initializer() {
    let value = |name, code| on("set_initializer", name, code);
    cases! {
        "set_initializer on a bare variable": TS.edits("let a, b: B;", value("a", "f(1, 2)"), "let a = f(1, 2), b: B;");
        "set_initializer re-indents":
            TS.edits("class A {\n\tx: X;\n}", value("x", "{\n  a: 1,\n}"), "class A {\n\tx: X = {\n\t\ta: 1,\n\t};\n}");
        "set_initializer on an optional parameter":
            TS.edits("function f(a?: A) {}", value("f.a", "1"), "function f(a: A = 1) {}");
        "set_initializer on parameters in JavaScript":
            JS.edits("function f(a, b = 1) {}", [value("f.a", "0"), value("f.b", "2")], "function f(a = 0, b = 2) {}");
        "set_initializer in an enum":
            TS.edits("enum E { A, B = 1 }", [value("E.A", "5"), value("E.B", "A")], "enum E { A = 5, B = A }");
        "set_initializer in an object":
            JS.edits("const o = { a, b: 1 };", [value("o.a", "1"), value("o.b", "2")], "const o = { a: 1, b: 2 };");
        "set_initializer on an export": JS.edits("exports.a = 1;\n", value("exports.a", "2;"), "exports.a = 2;\n");
        "set_initializer on the default":
            JS.edits("export default 1;\n", value("default", "{ a: 1 }"), "export default { a: 1 };\n");
        "set_initializer in a pattern":
            JS.edits("const { a } = o;", value("a", "1"), "const { a = 1 } = o;").says("default");
        "set_initializer that declares more": TS.refuses("const a = 1;", value("a", "1, b = 2"), SyntaxError);
        "set_initializer whose comment takes the rest":
            TS.refuses("const a = 1, b = 2;", value("a", "1 // x"), SyntaxError);
        "set_initializer in an interface": TS.refuses("interface A { x: 1 }", value("x", "1"), UnsupportedAction);
    }
}

#[test]
fn remove_initializer() {
    let bare = |name| named("remove_initializer", name);
    cases! {
        "remove_initializer": TS.edits("let a: A = 1, b = 2; // c", bare("a"), "let a: A, b = 2; // c");
        "remove_initializer of others": TS.edits(
            "enum E { A = 1 }\nclass C { x = 1; m(p = 2) {} }",
            [bare("E.A"), bare("C.x"), bare("m.p")],
            "enum E { A }\nclass C { x; m(p) {} }",
        );
        "remove_initializer with none": TS.edits("let a;", bare("a"), "let a;").says("no initializer");
        "remove_initializer of a const": TS.refuses("const a = 1;", bare("a"), SyntaxError);
        "remove_initializer in an object": TS.refuses("const o = { a: 1 };", bare("o.a"), UnsupportedAction);
    }
}
