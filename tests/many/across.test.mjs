// Renames and moves across files in Python, and the honest ending of a rename in any language.
import { edits, refuses } from "./support.mjs";

const rename = (name, value, more) => ({ action: "rename_global", name, value, ...more });

edits(
  "strings that are looked up, stubs and local imports",
  rename("load", "read"),
  {
    "p/__init__.py": "",
    "p/io.py": "def «load→read»(): ...",
    "p/io.pyi": "def «load→read»() -> None: ...",
    "t.py":
      'from p import io\n\npatch("p.io.«load→read»")\npatch.object(io, "«load→read»")\ndef f(load):\n    return load\ndef g():\n    from p.io import «load→read»\n    «load→read»()\nENTRY = "p.io:load"',
  },
  { left: ["t.py:10"] },
);
edits("the later star wins, and `__all__` limits one", rename("a.py:f", "g"), {
  "a.py": "def «f→g»(): ...",
  "b.py": "def f(): ...",
  "c.py": "__all__ = []\ndef f(): ...",
  "one.py": "from b import *\nfrom a import *\nfrom c import *\n«f→g»()",
  "two.py": "from a import *\nfrom b import *\nf()",
});
edits("a fallback import keeps its variable", rename("a.py:f", "g"), {
  "a.py": "def «f→g»(): ...",
  "one.py": "try:\n    from a import «f→g»\nexcept ImportError:\n    from slow import f«→ as g»\n«f→g»()",
  "two.py": "from a import «→g as »f\n\ndef f(): ...",
});
edits("members follow annotations, attributes and dataclass keywords", rename("Cart.total", "sum"), {
  "cart.py": "@dataclass\nclass Cart:\n    «total→sum»: int",
  "use.py":
    'from cart import Cart\n\ndef make() -> "Cart":\n    return Cart(«total→sum»=1)\nclass Till:\n    def __init__(self):\n        self.cart = make()\n    def due(self, text: str):\n        return self.cart.«total→sum», text.total',
});
refuses(
  "a subclass elsewhere has the name",
  "ast_edit",
  rename("A.f", "g"),
  { "a.py": "class A:\n    def f(self): ...", "b.py": "from a import A\nclass B(A):\n    def g(self): ..." },
  "conflict",
  "b.py:3",
);
refuses(
  "a star would hide it",
  "ast_edit",
  rename("f", "_f"),
  { "a.py": "def f(): ...", "b.py": "from a import *\nf()" },
  "conflict",
  "underscore",
);

edits(
  "a move reaches attributes and stars, and brings what types need",
  { action: "move", name: "f", value: "p/b.py" },
  {
    "p/__init__.py": "",
    "p/t.py": "class T: ...",
    "p/a.py":
      "from __future__ import annotations\nfrom typing import TYPE_CHECKING\n\nif TYPE_CHECKING:\n    from .t import T\n\nX: T\nY = 1«\n\n\ndef f(t: T): ...→»",
    "«→p/b.py»":
      "from __future__ import annotations\nfrom typing import TYPE_CHECKING\n\nif TYPE_CHECKING:\n    from .t import T\n\n\ndef f(t: T): ...",
    "one.py": "from p import a«→\nfrom p.b import f»\n\n«a.→»f(a.Y)",
    "two.py": "from p.a import *«→\nfrom p.b import f»\n\nf(1)",
  },
);
refuses(
  "a move away from a rebound variable",
  "ast_edit",
  { action: "move", name: "get", value: "b.py" },
  { "a.py": "N = 0\ndef bump():\n    global N\n    N += 1\ndef get():\n    return N" },
  "conflict",
  "global",
);

const MEMBER = (use) => ({
  "a.ts": "export class A { «run→go»() {} }",
  "b.ts": `export const f = (x: any) => x.${use}();`,
});
edits("a member rename that may leave a use says so first", rename("A.run", "go"), MEMBER("run"), {
  left: ["b.ts:1"],
  complete: false,
});
edits("and changes it if asked", rename("A.run", "go", { include_uncertain: true }), MEMBER("«run→go»"), {
  complete: true,
});

const GO = {
  "a.go": "package a\nfunc «Total→Sum»() {}",
  "b.go": "package a\nfunc f() { «Total→Sum»() }\nfunc g(Total int) {}",
};
refuses(
  "elsewhere a rename needs consent",
  "ast_edit",
  rename("Total", "Sum"),
  GO,
  "unsupported_action",
  "b.go:2",
  "include_uncertain",
);
edits("and then goes by name", rename("Total", "Sum", { include_uncertain: true }), GO);
