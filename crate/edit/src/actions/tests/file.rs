use text::ErrorCode::Conflict;

use super::{edits, refuses};
use crate::testing::{at, json, put};

const F: &str = "func f() {\n}\n";

#[test]
fn declarations_go_last() {
    edits(F, put("add_function", "", "func g() {\n  f()\n}"), "func f() {\n}\n\nfunc g() {\n\tf()\n}\n").quietly();
    edits(F, put("add_class", "", "type T struct{}"), "func f() {\n}\n\ntype T struct{}\n").quietly();
    edits(F, put("add_variable", "", "const N = 1"), "func f() {\n}\n\nconst N = 1\n").quietly();
    edits(F, put("add_function", "", "func (t T) f() {}"), "func f() {\n}\n\nfunc (t T) f() {}\n").quietly();
}

#[test]
fn only_some_names_repeat() {
    refuses(F, put("add_function", "", "func f() {}"), Conflict);
    edits("func init() {}\n", put("add_function", "", "func init() {}"), "func init() {}\n\nfunc init() {}\n");
}

#[test]
fn text_goes_below_the_package_clause_and_the_imports() {
    let (before, after) = ("import \"os\"\n\nvar a = os.Args\n", "import \"os\"\n\nvar b = 1\n\nvar a = os.Args\n");
    edits(before, at(0, put("insert_text", "", "var b = 1")), after);
    edits(before, json!({ "action": "insert_text", "value": "after-imports", "newCode": "var b = 1" }), after);
}
