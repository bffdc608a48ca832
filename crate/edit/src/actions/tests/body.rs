use text::ErrorCode::{InvalidInput, SyntaxError, UnsupportedAction};

use super::{edits, refuses};
use crate::testing::{at, json, on, put};

const F: &str = "func f() {\n\ta()\n\tb()\n}\n";

#[test]
fn set_body_takes_tabs_but_spares_a_raw_string() {
    edits(F, put("set_body", "f", "if a {\n    s := `x\n  y`\n}"), "func f() {\n\tif a {\n\t\ts := `x\n  y`\n\t}\n}\n");
    edits(
        F,
        put("set_body", "f", "switch a {\ncase 1:\n  b()\n}"),
        "func f() {\n\tswitch a {\n\tcase 1:\n\t\tb()\n\t}\n}\n",
    );
}

#[test]
fn set_body_keeps_a_line_or_opens_it() {
    edits("func f() int { return 1 }\n", put("set_body", "f", "return 2"), "func f() int { return 2 }\n");
    edits("func f() {}\n", put("set_body", "f", "a()"), "func f() {\n\ta()\n}\n");
    edits(F, put("set_body", "f", ""), "func f() {}\n");
    edits("func f() { //nolint\n\ta()\n}\n", put("set_body", "f", "b()"), "func f() { //nolint\n\tb()\n}\n");
}

#[test]
fn a_body_must_be_whole() {
    refuses(F, put("set_body", "f", "if a {"), SyntaxError);
    refuses(F, put("set_body", "f", "a()\n}\n\nfunc g() {"), SyntaxError);
    refuses("func f()\n", put("set_body", "f", "a()"), UnsupportedAction);
}

#[test]
fn statements_go_in_by_index() {
    edits(F, put("add_statement", "f", "c()"), "func f() {\n\ta()\n\tb()\n\tc()\n}\n").quietly();
    edits(F, put("insert_statement", "f", "c()"), "func f() {\n\tc()\n\ta()\n\tb()\n}\n");
    edits(F, at(-1, put("insert_statement", "f", "*c = 1")), "func f() {\n\ta()\n\t*c = 1\n\tb()\n}\n");
    edits("func f() { a() }\n", put("add_statement", "f", "b()"), "func f() {\n\ta()\n\tb()\n}\n");
}

#[test]
fn a_statement_after_every_exit_is_unreachable() {
    let ends = "func f() {\n\tif a {\n\t\treturn\n\t} else if b {\n\t\treturn\n\t} else {\n\t\treturn\n\t}\n";
    edits(&format!("{ends}}}\n"), put("add_statement", "f", "c()"), &format!("{ends}\tc()\n}}\n")).warns("unreachable");
    let goes_on = "func f() {\n\tif a {\n\t\treturn\n\t}\n";
    edits(&format!("{goes_on}}}\n"), put("add_statement", "f", "c()"), &format!("{goes_on}\tc()\n}}\n")).quietly();
}

#[test]
fn statements_come_out_by_index() {
    edits(F, at(1, on("remove_statement", "f", "")), "func f() {\n\ta()\n}\n");
    edits(
        "func f() {\n\t// A.\n\ta() // a\n\tb()\n}\n",
        at(0, on("remove_statement", "f", "")),
        "func f() {\n\tb()\n}\n",
    );
    edits("func f() { a(); b() }\n", at(0, on("remove_statement", "f", "")), "func f() { b() }\n");
    edits("func f() { a(); b() }\n", at(1, on("remove_statement", "f", "")), "func f() { a() }\n");
    refuses(F, at(2, on("remove_statement", "f", "")), InvalidInput);
}

#[test]
fn replace_in_body_fits_its_lines() {
    let replace =
        |old: &str, new: &str| json!({ "action": "replace_in_body", "name": "f", "value": old, "newCode": new });
    edits(F, replace("b()", "if c {\n  b()\n}"), "func f() {\n\ta()\n\tif c {\n\t\tb()\n\t}\n}\n");
    edits(F, replace("a( )", ""), "func f() {\n\tb()\n}\n");
    refuses(F, replace("b()", "}\nfunc g() {"), SyntaxError);
}

#[test]
fn a_label_that_opens_a_body_stands_one_level_left() {
    let (plain, labelled) = ("func f() {\n\tg()\n}\n", "func f() {\nagain:\n\tgoto again\n}\n");
    edits(plain, put("set_body", "f", "again:\ngoto again"), labelled);
    edits(labelled, put("set_body", "f", "g()"), plain);
    edits(labelled, put("insert_statement", "f", "g()"), &labelled.replace("{\n", "{\n\tg()\n"));
    edits(labelled, put("add_statement", "f", "g()"), &labelled.replace("}", "\tg()\n}"));
}
