//! `add_import`, where an import reads a file in and binds no name. Order matters there, so a new one follows the others.

use symbols::Document;
use syntax::{Node, is_word_character};
use text::{ErrorCode, Result, Text};

use super::{Imported, QUOTES};
use crate::block::{self, braced};
use crate::{Change, Operation, Side, Snippet, first_word, given, lines};

pub fn are_includes(document: &Document) -> bool {
    !document.language.spec.editing.imports.includes.is_empty()
}

/// The imports that stand under no condition, and in no definition.
fn unconditional<'a>(document: &'a Document) -> Vec<Imported<'a>> {
    let tops = block::top_levels(document);
    Imported::all(document).into_iter().filter(|old| tops.contains(&old.block)).collect()
}

/// `value` is the path, or the whole statement.
fn statement_for(document: &Document, value: &str, old: &[Imported]) -> String {
    let spec = &document.language.spec.editing.imports;
    if spec.keywords.iter().any(|word| value.strip_prefix(word).is_some_and(|it| it.starts_with([' ', '(', '<', '"'])))
    {
        return value.to_owned();
    }
    let path = value.trim_matches(QUOTES);
    let form = spec.includes.iter().find(|(start, _)| path.starts_with(start)).map_or("$", |(_, form)| form);
    let is_single = old.last().is_some_and(|old| document.source(old.source).starts_with('\''));
    let form = if is_single && !path.contains('$') { form.replace('"', "'") } else { form.to_owned() };
    form.replace('$', path)
}

pub fn add(document: &Document, operation: &Operation) -> Result<Change> {
    let (value, old) = (operation.value("the path, as an import writes it")?, unconditional(document));
    let statement = statement_for(document, value, &old);
    let snippet = Snippet::like(document, "$", &statement)?;
    let parsed = Imported::all(&snippet.document);
    let is_plain = given(&operation.new_code).is_none() && !snippet.has_error() && !statement.is_multiline();
    let ([new], true) = (parsed.as_slice(), is_plain) else {
        return ErrorCode::InvalidInput.fail(format!(
            "{} takes one path in `value`, and no `newCode`: in {} an import reads in a whole file.",
            operation.action,
            document.language.name()
        ));
    };
    if old.iter().any(|old| old.path.trim_start_matches("./") == new.path.trim_start_matches("./")) {
        return Ok(Change::nothing("it is imported already"));
    }
    let form_of = |document: &Document, it: &Imported| {
        (first_word(document.source(it.statement)).to_owned(), it.path.starts_with('<'))
    };
    let form = form_of(&snippet.document, new);
    let alike = leading(document, old).into_iter().rfind(|old| form_of(document, old) == form);
    match alike.filter(|old| last_needed(document, new.path).is_none_or(|it| it < old.statement.start_byte())) {
        Some(old) => {
            Ok(lines::insert(document, &braced::extent_of(document, old.statement), Side::After, &statement, 0).into())
        }
        None => after_includes(document, &statement, new.path),
    }
}

/// Those before the first function or type. One further down is there for a reason of its own.
fn leading<'a>(document: &Document, mut imports: Vec<Imported<'a>>) -> Vec<Imported<'a>> {
    let first = document.symbols().iter().find(|symbol| symbol.body.is_some()).map_or(usize::MAX, |it| it.outer.start);
    imports.retain(|import| import.statement.start_byte() < first);
    imports
}

/// Where the last of the variables that the path expands is first set.
fn last_needed(document: &Document, path: &str) -> Option<usize> {
    let names = path.split('$').skip(1).map(|rest| rest.trim_start_matches('{'));
    let names = names.filter_map(|rest| rest.split(|next| !is_word_character(next)).next());
    names.filter_map(|name| Some(document.symbols().iter().find(|it| *it.path == *name)?.outer.start)).max()
}

/// Puts `code` after the imports, each `@preamble` of `imports.scm`, and what `path` needs.
pub fn after_includes(document: &Document, code: &str, path: &str) -> Result<Change> {
    let (tops, query) = (block::top_levels(document), document.query_capturing("imports", "preamble"));
    let last_import = leading(document, unconditional(document)).pop().map(|import| import.statement);
    let past = last_import.map(|it| it.start_byte()).max(last_needed(document, path));
    // A top level in brackets, such as a linkage block, is no place for an import.
    let top = tops.into_iter().rfind(|top| block::brackets(*top).is_none()).unwrap_or(document.root());
    let statements = block::statements(document, top);
    let is_passed = |it: &&Node| Some(it.start_byte()) <= past || !query.matches_at(**it, &document.text).is_empty();
    let (anchor, side) = match (statements.iter().take_while(is_passed).last(), statements.first()) {
        (Some(&last), _) => (last, Side::After),
        (None, Some(&first)) => (first, Side::Before),
        (None, None) => return block::insert_in_file(document, usize::MAX, code),
    };
    let gap = usize::from(Some(anchor) != last_import || path.is_empty());
    Ok(lines::insert(document, &braced::extent_of(document, anchor), side, code, gap).into())
}
