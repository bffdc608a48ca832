//! Imports that are qualified names, alone or in groups.

use symbols::Document;
use syntax::{Node, NodeExt};
use text::{ErrorCode, Result, contains};

use super::Imported;
use crate::actions::file::preamble;
use crate::block::{self, braced};
use crate::declaration::lacks;
use crate::{Change, Fragments, List, Operation, Side, Snippet, given, lines};

/// The statements that the arguments stand for: a whole statement, a name, or a package with names in `newCode`.
fn statements(document: &Document, operation: &Operation, separator: &str, names: Option<&str>) -> Result<String> {
    let (language, spec) = (document.language, &document.language.spec.editing.imports);
    let value = operation.value("the name as an import writes it, or a package with its names in `newCode`")?;
    let value = value.trim_end_matches(';');
    let terminator = spec.statement.rsplit('$').next().unwrap_or_default();
    let is_whole = value.contains(' ') && value.split_whitespace().take(2).any(|word| spec.keywords.has(word));
    let statement =
        |item: &str| if is_whole { format!("{item}{terminator}") } else { spec.statement.replace('$', item) };
    let names = names.filter(|_| !spec.opens_namespace).map(|names| names.trim().trim_matches(['{', '}']));
    let items = match (names.map(|names| language.split_at_commas(names)).unwrap_or_default().as_slice(), &spec.group) {
        ([], _) => vec![value.to_owned()],
        ([name], _) if value.ends_with(&format!("{separator}{name}")) => vec![value.to_owned()],
        (names @ [_, _, ..], Some(group)) => {
            vec![format!("{value}{separator}{}", group.replace('$', &names.join(", ")))]
        }
        (names, _) => names.iter().map(|name| format!("{value}{separator}{name}")).collect(),
    };
    let alias = given(&operation.name).map(str::trim).filter(|&alias| Some(alias) != value.rsplit(separator).next());
    match (alias.filter(|_| operation.action == "add_import"), items.as_slice()) {
        (None, _) => Ok(items.iter().map(|item| statement(item)).collect::<Vec<_>>().join("\n")),
        (Some(alias), [item]) if !spec.aliased.is_empty() => {
            Ok(statement(&spec.aliased.replace("{alias}", alias).replace('$', item)))
        }
        _ => ErrorCode::InvalidInput.fail(format!(
            "`name` would be an alias, which this {} import cannot have. Give the names to import in `newCode`.",
            language.name()
        )),
    }
}

fn parse(document: &Document, code: &str) -> Result<Snippet> {
    let snippet = Snippet::like(document, "$", code)?;
    let spec = &document.language.spec.editing.imports;
    let mut items = snippet.document.root().items().into_iter().filter(|item| item.end_byte() > snippet.code.start);
    let is_import = |item: Node| spec.statements.has(item.kind()) || is_decorator(document, item);
    if snippet.has_error() || !items.all(is_import) || Imported::all(&snippet.document).is_empty() {
        return ErrorCode::InvalidInput.fail(format!(
            "`{code}` is no {} import. Give `value` as an import writes it, or a package with its names in `newCode`.",
            document.language.name()
        ));
    }
    Ok(snippet)
}

fn is_decorator(document: &Document, node: Node) -> bool {
    document.language.spec.editing.decorators.nodes.has(node.kind())
}

pub fn add(document: &Document, operation: &Operation, separator: &str) -> Result<Change> {
    let tops = block::top_levels(document);
    let old: Vec<Imported> = Imported::all(document).into_iter().filter(|old| tops.contains(&old.block)).collect();
    // One with a decorator may hold only under a condition.
    let is_sure = |old: &&Imported| !old.statement.prev_named_sibling().is_some_and(|it| is_decorator(document, it));
    let has = |new: &Imported| {
        let is_same = |old: &Imported| (&old.segments, old.binding()) == (&new.segments, new.binding());
        old.iter().filter(is_sure).any(is_same)
    };
    let mut code = statements(document, operation, separator, given(&operation.new_code))?;
    let snippet = parse(document, &code)?;
    let (known, new): (Vec<_>, Vec<_>) = Imported::all(&snippet.document).into_iter().partition(has);
    if new.is_empty() {
        return Ok(Change::nothing("it is imported already"));
    }
    let sure: Vec<&Imported> = old.iter().filter(is_sure).collect();
    new.iter().try_for_each(|new| demand_free(document, &sure, new))?;
    if !known.is_empty() {
        code = new.iter().map(|new| alone(&snippet.document, new, separator)).collect::<Vec<_>>().join("\n");
    }
    let (all, start) = (block::statements(document, document.root()), preamble(document));
    let (anchor, side, gap) = match (old.last(), start.checked_sub(1).and_then(|last| all.get(last)), all.first()) {
        (Some(last), ..) => (last.statement, Side::After, 0),
        (None, Some(&last), _) => (last, Side::After, 1),
        (None, None, Some(&first)) => (first, Side::Before, 1),
        (None, None, None) => return block::insert_in_file(document, usize::MAX, &code),
    };
    Ok(lines::insert(document, &braced::extent_of(document, anchor), side, &code, gap).into())
}

/// A statement for just this one of the snippet's imports.
fn alone(snippet: &Document, import: &Imported, separator: &str) -> String {
    let (spec, statement) = (&snippet.language.spec.editing.imports, snippet.source(import.statement));
    if !statement.contains('{') {
        return statement.to_owned();
    }
    let path = import.segments.join(separator);
    let item = import.alias.map_or(path.clone(), |alias| spec.aliased.replace("{alias}", alias).replace('$', &path));
    let keyword = spec.keywords.iter().find_map(|word| statement.split_once(&format!("{word} ")));
    format!("{}{}", keyword.map_or("", |(modifiers, _)| modifiers), spec.statement.replace('$', &item))
}

fn demand_free(document: &Document, old: &[&Imported], new: &Imported) -> Result<()> {
    let (name, spec) = (new.binding(), &document.language.spec);
    // A function may be overloaded, or share its name with a module or a macro.
    if !name.starts_with(char::is_uppercase) {
        return Ok(());
    }
    let imported = old.iter().find(|old| old.binding() == name).map(|old| old.node.start_byte());
    let declared = || document.symbols().iter().find(|it| *it.path == *name).map(|it| it.outer.start);
    let Some(offset) = imported.or_else(declared) else { return Ok(()) };
    let line = document.lines().line_of(offset);
    let remedy = match spec.editing.imports.aliased.is_empty() {
        true => "Write the qualified name where it is used",
        false => "Give the import another name in `name`",
    };
    ErrorCode::Conflict.fail(format!("`{name}` is taken, at line {line}. {remedy}."))
}

/// The imports that the operation names: by their whole name, by their alias, or else by their package.
pub fn named<'a>(document: &'a Document, operation: &Operation, separator: &str) -> Result<Vec<Imported<'a>>> {
    let names = given(&operation.new_code).or(given(&operation.name));
    let snippet = parse(document, &statements(document, operation, separator, names)?)?;
    let (wanted, mut all) = (Imported::all(&snippet.document), Imported::all(document));
    let rules: [fn(&Imported, &Imported) -> bool; 3] = [
        |old, wanted| old.segments == wanted.segments,
        |old, wanted| {
            let (name, package) = wanted.segments.split_last().unwrap_or((&"", &[]));
            old.binding() == *name && old.segments.starts_with(package)
        },
        |old, wanted| old.segments.split_last().is_some_and(|(_, package)| package == wanted.segments),
    ];
    let mut chosen = Vec::new();
    for wanted in &wanted {
        let Some(rule) = rules.iter().find(|rule| all.iter().any(|old| rule(old, wanted))) else { continue };
        chosen.extend(all.iter().filter(|old| rule(old, wanted)).map(|old| old.node));
    }
    let is_missing = |wanted: &&Imported| !rules.iter().any(|rule| all.iter().any(|old| rule(old, wanted)));
    if let Some(missing) = wanted.iter().find(is_missing) {
        let known = all.iter().map(|old| old.segments.join(separator)).collect();
        return Err(lacks(&operation.path, &format!("import of `{}`", missing.segments.join(separator)), known));
    }
    all.retain(|old| chosen.contains(&old.node));
    Ok(all)
}

/// Takes the import out of its group, with each group that holds no other. None if it is in no group.
pub fn remove_from_group(document: &Document, going: &Imported, beside: &[Imported]) -> Option<Result<Change>> {
    let holds_other = |node: &Node| {
        beside.iter().any(|it| it.node != going.node && contains(&node.byte_range(), &it.node.byte_range()))
    };
    let (list, index) = List::holding(document, going.node.ancestors().take_while(|it| !holds_other(it)).last()?)?;
    Some(list.remove(index))
}
