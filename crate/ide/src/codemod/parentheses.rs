//! Which expressions need parentheses in their new place. The new code is parsed, and each that is no longer one
//! node gets them, so no table of any language's operators is needed.

use symbols::Document;
use syntax::structural::takes_parentheses;
use syntax::{Language, NodeExt, TokenKind};
use text::{Span, Text};

/// Whether the code is a name, a call or the like, which no operator around it can take apart.
pub fn is_closed(language: &Language, code: &str) -> bool {
    let (mut last_was_word, mut tokens) = (false, language.tokens(code).filter(|it| it.is_code() && it.depth == 0));
    !code.starts_with(|first: char| first.is_ascii_digit() || first == '{')
        && tokens.all(|token| {
            let is_word = token.kind == TokenKind::Word;
            let follows_word = std::mem::replace(&mut last_was_word, is_word);
            !(is_word && follows_word)
                && (token.kind != TokenKind::Punctuation || matches!(token.text(code), "." | "::"))
        })
}

/// Whether brackets and commas stand on both sides of it.
pub fn is_set_apart(text: &str, span: &Span) -> bool {
    text.before(span.start).trim_end().ends_with(['(', '[', ','])
        && text.after(span.end).trim_start().starts_with([')', ']', ','])
}

/// What JavaScript reads otherwise than its grammar here does: some operators side by side, and a `{` that opens a block.
fn is_misread(document: &Document, node: syntax::Node) -> bool {
    let operator = |node: syntax::Node| node.field("operator").map(|it| document.source(it));
    let (own, outer) = (operator(node), node.parent().and_then(operator));
    let opens_body = |it: syntax::Node| {
        it.kind() == "expression_statement"
            || it.parent().is_some_and(|outer| outer.kind() == "arrow_function" && outer.field("body") == Some(it))
    };
    let is_block_like = node.kind() == "object"
        && node.ancestors().take_while(|it| it.start_byte() == node.start_byte()).any(opens_body);
    workspace::paths::is_script(&document.path)
        && (is_block_like
            || matches!((own, outer), (Some("??"), Some("||" | "&&")) | (Some("||" | "&&"), Some("??")))
            || outer == Some("**") && node.kind() == "unary_expression")
}

/// Whether the code in the span is not read as one thing.
pub fn is_torn(document: &Document, span: &Span, was_block: bool) -> bool {
    let is_in_literal = |token: syntax::Token| {
        matches!(token.kind, TokenKind::Literal | TokenKind::Comment) && token.span.start < span.start
    };
    if document.tokens(&(span.start..span.start + 1)).any(is_in_literal) {
        return false;
    }
    let Ok(node) = document.node_at(span) else { return true };
    // A statement's `;` is left where it was.
    let own = document.span(node);
    let is_one =
        own.start == span.start && matches!(document.part(&(span.end..own.end)), "" | ";") && own.end >= span.end;
    !is_one || node.is_error() || !was_block && document.language.is_block(node) || is_misread(document, node)
}

/// Several items of a list are not meant as one expression.
pub fn can_be_mended(language: &Language, code: &str) -> bool {
    !language.tokens(code).any(|it| it.depth == 0 && matches!(it.text(code), "," | ";"))
        && takes_parentheses(language, code)
}
