//! Fields: a source, an address, and the file's extension.
#![no_main]

use symbols::{Listing, TextFile, address};
use symgraft_fuzz::{choose, fields, unless_refused};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [source, wanted, extension] = fields(data);
    let extension = choose(&["ts", "tsx", "js", "py"], extension.trim(), ToString::to_string).unwrap();
    let parsed = TextFile::decode(&format!("a.{extension}"), source.into_bytes()).and_then(|file| file.document());
    let Some(document) = unless_refused(parsed) else { return };
    let is_in_text = |span: &std::ops::Range<usize>| document.text.get(span.clone()).is_some();

    if let Some(found) = unless_refused(address::resolve(&document, &wanted, None, |_| true)) {
        assert!(is_in_text(&found.extent()), "{wanted} lies outside the text");
    }
    let is_valid = document.problems().is_empty() && !document.root().has_error();
    for symbol in document.symbols().iter().filter(|symbol| symbol.listing != Listing::Never) {
        let printed = symbol.address();
        assert!([&symbol.node, &symbol.outer, &symbol.extent].into_iter().all(is_in_text), "{printed}");
        match address::resolve(&document, &printed, Some(symbol.kind), |_| true) {
            Ok(found) => assert!(
                !is_valid || found.all().any(|other| other.node == symbol.node),
                "{printed:?} leads to another symbol in {:?}",
                document.text
            ),
            Err(error) => assert!(!is_valid, "the outline's {printed:?} gives {error:?} in {:?}", document.text),
        }
    }
});
