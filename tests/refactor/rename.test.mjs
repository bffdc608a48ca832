import { changes, renames } from "./projects.mjs";

const rename = (name, value) => ({ action: "rename", name, value });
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
changes(
  "importers are named",
  { "a.ts": "export const a = 1;\n", "b.ts": 'import { a } from "./a";\n\na;\n' },
  { path: "a.ts", ...rename("a", "b") },
  { "a.ts": "export const b = 1;\n" },
  [/b\.ts:1, b\.ts:3.*rename_global/],
);
