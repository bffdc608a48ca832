//! Arguments read as code: as tokens, or parsed in a frame that stands for their place.

use symbols::Document;
use syntax::NodeExt;
use syntax::javascript::{Dialect, TYPESCRIPT};
use syntax::language::Language;
use syntax::token::Token;
use text::error::{Error, ErrorCode, Result};
use text::{Span, Text, on_one_line, shorten};
use tree_sitter::{Node, Tree};

pub struct Snippet {
    pub text: String,
    /// Where the argument is in `text`.
    pub code: Span,
    tree: Tree,
}

impl Snippet {
    pub fn parse(dialect: Dialect, before: &str, code: &str, after: &str) -> Result<Self> {
        let text = format!("{before}{code}\n{after}");
        let tree = syntax::parse(&dialect.grammar()?, text.as_bytes(), None)?;
        Ok(Self { text, code: before.len()..before.len() + code.len(), tree })
    }

    pub fn has_error(&self) -> bool {
        self.tree.root_node().has_error()
    }

    /// Whether it parses, and the argument stayed within the frame's one statement.
    pub fn is_whole(&self) -> bool {
        !self.has_error() && self.tree.root_node().items().len() == 1
    }

    /// The node that the frame's last token opens, such as a list or a body.
    pub fn frame(&self) -> Option<Node<'_>> {
        let end = self.text.skip_space_back(self.code.start);
        self.tree.root_node().descendant_for_byte_range(end.checked_sub(1)?, end)?.parent()
    }

    pub fn items(&self) -> Vec<Node<'_>> {
        self.frame().map(NodeExt::items).unwrap_or_default()
    }

    pub fn source(&self, node: Node) -> &str {
        node.text(&self.text)
    }
}

pub fn code_tokens(code: &str) -> impl Iterator<Item = Token> {
    syntax::javascript::tokens(code).filter(Token::is_code)
}

/// The text of each token but the comments.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code_tokens(code).map(|token| token.text(code))
}

/// Whether two pieces of code differ in layout alone.
pub fn is_same_code(a: &str, b: &str) -> bool {
    let plain = syntax::token::without_quote_style;
    words(a).map(plain).eq(words(b).map(plain))
}

/// Where the code ends, before any comments that follow it.
pub fn code_end(code: &str) -> usize {
    code_tokens(code).last().map_or(0, |token| token.span.end)
}

/// `code` without a `;` or `,` that ends it.
pub fn without_separator(code: &str) -> String {
    let end = code_end(code);
    format!("{}{}", code.before(end).strip_suffix([';', ',']).unwrap_or(code.before(end)), code.after(end))
}

/// Whether other code can follow it on its first line.
pub fn fits_inline(code: &str) -> bool {
    !code.trim().is_multiline() && !syntax::javascript::tokens(code).any(|token| token.text(code).starts_with("//"))
}

/// `code` without the keyword that it may begin with.
pub fn without_keyword<'a>(code: &'a str, keyword: &str) -> &'a str {
    let first = code_tokens(code).next().filter(|token| token.text(code) == keyword);
    first.map_or(code, |token| code.after(token.span.end).trim_start())
}

/// An argument is not the code that it must be. `wanted` completes "… is not".
pub fn malformed(code: &str, wanted: &str) -> Error {
    let quoted = shorten(&on_one_line(code), 80);
    ErrorCode::SyntaxError.error(format!("`{quoted}` is not {wanted}. Correct it and try again."))
}

pub fn dialect(document: &Document) -> Dialect {
    Dialect::of_path(&document.path)
}
