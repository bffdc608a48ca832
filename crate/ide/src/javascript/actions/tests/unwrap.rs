use crate::testing::*;

#[test]
fn unwrap() {
    let unwrap = |name| named("unwrap", name);
    cases! {
        "unwrap a namespace": TS.edits(
            "// Geo.\nexport namespace N {\n  // one\n  export const a = `x\n  y`;\n\n  if (a) {\n    b();\n  }\n}\n",
            unwrap("N"),
            "// Geo.\n// one\nexport const a = `x\n  y`;\n\nif (a) {\n  b();\n}\n",
        );
        "unwrap says what breaks": TS.edits(
            "function f() {\n  function g(p) {\n    return p;\n  }\n  g();\n}",
            unwrap("g"),
            "function f() {\n  return p;\n  g();\n}",
        ).says("`g` is no longer declared or imported, but is still used at a.ts:3").says("`p`").says("`return`");
        "unwrap a callback":
            JS.edits("describe(\"a\", () => {\n  it(\"b\", f)\n})\n", unwrap(r#"describe("a")"#), "it(\"b\", f)\n");
        "unwrap an expression": JS.edits("const f = () => go(); next();", unwrap("f"), "go(); next();");
        "unwrap an empty one": JS.edits("let a;\nfunction f() {}\n", unwrap("f"), "let a;\n");
        "unwrap a return to the top": TS.refuses("export function f() { return 1; }", unwrap("f"), SyntaxError);
        "unwrap a method": TS.refuses("class A { m() {} }", unwrap("m"), UnsupportedAction);
    }
}
