//! What one level of indentation is in a given text.

use super::Text;

const TAB_WIDTH: usize = 4;

pub fn width(indent: &str) -> usize {
    indent.chars().map(|character| if character == '\t' { TAB_WIDTH } else { 1 }).sum()
}

/// The step most often taken after a line that opens a block, or None if no line does.
pub fn detect_unit(text: &str) -> Option<&str> {
    const ENOUGH: usize = 200;
    let mut votes: Vec<(&str, usize)> = Vec::new();
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let steps = lines().zip(lines().skip(1)).filter_map(|(line, next)| {
        let opens = line.trim_end().ends_with(['{', ':', '[', '(']) && !line.trim_start().starts_with(['*', '/', '#']);
        next.indent_at(0).strip_prefix(line.indent_at(0)).filter(|step| opens && !step.is_empty())
    });
    for step in steps.take(ENOUGH) {
        match votes.iter_mut().find(|(known, _)| *known == step) {
            Some((_, count)) => *count += 1,
            None => votes.push((step, 1)),
        }
    }
    let winner = votes.into_iter().max_by_key(|&(step, count)| (count, std::cmp::Reverse(step.len())));
    winner.map(|(step, _)| step)
}
