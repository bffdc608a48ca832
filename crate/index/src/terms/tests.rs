use symbols::Document;

use super::{Terms, parts, term, words};
use crate::facts::Facts;

fn facts(code: &str) -> Facts {
    Facts::of_tree(&Document::parse("a.ts", code.into(), syntax::language::require("a.ts").unwrap()).unwrap())
}

/// Each unit with the word, how often it has it, and whether in its name.
fn found(terms: &Terms, word: &str) -> Vec<(u32, u8, bool)> {
    terms.postings(term(word)).unwrap_or_default().map(|it| (it.unit, it.count, it.is_in_name)).collect()
}

#[test]
fn text_splits_into_words_and_parts() {
    assert_eq!(words("a größe—naïve_x(b2)").collect::<Vec<_>>(), [(2, "größe"), (12, "naïve_x"), (21, "b2")]);
    assert_eq!(parts("parseHTTPHeader_v2"), ["parse", "HTTP", "Header", "v2"]);
}

#[test]
fn a_word_counts_for_the_innermost_unit() {
    let code =
        "import { tax } from 'x';\nclass Cart { tax = 1;\n/** Tax—größe. */ addTax() { tax(tax, tax); }\nrate = tax; }";
    let facts = facts(code);
    let (method, outside) = (facts.unit_at(code.find("addTax").unwrap()).unwrap() as u32, facts.unit_count() as u32);
    assert_eq!(found(&facts.terms, "taxes"), [(0, 2, false), (method, 5, true), (outside, 1, false)]);
    assert_eq!(found(&facts.terms, "add_tax"), [(method, 1, true)]);
    assert_eq!(found(&facts.terms, "Größe"), [(method, 1, false)]);
    assert_eq!(found(&facts.terms, "zebra"), []);
}

#[test]
fn a_large_file_keeps_every_posting() {
    let code: String = (0..12_000).map(|nth| format!("function take_{nth}x(price) {{ return price; }}\n")).collect();
    let terms = facts(&format!("{code}function last() {{ {} }}", "price;".repeat(300))).terms;
    assert!(!terms.has_short_ends());
    assert_eq!(found(&terms, "price").len(), 12_001);
    assert_eq!(found(&terms, "price").last(), Some(&(12_000, 255, false)));
    assert_eq!(found(&terms, "take_11999x"), [(11_999, 1, true)]);
}

#[test]
fn damaged_bytes_never_panic() {
    let code = "function add(price, tax) { return price + price * tax * price * price; }\nfunction pay() { add(); }";
    let whole = postcard::to_allocvec(&facts(code).terms).unwrap();
    for (place, wrong) in (0..whole.len()).flat_map(|place| [0, 1, 0x7F, 0x80, 0xFF].map(|wrong| (place, wrong))) {
        for run in [1, 6] {
            let mut bytes = whole.clone();
            bytes.iter_mut().skip(place).take(run).for_each(|byte| *byte = wrong);
            let Ok(terms) = postcard::from_bytes::<Terms>(&bytes) else { continue };
            for (unit, ..) in words(code).flat_map(|(_, word)| found(&terms, word)) {
                assert!(terms.unit_length(unit as usize) >= 0.0);
            }
        }
    }
}

#[test]
fn the_forms_of_a_word_have_one_term() {
    let families = "validate validates validating validation validator, render rendering renderer, retry retries retried, \
        resolve resolution resolver, subscribe subscription, verify verification, convert conversion, recover recovery, \
        write written writer, register registry registration, serialize serialise serialization, choose chosen";
    let terms_of = |family: &str| family.split_whitespace().map(term).collect::<std::collections::BTreeSet<_>>();
    for family in families.split(',') {
        assert_eq!(terms_of(family).len(), 1, "{family}");
    }
    assert_eq!(terms_of(&families.replace(',', "")).len(), families.split(',').count());
}

#[test]
fn runs_end_at_every_other_character() {
    for between in (0..=127).map(char::from) {
        for length in 2..20 {
            let text = format!("{0}{between}é{0}", "x".repeat(length));
            let mut runs = Vec::new();
            super::split::for_each_run(&text, |span, _| runs.push((span.start, span.end)));
            let is_joined = between.is_ascii_alphanumeric() || between == '_';
            let expected = if is_joined { vec![(0, text.len())] } else { vec![(0, length), (length + 1, text.len())] };
            assert_eq!(runs, expected, "{text:?}");
        }
    }
}
