use text::ErrorCode::{Conflict, SymbolNotFound, SyntaxError, UnsupportedAction};

use super::{edits, refuses};
use crate::testing::{at, on, put};

#[track_caller]
fn signature(before: &str, operation: serde_json::Value, after: &str) {
    edits(&format!("func f{before} {{}}\n"), operation, &format!("func f{after} {{}}\n")).quietly();
}

#[test]
fn a_parameter_goes_before_a_variadic_one() {
    signature("()", on("add_parameter", "f", "a int"), "(a int)");
    signature("(a int, r ...any)", on("add_parameter", "f", "b, c bool"), "(a int, b, c bool, r ...any)");
    signature("(\n\ta int, // why\n)", on("add_parameter", "f", "b bool"), "(\n\ta int, // why\n\tb bool,\n)");
    refuses("func f(a, b int) {}\n", on("add_parameter", "f", "b bool"), Conflict);
    refuses("func f() {}\n", on("add_parameter", "f", "a int) {}\nfunc g(b int"), SyntaxError);
}

#[test]
fn names_that_share_a_type_keep_it() {
    signature("(a, b int)", at(1, on("add_parameter", "f", "c bool")), "(a int, c bool, b int)");
    signature("(a, b int)", at(0, on("add_parameter", "f", "c bool")), "(c bool, a, b int)");
    signature("(a, b, c int)", on("remove_parameter", "f", "c"), "(a, b int)");
    signature("(a, b, c int)", on("remove_parameter", "f", "a"), "(b, c int)");
    signature("(a, b int, c bool)", on("remove", "f.b", ""), "(a int, c bool)");
    refuses("func f(a, b int) {}\n", put("replace", "f.b", "b bool"), UnsupportedAction);
    refuses("func f(a, b int) {}\n", on("set_type", "f.b", "bool"), UnsupportedAction);
}

#[test]
fn a_parameter_comes_out_by_its_name_or_its_code() {
    signature("(int, string)", on("remove_parameter", "f", "string"), "(int)");
    edits("func (t T) f(a int) { g(a) }\n", on("remove_parameter", "f", "a"), "func (t T) f() { g(a) }\n");
    refuses("func (t T) f() {}\n", on("remove_parameter", "f", "t"), SymbolNotFound);
}
