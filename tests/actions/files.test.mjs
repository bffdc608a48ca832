import { editsOf } from "../support/edits.mjs";
import { js, put, ts } from "./support.mjs";

const add = (action, newCode) => ({ action, newCode });
for (const [action, code] of Object.entries({
  add_function: "function g() {}",
  add_class: "class B {}",
  add_interface: "interface B {}",
  add_type_alias: "type B = 1;",
  add_enum: "enum B {}",
  add_variable: "let b = 1;",
})) {
  ts.edits(action, "import 'x';\r\n", add(action, `\n  ${code}\n`), `import 'x';\r\n\r\n${code}\r\n`);
  ts.declines(`${action}, unfinished`, "let a;", add(action, `${code} {`), "syntax_error");
  ts.declines(`${action}, no declaration`, "let a;", add(action, "go();"), "invalid_input", "insert_text");
}
ts.edits("add_function to an empty file", "", add("add_function", "function f() {}"), "function f() {}\n");
ts.edits(
  "add_function takes the indentation",
  "if (a) {\n\tb();\n}\n// end",
  add("add_function", "function f() {\n  go();\n}"),
  "if (a) {\n\tb();\n}\n// end\n\nfunction f() {\n\tgo();\n}",
);
ts.edits(
  "add_variable among its like",
  "const a = 1;\n",
  add("add_variable", "export const b = 2;"),
  "const a = 1;\nexport const b = 2;\n",
);
js.edits(
  "add_function over another",
  "function f() {}\n",
  add("add_function", "function f(a) {}"),
  "function f() {}\nfunction f(a) {}\n",
  "twice",
);
ts.declines(
  "add_function to a namespace",
  "namespace N {}",
  put("add_function", "N", "function f() {}", { target: "namespace" }),
  "invalid_input",
  "add_statement",
);
ts.declines("add_variable twice", "const a = 1;", add("add_variable", "const a = 2;"), "syntax_error");
js.declines("add_interface in JavaScript", "", add("add_interface", "interface A {}"), "unsupported_action");

ts.edits(
  "add_namespace",
  "let a;\n",
  put("add_namespace", "App.Geo", "export const b = 1;"),
  "let a;\n\nnamespace App.Geo {\n  export const b = 1;\n}\n",
);
ts.edits("add_namespace, empty", "", put("add_namespace", "N"), "namespace N {}\n");
editsOf("a.d.ts").edits(
  "add_namespace in a declaration file",
  "",
  put("add_namespace", "N"),
  "declare namespace N {}\n",
);
ts.declines("add_namespace whose body escapes", "", put("add_namespace", "N", "} namespace M {"), "syntax_error");
ts.declines("add_namespace whose name escapes", "", put("add_namespace", "N {} namespace M"), "syntax_error");

const text = (place, newCode = "go();") => ({
  action: "insert_text",
  newCode,
  ...(typeof place === "number" ? { index: place } : { value: place }),
});
const FILE = "import 'x';\n\nlet a;\n\n/** Doc. */\nexport let b;\n";
ts.edits("insert_text after the imports", FILE, text("after-imports"), FILE.replace("let a", "go();\n\nlet a"));
ts.edits("insert_text before the exports", FILE, text("before-exports"), FILE.replace("/**", "go();\n\n/**"));
ts.edits("insert_text before a statement", FILE, text(1), FILE.replace("let a", "go();\n\nlet a"));
ts.edits("insert_text at the top", FILE, text(0, "// Header."), `// Header.\n\n${FILE}`);
ts.edits("insert_text at the end", FILE, text(-1), `${FILE}\ngo();\n`);
js.edits(
  "insert_text below what must lead",
  "#!/bin/node\n'use strict';\n\nlet a;\n",
  text(0),
  "#!/bin/node\n'use strict';\n\ngo();\n\nlet a;\n",
);
js.edits(
  "insert_text, a directive",
  "// Header.\n\nlet a;\n",
  text(0, "'use client';"),
  "'use client';\n\n// Header.\n\nlet a;\n",
);
js.edits(
  "insert_text before module.exports",
  "let a;\n\nmodule.exports = a;\n",
  text("before-exports"),
  "let a;\n\ngo();\n\nmodule.exports = a;\n",
);
ts.declines("insert_text with no place", FILE, text(), "invalid_input", "after-imports");
ts.declines("insert_text out of range", FILE, text(9), "invalid_input");
ts.declines("insert_text that would take a statement", FILE, text(1, "if (x)"), "syntax_error");
ts.declines("create_file over a file", "let a;", add("create_file", ""), "already_exists");
