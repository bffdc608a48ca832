use super::{DECORATED, F, OVERLOADS};
use crate::testing::*;

/// The operation turns what stands between `def f` and the colon from `before` into `after`.
#[track_caller]
fn signature(before: &str, operation: Value, after: &str) {
    PY.edits(&format!("def f{before}: ...\n"), operation, &format!("def f{after}: ...\n"));
}

#[test]
fn parameters() {
    let add = |code| on("add_parameter", "f", code);
    let drop = |name| on("remove_parameter", "f", name);
    cases! {
        "a first parameter": signature("()", add("a: dict[str, int] = {'a': 1}"), "(a: dict[str, int] = {'a': 1})");
        "before the rest": signature("(a, *r, **k)", add("b"), "(a, b, *r, **k)");
        "among the keyword-only": signature("(a, *, c=1, **k)", add("b"), "(a, *, c=1, b, **k)");
        "**kwargs goes last": signature("(a, *r)", add("**k"), "(a, *r, **k)");
        "*args takes the place of *": signature("(a, *, b)", add("*r"), "(a, *r, b)");
        "a mark": signature("(a, b)", at(1, add("/")), "(a, /, b)");
        "a mark and a name": signature("(a)", add("*, b=1"), "(a, *, b=1)");
        "a line each": signature("(\n    a,  # why\n)", add("b"), "(\n    a,  # why\n    b,\n)");
        "a lambda's first parameter": PY.edits("f = lambda: 1\n", add("a"), "f = lambda a: 1\n");
        "each overload": PY.edits(OVERLOADS, add("b=1"), &OVERLOADS.replace("):", ", b=1):")).says("f#1: added");
        "a parameter twice": PY.refuses(F, add("*a"), Conflict);
        "no default after a default": PY.refuses("def f(a=1): ...\n", add("b"), SyntaxError).says("default");
        "a parameter is whole": PY.refuses(F, add("b): pass\ndef g(c"), SyntaxError);
        "a lone * goes too": signature("(a, *, b, **k)", drop("b"), "(a, **k)");
        "a lone / goes too": signature("(a, /, b)", drop("a"), "(b)");
        "keyword-only stays so": signature("(*r, b)", drop("*r"), "(*, b)");
        "a lambda's last parameter": PY.edits("f = lambda a: 1\n", drop("a"), "f = lambda: 1\n");
        "a parameter still in use": PY.edits(F, drop("a"), "def f():\n    return a\n").says("still used");
        "no such parameter": PY.refuses(F, drop("z"), SymbolNotFound).says("a");
    }
}

#[test]
fn types_and_values() {
    cases! {
        "a new return type": signature("()", on("set_return_type", "f", "int | None"), "() -> int | None");
        "another return type": signature("() -> a", on("set_return_type", "f", "-> b"), "() -> b");
        "a parameter's type": signature("(a=1)", on("set_type", "f.a", "int"), "(a: int = 1)");
        "the type of *args": signature("(*a)", on("set_type", "f.a", "int"), "(*a: int)");
        "a default": signature("(a)", on("set_initializer", "f.a", "1"), "(a=1)");
        "no default": signature("(a: int = 1)", named("remove_initializer", "f.a"), "(a: int)");
        "a default is whole": PY.refuses(F, on("set_initializer", "f.a", "1, b=2"), SyntaxError);
        "a variable's type": PY.edits("x = []\n", on("set_type", "x", "list[int]"), "x: list[int] = []\n");
        "an alias": PY.edits("type T = int\n", on("set_type", "T", "str"), "type T = str\n");
        "a field's value":
            PY.edits("class A:\n    x: int\n", on("set_initializer", "A.x", "1"), "class A:\n    x: int = 1\n");
        "a value is whole": PY.refuses("x = 1\n", on("set_initializer", "x", "2; y = 3"), SyntaxError);
        "a name alone declares nothing": PY.refuses("x = 1\n", named("remove_initializer", "x"), UnsupportedAction);
        "a parameter that is assigned is still the parameter":
            PY.edits("def f(a):\n    a = 1\n", on("set_type", "f.a", "int"), "def f(a: int):\n    a = 1\n");
    }
}

#[test]
fn set_async() {
    cases! {
        "async on": PY.edits(DECORATED, named("set_async", "f"), &DECORATED.replacen("def", "async def", 1));
        "async off": PY.edits(&format!("async {F}"), on("set_async", "f", "false"), F);
        "async is needed": PY.refuses("async def f():\n    await a\n", on("set_async", "f", "false"), SyntaxError);
    }
}

#[test]
fn decorators() {
    cases! {
        "add_decorator":
            PY.edits(DECORATED, on("add_decorator", "f", "@b(1)"), &DECORATED.replacen("def", "@b(1)\ndef", 1));
        "classmethod is outermost":
            PY.edits(&format!("@a\n{F}"), on("add_decorator", "f", "classmethod"), &format!("@classmethod\n@a\n{F}"));
        "remove_decorator":
            PY.edits(&format!("@app.get(\"/\")\n@b\n{F}"), on("remove_decorator", "f", "app.get"), &format!("@b\n{F}"));
        "which decorator": PY.refuses(&format!("@a(1)\n@a(2)\n{F}"), on("remove_decorator", "f", "a"), AmbiguousMatch);
        "no such decorator": PY.refuses(F, on("remove_decorator", "f", "a"), SymbolNotFound);
    }
}
