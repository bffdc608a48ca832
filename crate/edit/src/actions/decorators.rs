//! `add_decorator` and `remove_decorator`.

use symbols::Kind;
use text::{ErrorCode, Result, Span, Text, last_name, on_one_line, shorten};

use crate::declaration::lacks;
use crate::{Action, Change, Fragments, Replacement, Shape, SymbolAction, Target, block, given, lines};

const DECORATED: &[Kind] = &[Kind::Class, Kind::Function, Kind::Property, Kind::Parameter];

pub static ACTIONS: &[Action] = &[
    SymbolAction::new(DECORATED, add_decorator).named("add_decorator"),
    SymbolAction::new(DECORATED, remove_decorator).overwriting().named("remove_decorator"),
];
pub const REMOVE_DECORATORS: SymbolAction = SymbolAction::new(DECORATED, remove_decorators).overwriting();

pub(crate) fn before_definition(target: &Target) -> Result<usize> {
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
    Ok(format!("{mark}{}", target.document.language.without_separator(code.trim_start_matches(mark).trim_start())))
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
    let name_of = |span: &Span| {
        let words = document.tokens(span).map(|token| token.text(&document.text));
        words.take_while(|word| !matches!(*word, "(" | "<")).collect::<String>().after(mark.len()).to_owned()
    };
    let bare = code.strip_suffix("()").unwrap_or(&code).after(mark.len());
    let exact = old.iter().rfind(|span| document.language.is_same_code(document.part(span), &code));
    let mut named: Vec<&Span> = old.iter().filter(|span| name_of(span) == bare).collect();
    if named.is_empty() {
        named.extend(old.iter().filter(|span| last_name(&name_of(span)) == bare));
    }
    let describe = |span: &Span| shorten(&on_one_line(document.part(span)), 80);
    match (exact, named.as_slice()) {
        (Some(span), _) | (None, &[span]) => {
            let own_line = document.language.spec.editing.decorators.own_lines;
            let end = if own_line { document.with_comments(span).end } else { span.end };
            Ok(lines::remove(&document.text, &(span.start..end)).into())
        }
        (None, []) => {
            Err(lacks(&target.symbol.address(), &format!("decorator `{code}`"), old.iter().map(describe).collect()))
        }
        (None, several) => ErrorCode::AmbiguousMatch.fail(format!(
            "`{}` has `{code}` {} times: {}. Give the one to remove with its arguments.",
            target.symbol.address(),
            several.len(),
            several.iter().map(|span| describe(span)).collect::<Vec<_>>().join(", ")
        )),
    }
}

fn remove_decorators(target: &Target) -> Result<Change> {
    let (text, (_, old)) = (&*target.document.text, decorators_of(target)?);
    Ok(old.iter().map(|span| Replacement::delete(span.start..text.skip_space(span.end))).collect::<Vec<_>>().into())
}
