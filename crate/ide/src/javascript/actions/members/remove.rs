//! `remove_property`, `remove_method` and `remove_member`.

use edit::primitives::list::List;
use edit::{Change, Target};
use symbols::Kind;
use syntax::NodeExt;
use syntax::javascript::nodes;
use text::Text;
use text::error::{ErrorCode, Result};
use tree_sitter::Node;

use super::owner::{Member, Owner, is_list};
use crate::javascript::actions::blocks;
use crate::javascript::actions::declaration::{first_line_of, lacks};

pub fn remove(target: &Target) -> Result<Change> {
    let (document, owner) = (target.document, Owner::of(target)?);
    let members = select(target, &owner)?;
    let Some(last) = members.last() else { return Ok(Change::default()) };
    let change = if is_list(owner.body) {
        let list = List::of(document, owner.body);
        list.remove(list.index_at(last.node.start_byte()).unwrap_or(usize::MAX))?
    } else {
        blocks::remove_all(document, owner.body, members.iter().map(|member| document.with_comments(&member.span)))
    };
    let change =
        if members.len() > 1 { change.noting(format!("with its {} signatures", members.len() - 1)) } else { change };
    let has_twin = owner.named(&last.name).len() > members.len();
    let uses_it = |node: Node| {
        let is = |field, word: &str| node.field(field).is_some_and(|part| document.source(part) == word);
        node.kind() == "member_expression"
            && is("property", &last.name)
            && (is("object", "this") || is("object", &target.symbol.path))
    };
    let scope = if owner.is_class() { owner.body } else { document.root() };
    Ok(match (!has_twin && !owner.is_type()).then(|| first_line_of(document, scope, &last.span, &uses_it)).flatten() {
        Some(line) => {
            change.warning(format!("`{}` is still used, first at line {line} of the file as it was.", last.name))
        }
        None => change,
    })
}

/// The one member that the operation names, after any overload signatures of it.
fn select<'a>(target: &Target, owner: &'a Owner) -> Result<Vec<&'a Member<'a>>> {
    let operation = target.operation;
    let given = operation.value("the member's name")?;
    let numbered = given.rsplit_once('#').and_then(|(name, digits)| Some((name, digits.parse::<usize>().ok()?)));
    let name = numbered.map_or(given, |(name, _)| name);
    let mut members = owner.named(name);
    if members.is_empty() {
        members = owner.named(name.trim_end_matches("()").trim_end_matches('?'));
    }
    if let Some((_, ordinal)) = numbered {
        members = members.into_iter().skip(ordinal.wrapping_sub(1)).take(1).collect();
    }
    let Some(other) = members.first().map(|member| member.kind) else { return Err(missing(target, owner, given)) };
    let is_accessor = |kind: Kind| matches!(kind, Kind::Getter | Kind::Setter);
    members.retain(|member| operation.target.filter(|&kind| is_accessor(kind)).is_none_or(|kind| kind == member.kind));
    members.retain(|member| match operation.action.as_str() {
        "remove_property" => is_list(owner.body) || !matches!(member.kind, Kind::Method | Kind::Constructor),
        "remove_method" => member.kind != Kind::Property || member.holds_function(),
        _ => true,
    });
    let (address, document) = (target.symbol.address(), target.document);
    let Some((last, rest)) = members.split_last() else {
        return ErrorCode::SymbolNotFound
            .fail(format!("`{address}.{name}` is a {}. Use remove_member, with no `target`.", other.name()));
    };
    let is_overload = |member: &&Member| {
        member.is_signature()
            && !is_accessor(member.kind)
            && (member.kind, member.is_static) == (last.kind, last.is_static)
    };
    if rest.iter().all(is_overload) {
        return Ok(members);
    }
    let describe = |(index, member): (usize, &&Member)| {
        let line = document.text.line_number(member.span.start);
        format!(
            "{name}#{} ({}{}, line {line})",
            index + 1,
            if member.is_static { "static " } else { "" },
            member.kind.name()
        )
    };
    let all: Vec<String> = owner.named(name).iter().enumerate().map(describe).collect();
    ErrorCode::AmbiguousSymbol.fail(format!(
        "`{address}.{name}` matches {} members: {}. Give one of these, or `target` getter or setter.",
        all.len(),
        all.join(", ")
    ))
}

fn missing(target: &Target, owner: &Owner, name: &str) -> text::error::Error {
    let mut error = lacks(target, &format!("member `{name}`"), owner.names());
    let constructors = owner.members.iter().filter(|member| member.kind == Kind::Constructor);
    let mut parameters = constructors.flat_map(|constructor| nodes::parameters(constructor.node));
    if parameters.any(|parameter| target.document.source(nodes::parameter_pattern(parameter)) == name) {
        error.message += " It is a parameter of the constructor: use remove_parameter there.";
    }
    error
}
