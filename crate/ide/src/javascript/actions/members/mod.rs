//! The member actions. Each first settles which owner `name` means, since it may be the owner's
//! address or the member's, and `target` may be the kind of either.

mod add;
mod composed;
mod owner;
mod remove;

pub use owner::members_of;

use edit::operation::given;
use edit::run::run_on_found;
use edit::{ANY, Action, Batch, Change, Operation, Run, SymbolAction, Target};
use symbols::address::{self, Found};
use symbols::{Document, Kind, Symbol};
use text::Text;
use text::error::{ErrorCode, Result};

use super::head::Head;
use super::snippet::words;
use super::{body, replace};

const fn action(name: &'static str, run: fn(&mut Batch, &Operation) -> Result<()>) -> Action {
    Action { name, run: Run::Batch(run) }
}

pub const ADD_PROPERTY: Action = action("add_property", add_member);
pub const ADD_METHOD: Action = action("add_method", add_member);
pub const ADD_MEMBER: Action = action("add_member", add_member);
pub const ADD_GETTER: Action = action("add_getter", |batch, it| add_accessor(batch, it, composed::add_getter));
pub const ADD_SETTER: Action = action("add_setter", |batch, it| add_accessor(batch, it, composed::add_setter));
pub const ADD_CONSTRUCTOR: Action = action("add_constructor", add_constructor);
pub const REMOVE_PROPERTY: Action = action("remove_property", remove_member);
pub const REMOVE_METHOD: Action = action("remove_method", remove_member);
pub const REMOVE_MEMBER: Action = action("remove_member", remove_member);
pub const SET_VALUE: Action = action("set_value", set_value);

/// `Owner.member` in its two parts. The member may be a computed or quoted key with dots of its own.
fn split(name: &str) -> Option<(&str, &str)> {
    let dot = super::snippet::code_tokens(name).filter(|token| token.depth == 0 && token.text(name) == ".").last()?;
    Some((name.before(dot.span.start), name.after(dot.span.end)))
}

fn is_member_kind(kind: Kind) -> bool {
    use Kind::{ArrowFunction, Constructor, Function, Getter, Method, Property, Setter};
    matches!(kind, Method | Property | Getter | Setter | Constructor | Function | ArrowFunction)
}

/// The owner, and the last part of `name` if that was the member. `names_member` says whether the
/// other arguments show a part to be the member's name.
fn find_owner<'a>(
    document: &Document,
    operation: &'a Operation,
    names_member: &dyn Fn(&str) -> bool,
) -> Result<(Found, Option<&'a str>)> {
    let name = operation.name("the class, interface, enum, type or object, as outline gives it")?;
    let has_members = |symbol: &Symbol| owner::body_of(document, symbol).is_some();
    let kind = operation.target.filter(|&kind| !is_member_kind(kind));
    let whole = address::resolve(document, name, kind, has_members);
    let Some((prefix, member)) = split(name) else { return Ok((whole?, None)) };
    let is_owner =
        whole.as_ref().map_or_else(|error| error.code != ErrorCode::SymbolNotFound, |found| has_members(&found.symbol));
    if is_owner && !names_member(member) {
        return Ok((whole?, None));
    }
    match address::resolve(document, prefix, kind, has_members) {
        Ok(found) if has_members(&found.symbol) => Ok((found, Some(member))),
        Err(error) if error.code == ErrorCode::AmbiguousSymbol => Err(error),
        _ => Ok((whole?, None)),
    }
}

/// Whether the code is that of a member with this name.
fn declares(code: &str, member: &str) -> bool {
    let head = code.after(Head::read(code, 0).end);
    words(head).take_while(|word| !matches!(*word, ":" | "=" | "(" | "<" | "?" | ";" | ",")).last() == Some(member)
}

fn document_of(batch: &mut Batch, operation: &Operation) -> Result<std::rc::Rc<Document>> {
    batch.draft(&operation.path)?.document()
}

fn add_member(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let code =
        given(&operation.new_code).or(given(&operation.value)).map_or_else(|| operation.code("the member"), Ok)?;
    let (found, member) = find_owner(&*document_of(batch, operation)?, operation, &|member| declares(code, member))?;
    let operation = Operation { new_code: Some(code.to_owned()), ..operation.clone() };
    let action = SymbolAction::new(ANY, |target| add::add(target, target.operation.code("the member")?));
    run_on_found(batch, &operation, &action, &found)?;
    if let Some(member) = member.filter(|member| !code.contains(member)) {
        batch
            .warnings
            .push(format!("The new member of `{}` is not called `{member}`, as `name` has it.", found.symbol.path));
    }
    Ok(())
}

fn add_accessor(batch: &mut Batch, operation: &Operation, run: fn(&Target) -> Result<Change>) -> Result<()> {
    let (value, code) = (given(&operation.value), given(&operation.new_code).unwrap_or_default());
    let names_member = |member: &str| value == Some(member) || declares(code, member);
    let (found, member) = find_owner(&*document_of(batch, operation)?, operation, &names_member)?;
    run_on_found(
        batch,
        &operation.with_value(value.or(member).unwrap_or_default()),
        &SymbolAction::new(ANY, run),
        &found,
    )
}

fn add_constructor(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let document = document_of(batch, operation)?;
    let (class, _) = find_owner(&document, operation, &|member| member == "constructor")?;
    let mut existing: Vec<Symbol> =
        document.symbols().children(&class.symbol).filter(|member| member.kind == Kind::Constructor).cloned().collect();
    let Some(symbol) = existing.pop() else {
        return run_on_found(batch, operation, &SymbolAction::new(&[Kind::Class], composed::add_constructor), &class);
    };
    let action = match given(&operation.new_code) {
        Some(code) if composed::is_constructor(code) => replace::REPLACE,
        _ if given(&operation.value).is_some() => {
            return ErrorCode::InvalidInput.fail(
                "The class has a constructor already. Give the whole new one in `newCode`, or use add_parameter.",
            );
        }
        Some(_) => body::SET_BODY,
        None => {
            SymbolAction::new(ANY, |_| Ok(Change::nothing("the class has a constructor already"))).on_overload_sets()
        }
    };
    run_on_found(batch, operation, &action, &Found { symbol, overloads: existing })
}

/// For a `name` that is a member's address, or a tail of it: its owner, and its own name there.
fn owner_of_member(document: &Document, operation: &Operation) -> Result<(Found, String)> {
    let name = operation.name("the member's address, or its owner's with the member in `value`")?;
    let error = match find_owner(document, operation, &|_| true) {
        Ok((found, Some(member))) => return Ok((found, member.to_owned())),
        other => other.err(),
    };
    let member = match address::resolve(document, name, operation.target.filter(|&kind| is_member_kind(kind)), |_| true)
    {
        Ok(found) => found.symbol,
        Err(own) => return Err(error.unwrap_or(own)),
    };
    // An owner that is itself a member could have been meant either way, unless `target` says which.
    let is_clear = owner::body_of(document, &member).is_none() || operation.target.is_some_and(is_member_kind);
    match document.symbols().parent(&member).filter(|_| is_clear) {
        Some(owner) => {
            let own_name = member.path.after(owner.path.len() + 1).to_owned();
            Ok((Found { symbol: owner.clone(), overloads: Vec::new() }, own_name))
        }
        None => ErrorCode::InvalidInput.fail(format!("{} needs `value`: the member's name.", operation.action)),
    }
}

fn remove_member(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let document = document_of(batch, operation)?;
    let (found, member) = match given(&operation.value).map(str::trim) {
        Some(value) => (find_owner(&document, operation, &|member| member == value)?.0, value.to_owned()),
        None => owner_of_member(&document, operation)?,
    };
    let action = SymbolAction::new(ANY, remove::remove).overwriting_members();
    run_on_found(batch, &operation.with_value(&member), &action, &found)
}

fn set_value(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let (document, value) = (document_of(batch, operation)?, operation.value("`Member=x`")?);
    let (found, value) = match words(value).nth(1) {
        Some("=") => (find_owner(&document, operation, &|_| false)?.0, value.to_owned()),
        _ => match owner_of_member(&document, operation) {
            Ok((found, member)) => (found, format!("{member}={value}")),
            Err(error) if error.code != ErrorCode::InvalidInput => return Err(error),
            Err(_) => return ErrorCode::InvalidInput.fail("set_value needs `value` as `Member=x`."),
        },
    };
    let action = SymbolAction::new(&[Kind::Enum], composed::set_value).overwriting_members();
    run_on_found(batch, &operation.with_value(&value), &action, &found)
}
