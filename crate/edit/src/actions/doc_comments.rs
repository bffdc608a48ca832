//! `add_jsdoc` and `remove_jsdoc`, in the language's own kind of doc comment.

use symbols::{Document, Symbol};
use syntax::spec::DocComments;
use text::{ErrorCode, Result, Span, Text};

use crate::declaration::note_untouched_overloads;
use crate::{ANY, Action, Change, Head, Hooks, Replacement, SymbolAction, Target, given};

pub static ACTIONS: &[Action] = &[
    SymbolAction::new(ANY, add_jsdoc).named("add_jsdoc"),
    SymbolAction::new(ANY, remove_jsdoc).overwriting().named("remove_jsdoc"),
];

/// The comments directly above a symbol.
pub struct Comments {
    /// Where the code below them begins.
    code: usize,
    /// The doc comments, from the top. A run of lines is one.
    pub docs: Vec<Span>,
    /// Where the comments begin that must stay next to the code.
    directives: Option<usize>,
}

impl Comments {
    pub fn of(document: &Document, hooks: &Hooks, symbol: &Symbol) -> Self {
        let (spec, code) = (&document.language.spec.editing.doc_comments, (hooks.documented_code)(document, symbol));
        let from = document.with_comments(&(code..symbol.outer.end)).start;
        let (mut docs, mut directives): (Vec<Span>, _) = (Vec::new(), None);
        let is_decorated = document.language.spec.editing.decorators.on_any;
        let end = if is_decorated { Head::of(document, &symbol.outer).end } else { code };
        let comments = document.tokens(&(from..end)).filter(|token| token.span.end <= end && !token.is_code());
        for span in comments.map(|token| token.span) {
            let comment = document.part(&span);
            let is_directive = spec.directives.iter().any(|mark| syntax::comments::is_directive(comment, mark));
            let is_doc = match spec.openers().next() {
                Some(_) => spec.openers().any(|open| comment.starts_with(open)) && comment != "/**/",
                None => !is_directive,
            };
            let run =
                docs.pop_if(|last| is_doc && spec.open.is_none() && document.text.skip_space(last.end) == span.start);
            directives = directives.or(Some(span.start)).filter(|_| is_directive && !is_doc);
            docs.extend(is_doc.then(|| run.map_or(span.start, |run| run.start)..span.end));
        }
        Self { code, docs, directives }
    }
}

/// The lines of the text, without any comment marks and without the indentation that they share.
fn content_lines<'a>(spec: &DocComments, given: &'a str) -> Vec<&'a str> {
    let trimmed = given.trim();
    let block = trimmed.strip_prefix("/*").map(|rest| rest.strip_suffix("*/").unwrap_or(rest).trim_start_matches('*'));
    let mark = if spec.line.starts_with('#') { "#" } else { "//" };
    let is_line_comment = trimmed.lines().all(|line| line.trim_start().starts_with(mark));
    let mut lines: Vec<&str> = block.unwrap_or(given).lines().map(str::trim_end).collect();
    for (index, line) in lines.iter_mut().enumerate() {
        let unmarked = match line.trim_start() {
            rest if is_line_comment => Some(rest.trim_start_matches(|first| mark.contains(first))),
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

fn compose(spec: &DocComments, given: &str, indent: &str) -> Result<String> {
    let mut lines: Vec<String> = content_lines(spec, given).into_iter().map(str::to_owned).collect();
    if spec.open.is_some() {
        lines.iter_mut().for_each(|line| *line = line.replace("*/", "*\\/"));
    }
    let marked: Vec<String> = lines.iter().map(|line| format!("{}{line}", spec.line).trim_end().to_owned()).collect();
    let (next_line, close) = (format!("\n{indent}"), &spec.close);
    let came_as_block = given.trim_start().starts_with("/*") && given.trim().is_multiline();
    Ok(match (&spec.open, lines.as_slice()) {
        (_, []) => {
            return ErrorCode::InvalidInput.fail("`newCode` holds no text. To delete a doc comment, use remove_jsdoc.");
        }
        (None, _) => marked.join(&next_line),
        (Some(open), [line]) if !came_as_block => format!("{open} {line}{close}"),
        (Some(open), _) => format!("{open}{next_line}{}{next_line}{close}", marked.join(&next_line)),
    })
}

fn add_jsdoc(target: &Target) -> Result<Change> {
    let (document, text, operation) = (target.document, &*target.document.text, target.operation);
    let (spec, old) =
        (&document.language.spec.editing.doc_comments, Comments::of(document, target.hooks, target.symbol));
    let (offset, indent) = (old.directives.unwrap_or(old.code), text.indent_at(old.code));
    let content = given(&operation.value).filter(|_| given(&operation.new_code).is_none());
    let mut doc = compose(spec, content.map_or_else(|| operation.code("the text of the comment"), Ok)?, indent)?;
    if old.docs.iter().any(|old| content_lines(spec, document.part(old)) == content_lines(spec, &doc)) {
        return Ok(Change::nothing("it has that doc comment already"));
    }
    let is_inline = !text.begins_line(offset);
    let forbids_a_break =
        ["return", "throw", "yield"].iter().any(|word| text.before(offset).trim_end().ends_with(word));
    if is_inline && spec.open.is_none() {
        return Err(
            target.unsupported("does not begin its line, so no comment can stand above it. Use replace_in_body.")
        );
    }
    if is_inline && doc.is_multiline() && forbids_a_break {
        return Err(target.unsupported("follows a keyword that allows no line break. Give a comment of one line."));
    }
    // An empty comment line keeps directives out of the text.
    if spec.open.is_none() && old.directives.is_some() {
        doc = format!("{doc}\n{indent}{}", spec.line.trim_end());
    }
    let space = if is_inline { " ".to_owned() } else { format!("\n{}", text.indent_at(offset)) };
    let change = note_untouched_overloads(target, Replacement::insert(offset, doc).between("", space).into());
    Ok(change.warning_if(
        !old.docs.is_empty(),
        format!(
            "`{}` had a doc comment already, which stays above the new one. To replace it, use remove_jsdoc first.",
            target.symbol.address()
        ),
    ))
}

fn remove_jsdoc(target: &Target) -> Result<Change> {
    let (document, text) = (target.document, &*target.document.text);
    let docs_of = |symbol| Comments::of(document, target.hooks, symbol).docs;
    let docs = docs_of(target.symbol);
    let kept = match given(&target.operation.value).map(|value| value.trim().to_ascii_lowercase()).as_deref() {
        Some("all") => 0,
        None => docs.len().saturating_sub(1),
        Some(_) => {
            return ErrorCode::InvalidInput.fail("`value` is `all`, or absent for the nearest doc comment alone.");
        }
    };
    if docs.is_empty() {
        let documented = target.found.overloads.iter().filter(|overload| !docs_of(overload).is_empty());
        let hints = documented.map(|overload| format!("{} has one", overload.address()));
        return Ok(hints.fold(Change::nothing("it has no doc comment"), Change::noting));
    }
    let removals = docs.iter().skip(kept).map(|doc| Replacement::delete(doc.start..text.skip_space(doc.end)));
    let change = note_untouched_overloads(target, removals.collect::<Vec<_>>().into());
    Ok(change.noting_if(kept > 0, format!("{kept} more above it; `value` all takes every one")))
}
