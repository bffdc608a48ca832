//! Python's symbols: functions, lambdas, classes, aliases and assigned names.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use syntax::NodeExt;
use syntax::python::nodes::{self, last_name};
use text::Text;
use tree_sitter::Node;

use crate::{Collected, Document, Kind, Listing, Symbol, function_node};

pub const CONSTRUCTOR: &str = "__init__";

/// A symbol that the walk is inside of.
struct Owner {
    path: Rc<str>,
    kind: Kind,
    /// The listing of what is declared in it.
    inner: Listing,
    depth: usize,
    /// The depth of its node in the walk.
    level: usize,
    start: usize,
}

impl Owner {
    fn of(symbol: &Symbol, level: usize) -> Self {
        let inner = if symbol.kind == Kind::Class { symbol.listing } else { Listing::WithAll };
        Self {
            path: Rc::clone(&symbol.path),
            kind: symbol.kind,
            inner,
            depth: symbol.depth,
            level,
            start: symbol.node.start,
        }
    }
}

struct Collector<'t> {
    text: &'t str,
    owners: Vec<Owner>,
    found: Collected,
    /// Nodes ahead that have a symbol already, through their decorators or their assignment.
    claimed: Vec<usize>,
    /// The locals of each function that have a symbol, or are parameters.
    locals: FxHashSet<(usize, &'t str)>,
}

impl Collector<'_> {
    fn note_parameters(&mut self, function: Node) {
        let (text, names) = (self.text, nodes::parameters(function).into_iter().filter_map(nodes::parameter_name));
        self.locals.extend(names.map(|name| (function.start_byte(), text.part(name.byte_range()))));
    }

    fn symbol(&self, name: &str, kind: Kind, node: Node) -> Symbol {
        let owner = self.owners.last();
        let path = owner.map_or_else(|| name.to_owned(), |owner| format!("{}.{name}", owner.path));
        let mut symbol = Symbol::new(&path, kind, node.span(self.text));
        (symbol.listing, symbol.depth) = owner.map_or((Listing::Always, 0), |owner| (owner.inner, owner.depth + 1));
        symbol
    }

    fn enter(&mut self, symbol: Symbol, level: usize) {
        self.owners.push(Owner::of(&symbol, level));
        self.found.symbols.push(symbol);
    }

    fn is_in_class(&self) -> bool {
        self.owners.last().is_some_and(|owner| owner.kind == Kind::Class)
    }

    fn definition(&mut self, statement: Node, level: usize) -> Option<()> {
        let (text, node) = (self.text, nodes::definition(statement));
        let name = node.field("name")?;
        let decorators = nodes::decorators(statement);
        let has =
            |wanted: &[&str]| decorators.iter().any(|&it| wanted.contains(&last_name(nodes::decorator_name(it, text))));
        let kind = match node.kind() {
            "class_definition" => Kind::Class,
            _ if !self.is_in_class() => Kind::Function,
            _ if name.text(text) == CONSTRUCTOR => Kind::Constructor,
            _ if has(&["property", "cached_property", "abstractproperty", "getter"]) => Kind::Getter,
            _ if has(&["setter"]) => Kind::Setter,
            _ => Kind::Method,
        };
        let mut symbol = self.symbol(name.text(text), kind, node);
        symbol.name = Some(name.byte_range());
        symbol.outer.start = statement.start_byte();
        symbol.extent.end = nodes::end_with_inner_comments(text, symbol.node.end, text.indent_at(node.start_byte()));
        symbol.body = node.field("body").and_then(|body| nodes::block_span(body, text));
        symbol.function = (kind != Kind::Class).then(|| symbol.node.clone());
        symbol.is_signature = has(&["overload"]);
        symbol.binding = if kind == Kind::Getter { Some(Kind::Property) } else { role_of_class(node, text) };
        self.note_parameters(node);
        self.claimed.extend((node != statement).then(|| node.id()));
        self.enter(symbol, level);
        Some(())
    }

    fn assignment(&mut self, statement: Node, level: usize) {
        let text = self.text;
        let assignments = nodes::assignments(statement);
        let lefts: Vec<Node> = assignments.iter().filter_map(|assignment| assignment.field("left")).collect();
        let is_local = self.owners.last().is_some_and(|owner| owner.kind != Kind::Class);
        for name in lefts.iter().flat_map(|&left| nodes::targets(left)).filter(|name| name.kind() == "identifier") {
            let word = name.text(text);
            let is_constant = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
            let own_kind = if is_constant { Kind::Constant } else { Kind::Variable };
            let kind = if self.is_in_class() { Kind::Property } else { own_kind };
            let is_sole = lefts == [name];
            let mut symbol = self.symbol(word, kind, if is_sole { statement } else { name });
            (symbol.name, symbol.outer) = (Some(name.byte_range()), statement.span(text));
            symbol.binding = (kind == Kind::Property).then_some(own_kind);
            let value = assignments.first().and_then(|assignment| assignment.field("right"));
            if let Some(lambda) = value.filter(|value| is_sole && value.kind() == "lambda") {
                (symbol.kind, symbol.binding) = (Kind::ArrowFunction, Some(kind));
                self.claimed.push(lambda.id());
                (symbol.function, symbol.body) =
                    (Some(lambda.span(text)), lambda.field("body").map(|it| it.span(text)));
            } else if is_local {
                // Only the first assignment declares a local.
                if !self.locals.insert((self.owners.last().map_or(0, |owner| owner.start), word)) {
                    continue;
                }
                symbol.listing = Listing::Never;
            }
            if is_sole { self.enter(symbol, level) } else { self.found.symbols.push(symbol) }
        }
    }

    /// The first `self.x = …` of each name in a constructor, unless the class declares that name.
    fn instance_attributes(&mut self, body: Node) -> Option<()> {
        let function = body.parent().filter(|parent| parent.kind() == "function_definition")?;
        let (text, owner) = (self.text, self.owners.last()?);
        let receiver = nodes::parameter_name(*nodes::parameters(function).first()?)?.text(text);
        let mut known = Vec::new();
        for member in nodes::statement_of(function)?.parent()?.items() {
            let lefts = nodes::assignments(member).into_iter().filter_map(|assignment| assignment.field("left"));
            known.extend(lefts.chain(nodes::definition(member).field("name")).map(|name| name.text(text)));
        }
        let (class, depth) = (owner.path.strip_suffix(CONSTRUCTOR)?.to_owned(), owner.depth + 1);
        syntax::walk(body, |node, _| {
            if let [assignment] = nodes::assignments(node).as_slice()
                && let Some(left) = assignment.field("left")
                && let Some((object, name)) = left.field("object").zip(left.field("attribute"))
                && object.text(text) == receiver
                && !known.contains(&name.text(text))
            {
                known.push(name.text(text));
                let mut symbol = Symbol::new(&format!("{class}{}", name.text(text)), Kind::Property, node.span(text));
                (symbol.name, symbol.listing, symbol.depth) = (Some(name.byte_range()), Listing::Never, depth);
                self.found.symbols.push(symbol);
            }
            !matches!(node.kind(), "expression_statement" | "function_definition" | "class_definition")
        });
        Some(())
    }

    fn visit(&mut self, node: Node, level: usize) {
        while self.owners.pop_if(|owner| owner.level >= level).is_some() {}
        match node.kind() {
            "comment" => self.found.comments.push(node.byte_range()),
            _ if self.claimed.pop_if(|id| *id == node.id()).is_some() => {}
            "decorated_definition" | "function_definition" | "class_definition" => drop(self.definition(node, level)),
            "expression_statement" => self.assignment(node, level),
            "type_alias_statement" => {
                let start = node.field("left").map_or(0, |left| left.start_byte());
                if let Some(name) = node.descendant_for_byte_range(start, start + 1) {
                    let mut symbol = self.symbol(name.text(self.text), Kind::Type, node);
                    symbol.name = Some(name.byte_range());
                    self.enter(symbol, level);
                }
            }
            "lambda" if node.is_named() => {
                let mut symbol = self.symbol("<lambda>", Kind::ArrowFunction, node);
                (symbol.listing, symbol.function) = (Listing::WithAll, Some(symbol.node.clone()));
                symbol.body = node.field("body").map(|body| body.span(self.text));
                self.enter(symbol, level);
            }
            "block" if self.owners.last().is_some_and(|owner| owner.kind == Kind::Constructor) => {
                self.instance_attributes(node);
            }
            _ => {}
        }
    }
}

/// An enum or a protocol is a class that the `target` of that name finds too.
fn role_of_class(class: Node, text: &str) -> Option<Kind> {
    class.field("superclasses")?.items().into_iter().find_map(|base| {
        match last_name(base.field("value").unwrap_or(base).text(text)) {
            "Enum" | "IntEnum" | "StrEnum" | "Flag" | "IntFlag" => Some(Kind::Enum),
            "Protocol" | "TypedDict" => Some(Kind::Interface),
            _ => None,
        }
    })
}

/// Most of a tree is expressions, in which only lambdas and comments matter.
fn may_hold_symbols(node: Node, text: &str) -> bool {
    let code = text.part(node.byte_range());
    node.child_count() > 0 && (nodes::is_block(node) || node.has_error() || code.contains([':', '#']))
}

pub fn collect(text: &str, root: Node, owner: Option<&Symbol>) -> Collected {
    let owners = owner.map(|owner| Owner::of(owner, 0)).into_iter().collect();
    let mut collector =
        Collector { text, owners, found: Collected::default(), claimed: Vec::new(), locals: FxHashSet::default() };
    root.parent().into_iter().for_each(|function| collector.note_parameters(function));
    syntax::walk(root, |node, depth| {
        collector.visit(node, depth + 1);
        may_hold_symbols(node, text)
    });
    collector.found
}

pub fn parameters(document: &Document, function: &Symbol) -> Vec<Symbol> {
    let parameter = |node: Node| {
        let name = nodes::parameter_name(node)?;
        let path = format!("{}.{}", function.address(), document.source(name));
        let mut symbol = Symbol::new(&path, Kind::Parameter, document.span(node));
        (symbol.name, symbol.listing, symbol.depth) = (Some(name.byte_range()), Listing::Never, function.depth + 1);
        Some(symbol)
    };
    let all = function_node(document, function).map(nodes::parameters).unwrap_or_default();
    all.into_iter().filter_map(parameter).collect()
}
