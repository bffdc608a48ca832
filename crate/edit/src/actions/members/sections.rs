//! Members in sections, each below a word such as `private`.

use super::owner::{Member, Owner};
use crate::block::{self, Ended, braced};
use crate::{Change, Side, lines};
use symbols::Kind;
use syntax::{Node, NodeExt};
use text::{Result, Text};

impl Owner<'_> {
    fn is_heading(&self, item: Node) -> bool {
        self.document.language.spec.editing.members.sections.has(self.document.source(item))
    }

    /// The change that adds a member in its usual place, if the owner has sections or a keyword ends it.
    /// A method ends the last section that all may use, and a field follows the last field.
    pub fn insert_in_section(&self, code: &str, new: Option<&Member>) -> Option<Result<Change>> {
        let (document, list) = (self.document, self.list?);
        let ended = Ended::of(document, list);
        let items = match &ended {
            Some(ended) => block::Body::statements(ended),
            None => Some(list.items()).filter(|items| items.iter().any(|&item| self.is_heading(item)))?,
        };
        let open = document.language.spec.editing.members.sections.iter().next();
        let mut is_open = true;
        let mut is_in_open_section = |item: Node| {
            is_open = if self.is_heading(item) { Some(document.source(item)) == open } else { is_open };
            is_open
        };
        let last_open =
            items.iter().enumerate().filter(|(_, item)| is_in_open_section(**item)).map(|(at, _)| at).last();
        let holds = |item: &Node, is_method: bool| {
            self.members
                .iter()
                .any(|it| it.holds_function == is_method && item.byte_range().contains(&it.node.start_byte()))
        };
        let is_field = new.is_none_or(|new| !new.holds_function && !matches!(new.kind, Kind::Class | Kind::Namespace));
        let ends_head = |item: &Node| holds(item, true) || self.is_heading(*item);
        let position = match (is_field, &ended) {
            (true, Some(_)) => items.iter().position(ends_head),
            (true, None) => items.iter().rposition(|item| holds(item, false)).map(|at| at + 1),
            (false, _) if new.is_some_and(|new| new.kind == Kind::Constructor) => {
                items.iter().position(|it| holds(it, true))
            }
            (false, Some(_)) => Some(last_open.map_or(0, |at| at + 1)),
            (false, None) => last_open.map(|at| at + 1),
        };
        let position = position.unwrap_or(items.len());
        let previous = position.checked_sub(1).and_then(|at| items.get(at));
        let is_long = code.trim().is_multiline();
        let (Some(&previous), true) = (previous, document.source(list.parent()?).is_multiline()) else {
            return ended.map(|ended| ended.insert_apart(position, code, 1));
        };
        // A heading has an indentation of its own, so the brackets tell that of a member below it.
        if self.is_heading(previous) && ended.is_none() {
            let next = items.get(position).map(|&next| braced::extent_of(document, next));
            return Some(Ok(braced::Braced::of(document, list, list.start_byte()).insert_apart(
                next.as_ref(),
                code,
                0,
            )));
        }
        let extent = braced::extent_of(document, previous);
        let is_apart = is_long || document.part(&document.span(previous)).is_multiline();
        let usual = lines::gap_before(&document.text, &extent).filter(|_| holds(&previous, !is_field)).unwrap_or(0);
        Some(Ok(lines::insert(document, &extent, Side::After, code, usual.max(usize::from(is_apart))).into()))
    }
}
