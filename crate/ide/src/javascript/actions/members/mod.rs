//! Members: what counts as one, how a new one is laid out, and those that are composed from parts.

mod composed;
pub mod layout;
pub mod list;

use edit::actions::members::Lookup;
use edit::run::run_on_found;
use edit::{ANY, Action, Batch, Change, Fragments, Operation, SymbolAction, Target, given};
use symbols::{Found, Kind, Symbol};
use text::{ErrorCode, Result};

use super::replace;
use crate::javascript::actions::snippet::Js;

pub static ACTIONS: &[Action] = &[
    Action::batch("add_getter", |batch, it| add_accessor(batch, it, |it| composed::add_accessor(it, "get"))),
    Action::batch("add_setter", |batch, it| add_accessor(batch, it, |it| composed::add_accessor(it, "set"))),
    Action::batch("add_constructor", add_constructor),
    Action::batch("set_value", set_value),
];

fn add_accessor(batch: &mut Batch, operation: &Operation, run: fn(&Target) -> Result<Change>) -> Result<()> {
    let (value, code) = (given(&operation.value), given(&operation.new_code).unwrap_or_default());
    let lookup = Lookup::new(batch, operation)?;
    let (found, member) = lookup.owner(&|member| value == Some(member) || lookup.declares(code, member))?;
    let operation = operation.with_value(value.or(member).unwrap_or_default());
    run_on_found(batch, &operation, &SymbolAction::new(ANY, run), &found)
}

fn add_constructor(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let lookup = Lookup::new(batch, operation)?;
    let (class, _) = lookup.owner(&|member| member == "constructor")?;
    if given(&operation.new_code).is_some_and(|code| composed::is_constructor(&lookup.document, code)) {
        operation.demand_value_in_code()?;
    }
    let members = lookup.document.symbols().children(&class.symbol);
    let mut existing: Vec<Symbol> = members.filter(|member| member.kind == Kind::Constructor).cloned().collect();
    let Some(symbol) = existing.pop() else {
        return run_on_found(batch, operation, &SymbolAction::new(&[Kind::Class], composed::add_constructor), &class);
    };
    let action = match given(&operation.new_code) {
        Some(code) if composed::is_constructor(&lookup.document, code) => replace::REPLACE,
        _ if given(&operation.value).is_some() => {
            return ErrorCode::InvalidInput.fail(
                "The class has a constructor already. Give the whole new one in `newCode`, or use add_parameter.",
            );
        }
        Some(_) => edit::actions::body::SET_BODY,
        None => {
            SymbolAction::new(ANY, |_| Ok(Change::nothing("the class has a constructor already"))).on_overload_sets()
        }
    };
    run_on_found(batch, operation, &action, &Found { symbol, overloads: existing })
}

fn set_value(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let (lookup, value) = (Lookup::new(batch, operation)?, operation.value("`Member=x`")?);
    let (found, value) = match Js.words(value).get(1) {
        Some(&"=") => (lookup.owner(&|_| false)?.0, value.to_owned()),
        _ => match lookup.member() {
            Ok((found, member)) => (found, format!("{member}={value}")),
            Err(error) if !matches!(error.code, ErrorCode::InvalidInput | ErrorCode::UnsupportedAction) => {
                return Err(error);
            }
            Err(_) => return ErrorCode::InvalidInput.fail("set_value needs `value` as `Member=x`."),
        },
    };
    let action = SymbolAction::new(&[Kind::Enum], composed::set_value).overwriting_members();
    run_on_found(batch, &operation.with_value(&value), &action, &found)
}
