//! Which nodes are symbols, and what their addresses are. One walk finds them all.

mod callbacks;
pub mod names;
mod role;

use rustc_hash::FxHashMap;
use syntax::NodeExt;
use syntax::javascript::nodes::{self, is_function_value, unwrapped, value_of};
use text::{Span, Text};
use tree_sitter::Node;

use self::role::Role;
use crate::{Collected, Document, Kind, Listing, Symbol, function_node};

/// What the symbols inside a node inherit.
#[derive(Clone)]
struct Scope {
    tree_depth: usize,
    path: std::rc::Rc<str>,
    depth: usize,
    listing: Listing,
    /// Whether a titled callback here is listed: at the top level, or in another such callback.
    lists_titles: bool,
}

struct Walker<'t> {
    text: &'t str,
    collected: Collected,
    ancestors: Vec<Node<'t>>,
    scopes: Vec<Scope>,
    /// Values that a declaration has named, by node id. True if it stands for the value entirely.
    claimed: FxHashMap<usize, bool>,
    /// Where the decorators before the next class member begin.
    decorators: Option<usize>,
    /// By kind id.
    roles: Vec<Option<Role<'t>>>,
}

fn scope_in(symbol: &Symbol, tree_depth: usize) -> Scope {
    let listing = if symbol.function.is_some() { Listing::WithAll } else { symbol.listing.min(Listing::WithAll) };
    let lists_titles = symbol.listing == Listing::Always && (symbol.function.is_none() || symbol.path.ends_with("\")"));
    Scope { tree_depth, path: symbol.path.clone(), depth: symbol.depth + 1, listing, lists_titles }
}

pub fn collect<'t>(text: &'t str, root: Node<'t>, owner: Option<&Symbol>) -> Collected {
    let top = Scope { tree_depth: 0, path: "".into(), depth: 0, listing: Listing::Always, lists_titles: true };
    let scopes = vec![owner.map_or(top, |owner| scope_in(owner, 0))];
    let mut walker = Walker {
        text,
        collected: Collected::default(),
        ancestors: Vec::new(),
        scopes,
        claimed: FxHashMap::default(),
        decorators: None,
        roles: vec![None; root.language().node_kind_count()],
    };
    syntax::walk(root, |node, depth| node.is_named() && walker.enter(node, depth));
    walker.collected
}

/// The one function in a value such as `memo(forwardRef(() => …))`.
fn sole_function(value: Node) -> Option<Node> {
    let (mut found, mut pending) = (Vec::new(), vec![value]);
    while let Some(node) = pending.pop().map(unwrapped).filter(|_| found.len() < 2) {
        match node.kind() {
            _ if is_function_value(node) => found.push(node),
            "call_expression" | "new_expression" => {
                pending.extend(node.field("arguments").map(NodeExt::items).unwrap_or_default())
            }
            _ => {}
        }
    }
    found.pop().filter(|_| found.is_empty())
}

fn function_kind(function: Node) -> Kind {
    if function.kind() == "arrow_function" { Kind::ArrowFunction } else { Kind::Function }
}

impl<'t> Walker<'t> {
    /// Returns whether there may be symbols under the node.
    fn enter(&mut self, node: Node<'t>, depth: usize) -> bool {
        if node.is_comment() {
            self.collected.comments.push(node.byte_range());
            return false;
        }
        let parent = self.ancestors.get(depth.wrapping_sub(1)).copied().map(|parent| self.role(parent));
        if node.child_count() == 0 && !parent.is_some_and(|parent| parent.lists_names) {
            return false;
        }
        self.ancestors.truncate(depth);
        while self.scopes.len() > 1 && self.scopes.pop_if(|scope| scope.tree_depth >= depth).is_some() {}
        let symbol = match self.role(node).read {
            Some(read) => read(self, node),
            None if parent.is_some_and(|parent| parent.is_pattern) => self.destructured(node),
            None => None,
        };
        if let Some(symbol) = symbol {
            // What is inside a wrapped function is named after the declaration, not the wrapper.
            if !self.claimed.contains_key(&node.id()) && !self.is_alias(node) {
                self.scopes.push(scope_in(&symbol, depth));
            }
            self.collected.symbols.push(symbol);
        }
        self.ancestors.push(node);
        true
    }

    /// The `b = …` of `a = b = …`, which is `b` and not `a.b`.
    fn is_alias(&self, node: Node) -> bool {
        node.kind() == "assignment_expression"
            && value_of(node).is_some_and(|value| value.kind() == "assignment_expression")
    }

    fn ancestor(&self, up: usize) -> Option<Node<'t>> {
        self.ancestors.iter().rev().nth(up).copied()
    }

    fn parent_is(&self, kind: &str) -> bool {
        self.ancestor(0).is_some_and(|parent| parent.kind() == kind)
    }

    /// Comparing the kind's name with every candidate would take longer than the walk, so it is done once a kind.
    fn role(&mut self, node: Node) -> Role<'t> {
        let id = usize::from(node.kind_id());
        match self.roles.get_mut(id) {
            Some(Some(role)) => *role,
            Some(unknown) => *unknown.insert(Role::of(node.kind())),
            None => Role::of(node.kind()),
        }
    }

    fn symbol(&self, node: Node, segment: &str, kind: Kind, listing: Listing) -> Option<Symbol> {
        let scope = self.scopes.last()?;
        let path = if scope.path.is_empty() { segment.to_owned() } else { format!("{}.{segment}", scope.path) };
        let mut symbol = Symbol::new(&path, kind, node.span(self.text));
        (symbol.depth, symbol.listing) = (scope.depth, listing.max(scope.listing));
        Some(symbol)
    }

    fn named(&self, node: Node, name: Node, kind: Kind, listing: Listing) -> Option<Symbol> {
        let mut symbol = self.symbol(node, &names::key(name, self.text), kind, listing)?;
        symbol.name = Some(name.byte_range());
        Some(symbol)
    }

    /// The span of the statement around the `skip` nearest ancestors: `export`, `declare`, the `;`.
    fn statement(&self, node: Node, skip: usize) -> Span {
        let is_wrapper =
            |node: &&Node| matches!(node.kind(), "export_statement" | "ambient_declaration" | "expression_statement");
        self.ancestors.iter().rev().skip(skip).take_while(is_wrapper).last().unwrap_or(&node).span(self.text)
    }

    /// A member with the decorators before it and the `;` after it, which are its siblings.
    fn member_span(&mut self, span: &Span) -> Span {
        let next = self.text.skip_space(span.end);
        let separators: &[char] = if self.parent_is("object") { &[] } else { &[';', ','] };
        let has_separator =
            self.text.after(next).starts_with(separators) && !self.text.part(span.end..next).is_multiline();
        self.decorators.take().unwrap_or(span.start)..if has_separator { next + 1 } else { span.end }
    }

    fn set_function(&self, symbol: &mut Symbol, function: Node) {
        symbol.function = Some(function.span(self.text));
        symbol.body = function.field("body").map(|body| body.span(self.text));
        symbol.is_signature = symbol.body.is_none();
    }

    fn declaration(&self, node: Node, kind: Kind) -> Option<Symbol> {
        let mut symbol = self.named(node, node.field("name")?, kind, Listing::Always)?;
        symbol.outer = self.statement(node, 0);
        let body = node.field("body").or_else(|| node.field("value").filter(|value| value.kind() == "object_type"));
        symbol.body = body.map(|body| body.span(self.text));
        Some(symbol)
    }

    fn global(&self, node: Node) -> Option<Symbol> {
        let body = node.child_of_kind("statement_block")?;
        let mut symbol = self.symbol(node, "global", Kind::Namespace, Listing::Always)?;
        symbol.body = Some(body.span(self.text));
        Some(symbol)
    }

    fn static_block(&mut self, node: Node) -> Option<Symbol> {
        let mut symbol = self.symbol(node, "<static>", Kind::Function, Listing::WithAll)?;
        self.set_function(&mut symbol, node);
        Some(symbol)
    }

    fn function(&self, node: Node, kind: Kind) -> Option<Symbol> {
        let mut symbol = self.declaration(node, kind)?;
        self.set_function(&mut symbol, node);
        Some(symbol)
    }

    /// A type literal's members are symbols only where the literal is the body of an alias.
    fn in_inline_type(&self) -> bool {
        self.parent_is("object_type") && self.ancestor(1).is_none_or(|owner| owner.kind() != "type_alias_declaration")
    }

    fn in_named_object(&self) -> bool {
        self.ancestor(0).is_some_and(|object| self.claimed.get(&object.id()) == Some(&true))
    }

    fn method(&mut self, node: Node) -> Option<Symbol> {
        let name = node.field("name").filter(|_| !self.in_inline_type())?;
        let has = |keyword: &str| {
            node.children(&mut node.walk())
                .take_while(|child| *child != name)
                .any(|child| child.kind().ends_with(keyword))
        };
        let kind = match self.text.part(name.byte_range()) {
            _ if has("get") => Kind::Getter,
            _ if has("set") => Kind::Setter,
            "constructor" if self.parent_is("class_body") => Kind::Constructor,
            _ => Kind::Method,
        };
        let mut symbol = self.named(node, name, kind, Listing::Always)?;
        symbol.outer = self.member_span(&symbol.node);
        self.set_function(&mut symbol, node);
        Some(symbol)
    }

    fn field(&mut self, node: Node<'t>) -> Option<Symbol> {
        let name = node.field("name").or_else(|| node.field("property")).filter(|_| !self.in_inline_type())?;
        // A masked call signature reads as a property.
        if self.text.after(name.start_byte()).starts_with(['<', '(']) {
            return None;
        }
        let mut symbol = self.named(node, name, Kind::Property, Listing::Always)?;
        symbol.outer = self.member_span(&symbol.node);
        Some(self.with_value(symbol, node.field("value")))
    }

    /// Lets the symbol stand for its value, if that is a function, a class or an object literal.
    fn with_value(&mut self, mut symbol: Symbol, value: Option<Node>) -> Symbol {
        let Some(mut value) = value.map(unwrapped) else { return symbol };
        let mut is_own = true;
        while let Some(inner) = value_of(value).filter(|_| value.kind() == "assignment_expression") {
            (value, is_own) = (unwrapped(inner), false);
        }
        let kind = match value.kind() {
            _ if is_function_value(value) => {
                self.set_function(&mut symbol, value);
                Some(function_kind(value))
            }
            "class" => {
                symbol.body = value.field("body").map(|body| body.span(self.text));
                Some(Kind::Class)
            }
            "object" => {
                symbol.body = Some(value.span(self.text));
                None
            }
            _ => {
                if let Some(function) = sole_function(value).filter(|_| is_own) {
                    self.set_function(&mut symbol, function);
                    self.claimed.insert(function.id(), false);
                }
                return symbol;
            }
        };
        if let Some(kind) = kind {
            symbol.binding = Some(std::mem::replace(&mut symbol.kind, kind));
        }
        self.claimed.insert(value.id(), true);
        symbol
    }

    /// Plain data is listed only as a variable at the top of a file or namespace.
    fn unlist_data(&self, mut symbol: Symbol, is_listed: bool) -> Symbol {
        if symbol.binding.is_none() && !is_listed {
            symbol.listing = Listing::Never;
        }
        symbol
    }

    fn variable_kind(&self, declaration: Node) -> Kind {
        if self.text.after(declaration.start_byte()).starts_with("const") { Kind::Constant } else { Kind::Variable }
    }

    fn declarator(&mut self, node: Node<'t>) -> Option<Symbol> {
        let (name, declaration) = (node.field("name").filter(|name| name.kind() == "identifier")?, self.ancestor(0)?);
        let mut symbol = self.named(node, name, self.variable_kind(declaration), Listing::Always)?;
        if declaration.named_child_count() == 1 || declaration.named_child_count() < 8 && declaration.items().len() == 1
        {
            symbol.outer = self.statement(declaration, 1);
        }
        let is_top = symbol.listing == Listing::Always
            && self.ancestor(1).is_some_and(|parent| parent.kind() != "for_statement");
        let symbol = self.with_value(symbol, node.field("value"));
        Some(self.unlist_data(symbol, is_top))
    }

    /// A name in the pattern of `const { a, b: c } = …`.
    fn destructured(&self, node: Node) -> Option<Symbol> {
        let name = Some(nodes::parameter_pattern(node)).filter(|name| name.kind().contains("identifier"))?;
        let mut around = self.ancestors.iter().rev().skip_while(|node| node.kind().ends_with("_pattern"));
        around.next().filter(|declarator| declarator.kind() == "variable_declarator")?;
        let kind = self.variable_kind(*around.next()?);
        let is_exported = around.next().is_some_and(|parent| parent.kind() == "export_statement");
        self.named(node, name, kind, if is_exported { Listing::Always } else { Listing::Never })
    }

    fn pair(&mut self, node: Node<'t>) -> Option<Symbol> {
        let value = node.field("value")?;
        let holds_code = |value: Node| {
            is_function_value(value) || matches!(value.kind(), "object" | "class") || sole_function(value).is_some()
        };
        if !self.in_named_object() && !holds_code(unwrapped(value)) {
            return None;
        }
        let listing = if self.in_named_object() { Listing::Always } else { Listing::WithAll };
        let symbol = self.named(node, node.field("key")?, Kind::Property, listing)?;
        let symbol = self.with_value(symbol, Some(value));
        let is_wrapped_function = symbol.function.is_some();
        Some(self.unlist_data(symbol, is_wrapped_function))
    }

    fn assignment(&mut self, node: Node<'t>) -> Option<Symbol> {
        let left = node.field("left")?;
        let path = names::dotted(left, self.text)?;
        let kind = if left.kind() == "identifier" { Kind::Variable } else { Kind::Property };
        let mut symbol = self.symbol(node, &path, kind, Listing::Always)?;
        symbol.name = Some(left.field("property").unwrap_or(left).byte_range());
        symbol.outer = self.statement(node, 0);
        let is_export = symbol.depth == 0 && (path.starts_with("exports.") || path.starts_with("module.exports"));
        let value = node.field("right").map(unwrapped)?;
        // `total = items.reduce(…)` declares nothing, and would only make `total` ambiguous.
        let declares = is_export
            || (kind == Kind::Property && symbol.depth == 0)
            || is_function_value(value)
            || matches!(value.kind(), "class" | "assignment_expression");
        let symbol = declares.then(|| self.with_value(symbol, Some(value)))?;
        (is_export || symbol.body.is_some()).then_some(symbol)
    }

    fn default_export(&mut self, node: Node<'t>) -> Option<Symbol> {
        let value = node.field("value")?;
        let name = value.field("name").filter(|_| is_function_value(value) || value.kind() == "class");
        let mut symbol = self.symbol(
            value,
            &name.map_or("default".to_owned(), |name| names::key(name, self.text)),
            Kind::Constant,
            Listing::Always,
        )?;
        (symbol.outer, symbol.name) = (node.span(self.text), name.map(|name| name.byte_range()));
        let mut symbol = self.with_value(symbol, Some(value));
        symbol.binding = None;
        Some(symbol)
    }
}

pub fn parameters(document: &Document, function: &Symbol) -> Vec<Symbol> {
    let parameter = |node: Node| {
        let name = Some(nodes::parameter_pattern(node)).filter(|name| name.child_count() == 0)?;
        let mut symbol = Symbol::new(
            &format!("{}.{}", function.address(), document.source(name)),
            Kind::Parameter,
            document.span(node),
        );
        (symbol.name, symbol.listing, symbol.depth) = (Some(name.byte_range()), Listing::Never, function.depth + 1);
        Some(symbol)
    };
    function_node(document, function)
        .map(nodes::parameters)
        .unwrap_or_default()
        .into_iter()
        .filter_map(parameter)
        .collect()
}
