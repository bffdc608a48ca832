use super::{DOC, F, HEAD};
use crate::testing::*;

#[test]
fn set_body() {
    let body = |code| put("set_body", "f", code);
    cases! {
        "set_body keeps the docstring": PY.edits(DOC, body("return 1"), &format!("{HEAD}    return 1\n"));
        "set_body takes a new docstring":
            PY.edits(DOC, body("\"New.\"\nreturn 1"), "def f(a):\n    \"New.\"\n    return 1\n");
        "a string that is used is no docstring":
            PY.edits(DOC, body(r#""a".join(a)"#), &format!("{HEAD}    \"a\".join(a)\n"));
        "an empty body gets pass": PY.edits(F, body(""), "def f(a):\n    pass\n");
        "a body of comments gets pass": PY.edits(F, body("# later"), "def f(a):\n    # later\n    pass\n");
        "a docstring is body enough": PY.edits(DOC, body(""), HEAD);
        "a docstring alone gets a body": PY.edits(HEAD, body("return 1"), &format!("{HEAD}    return 1\n"));
        "a one-line def stays one":
            PY.edits("def f(): return 1  # why\n", body("return 2"), "def f(): return 2  # why\n");
        "a one-line def opens up":
            PY.edits("def f(): ...  # noqa\n", body("if a: b"), "def f():  # noqa\n    if a: b\n");
        "a one-line docstring stays": PY.edits("def f(): \"Doc.\"; x\n", body("y"), "def f():\n    \"Doc.\"\n    y\n");
        "comments in the body go, and those of the header and the next symbol stay": PY.edits(
            "def f():  # noqa\n    # old\n    x = 1\n    # end\n\n# next\ny = 1\n",
            body("# new\nreturn 2  # two"),
            "def f():  # noqa\n    # new\n    return 2  # two\n\n# next\ny = 1\n",
        );
        "the same code keeps its comments":
            PY.edits("def f():\n    # a\n    x\n", body("x"), "def f():\n    # a\n    x\n").says("stay");
        "new code takes the file's tabs and line ending, but not inside a string": PY.edits(
            "class A:\r\n\tdef f(self):\r\n\t\tpass",
            body("  if a:\n    s = \"\"\"x\n  y\n\"\"\"\n  else:\n    g(\n      1,\n    )"),
            "class A:\r\n\tdef f(self):\r\n\t\tif a:\r\n\t\t\ts = \"\"\"x\r\n  y\r\n\"\"\"\r\n\t\telse:\r\n\t\t\t\
             g(\r\n\t\t\t\t1,\r\n\t\t\t)",
        );
        "tabs become spaces":
            PY.edits(F, body("if a:\n\tb\n\t# c\nd"), "def f(a):\n    if a:\n        b\n        # c\n    d\n");
        "a lambda's body": PY.edits("f = lambda a: a\n", body("return a + 1"), "f = lambda a: a + 1\n");
        "a lambda takes no statements": PY.refuses("f = lambda a: a\n", body("a\nb"), UnsupportedAction);
        "a lambda's body is whole": PY.refuses("g(lambda: a)\n", put("set_body", "<lambda>", "1, 2"), SyntaxError);
        "a class has no function body": PY.refuses("class f: pass\n", body("x"), UnsupportedAction);
        "an unexpected indent": PY.refuses(F, body("x = 1\n    y = 2"), SyntaxError).says("unexpected indent");
        "a body cannot leave its function": PY.refuses(F, body("    x = 1\ndef g(): pass"), SyntaxError);
        "a missing block": PY.refuses(F, body("if a:\nb"), SyntaxError).says("indented block");
    }
}

#[test]
fn statements() {
    let add = |code| put("add_statement", "f", code);
    let insert = |code| put("insert_statement", "f", code);
    let remove = || named("remove_statement", "f");
    cases! {
        "add_statement warns": PY.edits(F, add("g()"), &format!("{F}    g()\n")).says("unreachable");
        "add_statement replaces pass": PY.edits("def f(): pass\n", add("g()"), "def f():\n    g()\n");
        "add_statement goes below closing comments": PY.edits(
            "def f():\n    if a:\n        b\n        # c\nx = 1\n",
            add("g()"),
            "def f():\n    if a:\n        b\n        # c\n    g()\nx = 1\n",
        );
        "index 0 is below the docstring": PY.edits(DOC, insert("g()"), &format!("{HEAD}    g()\n    return a\n"));
        "insert_statement splits a line":
            PY.edits("def f(): a; b\n", at(-1, insert("if c:\n  d")), "def f():\n    a\n    if c:\n        d\n    b\n");
        "no clause for another statement": PY.refuses("def f():\n    if a: b\n", add("else: c"), SyntaxError);
        "remove_statement leaves pass": PY.edits(F, remove(), "def f(a):\n    pass\n");
        "remove_statement spares the docstring": PY.edits(DOC, remove(), HEAD);
        "remove_statement in a line": PY.edits("def f(): a; b; c\n", at(1, remove()), "def f(): a; c\n");
        "remove_statement at a line's end": PY.edits("def f(): a; b\n", at(-1, remove()), "def f(): a\n");
        "remove_statement out of range": PY.refuses(F, at(1, remove()), InvalidInput);
    }
}
