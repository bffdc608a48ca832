//! `add_import` and `add_named_import`: merges where that is valid, and does nothing for what is there.

use edit::{Batch, Change, List, Operation, Replacement, given};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use symbols::{Document, Kind};
use syntax::javascript::Dialect;
use syntax::{Node, NodeExt, TokenKind, is_word_character};
use text::{ErrorCode, Result, Text};

use super::{Import, Name, insert_above, is_commonjs, module_of, steps};
use crate::javascript::refactor::analysis::{NodeRef, with_unit};
use crate::javascript::refactor::effects::{is_made_in, is_read_on_load};
use crate::javascript::style::Style;

/// What to import from one module. With nothing, it is an import for side effects.
#[derive(Default)]
pub struct Wanted {
    pub module: String,
    pub default: Option<String>,
    pub namespace: Option<String>,
    pub names: Vec<Name>,
    /// Whether a new declaration is an `import type`.
    pub is_type: bool,
    /// Lines of comments to put above a new declaration.
    pub suppressions: String,
}

impl Wanted {
    /// Reads `a, b as c, type D`, with or without braces, or `* as all`.
    pub fn read_names(&mut self, code: &str) -> Result<()> {
        let tokens =
            syntax::javascript::tokens(code).filter(|token| token.is_code() && !matches!(token.text(code), "{" | "}"));
        let tokens: Vec<_> = tokens.collect();
        let all_types = code.trim_start().strip_prefix("type").is_some_and(|rest| rest.trim_start().starts_with('{'));
        self.is_type |= all_types;
        for item in tokens.get(usize::from(all_types)..).unwrap_or_default().split(|token| token.text(code) == ",") {
            let words: Vec<&str> = item.iter().map(|token| token.text(code)).collect();
            let is_plain =
                item.iter().all(|token| token.kind != TokenKind::Punctuation || matches!(token.text(code), ":" | "*"));
            let (imported, local, is_type) = match words.as_slice() {
                [] => continue,
                ["*", "as", local] => {
                    self.namespace = Some((*local).to_owned());
                    continue;
                }
                [name] if is_plain => (name, name, all_types),
                ["type", name] if is_plain => (name, name, true),
                [imported, "as" | ":", local] if is_plain => (imported, local, all_types),
                ["type", imported, "as", local] if is_plain => (imported, local, true),
                _ => {
                    return ErrorCode::SyntaxError.fail(format!(
                        "`{}` is not a name to import. Give names by commas, such as `a, b as c, type D`.",
                        words.join(" ")
                    ));
                }
            };
            let name = Name { imported: (*imported).to_owned(), local: (*local).to_owned(), is_type };
            if !self.names.contains(&name) {
                self.names.push(name);
            }
        }
        Ok(())
    }

    pub fn locals(&self) -> impl Iterator<Item = &String> {
        self.default.iter().chain(&self.namespace).chain(self.names.iter().map(|name| &name.local))
    }
}

pub fn from_operation(document: &Document, operation: &Operation) -> Result<Change> {
    let module = module_of(operation)?.to_owned();
    let mut wanted = Wanted { module, ..Wanted::default() };
    if let Some(name) = given(&operation.name) {
        wanted.read_names(name)?;
        if wanted.names.len() > 1 || wanted.names.iter().any(|name| name.is_type || name.local != name.imported) {
            return ErrorCode::InvalidInput
                .fail("`name` is the one name of a default import. Give other names in `newCode`.");
        }
        wanted.default = wanted.names.pop().map(|name| name.local);
    }
    wanted.read_names(operation.new_code.as_deref().unwrap_or_default())?;
    add_import_like(document, wanted, document)
}

pub fn render(names: &[Name], is_require: bool, in_type_import: bool) -> Vec<String> {
    let one = |name: &Name| {
        let mark = if name.is_type && !in_type_import { "type " } else { "" };
        match (name.imported == name.local, is_require) {
            (true, _) => format!("{mark}{}", name.local),
            (false, true) => format!("{}: {}", name.imported, name.local),
            (false, false) => format!("{mark}{} as {}", name.imported, name.local),
        }
    };
    names.iter().map(one).collect()
}

/// Where the first statement begins that may need one of the names while the file loads, if an import is below it.
fn first_need<'a>(document: &Document, imports: &[Import], locals: impl Iterator<Item = &'a String>) -> usize {
    let end = imports.last().map_or(0, |import| import.statement.end_byte());
    let (locals, head): (FxHashSet<&str>, _) = (locals.map(String::as_str).collect(), document.text.before(end));
    if !head.split(|it| !is_word_character(it)).any(|word| locals.contains(word)) {
        return usize::MAX;
    }
    let found = with_unit(document, |_, unit| {
        let is_use = |node: &NodeRef| node.is_unbound() && node.name().is_some_and(|name| locals.contains(name));
        let above = || unit.nodes().filter(|node| node.span().start < end);
        // A function that has the name may be called from anywhere, as it is hoisted.
        let is_in_function = unit.nodes().filter(is_use).any(|node| node.is_used_as_value() && !is_read_on_load(node));
        let is_own_code = |node: &NodeRef| node.binding().is_some_and(|name| is_made_in(unit, name));
        let needs_it = |node: &NodeRef| is_read_on_load(*node) && (is_use(node) || is_in_function && is_own_code(node));
        Ok(above().find(needs_it).map(|node| node.top_statement().span().start))
    });
    found.ok().flatten().unwrap_or(usize::MAX)
}

/// Whether one declaration can give what both want.
fn can_join(first: &Wanted, next: &Wanted, is_require: bool) -> bool {
    let has_whole = |it: &Wanted| it.namespace.is_some() || it.default.is_some() && (is_require || it.is_type);
    let fits_kind = !first.is_type || next.default.is_none() && next.names.iter().all(|name| name.is_type);
    fits_kind && !has_whole(first) && !has_whole(next) && (first.default.is_none() || next.default.is_none())
}

/// Adds imports of names that are free. Those of modules that are new to the file take one step, however many they are.
pub fn add_imports(
    batch: &mut Batch,
    operation: &Operation,
    path: &str,
    all: Vec<Wanted>,
    model: &Document,
) -> Result<()> {
    let (is_require, mut joined) = (is_commonjs(model), Vec::<Wanted>::new());
    let mut by_module: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for wanted in all {
        let places = by_module.entry(wanted.module.clone()).or_default();
        let place = places.iter().find(|&&at| joined.get(at).is_some_and(|it| can_join(it, &wanted, is_require)));
        if let Some(first) = place.and_then(|&at| joined.get_mut(at)) {
            first.default = first.default.take().or(wanted.default);
            first.names.extend(wanted.names);
        } else {
            places.push(joined.len());
            joined.push(wanted);
        }
    }
    let document = batch.draft(path)?.document()?;
    let (imports, style) = (Import::all(&document), Style::of(model));
    let present: FxHashSet<&str> = imports.iter().map(|import| import.module).collect();
    let (merged, new): (Vec<_>, Vec<_>) = joined.into_iter().partition(|it| present.contains(&*it.module));
    if !new.is_empty() {
        let code = new.iter().map(|wanted| declarations(wanted, &imports, is_require, &style, &document)).join("\n");
        let limit = first_need(&document, &imports, new.iter().flat_map(Wanted::locals));
        steps::apply(batch, operation, path, insert_above(&document, &code, 0, limit))?;
    }
    let mut merge = |wanted| steps::edit(batch, operation, path, |now| add_import_like(now, wanted, model)).map(drop);
    merged.into_iter().try_for_each(&mut merge)
}

/// `model` gives the quotes, the semicolons and the module system.
pub fn add_import_like(document: &Document, mut wanted: Wanted, model: &Document) -> Result<Change> {
    let imports = Import::all(document);
    let is_require = is_commonjs(model);
    if wanted.names.iter().any(|name| name.is_type) && !Dialect::of_path(document.code_path()).has_types() {
        return ErrorCode::SyntaxError
            .fail("A JavaScript file cannot import a `type`. Leave that word out, or leave the name out.");
    }
    let same: Vec<&Import> = imports.iter().filter(|import| import.module == wanted.module).collect();
    let is_for_effects = wanted.locals().next().is_none();
    let (mut change, promoted) = drop_present(document, &same, &mut wanted)?;
    if wanted.locals().next().is_none() && (!is_for_effects || same.iter().any(|import| !import.is_type)) {
        return Ok(if change.replacements.is_empty() { Change::nothing("it is imported already") } else { change });
    }
    demand_free(document, &imports, &wanted, &promoted)?;
    let style = Style::of(model);
    let limit = first_need(document, &imports, wanted.locals());
    let in_time = || same.iter().filter(|import| import.statement.end_byte() <= limit);
    let usable = || in_time().filter(|import| import.is_require == is_require && import.namespace.is_none());
    if let Some(import) =
        usable().find(|import| !is_require && !import.is_type && !wanted.is_type && import.default.is_none())
        && let Some((braces, default)) = import.braces.zip(wanted.default.take_if(|_| import.braces.is_some()))
    {
        change = change.and(Replacement::insert(braces.start_byte(), format!("{default}, ")));
    }
    let only_types = wanted.names.iter().all(|name| name.is_type);
    let with_braces = |is_type: bool| usable().find(move |import| import.braces.is_some() && import.is_type == is_type);
    if let Some(import) =
        with_braces(true).filter(|_| only_types).or_else(|| with_braces(false)).filter(|_| !wanted.names.is_empty())
    {
        change = change.and(extend_braces(document, import, &std::mem::take(&mut wanted.names), &style)?);
    } else if let Some(default) = usable()
        .filter(|import| !is_require && !import.is_type && import.braces.is_none())
        .find_map(|import| import.default)
        .filter(|_| !wanted.names.is_empty())
    {
        let names = render(&std::mem::take(&mut wanted.names), false, false).join(", ");
        change = change.and(Replacement::insert(default.end_byte(), format!(", {{{0}{names}{0}}}", style.brace_pad)));
    }
    if wanted.locals().next().is_some() || is_for_effects {
        let code = declarations(&wanted, &imports, is_require, &style, document);
        change = change.and(insert_above(document, &code, 0, limit));
    }
    Ok(change)
}

/// Takes what is imported already out of `wanted`. A name that is there as a type but wanted as a
/// value loses its `type`; those that must leave an `import type` for that are returned.
fn drop_present(document: &Document, same: &[&Import], wanted: &mut Wanted) -> Result<(Change, Vec<String>)> {
    let (mut change, mut promoted) = (Change::default(), Vec::new());
    let delete =
        |keyword: Node| Replacement::delete(keyword.start_byte()..document.text.skip_space(keyword.end_byte()));
    for import in same {
        let binds = |node: Option<Node>, name: &str| node.is_some_and(|node| document.source(node) == name);
        wanted.default.take_if(|name| binds(import.default, name));
        wanted
            .namespace
            .take_if(|name| binds(import.namespace, name) || (import.is_require && binds(import.default, name)));
        let present = import.names(document);
        let is_promoted = |name: &Name| wanted.names.contains(&Name { is_type: false, ..name.clone() });
        let (values, types): (Vec<_>, Vec<_>) = present.iter().partition(|(name, _)| is_promoted(name));
        if let Some(keyword) = import.statement.child_of_kind("type").filter(|_| values.len() > 1) {
            let marks: Vec<_> = types.iter().map(|(_, item)| Replacement::insert(item.start_byte(), "type ")).collect();
            change = change.and(marks).and(delete(keyword));
            wanted.names.retain(|new| {
                !present.iter().any(|(name, _)| name.local == new.local && name.imported == new.imported)
            });
            continue;
        }
        for (index, (name, item)) in present.iter().enumerate() {
            let Some(position) =
                wanted.names.iter().position(|new| new.local == name.local && new.imported == name.imported)
            else {
                continue;
            };
            let needs_value = name.is_type && wanted.names.get(position).is_some_and(|new| !new.is_type);
            let keyword = item
                .child_of_kind("type")
                .or_else(|| import.statement.child_of_kind("type").filter(|_| present.len() == 1));
            match (needs_value, keyword, import.braces) {
                (true, Some(keyword), _) => change = change.and(delete(keyword)),
                (true, None, Some(braces)) if promoted.is_empty() => {
                    change = change.and(List::of(document, braces).remove(index)?);
                    promoted.push(name.local.clone());
                    continue;
                }
                (true, ..) => {
                    let local = &name.local;
                    change = change
                        .warning(format!("`{local}` is imported as a type only. Add it again to make it a value."))
                }
                _ => {}
            }
            wanted.names.remove(position);
        }
    }
    Ok((change, promoted))
}

fn demand_free(document: &Document, imports: &[Import], wanted: &Wanted, promoted: &[String]) -> Result<()> {
    for local in wanted.locals().filter(|local| !promoted.contains(local)) {
        let import = imports.iter().find(|import| import.locals(document).contains(local));
        let imported = import.map(|import| import.statement.start_byte());
        let is_declared = |symbol: &&symbols::Symbol| {
            *symbol.path == **local && !matches!(symbol.kind, Kind::Property | Kind::Interface | Kind::Type)
        };
        if let Some(offset) =
            imported.or_else(|| document.symbols().iter().find(is_declared).map(|symbol| symbol.outer.start))
        {
            let line = document.lines().line_of(offset);
            return ErrorCode::Conflict.fail(format!(
                "`{local}` is taken, at line {line}. Import it under another name: `{local} as other`."
            ));
        }
    }
    Ok(())
}

pub fn extend_braces(document: &Document, import: &Import, names: &[Name], style: &Style) -> Result<Change> {
    let Some(braces) = import.braces else { return Ok(Change::default()) };
    extend_list(document, braces, &render(names, import.is_require, import.is_type), style)
}

/// Adds items at the end of a list in braces, one to a line if the list has them so.
pub fn extend_list(document: &Document, braces: Node, items: &[String], style: &Style) -> Result<Change> {
    let list = List::of(document, braces);
    let one_to_a_line = list.items.last().is_some_and(|item| document.text.begins_line(item.span.start));
    let code = items.join(if one_to_a_line { ",\n" } else { ", " });
    let before_rest = list.items.iter().position(|item| item.node.kind() == "rest_pattern");
    list.insert(before_rest.unwrap_or(list.items.len()), &code, style.brace_pad, true)
}

/// The statement that loads a module for its effects, in the manner of `model`.
pub fn bare_import(module: &str, model: &Document) -> String {
    let wanted = Wanted { module: module.to_owned(), ..Wanted::default() };
    declarations(&wanted, &[], is_commonjs(model), &Style::of(model), model)
}

fn declarations(wanted: &Wanted, imports: &[Import], is_require: bool, style: &Style, document: &Document) -> String {
    let (module, pad) = (style.string(&wanted.module), style.brace_pad);
    // `import type` takes a default or names, but not both.
    let is_type = wanted.is_type && (wanted.default.is_none() || wanted.names.is_empty());
    let mark = if is_type { "type " } else { "" };
    let braces = (!wanted.names.is_empty())
        .then(|| format!("{{{pad}{}{pad}}}", render(&wanted.names, is_require, is_type).join(", ")));
    let statements: Vec<String> = if is_require {
        let uses_var = imports.last().is_some_and(|import| document.source(import.statement).starts_with("var "));
        let bindings = [wanted.default.clone(), wanted.namespace.clone(), braces].into_iter().flatten();
        bindings
            .map(|binding| format!("{} {binding} = require({module})", if uses_var { "var" } else { "const" }))
            .collect()
    } else {
        let first: Vec<String> = [wanted.default.clone(), braces].into_iter().flatten().collect();
        let clauses = [
            (!first.is_empty()).then(|| first.join(", ")),
            wanted.namespace.as_ref().map(|name| format!("* as {name}")),
        ];
        clauses.into_iter().flatten().map(|clause| format!("import {mark}{clause} from {module}")).collect()
    };
    let for_effects = if is_require { format!("require({module})") } else { format!("import {module}") };
    let statements = if statements.is_empty() { vec![for_effects] } else { statements };
    statements.iter().map(|statement| format!("{}{statement}{}", wanted.suppressions, style.semicolon)).join("\n")
}
