//! Decides `test` conditions on the syntax tree, where comments and strings are never code.

use regex::Regex;
use serde::{Deserialize, Serialize};
use symbols::Document;
use symbols::file::version_of;
use syntax::NodeExt;
use text::error::{Error, Result};
use text::{LineIndex, Span, Text, contains, overlaps};
use tree_sitter::Node;
use tsify::Tsify;

use crate::rules::{self, Course, Region, Role, Rules};
use crate::store::Source;
use crate::text_search::window;
use crate::{View, loops, pattern};

const MAX_EVIDENCE_LINES: usize = 3;
const MAX_NAME_PARTS: usize = 16;
/// The address of code that is in no symbol.
const TOP_LEVEL: &str = "<module>";

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum TestKind {
    Calls,
    Catches,
    Throws,
    References,
    Awaits,
    Returns,
    Loop,
    BoundedLoop,
    Parameter,
    Decorator,
}

#[derive(Deserialize, Tsify)]
pub struct TestInput {
    pub test: TestKind,
    #[tsify(optional)]
    pub value: Option<String>,
    #[tsify(optional)]
    pub inside: Option<Region>,
}

struct Test {
    kind: TestKind,
    value: Option<Regex>,
    inside: Option<Region>,
}

/// The code of one unit.
pub struct Subject<'d> {
    pub document: &'d Document,
    pub rules: &'static dyn Rules,
    pub span: Span,
}

/// A node, and what stands between it and the unit.
struct Place<'t> {
    node: Node<'t>,
    regions: u8,
    /// How many functions of the unit are around it.
    functions: usize,
}

impl<'d> Subject<'d> {
    /// `a.b.c`, with calls on the way left out, so that `get(url).json` is `get.json`.
    fn dotted(&self, mut node: Node) -> String {
        let mut parts = Vec::new();
        for _ in 0..2 * MAX_NAME_PARTS {
            node = match self.rules.role(node, &self.document.text) {
                Role::Name => {
                    parts.push(self.document.source(node));
                    break;
                }
                Role::Member { object, property } => {
                    parts.push(self.document.source(property));
                    object
                }
                Role::Call(inner) | Role::Await(Some(inner)) => inner,
                Role::Compound(inner) if inner.len() == 1 => inner.first().copied().unwrap_or(node),
                _ => break,
            };
        }
        parts.reverse();
        parts.join(".")
    }

    /// Whether the value is, or is made of, something with such a name. Arguments do not count.
    fn has_name(&self, values: Vec<Node>, wanted: &Regex) -> bool {
        let mut pending = values;
        while let Some(value) = pending.pop() {
            match self.rules.role(value, &self.document.text) {
                Role::Compound(parts) => pending.extend(parts),
                Role::Comparison | Role::Await(_) => pending.extend(value.items()),
                Role::Step(counter) => pending.push(counter),
                _ => {
                    let name = self.dotted(value);
                    let mut tails = name.match_indices('.').map(|(dot, _)| name.after(dot + 1));
                    if !name.is_empty() && (wanted.is_match(&name) || tails.any(|tail| wanted.is_match(tail))) {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// The nodes that name the construct at this place, if it is of the kind.
    fn construct(&self, kind: TestKind, place: &Place<'d>) -> Option<Vec<Node<'d>>> {
        let (text, node) = (&*self.document.text, place.node);
        let head = |course: &Course<'d>| match *course {
            Course::Each(iterable) => {
                let arguments = iterable.field("arguments").map(NodeExt::items).unwrap_or_default();
                [iterable].into_iter().chain(node.field("left")).chain(arguments).collect()
            }
            Course::While(condition) => condition.into_iter().collect(),
        };
        Some(match (kind, self.rules.role(node, text)) {
            (TestKind::Calls, Role::Call(callee)) => vec![callee],
            (TestKind::Catches, Role::Handler(names)) => names,
            (TestKind::References, Role::Name | Role::Member { .. }) => vec![node],
            (TestKind::Throws, Role::Throw(value)) | (TestKind::Awaits, Role::Await(value)) => Vec::from_iter(value),
            (TestKind::Returns, Role::Return(value)) if place.functions <= 1 => Vec::from_iter(value),
            (TestKind::Returns, Role::Function(Some(value))) if place.functions == 0 => vec![value],
            (TestKind::Loop, Role::Loop(course)) => head(&course),
            (TestKind::BoundedLoop, Role::Loop(course)) if loops::is_bounded(self.rules, node, &course, text) => {
                head(&course)
            }
            (TestKind::Parameter, Role::Function(_)) if place.functions == 0 => {
                Some(self.rules.parameter_names(node)).filter(|names| !names.is_empty())?
            }
            (TestKind::Decorator, Role::Decorator(name)) if place.functions <= 1 => vec![name],
            _ => return None,
        })
    }

    fn places(&self) -> Vec<Place<'d>> {
        let (text, mut found) = (&*self.document.text, Vec::new());
        let mut around: Vec<(Place, bool)> = Vec::new();
        let root = self.document.node_at(&self.span).unwrap_or(self.document.root());
        syntax::walk(root, |node, depth| {
            if !overlaps(&node.byte_range(), &self.span) || node.is_comment() {
                return false;
            }
            around.truncate(depth);
            let (regions, functions) = around.last().map_or((0, 0), |(parent, is_function)| {
                let region = self.rules.region(parent.node, node, text).map_or(0, |region| 1 << region as u8);
                (parent.regions | region, parent.functions + usize::from(*is_function))
            });
            let is_own =
                self.span.start <= node.start_byte() && (depth > 0 || contains(&self.span, &self.document.span(node)));
            found.extend(is_own.then_some(Place { node, regions, functions }));
            let is_function = is_own && matches!(self.rules.role(node, text), Role::Function(_));
            around.push((Place { node, regions, functions }, is_function));
            true
        });
        found
    }

    /// Each call's offset and the dotted name of what it calls.
    pub fn calls(&self) -> Vec<(usize, String)> {
        let call = |place: Place<'d>| {
            Some((place.node.start_byte(), self.dotted(self.construct(TestKind::Calls, &place)?.pop()?)))
        };
        self.places().into_iter().filter_map(call).collect()
    }

    /// For each test, the offsets at which it holds.
    fn find(&self, tests: &[Test], most: usize) -> Vec<Vec<usize>> {
        let places = self.places();
        let declared = self.document.symbols().iter().filter(|symbol| symbol.outer == self.span);
        let own_names: Vec<&Span> = declared.filter_map(|symbol| symbol.name.as_ref()).collect();
        let find = |test: &Test| {
            let is_inside = |place: &&Place| test.inside.is_none_or(|region| place.regions & 1 << region as u8 != 0);
            let holds = |place: &&Place<'d>| {
                let names = self.construct(test.kind, place).filter(|_| !own_names.contains(&&place.node.byte_range()));
                names.is_some_and(|names| test.value.as_ref().is_none_or(|wanted| self.has_name(names, wanted)))
            };
            places.iter().filter(is_inside).filter(holds).map(|place| place.node.start_byte()).take(most).collect()
        };
        tests.iter().map(find).collect()
    }
}

#[derive(Deserialize, Tsify)]
pub struct ExamineRequest {
    pub path: String,
    pub units: Vec<usize>,
    pub tests: Vec<TestInput>,
}

#[derive(Serialize, Tsify)]
pub struct CitedLine {
    pub line: usize,
    pub text: String,
}

#[derive(Serialize, Tsify)]
pub struct ExaminedUnit {
    pub address: String,
    pub start_line: usize,
    pub end_line: usize,
    pub source: String,
    pub source_sha256: String,
    /// The comments directly above it.
    pub comment: String,
    /// For each test, lines on which it holds.
    pub findings: Vec<Vec<CitedLine>>,
    /// Whether a syntax error in it may hide something from the tests.
    pub is_damaged: bool,
}

#[derive(Serialize, Tsify)]
pub struct Examined {
    pub version: String,
    pub units: Vec<ExaminedUnit>,
}

fn compile(tests: &[TestInput]) -> Result<Vec<Test>> {
    let compile = |input: &TestInput| {
        let value = input.value.as_deref().map(pattern::compile).transpose()?;
        Ok(Test { kind: input.test, value, inside: input.inside })
    };
    tests.iter().map(compile).collect()
}

pub fn check_tests(tests: Vec<TestInput>) -> Result<()> {
    compile(&tests).map(drop)
}

/// A unit's source begins with its indentation.
pub fn source_span(text: &str, span: &Span) -> Span {
    (if text.begins_line(span.start) { text.line_start(span.start) } else { span.start })..span.end
}

pub fn examine(view: View, request: ExamineRequest) -> Result<Examined> {
    let lost = || Error::internal("a candidate is not in the index");
    let source = Source::at(view, &request.path).ok_or_else(lost)?;
    let (text, rules) = (&*source.file.text, rules::of_path(source.path).ok_or_else(lost)?);
    let tests = compile(&request.tests)?;
    let document = (!tests.is_empty()).then(|| source.parse()).transpose()?;
    let errors = document.as_ref().map(|document| syntax::error_spans(document.root())).unwrap_or_default();
    let lines = LineIndex::new(text);
    let cite = |mut offsets: Vec<usize>| {
        offsets.dedup_by_key(|offset| lines.line_of(*offset));
        let cite = |&at: &usize| {
            let shown = window(text, &(text.line_start(at)..text.line_end(at)), &(at..at));
            CitedLine { line: lines.line_of(at), text: shown.trim().to_owned() }
        };
        offsets.iter().take(MAX_EVIDENCE_LINES).map(cite).collect()
    };
    let examine = |&unit: &usize| {
        let span = source.facts.unit_span(unit).ok_or_else(lost)?;
        let definition = source.facts.definitions.get(unit);
        let subject = document.as_ref().map(|document| Subject { document, rules, span: span.clone() });
        let found = subject.map(|subject| subject.find(&tests, 4 * MAX_EVIDENCE_LINES)).unwrap_or_default();
        let (code, (start_line, end_line)) = (text.part(source_span(text, span)), lines.lines_of(span));
        Ok(ExaminedUnit {
            address: definition.map_or(TOP_LEVEL, |definition| &definition.address).to_owned(),
            start_line,
            end_line,
            source: code.to_owned(),
            source_sha256: version_of(code.as_bytes()),
            comment: text.part(definition.map_or(span.start, |it| it.comment_start)..span.start).trim().to_owned(),
            findings: found.into_iter().map(cite).collect(),
            is_damaged: errors.iter().any(|error| text::touches(error, span)),
        })
    };
    let units = request.units.iter().map(examine).collect::<Result<_>>()?;
    Ok(Examined { version: version_of(&source.file.encoding.encode(text)?), units })
}
