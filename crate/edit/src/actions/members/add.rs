//! A new member, in the place that its neighbours suggest.

use symbols::{Document, Kind, Symbol};
use text::{ErrorCode, Result, Text, contains};

use super::owner::{Member, Owner, lacks_body, member_symbols};
use crate::actions::file::check_repeats;
use crate::block::braced::{self, Braced};
use crate::block::{self, Suite};
use crate::declaration::{enclosing_statement, outer_node};
use crate::{Change, Fragments, Operation, Replacement, Side, Snippet, Target, lines};

/// `newCode`, parsed as the members of an owner like the target.
pub struct NewMembers<'a> {
    pub code: &'a str,
    pub snippet: &'a Snippet,
    /// Empty if the code does not parse so.
    pub members: Vec<Member<'a>>,
}

pub fn add(target: &Target, code: &str) -> Result<Change> {
    let (document, owner) = (target.document, Owner::of(target)?);
    if lacks_body(document, target.symbol) {
        return Ok(owner.first_body(code));
    }
    let (list, unit) = (owner.list().map_err(|error| target.unsupported(&error.message))?, document.unit());
    let indent = if block::is_indented(document) { unit } else { "" };
    let mut fitted = block::fit(document, code, indent)?;
    if document.language.is_list(list) {
        fitted = document.language.without_separator(&fitted);
    }
    let has_code = document.language.code_end(&fitted) > 0;
    if !has_code && !block::is_indented(document) {
        return ErrorCode::InvalidInput
            .fail("`newCode` holds no member. For a comment, use add_jsdoc or insert_before.");
    }
    let mut snippet = Snippet::parse(document, list.kind(), indent, &fitted)?;
    let is_item = || snippet.is_whole() && snippet.frame().is_some_and(|it| it.kind() == list.kind());
    if let Some(frame) = owner.others_frame().filter(|_| target.operation.action == "add_method" || !is_item()) {
        snippet = Snippet::parse(document, frame, indent, &block::fit(document, code, indent)?)?;
    }
    let frame = snippet.document.symbols().first().zip(snippet.frame()).filter(|_| snippet.is_whole());
    let members =
        frame.map(|(symbol, list)| (target.hooks.members)(&snippet.document, symbol, list)).unwrap_or_default();
    // Any statement may stand in such a class, but only some declare a member.
    if has_code && members.is_empty() && document.language.spec.editing.declarations.rebinds && !snippet.has_error() {
        return ErrorCode::SyntaxError
            .fail("`newCode` declares no member. Give a definition, or a name with its type or value.");
    }
    let new = NewMembers { code, snippet: &snippet, members };
    new.members.iter().try_for_each(|member| demand_free(&owner, &new, member))?;
    let is_usual = target.operation.index.is_none();
    if let Some(change) = is_usual.then(|| owner.insert_in_section(code, new.members.first())).flatten() {
        return change;
    }
    let listed = owner.listed();
    let usual = usual_position(&owner, &listed, new.members.first());
    let position = match target.operation.index {
        Some(-1) => listed.len(),
        _ => target.operation.position(usual, listed.len(), true, "members")?,
    };
    (target.hooks.insert_members)(&owner, position, &new)
}

fn symbol_of<'a>(document: &'a Document, owner: &Symbol, member: &Member) -> Option<&'a Symbol> {
    member_symbols(document, owner).into_iter().map(|(symbol, _)| symbol).find(|symbol| symbol.outer == member.span)
}

fn demand_free(owner: &Owner, all: &NewMembers, new: &Member) -> Result<()> {
    let (document, spec) = (owner.document, &owner.document.language.spec.editing);
    // As `@size.deleter` does, it makes the new definition from the old one.
    let extends_old =
        spec.decorators.mark.as_ref().is_some_and(|mark| all.code.contains(&format!("{mark}{}.", new.name)));
    let is_overload_set =
        all.members.iter().any(|it| it.is_signature && it.name == new.name) && spec.declarations.rebinds;
    if extends_old || is_overload_set || new.kind == Kind::Function || spec.declarations.repeatable_names.has(&new.name)
    {
        return Ok(());
    }
    let own = all.snippet.document.symbols().first().and_then(|frame| symbol_of(&all.snippet.document, frame, new));
    let clashes = |old: &&Member| {
        let is_pair = matches!((old.kind, new.kind), (Kind::Getter, Kind::Setter) | (Kind::Setter, Kind::Getter));
        let is_overload = old.kind == new.kind
            && matches!(new.kind, Kind::Method | Kind::Constructor)
            && (old.is_signature || new.is_signature);
        let is_set_in_method = |it: &Member| it.span != old.span && it.holds_function && contains(&it.span, &old.span);
        let is_apart = spec.members.methods_are_apart && (old.kind == Kind::Method) != (new.kind == Kind::Method)
            || symbol_of(document, owner.symbol, old).zip(own).is_some_and(|(old, own)| old.is_told_apart_from(own));
        old.is_static == new.is_static
            && !is_pair
            && !is_overload
            && !is_apart
            && !owner.members.iter().any(is_set_in_method)
    };
    let is_nested = all.members.iter().any(|it| it.span != new.span && contains(&it.span, &new.span));
    let Some(old) = owner.named(&new.name).into_iter().find(clashes).filter(|_| !is_nested) else { return Ok(()) };
    let (address, line) = (owner.symbol.address(), document.lines().line_of(old.span.start));
    ErrorCode::Conflict.fail(format!(
        "`{address}` has a {} `{}` already, at line {line}. Use replace to change it, or choose another name.",
        old.kind.name(),
        old.name
    ))
}

/// Last, but an overload or accessor goes beside its kin, and in a class a field goes with the
/// fields and a constructor before the methods.
fn usual_position(owner: &Owner, members: &[&Member], new: Option<&Member>) -> usize {
    let (Some(new), last) = (new, members.len()) else { return members.len() };
    let is_apart = |old: &Member| {
        owner.document.language.spec.editing.members.methods_are_apart && old.holds_function != new.holds_function
    };
    let is_kin = |old: &&Member| old.name == new.name && old.is_static == new.is_static && !is_apart(old);
    if let Some(kin) = members.iter().rposition(is_kin) {
        let precedes_body =
            new.is_signature && members.get(kin).is_some_and(|old| old.kind == new.kind && !old.is_signature);
        return kin + usize::from(!precedes_body);
    }
    let is_method = |old: &&Member| !matches!(old.kind, Kind::Property | Kind::Function | Kind::Class | Kind::Type);
    let first_method = members.iter().position(is_method).unwrap_or(last);
    match new.kind {
        _ if !owner.is_class() => last,
        Kind::Constructor => first_method,
        Kind::Property | Kind::Type if owner.document.language.spec.editing.members.fields_first => first_method,
        Kind::Property if new.holds_function && new.node.child_by_field_name("value").is_some() => last,
        // Fields are set in order, so a new one that reads others must follow them all.
        Kind::Property => members.iter().rposition(|old| old.kind == Kind::Property).map_or(0, |field| field + 1),
        _ => last,
    }
}

impl Owner<'_> {
    /// `position` counts the members in its list.
    pub fn insert(&self, position: usize, new: &NewMembers) -> Result<Change> {
        let (document, list, listed) = (self.document, self.list()?, self.listed());
        let next = listed.get(position);
        if block::is_indented(document) {
            let (suite, is_field) =
                (Suite::of(document, list), new.members.first().is_some_and(|it| it.kind == Kind::Property));
            let (code, index) = (suite.code(new.code)?, next.map(|next| suite.indices_in(&next.span).start));
            return Ok(match index {
                Some(index) if index > 0 && is_field => suite.insert_below(index - 1, &code),
                _ => suite.insert_at(index.unwrap_or(usize::MAX), &code),
            });
        }
        if let Some(ended) = block::Ended::of(document, list) {
            let place = block::Body::statements(&ended).iter().position(|&it| next.is_some_and(|next| next.node == it));
            return ended.insert_apart(place.unwrap_or(usize::MAX), new.code, 1);
        }
        if let Some(change) = self.insert_by_items(position, new) {
            return change;
        }
        let (text, braces) = (&*document.text, block::brackets(list).unwrap_or_default());
        let extent = |member: &&Member| braced::extent_of(document, member.node);
        let has_body = new.snippet.declared().first().is_some_and(|symbol| symbol.body.is_some());
        let previous = position
            .checked_sub(1)
            .and_then(|index| listed.get(index))
            .filter(|_| document.part(&braces).is_multiline());
        if let Some(previous) = previous.filter(|previous| next.is_none_or(|next| next.node != previous.node)) {
            let (is_method, previous) = (previous.holds_function, extent(previous));
            let (above, below) = (lines::gap_before(text, &previous), lines::gap_after(text, &previous));
            let gap = match has_body {
                true => above.filter(|_| is_method && !new.code.trim().is_multiline()).unwrap_or(1),
                false => below.map_or(above.unwrap_or(0), |below| above.unwrap_or(0).min(below)),
            };
            return Ok(braced::insert_beside(document, list, &previous, Side::After, new.code, gap));
        }
        let gap = usize::from(next.is_some_and(|next| has_body || next.holds_function && self.is_class()));
        let change =
            Braced::of(document, list, list.start_byte()).insert_apart(next.map(extent).as_ref(), new.code, gap);
        // `struct{}` hugs its braces only while it is on one line.
        let hugs = !document.language.spec.editing.allman_braces
            && text.before(braces.start).ends_with(char::is_alphabetic)
            && !document.part(&braces).is_multiline();
        Ok(if hugs { change.and(Replacement::insert(braces.start, " ")) } else { change })
    }
}

/// Where methods are declared apart from their type: the change that adds one, if the code is one.
/// It follows the type's last method, or else the type, which may also be in another file.
pub(super) fn outside_its_type(document: &Document, operation: &Operation, code: &str) -> Result<Option<Change>> {
    if !document.language.spec.editing.members.methods_outside {
        return Ok(None);
    }
    let snippet = Snippet::like(document, "$", code)?;
    let declared: Vec<&Symbol> = snippet.document.symbols().iter().filter(|it| it.depth == 0).collect();
    let is_declared_function = |it: &&&Symbol| it.name.is_some() && matches!(it.kind, Kind::Method | Kind::Function);
    let Some(first) = declared.iter().find(is_declared_function) else { return Ok(None) };
    if operation.index.is_some_and(|index| index != -1) {
        return ErrorCode::InvalidInput.fail("A method stands outside its type, so it has no `index` there. Leave that out, or use insert_before on another method.");
    }
    let name = operation.name("the type")?;
    let owner =
        first.path.rsplit_once('.').map(|(owner, _)| owner).filter(|owner| name == *owner || name == &*first.path);
    let Some(owner) = owner else {
        return ErrorCode::InvalidInput.fail(format!(
            "`newCode` declares `{}`, which is no method of `{name}`. Give it a receiver of that type, or use add_function.",
            first.path
        ));
    };
    let is_kin = |old: &&Symbol| old.depth == 0 && old.path.split('.').next() == Some(owner);
    let kin = || document.symbols().iter().filter(is_kin);
    let change = match kin().rfind(|old| old.kind == Kind::Method).or_else(|| kin().next()) {
        Some(last) => {
            let node = outer_node(document, last)?;
            let top =
                std::iter::successors(Some(node), |&it| enclosing_statement(document, it).map(|(_, block)| block));
            let top = top.filter_map(|it| enclosing_statement(document, it)).last().map_or(node, |(top, _)| top);
            let extent = braced::extent_of(document, top);
            let gap = lines::gap_for(document, &extent, Side::After, code).max(usize::from(last.kind != Kind::Method));
            braced::insert_beside(document, document.root(), &extent, Side::After, code, gap)
        }
        None => {
            braced::append(document, code).warning(format!("The file declares no `{owner}`, so another file must."))
        }
    };
    check_repeats(document, &declared, change).map(Some)
}
