//! `find_references`.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use symbols::file::{FileCache, FileInput};
use symbols::{Document, Kind, Symbol, address};
use syntax::language;
use text::error::Result;
use text::{Text, shorten};
use tsify::Tsify;
use workspace::paths::is_script;
use workspace::{Project, SkippedFile, Sources};

use super::analysis::{Definition, with_index};
use super::subject::Subject;

#[derive(Deserialize, Tsify)]
pub struct ReferencesRequest {
    pub file: FileInput,
    pub name: String,
    #[tsify(optional)]
    pub target: Option<Kind>,
}

#[derive(Serialize, Tsify)]
#[tsify(rename = "EngineReference")]
pub struct Reference {
    pub path: String,
    pub line: usize,
    /// Of the symbol around it. Absent at a file's top level.
    #[tsify(optional)]
    pub address: Option<String>,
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
    /// False for a language that has no module graph.
    pub searched_workspace: bool,
}

fn reference(document: &Document, offset: usize, reason: Option<&'static str>) -> Reference {
    const WIDTH: usize = 120;
    let text = &*document.text;
    let from = text.line_start(offset).max(offset.saturating_sub(WIDTH));
    Reference {
        path: document.path.clone(),
        line: document.lines().line_of(offset),
        address: document.symbols().enclosing(offset).map(Symbol::address),
        text: shorten(text.before(text.line_end(offset)).after(from).trim(), WIDTH),
        reason,
    }
}

fn in_document(document: &Document, mut places: Vec<(usize, Option<&'static str>)>) -> Vec<Reference> {
    places.sort_by_key(|&(offset, reason)| (document.lines().line_of(offset), reason, offset));
    places.dedup_by_key(|(offset, reason)| (document.lines().line_of(*offset), reason.is_some()));
    places.into_iter().map(|(offset, reason)| reference(document, offset, reason)).collect()
}

fn definition(document: &Document, offset: usize, symbol: Option<&Symbol>) -> Reference {
    let found =
        reference(document, symbol.map_or(offset, |symbol| symbol.name.as_ref().unwrap_or(&symbol.node).start), None);
    Reference { address: symbol.map(Symbol::address).or(found.address), ..found }
}

pub fn find_references(files: &mut FileCache, project: &Project, request: ReferencesRequest) -> Result<References> {
    let document = files.open_existing(&request.file.path, request.file.bytes)?.document()?;
    let (name, target) = (request.name.trim(), request.target);
    let found = match is_script(&document.path) {
        true => in_workspace(Sources::of(project).with(&document.path, &document.text), &document, name, target),
        false => in_own_file(&document, name, target),
    };
    found.map_err(|error| error.in_file(&document.path))
}

fn in_own_file(document: &Document, name: &str, target: Option<Kind>) -> Result<References> {
    let symbol = address::resolve(document, name, target, |_| true)?.symbol;
    let found = crate::python::references::Finder::new(document).of(&symbol).unwrap_or_default();
    let (mut sure, unsure) = (found.sure, found.uncertain);
    sure.retain(|span| Some(span) != symbol.name.as_ref());
    let unsure = unsure.iter().map(|span| (span.start, Some("the object's type is not known")));
    let references = in_document(document, sure.iter().map(|span| (span.start, None)).chain(unsure).collect());
    Ok(References {
        definition: definition(document, 0, Some(&symbol)),
        references,
        skipped: Vec::new(),
        searched_workspace: false,
    })
}

fn in_workspace(sources: Sources, own: &Rc<Document>, name: &str, target: Option<Kind>) -> Result<References> {
    with_index(sources, |index| {
        let (subject, symbol) = Subject::find(index, own, name, target)?;
        let declaration = subject.declaration;
        let is_here = declaration.unit.path == own.path;
        let uses =
            index.uses(declaration, if is_here { subject.name } else { declaration.name().unwrap_or("default") }, true);
        let parse = |path: &str, text: &str| match path == own.path {
            true => Ok(Rc::clone(own)),
            false => Document::parse(path, text.into(), language::require(path)?).map(Rc::new),
        };
        // Overloads and the other half of an accessor are the definition, not uses of it.
        let is_definition = |node: super::analysis::NodeRef<'_>| {
            let declares = matches!(node.kind(), oxc_ast::AstKind::BindingIdentifier(_))
                && node.symbol() == declaration.symbol()
                || node
                    .owner()
                    .is_some_and(|(owner, _)| declaration.owner().is_some_and(|(own, _)| own.id == owner.id));
            node.unit.path == declaration.unit.path && (node.id == declaration.id || declares)
        };
        let mut by_file: BTreeMap<(&str, &str), Vec<_>> = BTreeMap::new();
        let sure = uses.sure.iter().map(|found| found.node).filter(|&node| !is_definition(node));
        let sure = sure.map(|node| (node.unit, node.span().start, None));
        for (unit, offset, reason) in sure.chain(
            uses.uncertain
                .iter()
                .map(|uncertain_use| (uncertain_use.unit, uncertain_use.offset, Some(uncertain_use.reason))),
        ) {
            by_file.entry((unit.path, unit.text)).or_default().push((offset, reason));
        }
        let mut references = Vec::new();
        for ((path, text), places) in by_file {
            references.extend(in_document(&*parse(path, text)?, places));
        }
        let home = parse(declaration.unit.path, declaration.unit.text)?;
        let symbol = symbol.filter(|symbol| is_here && symbol.kind != Kind::Constructor);
        let is_foreign =
            !matches!(index.definition(subject.node), Definition::Declared(_)) && subject.node.symbol().is_some();
        let definition = definition(&home, declaration.span().start, symbol.as_ref());
        Ok(References { definition, references, skipped: index.skipped(), searched_workspace: !is_foreign })
    })
}
