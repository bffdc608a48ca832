//! The keywords that the names of `const a = 1, b = 2` share, and `set_declaration_kind`.

use edit::declaration::{declaring_node, first_line_of};
use edit::{Action, Change, Fragments, Item, List, Replacement, SymbolAction, Target};
use symbols::{Document, Kind};
use syntax::javascript::nodes;
use syntax::{Node, NodeExt};
use text::{Error, ErrorCode, Result, Span, Text, contains};

use super::declaration::{declarator_of, declaring_statement};
use super::snippet::Js;

pub static ACTIONS: &[Action] =
    &[SymbolAction::new(&[Kind::Variable], set_declaration_kind).named("set_declaration_kind")];

/// The other names that are declared within `node`, beside the target.
pub fn names_beside<'a>(target: &Target<'a>, node: Node) -> Vec<&'a str> {
    let (document, symbol, span) = (target.document, target.symbol, node.byte_range());
    let others = document.symbols().iter().filter(|other| {
        other.depth == symbol.depth
            && other.node != symbol.node
            && contains(&span, &other.node)
            && other.is_a(Kind::Variable)
    });
    others.filter_map(|other| Some(document.part(other.name.as_ref()?))).collect()
}

/// Makes a change among the keywords before the target, for the target alone: a variable that
/// shares them with others gets a statement of its own.
pub fn change_head(target: &Target, keyword: Replacement) -> Result<Change> {
    let document = target.document;
    let declarator = declarator_of(declaring_node(document, target.symbol)?);
    let Some((declarator, declaration)) = declarator.zip(declarator.and_then(|node| node.parent())) else {
        return Ok(keyword.into());
    };
    let (list, statement) = (List::of(document, declaration), declaring_statement(document, target.symbol));
    let change = match statement.filter(|_| list.items.len() > 1) {
        Some(statement) => split(document, statement, &list, declarator, keyword)?,
        None => keyword.into(),
    };
    // The names of one pattern, or of one `for`, cannot be parted.
    Ok(match names_beside(target, if statement.is_some() { declarator } else { declaration }).as_slice() {
        [] => change,
        others => change.warning(format!(
            "`{}` is declared together with {}, so the change applies to all of them.",
            target.symbol.address(),
            others.join(", ")
        )),
    })
}

fn split(document: &Document, statement: Node, list: &List, declarator: Node, keyword: Replacement) -> Result<Change> {
    let text = &*document.text;
    let index =
        list.index_at(declarator.start_byte()).ok_or_else(|| Error::internal("a declarator is not in its list"))?;
    let head = statement.start_byte()..list.items.first().map_or(0, |first| first.span.start);
    let spaced = |code: &str| Js.words(code).into_iter().flat_map(|word| [word, " "]).collect::<String>();
    let old_head = spaced(document.part(&head));
    let new_head = spaced(
        &[text.part(head.start..keyword.span.start), &keyword.code, text.part(keyword.span.end..head.end)].concat(),
    );
    let semicolon = if document.source(statement).ends_with(';') { ";" } else { "" };
    let part = |before: &Item, after: &Item, head: &str| -> Change {
        let start = format!("\n{}{head}", text.indent_at(statement.start_byte()));
        let between: Span = before.span.end..after.span.start;
        match before.comma.filter(|_| document.part(&between).trim() != ",") {
            None => Replacement::new(between, format!("{semicolon}{start}")).into(),
            Some(comma) => vec![
                Replacement::insert(between.start, semicolon),
                Replacement::delete(comma..comma + 1),
                Replacement::new(text.skip_space_back(between.end)..between.end, start),
            ]
            .into(),
        }
    };
    let pair = |first: usize| list.items.get(first).zip(list.items.get(first + 1));
    let opening = match index.checked_sub(1).and_then(pair) {
        Some((previous, own)) => part(previous, own, &new_head),
        None => keyword.into(),
    };
    let closing = pair(index).map(|(own, next)| part(own, next, &old_head)).unwrap_or_default();
    Ok(opening.and(closing).noting("it has a statement of its own now, so that the other names stay as they were"))
}

fn set_declaration_kind(target: &Target) -> Result<Change> {
    let document = target.document;
    let kind = target.operation.value("const, let or var")?.to_ascii_lowercase();
    if !matches!(kind.as_str(), "const" | "let" | "var") {
        return ErrorCode::InvalidInput.fail(format!("`{kind}` is no kind of declaration. Give const, let or var."));
    }
    let declaration = declarator_of(declaring_node(document, target.symbol)?).and_then(|node| node.parent());
    let keyword =
        declaration.and_then(|node| node.child(0)).filter(|word| matches!(word.kind(), "const" | "let" | "var"));
    let Some(keyword) = keyword else {
        return Err(target.unsupported("is not declared by const, let or var. Use replace."));
    };
    if keyword.kind() == kind {
        return Ok(Change::nothing(format!("it is {kind} already")));
    }
    let change = change_head(target, Replacement::new(keyword.byte_range(), &kind))?;
    let assigns = |node: Node| {
        let is_write = node.kind().ends_with("assignment_expression") || node.kind() == "update_expression";
        is_write && node.items().first().map(|left| document.source(*left)) == target.own_name()
    };
    let block = keyword.ancestors().find(|node| nodes::is_block(*node) || node.kind() == "for_statement");
    Ok(match block.filter(|_| kind == "const").and_then(|block| first_line_of(document, block, &(0..0), &assigns)) {
        Some(line) => {
            change.warning(format!("`{}` is const now, but line {line} assigns to that name.", target.symbol.address()))
        }
        None => change,
    })
}
