//! Functions that no declaration names take their address from the call or attribute around them.

use syntax::NodeExt;
use syntax::javascript::nodes::is_function_value;
use text::Text;
use tree_sitter::Node;

use super::{Walker, function_kind, sole_function};
use crate::javascript::names::{self, ANONYMOUS};
use crate::{Kind, Listing, Symbol};

impl Walker<'_> {
    /// How many calls wrap the function if it is the handler of a titled call, as the one call in
    /// `app.get("/users", guarded(() => …))` does. Otherwise 0.
    fn wrappers_below_title(&self, function: Node) -> usize {
        const MOST_WRAPPERS: usize = 3;
        let lists =
            (0..=MOST_WRAPPERS).map_while(|nth| self.ancestor(nth * 2).filter(|list| list.kind() == "arguments"));
        let titled = lists.enumerate().find(|&(_, list)| names::title(list, self.text).is_some());
        let is_handler = |list: Node| {
            let items = list.items();
            !items.iter().any(|&item| is_function_value(item))
                && items.last().and_then(|&last| sole_function(last)) == Some(function)
        };
        titled.filter(|&(wrappers, list)| wrappers > 0 && is_handler(list)).map_or(0, |(wrappers, _)| wrappers)
    }

    /// A function or class that no declaration stands for: a callback, a JSX handler, an IIFE.
    pub(super) fn unnamed(&self, node: Node) -> Option<Symbol> {
        if self.claimed.get(&node.id()) == Some(&true) {
            return None;
        }
        let up = self.wrappers_below_title(node) * 2;
        let arguments = self.ancestor(up).filter(|parent| parent.kind() == "arguments");
        let call = arguments.and(self.ancestor(up + 1));
        let callee = call.and_then(|call| call.field("function").or_else(|| call.field("constructor")));
        let title = arguments.and_then(|arguments| names::title(arguments, self.text));
        let attribute =
            self.ancestor(1).filter(|owner| owner.kind() == "jsx_attribute").and_then(|owner| owner.named_child(0));
        let own_name = node.field("name").or(attribute).map(|name| names::key(name, self.text));
        let segment = match (callee.and_then(|callee| names::dotted(callee, self.text)), &title, own_name) {
            (Some(callee), Some(title), _) => format!("{callee}({title})"),
            (_, _, Some(name)) => name,
            (Some(callee), None, None) => format!("{callee}()"),
            (None, _, None) => ANONYMOUS.to_owned(),
        };
        let is_class = node.kind() == "class";
        let mut symbol =
            self.symbol(node, &segment, if is_class { Kind::Class } else { function_kind(node) }, Listing::WithAll)?;
        symbol.name = node.field("name").map(|name| name.byte_range());
        if is_class {
            symbol.body = node.field("body").map(|body| body.span(self.text));
        } else {
            self.set_function(&mut symbol, node);
        }
        if title.is_some()
            && self.scopes.last().is_some_and(|scope| scope.lists_titles)
            && !self.claimed.contains_key(&node.id())
        {
            symbol.listing = Listing::Always;
        }
        // `it("adds", () => …);` is read, moved and removed as the whole statement.
        let is_alone = arguments.is_some_and(|list| {
            list.named_child_count() < 16
                && list.items().into_iter().filter(|&item| is_function_value(item)).count() == usize::from(up == 0)
        });
        let is_chained = callee
            .and_then(|callee| callee.field("object"))
            .is_some_and(|object| self.text.part(object.byte_range()).contains('('));
        let statement = [up + 2, up + 3]
            .into_iter()
            .filter_map(|up| self.ancestor(up))
            .find(|node| node.kind() != "await_expression");
        if let Some(statement) =
            statement.filter(|node| node.kind() == "expression_statement" && is_alone && !is_chained)
        {
            symbol.outer = statement.span(self.text);
        }
        Some(symbol)
    }
}
