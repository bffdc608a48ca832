//! Tree-sitter gets a copy of the same length in which the valid code that it would misread is
//! plainer, and in which a broken line is a harmless one, so that the rest keeps its structure.

use text::error::{ErrorCode, Result};
use text::splice::{self, Splice};
use text::{Span, Text, contains};
use tree_sitter::Tree;

use super::lexer::{is_keyword, is_name, scan_string};
use super::logical::{self, Line};
use crate::ParsedFile;
use crate::frontend::{Mask, Parse};
use crate::token::{Token, TokenKind};

const NAME: u8 = b'_';
/// For a name that must not be read as one. See `nodes::is_masked_name`.
const NUMBER: u8 = b'1';
const SPACE: u8 = b' ';
/// Tree-sitter's scanner forgets its state at about twice this depth.
const MAX_BLOCKS: usize = 256;
const MAX_LAMBDAS: usize = 1_500;

fn read(text: &[u8], old: Option<&Tree>) -> Result<Tree> {
    crate::parse(&crate::language::by_id("python")?.grammar()?, text, old)
}

/// The bytes of `span` as tree-sitter is to see them.
fn masked(text: &str, span: &Span, masks: &[Mask]) -> Vec<u8> {
    let mut bytes = text.part(span.clone()).as_bytes().to_vec();
    for mask in masks {
        bytes.get_mut(mask.span.start - span.start..mask.span.end - span.start).unwrap_or_default().fill(mask.fill);
    }
    bytes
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
            (TokenKind::Literal, _) if word.contains(['\\', '\n']) => {
                scan_string(word, |at, string| {
                    let (start, rest) = (token.span.start + at, word.after(at));
                    // Its scanner loses track of the quotes around some escapes.
                    match rest.as_bytes() {
                        [b'\n', ..] | [_, b'{' | b'}', ..] => hide(start..start + 1, NAME),
                        [_, b'\r', b'\n', ..] if string.has('r') => hide(start..start + 3, NAME),
                        [_, next, ..] if next.is_ascii() && (string.has('r') || string.has('b')) => {
                            hide(start..start + 2, NAME)
                        }
                        _ => {}
                    }
                });
            }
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

/// Where tree-sitter fails on the line when it stands alone. No other error can move or hide that.
pub fn error_in(text: &str, line: &Line) -> Option<usize> {
    // With the line below it, `a:` would read as an annotation.
    if line.opens_block() && is_name(line.word(0)) && !matches!(line.word(0), "match" | "case") {
        return Some(line.span.end - 1);
    }
    let mut masks = Vec::new();
    hide_misread(text, line, &mut masks);
    let (head, tail) = match line.word(0) {
        "elif" | "else" => ("if _: _\n", ""),
        "except" | "finally" => ("try: _\n", ""),
        "case" if line.opens_block() || !matches!(line.word(1), "=" | "." | ":" | "," | "") => ("match _:\n ", ""),
        "@" => ("", "\ndef _(): _"),
        "match" if line.opens_block() => ("", "\n case _: _"),
        _ => ("", ""),
    };
    let body = if line.opens_block() && tail.is_empty() { " _" } else { "" };
    let own = masked(text, &line.span, &masks);
    let error_after = |head: &str| {
        let tree = read(&[head.as_bytes(), &own, body.as_bytes(), tail.as_bytes(), b"\n"].concat(), None).ok()?;
        let error = crate::error_spans(tree.root_node()).into_iter().next()?;
        Some(text.floor_char_boundary(line.span.start + error.start.saturating_sub(head.len()).min(own.len() - 1)))
    };
    error_after(head).filter(|_| line.word(0) != "case" || error_after("").is_some())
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

fn check_limits(text: &str, lines: &[Line]) -> Result<()> {
    let mut levels: Vec<usize> = Vec::new();
    for line in lines {
        levels.truncate(levels.partition_point(|&outer| outer < line.indent.len()));
        levels.push(line.indent.len());
        let nested_lambdas =
            || (1..line.tokens.len()).filter(|&at| line.word(at) == "lambda" && line.word(at - 1) == ":");
        let is_chain = |at: &usize| line.tokens.get(at - 2).is_some_and(|token| token.kind != TokenKind::Literal);
        let what = if levels.len() > MAX_BLOCKS {
            format!("Blocks are nested deeper than the limit of {MAX_BLOCKS}")
        } else if line.tokens.len() > MAX_LAMBDAS
            && nested_lambdas().filter(|at| *at > 1 && is_chain(at)).count() > MAX_LAMBDAS
        {
            format!("A chain of lambdas is longer than the limit of {MAX_LAMBDAS}")
        } else {
            continue;
        };
        let number = text.line_number(line.span.start);
        let message = format!("{what}, at line {number}. Split that code into smaller parts.");
        return Err(ErrorCode::LimitExceeded.error(message).with(|details| details.line = Some(number)));
    }
    Ok(())
}

/// `before` is the document that the splices made `text` of, if there is one.
pub fn parse(text: &str, before: Option<(&ParsedFile, &[Splice])>) -> Result<Parse> {
    let tokens = logical::code_tokens(text);
    let (lines, whole) = (logical::lines(text, &tokens), 0..text.len());
    check_limits(text, &lines)?;
    let mut masks = Vec::new();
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
    let old = old.map(|(before, splices)| crate::edited(&before.parse.tree, &before.text, text, splices));
    let tree = read(&masked(text, &whole, &masks), old.as_ref())?;
    if !tree.root_node().has_error() {
        return Ok(Parse { tree, masks });
    }
    for (index, line) in lines.iter().enumerate() {
        if may_be_broken(&tree, line) && error_in(text, line).is_some() {
            let heads_block = lines.get(index + 1).is_some_and(|next| next.indent.len() > line.indent.len());
            hide_broken(line, heads_block, &mut masks);
        }
    }
    Ok(Parse { tree: read(&masked(text, &whole, &masks), None)?, masks })
}

/// False if the tree shows the line as one whole statement with no error.
pub fn may_be_broken(tree: &Tree, line: &Line) -> bool {
    let node = tree.root_node().descendant_for_byte_range(line.span.start, line.span.end);
    node.is_none_or(|node| node.has_error() || node.byte_range() != line.span)
}
