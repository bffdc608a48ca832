use crate::testing::*;

#[test]
fn a_docstring_moves_with_its_code() {
    let (old, new) = ("def f():\n    pass\n", "def f():\n    \"\"\"A.\n\n    B.\n    \"\"\"\n");
    cases! {
        "a body from the margin": PY.edits(old, put("set_body", "f", "\"\"\"A.\n\nB.\n\"\"\""), new);
        "one that is in place already": PY.edits(old, put("set_body", "f", "\"\"\"A.\n\n    B.\n    \"\"\""), new);
        "in the place of a piece": PY.edits(old, on("replace_in_body", "f", "pass").with("newCode", "\"\"\"A.\n\nB.\n\"\"\""), new);
        "any other string stays": PY.edits(old, put("set_body", "f", "return \"\"\"A\nB\"\"\""), "def f():\n    return \"\"\"A\nB\"\"\"\n");
    }
}

#[test]
fn an_unclosed_string_hides_the_rest() {
    let open = "def a():\n    pass\n\n\ndef b():\n    \"\"\"Doc.\n    return a()\n\n\ndef c():\n    pass\n";
    let flipped = format!("{open}\n\ndef d():\n    \"\"\"Doc.\"\"\"\n");
    cases! {
        "its own function": PY.refuses(open, put("set_body", "b", "return 1"), SyntaxError).says("line 6");
        "a removal": PY.refuses(open, named("remove", "b"), SyntaxError);
        "a removal, with later strings": PY.refuses(&flipped, named("remove", "b"), SyntaxError).says("line 6");
        "the end of the file": PY.refuses(open, action("add_function").with("newCode", "def e(): pass"), SyntaxError);
        "a rename": PY.refuses(open, on("rename", "a", "z"), SyntaxError);
        "a hidden symbol": PY.refuses(open, named("remove", "c"), SymbolNotFound).says("unclosed string at line 6");
        "code above it": PY.edits(open, put("set_body", "a", "return 1"), &open.replacen("pass", "return 1", 1));
    }
}

#[test]
fn a_coding_line_counts() {
    let file = |coding: &str, value: &str| format!("#!/bin/python\n# coding={coding}\na = {value}\n");
    cases! {
        "another encoding": PY.refuses(&file("cp1252", "1"), on("set_initializer", "a", "'é'"), UnsupportedEncoding);
        "UTF-8": PY.edits(&file("UTF_8", "1"), on("set_initializer", "a", "'é'"), &file("UTF_8", "'é'"));
    }
}

#[test]
fn statements_after_a_closed_bracket() {
    let old = "def f():\n    a = g(\n        1,\n    )\n";
    let new = "def f():\n    a = g(\n        2)\n    if a:\n        h()\n";
    for code in ["2)\nif a:\n    h()", "2)\n    if a:\n        h()", "        2)\n    if a:\n        h()"] {
        PY.edits(old, on("replace_in_body", "f", "1,\n    )").with("newCode", code), new);
    }
}
