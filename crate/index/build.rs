//! Writes the table by which the map estimates tokens: common words, and the forms in which each is one
//! token in both cl100k_base and o200k_base.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use tiktoken_rs::CoreBPE;

const PREFIXES: [&str; 6] = ["", " ", "_", ".", "/", "("];

/// Ordinary tokens are numbered from 0, and a gap follows them.
fn tokens(tokenizer: &CoreBPE) -> impl Iterator<Item = String> {
    (0..).map_while(|rank| tokenizer.decode_bytes(&[rank]).ok()).filter_map(|bytes| String::from_utf8(bytes).ok())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let older: HashSet<String> = tokens(&tiktoken_rs::cl100k_base()?).collect();
    let shared: HashSet<String> = tokens(&tiktoken_rs::o200k_base()?).filter(|token| older.contains(token)).collect();
    let is_word = |token: &&String| token.len() > 1 && token.bytes().all(|byte| byte.is_ascii_alphabetic());
    let words: BTreeSet<String> = shared.iter().filter(is_word).map(|word| word.to_lowercase()).collect();

    let mut by_mask: BTreeMap<u32, Vec<&str>> = BTreeMap::new();
    for word in words.iter().filter(|word| shared.contains(&format!(" {word}"))) {
        let (initial, rest) = word.split_at(1);
        let spellings = [word.clone(), initial.to_uppercase() + rest, word.to_uppercase()];
        let forms = PREFIXES.iter().flat_map(|prefix| spellings.iter().map(move |it| format!("{prefix}{it}")));
        let mask = forms.enumerate().map(|(bit, form)| u32::from(shared.contains(&form)) << bit).sum();
        by_mask.entry(mask).or_default().push(word);
    }
    let table: String = by_mask.iter().map(|(mask, words)| format!("{mask:x} {}\n", words.join(" "))).collect();
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("prefixes.rs"), format!("{PREFIXES:?}"))?;
    Ok(fs::write(out.join("words.txt"), table)?)
}
