import assert from "node:assert/strict";
import { test } from "node:test";
import { editsOf } from "../support/edits.mjs";
import { assertFails, inMemory } from "../support/workspace.mjs";

const { edits, declines } = editsOf("a.ts");
const fn = (name, body) => `function ${name}() {\n  ${body}\n}\n`;
const setBody = (name, newCode) => ({ action: "set_body", name, newCode });
const TWO = `${fn("a", "one();")}\n/* note */\n${fn("b", "two();")}`;

const BROKEN = [
  "const x = 1; const x = 2;",
  "break;",
  "return 1 +;",
  "x = {;",
  "'open",
  "/* open",
  "}{",
  "} function c() {",
  "a: a: f();",
  "1 = 2;",
  "return /(/;",
  "const y;",
  "import z from 'z';",
  "export const z = 1;",
  "let t: { a string };",
  "for (let = 0; ; ) {}",
  "<<<<<<< ours",
];
for (const code of BROKEN) declines(`a body of ${code} is refused`, TWO, setBody("a", code), "syntax_error", "line");

const withMethod = (body) =>
  `class A extends B {\n  #own = 1\n  constructor(readonly b) {\n    super()\n  }\n  m() {\n    ${body}\n  }\n  #later() {}\n  *all() {}\n}\n`;
const USES_MEMBERS = "super.m(this.#own, this.#later(), this.b)";
edits("a method may use private names", withMethod("old()"), setBody("m", USES_MEMBERS), withMethod(USES_MEMBERS));
for (const code of ["this.#missing", "super()", "yield 1", "await a", "with (a) {}"]) {
  declines(`a method's body of ${code} is refused`, withMethod("old()"), setBody("m", code), "syntax_error", "line");
}

const WIP = [
  ["an unfinished declaration", fn("wip", "const x = ;")],
  ["an open parenthesis", fn("wip", "call(1, ;")],
  ["an open string", fn("wip", "say('hi);")],
  ["a duplicate", fn("wip", "let x; let x;")],
  ["a stray brace", "}\n"],
  ["two errors", fn("wip", "const x = ;") + fn("wop", "if (")],
];
for (const [title, wip] of WIP) {
  for (const [side, file] of [
    ["above", (body) => `${wip}\n${fn("a", body)}`],
    ["below", (body) => `${fn("a", body)}\n${wip}`],
  ]) {
    edits(
      `${title} ${side} does not block an edit`,
      file("one();"),
      setBody("a", "two();\nthree();"),
      file("two();\n  three();"),
    );
    for (const code of ["const x = ;", "let y; let y;", "if (a) {", "break;"]) {
      declines(`${title} ${side} does not hide ${code}`, file("one();"), setBody("a", code), "syntax_error");
    }
  }
}

edits("an edit can mend an old error", fn("a", "const x = ;"), setBody("a", "const x = 1;"), fn("a", "const x = 1;"));
declines(
  "an edit cannot swap one error for another",
  fn("a", "const x = ;"),
  setBody("a", "const y = ;"),
  "syntax_error",
);
edits(
  "an old error in the same function does not block",
  fn("a", "const x = ;\n  one();"),
  { action: "replace_in_body", name: "a", value: "one", newCode: "two" },
  fn("a", "const x = ;\n  two();"),
);
declines(
  "an old error in the same function hides no new one",
  fn("a", "const x = ;\n  one();"),
  { action: "add_statement", name: "a", newCode: "f(1 2);" },
  "syntax_error",
);

test("a function with no closing brace does not take its neighbours with it", async (t) => {
  const source = `function a() {\n  if (x) {\n    one();\n}\n\n${fn("b", "two();")}`;
  for (const operation of [setBody("a", "three();"), { action: "remove", name: "a" }]) {
    const { ws, read } = await inMemory(t, { "a.ts": source });
    const result = await ws.call("ast_edit", { path: "a.ts", ...operation });
    assert.ok(read("a.ts").includes(fn("b", "two();")), result.text);
  }
});

edits(
  "a later step may mend an earlier one",
  fn("a", "one();"),
  [setBody("a", "await one();"), { action: "set_async", name: "a" }],
  `async ${fn("a", "await one();")}`,
);

test("the error names the step that brought it, with its line and an excerpt", async (t) => {
  const { ws } = await inMemory(t, { "a.ts": TWO });
  const operations = [setBody("a", "1;"), setBody("b", "let x;\nlet x;"), setBody("a", "2;"), setBody("a", "3;")];
  const { error } = assertFails(
    await ws.call("ast_edit", { path: "a.ts", operations }),
    "syntax_error",
    "operations[1]",
    "let x;",
  );
  assert.deepEqual([error.operation_index, error.line, error.path], [1, 8, "a.ts"]);
});

declines(
  "a parameter cannot close its list",
  TWO,
  { action: "add_parameter", name: "a", value: "x) {}\nfunction c(y" },
  "syntax_error",
);
declines(
  "a type cannot end its function",
  TWO,
  { action: "set_return_type", name: "a", value: "void {}\nfunction c(): void" },
  "syntax_error",
);
declines(
  "a member cannot close its class",
  "class A {\n  m() {}\n}\n",
  { action: "insert_after", name: "m", newCode: "}\nclass B {" },
  "syntax_error",
);
declines(
  "a statement cannot take the next as its body",
  TWO,
  { action: "insert_statement", name: "a", newCode: "if (x)" },
  "syntax_error",
);
declines(
  "a fragment cannot split its function",
  TWO,
  { action: "replace_in_body", name: "a", value: "one();", newCode: "}\nfunction c() {" },
  "syntax_error",
);
declines(
  "a fragment cannot comment out what follows",
  TWO,
  { action: "replace_in_body", name: "a", value: "}", newCode: "} /*" },
  "syntax_error",
);
declines(
  "an exported function needs a name",
  TWO,
  { action: "replace", name: "a", newCode: "export function <T>(t: T) {}" },
  "syntax_error",
);
declines("a new file must parse", "", { path: "b.ts", action: "create_file", newCode: "let = = 1" }, "syntax_error");
editsOf("a.js").declines("types are refused in JavaScript", TWO, setBody("a", "let x: number;"), "syntax_error");
editsOf("a.js").edits(
  "a script may be sloppy",
  fn("a", "one();"),
  setBody("a", "with (b) c = 010;"),
  fn("a", "with (b) c = 010;"),
);
editsOf("a.d.ts").edits(
  "a declaration file has no bodies",
  "export function f(): void;\nexport const n: 1;\n",
  { action: "add_parameter", name: "f", value: "a: 1" },
  "export function f(a: 1): void;\nexport const n: 1;\n",
);
