//! Gives new code the indentation of its place, whatever it arrived with.

use text::Text;
use text::indent::width;

use super::token::{Token, TokenKind};
use crate::Language;

/// Where code goes.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub language: &'a Language,
    /// The indentation of the code's first line.
    pub indent: &'a str,
    /// One level of the file's indentation.
    pub unit: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
enum Start {
    Code,
    Blank,
    Label,
    /// A preprocessor's directive, which stays at the left margin.
    Margin,
    InComment,
    InLiteral,
}

struct Line<'a> {
    offset: usize,
    indent: &'a str,
    content: &'a str,
    start: Start,
}

/// The code without blank lines around it, with `\n` endings, and with no indentation on its first
/// line, since the caller places that one. Lines inside a string or template stay as they are.
pub fn fit(code: &str, place: Place) -> String {
    let code = code.replace("\r\n", "\n");
    let span = code.trim_span(0..code.len());
    let code = code.part(code.line_start(span.start)..span.end);
    let tokens: Vec<Token> = if code.is_multiline() { place.language.tokens(code).collect() } else { Vec::new() };
    fit_tail(code, 0, &tokens, place)
}

/// As `fit`, untrimmed, for the part of `source` from `start` on, which has these tokens.
pub fn fit_tail(source: &str, start: usize, tokens: &[Token], place: Place) -> String {
    let lines = split_lines(source, start, tokens, place);
    let base = base_indent(source, &lines, tokens, place);
    let foreign_unit = foreign_unit(&lines, base, place);
    let mut fitted = String::with_capacity(source.len() - start);
    // A comment's inner lines keep their distance from the line on which it opens.
    let mut last_code = (base, place.indent.to_owned());
    for (index, line) in lines.iter().enumerate() {
        if index > 0 {
            fitted.push('\n');
            match line.start {
                Start::InLiteral => fitted.push_str(line.indent),
                _ if base == place.indent && foreign_unit.is_none() => fitted.push_str(line.indent),
                Start::Blank | Start::Margin => {}
                Start::InComment => fitted.push_str(&rebase(line.indent, last_code.0, &last_code.1, None, place)),
                Start::Label => {
                    let next = lines.iter().skip(index).find(|line| line.start == Start::Code);
                    let level = rebase(next.map_or(base, |line| line.indent), base, place.indent, foreign_unit, place);
                    // Before a closing brace, the label of an empty statement is level with it.
                    let is_last = next.is_some_and(|line| line.content.starts_with('}'));
                    fitted.push_str(level.strip_suffix(place.unit).filter(|_| !is_last).unwrap_or(&level));
                }
                Start::Code => {
                    last_code = (line.indent, rebase(line.indent, base, place.indent, foreign_unit, place));
                    fitted.push_str(&last_code.1);
                }
            }
        }
        fitted.push_str(line.content);
    }
    fitted
}

fn split_lines<'a>(source: &'a str, from: usize, tokens: &[Token], place: Place) -> Vec<Line<'a>> {
    let mut offset = from;
    let read = |line: &'a str| {
        let indent = line.indent_at(0);
        let content = line.after(indent.len());
        let around = tokens.get(tokens.partition_point(|token| token.span.end < offset));
        let first_token = tokens.get(tokens.partition_point(|token| token.span.start < offset));
        let start = match around.filter(|token| offset > from && token.span.start < offset) {
            Some(token) if token.kind == TokenKind::Literal => Start::InLiteral,
            _ if content.is_empty() => Start::Blank,
            Some(token) if token.kind == TokenKind::Comment => Start::InComment,
            _ if place.language.spec.syntax.margin_mark.is_some_and(|mark| line.starts_with(mark)) => Start::Margin,
            _ if first_token.is_some_and(|token| token.is_outdented) => Start::Label,
            _ => Start::Code,
        };
        let read = Line { offset: offset + indent.len(), indent, content, start };
        offset += line.len() + 1;
        read
    };
    source.after(from).split('\n').map(read).collect()
}

/// The indentation that the code's top level arrived with.
fn base_indent<'a>(source: &str, lines: &[Line<'a>], tokens: &[Token], place: Place) -> &'a str {
    let Some((first, rest)) = lines.split_first() else { return "" };
    let code_lines = || rest.iter().filter(|line| line.start == Start::Code);
    let Some(least) = code_lines().map(|line| line.indent).min_by_key(|indent| width(indent)) else {
        return first.indent;
    };
    if matches!(first.start, Start::Label | Start::Margin) {
        return least;
    }
    if width(first.indent) > 1 {
        let keeps_own = first.indent == place.indent || width(first.indent) <= width(least);
        return if keeps_own { first.indent } else { least };
    }
    // Code cut out of a file often loses the indentation of its first line only.
    let top = tokens.first().map_or(0, |token| token.depth);
    let second_line = code_lines().next().map_or(0, |line| line.offset);
    let opened =
        tokens.iter().take_while(|token| token.span.start < second_line).filter(|token| token.is_code()).last();
    let depth_after_first = opened.map_or(top, |token| token.depth + usize::from(token.kind == TokenKind::Open));
    let first_of_least = code_lines().find(|line| line.indent == least).and_then(|line| {
        let index = tokens.partition_point(|token| token.span.start < line.offset);
        Some((tokens.get(index)?, tokens.get(..index)?))
    });
    // An item that has the file's indentation. The later names of one declaration are no such items.
    let is_next_item = |previous: &[Token]| {
        let line_start = source.line_start(first.offset);
        least == place.indent
            && !source.part(line_start..first.offset).contains(['(', '[', '{'])
            && previous.iter().rfind(|token| token.is_code()).is_some_and(|last| last.text(source) == ",")
            && !matches!(source.after(line_start).split_whitespace().next(), Some("const" | "let" | "var"))
    };
    let is_level = |(token, previous): (&Token, &[Token])| match token.kind {
        TokenKind::Close => token.depth < depth_after_first,
        _ if token.depth > top => false,
        _ => is_next_item(previous) || is_peer(place.language, source, first, token, previous),
    };
    match first_of_least.is_some_and(is_level) {
        true => least,
        false if !place.indent.is_empty() && least.strip_prefix(place.indent) == Some(place.unit) => {
            least.before(place.indent.len())
        }
        false => first.indent,
    }
}

/// Whether `token` stands level with the first line, rather than continuing it.
fn is_peer(language: &Language, source: &str, first: &Line, token: &Token, previous: &[Token]) -> bool {
    let spec = &language.spec.syntax.continuation;
    let Some(last) = previous.iter().rfind(|token| token.is_code()) else { return true };
    let opener = first.content.split(|character: char| !character.is_alphanumeric()).next();
    let closed_groups =
        previous.iter().filter(|before| before.kind == TokenKind::Close && before.depth == token.depth).count();
    let ends_condition =
        opener.is_some_and(|word| spec.conditions.has(word)) && last.kind == TokenKind::Close && closed_groups == 1;
    let heads_a_body = ends_condition || spec.after.has(last.text(source));
    let starts_statement =
        matches!(token.kind, TokenKind::Word | TokenKind::Comment) && !spec.before.has(token.text(source));
    token.text(source) == ">"
        || last.text(source) == ";"
        || first.content.starts_with('@') && !language.spec.symbols.sigils.contains('@')
        || ((last.ends_value() || spec.postfixes.has(last.text(source))) && starts_statement && !heads_a_body)
}

/// The width of one level in the new code, if that is not the file's kind of level.
fn foreign_unit(lines: &[Line], base: &str, place: Place) -> Option<usize> {
    let code: Vec<(&str, &str)> = lines
        .iter()
        .filter(|line| line.start == Start::Code)
        .enumerate()
        .map(|(index, line)| (if index == 0 { base } else { line.indent }, line.content))
        .collect();
    let spec = &place.language.spec.syntax;
    let steps = |openers: &[char]| -> Vec<usize> {
        let pairs = code.iter().zip(code.iter().skip(1));
        let opening = pairs.filter(|((_, content), _)| {
            openers.is_empty() || content.trim_end().ends_with(openers) || spec.opens_by_word(content)
        });
        opening
            .map(|((outer, _), (inner, _))| width(inner).saturating_sub(width(outer)))
            .filter(|&step| step > 0)
            .collect()
    };
    let mut nested = code.iter().filter(|(indent, _)| width(indent) > width(base)).peekable();
    nested.peek()?;
    let other_character = nested.any(|(indent, _)| indent.contains('\t') != place.unit.contains('\t'));
    let mut found = steps(&['{', ':']);
    // A longer step aligns a line with something on the one before.
    found.retain(|&step| step <= 8);
    if found.is_empty() && (other_character || base != place.indent) {
        found = steps(&['(', '[', '>']);
        found.retain(|&step| other_character || !spec.continuation.indents_twice || step != 2 * width(place.unit));
    }
    if found.is_empty() && other_character {
        found = steps(&[]);
    }
    // Formatters align a branch of a ternary by more than one level, so the least step counts too.
    if !other_character
        && (found.contains(&width(place.unit)) || steps(&[]).into_iter().min() == Some(width(place.unit)))
    {
        return None;
    }
    found.into_iter().min()
}

fn rebase(indent: &str, from: &str, to: &str, foreign_unit: Option<usize>, place: Place) -> String {
    if let (None, Some(rest)) = (foreign_unit, indent.strip_prefix(from)) {
        return format!("{to}{rest}");
    }
    let extra = width(indent).saturating_sub(width(from));
    let unit = foreign_unit.unwrap_or(width(place.unit)).max(1);
    format!("{to}{}{}", place.unit.repeat(extra / unit), " ".repeat(extra % unit))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_in(path: &str, code: &str, indent: &str, unit: &str, expected: &str) {
        let fitted = crate::language::of_path(path).map(|language| fit(code, Place { language, indent, unit }));
        assert_eq!(fitted.as_deref(), Some(expected));
    }

    fn check(code: &str, indent: &str, unit: &str, expected: &str) {
        check_in("a.ts", code, indent, unit, expected);
    }

    #[test]
    fn jsx_text_opens_no_comment_and_no_string() {
        for text in ["src/*.ts", "it's", "a ` b", "http://a", "\"", "1) a"] {
            let code = format!("a = <p b=\"c\nd\">\n  {text}\n</p>;\nf(`\ng\n`);");
            let expected = format!("a = <p b=\"c\nd\">\n    {text}\n  </p>;\n  f(`\ng\n`);");
            check_in("a.tsx", &code, "  ", "  ", &expected);
        }
    }

    #[test]
    fn spaces_become_tabs_at_every_level() {
        let code = "a := `\n    b`\nouter:\nfor {\n    switch c {\n    case 1:\n        d(E{\n            F: 1,\n        })\n    }\n}";
        let tabs = "a := `\n    b`\nouter:\n\tfor {\n\t\tswitch c {\n\t\tcase 1:\n\t\t\td(E{\n\t\t\t\tF: 1,\n\t\t\t})\n\t\t}\n\t}";
        check_in("a.go", code, "\t", "\t", tabs);
        check_in(
            "a.go",
            "    a()\nb:\n    for {\n    c:\n        d()\n    }",
            "\t",
            "\t",
            "a()\nb:\n\tfor {\n\tc:\n\t\td()\n\t}",
        );
        check_in("a.go", "func a() {\n    b()\nc:\n    d()\n}", "", "\t", "func a() {\n\tb()\nc:\n\td()\n}");
        check_in("a.go", "case 1:\n    a()\ndefault:\n    b()", "\t", "\t", "case 1:\n\t\ta()\n\tdefault:\n\t\tb()");
    }

    #[test]
    fn takes_the_indentation_of_the_place() {
        let expected = "if (a) {\n      b();\n    }";
        check("if (a) {\n  b();\n}", "    ", "  ", expected);
        check("\n\t\tif (a) {\r\n\t\t\tb();\r\n\t\t}\n", "    ", "  ", expected);
        check("    if (a) {\n        b();\n    }", "    ", "  ", expected);
        check("if (a) {\n          b();\n        }", "    ", "  ", expected);
    }

    #[test]
    fn a_continuation_is_not_taken_for_a_trimmed_first_line() {
        check("list\n  .map(f)\n  .join();", "  ", "  ", "list\n    .map(f)\n    .join();");
        check("if (a) return\n    b()", "  ", "  ", "if (a) return\n  b()");
        check("if (a)\n  b();", "  ", "  ", "if (a)\n    b();");
    }

    #[test]
    fn literals_keep_their_lines() {
        check("f(`a\n b${g(\n1)}\n`);\nh();", "\t", "\t", "f(`a\n b${g(\n\t1)}\n`);\n\th();");
        check("x = 'a\\\nb';\ny = /`/;\nz();", "  ", "  ", "x = 'a\\\nb';\n  y = /`/;\n  z();");
    }
}
