//! `set_body` with the whole function is `replace`: nobody wants a function whose body only declares itself.

use symbols::{Document, Symbol};
use syntax::without_quote_style;
use text::{Span, Text};

use crate::declaration::outer_node;
use crate::{Snippet, block};

pub struct WholeFunction {
    pub code: String,
    pub changes_signature: bool,
}

fn is_unnamed(code: &str) -> bool {
    let code = code.trim().trim_end_matches(';');
    code.ends_with('}') && ["(", "async ", "async(", "function"].iter().any(|start| code.starts_with(start))
}

/// Spares most bodies a parse.
pub fn may_be(address: &str, code: &str) -> bool {
    let mut words = address.rsplit(|it: char| !it.is_alphanumeric());
    let name = words.find(|word| word.parse::<usize>().is_err() && !word.is_empty());
    // A constructor's code need not hold the word.
    name.is_some_and(|name| name == "constructor" || code.contains(name)) || is_unnamed(code)
}

fn words(document: &Document, span: Span) -> Vec<String> {
    let tokens = document.tokens(&span).filter(|token| token.is_code());
    tokens.map(|token| without_quote_style(token.text(&document.text)).to_string()).filter(|word| word != ",").collect()
}

/// The words before the name, and those from there to the body.
fn head(document: &Document, symbol: &Symbol) -> Option<[Vec<String>; 2]> {
    let name = symbol.name.as_ref()?.start;
    Some([symbol.outer.start..name, name..symbol.body.as_ref()?.start].map(|span| words(document, span)))
}

fn declaring(document: &Document, symbol: &Symbol, code: &str) -> Option<WholeFunction> {
    let kind = outer_node(document, symbol).ok()?.parent().map_or("", |it| it.kind());
    let indent = document.text.indent_at(symbol.outer.start);
    let snippet = Snippet::parse(document, kind, indent, &block::fit(document, code, indent).ok()?).ok()?;
    let [new] = snippet.declared()[..] else { return None };
    let own = &snippet.document;
    let has_code = |span: Span| own.tokens(&span).any(|it| it.is_code() && !matches!(it.text(&own.text), ";" | ","));
    let is_alone = !has_code(snippet.code.start..new.outer.start) && !has_code(new.outer.end..snippet.code.end);
    let is_same_name = own.part(new.name.as_ref()?) == document.part(symbol.name.as_ref()?);
    let is_function = new.function.is_some() && new.body.is_some() && !snippet.has_error();
    (is_alone && is_same_name && is_function).then_some(())?;
    let ([old_lead, old_rest], [new_lead, new_rest]) = (head(document, symbol)?, head(own, new)?);
    if !new_lead.iter().all(|word| old_lead.contains(word)) {
        return Some(WholeFunction { code: code.to_owned(), changes_signature: true });
    }
    // A modifier that is only left out, such as `pub`, stays.
    let comments = own.part(&(snippet.code.start..new.outer.start));
    let lead = document.part(&(symbol.outer.start..symbol.name.as_ref()?.start));
    let rest = own.part(&(new.name.as_ref()?.start..snippet.code.end));
    Some(WholeFunction { code: format!("{indent}{comments}{lead}{rest}"), changes_signature: old_rest != new_rest })
}

pub fn read(document: &Document, symbol: &Symbol, code: &str) -> Option<WholeFunction> {
    let function = symbol.function.as_ref().filter(|_| symbol.body.is_some())?;
    declaring(document, symbol, code).or_else(|| {
        // With other parameters it may be a function that the old one is to return.
        let binding = symbol.binding.and(Some(document.part(&(symbol.outer.start..function.start))))?;
        let named = is_unnamed(code).then(|| format!("{binding}{}", code.trim()))?;
        declaring(document, symbol, &named).filter(|whole| !whole.changes_signature)
    })
}
