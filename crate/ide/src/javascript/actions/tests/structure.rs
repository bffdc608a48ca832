use crate::testing::*;

#[test]
fn set_structure() {
    let structure = |name, json| put("set_structure", name, json);
    cases! {
        "set_structure of a function": TS.edits(
            "/** Old. */\nfunction f<X>(a): A {}\n",
            structure("f", r#"{
                "isAsync": true,
                "isExported": true,
                "returnType": "Promise<T>",
                "typeParameters": [{ "name": "T", "constraint": "Item" }],
                "parameters": [
                    { "name": "id", "type": "T", "hasQuestionToken": true },
                    "n = 1",
                    { "name": "rest", "isRestParameter": true }
                ],
                "statements": ["go();", "stop();"],
                "docs": [{ "description": "New.", "tags": [{ "tagName": "see", "text": "g" }] }]
            }"#),
            "/**\n * New.\n * @see g\n */\n\
             export async function f<T extends Item>(id?: T, n = 1, ...rest): Promise<T> {\n  go();\n  stop();\n}\n",
        );
        "set_structure of a class": TS.edits(
            "@Old\nclass A extends B implements I {}",
            structure("A", r#"{
                "extends": null,
                "implements": ["J", "K"],
                "isAbstract": true,
                "decorators": [{ "name": "D", "arguments": ["1"] }]
            }"#),
            "@D(1)\nabstract class A implements J, K {}",
        );
        "set_structure of a property": TS.edits(
            "class A { private x: 1 = 1; }",
            structure("x", r#"{ "type": null, "initializer": 2, "scope": null, "isStatic": true }"#),
            "class A { static x = 2; }",
        );
        "set_structure from default to named": TS.edits(
            "export default class A {}",
            structure("A", r#"{ "isExported": true, "isDefaultExport": false }"#),
            "export class A {}",
        );
        "set_structure renames last": TS.edits(
            "function f() {}\nf();",
            structure("f", r#"{ "name": "g", "isAsync": true }"#),
            "async function g() {}\ng();",
        );
        "set_structure with an unknown key": TS.refuses(
            "function f() {}", structure("f", r#"{ "isAsync": true, "isAsinc": true }"#), InvalidInput,
        ).says("`isAsync`");
        "set_structure, all or nothing": TS.refuses(
            "function f() {}", structure("f", r#"{ "isAsync": true, "isStatic": true }"#), UnsupportedAction,
        );
        "set_structure whose parameter escapes":
            TS.refuses("function f() {}", structure("f", r#"{ "parameters": [") {} function g("] }"#), SyntaxError);
        "set_structure that is no JSON":
            TS.refuses("function f() {}", structure("f", "{isAsync: true}"), InvalidInput);
    }
}
