//! `find_references` through the module graph.

use std::collections::BTreeMap;
use std::rc::Rc;

use symbols::{Document, Kind};
use syntax::language;
use text::Result;
use workspace::Sources;

use super::analysis::with_index;
use super::subject::Subject;
use crate::references::{References, definition, in_document};
use crate::usage::Usage;

pub fn in_workspace(
    sources: Sources,
    own: &Rc<Document>,
    name: &str,
    target: Option<Kind>,
    only: Option<Usage>,
) -> Result<References> {
    with_index(sources, |index| {
        let (subject, symbol) = Subject::find(index, own, name, target)?;
        let declaration = subject.declaration;
        let is_here = declaration.unit.path == own.path;
        let name = if is_here { subject.name } else { declaration.name().unwrap_or("default") };
        let uses = index.typed_uses(declaration, name, true)?;
        let parse = |path: &str, text: &str| match path == own.path {
            true => Ok(Rc::clone(own)),
            false => Document::parse(path, text.into(), language::require(path)?).map(Rc::new),
        };
        let mut by_file: BTreeMap<(&str, &str), Vec<_>> = BTreeMap::new();
        let sure = uses.sure.iter().filter(|&&node| !subject.is_declared_by(node));
        let uncertain = uses.uncertain.iter().map(|it| (it.unit, it.offset, Some(it.reason)));
        for (unit, offset, reason) in sure.map(|node| (node.unit, node.span().start, None)).chain(uncertain) {
            by_file.entry((unit.path, unit.text)).or_default().push((offset, reason));
        }
        let mut references = Vec::new();
        for ((path, text), places) in by_file {
            references.extend(in_document(&*parse(path, text)?, places, only));
        }
        let home = parse(declaration.unit.path, declaration.unit.text)?;
        let symbol = symbol.filter(|symbol| is_here && symbol.kind != Kind::Constructor);
        let is_foreign = index.definition(subject.node).declared().is_none() && subject.node.symbol().is_some();
        let definition = definition(&home, declaration.span().start, symbol.as_ref());
        Ok(References { definition, references, skipped: index.skipped(), searched_workspace: !is_foreign })
    })
}
