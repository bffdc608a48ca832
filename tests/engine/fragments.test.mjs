import { editsOf } from "../support/edits.mjs";

const { edits, declines } = editsOf("a.ts");
const method = (...lines) =>
  `class A {\n  /** Calls go(). */\n  m() {\n${lines.map((line) => (line ? `    ${line}\n` : "\n")).join("")}  }\n}\n`;
const swap = (value, newCode, valueEnd) => ({ action: "replace_in_body", name: "m", value, newCode, valueEnd });
const BLOCK = method("if (a) {", "  go();", "}", "end();");

edits("part of a line", BLOCK, swap("(a)", "(a && b)"), BLOCK.replace("(a)", "(a && b)"));
edits(
  "the code is searched before the comment above it",
  BLOCK,
  swap("go()", "run()"),
  method("if (a) {", "  run();", "}", "end();"),
);
edits("the comment above can be edited too", BLOCK, swap("Calls", "Runs"), BLOCK.replace("Calls", "Runs"));
edits(
  "one line becomes several",
  BLOCK,
  swap("go();", "if (b) {\n    go();\n}"),
  method("if (a) {", "  if (b) {", "    go();", "  }", "}", "end();"),
);
edits(
  "lines copied with the file's indentation",
  BLOCK,
  swap("    if (a) {\n      go();\n    }\n", "    while (a) {\n      go();\n    }\n"),
  BLOCK.replace("if", "while"),
);
edits(
  "lines copied without their first indentation",
  BLOCK,
  swap("if (a) {\n      go();\n    }", "x();\n    if (a) {\n      go();\n    }"),
  method("x();", "if (a) {", "  go();", "}", "end();"),
);
edits(
  "one line extended in the file's indentation",
  BLOCK,
  swap("end();", "x();\n    end();"),
  method("if (a) {", "  go();", "}", "x();", "end();"),
);
edits(
  "lines that leave a block",
  BLOCK,
  swap("go();\n    }\n    end();", "go();\n    } else {\n      stop();\n    }\n    end();"),
  method("if (a) {", "  go();", "} else {", "  stop();", "}", "end();"),
);
edits(
  "flush-left lines that leave a block",
  BLOCK,
  swap("  go();\n}", "  go();\n} else {\n  stop();\n}"),
  method("if (a) {", "  go();", "} else {", "  stop();", "}", "end();"),
  "ignoring layout",
);
edits(
  "a line that goes on to leave its block",
  BLOCK,
  swap("      go();", "      go();\n    } else {\n      stop();"),
  method("if (a) {", "  go();", "} else {", "  stop();", "}", "end();"),
);
edits(
  "a head line with lines added under it",
  BLOCK,
  swap("if (a) {", "if (a) {\n      first();"),
  method("if (a) {", "  first();", "  go();", "}", "end();"),
);
edits(
  "a flush-left head line with lines added under it",
  BLOCK,
  swap("if (a) {", "if (a) {\n  first();"),
  method("if (a) {", "  first();", "  go();", "}", "end();"),
);
edits(
  "other quotes, semicolons, commas and breaks",
  method("f(", "  'a',", "  b,", ")", "g()"),
  swap('f("a", b);', "h()"),
  method("h()", "g()"),
  "ignoring layout",
);
edits("a range", BLOCK, swap("if (a)", "x();", "end();"), method("x();"));
declines("a range whose end is not unique", BLOCK, swap("if (a)", "x();", "}"), "ambiguous_match", "valueEnd");
edits("whole lines are deleted with their line", BLOCK, swap("end();", ""), method("if (a) {", "  go();", "}"));
edits(
  "inside a template, white space is content",
  method("return `a", "b`;"),
  swap("b", "b\n c"),
  method("return `a", "b\n c`;"),
);
edits(
  "a CRLF file takes an LF anchor",
  BLOCK.replaceAll("\n", "\r\n"),
  swap("if (a) {\n      go();", "if (b) {\n      run();"),
  method("if (b) {", "  run();", "}", "end();").replaceAll("\n", "\r\n"),
);
declines(
  "white space inside a string is no layout",
  method('f("a  b");'),
  swap('f("a b")', "g()"),
  "no_match",
  'f("a  b")',
);
declines(
  "a statement does not match the start of a longer one",
  method("return a + b"),
  swap("return  a;", "return 1"),
  "no_match",
);
declines(
  "two matches ignoring layout are ambiguous",
  method("f( 1 );", "f(1 );"),
  swap("f(1)", "g()"),
  "ambiguous_match",
  "4, 5",
);
declines("an absent newCode deletes nothing", BLOCK, swap("end();"), "invalid_input");

for (const text of ["src/*.ts", "it's", "a ` b", "http://a", "1) a"]) {
  const view = (...lines) => `function m() {\n  a = <p>${text}</p>;\n${lines.join("\n")}\n}\n`;
  const [before, after] = [view("  old();"), view("  f(`", "x", "  y`);", "  g();")];
  const code = "f(`\nx\n  y`);\ng();";
  const body = { action: "set_body", name: "m", newCode: `a = <p>${text}</p>;\n${code}` };
  const tsx = editsOf("a.tsx");
  tsx.edits(`a template in a body keeps its lines after the JSX text ${text}`, before, body, after);
  tsx.edits(
    `a template in a fragment keeps its lines after the JSX text ${text}`,
    before,
    swap("old( );", code),
    after,
  );
}
