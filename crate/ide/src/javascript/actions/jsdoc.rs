//! `add_jsdoc` and `remove_jsdoc`.

use edit::operation::given;
use edit::{ANY, Action, Change, Replacement, SymbolAction, Target};
use symbols::{Document, Symbol};
use text::error::{ErrorCode, Result};
use text::{Span, Text};

use super::declaration::{declaring_statement, note_untouched_overloads};
use super::snippet::words;

pub const ADD_JSDOC: Action = SymbolAction::new(ANY, add_jsdoc).named("add_jsdoc");
pub const REMOVE_JSDOC: Action = SymbolAction::new(ANY, remove_jsdoc).overwriting().named("remove_jsdoc");

/// A comment with one of these acts on the line below it, so nothing may come between.
const ABOUT_THE_NEXT_LINE: &[&str] = &["@ts-expect-error", "-ignore", "-next-line", "ignore next"];

/// Where the symbol's documentation ends, and the comments before that place.
fn comments_of(document: &Document, symbol: &Symbol) -> (usize, Vec<Span>) {
    // The first name of `const a = 1, b = 2` is documented above the statement.
    let statement = declaring_statement(document, symbol).map(|node| node.start_byte()).filter(|&start| {
        let is_keyword = |word| matches!(word, "export" | "declare" | "const" | "let" | "var");
        words(document.text.part(start..symbol.outer.start)).all(is_keyword)
    });
    let start = statement.unwrap_or(symbol.outer.start);
    let from = document.with_comments(&(start..symbol.outer.end)).start;
    let comments = document.language.tokens(document.text.part(from..start)).filter(|token| !token.is_code());
    (start, comments.map(|token| from + token.span.start..from + token.span.end).collect())
}

fn is_doc(comment: &str) -> bool {
    comment.starts_with("/**") && comment != "/**/"
}

/// The symbol's doc comments, from the top.
pub fn docs_of(document: &Document, symbol: &Symbol) -> Vec<Span> {
    comments_of(document, symbol).1.into_iter().filter(|comment| is_doc(document.part(comment))).collect()
}

/// The lines of the text, without any comment marks and without the indentation that they share.
fn content_lines(given: &str) -> Vec<&str> {
    let trimmed = given.trim();
    let block = trimmed.strip_prefix("/*").map(|rest| rest.strip_suffix("*/").unwrap_or(rest).trim_start_matches('*'));
    let is_line_comment = trimmed.lines().all(|line| line.trim_start().starts_with("//"));
    let mut lines: Vec<&str> = block.unwrap_or(given).lines().map(str::trim_end).collect();
    for (index, line) in lines.iter_mut().enumerate() {
        let unmarked = match line.trim_start() {
            rest if is_line_comment => Some(rest.trim_start_matches('/')),
            rest if block.is_some() && index == 0 => Some(rest),
            rest => rest.strip_prefix('*').filter(|_| block.is_some()),
        };
        *line = unmarked.map_or(*line, |rest| rest.strip_prefix(' ').unwrap_or(rest));
    }
    let first = lines.iter().position(|line| !line.is_empty()).unwrap_or(lines.len());
    lines.drain(..first);
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    let shared = lines.iter().filter(|line| !line.is_empty()).map(|line| line.indent_at(0).len()).min().unwrap_or(0);
    lines.iter().map(|line| line.after(shared)).collect()
}

fn compose(given: &str, indent: &str) -> Result<String> {
    let lines: Vec<String> = content_lines(given).iter().map(|line| line.replace("*/", "*\\/")).collect();
    let came_as_block = given.trim_start().starts_with("/*") && given.trim().is_multiline();
    match lines.as_slice() {
        [] => ErrorCode::InvalidInput.fail("`newCode` holds no text. To delete a doc comment, use remove_jsdoc."),
        [line] if !came_as_block => Ok(format!("/** {line} */")),
        _ => {
            let starred = lines.iter().map(|line| format!("\n{indent} * {line}").trim_end().to_owned());
            Ok(format!("/**{}\n{indent} */", starred.collect::<String>()))
        }
    }
}

fn add_jsdoc(target: &Target) -> Result<Change> {
    let (document, text, operation) = (target.document, &*target.document.text, target.operation);
    let (start, comments) = comments_of(document, target.symbol);
    let content = given(&operation.value).filter(|_| given(&operation.new_code).is_none());
    let doc = compose(content.map_or_else(|| operation.code("the text of the comment"), Ok)?, text.indent_at(start))?;
    let docs = docs_of(document, target.symbol);
    if docs.iter().any(|old| content_lines(document.part(old)) == content_lines(&doc)) {
        return Ok(Change::nothing("it has that doc comment already"));
    }
    let is_directive = |comment: &&Span| {
        let comment = document.part(comment);
        !is_doc(comment) && ABOUT_THE_NEXT_LINE.iter().any(|mark| comment.contains(mark))
    };
    let offset = comments.iter().rev().take_while(is_directive).last().map_or(start, |directive| directive.start);
    let is_inline = !text.begins_line(offset);
    let forbids_a_break =
        ["return", "throw", "yield"].iter().any(|word| text.before(offset).trim_end().ends_with(word));
    if is_inline && doc.is_multiline() && forbids_a_break {
        return Err(target.unsupported("follows a keyword that allows no line break. Give a comment of one line."));
    }
    let space = if is_inline { " ".to_owned() } else { format!("\n{}", text.indent_at(offset)) };
    let change = note_untouched_overloads(target, Replacement::insert(offset, doc).between("", space).into());
    Ok(match docs.is_empty() {
        true => change,
        false => change.warning(format!(
            "`{}` had a doc comment already, which stays above the new one. To replace it, use remove_jsdoc first.",
            target.symbol.address()
        )),
    })
}

fn remove_jsdoc(target: &Target) -> Result<Change> {
    let (document, text) = (target.document, &*target.document.text);
    let docs = docs_of(document, target.symbol);
    let kept = match given(&target.operation.value).map(|value| value.trim().to_ascii_lowercase()).as_deref() {
        Some("all") => 0,
        None => docs.len().saturating_sub(1),
        Some(_) => {
            return ErrorCode::InvalidInput.fail("`value` is `all`, or absent for the nearest doc comment alone.");
        }
    };
    if docs.is_empty() {
        let documented = target.found.overloads.iter().filter(|overload| !docs_of(document, overload).is_empty());
        let hints = documented.map(|overload| format!("{} has one", overload.address()));
        return Ok(hints.fold(Change::nothing("it has no doc comment"), Change::noting));
    }
    let removals = docs.iter().skip(kept).map(|doc| Replacement::delete(doc.start..text.skip_space(doc.end)));
    let change = note_untouched_overloads(target, removals.collect::<Vec<_>>().into());
    Ok(if kept > 0 { change.noting(format!("{kept} more above it; `value` all takes every one")) } else { change })
}
