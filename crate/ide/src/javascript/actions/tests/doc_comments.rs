use crate::testing::*;

#[test]
fn add_jsdoc() {
    let doc = |name, code| put("add_jsdoc", name, code);
    let spellings =
        ["Adds.\n\n@param a - one", "/**\n * Adds.\n *\n * @param a - one\n */", "// Adds.\n//\n// @param a - one"];
    cases! {
        "add_jsdoc as text or as a comment": for code in spellings {
            let after = "class A {\n\t/**\n\t * Adds.\n\t *\n\t * @param a - one\n\t */\n\t@log\n\tm(a) {}\n}";
            TS.edits("class A {\n\t@log\n\tm(a) {}\n}", doc("m", code), after);
        };
        "add_jsdoc cannot be closed early": TS.edits(
            "export const a = 1, b = 2;",
            doc("a", "x */ run(); /* y"),
            "/** x *\\/ run(); /* y */\nexport const a = 1, b = 2;",
        );
        "add_jsdoc stays above a directive": TS.edits(
            "// @ts-expect-error\nlet a: 1 = 2;", doc("a", "A."), "/** A. */\n// @ts-expect-error\nlet a: 1 = 2;",
        );
        "add_jsdoc within a line": TS.edits("enum E { A, B }", doc("E.B", "Bee."), "enum E { A, /** Bee. */ B }");
        "add_jsdoc keeps the old one":
            TS.edits("/** Old. */\nlet a;", doc("a", "New."), "/** Old. */\n/** New. */\nlet a;").says("remove_jsdoc");
        "add_jsdoc with no text": TS.refuses("let a;", doc("a", "/** */"), InvalidInput);
    }
}

#[test]
fn remove_jsdoc() {
    const DOCUMENTED: &str = "/** One. */\n// note\n/** Two. */\nfunction f() {}";
    cases! {
        "remove_jsdoc takes the nearest":
            TS.edits(DOCUMENTED, named("remove_jsdoc", "f"), "/** One. */\n// note\nfunction f() {}");
        "remove_jsdoc all": TS.edits(DOCUMENTED, on("remove_jsdoc", "f", "all"), "// note\nfunction f() {}");
        "remove_jsdoc spares a licence": TS.edits(
            "/** @license MIT */\nlet a;", named("remove_jsdoc", "a"), "/** @license MIT */\nlet a;",
        ).says("no doc comment");
        "remove_jsdoc with another word": TS.refuses(DOCUMENTED, on("remove_jsdoc", "f", "first"), InvalidInput);
    }
}
