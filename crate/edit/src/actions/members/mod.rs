//! The member actions. Each first settles which owner `name` means, since it may be the owner's
//! address or the member's, and `target` may be the kind of either.

mod add;
mod extensions;
mod listed;
mod owner;
mod qualified;
mod remove;
mod sections;

pub use add::{NewMembers, add};
pub use owner::{Member, Owner};
pub(crate) use owner::{from_symbols, list_of};
use symbols::{Document, Found, Kind, Symbol, address};
use text::{ErrorCode, Result, Text};

use crate::run::run_on_found;
use crate::{ANY, Action, Batch, Fragments, Head, Hooks, Operation, SymbolAction, given};

pub static ACTIONS: &[Action] = &[
    Action::batch("add_property", add_member),
    Action::batch("add_method", add_member),
    Action::batch("add_member", add_member),
    Action::batch("remove_property", remove_member),
    Action::batch("remove_method", remove_member),
    Action::batch("remove_member", remove_member),
];

/// `Owner.member` in its two parts. The member may be a computed or quoted key with dots of its own.
fn split(name: &str) -> Option<(&str, &str)> {
    let last = match name.chars().next_back()? {
        ']' => name.rfind(".[")?,
        quote @ ('"' | '\'') => name
            .rfind(&format!(".{quote}"))
            .filter(|&at| at + 2 < name.len())
            .or_else(|| name.before(name.len() - 1).rfind(&format!(".{quote}")))?,
        ')' => return None,
        _ => name.rfind('.')?,
    };
    Some((name.before(last), name.after(last + 1)))
}

fn is_member_kind(kind: Kind) -> bool {
    use Kind::{ArrowFunction, Constructor, Function, Getter, Method, Property, Setter};
    matches!(kind, Method | Property | Getter | Setter | Constructor | Function | ArrowFunction)
}

/// An operation's `name`, read as an owner of members.
pub struct Lookup<'a> {
    pub document: std::rc::Rc<Document>,
    operation: &'a Operation,
    hooks: &'static Hooks,
}

impl<'a> Lookup<'a> {
    pub fn new(batch: &mut Batch, operation: &'a Operation) -> Result<Self> {
        let document = batch.draft(&operation.path)?.document()?;
        Ok(Self { hooks: batch.hooks(document.language), document, operation })
    }

    fn has_members(&self, symbol: &Symbol) -> bool {
        let has_methods = self.document.language.spec.editing.members.methods_outside && symbol.kind == Kind::Type;
        has_methods
            || owner::lacks_body(&self.document, symbol)
            || (self.hooks.member_list)(&self.document, symbol).is_some()
    }

    /// The owner, and the last part of `name` if that was the member. `names_member` says whether the
    /// other arguments show a part to be the member's name.
    pub fn owner(&self, names_member: &dyn Fn(&str) -> bool) -> Result<(Found, Option<&'a str>)> {
        let name = self.operation.name("the class, interface, enum, type or object, as outline gives it")?;
        let kind = self.operation.target.filter(|&kind| !is_member_kind(kind));
        let resolve = |name| address::resolve(&self.document, name, kind, |symbol| self.has_members(symbol));
        let whole = resolve(name);
        let Some((prefix, member)) = split(name) else { return Ok((whole?, None)) };
        let is_owner = match &whole {
            Ok(found) => self.has_members(&found.symbol),
            Err(error) => {
                let is_meant =
                    |it: &&Symbol| error.details.candidates.iter().flatten().any(|address| *address == it.address());
                let mut candidates = self.document.symbols().iter().filter(is_meant);
                error.code == ErrorCode::AmbiguousSymbol && candidates.any(|it| self.has_members(it))
            }
        };
        // A type in a namespace is no member of the interface that has the namespace's name.
        let is_elsewhere =
            |owner: &Found| whole.as_ref().is_ok_and(|it| !text::contains(&owner.symbol.outer, &it.symbol.outer));
        match resolve(prefix) {
            Ok(found) if is_elsewhere(&found) && !names_member(member) => Ok((whole?, None)),
            _ if is_owner && !names_member(member) => Ok((whole?, None)),
            Ok(found) if self.has_members(&found.symbol) => Ok((found, Some(member))),
            Err(error) if error.code == ErrorCode::AmbiguousSymbol => Err(error),
            _ => Ok((whole?, None)),
        }
    }

    /// For a `name` that is a member's address, or a tail of it: its owner, and its own name there.
    pub fn member(&self) -> Result<(Found, String)> {
        let (document, operation) = (&*self.document, self.operation);
        let name = operation.name("the member's address, or its owner's with the member in `value`")?;
        let error = match self.owner(&|_| true) {
            Ok((found, Some(member))) => return Ok((found, member.to_owned())),
            other => other.err(),
        };
        let member = address::resolve(document, name, operation.target.filter(|&kind| is_member_kind(kind)), |_| true)
            .map_err(|own| error.unwrap_or(own))?
            .symbol;
        // An owner that is itself a member could have been meant either way, unless `target` says which.
        let is_clear = !self.has_members(&member) || operation.target.is_some_and(is_member_kind);
        let by_path =
            || document.symbols().iter().find(|it| split(&member.path).is_some_and(|(owner, _)| *it.path == *owner));
        match document.symbols().parent(&member).or_else(by_path).filter(|_| is_clear) {
            Some(owner) => {
                let own_name = member.path.after(owner.extends.as_ref().unwrap_or(&owner.path).len() + 1).to_owned();
                Ok((Found { symbol: owner.clone(), overloads: Vec::new() }, own_name))
            }
            None if !self.has_members(&member) => ErrorCode::UnsupportedAction.fail(format!(
                "{} does not apply to `{}`, which is no member and has none. Use remove or replace.",
                operation.action,
                member.address()
            )),
            None => ErrorCode::InvalidInput.fail(format!("{} needs `value`: the member's name.", operation.action)),
        }
    }

    /// Whether the code is that of a member with this name.
    pub fn declares(&self, code: &str, member: &str) -> bool {
        let language = self.document.language;
        let words = language.words(code.after(Head::read(language, code).end));
        words.into_iter().take_while(|word| !matches!(*word, ":" | "=" | "(" | "<" | "?" | ";" | ",")).last()
            == Some(member)
    }
}

fn add_member(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let code = operation.code("the member")?;
    let lookup = Lookup::new(batch, operation)?;
    let outside = add::outside_its_type(&lookup.document, operation, code)?;
    if let Some(change) = outside.or(qualified::add(&lookup.document, operation, code)?) {
        return crate::run::apply(batch, operation, operation.name("the type")?, change).map(drop);
    }
    let owner = lookup.owner(&|member| lookup.declares(code, member));
    let (found, member) = match extensions::place_for(&lookup, owner.as_ref().ok().map(|(it, _)| &it.symbol), code)? {
        Some(extensions::Place::New(change)) => {
            return crate::run::apply(batch, operation, operation.name("the type")?, change).map(drop);
        }
        Some(extensions::Place::In(block)) => (*block, None),
        None => owner?,
    };
    let action = SymbolAction::new(ANY, |target| add(target, target.operation.code("the member")?));
    run_on_found(batch, operation, &action, &found)?;
    if let Some(member) = member.filter(|member| !code.contains(member)) {
        let owner = &found.symbol.path;
        batch.warnings.push(format!("The new member of `{owner}` is not called `{member}`, as `name` has it."));
    }
    Ok(())
}

fn remove_member(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let lookup = Lookup::new(batch, operation)?;
    let (found, member) = match given(&operation.value).map(str::trim) {
        Some(value) => match lookup.owner(&|member| member == value)? {
            (found, Some(other)) if !value.starts_with(other) => {
                return ErrorCode::InvalidInput.fail(format!("`name` ends in the member `{other}`, but `value` is `{value}`. Give `{}` in `name`, and the member to remove in `value`.", found.symbol.address()));
            }
            (found, _) => (found, value.to_owned()),
        },
        None => lookup.member()?,
    };
    let action = SymbolAction::new(ANY, remove::remove).overwriting_members();
    run_on_found(batch, &operation.with_value(&member), &action, &found)
}
