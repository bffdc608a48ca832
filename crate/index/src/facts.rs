//! What the index knows of one source file. It depends on the file's text and language alone.

use rustc_hash::FxHashSet;
use symbols::signature::signature;
use symbols::{Document, Kind, Listing, Symbol};
use syntax::NodeExt;
use syntax::token::{Token, TokenKind};
use text::{Span, Text, contains};

use crate::rules::{self, Role, Rules};

/// A longer list of parameters is shown by their names alone.
const MAX_PARAMETERS_BYTES: usize = 100;

/// The marks that a `Definition` may have.
pub mod mark {
    pub const FUNCTION: u32 = 1;
    /// An outline shows it without `all`.
    pub const LISTED: u32 = 2;
    /// A callback or a lambda, whose address says little.
    pub const ANONYMOUS: u32 = 4;
    /// It has no body, like an overload or a method of an interface.
    pub const SIGNATURE: u32 = 8;
    pub const PUBLIC: u32 = 16;
    pub const ASYNC: u32 = 32;
    /// A search returns it whole.
    pub const UNIT: u32 = 64;
}

pub struct Definition {
    pub address: String,
    pub kind: Kind,
    pub marks: u32,
    /// The index of the definition around it.
    pub parent: Option<usize>,
    pub span: Span,
    /// Where the comments above it begin.
    pub comment_start: usize,
    /// With the return type, for a function that the map may show.
    pub parameters: String,
}

#[derive(Default)]
pub struct Facts {
    /// In source order.
    pub definitions: Vec<Definition>,
    /// Top-level statements that run, and that no definition covers.
    pub statements: Vec<Span>,
    /// As they are written.
    pub imports: Vec<String>,
    /// The `name_hash` of every name in its code, sorted.
    pub names: Vec<u32>,
}

/// FNV-1a.
pub fn name_hash(name: &str) -> u32 {
    name.bytes().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl Definition {
    pub fn is(&self, mark: u32) -> bool {
        self.marks & mark != 0
    }

    /// The address without its `#n`.
    pub fn path(&self) -> &str {
        let without_digits = self.address.trim_end_matches(|character: char| character.is_ascii_digit());
        without_digits.strip_suffix('#').unwrap_or(&self.address)
    }

    pub fn name(&self) -> &str {
        self.path().rsplit('.').next().unwrap_or_default()
    }
}

impl Facts {
    pub fn of(document: &Document) -> Self {
        let Some(rules) = rules::of_path(&document.path) else { return Self::default() };
        let text = &*document.text;
        let tokens: Vec<Token> = document.language.tokens(text).filter(Token::is_code).collect();
        let words = tokens.iter().filter(|token| token.kind == TokenKind::Word).map(|token| token.text(text));
        let names = words.filter(|word| !word.starts_with(|first: char| first.is_ascii_digit())).map(name_hash);
        let mut names: Vec<u32> = names.collect::<FxHashSet<_>>().into_iter().collect();
        names.sort_unstable();
        let mut facts = Self {
            definitions: definitions(document, rules),
            imports: rules.imports(text, &tokens),
            names,
            ..Self::default()
        };
        for node in document.root().items() {
            let span = document.span(node);
            let is_covered = facts.around(span.start).any(|(_, definition)| contains(&definition.span, &span));
            if !is_covered && !matches!(rules.role(node, text), Role::Inert) {
                facts.statements.push(span);
            }
        }
        facts
    }

    pub fn mentions(&self, name: u32) -> bool {
        self.names.binary_search(&name).is_ok()
    }

    /// The definitions that hold `offset`, innermost first, each with its index.
    pub fn around(&self, offset: usize) -> impl Iterator<Item = (usize, &Definition)> {
        let at = |index: Option<usize>| Some((index?, self.definitions.get(index?)?));
        let last_begun = self.definitions.partition_point(|definition| definition.span.start <= offset).checked_sub(1);
        std::iter::successors(at(last_begun), move |(_, definition)| at(definition.parent))
            .filter(move |(_, definition)| offset < definition.span.end)
    }

    /// The innermost symbol, passing over callbacks that have a named one around them.
    pub fn symbol_at(&self, offset: usize) -> Option<&Definition> {
        let named = self.around(offset).find(|(_, definition)| !definition.is(mark::ANONYMOUS));
        named.or_else(|| self.around(offset).last()).map(|(_, definition)| definition)
    }

    /// Units are numbered: the definitions, then the statements. A comment counts with the code below it.
    pub fn unit_at(&self, offset: usize) -> Option<usize> {
        let next = self.definitions.get(self.definitions.partition_point(|definition| definition.span.start <= offset));
        let offset = next.filter(|next| next.comment_start <= offset).map_or(offset, |next| next.span.start);
        let defined = self.around(offset).find(|(_, definition)| definition.is(mark::UNIT)).map(|(index, _)| index);
        defined.or_else(|| {
            let index = self.statements.partition_point(|statement| statement.end <= offset);
            self.statements.get(index).filter(|it| it.start <= offset).map(|_| self.definitions.len() + index)
        })
    }

    /// The first offset after this one at which `unit_at` may give another answer.
    pub fn next_edge(&self, offset: usize) -> usize {
        let next = self.definitions.get(self.definitions.partition_point(|definition| definition.span.start <= offset));
        let statement = self.statements.get(self.statements.partition_point(|statement| statement.end <= offset));
        let ahead =
            next.map(|it| [it.comment_start, it.span.start]).into_iter().chain(statement.map(|it| [it.start, it.end]));
        let ends = self.around(offset).map(|(_, definition)| definition.span.end);
        ahead.flatten().chain(ends).filter(|&edge| edge > offset).min().unwrap_or(usize::MAX)
    }

    pub fn unit_count(&self) -> usize {
        self.definitions.len() + self.statements.len()
    }

    pub fn unit_span(&self, unit: usize) -> Option<&Span> {
        let statement = || self.statements.get(unit.checked_sub(self.definitions.len())?);
        self.definitions.get(unit).map(|definition| &definition.span).or_else(statement)
    }
}

fn definitions(document: &Document, rules: &dyn Rules) -> Vec<Definition> {
    let mut all: Vec<Definition> = Vec::new();
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut last_function = None;
    for symbol in document.symbols().iter().filter(|symbol| symbol.listing != Listing::Never) {
        while open.pop_if(|(_, end)| *end <= symbol.outer.start || *end < symbol.outer.end).is_some() {}
        // Names that one statement declares have the same span, and are not in one another.
        let parent = open.last().map(|&(index, _)| index).filter(|_| symbol.depth > 0);
        let outer = parent.and_then(|index| all.get(index));
        let is_function = symbol.function.is_some();
        // The function in `const Row = memo(function Inner() {…})` is `Row`.
        let is_wrapped = is_function && symbol.function == last_function;
        last_function = symbol.function.clone();
        let is_anonymous =
            is_wrapped || symbol.path.ends_with("()") || symbol.path.ends_with('>') && symbol.name.is_none();
        let is_listed = symbol.listing == Listing::Always;
        let is_bodiless_member = symbol.is_signature && outer.is_some_and(|outer| outer.kind != Kind::Namespace);
        let is_unit = match outer {
            None => true,
            Some(_) if is_anonymous || is_bodiless_member => false,
            Some(outer) => is_function || symbol.kind == Kind::Class || outer.kind == Kind::Namespace,
        };
        let is_mapped = is_function && is_listed && outer.is_none();
        let head = || document.text.part(symbol.outer.start..symbol.body.as_ref().map_or(0, |body| body.start));
        let marks = [
            (mark::FUNCTION, is_function),
            (mark::LISTED, is_listed),
            (mark::ANONYMOUS, is_anonymous),
            (mark::SIGNATURE, symbol.is_signature),
            (mark::PUBLIC, rules.is_public(&symbol.path, document.part(&symbol.outer))),
            (
                mark::ASYNC,
                is_mapped && document.language.tokens(head()).any(|it| it.text(head()) == "async" && it.depth == 0),
            ),
            (mark::UNIT, is_unit),
        ];
        open.push((all.len(), symbol.outer.end));
        all.push(Definition {
            address: symbol.address(),
            kind: symbol.kind,
            marks: marks.iter().filter(|(_, holds)| *holds).map(|(mark, _)| mark).sum(),
            parent,
            span: symbol.outer.clone(),
            comment_start: symbol.extent.start,
            parameters: if is_mapped { parameters(document, symbol) } else { String::new() },
        });
    }
    all
}

/// From the opening bracket to the body.
fn parameters(document: &Document, symbol: &Symbol) -> String {
    let mut head = symbol.clone();
    head.outer = symbol.function.clone().unwrap_or_default();
    head.outer.start = head.outer.start.max(symbol.name.as_ref().map_or(0, |name| name.end));
    let line = signature(document, &head);
    let mut angles = 0;
    let opening = document.language.tokens(&line).find(|token| {
        angles += i32::from(token.text(&line) == "<") - i32::from(token.text(&line) == ">");
        angles == 0 && token.depth == 0 && token.text(&line) == "("
    });
    let written = opening.map(|opening| line.after(opening.span.start).trim_end_matches("=>").trim_end());
    match written {
        Some(written) if written.len() <= MAX_PARAMETERS_BYTES && !written.ends_with('…') => {
            written.replace("( ", "(").replace(" )", ")")
        }
        _ => {
            let all = symbols::parameters(document, symbol);
            let mut names: Vec<&str> =
                all.iter().filter_map(|it| Some(document.part(it.name.as_ref()?))).take(9).collect();
            if names.len() > 8 || written.is_some_and(|written| names.is_empty() && !written.starts_with("()")) {
                names.truncate(8);
                names.push("…");
            }
            format!("({})", names.join(", "))
        }
    }
}
