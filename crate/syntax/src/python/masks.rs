//! Tree-sitter gets a copy of the same length in which the valid code that it would misread is
//! plainer, and in which a broken line is a harmless one, so that the rest keeps its structure.

use ruff_python_ast::token::TokenKind as Ruff;
use ruff_python_ast::{ModModule, StringFlags};
use ruff_python_parser::Parsed;
use text::{Result, Span, Splice, Text, contains, splice};

use super::{checker, is_keyword, is_name, tokens};
use crate::indented::{self, Line};
use crate::{Language, Mask, Parse, ParsedFile, Token, TokenKind};

const NAME: u8 = b'_';
/// For a name that must not be read as one.
const NUMBER: u8 = b'1';
const SPACE: u8 = b' ';

/// Tree-sitter's scanner loses track of the quotes around some escapes, and at a line break in a format.
fn hide_in_strings(text: &str, parsed: &Parsed<ModModule>, masks: &mut Vec<Mask>) {
    let all = parsed.tokens();
    for (index, token) in all.iter().enumerate() {
        let has_text = matches!(token.kind(), Ruff::String | Ruff::FStringMiddle | Ruff::TStringMiddle);
        let Some(flags) = token.string_flags().filter(|_| has_text) else { continue };
        let is_format =
            token.kind() != Ruff::String && all.get(index.wrapping_sub(1)).is_some_and(|it| it.kind() == Ruff::Colon);
        let (span, is_raw) = (tokens::span_of(token), flags.prefix().is_raw());
        let mut done = span.start;
        for found in memchr::memchr2_iter(b'\\', b'\n', text.part(span.clone()).as_bytes()) {
            let at = span.start + found;
            let (length, is_hidden) = match text.after(at).as_bytes() {
                _ if at < done => continue,
                [b'\n', ..] => (1, is_format),
                [_, b'{' | b'}', ..] => (1, true),
                [_, b'\r', b'\n', ..] => (3, is_raw),
                [_, ..0x80, ..] => (2, is_raw || flags.is_byte_string()),
                _ => continue,
            };
            done = at + length;
            masks.extend(is_hidden.then_some(Mask { span: at..done, fill: NAME }));
        }
    }
}

fn ends_value(text: &str, token: &Token) -> bool {
    let word = token.text(text);
    word == "..." || token.ends_value() && (!is_keyword(word) || matches!(word, "None" | "True" | "False"))
}

fn hide_misread(text: &str, line: &Line, masks: &mut Vec<Mask>) {
    let mut hide = |span: Span, fill: u8| masks.push(Mask { span, fill });
    let declares = matches!(line.keyword(), "def" | "class" | "type");
    let type_parameters = 2 + usize::from(line.word(0) == "async");
    let has_comma = || line.tokens.iter().any(|token| token.text(text) == ",");
    let mut may_be_type = line.word(0) == "type";
    let (mut open, mut previous) = (Vec::<usize>::new(), None::<&Token>);
    for (index, token) in line.tokens.iter().enumerate() {
        let (word, before) = (token.text(text), previous.map_or("", |previous| previous.text(text)));
        let gap = previous.map_or(token.span.start, |previous| previous.span.end)..token.span.start;
        if gap.len() > 1 || text.part(gap.clone()) == "\n" {
            // After an operator, a line further left is taken for the end of the block.
            let is_left =
                || text.indent_at(gap.end).len() < line.indent.len() || text.part(gap.clone()).contains('\x0c');
            let is_joined = text.part(gap.clone()).trim_start().starts_with('\\');
            if is_joined || (!matches!(before, "," | "(" | "[" | "{") && token.kind != TokenKind::Close && is_left()) {
                hide(gap, SPACE);
            }
        }
        let begins_statement = open.is_empty() && matches!(before, "" | ";" | ":");
        // In an annotation, `a[…]` is taken for a generic type, which can hold no slice and be no operand.
        let subscripted = match word {
            "]" if !matches!(line.word(index + 1), "" | "," | ")" | "]" | "=" | ":" | "|" | ";") => open.last(),
            ":" => open.last(),
            _ => None,
        };
        if let Some(name) =
            subscripted.filter(|&&at| may_be_type && line.word(at) == "[").and_then(|at| at.checked_sub(1))
            && is_name(line.word(name))
            && name.checked_sub(1).is_some_and(|at| matches!(line.word(at), ":" | "->" | "|" | "[" | "," | "="))
        {
            line.tokens.get(name).into_iter().for_each(|name| hide(name.span.clone(), NUMBER));
        }
        may_be_type |= matches!(word, ":" | "->") && (open.is_empty() || declares);
        match (token.kind, word) {
            (TokenKind::Open, _) => open.push(index),
            (TokenKind::Close, _) => drop(open.pop()),
            // `type(x).y = 1` is read as an alias, and `print >> f, x` as Python 2.
            (_, "type") if begins_statement && !is_name(line.word(index + 1)) => hide(token.span.clone(), NAME),
            (_, "print") if begins_statement && matches!(line.word(index + 1), ">>" | "*") => {
                hide(token.span.clone(), NAME)
            }
            (_, "match") if begins_statement && !(index == 0 && line.opens_block()) => hide(token.span.clone(), NAME),
            // The default of a type parameter.
            (_, "=") if declares && open == [type_parameters] && line.word(type_parameters) == "[" => {
                hide(token.span.clone(), b':')
            }
            // Outside calls and displays, only a plain name may follow a star.
            (_, "*") if previous.is_none_or(|previous| !ends_value(text, previous)) => {
                let next = line.word(index + 1);
                let is_plain = is_name(next) && !(declares && line.word(index + 2) == "[");
                let in_call = open.last().is_some_and(|&bracket| line.word(bracket) == "(") && before != ":";
                let is_operand = !matches!(next, "" | "," | ":" | ";") && !matches!(before, "except" | "import" | ".");
                let bracket = line.tokens.get(index + 1).filter(|next| next.kind == TokenKind::Open);
                match bracket.zip(next.bytes().next()) {
                    _ if !is_operand || is_plain || in_call || (open.is_empty() && !has_comma()) => {}
                    Some((bracket, byte)) => {
                        hide(token.span.clone(), byte);
                        hide(bracket.span.clone(), SPACE);
                    }
                    None => hide(token.span.clone(), b'-'),
                }
            }
            _ => {}
        }
        previous = Some(token);
    }
}

/// Masks that show a harmless line in the place of each broken one.
pub fn stand_ins(lines: &[Line], is_broken: impl Fn(&Line) -> bool) -> Vec<Mask> {
    let mut masks = Vec::new();
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| is_broken(line)) {
        let heads_block = lines.get(index + 1).is_some_and(|next| next.indent.len() > line.indent.len());
        hide_broken(line, heads_block, &mut masks);
    }
    masks
}

/// Shows a line of the same kind in the place of a broken one, where there is room.
fn hide_broken(line: &Line, heads_block: bool, masks: &mut Vec<Mask>) {
    let keyword = usize::from(line.word(0) == "async");
    let (kept, stand_in) = match line.keyword() {
        "def" if is_name(line.word(keyword + 1)) => (keyword + 2, if heads_block { "():" } else { "():_" }),
        "class" if is_name(line.word(1)) => (2, if heads_block { ":" } else { ":_" }),
        "elif" | "case" | "match" if heads_block => (1, " _:"),
        "else" | "try" | "except" | "finally" => (1, if heads_block { ":" } else { ":_" }),
        _ if heads_block && line.span.len() == "try:".len() => (0, "try:"),
        _ => (0, if heads_block && line.span.len() >= "if _:".len() { "if _:" } else { "_" }),
    };
    let start = line.tokens.iter().take(kept).next_back().map_or(line.span.start, |token| token.span.end);
    if start + stand_in.len() <= line.span.end {
        // Not spaces, so that the stand-in spans the same text.
        let (first, last) = stand_in.split_at(stand_in.find(['_', ')']).unwrap_or(0));
        let padding = start + first.len()..line.span.end - last.len();
        let places = (start..padding.start).chain(padding.end..line.span.end);
        masks.push(Mask { span: padding, fill: if last.starts_with(':') { SPACE } else { NAME } });
        masks.extend(places.zip(stand_in.bytes()).map(|(at, fill)| Mask { span: at..at + 1, fill }));
    }
}

/// `before` is the document that the splices made `text` of, if there is one.
pub fn parse(language: &Language, text: &str, before: Option<(&ParsedFile, &[Splice])>) -> Result<Parse> {
    let parsed = tokens::parse_within_limits(language, text)?;
    let code: Vec<Token> = tokens::of(&parsed, text).into_iter().filter(Token::is_code).collect();
    let lines = indented::lines(language, text, &code);
    let mut masks = Vec::new();
    hide_in_strings(text, &parsed, &mut masks);
    lines.iter().for_each(|line| hide_misread(text, line, &mut masks));
    // The old tree serves only if the text that was kept is masked as it was.
    let old = before.filter(|(before, splices)| {
        let is_kept =
            |mask: &&Mask, side: fn(&Splice) -> &Span| !splices.iter().any(|splice| contains(side(splice), &mask.span));
        let old = before.parse.masks.iter().filter(|mask| is_kept(mask, |splice| &splice.old));
        let new = masks.iter().filter(|mask| is_kept(mask, |splice| &splice.new));
        let moved = |mask: &Mask| (splice::map_kept(splices, mask.span.start), mask.span.len(), mask.fill);
        old.map(moved).eq(new.map(|mask| (Some(mask.span.start), mask.span.len(), mask.fill)))
    });
    if let Some((before, splices)) = old
        && let Some(parse) = Parse::incremental(before, text, splices, masks.clone())?
    {
        return Ok(parse);
    }
    let parse = Parse::masked(language, text, masks)?;
    let root = parse.tree.root_node();
    if !root.has_error() {
        return Ok(parse);
    }
    // Tree-sitter can read some of what is no Python, such as `print "a"`.
    let is_read = |line: &Line| {
        let node = root.descendant_for_byte_range(line.span.start, line.span.end);
        node.is_some_and(|node| !node.has_error() && node.byte_range() == line.span)
    };
    let stand_ins = stand_ins(&lines, |line| !is_read(line) && checker::problem_in(text, line).is_some());
    Parse::masked(language, text, [parse.masks, stand_ins].concat())
}
