import { editsOf } from "../support/edits.mjs";
import { changes, renames } from "./projects.mjs";

const { edits, declines } = editsOf("a.ts");
const rename = (name, value, target) => ({ action: "rename", name, value, target });
const inFile = (title, text, old, name = old, warnings = [], path = "a.ts") =>
  renames(title, { [path]: text }, { old, name, action: "rename" }, warnings);

inFile("overloads", "function §(a: string): void;\nfunction §(a: any) {}\n§(''); // pad\n", "pad");
inFile("a type and a value of one name", "type § = 1;\nconst §: § = 1;\nlet b: typeof §;\n", "One");
inFile(
  "a parameter and its predicate",
  "function is(§: unknown, y = §): § is string { return (x => x)(§); }\n",
  "x",
  "is.x",
);
inFile("a local", "function f() { let § = 1; §++; }\nfunction g(n) { return n; }\n", "n", "f.n");
inFile("an enum member", "enum E { §, B = § + 1 }\nlet e: E.§ = E.§ || E['§'];\nconst A = 1;\n", "A", "E.A");
inFile(
  "a namespace's member",
  "namespace G { export const § = 1; § + 1; }\nnamespace G { § * 2; }\nG.§;\n",
  "pi",
  "G.pi",
);
inFile("a private name", "class A { § = 1; f(o) { return § in o && o.§; } }\nclass B { #n = 2; }\n", "#n", "A.#n");
inFile("an accessor pair", "class A { get §() { return 1; } set §(v) {} f() { this.§ = 2; } }\n", "size", "A.size");
inFile(
  "a parameter property",
  "class A { constructor(private §: number) { § + 1; } f() { return this.§; } }\n",
  "n",
  "A.constructor.n",
);
inFile("a static member", "class A { static §() { this.§(); } }\nclass B extends A {}\nB.§();\n", "make", "A.make");
inFile(
  "an object's method",
  "const api = { §() {}, b() { this.§(); } };\napi.§();\nnew Map().get(1);\n",
  "get",
  "api.get",
);
inFile("JSX tags", "const § = () => null;\nconst a = <§ Row='1'><§.X /></§>;\n", "Row", "Row", [], "a.tsx");
inFile(
  "a prototype's method",
  "function A() {}\nA.prototype.§ = function () { this.§(); };\nnew A().§();\n",
  "run",
  "A.prototype.run",
  [],
  "a.js",
);
inFile("a method on a typed parameter", "class A { §() {} }\nconst f = (a: A | null) => a?.§();\n", "total", "A.total");
inFile("beside an old syntax error", "const § = 1;\nfunction broken() { let = = ; }\n§;\n", "a", "a", [
  /syntax error at line 2/,
]);

changes(
  "an unknown object is reported, not guessed",
  { "a.ts": "class A { total() {} }\nconst f = (x) => x.total();\n" },
  { path: "a.ts", ...rename("A.total", "sum") },
  { "a.ts": "class A { sum() {} }\nconst f = (x) => x.total();\n" },
  [/a\.ts:2/],
);
edits(
  "destructuring keeps its key",
  "let { a = 1 } = o;\n({ a } = o);\n",
  rename("a", "b"),
  "let { a: b = 1 } = o;\n({ a: b } = o);\n",
);
edits(
  "a member in a pattern keeps its variable",
  "const o = { a: 1 };\nconst { a } = o;\n",
  rename("o.a", "b"),
  "const o = { b: 1 };\nconst { b: a } = o;\n",
);
edits(
  "an export list keeps the public name",
  "const a = 1;\nexport { a };\n",
  rename("a", "b"),
  "const b = 1;\nexport { b as a };\n",
  "still exported as `a`",
);
edits(
  "and drops an alias that says nothing",
  "const b = 1;\nexport { b as a };\n",
  rename("b", "a"),
  "const a = 1;\nexport { a };\n",
);
edits(
  "an import gets an alias",
  'import { a } from "m";\na();\n',
  rename("a", "b"),
  'import { a as b } from "m";\nb();\n',
);
edits("the same name changes nothing", "const a = 1;\n", rename("a", "a"), "const a = 1;\n");
changes(
  "importers are named",
  { "a.ts": "export const a = 1;\n", "b.ts": 'import { a } from "./a";\n\na;\n' },
  { path: "a.ts", ...rename("a", "b") },
  { "a.ts": "export const b = 1;\n" },
  [/b\.ts:1, b\.ts:3.*rename_global/],
);

declines("a name in the same scope", "const a = 1, b = 2;\n", rename("a", "b"), "conflict", "a.ts:1");
declines(
  "a name that shadows a use",
  "const a = 1;\nfunction f(b) { return a; }\n",
  rename("a", "b"),
  "conflict",
  "a.ts:2",
);
declines(
  "a name that would be captured",
  "const b = 1;\nfunction f(a) { return b; }\n",
  rename("f.a", "b"),
  "conflict",
);
declines("a global in use", "const a = 1;\nconsole.log(a);\n", rename("a", "console"), "conflict");
declines("a var under a let", "function f() { { let b; var a; } }\n", rename("f.a", "b"), "conflict");
declines("a member of the class", "class A { a() {} b() {} }\n", rename("A.a", "b"), "conflict");
declines("an inherited member", "class B { b() {} }\nclass A extends B { a() {} }\n", rename("A.a", "b"), "conflict");
declines("a subclass's member", "class A { a() {} }\nclass B extends A { b() {} }\n", rename("A.a", "b"), "conflict");
declines("a reserved word", "const a = 1;\n", rename("a", "class"), "invalid_input");
declines("what is no name", "const a = 1;\n", rename("a", "b = 2, c"), "invalid_input");
declines("a constructor", "class A { constructor() {} }\n", rename("A", "B", "constructor"), "unsupported_action");
declines("an anonymous default", "export default () => 1;\n", rename("default", "b"), "unsupported_action");
declines("two symbols", "class A { f() {} }\nclass B { f() {} }\n", rename("f", "g"), "ambiguous_symbol");
editsOf("a.tsx").declines("a tag in lower case", "const Row = () => <Row />;\n", rename("Row", "row"), "conflict");
