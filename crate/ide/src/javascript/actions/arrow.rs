//! The body of an arrow function that is one expression. An edit gives it a block.

use edit::block::Body;
use edit::{Change, Replacement, Shape, Target};
use syntax::javascript::nodes::unwrapped;
use syntax::{Node, NodeExt};
use text::{Result, Text};

use crate::javascript::style::Style;

pub struct ExpressionBody<'a> {
    pub target: &'a Target<'a>,
    pub node: Node<'a>,
}

impl ExpressionBody<'_> {
    /// Puts a block with these pieces of code in the place of the expression.
    fn to_block(&self, pieces: &[&str]) -> Change {
        let (document, text) = (self.target.document, &*self.target.document.text);
        let (span, arrow) = (document.span(self.node), self.node.parent().unwrap_or(self.node));
        let outer = text.indent_at(arrow.start_byte());
        let indent = format!("{outer}{}", document.unit());
        let start = arrow.child_of_kind("=>").map_or(span.start, |mark| mark.end_byte());
        // Comments between the arrow and its expression go into the block.
        let lines: Vec<String> = [text.part(start..span.start)]
            .iter()
            .chain(pieces)
            .filter(|piece| !piece.trim().is_empty())
            .map(|piece| format!("\n{indent}{}", document.fit(piece, &indent)))
            .collect();
        let block = if lines.is_empty() { "{}".to_owned() } else { format!("{{{}\n{outer}}}", lines.concat()) };
        Replacement::new(start..span.end, block).between(" ", "").shaped(Shape::Node).into()
    }

    /// The expression as a statement, indented as it stands in the file.
    fn as_return(&self) -> String {
        let (document, span, inner) =
            (self.target.document, self.target.document.span(self.node), unwrapped(self.node));
        let is_wrapped_object = inner.kind() == "object" && span.len() == document.span(inner).len() + 2;
        let expression = document.source(if is_wrapped_object { inner } else { self.node });
        format!("{}return {expression}{}", document.text.indent_at(span.start), Style::of(document).semicolon)
    }
}

impl<'a> Body<'a> for ExpressionBody<'a> {
    fn statements(&self) -> Vec<Node<'a>> {
        vec![self.node]
    }

    fn set(&self, code: &str) -> Result<Change> {
        Ok(self.to_block(&[code]))
    }

    fn insert(&self, position: usize, code: &str) -> Result<Change> {
        let returned = self.as_return();
        Ok(self.to_block(&if position == 0 { [code, &returned] } else { [&returned, code] }))
    }

    fn remove(&self, _position: usize) -> Change {
        self.to_block(&[])
    }
}
