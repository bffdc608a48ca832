//! Decides `test` conditions on the syntax tree, where comments and strings are never code.

use regex::Regex;
use serde::{Deserialize, Serialize};
use symbols::Document;
use symbols::file::version_of;
use syntax::{Node, NodeExt};
use text::{Error, LineIndex, Result, Span, Text, contains, overlaps};
use tsify::Tsify;

use crate::roles::{Role, Roles};
use crate::store::Source;
use crate::text_search::window;
use crate::{View, loops, pattern};

const MAX_EVIDENCE_LINES: usize = 3;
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

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Region {
    Loop,
    Try,
    Catch,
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

/// A node, and what stands between it and the unit.
struct Place<'t> {
    node: Node<'t>,
    regions: u8,
    /// How many functions of the unit are around it.
    functions: usize,
}

/// The code of one unit.
pub(crate) struct UnitCode<'d> {
    document: &'d Document,
    span: Span,
    root: Node<'d>,
    roles: Roles<'d>,
}

impl<'d> UnitCode<'d> {
    pub fn new(document: &'d Document, span: Span) -> Self {
        let root = document.node_at(&span).unwrap_or(document.root());
        Self { document, roles: Roles::of(document, root, &span), span, root }
    }

    /// Whether the value is, or is made of, something with such a name. Arguments do not count.
    fn has_name(&self, values: Vec<Node<'d>>, wanted: &Regex) -> bool {
        let mut pending = values;
        while let Some(value) = pending.pop() {
            let parts = [Role::Compound, Role::Await, Role::Step].iter().find_map(|&it| self.roles.values(value, it));
            let name = if parts.is_none() { self.roles.dotted(value) } else { String::new() };
            let mut tails = name.match_indices('.').map(|(dot, _)| name.after(dot + 1));
            if !name.is_empty() && (wanted.is_match(&name) || tails.any(|tail| wanted.is_match(tail))) {
                return true;
            }
            pending.extend(parts.into_iter().flatten());
        }
        false
    }

    /// The nodes that name the construct at this place, if it is of the kind.
    fn construct(&self, kind: TestKind, &Place { node, functions, .. }: &Place<'d>) -> Option<Vec<Node<'d>>> {
        let roles = &self.roles;
        let loop_head = || {
            let mut head = roles.values(node, Role::Loop)?;
            for iterable in roles.parts(node, Role::Loop, "iterable") {
                head.extend([iterable].into_iter().chain(roles.parts(iterable, Role::Call, "argument")));
            }
            Some([head, roles.parts(node, Role::Loop, "variable")].concat())
        };
        match kind {
            TestKind::Calls => roles.values(node, Role::Call),
            TestKind::Catches => roles.is(node, Role::Handler).then(|| roles.caught(node)),
            TestKind::References => (roles.is(node, Role::Name) || roles.is(node, Role::Member)).then(|| vec![node]),
            TestKind::Throws => roles.values(node, Role::Throw).map(|thrown| {
                let handler = thrown.is_empty().then(|| node.ancestors().find(|&it| roles.is(it, Role::Handler)));
                handler.flatten().map_or(thrown, |handler| roles.caught(handler))
            }),
            TestKind::Awaits => roles.values(node, Role::Await),
            TestKind::Returns => roles.values(node, Role::Return).filter(|_| functions <= 1).or_else(|| {
                let body = roles.value(node, Role::Function)?;
                (functions == 0 && !self.document.language.is_block(body)).then(|| vec![body])
            }),
            TestKind::Loop => loop_head(),
            TestKind::BoundedLoop => loop_head().filter(|_| loops::is_bounded(roles, node)),
            TestKind::Parameter if functions == 0 && roles.is(node, Role::Function) => {
                Some(roles.parameter_names(node)).filter(|names| !names.is_empty())
            }
            TestKind::Parameter => None,
            TestKind::Decorator => roles.values(node, Role::Decorator).filter(|_| functions <= 1),
        }
    }

    fn places(&self) -> Vec<Place<'d>> {
        let mut found = Vec::new();
        // For the children of each node above.
        let mut around: Vec<(u8, usize)> = Vec::new();
        syntax::walk(self.root, |node, depth| {
            if !overlaps(&node.byte_range(), &self.span) || node.is_comment() {
                return false;
            }
            around.truncate(depth);
            let (mut regions, functions) = around.last().copied().unwrap_or_default();
            for (region, role) in
                [(Region::Loop, Role::InLoop), (Region::Try, Role::InTry), (Region::Catch, Role::InCatch)]
            {
                regions |= u8::from(self.roles.is(node, role)) << region as u8;
            }
            let is_own =
                self.span.start <= node.start_byte() && (depth > 0 || contains(&self.span, &self.document.span(node)));
            found.extend(is_own.then_some(Place { node, regions, functions }));
            around.push((regions, functions + usize::from(is_own && self.roles.is(node, Role::Function))));
            true
        });
        found
    }

    /// Each call's offset and the dotted name of what it calls.
    pub fn calls(&self) -> Vec<(usize, String)> {
        let call = |node: Node| Some((node.start_byte(), self.roles.dotted(self.roles.value(node, Role::Call)?)));
        self.places().into_iter().filter_map(|place| call(place.node)).collect()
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
    let text = &*source.file.text;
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
        let unit = document.as_ref().map(|document| UnitCode::new(document, span.clone()));
        let found = unit.map(|unit| unit.find(&tests, 4 * MAX_EVIDENCE_LINES)).unwrap_or_default();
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
