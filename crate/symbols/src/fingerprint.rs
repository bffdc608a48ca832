//! A hash of a piece of code that layout does not change.

use std::hash::{DefaultHasher, Hash, Hasher};

use syntax::{CanonicalForm, Node, NodeExt};
use text::{Span, Text, contains, overlaps};

use crate::Document;

/// Structure counts too, since white space can carry meaning: `return` alone on a line, or a
/// statement that leaves its indented block.
pub fn of(document: &Document, span: &Span) -> u64 {
    // Which node a comment hangs from depends on semicolons, so comments are hashed apart.
    let (mut code, mut comments) = (DefaultHasher::new(), DefaultHasher::new());
    let mut open: Vec<usize> = Vec::new();
    for top in nodes_in(document, span) {
        open.clear();
        syntax::walk(top, |node, depth| {
            if !overlaps(&node.byte_range(), span) {
                return false;
            }
            if node.is_comment() && !document.language.spec.syntax.heredocs.has(node.kind()) {
                document.text.part(node.byte_range()).split_whitespace().for_each(|word| word.hash(&mut comments));
                return false;
            }
            open.truncate(open.partition_point(|&outer| outer < depth));
            match document.canonical_form(node) {
                CanonicalForm::Layout => return false,
                CanonicalForm::Token(text) => {
                    (open.len(), text).hash(&mut code);
                    return false;
                }
                CanonicalForm::Structure => {
                    (open.len(), node.kind_id()).hash(&mut code);
                    open.push(depth);
                }
                CanonicalForm::Children => {}
            }
            true
        });
    }
    for hidden in document.hidden().filter(|hidden| overlaps(hidden, span)) {
        document.part(hidden).split_whitespace().for_each(|word| word.hash(&mut code));
    }
    code.write_u64(comments.finish());
    code.finish()
}

/// The largest nodes whose code lies in the span, so that nothing around it affects the hash.
fn nodes_in<'a>(document: &'a Document, span: &Span) -> Vec<Node<'a>> {
    let mut found = Vec::new();
    let mut pending = vec![document.root()];
    while let Some(parent) = pending.pop() {
        let mut cursor = parent.walk();
        let mut more = cursor.goto_first_child_for_byte(span.start).is_some();
        while more && cursor.node().start_byte() < span.end {
            let node = cursor.node();
            let inside = node.start_byte() >= span.start && contains(span, &document.span(node));
            if inside {
                found.push(node)
            } else {
                pending.push(node)
            }
            more = cursor.goto_next_sibling();
        }
    }
    found.sort_by_key(Node::start_byte);
    found
}
