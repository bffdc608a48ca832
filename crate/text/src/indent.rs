//! What one level of indentation is in a given text.

use super::Text;

const TAB_WIDTH: usize = 4;

pub fn width(indent: &str) -> usize {
    indent.chars().map(|character| if character == '\t' { TAB_WIDTH } else { 1 }).sum()
}

/// The step most often taken after a line that opens a block, or None if no line does.
pub fn detect_unit(text: &str) -> Option<&str> {
    detect_unit_with(text, |_| false)
}

/// As `detect_unit`, where a word may open a block as a bracket or a colon does.
pub fn detect_unit_with(text: &str, opens_by_word: impl Fn(&str) -> bool) -> Option<&str> {
    const ENOUGH: usize = 200;
    let mut votes: Vec<(&str, usize)> = Vec::new();
    let mut opener = None;
    let mut start = 0;
    let lines = memchr::memchr_iter(b'\n', text.as_bytes())
        .chain([text.len()])
        .map(|end| text.part(std::mem::replace(&mut start, end + 1)..end).trim_ascii_end());
    let steps = lines.filter(|line| !line.is_empty()).filter_map(|line| {
        let (indent, code) = line.split_at(line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count());
        let opens = (matches!(code.as_bytes(), [.., b'{' | b':' | b'[' | b'(']) || opens_by_word(line))
            && !matches!(code.as_bytes(), [b'*' | b'/' | b'#', ..]);
        // Tables and arguments may be indented further than statements are.
        let weight = || if line.ends_with(") {") { 3 } else { 1 };
        let (outer, weight): (&str, usize) = std::mem::replace(&mut opener, opens.then(|| (indent, weight())))?;
        Some((indent.strip_prefix(outer).filter(|step| !step.is_empty())?, weight))
    });
    for (step, weight) in steps.take(ENOUGH) {
        match votes.iter_mut().find(|(known, _)| *known == step) {
            Some((_, count)) => *count += weight,
            None => votes.push((step, weight)),
        }
    }
    let winner = votes.into_iter().max_by_key(|&(step, count)| (count, std::cmp::Reverse(step.len())));
    winner.map(|(step, _)| step)
}
