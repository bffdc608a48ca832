use super::toggles;
use crate::testing::*;

#[test]
fn set_export() {
    cases! {
        "below a doc comment":
            toggles(TS, "set_export", "a", "/** Doc. */\nconst a = 1;\n", "/** Doc. */\nexport const a = 1;\n");
        "overloads": toggles(
            TS, "set_export", "f",
            "function f(): 1;\nfunction f() {}\n",
            "export function f(): 1;\nexport function f() {}\n",
        );
        "below decorators": toggles(TS, "set_export", "A", "@A()\n@B\nclass A {}\n", "@A()\n@B\nexport class A {}\n");
        "an ambient function":
            toggles(TS, "set_export", "f", "declare function f(): 1;\n", "export declare function f(): 1;\n");
        "a namespace": toggles(TS, "set_export", "N", "namespace N {}\n", "export namespace N {}\n");
        "in a namespace": toggles(
            TS, "set_export", "N.T", "namespace N {\n  type T = 1;\n}\n", "namespace N {\n  export type T = 1;\n}\n",
        );
        "one of two": toggles(TS, "set_export", "a", "const a = 1, b = 2;\n", "const a = 1, b = 2;\n\nexport { a };\n");
        "a part of a pattern":
            toggles(TS, "set_export", "a", "const { a, b } = o\nrun()\n", "const { a, b } = o\nexport { a }\nrun()\n");
        "set_export off for one of two": TS.edits(
            "export const a = 1, b = 2;\n", on("set_export", "a", "false"), "const a = 1;\nexport const b = 2;\n",
        );
        "set_export off in a list":
            TS.edits("let a, b;\nexport { a, b };\n", on("set_export", "a", "false"), "let a, b;\nexport { b };\n");
        "set_export off names what is left": TS.edits(
            "export const a = 1;\nexport default a;\n",
            on("set_export", "a", "false"),
            "const a = 1;\nexport default a;\n",
        ).says("still exported as default");
        "set_export off keeps a comment":
            TS.edits("export /* why */ const a = 1;\n", on("set_export", "a", "false"), "/* why */ const a = 1;\n");
        "set_export off for a part of a pattern":
            TS.refuses("export const { a, b } = o;", on("set_export", "a", "false"), UnsupportedAction);
        "set_export on a local":
            TS.refuses("function f() { function g() {} }", named("set_export", "g"), UnsupportedAction);
        "set_export on a method": TS.refuses("class A { m() {} }", named("set_export", "m"), UnsupportedAction);
        "in the object of module.exports": toggles(
            JS, "set_export", "f",
            "function f() {}\nmodule.exports = { g };\n",
            "function f() {}\nmodule.exports = { g, f };\n",
        );
        "beside other `exports`": toggles(
            JS, "set_export", "f",
            "exports.g = 1\nfunction f() {}\n",
            "exports.g = 1\nfunction f() {}\n\nexports.f = f\n",
        );
        "after module.exports is set": toggles(
            JS, "set_export", "a",
            "module.exports = {};\nconst a = 1;\n",
            "module.exports = {};\nconst a = 1;\n\nmodule.exports.a = a;\n",
        );
        "set_export over another value":
            JS.refuses("exports.f = 1;\nfunction f() {}\n", named("set_export", "f"), Conflict);
    }
}

#[test]
fn set_default_export() {
    cases! {
        "a function":
            toggles(TS, "set_default_export", "f", "async function f() {}\n", "export default async function f() {}\n");
        "an interface": toggles(TS, "set_default_export", "I", "interface I {}\n", "export default interface I {}\n");
        "a variable":
            toggles(TS, "set_default_export", "a", "const a = () => 1;\n", "const a = () => 1;\n\nexport default a;\n");
        "a named export":
            toggles(TS, "set_default_export", "A", "export class A {}\n", "export class A {}\n\nexport default A;\n");
        "in CommonJS": toggles(
            JS, "set_default_export", "f",
            "require('x')\nfunction f() {}\n",
            "require('x')\nfunction f() {}\n\nmodule.exports = f\n",
        );
        "set_default_export off in a list": TS.edits(
            "let a, b;\nexport { a as default, b };\n",
            on("set_default_export", "a", "false"),
            "let a, b;\nexport { b };\n",
        );
        "a second default": TS.refuses(
            "function f() {}\nexport default 1;\n", named("set_default_export", "f"), Conflict,
        ).says("line 2");
        "set_default_export off with no name": TS.refuses(
            "export default function () {}", on("set_default_export", "default", "false"), UnsupportedAction,
        );
    }
}
