use text::ErrorCode::UnsupportedAction;

use super::{edits, refuses};
use crate::testing::{on, put};

const F: &str = "func F() {}\n";

#[test]
fn a_doc_comment_is_a_run_of_lines() {
    edits(F, put("add_jsdoc", "F", "F runs.\n\nAlways."), "// F runs.\n//\n// Always.\nfunc F() {}\n");
    edits(F, put("add_jsdoc", "F", "// F runs."), "// F runs.\nfunc F() {}\n");
    edits("// F runs.\nfunc F() {}\n", put("add_jsdoc", "F", "/** F runs. */"), "// F runs.\nfunc F() {}\n");
    edits("// F runs.\n//\n// Always.\nfunc F() {}\n", on("remove_jsdoc", "F", ""), F);
    edits("type T struct {\n\ta int\n}\n", put("add_jsdoc", "T.a", "A."), "type T struct {\n\t// A.\n\ta int\n}\n");
}

#[test]
fn a_directive_stays_next_to_its_code() {
    let (bare, documented) = ("//go:noinline\nfunc F() {}\n", "// F runs.\n//\n//go:noinline\nfunc F() {}\n");
    edits(bare, put("add_jsdoc", "F", "F runs."), documented).quietly();
    edits(documented, on("remove_jsdoc", "F", ""), bare);
}

#[test]
fn a_line_comment_needs_a_line() {
    refuses("func F(a int) {}\n", put("add_jsdoc", "F.a", "A."), UnsupportedAction);
}
