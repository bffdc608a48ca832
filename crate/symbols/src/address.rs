//! From an address, or a tail of one, to a symbol. It never guesses.

use syntax::{NodeExt, without_quote_style};
use text::names::{self, split_ordinal};
use text::{Error, ErrorCode, Result, Span, Text, on_one_line, prefer, shorten};

use super::{Kind, Listing, Symbol};
use crate::Document;

const CANDIDATES_IN_MESSAGE: usize = 40;

/// A symbol, and the overloads that its plain address also stands for.
#[derive(Clone)]
pub struct Found {
    pub symbol: Symbol,
    /// The rest of the overload set, in source order. Empty when `#n` picked one.
    pub overloads: Vec<Symbol>,
}

impl Found {
    /// The overloads, then the symbol.
    pub fn all(&self) -> impl Iterator<Item = &Symbol> {
        self.overloads.iter().chain([&self.symbol])
    }

    /// From the first overload's comments to the end of the symbol.
    pub fn extent(&self) -> Span {
        self.overloads.first().unwrap_or(&self.symbol).extent.start..self.symbol.extent.end
    }
}

/// A title or key as an address writes it: in double quotes, on one line.
pub fn quote(literal: &str) -> String {
    let content = match literal.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')) {
        Some(template) => template.replace("\\`", "`"),
        None => without_quote_style(literal).after(1).to_owned(),
    };
    let content = if content.is_multiline() { on_one_line(&content) } else { content };
    format!("\"{}\"", content.replace('"', "\\\""))
}

/// The form in which two spellings of an address are equal: quotes and the space around them
/// do not count, nor does the dot before a bracket.
fn loose(address: &str) -> String {
    let unquoted: String = address.chars().filter(|character| !matches!(character, '"' | '\'' | '`' | '\\')).collect();
    unquoted.replace("( ", "(").replace(" )", ")").replace(".[", "[")
}

fn is_tail(path: &str, tail: &str) -> bool {
    let in_a_title = |head: &str| head.matches('"').count().saturating_sub(head.matches("\\\"").count()) % 2 == 1;
    path.strip_suffix(tail).is_some_and(|head| (head.ends_with('.') || tail.starts_with('[')) && !in_a_title(head))
}

fn matching<'a>(symbols: &'a [Symbol], address: &str, target: Option<Kind>) -> Vec<&'a Symbol> {
    let (path, ordinal) = split_ordinal(address);
    let eligible =
        |symbol: &&Symbol| target.is_none_or(|kind| symbol.is_a(kind)) && ordinal.is_none_or(|n| symbol.ordinal == n);
    let wanted = loose(path);
    let is_plain = |path: &str| !path.contains(['"', '[']);
    let rules: [&dyn Fn(&str) -> bool; 4] = [
        &|known| known == path,
        &|known| !is_plain(known) && loose(known) == wanted,
        &|known| is_tail(known, path),
        &|known| {
            !is_plain(known)
                && (is_tail(known, &wanted) || (!is_plain(path) || path != wanted) && is_tail(&loose(known), &wanted))
        },
    ];
    let by_rule = |rule: &&dyn Fn(&str) -> bool| {
        symbols.iter().filter(eligible).filter(|symbol| rule(&symbol.path)).collect::<Vec<_>>()
    };
    let mut found = rules.iter().map(by_rule).find(|found| !found.is_empty()).unwrap_or_default();
    // A local that no outline shows does not make a shown symbol ambiguous.
    prefer(&mut found, |symbol| symbol.listing != Listing::Never);
    // Nor does a constructor that has the name of its class.
    let classes: Vec<&str> = found.iter().filter(|it| it.function.is_none()).map(|it| &*it.path).collect();
    found.retain(|it| it.kind != Kind::Constructor || !classes.contains(&split_last(&it.path).0));
    found
}

fn split_last(path: &str) -> (&str, &str) {
    path.rsplit_once('.').unwrap_or(("", path))
}

/// The symbols that an address names by way of the one around them: a member after the address of its block, a
/// constructor by that word or by `target`, and the accessor of a property.
fn through_parent<'a>(document: &'a Document, address: &str, target: Option<Kind>) -> Vec<&'a Symbol> {
    let (symbols, (path, ordinal)) = (document.symbols(), split_ordinal(address));
    let children =
        |parent: &str, target| matching(symbols, parent, target).into_iter().flat_map(|it| symbols.children(it));
    let (parent, name) = split_last(path);
    let mut found: Vec<&Symbol> = match target {
        _ if name == Kind::Constructor.name() => {
            children(parent, None).filter(|it| it.kind == Kind::Constructor).collect()
        }
        Some(kind @ (Kind::Getter | Kind::Setter)) => {
            children(path, Some(Kind::Property)).filter(|it| it.kind == kind && it.name.is_none()).collect()
        }
        _ => {
            let blocks = matching(symbols, parent, None).into_iter().filter(|it| it.extends.is_some());
            blocks.flat_map(|block| symbols.children(block)).filter(|it| split_last(&it.path).1 == name).collect()
        }
    };
    found.retain(|it| target.is_none_or(|kind| it.is_a(kind)) && ordinal.is_none_or(|n| it.ordinal == n));
    found
}

fn as_overload_set(found: &[&Symbol]) -> Option<Found> {
    let (last, rest) = found.split_last()?;
    let overloads = rest.iter().map(|&symbol| symbol.clone());
    rest.iter()
        .all(|symbol| symbol.is_overload_of(last))
        .then(|| Found { symbol: (*last).clone(), overloads: overloads.collect() })
}

/// `fits` says which symbols the caller can use. It settles a tie between symbols that have
/// the very same address, such as an interface and a function, and no other is suggested.
pub fn resolve(
    document: &Document,
    address: &str,
    target: Option<Kind>,
    fits: impl Fn(&Symbol) -> bool,
) -> Result<Found> {
    let address = address.trim();
    let in_other_notation = || names::dotted_forms(address).iter().find_map(|form| find(document, form, target, &fits));
    find(document, address, target, &fits)
        .or_else(in_other_notation)
        .unwrap_or_else(|| Err(not_found(document, address, target, &fits)))
}

/// None if nothing has the address.
fn find(
    document: &Document,
    address: &str,
    target: Option<Kind>,
    fits: &dyn Fn(&Symbol) -> bool,
) -> Option<Result<Found>> {
    let symbols = document.symbols();
    let mut found = matching(symbols, address, target);
    if found.is_empty() && target == Some(Kind::Constructor) {
        let (class, ordinal) = split_ordinal(address);
        let suffix = ordinal.map(|n| format!("#{n}")).unwrap_or_default();
        found = matching(symbols, &format!("{class}.{}{suffix}", document.language.spec.symbols.constructor), target);
    }
    let sigils = &document.language.spec.symbols.sigils;
    let marks = document.language.spec.symbols.path_marks.iter();
    let (path, ordinal) = split_ordinal(address);
    let bare = marks.fold(path.replace(|mark| sigils.contains(mark), ""), |path, mark| path.replace(mark, "."));
    let bare = ordinal.map_or(bare.clone(), |n| format!("{bare}#{n}"));
    let address = if found.is_empty() { &bare } else { address };
    if found.is_empty() {
        found = matching(symbols, address, target);
        // A field is not named with such a mark.
        if found.iter().all(|symbol| found.first().is_some_and(|first| first.path == symbol.path)) {
            prefer(&mut found, |symbol| symbol.kind != Kind::Property);
        }
    }
    if found.is_empty() {
        found = through_parent(document, address, target);
    }
    if found.is_empty() {
        found = aliased(document, address);
        found.retain(|symbol| target.is_none_or(|kind| symbol.is_a(kind)));
    }
    let parameters = if found.is_empty() { parameters_named(document, address, target) } else { Vec::new() };
    found.extend(&parameters);
    if found.iter().all(|symbol| found.first().is_some_and(|first| first.path == symbol.path)) {
        prefer(&mut found, |symbol| fits(symbol));
    }
    if let Some(&definition) = found.iter().find(|symbol| !symbol.is_signature) {
        found.retain(|symbol| !symbol.is_prototype_of(definition));
    }
    (!found.is_empty()).then(|| as_overload_set(&found).ok_or_else(|| ambiguous(document, address, &found)))
}

/// The symbols of the top-level statements that `symbols.scm` gives this other address.
fn aliased<'a>(document: &'a Document, address: &str) -> Vec<&'a Symbol> {
    let query = document.query_capturing("symbols", "alias");
    let matches = document.root().items().into_iter().flat_map(|statement| query.matches_at(statement, &document.text));
    let named = matches.filter(|found| found.property("address") == Some(address));
    let starts: Vec<usize> = named.filter_map(|found| Some(found.get("alias")?.start_byte())).collect();
    document.symbols().iter().filter(|it| it.depth == 0 && starts.binary_search(&it.outer.start).is_ok()).collect()
}

fn parameters_named(document: &Document, address: &str, target: Option<Kind>) -> Vec<Symbol> {
    let symbols = document.symbols();
    let (functions, name) = match address.rsplit_once('.') {
        _ if target.is_some_and(|kind| kind != Kind::Parameter) => return Vec::new(),
        Some((function, name)) => {
            let mut functions = matching(symbols, function, Some(Kind::Function));
            if functions.is_empty() {
                functions =
                    matching(symbols, &format!("{function}.{}", document.language.spec.symbols.constructor), None);
            }
            prefer(&mut functions, |function| !function.is_signature);
            (functions, name)
        }
        None if target.is_some() => (symbols.iter().filter(|symbol| symbol.function.is_some()).collect(), address),
        None => return Vec::new(),
    };
    let parameters = functions.into_iter().flat_map(|function| crate::parameters(document, function));
    let mut named: Vec<Symbol> = parameters.filter(|parameter| is_tail(&parameter.path, name)).collect();
    named.dedup_by_key(|parameter| parameter.node.clone());
    named
}

fn listed(entries: Vec<String>) -> String {
    let more = entries.len().saturating_sub(CANDIDATES_IN_MESSAGE);
    let shown: Vec<_> = entries.iter().take(CANDIDATES_IN_MESSAGE).map(|entry| shorten(entry, 160)).collect();
    if more == 0 { shown.join(", ") } else { format!("{}, and {more} more (see outline)", shown.join(", ")) }
}

pub fn ambiguous(document: &Document, address: &str, found: &[&Symbol]) -> Error {
    let describe = |symbol: &&Symbol| {
        format!("{} ({}, line {})", symbol.address(), symbol.kind.name(), document.lines().line_of(symbol.outer.start))
    };
    let message = format!(
        "`{}` matches {} symbols: {}. Give one of these addresses, or a `target`.",
        shorten(address, 160),
        found.len(),
        listed(found.iter().map(describe).collect())
    );
    let candidates = found.iter().map(|symbol| symbol.address()).collect();
    ErrorCode::AmbiguousSymbol.error(message).with(|details| details.candidates = Some(candidates))
}

fn not_found(document: &Document, address: &str, target: Option<Kind>, fits: &dyn Fn(&Symbol) -> bool) -> Error {
    const MAX_CANDIDATES: usize = 200;
    let symbols = document.symbols();
    let is_usable = |it: &&Symbol| it.listing != Listing::Never && target.is_none_or(|kind| it.is_a(kind)) && fits(it);
    let rank = |symbol: &Symbol| (names::likeness(split_ordinal(address).0, &symbol.path), symbol.address());
    let mut ranked: Vec<(f64, String)> = symbols.iter().filter(is_usable).map(rank).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let kind = target.map_or("symbol", Kind::name);
    let mut message = format!("There is no {kind} `{}`.", shorten(address, 160));
    if let Some(other) = matching(symbols, address, None).first() {
        message +=
            &format!(" `{}` is of kind {}: change `target`, or leave it out.", other.address(), other.kind.name());
    }
    if let Some(start) = document.unreadable_from() {
        message += &format!(" An unclosed string at line {} hides the code after it.", document.lines().line_of(start));
    }
    message += &format!(" {}", names::suggestion(&ranked));
    let candidates = ranked.into_iter().take(MAX_CANDIDATES).map(|(_, address)| address).collect();
    ErrorCode::SymbolNotFound.error(message).with(|details| details.candidates = Some(candidates))
}
