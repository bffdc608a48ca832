//! Tree-sitter judges Python, with the checks added that it lacks, so that what CPython's `compile`
//! refuses is refused. Each check is local, so that one error does not hide another.

mod context;
mod expressions;
pub mod indentation;
mod literals;
mod statements;

use rustc_hash::FxHashSet;
use text::{Span, overlaps};
use tree_sitter::Node;

use self::context::Context;
use super::logical::{self, Line};
use super::scopes::{Role, ScopeKind, Scopes};
use super::{masks, nodes};
use crate::ParsedFile;
use crate::frontend::Problem;

/// A node, with what is around it.
#[derive(Clone, Copy)]
struct Site<'a> {
    text: &'a str,
    node: Node<'a>,
    kind: &'a str,
    /// From the root down to the parent.
    around: &'a [Node<'a>],
}

/// What is wrong with a node, if anything is.
type Fault = Option<&'static str>;

impl Site<'_> {
    fn parent_kind(&self) -> &str {
        self.around.last().map_or("", |parent| parent.kind())
    }
}

fn problem(offset: usize, message: impl Into<String>) -> Problem {
    Problem { offset, message: message.into() }
}

#[derive(Default)]
struct Findings {
    problems: Vec<Problem>,
    /// Where the tree has a statement, a clause or a decorator begin.
    starts: FxHashSet<usize>,
    declares_scope: bool,
}

fn check_tree(document: &ParsedFile) -> Findings {
    let mut found = Findings::default();
    let (mut around, mut contexts) = (Vec::<Node>::new(), Vec::<Context>::new());
    crate::walk(document.root(), |node, depth| {
        if !node.is_named() || node.is_extra() || node.is_error() {
            return false;
        }
        around.truncate(depth);
        contexts.truncate(depth);
        let site = Site { text: &document.text, node, kind: node.kind(), around: &around };
        let context = contexts.last().copied().unwrap_or_default().entering(site);
        if ["_statement", "_definition", "_clause", "decorator"].iter().any(|end| site.kind.ends_with(end))
            && !matches!(site.kind, "for_in_clause" | "if_clause" | "with_clause")
        {
            found.starts.insert(node.start_byte());
            found.declares_scope |= matches!(site.kind, "global_statement" | "nonlocal_statement");
        }
        let own = || statements::fault(site).or_else(|| expressions::fault(site)).or_else(|| literals::fault(site));
        let fault = context.fault(site).or_else(|| if node.has_error() { None } else { own() });
        found.problems.extend(fault.map(|message| problem(node.start_byte(), message)));
        around.push(node);
        contexts.push(context);
        true
    });
    found
}

/// The rules of `global` and `nonlocal`.
fn scope_problems(document: &ParsedFile) -> Vec<Problem> {
    let scopes = Scopes::of(document);
    let mut earlier = FxHashSet::default();
    let mut found = Vec::new();
    for name in &scopes.names {
        let (word, is_nonlocal) = (name.word, name.role == Role::Nonlocal);
        let message = match name.role {
            Role::Quoted | Role::Import => continue,
            Role::Global | Role::Nonlocal if earlier.contains(&(name.scope, word)) => {
                format!("`{word}` is a parameter, or is used before this declaration")
            }
            _ if is_nonlocal && scopes.kind(scopes.resolve(name)) == ScopeKind::Module && word != "__class__" => {
                format!("no enclosing function binds the nonlocal `{word}`")
            }
            Role::Global | Role::Nonlocal => continue,
            _ => {
                earlier.insert((name.scope, word));
                continue;
            }
        };
        found.push(problem(name.span.start, message));
    }
    found
}

/// The lines that are no Python when read alone, each with its error. Tree-sitter takes a line
/// break for a space where the statement is not yet complete, so it finds no error in `x =`.
fn broken_lines(document: &ParsedFile, lines: &[Line], starts: &FxHashSet<usize>) -> Vec<(Span, Problem)> {
    let (text, tree) = (&*document.text, &document.parse.tree);
    let mut masked: Vec<usize> = document.parse.masks.iter().map(|mask| mask.span.start).collect();
    masked.sort();
    let is_masked = |line: &Line| {
        masked.get(masked.partition_point(|&start| start < line.span.start)).is_some_and(|at| line.span.contains(at))
    };
    let check = |(index, line): (usize, &Line)| {
        let is_lost = lines.iter().skip(index).take(2).any(|line| !starts.contains(&line.span.start));
        let is_suspect =
            is_lost || is_masked(line) || (tree.root_node().has_error() && masks::may_be_broken(tree, line));
        let parsed = || masks::error_in(text, line).map(|offset| problem(offset, "invalid syntax"));
        let error = literals::token_problem(text, line).or_else(|| is_suspect.then(parsed).flatten())?;
        Some((line.span.clone(), error))
    };
    lines.iter().enumerate().filter_map(check).collect()
}

pub fn problems(document: &ParsedFile) -> Vec<Problem> {
    let tokens = logical::code_tokens(&document.text);
    let lines = logical::lines(&document.text, &tokens);
    let Findings { problems: mut found, starts, declares_scope } = check_tree(document);
    found.extend(indentation::problems(&lines, ""));
    found.extend(indentation::clause_problems(&lines));
    if declares_scope {
        found.extend(scope_problems(document));
    }
    let broken = broken_lines(document, &lines, &starts);
    // What else is said of a broken line only follows from its error.
    found.retain(|problem| {
        let next = broken.get(broken.partition_point(|(line, _)| line.end <= problem.offset));
        !next.is_some_and(|(line, _)| overlaps(line, &(problem.offset..problem.offset + 1)))
    });
    found.extend(broken.into_iter().map(|(_, problem)| problem));
    if found.is_empty() {
        let errors = crate::error_spans(document.root()).into_iter().map(|span| span.start);
        let swallowed = lines.iter().map(|line| line.span.start).filter(|start| !starts.contains(start));
        found.extend(errors.chain(swallowed).map(|offset| problem(offset, "invalid syntax")));
    }
    found.sort_by_key(|problem| problem.offset);
    found
}

/// The site of the largest expression that begins with this node, and that tree-sitter has built
/// around it because its grammar binds the node too tightly.
fn widened<'a>(site: Site<'a>, shares_edge: impl Fn(Node) -> bool) -> (Node<'a>, &'a [Node<'a>]) {
    let is_operation = |kind: &str| {
        kind.ends_with("_operator")
            || matches!(kind, "conditional_expression" | "lambda" | "attribute" | "call" | "subscript" | "await")
            || matches!(kind, "named_expression" | "as_pattern")
    };
    let (mut node, mut around) = (site.node, site.around);
    while let Some((&parent, rest)) = around.split_last().filter(|(it, _)| is_operation(it.kind()) && shares_edge(**it))
    {
        (node, around) = (parent, rest);
    }
    (node, around)
}

fn has_comma(node: Node) -> bool {
    nodes::token(node, ",").is_some()
}
