import { editsOf } from "../support/edits.mjs";

const { edits, declines } = editsOf("a.ts");
const js = editsOf("a.js");
const add = (value, newCode, name) => ({ action: "add_import", value, newCode, name });
const drop = (value, name) => ({ action: "remove_named_import", value, name });
const reexport = (value, newCode) => ({ action: "add_named_reexport", value, newCode });
const organize = { action: "organize_imports" };

edits(
  "add: merges",
  'import { a } from "m";\n',
  add("m", "a, b as c, type D", "M"),
  'import M, { a, b as c, type D } from "m";\n',
);
edits("add: beside a default", 'import M from "m";\n', add("m", "a"), 'import M, { a } from "m";\n');
edits(
  "add: not into a namespace",
  'import * as M from "m";\n',
  add("m", "a"),
  'import * as M from "m";\nimport { a } from "m";\n',
);
edits(
  "add: no value into import type",
  'import type { T } from "m";\n',
  add("m", "a"),
  'import type { T } from "m";\nimport { a } from "m";\n',
);
edits("add: a type becomes a value", 'import type { T } from "m";\n', add("m", "T"), 'import { T } from "m";\n');
edits(
  "add: several types become values",
  'import type { A, B, C } from "m";\n',
  add("m", "A, C"),
  'import { A, type B, C } from "m";\n',
);
edits("add: for effects, to an empty file", "", add("m"), 'import "m";\n');
edits("add: what is there", 'import { a } from "m";\n', add("m", "a"), 'import { a } from "m";\n');
edits(
  "add: below a header",
  "// Copyright X\n\nlet a;\n",
  add("m", "b"),
  '// Copyright X\n\nimport { b } from "m";\n\nlet a;\n',
);
declines("add: a name that is taken", "const a = 1;\n", add("m", "a"), "conflict");
declines("add: what is no name", "", add("m", "a; b()"), "syntax_error");
edits("add, then remove", "let a;\n", [add("m", "b"), drop("m", "b")], "let a;\n");

edits(
  "remove: every declaration",
  '// Header\nimport a from "m";\nimport "m";\nimport b from "n";\na;\n',
  { action: "remove_import", value: "m" },
  '// Header\nimport b from "n";\na;\n',
  "still used at a.ts:3",
);
js.edits(
  "remove: one require of two",
  'const a = require("a"), b = require("b");\n',
  { action: "remove_import", value: "a" },
  'const b = require("b");\n',
);
declines(
  "remove: a module that is not imported",
  'import "n";\n',
  { action: "remove_import", value: "m" },
  "symbol_not_found",
  "n",
);
edits("remove a name: by its alias", 'import { a as b, c } from "m";\n', drop("m", "b"), 'import { c } from "m";\n');
edits("remove a name: the default stays", 'import M, { a } from "m";\n', drop("m", "a"), 'import M from "m";\n');
edits("remove a name: the default", 'import M, * as N from "m";\n', drop("m", "M"), 'import * as N from "m";\n');
js.edits(
  "remove a name: from a require",
  'const { a, b: c } = require("m");\n',
  drop("m", "a"),
  'const { b: c } = require("m");\n',
);
declines("remove a name: one that is not there", 'import { a } from "m";\n', drop("m", "b"), "symbol_not_found");

edits(
  "specifier: in every form",
  "import 'm';\nexport * from \"m\";\nimport('m'); f(require('m'), 'm');\n",
  { action: "set_module_specifier", value: "m", newCode: "n" },
  "import 'n';\nexport * from \"n\";\nimport('n'); f(require('n'), 'm');\n",
);
declines(
  "specifier: one that is not there",
  "f('m');\n",
  { action: "set_module_specifier", value: "m", newCode: "n" },
  "symbol_not_found",
);

edits(
  "re-export: all",
  "export * from './a'\n",
  { action: "add_export_declaration", value: "./b" },
  "export * from './a'\nexport * from './b'\n",
);
edits("re-export: merges", 'export { a } from "m";\n', reexport("m", "a, b as c"), 'export { a, b as c } from "m";\n');
edits("re-export: at the end", "let a;\n", reexport("m", "* as b"), 'let a;\n\nexport * as b from "m";\n');
edits("re-export: what is there", 'export * from "m";\n', reexport("m"), 'export * from "m";\n');
js.edits(
  "re-export: in CommonJS",
  "exports.a = 1;\n",
  reexport("m", "b"),
  'exports.a = 1;\n\nmodule.exports.b = require("m").b;\n',
);
declines("re-export: a name that is exported", "export const a = 1;\n", reexport("m", "a"), "conflict");

edits(
  "organize: sorts, merges and drops",
  'import { z, u } from "./z";\n// Why b.\nimport b from "b"; // b\nimport { a } from "./z";\nimport v from "v";\nf(a, b, z);\n',
  organize,
  '// Why b.\nimport b from "b"; // b\nimport { a, z } from "./z";\nf(a, b, z);\n',
);
const FIXED = 'import z from "z";\nimport "effect";\nimport y from "y";\n\nimport a from "a";\nf(a, y, z);\n';
edits("organize: nothing crosses a side effect or a blank line", FIXED, organize, FIXED);
const UNSEEN = 'import { T } from "a";\nimport React from "react";\n/** @type {T} */\nconst a = <b />;\n';
js.edits("organize: JSX and doc types are uses", UNSEEN, organize, UNSEEN);
edits(
  "organize: types stay apart",
  'import { a } from "m";\nimport type { T } from "m";\nlet t: T = a;\n',
  organize,
  'import type { T } from "m";\nimport { a } from "m";\nlet t: T = a;\n',
);
js.edits(
  "organize: requires",
  'const { c } = require("c");\nconst a = require("a");\nconst { b } = require("c");\nconst u = require("u");\nf(a, b, c);\n',
  organize,
  'const a = require("a");\nconst { b, c } = require("c");\nf(a, b, c);\n',
);
