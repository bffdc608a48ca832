//! `move`: a top-level declaration goes to another file, and every import follows.

mod exporting;
mod importers;
mod plan;

use std::rc::Rc;

use edit::{Change, Operation, Replacement, Side};
use itertools::Itertools;
use oxc_ast::AstType::BindingIdentifier;
use plan::{Plan, Shared};
use symbols::{Document, Kind, Symbol};
use syntax::javascript::nodes;
use syntax::{Node, NodeExt};
use text::{ErrorCode, Result, Span, Text, contains, splice};
use workspace::paths::{is_script, split_extension};

use super::analysis::{NodeRef, with_index, with_unit};
use super::specifier::{import_of, in_braces};
use super::subject::Subject;
use super::unused::{removal, unused_among};
use crate::javascript::actions::imports::{
    Import, add_import_like, add_reexport, append, beside, insert_after_imports, is_commonjs, remove_bindings, respell,
    steps,
};
use crate::javascript::style::Style;
use crate::project_batch::ProjectBatch;

pub fn run(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    let source = batch.draft(&operation.path)?.document()?;
    let moved = Moved::locate(&source, operation)?;
    let destination = open_destination(batch, &source, operation.value("the destination file")?)?;
    let plan = with_index(batch.sources()?, |index| plan::plan(index, &moved, &destination.path))?;
    if plan.alias.is_some() {
        let (path, name, value) = (destination.path.clone(), plan.alias, Some(moved.name));
        super::rename::run(batch, &Operation { path, action: "rename".into(), name, value, ..Operation::default() })?;
        return run(batch, operation);
    }
    batch.require(plan.importers.iter().map(|importer| &*importer.path))?;
    plan.importers.iter().try_for_each(|importer| steps::demand_text(batch, &importer.path, &importer.text))?;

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
    batch.notes.push(note);
    batch.warnings.extend(plan.warnings);
    Ok(())
}

fn open_destination(batch: &mut ProjectBatch, source: &Document, path: &str) -> Result<Rc<Document>> {
    if path == source.path {
        return ErrorCode::InvalidInput.fail("The symbol is in that file already. Give another file in `value`.");
    }
    if !is_script(path) {
        return ErrorCode::UnsupportedLanguage.fail(format!("`{path}` is not a TypeScript or JavaScript file. Give the destination's path from the root, with its extension."));
    }
    let draft = batch.draft(path)?;
    if !draft.exists() {
        draft.create(Default::default())?;
    }
    let destination = draft.document()?;
    let is_module = matches!(split_extension(path).1, ".mjs" | ".cjs") || has_module_syntax(&destination);
    if (is_module || is_commonjs(&destination)) && is_commonjs(source) != is_commonjs(&destination) {
        return ErrorCode::Conflict.fail(format!(
            "Of {} and {path}, one is CommonJS and the other an ES module. Choose a destination of the same kind.",
            source.path
        ));
    }
    Ok(destination)
}

fn has_module_syntax(document: &Document) -> bool {
    document.root().items().iter().any(|statement| matches!(statement.kind(), "import_statement" | "export_statement"))
}

fn declarations<'a>(document: &'a Document, path: &'a str) -> impl Iterator<Item = &'a Symbol> {
    document.symbols().iter().filter(move |symbol| symbol.depth == 0 && *symbol.path == *path)
}

fn top_statement<'a>(document: &'a Document, symbol: &Symbol) -> Option<Node<'a>> {
    document.node_at(&symbol.node).ok()?.ancestors().find(|node| node.parent() == Some(document.root()))
}

/// The code in the span, with those of the replacements that lie in it.
fn replaced(document: &Document, span: &Span, replacements: &[Replacement]) -> Result<String> {
    let inside = replacements.iter().filter(|it| contains(span, &it.span));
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
    let (statement, span) = (top_statement(document, symbol)?, symbol.extent.clone());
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
    /// Overloads, and a type and a value of one name, go together.
    pieces: Vec<Piece>,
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
                Some(Self { operation, source, symbol, name: name.to_owned(), pieces })
            }))
        });
        found?.ok_or_else(|| {
            ErrorCode::UnsupportedAction.error(format!(
                "move does not apply to `{address}`. It takes a function, class, interface, type, enum, namespace, variable or constant that is declared by itself at the top level of a file."
            ))
        })
    }

    fn code(&self, plan: &Plan) -> Result<String> {
        let (mut code, mut previous_end) = (String::new(), None);
        for Piece { span, keywords } in &self.pieces {
            let own = replaced(self.source, span, &plan.respelled)?;
            let between = previous_end.replace(span.end).map(|end| self.source.text.part(end..span.start));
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
            steps::edit(batch, operation, path, |document| exporting::export(document, &self.name, model))?;
        }
        let imports = Import::all(source);
        for (local, module) in &plan.carried {
            let Some(import) = imports.iter().find(|import| import.binds(source, local)) else { continue };
            steps::edit(batch, operation, path, |document| match import.is_simple(source) {
                true => add_import_like(document, import.only(source, local, module), model),
                false if Import::all(document).iter().any(|it| it.binds(document, local)) => Ok(Change::default()),
                false => Ok(insert_after_imports(document, &copy(source, import, module)?, 0)),
            })?;
        }
        for Shared { name, exported_as, is_type } in &plan.shared {
            let wanted = import_of(&plan.destination_to_source, exported_as.as_ref().unwrap_or(name), name, *is_type);
            steps::edit(batch, operation, path, |document| add_import_like(document, wanted, model))?;
        }
        Ok(())
    }

    fn place(&self, document: &Document, plan: &Plan, code: &str, is_assignment: bool) -> Change {
        if document.text.is_empty() {
            let eol = self.source.text.eol_at(self.symbol.extent.start);
            return Replacement::insert(0, format!("{code}\n").replace('\n', eol)).verbatim().into();
        }
        // Code that is there may use it while loading, so then it goes as early as it can.
        if let Some(names) = plan.goes_after.as_ref().filter(|_| !plan.is_type && self.symbol.kind != Kind::Function) {
            let needed = names.iter().flat_map(|name| declarations(document, name));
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
        steps::in_rounds(batch, operation, path, |document| {
            declarations(document, &self.symbol.path).take(1).map(|it| removal(document, operation, it)).collect()
        })?;
        let mut locals = Import::all(source).iter().flat_map(|import| import.locals(source)).collect_vec();
        let were_unused = unused_among(source, locals.clone())?;
        locals.retain(|local| !were_unused.contains(local));
        let freed = unused_among(&*batch.draft(path)?.document()?, locals)?;
        for shared in plan.shared.iter().filter(|shared| shared.exported_as.is_none()) {
            steps::edit(batch, operation, path, |document| exporting::export(document, &shared.name, source))?;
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
            let mark = format!("export {{}}{}", Style::of(source).semicolon);
            steps::apply(batch, operation, path, append(&rest, &mark, 1))?;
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
