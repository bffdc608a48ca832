//! `import` and `from … import`.

use edit::actions::file;
use edit::actions::imports::{Imported, imports_of};
use edit::{Action, Batch, Change, Fragments, List, Operation, Replacement, block, given};
use symbols::scopes::{MODULE, Name, Role, ScopeKind};
use symbols::{Document, Scopes};
use syntax::NodeExt;
use syntax::python::is_name;
use text::{ErrorCode, Result, Text, on_one_line};

pub static ACTIONS: &[Action] = &[
    Action::batch("add_import", add_import),
    Action::batch("add_named_import", add_import),
    Action::file("set_module_specifier", set_module_specifier),
];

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

/// The offset of the first name that may need `binding` while the module loads.
fn first_need(scopes: &Scopes, binding: &str) -> usize {
    let is_deferred = |name: &Name| scopes.around(name.scope, ScopeKind::Function).is_some();
    let is_in_function = scopes.occurrences(MODULE, binding).any(is_deferred);
    let is_defined_here = |name: &Name| {
        let first = scopes
            .binding(MODULE, name.word)
            .and_then(|span| scopes.node(MODULE)?.descendant_for_byte_range(span.start, span.end));
        first.and_then(|it| it.parent()).is_some_and(|it| it.kind().ends_with("_definition"))
    };
    let on_load = scopes.names.iter().filter(|name| name.role == Role::Use && !is_deferred(name));
    let mut globals = on_load.filter(|name| scopes.resolve(name) == MODULE);
    globals
        .find(|name| name.word == binding || is_in_function && is_defined_here(name))
        .map_or(usize::MAX, |it| it.span.start)
}

/// Adds `import item`, or with a module, `from module import item`.
fn add_one(document: &Document, module: Option<&str>, item: &str) -> Result<Change> {
    let (imports, binding) = (Imported::all(document), binding_of(item));
    let is_named = |it: &Imported| it.statement.kind() != "import_statement";
    let code_of = |it: &Imported| if is_named(it) && it.name.is_none() { "*" } else { document.source(it.node) };
    let is_from_module = |it: &&Imported| is_named(it).then_some(it.path) == module;
    let is_it = |it: &&Imported| is_from_module(it) && document.language.is_same_code(code_of(it), item);
    if imports.iter().filter(is_it).any(|it| it.block == document.root()) {
        return Ok(Change::nothing(format!("`{item}` is imported already")));
    }
    // `import a.b` and `import a.c` bind the same package.
    let is_harmless =
        |it: &&Imported| is_it(it) || (module.is_none() && !is_named(it) && it.alias.is_none() && !item.contains(' '));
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
    let (statements, need) = (block::statements(document, document.root()), first_need(&scopes, binding));
    let needing = statements.partition_point(|statement| statement.end_byte() <= need);
    let takes_more = |it: &&Imported| {
        it.name.is_some() && it.block == document.root() && item != "*" && it.statement.end_byte() <= need
    };
    if let Some(Imported { statement, .. }) = imports.iter().filter(is_from_module).find(takes_more) {
        let parts: Vec<_> = statement.parts().into_iter().skip_while(|part| part.kind() != "(").collect();
        // Without parentheses a line break would end the statement.
        return match parts.is_empty() {
            true => Ok(Replacement::insert(document.span(*statement).end, format!(", {item}")).into()),
            false => List::of_parts(document, &parts).insert(usize::MAX, item, "", true),
        };
    }
    let code = module.map_or_else(|| format!("import {item}"), |module| format!("from {module} import {item}"));
    let index = if module == Some("__future__") { file::preamble(document) } else { file::after_imports(document) };
    file::insert_following(document, index.min(needing.max(file::preamble(document))), &code)
}

fn add_import(batch: &mut Batch, operation: &Operation) -> Result<()> {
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

fn set_module_specifier(document: &Document, operation: &Operation) -> Result<Change> {
    let new = module_name(operation.code("the new module")?, "newCode")?;
    let mut imports = imports_of(document, operation)?;
    imports.dedup_by_key(|it| it.source);
    let rebound = imports.iter().find(|it| it.node == it.source && it.path != new);
    let old = rebound.map_or("", |it| it.path);
    let is_use = |it: &&Name| {
        it.role == Role::Use && it.word == binding_of(old) && document.text.after(it.span.start).starts_with(old)
    };
    let line = Scopes::of(document).names.iter().find(is_use).map(|used| document.lines().line_of(used.span.start));
    let change =
        Change::from(imports.iter().map(|it| Replacement::new(document.span(it.source), new)).collect::<Vec<_>>());
    Ok(change.warning_at(line, &format!("The file still says `{old}` where it uses the module")))
}
