use crate::testing::*;

#[test]
fn insert_before_and_after() {
    cases! {
        "insert_before a whole overload set": TS.edits(
            "// Pads.\nfunction f(): 1;\nfunction f() {}\n",
            put("insert_before", "f", "let a;"),
            "let a;\n\n// Pads.\nfunction f(): 1;\nfunction f() {}\n",
        );
        "insert_after a member": TS.edits(
            "interface A {\n  a: 1; // one\n}",
            put("insert_after", "A.a", "b: 2;"),
            "interface A {\n  a: 1; // one\n  b: 2;\n}",
        );
        "insert_after an entry": TS.edits(
            "const o = {\n  a() {}\n};", put("insert_after", "o.a", "b() {}"), "const o = {\n  a() {},\n  b() {}\n};",
        );
        "insert_before an entry, a comment": TS.edits(
            "const o = {\n  a() {},\n};",
            put("insert_before", "o.a", "// note"),
            "const o = {\n  // note\n  a() {},\n};",
        );
        "insert_after guards a bracket":
            JS.edits("const a = 1\n", put("insert_after", "a", "[a].map(f)"), "const a = 1\n;[a].map(f)\n");
        "insert_before, half a block": TS.refuses("let a;", put("insert_before", "a", "if (a) {"), SyntaxError);
        "insert_before that would take the symbol":
            TS.refuses("let a;\nfunction f() {}", put("insert_before", "f", "if (a)"), SyntaxError);
        "insert_after with no code": TS.refuses("let a;", put("insert_after", "a", " "), InvalidInput);
    }
}

#[test]
fn remove() {
    let remove = |name| named("remove", name);
    cases! {
        "remove an overload set": TS.edits(
            "let a;\n\n/** Doc. */\nfunction f(): 1;\nfunction f() {}\n\nlet b;\n", remove("f"), "let a;\n\nlet b;\n",
        );
        "remove the last of two": TS.edits("const a = 1, // one\n  b = 2;\n", remove("b"), "const a = 1; // one\n");
        "remove the first of two": TS.edits("export const a = 1,\n  b = 2;\n", remove("a"), "export const b = 2;\n");
        "remove from a pattern": TS.edits("const { a, b } = o;", remove("a"), "const { b } = o;");
        "remove a decorated member":
            TS.edits("class A {\n  @a\n  @b m() {}\n\n  n() {}\n}", remove("m"), "class A {\n  n() {}\n}");
        "remove keeps statements apart":
            JS.edits("let a = b\nfunction f() {}\n[a].map(g)\n", remove("f"), "let a = b\n;[a].map(g)\n");
        "remove the only thing": JS.edits("function f() {}\n", remove("f"), "");
        "remove a place in an array pattern": TS.refuses("const [a, b] = o;", remove("a"), UnsupportedAction);
    }
}
