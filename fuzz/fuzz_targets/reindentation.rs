//! Fields: new code, and the place for it as `extension|unit|depth`.
#![no_main]

use symgraft_fuzz::{choose, fields};
use syntax::fit::{Place, fit};
use syntax::{ParsedFile, language};

/// The literals of the code as a file of its own, and so not by the tokens that `fit` goes by. None if it has an error.
fn literals(path: &str, code: &str) -> Option<Vec<String>> {
    let file = ParsedFile::parse(path, format!("{code}\n").into(), language::require(path).unwrap()).ok()?;
    let mut found = Vec::new();
    syntax::walk(file.root(), |node, _| {
        let is_text = ["string_fragment", "string_content", "literal_content", "regex"]
            .iter()
            .any(|end| node.kind().ends_with(end));
        found.extend(is_text.then(|| file.text[node.byte_range()].to_owned()));
        true
    });
    (!file.root().has_error() && file.parse.masks.is_empty()).then_some(found)
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [code, place] = fields(data);
    let mut parts = place.trim_end().split('|');
    let mut pick =
        |choices: &[&'static str]| *choose(choices, parts.next().unwrap_or(""), ToString::to_string).unwrap();
    let path = format!("a.{}", pick(&["ts", "tsx", "py", "go"]));
    let language = language::require(&path).unwrap();
    let unit = pick(&["  ", "    ", "\t"]);
    let indent = unit.repeat(pick(&["0", "1", "2", "3"]).parse().unwrap());

    let fitted = fit(&code, Place { language, indent: &indent, unit });

    let given = code.replace("\r\n", "\n");
    let contents = |text: &str| -> Vec<String> {
        text.trim().split('\n').map(|line| line.trim_start_matches([' ', '\t']).to_owned()).collect()
    };
    assert_eq!(contents(&given), contents(&fitted), "more than indentation changed");
    if let Some((before, after)) = literals(&path, given.trim()).zip(literals(&path, fitted.trim())) {
        assert_eq!(before, after, "a literal changed from {given:?} to {fitted:?}");
    }
});
