//! Replacing by a regular expression or a literal, within lines as `search_text` matches.

use edit::{Change, Replacement};
use itertools::Itertools;
use regex::{Regex, RegexBuilder};
use text::{ErrorCode, Result, Text};

use super::ReplaceRequest;

enum Piece {
    Text(String),
    Group(usize),
}

pub struct LineReplacer {
    regex: Regex,
    pieces: Vec<Piece>,
}

/// The group that follows a `$`, and how many bytes name it. `$1a` is group 1 and an `a`, as people mean it.
fn group_at(rest: &str) -> Option<(&str, usize)> {
    if let Some((name, _)) = rest.strip_prefix('{').and_then(|it| it.split_once('}')) {
        return Some((name, name.len() + 2));
    }
    if rest.starts_with('&') {
        return Some(("0", 1));
    }
    let is_number = rest.starts_with(|first: char| first.is_ascii_digit());
    let is_part = |it: char| if is_number { it.is_ascii_digit() } else { it.is_ascii_alphanumeric() || it == '_' };
    let length = rest.len() - rest.trim_start_matches(is_part).len();
    (length > 0).then(|| (rest.before(length), length))
}

fn pieces_of(regex: &Regex, mut rest: &str) -> Result<Vec<Piece>> {
    let mut pieces = Vec::new();
    while let Some((text, after)) = rest.split_once('$') {
        pieces.push(Piece::Text(text.to_owned()));
        let Some((name, length)) = group_at(after) else {
            pieces.push(Piece::Text("$".to_owned()));
            rest = after.strip_prefix('$').unwrap_or(after);
            continue;
        };
        let by_number = name.parse().ok().filter(|&index| index < regex.captures_len());
        let Some(index) = by_number.or_else(|| regex.capture_names().position(|it| it == Some(name))) else {
            let known = regex
                .capture_names()
                .enumerate()
                .map(|(at, it)| it.map_or(format!("${at}"), |it| format!("${{{it}}}")));
            return ErrorCode::InvalidInput.fail(format!(
                "The replacement uses the group `{name}`, and the pattern has only {}. Write $$ for a dollar sign.",
                known.format(", ")
            ));
        };
        pieces.push(Piece::Group(index));
        rest = after.after(length);
    }
    pieces.push(Piece::Text(rest.to_owned()));
    Ok(pieces)
}

impl LineReplacer {
    pub fn new(request: &ReplaceRequest) -> Result<Self> {
        let source = if request.literal { regex::escape(&request.pattern) } else { request.pattern.clone() };
        let regex = RegexBuilder::new(&source).case_insensitive(request.ignore_case).build();
        let regex = regex.map_err(|_| {
            ErrorCode::InvalidInput.error("The pattern is no usable regular expression. Try it with search_text.")
        })?;
        let is_sed_group = |pair: (char, char)| {
            pair.0 == '\\' && pair.1.to_digit(10).is_some_and(|it| it > 0 && (it as usize) < regex.captures_len())
        };
        if request.replacement.chars().tuple_windows().any(is_sed_group) && !request.replacement.contains('$') {
            return ErrorCode::InvalidInput.fail("The replacement has \\1 for a group, as sed does. Write $1.");
        }
        let pieces = match request.literal {
            true => vec![Piece::Text(request.replacement.clone())],
            false => pieces_of(&regex, &request.replacement)?,
        };
        Ok(Self { regex, pieces })
    }

    pub fn plan(&self, text: &str) -> Result<(usize, Change)> {
        let (mut replacements, mut start, mut written) = (Vec::new(), 0, 0);
        while start < text.len() {
            for found in self.regex.captures_iter(text.part(start..text.line_end(start))) {
                let piece = |piece: &Piece| match piece {
                    Piece::Text(text) => text.clone(),
                    Piece::Group(index) => found.get(*index).map_or("", |it| it.as_str()).to_owned(),
                };
                let (whole, code) = (found.get_match(), self.pieces.iter().map(piece).collect::<String>());
                written += code.len();
                symbols::file::check_size(written)?;
                replacements.push(Replacement::new(start + whole.start()..start + whole.end(), code));
            }
            start = text.next_line_start(start);
        }
        Ok((replacements.len(), replacements.into()))
    }
}
