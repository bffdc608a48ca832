use text::ErrorCode::{Conflict, InvalidInput, SymbolNotFound};

use super::{edits, refuses};
use crate::testing::{at, on, put};

const T: &str = "type T struct {\n\ta int\n}\n";
const M: &str = "\nfunc (t T) m() {\n}\n";
const N: &str = "\nfunc (t *T) n() {\n}\n";
const F: &str = "\nfunc f() {\n}\n";

#[test]
fn a_field_goes_last() {
    edits(
        T,
        put("add_property", "T", "b string `json:\"b\"`"),
        "type T struct {\n\ta int\n\tb string `json:\"b\"`\n}\n",
    );
    edits(T, at(0, put("add_member", "T", "io.Reader")), "type T struct {\n\tio.Reader\n\ta int\n}\n");
    edits("type T struct{}\n", put("add_property", "T", "a int"), T);
    edits("type T struct{ a int }\n", put("add_property", "T", "b int"), "type T struct {\n\ta int\n\tb int\n}\n");
    refuses(T, put("add_property", "T", "a string"), Conflict);
    refuses(&[T, M].concat(), put("add_property", "T", "m int"), Conflict);
}

#[test]
fn a_method_follows_the_last_one_of_its_type() {
    edits(&[T, M, F].concat(), put("add_method", "T", N), &[T, M, N, F].concat()).quietly();
    edits(&[T, F].concat(), put("add_method", "T.n", N), &[T, N, F].concat());
    edits(&["type T int\n", F].concat(), put("add_method", "T", N), &["type T int\n", N, F].concat());
    edits("type (\n\tT int\n)\n", put("add_method", "T", N), &["type (\n\tT int\n)\n", N].concat());
    edits(F.trim_start(), put("add_method", "T", N), &[F.trim_start(), N].concat()).warns("another file");
    refuses(&[T, M].concat(), put("add_method", "T", M), Conflict);
    refuses(T, put("add_method", "T", F), InvalidInput);
}

#[test]
fn an_interface_holds_its_methods() {
    let (one, two) = ("type I interface {\n\tA()\n}\n", "type I interface {\n\tA()\n\tB(n int) error\n}\n");
    edits(one, put("add_method", "I", "B(n int) error"), two);
    edits("type I interface{}\n", put("add_method", "I", "A()"), one);
    edits(two, on("remove_method", "I", "B"), one);
    refuses(one, put("add_method", "I", "A() int"), Conflict);
}

#[test]
fn members_come_out_wherever_they_stand() {
    edits(&[T, M, N].concat(), on("remove_method", "T", "m"), &[T, N].concat());
    edits(&["type T int\n", M].concat(), on("remove_member", "T.m", ""), "type T int\n");
    edits("type T struct {\n\ta, b int\n}\n", on("remove_property", "T", "b"), T);
    edits("type T struct {\n\ta int\n\t// B.\n\tb int // b\n}\n", on("remove_property", "T.b", ""), T);
    refuses(&[T, M].concat(), on("remove_property", "T", "m"), SymbolNotFound);
}
