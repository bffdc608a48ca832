//! Patterns that are code, in ast-grep's syntax. Its matcher runs on our trees.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::LazyLock;

use ast_grep_core::matcher::{MatcherExt, PatternBuilder, PatternNode};
use ast_grep_core::source::Edit;
use ast_grep_core::{AstGrep, Doc, Matcher, Pattern, PatternError};
use regex::Regex;
use text::{Error, ErrorCode, Result, Span, Text, shorten};
use tree_sitter::{Node, Tree};

use crate::{Language, NodeExt, ParsedFile, is_word_character};

/// Stands for `$`, which most grammars do not take in a name.
pub const MARK: char = 'µ';
const MAX_PATTERN_BYTES: usize = 10_000;
const UNNAMED: &str = "UNNAMED_";

static VARIABLE: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"\$\$\$(?:[A-Z_][A-Z0-9_]*)?|\$\$?[A-Z_][A-Z0-9_]*").ok());

/// Each `$X` and `$$$X` in a pattern or a replacement, with its name.
pub fn variables_in(code: &str) -> Vec<(Span, &str)> {
    let all = VARIABLE.iter().flat_map(|it| it.find_iter(code));
    let whole = all.filter(|it| !code.after(it.end()).starts_with(char::is_lowercase));
    whole.map(|it| (it.range(), it.as_str().trim_start_matches('$'))).collect()
}

#[derive(Clone)]
struct Marked(char);

impl ast_grep_core::Language for Marked {
    fn expando_char(&self) -> char {
        self.0
    }

    // Patterns are made from nodes, so ast-grep never asks these three.
    fn kind_to_id(&self, _: &str) -> u16 {
        0
    }

    fn field_to_id(&self, _: &str) -> Option<u16> {
        None
    }

    fn build_pattern(&self, _: &PatternBuilder) -> std::result::Result<Pattern, PatternError> {
        Err(PatternError::Parse(String::new()))
    }
}

#[derive(Clone)]
struct Source {
    text: String,
    tree: Tree,
    mark: Marked,
}

impl Doc for Source {
    type Lang = Marked;
    type Node<'r> = Node<'r>;
    type Source = String;

    fn get_lang(&self) -> &Marked {
        &self.mark
    }

    fn get_source(&self) -> &String {
        &self.text
    }

    fn do_edit(&mut self, _: &Edit<String>) -> std::result::Result<(), String> {
        Err("a source is only read".to_owned())
    }

    fn root_node(&self) -> Node<'_> {
        self.tree.root_node()
    }

    fn get_node_text<'a>(&'a self, node: &Node<'a>) -> Cow<'a, str> {
        self.text.part(node.byte_range()).into()
    }
}

/// The frames in which a piece of code is tried: as a statement or an expression, and then as a member.
fn frames_of(language: &Language) -> [Vec<&str>; 2] {
    let framed = language.spec.editing.frames.values().map(String::as_str).filter(|it| it.contains("\n$\n"));
    let (blocks, members): (Vec<_>, Vec<_>) = framed.partition(|frame| frame.contains("()"));
    [blocks.into_iter().chain(["$"]).collect(), members]
}

/// Reads the code as one node of a frame. `use_it` also learns whether a `;` had to be added to that node.
fn read<T>(
    language: &Language,
    frame: &str,
    code: &str,
    mark: char,
    use_it: impl Fn(&AstGrep<Source>, Span, bool) -> T,
) -> Option<T> {
    let (before, after) = frame.split_once('$')?;
    let before = [&language.spec.syntax.prologue, before].concat();
    ["", ";"].into_iter().find_map(|end| {
        let text = format!("{before}{code}{end}{after}\n");
        let tree = crate::parse(&language.grammar().ok()?, text.as_bytes(), None).ok()?;
        // `$$$BODY` is no whole statement or parameter in most grammars.
        let is_of_variable = |error: &Span| {
            let last = text.before(error.end).trim_end().rsplit(|it| !is_word_character(it) && it != mark).next();
            error.end < before.len() + code.len()
                && last
                    .is_some_and(|word| word.starts_with(mark) && text.part(error.clone()).trim().len() <= word.len())
        };
        crate::error_spans(tree.root_node()).iter().all(is_of_variable).then_some(())?;
        let own = before.len()..before.len() + code.len();
        let node = tree.root_node().descendant_for_byte_range(own.start, own.end)?;
        let span = node.span(&text);
        let is_one = span.start == own.start && (span.end == own.end || span.end == own.end + end.len());
        let is_run = node.parent().is_none() || language.is_block(node) && !code.starts_with('{');
        (is_one && !is_run).then_some(())?;
        let has_end = span.end > own.end;
        Some(use_it(&AstGrep::doc(Source { text, tree, mark: Marked(mark) }), own, has_end))
    })
}

fn node_of<'r>(root: &'r AstGrep<Source>, span: &Span) -> Option<Node<'r>> {
    root.root().get_doc().tree.root_node().descendant_for_byte_range(span.start, span.end)
}

/// Whether parentheses around the code make an expression of it.
pub fn takes_parentheses(language: &Language, code: &str) -> bool {
    let is_parenthesized = |root: &AstGrep<Source>, span: Span, _| {
        node_of(root, &span).is_some_and(|it| it.kind().starts_with("parenthesized"))
    };
    let [frames, _] = frames_of(language);
    frames.iter().find_map(|frame| read(language, frame, &format!("({code})"), MARK, is_parenthesized)).unwrap_or(false)
}

pub struct Capture {
    pub name: String,
    /// Empty for a `$$$X` that took nothing.
    pub span: Span,
    pub is_run: bool,
}

pub struct Found {
    pub span: Span,
    pub captures: Vec<Capture>,
}

/// What the code may be in one language.
type Readings = Rc<[Pattern]>;

pub struct StructuralPattern {
    /// With a name for each variable that had none, so that what it takes is known.
    pub code: String,
    /// A file that lacks one of these cannot match, and is not parsed.
    words: Vec<String>,
    compiled: RefCell<Vec<(&'static str, Readings)>>,
}

impl StructuralPattern {
    pub fn new(source: &str) -> Result<Self> {
        if source.len() > MAX_PATTERN_BYTES {
            return ErrorCode::LimitExceeded
                .fail("A structural pattern may have 10,000 bytes. Put `$$$` for its long parts.");
        }
        let (mut code, mut fixed) = (source.trim().to_owned(), source.trim().to_owned());
        for (index, (span, name)) in variables_in(source.trim()).into_iter().enumerate().rev() {
            if name.is_empty() || name.starts_with('_') {
                code.replace_range(span.end - name.len()..span.end, &format!("{UNNAMED}{index}"));
            }
            fixed.replace_range(span, " ");
        }
        if fixed.trim().is_empty() {
            return ErrorCode::InvalidInput.fail("The pattern has only variables, and would match everything. Put code around them, as in `log($$$ARGS)`.");
        }
        let words = fixed.split(|it| !is_word_character(it)).filter(|it| !it.is_empty()).map(str::to_owned).collect();
        Ok(Self { code, words, compiled: RefCell::default() })
    }

    pub fn may_match(&self, text: &str) -> bool {
        self.words.iter().all(|word| memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some())
    }

    pub fn unreadable(&self, languages: &[&str]) -> Error {
        let code = shorten(&self.code, 200);
        ErrorCode::InvalidInput.error(format!(
            "`{code}` is not one whole expression, statement or declaration in {}. Complete it, with `$X` for one node and `$$$X` for several, or leave `structural` out.",
            languages.join(", ")
        ))
    }

    fn compile(&self, language: &Language) -> Vec<Pattern> {
        let in_frames = |frames: &[&str]| {
            // PHP's own `$` serves where only a variable may stand.
            [MARK, '$'].into_iter().find_map(|mark| {
                let mut code = self.code.clone();
                for (span, name) in variables_in(&self.code).into_iter().rev() {
                    let signs = span.start..span.end - name.len();
                    code.replace_range(signs.clone(), &mark.to_string().repeat(signs.len()));
                }
                let make = |root: &AstGrep<Source>, span: Span, has_end: bool| {
                    let mut pattern = Pattern::from(root.adopt(node_of(root, &span)?));
                    if let (PatternNode::Internal { children, .. }, true) = (&mut pattern.node, has_end) {
                        children.pop();
                    }
                    Some(pattern)
                };
                frames.iter().find_map(|frame| read(language, frame, &code, mark, make).flatten())
            })
        };
        let [statements, members] = frames_of(language);
        let first = in_frames(&statements);
        // A function and a method may be written alike.
        let second = (first.is_none() || self.code.ends_with('}')).then(|| in_frames(&members)).flatten();
        first.into_iter().chain(second).collect()
    }

    fn readings(&self, language: &'static Language) -> Readings {
        let known = self.compiled.borrow().iter().find(|(id, _)| *id == language.id).map(|(_, it)| Rc::clone(it));
        known.unwrap_or_else(|| {
            let readings: Readings = self.compile(language).into();
            self.compiled.borrow_mut().push((language.id, Rc::clone(&readings)));
            readings
        })
    }

    pub fn parses_in(&self, language: &'static Language) -> bool {
        !self.readings(language).is_empty()
    }

    /// Where the file has the pattern's longest word in code that has no sound tree, and why it has none.
    pub fn blind_spots(&self, file: &ParsedFile, found: &[Found]) -> Vec<(usize, &'static str)> {
        let word = self.words.iter().max_by_key(|word| word.len()).filter(|_| self.parses_in(file.language));
        let Some(word) = word.filter(|_| {
            file.component.is_some()
                || file.root().has_error()
                || file.language.spec.syntax.unparsed.iter().next().is_some()
        }) else {
            return Vec::new();
        };
        let is_whole = |&at: &usize| {
            !file.text.before(at).ends_with(is_word_character)
                && !file.text.after(at + word.len()).starts_with(is_word_character)
        };
        let why = |at: usize| {
            let node = file.node_at(&(at..at + word.len())).ok()?;
            let is_unparsed = |it: Node| file.language.spec.syntax.unparsed.has(it.kind());
            match &file.component {
                Some(component) if component.script_around(&(at..at)).is_none() => {
                    Some("a pattern is not tried on a template")
                }
                _ if node.is_comment() || found.binary_search_by_key(&at, |it| it.span.start).is_ok() => None,
                _ if is_unparsed(node) || node.parent().is_some_and(is_unparsed) => {
                    Some("a pattern is not tried inside a macro")
                }
                _ => node
                    .ancestors()
                    .take(3)
                    .any(|it| it.is_error())
                    .then_some("a syntax error hides the shape of some code"),
            }
        };
        let places = file.text.match_indices(word.as_str()).map(|(at, _)| at).filter(is_whole);
        places.filter_map(|at| Some((at, why(at)?))).collect()
    }

    /// In source order, an outer match before those in it.
    pub fn find(&self, file: &ParsedFile) -> Vec<Found> {
        let (readings, variables) = (self.readings(file.language), variables_in(&self.code));
        let source = Source { text: file.text.to_string(), tree: file.parse.tree.clone(), mark: Marked(MARK) };
        let (root, mut all) = (AstGrep::doc(source), Vec::<Found>::new());
        let has_kind = |pattern: &&Pattern, node: Node| match pattern.node {
            PatternNode::Internal { kind_id, .. } | PatternNode::Terminal { kind_id, .. } => kind_id == node.kind_id(),
            PatternNode::MetaVar { .. } => false,
        };
        // Only a node that holds the longest word can match, which spares most of the walk.
        let rarest = self.words.iter().max_by_key(|word| word.len());
        let places: Option<Vec<usize>> =
            rarest.map(|word| memchr::memmem::find_iter(file.text.as_bytes(), word).collect());
        let holds_word = |node: Node| {
            places.as_ref().is_none_or(|places| {
                places.get(places.partition_point(|&at| at < node.start_byte())).is_some_and(|&at| at < node.end_byte())
            })
        };
        crate::walk(root.root().get_doc().tree.root_node(), |node, _| {
            if !holds_word(node) {
                return false;
            }
            let mut fitting = readings.iter().filter(|it| has_kind(it, node));
            let Some((pattern, found)) = fitting.find_map(|it| Some((it, it.match_node(root.adopt(node))?))) else {
                return true;
            };
            let own = file.span(node);
            let span = own.start
                ..pattern.get_match_len(root.adopt(node)).map_or(own.end, |length| own.end.min(own.start + length));
            let capture = |(written, name): &(Span, &str)| {
                let is_run = self.code.after(written.start).starts_with("$$$");
                let mut nodes = found.get_env().get_multiple_matches(name);
                nodes.extend(found.get_env().get_match(name).cloned());
                let nodes = nodes.iter().map(|it| it.get_inner_node());
                let code: Vec<Node> = nodes.filter(|it| !it.is_comment() && it.kind() != ",").collect();
                let taken = code.first().zip(code.last()).map(|(first, last)| first.start_byte()..file.span(*last).end);
                Capture { name: (*name).to_owned(), span: taken.unwrap_or(span.end..span.end), is_run }
            };
            let captures: Vec<Capture> = variables.iter().map(capture).collect();
            let end = captures.iter().map(|it| it.span.end).fold(span.end, usize::max);
            if all.last().is_none_or(|last| last.span != (span.start..end)) {
                all.push(Found { span: span.start..end, captures });
            }
            true
        });
        all
    }
}
