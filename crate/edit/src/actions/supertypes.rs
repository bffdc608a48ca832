//! What a class or an interface extends and implements. The language's hook finds the clause.

use symbols::Kind;
use syntax::Node;
use text::{ErrorCode, Result, Span, Text, on_one_line};

use crate::declaration::lacks;
use crate::run::run_on_symbol;
use crate::{
    Action, Batch, Change, Fragments, List, Operation, Replacement, Shape, SymbolAction, Target, given, malformed,
};

pub const HEIRS: &[Kind] = &[Kind::Class, Kind::Interface];
const CLASSES: &[Kind] = &[Kind::Class];

pub static ACTIONS: &[Action] = &[
    SymbolAction::new(HEIRS, set).overwriting().named("set_extends"),
    Action::batch("add_extends", |batch, it| for_each_name(batch, it, SymbolAction::new(HEIRS, add))),
    Action::batch("remove_extends", |batch, it| {
        for_each_name(batch, it, SymbolAction::new(HEIRS, remove).overwriting())
    }),
    Action::batch("add_implements", |batch, it| for_each_name(batch, it, SymbolAction::new(CLASSES, add))),
    Action::batch("remove_implements", |batch, it| {
        for_each_name(batch, it, SymbolAction::new(CLASSES, remove).overwriting())
    }),
];

/// A list of supertypes, or the place for one.
#[derive(Default)]
pub struct Clause<'a> {
    /// The node whose items the entries are. Other items may follow them.
    pub node: Option<Node<'a>>,
    pub entries: Vec<Span>,
    /// Whether it takes one entry only.
    pub is_single: bool,
    /// Where it goes if there is none, with what stands before and after its entries.
    pub frame: Replacement,
    /// What takes it away, if it may go with its last entry.
    pub removal: Option<Change>,
}

/// `extends` or `implements`, as the action's name ends.
fn keyword(operation: &Operation) -> &str {
    operation.action.rsplit('_').next().unwrap_or_default()
}

/// Runs the action once for each of the names in `value`.
fn for_each_name(batch: &mut Batch, operation: &Operation, action: SymbolAction) -> Result<()> {
    let language = batch.draft(&operation.path)?.document()?.language;
    let value = language.without_keyword(given(&operation.value).unwrap_or_default(), keyword(operation));
    let mut names = language.split_at_commas(value);
    names.resize(names.len().max(1), "");
    names.iter().try_for_each(|name| run_on_symbol(batch, &operation.with_value(name), &action))
}

/// Makes `code` all of the clause's entries.
pub fn write(target: &Target, clause: &Clause, code: &str) -> Result<Change> {
    let document = target.document;
    if document.language.code_tokens(code).any(|token| token.depth == 0 && token.text(code) == "implements") {
        return Err(malformed(code, "just a base. Give interfaces to add_implements"));
    }
    let fitted = |offset: usize| document.fit(code, document.text.indent_at(offset));
    match (clause.node, clause.entries.first().zip(clause.entries.last())) {
        (Some(node), Some((first, last))) => {
            let written = Replacement::new(first.start..last.end, fitted(first.start));
            Ok(Change::from(written).keeping(document.span(node), Shape::Node))
        }
        (Some(node), None) => List::of(document, node).insert(0, code, "", true),
        (None, _) => {
            let Replacement { span, lead, code: open, trail: close, .. } = &clause.frame;
            let written = Replacement::new(span.clone(), format!("{open}{}{close}", fitted(span.start)));
            Ok(written.between(lead, "").shaped(Shape::Node).into())
        }
    }
}

fn set(target: &Target) -> Result<Change> {
    let (keyword, code) = (keyword(target.operation), target.operation.value("the base")?);
    write(target, &(target.hooks.supertypes)(target, keyword)?, target.document.language.without_keyword(code, keyword))
}

fn add(target: &Target) -> Result<Change> {
    let (document, keyword) = (target.document, keyword(target.operation));
    let (clause, code) = ((target.hooks.supertypes)(target, keyword)?, target.operation.value("the names, by commas")?);
    if clause.entries.iter().any(|entry| document.language.is_same_code(document.part(entry), code)) {
        return Ok(Change::nothing(format!("it {keyword} `{code}` already")));
    }
    match clause.node.zip(clause.entries.first()) {
        None => write(target, &clause, code),
        Some((_, base)) if clause.is_single => ErrorCode::Conflict.fail(format!(
            "`{}` extends `{}` already, and a class has one base. Use set_extends to change it.",
            target.symbol.address(),
            on_one_line(document.part(base))
        )),
        Some((node, _)) => {
            let change = List::of(document, node).insert(clause.entries.len(), code, "", true)?;
            Ok(change.keeping(document.span(node), Shape::Node))
        }
    }
}

fn remove(target: &Target) -> Result<Change> {
    let (document, operation, keyword) = (target.document, target.operation, keyword(target.operation));
    let clause = (target.hooks.supertypes)(target, keyword)?;
    let entries: Vec<String> = clause.entries.iter().map(|entry| on_one_line(document.part(entry))).collect();
    let index = match given(&operation.value) {
        Some(name) => {
            let is_named = |entry: &String| entry.split(['<', '(', '[']).next().map(str::trim_end) == Some(name);
            let exact = entries.iter().position(|entry| document.language.is_same_code(entry, name));
            if exact.is_none() && entries.iter().filter(|entry| is_named(entry)).count() > 1 {
                return ErrorCode::AmbiguousMatch
                    .fail(format!("`{name}` is there more than once. Give it with its type arguments."));
            }
            let missing = || lacks(&target.symbol.address(), &format!("`{keyword} {name}`"), entries.clone());
            exact.or_else(|| entries.iter().position(is_named)).ok_or_else(missing)?
        }
        None if operation.index.is_some() => operation.position(0, entries.len(), false, "names")?,
        None if entries.len() > 1 => {
            let (action, known) = (&operation.action, entries.join(", "));
            return ErrorCode::InvalidInput.fail(format!("{action} needs `value` or `index`: which of {known}."));
        }
        None => 0,
    };
    match (clause.node, entries.len(), clause.removal) {
        (None, ..) | (_, 0, _) => Ok(Change::nothing(format!("it {keyword} nothing"))),
        (_, 1, Some(removal)) => Ok(removal),
        (Some(node), ..) => List::of(document, node).remove(index),
    }
}
