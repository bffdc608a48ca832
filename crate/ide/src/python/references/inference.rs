//! The class of an expression, where annotations or the values assigned to a variable tell it.

use std::cell::{Cell, OnceCell, RefCell};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use symbols::function_parts;
use symbols::scopes::{Role, ScopeId};
use syntax::{Node, NodeExt};
use text::{Span, last_name};

use super::quoted_types::is_among;
use super::{PythonFinder, access};

/// How many steps are followed from an expression to what tells its type.
const MOST_STEPS: usize = 24;
const COLLECTIONS: &str = "list List set Set frozenset Sequence Iterable Iterator Collection";
const WRAPPERS: &str = "Optional Final ClassVar Required NotRequired Unpack";

/// An instance of a class of the file, or collections of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Type {
    class: ScopeId,
    nesting: usize,
}

impl Type {
    fn of(class: ScopeId) -> Self {
        Self { class, nesting: 0 }
    }

    fn element(self) -> Option<Self> {
        Some(Self { nesting: self.nesting.checked_sub(1)?, ..self })
    }

    pub fn instance(self) -> Option<ScopeId> {
        (self.nesting == 0).then_some(self.class)
    }
}

type Variable<'a> = (ScopeId, &'a str);

#[derive(Default)]
pub struct Variables<'a> {
    bindings: OnceCell<FxHashMap<Variable<'a>, Vec<Span>>>,
    types: RefCell<FxHashMap<Variable<'a>, Option<Type>>>,
    steps: Cell<usize>,
}

impl<'a> PythonFinder<'a> {
    /// The class that the expression is, or is an instance of.
    pub(super) fn class_of(&self, node: Node<'a>, scope: ScopeId) -> Option<ScopeId> {
        self.type_of(node, scope)?.instance()
    }

    /// The scope of an expression that begins with a name.
    pub(super) fn scope_of(&self, node: Node) -> ScopeId {
        self.scopes.name_at(node.start_byte()).map_or(0, |name| name.scope)
    }

    fn type_of(&self, node: Node<'a>, scope: ScopeId) -> Option<Type> {
        let steps = Some(self.variables.steps.get()).filter(|&steps| steps < MOST_STEPS)?;
        self.variables.steps.set(steps + 1);
        let found = self.class_shown(node, scope).map(Type::of).or_else(|| self.inferred(node, scope));
        self.variables.steps.set(steps);
        found
    }

    fn inferred(&self, node: Node<'a>, scope: ScopeId) -> Option<Type> {
        match node.kind() {
            "identifier" | "attribute" => self.variable_type(self.variable_of(node, scope)?),
            "parenthesized_expression" => self.type_of(*node.items().first()?, scope),
            "subscript" => {
                let (whole, index) = (self.type_of(node.field("value")?, scope)?, node.field("subscript")?);
                match (whole.instance(), self.content(index)) {
                    (Some(class), Some(key)) => {
                        self.variable_type(self.inherited_variable(class, self.document.part(&key))?)
                    }
                    _ if index.kind() == "slice" => None,
                    _ => whole.element(),
                }
            }
            "call" => match self.copied_record(node) {
                Some(record) => self.type_of(record, scope),
                None => self.annotated(self.function_called(node, scope)?.field("return_type")?),
            },
            _ => None,
        }
    }

    fn inherited_variable(&self, class: ScopeId, word: &'a str) -> Option<Variable<'a>> {
        Some((self.lineage(class).into_iter().find(|&id| self.scopes.binds(id, word))?, word))
    }

    fn variable_of(&self, node: Node<'a>, scope: ScopeId) -> Option<Variable<'a>> {
        if let Some((object, name)) = access(node) {
            return self.inherited_variable(self.class_of(object, scope)?, self.document.source(name));
        }
        let name = self.scopes.name_at(node.start_byte()).filter(|_| node.kind() == "identifier")?;
        Some((self.scopes.resolve(name), name.word))
    }

    /// The nodes that bind it, each with the name in it.
    fn binders(&self, variable: Variable<'a>) -> impl Iterator<Item = Option<(Node<'a>, Node<'a>)>> {
        let all = self.variables.bindings.get_or_init(|| {
            let bound = self.scopes.names.iter().filter(|name| matches!(name.role, Role::Bind(_) | Role::Import));
            bound
                .map(|name| ((self.scopes.resolve(name), name.word), name.span.clone()))
                .into_group_map()
                .into_iter()
                .collect()
        });
        all.get(&variable).into_iter().flatten().map(|span| {
            let name = self.document.root().descendant_for_byte_range(span.start, span.end)?;
            Some((name.parent()?, name))
        })
    }

    pub(super) fn binders_of(&self, scope: ScopeId, word: &str) -> Vec<(Node<'a>, Node<'a>)> {
        let own = self.scopes.binding_named(scope, word).map(|span| self.document.part(&span));
        own.into_iter().flat_map(|word| self.binders((scope, word))).flatten().collect()
    }

    fn function_called(&self, call: Node<'a>, scope: ScopeId) -> Option<Node<'a>> {
        let (function, _) = self.binders(self.variable_of(call.field("function")?, scope)?).exactly_one().ok()??;
        (function.kind() == "function_definition" && function.child_of_kind("async").is_none()).then_some(function)
    }

    fn variable_type(&self, variable: Variable<'a>) -> Option<Type> {
        if let Some(&known) = self.variables.types.borrow().get(&variable) {
            return known;
        }
        self.variables.types.borrow_mut().insert(variable, None);
        let binders: Vec<_> = self.binders(variable).collect::<Option<_>>()?;
        let given = |&(binder, name): &(Node<'a>, Node<'a>)| {
            let value = binder.field("right").filter(|_| binder.field("left") == Some(name))?;
            let whole = self.type_of(value, self.scope_of(value))?;
            match binder.kind() {
                "assignment" => Some(whole),
                "for_statement" | "for_in_clause" => whole.element(),
                _ => None,
            }
        };
        let found = match binders.iter().find_map(|(binder, _)| binder.field("type")) {
            Some(annotation) => self.annotated(annotation),
            None => binders.iter().map(given).all_equal_value().ok().flatten(),
        };
        self.variables.types.borrow_mut().insert(variable, found);
        found
    }

    fn annotated(&self, annotation: Node) -> Option<Type> {
        let (mut code, mut nesting) = (self.document.source(annotation), 0);
        let name = loop {
            code = code.trim().trim_matches(['"', '\'']);
            code = code.strip_suffix("None").and_then(|rest| rest.trim_end().strip_suffix('|')).unwrap_or(code).trim();
            match code.strip_suffix(']').and_then(|rest| rest.split_once('[')) {
                Some((outer, inner)) if is_among(WRAPPERS, last_name(outer)) => code = inner,
                Some((outer, inner)) if is_among(COLLECTIONS, last_name(outer)) => {
                    (code, nesting) = (inner, nesting + 1)
                }
                Some((outer, inner)) if !inner.contains('|') => break outer,
                _ => break code.trim_matches(['"', '\'']),
            }
        };
        let first = name.split('.').next()?;
        let used = self.scopes.name_at(self.words_in(&annotation.byte_range(), first).first()?.start)?;
        let class = name.split('.').try_fold(self.scopes.resolve(used), |scope, word| self.class_in(scope, word))?;
        Some(Type { class, nesting })
    }

    /// The type that a literal must have where it stands.
    pub(super) fn expected_type(&self, literal: Node<'a>) -> Option<Type> {
        let parent = literal.parent()?;
        match parent.kind() {
            "list" | "list_comprehension" => self.expected_type(parent)?.element(),
            "assignment" => self.type_of(parent.field("left")?, self.scope_of(parent)),
            "return_statement" => {
                self.annotated(parent.ancestors().find(|it| it.kind() == "function_definition")?.field("return_type")?)
            }
            "pair" => {
                let (class, key) =
                    (self.expected_type(parent.parent()?)?.instance()?, self.content(parent.field("key")?)?);
                self.variable_type(self.inherited_variable(class, self.document.part(&key))?)
            }
            "argument_list" => self.parameter_type(parent.parent()?, literal),
            "keyword_argument" => self.parameter_type(parent.parent()?.parent()?, parent),
            _ => None,
        }
    }

    fn parameter_type(&self, call: Node<'a>, argument: Node<'a>) -> Option<Type> {
        let (callee, scope) = (call.field("function")?, self.scope_of(call));
        let keyword = argument.field("name").map(|name| self.document.source(name));
        let updated = access(callee).filter(|(_, name)| self.document.source(*name) == "update");
        if let Some(class) = self.class_named(callee).or_else(|| self.class_of(updated?.0, scope)) {
            return match keyword {
                Some(keyword) => self.variable_type(self.inherited_variable(class, keyword)?),
                None => self.derives(class, |base| base == "TypedDict").then_some(Type::of(class)),
            };
        }
        let parameters = function_parts(self.document, self.function_called(call, scope)?).parameters;
        let position = call.field("arguments")?.items().iter().position(|item| *item == argument)?;
        let parameter = match keyword {
            Some(_) => parameters.iter().find(|it| it.name.map(|name| self.document.source(name)) == keyword),
            None => parameters.get(position).filter(|_| callee.kind() == "identifier"),
        };
        self.annotated(parameter?.node.field("type")?)
    }
}
