//! `add_jsdoc` and `remove_jsdoc`, which in Python mean the docstring.

use edit::actions::body::block_in;
use edit::block::{Code, Suite};
use edit::{Action, Change, Replacement, Shape, Snippet, SymbolAction, Target, operation};
use symbols::Kind;
use syntax::python::{Opening, is_string, nodes};
use text::{Result, Text};

use super::suite_of;

const DEFINITIONS: &[Kind] = &[Kind::Function, Kind::Class];

pub static ACTIONS: &[Action] = &[
    SymbolAction::new(DEFINITIONS, add).overwriting().named("add_jsdoc"),
    SymbolAction::new(DEFINITIONS, remove).overwriting().named("remove_jsdoc"),
];

/// The text without the marks of a comment around it or before each line.
fn without_marks(text: &str) -> String {
    let strip = |text: &str, mark: char| {
        let lines = text
            .lines()
            .map(|line| line.trim_start().strip_prefix(mark).map_or(line, |it| it.strip_prefix(' ').unwrap_or(it)));
        lines.collect::<Vec<_>>().join("\n")
    };
    match text.strip_prefix("/**").and_then(|rest| rest.strip_suffix("*/")) {
        Some(inner) => strip(inner, '*'),
        None if text.lines().all(|line| line.trim_start().starts_with('#')) => strip(text, '#'),
        None => text.to_owned(),
    }
}

/// The docstring for `given`, which is text or a string literal, to stand at `indent`.
fn literal(given: &str, quote: &str, indent: &str) -> String {
    let given = given.trim().replace("\r\n", "\n");
    let whole = Opening::of(&given).filter(|it| is_string(&given) && !it.has_fields() && !it.has('b'));
    let (prefix, quote, content) = match whole {
        Some(opening) => {
            let content = given.part(opening.width()..given.len() - opening.quote.len());
            let fits = opening.quote.len() == 1 && !content.contains(quote.before(1));
            (opening.prefix, if fits { quote } else { opening.quote }, content.to_owned())
        }
        None => {
            let mark = quote.before(1);
            let text = without_marks(&given).trim().replace('\\', "\\\\");
            let (text, last) =
                text.strip_suffix(mark).map_or((&*text, String::new()), |rest| (rest, format!("\\{mark}")));
            let text = text.replace(quote, &format!("\\{mark}").repeat(3)) + &last;
            ("", quote, if text.is_multiline() { text + "\n" } else { text })
        }
    };
    let later = || content.split('\n').skip(1);
    let has_margin = |line: &&str| {
        !line.trim().is_empty() || (whole.is_some() && later().last() == Some(line) && content.ends_with(' '))
    };
    let margin =
        later().filter(has_margin).map(|line| line.indent_at(0).len()).min().filter(|_| whole.is_some()).unwrap_or(0);
    let mut written = content.split('\n').next().unwrap_or_default().to_owned();
    for line in later() {
        written += &if line.trim().is_empty() { "\n".to_owned() } else { format!("\n{indent}{}", line.after(margin)) };
    }
    format!("{prefix}{quote}{written}{}{quote}", if written.ends_with('\n') { indent } else { "" })
}

fn add(target: &Target) -> Result<Change> {
    let (document, operation, suite) = (target.document, target.operation, suite_of(target)?);
    let given = operation::given(&operation.value).filter(|_| operation::given(&operation.new_code).is_none());
    let given = given.map_or_else(|| operation.code("the text of the docstring"), Ok)?;
    let count = |quote: &str| document.text.matches(quote).count();
    let quote = if count("'''") > count("\"\"\"") { "'''" } else { "\"\"\"" };
    let literal = literal(given, quote, &suite.indent);
    if let Some(old) = suite.docstring() {
        let replaced = Change::from(Replacement::new(document.span(old), literal).shaped(Shape::Node));
        return Ok(replaced.noting("replaced the old docstring"));
    }
    Ok(insert(&suite, literal, target.symbol.kind))
}

/// For `replace`: the new code with the old docstring, unless its definition has one.
pub fn carry_over(target: &Target, code: String) -> Result<(String, Change)> {
    let (document, indent) = (target.document, target.document.text.indent_at(target.symbol.outer.start));
    let Some(old) = suite_of(target).ok().and_then(|suite| suite.docstring()) else {
        return Ok((code, Change::default()));
    };
    let snippet = Snippet::parse(document, if indent.is_empty() { "module" } else { "block" }, indent, &code)?;
    let (new, declared) = (&snippet.document, snippet.declared());
    let heir = declared
        .iter()
        .find(|it| it.name.as_ref().map(|name| new.part(name)) == target.own_name())
        .or(declared.first());
    let suite = heir.and_then(|heir| Some((Suite::of(new, block_in(new, heir)?), heir.kind)));
    let Some((mut suite, kind)) = suite.filter(|(suite, _)| suite.docstring().is_none()) else {
        return Ok((code, Change::default()));
    };
    if suite.is_inline() {
        suite.indent = format!("{indent}{}", document.unit());
    }
    let edits: Vec<_> = insert(&suite, document.source(old).to_owned(), kind).replacements;
    let (text, _) = text::splice::apply(
        &new.text,
        &edits.iter().map(|it| (it.span.clone(), it.render(&new.text).0)).collect::<Vec<_>>(),
    )?;
    Ok((text.after(snippet.code.start).trim_end().to_owned(), Change::nothing("kept the docstring")))
}

fn insert(suite: &Suite, literal: String, kind: Kind) -> Change {
    let document = suite.document;
    let Some(colon) = suite.colon.filter(|_| !suite.is_inline()) else {
        return suite.insert_before(0, &Code::fragment(document.language, &literal), 0);
    };
    // Above the comments that begin the body, and in a class a blank line from its members.
    let (text, end) = (&*document.text, document.text.line_end(colon));
    let has_members = suite
        .statements
        .first()
        .is_some_and(|&first| suite.is_definition(first) || !nodes::assignments(first).is_empty());
    let needs_gap = kind == Kind::Class && has_members && !text.ends_line(text.next_line_start(end));
    let added =
        Replacement::insert(end, literal).between(format!("\n{}", suite.indent), if needs_gap { "\n" } else { "" });
    added.shaped(Shape::Node).into()
}

fn remove(target: &Target) -> Result<Change> {
    let (document, text, suite) = (target.document, &*target.document.text, suite_of(target)?);
    let Some(docstring) = suite.docstring() else { return Ok(Change::nothing("it has no docstring")) };
    let span = document.span(docstring);
    // The comments above it are about the function, and stay.
    Ok(match suite.statements.len() {
        1 => Replacement::new(span, "pass").into(),
        _ if text.begins_line(span.start) && suite.extent(0).start < span.start && text.ends_line(span.end) => {
            Replacement::delete(text.line_start(span.start)..text.next_line_start(span.end)).into()
        }
        _ => suite.remove_all(&[0]),
    })
}
