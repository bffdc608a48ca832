use crate::testing::*;

fn rename(name: &str, value: &str) -> Value {
    on("rename", name, value)
}

#[test]
fn rewrites() {
    cases! {
        "destructuring keeps its key": TS.edits(
            "let { a = 1 } = o;\n({ a } = o);\n", rename("a", "b"), "let { a: b = 1 } = o;\n({ a: b } = o);\n",
        );
        "a member in a pattern keeps its variable": TS.edits(
            "const o = { a: 1 };\nconst { a } = o;\n", rename("o.a", "b"), "const o = { b: 1 };\nconst { b: a } = o;\n",
        );
        "an export list keeps the public name": TS.edits(
            "const a = 1;\nexport { a };\n", rename("a", "b"), "const b = 1;\nexport { b as a };\n",
        ).says("still exported as `a`");
        "and drops an alias that says nothing":
            TS.edits("const b = 1;\nexport { b as a };\n", rename("b", "a"), "const a = 1;\nexport { a };\n");
        "an import gets an alias":
            TS.edits("import { a } from \"m\";\na();\n", rename("a", "b"), "import { a as b } from \"m\";\nb();\n");
        "the same name changes nothing": TS.edits("const a = 1;\n", rename("a", "a"), "const a = 1;\n");
    }
}

#[test]
fn refusals() {
    cases! {
        "a name in the same scope": TS.refuses("const a = 1, b = 2;\n", rename("a", "b"), Conflict).says("a.ts:1");
        "a name that shadows a use":
            TS.refuses("const a = 1;\nfunction f(b) { return a; }\n", rename("a", "b"), Conflict).says("a.ts:2");
        "a name that would be captured":
            TS.refuses("const b = 1;\nfunction f(a) { return b; }\n", rename("f.a", "b"), Conflict);
        "a global in use": TS.refuses("const a = 1;\nconsole.log(a);\n", rename("a", "console"), Conflict);
        "a var under a let": TS.refuses("function f() { { let b; var a; } }\n", rename("f.a", "b"), Conflict);
        "a member of the class": TS.refuses("class A { a() {} b() {} }\n", rename("A.a", "b"), Conflict);
        "an inherited member":
            TS.refuses("class B { b() {} }\nclass A extends B { a() {} }\n", rename("A.a", "b"), Conflict);
        "a subclass's member":
            TS.refuses("class A { a() {} }\nclass B extends A { b() {} }\n", rename("A.a", "b"), Conflict);
        "a reserved word": TS.refuses("const a = 1;\n", rename("a", "class"), InvalidInput);
        "what is no name": TS.refuses("const a = 1;\n", rename("a", "b = 2, c"), InvalidInput);
        "a constructor": TS.refuses(
            "class A { constructor() {} }\n", rename("A", "B").with("target", "constructor"), UnsupportedAction,
        );
        "an anonymous default": TS.refuses("export default () => 1;\n", rename("default", "b"), UnsupportedAction);
        "two symbols": TS.refuses("class A { f() {} }\nclass B { f() {} }\n", rename("f", "g"), AmbiguousSymbol);
        "a tag in lower case": TSX.refuses("const Row = () => <Row />;\n", rename("Row", "row"), Conflict);
    }
}
