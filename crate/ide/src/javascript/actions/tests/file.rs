use crate::testing::*;

fn add(name: &str, code: &str) -> Value {
    action(name).with("newCode", code)
}

#[test]
fn add_declarations() {
    let declarations = [
        ("add_function", "function g() {}"),
        ("add_class", "class B {}"),
        ("add_interface", "interface B {}"),
        ("add_type_alias", "type B = 1;"),
        ("add_enum", "enum B {}"),
        ("add_variable", "let b = 1;"),
    ];
    cases! {
        "each kind": for (action, code) in declarations {
            let after = format!("import 'x';\r\n\r\n{code}\r\n");
            TS.edits("import 'x';\r\n", add(action, &format!("\n  {code}\n")), &after);
        };
        "unfinished": for (action, code) in declarations {
            TS.refuses("let a;", add(action, &format!("{code} {{")), SyntaxError);
        };
        "no declaration": for (action, _) in declarations {
            TS.refuses("let a;", add(action, "go();"), InvalidInput).says("insert_text");
        };
        "add_function to an empty file": TS.edits("", add("add_function", "function f() {}"), "function f() {}\n");
        "add_function takes the indentation": TS.edits(
            "if (a) {\n\tb();\n}\n// end",
            add("add_function", "function f() {\n  go();\n}"),
            "if (a) {\n\tb();\n}\n// end\n\nfunction f() {\n\tgo();\n}",
        );
        "add_variable among its like": TS.edits(
            "const a = 1;\n", add("add_variable", "export const b = 2;"), "const a = 1;\nexport const b = 2;\n",
        );
        "add_function over another": JS.edits(
            "function f() {}\n", add("add_function", "function f(a) {}"), "function f() {}\nfunction f(a) {}\n",
        ).says("twice");
        "add_function to a namespace": TS.refuses(
            "namespace N {}", put("add_function", "N", "function f() {}").with("target", "namespace"), InvalidInput,
        ).says("add_statement");
        "add_variable twice": TS.refuses("const a = 1;", add("add_variable", "const a = 2;"), SyntaxError);
        "add_interface in JavaScript": JS.refuses("", add("add_interface", "interface A {}"), UnsupportedAction);
        "create_file over a file": TS.refuses("let a;", add("create_file", ""), AlreadyExists);
    }
}

#[test]
fn add_namespace() {
    cases! {
        "add_namespace": TS.edits(
            "let a;\n",
            put("add_namespace", "App.Geo", "export const b = 1;"),
            "let a;\n\nnamespace App.Geo {\n  export const b = 1;\n}\n",
        );
        "add_namespace, empty": TS.edits("", named("add_namespace", "N"), "namespace N {}\n");
        "add_namespace in a declaration file": DTS.edits("", named("add_namespace", "N"), "declare namespace N {}\n");
        "add_namespace whose body escapes": TS.refuses("", put("add_namespace", "N", "} namespace M {"), SyntaxError);
        "add_namespace whose name escapes": TS.refuses("", named("add_namespace", "N {} namespace M"), SyntaxError);
    }
}

#[test]
fn insert_text() {
    const FILE: &str = "import 'x';\n\nlet a;\n\n/** Doc. */\nexport let b;\n";
    let go = || add("insert_text", "go();");
    cases! {
        "insert_text after the imports":
            TS.edits(FILE, go().with("value", "after-imports"), &FILE.replacen("let a", "go();\n\nlet a", 1));
        "insert_text before the exports":
            TS.edits(FILE, go().with("value", "before-exports"), &FILE.replacen("/**", "go();\n\n/**", 1));
        "insert_text before a statement": TS.edits(FILE, at(1, go()), &FILE.replacen("let a", "go();\n\nlet a", 1));
        "insert_text at the top":
            TS.edits(FILE, at(0, add("insert_text", "// Header.")), &format!("// Header.\n\n{FILE}"));
        "insert_text at the end": TS.edits(FILE, at(-1, go()), &format!("{FILE}\ngo();\n"));
        "insert_text below what must lead": JS.edits(
            "#!/bin/node\n'use strict';\n\nlet a;\n", at(0, go()), "#!/bin/node\n'use strict';\n\ngo();\n\nlet a;\n",
        );
        "insert_text, a directive": JS.edits(
            "// Header.\n\nlet a;\n",
            at(0, add("insert_text", "'use client';")),
            "'use client';\n\n// Header.\n\nlet a;\n",
        );
        "insert_text before module.exports": JS.edits(
            "let a;\n\nmodule.exports = a;\n",
            go().with("value", "before-exports"),
            "let a;\n\ngo();\n\nmodule.exports = a;\n",
        );
        "insert_text with no place": TS.refuses(FILE, go(), InvalidInput).says("after-imports");
        "insert_text out of range": TS.refuses(FILE, at(9, go()), InvalidInput);
        "insert_text that would take a statement": TS.refuses(FILE, at(1, add("insert_text", "if (x)")), SyntaxError);
    }
}
