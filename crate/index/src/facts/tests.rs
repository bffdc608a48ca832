//! A skim gives the facts that a tree gives.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use symbols::Document;
use symbols::skim::Skim;

use super::Facts;

fn described(facts: &Facts, text: &str) -> String {
    let mut all = format!("{:?}\n", facts.statements);
    for it in &facts.definitions {
        let place = (it.kind, it.marks, it.parent, it.comment_start, &it.span);
        writeln!(all, "{} {place:?} {}", it.address, it.parameters.line(text)).unwrap();
    }
    all
}

/// The first difference, or None for a file that has no skim.
fn compare(path: &str, text: &str) -> Option<Result<usize, String>> {
    let language = syntax::language::of_file(path, text)?;
    let quick = Facts::of_skim(text, language, &Skim::of(path, text, language)?);
    let slow = Facts::of_tree(&Document::parse(path, text.into(), language).unwrap());
    let lines =
        |facts: &Facts| described(facts, text).lines().map(str::to_owned).chain(["end".into()]).collect::<Vec<_>>();
    if let Some((ours, theirs)) = lines(&quick).into_iter().zip(lines(&slow)).find(|(ours, theirs)| ours != theirs) {
        return Some(Err(format!("{path}\n  skim: {ours}\n  tree: {theirs}")));
    }
    // The skim also finds the imports of types, which the tree may have masked.
    let lost = slow.imports.iter().find(|import| !quick.imports.contains(import));
    let is_named =
        |it: &&super::Definition| it.is(super::mark::FUNCTION) && it.parent.is_none() && it.name() != "default";
    let hashes = slow.definitions.iter().filter(is_named).map(|it| (it.name(), super::name_hash(it.name())));
    let unmentioned = hashes.into_iter().find(|&(_, name)| slow.mentions(name) && !quick.mentions(name));
    Some(match (lost, unmentioned) {
        (None, None) => Ok(slow.definitions.len()),
        lost => Err(format!("{path}\n  lost: {lost:?}")),
    })
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap_or_else(|_| panic!("{folder:?} is missing; run `npm install`"));
    let inside = |path: PathBuf| if path.is_dir() { files_under(&path) } else { vec![path] };
    entries.flat_map(|entry| inside(entry.unwrap().path())).collect()
}

fn check_folders(folders: &[PathBuf], least_definitions: usize) {
    let read = |path: PathBuf| compare(path.to_str()?, &std::fs::read_to_string(&path).ok()?);
    let outcomes: Vec<_> = folders.iter().flat_map(|folder| files_under(folder)).filter_map(read).collect();
    let differences: Vec<String> = outcomes.iter().filter_map(|outcome| outcome.clone().err()).collect();
    let definitions: usize = outcomes.iter().flatten().sum();
    println!("{} files, {definitions} definitions, {} files differ", outcomes.len(), differences.len());
    // Tree-sitter misreads a rare file with no error to show for it.
    assert!(differences.len() * 1000 <= outcomes.len(), "{}", differences.join("\n"));
    assert!(definitions >= least_definitions, "only {definitions} definitions were compared");
}

/// tests/conformance/skim.test.mjs gives other folders, Python's among them.
#[test]
fn skim_of_real_code() {
    let packages = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../node_modules");
    let usual = ["rxjs/src", "zod/src/v4/core", "express/lib", "@tanstack/react-router/src", "three/src/core"];
    let given = std::env::var_os("SYMGRAFT_SKIM_FOLDERS").map(|paths| std::env::split_paths(&paths).collect());
    check_folders(&given.unwrap_or_else(|| Vec::from(usual.map(|folder| packages.join(folder)))), 2000);
}

#[test]
fn each_form_of_declaration() {
    let samples = [
        ("a.ts", include_str!("../../../languages/typescript/tests/sample.ts")),
        ("a.tsx", include_str!("../../../languages/tsx/tests/sample.tsx")),
        ("a.js", include_str!("../../../languages/javascript/tests/sample.js")),
        ("a.py", include_str!("../../../languages/python/tests/sample.py")),
        ("b.ts", include_str!("forms.ts.txt")),
        ("b.py", include_str!("forms.py.txt")),
        ("guarded.js", "/*! A library. */\n;(function () {})()\nfunction after() {}\n"),
    ];
    for (path, text) in samples {
        for text in [text.to_owned(), text.replace('\n', "\r\n"), text.replace("  ", "\t")] {
            assert!(compare(path, &text).unwrap().unwrap_or_else(|difference| panic!("{difference}")) > 1);
        }
    }
}

#[test]
fn broken_or_deep_code_has_no_skim() {
    let deep = format!("x = {}1{}", "(".repeat(5000), ")".repeat(5000));
    for (path, text) in
        [("a.ts", "function f( {"), ("a.py", "def f(:\n"), ("a.js", &deep), ("a.py", &deep), ("a.go", "")]
    {
        assert!(compare(path, text).is_none(), "{path}");
    }
}
