//! The calls of a Python function, a method or a constructor, and the functions that share them.

use itertools::Itertools;
use symbols::scopes::{MODULE, ScopeId, ScopeKind};
use syntax::python::nodes::{self, CONSTRUCTOR};
use syntax::{Node, NodeExt};
use text::{Error, Span, last_name};

use super::super::access;
use super::super::quoted_types::is_among;
use super::classes::Class;
use super::{Id, Meaning, Module, Modules, Uses};
use crate::usage::call_at;

/// These hand any arguments on as they are.
const PLAIN_DECORATORS: &str = "staticmethod classmethod abstractmethod override final cache lru_cache wraps contextmanager asynccontextmanager deprecated";

pub struct Call<'m, 'a> {
    pub module: &'m Module<'a>,
    pub node: Node<'a>,
    /// Whether it fills the first parameter without an argument.
    pub has_receiver: bool,
    pub doubt: Option<&'static str>,
}

#[derive(Default)]
pub struct Calls<'m, 'a> {
    /// By the offset of the name: the function, its overrides and its stubs.
    pub declarations: Vec<(&'m Module<'a>, usize)>,
    pub calls: Vec<Call<'m, 'a>>,
    /// Other uses, through which it may be called, each with its reason.
    pub others: Vec<(&'m Module<'a>, usize, &'static str)>,
    /// A question for the language server, which voids the rest.
    pub request: Option<Error>,
}

/// What a method takes as its first parameter.
#[derive(Clone, Copy, PartialEq)]
enum Receiver {
    Nothing,
    Instance,
    Class,
}

fn is_only_named(module: &Module, span: &Span) -> bool {
    let is_import = module.imports.iter().any(|it| it.statement.byte_range().contains(&span.start));
    is_import || module.listed(module.document.part(span)).contains(span)
}

/// A use of a class that has nothing to do with its constructor.
fn ignores_constructor(module: &Module, node: Node) -> bool {
    let whole = node.parent().filter(|it| access(*it).is_some_and(|(_, name)| name == node)).unwrap_or(node);
    let is_test = |it: &Node| {
        it.field("function").is_some_and(|it| {
            matches!(
                last_name(module.document.source(it)),
                "isinstance" | "issubclass" | "cast" | "super" | "raises" | "assertRaises" | "assertIsInstance"
            )
        })
    };
    whole.parent().is_some_and(|it| matches!(it.kind(), "attribute" | "comparison_operator" | "string" | "subscript"))
        || whole.ancestors().take(8).any(|it| it.kind() == "type" || is_test(&it) || it.kind() == "class_pattern")
        || whole.ancestors().take_while(|it| it.kind() != "block").any(|it| it.kind() == "except_clause")
}

impl<'a> Modules<'a> {
    fn sort_uses<'m>(
        &'m self,
        uses: Uses<'a>,
        receiver: Receiver,
        found: &mut Calls<'m, 'a>,
        mut is_dealt_with: impl FnMut(&'m Module<'a>, Node<'a>) -> bool,
    ) {
        for (path, file) in uses.sorted().files {
            let Some(module) = self.module(path) else { continue };
            let places = file
                .sure
                .into_iter()
                .map(|it| (it, None))
                .chain(file.uncertain.into_iter().map(|(it, why)| (it, Some(why))));
            for (span, doubt) in places.filter(|(span, _)| !is_only_named(module, span)) {
                let Ok(name) = module.document.node_at(&span) else { continue };
                let is_declared = name
                    .parent()
                    .is_some_and(|it| it.kind() == "function_definition" && it.field("name") == Some(name));
                match call_at(module.document, span.start) {
                    Some((node, callee)) => {
                        let is_on_class = access(callee)
                            .is_none_or(|(object, _)| matches!(self.value(module, object), Meaning::Declared(_)));
                        let has_receiver =
                            receiver == Receiver::Class || receiver == Receiver::Instance && !is_on_class;
                        found.calls.push(Call { module, node, has_receiver, doubt });
                    }
                    None if is_declared && doubt.is_none() => found.declarations.push((module, span.start)),
                    None if is_dealt_with(module, name) => {}
                    None => found.others.push((
                        module,
                        span.start,
                        doubt.unwrap_or("it is handed on as a value, so its calls cannot be seen"),
                    )),
                }
            }
        }
    }

    /// `Class(…)` for the class and each subclass that inherits the constructor, and the calls by which the others run it.
    fn add_constructions<'m>(&'m self, own: Class<'a>, found: &mut Calls<'m, 'a>) {
        let is_ours = |it: &Meaning<'a>| self.definer(it, CONSTRUCTOR).is_some_and(|id| (id.path, id.scope) == own);
        let (mut classes, mut done) = (vec![own], 0);
        while let Some(&(path, scope)) = classes.get(done) {
            done += 1;
            let Some((module, outer)) = self.module(path).and_then(|it| Some((it, it.finder.declaring(scope)?))) else {
                continue;
            };
            let id = Id { path, scope: outer, word: module.finder.name_of(scope) };
            let uses = if module.scopes().kind(outer) == ScopeKind::Class {
                self.uses_of_member(id)
            } else {
                self.uses_of_global(id, true)
            };
            let mut subclasses = Vec::new();
            let inherits = is_ours(&Meaning::Instance((path, scope)));
            let mut own_found = Calls::default();
            self.sort_uses(uses, Receiver::Class, &mut own_found, |module, name| {
                let definition = name.ancestors().take(5).find(|it| it.kind() == "class_definition");
                let heir = definition.filter(|it| {
                    it.field("superclasses").is_some_and(|bases| bases.byte_range().contains(&name.start_byte()))
                });
                subclasses.extend(
                    heir.and_then(|it| {
                        Some((module.path, module.finder.scope_named_at(it.field("name")?.start_byte())?))
                    }),
                );
                heir.is_some()
                    || definition.and_then(|it| it.field("name")) == Some(name)
                    || ignores_constructor(module, name)
            });
            if inherits {
                found.calls.extend(own_found.calls);
                found.others.extend(own_found.others);
                classes.extend(subclasses.into_iter().filter(|it| !classes.contains(it)).unique().collect_vec());
            }
            let within = module.scopes().node(scope).map(|it| it.byte_range()).unwrap_or_default();
            for (node, at) in module.finder.calls().filter(|(node, _)| within.contains(&node.start_byte())) {
                let Some(callee) = node.field("function") else { continue };
                let object = access(callee)
                    .filter(|(_, name)| module.document.source(*name) == CONSTRUCTOR)
                    .map(|(object, _)| self.value(module, object));
                let makes_own = inherits
                    && module.finder.class_named(callee).is_none()
                    && module.finder.constructed(callee, at) == Some(scope);
                if makes_own || object.as_ref().is_some_and(is_ours) {
                    found.calls.push(Call {
                        module,
                        node,
                        has_receiver: !matches!(object, Some(Meaning::Declared(_))),
                        doubt: None,
                    });
                }
            }
        }
    }

    /// None for a lambda.
    pub fn calls_of<'m>(&'m self, module: &'m Module<'a>, function: ScopeId) -> Option<Calls<'m, 'a>> {
        self.find_calls(module, function, false)
    }

    fn find_calls<'m>(&'m self, module: &'m Module<'a>, function: ScopeId, asks_server: bool) -> Option<Calls<'m, 'a>> {
        let (node, outer, mut found) =
            (module.scopes().node(function)?, module.finder.declaring(function)?, Calls::default());
        let name = node.field("name")?;
        let id = Id { path: module.path, scope: outer, word: module.document.source(name) };
        let decorators = nodes::decorators(node.parent()?)
            .into_iter()
            .map(|it| last_name(nodes::decorator_name(it, &module.document.text)))
            .collect_vec();
        let receiver = match module.scopes().kind(outer) {
            ScopeKind::Class if decorators.contains(&"classmethod") => Receiver::Class,
            ScopeKind::Class if !decorators.contains(&"staticmethod") => Receiver::Instance,
            _ => Receiver::Nothing,
        };
        match module.scopes().kind(outer) {
            ScopeKind::Class if id.word == CONSTRUCTOR => {
                found.declarations.push((module, name.start_byte()));
                self.add_constructions((module.path, outer), &mut found);
            }
            ScopeKind::Class => {
                let uses = self.uses_of_member(id).sorted();
                match if asks_server { self.settle(uses, (module.path, name.start_byte())) } else { Ok(uses) } {
                    Ok(uses) => self.sort_uses(uses, receiver, &mut found, |_, _| false),
                    Err(request) => found.request = Some(request),
                }
            }
            _ => {
                let id = if outer == MODULE { Id { path: self.implementation(id.path), ..id } } else { id };
                self.sort_uses(self.uses_of_global(id, true), receiver, &mut found, |_, _| false);
            }
        }
        if decorators.iter().any(|it| !is_among(PLAIN_DECORATORS, it)) {
            found.others.push((module, name.start_byte(), "its decorator may count on its parameters"));
        }
        if id.word.starts_with("__") && id.word.ends_with("__") && id.word != CONSTRUCTOR {
            found.others.push((module, name.start_byte(), "Python itself calls it"));
        }
        Some(found)
    }

    pub fn calls_at<'m>(&'m self, module: &'m Module<'a>, name: &Span) -> Option<Calls<'m, 'a>> {
        self.calls_of(module, module.finder.scope_named_at(name.start)?)
    }

    /// As `calls_at`, with what a language server can tell.
    pub fn typed_calls_at<'m>(&'m self, module: &'m Module<'a>, name: &Span) -> Option<Calls<'m, 'a>> {
        self.find_calls(module, module.finder.scope_named_at(name.start)?, true)
    }
}
