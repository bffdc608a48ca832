use expect_test::expect;

use crate::ParsedFile;

#[test]
fn each_error_is_reported_once_in_its_own_line() {
    let text = "def a():\n    x = (1,\n\ndef b():\n    y = 1 +\n      z\n    break\n\nelse: c\nprint 'd'\n";
    expect![[r#"
        2: this `(` is never closed
        5: Expected an expression
        6: unexpected indent
        7: `break` outside loop
        9: this `else` continues no statement at its level
        10: Simple statements must be separated by newlines or semicolons
    "#]]
    .assert_eq(&ParsedFile::of("a.py", text).show_problems());
}

#[test]
fn an_open_bracket_leaves_later_scopes_as_they_are() {
    let text = "a: b[c, d = {\n    1: 2,\n}\n\ndef e():\n    return 1\n    break\n";
    expect![[r#"
        1: this `[` is never closed
        7: `break` outside loop
    "#]]
    .assert_eq(&ParsedFile::of("a.py", text).show_problems());
}

#[test]
fn scopes_and_patterns_are_checked() {
    let invalid = [
        "def f():\n  nonlocal a",
        "def f():\n  print(a)\n  global a",
        "def f():\n  global a\n  def g():\n    nonlocal a",
        "def f():\n  global a\n  a: int = 1",
        "def f(): [(yield) for a in b]",
        "def f():\n  try: a\n  except* A: return",
        "try: a\nexcept: b\nexcept C: d",
        "match a:\n  case [b] | [c]: d",
        "[a := 1 for a in b]",
        "if a:\n\tif b:\n    c",
        "'\\N{NO SUCH NAME}'",
        "*a",
        "f'{*a}'",
        "def f(): yield, a",
        "match a:\n  case _ | 1: b",
    ];
    for code in invalid {
        assert_ne!(ParsedFile::of("a.py", code).problems(), [], "{code}");
    }
    let valid = [
        "def f():\n  \\\na\n  \\\nb",
        "def f():\n  class A:\n    nonlocal a\n  import a.b",
        "def f():\n  [a for a in b]\n  global a",
        "def f():\n  [a := 1 for b in c]\n  def g():\n    nonlocal a",
        "class A:\n  def f():\n    nonlocal __class__",
        "def f(): [a for a in (yield)]",
        "def f(): (await a for a in b)",
        "type A[T = int] = t'{a[\"b\"]}'",
        "try: a\nexcept A, B: c",
    ];
    for code in valid {
        assert_eq!(ParsedFile::of("a.py", code).problems(), [], "{code}");
    }
}
