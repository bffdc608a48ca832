//! `find_references`.

use std::rc::Rc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use symbols::{Document, FileCache, FileInput, Kind, Symbol, address};
use syntax::language;
use syntax::spec::Capitals;
use text::question::{Answer, Meaning};
use text::{Result, Text, shorten};
use tsify::Tsify;
use workspace::inquiry::{Inquiry, Spot};
use workspace::paths::{folder_of, is_script};
use workspace::{Project, SkippedFile, Sources};

use crate::python::references::project::is_python;
use crate::usage::Usage;
use crate::{javascript, languages, python};

#[derive(Deserialize, Tsify)]
pub struct ReferencesRequest {
    pub file: FileInput,
    pub name: String,
    #[tsify(optional)]
    pub target: Option<Kind>,
    #[tsify(optional)]
    pub only: Option<Usage>,
    /// What a language server has said so far. Absent if there is none to ask.
    #[tsify(optional)]
    pub answers: Option<Vec<Answer>>,
}

#[derive(Serialize, Tsify)]
#[tsify(rename = "EngineReference")]
pub struct Reference {
    pub path: String,
    pub line: usize,
    /// Of the symbol around it. Absent at a file's top level.
    #[tsify(optional)]
    pub address: Option<String>,
    /// The line, or of a long one the part around the place.
    pub text: String,
    /// Why it is uncertain.
    #[tsify(optional)]
    pub reason: Option<&'static str>,
}

#[derive(Serialize, Tsify)]
pub struct References {
    pub definition: Reference,
    /// One for each line, the uncertain among them.
    pub references: Vec<Reference>,
    pub skipped: Vec<SkippedFile>,
    /// False if other files may use it, and were not looked at.
    pub searched_workspace: bool,
}

fn reference(document: &Document, offset: usize, reason: Option<&'static str>) -> Reference {
    const WIDTH: usize = 500;
    let text = &*document.text;
    let from = text.line_start(offset).max(offset.saturating_sub(WIDTH));
    Reference {
        path: document.path.clone(),
        line: document.lines().line_of(offset),
        address: document.symbols().enclosing(offset).map(Symbol::address),
        text: shorten(text.before(text.line_end(offset)).after(from), 2 * WIDTH),
        reason,
    }
}

pub(crate) fn in_document(
    document: &Document,
    mut places: Vec<(usize, Option<&'static str>)>,
    only: Option<Usage>,
) -> Vec<Reference> {
    places.retain(|&(offset, _)| only.is_none_or(|usage| usage.is_at(document, offset)));
    places.sort_by_key(|&(offset, reason)| (document.lines().line_of(offset), reason, offset));
    places.dedup_by_key(|(offset, reason)| (document.lines().line_of(*offset), reason.is_some()));
    places.into_iter().map(|(offset, reason)| reference(document, offset, reason)).collect()
}

pub(crate) fn definition(document: &Document, offset: usize, symbol: Option<&Symbol>) -> Reference {
    let found =
        reference(document, symbol.map_or(offset, |symbol| symbol.name.as_ref().unwrap_or(&symbol.node).start), None);
    Reference { address: symbol.map(Symbol::address).or(found.address), ..found }
}

pub fn find_references(files: &mut FileCache, project: &Project, request: ReferencesRequest) -> Result<References> {
    let document = files.open_existing(&request.file.path, request.file.bytes)?.document()?;
    let (name, target, only) = (request.name.trim(), request.target, request.only);
    let sources = Sources::of(project).with(&document.path, &document.text).answered(request.answers.as_deref());
    let found = if is_script(&document.path) {
        javascript::refactor::references::in_workspace(sources, &document, name, target, only)
    } else if is_python(&document.path) {
        python::refactor::references::in_workspace(&sources, &document, name, target, only)
    } else {
        by_scope(&sources, &document, name, target, only)
    };
    found.map_err(|error| error.in_file(&document.path))
}

fn by_scope(
    sources: &Sources,
    document: &Document,
    name: &str,
    target: Option<Kind>,
    only: Option<Usage>,
) -> Result<References> {
    let symbol = address::resolve(document, name, target, |_| true)?.symbol;
    let found = (languages::hooks(document.language).finder)(document).references(&symbol).unwrap_or_default();
    let sure = found.sure.iter().filter(|&span| Some(span) != symbol.name.as_ref()).map(|span| (span.start, None));
    let name = symbol.name.clone().unwrap_or_default();
    let (others, skipped) = match symbol.name.is_some() && found.is_public() {
        true => namesakes_elsewhere(sources, document, document.part(&name)),
        false => Default::default(),
    };
    let here = found.uncertain.iter().map(|span| (&*document.path, span.start));
    let subject = (&*document.path, name.start);
    let doubts = here.chain(spots(&others)).collect();
    let inquiry = Inquiry { subject, known: vec![subject], doubts, ..Inquiry::default() };
    let reply = if inquiry.doubts.is_empty() { None } else { inquiry.ask(sources)? };
    let mut meanings = reply.into_iter().flat_map(|it| it.meanings);
    let mut judge = |offset: usize, reason: &'static str| match meanings.next().unwrap_or(Meaning::Unknown) {
        Meaning::Subject | Meaning::Shared => Some((offset, None)),
        Meaning::Unknown => Some((offset, Some(reason))),
        Meaning::Other => None,
    };
    let unsure = found.uncertain.iter().filter_map(|span| judge(span.start, "the object's type is not known"));
    let mut references = in_document(document, sure.chain(unsure).collect(), only);
    for (other, offsets) in &others {
        let places = offsets.iter().filter_map(|&offset| judge(offset, "only its name was matched"));
        references.extend(in_document(other, places.collect(), only));
    }
    Ok(References { definition: definition(document, 0, Some(&symbol)), references, skipped, searched_workspace: true })
}

pub(crate) fn spots(namesakes: &[(Document, Vec<usize>)]) -> impl Iterator<Item = Spot<'_>> {
    namesakes.iter().flat_map(|(file, offsets)| offsets.iter().map(|&offset| (&*file.path, offset)))
}

/// The files of the same language that have the word anywhere, if only in a comment.
pub(crate) fn files_with<'s>(sources: &'s Sources, own: &Document, word: &str) -> Vec<&'s str> {
    let is_alike = |path, text| language::of_file(path, text).is_some_and(|it| it.shares_names_with(own.language));
    sources.files().filter(|(path, text)| text.contains(word) && is_alike(path, text)).map(|(path, _)| path).collect()
}

/// The places that have this name in the other files that could see it, and the files that could not be read.
pub(crate) fn namesakes_elsewhere(
    sources: &Sources,
    own: &Document,
    word: &str,
) -> (Vec<(Document, Vec<usize>)>, Vec<SkippedFile>) {
    let is_private = own.language.spec.search.capitals == Capitals::Exported && !word.starts_with(char::is_uppercase);
    let sees_it = |path: &str| {
        let language = language::of_file(path, sources.text(path).map_or("", |text| text));
        let is_alike = path != own.path && language.is_some_and(|it| it.shares_names_with(own.language));
        is_alike && (!is_private || folder_of(path) == folder_of(&own.path))
    };
    let unread = sources.unread().filter(|it| language::of_path(&it.path).is_none() || sees_it(&it.path));
    let (mut found, mut skipped) = (Vec::new(), unread.collect::<Vec<_>>());
    for (path, text) in sources.files().filter(|(path, text)| sees_it(path) && text.contains(word)) {
        match Document::parse(path, Rc::clone(text), language::of_file(path, text).unwrap_or(own.language)) {
            Ok(document) => {
                let offsets = namesakes(&document, word);
                found.extend((!offsets.is_empty()).then_some((document, offsets)));
            }
            Err(error) => skipped.push(SkippedFile { path: path.to_owned(), reason: error.message }),
        }
    }
    (found, skipped)
}

fn namesakes(document: &Document, word: &str) -> Vec<usize> {
    let finder = (languages::hooks(document.language).finder)(document);
    let is_local = |offset| finder.scopes().name_at(offset).is_some_and(|name| finder.scopes().is_local(name));
    let tokens = document.tokens(&(0..document.text.len())).filter(|token| token.text(&document.text) == word);
    // A name may be inside a token, as in a macro's text or a string that expands it.
    let names = finder.scopes().names.iter().filter(|name| name.word == word).map(|name| name.span.start);
    tokens.map(|token| token.span.start).chain(names).filter(|&offset| !is_local(offset)).sorted().dedup().collect()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;
    use workspace::project::{self, MirroredFile, ProjectUpdate};

    use super::*;

    /// The references to a symbol of the first file.
    fn find(name: &str, files: &[(&str, &str)]) -> String {
        let bytes = |text: &str| Some(text.as_bytes().to_vec().into());
        let mirrored =
            files.iter().map(|&(path, text)| MirroredFile { path: path.into(), bytes: bytes(text), reason: None });
        let mut project = Project::default();
        project::update(&mut project, ProjectUpdate { removed: Vec::new(), files: mirrored.collect() }).unwrap();
        let &(path, text) = files.first().unwrap();
        let file = FileInput { path: path.into(), bytes: bytes(text), seen: None };
        let request = ReferencesRequest { file, name: name.into(), target: None, only: None, answers: None };
        let found = find_references(&mut FileCache::default(), &project, request).unwrap();
        let lines =
            found.references.iter().map(|it| format!("{}:{} {}\n", it.path, it.line, it.reason.unwrap_or("sure")));
        lines.chain([format!("searched the workspace: {}\n", found.searched_workspace)]).collect()
    }

    #[test]
    fn uses_in_other_go_files_are_found_by_name() {
        let files = [
            ("a.go", "package a\nfunc total(n int) int { return n }\nvar b = total(1)\n"),
            ("b.go", "package a\nvar n = total(2)\nvar s = \"total\" // total\nfunc f(total int) { g(total) }\n"),
            ("c.ts", "total();\n"),
            ("d/d.go", "package d\nvar n = total(2)\n"),
        ];
        expect![[r#"
            a.go:3 sure
            b.go:2 only its name was matched
            searched the workspace: true
        "#]]
        .assert_eq(&find("total", &files));
        assert_eq!(find("total.n", &files), "a.go:2 sure\nsearched the workspace: true\n");
    }

    #[test]
    fn a_header_s_members_are_found_in_c_and_c_plus_plus() {
        let files = [
            ("a.h", "struct A { int n; };\n"),
            ("b.c", "int f(struct A *a) { return a->n; }\nint g(int n) { return n; }\n"),
            ("c.cpp", "namespace m { int f(A a) { return a.n; } }\n"),
        ];
        let found =
            "b.c:1 only its name was matched\nc.cpp:1 only its name was matched\nsearched the workspace: true\n";
        assert_eq!(find("A.n", &files), found);
    }

    #[test]
    fn python_is_searched_through_its_imports() {
        let files = [("a.py", "def f(): pass\nf()\n"), ("b.py", "f()\n"), ("c.py", "from a import *\nf()\n")];
        assert_eq!(find("f", &files), "a.py:2 sure\nc.py:2 sure\nsearched the workspace: true\n");
    }
}
