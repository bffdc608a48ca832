//! Fields: new code, and the place for it as `extension|unit|depth`.
#![no_main]

use symgraft_fuzz::{choose, fields};
use syntax::fit::{Place, fit};
use syntax::language::{self, Language};
use syntax::token::TokenKind;

fn literals<'a>(language: &Language, code: &'a str) -> Vec<&'a str> {
    language.tokens(code).filter(|token| token.kind == TokenKind::Literal).map(|token| token.text(code)).collect()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [code, place] = fields(data);
    let mut parts = place.trim_end().split('|');
    let mut pick =
        |choices: &[&'static str]| *choose(choices, parts.next().unwrap_or(""), ToString::to_string).unwrap();
    let language = language::require(&format!("a.{}", pick(&["ts", "tsx", "py"]))).unwrap();
    let unit = pick(&["  ", "    ", "\t"]);
    let indent = unit.repeat(pick(&["0", "1", "2", "3"]).parse().unwrap());

    let fitted = fit(&code, Place { language, indent: &indent, unit });

    let given = code.replace("\r\n", "\n");
    let contents = |text: &str| -> Vec<String> {
        text.trim().split('\n').map(|line| line.trim_start_matches([' ', '\t']).to_owned()).collect()
    };
    assert_eq!(contents(&given), contents(&fitted), "more than indentation changed");
    let (before, after) = (literals(language, given.trim()), literals(language, fitted.trim()));
    assert_eq!(before, after, "a literal changed from {given:?} to {fitted:?}");
});
