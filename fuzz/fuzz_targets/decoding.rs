//! The input is a file's bytes.
#![no_main]

use symgraft_fuzz::unless_refused;
use text::encoding::decode;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((text, encoding)) = unless_refused(decode(bytes)) else { return };
    assert_eq!(encoding.encode(&text).unwrap(), bytes, "saving an unchanged file changes it");

    // An edit at the end leaves every byte before it, and reads back as it was written.
    let edited = format!("{text}x");
    let saved = encoding.encode(&edited).unwrap();
    assert!(saved.starts_with(bytes));
    if let Ok(reread) = decode(&saved) {
        assert_eq!(reread, (edited, encoding));
    }
});
