//! Items between commas: parameters, import names, object and enum members, declarators.

use symbols::Document;
use syntax::{Node, NodeExt};
use text::{Error, Result, Span, Text};

use super::lines;
use crate::{Change, Replacement, Shape};

pub struct Item<'a> {
    /// The item's own node, after any decorators.
    pub node: Node<'a>,
    pub span: Span,
    /// The offset of the comma after it.
    pub comma: Option<usize>,
}

pub struct List<'a> {
    document: &'a Document,
    /// What is between the brackets; None for a list that has none.
    inner: Option<Span>,
    pub items: Vec<Item<'a>>,
}

impl<'a> List<'a> {
    /// The list of the node's named children.
    pub fn of(document: &'a Document, node: Node<'a>) -> Self {
        let (language, mut parts) = (document.language, node.parts());
        if language.spec.editing.members.mixed_lists.contains_key(node.kind()) {
            parts.truncate(
                parts.iter().take_while(|part| !document.text.after(part.start_byte()).starts_with(';')).count(),
            );
        }
        let mut list = Self::of_parts(document, &parts);
        if language.spec.syntax.loose_lists.has(node.kind()) {
            let inside = parts.get(1..parts.len().saturating_sub(1)).unwrap_or_default();
            let item = |run: &[Node<'a>]| {
                let comma = run.last().filter(|last| last.kind() == ",").map(Node::start_byte);
                let node = *run.iter().rfind(|part| part.is_named())?;
                Some(Item { node, span: run.first()?.start_byte()..document.span(node).end, comma })
            };
            list.items = inside.split_inclusive(|part| part.kind() == ",").filter_map(item).collect();
        }
        list
    }

    /// The list that the node is an item of, and its index there.
    pub fn holding(document: &'a Document, node: Node<'a>) -> Option<(Self, usize)> {
        let list = Self::of(document, node.parent().filter(|&parent| document.language.is_list(parent))?);
        list.index_at(node.start_byte()).map(|index| (list, index))
    }

    /// The list in a run of sibling nodes, for a list that has no node of its own.
    pub fn of_parts(document: &'a Document, parts: &[Node<'a>]) -> Self {
        let mut items: Vec<Item> = Vec::new();
        let mut decorated_from = None;
        for &part in parts {
            if document.language.spec.editing.decorators.nodes.has(part.kind()) {
                decorated_from.get_or_insert(part.start_byte());
            } else if part.is_named() {
                let span = document.span(part);
                items.push(Item {
                    node: part,
                    span: decorated_from.take().unwrap_or(span.start)..span.end,
                    comma: None,
                });
            } else if let Some(last) = items.last_mut().filter(|_| part.kind() == ",") {
                last.comma.get_or_insert(part.start_byte());
            }
        }
        let open = parts.first().filter(|part| matches!(part.kind(), "(" | "{" | "[" | "<" | "|"));
        let close = parts.iter().rfind(|part| matches!(part.kind(), ")" | "}" | "]" | ">" | "|"));
        Self { document, inner: open.zip(close).map(|(open, close)| open.end_byte()..close.start_byte()), items }
    }

    /// The index of the item that holds `offset`.
    pub fn index_at(&self, offset: usize) -> Option<usize> {
        self.items.iter().position(|item| item.span.contains(&offset))
    }

    /// The item with its comma and its comments.
    fn extent(&self, item: &Item) -> Span {
        let text = &*self.document.text;
        let comma = item.comma.filter(|&comma| !text.begins_line(comma));
        self.document.with_comments(&(item.span.start..comma.map_or(item.span.end, |comma| comma + 1)))
    }

    fn is_on_own_lines(&self, item: &Item) -> bool {
        let (text, extent) = (&*self.document.text, self.extent(item));
        text.begins_line(extent.start) && (text.ends_line(extent.end) || item.comma.is_none())
    }

    /// Adds `code` before the item at `index`, or last. `pad` is the space inside the brackets of a
    /// list that was empty. With `may_trail` false, no comma may follow the new item.
    pub fn insert(&self, index: usize, code: &str, pad: &str, may_trail: bool) -> Result<Change> {
        let (document, text) = (self.document, &*self.document.text);
        let code = code.trim_end().trim_end_matches(',');
        let item =
            |offset: usize, indent: &str| Replacement::insert(offset, document.fit(code, indent)).shaped(Shape::Items);
        if let Some(next) = self.items.get(index) {
            let (start, indent) = (self.extent(next).start, text.indent_at(next.span.start));
            let gap = "\n".repeat(1 + lines::gap_before(text, &self.extent(next)).unwrap_or(0));
            let space = if self.is_on_own_lines(next) { format!("{gap}{indent}") } else { " ".to_owned() };
            return Ok(with_comma(document, item(start, indent), &space).into());
        }
        let Some(last) = self.items.last() else { return self.insert_first(code, pad, may_trail) };
        let indent = text.indent_at(last.span.start);
        let extent = self.extent(last);
        let ends_in_comment = extent.end > last.comma.map_or(last.span.end, |comma| comma + 1);
        if !self.is_on_own_lines(last) && !ends_in_comment {
            let end = self.inline_end(last);
            let drop_comma = last.comma.filter(|_| !may_trail).map(|comma| Replacement::delete(comma..comma + 1));
            return Ok([item(end, indent).between(", ", "")].into_iter().chain(drop_comma).collect::<Vec<_>>().into());
        }
        let gap = "\n".repeat(1 + lines::gap_before(text, &extent).unwrap_or(0));
        let added = item(extent.end, indent).between(format!("{gap}{indent}"), "");
        Ok(match last.comma {
            Some(_) if may_trail => with_comma(document, added, "").into(),
            Some(_) => added.into(),
            None => vec![Replacement::insert(last.span.end, ","), added].into(),
        })
    }

    /// Where the item ends, with a block comment that follows it on its line.
    fn inline_end(&self, item: &Item) -> usize {
        let text = &*self.document.text;
        let next = text.skip_space(item.span.end);
        let comment = syntax::comment_at(self.document.root(), next);
        comment.filter(|comment| !text.ends_line(comment.end)).map_or(item.span.end, |comment| comment.end)
    }

    fn insert_first(&self, code: &str, pad: &str, may_trail: bool) -> Result<Change> {
        let (document, text) = (self.document, &*self.document.text);
        let inner = self.inner.clone().ok_or_else(|| Error::internal("an empty list has no brackets"))?;
        if document.part(&inner).is_multiline() {
            return Ok(
                lines::Braces::new(document, &(inner.start - 1..inner.end + 1), inner.start).insert(None, code, 0)
            );
        }
        let comments = text.trim_span(inner.clone());
        // A comment in an empty list is not about the new item, so a comma keeps the two apart.
        if !comments.is_empty() && may_trail {
            let item = Replacement::insert(inner.start, document.fit(code, text.indent_at(inner.start)));
            return Ok(item.between(pad, ",").shaped(Shape::Items).into());
        }
        let (span, lead) = if comments.is_empty() { (inner.clone(), pad) } else { (comments.end..inner.end, " ") };
        Ok(Replacement::new(span, document.fit(code, text.indent_at(inner.start)))
            .between(lead, pad)
            .shaped(Shape::Items)
            .into())
    }

    /// Removes the item with its comments and one comma. A trailing comma stays or stays away.
    pub fn remove(&self, index: usize) -> Result<Change> {
        let text = &*self.document.text;
        let item = self.items.get(index).ok_or_else(|| Error::internal("no such item"))?;
        let (previous, next) =
            (index.checked_sub(1).and_then(|index| self.items.get(index)), self.items.get(index + 1));
        let extent = self.extent(item);
        if let Some(inner) = self.inner.clone().filter(|inner| text.trim_span(inner.clone()) == extent) {
            return Ok(Replacement::delete(inner).into());
        }
        let own_comma = item.comma.filter(|comma| !extent.contains(comma));
        if text.begins_line(extent.start) && text.ends_line(extent.end) && (self.inner.is_some() || next.is_some()) {
            let spare_comma =
                own_comma.or(previous.and_then(|previous| previous.comma).filter(|_| item.comma.is_none()));
            let comma = spare_comma.map(|comma| Replacement::delete(comma..comma + 1));
            return Ok([lines::remove(text, &extent)].into_iter().chain(comma).collect::<Vec<_>>().into());
        }
        let own = extent.start..self.inline_end(item);
        Ok(match (next, previous.and_then(|previous| previous.comma), item.comma) {
            (Some(_), _, Some(comma)) if text.ends_line(extent.end) && index > 0 && own_comma.is_none() => {
                Replacement::delete(text.skip_space_back(own.start)..comma + 1).into()
            }
            (Some(_), _, Some(comma)) => {
                Replacement::delete(own.start..text.skip_space(extent.end.max(comma + 1))).into()
            }
            (_, Some(comma), _) if text.skip_space(comma + 1) == own.start => {
                Replacement::delete(comma..own.end).into()
            }
            // A comment stands between, and a line comment needs its line break.
            (_, Some(comma), _) => vec![
                Replacement::delete(comma..comma + 1),
                Replacement::delete(own.start..item.comma.map_or(own.end, |comma| comma + 1)),
            ]
            .into(),
            (_, None, _) => Replacement::delete(own.start..item.comma.map_or(own.end, |comma| comma + 1)).into(),
        })
    }
}

/// Puts a comma after the new item, but before a comment that ends it.
fn with_comma(document: &Document, mut item: Replacement, space: &str) -> Replacement {
    let last = document.language.tokens(&item.code).filter(|token| token.is_code()).last();
    match last {
        Some(last) if last.text(&item.code) == "," => {}
        Some(last) if last.span.end < item.code.len() => item.code.insert(last.span.end, ','),
        Some(_) => item.trail.push(','),
        None => {}
    }
    item.trail.push_str(space);
    item
}
