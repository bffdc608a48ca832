//! The syntax gate for files that are no programs. It judges the end of a call against its start.

use formats::{Flaw, Format, Tree, Unreadable};
use rustc_hash::FxHashMap;
use symbols::TextFile;
use text::{Error, ErrorCode, Result, Splice, Text, excerpt};

use crate::draft::Draft;

const TEMPLATE_TAGS: [(&str, &str); 4] = [("{{", "}}"), ("{%", "%}"), ("{#", "#}"), ("<%", "%>")];

fn syntax_error(text: &str, offset: usize, cause: &str) -> Error {
    let line = text.line_number(offset);
    let message = format!(
        "The edit would leave a syntax error at line {line}: {}. Correct the new text, or if that is meant, use apply_patch with allow_syntax_errors.",
        cause.trim_end_matches('.')
    );
    ErrorCode::SyntaxError.error(message).with(|details| {
        details.line = Some(line);
        details.excerpt = Some(excerpt(text, offset));
    })
}

pub fn refusal(text: &str, unreadable: &Unreadable) -> Error {
    match unreadable {
        Unreadable::Invalid { offset, cause } => syntax_error(text, *offset, cause),
        limit => limit.refusal(text),
    }
}

/// Whether a tag of Helm, Jinja or ERB stands outside a string. GitHub's `${{ }}` is plain YAML.
fn has_template_tag(text: &str) -> bool {
    let is_in_line = |line: &str, (open, close): (&str, &str)| {
        let Some((before, tag)) = line.split_once(open) else { return false };
        let Some((inside, _)) = tag.split_once(close) else { return open != "{{" || tag.starts_with(['-', '/']) };
        let is_quoted = |quote: char| before.matches(quote).count() % 2 == 1 && !inside.contains(quote);
        !before.ends_with('$') && !inside.starts_with('"') && !is_quoted('"') && !is_quoted('\'')
    };
    text.lines().any(|line| TEMPLATE_TAGS.into_iter().any(|tag| is_in_line(line, tag)))
}

/// The file that a new one was moved or copied from, if the call has one.
fn source_of<'a>(new: &TextFile, drafts: &'a [Draft]) -> Option<&'a TextFile> {
    let originals = || drafts.iter().filter_map(|draft| Some((draft.exists(), draft.original.as_deref()?)));
    let is_alike = |old: &TextFile| Format::of_path(&old.path) == Format::of_path(&new.path);
    let same = originals().find(|(_, old)| old.text == new.text);
    same.or_else(|| originals().find(|(exists, old)| !exists && is_alike(old))).map(|(_, old)| old)
}

/// The first flaw of which there are more than before. Errors come first, and then those in changed text.
fn new_flaw<'a>(before: Option<&Tree>, after: &'a Tree, changed_from: usize) -> Option<&'a Flaw> {
    let mut added: FxHashMap<&str, isize> = FxHashMap::default();
    after.flaws.iter().for_each(|flaw| *added.entry(&flaw.cause).or_default() += 1);
    for flaw in before.iter().flat_map(|tree| &tree.flaws) {
        // A file that had one of these is read by something that does not mind.
        *added.entry(&flaw.cause).or_default() -= if flaw.is_error { 1 } else { after.flaws.len() as isize };
    }
    let new = after.flaws.iter().filter(|flaw| added.get(flaw.cause.as_str()).is_some_and(|&count| count > 0));
    new.min_by_key(|flaw| (!flaw.is_error, flaw.offset < changed_from))
}

/// Checks the new state of a draft. Returns a warning, if it is only doubtful.
pub fn check(draft: &Draft, after: &TextFile, drafts: &[Draft]) -> Result<Option<String>> {
    let (path, text) = (&after.path, &*after.text);
    let Some(format) = Format::of_path(path).filter(|it| *it != Format::Markdown && !draft.allow_syntax_errors) else {
        return Ok(None);
    };
    let source = draft.start().map(|file| &**file).or_else(|| source_of(after, drafts));
    let old = source.map_or("", |file| &*file.text);
    let Some(changed) = Splice::between(old, text).map(|it| text.line_start(it.new.start)..text.line_end(it.new.end))
    else {
        return Ok(None);
    };
    let parsed = after.tree().ok_or_else(|| Error::internal("a file has no format"))?;
    if parsed.as_ref().is_ok_and(|tree| tree.flaws.is_empty() || tree.is_template) {
        return Ok(None);
    }
    let Ok(before) = source.and_then(TextFile::tree).transpose() else { return Ok(None) };
    let is_in_templates = path.contains("templates/") && text.replace("${{", "").contains("{{");
    if is_in_templates || before.as_ref().is_some_and(|tree| tree.is_template || tree.text.trim().is_empty()) {
        return Ok(None);
    }
    let (offset, cause, is_error) = match &parsed {
        Err(Unreadable::Invalid { offset, cause }) => (*offset, cause, true),
        Err(_) => return Ok(None),
        Ok(tree) => match new_flaw(before.as_deref(), tree, changed.start) {
            Some(flaw) => (flaw.offset, &flaw.cause, flaw.is_error),
            None => return Ok(None),
        },
    };
    let line = text.line_number(offset);
    match is_error {
        false => Ok(Some(format!("{path}:{line}: {cause}."))),
        true if has_template_tag(text.part(changed)) => Ok(before.map(|_| {
            format!(
                "{path}:{line}: the file is no longer valid {}, unless it is read as a template: {cause}.",
                format.name()
            )
        })),
        // It breaks no valid file, and may be a fixture.
        true if source.is_none() => {
            Ok(Some(format!("{path}:{line}: the new file is not valid {}: {cause}.", format.name())))
        }
        true => Err(syntax_error(text, offset, cause).in_file(path).in_operation(draft.last_operation())),
    }
}
