//! Writes the tables by which the map estimates tokens: common words, and the forms in which each is one
//! token in both cl100k_base and o200k_base. `src/map/vocabulary.rs` reads them as they are.

use std::collections::{BTreeSet, HashSet};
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

    let (mut letters, mut entries) = (String::new(), Vec::new());
    let mut triples = vec![0u32; 32 * 32];
    for word in words.iter().filter(|word| shared.contains(&format!(" {word}"))) {
        let (initial, rest) = word.split_at(1);
        let spellings = [word.clone(), initial.to_uppercase() + rest, word.to_uppercase()];
        let forms = PREFIXES.iter().flat_map(|prefix| spellings.iter().map(move |it| format!("{prefix}{it}")));
        let mask: u32 = forms.enumerate().map(|(bit, form)| u32::from(shared.contains(&form)) << bit).sum();
        entries.push((u32::try_from(letters.len())?, u8::try_from(word.len())?, mask));
        letters += word;
        let places: Vec<usize> = word.bytes().map(|letter| usize::from(letter % 32)).collect();
        for &[first, second, third] in places.array_windows() {
            *triples.get_mut(32 * first + second).ok_or("no such pair")? |= 1 << third;
        }
    }
    let masks = Vec::from_iter(entries.iter().map(|&(.., mask)| mask).collect::<BTreeSet<u32>>());
    let mut table = Vec::new();
    for (start, length, mask) in entries {
        table.extend((start << 8 | u32::from(length)).to_le_bytes());
        table.extend(u16::try_from(masks.partition_point(|&it| it < mask))?.to_le_bytes());
    }
    let tables = format!(
        "pub const PREFIXES: &[&str] = &{PREFIXES:?};
        static MASKS: &[u32] = &{masks:?};
        static TRIPLES: &[u32] = &{triples:?};
        static LETTERS: &str = {letters:?};"
    );
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("words.bin"), table)?;
    Ok(fs::write(out.join("vocabulary.rs"), tables)?)
}
