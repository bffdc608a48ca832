//! From a name or an expression to what it is. A type counts where it is written down or plain to see.

use edit::actions::imports::Imported;
use itertools::Itertools;
use symbols::scopes::{MODULE, ScopeId};
use syntax::python::nodes;
use syntax::{Node, NodeExt};
use text::{Text, last_name};

use super::super::access;
use super::super::quoted_types::is_among;
use super::classes::Class;
use super::{Module, Modules};

const MOST_STEPS: usize = 60;
const LITERALS: &str = "string concatenated_string integer float list tuple set dictionary true false list_comprehension \
    set_comprehension dictionary_comprehension generator_expression";
const BUILT_IN_TYPES: &str = "str bytes bytearray int float bool list dict set frozenset tuple open sorted range";
/// An annotation with one of these says nothing of the class.
const OPEN_TYPES: &str = "Any object Union Self type Type Annotated ClassVar Final";

/// A variable of a module, a member of a class or a local.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id<'a> {
    pub path: &'a str,
    pub scope: ScopeId,
    pub word: &'a str,
}

#[derive(Clone, PartialEq)]
pub enum Meaning<'a> {
    /// With no file it is a package with no `__init__.py`, or something of a dependency.
    Module {
        file: Option<&'a str>,
        importer: &'a str,
        dotted: String,
    },
    Declared(Id<'a>),
    Instance(Class<'a>),
    /// `super()` in this class.
    Above(Class<'a>),
    /// Sure to be of no class of the workspace.
    External,
    Unknown,
}

pub fn is_star(import: &Imported) -> bool {
    import.name.is_none() && import.statement.kind() == "import_from_statement"
}

impl<'a> Module<'a> {
    /// The nodes that bind the variable, each with the name in it.
    pub fn binders(&self, scope: ScopeId, word: &str) -> Vec<(Node<'a>, Node<'a>)> {
        self.finder.binders_of(scope, word)
    }

    pub fn import_at(&self, offset: usize) -> Option<&Imported<'a>> {
        self.imports.iter().find(|it| !is_star(it) && it.node.byte_range().contains(&offset))
    }

    /// The places of the word in `__all__`.
    pub fn listed(&self, word: &str) -> Vec<text::Span> {
        self.finder.listed(MODULE, "__all__", word)
    }

    pub fn is_starred(&self, word: &str) -> bool {
        if self.scopes().binds(MODULE, "__all__") {
            !self.listed(word).is_empty() || self.has_computed_all()
        } else {
            !word.starts_with('_')
        }
    }

    fn has_computed_all(&self) -> bool {
        let is_written_out = |value: Node| {
            matches!(value.kind(), "list" | "tuple") && value.items().iter().all(|it| it.kind() == "string")
        };
        !self.binders(MODULE, "__all__").iter().all(|(binder, _)| binder.field("right").is_some_and(is_written_out))
    }
}

impl<'a> Modules<'a> {
    pub fn module_named(&self, importer: &'a str, dotted: &str) -> Meaning<'a> {
        Meaning::Module { file: self.file_of(importer, dotted), importer, dotted: dotted.to_owned() }
    }

    /// What the import binds.
    pub fn imported(&self, module: &Module<'a>, import: &Imported<'a>) -> Meaning<'a> {
        match (import.name, import.alias) {
            (Some(name), _) => self.member(&self.module_named(module.path, import.path), name),
            (None, Some(_)) => self.module_named(module.path, import.path),
            (None, None) => self.module_named(module.path, import.binding()),
        }
    }

    /// What the last `import *` after the offset brings under this name.
    fn starred(&self, module: &Module<'a>, word: &str, offset: usize) -> Option<Meaning<'a>> {
        let mut stars = module.imports.iter().rev().filter(|it| is_star(it) && it.statement.start_byte() >= offset);
        stars.find_map(|star| {
            let source = self.module(self.file_of(module.path, star.path)?).filter(|it| it.is_starred(word))?;
            self.variable(source, MODULE, word)
        })
    }

    fn find_variable(&self, module: &Module<'a>, scope: ScopeId, word: &str) -> Option<Meaning<'a>> {
        let binders = module.binders(scope, word);
        let imports = binders.iter().filter_map(|(_, name)| module.import_at(name.start_byte())).collect_vec();
        let last = binders.last().map_or(0, |(_, name)| name.start_byte());
        if let Some(starred) =
            (scope == MODULE && imports.len() == binders.len()).then(|| self.starred(module, word, last)).flatten()
        {
            return Some(starred);
        }
        // A definition under `except ImportError` only stands in for the import.
        let replaces_import = |(binder, _): &(Node, Node)| {
            binder.kind().ends_with("_definition")
                && nodes::statement_of(*binder).and_then(|it| it.parent()) == Some(module.document.root())
        };
        match imports.first().filter(|_| !binders.iter().any(replaces_import)) {
            Some(import) => Some(self.imported(module, import)),
            None => {
                let path = if scope == MODULE { self.implementation(module.path) } else { module.path };
                Some(Meaning::Declared(Id { path, scope, word: module.document.source(binders.first()?.1) }))
            }
        }
    }

    /// What a name of the scope stands for, through imports. None if nothing binds it.
    pub fn variable(&self, module: &Module<'a>, scope: ScopeId, word: &str) -> Option<Meaning<'a>> {
        let key = (module.path, scope, word.to_owned());
        if let Some(known) = self.variables.borrow().get(&key) {
            return known.clone();
        }
        self.variables.borrow_mut().insert(key.clone(), None);
        let found = self.deeper(|| self.find_variable(module, scope, word));
        self.variables.borrow_mut().insert(key, found.clone());
        found
    }

    pub(super) fn deeper<T>(&self, work: impl FnOnce() -> Option<T>) -> Option<T> {
        let depth = Some(self.depth.get()).filter(|&depth| depth < MOST_STEPS)?;
        self.depth.set(depth + 1);
        let found = work();
        self.depth.set(depth);
        found
    }

    /// The declaration that `object.word` names.
    pub fn member(&self, object: &Meaning<'a>, word: &str) -> Meaning<'a> {
        match object {
            Meaning::Module { file, importer, dotted } => {
                let own = file.and_then(|it| self.variable(self.module(it)?, MODULE, word));
                let dot = if dotted.ends_with('.') { "" } else { "." };
                own.unwrap_or_else(|| self.module_named(importer, &format!("{dotted}{dot}{word}")))
            }
            Meaning::External => Meaning::Unknown,
            _ => self.definer(object, word).map_or(Meaning::Unknown, Meaning::Declared),
        }
    }

    /// What a name or an attribute names, with no look at the value that it holds.
    pub fn named(&self, module: &Module<'a>, node: Node<'a>) -> Meaning<'a> {
        if let Some((object, name)) = access(node) {
            return self.member(&self.value(module, object), module.document.source(name));
        }
        let name = module.scopes().name_at(node.start_byte()).filter(|_| node.kind() == "identifier");
        name.and_then(|name| self.variable(module, module.scopes().resolve(name), name.word))
            .unwrap_or(Meaning::Unknown)
    }

    pub fn value(&self, module: &Module<'a>, node: Node<'a>) -> Meaning<'a> {
        let in_file = || {
            module
                .finder
                .class_of(node, module.finder.scope_of(node))
                .map(|class| Meaning::Instance((module.path, class)))
        };
        let found = self.deeper(|| self.find_value(module, node)).filter(|it| *it != Meaning::Unknown);
        found.or_else(in_file).unwrap_or(Meaning::Unknown)
    }

    fn find_value(&self, module: &Module<'a>, node: Node<'a>) -> Option<Meaning<'a>> {
        if let Some(class) = module.finder.class_of_receiver(node) {
            return Some(Meaning::Instance((module.path, class)));
        }
        match node.kind() {
            "parenthesized_expression" | "await" => Some(self.value(module, *node.items().first()?)),
            "call" => self.result_of(module, node),
            // `Base[T]` is still that class.
            "subscript" => Some(self.value(module, node.field("value")?))
                .filter(|it| matches!(it, Meaning::Declared(_) | Meaning::Module { .. })),
            kind if is_among(LITERALS, kind) => Some(Meaning::External),
            _ => self.held_by(self.named(module, node)),
        }
    }

    fn result_of(&self, module: &Module<'a>, call: Node<'a>) -> Option<Meaning<'a>> {
        let (callee, finder) = (call.field("function")?, &module.finder);
        if finder.is_super(call) {
            return Some(Meaning::Above((module.path, finder.class_shown(call, finder.scope_of(call))?)));
        }
        match self.value(module, callee) {
            Meaning::Declared(id) => self.class_at(id).map(Meaning::Instance).or_else(|| {
                let home = self.module(id.path)?;
                let returned = home.binders(id.scope, id.word).last()?.0.field("return_type")?;
                let is_self = last_name(home.document.source(returned).trim_matches('"')) == "Self";
                let receiver = || Some(Meaning::Instance(self.class_of(&self.value(module, access(callee)?.0))?));
                if is_self { receiver() } else { self.annotated(home, returned) }
            }),
            Meaning::Instance(class) if module.document.source(callee) == "cls" => Some(Meaning::Instance(class)),
            Meaning::Module { file: None, dotted, .. } => {
                let name = last_name(&dotted);
                (name.starts_with(char::is_uppercase) && !name.contains("Mock") && !name.contains("Proxy"))
                    .then_some(Meaning::External)
            }
            _ => is_among(BUILT_IN_TYPES, module.document.source(callee)).then_some(Meaning::External),
        }
    }

    /// The value of a variable or a property. A class, a function and a module are their own.
    pub(super) fn held_by(&self, meaning: Meaning<'a>) -> Option<Meaning<'a>> {
        let Meaning::Declared(id) = meaning else { return Some(meaning) };
        let home = self.module(id.path)?;
        let bound = home
            .binders(id.scope, id.word)
            .into_iter()
            .map(|(binder, name)| (binder, binder.field("left") == Some(name)));
        let binders = bound
            .chain(
                self.assignments_to(home, id.scope, id.word)
                    .into_iter()
                    .map(|it| (it, it.field("left").is_some_and(|it| it.kind() == "attribute"))),
            )
            .collect_vec();
        if let Some((definition, _)) = binders.first().filter(|(it, _)| it.kind().ends_with("_definition")) {
            let decorators = nodes::decorators(definition.parent()?);
            let is_property =
                decorators.into_iter().any(|it| nodes::decorator_name(it, &home.document.text).ends_with("property"));
            return if is_property { self.annotated(home, definition.field("return_type")?) } else { Some(meaning) };
        }
        if let Some(annotation) = binders.iter().find_map(|(binder, _)| binder.field("type")) {
            return self.annotated(home, annotation);
        }
        // Each further assignment would double the work of a chain such as `x = x.next()`.
        let is_none = |binder: &Node| binder.field("right").is_some_and(|it| it.kind() == "none");
        let given = binders.iter().filter(|(binder, _)| !is_none(binder)).collect_vec();
        let value = |&&(binder, is_whole): &&(Node<'a>, bool)| {
            let right = binder.field("right").filter(|_| is_whole && binder.kind() == "assignment")?;
            let is_circular = home.document.source(right).split(|it| !syntax::is_word_character(it)).contains(&id.word)
                && id.scope == home.finder.scope_of(right);
            (!is_circular && (given.len() == 1 || self.depth.get() < 8)).then(|| self.value(home, right))
        };
        given.iter().map(value).all_equal_value().ok().flatten()
    }

    /// What a dotted name means at the top of the module.
    pub(super) fn dotted(&self, module: &Module<'a>, name: &str) -> Option<Meaning<'a>> {
        let mut parts = name.split('.');
        let first = self.variable(module, MODULE, parts.next()?)?;
        Some(parts.fold(first, |object, word| self.member(&object, word)))
    }

    fn annotated(&self, module: &Module<'a>, annotation: Node<'a>) -> Option<Meaning<'a>> {
        let unquoted = module.document.source(annotation).replace(['"', '\''], "");
        let is_optional = |(outer, _): &(&str, &str)| last_name(outer) == "Optional";
        let inner = unquoted
            .split_once('[')
            .filter(is_optional)
            .map_or(&*unquoted, |(_, rest)| rest.before(rest.len().saturating_sub(1)));
        let inner = inner.trim().trim_start_matches("None |").trim_end_matches("| None").trim();
        let (name, arguments) = inner.split_once('[').unwrap_or((inner, "]"));
        (arguments.ends_with(']')
            && !name.contains('|')
            && !arguments.contains("] |")
            && !is_among(OPEN_TYPES, last_name(name)))
        .then_some(())?;
        match self.dotted(module, name) {
            Some(Meaning::Declared(id)) => self.class_at(id).map(Meaning::Instance),
            // An abstract type of a library, such as `Iterable`, may be one of our classes.
            Some(Meaning::Module { file: None, dotted, .. }) if !dotted.starts_with(['.']) => {
                Some(Meaning::External).filter(|_| !dotted.contains("abc") && !dotted.starts_with("typing"))
            }
            None => is_among(BUILT_IN_TYPES, name).then_some(Meaning::External),
            _ => None,
        }
    }
}
