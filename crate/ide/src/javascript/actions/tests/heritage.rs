use crate::testing::*;

#[test]
fn extends() {
    cases! {
        "set_extends before implements": TS.edits(
            "class A<T> implements I {}",
            on("set_extends", "A", "B<T, 1>"),
            "class A<T> extends B<T, 1> implements I {}",
        );
        "set_extends replaces": TS.edits(
            "class A extends /* c */ B<T> {}",
            on("set_extends", "A", "mix(B, C)"),
            "class A extends /* c */ mix(B, C) {}",
        );
        "set_extends on an expression": JS.edits(
            "const A = class {};",
            [on("set_extends", "A", "B"), on("set_extends", "A", "n.C")],
            "const A = class extends n.C {};",
        );
        "set_extends on an interface":
            TS.edits("interface A extends B, C {}", on("set_extends", "A", "D"), "interface A extends D {}");
        "set_extends that escapes": TS.refuses("class A {}", on("set_extends", "A", "B {} class C"), SyntaxError);
        "set_extends on an alias":
            TS.refuses("type A = {};", on("set_extends", "A", "B"), UnsupportedAction).says("class, interface");
        "add_extends": TS.edits(
            "interface A extends B {}",
            on("add_extends", "A", "B, Pick<C, 'a'>"),
            "interface A extends B, Pick<C, 'a'> {}",
        );
        "add_extends, a second base":
            TS.refuses("class A extends B {}", on("add_extends", "A", "C"), Conflict).says("set_extends");
        "add_extends, two bases": TS.refuses("class A {}", on("add_extends", "A", "B, C"), Conflict);
        "remove_extends": TS.edits(
            "class A extends B<T> implements I { m() { super.m(); } }",
            named("remove_extends", "A"),
            "class A implements I { m() { super.m(); } }",
        ).says("super");
        "remove_extends by name":
            TS.edits("interface A extends B<T>, C {}", on("remove_extends", "A", "B"), "interface A extends C {}");
        "remove_extends of another base":
            TS.refuses("class A extends B {}", on("remove_extends", "A", "C"), SymbolNotFound).says("B");
        "remove_extends, which": TS.refuses("interface A extends B, C {}", named("remove_extends", "A"), InvalidInput);
    }
}

#[test]
fn implements() {
    cases! {
        "add_implements": TS.edits(
            "class A extends B {}",
            on("add_implements", "A", "I<K, V>, J"),
            "class A extends B implements I<K, V>, J {}",
        );
        "add_implements on lines": TS.edits(
            "class A\n  implements\n    I,\n    J\n{}",
            on("add_implements", "A", "K"),
            "class A\n  implements\n    I,\n    J,\n    K\n{}",
        );
        "add_implements in JavaScript": JS.refuses("class A {}", on("add_implements", "A", "I"), UnsupportedAction);
        "remove_implements, all":
            TS.edits("class A implements I<K, V>, J {}", on("remove_implements", "A", "J, I"), "class A {}");
        "remove_implements by index":
            TS.edits("class A implements I, J {}", at(1, named("remove_implements", "A")), "class A implements I {}");
        "remove_implements out of range":
            TS.refuses("class A implements I {}", at(1, named("remove_implements", "A")), InvalidInput);
    }
}
