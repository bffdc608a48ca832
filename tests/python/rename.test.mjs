// `rename` by Python's scopes. In each source, `§` is the old name where it must change.
import { editsOf } from "../support/edits.mjs";

const { edits, declines } = editsOf("a.py");
const rename = (name, value = "y") => ({ action: "rename", name, value });

function renames(title, name, source, ...mentions) {
  edits(title, source.replaceAll("§", "x"), rename(name), source.replaceAll("§", "y"), ...mentions);
}

renames(
  "a global, but not what hides it",
  "x",
  `__all__ = ["§"]
§ = 1  # x
def a(x=§): return x, "x", o.x, g(x=1)
def b():
    global §
    § += 1
def c():
    print(x)
    for x in z: pass
def d():
    try: pass
    except E as x: x
def e():
    with o as (p, x): x
def f():
    import x.z
    return x
def h(v):
    match v:
        case [*x]: return x
print(f"{§!r:>{§}} x", [x for x in §], lambda x: x, lambda: §)
`,
);
renames(
  "a class body is no scope for its methods",
  "x",
  "§ = 1\nclass A:\n    x = §\n    z = x, [§ for _ in x]\n    def m(self): return §\n",
);
renames(
  "nonlocal",
  "f.x",
  "def f():\n    § = 1\n    def g():\n        nonlocal §\n        § = 2\n    def h(): x = 3\n    return [(§ := i) for i in z]\nx = 0\n",
);
renames(
  "a class, in annotations and patterns too",
  "x",
  `class §: ...
def f(a: "list[§]", b: Literal["x"], c: §.Inner, d: §[1:][2]) -> Annotated[§, "x"]:
    match a:
        case §(x=1) | §.ONE: pass
def g[x](a: x): ...
`,
);
renames("a parameter and its keywords", "f.x", "def f(§): return §\nf(§=x)\ng(x=1)\npartial(f, x=1)\n", "a.py:4");
renames("a variable that is set twice", "x", "§ = 1\n§ = 2\n");
declines("two variables with one address", "def f(): x = 1\ndef f(): x = 2\n", rename("f.x"), "ambiguous_symbol");
renames("a positional-only parameter", "f.x", "def f(§, /, **k): return §\nf(1, x=2)\n");
renames(
  "a constructor's parameter",
  "A.__init__.x",
  `class A:
    def __init__(self, §): self.x = §
    @classmethod
    def of(cls): return cls(§=1)
class B(A):
    def __init__(self, x): super().__init__(§=x)
class C(A): ...
A(§=1), B(x=1), C(§=1)
`,
);
renames(
  "a method, with its overrides",
  "A.x",
  `class A:
    def §(self): return lambda: self.§()
    alias = §
    @classmethod
    def c(cls): return cls.§, A.§, A().§
    @staticmethod
    def s(other): return other.x
class B(A):
    def §(self): return super().§(), type(self).§
class Other:
    def x(self): return self.x
`,
  "a.py:7",
);
renames(
  "an attribute",
  "A.x",
  "class A:\n    __slots__ = ('§',)\n    def __init__(self, x):\n        self.§ = x\n    def m(me): return me.§, getattr(me, '§')\ngetattr(o, 'x')\n",
  "a.py:6",
);
renames("a dataclass's field", "A.x", "@dataclass\nclass A:\n    §: int\nA(§=1)\n");
renames("an overload set", "x", "@overload\ndef §(a: int): ...\ndef §(a): ...\n");
const PROPERTY = "class A:\n    @property\n    def x(self): ...\n    @x.setter\n    def x(self, v): ...\n";
edits("a property", PROPERTY, rename("A.x"), PROPERTY.replaceAll("x", "y"));
edits(
  "a fallback for an import",
  "try: from m import x\nexcept E: x = 1\n",
  rename("x"),
  "try: from m import x as y\nexcept E: y = 1\n",
);

declines("a collision", "x = 1\nimport y\n", rename("x"), "conflict", "line 2");
declines("a local would capture it", "x = 1\ndef f(y): return x\n", rename("x"), "conflict");
declines("it would capture a global", "def f(x): return y\n", rename("f.x"), "conflict");
declines("it would capture a built-in", "x = 1\nlen(a)\n", rename("x", "len"), "conflict");
declines(
  "an inherited member",
  "class A:\n    def __init__(s): s.y = 1\nclass B(A):\n    x = 1\n",
  rename("B.x"),
  "conflict",
);
declines("a name that would be mangled", "x = 1\nclass A:\n    z = x\n", rename("x", "__y"), "conflict");
declines("a keyword", "x = 1\n", rename("x", "class"), "invalid_input");
declines("a lambda", "g(lambda: 1)\n", rename("<lambda>"), "unsupported_action");
