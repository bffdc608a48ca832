//! New members of an owner whose members stand between commas, or that has no body yet.

use text::{Result, Text};

use super::{NewMembers, Owner};
use crate::block::Body;
use crate::block::braced::{self, Braced};
use crate::block::new_braces::new_braces;
use crate::{Change, Fragments, List, Replacement, Shape, Side, lines};

impl Owner<'_> {
    fn as_only_item(&self, code: &str) -> String {
        let language = self.document.language;
        let mut item = language.without_separator(code.trim_end());
        if language.spec.editing.members.trailing_comma {
            item.insert(language.code_end(&item), ',');
        }
        item
    }

    /// Gives the owner a body that holds the code.
    pub(super) fn first_body(&self, code: &str) -> Change {
        let (document, own, spec) = (self.document, &self.symbol.node, &self.document.language.spec);
        let is_list = spec.editing.members.optional_body.as_ref().is_some_and(|kind| spec.syntax.lists.has(kind));
        let code = if is_list { self.as_only_item(code) } else { code.to_owned() };
        let indent = document.text.indent_at(own.start);
        let end = own.end - usize::from(document.part(own).ends_with(';'))..own.end;
        new_braces(document, &end, indent, &document.fit(&code, &format!("{indent}{}", document.unit()))).into()
    }

    /// The change that adds an item to its list, or the first of the members that follow the items.
    pub(super) fn insert_by_items(&self, position: usize, new: &NewMembers) -> Option<Result<Change>> {
        let document = self.document;
        let node = self.list.filter(|&list| document.language.is_list(list))?;
        let (list, braces) = (List::of(document, node), Braced::of(document, node, self.symbol.node.start));
        let after_items = list.items.last().map_or(node.start_byte() + 1, |last| last.span.end);
        let mut rest = document.tokens(&(after_items..node.end_byte())).filter(|token| token.is_code());
        let end_mark = rest.find(|token| token.text(&document.text) != ",").filter(|it| it.text(&document.text) == ";");
        let is_item = self.others_frame().is_none() || new.snippet.frame().is_some_and(|it| it.kind() == node.kind());
        if is_item {
            let item = document.language.without_separator(new.code.trim_end());
            return Some(match (list.items.is_empty(), end_mark) {
                (false, _) => list.insert(position, &item, "", true),
                (true, Some(mark)) => Ok(Replacement::insert(mark.span.start, item.trim()).shaped(Shape::Items).into()),
                (true, None) => Ok(braces.insert_apart(None, &self.as_only_item(&item), 0)),
            });
        }
        if position > list.items.len() {
            return None;
        }
        if let Some(next) = self.listed().get(list.items.len()) {
            let extent = braced::extent_of(document, next.node);
            return Some(Ok(lines::insert(document, &extent, Side::Before, new.code, 1).into()));
        }
        Some(match (list.items.last(), end_mark) {
            (None, None) => braces.insert(usize::MAX, &format!(";\n\n{}", new.code.trim())),
            (Some(last), None) => {
                let mark = Replacement::new(last.comma.map_or(after_items..after_items, |comma| comma..comma + 1), ";");
                Ok(Change::from(mark).and(braces.insert_apart(None, new.code, 1)))
            }
            (_, Some(_)) => Ok(braces.insert_apart(None, new.code, 1)),
        })
    }
}
