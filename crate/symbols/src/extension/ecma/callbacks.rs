//! Functions that no declaration names take their address from the call or attribute around them.

use syntax::javascript::nodes::is_function_value;
use syntax::{Node, NodeExt};
use text::Text;

use super::{names, sole_function};
use crate::walker::Walker;
use crate::{Listing, Symbol};

pub(crate) const MOST_WRAPPERS: usize = 3;
/// A call with this many is not there for one of them.
pub(crate) const MOST_ARGUMENTS: usize = 16;

pub(crate) fn segment(callee: Option<String>, title: Option<&str>, own_name: Option<String>) -> Option<String> {
    match (callee, title) {
        (Some(callee), Some(title)) => Some(format!("{callee}({title})")),
        (callee, _) => own_name.or(callee.map(|callee| format!("{callee}()"))),
    }
}

/// A titled callback is listed at the top level, and in another such callback.
pub(crate) fn lists_titles(owner: &Symbol) -> bool {
    owner.listing == Listing::Always && (owner.function.is_none() || owner.path.ends_with("\")"))
}

/// How many calls wrap the function if it is the handler of a titled call, as the one call in
/// `app.get("/users", guarded(() => …))` does. Otherwise 0.
fn wrappers_below_title(walker: &Walker, function: Node) -> usize {
    let lists =
        (0..=MOST_WRAPPERS).map_while(|nth| walker.ancestor(nth * 2 + 1).filter(|list| list.kind() == "arguments"));
    let titled = lists.enumerate().find(|&(_, list)| names::title(list, &walker.document.text).is_some());
    let is_handler = |list: Node| {
        let items = list.items();
        !items.iter().any(|&item| is_function_value(item))
            && items.last().and_then(|&last| sole_function(last)) == Some(function)
    };
    titled.filter(|&(wrappers, list)| wrappers > 0 && is_handler(list)).map_or(0, |(wrappers, _)| wrappers)
}

pub(super) fn name(walker: &Walker, node: Node, symbol: &mut Symbol) {
    let text = &*walker.document.text;
    let up = wrappers_below_title(walker, node) * 2 + 1;
    let arguments = walker.ancestor(up).filter(|parent| parent.kind() == "arguments");
    let call = arguments.and(walker.ancestor(up + 1));
    let callee = call.and_then(|call| call.field("function").or_else(|| call.field("constructor")));
    let title = arguments.and_then(|arguments| names::title(arguments, text));
    let attribute = walker.ancestor(2).filter(|owner| owner.kind() == "jsx_attribute").and_then(|it| it.named_child(0));
    let own_name = node.field("name").or(attribute).map(|name| names::key(name, text));
    if let Some(segment) = segment(callee.and_then(|callee| names::dotted(callee, text)), title.as_deref(), own_name) {
        symbol.set_path(&walker.path_to(&segment));
    }
    if title.is_some() && walker.owner().is_none_or(lists_titles) && !walker.claims.contains_key(&node.id()) {
        symbol.listing = Listing::Always;
    }
    // `it("adds", () => …);` is read, moved and removed as the whole statement.
    let is_alone = arguments.is_some_and(|list| {
        list.named_child_count() < MOST_ARGUMENTS
            && list.items().into_iter().filter(|&item| is_function_value(item)).count() == usize::from(up == 1)
    });
    let object = callee.and_then(|callee| callee.field("object"));
    let is_chained = object.is_some_and(|object| text.part(object.byte_range()).contains('('));
    let statement =
        [up + 2, up + 3].into_iter().filter_map(|up| walker.ancestor(up)).find(|it| it.kind() != "await_expression");
    if let Some(statement) = statement.filter(|it| it.kind() == "expression_statement" && is_alone && !is_chained) {
        symbol.outer = statement.span(text);
    }
}
