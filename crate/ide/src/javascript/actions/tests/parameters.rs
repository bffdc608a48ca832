use super::PAD;
use crate::testing::*;

const HANDLER: &str = "interface Props {\n  onPick: (id: string) => void;\n}\n";

#[test]
fn add_parameter() {
    let parameter = |name, value| on("add_parameter", name, value);
    cases! {
        "add_parameter before a rest":
            TS.edits("function f(a, ...r) {}", parameter("f", "m: Map<A, B>"), "function f(a, m: Map<A, B>, ...r) {}");
        "add_parameter first":
            TS.edits("function f(/* x */ a) {}", at(0, parameter("f", "z")), "function f(z, /* x */ a) {}");
        "add_parameter on its own line": TS.edits(
            "function f(\r\n\ta, // one\r\n) {}", parameter("f", "b"), "function f(\r\n\ta, // one\r\n\tb,\r\n) {}",
        );
        "add_parameter, a rest takes no comma":
            TS.edits("function f(\n  a,\n) {}", parameter("f", "...b"), "function f(\n  a,\n  ...b\n) {}");
        "add_parameter to a bare arrow":
            JS.edits("const f = async x => x", parameter("f", "y"), "const f = async (x, y) => x");
        "add_parameter to overloads": TS.edits(
            PAD,
            parameter("pad", "n = 1"),
            "function pad(v: string, n?: number): string;\nfunction pad(v: any, n = 1) {\n  return v;\n}\n",
        ).says("pad#1: added");
        "add_parameter and remove_parameter spare a comment": JS.edits(
            "function f( /* a */ ) {}",
            [parameter("f", "b"), on("remove_parameter", "f", "b")],
            "function f( /* a */ ) {}",
        );
        "add_parameter twice": TS.refuses("function f(a) {}", parameter("f", "a: 1"), Conflict);
        "add_parameter that closes the list":
            TS.refuses("function f() {}", parameter("f", "a) {} function g(b"), SyntaxError);
        "add_parameter that closes a bare arrow's list":
            TS.refuses("const f = x => x;", parameter("f", "y) => (z"), SyntaxError);
        "add_parameter with a type in JavaScript": JS.refuses("function f() {}", parameter("f", "a: 1"), SyntaxError);
        "add_parameter to a getter": TS.refuses("class A { get x() { return 1; } }", parameter("x", "a"), SyntaxError);
        "add_parameter to a function type": TS.edits(
            HANDLER, parameter("Props.onPick", "count = 1"), &HANDLER.replacen("string", "string, count?: number", 1),
        );
        "a function wins over a function type of its name": TS.edits(
            "type F = () => void;\nconst F = () => {};",
            parameter("F", "a"),
            "type F = () => void;\nconst F = (a) => {};",
        );
        "`default` reaches a named default export": TS.edits(
            "function other() {}\nexport default function App() {}",
            parameter("default", "props"),
            "function other() {}\nexport default function App(props) {}",
        );
    }
}

#[test]
fn remove_parameter() {
    let without = |name, value| on("remove_parameter", name, value);
    cases! {
        "remove_parameter keeps other comments": TS.edits(
            "function f(\n  a, // one\n  b, // two\n) {}", without("f", "a"), "function f(\n  b, // two\n) {}",
        );
        "remove_parameter with a decorator": TS.edits(
            "class A { constructor(@I(1, 2) private a: A, b) {} }",
            without("A.constructor", "a"),
            "class A { constructor(b) {} }",
        );
        "remove_parameter from a pattern": TS.edits(
            "function f({ a, b = 1 }) { b; }", without("f", "b"), "function f({ a }) { b; }",
        ).says("still used");
        "remove_parameter, the bare one": JS.edits("const f = x => 1;", without("f", "x"), "const f = () => 1;");
        "remove_parameter from overloads": TS.edits(
            PAD, without("pad", "v"), "function pad(): string;\nfunction pad() {\n  return v;\n}\n",
        ).says("pad#1: removed");
        "remove_parameter that is not there":
            TS.refuses("function f(a) {}", without("f", "b"), SymbolNotFound).says("a");
        "remove_parameter from a function type":
            TS.edits(HANDLER, on("remove_parameter", "onPick", "id"), &HANDLER.replacen("id: string", "", 1));
    }
}
