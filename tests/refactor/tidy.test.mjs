// Tidying never changes what the code does, or what the compiler checks.
import { changes, refuses } from "./projects.mjs";

const unused = (path = "a.ts") => ({ path, action: "fix_unused" });
const organize = (path = "a.ts") => ({ path, action: "organize_imports" });
const keeps = (title, files, operation = unused(Object.keys(files)[0])) =>
  changes(`keeps ${title}`, files, operation, {});
const TYPES = { "t.ts": "export type Holds<T extends true> = T;\nexport type Box<T> = [T];\n" };

keeps("type assertions under any name", {
  "a.ts":
    'import type { Holds } from "./t";\nimport type { Expect, Is } from "pkg";\ntype Same<A, B> = A extends B ? true : false;\n' +
    "type one = Holds<Same<1, 1>>;\ntype cases = [Holds<true>];\ntype two = Expect<1>;\ntype three = Is<Same<1, 1>>;\n",
  ...TYPES,
});
keeps("checks of values", {
  "a.ts":
    "export function f(x: 1) {\n  const rest: never = x;\n  const wide: number = x;\n  const s = { x } satisfies object;\n" +
    "  // @ts-expect-error\n  const bad: string = 1;\n  const _later = 1;\n  using r = x;\n}\n",
});
keeps("whatever a test has typed", {
  "a.test.ts":
    'import { f, type T } from "m";\nconst t: T = { n: 1 };\nfunction never() { expectTypeOf(f); }\ntype K = T["n"];\n',
});
keeps("what a linter is told to allow", {
  "a.js":
    '// eslint-disable-next-line no-unused-vars\nimport a from "a";\nconst b = 1; // eslint-disable-line no-unused-vars\n' +
    "/* eslint-disable no-unused-vars */\nconst c = 1;\n/* eslint-enable */\n// biome-ignore lint/correctness/noUnusedVariables: x\nconst d = 1;\n",
});
keeps("a script's globals", {
  "a.js": 'function f() {}\nfunction g() {}\nfunction h() {}\nsetTimeout("h()");\n',
  "b.js": "window.f();\n",
  "page.php": "<a onclick='g()'>",
});
keeps("the factory that Babel is given", {
  "a.jsx": 'import m from "mithril";\nexport default <a />;\n',
  ".babelrc": '{"plugins":[["x",{"pragma":"m"}]]}',
});
changes(
  "removes plain types, and leaves a typedef",
  {
    "a.ts":
      'import type { Box } from "./t";\ntype A = Box<1>;\ntype B = Partial<A>;\nconst n: number = 1;\nexport const z = 1;\n',
    "b.js": "/** @typedef {number} N */\n/** Doc. */\nfunction f() {}\nexport const z = 1;\n",
    ...TYPES,
  },
  [unused(), unused("b.js")],
  { "a.ts": "export const z = 1;\n", "b.js": "/** @typedef {number} N */\nexport const z = 1;\n" },
);
changes(
  "removes from lists, and joins no lines",
  { "a.js": "export {}\nconst a = 1, b = 2, c = f(), d = 4, e = 5\nconst g = 1, h = 2\nf()\nfunction i() {}\n(f)()\n" },
  unused("a.js"),
  { "a.js": "export {}\nconst c = f()\nf()\n;(f)()\n" },
);

const EFFECT = { "z.js": "globalThis.z = 1;\nexport const z = 1;\n" };
changes(
  "an unused import of a module with side effects is still loaded",
  {
    "a.js": 'import { z } from "./z.js";\nimport s from "./s.css";\nimport u from "u";\n',
    "b.js": 'const z = require("./z");\n',
    ...EFFECT,
  },
  [organize("a.js"), organize("b.js")],
  { "a.js": 'import "./z.js";\nimport "./s.css";\n', "b.js": 'require("./z");\n' },
);
keeps(
  "a module with side effects in its place",
  { "a.js": 'import { z } from "./z.js";\nimport b from "b";\nb(z);\n', ...EFFECT },
  organize("a.js"),
);
changes(
  "nothing is merged or dropped across a range",
  {
    "a.ts":
      'import { a } from "m";\n// c8 ignore start\nimport u from "u";\nimport { b } from "m";\n// c8 ignore stop\nimport c from "c";\na(b, c);\n',
  },
  organize(),
  {
    "a.ts":
      'import { a } from "m";\n// c8 ignore start\nimport { b } from "m";\n// c8 ignore stop\nimport c from "c";\na(b, c);\n',
  },
);
changes(
  "many declarations of one module are merged",
  {
    "a.ts": 'import D from "m";\nimport { c } from "m";\nimport { b } from "m";\nimport { a } from "m";\nD(a, b, c);\n',
  },
  organize(),
  { "a.ts": 'import D, { a, b, c } from "m";\nD(a, b, c);\n' },
);

const withoutImport = { path: "a.ts", action: "remove_import", value: "m" };
changes(
  "a name that would clash keeps its module",
  { "a.ts": 'import "m";\nconst n = 1;\n', "b.ts": "const n = 2;\n" },
  withoutImport,
  {
    "a.ts": "const n = 1;\n\nexport {};\n",
  },
);
changes(
  "the last export keeps its module",
  { "a.ts": "export const n = 1;\ndeclare global { var g: 1 }\n" },
  { path: "a.ts", action: "remove", name: "n" },
  { "a.ts": "declare global { var g: 1 }\n\nexport {};\n" },
);
changes(
  "an import that a later step adds is enough",
  { "a.ts": 'import "m";\nawait 1;\n' },
  [withoutImport, { ...withoutImport, action: "add_import", value: "n" }],
  { "a.ts": 'import "n";\n\nawait 1;\n' },
);

changes(
  "a require goes above what needs it",
  { "a.js": 'function f() { return b; }\nf();\nconst { a } = require("m");\n' },
  { path: "a.js", action: "add_import", value: "m", newCode: "b" },
  { "a.js": 'const { b } = require("m");\n\nfunction f() { return b; }\nf();\nconst { a } = require("m");\n' },
);
changes(
  "a Python import goes above what needs it",
  { "a.py": "import sys\nsys.path.append('x')\nf = lambda: b\nprint(b)\nfrom m import a\n" },
  { path: "a.py", action: "add_import", value: "m", newCode: "b" },
  { "a.py": "import sys\nsys.path.append('x')\nf = lambda: b\n\nfrom m import b\n\nprint(b)\nfrom m import a\n" },
);
keeps(
  "a global that is asked for unimported",
  {
    "a.js": '/* global g */\nexport default typeof f === "undefined" ? g : f;\n',
    "f.js": "export const f = 1, g = 2;\n",
  },
  { path: "a.js", action: "fix_missing_imports" },
);
for (const action of ["organize_imports", "fix_unused", "fix_missing_imports"]) {
  refuses(
    `${action} on broken code`,
    { "a.ts": 'import a from "a";\nf(`a\n' },
    { path: "a.ts", action },
    "syntax_error",
  );
}
