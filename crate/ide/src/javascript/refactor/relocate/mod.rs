//! `move`: a top-level declaration goes to another file, and every import follows.

mod boundaries;
mod components;
mod doc_types;
mod exporting;
mod header;
mod holders;
mod importers;
mod loading;
pub(super) mod paths;
mod plan;
mod setup;

use std::rc::Rc;

use edit::{Change, Operation, Replacement, Side};
use itertools::Itertools;
use oxc_ast::AstType::BindingIdentifier;
use plan::{Plan, Shared};
use rustc_hash::{FxHashMap, FxHashSet};
use setup::setup_of;
use symbols::{Document, Kind, Symbol};
use syntax::javascript::{Dialect, nodes};
use syntax::{Node, NodeExt};
use text::{ErrorCode, Result, Span, Text, contains, splice};
use workspace::paths::{is_script, split_extension};

use super::analysis::{NodeRef, with_index, with_unit};
use super::scripts::mark_as_module;
use super::specifier::{import_of, in_braces};
use super::subject::Subject;
use super::unused::removals;
use crate::javascript::actions::imports::{
    Import, Wanted, add_import_like, add_imports, add_reexport, append, bare_import, beside, has_module_syntax,
    insert_after_imports, is_commonjs, own_extent, remove_bindings, remove_statements, respell, steps, suppressions_of,
};
use crate::javascript::style::Style;
use crate::project_batch::ProjectBatch;

pub fn run(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    let source = batch.draft(&operation.path)?.document()?;
    steps::demand_parsed(&source)?;
    let moved = Moved::locate(&source, operation)?;
    let destination = open_destination(batch, &source, operation.value("the destination file")?)?;
    let plan = with_index(batch.sources()?, |index| plan::plan(index, &moved, &destination.path))?;
    if plan.alias.is_some() {
        let (path, name, value) = (destination.path.clone(), plan.alias, Some(moved.name));
        super::rename::run(batch, &Operation { path, action: "rename".into(), name, value, ..Operation::default() })?;
        return run(batch, operation);
    }
    batch.require(plan.importers.iter().map(|it| &*it.path).chain(plan.retargeted.keys().map(String::as_str)))?;
    batch.leave(plan.left.clone());
    plan.importers.iter().try_for_each(|importer| steps::demand_text(batch, &importer.path, &importer.text))?;
    for (path, (text, replacements)) in &plan.retargeted {
        steps::demand_text(batch, path, text)?;
        steps::apply(batch, operation, path, replacements.clone().into())?;
    }
    if let Some(listing) = &plan.listed_there {
        steps::edit(batch, operation, &destination.path, |document| exporting::unlist(document, listing))?;
    }
    remove_bindings(batch, operation, &destination.path, &plan.superseded)?;
    plan.importers.iter().try_for_each(|importer| importer.update(batch, operation, &plan))?;
    moved.arrive(batch, &plan, &destination)?;
    moved.leave(batch, &plan)?;

    let mut note = format!("move {} to {}", moved.symbol.address(), destination.path);
    let newly = plan.shared.iter().filter(|shared| shared.exported_as.is_none()).map(|shared| &shared.name).join(", ");
    if !newly.is_empty() {
        note += &format!("; {} now exports {newly}", source.path);
    }
    if let Some(place) = &plan.kept_for {
        note += &format!("; {} still exports it, since {place} reaches it through that module", source.path);
    }
    if moved.setup_count > 0 {
        note += "; the statements that set it up went with it";
    }
    if plan.source_loads_it {
        note += &format!("; {} imports that file, for the code's side effects", source.path);
    }
    batch.notes.push([note].iter().chain(&plan.notes).join("; "));
    batch.warnings.extend(plan.warnings);
    Ok(())
}

fn open_destination(batch: &mut ProjectBatch, source: &Document, path: &str) -> Result<Rc<Document>> {
    if path == source.path {
        return ErrorCode::InvalidInput.fail("The symbol is in that file already. Give another file in `value`.");
    }
    if syntax::component::is_component(path) {
        return ErrorCode::UnsupportedAction.fail("A component cannot be the destination. Give a TypeScript or JavaScript file, which any component can import.");
    }
    if !is_script(path) {
        return ErrorCode::UnsupportedLanguage.fail(format!("`{path}` is not a TypeScript or JavaScript file. Give the destination's path from the root, with its extension."));
    }
    let draft = batch.draft(path)?;
    if !draft.exists() {
        draft.create(Default::default())?;
    }
    let destination = draft.document()?;
    steps::demand_parsed(&destination)?;
    let is_module = matches!(split_extension(path).1, ".mjs" | ".cjs") || has_module_syntax(&destination);
    if (is_module || is_commonjs(&destination)) && is_commonjs(source) != is_commonjs(&destination) {
        return ErrorCode::Conflict.fail(format!(
            "Of {} and {path}, one is CommonJS and the other an ES module. Choose a destination of the same kind.",
            source.path
        ));
    }
    Ok(destination)
}

fn declarations<'a>(document: &'a Document, path: &'a str) -> impl Iterator<Item = &'a Symbol> {
    document.symbols().iter().filter(move |symbol| symbol.depth == 0 && *symbol.path == *path)
}

fn top_statement<'a>(document: &'a Document, symbol: &Symbol) -> Option<Node<'a>> {
    document.node_at(&symbol.node).ok()?.ancestors().find(|node| node.parent() == Some(document.root()))
}

/// The code in the span, with those of the replacements that lie in it.
fn replaced(document: &Document, span: &Span, replacements: &[Replacement]) -> Result<String> {
    let later = replacements.iter().skip(replacements.partition_point(|it| it.span.start < span.start));
    let inside = later.take_while(|it| contains(span, &it.span));
    let shifted = inside.map(|it| (it.span.start - span.start..it.span.end - span.start, it.code.clone()));
    Ok(splice::apply(document.part(span), &shifted.collect_vec())?.0)
}

/// One declaration of the moved name.
struct Piece {
    /// With its comments.
    span: Span,
    /// For one of `const a = 1, b = 2`: the words before the list, which it needs for itself.
    keywords: Option<String>,
}

fn piece(document: &Document, symbol: &Symbol) -> Option<Piece> {
    let (statement, span) = (top_statement(document, symbol)?, own_extent(document, &symbol.extent, &symbol.outer));
    if contains(&symbol.outer, &document.span(statement)) {
        return Some(Piece { span, keywords: None });
    }
    let list = document.node_at(&symbol.node).ok()?.parent().filter(|list| nodes::is_declaration_list(*list))?;
    let is_top = list == statement || statement.kind() == "export_statement";
    let words = document.tokens(&(statement.start_byte()..list.items().first()?.start_byte()));
    let keywords = Some(words.filter(|token| token.is_code()).map(|token| token.text(&document.text)).join(" "));
    (is_top && nodes::enclosing_statement(list) == Some(statement)).then_some(Piece { span, keywords })
}

/// What is to move, in its file as that was before.
struct Moved<'a> {
    operation: &'a Operation,
    source: &'a Document,
    symbol: Symbol,
    /// What it binds, or is exported as.
    name: String,
    /// Overloads, and a type and a value of one name, go together. In source order, so the last are its setup.
    pieces: Vec<Piece>,
    setup_count: usize,
}

impl<'a> Moved<'a> {
    fn locate(source: &'a Document, operation: &'a Operation) -> Result<Self> {
        let address = operation.name("the symbol's address, as outline gives it")?;
        let found = with_unit(source, |index, _| {
            let (Subject { node, declaration, name }, symbol) =
                Subject::find(index, source, address, operation.target)?;
            let is_export = node.object().is_some_and(NodeRef::is_exports_object) && declaration == node;
            let is_nameless = |symbol: &Symbol| &*symbol.path == "default" && declaration.symbol().is_none();
            let symbol =
                symbol.filter(|it| it.depth == 0 && (node.is(BindingIdentifier) || is_export || is_nameless(it)));
            Ok(symbol.and_then(|symbol| {
                let pieces = declarations(source, &symbol.path).map(|one| piece(source, one)).collect::<Option<_>>()?;
                Some(Self { operation, source, symbol, name: name.to_owned(), pieces, setup_count: 0 })
            }))
        });
        let mut moved = found?.ok_or_else(|| {
            ErrorCode::UnsupportedAction.error(format!(
                "move does not apply to `{address}`. It takes a function, class, interface, type, enum, namespace, variable or constant that is declared by itself at the top level of a file."
            ))
        })?;
        let setup = if *moved.symbol.path == *moved.name { setup_of(source, &moved.name)? } else { Vec::new() };
        moved.setup_count = setup.len();
        moved.pieces.extend(setup.into_iter().map(|span| Piece { span, keywords: None }));
        Ok(moved)
    }

    fn holds(&self, span: &Span) -> bool {
        let piece = self.pieces.get(self.pieces.partition_point(|piece| piece.span.end < span.end));
        piece.is_some_and(|piece| contains(&piece.span, span))
    }

    fn code(&self, plan: &Plan) -> Result<String> {
        let ambient = plan.ambient.iter().dedup().map(|span| format!("{}\n\n", self.source.part(span)));
        let (mut code, mut previous_end) = (ambient.collect::<String>(), None);
        for Piece { span, keywords } in &self.pieces {
            let mut own = replaced(self.source, span, &plan.respelled)?;
            let indent = self.source.component.as_ref().map_or("", |_| self.source.text.indent_at(span.start));
            if !indent.is_empty() {
                own = self.source.fit(&format!("{indent}{own}"), "");
            }
            let between = previous_end
                .replace(span.end)
                .map(|end| self.source.text.part(end..span.start).trim_end_matches(indent));
            code += between.map_or("", |between| if between.trim().is_empty() { between } else { "\n\n" });
            code += &match keywords {
                Some(keywords) => format!("{keywords} {own}{}", Style::of(self.source).semicolon),
                None => own,
            };
        }
        Ok(code.replace("\r\n", "\n"))
    }

    /// `destination` is as it was before the move.
    fn arrive(&self, batch: &mut ProjectBatch, plan: &Plan, destination: &Document) -> Result<()> {
        let (operation, source, path, mut code) = (self.operation, self.source, &*destination.path, self.code(plan)?);
        // Whose quotes, semicolons and module system the new lines follow.
        let has_habits =
            has_module_syntax(destination) || is_commonjs(destination) && !destination.text.trim().is_empty();
        let model = if has_habits { destination } else { source };
        let is_assignment = self.symbol.path.contains("exports.");
        if is_assignment && exporting::whole_export(destination).is_some() {
            code = code.replacen(&*self.symbol.path, &format!("module.exports.{}", self.name), 1);
        }
        steps::edit(batch, operation, path, |document| Ok(self.place(document, plan, &code, is_assignment)))?;
        let lacks_export =
            with_unit(&*batch.draft(path)?.document()?, |_, unit| Ok(unit.export(&plan.exported_as).is_none()));
        // What does not parse is left to the syntax gate, which says where and why.
        if lacks_export.unwrap_or(false) && (plan.is_exported || plan.source_uses_it) {
            steps::edit(batch, operation, path, |document| {
                exporting::export(document, std::slice::from_ref(&self.name), model)
            })?;
        }
        self.bring_imports(batch, plan, path, model)?;
        steps::edit(batch, operation, path, |document| Ok(self.header(document, plan))).map(drop)
    }

    fn bring_imports(&self, batch: &mut ProjectBatch, plan: &Plan, path: &str, model: &Document) -> Result<()> {
        let (operation, source, document) = (self.operation, self.source, batch.draft(path)?.document()?);
        let present = Import::all(&document);
        let bound: FxHashSet<String> = present.iter().flat_map(|import| import.bound(&document)).collect();
        let loaded: FxHashSet<&str> = present.iter().filter(|it| !it.is_type).map(|import| import.module).collect();
        let bare = plan.bare_imports.iter().filter(|module| !loaded.contains(module.as_str()));
        let (mut copies, mut wanted) = (bare.map(|module| bare_import(module, model)).collect_vec(), Vec::new());
        let carried: FxHashMap<&str, &str> = plan.carried.iter().map(|(name, module)| (&**name, &**module)).collect();
        for import in Import::all(source) {
            let locals = import.bound(source);
            let Some((local, module)) = locals.iter().find_map(|it| Some((it, *carried.get(it.as_str())?))) else {
                continue;
            };
            if import.is_simple(source) {
                wanted.push(import.only(source, |name| carried.contains_key(name), module));
            } else if !bound.contains(local) {
                copies.push(suppressions_of(source, import.statement) + &copy(source, &import, module)?);
            }
        }
        if plan.includes_source && Dialect::of_path(path).has_types() && !loaded.contains(&*plan.destination_to_source)
        {
            let style = Style::of(model);
            copies.push(format!(
                "import type {{}} from {}{}",
                style.string(&plan.destination_to_source),
                style.semicolon
            ));
        }
        if !copies.is_empty() {
            steps::apply(batch, operation, path, insert_after_imports(&document, &copies.join("\n"), 0))?;
        }
        wanted.extend(plan.shared.iter().map(|Shared { name, exported_as, is_type, .. }| {
            import_of(&plan.destination_to_source, exported_as.as_ref().unwrap_or(name), name, *is_type)
        }));
        add_imports(batch, operation, path, wanted, model)
    }

    fn header(&self, document: &Document, plan: &Plan) -> Change {
        let start = if document.text.starts_with("#!") { document.text.next_line_start(0) } else { 0 };
        let lines = (!plan.header.is_empty()).then(|| Replacement::insert(start, plan.header.join("\n") + "\n\n"));
        Vec::from_iter(lines).into()
    }

    fn place(&self, document: &Document, plan: &Plan, code: &str, is_assignment: bool) -> Change {
        if document.text.is_empty() {
            let eol = self.source.text.eol_at(self.symbol.extent.start);
            return Replacement::insert(0, format!("{code}\n").replace('\n', eol)).verbatim().into();
        }
        let is_hoisted = self.symbol.kind == Kind::Function && self.setup_count == 0;
        // Code that is there may use it while loading, so then it goes as early as it can.
        if let Some(names) = plan.goes_after.as_ref().filter(|_| !plan.is_type && !is_hoisted) {
            let names: FxHashSet<&str> = names.iter().map(String::as_str).collect();
            let needed = document.symbols().iter().filter(|it| it.depth == 0 && names.contains(&*it.path));
            let last = needed.filter(|it| it.function.is_none() || it.binding.is_some()).max_by_key(|it| it.outer.end);
            return match last.and_then(|last| top_statement(document, last)) {
                Some(last) => beside(document, last, Side::After, code, 1),
                None => insert_after_imports(document, code, 1),
            };
        }
        match exporting::whole_export(document).filter(|_| !is_assignment) {
            Some((statement, _)) => beside(document, statement, Side::Before, code, 1),
            None => append(document, code, 1),
        }
    }

    fn leave(&self, batch: &mut ProjectBatch, plan: &Plan) -> Result<()> {
        let (operation, source, path) = (self.operation, self.source, &*self.source.path);
        let (module, exported) = (&plan.source_to_destination, &plan.exported_as);
        if let Some(listing) = plan.listed_at.as_ref().filter(|_| plan.kept_for.is_none()) {
            steps::edit(batch, operation, path, |document| exporting::unlist(document, listing))?;
        }
        if self.setup_count > 0 {
            let document = batch.draft(path)?.document()?;
            let setup = setup_of(&document, &self.name)?.into_iter().take(self.setup_count);
            let changes = remove_statements(&document, setup.map(|span| (document.root(), span)));
            steps::apply(batch, operation, path, changes.into_iter().fold(Change::default(), Change::and))?;
        }
        steps::in_rounds(batch, operation, path, |now| removals(now, declarations(now, &self.symbol.path).collect()))?;
        let freed =
            with_index(batch.sources()?, |index| index.require(path).map(|unit| plan.source_needs.freed(index, unit)))?;
        let newly = plan.shared.iter().filter(|shared| shared.exported_as.is_none());
        let newly = newly.map(|shared| shared.name.clone()).collect_vec();
        steps::edit(batch, operation, path, |document| exporting::export(document, &newly, source))?;
        if plan.source_loads_it {
            let wanted = Wanted { module: module.clone(), ..Wanted::default() };
            steps::edit(batch, operation, path, |document| add_import_like(document, wanted, source))?;
        }
        if plan.source_uses_it {
            let wanted = import_of(module, exported, &self.name, plan.is_marked_type);
            steps::edit(batch, operation, path, |document| add_import_like(document, wanted, source))?;
        }
        remove_bindings(batch, operation, path, &freed)?;
        if plan.kept_for.is_some() && plan.listed_at.is_none() {
            let wanted = in_braces(module, exported, exported, plan.is_type);
            steps::edit(batch, operation, path, |document| add_reexport(document, wanted, source))?;
        }
        // A file with no import or export left is a script: its names are global, and it cannot be imported.
        let rest = batch.draft(path)?.document()?;
        let matters = plan.is_source_still_imported || !rest.root().items().is_empty();
        if matters && has_module_syntax(source) && !has_module_syntax(&rest) {
            mark_as_module(batch, operation, path, source)?;
        }
        Ok(())
    }
}

/// An import as it is written, but for its module.
fn copy(document: &Document, import: &Import, module: &str) -> Result<String> {
    let declarator = import.source.ancestors().find(|node| node.kind() == "variable_declarator");
    let span = document.span(declarator.unwrap_or(import.statement));
    let code = replaced(document, &span, &[respell(&document.text, import.source.byte_range(), module)])?;
    Ok(if declarator.is_some() { format!("const {code}{}", Style::of(document).semicolon) } else { code })
}
