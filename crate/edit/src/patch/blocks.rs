//! The lines that a hunk's `@@` line names. The grammar tells where a definition ends; for anything else, and in any
//! other file, headings, braces and indentation do.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use symbols::{Kind, Symbol};
use syntax::language::extension;
use text::{Text, indent, prefer};

use super::haystack::{Fit, Haystack};
use crate::snippet::first_word;

/// The blocks that fit an `@@` line.
pub struct Scope {
    /// By their first lines.
    pub blocks: Vec<Range<usize>>,
    /// For each, the furthest end of it and those before it.
    reach: Vec<usize>,
}

impl Scope {
    fn of(blocks: Vec<Range<usize>>) -> Self {
        let furthest = |end: &mut usize, block: &Range<usize>| {
            *end = block.end.max(*end);
            Some(*end)
        };
        Self { reach: blocks.iter().scan(0, furthest).collect(), blocks }
    }

    pub fn hull(&self) -> Range<usize> {
        self.blocks.first().map_or(0, |block| block.start)..self.reach.last().copied().unwrap_or_default()
    }

    /// Whether a block has any of the lines `first` to `last`.
    pub fn touches(&self, first: usize, last: usize) -> bool {
        let begun = self.blocks.partition_point(|block| block.start <= last);
        begun.checked_sub(1).and_then(|index| self.reach.get(index)).is_some_and(|&end| first < end)
    }
}

fn depth(line: &str) -> usize {
    indent::width(line.indent_at(0))
}

fn is_closer(code: &str) -> bool {
    let word = first_word(code).to_ascii_lowercase();
    code.starts_with(['}', ')', ']']) || code.starts_with("</") || ["end", "fi", "done", "esac"].contains(&&*word)
}

/// Whether a line that is level with the block's first goes on with it.
fn continues(opener: &str, code: &str) -> bool {
    const CLAUSES: [&str; 7] = ["where", "do", "then", "begin", "rescue", "ensure", "private"];
    let is_clause = CLAUSES.contains(&code) || code.starts_with("rescue ") || code.starts_with("where ");
    let is_case = code.starts_with("when ") && opener.starts_with("case");
    code.starts_with('{') && !opener.ends_with([',', ';', '}'])
        || is_clause
        || is_case
        || opener.ends_with(':') && code.starts_with("- ") && !opener.starts_with("- ")
}

/// The level of a Markdown heading.
fn heading_level(line: &str) -> Option<usize> {
    let title = line.trim_start_matches('#');
    Some(line.len() - title.len()).filter(|&level| level > 0 && title.starts_with([' ', '\t']))
}

/// The name of a section of an INI or TOML file.
fn section_name(line: &str) -> Option<&str> {
    let code = line.split(['#', ';']).next()?.trim_end();
    code.strip_prefix('[')?.strip_suffix(']').map(|name| name.trim_matches(['[', ']']))
}

pub struct Blocks<'f, 'a> {
    file: &'f Haystack<'a>,
    /// By its first line and that of its name, the line after each definition.
    definitions: OnceCell<FxHashMap<usize, usize>>,
    /// The lines that begin with a word and have a deeper one below them.
    openers: OnceCell<Vec<usize>>,
    named: RefCell<FxHashMap<Vec<String>, Rc<Scope>>>,
    headed: RefCell<FxHashMap<String, Option<Rc<Scope>>>>,
}

impl<'f, 'a> Blocks<'f, 'a> {
    pub fn new(file: &'f Haystack<'a>) -> Self {
        let (definitions, openers, named, headed) = Default::default();
        Self { file, definitions, openers, named, headed }
    }

    /// Each anchor is looked for in the block of the one before it. The error is one that is not there.
    pub fn named<'h>(&self, anchors: &'h [String]) -> Result<Option<Rc<Scope>>, &'h str> {
        let mut outer: Option<Rc<Scope>> = None;
        for (index, anchor) in anchors.iter().enumerate() {
            let key = anchors.get(..=index).unwrap_or_default();
            let known = self.named.borrow().get(key).cloned();
            let scope = known.unwrap_or_else(|| Rc::new(Scope::of(self.fitting(anchor, outer.as_deref()))));
            if scope.blocks.is_empty() {
                return Err(anchor);
            }
            self.named.borrow_mut().insert(key.to_vec(), Rc::clone(&scope));
            outer = Some(scope);
        }
        Ok(outer)
    }

    /// Git's heading is the last one above a hunk, so it holds until the next. None if the file has no such line.
    pub fn headed(&self, heading: &str) -> Option<Rc<Scope>> {
        let find = || {
            let to_next = |block: Range<usize>| {
                let next = self.openers_from(block.end).next();
                block.start..next.unwrap_or(self.file.lines.len()) + 1
            };
            let blocks = self.fitting(heading, None).into_iter().map(to_next).collect_vec();
            (!blocks.is_empty()).then(|| Rc::new(Scope::of(blocks)))
        };
        self.headed.borrow_mut().entry(heading.to_owned()).or_insert_with(find).clone()
    }

    fn fitting(&self, anchor: &str, outer: Option<&Scope>) -> Vec<Range<usize>> {
        let near = outer.map_or(0..self.file.lines.len(), |outer| outer.hull().start + 1..outer.hull().end);
        let is_inside = |line: &usize| outer.is_none_or(|outer| outer.touches(*line, *line));
        let whole = [anchor];
        let mut lines =
            self.file.find(&whole, Fit::Spelling, near.clone()).map(|it| it.start).filter(is_inside).collect_vec();
        if lines.is_empty() {
            lines = self.file.lines_holding(anchor, &near).into_iter().filter(is_inside).collect();
            prefer(&mut lines, |line| self.definitions().contains_key(line));
        }
        let mut ends = lines.into_iter().map(|line| (line, self.block_end(line))).collect_vec();
        prefer(&mut ends, |(_, end)| end.is_some());
        let block = |(line, end): (usize, Option<usize>)| {
            // An `@@` line may also be just the line above the hunk.
            let end = end.unwrap_or_else(|| self.enclosing_end(line)).max(line + 2);
            line..self.code_from(end).next().map_or(self.file.lines.len().max(end), |(next, _)| next)
        };
        ends.into_iter().map(block).collect()
    }

    /// The lines that are not blank, from this one on.
    fn code_from(&self, line: usize) -> impl Iterator<Item = (usize, &'a str)> + use<'f, 'a> {
        let file = self.file;
        (line..file.lines.len()).map(move |line| (line, file.line(line))).filter(|(_, text)| !text.trim().is_empty())
    }

    fn has_deeper_below(&self, line: usize) -> bool {
        self.code_from(line + 1).next().is_some_and(|(_, next)| depth(next) > depth(self.file.line(line)))
    }

    fn openers_from(&self, line: usize) -> impl Iterator<Item = usize> {
        let all = self.openers.get_or_init(|| {
            let is_opener = |&(line, text): &(usize, &str)| {
                let is_braced = || self.file.line(line + 1).trim() == "{";
                !first_word(text).is_empty() && (self.has_deeper_below(line) || is_braced())
            };
            self.code_from(0).filter(is_opener).map(|(line, _)| line).collect()
        });
        all.iter().copied().skip(all.partition_point(|&opener| opener < line))
    }

    fn definitions(&self) -> &FxHashMap<usize, usize> {
        self.definitions.get_or_init(|| {
            let mut ends = FxHashMap::default();
            let Some(parsed) = self.file.parsed.filter(|it| !it.root().has_error()) else { return ends };
            for symbol in parsed.symbols().iter().filter(|symbol| !symbol.is_signature) {
                let (first, last) = parsed.lines().lines_of(&symbol.outer);
                let is_block = first < last || symbol.function.is_some() || symbol.kind == Kind::Class;
                let Some(name) = symbol.name.as_ref().filter(|_| is_block) else { continue };
                for line in [first, parsed.lines().line_of(name.start)] {
                    let end = ends.entry(line - 1).or_insert(last);
                    *end = last.max(*end);
                }
            }
            ends
        })
    }

    /// The line after the block that this line opens, if it opens one.
    fn block_end(&self, line: usize) -> Option<usize> {
        let code = self.file.line(line).trim();
        let is_whole = code.ends_with('}') && code.contains(" {") && !code.contains(['=', '$']);
        (self.definitions().get(&line).copied())
            .or_else(|| self.section_end(line))
            .or_else(|| self.braced_end(line))
            .or_else(|| self.indented_end(line))
            .or(is_whole.then_some(line + 1))
    }

    fn section_end(&self, line: usize) -> Option<usize> {
        let (title, mut below) = (self.file.line(line), self.code_from(line + 1));
        let next = if ["md", "markdown", "mdx"].contains(&&*extension(self.file.path)) {
            let (level, mut in_fence) = (heading_level(title)?, false);
            below.find(|(_, text)| {
                in_fence ^= text.trim_start().starts_with("```") || text.trim_start().starts_with("~~~");
                !in_fence && heading_level(text).is_some_and(|other| other <= level)
            })
        } else {
            let name = section_name(title).filter(|_| self.file.parsed.is_none_or(|it| !it.language.is_code()))?;
            let is_inner = |other: &str| other.strip_prefix(name).is_some_and(|rest| rest.starts_with('.'));
            below.find(|(_, text)| section_name(text).is_some_and(|other| !is_inner(other)))
        };
        Some(next.map_or(self.file.lines.len(), |(next, _)| next))
    }

    /// Only a brace that is no deeper than the line counts, so labels, strings and unindented bodies do no harm.
    fn braced_end(&self, line: usize) -> Option<usize> {
        let opener = Some(self.file.line(line)).filter(|text| text.trim_end().ends_with('{'))?;
        let mut open = 1;
        let closes = |&(_, text): &(usize, &str)| {
            let code = text.trim();
            open -= usize::from(code.starts_with('}'));
            // `} else {` begins another block, and `}: Props) {` goes on with this one.
            let begins_another = open == 0 && !first_word(code.after(1)).is_empty();
            open += usize::from(code.ends_with('{') && !begins_another);
            open == 0
        };
        self.code_from(line + 1).filter(|(_, text)| depth(text) <= depth(opener)).find(closes).map(|(last, _)| last + 1)
    }

    fn indented_end(&self, line: usize) -> Option<usize> {
        let (opener, mut end) = (self.file.line(line), None);
        for (next, text) in self.code_from(line + 1) {
            let (code, is_level) = (text.trim(), depth(text) == depth(opener));
            let ends_header = code.starts_with([')', ']', '>']) && (code.ends_with('{') || self.has_deeper_below(next));
            if depth(text) > depth(opener) || end.is_some() && self.file.is_in_one_literal(&(next..next + 1)) {
                end = Some(next + 1);
            } else if is_level && (continues(opener.trim(), code) || end.is_some() && ends_header) {
                end = self.braced_end(next).or(Some(next + 1));
                if end > Some(next + 1) {
                    break;
                }
            } else if end.is_none() || !code.starts_with('#') && !code.starts_with("//") {
                return end.map(|end| if is_level && is_closer(code) { next + 1 } else { end });
            }
        }
        end
    }

    /// A line that opens no block stands for the rest of the one that it is in.
    fn enclosing_end(&self, line: usize) -> usize {
        let own = depth(self.file.line(line));
        if own == 0 {
            return self.file.lines.len();
        }
        let defined = self.file.parsed.and_then(|parsed| {
            let (symbols, offset) = (parsed.symbols(), parsed.lines().span_of(line + 1, line + 1).start);
            let begun = symbols.get(..symbols.partition_point(|symbol| symbol.outer.start < offset))?;
            let holds = |it: &&Symbol| it.outer.end > offset && (it.function.is_some() || it.kind == Kind::Class);
            begun.iter().rfind(holds).map(|symbol| parsed.lines().lines_of(&symbol.outer).1)
        });
        let next = || self.openers_from(line).find(|&opener| depth(self.file.line(opener)) < own);
        defined.or_else(next).unwrap_or(self.file.lines.len())
    }
}
