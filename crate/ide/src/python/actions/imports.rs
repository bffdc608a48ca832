//! `import` and `from … import`.

use edit::operation::given;
use edit::primitives::list::List;
use edit::{Batch, Change, Operation, Replacement};
use symbols::Document;
use symbols::scopes::{MODULE, Role, Scopes};
use syntax::NodeExt;
use syntax::python::is_name;
use syntax::python::nodes;
use text::error::{ErrorCode, Result};
use text::{Text, on_one_line};
use tree_sitter::Node;

use edit::actions::file;
use edit::declaration::lacks;
use edit::snippet::Fragments;

/// One thing that a statement imports.
struct Imported<'a> {
    statement: Node<'a>,
    /// `a`, `a as b` or `*`.
    node: Node<'a>,
    module: Node<'a>,
    /// The name that it binds.
    binding: &'a str,
}

impl Imported<'_> {
    fn is_named(&self) -> bool {
        self.statement.kind() != "import_statement"
    }

    fn is_top_level(&self) -> bool {
        self.statement.parent().is_some_and(|parent| parent.kind() == "module")
    }
}

fn names_of<'a>(document: &'a Document, statement: Node<'a>) -> List<'a> {
    let parts = statement.parts();
    let start = parts.iter().position(|part| part.kind() == "import").map_or(0, |keyword| keyword + 1);
    List::of_parts(document, parts.get(start..).unwrap_or_default())
}

fn all_imports(document: &Document) -> Vec<Imported<'_>> {
    let mut found = Vec::new();
    syntax::walk(document.root(), |statement, _| {
        for node in nodes::is_import(statement)
            .then(|| names_of(document, statement).items)
            .into_iter()
            .flatten()
            .map(|it| it.node)
        {
            let name = node.field("name").unwrap_or(node);
            let from = statement.field("module_name").or_else(|| nodes::token(statement, "__future__"));
            let binding = document.source(node.field("alias").or(name.named_child(0)).unwrap_or(name));
            found.push(Imported { statement, node, module: from.unwrap_or(name), binding });
        }
        statement.kind() != "expression_statement"
    });
    found
}

fn module_name<'a>(given: &'a str, field: &str) -> Result<&'a str> {
    let name = given.trim().trim_matches(['"', '\'']);
    let path = name.trim_start_matches('.');
    if (path.is_empty() && !name.is_empty()) || path.split('.').all(is_name) {
        return Ok(name);
    }
    ErrorCode::InvalidInput
        .fail(format!("`{field}` ({name}) is no Python module. Give a name such as `os.path` or `.models`."))
}

/// The name that `a`, `a.b`, `a as b` or `*` binds.
fn binding_of(item: &str) -> &str {
    item.rsplit_once(" as ").map_or_else(|| item.split('.').next().unwrap_or(item), |(_, alias)| alias)
}

/// Adds `import item`, or with a module, `from module import item`.
fn add_one(document: &Document, module: Option<&str>, item: &str) -> Result<Change> {
    let (imports, binding) = (all_imports(document), binding_of(item));
    let is_from_module = |it: &&Imported| it.is_named().then(|| document.source(it.module)) == module;
    let is_it = |it: &&Imported| is_from_module(it) && document.language.is_same_code(document.source(it.node), item);
    if imports.iter().filter(is_it).any(Imported::is_top_level) {
        return Ok(Change::nothing(format!("`{item}` is imported already")));
    }
    // `import a.b` and `import a.c` bind the same package.
    let is_harmless = |it: &&Imported| {
        is_it(it) || (module.is_none() && !it.is_named() && it.node.field("alias").is_none() && !item.contains(' '))
    };
    let scopes = Scopes::of(document);
    let mut bindings =
        scopes.occurrences(MODULE, binding).filter(|name| matches!(name.role, Role::Bind(_) | Role::Import));
    if let Some(other) = bindings
        .find(|name| !imports.iter().filter(is_harmless).any(|it| it.node.byte_range().contains(&name.span.start)))
    {
        let line = document.lines().line_of(other.span.start);
        return ErrorCode::Conflict.fail(format!(
            "`{binding}` means something else already, at line {line}. Import it under another name, with `as`."
        ));
    }
    let takes_more = |it: &&Imported| it.is_named() && it.is_top_level() && it.binding != "*" && item != "*";
    if let Some(existing) = imports.iter().filter(is_from_module).find(takes_more) {
        let list = names_of(document, existing.statement);
        // Without parentheses a line break would end the statement.
        return match (nodes::token(existing.statement, "("), list.items.last()) {
            (None, Some(last)) => Ok(Replacement::insert(last.span.end, format!(", {item}")).into()),
            _ => list.insert(list.items.len(), item, "", true),
        };
    }
    let code = module.map_or_else(|| format!("import {item}"), |module| format!("from {module} import {item}"));
    let index = if module == Some("__future__") { file::preamble(document) } else { file::after_imports(document) };
    file::insert_following(document, index, &code)
}

pub fn add_import(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let (language, value) =
        (batch.draft(&operation.path)?.document()?.language, on_one_line(operation.value("the module")?));
    let (module, alias) = value.split_once(" as ").map_or((&*value, None), |(module, alias)| (module, Some(alias)));
    let (module, own_name) = (module_name(module, "value")?, given(&operation.name).map(str::trim));
    let listed = given(&operation.new_code).unwrap_or_default().trim().trim_matches(['(', ')', '{', '}']);
    let mut items: Vec<_> =
        language.split_at_commas(listed).into_iter().map(|name| (Some(module), on_one_line(name))).collect();
    match alias.or(own_name) {
        Some(name) if items.is_empty() && alias.is_none() && operation.action == "add_named_import" => {
            items.push((Some(module), name.to_owned()))
        }
        Some(alias) if alias != module => items.insert(0, (None, format!("{module} as {alias}"))),
        name if name.is_some() || items.is_empty() => items.insert(0, (None, module.to_owned())),
        _ => {}
    }
    for (from, item) in items {
        let is_valid = match language.words(from.map_or(binding_of(&item), |_| &item)).as_slice() {
            [name] => is_name(name) || *name == "*",
            [name, "as", alias] => is_name(name) && is_name(alias),
            _ => false,
        };
        if !is_valid || item.starts_with('.') || item.contains('#') {
            return ErrorCode::InvalidInput
                .fail(format!("`{item}` cannot be imported. Give names in `newCode`, as in `a, b as c`."));
        }
        let document = batch.draft(&operation.path)?.document()?;
        edit::run::apply(batch, operation, &item, add_one(&document, from, &item)?)?;
    }
    Ok(())
}

/// The imports of the module: those of the file's own scope, or else those in functions.
fn imports_of<'a>(document: &'a Document, operation: &Operation) -> Result<Vec<Imported<'a>>> {
    let module = module_name(operation.value("the module")?, "value")?;
    let (mut found, others): (Vec<_>, Vec<_>) =
        all_imports(document).into_iter().partition(|it| document.source(it.module) == module);
    if found.is_empty() {
        let mut known: Vec<String> = others.iter().map(|it| document.source(it.module).to_owned()).collect();
        known.dedup();
        return Err(lacks(&operation.path, &format!("import of `{module}`"), known));
    }
    if operation.action == "remove_named_import" {
        let name = operation
            .name("the imported name")
            .or_else(|error| given(&operation.new_code).map(str::trim).ok_or(error))?;
        let known = found.iter().map(|it| it.binding.to_owned()).collect();
        let is_binding = found.iter().any(|it| it.binding == name);
        let own_name = |it: &Imported| document.source(it.node.field("name").unwrap_or(it.node));
        found.retain(|it| {
            if is_binding {
                it.binding == name
            } else {
                own_name(it) == name || document.language.is_same_code(document.source(it.node), name)
            }
        });
        if found.is_empty() {
            return Err(lacks(module, &format!("imported name `{name}`"), known));
        }
    }
    Ok(found)
}

fn warn_if_used(document: &Document, change: Change, binding: &str) -> Change {
    let scopes = Scopes::of(document);
    let mut names = scopes.occurrences(MODULE, binding).filter(|_| !scopes.binds(MODULE, binding));
    match names.next().map(|name| document.lines().line_of(name.span.start)) {
        Some(line) => {
            change.warning(format!("`{binding}` is no longer imported but still used, first at line {line}."))
        }
        None => change,
    }
}

pub fn remove_import(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let original = batch.draft(&operation.path)?.document()?;
    let is_local = |it: &Imported| it.statement.ancestors().any(nodes::is_definition);
    let mut wanted = imports_of(&original, operation)?;
    // A function's own import of the module is no concern of the file's.
    let spares_locals = !wanted.iter().all(is_local);
    wanted.retain(|it| !(spares_locals && is_local(it)));
    loop {
        let document = batch.draft(&operation.path)?.document()?;
        let mut left = imports_of(&document, operation).unwrap_or_default();
        left.retain(|it| !(spares_locals && is_local(it)) && wanted.iter().any(|first| first.binding == it.binding));
        let Some(first) = left.first() else { break };
        let list = names_of(&document, first.statement);
        let index = list.index_at(first.node.start_byte()).unwrap_or_default();
        let (previous, next) =
            (index.checked_sub(1).and_then(|index| list.items.get(index)), list.items.get(index + 1));
        let change = match (nodes::token(first.statement, "("), previous, next) {
            _ if left.iter().filter(|it| it.statement == first.statement).count() == list.items.len() => {
                edit::block::remove(
                    &document,
                    first.statement.parent().map(|block| (block, first.statement.byte_range())),
                )
            }
            (None, _, Some(next)) => Replacement::delete(first.node.start_byte()..next.span.start).into(),
            (None, Some(previous), _) => Replacement::delete(previous.span.end..first.node.end_byte()).into(),
            _ => list.remove(index)?,
        };
        if edit::run::apply(batch, operation, document.source(first.module), change)?.is_empty() {
            break;
        }
    }
    let document = batch.draft(&operation.path)?.document()?;
    let warnings =
        wanted.iter().fold(Change::default(), |change, it| warn_if_used(&document, change, it.binding)).warnings;
    batch.warnings.extend(warnings);
    Ok(())
}

pub fn set_module_specifier(document: &Document, operation: &Operation) -> Result<Change> {
    let new = module_name(operation.code("the new module")?, "newCode")?;
    let mut imports = imports_of(document, operation)?;
    imports.dedup_by_key(|it| it.module);
    let mut change =
        Change::from(imports.iter().map(|it| Replacement::new(document.span(it.module), new)).collect::<Vec<_>>());
    let scopes = Scopes::of(document);
    let rebound = imports.iter().find(|it| !it.is_named() && it.node.field("alias").is_none());
    if let Some(old) = rebound.map(|it| document.source(it.module)).filter(|&old| old != new)
        && let Some(used) = scopes.names.iter().find(|it| {
            it.role == Role::Use && it.word == binding_of(old) && document.text.after(it.span.start).starts_with(old)
        })
    {
        let line = document.lines().line_of(used.span.start);
        change = change.warning(format!("The file still says `{old}` where it uses the module, first at line {line}."));
    }
    Ok(change)
}
