//! Matches one pattern at one node, by backtracking. It goes no deeper than the pattern does.

use std::cell::OnceCell;
use std::num::NonZeroU16;

use regex::Regex;
use text::Text;
use tree_sitter::Node;

use super::Match;
use super::parser::{Pattern, Predicate, Shape, Step, Test};
use crate::NodeExt;

type Captures<'t> = Vec<(&'static str, Node<'t>)>;
/// Matches the rest of the pattern, and says whether it could.
type Then<'a, 't> = &'a mut dyn FnMut(&mut Captures<'t>) -> bool;

/// A node whose children are read once for all the patterns that ask.
pub struct Subtree<'t> {
    node: Node<'t>,
    field: Option<NonZeroU16>,
    children: OnceCell<Vec<Subtree<'t>>>,
}

impl<'t> Subtree<'t> {
    pub fn new(node: Node<'t>, field: Option<NonZeroU16>) -> Self {
        Self { node, field, children: OnceCell::new() }
    }

    fn children(&self) -> &[Self] {
        self.children.get_or_init(|| {
            let mut children = Vec::with_capacity(self.node.child_count() as usize);
            let mut cursor = self.node.walk();
            let mut has_more = cursor.goto_first_child();
            while has_more {
                let node = cursor.node();
                if !node.is_comment() {
                    children.push(Self::new(node, cursor.field_id()));
                }
                has_more = cursor.goto_next_sibling();
            }
            children
        })
    }
}

pub fn run<'t>(pattern: &'static Pattern, subtree: &Subtree<'t>, text: &str, found: &mut Vec<Match<'t>>) {
    let first = found.len();
    match_step(&pattern.root, subtree, &mut Vec::new(), &mut |captures| {
        // A step that captures nothing may fit several children.
        let is_new = found.len() == first || found.last().is_none_or(|last| last.captures != *captures);
        if is_new && pattern.predicates.iter().all(|predicate| holds(predicate, captures, text)) {
            found.push(Match { pattern, captures: captures.clone() });
        }
        true
    });
}

fn holds(predicate: &Predicate, captures: &Captures, text: &str) -> bool {
    let source = |name: &str| captures.iter().find(|it| it.0 == name).map(|it| text.part(it.1.byte_range()));
    source(predicate.capture).is_none_or(|own| {
        let passes = match &predicate.test {
            Test::SameAs(other) => source(other) == Some(own),
            Test::AnyOf(values) => values.iter().any(|value| value == own),
            Test::Matches(regex, compiled) => {
                compiled.get_or_init(|| Regex::new(regex).ok()).as_ref().is_some_and(|regex| regex.is_match(own))
            }
        };
        passes != predicate.is_negated
    })
}

fn match_step<'t>(step: &Step, subtree: &Subtree<'t>, captures: &mut Captures<'t>, then: Then<'_, 't>) -> bool {
    let node = subtree.node;
    let fits = (step.field.is_none() || step.field == subtree.field)
        && match step.shape {
            Shape::Kind(kind) => node.kind_id() == kind,
            Shape::Named => node.is_named() && !node.is_error(),
            Shape::Any => !node.is_error(),
            Shape::OneOf(_) => true,
        }
        && step.absent_fields.iter().all(|field| node.child_by_field_id(field.get()).is_none());
    if !fits {
        return false;
    }
    let before = captures.len();
    captures.extend(step.captures.iter().map(|&name| (name, node)));
    let matched = match &step.shape {
        // Each alternative may capture other children.
        Shape::OneOf(steps) => steps.iter().filter(|step| match_step(step, subtree, captures, then)).count() > 0,
        _ if step.children.is_empty() => then(captures),
        _ => match_children(&step.children, subtree.children(), step.is_closed, captures, then),
    };
    captures.truncate(before);
    matched
}

fn match_children<'t>(
    steps: &[Step],
    children: &[Subtree<'t>],
    is_closed: bool,
    captures: &mut Captures<'t>,
    then: Then<'_, 't>,
) -> bool {
    let Some((step, later_steps)) = steps.split_first() else {
        return !(is_closed && children.iter().any(|child| child.node.is_named())) && then(captures);
    };
    let (mut matched, mut rest) = (false, children);
    while let Some((child, later)) = rest.split_first() {
        let mut then = |captures: &mut Captures<'t>| match_children(later_steps, later, is_closed, captures, then);
        matched |= match_step(step, child, captures, &mut then);
        if step.is_anchored && child.node.is_named() {
            break;
        }
        rest = later;
    }
    matched || step.is_optional && match_children(later_steps, children, is_closed, captures, then)
}
