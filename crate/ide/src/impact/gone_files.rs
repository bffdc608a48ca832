//! What still leads to a file that was deleted or moved, and what a moved file no longer finds.

use edit::{Operation, Plan, UncertainPlace};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use symbols::Document;
use syntax::TokenKind;
use syntax::imports::Import;
use syntax::spec::Modules;
use text::{ErrorCode, LineIndex, Result, Text};
use workspace::paths::{file_name, folder_of, is_relative, is_script, join};
use workspace::scope::is_under;
use workspace::{ImportResolver, Resolver, Sources, mentions};

use super::old_names::{is_prose, is_worth_reading, module_name};
use super::words::{Hits, Words};
use super::{ChangedFile, Surroundings, places};
use crate::javascript::refactor::analysis::word_offsets;

/// By the file that is gone: the files that name it, each with an offset.
type Found<'s> = FxHashMap<String, Vec<(&'s str, usize)>>;

/// `delete_file` is refused while the file is imported.
fn demand_unused(path: &str, importers: &[(&str, usize)], operations: &[Operation]) -> Result<()> {
    let index = operations.iter().position(|it| it.action == "delete_file" && is_under(path, &it.path));
    let Some((index, at)) = index.zip(places::at_most(30, importers.iter().copied())) else { return Ok(()) };
    let message = format!("{path} is still imported at {at}. Take those imports away, in this call or before it.");
    Err(ErrorCode::Conflict.error(message).in_file(path).in_operation(index))
}

/// A line of a doc or a comment that names a file breaks nothing.
fn leave(plan: &mut Plan, sources: &Sources, lines: &[(&str, usize)], reason: &str) {
    let place = |&(path, line): &(&str, usize)| {
        let text = sources.text(path)?;
        let start = LineIndex::new(text).span_of(line, line).start;
        let is_comment = ["//", "/*", "* ", "# "].iter().any(|mark| text.after(start).trim_start().starts_with(mark));
        let is_in_docstring = || path.ends_with(".py") && text.before(start).matches("\"\"\"").count() % 2 == 1;
        (!is_comment && !is_prose(path) && !is_in_docstring()).then(|| UncertainPlace::at(path, text, start, reason))
    };
    plan.uncertain.iter_mut().for_each(|all| all.extend(lines.iter().filter_map(place)));
}

/// The lines of configuration that name a folder which moved.
fn naming_folder<'s>(sources: &'s Sources, folder: &str) -> Vec<(&'s str, usize)> {
    let is_config = |path: &str| {
        formats::Format::of_path(path).is_some()
            || file_name(path).contains("config")
            || syntax::language::of_path(path).is_none()
    };
    let names_it = |path: &str, text: &str, offset: usize| {
        let written = path_around(text, offset);
        let is_path = written.contains('/')
            || text.before(offset).ends_with(['"', '\'']) && !text.after(offset + written.len() + 1).starts_with(':');
        is_path && [folder_of(path), ""].iter().any(|from| join(from, written).is_some_and(|it| is_under(&it, folder)))
    };
    let configs = sources.files().filter(|(path, text)| is_config(path) && is_worth_reading(path, text));
    let found = configs.flat_map(|(path, text)| {
        word_offsets(text, file_name(folder)).filter(move |&at| names_it(path, text, at)).map(move |at| (path, at))
    });
    lines(sources, found.collect())
}

pub fn report(around: &Surroundings, operations: &[Operation], plan: &mut Plan) -> Result<()> {
    let gone = around.changed.iter().filter(|file| file.after.is_none()).collect_vec();
    if gone.is_empty() {
        return Ok(());
    }
    let sources = around.after(true)?;
    let (before, after) = (Resolver::new(around.before()?), Resolver::new(around.after(true)?));
    let names: FxHashSet<&str> = gone.iter().flat_map(|file| [module_name(&file.path), "index", "mod"]).collect();
    // Resolving is slow, and a relative path ends in the name of its module.
    let may_be_gone = |specifier: &str| {
        !is_relative(specifier)
            || names.contains(file_name(specifier).split('.').next().unwrap_or_default())
            || file_name(specifier).starts_with('.')
    };
    let mut imports = Found::default();
    for (path, text) in sources.files().filter(|(path, _)| is_script(path)) {
        for mention in mentions(text).into_iter().filter(|it| may_be_gone(it.specifier)) {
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
        let is_code = |&(path, offset): &(&str, usize)| {
            let parse = |text: &std::rc::Rc<str>| {
                Document::parse(path, text.clone(), syntax::language::of_file(path, text)?).ok()
            };
            sources.text(path).and_then(parse).is_none_or(|it| {
                it.tokens(&(offset..offset + 1))
                    .all(|it| it.kind == TokenKind::Word || it.span.start == offset && it.is_code())
            })
        };
        if operations.iter().any(|it| it.action == "delete_file") {
            demand_unused(
                &file.path,
                &lines(&sources, importers.iter().copied().filter(is_code).collect()),
                operations,
            )?;
        }
        let importers = lines(&sources, importers);
        leave(plan, &sources, &importers, &format!("it imports {}, which is gone", file.path));
        let names_it = |hits: &Hits, &offset: &usize| is_path_to(&file.path, hits, offset, [&before, &after]);
        let read = hits.iter().filter(|hits| is_worth_reading(hits.path, hits.text));
        let named =
            read.flat_map(|hits| hits.offsets.iter().filter(move |it| names_it(hits, it)).map(|&it| (hits.path, it)));
        let named =
            lines(&sources, named.collect()).into_iter().filter(|place| !importers.contains(place)).collect_vec();
        let path = &file.path;
        leave(plan, &sources, &named, &format!("it names {path}, which is gone"));
        warnings.extend(places::listed(importers).map(|at| format!("{path} is gone, but is still imported at {at}.")));
        warnings.extend(places::listed(named).map(|at| format!("{path} is gone, but is still named at {at}.")));
    }
    let added = around.changed.iter().filter(|file| file.before.is_none());
    // `move_file` has mended the paths of a script or a Python module, and says which it left.
    let is_mended = |path: &str| {
        let is_moved =
            |it: &Operation| it.action == "move_file" && it.value.as_ref().is_some_and(|to| is_under(path, to));
        (is_script(path) || path.ends_with(".py")) && operations.iter().any(is_moved)
    };
    for file in added.filter(|file| !is_mended(&file.path)) {
        let lost = lost_ways(file, &gone, [&before, &after], &mut resolvers).unwrap_or_default();
        leave(plan, &sources, &lost, "this path leads nowhere from the file's new place");
        warnings.extend(
            places::listed(lost)
                .map(|at| format!("Relative paths lead nowhere from the new place of {}: {at}.", file.path)),
        );
    }
    let is_gone_folder = |it: &&Operation| {
        it.action.ends_with("_file") && gone.iter().any(|file| file.path != it.path && is_under(&file.path, &it.path))
    };
    for folder in operations.iter().filter(is_gone_folder).map(|it| &it.path) {
        let named = naming_folder(&sources, folder);
        leave(plan, &sources, &named, &format!("it names {folder}, which is gone"));
        warnings.extend(places::listed(named).map(|at| format!("{folder} is gone, but is still named at {at}.")));
    }
    plan.warnings.extend(warnings);
    Ok(())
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
fn lost_ways<'f>(
    file: &'f ChangedFile,
    gone: &[&ChangedFile],
    [before, after]: [&Resolver; 2],
    [_, resolver]: &mut [ImportResolver; 2],
) -> Option<Vec<(&'f str, usize)>> {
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
    Some(offsets.into_iter().map(|offset| (&*file.path, lines.line_of(offset))).collect())
}
