use crate::testing::*;

fn import(module: &str) -> Value {
    action("add_import").with("value", module)
}

fn add(module: &str, names: &str) -> Value {
    import(module).with("newCode", names)
}

fn drop(module: &str, name: &str) -> Value {
    on("remove_named_import", name, module)
}

#[test]
fn add_import() {
    cases! {
        "add: merges": TS.edits(
            "import { a } from \"m\";\n",
            add("m", "a, b as c, type D").with("name", "M"),
            "import M, { a, b as c, type D } from \"m\";\n",
        );
        "add: beside a default": TS.edits("import M from \"m\";\n", add("m", "a"), "import M, { a } from \"m\";\n");
        "add: not into a namespace": TS.edits(
            "import * as M from \"m\";\n", add("m", "a"), "import * as M from \"m\";\nimport { a } from \"m\";\n",
        );
        "add: no value into import type": TS.edits(
            "import type { T } from \"m\";\n",
            add("m", "a"),
            "import type { T } from \"m\";\nimport { a } from \"m\";\n",
        );
        "add: a type becomes a value":
            TS.edits("import type { T } from \"m\";\n", add("m", "T"), "import { T } from \"m\";\n");
        "add: several types become values": TS.edits(
            "import type { A, B, C } from \"m\";\n", add("m", "A, C"), "import { A, type B, C } from \"m\";\n",
        );
        "add: for effects, to an empty file": TS.edits("", import("m"), "import \"m\";\n");
        "add: what is there": TS.edits("import { a } from \"m\";\n", add("m", "a"), "import { a } from \"m\";\n");
        "add: below a header": TS.edits(
            "// Copyright X\n\nlet a;\n", add("m", "b"), "// Copyright X\n\nimport { b } from \"m\";\n\nlet a;\n",
        );
        "add: a name that is taken": TS.refuses("const a = 1;\n", add("m", "a"), Conflict);
        "add: what is no name": TS.refuses("", add("m", "a; b()"), SyntaxError);
        "add, then remove": TS.edits("let a;\n", [add("m", "b"), drop("m", "b")], "let a;\n");
    }
}

#[test]
fn remove_import() {
    let remove = |module| action("remove_import").with("value", module);
    cases! {
        "remove: every declaration": TS.edits(
            "// Header\nimport a from \"m\";\nimport \"m\";\nimport b from \"n\";\na;\n",
            remove("m"),
            "// Header\nimport b from \"n\";\na;\n",
        ).says("still used at a.ts:3");
        "remove: one require of two":
            JS.edits("const a = require(\"a\"), b = require(\"b\");\n", remove("a"), "const b = require(\"b\");\n");
        "remove: a module that is not imported": TS.refuses("import \"n\";\n", remove("m"), SymbolNotFound).says("n");
        "remove a name: by its alias":
            TS.edits("import { a as b, c } from \"m\";\n", drop("m", "b"), "import { c } from \"m\";\n");
        "remove a name: the default stays":
            TS.edits("import M, { a } from \"m\";\n", drop("m", "a"), "import M from \"m\";\n");
        "remove a name: the default":
            TS.edits("import M, * as N from \"m\";\n", drop("m", "M"), "import * as N from \"m\";\n");
        "remove a name: from a require":
            JS.edits("const { a, b: c } = require(\"m\");\n", drop("m", "a"), "const { b: c } = require(\"m\");\n");
        "remove a name: one that is not there":
            TS.refuses("import { a } from \"m\";\n", drop("m", "b"), SymbolNotFound);
    }
}

#[test]
fn set_module_specifier() {
    let m_to_n = || action("set_module_specifier").with("value", "m").with("newCode", "n");
    cases! {
        "specifier: in every form": TS.edits(
            "import 'm';\nexport * from \"m\";\nimport('m'); f(require('m'), 'm');\n",
            m_to_n(),
            "import 'n';\nexport * from \"n\";\nimport('n'); f(require('n'), 'm');\n",
        );
        "specifier: one that is not there": TS.refuses("f('m');\n", m_to_n(), SymbolNotFound);
    }
}

#[test]
fn reexports() {
    let reexport = |module, names| action("add_named_reexport").with("value", module).with("newCode", names);
    cases! {
        "re-export: all": TS.edits(
            "export * from './a'\n",
            action("add_export_declaration").with("value", "./b"),
            "export * from './a'\nexport * from './b'\n",
        );
        "re-export: merges":
            TS.edits("export { a } from \"m\";\n", reexport("m", "a, b as c"), "export { a, b as c } from \"m\";\n");
        "re-export: at the end": TS.edits("let a;\n", reexport("m", "* as b"), "let a;\n\nexport * as b from \"m\";\n");
        "re-export: what is there": TS.edits(
            "export * from \"m\";\n", action("add_named_reexport").with("value", "m"), "export * from \"m\";\n",
        );
        "re-export: in CommonJS": JS.edits(
            "exports.a = 1;\n", reexport("m", "b"), "exports.a = 1;\n\nmodule.exports.b = require(\"m\").b;\n",
        );
        "re-export: a name that is exported": TS.refuses("export const a = 1;\n", reexport("m", "a"), Conflict);
    }
}

#[test]
fn organize_imports() {
    const FIXED: &str =
        "import z from \"z\";\nimport \"effect\";\nimport y from \"y\";\n\nimport a from \"a\";\nf(a, y, z);\n";
    const UNSEEN: &str = "import { T } from \"a\";\nimport React from \"react\";\n/** @type {T} */\nconst a = <b />;\n";
    let organize = || action("organize_imports");
    cases! {
        "organize: sorts, merges and drops": TS.edits(
            "import { z, u } from \"./z\";\n// Why b.\nimport b from \"b\"; // b\nimport { a } from \"./z\";\n\
             import v from \"v\";\nf(a, b, z);\n",
            organize(),
            "// Why b.\nimport b from \"b\"; // b\nimport { a, z } from \"./z\";\nf(a, b, z);\n",
        );
        "organize: nothing crosses a side effect or a blank line": TS.edits(FIXED, organize(), FIXED);
        "organize: JSX and doc types are uses": JS.edits(UNSEEN, organize(), UNSEEN);
        "organize: types stay apart": TS.edits(
            "import { a } from \"m\";\nimport type { T } from \"m\";\nlet t: T = a;\n",
            organize(),
            "import type { T } from \"m\";\nimport { a } from \"m\";\nlet t: T = a;\n",
        );
        "organize: requires": JS.edits(
            "const { c } = require(\"c\");\nconst a = require(\"a\");\nconst { b } = require(\"c\");\n\
             const u = require(\"u\");\nf(a, b, c);\n",
            organize(),
            "const a = require(\"a\");\nconst { b, c } = require(\"c\");\nf(a, b, c);\n",
        );
    }
}
