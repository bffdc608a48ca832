use crate::testing::*;

#[test]
fn set_declaration_kind() {
    let kind = |name, value| on("set_declaration_kind", name, value);
    cases! {
        "set_declaration_kind": JS.edits("export var a = 1;\n", kind("a", "const"), "export const a = 1;\n");
        "set_declaration_kind parts the middle one": JS.edits(
            "export var a = 1, b = 2, c = 3;\n",
            kind("b", "let"),
            "export var a = 1;\nexport let b = 2;\nexport var c = 3;\n",
        );
        "set_declaration_kind keeps comments":
            JS.edits("var a = 1, // one\n    b = 2\n", kind("a", "let"), "let a = 1 // one\nvar b = 2\n");
        "set_declaration_kind names the rest of a pattern":
            JS.edits("var { a, b } = o;", kind("a", "let"), "let { a, b } = o;").says("together with b");
        "set_declaration_kind warns of a write":
            JS.edits("let a = 1;\na++;\n", kind("a", "const"), "const a = 1;\na++;\n").says("line 2");
        "const with no value": JS.refuses("let a;", kind("a", "const"), SyntaxError);
        "set_declaration_kind with another word": JS.refuses("let a;", kind("a", "val"), InvalidInput);
    }
}
