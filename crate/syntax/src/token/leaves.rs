//! Reads tokens off a tree.

use text::{Span, Text, overlaps};
use tree_sitter::Node;

use super::{Token, TokenKind, is_word_character};
use crate::frontend::{Mask, Parse};
use crate::language::Language;

struct Reader<'a> {
    language: &'a Language,
    text: &'a str,
    masks: &'a [Mask],
    tokens: Vec<Token>,
    depth: usize,
    /// Where the last token ended.
    done: usize,
}

impl Reader<'_> {
    fn push(&mut self, kind: TokenKind, span: Span) {
        self.depth = self.depth.saturating_sub(usize::from(kind == TokenKind::Close));
        self.done = span.end;
        self.tokens.push(Token { kind, span, depth: self.depth });
        self.depth += usize::from(kind == TokenKind::Open);
    }

    /// A leaf that is neither a literal nor a comment, or text that has no leaf.
    fn push_code(&mut self, span: Span) {
        let span = self.text.trim_span(span);
        let source = self.text.part(span.clone());
        let Some(first) = source.chars().next() else { return };
        let is_masked = || self.masks.iter().any(|mask| overlaps(&mask.span, &span));
        let kind = match source {
            "(" | "[" | "{" => TokenKind::Open,
            ")" | "]" | "}" => TokenKind::Close,
            _ if source.chars().all(is_word_character) => TokenKind::Word,
            _ if source.len() > 1 && is_masked() => {
                for token in of_piece(self.language, source) {
                    self.push(token.kind, span.start + token.span.start..span.start + token.span.end);
                }
                return;
            }
            _ if is_word_character(first) || source.ends_with(is_word_character) => TokenKind::Word,
            _ => TokenKind::Punctuation,
        };
        self.push(kind, span);
    }

    fn reach(&mut self, offset: usize) {
        if self.done < offset {
            self.push_code(self.done..offset);
            self.done = offset;
        }
    }

    fn read(&mut self, root: Node, within: &Span) {
        let spec = &self.language.spec.syntax;
        let is_literal = |node: &Node| node.is_named() && spec.literals.has(node.kind());
        let mut cursor = root.walk();
        // The nodes above the cursor, each with whether it is a literal or an interpolation in one.
        let mut around: Vec<(Node, Role)> = Vec::new();
        loop {
            let (node, role_above) = (cursor.node(), around.last().map(|(_, role)| *role));
            let span = node.byte_range();
            if span.start >= within.end && role_above.is_none_or(|role| role == Role::Code) {
                return self.reach(within.end);
            }
            let mut role = None;
            match role_above {
                Some(Role::Literal) if spec.interpolations.has(node.kind()) => role = Some(Role::Interpolation),
                Some(Role::Literal) => {}
                Some(Role::Interpolation) if around.last().is_some_and(|(it, _)| it.start_byte() == span.start) => {
                    self.push(TokenKind::Literal, self.done..span.end);
                    self.depth += 1;
                }
                Some(Role::Interpolation) if around.last().is_some_and(|(it, _)| it.end_byte() == span.end) => {
                    self.reach(span.start);
                    self.depth = self.depth.saturating_sub(1);
                }
                _ if span.is_empty() => {}
                _ if is_literal(&node) => {
                    self.reach(span.start);
                    self.done = span.start;
                    match node.child_count() {
                        0 => self.push(TokenKind::Literal, span),
                        _ => role = Some(Role::Literal),
                    }
                }
                _ if node.is_extra() && !node.is_error() => {
                    self.reach(span.start);
                    if spec.comments.has(node.kind()) {
                        self.push(TokenKind::Comment, self.text.trim_span(span.clone()));
                    }
                    self.done = span.end;
                }
                _ if node.child_count() > 0 => role = Some(Role::Code),
                _ => {
                    self.reach(span.start);
                    self.push_code(span.clone());
                    self.done = span.end;
                }
            }
            let is_before = node.start_byte() < within.start && role == Some(Role::Code);
            let enter = |cursor: &mut tree_sitter::TreeCursor| match is_before {
                true => cursor.goto_first_child_for_byte(within.start).is_some(),
                false => cursor.goto_first_child(),
            };
            if let Some(role) = role.filter(|_| enter(&mut cursor)) {
                around.push((node, role));
                continue;
            }
            while !cursor.goto_next_sibling() {
                let Some((left, role)) = around.pop() else { return self.reach(within.end) };
                cursor.goto_parent();
                if role == Role::Literal {
                    self.push(TokenKind::Literal, self.done..left.end_byte());
                }
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Code,
    Literal,
    Interpolation,
}

fn read(language: &Language, text: &str, root: Node, masks: &[Mask], within: &Span) -> Vec<Token> {
    let mut reader = Reader { language, text, masks, tokens: Vec::new(), depth: 0, done: within.start };
    reader.read(root, within);
    reader.tokens.retain(|token| overlaps(&token.span, within));
    reader.tokens
}

/// The tokens that overlap `within`.
pub fn of_tree(language: &Language, text: &str, parse: &Parse, within: &Span) -> Vec<Token> {
    read(language, text, parse.tree.root_node(), &parse.masks, within)
}

/// The tokens of code that stands in no file: in the first frame in which it parses, or else the one in which it does best.
pub fn of_piece(language: &Language, code: &str) -> Vec<Token> {
    let mut best: Option<(usize, usize, String, tree_sitter::Tree)> = None;
    let frames = language.spec.syntax.frames.iter().filter_map(|frame| frame.split_once("$0"));
    for (head, tail) in [("", "")].into_iter().chain(frames) {
        let text = [head, code, "\n", tail].concat();
        let Ok(tree) = language.grammar().and_then(|grammar| crate::parse(&grammar, text.as_bytes(), None)) else {
            // With no tree, nothing in it may be taken for layout.
            return vec![Token { kind: TokenKind::Literal, span: 0..code.len(), depth: 0 }];
        };
        let damage: usize = crate::error_spans(tree.root_node()).iter().map(|error| error.len() + 1).sum();
        if best.as_ref().is_none_or(|(least, ..)| damage < *least) {
            best = Some((damage, head.len(), text, tree));
        }
        if damage == 0 {
            break;
        }
    }
    let Some((_, start, text, tree)) = best else { return Vec::new() };
    let mut tokens = read(language, &text, tree.root_node(), &[], &(start..start + code.len()));
    for token in &mut tokens {
        token.span = token.span.start.saturating_sub(start)..(token.span.end - start).min(code.len());
    }
    tokens
}
