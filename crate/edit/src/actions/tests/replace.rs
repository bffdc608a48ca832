use text::ErrorCode::UnsupportedAction;

use super::{edits, refuses};
use crate::testing::put;

const F: &str = "// F.\nfunc f() {\n}\n";

#[test]
fn the_doc_comment_stays_unless_the_code_brings_one() {
    edits(F, put("replace", "f", "func f(a int) {}"), "// F.\nfunc f(a int) {}\n");
    edits(F, put("replace", "f", "// New.\nfunc f() {}"), "// New.\nfunc f() {}\n");
    edits(F, put("replace", "f", "func h() {}\n\nfunc f() { h() }"), "func h() {}\n\n// F.\nfunc f() { h() }\n");
}

#[test]
fn a_directive_outlives_the_doc_comment() {
    edits(
        "// F.\n//\n//go:noinline\nfunc f() {}\n",
        put("replace", "f", "// New.\nfunc f() {}"),
        "// New.\n//go:noinline\nfunc f() {}\n",
    );
}

#[test]
fn an_item_of_a_group_has_no_keyword() {
    let after = "const (\n\tA = 2 // a\n)\n";
    edits("const (\n\tA = 1 // a\n)\n", put("replace", "A", "A = 2"), after);
    edits("const (\n\tA = 1 // a\n)\n", put("replace", "A", "const A = 2"), after);
    edits("type T struct {\n\ta int\n}\n", put("replace", "T.a", "a bool"), "type T struct {\n\ta bool\n}\n");
    refuses("var a, b = 1, 2\n", put("replace", "a", "var a = 3"), UnsupportedAction);
}
