//! Tree-sitter's own engine is the oracle, for every query of every language.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use tree_sitter::{Node, QueryCursor, StreamingIterator};

use super::{Query, parser};
use crate::{Language, language};

type Found = BTreeSet<(usize, Vec<(String, usize, usize)>)>;

fn captured(name: &str, node: Node) -> (String, usize, usize) {
    (name.to_owned(), node.start_byte(), node.end_byte())
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect::<BTreeSet<_>>().into_iter().collect()
}

/// Returns how many matches there are.
fn compare(language: &Language, what: &str, source: &str, code: &str) -> usize {
    let grammar = language.grammar().unwrap();
    let tree = crate::parse(&grammar, code.as_bytes(), None).unwrap();
    let place = format!("{what} of {}", language.id);
    assert!(!tree.root_node().has_error(), "the sample for {place}");

    let oracle = tree_sitter::Query::new(&grammar, source).unwrap_or_else(|error| panic!("{place}: {error}"));
    let mut expected = Found::new();
    QueryCursor::new().matches(&oracle, tree.root_node(), code.as_bytes()).for_each(|found| {
        let captures = found.captures().iter().map(|it| captured(oracle.capture_names()[it.index as usize], it.node));
        expected.insert((found.pattern_index, sorted(captures)));
    });

    let patterns = parser::parse(source.to_owned().leak(), &grammar).unwrap_or_else(|error| panic!("{place}: {error}"));
    let query = Query::new(patterns.leak().iter().collect(), grammar.node_kind_count());
    let matches = query.matches(tree.root_node(), code).into_iter();
    let actual: Found =
        matches.map(|it| (it.pattern_index(), sorted(it.captures.iter().map(|it| captured(it.0, it.1))))).collect();

    let show = |(pattern, captures): &(usize, Vec<(String, usize, usize)>)| {
        let line = source.get(oracle.start_byte_for_pattern(*pattern)..).unwrap().lines().next().unwrap();
        let captures: Vec<_> = captures.iter().map(|(name, from, to)| (name, code.get(*from..*to).unwrap())).collect();
        format!("{line} {captures:?}")
    };
    let missing: Vec<_> = expected.difference(&actual).map(show).collect();
    let extra: Vec<_> = actual.difference(&expected).map(show).collect();
    assert!(missing.is_empty() && extra.is_empty(), "{place}: missing {missing:#?}, extra {extra:#?}");
    actual.len()
}

#[test]
fn every_query_matches_as_in_tree_sitter() {
    let folders = Path::new(env!("CARGO_MANIFEST_DIR")).join("../languages");
    let files = fs::read_dir(&folders).unwrap().flat_map(|folder| fs::read_dir(folder.unwrap().path())).flatten();
    let names = files.filter_map(|file| Some(file.ok()?.file_name().to_str()?.strip_suffix(".scm")?.to_owned()));
    let names = sorted(names);
    let has_own_grammar = |language: &&Language| !crate::component::is_component(&format!(".{}", language.id));
    for language in language::all().iter().filter(has_own_grammar) {
        let sample = folders.join(language.id).join(format!("tests/sample.{}", language.spec.extensions[0]));
        let code = fs::read_to_string(&sample).unwrap_or_else(|_| panic!("{sample:?} is missing"));
        for name in &names {
            compare(language, name, &language.query_source(name), &code);
        }
    }
}

#[test]
fn each_construct_matches_as_in_tree_sitter() {
    let code = "function f(a, b, c) { g(a, a); return; }\nlet x, y = -1;\nclass C { get z() { return 1; } }";
    for source in [
        "(formal_parameters (_) @each)",
        "(formal_parameters . (_) @first)",
        "(formal_parameters (_) @last .)",
        "(formal_parameters (_) @a . (_) @b)",
        "(formal_parameters (_) @a (_) @b)",
        "(variable_declarator name: (_) @name value: (_)? @value)",
        "(variable_declarator !value) @bare ; a comment",
        "(unary_expression operator: _ @operator)",
        "(_ name: [(identifier) @plain (property_identifier) @member]) @named",
        "[\"return\" (number)] @either",
        "(method_definition \"get\" name: (_) @name (#set! kind getter))",
        "(arguments (_) @a (_) @b (#eq? @a @b))",
        "((identifier) @name (#any-of? @name \"a\" \"x\") (#not-eq? @name \"x\"))",
        "((identifier) @name (#match? @name \"^\\\\p{Lu}\"))",
    ] {
        assert!(compare(language::of_path("a.js").unwrap(), source, source, code) > 0, "{source}");
    }
}

#[test]
fn a_comment_breaks_no_anchor() {
    let grammar = language::of_path("a.js").unwrap().grammar().unwrap();
    let code = "f(/* one */ a /* two */);";
    let tree = crate::parse(&grammar, code.as_bytes(), None).unwrap();
    let patterns = parser::parse("(arguments . (_) @only .)", &grammar).unwrap();
    let matches =
        Query::new(patterns.leak().iter().collect(), grammar.node_kind_count()).matches(tree.root_node(), code);
    assert_eq!(matches.iter().map(|it| it.get("only").unwrap().kind()).collect::<Vec<_>>(), ["identifier"]);
}

#[test]
fn what_is_not_supported_is_an_error() {
    let grammar = language::of_path("a.js").unwrap().grammar().unwrap();
    for source in
        ["(array (_)* @all)", "((number) (number))", "(expression)", "(nothing)", "((number) @n (#odd? @n))", "(array"]
    {
        assert!(parser::parse(source, &grammar).is_err(), "{source}");
    }
}
