use super::TOP;
use crate::testing::*;

const F: &str = "def f():\n    pass\n";

#[test]
fn add_declarations() {
    const MAIN: &str = "if __name__ == \"__main__\":\n    f()\n";
    let add = |name, code| action(name).with("newCode", code);
    cases! {
        "add_function": PY.edits("x = 1", add("add_function", F), &format!("x = 1\n\n\n{}", F.trim_end()));
        "add_function to an empty file": PY.edits("", add("add_function", F), F);
        "add_function before the main guard":
            PY.edits(&format!("x = 1\n\n{MAIN}"), add("add_function", F), &format!("x = 1\n\n\n{F}\n\n{MAIN}"));
        "add_class": PY.edits(F, add("add_class", "class B: ..."), &format!("{F}\n\nclass B: ...\n"));
        "add_variable": PY.edits("x = 1\n", add("add_variable", "y = 2"), "x = 1\ny = 2\n");
        "a function twice": PY.refuses(F, add("add_function", F), Conflict);
    }
}

#[test]
fn insert_text() {
    let text = || action("insert_text").with("newCode", "y = 2");
    cases! {
        "the top is below the preamble":
            PY.edits(&format!("{TOP}\nx = 1\n"), at(0, text()), &format!("{TOP}\ny = 2\n\nx = 1\n"));
        "after the imports": PY.edits(
            &format!("import a\n\n\n{F}"),
            text().with("value", "after-imports"),
            &format!("import a\n\ny = 2\n\n\n{F}"),
        );
        "before __all__": PY.edits("__all__ = []\n", text().with("value", "before-exports"), "y = 2\n__all__ = []\n");
        "insert_text needs a place": PY.refuses(F, text(), InvalidInput);
    }
}
