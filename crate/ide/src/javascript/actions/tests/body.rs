use crate::testing::*;

#[test]
fn set_body() {
    let body = |name, code| put("set_body", name, code);
    cases! {
        "set_body on an expression": TSX.edits(
            "const F = () => (\n  <a />\n);\n", body("F", "return <b />;"), "const F = () => {\n  return <b />;\n};\n",
        );
        "set_body keeps a template": TS.edits(
            "class A {\n  m() {}\n}", body("m", "return `a\nb`;"), "class A {\n  m() {\n    return `a\nb`;\n  }\n}",
        );
        "set_body empties": TS.edits("namespace N {\n  let a;\n}", body("N", ""), "namespace N {}");
        "set_body in braces": TS.edits(
            "function f() {}", body("f", "{ go(); }"), "function f() {\n  { go(); }\n}",
        ).says("just the statements");
        "set_body keeps a comment after the arrow":
            TS.edits("const f = () =>\n  // why\n  a;", body("f", "go();"), "const f = () => {\n  // why\n  go();\n};");
        "set_body on a signature": TS.refuses("interface A { m(): 1 }", body("m", "go();"), UnsupportedAction);
    }
}

#[test]
fn statements() {
    const TWO: &str = "function f() {\n  // first\n  a();\n  return b;\n}";
    let add = |code| put("add_statement", "f", code);
    let insert = |code| put("insert_statement", "f", code);
    let remove = || named("remove_statement", "f");
    cases! {
        "add_statement warns": TS.edits(TWO, add("c();"), &TWO.replacen("b;", "b;\n  c();", 1)).says("unreachable");
        "insert_statement above a comment": TS.edits(TWO, at(0, insert("c();")), &TWO.replacen("//", "c();\n  //", 1));
        "insert_statement before the last":
            TS.edits(TWO, at(-1, insert("c();")), &TWO.replacen("return", "c();\n  return", 1));
        "insert_statement in an expression": TS.edits(
            "const f = () => ({ a });", at(0, insert("c();")), "const f = () => {\n  c();\n  return { a };\n};",
        );
        "insert_statement below a directive": JS.edits(
            "function f() {\n  'use strict';\n  a();\n}",
            insert("c();"),
            "function f() {\n  'use strict';\n  c();\n  a();\n}",
        );
        "remove_statement takes its comment": TS.edits(TWO, remove(), "function f() {\n  return b;\n}");
        "add_statement and remove_statement in a line": for (before, after) in [
            ("function f() { a() }", "function f() { a(); c() }"),
            ("function f() { a(); }", "function f() { a(); c(); }"),
        ] {
            TS.edits(before, add("c();"), after);
            TS.edits(after, at(-1, remove()), before);
        };
        "add_statement that leaves the body": TS.refuses(TWO, add("} function g() {"), SyntaxError);
        "insert_statement that would take the next": TS.refuses(TWO, at(0, insert("if (x)")), SyntaxError);
        "insert_statement out of range": TS.refuses(TWO, at(3, insert("c();")), InvalidInput).says("2 statements");
        "add_statement above closing comments": TS.edits(
            "function f() {\n  a();\n  // b();\n}", add("c();"), "function f() {\n  a();\n  c();\n  // b();\n}",
        );
        "remove_statement, the only one":
            TS.edits("function f() {\n  // Later.\n  c();\n}", remove(), "function f() {\n  // Later.\n}");
        "remove_statement of none": TS.refuses("function f() {}", remove(), InvalidInput);
    }
}
