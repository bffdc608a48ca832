//! A list in parentheses, read as items with their comments and written again in its own layout.

use symbols::Document;
use syntax::{Node, NodeExt};
use text::{Span, Text};

#[derive(Clone, Default, PartialEq)]
pub struct Item {
    pub code: String,
    /// The comments before it, and those after it on its line.
    pub above: Vec<String>,
    pub beside: Vec<String>,
}

impl Item {
    pub fn new(code: impl Into<String>) -> Self {
        Self { code: code.into(), ..Self::default() }
    }

    pub fn with_code(&self, code: impl Into<String>) -> Self {
        Self { code: code.into(), ..self.clone() }
    }
}

pub fn read<'a>(document: &'a Document, list: Node<'a>, code_of: impl Fn(&Span) -> String) -> Vec<(Node<'a>, Item)> {
    let (mut items, mut above): (Vec<(Node, Item)>, Vec<String>) = Default::default();
    let (text, mut end) = (&*document.text, list.start_byte());
    let comments_in =
        |span: Span| document.tokens(&span).filter(move |it| !it.is_code() && text::contains(&span, &it.span));
    for node in list.items().into_iter().map(Some).chain([None]) {
        let next = node.map_or(list.end_byte(), |it| it.start_byte());
        for comment in comments_in(end..next) {
            let is_beside = !text.part(end..comment.span.start).is_multiline() && text.ends_line(comment.span.end)
                || node.is_none();
            let written = comment.text(text).trim_end().to_owned();
            match items.last_mut().filter(|_| is_beside) {
                Some((_, last)) => last.beside.push(written),
                None => above.push(written),
            }
        }
        let Some(node) = node else { break };
        end = document.span(node).end;
        items.push((
            node,
            Item { code: code_of(&document.span(node)), above: std::mem::take(&mut above), beside: Vec::new() },
        ));
    }
    items
}

/// The list at `span` with these items: one to a line if it was so, or if a comment needs that.
pub fn write(document: &Document, span: &Span, items: &[Item]) -> String {
    let text = &*document.text;
    let (first, close) = (text.skip_space(span.start + 1), span.end.saturating_sub(1));
    let is_broken = first < close && text.begins_line(first);
    let mut comments = items.iter().flat_map(|it| it.above.iter().chain(&it.beside));
    let has_line_comment = comments.any(|it| !it.starts_with("/*"));
    let inline =
        |item: &Item| [item.above.as_slice(), std::slice::from_ref(&item.code), &item.beside].concat().join(" ");
    if items.is_empty() || !is_broken && !has_line_comment {
        return format!("({})", items.iter().map(inline).collect::<Vec<_>>().join(", "));
    }
    let outer = text.indent_at(span.start);
    let indent = if is_broken { text.indent_at(first).to_owned() } else { format!("{outer}{}", document.unit()) };
    let last_code = document.tokens(span).filter(|it| it.is_code() && it.span.end <= close).last();
    let has_last_comma = last_code.is_some_and(|it| it.text(text) == ",");
    let ending =
        if is_broken && !text.begins_line(close) && !has_line_comment { String::new() } else { format!("\n{outer}") };
    // Formatters put a list that is too long for its first line on one line of its own.
    if !has_line_comment && !has_last_comma && !text.part(first..text.skip_space_back(close)).is_multiline() {
        return format!("(\n{indent}{}{ending})", items.iter().map(inline).collect::<Vec<_>>().join(", "));
    }
    let mut written = "(".to_owned();
    for (index, item) in items.iter().enumerate() {
        item.above.iter().for_each(|comment| written.extend(["\n", &indent, comment]));
        let takes_comma = index + 1 < items.len() || has_last_comma && !item.code.starts_with("...");
        written.extend(["\n", &indent, &item.code, if takes_comma { "," } else { "" }]);
        item.beside.iter().for_each(|comment| written.extend([" ", comment]));
    }
    written + &ending + ")"
}
