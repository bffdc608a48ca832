use text::ErrorCode::UnsupportedAction;

use super::{edits, refuses};
use crate::testing::{on, put};

const F: &str = "// F.\nfunc f() {\n}\n";
const G: &str = "func g() {\n}\n";
const GROUP: &str = "const (\n\tA = 1\n\tB = 2\n)\n";

#[test]
fn code_goes_outside_the_comments() {
    edits(F, put("insert_before", "f", G), &format!("{G}\n{F}"));
    edits(F, put("insert_after", "f", G), &format!("{F}\n{G}"));
    edits(GROUP, put("insert_after", "A", "C = 3"), "const (\n\tA = 1\n\tC = 3\n\tB = 2\n)\n");
    edits("func f() {\n\ta := 1\n}\n", put("insert_after", "f.a", "g(a)"), "func f() {\n\ta := 1\n\tg(a)\n}\n");
}

#[test]
fn remove_takes_the_comments_and_an_emptied_group() {
    edits(&format!("{F}\n{G}"), on("remove", "f", ""), G);
    edits(GROUP, on("remove", "A", ""), "const (\n\tB = 2\n)\n");
    edits(&format!("var (\n\ta = 1\n)\n\n{G}"), on("remove", "a", ""), G);
    edits(&format!("type T int\n\n{G}"), on("remove", "T", ""), G);
    edits("func f() {\n\ta := 1\n\tg()\n}\n", on("remove", "f.a", ""), "func f() {\n\tg()\n}\n");
}

#[test]
fn remove_spares_the_other_names_of_a_declaration() {
    edits("var a, b int\n", on("remove", "a", ""), "var b int\n");
    refuses("var a, b = 1, 2\n", on("remove", "a", ""), UnsupportedAction);
    refuses("func f() {\n\ta, b := g()\n}\n", on("remove", "f.a", ""), UnsupportedAction);
}

#[test]
fn a_constant_that_its_place_gives_a_value_is_not_moved_unnoticed() {
    let before = "const (\n\tA = iota\n\tB\n\tC\n)\n";
    edits(before, on("remove", "B", ""), "const (\n\tA = iota\n\tC\n)\n").warns("`C`");
    edits(before, put("insert_after", "A", "D"), "const (\n\tA = iota\n\tD\n\tB\n\tC\n)\n").warns("`B`");
    edits(before, on("remove", "C", ""), "const (\n\tA = iota\n\tB\n)\n").quietly();
}
