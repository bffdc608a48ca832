//! Refuses code that is nested too deeply for a recursive parser. Tree-sitter does not recurse, so its tree tells.

use text::{Error, ErrorCode, Result, Span, Splice, Text, touches};
use tree_sitter::{Node, Tree};

use crate::Language;

/// Each is above what the contract promises (200 and 1,000), to leave room for the code around.
pub(crate) const MAX_NESTING: usize = 256;
const MAX_CHAIN: usize = 2_500;
/// A chain of `|` is mostly a union type, which may be a long list of names and is flat to oxc.
const MAX_UNION: usize = 20_000;

pub(crate) fn exceeded(what: &str, text: &str, offset: usize) -> Error {
    let line = text.line_number(offset);
    let error = ErrorCode::LimitExceeded
        .error(format!("{what}, at line {line}, and could exhaust the stack. Split that code into smaller parts."));
    error.with(|details| details.line = Some(line))
}

pub(crate) fn check(language: &Language, text: &str, tree: &Tree) -> Result<()> {
    // After an unclosed quote, strings are read as code, and their brackets only seem to nest.
    let is_misread = || tree.root_node().has_error() && !looks_deep(text);
    check_around(language, text, tree, &(0..text.len())).or_else(|error| if is_misread() { Ok(()) } else { Err(error) })
}

/// As `check`, but for the statements and members that the splices left alone.
pub(crate) fn check_edit(language: &Language, text: &str, tree: &Tree, splices: &[Splice]) -> Result<()> {
    let changed = splices.first().zip(splices.last()).map(|(first, last)| first.new.start..last.new.end);
    check_around(language, text, tree, &changed.unwrap_or_default())
}

/// For a text that has no tree yet. One is made only if the text looks as if it could be past a limit.
pub fn check_text(language: &Language, text: &str) -> Result<()> {
    match looks_deep(text) {
        true => check(language, text, &crate::parse(&language.grammar()?, text.as_bytes(), None)?),
        false => Ok(()),
    }
}

const COUNTS: u8 = 1;
/// One bit above `COUNTS`, which two in a row thus cancel.
const IN_WORD: u8 = 2;
const RARE: u8 = 4;
const LINE_BREAK: u8 = 8;

static BYTE_CLASSES: [u8; 256] = {
    let mut table = [COUNTS; 256];
    let (mut byte, mut rest) = (0u8, table.as_mut_slice());
    while let ([class, later @ ..], true) = (rest, byte.is_ascii()) {
        *class = match byte {
            b'(' | b'[' | b'{' | b')' | b']' | b'}' | b',' | b';' | b'\r' | b'\t' => RARE,
            b'\n' => RARE | LINE_BREAK,
            b' ' => 0,
            _ if byte.is_ascii_alphanumeric() => COUNTS | IN_WORD,
            _ => COUNTS,
        };
        (byte, rest) = (byte + 1, later);
    }
    table
};

/// Counts brackets and words, those in strings and comments too. Deep code that is written to slip past this
/// exhausts the stack, which the SDK also reports as `limit_exceeded`.
pub fn looks_deep(text: &str) -> bool {
    // `run` is the words and signs since the last separator or blank line, inside each open bracket.
    let (mut outer, mut run, mut previous) = (Vec::new(), 0, 0);
    for &byte in text.as_bytes() {
        let class = BYTE_CLASSES.get(usize::from(byte)).copied().unwrap_or_default();
        // Every indexed byte passes here, so only the rare classes take a branch.
        if class & RARE != 0 {
            match byte {
                b'(' | b'[' | b'{' => outer.push(std::mem::take(&mut run) + 1),
                b')' | b']' | b'}' => run = outer.pop().unwrap_or_default(),
                b'\r' | b'\t' => continue,
                b'\n' if previous & LINE_BREAK == 0 => {}
                _ => run = 0,
            }
            if outer.len() > MAX_NESTING {
                return true;
            }
        }
        run += usize::from(class & COUNTS & !((class & previous) >> 1));
        if run > MAX_CHAIN {
            return true;
        }
        previous = class;
    }
    memchr::memmem::find_iter(text.as_bytes(), "else").nth(MAX_CHAIN).is_some()
}

/// A node that the walk is inside.
struct Level {
    /// Its kind's id, or None for a link of a chain of `|`.
    chain: Option<u16>,
    /// The brackets that are open where it begins.
    brackets: usize,
    is_block: bool,
}

/// A chain is a kind of node that recurs on the way down from the root.
fn check_around(language: &Language, text: &str, tree: &Tree, changed: &Span) -> Result<()> {
    let mut lengths: rustc_hash::FxHashMap<Option<u16>, usize> = Default::default();
    let (mut cursor, mut around, mut brackets) = (tree.walk(), Vec::<Level>::new(), 0usize);
    loop {
        let node = cursor.node();
        let is_past = around.last().is_some_and(|level| level.is_block) && node.start_byte() > changed.end;
        let size = node.descendant_count();
        if size == 1 && !node.is_named() {
            match node.kind().as_bytes() {
                [.., b'(' | b'[' | b'{'] | [b'{', ..] => brackets += 1,
                [.., b')' | b']' | b'}'] => brackets = brackets.saturating_sub(1),
                _ => {}
            }
            if brackets > MAX_NESTING {
                let what = format!("Brackets are nested deeper than the limit of {MAX_NESTING}");
                return Err(exceeded(&what, text, node.start_byte()));
            }
        // Most subtrees have too few nodes to reach a limit.
        } else if !is_past && (brackets + size > MAX_NESTING || around.len() + size > MAX_CHAIN) && size > 1 {
            let chain = Some(node.kind_id()).filter(|_| !is_union(node));
            let length = lengths.entry(chain).or_default();
            *length += 1;
            if *length > chain.map_or(MAX_UNION, |_| MAX_CHAIN) {
                let what = format!("A chain of operators, calls or `else if`s is longer than the limit of {MAX_CHAIN}");
                return Err(exceeded(&what, text, node.start_byte()));
            }
            let is_block = touches(&node.byte_range(), changed) && language.is_block(node);
            around.push(Level { chain, brackets, is_block });
            if is_block
                && node.start_byte() < changed.start
                && cursor.goto_first_child_for_byte(changed.start - 1).is_some()
            {
                let skips_brace =
                    cursor.node().start_byte() > node.start_byte() && node.child(0).is_some_and(|it| it.kind() == "{");
                brackets += usize::from(skips_brace);
            } else {
                cursor.goto_first_child();
            }
            continue;
        }
        let mut leaves = is_past;
        while std::mem::take(&mut leaves) || !cursor.goto_next_sibling() {
            let Some(level) = around.pop() else { return Ok(()) };
            cursor.goto_parent();
            lengths.entry(level.chain).and_modify(|length| *length -= 1);
            brackets = level.brackets;
        }
    }
}

fn is_union(node: Node) -> bool {
    (0..2).filter_map(|index| node.child(index)).any(|child| child.kind() == "|")
}

#[cfg(test)]
mod tests {
    use text::splice;

    use super::*;
    use crate::{ParsedFile, language};

    fn is_refused(path: &str, text: &str) -> bool {
        let parsed = language::require(path).and_then(|language| ParsedFile::parse(path, text.into(), language));
        parsed.is_err_and(|error| error.code == ErrorCode::LimitExceeded)
    }

    fn nested(depth: usize) -> String {
        format!("{}1{}", "(".repeat(depth), ")".repeat(depth))
    }

    #[test]
    fn deep_code_is_refused_in_every_language() {
        for path in ["a.ts", "a.py", "a.go"] {
            assert!(!is_refused(path, &format!("x = {}\n", nested(MAX_NESTING))), "{path}");
            for value in [nested(MAX_NESTING + 1), "(".repeat(5000), format!("a{}", " + a".repeat(3000))] {
                let text = format!("x = {value}\n");
                assert!(is_refused(path, &text) && looks_deep(&text), "{path}: {}", text.before(20));
            }
        }
        let blocks: String = (0..600).map(|depth| format!("{}if a:\n", " ".repeat(depth))).collect();
        assert!(is_refused("a.py", &blocks));
    }

    #[test]
    fn brackets_in_text_and_long_unions_are_not_deep() {
        let brackets = "(".repeat(300);
        assert!(!is_refused("a.tsx", &format!("x = <p a='{brackets}'>{brackets}</p> // {brackets}")));
        assert!(!is_refused("a.ts", &format!("type T = {}", "| 'a'".repeat(5000))));
    }

    #[test]
    fn an_edit_counts_the_brackets_and_the_chain_around_it() -> Result<()> {
        let text = format!("{}a;\nx = 1{};\n{}", "{ b;".repeat(150), " + 1".repeat(2000), "}".repeat(150));
        let (file, end) = (ParsedFile::of("a.ts", &text), text.len() - 152);
        let is_refused = |span: Span, code: String| -> Result<bool> {
            let (edited, splices) = splice::apply(&text, &[(span, code)])?;
            Ok(file.edited(edited.into(), &splices).is_err())
        };
        assert!(!is_refused(600..601, nested(106))? && is_refused(600..601, nested(107))?);
        assert!(!is_refused(end..end, " + 1".repeat(400))? && is_refused(end..end, " + 1".repeat(600))?);
        Ok(())
    }

    #[test]
    fn an_unclosed_template_is_no_nesting() {
        let text = format!("const s = `open;\n{}", "f(`(`, ')');\n".repeat(600));
        assert!(!crate::ParsedFile::of("a.ts", &text).problems().is_empty());
    }
}
