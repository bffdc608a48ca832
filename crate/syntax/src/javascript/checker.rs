//! Oxc as the checker of syntax. It stops at the first error that it cannot recover from, so the
//! statement that holds one is blanked, and the rest is checked again.

use std::collections::BTreeSet;

use oxc_allocator::Allocator;
use oxc_diagnostics::OxcDiagnostic;
use oxc_parser::{ParseOptions, Parser, ParserReturn};
use oxc_semantic::SemanticBuilder;
use oxc_span::SourceType;
use text::{Span, Text, contains, overlaps};
use tree_sitter::Node;

use super::{Dialect, nodes, tsc_errors};
use crate::language::{self, extension};
use crate::{NodeExt, ParsedFile, Problem, Token, TokenKind, is_balanced, token};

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

pub fn options(source_type: SourceType) -> ParseOptions {
    // Node wraps a CommonJS file in a function, so it may return at its top level.
    let allow_return_outside_function = source_type.is_javascript() && !source_type.is_module();
    ParseOptions { allow_return_outside_function, ..ParseOptions::default() }
}

pub fn parse<'a>(allocator: &'a Allocator, text: &'a str, source_type: SourceType) -> ParserReturn<'a> {
    let options = ParseOptions { parse_regular_expression: true, ..options(source_type) };
    Parser::new(allocator, text, source_type).with_options(options).parse()
}

fn problem_of(diagnostic: &OxcDiagnostic, is_fatal: bool) -> Problem {
    // A fatal error is at its first label; a redeclaration is at its last.
    let offsets = diagnostic.labels.iter().map(|label| label.offset() as usize);
    let offset = if is_fatal { offsets.into_iter().next() } else { offsets.max() };
    Problem { offset: offset.unwrap_or(0), message: diagnostic.message.to_string() }
}

/// Every problem, or else the one at which the parser gave up.
fn check(text: &str, source_type: SourceType) -> Result<Vec<Problem>, Problem> {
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
    check(text, source_type).is_ok_and(|problems| problems.is_empty())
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

/// The first top-level piece, told by its indentation, whose brackets do not pair up. The tree's shape is no
/// guide to it: an open bracket makes it swallow its neighbours.
fn unbalanced_piece(text: &str, tokens: &[Token], offset: usize) -> Option<Span> {
    let is_start = |token: &Token| token.kind == TokenKind::Word && text.before(token.span.start).ends_with('\n');
    let mut start = 0;
    for piece in tokens.chunk_by(|_, next| !is_start(next)) {
        let after = tokens.partition_point(|token| piece.last().is_some_and(|last| token.span.end <= last.span.end));
        let end = tokens.get(after).map_or(text.len(), |next| next.span.start);
        if start <= offset && !is_balanced(piece.iter().cloned()) {
            return Some(start..end);
        }
        start = end;
    }
    None
}

/// The text with its broken statements blanked, and every problem met on the way.
pub fn heal(path: &str, text: &str, root: Node) -> (String, Vec<Problem>) {
    let (mut healed, mut problems, mut blanked) = (text.to_owned(), Vec::new(), Vec::new());
    let mut tokens = None;
    loop {
        let problem = match check(&healed, source_type(path)) {
            Ok(rest) => break problems.extend(rest),
            Err(problem) => problem,
        };
        let statement = culprit(root, text, problem.offset, &blanked).filter(|span| healed.get(span.clone()).is_some());
        let read = |language| token::of_tree(language, text, root, &[], &(0..text.len()));
        let tokens = tokens.get_or_insert_with(|| language::of_path(path).map(read).unwrap_or_default());
        let next = match unbalanced_piece(text, tokens, problem.offset) {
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
        tokens.retain(|token| !overlaps(&token.span, &span));
        blanked.push(span);
    }
    problems.sort_by_key(|problem| problem.offset);
    (healed, problems)
}

pub fn problems(file: &ParsedFile) -> Vec<Problem> {
    heal(&file.path, &file.text, file.root()).1
}

/// What stands in for the members beside `kept`: their private names, which it may use.
fn private_names(file: &ParsedFile, class_body: Node, kept: Node) -> String {
    let name_of =
        |member: Node| member.field("name").or_else(|| member.field("property")).map(|name| file.source(name));
    let names: BTreeSet<&str> = class_body.items().into_iter().filter_map(name_of).collect();
    let others = names.into_iter().filter(|name| name.starts_with('#') && Some(*name) != name_of(kept));
    others.flat_map(|name| [name, ";"]).collect()
}

/// Nothing bears on a function's body but what encloses it, and strictness. So this checks its top-level statement
/// alone, as a module (the strictest reading), without the statements and members beside the way down to it.
pub fn body_is_valid(file: &ParsedFile, body: &Span) -> bool {
    let Some(target) = file.node_at(body).ok().filter(|node| node.byte_range() == *body) else { return false };
    let down = |above: &_| Node::child_with_descendant(above, target);
    let path: Vec<Node> =
        std::iter::successors(down(&file.root()), |above| down(above).filter(|_| *above != target)).collect();
    let Some(top) = path.first().filter(|top| !top.has_error() && !file.root().is_error()) else { return false };
    let (mut reduced, mut tails, mut rest) = (String::new(), Vec::new(), top.byte_range());
    for (&outer, &kept) in path.iter().zip(path.iter().skip(1)) {
        if matches!(outer.kind(), "statement_block" | "class_body" | "object") {
            reduced.extend([file.text.part(rest.start..outer.start_byte()), "{"]);
            if outer.kind() == "class_body" && file.source(kept).contains('#') {
                reduced += &private_names(file, outer, kept);
            }
            tails.extend([file.text.part(outer.end_byte()..rest.end), "\n}"]);
            rest = kept.byte_range();
        }
    }
    reduced.push_str(file.part(&rest));
    reduced.extend(tails.into_iter().rev());
    let may_differ_in_a_script = !Dialect::of_path(file.code_path()).has_types() && reduced.contains("import.meta");
    target.kind() == "statement_block"
        && !may_differ_in_a_script
        && is_valid(&reduced, source_type(file.code_path()).with_module(true))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;

    #[test]
    fn one_error_hides_no_other() {
        let text = "function a() {\n  f(;\n}\nconst b = <p>it's /*</p>;\nfunction c() {\n  let d, d;\n}\n";
        expect![[r#"
            2: Unexpected token
            6: Identifier `d` has already been declared
        "#]]
        .assert_eq(&ParsedFile::of("a.tsx", text).show_problems());
    }

    #[test]
    fn a_body_is_checked_within_what_encloses_it() {
        let is_valid = |body: &str| {
            let head = "namespace N { let z; class A extends B { #p; get #q() {} a() { let x, x } @d async b() ";
            let file = ParsedFile::of("a.ts", &format!("{head}{body} set #q(v) {{}} }} }}"));
            body_is_valid(&file, &(head.len()..head.len() + body.len()))
        };
        assert!(is_valid("{ await super.b(this.#p, this.#q) }"));
        assert!(!is_valid("{ this.#r }") && !is_valid("{ super() }") && !is_valid("{ let y, y }"));
    }
}
