use expect_test::expect;
use text::splice;

use crate::{NodeExt, ParsedFile};

fn in_function(body: &str) -> ParsedFile {
    ParsedFile::of("a.go", &format!("package a\n\nfunc f() {{\n{body}\n}}\n"))
}

#[test]
fn what_the_grammar_lets_pass_is_refused() {
    for body in
        ["if a\n{\n}", "a() b()", "f(a\n)", "a\n.b()", "if a {\n}\nelse {\n}", "defer a", "f(a..., b)", "_ = \"\\q\""]
    {
        assert_ne!(in_function(body).problems(), [], "{body}");
    }
    for text in
        ["func f() {}", "package a\na := 1\n", "package a\nvar a int\nimport \"b\"\n", "package a\nfunc f(a b, c)\n"]
    {
        assert_ne!(ParsedFile::of("a.go", text).problems(), [], "{text}");
    }
}

#[test]
fn valid_code_passes() {
    let bodies = [
        "a.\nb(c,\n) // d\nreturn",
        "switch {\ncase a:\nb()\ncase c:\n}",
        "var (\nc = `\n`\nd int\n)",
        "_ = new(1 + 2)",
        "defer (a)()\ngo func() {}()",
        "a:\nfor {\nbreak a\n}",
    ];
    for body in bodies {
        assert_eq!(in_function(body).problems(), [], "{body}");
    }
    assert_eq!(ParsedFile::of("a.go", "package a\n\ntype B struct{}").problems(), []);
}

#[test]
fn an_open_brace_hides_no_later_error_and_causes_none() {
    let text = "package a\n\nfunc a() {\n\tif b {\n}\n\nfunc (c C) d() {\n}\n\nfunc e() {\n\tf(1 2)\n}\n\nfunc g() {\n\tgo h\n}\n";
    let file = ParsedFile::of("a.go", text);
    expect![[r#"
        5: Expected `}`
        11: Unexpected `1`
        15: `go` and `defer` take a call
    "#]]
    .assert_eq(&file.show_problems());
    assert!(file.root().child_of_kind("method_declaration").is_some());
}

#[test]
fn an_edit_inside_a_body_is_checked_there() -> text::Result<()> {
    let before = in_function("a()");
    for (code, is_valid) in [("b()", true), ("go b", false), ("b(", false)] {
        let (text, splices) = splice::apply(&before.text, &[(22..25, code.to_owned())])?;
        let (body, after) = (20..text.len() - 1, before.edited(text.into(), &splices)?);
        assert_eq!(super::body_is_valid(&after, &body), is_valid, "{code}");
    }
    Ok(())
}
