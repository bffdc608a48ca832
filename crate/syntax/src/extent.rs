//! The code of a statement that its node leaves out: a macro before it, and the lines of its heredocs.

use text::{Span, Text};

use crate::masking::HIDDEN;
use crate::{Node, NodeExt, ParsedFile};

impl ParsedFile {
    /// The hidden code that holds the byte at `offset`.
    pub fn hidden_at(&self, offset: usize) -> Option<Span> {
        let masks = self.language.spec.syntax.masks.as_ref().map(|_| &self.parse.masks)?;
        let mask = masks.get(masks.partition_point(|mask| mask.span.end <= offset))?;
        (mask.fill == HIDDEN && mask.span.start <= offset).then(|| mask.span.clone())
    }

    /// Each stretch of code that the tree leaves out, in order.
    pub fn hidden(&self) -> impl Iterator<Item = &Span> {
        let masks = self.language.spec.syntax.masks.iter().flat_map(|_| &self.parse.masks);
        masks.filter(|mask| mask.fill == HIDDEN).map(|mask| &mask.span)
    }

    /// The lines of a heredoc that hold the byte at `offset`, if the tree has them apart from their statement.
    pub fn heredoc_at(&self, offset: usize) -> Option<Span> {
        let heredocs = &self.language.spec.syntax.heredocs;
        heredocs.iter().next()?;
        let leaf = self.root().descendant_for_byte_range(offset, offset + 1)?;
        let is_apart = |node: &Node| node.is_extra() && heredocs.has(node.kind());
        leaf.ancestors().take(2).find(is_apart).map(|node| node.byte_range())
    }

    /// The span of a statement or member, with all of its code.
    pub fn whole(&self, span: &Span) -> Span {
        let (text, Span { mut start, mut end }) = (&*self.text, span.clone());
        while !text.begins_line(start)
            && let Some(prefix) = self.hidden_at(text.skip_space_back(start).saturating_sub(1))
            && prefix.start < start
        {
            start = prefix.start;
        }
        let may_have_heredocs = self.language.spec.syntax.heredocs.iter().next().is_some();
        while may_have_heredocs
            && let line_break = text.next_line_start(end).saturating_sub(1)
            && let Some(lines) = self.heredoc_at(line_break).filter(|lines| lines.start >= end && lines.end > end)
            && self.is_only_comment(end..lines.start)
        {
            end = lines.end;
        }
        start..end
    }

    fn is_only_comment(&self, span: Span) -> bool {
        let code = self.text.trim_span(span);
        code.is_empty() || crate::comment_at(self.root(), code.start).is_some()
    }
}
