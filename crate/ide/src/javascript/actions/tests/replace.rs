use crate::testing::*;

#[test]
fn replace() {
    let replace = |name, code| put("replace", name, code);
    cases! {
        "replace with just the arrow": TS.edits(
            "export const f: F = (a) => a;\n",
            replace("f", "async (b) => {\n  go();\n}"),
            "export const f: F = async (b) => {\n  go();\n};\n",
        );
        "replace brings its own doc": TS.edits(
            "/** Old. */\nexport class A {}\n",
            replace("A", "/** New. */\nclass A { x = 1; }"),
            "/** New. */\nexport class A { x = 1; }\n",
        );
        "replace a member of an object": TS.edits(
            "const o = {\n  a() {},\n  b: 1,\n};", replace("o.a", "a(x) {},"), "const o = {\n  a(x) {},\n  b: 1,\n};",
        );
        "replace one of two":
            TS.edits("export const a = 1, b = 2;", replace("b", "const b = 3;"), "export const a = 1, b = 3;");
        "replace a bare variable": TS.edits("let a;\n", replace("a", "let a: A;"), "let a: A;\n");
        "replace a parameter":
            TS.edits("function f(a, b) {}", replace("f.a", "a: A = 1"), "function f(a: A = 1, b) {}");
        "replace a bare parameter": TS.edits("const f = a => a;", replace("f.a", "a: A"), "const f = (a: A) => a;");
        "replace an enum member": TS.edits("enum E { A, B }", replace("E.A", "A = 1"), "enum E { A = 1, B }");
        "replace keeps the overloads": TS.edits(
            "function f(): 1;\nfunction f() {}\n",
            replace("f", "function f(a?) {}"),
            "function f(): 1;\nfunction f(a?) {}\n",
        );
        "replace a whole overload set": TS.edits(
            "export function f(): 1;\nexport function f() {}\n",
            replace("f", "function f(): 2;\nfunction f() {}"),
            "export function f(): 2;\nexport function f() {}\n",
        );
        "replace with a helper before it": TS.edits(
            "/** Doc. */\nexport function f() {}\n",
            replace("f", "const N = 1;\n\nfunction f() { N; }"),
            "const N = 1;\n\n/** Doc. */\nexport function f() { N; }\n",
        );
        "replace a default with a constant":
            TS.edits("export default function f() {}\n", replace("f", "() => 1"), "export default () => 1\n");
        "replace a callback": JS.edits(
            "it(\"a\", () => {});\n", replace(r#"it("a")"#, r#"it("b", () => {});"#), "it(\"b\", () => {});\n",
        );
        "replace with no keyword": TS.edits("export const a = 1;", replace("a", "a: A = 2"), "export const a: A = 2;");
        "replace a field by a value":
            TS.edits("class A { x = 1; }", replace("A.x", "new Map()"), "class A { x = new Map(); }");
        "replace an entry and its comment": TS.edits(
            "const o = {\n  a: 1, // old\n  b,\n};",
            replace("o.a", "a: 5, // new"),
            "const o = {\n  a: 5, // new\n  b,\n};",
        );
        "replace with nothing": TS.refuses("function f() {}", replace("f", "// gone"), InvalidInput).says("remove");
        "replace that closes the class":
            TS.refuses("class A { m() {} }", replace("m", "m() {} } class B {"), SyntaxError);
    }
}

#[test]
fn replace_in_body() {
    const STEPS: &str = "function f() {\n\tone(a, 'x');\n\ttwo();\n\tthree();\n}\n";
    let swap = |old, new| on("replace_in_body", "f", old).with("newCode", new);
    cases! {
        "replace_in_body ignoring layout": TS.edits(
            STEPS, swap("one( a,\n'x' )", "uno()"), &STEPS.replacen("one(a, 'x')", "uno()", 1),
        ).says("ignoring layout");
        "replace_in_body, a range": TS.edits(
            STEPS,
            swap("two", "if (a) {\n  b();\n}").with("valueEnd", "three();"),
            "function f() {\n\tone(a, 'x');\n\tif (a) {\n\t\tb();\n\t}\n}\n",
        );
        "replace_in_body deletes a line": TS.edits(STEPS, swap("two();", ""), &STEPS.replacen("\ttwo();\n", "", 1));
        "replace_in_body with no newCode": TS.refuses(STEPS, on("replace_in_body", "f", "two();"), InvalidInput);
        "replace_in_body that leaves the body": TS.refuses(STEPS, swap("two();", "}\nfunction g() {"), SyntaxError);
    }
}
