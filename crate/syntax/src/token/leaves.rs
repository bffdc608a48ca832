//! Reads tokens off a tree.

use text::{Span, Text, overlaps};
use tree_sitter::Node;

use super::{Token, TokenKind, TokenList, is_word_character};
use crate::{Language, Mask, NodeExt};

/// The tokens that overlap `within`.
pub fn of_tree(language: &Language, text: &str, root: Node, masks: &[Mask], within: &Span) -> Vec<Token> {
    let mut masks: Vec<Span> = masks.iter().map(|mask| mask.span.clone()).collect();
    masks.sort_by_key(|mask| std::cmp::Reverse(mask.start));
    let mut reader = Reader { language, text, masks, masked: None, list: TokenList::default(), done: within.start };
    reader.read(root, within);
    reader.reach(within.end);
    reader.unmask();
    reader.list.tokens.retain(|token| overlaps(&token.span, within));
    reader.list.tokens
}

/// What a node is to its children.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Code,
    Literal,
    Interpolation,
}

struct Reader<'a> {
    language: &'a Language,
    text: &'a str,
    /// Those not yet passed, the next one last.
    masks: Vec<Span>,
    /// The run of leaves so far that the parser did not see as they are written.
    masked: Option<Span>,
    list: TokenList,
    /// How far the text has been read.
    done: usize,
}

impl Reader<'_> {
    fn read(&mut self, root: Node, within: &Span) {
        let mut cursor = root.walk();
        let mut around: Vec<(Node, Role)> = Vec::new();
        loop {
            let node = cursor.node();
            let role = match around.last() {
                Some((_, Role::Literal)) => {
                    // One with no brackets, such as `$name`, stays in the text.
                    let is_closed = || !self.text.before(node.end_byte()).ends_with(is_word_character);
                    (self.language.spec.syntax.interpolations.has(node.kind()) && is_closed())
                        .then_some(Role::Interpolation)
                }
                // `${` and `}` belong to the text on their other side.
                Some((outer, Role::Interpolation)) if outer.start_byte() == node.start_byte() => {
                    self.push(TokenKind::Literal, self.done..node.end_byte());
                    self.list.depth += 1;
                    None
                }
                Some((outer, Role::Interpolation))
                    if outer.end_byte() == node.end_byte() && node.child_count() == 0 =>
                {
                    self.reach(node.start_byte());
                    self.unmask();
                    self.list.depth = self.list.depth.saturating_sub(1);
                    None
                }
                _ if node.start_byte() >= within.end => return,
                _ => self.visit(node),
            };
            let mut enter = |role: &Role| match *role == Role::Code && node.start_byte() < within.start {
                true => cursor.goto_first_child_for_byte(within.start).is_some(),
                false => cursor.goto_first_child(),
            };
            if let Some(role) = role.filter(&mut enter) {
                around.push((node, role));
                continue;
            }
            while !cursor.goto_next_sibling() {
                let Some((left, role)) = around.pop() else { return };
                cursor.goto_parent();
                if role == Role::Literal {
                    self.push(TokenKind::Literal, self.done..left.end_byte());
                }
            }
        }
    }

    /// Reads the node as a whole, or else says as what to go into it.
    fn visit(&mut self, node: Node) -> Option<Role> {
        let (spec, span) = (&self.language.spec.syntax, node.byte_range());
        let kind = if node.is_named() { node.kind() } else { "" };
        let (is_leaf, is_literal) = (node.child_count() == 0, spec.literals.has(kind));
        if !is_leaf && !is_literal && !node.is_comment() {
            return Some(Role::Code);
        }
        // A heredoc's first line is its own, from the margin.
        let line_break = || self.text.line_end(self.text.skip_space_back(span.start)).max(self.done).min(span.start);
        let span = if spec.heredocs.has(kind) && !span.is_empty() { line_break()..span.end } else { span };
        self.reach(span.start);
        self.done = span.start;
        let code = self.text.trim_span(span.clone());
        match () {
            _ if span.is_empty() => {}
            _ if is_literal && !is_leaf => return Some(Role::Literal),
            _ if is_literal => self.push(TokenKind::Literal, span.clone()),
            _ if spec.comments.has(kind) => self.push(TokenKind::Comment, code),
            _ if spec.prose.has(kind) => self.push_words(code, true),
            _ if node.is_comment() || self.defer_if_masked(&span) => {}
            _ if code.len() > 1 && self.text.part(code.clone()).contains(is_boundary) => self.push_words(code, false),
            _ if code.is_empty() => {}
            _ => {
                self.push(TokenKind::of_code(self.text.part(code.clone())), code);
                self.list
                    .tokens
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.is_outdented = spec.outdented.has(node.kind()));
            }
        }
        self.done = span.end;
        None
    }

    fn push(&mut self, kind: TokenKind, span: Span) {
        self.unmask();
        self.done = span.end;
        self.list.push(kind, span);
    }

    /// Each word, and each other character, as a token. In prose, brackets need not pair up.
    fn push_words(&mut self, mut rest: Span, is_prose: bool) {
        while let source = self.text.part(rest.clone())
            && !source.is_empty()
        {
            let word = source.find(|next| !is_word_character(next)).unwrap_or(source.len());
            let length = source.ceil_char_boundary(word.max(1));
            let kind =
                if is_prose && word == 0 { TokenKind::Punctuation } else { TokenKind::of_code(source.before(length)) };
            self.push(kind, rest.start..rest.start + length);
            rest.start = rest.end - source.after(length).trim_start().len();
        }
    }

    /// Reads the text before `offset` that has no leaf: a mask hid it, or an error left its token without a node.
    fn reach(&mut self, offset: usize) {
        let gap = self.done..offset;
        let source = self.text.part(gap.clone());
        if source.trim().is_empty() {
            return;
        }
        match self.defer_if_masked(&gap) {
            true => {}
            // A backslash that joins two lines, with a space that keeps their words apart.
            false if source.contains([' ', '\t']) && source.split_whitespace().all(|word| word == "\\") => {}
            false if source.is_multiline() => self.push(TokenKind::Literal, gap),
            false => self.push_words(self.text.trim_span(gap), false),
        }
        self.done = offset;
    }

    fn defer_if_masked(&mut self, span: &Span) -> bool {
        while self.masks.pop_if(|mask| mask.end <= span.start).is_some() {}
        let is_masked = self.masks.last().is_some_and(|mask| overlaps(mask, span));
        if is_masked {
            self.masked = Some(self.masked.as_ref().map_or(span.start, |run| run.start)..span.end);
        }
        is_masked
    }

    /// What a mask hid is parsed by itself.
    fn unmask(&mut self) {
        let Some(run) = self.masked.take() else { return };
        let source = self.text.part(run.clone());
        if source.chars().all(is_word_character) {
            return self.list.push(TokenKind::Word, run);
        }
        for token in self.language.tokens(source) {
            self.list.push(token.kind, run.start + token.span.start..run.start + token.span.end);
        }
    }
}

fn is_boundary(character: char) -> bool {
    character.is_whitespace() || matches!(character, '(' | '[' | '{' | ')' | ']' | '}')
}
