use crate::testing::*;

fn swap(name: &str, old: &str, new: &str) -> Value {
    on("replace_in_body", name, old).with("newCode", new)
}

#[test]
fn statements_stay_apart() {
    let f = |body: &str| format!("function f() {{\n  {}\n}}\n", body.replace('\n', "\n  "));
    cases! {
        "a block becomes a call": JS.edits(&f("if (a) {}\n// c\n[b].m()"), swap("f", "if (a) {}", "g()"), &f("g()\n// c\n;[b].m()"));
        "a new bracket": JS.edits(&f("a()\nb.m()"), swap("f", "b.m", "(b || c).m"), &f("a()\n;(b || c).m()"));
        "a lost keyword": JS.edits(&f("a()\nvoid (b)"), swap("f", "void ", ""), &f("a()\n;(b)"));
        "a lost line": JS.edits(&f("a()\nif (b) {}\n`c`.m()"), swap("f", "if (b) {}", ""), &f("a()\n;`c`.m()"));
        "a new condition is no join": JS.edits(&f("if (a) {}\n[b].m()"), swap("f", "if (a) {}", "if (a)"), &f("if (a)\n[b].m()"));
        "an old continuation stays one": JS.edits(&f("a\n(b)"), swap("f", "a\n", "c\n"), &f("c\n(b)"));
        "a value parted from its return": JS.refuses(&f("return a"), swap("f", " a", " // c\na"), SyntaxError);
        "a variable's first value": JS.edits("let a\r\n[b].m()\r\n", on("set_initializer", "a", "1"), "let a = 1\r\n;[b].m()\r\n");
        "a variable's first type": TS.edits("let a // c\n[b].m()\n", on("set_type", "a", "T"), "let a: T // c\n[b].m()\n");
        "a field's first value": JS.edits("class A {\n  a\n  [b]() {}\n}\n", on("set_initializer", "A.a", "1"), "class A {\n  a = 1\n  ;[b]() {}\n}\n");
        "a generator below a field": JS.edits("class A {\n  a = () => {}\n  *g() {}\n}\n", put("replace", "A.a", "() => 1"), "class A {\n  a = () => 1\n  ;*g() {}\n}\n");
        "an import above a bracket": JS.edits("import 'a'\n(b).m()\n", action("remove_import").with("value", "a"), "(b).m()\n");
        "an arrow goes alone": JS.edits("const a = () => {}\n(b).m()\n", named("remove", "a"), "(b).m()\n");
        "an arrow's body": JS.edits("export default () => {}\n[b].m()\n", put("set_body", "default", "c()"), "export default () => {\n  c()\n}\n[b].m()\n");
    }
}

#[test]
fn a_comment_is_what_it_says() {
    let without_a = |before: &str, after: &str| {
        JS.edits(&format!("{before}function a() {{}}\n\nlet b;\n"), named("remove", "a"), &format!("{after}let b;\n"));
    };
    cases! {
        "a banner below a directive": without_a("'use strict';\n\n//! MIT\n", "'use strict';\n\n//! MIT\n\n");
        "a longer word": without_a("// Draws a @flowchart.\n", "");
        "an encoding in prose": without_a("// Takes encoding: utf8.\n", "");
        "a copyright in prose": without_a("// Formats the copyright line.\n", "");
        "a region in prose": without_a("// #regional rates\n", "");
    }
}

#[test]
fn the_items_of_a_list_keep_their_level() {
    let list = |items: &str| format!("function f() {{\n\treturn [{items}];\n}}\n");
    cases! {
        "the file's indentation": TS.edits(&list("\n\t\ta,\n\t"), swap("f", "a,", "a,\n\t\tb,"), &list("\n\t\ta,\n\t\tb,\n\t"));
        "from the middle of an item": TS.edits(&list("\n\t\t-a,\n\t"), swap("f", "a,", "a,\n\t\tb,"), &list("\n\t\t-a,\n\t\tb,\n\t"));
        "spread from the margin": TS.edits(&list("x, y"), swap("f", "x, y", "\n  x,\n  y,\n"), &list("\n\t\tx,\n\t\ty,\n\t"));
        "spread in place": TS.edits(&list("x, y"), swap("f", "x, y", "\n\t\tx,\n\t\ty,\n\t"), &list("\n\t\tx,\n\t\ty,\n\t"));
    }
}
