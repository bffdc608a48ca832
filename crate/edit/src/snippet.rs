//! Arguments read as code: as tokens, or parsed in a frame that stands for their place.

use symbols::{Document, Symbol};
use syntax::{Language, Node, NodeExt, Token, Tokens, without_quote_style};
use text::{Error, ErrorCode, Result, Span, Text, contains, on_one_line, shorten};

pub struct Snippet {
    pub document: Document,
    /// Where the argument is in the document.
    pub code: Span,
}

impl Snippet {
    /// `frame` has a `$` for the code.
    pub fn framed(path: &str, frame: &str, code: &str) -> Result<Self> {
        Self::read(path, syntax::language::require(path)?, frame, code)
    }

    /// As `framed`, in the language of the document, which its path may not tell.
    pub fn like(document: &Document, frame: &str, code: &str) -> Result<Self> {
        Self::read(&document.path, document.language, frame, code)
    }

    fn read(path: &str, language: &'static Language, frame: &str, code: &str) -> Result<Self> {
        let (before, after) = frame.split_once('$').unwrap_or_default();
        let before = [&language.spec.syntax.prologue, before].concat();
        let text = format!("{before}{code}{after}\n");
        let (path, language) = match syntax::component::is_component(path) {
            true if code.contains("</") || code.contains("/>") => {
                ("frame.tsx", syntax::language::require("frame.tsx")?)
            }
            true => ("frame.ts", syntax::language::require("frame.ts")?),
            false => (path, language),
        };
        let document = Document::parse(path, text.into(), language)?;
        Ok(Self { document, code: before.len()..before.len() + code.len() })
    }

    /// The code among the children of a node of this kind, with its first line at `indent`.
    pub fn parse(document: &Document, kind: &str, indent: &str, code: &str) -> Result<Self> {
        let frame = document.language.spec.editing.frames.get(kind).map_or("$", String::as_str);
        Self::like(document, &frame.replacen('$', &format!("{indent}$"), 1), code)
    }

    pub fn has_error(&self) -> bool {
        self.document.root().has_error()
    }

    /// Whether it parses, and the argument stayed within the frame.
    pub fn is_whole(&self) -> bool {
        let start = self.document.language.spec.syntax.prologue.len();
        let is_unframed = self.document.text.skip_space_back(self.code.start) <= start;
        let items = self.document.root().items().into_iter().filter(|item| item.start_byte() >= start);
        !self.has_error() && (is_unframed || items.count() == 1)
    }

    /// The node that the frame's last token opens, such as a list or a body.
    pub fn frame(&self) -> Option<Node<'_>> {
        let end = self.document.text.skip_space_back(self.code.start);
        self.document.root().descendant_for_byte_range(end.checked_sub(1)?, end)?.parent()
    }

    pub fn items(&self) -> Vec<Node<'_>> {
        self.frame().map(NodeExt::items).unwrap_or_default()
    }

    pub fn source(&self, node: Node) -> &str {
        self.document.source(node)
    }

    /// The outermost symbols of the argument.
    pub fn declared(&self) -> Vec<&Symbol> {
        let inside = || self.document.symbols().iter().filter(|symbol| contains(&self.code, &symbol.node));
        let top = inside().map(|symbol| symbol.depth).min();
        inside().filter(|symbol| Some(symbol.depth) == top).collect()
    }
}

/// Questions about a piece of code that stands in no file. Each costs a parse.
pub trait Fragments {
    fn all_tokens<'a>(&self, code: &'a str) -> Tokens<'a>;

    fn code_tokens<'a>(&self, code: &'a str) -> impl Iterator<Item = Token> + use<'a, Self> {
        self.all_tokens(code).filter(Token::is_code)
    }

    /// The text of each token but the comments.
    fn words<'a>(&self, code: &'a str) -> Vec<&'a str> {
        self.code_tokens(code).map(|token| token.text(code)).collect()
    }

    /// Whether the two differ in layout alone.
    fn is_same_code(&self, a: &str, b: &str) -> bool {
        let plain = |code| self.words(code).into_iter().map(without_quote_style);
        a == b || plain(a).eq(plain(b))
    }

    /// Where the code ends, before any comments that follow it.
    fn code_end(&self, code: &str) -> usize {
        self.code_tokens(code).last().map_or(0, |token| token.span.end)
    }

    /// `code` without a `;` or `,` that ends it.
    fn without_separator(&self, code: &str) -> String {
        let end = self.code_end(code);
        format!("{}{}", code.before(end).strip_suffix([';', ',']).unwrap_or(code.before(end)), code.after(end))
    }

    /// `code` without the keyword that it may begin with.
    fn without_keyword<'a>(&self, code: &'a str, keyword: &str) -> &'a str {
        let first = self.code_tokens(code).next().filter(|token| token.text(code) == keyword);
        first.map_or(code, |token| code.after(token.span.end).trim_start())
    }

    /// Whether other code can follow it on its first line.
    fn fits_inline(&self, code: &str) -> bool {
        let runs_on = |token: Token| !token.is_code() && !token.text(code).ends_with("*/");
        !code.trim().is_multiline() && !self.all_tokens(code).any(runs_on)
    }

    /// The parts between its outermost commas. Those of type arguments do not count.
    fn split_at_commas<'a>(&self, code: &'a str) -> Vec<&'a str> {
        let (mut parts, mut start, mut open) = (Vec::new(), 0, 0);
        for token in self.code_tokens(code).filter(|token| token.depth == 0) {
            match token.text(code) {
                "," if open == 0 => {
                    parts.push(code.part(std::mem::replace(&mut start, token.span.end)..token.span.start))
                }
                "<" => open += 1,
                word if word.bytes().all(|byte| byte == b'>') => open -= word.len().min(open),
                _ => {}
            }
        }
        parts.into_iter().chain([code.after(start)]).map(str::trim).filter(|part| !part.is_empty()).collect()
    }
}

impl Fragments for Language {
    fn all_tokens<'a>(&self, code: &'a str) -> Tokens<'a> {
        self.tokens(code)
    }
}

/// The name or keyword with which the code begins.
pub fn first_word(code: &str) -> &str {
    code.trim_start().split(|character| !syntax::token::is_word_character(character)).next().unwrap_or_default()
}

/// An argument is not the code that it must be. `wanted` completes "… is not".
pub fn malformed(code: &str, wanted: &str) -> Error {
    let quoted = shorten(&on_one_line(code), 80);
    ErrorCode::SyntaxError.error(format!("`{quoted}` is not {wanted}. Correct it and try again."))
}
