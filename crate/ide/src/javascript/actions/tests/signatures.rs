use super::PAD;
use crate::testing::*;

#[test]
fn add_type_parameter() {
    let generic = |name, code| on("add_type_parameter", name, code);
    cases! {
        "add_type_parameter to each kind": TS.edits(
            "class A extends B {}\ninterface I {}\ntype T = 1;\nconst C = class {};",
            ["A", "I", "T", "C"].map(|name| generic(name, "X")),
            "class A<X> extends B {}\ninterface I<X> {}\ntype T<X> = 1;\nconst C = class<X> {};",
        );
        "add_type_parameter to a list": TS.edits(
            "function f<A>() {}",
            generic("f", "B extends Map<A, 1> = Map<A, 1>"),
            "function f<A, B extends Map<A, 1> = Map<A, 1>>() {}",
        );
        "add_type_parameter before defaults":
            TS.edits("type T<A = 1> = A;", generic("T", "B"), "type T<B, A = 1> = A;").says("before");
        "add_type_parameter to a bare arrow":
            TS.edits("const f = async x => x;", generic("f", "T"), "const f = async <T>(x) => x;");
        "add_type_parameter in TSX":
            TSX.edits("const f = (x) => <a />;", generic("f", "T"), "const f = <T,>(x) => <a />;");
        "add_type_parameter to overloads":
            TS.edits(PAD, generic("pad", "T"), &PAD.replace("pad(", "pad<T>(")).says("pad#1: added");
        "add_type_parameter twice": TS.refuses("function f<in T>() {}", generic("f", "T"), Conflict);
        "add_type_parameter that escapes": TS.refuses("type A = 1;", generic("A", "T> = 1; type B<U"), SyntaxError);
        "add_type_parameter to a constructor":
            TS.refuses("class A { constructor() {} }", generic("A.constructor", "T"), UnsupportedAction);
    }
}

#[test]
fn add_overload() {
    let overload = |name, code| put("add_overload", name, code);
    let spellings = ["(v: number): string", "pad(v: number): string;", "export function pad(v: number): string"];
    cases! {
        "add_overload in each spelling": for code in spellings {
            TS.edits(PAD, overload("pad", code), &PAD.replacen('\n', "\nfunction pad(v: number): string;\n", 1));
        };
        "add_overload takes the keywords": TS.edits(
            "export async function* f(a) {}\nlet b\n",
            overload("f", "/** One. */\nfunction f<T>(a: T): G"),
            "/** One. */\nexport function f<T>(a: T): G\nexport async function* f(a) {}\nlet b\n",
        );
        "add_overload to a method": TS.edits(
            "class A {\n  @log\n  private static m(a) {}\n}",
            overload("m", "m(a: 1): void"),
            "class A {\n  private static m(a: 1): void;\n  @log\n  private static m(a) {}\n}",
        );
        "add_overload to a constructor": TS.edits(
            "class A {\n  constructor(a?) {}\n}",
            overload("A.constructor", "constructor()"),
            "class A {\n  constructor();\n  constructor(a?) {}\n}",
        );
        "add_overload in an interface": TS.edits(
            "interface A {\n  m(): 1,\n  x: 2\n}",
            overload("m", "(a: 1): 2"),
            "interface A {\n  m(): 1,\n  m(a: 1): 2,\n  x: 2\n}",
        );
        "add_overload that is there": TS.edits(PAD, overload("pad", "pad(v:string):string"), PAD).says("already");
        "add_overload with a body": TS.refuses(PAD, overload("pad", "pad(v: 1) {}"), SyntaxError);
        "add_overload of another name": TS.refuses(PAD, overload("pad", "function trim(): 1"), InvalidInput);
        "add_overload to an arrow": TS.refuses("const f = () => 1;", overload("f", "(): 1"), UnsupportedAction);
    }
}
