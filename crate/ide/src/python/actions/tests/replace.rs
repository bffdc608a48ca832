use super::{DECORATED, DOC, F, HEAD};
use crate::testing::*;

#[test]
fn replace() {
    let replace = |code| put("replace", "f", code);
    cases! {
        "replace keeps the head":
            PY.edits(DECORATED, replace("def g():\n  return 2"), "# About.\n@cache\ndef g():\n    return 2\n");
        "replace brings a head": PY.edits(DECORATED, replace("# New.\n@b\ndef f(): ..."), "# New.\n@b\ndef f(): ...\n");
        "replace keeps the head on the heir": PY.edits(
            DECORATED, replace("def h(): ...\n\n\ndef f(): h()"), "def h(): ...\n\n\n# About.\n@cache\ndef f(): h()\n",
        );
        "replace keeps the docstring":
            PY.edits(DOC, replace("def f(a):\n    return 2"), &format!("{HEAD}    return 2\n")).says("docstring");
        "replace opens a line for the docstring":
            PY.edits(DOC, replace("def f(a): return 2"), &format!("{HEAD}    return 2\n"));
        "replace a variable": PY.edits("X = 1  # why\n", put("replace", "X", "X: int = 2"), "X: int = 2  # why\n");
        "replace a value": PY.edits("f = lambda: 1\n", replace("lambda a=1: 2"), "f = lambda a=1: 2\n");
        "replace a parameter": PY.edits(F, put("replace", "f.a", "a: int = 1"), "def f(a: int = 1):\n    return a\n");
        "replace spares other names": PY.refuses("a, b = 1, 2\n", put("replace", "a", "a = 1"), UnsupportedAction);
        "a header that lost its indentation":
            PY.edits(F, replace("def f():\n        if a:\n            b"), "def f():\n    if a:\n        b\n");
    }
}

#[test]
fn replace_in_body() {
    const NESTED: &str = "def f():\n    if a:\n        b()\n    c()\n";
    const GUARDED: &str = "def f():\n    if a:\n        if x:\n            b()\n    c()\n";
    let swap = |old, new| on("replace_in_body", "f", old).with("newCode", new);
    cases! {
        "a fragment from the margin": PY.edits(NESTED, swap("b()", "if x:\n    b()"), GUARDED);
        "a fragment with the file's indentation": PY.edits(NESTED, swap("b()", "if x:\n            b()"), GUARDED);
        "a fragment with its first indentation":
            PY.edits(NESTED, swap("        b()", "        if x:\n            b()"), GUARDED);
        "a fragment that leaves its block": PY.edits(
            NESTED,
            swap("b()\n    c()", "b()\n    else:\n        c()"),
            "def f():\n    if a:\n        b()\n    else:\n        c()\n",
        );
        "a line moves into a block":
            PY.edits(NESTED, swap("    c()", "        c()"), &NESTED.replacen("    c", "        c", 1));
        "a match ignoring layout":
            PY.edits(NESTED, swap("if a:\n  b( )", "if z:\n  y()"), "def f():\n    if z:\n        y()\n    c()\n");
        "a fragment cannot leave its function": PY.refuses(NESTED, swap("    c()", "    c()\nd()"), SyntaxError);
        "a fragment may remove the last line": PY.edits(NESTED, swap("c()", ""), &NESTED.replacen("    c()\n", "", 1));
        "a fragment in a closing comment":
            PY.edits(&format!("{F}    # end\n"), swap("# end", "g()"), &format!("{F}    g()\n"));
        "blocks are no layout": PY.refuses(NESTED, swap("b()\nc()", "d()\ne()"), NoMatch);
        "a fragment with a wrong indent": PY.refuses(NESTED, swap("c()", "c()\n      d()"), SyntaxError);
        "a fragment that empties a block": PY.refuses(NESTED, swap("b()", ""), SyntaxError);
    }
}
