//! From a file's symbols to the definitions that the index keeps.

use symbols::skim::{Head, Skim};
use symbols::{Document, Kind, Listing, Symbol};
use syntax::Language;
use syntax::spec::Capitals;
use text::{Span, Text, contains};

use super::{Definition, Parameters, mark};

/// What only the parser knows of a symbol's beginning.
pub trait Heads {
    /// The head of a top-level function, and the comments in it.
    fn head(&self, function: &Symbol) -> (Head, Vec<Span>);
    /// Where keywords such as `export` and `pub` begin.
    fn keywords_at(&self, symbol: &Symbol) -> usize;
}

/// The names of a pattern, or of `a = 1, b = 2`, share the keywords of their statement.
fn shares_keywords(symbol: &Symbol) -> bool {
    symbol.depth == 0 && symbol.is_a(Kind::Variable)
}

fn is_decorated_class(text: &str, symbol: &Symbol) -> bool {
    symbol.depth == 0 && symbol.kind == Kind::Class && text.after(symbol.outer.start).starts_with('@')
}

impl Heads for Skim<'_> {
    fn head(&self, function: &Symbol) -> (Head, Vec<Span>) {
        let head = function.function.as_ref().and_then(|it| self.heads.get(&it.start)).cloned().unwrap_or_default();
        let later = self.comments.iter().skip(self.comments.partition_point(|it| it.start < head.span.start));
        let comments = later.take_while(|comment| contains(&head.span, comment)).cloned().collect();
        (head, comments)
    }

    fn keywords_at(&self, symbol: &Symbol) -> usize {
        let statement = || self.statements.get(self.statements.partition_point(|it| it.span.end <= symbol.outer.start));
        let is_elsewhere = shares_keywords(symbol) || is_decorated_class(self.text, symbol);
        is_elsewhere.then(statement).flatten().map_or(symbol.outer.start, |it| it.keywords_at)
    }
}

impl Heads for Document {
    fn head(&self, symbol: &Symbol) -> (Head, Vec<Span>) {
        let (text, function) = (&*self.text, symbol.function.clone().unwrap_or_default());
        let start = function.start.max(symbol.name.as_ref().map_or(0, |name| name.end));
        let end = symbol.body.as_ref().map_or(function.end, |body| body.start);
        // Type parameters may hold brackets of their own.
        let (mut is_async, mut angles, mut opening, mut comments) = (false, 0, None, Vec::new());
        for token in self.tokens(&(symbol.outer.start..end)).filter(|token| token.span.start < end) {
            is_async |=
                token.text(text) == "async" && opening.is_none() && token.span.start < start.max(function.start + 1);
            if token.span.start >= start && opening.is_none() {
                angles += i32::from(token.text(text) == "<") - i32::from(token.text(text) == ">");
                opening = (angles == 0 && token.text(text) == "(").then_some(token.span.start);
            }
            comments.extend((opening.is_some() && !token.is_code()).then_some(token.span));
        }
        let names = symbols::parameters(self, symbol).into_iter().filter_map(|parameter| parameter.name).collect();
        (Head { is_async, span: opening.map_or(0..0, |opening| opening..end), names }, comments)
    }

    fn keywords_at(&self, symbol: &Symbol) -> usize {
        match self.language.spec.editing.decorators.on_any || is_decorated_class(&self.text, symbol) {
            true => symbols::decorators(self, symbol).pop().map(|last| last.end),
            false if shares_keywords(symbol) => {
                self.root().first_child_for_byte(symbol.outer.start).map(|it| it.start_byte())
            }
            false => None,
        }
        .unwrap_or(symbol.outer.start)
    }
}

fn is_public(text: &str, language: &Language, symbol: &Symbol, heads: &dyn Heads) -> bool {
    let spec = &language.spec.search;
    match spec.capitals {
        Capitals::Nothing => {
            let code = text.after(heads.keywords_at(symbol)).trim_start();
            spec.public_prefixes.iter().any(|start| code.starts_with(start))
        }
        Capitals::Public => symbol.path.starts_with(char::is_uppercase) && symbol.path.len() > 1,
        Capitals::Exported => text::last_name(&symbol.path).starts_with(char::is_uppercase),
    }
}

pub fn definitions(text: &str, language: &Language, symbols: &[Symbol], heads: &dyn Heads) -> Vec<Definition> {
    let mut all: Vec<Definition> = Vec::new();
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut last_function = None;
    for symbol in symbols.iter().filter(|symbol| symbol.listing != Listing::Never && symbol.extends.is_none()) {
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
        let head = (is_function && is_listed && outer.is_none()).then(|| heads.head(symbol));
        let marks = [
            (mark::FUNCTION, is_function),
            (mark::LISTED, is_listed),
            (mark::ANONYMOUS, is_anonymous),
            (mark::SIGNATURE, symbol.is_signature),
            (mark::PUBLIC, is_public(text, language, symbol, heads)),
            (mark::ASYNC, head.as_ref().is_some_and(|(head, _)| head.is_async)),
            (mark::UNIT, is_unit),
            (mark::NUMBERED, symbol.numbered),
        ];
        open.push((all.len(), symbol.outer.end));
        all.push(Definition {
            address: if symbol.numbered { symbol.address().into() } else { Box::from(&*symbol.path) },
            kind: symbol.kind,
            marks: marks.iter().filter(|(_, holds)| *holds).map(|(mark, _)| mark).sum(),
            parent,
            span: symbol.outer.clone(),
            comment_start: symbol.extent.start,
            parameters: head.map_or(Parameters::NONE, |(head, comments)| Parameters::of(text, &head, &comments)),
        });
    }
    all
}
