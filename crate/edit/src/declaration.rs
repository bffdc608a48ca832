//! From a symbol to the nodes that declare it, and what several families of actions ask of them.

use symbols::{Document, Symbol};
use syntax::{Node, NodeExt};
use text::{Error, ErrorCode, Result, Span, contains};

use crate::{Change, List, Target};

/// The node that declares the symbol. In `let x`, that is the declarator and not its name.
pub fn declaring_node<'a>(document: &'a Document, symbol: &Symbol) -> Result<Node<'a>> {
    let node = document.node_at(&symbol.node)?;
    let declares = |parent: &Node| {
        ["name", "pattern", "property"].iter().any(|field| parent.field(field) == Some(node))
            && document.span(*parent) == symbol.node
    };
    Ok(node.parent().filter(declares).unwrap_or(node))
}

/// The symbol's largest node, which is a statement, a member, a list item or an expression.
pub fn outer_node<'a>(document: &'a Document, symbol: &Symbol) -> Result<Node<'a>> {
    let own = document.node_at(&symbol.node)?;
    let is_inside = |node: &Node| node.parent().is_some() && contains(&symbol.outer, &document.span(*node));
    // A container with no brackets has the span of its only item.
    let adds_nothing = |outer: Node, inner: Node| {
        document.language.is_container(outer)
            && document.whole(&document.span(outer)) == document.whole(&document.span(inner))
    };
    let inside = own.ancestors().take_while(is_inside);
    let outermost = inside.reduce(|inner, outer| if adds_nothing(outer, inner) { inner } else { outer });
    outermost.ok_or_else(|| Error::internal("a symbol has no node"))
}

/// The statement or member that holds the node, or is it, and the block that it is in.
pub fn enclosing_statement<'a>(document: &Document, node: Node<'a>) -> Option<(Node<'a>, Node<'a>)> {
    let path: Vec<Node> = node.ancestors().collect();
    path.iter().copied().zip(path.iter().copied().skip(1)).find(|&(_, parent)| document.language.is_block(parent))
}

/// Whether the symbol is one of several names in one declaration, as in `a, b = 1, 2`.
pub fn shares_declaration(document: &Document, symbol: &Symbol) -> bool {
    let Ok(own) = document.node_at(&symbol.node) else { return false };
    let is_one_of_several = || {
        let around = own.ancestors().find(|node| document.span(*node) != symbol.node);
        around.is_some_and(|it| it.items().len() > 1 && contains(&symbol.outer, &document.span(it)))
    };
    (own.child_count() == 0 && symbol.name.as_ref().is_none_or(|name| *name == symbol.node) && is_one_of_several())
        || name_node(document, symbol).is_some_and(|it| names_of(it).len() > 1)
}

pub fn name_node<'a>(document: &'a Document, symbol: &Symbol) -> Option<Node<'a>> {
    document.node_at(symbol.name.as_ref()?).ok()
}

/// The names that share one type with this name, itself included: `a` and `b` of `a, b int`.
fn names_of(name: Node) -> Vec<Node> {
    let Some(declaration) = name.parent() else { return Vec::new() };
    let mut cursor = declaration.walk();
    declaration.children_by_field_name("name", &mut cursor).filter(Node::is_named).collect()
}

/// Takes one name out of `a, b int`. None if it is the only one, or the names have values.
pub fn remove_name(document: &Document, name: Node) -> Option<Result<Change>> {
    let (names, declaration) = (names_of(name), name.parent()?);
    let index = names.iter().position(|&other| other == name)?;
    let last = names.last().filter(|_| names.len() > 1 && declaration.field("value").is_none())?;
    let mut parts = declaration.parts();
    parts.retain(|part| part.end_byte() <= last.end_byte());
    Some(List::of_parts(document, &parts).remove(index))
}

/// Makes a change to each signature of an overload set, or to a function and its prototypes, and says what it did to each.
pub fn on_each_signature(target: &Target, edit: impl Fn(&Symbol) -> Result<(Change, String)>) -> Result<Change> {
    let prototypes: Vec<&Symbol> = symbols::prototypes(target.document, target.symbol).collect();
    prototypes.iter().copied().chain(target.found.all()).try_fold(Change::default(), |all, symbol| {
        let (mut change, what) = edit(symbol)?;
        if !target.found.overloads.is_empty() || !prototypes.is_empty() {
            change.notes = vec![format!("{}#{}: {what}", symbol.path, symbol.ordinal)];
        }
        Ok(all.and(change))
    })
}

/// Says that a change to an implementation left its overload signatures alone.
pub fn note_untouched_overloads(target: &Target, change: Change) -> Change {
    if target.found.overloads.is_empty() || change.replacements.is_empty() {
        return change;
    }
    let signatures = target.found.overloads.iter().map(|symbol| format!("{}: unchanged", symbol.address()));
    signatures
        .fold(change, Change::noting)
        .noting(format!("{}#{} (the implementation): changed", target.symbol.path, target.symbol.ordinal))
}

/// The line of the first node under `root`, and outside `except`, that `is_wanted`.
pub fn first_line_of(
    document: &Document,
    root: Node,
    except: &Span,
    is_wanted: &dyn Fn(Node) -> bool,
) -> Option<usize> {
    let mut first = None;
    syntax::walk(root, |node, _| {
        if first.is_none() && !except.contains(&node.start_byte()) && is_wanted(node) {
            first = Some(node.start_byte());
        }
        first.is_none()
    });
    first.map(|offset| document.lines().line_of(offset))
}

/// `owner` has no `thing` (such as "decorator `A`"), but has the `known` ones.
pub fn lacks(owner: &str, thing: &str, known: Vec<String>) -> Error {
    const MOST_LISTED: usize = 40;
    let listed = match known.get(..MOST_LISTED) {
        _ if known.is_empty() => "It has none.".to_owned(),
        Some(first) => format!("Use one of: {}, … (see outline).", first.join(", ")),
        None => format!("Use one of: {}.", known.join(", ")),
    };
    let error = ErrorCode::SymbolNotFound.error(format!("`{owner}` has no {thing}. {listed}"));
    error.with(|details| details.candidates = Some(known))
}
