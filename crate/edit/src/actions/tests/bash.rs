use text::ErrorCode::SyntaxError;

use super::renames_in;
use crate::testing::{at, named, on, put, shared};

#[test]
fn a_body_is_never_empty_or_unended() {
    let sh = shared("a.sh");
    sh.edits("f() { a; }\n", put("set_body", "f", "b"), "f() { b; }\n");
    sh.edits("f() { a; }\n", put("set_body", "f", ""), "f() { :; }\n");
    sh.edits("f() {\n  a &\n}\n", at(0, named("remove_statement", "f")), "f() {\n  :\n}\n");
    sh.refuses("f() { a; }\n", put("set_body", "f", "a\nfi"), SyntaxError);
}

#[test]
fn continued_lines_move_and_heredocs_do_not() {
    let code = put("set_body", "f", "a \\\n  b\ncat <<-E\n\tc\n\tE");
    shared("a.sh").edits("f() {\n  :\n}\n", code, "f() {\n  a \\\n    b\n  cat <<-E\n\tc\n\tE\n}\n");
}

#[test]
fn what_is_added_comes_before_its_use() {
    let sh = shared("a.sh");
    sh.edits("f() { a; }\n\nf\n", put("add_function", "", "g() { b; }"), "f() { a; }\n\ng() { b; }\n\nf\n");
    sh.edits("set -e\nD=a\nf\n", on("add_import", "", "$D/b.sh"), "set -e\nD=a\n\nsource \"$D/b.sh\"\nf\n");
}

#[test]
fn a_rename_tells_locals_globals_and_functions_apart() {
    renames_in("a.sh", "f.x", "x=1\nf() {\n  local §=$x\n  read §\n  x \"${§}\" '$x'\n}\n");
    renames_in("a.sh", "x", "§() { a $x; }\ntrap § EXIT\n§\n");
}
