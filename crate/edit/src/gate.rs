//! The syntax gate: an edit adds no syntax error, and new code is whole in its place.

use symbols::Document;
use syntax::{Node, NodeExt, Problem, is_balanced};
use text::{Error, ErrorCode, Span, Splice, Text, contains, excerpt, splice};

use super::Shape;

pub fn syntax_error(document: &Document, problem: &Problem) -> Error {
    let line = document.text.line_number(problem.offset);
    let cause = problem.message.trim_end_matches('.');
    let message =
        format!("The edit would leave a syntax error at line {line}: {cause}. Correct the new code and try again.");
    ErrorCode::SyntaxError.error(message).in_file(&document.path).with(|details| {
        details.line = Some(line);
        details.excerpt = Some(excerpt(&document.text, problem.offset));
    })
}

/// The first problem of `after` that `before` did not have. `steps` lead from one to the other.
pub fn new_problem(before: Option<&Document>, after: &Document, steps: &[&[Splice]]) -> Option<Problem> {
    let problems = after.problems();
    let Some(before) = before.filter(|_| !problems.is_empty()) else { return problems.first().cloned() };
    let line_at = |document: &Document, offset: usize| {
        document.text.part(document.text.line_start(offset)..document.text.line_end(offset)).trim().to_owned()
    };
    let moved = |offset: usize| steps.iter().try_fold(offset, |offset, splices| splice::map_kept(splices, offset));
    let mut old: Vec<(&Problem, Option<usize>)> =
        before.problems().iter().map(|problem| (problem, moved(problem.offset))).collect();
    let mut unmatched: Vec<&Problem> = problems.iter().collect();
    let mut strike = |is_same: &dyn Fn(&Problem, Option<usize>, &Problem) -> bool| {
        unmatched.retain(|new| {
            let found = old.iter().position(|&(old, moved)| old.message == new.message && is_same(old, moved, new));
            found.map(|index| old.swap_remove(index)).is_none()
        });
    };
    strike(&|_, moved, new| moved == Some(new.offset));
    // An old error that the edit wrote back, or that is reported at the end of the file.
    strike(&|old, moved, new| moved.is_none() && line_at(before, old.offset) == line_at(after, new.offset));
    unmatched.first().map(|&problem| problem.clone())
}

/// Checks that `span` of `after` has its shape.
pub fn misshapen(before: &Document, after: &Document, span: &Span, shape: Shape) -> Option<Problem> {
    let problem = |offset: usize, message: &str| Some(Problem { offset, message: message.to_owned() });
    let Some(code) = without_comments(after, span) else {
        return problem(span.end, "a comment in the new code runs on over the code after it");
    };
    if (code.is_empty() && shape == Shape::Items) || has_shape(after, &code, shape) {
        return None;
    }
    // Around an old error the tree is no guide, and only the new code itself can be checked.
    let in_broken_code = before.root().has_error() && after.node_at(&code).is_ok_and(|node| node.has_error());
    if in_broken_code && is_balanced(after.language.tokens(after.part(&code))) {
        return None;
    }
    problem(
        code.start,
        "the new code is not whole in its place: it must close what it opens and nothing else, and must not run into the code around it",
    )
}

/// An old error can stop the checker before it reaches new code, so there tree-sitter is asked too.
pub fn unreadable(before: &Document, after: &Document, splices: &[Splice]) -> Option<Problem> {
    let old_errors = syntax::error_spans(before.root());
    let new_errors = syntax::error_spans(after.root());
    let in_new_code =
        |error: &&Span| splices.iter().any(|splice| contains(&splice.new, error) && !splice.new.is_empty());
    let replaced = old_errors.iter().filter(|error| splices.iter().any(|splice| contains(&splice.old, error))).count();
    let is_valid = after.problems().is_empty();
    let error = new_errors.iter().filter(in_new_code).nth(replaced).filter(|_| !is_valid)?;
    Some(Problem { offset: error.start, message: "the new code does not parse".to_owned() })
}

/// The span without what is in no statement at its edges. None if a comment there reaches past the span.
fn without_comments(document: &Document, span: &Span) -> Option<Span> {
    let text = &*document.text;
    let mut code = text.trim_span(span.clone());
    while let Some(comment) =
        syntax::comment_at(document.root(), code.end.saturating_sub(1)).filter(|_| !code.is_empty())
    {
        let swallowed = text.part(code.end..comment.end);
        let only_joins_a_comment = text.ends_line(comment.end) && !swallowed.is_multiline();
        if document.language.tokens(swallowed).any(|token| token.is_code() || !only_joins_a_comment) {
            return None;
        }
        code = text.trim_span(code.start..comment.start.max(code.start));
    }
    // A directive such as `#region` may stand anywhere, as a comment may.
    let directive_at = |offset: usize| {
        let directive = document.node_at(&(offset..offset + 1)).ok()?.ancestors().take(3).find(Node::is_comment)?;
        Some(text.trim_span(directive.byte_range()))
    };
    let apart_at = |offset: usize| {
        document.hidden_at(offset).or_else(|| document.heredoc_at(offset)).or_else(|| directive_at(offset))
    };
    if let Some(last) = apart_at(code.end.saturating_sub(1)).filter(|last| !code.is_empty() && last.end <= code.end) {
        return without_comments(document, &(code.start..last.start.max(code.start)));
    }
    while let Some(first) =
        syntax::comment_at(document.root(), code.start).or_else(|| apart_at(code.start)).filter(|_| !code.is_empty())
    {
        code = text.trim_span(first.end.min(code.end)..code.end);
    }
    Some(code)
}

fn has_shape(document: &Document, code: &Span, shape: Shape) -> bool {
    let exact = document.outermost_at(code);
    if shape == Shape::Node {
        return exact.is_some();
    }
    let parent = exact.map_or_else(|| document.node_at(code).ok(), |node| node.parent());
    // A node can reach past its code, over a comment or the `;` that begins the next line.
    let ends_at = |node: Node| node.end_byte() == code.end || document.span(node).end == code.end;
    let holds_run = |parent: Node| {
        let parts = parent.parts();
        let run: Vec<_> =
            parts.iter().filter(|part| part.end_byte() > code.start && part.start_byte() < code.end).collect();
        let is_bracket = |part: &&Node| matches!(part.kind(), "{" | "}" | "(" | ")" | "[" | "]" | "<" | ">");
        run.first().is_some_and(|first| first.start_byte() == code.start || document.part(code).starts_with(';'))
            && run.last().is_some_and(|last| ends_at(**last))
            && !run.iter().any(is_bracket)
    };
    let container = parent.and_then(|parent| parent.ancestors().find(|node| document.language.is_container(*node)));
    // The only statement of a block with no brackets has the block's own span.
    container.is_some_and(holds_run)
        || exact.is_some_and(|node| document.language.is_container(node) && holds_run(node))
}
