//! What goes beyond TypeScript. `tests/refactor/modules.test.mjs` holds the rest to the compiler's own answers.

use expect_test::{Expect, expect};

use super::*;

fn resolver<'p>(files: &[(&str, &str)]) -> Resolver<'p> {
    Resolver::new(Sources::default().under(files.iter().map(|&(path, text)| (path.into(), Some(text.into())))))
}

/// `empty` has the paths of files whose content does not matter.
fn check(configs: &[(&str, &str)], empty: &str, from: &str, specifiers: &str, expected: Expect) {
    let files: Vec<_> = empty.split_whitespace().map(|path| (path, "")).chain(configs.iter().copied()).collect();
    let resolver = resolver(&files);
    let answers = specifiers.split(' ').map(|it| format!("{it}: {:?}\n", resolver.classify(from, it)));
    let malformed =
        || resolver.malformed().into_iter().map(|it| format!("malformed: {}\n", it.path)).collect::<String>();
    expected.assert_eq(&(answers.collect::<String>() + &malformed()));
}

#[test]
fn relative_specifiers() {
    let files = "a.ts a/index.ts a/b.ts a/b.js c.js c.d.ts d.mts E.TS f.vue c#/g.ts";
    let specifiers = ". ../a ../a/ ./b.js ../c ../c.d.ts ../d ../E ../E.js ../f.vue ../c#/g ../a?raw ../../a ..\\a";
    check(
        &[],
        files,
        "a/x.ts",
        specifiers,
        expect![[r#"
        .: File("a/index.ts")
        ../a: File("a.ts")
        ../a/: File("a/index.ts")
        ./b.js: File("a/b.ts")
        ../c: File("c.js")
        ../c.d.ts: File("c.d.ts")
        ../d: File("d.mts")
        ../E: File("E.TS")
        ../E.js: File("E.TS")
        ../f.vue: File("f.vue")
        ../c#/g: File("c#/g.ts")
        ../a?raw: Unknown
        ../../a: Unknown
        ..\a: File("a.ts")
    "#]],
    );
    check(
        &[],
        files,
        "a/x.js",
        "./b.js ../a.js",
        expect![[r#"
        ./b.js: File("a/b.js")
        ../a.js: File("a.ts")
    "#]],
    );
}

#[test]
fn of_two_packages_with_one_name_the_workspace_has_one() {
    let named = r#"{"name":"ui","main":"index.ts"}"#;
    let npm = ("package.json", r#"{"workspaces":["./packages/*"]}"#);
    let pnpm = ("pnpm-workspace.yaml", "packages:\r\n  - '*/*' # all\r\n  - \"!old/**\"\r\n");
    for list in [npm, pnpm] {
        let configs = [list, ("old/ui/package.json", named), ("packages/ui/package.json", named)];
        let expected = expect![[r#"
            ui: File("packages/ui/index.ts")
        "#]];
        check(&configs, "old/ui/index.ts packages/ui/index.ts", "a.ts", "ui", expected);
    }
}

#[test]
fn entry_points_lead_to_sources() {
    let configs = [
        ("a/package.json", r#"{"name":"@x/a","main":"dist/cjs/main.js","types":"dist/main.d.ts"}"#),
        (
            "b/package.json",
            r#"{"name":"b","exports":{".":{"source":"./code/b.ts","import":"./dist/bundle.mjs"},"./*":"./dist/*.mjs"}}"#,
        ),
        ("c/package.json", r##"{"name":"c","exports":"./gen/c.js","imports":{"#own/*":"./gen/*.js"}}"##),
        ("c/tsconfig.json", r#"{"extends":"@x/a/base.json"}"#),
        ("a/base.json", r#"{"compilerOptions":{"outDir":"${configDir}/gen","rootDir":"${configDir}/code"}}"#),
    ];
    let files = "a/src/main.ts a/dist/cjs/main.js a/src/deep.ts b/code/b.ts b/src/ui/index.tsx c/code/c.ts";
    check(
        &configs,
        files,
        "c/code/x.ts",
        "@x/a @x/a/deep @x/a/absent ../../a b b/ui c #own/c b/none react",
        expect![[r#"
        @x/a: File("a/src/main.ts")
        @x/a/deep: File("a/src/deep.ts")
        @x/a/absent: Unknown
        ../../a: File("a/src/main.ts")
        b: File("b/code/b.ts")
        b/ui: File("b/src/ui/index.tsx")
        c: File("c/code/c.ts")
        #own/c: File("c/code/c.ts")
        b/none: Unknown
        react: External
    "#]],
    );
}

#[test]
fn a_package_from_a_registry_hides_its_namesake() {
    let configs = [("a/package.json", r#"{"name":"a"}"#), ("b/package.json", r#"{"dependencies":{"a":"npm:z@1"}}"#)];
    check(
        &configs,
        "a/index.ts",
        "b/x.ts",
        "a a/index",
        expect![[r#"
        a: External
        a/index: Unknown
    "#]],
    );
}

#[test]
fn slips_in_a_configuration_spare_the_rest() {
    let configs = [
        (
            "tsconfig.json",
            "\u{feff}{ // own\r\n\"extends\": [\"./shared\", \"./tsconfig.bad.json\", \"absent\", \"./tsconfig.json\"], \"references\": [{\"path\":\".\"}], }",
        ),
        ("shared.json", r#"{"compilerOptions":{"strict":"yes","baseUrl":".\\src","paths":{"@/*":"lib/*","x":null}}}"#),
        ("tsconfig.bad.json", "{ oops"),
        ("other/package.json", "["),
    ];
    check(
        &configs,
        "src/lib/a.ts",
        "x.ts",
        "@/a lib/a",
        expect![[r#"
        @/a: File("src/lib/a.ts")
        lib/a: File("src/lib/a.ts")
        malformed: other/package.json
        malformed: tsconfig.bad.json
    "#]],
    );
    check(
        &configs,
        "src/lib/a.ts",
        "x.ts",
        "./src/lib/a",
        expect![[r#"
        ./src/lib/a: File("src/lib/a.ts")
    "#]],
    );
}

#[test]
fn a_file_outside_every_project_takes_the_aliases_around_it() {
    let configs = [
        ("tsconfig.json", r#"{"files":[],"references":[{"path":"./tsconfig.app.json"}]}"#),
        ("tsconfig.app.json", r#"{"include":["src/**/*.ts"],"compilerOptions":{"paths":{"@/*":["./src/*"]}}}"#),
    ];
    check(
        &configs,
        "src/a.ts",
        "tests/a.ts",
        "@/a",
        expect![[r#"
        @/a: File("src/a.ts")
    "#]],
    );
}

#[test]
fn the_later_base_wins_over_an_earlier_one_and_its_bases() {
    let marks = |marks| format!(r#"{{"compilerOptions":{{"verbatimModuleSyntax":{marks}}}}}"#);
    let (yes, no) = (marks(true), marks(false));
    let resolver = resolver(&[
        ("tsconfig.json", r#"{"extends":["./tsconfig.a.json","./tsconfig.b.json"]}"#),
        ("tsconfig.a.json", &no),
        ("tsconfig.b.json", r#"{"extends":"./tsconfig.c.json"}"#),
        ("tsconfig.c.json", &yes),
    ]);
    assert!(resolver.marks_types("a.ts"));
}

#[test]
fn odd_specifiers_name_nothing() {
    let resolver = resolver(&[
        ("a.ts", ""),
        ("package.json", r#"{"name":"a"}"#),
        ("tsconfig.json", r#"{"compilerOptions":{"baseUrl":"."}}"#),
    ]);
    for specifier in ["", "#", "@", "?", "/", "/a", "\0#", "a/../../..", "é:", &"./b/".repeat(100_000)] {
        assert_eq!(resolver.resolve("b.ts", specifier), None, "{specifier}");
    }
}

#[test]
fn a_tangle_of_bases_ends() {
    let paths: Vec<String> = (0..100).map(|n| format!("tsconfig{n}.json")).collect();
    let text =
        serde_json::json!({ "extends": paths.iter().map(|path| format!("./{path}")).collect::<Vec<_>>() }).to_string();
    let mut files: Vec<(&str, &str)> = paths.iter().map(|path| (path.as_str(), text.as_str())).collect();
    files.extend([("tsconfig.json", text.as_str()), ("a.ts", "")]);
    assert_eq!(resolver(&files).resolve("b.ts", "./a").as_deref(), Some("a.ts"));
}
