//! A file's symbols, imports and names from oxc or ruff, which read many times faster than tree-sitter.
//!
//! The index needs no tree, so it takes this way where it can. These rules repeat those of `symbols.scm` and the
//! extensions, and the index's tests hold the two equal on real code.

mod ecma;
mod python;

use rustc_hash::FxHashMap;
use syntax::component::Component;
use syntax::{Language, comments};
use text::{Span, Text};

use crate::{Kind, Listing, Symbol, Symbols};

/// What stands before a function's body.
#[derive(Clone, Default)]
pub struct Head {
    pub is_async: bool,
    /// From the bracket that opens the parameters. Empty for `x => x` and a lambda.
    pub span: Span,
    /// The parameters that have a plain name.
    pub names: Vec<Span>,
}

pub struct Statement {
    pub span: Span,
    /// Where a keyword such as `export` would be.
    pub keywords_at: usize,
    /// It has no code to find, like an import.
    pub is_inert: bool,
}

pub struct Skim<'t> {
    pub text: &'t str,
    /// With what an index reads of them. Only the start of an `extent` is known, and no `name`.
    pub symbols: Symbols,
    /// Of the top-level functions, by where `Symbol::function` starts.
    pub heads: FxHashMap<usize, Head>,
    /// At the top level, with any decorators.
    pub statements: Vec<Statement>,
    /// Each source without its quotes, and in Python the name that is taken from it.
    pub imports: Vec<(&'t str, &'t str)>,
    /// Each name in the code, as often as it stands there.
    pub names: Vec<&'t str>,
    pub comments: Vec<Span>,
}

impl<'t> Skim<'t> {
    /// None for another language, and for code that is broken or may be nested too deeply: those need a tree.
    pub fn of(path: &str, text: &'t str, language: &'static Language) -> Option<Self> {
        let read = match language.spec.symbols.extension.as_str() {
            "ecma" if Component::of(path, text).is_none() => ecma::read,
            "python" => python::read,
            _ => return None,
        };
        (!syntax::limits::looks_deep(text)).then_some(())?;
        Some(read(path, Notes { text, ..Notes::default() })?.finish(language))
    }
}

/// What a reader has found so far.
#[derive(Default)]
struct Notes<'t> {
    text: &'t str,
    symbols: Vec<Symbol>,
    /// The symbols that the reader is in, as places in `symbols`.
    owners: Vec<usize>,
    heads: FxHashMap<usize, Head>,
    statements: Vec<Statement>,
    imports: Vec<(&'t str, &'t str)>,
    names: Vec<&'t str>,
    comments: Vec<Span>,
}

impl<'t> Notes<'t> {
    fn owner(&self) -> Option<&Symbol> {
        self.symbols.get(*self.owners.last()?)
    }

    fn is_in_function(&self) -> bool {
        self.owner().is_some_and(|owner| owner.function.is_some())
    }

    /// A symbol of the present owner, yet to be added.
    fn symbol(&self, segment: &str, kind: Kind, node: Span) -> Symbol {
        let mut symbol = Symbol::inside(self.owner(), segment, kind, node);
        symbol.function = kind.is_function().then(|| symbol.node.clone());
        symbol
    }

    /// Adds the symbol as the owner of what comes next.
    fn open(&mut self, symbol: Symbol) {
        self.owners.push(self.symbols.len());
        self.symbols.push(symbol);
    }

    fn finish(self, language: &Language) -> Skim<'t> {
        let Self { text, mut symbols, heads, statements, imports, names, comments, .. } = self;
        for symbol in symbols.iter_mut().filter(|symbol| symbol.listing != Listing::Never) {
            let comment_at = |offset| comments::holding(&comments, offset);
            let has_comment = text.skip_space_back(symbol.outer.start).checked_sub(1).and_then(comment_at).is_some();
            symbol.extent = match has_comment {
                true => comments::attach(text, Some(language), &symbol.outer, comment_at),
                false => symbol.outer.clone(),
            };
        }
        Skim { text, symbols: Symbols::numbered(symbols), heads, statements, imports, names, comments }
    }
}
