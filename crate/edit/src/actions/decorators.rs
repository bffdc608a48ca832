//! `add_decorator` and `remove_decorator`.

use symbols::Kind;
use syntax::Token;
use text::{ErrorCode, Result, Span, Text, last_name, on_one_line, shorten};

use crate::declaration::lacks;
use crate::{ANY, Action, Change, Fragments, Replacement, Shape, SymbolAction, Target, block, given, lines};

const DECORATED: &[Kind] = &[Kind::Class, Kind::Function, Kind::Property, Kind::Parameter];

pub static ACTIONS: &[Action] = &[
    SymbolAction::new(DECORATED, add_decorator).named("add_decorator"),
    SymbolAction::new(DECORATED, remove_decorator).overwriting().named("remove_decorator"),
];
/// The same, where every kind of declaration may be decorated.
pub static ON_ANY: &[Action] = &[
    SymbolAction::new(ANY, add_decorator).named("add_decorator"),
    SymbolAction::new(ANY, remove_decorator).overwriting().named("remove_decorator"),
];
pub const REMOVE_DECORATORS: SymbolAction = SymbolAction::new(DECORATED, remove_decorators).overwriting();

pub(crate) fn before_definition(target: &Target) -> Result<usize> {
    if target.document.language.spec.editing.decorators.on_any {
        return Ok(target.symbol.outer.start);
    }
    let why = "cannot have a decorator. The action takes: a class, or a function or method with a block.";
    super::body::block_of(target).map(|_| target.symbol.outer.start).ok_or_else(|| target.unsupported(why))
}

/// Where the target's first decorator would go, and the ones that it has.
fn decorators_of(target: &Target) -> Result<(usize, Vec<Span>)> {
    let (start, mut decorated) = ((target.hooks.first_decorator)(target)?, target.symbol.clone());
    // Those of a class that is a value follow its name.
    decorated.name.take_if(|name| name.start < start);
    Ok((start, symbols::decorators(target.document, &decorated)))
}

fn mark(target: &Target) -> &'static str {
    target.document.language.spec.editing.decorators.mark.as_deref().unwrap_or_default()
}

/// The operation's decorator, with its mark.
fn wanted(target: &Target) -> Result<String> {
    let (operation, mark) = (target.operation, mark(target));
    let code = given(&operation.new_code).filter(|_| given(&operation.value).is_none());
    let code = code.map_or_else(|| operation.value("the decorator, such as `Cached(60)`"), |code| Ok(code.trim()))?;
    let (language, close) = (target.document.language, &target.document.language.spec.editing.decorators.close);
    let bare = code.strip_prefix(mark).map_or(code, |rest| rest.strip_suffix(close).unwrap_or(rest));
    Ok(format!("{mark}{}{close}", language.without_separator(bare.trim_start_matches(mark).trim_start())))
}

/// What stands between a decorator's marks. One pair of brackets may hold several entries.
fn entries(target: &Target, decorator: &Span) -> Vec<Span> {
    let (document, close) = (target.document, &target.document.language.spec.editing.decorators.close);
    let inside = decorator.start + mark(target).len()..decorator.end - close.len();
    let is_comma = |token: &Token| !close.is_empty() && token.depth == 0 && token.text(&document.text) == ",";
    let ends = document.tokens(&inside).filter(is_comma).map(|comma| comma.span.start).chain([inside.end]);
    let entry = |start: &mut usize, end: usize| Some(document.text.trim_span(std::mem::replace(start, end + 1)..end));
    ends.scan(inside.start, entry).filter(|entry| !entry.is_empty()).collect()
}

fn remove_entry(target: &Target, decorator: &Span, entry: &Span) -> Change {
    let (document, all) = (target.document, entries(target, decorator));
    let (next, previous) =
        (all.iter().find(|it| it.start > entry.start), all.iter().rfind(|it| it.start < entry.start));
    match (next, previous) {
        (Some(next), _) => Replacement::delete(entry.start..next.start),
        (None, Some(previous)) => Replacement::delete(previous.end..entry.end),
        (None, None) => {
            let own_line = document.language.spec.editing.decorators.own_lines;
            let end = if own_line { document.with_comments(decorator).end } else { decorator.end };
            lines::remove(&document.text, &(decorator.start..end))
        }
    }
    .into()
}

fn add_decorator(target: &Target) -> Result<Change> {
    let (document, text, spec) = (target.document, &*target.document.text, &target.document.language.spec.editing);
    let (code, (start, old)) = (wanted(target)?, decorators_of(target)?);
    if old.iter().any(|span| document.language.is_same_code(document.part(span), &code)) {
        return Ok(Change::nothing("it has that decorator already"));
    }
    let indent = text.indent_at(start);
    let (fitted, next_line) = (block::fit(document, &code, indent)?, format!("\n{indent}"));
    let new = |offset: usize| Replacement::insert(offset, &fitted);
    let is_outermost = spec.decorators.outermost.has(last_name(code.trim_start_matches(mark(target))));
    let usual = if is_outermost { 0 } else { old.len() };
    let position = target.operation.position(usual, old.len(), true, "decorators")?;
    let ends_line = |span: &Span| text.ends_line(document.with_comments(span).end);
    let added = match (old.get(position), old.last()) {
        (Some(next), _) => new(next.start).between("", if ends_line(next) { &next_line } else { " " }),
        (None, Some(last)) if ends_line(last) => {
            new(text.line_end(document.with_comments(last).end)).between(next_line, "")
        }
        (None, Some(last)) => new(last.end).between(" ", ""),
        (None, None) if text.begins_line(start) && target.symbol.kind != Kind::Parameter => {
            new(start).between("", next_line)
        }
        (None, None) => new(start).between("", " "),
    };
    Ok(match spec.decorators.own_lines {
        true => Change::from(added).keeping(target.symbol.outer.clone(), Shape::Node),
        false => added.shaped(Shape::Node).into(),
    })
}

fn remove_decorator(target: &Target) -> Result<Change> {
    let (document, mark) = (target.document, mark(target));
    let (code, (_, old)) = (wanted(target)?, decorators_of(target)?);
    let close = &document.language.spec.editing.decorators.close;
    let all: Vec<(&Span, Span)> =
        old.iter().flat_map(|it| entries(target, it).into_iter().map(move |entry| (it, entry))).collect();
    let name_of = |span: &Span| {
        let words = document.tokens(span).map(|token| token.text(&document.text));
        words.take_while(|word| !matches!(*word, "(" | "<" | "=")).collect::<String>()
    };
    let inside = code.part(mark.len()..code.len() - close.len());
    let bare = inside.strip_suffix("()").unwrap_or(inside);
    let exact = all.iter().rfind(|(_, entry)| document.language.is_same_code(document.part(entry), inside));
    let mut named: Vec<_> = all.iter().filter(|(_, entry)| name_of(entry) == bare).collect();
    if named.is_empty() {
        named.extend(all.iter().filter(|(_, entry)| name_of(entry).rsplit(['.', ':', '\\']).next() == Some(bare)));
    }
    let describe = |span: &Span| shorten(&on_one_line(document.part(span)), 80);
    match (exact, named.as_slice()) {
        (Some((decorator, entry)), _) | (None, &[(decorator, entry)]) => Ok(remove_entry(target, decorator, entry)),
        (None, []) => {
            Err(lacks(&target.symbol.address(), &format!("decorator `{code}`"), old.iter().map(describe).collect()))
        }
        (None, several) => ErrorCode::AmbiguousMatch.fail(format!(
            "`{}` has `{code}` {} times: {}. Give the one to remove with its arguments.",
            target.symbol.address(),
            several.len(),
            several.iter().map(|(span, _)| describe(span)).collect::<Vec<_>>().join(", ")
        )),
    }
}

fn remove_decorators(target: &Target) -> Result<Change> {
    let (text, (_, old)) = (&*target.document.text, decorators_of(target)?);
    Ok(old.iter().map(|span| Replacement::delete(span.start..text.skip_space(span.end))).collect::<Vec<_>>().into())
}
