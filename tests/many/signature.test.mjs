// `change_signature`.
import { edits, refuses } from "./support.mjs";

const signature = (name, newCode, more) => ({ action: "change_signature", name, newCode, ...more });

edits("layout and comments go with their arguments", signature("f", "b: B, a: A"), {
  "a.ts":
    "function f(\n  «a: A, // first\n  b: B,→b: B,\n  a: A, // first»\n) {}\nf(\n  «1, // one\n  2,→2,\n  1, // one»\n);\nf(«/* x */ 1, 2→2, /* x */ 1»);",
});
edits("a rest parameter stays last", signature("f", "b, a = 1, ...rest"), {
  "a.js":
    "const f = («a = 1, b→b, a = 1», ...rest) => a;\nf(«1, 2→2, 1», 3, ...more);\nf(«5→undefined, 5»);\nf.call(self, «1, 2→2, 1»);",
});
edits("an optional parameter at the end concerns no use", signature("f", "a, b = 1"), {
  "a.js": "const f = «a→(a, b = 1)» => a;\nf(...x);\nall.forEach(f);",
});
edits(
  "a callback and `arguments` are left",
  signature("f", "b, a"),
  { "a.js": "function f(«a, b→b, a») {\n  return arguments[0];\n}\nall.map(f);" },
  { left: ["a.js:2", "a.js:4"] },
);
edits(
  "an object is taken apart",
  signature("f", "a, b = 2"),
  { "a.js": "function f(«{ a, b = 2 }→a, b = 2») {}\nf(«{ b: 3, a }→a, 3»);\nf(«{ a: 1 }→1»);\nf(options);" },
  { left: ["a.js:4"] },
);
edits("one new value needs no name", signature("f", "a, b", { value: "[1, 2]" }), {
  "a.js": "function f(a«→, b») {}\nf(0«→, [1, 2]»);",
});
edits(
  "a value that a caller does not import is named",
  signature("f", "a, unit", { value: "unit: KG" }),
  {
    "a.js": "export const KG = 1;\nexport function f(a«→, unit») {}",
    "b.js": 'import { f } from "./a.js";\nf(0«→, KG»);',
  },
  { left: ["b.js:2"] },
);
edits(
  "overrides keep their own names, and signatures get no default",
  signature("Disk.put", "size: number, key: string, force = false"),
  {
    "a.ts": [
      "interface Sink { put(«key: string, size: number→size: number, key: string, force?: boolean»): void }",
      "class Disk implements Sink { put(«key: string, size: number→size: number, key: string, force = false») {} }",
      "class Slow extends Disk { put(«k: string, n: number→n: number, k: string, force = false») { super.put(«k, n→n, k»); } }",
      "const quiet: Sink = { put: («k→size: number, k») => {} };",
    ].join("\n"),
  },
);
const UNKNOWN = (call) => ({
  "a.js": "export class A { run(«a, b→b, a») {} }",
  "b.js": `export const go = (x) => x.run(${call});`,
});
edits("a call on an unknown object is left", signature("A.run", "b, a"), UNKNOWN("1, 2"), { left: ["b.js:1"] });
edits(
  "or changed, if that is asked for",
  signature("A.run", "b, a", { include_uncertain: true }),
  UNKNOWN("«1, 2→2, 1»"),
);
edits("a class stands for its constructor", signature("A", "b, a"), {
  "a.ts":
    "export class A {\n  constructor(«a, b→b, a») {}\n  static make(): A { return new this(«1, 2→2, 1»); }\n}\nconst is = x instanceof A;",
});
edits(
  "arguments that act are named if they change places",
  signature("f", "b, a"),
  { "a.js": "function f(«a, b→b, a») {}\nf(«g(), h()→h(), g()»);" },
  { warns: "another order" },
);
refuses(
  "overloads",
  "ast_edit",
  signature("f", "b"),
  { "a.ts": "function f(a: 1);\nfunction f(a: 2);\nfunction f(a) {}" },
  "unsupported_action",
  "overloads",
);
refuses("a list that is none", "ast_edit", signature("f", "a) {} g(b"), { "a.js": "function f(a) {}" }, "syntax_error");

edits(
  "Python: keywords stay, and a gap makes more",
  signature("f", "b, c=3, a=1"),
  {
    "m.py": "def f(«a=1, b=2, c=3→b, c=3, a=1»): ...",
    "use.py":
      "import m\nfrom m import f as g\n\nm.f(«7, 8→8, a=7»)\ng(«7, c=9→2, a=7, c=9»)\ng(«1, 2, 3→2, 3, 1»)\ng(*args)",
  },
  { left: ["use.py:7"] },
);
edits("Python: a star makes keywords", signature("f", "a, *, b, c=0"), {
  "m.py": "def f(a, «→*, »b, c=0): ...\nf(1, «2, 3→b=2, c=3»)\nf(1, b=2, **more)",
});
edits(
  "Python: methods, overrides and explicit receivers",
  signature("A.run", "self, b, a"),
  {
    "a.py": "class A:\n    def run(self, «a, b→b, a»): ...",
    "b.py":
      "from a import A\n\nclass B(A):\n    def run(self, «x, y→y, x»):\n        super().run(«x, y→y, x»)\n        A.run(self, «x, y→y, x»)\n\ndef go(b: B | None, other):\n    b.run(«1, 2→2, 1»)\n    other.run(1, 2)",
  },
  { left: ["b.py:10"] },
);
edits("Python: constructors", signature("A.__init__", "self, b, a"), {
  "a.py":
    "class A:\n    def __init__(self, «a, b→b, a»): ...\n    @classmethod\n    def make(cls) -> 'A':\n        return cls(«1, 2→2, 1»)",
  "b.py":
    "from a import A\n\nclass Heir(A): ...\nclass Own(A):\n    def __init__(self, x):\n        super().__init__(«x, 0→0, x»)\n\nHeir(«1, 2→2, 1»), Own(1), isinstance(x, A)",
});
refuses(
  "Python: a method keeps its receiver",
  "ast_edit",
  signature("A.run", "a"),
  { "a.py": "class A:\n    def run(self, a): ..." },
  "invalid_input",
  "self",
);
