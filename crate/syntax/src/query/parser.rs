//! From the text of a query to its patterns.

use std::num::NonZeroU16;
use std::sync::OnceLock;

use regex::Regex;
use text::Text;
use tree_sitter::Language;

type Result<T> = std::result::Result<T, String>;

#[derive(Default)]
pub struct Pattern {
    pub index: usize,
    pub root: Step,
    pub captures: Vec<&'static str>,
    pub predicates: Vec<Predicate>,
    pub properties: Vec<(String, String)>,
}

#[derive(Default)]
pub enum Shape {
    #[default]
    Any,
    Named,
    Kind(u16),
    OneOf(Vec<Step>),
}

/// What one node must be.
#[derive(Default)]
pub struct Step {
    pub shape: Shape,
    pub field: Option<NonZeroU16>,
    pub absent_fields: Vec<NonZeroU16>,
    pub children: Vec<Step>,
    pub captures: Vec<&'static str>,
    pub is_optional: bool,
    /// No named node stands between it and the step before it.
    pub is_anchored: bool,
    /// No named node follows its last child.
    pub is_closed: bool,
}

impl Step {
    pub fn kinds(&self, kind_count: usize) -> Vec<usize> {
        match &self.shape {
            Shape::Any | Shape::Named => (0..kind_count).collect(),
            Shape::Kind(kind) => vec![usize::from(*kind)],
            Shape::OneOf(steps) => steps.iter().flat_map(|step| step.kinds(kind_count)).collect(),
        }
    }
}

pub struct Predicate {
    pub capture: &'static str,
    pub is_negated: bool,
    pub test: Test,
}

pub enum Test {
    SameAs(&'static str),
    AnyOf(Vec<String>),
    /// Compiled on first use.
    Matches(String, OnceLock<Option<Regex>>),
}

struct Parser<'a> {
    rest: &'static str,
    grammar: &'a Language,
    pattern: Pattern,
}

pub fn parse(source: &'static str, grammar: &Language) -> Result<Vec<Pattern>> {
    let mut parser = Parser { rest: source, grammar, pattern: Pattern::default() };
    let mut patterns = Vec::new();
    while !parser.peek().is_empty() {
        let root = parser.step()?;
        patterns.push(Pattern { index: patterns.len(), root, ..std::mem::take(&mut parser.pattern) });
    }
    Ok(patterns)
}

impl Parser<'_> {
    fn fail<T>(&self, cause: &str) -> Result<T> {
        Err(format!("{cause}, before `{}`", self.rest.before(60)))
    }

    /// What follows the space and comments.
    fn peek(&mut self) -> &'static str {
        self.rest = self.rest.trim_ascii_start();
        while self.rest.starts_with(';') {
            self.rest = self.rest.after(self.rest.next_line_start(0)).trim_ascii_start();
        }
        self.rest
    }

    fn eat(&mut self, mark: &str) -> bool {
        self.peek().strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn word(&mut self) -> Result<&'static str> {
        let rest = self.peek();
        let length = rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_-.?!".contains(byte)).count();
        self.rest = rest.after(length);
        if length == 0 { self.fail("expected a name") } else { Ok(rest.before(length)) }
    }

    /// The rest of a string whose quote is open.
    fn string(&mut self) -> Result<String> {
        let (mut content, mut characters) = (String::new(), self.rest.chars());
        loop {
            content.push(match characters.next() {
                Some('"') => break,
                Some('\\') => match characters.next() {
                    Some('n') => '\n',
                    Some('r') => '\r',
                    Some('t') => '\t',
                    other => other.unwrap_or_default(),
                },
                Some(character) => character,
                None => return self.fail("a string is not closed"),
            });
        }
        self.rest = characters.as_str();
        Ok(content)
    }

    fn kind(&self, name: &str, is_named: bool) -> Result<Shape> {
        match self.grammar.id_for_node_kind(name, is_named) {
            u16::MAX => Ok(Shape::Kind(u16::MAX)),
            id if id != 0 && !self.grammar.node_kind_is_supertype(id) => Ok(Shape::Kind(id)),
            _ => self.fail(&format!("`{name}` is a supertype or no kind of node")),
        }
    }

    fn field(&self, name: &str) -> Result<NonZeroU16> {
        self.grammar.field_id_for_name(name).map_or_else(|| self.fail(&format!("`{name}` is no field")), Ok)
    }

    fn step(&mut self) -> Result<Step> {
        let mut step = Step::default();
        if self.eat("[") {
            let mut steps = Vec::new();
            while !self.eat("]") {
                steps.push(self.step()?);
            }
            step.shape = Shape::OneOf(steps);
        } else if self.eat("\"") {
            let token = self.string()?;
            step.shape = self.kind(&token, false)?;
        } else if self.eat("(") {
            step = self.node()?;
        } else if !self.eat("_") {
            let name = self.word()?;
            let field = Some(self.field(name)?);
            return if self.eat(":") { Ok(Step { field, ..self.step()? }) } else { self.fail("expected `:`") };
        }
        step.is_optional |= self.eat("?");
        while self.eat("@") {
            let name = self.word()?;
            step.captures.push(name);
            self.pattern.captures.push(name);
        }
        Ok(step)
    }

    /// After a `(`: a node with its children, or one step with its predicates.
    fn node(&mut self) -> Result<Step> {
        let is_group = self.peek().starts_with(['(', '[', '"']);
        let mut step = if is_group {
            self.step()?
        } else {
            let name = self.word()?;
            Step { shape: if name == "_" { Shape::Named } else { self.kind(name, true)? }, ..Step::default() }
        };
        while !self.eat(")") {
            if self.eat("(#") {
                self.predicate()?;
            } else if is_group {
                return self.fail("siblings need their parent around them");
            } else if self.eat("!") {
                let name = self.word()?;
                step.absent_fields.push(self.field(name)?);
            } else if self.eat(".") {
                step.is_closed = true;
            } else {
                let is_anchored = std::mem::take(&mut step.is_closed);
                step.children.push(Step { is_anchored, ..self.step()? });
            }
        }
        Ok(step)
    }

    fn predicate(&mut self) -> Result<()> {
        let name = self.word()?;
        let (mut captures, mut values) = (Vec::new(), Vec::new());
        while !self.eat(")") {
            if self.eat("@") {
                captures.push(self.word()?);
            } else {
                values.push(if self.eat("\"") { self.string()? } else { self.word()?.to_owned() });
            }
        }
        let positive = name.trim_start_matches("not-");
        let (capture, test) = match (positive, captures.as_slice(), values.as_slice()) {
            ("set!", [], [key, value @ ..]) => {
                self.pattern.properties.push((key.clone(), value.concat()));
                return Ok(());
            }
            ("eq?", &[capture, other], []) => (capture, Test::SameAs(other)),
            ("eq?" | "any-of?", &[capture], _) => (capture, Test::AnyOf(values)),
            ("match?", &[capture], [regex]) => (capture, Test::Matches(regex.clone(), OnceLock::new())),
            _ => return self.fail(&format!("`#{name}` is unknown, or has the wrong arguments")),
        };
        self.pattern.predicates.push(Predicate { capture, is_negated: positive != name, test });
        Ok(())
    }
}
