// What each action does to Python's symbols, and what it declines.
import { editsOf } from "../support/edits.mjs";

const { edits, declines } = editsOf("a.py");
const on = (action, name, rest) => ({ action, name, ...rest });
const body = (newCode, name = "f") => on("set_body", name, { newCode });
const F = "def f(a):\n    return a\n";
const DOC = 'def f(a):\n    """Doc.\n\n    More.\n    """\n    return a\n';
const HEAD = 'def f(a):\n    """Doc.\n\n    More.\n    """\n';

edits("set_body keeps the docstring", DOC, body("return 1"), `${HEAD}    return 1\n`);
edits("set_body takes a new docstring", DOC, body('"New."\nreturn 1'), 'def f(a):\n    "New."\n    return 1\n');
edits("a string that is used is no docstring", DOC, body('"a".join(a)'), `${HEAD}    "a".join(a)\n`);
edits("an empty body gets pass", F, body(""), "def f(a):\n    pass\n");
edits("a body of comments gets pass", F, body("# later"), "def f(a):\n    # later\n    pass\n");
edits("a docstring is body enough", DOC, body(""), HEAD);
edits("a docstring alone gets a body", HEAD, body("return 1"), `${HEAD}    return 1\n`);
edits("a one-line def stays one", "def f(): return 1  # why\n", body("return 2"), "def f(): return 2  # why\n");
edits("a one-line def opens up", "def f(): ...  # noqa\n", body("if a: b"), "def f():  # noqa\n    if a: b\n");
edits("a one-line docstring stays", 'def f(): "Doc."; x\n', body("y"), 'def f():\n    "Doc."\n    y\n');
edits(
  "comments in the body go, and those of the header and the next symbol stay",
  "def f():  # noqa\n    # old\n    x = 1\n    # end\n\n# next\ny = 1\n",
  body("# new\nreturn 2  # two"),
  "def f():  # noqa\n    # new\n    return 2  # two\n\n# next\ny = 1\n",
);
edits(
  "the same code keeps its comments",
  "def f():\n    # a\n    x\n",
  body("x"),
  "def f():\n    # a\n    x\n",
  "stay",
);
edits(
  "new code takes the file's tabs and line ending, but not inside a string",
  "class A:\r\n\tdef f(self):\r\n\t\tpass",
  body('  if a:\n    s = """x\n  y\n"""\n  else:\n    g(\n      1,\n    )'),
  'class A:\r\n\tdef f(self):\r\n\t\tif a:\r\n\t\t\ts = """x\r\n  y\r\n"""\r\n\t\telse:\r\n\t\t\tg(\r\n\t\t\t\t1,\r\n\t\t\t)',
);
edits("tabs become spaces", F, body("if a:\n\tb\n\t# c\nd"), "def f(a):\n    if a:\n        b\n        # c\n    d\n");
edits("a lambda's body", "f = lambda a: a\n", body("return a + 1"), "f = lambda a: a + 1\n");
declines("a lambda takes no statements", "f = lambda a: a\n", body("a\nb"), "unsupported_action");
declines("a lambda's body is whole", "g(lambda: a)\n", body("1, 2", "<lambda>"), "syntax_error");
declines("a class has no function body", "class f: pass\n", body("x"), "unsupported_action");
declines("an unexpected indent", F, body("x = 1\n    y = 2"), "syntax_error", "unexpected indent");
declines("a body cannot leave its function", F, body("    x = 1\ndef g(): pass"), "syntax_error");
declines("a missing block", F, body("if a:\nb"), "syntax_error", "indented block");

const statement = (action, rest) => on(`${action}_statement`, "f", rest);
edits("add_statement warns", F, statement("add", { newCode: "g()" }), `${F}    g()\n`, "unreachable");
edits("add_statement replaces pass", "def f(): pass\n", statement("add", { newCode: "g()" }), "def f():\n    g()\n");
edits(
  "add_statement goes below closing comments",
  "def f():\n    if a:\n        b\n        # c\nx = 1\n",
  statement("add", { newCode: "g()" }),
  "def f():\n    if a:\n        b\n        # c\n    g()\nx = 1\n",
);
edits("index 0 is below the docstring", DOC, statement("insert", { newCode: "g()" }), `${HEAD}    g()\n    return a\n`);
edits(
  "insert_statement splits a line",
  "def f(): a; b\n",
  statement("insert", { newCode: "if c:\n  d", index: -1 }),
  "def f():\n    a\n    if c:\n        d\n    b\n",
);
declines(
  "no clause for another statement",
  "def f():\n    if a: b\n",
  statement("add", { newCode: "else: c" }),
  "syntax_error",
);
edits("remove_statement leaves pass", F, statement("remove"), "def f(a):\n    pass\n");
edits("remove_statement spares the docstring", DOC, statement("remove"), HEAD);
edits("remove_statement in a line", "def f(): a; b; c\n", statement("remove", { index: 1 }), "def f(): a; c\n");
edits("remove_statement at a line's end", "def f(): a; b\n", statement("remove", { index: -1 }), "def f(): a\n");
declines("remove_statement out of range", F, statement("remove", { index: 1 }), "invalid_input");

const replace = (newCode, name = "f") => on("replace", name, { newCode });
const DECORATED = "# About.\n@cache\ndef f():\n    return 1  # one\n";
edits(
  "replace keeps the head",
  DECORATED,
  replace("def g():\n  return 2"),
  "# About.\n@cache\ndef g():\n    return 2\n",
);
edits("replace brings a head", DECORATED, replace("# New.\n@b\ndef f(): ..."), "# New.\n@b\ndef f(): ...\n");
edits(
  "replace keeps the head on the heir",
  DECORATED,
  replace("def h(): ...\n\n\ndef f(): h()"),
  "def h(): ...\n\n\n# About.\n@cache\ndef f(): h()\n",
);
edits("replace keeps the docstring", DOC, replace("def f(a):\n    return 2"), `${HEAD}    return 2\n`, "docstring");
edits("replace opens a line for the docstring", DOC, replace("def f(a): return 2"), `${HEAD}    return 2\n`);
edits("replace a variable", "X = 1  # why\n", replace("X: int = 2", "X"), "X: int = 2  # why\n");
edits("replace a value", "f = lambda: 1\n", replace("lambda a=1: 2"), "f = lambda a=1: 2\n");
edits("replace a parameter", F, replace("a: int = 1", "f.a"), "def f(a: int = 1):\n    return a\n");
declines("replace spares other names", "a, b = 1, 2\n", replace("a = 1", "a"), "unsupported_action");

const NESTED = "def f():\n    if a:\n        b()\n    c()\n";
const inBody = (value, newCode) => on("replace_in_body", "f", { value, newCode });
const GUARDED = "def f():\n    if a:\n        if x:\n            b()\n    c()\n";
edits("a fragment from the margin", NESTED, inBody("b()", "if x:\n    b()"), GUARDED);
edits("a fragment with the file's indentation", NESTED, inBody("b()", "if x:\n            b()"), GUARDED);
edits(
  "a fragment with its first indentation",
  NESTED,
  inBody("        b()", "        if x:\n            b()"),
  GUARDED,
);
edits(
  "a fragment that leaves its block",
  NESTED,
  inBody("b()\n    c()", "b()\n    else:\n        c()"),
  "def f():\n    if a:\n        b()\n    else:\n        c()\n",
);
edits("a line moves into a block", NESTED, inBody("    c()", "        c()"), NESTED.replace("    c", "        c"));
edits(
  "a match ignoring layout",
  NESTED,
  inBody("if a:\n  b( )", "if z:\n  y()"),
  "def f():\n    if z:\n        y()\n    c()\n",
);
declines("a fragment cannot leave its function", NESTED, inBody("    c()", "    c()\nd()"), "syntax_error");
edits("a fragment may remove the last line", NESTED, inBody("c()", ""), NESTED.replace("    c()\n", ""));
edits("a fragment in a closing comment", `${F}    # end\n`, inBody("# end", "g()"), `${F}    g()\n`);
edits(
  "a header that lost its indentation",
  F,
  replace("def f():\n        if a:\n            b"),
  "def f():\n    if a:\n        b\n",
);
edits(
  "a parameter that is assigned is still the parameter",
  "def f(a):\n    a = 1\n",
  on("set_type", "f.a", { value: "int" }),
  "def f(a: int):\n    a = 1\n",
);
declines("blocks are no layout", NESTED, inBody("b()\nc()", "d()\ne()"), "no_match");
declines("a fragment with a wrong indent", NESTED, inBody("c()", "c()\n      d()"), "syntax_error");
declines("a fragment that empties a block", NESTED, inBody("b()", ""), "syntax_error");

const G = "def g():\n    pass";
edits("insert_after", `${F}    # end\n`, on("insert_after", "f", { newCode: G }), `${F}    # end\n\n\n${G}\n`);
edits("insert_before", DECORATED, on("insert_before", "f", { newCode: G }), `${G}\n\n\n${DECORATED}`);
edits(
  "a def between variables",
  "a = 1\nb = 2\n",
  on("insert_after", "a", { newCode: G }),
  `a = 1\n\n\n${G}\n\n\nb = 2\n`,
);
edits(
  "a variable between variables",
  "a = 1\nb = 2\n",
  on("insert_before", "b", { newCode: "c = 3" }),
  "a = 1\nc = 3\nb = 2\n",
);
declines("insert_before takes whole statements", F, on("insert_before", "f", { newCode: "@cache" }), "syntax_error");
edits("remove leaves pass", "class A:\n    # c\n    def f(self): ...\n", on("remove", "f"), "class A:\n    pass\n");
edits("remove takes closing comments", `x = 1\n\n\n${F}    # end\n`, on("remove", "f"), "x = 1\n");
edits("remove takes one of a chain", "a = b = 1\n", on("remove", "a"), "b = 1\n");
declines("remove spares other names", "a, b = g()\n", on("remove", "a"), "unsupported_action");
const OVERLOADS = "@overload\ndef f(a: int): ...\n@overload\ndef f(a: str): ...\ndef f(a): return a\n";
edits("remove takes an overload set", `${OVERLOADS}\nx = 1\n`, on("remove", "f"), "x = 1\n");

function signature(title, before, operation, after, ...mentions) {
  edits(title, `def f${before}: ...\n`, { name: "f", ...operation }, `def f${after}: ...\n`, ...mentions);
}
const add = (value, index) => ({ action: "add_parameter", name: "f", value, index });
const drop = (value) => ({ action: "remove_parameter", name: "f", value });
signature("a first parameter", "()", add("a: dict[str, int] = {'a': 1}"), "(a: dict[str, int] = {'a': 1})");
signature("before the rest", "(a, *r, **k)", add("b"), "(a, b, *r, **k)");
signature("among the keyword-only", "(a, *, c=1, **k)", add("b"), "(a, *, c=1, b, **k)");
signature("**kwargs goes last", "(a, *r)", add("**k"), "(a, *r, **k)");
signature("*args takes the place of *", "(a, *, b)", add("*r"), "(a, *r, b)");
signature("a mark", "(a, b)", add("/", 1), "(a, /, b)");
signature("a mark and a name", "(a)", add("*, b=1"), "(a, *, b=1)");
signature("a line each", "(\n    a,  # why\n)", add("b"), "(\n    a,  # why\n    b,\n)");
edits("a lambda's first parameter", "f = lambda: 1\n", add("a"), "f = lambda a: 1\n");
edits("each overload", OVERLOADS, add("b=1"), OVERLOADS.replaceAll("):", ", b=1):"), "f#1: added");
declines("a parameter twice", F, add("*a"), "conflict");
declines("no default after a default", "def f(a=1): ...\n", add("b"), "syntax_error", "default");
declines("a parameter is whole", F, add("b): pass\ndef g(c"), "syntax_error");
signature("a lone * goes too", "(a, *, b, **k)", drop("b"), "(a, **k)");
signature("a lone / goes too", "(a, /, b)", drop("a"), "(b)");
signature("keyword-only stays so", "(*r, b)", drop("*r"), "(*, b)");
edits("a lambda's last parameter", "f = lambda a: 1\n", drop("a"), "f = lambda: 1\n");
edits("a parameter still in use", F, drop("a"), "def f():\n    return a\n", "still used");
declines("no such parameter", F, drop("z"), "symbol_not_found", "a");

signature("a new return type", "()", { action: "set_return_type", value: "int | None" }, "() -> int | None");
signature("another return type", "() -> a", { action: "set_return_type", value: "-> b" }, "() -> b");
signature("a parameter's type", "(a=1)", on("set_type", "f.a", { value: "int" }), "(a: int = 1)");
signature("the type of *args", "(*a)", on("set_type", "f.a", { value: "int" }), "(*a: int)");
signature("a default", "(a)", on("set_initializer", "f.a", { value: "1" }), "(a=1)");
signature("no default", "(a: int = 1)", on("remove_initializer", "f.a"), "(a: int)");
declines("a default is whole", F, on("set_initializer", "f.a", { value: "1, b=2" }), "syntax_error");
edits("a variable's type", "x = []\n", on("set_type", "x", { value: "list[int]" }), "x: list[int] = []\n");
edits("an alias", "type T = int\n", on("set_type", "T", { value: "str" }), "type T = str\n");
edits(
  "a field's value",
  "class A:\n    x: int\n",
  on("set_initializer", "A.x", { value: "1" }),
  "class A:\n    x: int = 1\n",
);
declines("a value is whole", "x = 1\n", on("set_initializer", "x", { value: "2; y = 3" }), "syntax_error");
declines("a name alone declares nothing", "x = 1\n", on("remove_initializer", "x"), "unsupported_action");

edits("async on", DECORATED, on("set_async", "f"), DECORATED.replace("def", "async def"));
edits("async off", `async ${F}`, on("set_async", "f", { value: "false" }), F);
declines("async is needed", "async def f():\n    await a\n", on("set_async", "f", { value: "false" }), "syntax_error");
edits("add_decorator", DECORATED, on("add_decorator", "f", { value: "@b(1)" }), DECORATED.replace("def", "@b(1)\ndef"));
edits(
  "classmethod is outermost",
  `@a\n${F}`,
  on("add_decorator", "f", { value: "classmethod" }),
  `@classmethod\n@a\n${F}`,
);
edits("remove_decorator", `@app.get("/")\n@b\n${F}`, on("remove_decorator", "f", { value: "app.get" }), `@b\n${F}`);
declines("which decorator", `@a(1)\n@a(2)\n${F}`, on("remove_decorator", "f", { value: "a" }), "ambiguous_match");
declines("no such decorator", F, on("remove_decorator", "f", { value: "a" }), "symbol_not_found");

const doc = (newCode, name = "f") => on("add_jsdoc", name, { newCode });
edits("a docstring from text", F, doc("Doc.\n\nMore."), DOC);
edits("a docstring from a literal", F, doc('"""Doc.\n\nMore.\n"""'), DOC);
edits("a docstring from a comment", F, doc("/**\n * Doc.\n *\n * More.\n */"), DOC);
edits(
  "a docstring is escaped",
  DOC,
  doc('C:\\new """ "x"'),
  'def f(a):\n    """C:\\\\new \\"\\"\\" "x\\""""\n    return a\n',
);
edits("a docstring in a one-line def", "def f(): x\n", doc("Doc."), 'def f():\n    """Doc."""\n    x\n');
edits("a class's docstring", "class A:\n    x = 1\n", doc("Doc.", "A"), 'class A:\n    """Doc."""\n\n    x = 1\n');
edits("remove_jsdoc", DOC, on("remove_jsdoc", "f"), F);
edits("remove_jsdoc leaves pass", HEAD, on("remove_jsdoc", "f"), "def f(a):\n    pass\n");
declines("a variable has no docstring", "f = 1\n", doc("Doc."), "unsupported_action");

for (const action of ["set_export", "set_readonly", "add_interface", "extract_interface", "rename_global", "move"]) {
  declines(`${action} has no meaning`, F, on(action, "f", { value: "b.py", newCode: "x" }), "unsupported_action");
}
