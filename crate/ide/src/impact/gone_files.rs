//! What still leads to a file that was deleted or moved, and what a moved file no longer finds.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use symbols::Document;
use syntax::imports::Import;
use syntax::spec::Modules;
use text::{LineIndex, Result, Text};
use workspace::paths::{file_name, folder_of, is_relative, is_script, join};
use workspace::{ImportResolver, Resolver, Sources, mentions};

use super::old_names::{is_worth_reading, module_name};
use super::words::{Hits, Words};
use super::{ChangedFile, Surroundings, places};

/// By the file that is gone: the files that name it, each with an offset.
type Found<'s> = FxHashMap<String, Vec<(&'s str, usize)>>;

pub fn warnings(around: &Surroundings) -> Result<Vec<String>> {
    let gone = around.changed.iter().filter(|file| file.after.is_none()).collect_vec();
    if gone.is_empty() {
        return Ok(Vec::new());
    }
    let sources = around.after(true)?;
    let (before, after) = (Resolver::new(around.before()?), Resolver::new(around.after(true)?));
    let mut imports = Found::default();
    for (path, text) in sources.files().filter(|(path, _)| is_script(path)) {
        for mention in mentions(text) {
            let was = before.resolve(path, mention.specifier).filter(|it| sources.text(it).is_none());
            if let Some(was) = was.filter(|_| after.resolve(path, mention.specifier).is_none()) {
                imports.entry(was).or_default().push((path, mention.offset));
            }
        }
    }
    let words = Words::find(&sources, gone.iter().map(|file| module_name(&file.path)))?;
    let mut resolvers = [around.before()?, around.after(true)?].map(ImportResolver::new);
    let mut warnings = Vec::new();
    for file in &gone {
        let hits = words.of(module_name(&file.path));
        let mut importers = imports.remove(&file.path).unwrap_or_default();
        importers.extend(hits.iter().flat_map(|hits| other_imports(&words, hits, &file.path, &mut resolvers)));
        let importers = lines(&sources, importers);
        let names_it = |hits: &Hits, &offset: &usize| is_path_to(&file.path, hits, offset, [&before, &after]);
        let read = hits.iter().filter(|hits| is_worth_reading(hits.path, hits.text));
        let named =
            read.flat_map(|hits| hits.offsets.iter().filter(move |it| names_it(hits, it)).map(|&it| (hits.path, it)));
        let named =
            lines(&sources, named.collect()).into_iter().filter(|place| !importers.contains(place)).collect_vec();
        let path = &file.path;
        warnings.extend(places::listed(importers).map(|at| format!("{path} is gone, but is still imported at {at}.")));
        warnings.extend(places::listed(named).map(|at| format!("{path} is gone, but is still named at {at}.")));
    }
    let added = around.changed.iter().filter(|file| file.before.is_none());
    warnings.extend(added.filter_map(|file| lost_ways(file, &gone, [&before, &after], &mut resolvers)));
    Ok(warnings)
}

fn lines<'s>(sources: &Sources, offsets: Vec<(&'s str, usize)>) -> Vec<(&'s str, usize)> {
    let in_file = |(path, offsets): (&'s str, Vec<usize>)| {
        let lines = LineIndex::new(sources.text(path).map_or("", |text| text));
        offsets.into_iter().map(move |offset| (path, lines.line_of(offset)))
    };
    offsets.into_iter().into_group_map().into_iter().flat_map(in_file).collect()
}

/// The imports of the file in a language other than TypeScript and JavaScript.
fn other_imports<'s>(
    words: &Words<'s>,
    hits: &Hits<'s>,
    gone: &str,
    resolvers: &mut [ImportResolver; 2],
) -> Vec<(&'s str, usize)> {
    let Some(document) = Some(hits).filter(|it| !is_script(it.path)).and_then(|it| words.document(it)) else {
        return Vec::new();
    };
    let is_broken = |import: &Import| {
        let name = import.name.map_or("", |name| document.source(name));
        let [was, now] =
            resolvers.each_mut().map(|it| it.resolve(document.language, hits.path, import.path(&document), name));
        was.as_deref() == Some(gone) && now.is_none_or(|now| module_name(&now) != module_name(gone))
    };
    document.imports().into_iter().filter(is_broken).map(|import| (hits.path, import.node.start_byte())).collect()
}

/// The path, or the dotted name of a module, that the offset is in.
fn path_around(text: &str, offset: usize) -> &str {
    let is_part = |it: char| it.is_alphanumeric() || "./\\-_@~".contains(it);
    let start = text.before(offset).trim_end_matches(is_part).len();
    let rest = text.after(offset);
    text.part(start..offset + rest.len() - rest.trim_start_matches(is_part).len()).trim_end_matches('.')
}

fn is_path_to(gone: &str, hits: &Hits, offset: usize, [before, after]: [&Resolver; 2]) -> bool {
    let written = path_around(hits.text, offset).replace('\\', "/");
    if !written.contains(['/', '.']) {
        return false;
    }
    if let Some(module) = before.resolve(hits.path, &written) {
        return module == gone && after.resolve(hits.path, &written).is_none();
    }
    let stem = gone.rsplit_once('.').map_or(gone, |(stem, _)| stem);
    let ends_so =
        |whole: &str, end: &str| whole.strip_suffix(end).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'));
    let beside = join(folder_of(hits.path), &written).unwrap_or_default();
    let plain = written.trim_start_matches(['.', '/', '@', '~']);
    let is_another = || [&beside, plain].iter().any(|path| after.sources.text(path).is_some());
    let is_dotted = gone.ends_with(".py") && !written.contains('/') && {
        let parts = written.split('.').collect_vec();
        (2..=parts.len()).any(|count| ends_so(stem.trim_end_matches("/__init__"), &parts.iter().take(count).join("/")))
    };
    let is_end = ends_so(gone, plain) && plain.contains('.') || ends_so(stem, plain) && plain.contains('/');
    beside == gone || is_dotted || (is_end || ends_so(plain, gone)) && !is_another()
}

/// The relative imports of a moved file that led somewhere from its old place, and lead nowhere from the new.
fn lost_ways(
    file: &ChangedFile,
    gone: &[&ChangedFile],
    [before, after]: [&Resolver; 2],
    [_, resolver]: &mut [ImportResolver; 2],
) -> Option<String> {
    let text = file.after.as_deref()?;
    let is_there = |resolver: &Resolver, from: &str, way: &str| {
        resolver.resolve(from, way).is_some()
            || join(folder_of(from), way).is_some_and(|it| resolver.sources.text(&it).is_some())
    };
    let namesakes = gone.iter().filter(|old| file_name(&old.path) == file_name(&file.path)).collect_vec();
    let origins = if namesakes.is_empty() { gone.iter().collect() } else { namesakes };
    let did_lead = |way: &str| {
        let has_it = |old: &ChangedFile| old.before.as_ref().is_some_and(|text| text.contains(way));
        origins.iter().any(|old| has_it(old) && is_there(before, &old.path, way))
    };
    let starts = text.match_indices("./").map(|(offset, _)| (offset, path_around(text, offset)));
    let broken = starts.filter(|(_, way)| is_relative(way) && !is_there(after, &file.path, way) && did_lead(way));
    let lines = LineIndex::new(text);
    let mut offsets = broken.map(|(offset, _)| offset).collect_vec();
    let has_moved_away = origins.iter().all(|old| folder_of(&old.path) != folder_of(&file.path));
    let language = syntax::language::of_path(&file.path).filter(|it| matches!(it.spec.search.modules, Modules::Python));
    if let Some(language) = language.filter(|_| has_moved_away) {
        let document = Document::parse(&file.path, text.into(), language).ok()?;
        let is_lost = |import: &Import| {
            let (source, name) = (import.path(&document), import.name.map_or("", |name| document.source(name)));
            source.starts_with('.') && resolver.resolve(document.language, &file.path, source, name).is_none()
        };
        offsets.extend(document.imports().into_iter().filter(is_lost).map(|import| import.node.start_byte()));
    }
    let at = places::listed(offsets.into_iter().map(|offset| (&*file.path, lines.line_of(offset))))?;
    Some(format!("Relative paths lead nowhere from the new place of {}: {at}.", file.path))
}
