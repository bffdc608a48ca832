//! Oxc as the judge of syntax. It stops at the first error that it cannot recover from, so the
//! statement that holds one is blanked, and the rest is judged again.

use oxc_allocator::Allocator;
use oxc_diagnostics::OxcDiagnostic;
use oxc_parser::{ParseOptions, Parser, ParserReturn};
use oxc_semantic::SemanticBuilder;
use oxc_span::SourceType;
use text::{Span, Text, contains, overlaps};
use tree_sitter::Node;

use super::{Dialect, nodes, tsc_errors};
use crate::frontend::Problem;
use crate::language::extension;
use crate::token::{Token, TokenKind, is_balanced};
use crate::{NodeExt, ParsedFile};

/// Bounds the time spent on a file that is broken all over, or is not JavaScript at all.
const MAX_BLANKED_STATEMENTS: usize = 40;

pub fn source_type(path: &str) -> SourceType {
    let lower = path.to_ascii_lowercase();
    let known = SourceType::from_path(&lower).unwrap_or(SourceType::unambiguous());
    match extension(path).as_str() {
        "mjs" | "cjs" => known.with_jsx(true),
        "js" | "jsx" => known.with_jsx(true).with_unambiguous(true),
        // TypeScript compiles the `import`s of a .cts file to `require`.
        "ts" | "tsx" | "cts" => known.with_unambiguous(true),
        _ => known,
    }
}

pub fn parse<'a>(allocator: &'a Allocator, text: &'a str, source_type: SourceType) -> ParserReturn<'a> {
    // Node wraps a CommonJS file in a function, so it may return at its top level.
    let allow_return_outside_function = source_type.is_javascript() && !source_type.is_module();
    let options =
        ParseOptions { allow_return_outside_function, parse_regular_expression: true, ..ParseOptions::default() };
    Parser::new(allocator, text, source_type).with_options(options).parse()
}

fn problem_of(diagnostic: &OxcDiagnostic, is_fatal: bool) -> Problem {
    // A fatal error is at its first label; a redeclaration is at its last.
    let offsets = diagnostic.labels.iter().map(|label| label.offset() as usize);
    let offset = if is_fatal { offsets.into_iter().next() } else { offsets.max() };
    Problem { offset: offset.unwrap_or(0), message: diagnostic.message.to_string() }
}

/// Every problem, or else the one at which the parser gave up.
fn judge(text: &str, source_type: SourceType) -> Result<Vec<Problem>, Problem> {
    let allocator = Allocator::default();
    let parsed = parse(&allocator, text, source_type);
    if parsed.fatal_error {
        let unexplained = || Problem { offset: text.len(), message: "Unexpected end of file".to_owned() };
        return Err(parsed.diagnostics.errors().last().map_or_else(unexplained, |error| problem_of(error, true)));
    }
    let checked = SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program);
    let overlooked = if source_type.is_typescript() { tsc_errors::find(&parsed.program, text) } else { Vec::new() };
    // `tsc` allows `export =` beside exported types, which oxc cannot tell from values.
    let is_real = |error: &&OxcDiagnostic| !error.message.starts_with("An export assignment cannot be used");
    let diagnostics = parsed.diagnostics.errors().chain(checked.diagnostics.errors()).filter(is_real);
    Ok(diagnostics.map(|error| problem_of(error, false)).chain(overlooked).collect())
}

pub fn is_valid(text: &str, source_type: SourceType) -> bool {
    judge(text, source_type).is_ok_and(|problems| problems.is_empty())
}

/// The statement to blank next for an error at `offset`: the innermost, then ever larger ones.
fn culprit(root: Node, text: &str, offset: usize, blanked: &[Span]) -> Option<Span> {
    let statements_at = |offset: usize| {
        let leaf = root.descendant_for_byte_range(offset, offset + 1);
        let is_statement = |node: &Node| node.is_named() && node.parent().is_some_and(nodes::is_block);
        leaf.into_iter().flat_map(NodeExt::ancestors).filter(is_statement)
    };
    let is_new = |node: &Node| !blanked.iter().any(|done| contains(done, &node.byte_range()));
    // An unfinished statement is reported at whatever follows it.
    let last_code = text.skip_space_back(offset).saturating_sub(1);
    let unfinished = statements_at(last_code).next().filter(|node| node.has_error() && is_new(node));
    let found =
        unfinished.or_else(|| statements_at(offset).find(is_new)).or_else(|| statements_at(last_code).find(is_new));
    found
        .or_else(|| root.parts().into_iter().find(|node| node.has_error() && is_new(node)))
        .map(|node| node.byte_range())
}

/// The first top-level piece, told by its indentation, whose brackets do not pair up. The tree is no
/// guide to it: an open bracket makes it swallow its neighbours.
fn unbalanced_piece(text: &str, offset: usize) -> Option<Span> {
    let is_start = |token: &Token| token.kind == TokenKind::Word && text.before(token.span.start).ends_with('\n');
    let starts = super::tokens(text).filter(is_start).map(|token| token.span.start);
    let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([text.len()]).collect();
    let pieces = bounds.iter().zip(bounds.iter().skip(1)).map(|(&start, &end)| start..end);
    pieces.take_while(|piece| piece.start <= offset).find(|piece| !is_balanced(super::tokens(text.part(piece.clone()))))
}

/// The text with its broken statements blanked, and every problem met on the way.
pub fn heal(path: &str, text: &str, root: Node) -> (String, Vec<Problem>) {
    let (mut healed, mut problems, mut blanked) = (text.to_owned(), Vec::new(), Vec::new());
    loop {
        let problem = match judge(&healed, source_type(path)) {
            Ok(rest) => break problems.extend(rest),
            Err(problem) => problem,
        };
        let statement = culprit(root, text, problem.offset, &blanked).filter(|span| healed.get(span.clone()).is_some());
        let next = match unbalanced_piece(&healed, problem.offset) {
            Some(piece) if !statement.as_ref().is_some_and(|statement| contains(&piece, statement)) => Some(piece),
            _ => statement,
        };
        // Blanking too little gives errors that are not in the text.
        let is_echo = blanked.last().is_some_and(|last: &Span| next.as_ref().is_some_and(|next| contains(next, last)));
        if !problems.contains(&problem) && !is_echo {
            problems.push(problem);
        }
        let Some(span) = next.filter(|_| blanked.len() < MAX_BLANKED_STATEMENTS) else { break };
        healed.replace_range(span.clone(), &" ".repeat(span.len()));
        blanked.push(span);
    }
    problems.sort_by_key(|problem| problem.offset);
    (healed, problems)
}

pub fn problems(document: &ParsedFile) -> Vec<Problem> {
    heal(&document.path, &document.text, document.root()).1
}

/// What bears not at all on `body`, each with what stands in for it: the bodies of other functions,
/// and the members beside its method, but for private names, which it may use.
fn left_out(document: &ParsedFile, top: Node, body: &Span) -> Vec<(Span, &'static str)> {
    let (mut found, mut around) = (Vec::new(), Vec::<Node>::new());
    crate::walk(top, |node, depth| {
        around.truncate(depth);
        let (span, parent) = (node.byte_range(), around.last().copied());
        around.push(node);
        let Some(parent) = parent.filter(|_| !overlaps(&span, body)) else { return !contains(body, &span) };
        let is_fellow = || {
            let name = node.field("name").or_else(|| node.field("property"));
            name.is_some_and(|name| !document.text.after(name.start_byte()).starts_with('#'))
        };
        if parent.kind() == "class_body" && contains(&parent.byte_range(), body) && is_fellow() {
            let decorators = || std::iter::successors(node.prev_named_sibling(), Node::prev_named_sibling);
            let is_decorated =
                found.last().is_none_or(|(last, _): &(Span, _)| document.text.part(last.end..span.start).contains('@'));
            let first = is_decorated
                .then(|| decorators().take_while(|it| it.kind() == "decorator" || it.is_comment()).last())
                .flatten();
            found.push((first.unwrap_or(node).start_byte()..span.end, ";"));
            return false;
        }
        let is_function_body = node.kind() == "statement_block" && parent.field("parameters").is_some();
        found.extend(is_function_body.then_some((span, "{}")));
        !is_function_body
    });
    found
}

/// Nothing outside its top-level statement bears on a function's body but strictness, and the
/// bodies of other functions bear on it not at all. So this judges that statement alone, as a
/// module (the strictest reading), with the other bodies and members left out.
pub fn body_is_valid(document: &ParsedFile, body: &Span) -> bool {
    let top = document
        .root()
        .first_child_for_byte(body.start)
        .filter(|node| !node.has_error() && !document.root().is_error());
    let is_block = |span: &Span| document.part(span).starts_with('{');
    let Some(statement) = top.map(|node| node.byte_range()).filter(|top| contains(top, body) && is_block(body)) else {
        return false;
    };
    if document.outermost_at(body).is_none() {
        return false;
    }
    let (mut reduced, mut done) = (String::new(), statement.start);
    for (other, stand_in) in top.map(|top| left_out(document, top, body)).unwrap_or_default() {
        if other.start >= done {
            reduced.extend([document.text.part(done..other.start), stand_in]);
            done = other.end;
        }
    }
    reduced.push_str(document.text.part(done..statement.end));
    let source_type = source_type(&document.path);
    let may_differ_in_a_script = !Dialect::of_path(&document.path).has_types() && reduced.contains("import.meta");
    !may_differ_in_a_script && is_valid(&reduced, source_type.with_module(true))
}
