//! The classes of a file, their bases, and the expressions that name them.

use symbols::function_parts;
use symbols::scopes::{ScopeId, ScopeKind};
use syntax::python::nodes::{self, CONSTRUCTOR};
use syntax::{Node, NodeExt};
use text::last_name;

use super::{PythonFinder, access};

impl<'a> PythonFinder<'a> {
    /// The scope in which the function or class with this scope is declared.
    pub(super) fn declaring(&self, scope: ScopeId) -> Option<ScopeId> {
        self.scopes.outwards(scope).skip(1).find(|&id| self.scopes.kind(id) != ScopeKind::TypeParameters)
    }

    pub(super) fn class_in(&self, scope: ScopeId, word: &str) -> Option<ScopeId> {
        let name_of = |class: ScopeId| Some(self.document.source(self.scopes.node(class)?.field("name")?));
        let mut classes = self.classes.iter().map(|&(class, _)| class);
        self.scopes.binds(scope, word).then_some(())?;
        classes.find(|&class| self.declaring(class) == Some(scope) && name_of(class) == Some(word))
    }

    /// The class of the file that `Name` or `Outer.Name` is.
    pub(super) fn class_named(&self, node: Node) -> Option<ScopeId> {
        let source = self.document.source(node);
        source.split('.').all(syntax::python::is_name).then_some(())?;
        let first = self.scopes.resolve(self.scopes.name_at(node.start_byte())?);
        source.split('.').try_fold(first, |scope, word| self.class_in(scope, word))
    }

    /// The class whose method has this name as its first parameter.
    pub(super) fn class_of_receiver(&self, name: Node) -> Option<ScopeId> {
        let method =
            self.scopes.resolve(self.scopes.name_at(name.start_byte()).filter(|_| name.kind() == "identifier")?);
        let class = self.declaring(method).filter(|&id| self.scopes.kind(id) == ScopeKind::Class)?;
        let function = self.scopes.node(method).filter(|node| node.kind() == "function_definition")?;
        let first = function_parts(self.document, function).parameters.first().filter(|it| !it.is_rest)?.name?;
        let is_static = |decorator| last_name(nodes::decorator_name(decorator, &self.document.text)) == "staticmethod";
        let is_receiver = self.document.source(first) == self.document.source(name);
        (is_receiver && !nodes::decorators(function.parent()?).into_iter().any(is_static)).then_some(class)
    }

    pub(super) fn is_super(&self, node: Node) -> bool {
        node.field("function").is_some_and(|callee| self.document.source(callee) == "super")
    }

    /// The class that the expression is, or is an instance of, where the expression itself shows it.
    pub(super) fn class_shown(&self, node: Node, scope: ScopeId) -> Option<ScopeId> {
        let plain = |node: Node| self.class_of_receiver(node).or_else(|| self.class_named(node));
        match (node.field("function"), access(node)) {
            _ if self.is_super(node) => self.scopes.around(scope, ScopeKind::Class),
            (Some(callee), _) if self.document.source(callee) == "type" => {
                self.class_of_receiver(*node.field("arguments")?.items().first()?)
            }
            (Some(callee), _) => self.class_named(callee),
            (_, Some((object, name))) if self.document.source(name) == "__class__" => plain(object),
            _ => plain(node),
        }
    }

    /// The class, then its ancestors in the file, nearest first.
    pub(super) fn lineage(&self, class: ScopeId) -> Vec<ScopeId> {
        let (mut found, mut pending) = (Vec::new(), vec![class]);
        while let Some(next) = pending.pop() {
            if !found.contains(&next) {
                found.push(next);
                let index = self.classes.binary_search_by_key(&next, |&(class, _)| class);
                pending.extend(
                    index.ok().and_then(|index| self.classes.get(index)).iter().flat_map(|it| it.1.iter().rev()),
                );
            }
        }
        found
    }

    /// The class that a call of `callee` makes an instance of.
    pub(super) fn constructed(&self, callee: Node, scope: ScopeId) -> Option<ScopeId> {
        let is_instance = self.document.source(callee) == "self"
            || callee.field("function").is_some_and(|inner| self.document.source(inner) != "type");
        self.class_shown(callee.field("value").unwrap_or(callee), scope).filter(|_| !is_instance)
    }

    /// The class whose `__init__` runs, after `skipped` classes of the lineage.
    pub(super) fn constructor_of(&self, class: ScopeId, skipped: usize) -> Option<ScopeId> {
        self.lineage(class).into_iter().skip(skipped).find(|&id| self.scopes.binds(id, CONSTRUCTOR))
    }

    /// Whether the class or an ancestor in the file has a base with such a name.
    pub(super) fn derives(&self, class: ScopeId, is_base: impl Fn(&str) -> bool) -> bool {
        self.lineage(class).into_iter().any(|id| self.has_base(id, &is_base))
    }

    pub(super) fn has_base(&self, class: ScopeId, is_base: impl Fn(&str) -> bool) -> bool {
        let bases = self.scopes.node(class).and_then(|node| node.field("superclasses")).map(Node::items);
        let mut names = bases.into_iter().flatten().filter_map(|base| self.origin(base.field("value").unwrap_or(base)));
        names.any(|name| is_base(last_name(&name)))
    }

    /// The name of a class or a function.
    pub(super) fn name_of(&self, scope: ScopeId) -> &'a str {
        self.scopes.node(scope).and_then(|node| node.field("name")).map_or("", |name| self.document.source(name))
    }

    /// The scope of the class or function that has its name here.
    pub(super) fn scope_named_at(&self, offset: usize) -> Option<ScopeId> {
        let has_it = |node: Node| node.field("name").is_some_and(|name| name.start_byte() == offset);
        self.scopes.scopes.iter().rposition(|scope| has_it(scope.node))
    }
}
