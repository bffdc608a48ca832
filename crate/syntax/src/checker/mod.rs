//! The checker of a language that brings none. Errors are the ERROR and MISSING nodes of the tree, each `@error` of
//! `errors.scm`, and the line breaks that the spec's `line_ends` forbids.

use text::{Span, Text, contains, shorten};
use tree_sitter::Node;

use crate::recovery::{self, BLANK};
use crate::{Language, Mask, Match, NodeExt, ParsedFile, Problem, Query, TokenKind};

/// Recovery from an error can reach far, so each top-level piece near one is parsed again alone.
/// What is said of a piece then depends on no other.
pub fn problems(file: &ParsedFile) -> Vec<Problem> {
    let (root, rules) = (file.root(), file.query("errors"));
    let (blanks, names): (Vec<Mask>, Vec<Mask>) = file.parse.masks.iter().cloned().partition(|mask| mask.fill == BLANK);
    if file.language.spec.syntax.is_nested {
        let extension = crate::language::extension(&file.path);
        let applies = |found: &&Match| found.property("except_extension") != Some(&extension);
        let own = rules.matches_at(root, &file.text);
        let mut problems: Vec<Problem> = own.iter().filter(applies).filter_map(problem_of).collect();
        problems.extend(errors_in(file.language, rules, root, &file.text));
        problems.sort_by_key(|problem| problem.offset);
        problems.dedup();
        return problems;
    }
    let mut broken = recovery::damaged_pieces(file.language, &file.text, &file.parse.tree);
    broken.extend(blanks.into_iter().map(|mask| mask.span));
    broken.sort_by_key(|piece| piece.start);
    let mut problems: Vec<Problem> = rules.matches_at(root, &file.text).iter().filter_map(problem_of).collect();
    for top in root.parts().into_iter().filter(|top| !top.has_error()) {
        problems.extend(errors_in(file.language, rules, top, &file.text));
    }
    problems.retain(|problem| {
        let next = broken.get(broken.partition_point(|piece| piece.end <= problem.offset));
        !next.is_some_and(|piece| piece.contains(&problem.offset))
    });
    let masked = Mask::apply(&names, &file.text);
    for piece in broken {
        let found = match recovery::parse_alone(file.language, &masked, &piece) {
            Ok(tree) => errors_in(file.language, rules, tree.root_node(), file.part(&piece)),
            Err(error) => vec![Problem::new(0, error.message)],
        };
        problems.extend(found.into_iter().map(|it| Problem { offset: piece.start + it.offset, ..it }));
    }
    problems.sort_by_key(|problem| problem.offset);
    problems.dedup();
    problems
}

pub fn body_is_valid(file: &ParsedFile, body: &Span) -> bool {
    let top = file.root().first_child_for_byte(body.start).filter(|top| contains(&top.byte_range(), body));
    let is_sound = |top: Node| !top.has_error() && !file.root().is_error();
    let node = file.node_at(body).ok().filter(|node| node.byte_range() == *body && top.is_some_and(is_sound));
    node.is_some_and(|node| errors_in(file.language, file.query("errors"), node, &file.text).is_empty())
}

fn problem_of(found: &Match) -> Option<Problem> {
    let is_excused = |node: &Node| {
        found
            .property("except_in")
            .is_some_and(|kinds| node.parent().is_some_and(|it| kinds.split(' ').any(|kind| kind == it.kind())))
    };
    Some(Problem::new(
        found.get("error").filter(|node| !is_excused(node))?.start_byte(),
        found.property("message").unwrap_or("Invalid syntax"),
    ))
}

fn errors_in(language: &Language, rules: &Query, top: Node, text: &str) -> Vec<Problem> {
    let spec = &language.spec.syntax;
    let (mut problems, mut around) = (Vec::new(), Vec::<Node>::new());
    // Where the last token ended, if a line break after it ends a statement.
    let mut last_end: Option<usize> = None;
    let is_root = top.parent().is_none();
    crate::walk(top, |node, depth| {
        around.truncate(depth);
        if node.is_comment() && !spec.heredocs.has(node.kind()) {
            return false;
        }
        problems.extend(recovered_at(language, node, text));
        // A piece's root is not the file's.
        if depth > 0 || !is_root {
            problems.extend(rules.matches_at(node, text).iter().filter_map(problem_of));
        }
        if let Some((end, parent)) = last_end.take().zip(around.last())
            && text.part(end..node.start_byte()).is_multiline()
        {
            let takes_statements = language.is_block(*parent) || spec.line_ends.within.has(parent.kind());
            let is_item = node.is_named() || TokenKind::of_code(node.kind()) == TokenKind::Close;
            if !(parent.is_error() || takes_statements && is_item) {
                let message = "The line break ends the statement here. Add a comma, or join the next line to this one";
                problems.push(Problem::new(text.floor_char_boundary(end.saturating_sub(1)), message));
            }
        }
        let is_token = node.child_count() == 0;
        let is_cut = |whole: &&str| {
            is_token && whole.len() > node.byte_range().len() && text.after(node.start_byte()).starts_with(whole)
        };
        if let Some(whole) = spec.whole_operators.iter().find(is_cut).filter(|_| !node.is_missing()) {
            problems.push(Problem::new(node.start_byte(), format!("Unexpected `{whole}`")));
        }
        let ends_statement = || node.is_named() || spec.line_ends.after.has(node.kind());
        if is_token && !node.is_missing() && spec.line_ends.after.iter().next().is_some() && ends_statement() {
            last_end = Some(node.end_byte());
        }
        around.push(node);
        true
    });
    problems
}

/// What the parser had to skip or make up at this very node.
fn recovered_at(language: &Language, node: Node, text: &str) -> Vec<Problem> {
    let unexpected = |node: Node| {
        let word = shorten(text.part(node.byte_range()).split_whitespace().next().unwrap_or_default(), 40);
        Problem::new(node.start_byte(), format!("Unexpected `{word}`"))
    };
    if node.is_missing() {
        let what = if node.is_named() { node.kind().replace('_', " ") } else { format!("`{}`", node.kind()) };
        // On the last code, so that the error stays put when text is added after it.
        let offset = text.floor_char_boundary(text.skip_space_back(node.start_byte()).saturating_sub(1));
        vec![Problem::new(offset, format!("Expected {what}"))]
    } else if node.is_error() {
        // A long ERROR is mostly whole statements. Each token that is in none is an error of its own.
        let stray: Vec<Node> = node.parts().into_iter().filter(|part| part.child_count() == 0).collect();
        stray.is_empty().then_some(node).into_iter().chain(stray).map(unexpected).collect()
    } else if node.has_error() && !node.children(&mut node.walk()).any(|child| child.has_error()) {
        // What is missing has no node, as with the line break between two statements.
        let items = node.items();
        let is_joined =
            |(a, b): &(&Node, &Node)| text.part(a.end_byte()..b.start_byte()).trim_matches([' ', '\t']).is_empty();
        let joined: Vec<Problem> =
            items.iter().zip(items.iter().skip(1)).filter(is_joined).map(|(_, b)| unexpected(*b)).collect();
        // A closing bracket ends a statement too.
        if joined.is_empty() && !language.is_block(node) {
            vec![Problem::new(node.start_byte(), "Incomplete code")]
        } else {
            joined
        }
    } else {
        Vec::new()
    }
}

#[cfg(test)]
mod tests;
