use super::toggles;
use crate::testing::*;

#[test]
fn set_async() {
    cases! {
        "a default export":
            toggles(TS, "set_async", "f", "export default function f() {}\n", "export default async function f() {}\n");
        "a generic arrow":
            toggles(TS, "set_async", "f", "const f = <T>(x: T) => x;\n", "const f = async <T>(x: T) => x;\n");
        "a decorated generator": toggles(
            TS, "set_async", "A.m",
            "class A {\n  @log static *m() {}\n}\n",
            "class A {\n  @log static async *m() {}\n}\n",
        );
        "a method named async":
            toggles(JS, "set_async", "o.async", "const o = { async() {} };\n", "const o = { async async() {} };\n");
        "a wrapped arrow":
            toggles(JS, "set_async", "Row", "const Row = memo((p) => p);\n", "const Row = memo(async (p) => p);\n");
        "set_async on a getter":
            TS.refuses("class A { get x() { return 1; } }", named("set_async", "x"), UnsupportedAction).says("method");
        "set_async off with an await inside":
            TS.refuses("export async function f() { await g(); }", on("set_async", "f", "false"), SyntaxError);
        "a flag that is neither true nor false":
            TS.refuses("function f() {}", on("set_async", "f", "maybe"), InvalidInput);
    }
}

#[test]
fn set_generator() {
    cases! {
        "a function": toggles(TS, "set_generator", "f", "async function f() {}\n", "async function* f() {}\n");
        "a function expression":
            toggles(JS, "set_generator", "f", "const f = function () {};\n", "const f = function* () {};\n");
        "a method": toggles(
            JS, "set_generator", "A.m", "class A { static async m() {} }\n", "class A { static async *m() {} }\n",
        );
        "set_generator off, star on the name":
            JS.edits("function *f() {}", on("set_generator", "f", "false"), "function f() {}");
        "set_generator off, no space":
            JS.edits("function*f() {}", on("set_generator", "f", "false"), "function f() {}");
        "set_generator guards the field above": JS.edits(
            "class A {\n  x = 1\n  m() {}\n}\n", named("set_generator", "m"), "class A {\n  x = 1\n  ;*m() {}\n}\n",
        );
        "set_generator off takes its guard": JS.edits(
            "class A {\n  x = 1\n  ;*m() {}\n}", on("set_generator", "m", "false"), "class A {\n  x = 1\n  m() {}\n}",
        );
        "set_generator on an arrow":
            TS.refuses("const f = () => {};", named("set_generator", "f"), UnsupportedAction).says("function, method");
    }
}

#[test]
fn set_static() {
    cases! {
        "between other modifiers": toggles(
            TS, "set_static", "A.x",
            "class A {\n  private readonly x = 1;\n}\n",
            "class A {\n  private static readonly x = 1;\n}\n",
        );
        "a bare field": toggles(JS, "set_static", "A.x", "class A {\n  x\n}\n", "class A {\n  static x\n}\n");
        "a private name":
            toggles(JS, "set_static", "A.#go", "class A { #go = () => 1 }", "class A { static #go = () => 1 }");
        "overloads": toggles(
            TS, "set_static", "A.m",
            "class A {\n  m(a: 1): void;\n  m(a) {}\n}\n",
            "class A {\n  static m(a: 1): void;\n  static m(a) {}\n}\n",
        );
        "set_static names the twin accessor": TS.edits(
            "class A { get x() { return 1; } set x(v) {} }",
            on("set_static", "A.x", "true").with("target", "getter"),
            "class A { static get x() { return 1; } set x(v) {} }",
        ).says("setter");
        "set_static in an interface":
            TS.refuses("interface A { x: 1 }", named("set_static", "A.x"), UnsupportedAction).says("class");
        "set_static on a function":
            TS.refuses("function f() {}", named("set_static", "f"), UnsupportedAction).says("method");
        "an accessor field":
            toggles(TS, "set_static", "A.x", "class A { accessor x = 1; }", "class A { static accessor x = 1; }");
        "set_static off guards the field above": JS.edits(
            "class A {\n  x = 1\n  static [y] = 2\n}",
            on("set_static", "A.[y]", "false"),
            "class A {\n  x = 1\n  ;[y] = 2\n}",
        );
    }
}

#[test]
fn set_readonly() {
    cases! {
        "in an interface":
            toggles(TS, "set_readonly", "A.x", "interface A {\n  x?: 1;\n}\n", "interface A {\n  readonly x?: 1;\n}\n");
        "in an alias": toggles(TS, "set_readonly", "A.x", "type A = { x: 1 };\n", "type A = { readonly x: 1 };\n");
        "a field named readonly": toggles(
            TS, "set_readonly", "A.readonly", "class A { readonly = 1; }", "class A { readonly readonly = 1; }",
        );
        "a parameter property": toggles(
            TS, "set_readonly", "A.constructor.x",
            "class A { constructor(@Inject() private x: X) {} }",
            "class A { constructor(@Inject() private readonly x: X) {} }",
        );
        "set_readonly on a plain parameter":
            TS.refuses("function f(x) {}", named("set_readonly", "f.x"), UnsupportedAction);
        "set_readonly in JavaScript": JS.refuses("class A { x = 1; }", named("set_readonly", "A.x"), UnsupportedAction);
    }
}

#[test]
fn set_optional() {
    cases! {
        "a property": toggles(TS, "set_optional", "A.x", "interface A { x: 1 }", "interface A { x?: 1 }");
        "overloads": toggles(
            TS, "set_optional", "A.m",
            "interface A {\n  m(): 1;\n  m<T>(a: T): 2;\n}\n",
            "interface A {\n  m?(): 1;\n  m?<T>(a: T): 2;\n}\n",
        );
        "a parameter": toggles(TS, "set_optional", "f.b", "function f(a, b: 1) {}", "function f(a, b?: 1) {}");
        "set_optional on a bare parameter":
            TS.edits("const f = x => x;", named("set_optional", "f.x"), "const f = (x?) => x;");
        "set_optional in the place of !":
            TS.edits("class A { x!: 1; }", named("set_optional", "A.x"), "class A { x?: 1; }").says("replaces");
        "set_optional with a default":
            TS.edits("function f(a = 1) {}", named("set_optional", "f.a"), "function f(a = 1) {}").says("default");
        "set_optional before a required one":
            TS.refuses("function f(a, b) {}", named("set_optional", "f.a"), SyntaxError);
        "set_optional on a rest": TS.refuses("function f(...a) {}", named("set_optional", "f.a"), UnsupportedAction);
    }
}

#[test]
fn set_overrides() {
    cases! {
        "a method": toggles(
            TS, "set_overrides", "A.m",
            "class A extends B { protected async m() {} }",
            "class A extends B { protected override async m() {} }",
        );
        "a static field": toggles(
            TS, "set_overrides", "A.x",
            "class A extends B { static readonly x = 1; }",
            "class A extends B { static override readonly x = 1; }",
        );
        "an abstract field": toggles(
            TS, "set_overrides", "A.x",
            "abstract class A extends B { abstract x: 1; }",
            "abstract class A extends B { abstract override x: 1; }",
        );
        "set_overrides in an object":
            TS.refuses("const o = { m() {} };", named("set_overrides", "o.m"), UnsupportedAction);
    }
}

#[test]
fn set_abstract() {
    cases! {
        "a class": toggles(
            TS, "set_abstract", "A",
            "@Dec()\nexport default class A {}\n",
            "@Dec()\nexport default abstract class A {}\n",
        );
        "a method": toggles(
            TS, "set_abstract", "A.m",
            "abstract class A {\n  protected m(): void {}\n}\n",
            "abstract class A {\n  protected abstract m(): void;\n}\n",
        );
        "a field": toggles(
            TS, "set_abstract", "A.x",
            "abstract class A { readonly x: 1; }",
            "abstract class A { abstract readonly x: 1; }",
        );
        "set_abstract would drop a body": TS.refuses(
            "abstract class A { m() { /* why */ } }", named("set_abstract", "A.m"), SyntaxError,
        ).says("set_body");
        "set_abstract in a plain class": TS.refuses("class A { x: 1; }", named("set_abstract", "A.x"), SyntaxError);
        "set_abstract on a class expression":
            TS.refuses("const A = class {};", named("set_abstract", "A"), UnsupportedAction);
    }
}

#[test]
fn set_ambient() {
    cases! {
        "a variable": toggles(TS, "set_ambient", "x", "export let x: 1;\n", "export declare let x: 1;\n");
        "a namespace": toggles(TS, "set_ambient", "N", "namespace N {}\n", "declare namespace N {}\n");
        "an enum": toggles(TS, "set_ambient", "E", "const enum E { A }\n", "declare const enum E { A }\n");
        "a field": toggles(TS, "set_ambient", "A.x", "class A { private x: 1; }", "class A { declare private x: 1; }");
        "set_ambient on one of two":
            TS.edits("let a: 1, b: 2;\n", named("set_ambient", "b"), "let a: 1;\ndeclare let b: 2;\n");
        "set_ambient on a function with a body": TS.refuses("function f() {}", named("set_ambient", "f"), SyntaxError);
    }
}

#[test]
fn set_const_enum() {
    cases! {
        "an ambient enum":
            toggles(TS, "set_const_enum", "E", "export declare enum E { A }\n", "export declare const enum E { A }\n");
        "set_const_enum on a class":
            TS.refuses("class E {}", named("set_const_enum", "E"), UnsupportedAction).says("enum");
    }
}

#[test]
fn set_scope() {
    cases! {
        "set_scope adds": TS.edits(
            "class A { static async m() {} }",
            on("set_scope", "m", "private"),
            "class A { private static async m() {} }",
        );
        "set_scope changes":
            TS.edits("class A { private x = 1; }", on("set_scope", "x", "protected"), "class A { protected x = 1; }");
        "set_scope removes": TS.edits("class A { private x = 1; }", on("set_scope", "x", "none"), "class A { x = 1; }");
        "set_scope on a constructor": TS.edits(
            "class A { constructor() {} }",
            on("set_scope", "A", "private").with("target", "constructor"),
            "class A { private constructor() {} }",
        );
        "set_scope on a parameter": TS.edits(
            "class A { constructor(x) {} }", on("set_scope", "A.x", "public"), "class A { constructor(public x) {} }",
        );
        "set_scope on overloads": TS.edits(
            "class A {\n  m(): 1;\n  m() {}\n}",
            on("set_scope", "m", "private"),
            "class A {\n  private m(): 1;\n  private m() {}\n}",
        ).says("A.m#1: changed");
        "set_scope with another word":
            TS.refuses("class A { x = 1; }", on("set_scope", "x", "internal"), InvalidInput).says("protected");
        "set_scope on a #name": TS.refuses("class A { #x = 1; }", on("set_scope", "A.#x", "private"), SyntaxError);
    }
}
