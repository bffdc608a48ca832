//! Helpers over tree-sitter's nodes, for every language. Any child may be missing.
//!
//! A tree may have been parsed from a masked copy of the text, so take text and line numbers from
//! the document by offset, never from a node's row.

use std::cell::RefCell;
use std::ops::ControlFlow;

use text::{Error, ErrorCode, Result, Span, Splice, Text};
use tree_sitter::{InputEdit, Node, ParseOptions, ParseState, Parser, Point, Tree};

type Deadline = Box<dyn Fn() -> bool>;

thread_local! {
    static PARSER: RefCell<Parser> = RefCell::new(Parser::new());
    static IS_OVERDUE: RefCell<Option<Deadline>> = RefCell::default();
}

/// Runs `work`, in which a parse fails with `limit_exceeded` once `is_overdue` says so.
pub fn with_deadline<T>(is_overdue: Deadline, work: impl FnOnce() -> T) -> T {
    IS_OVERDUE.set(Some(is_overdue));
    let result = work();
    IS_OVERDUE.set(None);
    result
}

/// None if `gives_up` stopped it.
fn run(
    grammar: &tree_sitter::Language,
    text: &[u8],
    old: Option<&Tree>,
    mut gives_up: impl FnMut(&ParseState) -> bool,
) -> Result<Option<Tree>> {
    let mut is_overdue = false;
    let mut on_progress = |state: &ParseState| {
        is_overdue = IS_OVERDUE.with_borrow(|check| check.as_ref().is_some_and(|check| check()));
        if is_overdue || gives_up(state) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let tree = PARSER.with_borrow_mut(|parser| {
        // This also makes the parser forget a parse that was stopped.
        parser.set_language(grammar).map_err(|_| Error::internal("a grammar does not fit the parser"))?;
        let options = ParseOptions::new().progress_callback(&mut on_progress);
        Ok(parser.parse_with_options(&mut |at, _| text.get(at..).unwrap_or_default(), old, Some(options)))
    })?;
    match is_overdue {
        true => ErrorCode::LimitExceeded
            .fail("Parsing took longer than the time limit. Split the file, or mend its syntax."),
        false => Ok(tree),
    }
}

pub fn parse(grammar: &tree_sitter::Language, text: &[u8], old: Option<&Tree>) -> Result<Tree> {
    run(grammar, text, old, |_| false)?.ok_or_else(|| Error::internal("the parser gave no tree"))
}

pub(crate) enum Attempt {
    Parsed(Tree),
    /// At this offset, or shortly before it.
    FailedAt(usize),
}

/// As `parse`, but it stops soon after the first error, since recovery is slow.
pub(crate) fn parse_strictly(grammar: &tree_sitter::Language, text: &[u8]) -> Result<Attempt> {
    let mut reached = 0;
    let tree = run(grammar, text, None, |state| {
        reached = state.current_byte_offset();
        state.has_error()
    })?;
    let Some(tree) = tree else { return Ok(Attempt::FailedAt(reached)) };
    let first_error = error_spans(tree.root_node()).first().map(|error| error.start);
    Ok(first_error.map_or(Attempt::Parsed(tree), Attempt::FailedAt))
}

/// A copy of the tree that knows of the splices, ready for an incremental parse.
pub(crate) fn edited(tree: &Tree, old: &[u8], new: &[u8], splices: &[Splice]) -> Tree {
    let advance = |from: Point, text: &[u8], span: Span| {
        let over = text.get(span).unwrap_or_default();
        match memchr::memrchr(b'\n', over) {
            None => Point::new(from.row, from.column + over.len()),
            Some(last) => Point::new(from.row + memchr::memchr_iter(b'\n', over).count(), over.len() - last - 1),
        }
    };
    let mut tree = tree.clone();
    let (mut position, mut done) = (Point::default(), 0);
    for splice in splices {
        let start_position = advance(position, new, done..splice.new.start);
        position = advance(start_position, new, splice.new.clone());
        done = splice.new.end;
        tree.edit(&InputEdit {
            start_byte: splice.new.start,
            old_end_byte: splice.new.start + splice.old.len(),
            new_end_byte: splice.new.end,
            start_position,
            old_end_position: advance(start_position, old, splice.old.clone()),
            new_end_position: position,
        });
    }
    tree
}

pub trait NodeExt<'t>: Sized {
    fn field(self, name: &str) -> Option<Node<'t>>;
    fn is_comment(&self) -> bool;
    /// Every child but comments, punctuation included.
    fn parts(self) -> Vec<Node<'t>>;
    /// The named children but comments: a block's statements, a list's items.
    fn items(self) -> Vec<Node<'t>>;
    fn child_of_kind(self, kind: &str) -> Option<Node<'t>>;
    /// This node, then its parent, up to the root.
    fn ancestors(self) -> impl Iterator<Item = Node<'t>>;
    /// The node's own code. Tree-sitter's range may run on over a comment that follows it, or over
    /// the `;` with which the next line begins in code without semicolons.
    fn span(self, text: &str) -> Span;
    fn text(self, text: &str) -> &str;
}

impl<'t> NodeExt<'t> for Node<'t> {
    fn field(self, name: &str) -> Option<Node<'t>> {
        self.child_by_field_name(name)
    }

    fn is_comment(&self) -> bool {
        self.is_extra() && !self.is_error()
    }

    fn parts(self) -> Vec<Node<'t>> {
        self.children(&mut self.walk()).filter(|child| !child.is_comment()).collect()
    }

    fn items(self) -> Vec<Node<'t>> {
        self.named_children(&mut self.walk()).filter(|child| !child.is_comment()).collect()
    }

    fn child_of_kind(self, kind: &str) -> Option<Node<'t>> {
        self.children(&mut self.walk()).find(|child| child.kind() == kind)
    }

    fn ancestors(self) -> impl Iterator<Item = Node<'t>> {
        std::iter::successors(Some(self), Node::parent)
    }

    fn span(self, text: &str) -> Span {
        let mut end = self.end_byte();
        while end > self.start_byte() {
            // The line break that ends a directive has no node.
            let is_own_token = |last: &Node| *last == self && (self.child_count() == 0 || self.parent().is_none());
            let Some(last) = self.descendant_for_byte_range(end - 1, end).filter(|it| !is_own_token(it)) else { break };
            let start = last.start_byte();
            let guards_next_line = last.kind() == ";" && text.begins_line(start) && !text.ends_line(end);
            let trimmed = text.skip_space_back(if last.is_comment() || guards_next_line { start } else { end });
            if trimmed >= end || trimmed <= self.start_byte() {
                break;
            }
            end = trimmed;
        }
        self.start_byte()..end
    }

    fn text(self, text: &str) -> &str {
        text.part(self.span(text))
    }
}

/// Visits `root` and what is under it in source order, with no recursion. `enter` gets each node's
/// depth below `root`, and says whether to go into the node.
pub fn walk<'t>(root: Node<'t>, mut enter: impl FnMut(Node<'t>, usize) -> bool) {
    let mut cursor = root.walk();
    let mut depth = 0;
    loop {
        if enter(cursor.node(), depth) && cursor.goto_first_child() {
            depth += 1;
            continue;
        }
        while depth > 0 && !cursor.goto_next_sibling() {
            cursor.goto_parent();
            depth -= 1;
        }
        if depth == 0 {
            return;
        }
    }
}

/// The places under `root` that tree-sitter could not read, innermost only.
pub fn error_spans(root: Node) -> Vec<Span> {
    let mut spans = Vec::new();
    walk(root, |node, _| {
        if node.has_error() && !node.children(&mut node.walk()).any(|child| child.has_error()) {
            spans.push(node.byte_range());
        }
        node.has_error()
    });
    spans
}

/// The comment that holds the byte at `offset`.
pub fn comment_at(root: Node, offset: usize) -> Option<Span> {
    let node = root.descendant_for_byte_range(offset, offset + 1)?;
    // Some grammars give a comment's marks and text nodes of their own.
    let is_marked = |around: &Node| around.is_comment() && around.child(0).is_some_and(|it| it.kind().starts_with('/'));
    let comment = if node.is_comment() { Some(node) } else { node.ancestors().take(3).find(is_marked) };
    comment.map(comment_span).filter(|span| offset < span.end)
}

/// Without the line break that its node may end in.
pub fn comment_span(comment: Node) -> Span {
    let has_break = comment.child_count() > 0 && comment.end_position().column == 0;
    comment.start_byte()..comment.end_byte() - usize::from(has_break)
}

/// The initializer of a declaration, or an assignment's right side.
pub fn value_of(node: Node) -> Option<Node> {
    node.field("value").or_else(|| node.field("right"))
}
