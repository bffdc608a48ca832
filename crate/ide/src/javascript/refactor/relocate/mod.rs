//! `move`: a top-level declaration goes to another file, and every import follows.

mod exporting;
mod importers;
mod plan;

use std::rc::Rc;

use edit::primitives::lines::Side;
use edit::{Change, Operation, Replacement};
use plan::{Move, Plan};
use symbols::{Document, Symbol};
use syntax::NodeExt;
use syntax::javascript::nodes;
use text::error::{Error, ErrorCode, Result};
use text::{Span, Text, contains, splice};
use workspace::paths::{is_script, split_extension};

use super::analysis::{is_exports_object, with_index, with_unit};
use super::subject::Subject;
use super::unused::{is_unused, removal};
use crate::javascript::actions::imports::{
    Import, Name, Wanted, add_import_like, add_reexport, append, beside, insert_after_imports, is_commonjs,
    remove_bindings, respell, steps,
};
use crate::javascript::style::Style;
use crate::project_batch::ProjectBatch;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Export {
    #[default]
    None,
    Named,
    Default,
}

/// One declaration of the moved name. Overloads, and a type and a value of one name, go together.
pub struct MovedDeclaration {
    /// With its comments.
    span: Span,
    /// For one of `const a = 1, b = 2`: the words before the list, which it needs for itself.
    keywords: Option<String>,
}

fn declarations<'a>(document: &'a Document, path: &'a str) -> impl Iterator<Item = &'a Symbol> {
    document.symbols().iter().filter(move |symbol| symbol.depth == 0 && *symbol.path == *path)
}

fn piece(document: &Document, symbol: &Symbol) -> Option<MovedDeclaration> {
    let is_top = |node: &tree_sitter::Node| node.parent() == Some(document.root());
    let node = document.node_at(&symbol.node).ok()?;
    let statement = node.ancestors().find(is_top)?;
    if contains(&symbol.outer, &document.span(statement)) {
        return Some(MovedDeclaration { span: symbol.extent.clone(), keywords: None });
    }
    let list = node
        .parent()
        .filter(|list| nodes::is_declaration_list(*list) && nodes::enclosing_statement(*list) == Some(statement))?;
    let keywords = document.tokens(&(statement.start_byte()..list.items().first()?.start_byte()));
    let keywords: Vec<&str> =
        keywords.filter(|token| token.is_code()).map(|token| token.text(&document.text)).collect();
    (is_top(&list) || statement.kind() == "export_statement")
        .then(|| MovedDeclaration { span: symbol.extent.clone(), keywords: Some(keywords.join(" ")) })
}

/// The symbol's address, the name that it binds or is exported under, and its declarations.
fn locate(document: &Document, operation: &Operation) -> Result<(Symbol, String, Vec<MovedDeclaration>)> {
    let address = operation.name("the symbol's address, as outline gives it")?;
    with_unit(document, |index, _| {
        let (subject, symbol) = Subject::find(index, document, address, operation.target)?;
        let is_export = subject.node.parent().as_access().is_some_and(|(object, _)| is_exports_object(object))
            && subject.declaration == subject.node;
        let is_declared = matches!(subject.node.kind(), oxc_ast::AstKind::BindingIdentifier(_))
            || is_export
            || symbol
                .as_ref()
                .is_some_and(|symbol| &*symbol.path == "default" && subject.declaration.symbol().is_none());
        let symbol = symbol.filter(|symbol| symbol.depth == 0 && is_declared);
        let pieces = symbol
            .as_ref()
            .and_then(|symbol| declarations(document, &symbol.path).map(|one| piece(document, one)).collect());
        symbol.zip(pieces).map(|(symbol, pieces)| (symbol, subject.name.to_owned(), pieces)).ok_or_else(|| {
            ErrorCode::UnsupportedAction.error(format!(
                "move does not apply to `{address}`. It takes a function, class, interface, type, enum, namespace, variable or constant that is declared by itself at the top level of a file."
            ))
        })
    })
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
    let is_fixed = matches!(split_extension(path).1, ".mjs" | ".cjs")
        || is_commonjs(&destination)
        || has_module_syntax(&destination);
    if is_fixed && is_commonjs(source) != is_commonjs(&destination) {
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

pub fn run(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    let source = batch.draft(&operation.path)?.document()?;
    let (symbol, name, pieces) = locate(&source, operation)?;
    let destination = open_destination(batch, &source, operation.value("the destination file")?)?;
    let plan = with_index(batch.sources()?, |index| {
        let (from, to) = (index.require(&source.path)?, index.require(&destination.path)?);
        if let Some(unit) = [from, to].into_iter().find(|unit| unit.broken_at.is_some()) {
            let message = "An old syntax error hides which names the file uses. Mend it with apply_patch first.";
            return Err(ErrorCode::SyntaxError.error(message).in_file(unit.path));
        }
        let subject = Subject::of_symbol(index, from, &symbol).ok_or_else(|| Error::internal("the symbol is gone"))?;
        Move {
            index,
            source: from,
            destination: to,
            declaration: subject.declaration,
            name: &name,
            pieces: &pieces,
            is_commonjs: is_commonjs(&source),
        }
        .plan()
    })?;
    if let Some(alias) = plan.alias {
        let (path, name, value) = (destination.path.clone(), Some(alias), Some(name));
        super::rename::in_file(
            batch,
            &Operation { path, action: "rename".into(), name, value, ..Operation::default() },
        )?;
        return run(batch, operation);
    }
    batch.require(plan.importers.files.iter().map(|importer| &*importer.path))?;
    plan.importers.files.iter().try_for_each(|importer| steps::demand_text(batch, &importer.path, &importer.text))?;

    let carry =
        Transfer { operation, source: &source, destination: &destination, symbol: &symbol, name: &name, plan: &plan };
    if let Some(listing) = &plan.listed_there {
        steps::edit(batch, operation, &destination.path, |document| exporting::unlist(document, listing))?;
    }
    remove_bindings(batch, operation, &destination.path, &plan.superseded)?;
    let exported = if plan.export == Export::Default { "default" } else { &name };
    for importer in &plan.importers.files {
        importers::update(batch, operation, importer, exported, plan.is_type, importer.path == destination.path)?;
    }
    carry.write(batch, &pieces)?;
    carry.leave(batch)?;

    let mut note = format!("move {} to {}", symbol.address(), destination.path);
    let newly: Vec<&str> =
        plan.shared.iter().filter(|shared| shared.exported_as.is_none()).map(|shared| &*shared.name).collect();
    if !newly.is_empty() {
        note += &format!("; {} now exports {}", source.path, newly.join(", "));
    }
    if let Some(place) = &plan.importers.kept_for {
        note += &format!("; {} still exports it, since {place} reaches it through that module", source.path);
    }
    batch.notes.push(note);
    batch.warnings.extend(plan.warnings);
    Ok(())
}

/// The two files as they were before the move, and what to do with them.
struct Transfer<'a> {
    operation: &'a Operation,
    source: &'a Document,
    destination: &'a Document,
    symbol: &'a Symbol,
    name: &'a str,
    plan: &'a Plan,
}

impl Transfer<'_> {
    fn code(&self, pieces: &[MovedDeclaration]) -> Result<String> {
        let (text, mut code, mut previous_end) = (&*self.source.text, String::new(), None);
        for MovedDeclaration { span, keywords } in pieces {
            let inside = self.plan.respelled.iter().filter(|change| contains(span, &change.span));
            let changes: Vec<_> = inside
                .map(|change| (change.span.start - span.start..change.span.end - span.start, change.code.clone()))
                .collect();
            let own = splice::apply(text.part(span.clone()), &changes)?.0;
            let between = previous_end.replace(span.end).map(|end| text.part(end..span.start));
            code += between.map_or("", |between| if between.trim().is_empty() { between } else { "\n\n" });
            code += &match keywords {
                Some(keywords) => format!("{keywords} {own}{}", Style::of(self.source).semicolon),
                None => own,
            };
        }
        Ok(code.replace("\r\n", "\n"))
    }

    /// Whose quotes, semicolons and module system the destination's new lines follow.
    fn model(&self) -> &Document {
        if has_module_syntax(self.destination)
            || is_commonjs(self.destination) && !self.destination.text.trim().is_empty()
        {
            self.destination
        } else {
            self.source
        }
    }

    fn write(&self, batch: &mut ProjectBatch, pieces: &[MovedDeclaration]) -> Result<()> {
        let (plan, path, mut code) = (self.plan, &*self.destination.path, self.code(pieces)?);
        let is_assignment = self.symbol.path.contains("exports.");
        if is_assignment && exporting::whole_export(self.destination).is_some() {
            code = code.replacen(&*self.symbol.path, &format!("module.exports.{}", self.name), 1);
        }
        let edit = |batch: &mut ProjectBatch, change: &dyn Fn(&Document) -> Result<Change>| {
            steps::edit(batch, self.operation, path, change)
        };
        edit(batch, &|document| Ok(self.place(document, &code, is_assignment)))?;
        let is_exported = with_unit(&*batch.draft(path)?.document()?, |_, unit| {
            Ok(unit.exports().get(if plan.export == Export::Default { "default" } else { self.name }).is_some())
        });
        // What does not parse is left to the syntax gate, which says where and why.
        if !is_exported.unwrap_or(true) && (plan.export != Export::None || plan.source_uses_it) {
            edit(batch, &|document| exporting::export(document, self.name, self.model()))?;
        }
        let imports = Import::all(self.source);
        for carried in &plan.carried {
            let Some(import) = imports.iter().find(|import| import.binds(self.source, &carried.local)) else {
                continue;
            };
            edit(batch, &|document| match import.is_simple(self.source) {
                true => {
                    add_import_like(document, import.only(self.source, &carried.local, &carried.module), self.model())
                }
                false if Import::all(document).iter().any(|other| other.binds(document, &carried.local)) => {
                    Ok(Change::default())
                }
                false => Ok(insert_after_imports(document, &copy(self.source, import, &carried.module)?, 0)),
            })?;
        }
        for shared in &plan.shared {
            let wanted = || {
                import_of(
                    &plan.destination_to_source,
                    shared.exported_as.as_deref().unwrap_or(&shared.name),
                    &shared.name,
                    shared.is_type,
                )
            };
            edit(batch, &|document| add_import_like(document, wanted(), self.model()))?;
        }
        Ok(())
    }

    fn place(&self, document: &Document, code: &str, is_assignment: bool) -> Change {
        if document.text.is_empty() {
            let eol = self.source.text.eol_at(self.symbol.extent.start);
            return Replacement::insert(0, format!("{code}\n").replace('\n', eol)).verbatim().into();
        }
        // Code that is there may use it while loading, so then it goes as early as it can.
        if let Some(names) =
            self.plan.goes_after.as_ref().filter(|_| !self.plan.is_type && self.symbol.kind != symbols::Kind::Function)
        {
            let last = names
                .iter()
                .flat_map(|name| declarations(document, name))
                .filter(|needed| needed.function.is_none() || needed.binding.is_some())
                .max_by_key(|needed| needed.outer.end);
            let statement = last.and_then(|last| {
                document.node_at(&last.node).ok()?.ancestors().find(|node| node.parent() == Some(document.root()))
            });
            return statement.map_or_else(
                || insert_after_imports(document, code, 1),
                |last| beside(document, last, Side::After, code, 1),
            );
        }
        match exporting::whole_export(document).filter(|_| !is_assignment) {
            Some((statement, _)) => beside(document, statement, Side::Before, code, 1),
            None => append(document, code, 1),
        }
    }

    fn leave(&self, batch: &mut ProjectBatch) -> Result<()> {
        let (plan, path, operation) = (self.plan, &*self.source.path, self.operation);
        let locals: Vec<String> =
            Import::all(self.source).iter().flat_map(|import| import.locals(self.source)).collect();
        let unused = |document: &Document| {
            with_unit(document, |_, unit| {
                Ok(locals.iter().filter(|local| is_unused(unit, local)).cloned().collect::<Vec<_>>())
            })
        };
        if let Some(listing) = &plan.listed_at {
            steps::edit(batch, operation, path, |document| exporting::unlist(document, listing))?;
        }
        steps::in_rounds(batch, operation, path, |document| {
            declarations(document, &self.symbol.path)
                .take(1)
                .map(|symbol| removal(document, operation, symbol))
                .collect()
        })?;
        let (was_unused, mut freed) = (unused(self.source)?, unused(&*batch.draft(path)?.document()?)?);
        freed.retain(|local| !was_unused.contains(local));
        for shared in plan.shared.iter().filter(|shared| shared.exported_as.is_none()) {
            steps::edit(batch, operation, path, |document| exporting::export(document, &shared.name, self.source))?;
        }
        let exported = if plan.export == Export::Default { "default" } else { self.name };
        if plan.source_uses_it {
            let wanted = import_of(&plan.source_to_destination, exported, self.name, plan.is_marked_type);
            steps::edit(batch, operation, path, |document| add_import_like(document, wanted, self.source))?;
        }
        remove_bindings(batch, operation, path, &freed)?;
        if plan.importers.kept_for.is_some() && !plan.importers.is_listed {
            let names = vec![Name { imported: exported.to_owned(), local: exported.to_owned(), is_type: plan.is_type }];
            let wanted = Wanted {
                module: plan.source_to_destination.clone(),
                names,
                is_type: plan.is_type,
                ..Wanted::default()
            };
            steps::edit(batch, operation, path, |document| add_reexport(document, wanted, self.source))?;
        }
        // A file with no import or export left is a script: its names are global, and it cannot be imported.
        let is_imported = plan.importers.is_still_imported;
        steps::edit(batch, operation, path, |document| {
            let must_be_module = has_module_syntax(self.source)
                && !has_module_syntax(document)
                && (is_imported || !document.root().items().is_empty());
            Ok(if must_be_module {
                append(document, &format!("export {{}}{}", Style::of(self.source).semicolon), 1)
            } else {
                Change::default()
            })
        })
        .map(drop)
    }
}

fn import_of(module: &str, exported: &str, local: &str, is_type: bool) -> Wanted {
    let mut wanted = Wanted { module: module.to_owned(), is_type, ..Wanted::default() };
    match exported {
        "default" => wanted.default = Some(local.to_owned()),
        _ => wanted.names.push(Name { imported: exported.to_owned(), local: local.to_owned(), is_type }),
    }
    wanted
}

/// An import as it is written, but for its module.
fn copy(document: &Document, import: &Import, module: &str) -> Result<String> {
    let declarator = import.source.ancestors().find(|node| node.kind() == "variable_declarator");
    let span = document.span(declarator.unwrap_or(import.statement));
    let literal = respell(&document.text, import.source.byte_range(), module);
    let code = splice::apply(
        document.part(&span),
        &[(literal.span.start - span.start..literal.span.end - span.start, literal.code)],
    )?
    .0;
    Ok(if declarator.is_some() { format!("const {code}{}", Style::of(document).semicolon) } else { code })
}
