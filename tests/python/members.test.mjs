// What the actions on classes and on the file do in Python, and what they decline.
import { editsOf } from "../support/edits.mjs";

const { edits, declines } = editsOf("a.py");
const on = (action, rest) => ({ action, name: "A", ...rest });
const M = "    def m(self):\n        pass\n";
const A = `class A:\n    x = 1\n\n${M}`;
const N = "def n(self):\n  return 1";
const GETTER = "    @property\n    def size(self):\n        return self._size\n";
const SETTER = "    @size.setter\n    def size(self, value: int):\n        self._size = value\n";

edits("add_method goes last", A, on("add_method", { newCode: N }), `${A}\n    def n(self):\n        return 1\n`);
edits(
  "add_method replaces pass",
  "class A: pass\n",
  on("add_method", { name: "A.n", target: "method", newCode: N }),
  "class A:\n    def n(self):\n        return 1\n",
);
edits(
  "add_property joins the fields",
  A,
  on("add_property", { newCode: "y: int" }),
  A.replace("1\n", "1\n    y: int\n"),
);
edits("a first field", `class A:\n${M}`, on("add_member", { newCode: "x = 1" }), A);
edits(
  "a field below a docstring",
  'class A:\n    "D"\n',
  on("add_member", { newCode: "x = 1" }),
  'class A:\n    "D"\n\n    x = 1\n',
);
declines("a member twice", A, on("add_method", { newCode: "def m(self): ..." }), "conflict");
declines("not a member", A, on("add_method", { newCode: "n() { return 1 }" }), "syntax_error");
declines("a function has no members", "def A(): ...\n", on("add_method", { newCode: N }), "unsupported_action");
edits("remove_method", A, on("remove_method", { value: "m" }), "class A:\n    x = 1\n");
edits("remove_member", A, on("remove_member", { name: "A.x" }), `class A:\n${M}`);
edits(
  "remove_property takes both accessors",
  `class A:\n${GETTER}\n${SETTER}`,
  on("remove_property", { value: "size" }),
  "class A:\n    pass\n",
);
declines("no such method", A, on("remove_method", { value: "x" }), "symbol_not_found", "m");

const INIT = "class A:\n    x = 1\n\n    def __init__(self):\n        self.y = 2\n\n";
edits("a constructor from its body", A, on("add_constructor", { newCode: "self.y = 2" }), INIT + M);
edits(
  "a constructor in place",
  INIT + M,
  on("add_constructor", { newCode: "def __init__(self, y):\n    self.y = y" }),
  INIT.replace("self)", "self, y)").replace("2", "y") + M,
);
edits(
  "an attribute's type",
  INIT + M,
  on("set_type", { name: "A.y", value: "int" }),
  INIT.replace("y =", "y: int =") + M,
);
edits("a getter from its name", A, on("add_getter", { value: "size" }), `${A}\n${GETTER}`);
edits(
  "a getter from a def",
  A,
  on("add_getter", { newCode: "def size(self):\n    return self._size" }),
  `${A}\n${GETTER}`,
);
edits(
  "a setter follows its getter",
  `class A:\n${GETTER}\n${M}`,
  on("add_setter", { value: "size", newCode: "value: int" }),
  `class A:\n${GETTER}\n${SETTER}\n${M}`,
);
declines("a setter needs a getter", A, on("add_setter", { value: "size" }), "unsupported_action", "add_getter");

function bases(action, before, value, after) {
  edits(`${action} ${value} on ${before}`, `class A${before}: ...\n`, on(action, { value }), `class A${after}: ...\n`);
}
bases("set_extends", "", "B", "(B)");
bases("set_extends", "(B, C, metaclass=M)", "D[int, str]", "(D[int, str], metaclass=M)");
bases("add_extends", "(B, metaclass=M)", "B, C", "(B, C, metaclass=M)");
bases("remove_extends", "(B[T])", "B", "");
bases("remove_extends", "(B, C)", "B", "(C)");
declines("no such base", "class A(B): ...\n", on("remove_extends", { value: "C" }), "symbol_not_found");

const F = "def f():\n    pass\n";
const MAIN = 'if __name__ == "__main__":\n    f()\n';
edits("add_function", "x = 1", { action: "add_function", newCode: F }, `x = 1\n\n\n${F.trimEnd()}`);
edits("add_function to an empty file", "", { action: "add_function", newCode: F }, F);
edits(
  "add_function before the main guard",
  `x = 1\n\n${MAIN}`,
  { action: "add_function", newCode: F },
  `x = 1\n\n\n${F}\n\n${MAIN}`,
);
edits("add_class", F, { action: "add_class", newCode: "class B: ..." }, `${F}\n\nclass B: ...\n`);
edits("add_variable", "x = 1\n", { action: "add_variable", newCode: "y = 2" }, "x = 1\ny = 2\n");
declines("a function twice", F, { action: "add_function", newCode: F }, "conflict");
const TOP = '#!/usr/bin/env python\n"""Doc."""\n\nfrom __future__ import annotations\n';
const text = (rest) => ({ action: "insert_text", newCode: "y = 2", ...rest });
edits("the top is below the preamble", `${TOP}\nx = 1\n`, text({ index: 0 }), `${TOP}\ny = 2\n\nx = 1\n`);
edits("after the imports", `import a\n\n\n${F}`, text({ value: "after-imports" }), `import a\n\ny = 2\n\n\n${F}`);
edits("before __all__", "__all__ = []\n", text({ value: "before-exports" }), "y = 2\n__all__ = []\n");
declines("insert_text needs a place", F, text(), "invalid_input");

const add = (value, newCode, name) => ({ action: "add_import", value, newCode, name });
edits("an import below the preamble", `${TOP}\n\n${F}`, add("os"), `${TOP}import os\n\n\n${F}`);
edits("an import below a docstring", '"""Doc."""\nx = 1\n', add("os.path"), '"""Doc."""\n\nimport os.path\n\nx = 1\n');
edits("a first import", F, add("numpy", undefined, "np"), `import numpy as np\n\n\n${F}`);
edits("an import below a shebang", "#!/bin/python\nx = 1\n", add("os"), "#!/bin/python\nimport os\n\nx = 1\n");
edits(
  "__future__ goes first",
  "import a\n",
  add("__future__", "annotations"),
  "from __future__ import annotations\nimport a\n",
);
edits("names merge", "from .m import a  # why\n", add(".m", "a, b as c"), "from .m import a, b as c  # why\n");
edits("names merge a line each", "from m import (\n    a,\n)\n", add("m", "b"), "from m import (\n    a,\n    b,\n)\n");
edits("nothing merges with a star", "from m import *\n", add("m", "b"), "from m import *\nfrom m import b\n");
edits("an import that is there", "import a, b\n", add("b"), "import a, b\n");
edits("a submodule", "import a.b\n", add("a.c"), "import a.b\nimport a.c\n");
declines("an import would hide a name", F, add("m", "f"), "conflict");
declines("a path is no module", F, add("./m"), "invalid_input");
declines("names are only names", F, add("m", "a; import b"), "invalid_input");
const drop = (value, name) => ({ action: name ? "remove_named_import" : "remove_import", value, name });
edits("remove_import", "import a, m\nfrom m import b, c\n\nb()\n", drop("m"), "import a\n\nb()\n", "still used");
edits("remove_import leaves pass", "if a:\n    import m\n", drop("m"), "if a:\n    pass\n");
edits("remove_named_import", "from m import a as b, c\n", drop("m", "b"), "from m import c\n");
edits("the last name takes the statement", "from m import (a)\nx = 1\n", drop("m", "a"), "x = 1\n");
declines("no such import", "import a\n", drop("m"), "symbol_not_found", "a");
edits(
  "set_module_specifier",
  "from m import a, b\nimport m as n\nimport m.k\n",
  { action: "set_module_specifier", value: "m", newCode: "p.q" },
  "from p.q import a, b\nimport p.q as n\nimport m.k\n",
);
