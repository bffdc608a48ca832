use super::{DECORATED, F, OVERLOADS};
use crate::testing::*;

#[test]
fn insert_before_and_after() {
    const G: &str = "def g():\n    pass";
    cases! {
        "insert_after":
            PY.edits(&format!("{F}    # end\n"), put("insert_after", "f", G), &format!("{F}    # end\n\n\n{G}\n"));
        "insert_before": PY.edits(DECORATED, put("insert_before", "f", G), &format!("{G}\n\n\n{DECORATED}"));
        "a def between variables":
            PY.edits("a = 1\nb = 2\n", put("insert_after", "a", G), &format!("a = 1\n\n\n{G}\n\n\nb = 2\n"));
        "a variable between variables":
            PY.edits("a = 1\nb = 2\n", put("insert_before", "b", "c = 3"), "a = 1\nc = 3\nb = 2\n");
        "insert_before takes whole statements": PY.refuses(F, put("insert_before", "f", "@cache"), SyntaxError);
    }
}

#[test]
fn remove() {
    cases! {
        "remove leaves pass":
            PY.edits("class A:\n    # c\n    def f(self): ...\n", named("remove", "f"), "class A:\n    pass\n");
        "remove takes closing comments":
            PY.edits(&format!("x = 1\n\n\n{F}    # end\n"), named("remove", "f"), "x = 1\n");
        "remove takes one of a chain": PY.edits("a = b = 1\n", named("remove", "a"), "b = 1\n");
        "remove spares other names": PY.refuses("a, b = g()\n", named("remove", "a"), UnsupportedAction);
        "remove takes an overload set": PY.edits(&format!("{OVERLOADS}\nx = 1\n"), named("remove", "f"), "x = 1\n");
    }
}
