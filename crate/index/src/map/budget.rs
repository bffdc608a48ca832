//! The map's budget, and the notes on what did not fit in it.

use text::shorten;
use workspace::SkippedFile;

use super::tokens;

/// Tokens and bytes.
pub type Cost = (f32, usize);

/// What is left of the budget, in tokens and in bytes.
#[derive(Clone, Copy)]
pub struct Budget(f32, usize);

impl Budget {
    pub fn new(max_tokens: usize, max_bytes: usize) -> Self {
        Self(tokens::safe_budget(max_tokens), max_bytes)
    }

    pub fn tokens(&self) -> f32 {
        self.0
    }

    pub fn cost(text: &str) -> Cost {
        (tokens::estimate(text), text.len())
    }

    pub fn take(&mut self, (tokens, bytes): Cost) -> bool {
        let fits = tokens <= self.0 && bytes <= self.1;
        if fits {
            *self = Self(self.0 - tokens, self.1 - bytes);
        }
        fits
    }
}

/// What the map leaves out, in each of three lengths.
pub fn omissions(files: usize, symbols: usize) -> [String; 3] {
    let noun = if files == 1 { "file" } else { "files" };
    [
        format!(
            "[left out: {files} more {noun}, and {symbols} symbols of the files marked …; give path, focus or query, or raise max_tokens]"
        ),
        format!("[left out: {files} {noun}, {symbols} symbols]"),
        format!("[{files} more {noun}]"),
    ]
}

pub fn skip_notes(skipped: &[SkippedFile]) -> [String; 3] {
    let named = |most: usize, with_reason: bool| {
        let name = |it: &SkippedFile| match with_reason {
            true => format!("{} ({})", shorten(&it.path, 200), shorten(&it.reason, 120)),
            false => shorten(&it.path, 200),
        };
        let mut names: Vec<String> = skipped.iter().take(most).map(name).collect();
        names.extend((skipped.len() > most).then(|| format!("{} more", skipped.len() - most)));
        format!("[skipped: {}]\n", names.join(", "))
    };
    [named(5, true), named(2, false), format!("[{} skipped]\n", skipped.len())]
}

/// The longest wording that takes at most a third of the budget, or else the shortest that fits at all.
pub fn reserve(wordings: &[String; 3], budget: &mut Budget) -> Option<usize> {
    let is_modest = |wording: &String| tokens::estimate(wording) * 3.0 <= budget.0;
    let choice = wordings.iter().position(is_modest).unwrap_or(2);
    budget.take(Budget::cost(wordings.get(choice)?)).then_some(choice)
}
