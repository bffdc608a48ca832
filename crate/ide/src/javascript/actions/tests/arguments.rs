use crate::testing::*;

const RUN: &str = "function run() {\n  a();\n  b(1);\n}\n";
const CART: &str = "class Cart {\n  add() {}\n  clear() {}\n}\n";
const TREES: &str = "import { ash, oak } from \"./t\";\n";

#[test]
fn a_plain_meaning_is_obeyed() {
    cases! {
        "a statement by its text": TS.edits(RUN, on("remove_statement", "run", "b( 1 )"), "function run() {\n  a();\n}\n");
        "a place for a statement": TS.edits(RUN, at(1, put("add_statement", "run", "c();")), "function run() {\n  a();\n  c();\n  b(1);\n}\n");
        "code in value": TS.edits(RUN, on("set_body", "run", "c();"), "function run() {\n  c();\n}\n");
        "a value in newCode": TS.edits("let a;\n", put("set_type", "a", "string"), "let a: string;\n");
        "a flag in newCode": TS.edits("async function f() {}\n", put("set_async", "f", "false"), "function f() {}\n");
        "one name of an import": TS.edits(TREES, on("remove_import", "ash", "./t"), "import { oak } from \"./t\";\n");
        "one name of a Python import": PY.edits("from t import a, b\n", on("remove_import", "a", "t"), "from t import b\n");
        "a Python constructor's parameters": PY.edits("class A:\n    pass\n", on("add_constructor", "A", "x"), "class A:\n    def __init__(self, x):\n        pass\n");
    }
}

#[test]
fn a_harmless_argument_passes() {
    let with_g = "function f() {}\nfunction g() {}\n";
    cases! {
        "the name again": TS.edits(CART, on("remove", "Cart.clear", "clear"), "class Cart {\n  add() {}\n}\n");
        "the new member's name": TS.edits("class A {}\n", put("add_method", "A", "m() {}").with("value", "m"), "class A {\n  m() {}\n}\n");
        "the new function's name": TS.edits("function f() {}\n", put("add_function", "g", "function g() {}"), with_g);
        "all of the old body": TS.edits(RUN, put("set_body", "run", "c();").with("value", "a();\nb(1);"), "function run() {\n  c();\n}\n");
        "an index beside a declaration": TS.edits("function f() {}\n", at(0, put("insert_after", "f", "function g() {}")), with_g);
        "the whole import": TS.edits(TREES, action("remove_import").with("value", "./t").with("newCode", TREES), "");
    }
}

#[test]
fn any_other_is_refused_with_the_call_that_was_meant() {
    cases! {
        "a member": TS.refuses(CART, on("remove", "Cart", "clear"), InvalidInput).says(r#"{"action": "remove_member", "name": "Cart", "value": "clear"}"#);
        "a statement": TS.refuses(RUN, at(0, named("remove", "run")), InvalidInput).says("remove_statement");
        "old text": TS.refuses(RUN, put("set_body", "run", "c();").with("value", "a();"), InvalidInput).says("replace_in_body");
        "old text alone": TS.refuses(RUN, on("set_body", "run", "a();"), InvalidInput);
        "an anchor": TS.refuses(RUN, put("add_statement", "run", "c();").with("value", "a();"), InvalidInput).says(r#""a();\nc();""#);
        "a place in the body": TS.refuses(RUN, at(0, put("insert_before", "run", "c();")), InvalidInput).says("insert_statement");
        "a neighbour": TS.refuses(RUN, put("add_function", "run", "function g() {}"), InvalidInput).says("insert_after");
        "text and index at odds": TS.refuses(RUN, at(0, on("remove_statement", "run", "b(1);")), NoMatch);
        "two members": TS.refuses(CART, on("remove_method", "Cart.add", "clear"), InvalidInput);
        "a type beside the owner": TS.refuses("interface A {}\nnamespace A { type B = 1; }\n", put("add_property", "A.B", "c: 1"), UnsupportedAction);
        "one name to tidy": TS.refuses(TREES, named("fix_unused", "ash"), InvalidInput);
        "a path that no host resolved": TS.refuses(RUN, put("move", "run", "../b.ts"), InvalidInput).says(r#""value": "../b.ts""#);
    }
}
