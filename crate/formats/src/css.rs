//! CSS, by the structure that all of it shares: blocks, and statements that end in `;`. It knows no property,
//! selector or at-rule, so new ones and those of Tailwind or PostCSS are as good as any.

use text::{Span, Text, on_one_line};

use crate::tree::ROOT;
use crate::{Form, Tree, Unreadable, hash};

const MAX_NESTING: usize = 256;

/// What has been read since the last `;` or brace.
#[derive(Default)]
struct Statement {
    span: Option<Span>,
    /// Without its comments.
    code: String,
    /// Each colon outside brackets and strings, as an offset in `code`.
    colons: Vec<usize>,
}

/// The length of the comment, string, escape, bare URL or character with which `rest` begins.
fn token_length(rest: &str) -> Result<usize, &'static str> {
    let until = |from: usize, close: char, what: &'static str| {
        let mut characters = rest.after(from).char_indices();
        while let Some((at, character)) = characters.next() {
            match character {
                '\\' if characters.next().is_some_and(|(_, next)| next == '\r') => drop(characters.next()),
                '\n' if close != ')' => break,
                _ if character == close => return Ok(from + at + 1),
                _ => {}
            }
        }
        Err(what)
    };
    let is_bare_url =
        || rest.before(4).eq_ignore_ascii_case("url(") && !rest.after(4).trim_start().starts_with(['"', '\'']);
    match rest.chars().next() {
        Some('/') if rest.starts_with("/*") => {
            rest.after(2).find("*/").map(|at| at + 4).ok_or("a comment is not closed")
        }
        Some(quote @ ('"' | '\'')) => until(1, quote, "a string is not closed"),
        Some('\\') => Ok(rest.ceil_char_boundary(2)),
        // A function in it is for a preprocessor, and its brackets are counted like any others.
        Some('u' | 'U') if is_bare_url() => {
            until(4, ')', "a URL is not closed").map(|end| if rest.part(4..end).contains('(') { 1 } else { end })
        }
        _ => Ok(rest.ceil_char_boundary(1)),
    }
}

pub fn read(tree: &mut Tree, text: &str) -> Result<(), Unreadable> {
    tree.record(ROOT).form = Form::Rule;
    let (mut rules, mut brackets) = (Vec::<usize>::new(), Vec::<(usize, &str)>::new());
    let (mut statement, mut end) = (Statement::default(), 0);
    while end < text.len() {
        let start = end;
        end += token_length(text.after(start)).map_err(|cause| Unreadable::invalid(start, cause))?;
        let (token, rule) = (text.part(start..end), rules.last().copied().unwrap_or(ROOT));
        let is_custom_property = statement.code.starts_with("--") && !statement.colons.is_empty();
        let unexpected = || Unreadable::invalid(start, format!("unexpected `{token}`"));
        match token {
            _ if token.starts_with("/*") => tree.comments.push(start..end),
            ";" if brackets.is_empty() => finish(tree, rule, std::mem::take(&mut statement)),
            "{" if brackets.is_empty() && !is_custom_property => {
                rules.push(open_rule(tree, rule, std::mem::take(&mut statement), start));
                if rules.len() > MAX_NESTING {
                    return Err(Unreadable::TooDeep);
                }
            }
            "}" if brackets.is_empty() => {
                finish(tree, rule, std::mem::take(&mut statement));
                let record = tree.record(rules.pop().ok_or_else(unexpected)?);
                (record.span.end, record.value.end) = (end, end);
            }
            _ if token.trim().is_empty() => statement.code.extend(statement.span.is_some().then_some(' ')),
            _ => {
                match token {
                    "(" => brackets.push((start, ")")),
                    "[" => brackets.push((start, "]")),
                    "{" => brackets.push((start, "}")),
                    ")" | "]" | "}" => drop(brackets.pop_if(|(_, close)| *close == token).ok_or_else(unexpected)?),
                    ":" if brackets.is_empty() => statement.colons.push(statement.code.len()),
                    _ => {}
                }
                statement.span.get_or_insert(start..end).end = end;
                statement.code.push_str(token);
            }
        }
    }
    finish(tree, ROOT, statement);
    let unclosed = brackets.pop().or_else(|| Some((tree.record(rules.pop()?).value.start, "}")));
    unclosed.map_or(Ok(()), |(offset, close)| Err(Unreadable::invalid(offset, format!("a `{close}` is missing"))))
}

fn open_rule(tree: &mut Tree, parent: usize, head: Statement, brace: usize) -> usize {
    let span = head.span.unwrap_or_else(|| {
        tree.flaw(brace, "a block has no selector", true);
        brace..brace
    });
    let index = tree.add(parent, Some(on_one_line(&head.code)), Form::Rule, span.clone());
    let record = tree.record(index);
    (record.head_end, record.value) = (span.end, brace..brace);
    index
}

/// Checks a declaration, or an at-rule that has no block.
fn finish(tree: &mut Tree, rule: usize, Statement { span, code, colons }: Statement) {
    let Some(span) = span else { return };
    let record = tree.record(rule);
    record.own_print = hash((record.own_print, code.replace('\'', "\"").split_whitespace().collect::<String>()));
    let cause = match colons.as_slice() {
        _ if code.starts_with(['@', '$']) => return,
        _ if rule == ROOT => "this is neither a rule nor an at-rule",
        [] => "a declaration has no `:`",
        [first, ..] if code.before(*first).split_whitespace().count() != 1 => "a property's name must be one word",
        [_] => return,
        _ if code.starts_with("--") || code.contains("progid:") => return,
        _ => "a `;` is missing after a declaration",
    };
    tree.flaw(span.start, cause, true);
}
