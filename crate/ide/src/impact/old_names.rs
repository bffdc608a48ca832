//! Where a name that is gone still stands outside code: in strings, comments, configuration and files of other kinds.
//! No scope reaches there, so a name such as `total`, which is also a word, counts only where it reads as code
//! and the file has to do with its module or owner.

use itertools::Itertools;
use symbols::{Kind, Listing};
use syntax::TokenKind;
use syntax::component::{Template, is_component};
use syntax::language::extension;
use text::names::split_ordinal;
use text::{LineIndex, Result, Span, Text};
use workspace::paths::{file_name, folder_of};
use workspace::project::is_minified;

use super::words::{Hits, Words};
use super::{Difference, Fate, Loss, Surroundings, places};
use crate::javascript::refactor::analysis::with_unit;
use crate::javascript::refactor::analysis::word_offsets;

const MOST_IN_DATA: usize = 30;
const MOST_IN_PROSE: usize = 10;
const PROSE_EXTENSIONS: [&str; 5] = ["md", "markdown", "rst", "txt", "adoc"];
const QUOTES: [char; 3] = ['"', '\'', '`'];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    Code,
    /// Something may look the name up there: a string, or a file that is not parsed.
    Data,
    Prose,
}

pub fn is_prose(path: &str) -> bool {
    PROSE_EXTENSIONS.contains(&&*extension(path))
}

/// Histories and generated files are not mended by hand.
pub fn is_worth_reading(path: &str, text: &str) -> bool {
    let name = file_name(path).to_ascii_lowercase();
    let is_history = ["changelog", "changes", "history"].contains(&name.split('.').next().unwrap_or_default())
        && syntax::language::of_path(path).is_none_or(|it| !it.is_code());
    let is_generated = [".lock", "-lock.json", "-lock.yaml", ".map", ".sum"].iter().any(|end| name.ends_with(end));
    !is_history && !is_generated && !is_minified(path, text)
}

/// The word by which other files know this one.
pub fn module_name(path: &str) -> &str {
    let stem = file_name(path).trim_start_matches('.').split('.').next().unwrap_or_default();
    let folder = file_name(folder_of(path));
    if ["index", "__init__", "mod"].contains(&stem) && !folder.is_empty() { folder } else { stem }
}

/// Whether the name could be no word of a sentence.
fn is_distinctive(name: &str) -> bool {
    let has_hump = name.chars().tuple_windows().any(|(a, b)| a.is_lowercase() && b.is_uppercase());
    name.len() > 3 && (has_hump || name.contains(['_', '$', '#']))
}

fn is_in_a_path(text: &str, span: &Span) -> bool {
    let (before, after) = (text.before(span.start), text.after(span.end));
    let ending = after.strip_prefix('.').and_then(|rest| rest.split(|it: char| !it.is_alphanumeric()).next());
    let is_file = ending
        .is_some_and(|it| PROSE_EXTENSIONS.contains(&it) || syntax::language::of_path(&format!("a.{it}")).is_some());
    is_file
        || before.ends_with('/') && !before.ends_with("</") && !before.ends_with("//")
        || after.starts_with('/') && !after.starts_with("/>")
}

fn reads_as_code(text: &str, span: &Span) -> bool {
    let (before, after) = (text.before(span.start), text.after(span.end));
    let is_joined = before
        .strip_suffix(['.', ':', '#'])
        .is_some_and(|it| it.ends_with(|it: char| !it.is_whitespace() && it != '.'));
    let is_tagged =
        ["@link ", "@see ", "@param ", ":param ", "} ", "<", "{", "{ "].iter().any(|tag| before.ends_with(tag));
    let is_quoted = before.ends_with(QUOTES) && after.starts_with(|it| QUOTES.contains(&it) || it == '.');
    is_joined || is_tagged || is_quoted || after.starts_with('(')
}

fn setting_of<'s>(words: &Words<'s>, hits: &Hits<'s>, span: &Span) -> Setting {
    let line = hits.text.after(hits.text.line_start(span.start)).trim_start();
    // Most are in doc comments, which this finds without a parse.
    if is_prose(hits.path) || line.starts_with("* ") || line.starts_with("// ") {
        return Setting::Prose;
    }
    match words.document(hits).map(|document| document.tokens(span).next()) {
        None => Setting::Data,
        Some(Some(token)) if token.kind == TokenKind::Comment => Setting::Prose,
        Some(Some(token))
            if token.kind == TokenKind::Literal
                && token.span.len() > span.len() + 2
                && token.text(hits.text).is_multiline() =>
        {
            Setting::Prose
        }
        Some(Some(token)) if token.kind == TokenKind::Literal => Setting::Data,
        Some(_) => Setting::Code,
    }
}

struct OldName<'d> {
    difference: &'d Difference,
    loss: &'d Loss,
}

impl OldName<'_> {
    /// The part of the file in which the name may be meant.
    fn reach_in(&self, hits: &Hits) -> Option<Span> {
        let (home, loss) = (&self.difference.after.path, self.loss);
        if hits.path == home && loss.is_local {
            let (owner, _) = split_ordinal(&loss.owner);
            return self.difference.now_at(owner).map(|function| function.extent.clone());
        }
        let has = |word: &str| !word.is_empty() && word_offsets(hits.text, word).next().is_some();
        let owner = loss.owner.rsplit('.').next().unwrap_or_default();
        let is_related =
            || is_distinctive(&loss.name) && loss.fate != Fate::Moved || has(module_name(home)) || has(owner);
        let is_reached = hits.path == home || loss.is_public && is_worth_reading(hits.path, hits.text) && is_related();
        is_reached.then(|| 0..hits.text.len())
    }

    /// Where a component's template has the name, and scopes cannot tell what it means.
    fn unsure_in_markup<'s>(&self, words: &Words<'s>, hits: &Hits<'s>) -> Vec<usize> {
        let (text, Loss { name, owner, fate, .. }) = (&**hits.text, self.loss);
        let document = (is_component(hits.path) && *fate != Fate::Moved).then(|| words.document(hits)).flatten();
        let read = |template: &Template| {
            let keys = if owner.is_empty() { Vec::new() } else { template.key_offsets(text, name) };
            [template.unread_offsets(text, name), keys].concat()
        };
        document.and_then(|it| with_unit(&it, |_, unit| Ok(read(&unit.template))).ok()).unwrap_or_default()
    }

    /// The offsets at which the file seems to mean it.
    fn in_file<'s>(&self, words: &Words<'s>, hits: &Hits<'s>) -> Vec<(usize, Setting)> {
        let Some(reach) = self.reach_in(hits) else { return Vec::new() };
        let (text, name) = (&**hits.text, &*self.loss.name);
        let spans = hits.offsets.iter().filter(|&it| reach.contains(it)).map(|&start| start..start + name.len());
        let spans = spans.filter(|span| !is_in_a_path(text, span)).collect_vec();
        let is_code_file = syntax::language::of_path(hits.path).is_some_and(|it| it.is_code());
        let module = module_name(&self.difference.after.path);
        let loads_it =
            !is_code_file && word_offsets(text, module).any(|at| is_in_a_path(text, &(at..at + module.len())));
        let is_meant = |span: &Span| match self.loss.fate {
            // The name is still right. Only the way to it is not.
            Fate::Moved => {
                let line = text.part(text.line_start(span.start)..text.line_end(span.start));
                loads_it && !is_prose(hits.path) || module != name && word_offsets(line, module).next().is_some()
            }
            _ => is_distinctive(name) || reads_as_code(text, span) || loads_it && !is_prose(hits.path),
        };
        if !spans.iter().any(is_meant) {
            return Vec::new();
        }
        let in_markup = self.unsure_in_markup(words, hits);
        let setting =
            |span: &Span| if in_markup.contains(&span.start) { Setting::Data } else { setting_of(words, hits, span) };
        let found = spans.into_iter().map(|span| (setting(&span), span)).collect_vec();
        // Where the code still has the name, its comments speak of that.
        let has_namesake = found.iter().any(|(setting, _)| *setting == Setting::Code);
        let counts = |(setting, span): &(Setting, Span)| {
            is_meant(span) && (*setting == Setting::Data || *setting == Setting::Prose && !has_namesake)
        };
        found.into_iter().filter(counts).map(|(setting, span)| (span.start, setting)).collect()
    }
}

/// Whether a warning names the place, or its whole file.
fn is_named(said: &[&String], (path, line): (&str, usize)) -> bool {
    let place = format!("{path}:{line}");
    said.iter().any(|warning| {
        warning.starts_with(&format!("{path} was not")) || word_offsets(warning, &place).next().is_some()
    })
}

/// `said` is the call's other warnings, whose places are not named again.
pub fn warnings(differences: &[Difference], around: &Surroundings, said: &[String]) -> Result<Vec<String>> {
    let is_known = |loss: &&Loss| {
        loss.is_followed
            || !loss.is_local && (loss.symbol.listing == Listing::Always || loss.symbol.kind == Kind::Property)
    };
    let of_file = |difference| {
        let Difference { lost, is_deleted, .. }: &Difference = difference;
        let names = lost.iter().filter(is_known).filter(|loss| !(*is_deleted && loss.fate == Fate::Moved));
        names.map(move |loss| OldName { difference, loss })
    };
    let names =
        differences.iter().flat_map(of_file).unique_by(|it| (&it.difference.after.path, &it.loss.name)).collect_vec();
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let sources = around.after(names.iter().any(|it| it.loss.is_public))?;
    let words = Words::find(&sources, names.iter().map(|it| &*it.loss.name))?;
    let mut warnings = Vec::new();
    for old in &names {
        let (name, mut found) = (&old.loss.name, Vec::new());
        let said = said
            .iter()
            .filter(|warning| warning.contains(&format!("{name}`")) || warning.contains(" was not "))
            .collect_vec();
        for hits in words.of(name) {
            let here = old.in_file(&words, hits);
            let lines = LineIndex::new(if here.is_empty() { "" } else { hits.text });
            found.extend(here.into_iter().map(|(offset, setting)| ((hits.path, lines.line_of(offset)), setting)));
        }
        found.retain(|&(place, _)| !is_named(&said, place));
        let listed = |wanted, most| places::at_most(most, found.iter().filter(|it| it.1 == wanted).map(|it| it.0));
        let what = if old.loss.fate == Fate::Moved { "The old place of" } else { "The old name" };
        warnings.extend(listed(Setting::Data, MOST_IN_DATA).map(|at| {
            format!(
                "{what} `{name}` still stands in strings or files of other kinds: {at}. Check whether they mean it."
            )
        }));
        warnings.extend(
            listed(Setting::Prose, MOST_IN_PROSE)
                .map(|at| format!("{what} `{name}` still stands in comments or docs: {at}.")),
        );
    }
    Ok(warnings)
}
