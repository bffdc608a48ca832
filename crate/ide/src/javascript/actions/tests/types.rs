use crate::testing::*;

#[test]
fn set_return_type() {
    cases! {
        "set_return_type over a predicate": TS.edits(
            "function f(x): x is A {}",
            on("set_return_type", "f", "asserts x is B"),
            "function f(x): asserts x is B {}",
        );
        "set_return_type on a signature": TS.edits(
            "interface A { m() }",
            on("set_return_type", "m", ": () => { a: 1 }"),
            "interface A { m(): () => { a: 1 } }",
        );
        "set_return_type that brings a body":
            TS.refuses("function f() {}", on("set_return_type", "f", "void {} function g(): void"), SyntaxError);
        "set_return_type on a setter":
            TS.refuses("class A { set x(v) {} }", on("set_return_type", "x", "void"), UnsupportedAction);
        "set_return_type of a function type":
            TS.edits("type F = () => Promise<void>;", on("set_return_type", "F", "boolean"), "type F = () => boolean;");
    }
}

#[test]
fn set_type() {
    let typed = |name, value| on("set_type", name, value);
    cases! {
        "set_type on one of two": TS.edits("let a, b = 2;", typed("a", "Map<A, B>"), "let a: Map<A, B>, b = 2;");
        "set_type on an arrow's variable": TS.edits("const f = () => 1;", typed("f", "Fn"), "const f: Fn = () => 1;");
        "set_type after a mark": TS.edits("class A { x?; }", typed("x", "1"), "class A { x?: 1; }");
        "set_type keeps a comment":
            TS.edits("interface A { x: /* ms */ number }", typed("x", "bigint"), "interface A { x: /* ms */ bigint }");
        "set_type on a parameter": TS.edits(
            "function f(a = 1, ...r) {}",
            [typed("f.a", "number"), typed("f.r", "A[]")],
            "function f(a: number = 1, ...r: A[]) {}",
        );
        "set_type on a bare parameter": TS.edits("const f = x => x;", typed("f.x", "A"), "const f = (x: A) => x;");
        "set_type on a setter": TS.edits("class A { set x(v) {} }", typed("x", "A"), "class A { set x(v: A) {} }");
        "set_type on an alias": TS.edits("type A<T> =\n  | 1\n  | 2;\n", typed("A", "T[]"), "type A<T> = T[];\n");
        "set_type with a union by lines":
            TS.edits("type A = 1;\n", typed("A", "\n  | 1\n  | 2"), "type A =\n  | 1\n  | 2;\n");
        "set_type that brings a value": TS.refuses("let a;", typed("a", "A = 1"), SyntaxError);
        "set_type that brings a member": TS.refuses("interface A { x: 1 }", typed("x", "1; y: 2"), SyntaxError);
        "set_type on a function": TS.refuses("function f() {}", typed("f", "A"), UnsupportedAction).says("parameter");
        "set_type in an object": TS.refuses("const o = { a: 1 };", typed("o.a", "A"), UnsupportedAction);
        "set_type in JavaScript": JS.refuses("let a;", typed("a", "A"), UnsupportedAction);
    }
}
