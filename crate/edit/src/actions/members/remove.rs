//! `remove_property`, `remove_method` and `remove_member`.

use symbols::{Kind, function_parts};
use text::names::split_ordinal;
use text::{Error, ErrorCode, Result, Text};

use super::owner::{Member, Owner, member_symbols};
use crate::declaration::{lacks, name_node, remove_name, shares_declaration};
use crate::{Change, List, Target, block};

pub fn remove(target: &Target) -> Result<Change> {
    let (document, owner) = (target.document, Owner::of(target)?);
    let members = select(target, &owner)?;
    let Some(last) = members.last() else { return Ok(Change::default()) };
    let is_shared =
        |(symbol, name): &(&symbols::Symbol, &str)| *name == last.name && shares_declaration(document, symbol);
    if let Some((shared, name)) = member_symbols(document, target.symbol).into_iter().find(is_shared) {
        let why = format!("declares `{name}` together with other names. Use remove or replace_in_body.");
        return name_node(document, shared)
            .and_then(|name| remove_name(document, name))
            .unwrap_or_else(|| Err(target.unsupported(&why)));
    }
    let change = match List::holding(document, last.node) {
        Some((list, index)) => list.remove(index)?,
        None => block::remove(
            document,
            members.iter().filter_map(|member| Some((member.node.parent()?, document.with_comments(&member.span)))),
        ),
    };
    let signatures = members.iter().rev().skip(1).filter(|member| member.is_signature).count();
    Ok(change.noting_if(signatures > 0, format!("with its {signatures} signatures")))
}

/// The one member that the operation names, after any overload signatures of it.
fn select<'a>(target: &Target, owner: &'a Owner) -> Result<Vec<&'a Member<'a>>> {
    let (document, operation) = (target.document, target.operation);
    let given = operation.value("the member's name")?;
    let (name, ordinal) = split_ordinal(given);
    let mut members = owner.named(name);
    if members.is_empty() {
        members = owner.named(name.trim_end_matches("()").trim_end_matches('?'));
    }
    if let Some(ordinal) = ordinal {
        members = members.into_iter().skip(ordinal.wrapping_sub(1)).take(1).collect();
    }
    let Some(other) = members.first().map(|member| member.kind) else { return Err(missing(owner, given)) };
    let is_accessor = |kind: Kind| matches!(kind, Kind::Getter | Kind::Setter);
    let in_list = |member: &Member| {
        member.node.parent().is_some_and(|list| document.language.is_list(list) && !document.language.is_block(list))
    };
    let is_wanted = |member: &&Member| {
        operation.target.filter(|&kind| is_accessor(kind)).is_none_or(|kind| kind == member.kind)
            && match operation.action.as_str() {
                "remove_property" => {
                    in_list(member) || !matches!(member.kind, Kind::Method | Kind::Constructor | Kind::Class)
                }
                "remove_method" => !matches!(member.kind, Kind::Property | Kind::Class) || member.holds_function,
                _ => true,
            }
    };
    // Where all definitions of a name are one variable, they go together.
    if document.language.spec.editing.declarations.rebinds && members.iter().any(is_wanted) {
        return Ok(members);
    }
    members.retain(is_wanted);
    let address = target.symbol.address();
    let Some((last, rest)) = members.split_last() else {
        return ErrorCode::SymbolNotFound
            .fail(format!("`{address}.{name}` is a {}. Use remove_member, with no `target`.", other.name()));
    };
    let is_overload = |member: &&Member| {
        member.is_signature
            && !is_accessor(member.kind)
            && (member.kind, member.is_static) == (last.kind, last.is_static)
    };
    let definition = document.symbols().iter().find(|symbol| symbol.outer == last.span);
    let is_prototype = |member: &&Member| {
        definition.is_some_and(|it| symbols::prototypes(document, it).any(|prototype| prototype.outer == member.span))
    };
    if rest.iter().all(|member| is_overload(member) || is_prototype(member)) {
        return Ok(members);
    }
    let describe = |(index, member): (usize, &&Member)| {
        let (line, mark) =
            (document.text.line_number(member.span.start), if member.is_static { "static " } else { "" });
        format!("{name}#{} ({mark}{}, line {line})", index + 1, member.kind.name())
    };
    let all: Vec<String> = owner.named(name).iter().enumerate().map(describe).collect();
    ErrorCode::AmbiguousSymbol.fail(format!(
        "`{address}.{name}` matches {} members: {}. Give one of these, or `target` getter or setter.",
        all.len(),
        all.join(", ")
    ))
}

fn missing(owner: &Owner, name: &str) -> Error {
    let (document, mut error) =
        (owner.document, lacks(&owner.symbol.address(), &format!("member `{name}`"), owner.names()));
    let constructors = owner.members.iter().filter(|member| member.kind == Kind::Constructor);
    let mut parameters = constructors.flat_map(|constructor| function_parts(document, constructor.node).parameters);
    if parameters.any(|parameter| parameter.name.is_some_and(|own| document.source(own) == name)) {
        error.message += " It is a parameter of the constructor: use remove_parameter there.";
    }
    error
}
