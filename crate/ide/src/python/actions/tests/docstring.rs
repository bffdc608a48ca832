use super::{DOC, F, HEAD};
use crate::testing::*;

#[test]
fn add_and_remove_jsdoc() {
    let doc = |text| put("add_jsdoc", "f", text);
    cases! {
        "a docstring from text": PY.edits(F, doc("Doc.\n\nMore."), DOC);
        "a docstring from a literal": PY.edits(F, doc("\"\"\"Doc.\n\nMore.\n\"\"\""), DOC);
        "a docstring from a comment": PY.edits(F, doc("/**\n * Doc.\n *\n * More.\n */"), DOC);
        "a docstring is escaped": PY.edits(
            DOC, doc(r#"C:\new """ "x""#), "def f(a):\n    \"\"\"C:\\\\new \\\"\\\"\\\" \"x\\\"\"\"\"\n    return a\n",
        );
        "a docstring in a one-line def":
            PY.edits("def f(): x\n", doc("Doc."), "def f():\n    \"\"\"Doc.\"\"\"\n    x\n");
        "a class's docstring": PY.edits(
            "class A:\n    x = 1\n", put("add_jsdoc", "A", "Doc."), "class A:\n    \"\"\"Doc.\"\"\"\n\n    x = 1\n",
        );
        "remove_jsdoc": PY.edits(DOC, named("remove_jsdoc", "f"), F);
        "remove_jsdoc leaves pass": PY.edits(HEAD, named("remove_jsdoc", "f"), "def f(a):\n    pass\n");
        "a variable has no docstring": PY.refuses("f = 1\n", doc("Doc."), UnsupportedAction);
    }
}
