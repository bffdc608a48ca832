//! New code in a language where indentation is meaning. It moves to its place by whole levels, and
//! what is wrong is refused, where other languages may guess.

use syntax::indented::{self, Line};
use syntax::spec::IndentedBlocks;
use syntax::{Language, Token, TokenKind};
use text::indent::width;
use text::{ErrorCode, Result, Text, excerpt};

use crate::Fragments;

pub struct Code {
    /// With `\n` endings, and no blank lines around it.
    pub text: String,
    tokens: Vec<Token>,
    language: &'static Language,
    /// Whether it is all of a body, so that a string at its start is a docstring.
    is_body: bool,
}

impl Code {
    /// For a piece of a statement, or a run of lines that may begin and end in different blocks.
    pub fn fragment(language: &'static Language, code: &str) -> Self {
        let code = code.replace("\r\n", "\n");
        let span = code.trim_span(0..code.len());
        let text = code.part(code.line_start(span.start)..span.end);
        let text = if span.is_empty() { String::new() } else { text.to_owned() };
        Self { tokens: language.code_tokens(&text).collect(), text, language, is_body: false }
    }

    /// For whole statements.
    pub fn statements(language: &'static Language, code: &str) -> Result<Self> {
        let mut code = Self::fragment(language, code);
        // Code cut out of a file often loses the indentation of its first line only. After a
        // decorator that cannot mean anything else.
        if let Some(second) = code.lines().get(1).filter(|_| code.text.starts_with('@')) {
            code = Self::fragment(language, &format!("{}{}", second.indent, code.text));
        }
        if let Some(lost) = code.indent_lost_by_header() {
            code = Self::fragment(language, &format!("{lost}{}", code.text));
        }
        let Some(problem) = indented::problems(&code.lines(), code.base()).into_iter().next() else {
            return Ok(code);
        };
        let line = code.text.line_number(problem.offset);
        let message =
            format!("Line {line} of the new code has a syntax error: {}. Correct it and try again.", problem.message);
        Err(ErrorCode::SyntaxError.error(message).with(|details| {
            details.line = Some(line);
            details.excerpt = Some(excerpt(&code.text, problem.offset));
        }))
    }

    pub fn into_body(self) -> Self {
        Self { is_body: true, ..self }
    }

    /// The same for a lone definition whose first step is deeper than the steps inside it.
    fn indent_lost_by_header(&self) -> Option<&str> {
        let lines = self.lines();
        let (header, body) =
            lines.split_first().filter(|(header, _)| header.span.start == 0 && self.is_definition(header))?;
        let first = body.first()?.indent;
        let step = body.iter().filter_map(|line| line.indent.strip_prefix(first)).find(|step| !step.is_empty())?;
        first
            .strip_suffix(step)
            .filter(|_| header.opens_block() && body.iter().all(|line| line.indent.starts_with(first)))
    }

    pub fn lines(&self) -> Vec<Line<'_>> {
        indented::lines(self.language, &self.text, &self.tokens)
    }

    /// The lines that begin its outermost statements and clauses.
    pub fn top_lines(&self) -> Vec<Line<'_>> {
        let base = self.base();
        self.lines().into_iter().filter(|line| line.indent == base).collect()
    }

    /// The indentation of its first statement.
    pub fn base(&self) -> &str {
        self.text.indent_at(self.tokens.first().map_or(0, |first| first.span.start))
    }

    pub fn has_statements(&self) -> bool {
        !self.tokens.is_empty()
    }

    pub fn ends_in_comment(&self) -> bool {
        self.tokens.last().map_or(0, |last| last.span.end) < self.text.len()
    }

    fn rules(&self) -> Option<&IndentedBlocks> {
        self.language.spec.editing.indented_blocks.as_ref()
    }

    pub fn is_definition(&self, line: &Line) -> bool {
        self.rules().is_some_and(|rules| rules.definition_keywords.has(line.keyword()))
    }

    pub fn begins_with_definition(&self) -> bool {
        self.lines().first().is_some_and(|line| self.is_definition(line))
    }

    pub fn ends_with_definition(&self) -> bool {
        self.top_lines().last().is_some_and(|line| self.is_definition(line))
    }

    pub fn begins_with_docstring(&self) -> bool {
        let words = self.lines().first().map_or(&[][..], |line| line.tokens).iter().map(|token| token.text(&self.text));
        self.rules().is_some_and(|rules| is_docstring(rules, words))
    }

    /// Whether it can follow a colon on the same line.
    pub fn is_simple_line(&self) -> bool {
        let is_compound = |line: &Line| {
            self.is_definition(line) || self.rules().is_some_and(|it| it.compound_keywords.has(line.keyword()))
        };
        !self.text.is_multiline() && self.lines().first().is_some_and(|line| !is_compound(line))
    }

    /// As it should read when its first line, which the caller places, stands at `indent`.
    pub fn at(&self, indent: &str, unit: &str) -> String {
        self.moved(self.base(), indent, unit).trim_start_matches([' ', '\t']).to_owned()
    }

    /// Whether the line is a docstring that was written for its old indentation, and not already for `new`.
    fn is_moving_docstring(&self, lines: &[Line], index: usize, new: &str) -> bool {
        let Some((line, rules)) = lines.get(index).zip(self.rules()) else { return false };
        let header = index.checked_sub(1).and_then(|above| lines.get(above));
        let source = self.text.part(line.span.clone());
        let margins = source.lines().skip(1).filter(|it| !it.trim().is_empty()).map(|it| width(it.indent_at(0)));
        header.map_or(self.is_body, |header| header.opens_block() && self.is_definition(header))
            && is_docstring(rules, line.tokens.iter().map(|token| token.text(&self.text)))
            && !source.contains("\\\n")
            && margins.min().is_some_and(|margin| {
                margin == width(line.indent) || (width(line.indent)..width(new)).contains(&margin)
            })
    }

    /// Every line, with what stands at `from` moved to `to`, in levels of `unit`. Lines inside a
    /// string stay as they are, unless it is a docstring.
    pub fn moved(&self, from: &str, to: &str, unit: &str) -> String {
        let lines = self.lines();
        let pairs = lines.iter().zip(lines.iter().skip(1));
        let steps: Vec<usize> =
            pairs.map(|(a, b)| width(a.indent).abs_diff(width(b.indent))).filter(|&it| it > 0).collect();
        let own_unit = if steps.contains(&width(unit)) { None } else { steps.iter().copied().min() };
        let has_other_character = |indent: &str| indent.contains(if unit.contains('\t') { ' ' } else { '\t' });
        if from == to
            && own_unit.is_none()
            && !lines.iter().any(|line| has_other_character(line.indent.after(from.len())))
        {
            return self.text.clone();
        }
        let mut levels = Levels { open: vec![(from, to.to_owned())], unit, own_unit };
        let placed: Vec<String> = lines.iter().map(|line| levels.enter(line.indent)).collect();
        let literals: Vec<&Token> = self.tokens.iter().filter(|token| token.kind == TokenKind::Literal).collect();
        let moving_docstrings: Vec<usize> = placed
            .iter()
            .enumerate()
            .filter(|(index, new)| self.is_moving_docstring(&lines, *index, new))
            .map(|(index, _)| index)
            .collect();
        let mut offset = 0;
        let move_line = |physical: &str| {
            let (start, indent) = (offset, physical.indent_at(0));
            offset += physical.len() + 1;
            let content = physical.after(indent.len());
            let literal = literals.get(literals.partition_point(|literal| literal.span.end <= start));
            let next = lines.partition_point(|line| line.span.end <= start);
            if literal.is_some_and(|literal| literal.span.start < start) {
                let docstring = lines.get(next).zip(placed.get(next)).filter(|_| moving_docstrings.contains(&next));
                let moved =
                    docstring.and_then(|(line, new)| Some(format!("{new}{}", physical.strip_prefix(line.indent)?)));
                return moved.filter(|_| !content.is_empty()).unwrap_or_else(|| physical.to_owned());
            }
            let pair = |index: usize| lines.get(index).zip(placed.get(index));
            let is_own = |(line, _): &(&Line, &String)| line.span.start < offset || line.indent == indent;
            // A comment goes with the statement below it, or else with one above that is no deeper.
            let above =
                || (0..next).rev().take(100).filter_map(pair).find(|(line, _)| width(line.indent) <= width(indent));
            let (old, new) =
                pair(next).filter(is_own).or_else(above).map_or((from, to), |(line, new)| (line.indent, new));
            if content.is_empty() { String::new() } else { format!("{}{content}", levels.beside(indent, old, new)) }
        };
        self.text.split('\n').map(move_line).collect::<Vec<_>>().join("\n")
    }
}

struct Levels<'a> {
    /// Each open level as it arrived, and as it is to be.
    open: Vec<(&'a str, String)>,
    unit: &'a str,
    /// The width of a level in the new code, if that is not the file's.
    own_unit: Option<usize>,
}

impl<'a> Levels<'a> {
    fn enter(&mut self, indent: &'a str) -> String {
        while self.open.len() > 1 && self.open.pop_if(|(old, _)| width(old) > width(indent)).is_some() {}
        let Some((old, new)) = self.open.last() else { return indent.to_owned() };
        let placed = match indent.strip_prefix(old) {
            Some("") => return new.clone(),
            Some(step) if self.own_unit.is_none() && !step.contains('\t') && !self.unit.contains('\t') => {
                format!("{new}{step}")
            }
            _ if width(indent) > width(old) => format!("{new}{}", self.unit),
            // A fragment leaves the block in which it began.
            _ => {
                let placed = self.beside(indent, old, new);
                self.open.clear();
                placed
            }
        };
        self.open.push((indent, placed.clone()));
        placed
    }

    /// `indent` at the distance from `new` that it had from `old`.
    fn beside(&self, indent: &str, old: &str, new: &str) -> String {
        let (distance, own_unit) =
            (width(indent).abs_diff(width(old)), self.own_unit.unwrap_or(width(self.unit)).max(1));
        // A line that is aligned with a bracket keeps its column.
        let is_levels = distance % own_unit == 0 && (distance <= 2 * own_unit || !indent.ends_with(' '));
        if width(indent) < width(old) {
            let characters = if distance % own_unit == 0 { distance / own_unit * self.unit.len() } else { distance };
            return new.before(new.len().saturating_sub(characters)).to_owned();
        }
        format!("{new}{}", if is_levels { self.unit.repeat(distance / own_unit) } else { " ".repeat(distance) })
    }
}

/// Whether the statement that these words begin is only a plain string.
pub fn is_docstring<'a>(rules: &IndentedBlocks, words: impl Iterator<Item = &'a str>) -> bool {
    let is_text =
        |word: &str| word.trim_start_matches(|it| rules.docstring_prefixes.contains(it)).starts_with(['"', '\'']);
    let mut strings = words.take_while(|&word| word != ";").filter(|word| !matches!(*word, "(" | ")")).peekable();
    strings.peek().is_some() && strings.all(is_text)
}
