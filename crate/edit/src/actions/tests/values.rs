use text::ErrorCode::UnsupportedAction;

use super::{edits, refuses};
use crate::testing::on;

#[test]
fn results_are_set_in_place() {
    edits("func f() {}\n", on("set_return_type", "f", "int"), "func f() int {}\n");
    edits("func f() int {}\n", on("set_return_type", "f", "int, error"), "func f() (int, error) {}\n");
    edits("func f() (n int) {}\n", on("set_return_type", "f", "func(a, b int)"), "func f() func(a, b int) {}\n");
    edits(
        "type I interface {\n\tA()\n}\n",
        on("set_return_type", "I.A", "(n int)"),
        "type I interface {\n\tA() (n int)\n}\n",
    );
}

#[test]
fn types_and_values() {
    edits("const A = 1\n", on("set_initializer", "A", "2"), "const A = 2\n");
    edits("var a int\n", on("set_initializer", "a", "2"), "var a int = 2\n");
    edits("var a = 1\n", on("set_type", "a", "uint"), "var a uint = 1\n");
    edits("var a int = 1\n", on("remove_initializer", "a", ""), "var a int\n");
    edits("type T int\n", on("set_type", "T", "string"), "type T string\n");
    edits("type T struct {\n\ta int `x`\n}\n", on("set_type", "T.a", "bool"), "type T struct {\n\ta bool `x`\n}\n");
    edits("func f() {\n\ta := 1\n}\n", on("set_initializer", "f.a", "2"), "func f() {\n\ta := 2\n}\n");
    refuses("func f() {\n\ta := 1\n}\n", on("set_type", "f.a", "uint"), UnsupportedAction);
    refuses("var a = 1\n", on("remove_initializer", "a", ""), UnsupportedAction);
}
