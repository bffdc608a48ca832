//! What Python adds to scopes: attributes, inheritance, keyword arguments, and names in `__all__` and `__slots__`.

use symbols::references::{Clash, Finder, References};
use symbols::scopes::{MODULE, Role, ScopeId, ScopeKind};
use symbols::{Document, Scopes, Symbol, function_parts};
use syntax::python::Opening;
use syntax::python::nodes::{self, CONSTRUCTOR};
use syntax::{Node, NodeExt};
use text::{Span, Text};

pub struct PythonFinder<'a> {
    document: &'a Document,
    scopes: Scopes<'a>,
    /// Each class of the file, with those of its bases that are in the file too.
    classes: Vec<(ScopeId, Vec<ScopeId>)>,
}

/// The object and the name of `a.b`, in an expression, a type or a pattern.
fn access(node: Node) -> Option<(Node, Node)> {
    match (node.kind(), node.items().as_slice()) {
        ("attribute" | "dotted_name", &[object, name]) => Some((object, name)),
        ("member_type", &[object, name]) => Some((object.named_child(0)?, name)),
        _ => None,
    }
}

impl<'a> PythonFinder<'a> {
    pub fn new(document: &'a Document) -> Self {
        let scopes = Scopes::of(document);
        let classes = (0..scopes.scopes.len()).filter(|&id| scopes.kind(id) == ScopeKind::Class);
        let mut finder = Self { document, classes: classes.map(|id| (id, Vec::new())).collect(), scopes };
        let bases_of = |class: ScopeId| {
            let bases = finder.scopes.node(class).and_then(|node| node.field("superclasses")).map(Node::items);
            let plain = bases.into_iter().flatten().filter(|base| base.kind() != "keyword_argument");
            plain.filter_map(|base| finder.class_named(base.field("value").unwrap_or(base))).collect()
        };
        finder.classes = finder.classes.iter().map(|&(class, _)| (class, bases_of(class))).collect();
        finder
    }

    /// The scope in which the function or class with this scope is declared.
    fn declaring(&self, scope: ScopeId) -> Option<ScopeId> {
        self.scopes.outwards(scope).skip(1).find(|&id| self.scopes.kind(id) != ScopeKind::TypeParameters)
    }

    fn class_in(&self, scope: ScopeId, word: &str) -> Option<ScopeId> {
        let name_of = |class: ScopeId| Some(self.document.source(self.scopes.node(class)?.field("name")?));
        let mut classes = self.classes.iter().map(|&(class, _)| class);
        self.scopes.binds(scope, word).then_some(())?;
        classes.find(|&class| self.declaring(class) == Some(scope) && name_of(class) == Some(word))
    }

    /// The class of the file that `Name` or `Outer.Name` is.
    fn class_named(&self, node: Node) -> Option<ScopeId> {
        let source = self.document.source(node);
        source.split('.').all(syntax::python::is_name).then_some(())?;
        let first = self.scopes.resolve(self.scopes.name_at(node.start_byte())?);
        source.split('.').try_fold(first, |scope, word| self.class_in(scope, word))
    }

    /// The class whose method has this name as its first parameter.
    fn class_of_receiver(&self, name: Node) -> Option<ScopeId> {
        let method =
            self.scopes.resolve(self.scopes.name_at(name.start_byte()).filter(|_| name.kind() == "identifier")?);
        let class = self.declaring(method).filter(|&id| self.scopes.kind(id) == ScopeKind::Class)?;
        let function = self.scopes.node(method).filter(|node| node.kind() == "function_definition")?;
        let first = function_parts(self.document, function).parameters.first().filter(|it| !it.is_rest)?.name?;
        let is_static =
            |decorator| text::last_name(nodes::decorator_name(decorator, &self.document.text)) == "staticmethod";
        let is_receiver = self.document.source(first) == self.document.source(name);
        (is_receiver && !nodes::decorators(function.parent()?).into_iter().any(is_static)).then_some(class)
    }

    fn is_super(&self, node: Node) -> bool {
        node.field("function").is_some_and(|callee| self.document.source(callee) == "super")
    }

    /// The class that the expression is, or is an instance of, where the code alone shows it.
    fn class_of(&self, node: Node, scope: ScopeId) -> Option<ScopeId> {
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
    fn lineage(&self, class: ScopeId) -> Vec<ScopeId> {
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

    /// Where one of the classes gets a member `word` from a base in the file.
    fn inherited(&self, classes: &[ScopeId], word: &str) -> Option<Span> {
        let mut ancestors = classes.iter().flat_map(|&class| self.lineage(class));
        let attributes = self.attributes(word);
        ancestors.find_map(|id| {
            let set_on_instances = || attributes.iter().find(|it| it.1 == Some(id)).map(|it| it.0.byte_range());
            self.scopes.occurrences(id, word).next().map(|name| name.span.clone()).or_else(set_on_instances)
        })
    }

    /// Each `x.word`: the name, and the class of `x` if it is known.
    fn attributes(&self, word: &str) -> Vec<(Node<'a>, Option<ScopeId>)> {
        let named = |&(node, scope): &(Node<'a>, ScopeId)| {
            self.document.text.before(node.end_byte()).ends_with(word).then_some(())?;
            let (object, name) = access(node).filter(|(_, name)| self.document.source(*name) == word)?;
            Some((name, self.class_of(object, scope)))
        };
        self.scopes.accesses.iter().filter_map(named).collect()
    }

    /// The strings that are just `word`, in the scope's assignments to `list`, such as `__all__`.
    fn listed(&self, scope: ScopeId, list: &str, word: &str) -> Vec<Span> {
        let statements = self.scopes.occurrences(scope, list).filter_map(|name| {
            nodes::statement_of(self.document.node_at(&name.span).ok()?).filter(|it| it.start_byte() == name.span.start)
        });
        statements.flat_map(|statement| self.strings(statement, word)).collect()
    }

    fn strings(&self, root: Node, word: &str) -> Vec<Span> {
        let mut found = Vec::new();
        syntax::walk(root, |node, _| {
            if node.kind() == "string"
                && let Some(opening) = Opening::of(self.document.source(node))
            {
                let content = node.start_byte() + opening.width()..node.end_byte().saturating_sub(opening.quote.len());
                found.extend((self.document.part(&content) == word).then_some(content));
            }
            true
        });
        found
    }

    /// Each call and class pattern: what is called, its scope, and its argument named `word`.
    fn keywords(&self, word: &str) -> Vec<(Node<'a>, ScopeId, Span)> {
        let keyword = |&(node, scope): &(Node<'a>, ScopeId)| {
            let arguments = match node.kind() {
                "call" => node.field("arguments")?.items(),
                "class_pattern" => node.items().into_iter().filter_map(|it| it.named_child(0)).collect(),
                _ => return None,
            };
            let mut names =
                arguments.iter().filter(|it| it.kind().starts_with("keyword_")).filter_map(|it| it.child(0));
            Some((node.named_child(0)?, scope, names.find(|name| self.document.source(*name) == word)?.byte_range()))
        };
        self.scopes.accesses.iter().filter_map(keyword).collect()
    }

    fn variable(&self, homes: Vec<ScopeId>, word: &str) -> References {
        let sure = homes.iter().flat_map(|&home| self.scopes.occurrences(home, word)).map(|name| name.span.clone());
        References { sure: sure.collect(), homes, ..References::default() }
    }

    /// A member is one with those that it overrides and that override it.
    fn member(&self, class: ScopeId, word: &str) -> References {
        let attributes = self.attributes(word);
        let is_assigned = |name: Node| {
            let attribute = name.parent();
            let user = attribute.into_iter().flat_map(Node::ancestors).skip(1).find(|it| !nodes::is_target_group(*it));
            user.and_then(|it| it.field("left").filter(|_| it.kind() == "assignment"))
                .is_some_and(|left| left.byte_range().contains(&name.start_byte()))
        };
        let assigning: Vec<ScopeId> = attributes.iter().filter(|it| is_assigned(it.0)).filter_map(|it| it.1).collect();
        let defines = |id: &ScopeId| *id == class || self.scopes.binds(*id, word) || assigning.contains(id);
        let definers = |id: ScopeId| self.lineage(id).into_iter().filter(defines).collect::<Vec<_>>();
        let (mut family, mut known) = (vec![class], 0);
        while known < family.len() {
            known = family.len();
            for &(other, _) in &self.classes {
                let inherited = definers(other);
                if inherited.iter().any(|id| family.contains(id)) {
                    family.extend(inherited.into_iter().chain([other]));
                    family.sort();
                    family.dedup();
                }
            }
        }
        let mut found = self.variable(family.iter().copied().filter(|&id| self.scopes.binds(id, word)).collect(), word);
        for (name, owner) in attributes {
            match owner {
                Some(owner) if family.contains(&owner) => found.sure.push(name.byte_range()),
                Some(owner) if !definers(owner).is_empty() => {}
                _ => found.uncertain.push(name.byte_range()),
            }
        }
        for list in ["__slots__", "__match_args__"] {
            found.sure.extend(family.iter().flat_map(|&id| self.listed(id, list, word)));
        }
        // A class with no constructor of its own, such as a dataclass, takes its fields by keyword.
        for (callee, scope, keyword) in self.keywords(word) {
            let Some(called) = self.constructed(callee, scope).filter(|called| family.contains(called)) else {
                continue;
            };
            if callee.kind() == "dotted_name" || self.constructor_of(called, 0).is_none() {
                found.sure.push(keyword);
            }
        }
        let by_string = self.scopes.accesses.iter().filter_map(|(call, _)| {
            let is_reflective =
                matches!(self.document.source(call.field("function")?), "getattr" | "setattr" | "hasattr" | "delattr");
            call.field("arguments")?.items().get(1).copied().filter(|_| is_reflective)
        });
        found.uncertain.extend(by_string.flat_map(|argument| self.strings(argument, word)));
        References { homes: family, is_member: true, ..found }
    }

    /// The class that a call of `callee` makes an instance of.
    fn constructed(&self, callee: Node, scope: ScopeId) -> Option<ScopeId> {
        let is_instance = self.document.source(callee) == "self"
            || callee.field("function").is_some_and(|inner| self.document.source(inner) != "type");
        self.class_of(callee, scope).filter(|_| !is_instance)
    }

    /// The class whose `__init__` runs, after `skipped` classes of the lineage.
    fn constructor_of(&self, class: ScopeId, skipped: usize) -> Option<ScopeId> {
        self.lineage(class).into_iter().skip(skipped).find(|&id| self.scopes.binds(id, CONSTRUCTOR))
    }

    /// Calls are shared by overloads, overrides and conditional twins, and so are their keywords.
    fn parameter(&self, function: ScopeId, word: &str) -> Option<References> {
        let node = self.scopes.node(function)?;
        let Some(name) =
            node.field("name").or_else(|| node.parent()?.field("left").filter(|it| it.kind() == "identifier"))
        else {
            return Some(self.variable(vec![function], word));
        };
        let own = self.declaring(function)?;
        let is_constructor = self.scopes.kind(own) == ScopeKind::Class && self.document.source(name) == CONSTRUCTOR;
        let callable =
            if is_constructor { self.variable(vec![own], CONSTRUCTOR) } else { self.of_name(name.start_byte())? };
        let takes_keyword = |node: Node| {
            let parameters = function_parts(self.document, node).parameters;
            let mut after_slash = parameters.iter().rev().take_while(|it| it.node.kind() != "positional_separator");
            after_slash.any(|it| !it.is_rest && it.name.is_some_and(|name| self.document.source(name) == word))
        };
        if !takes_keyword(node) {
            return Some(self.variable(vec![function], word));
        }
        let is_twin = |id: &ScopeId| {
            let is_named = |it: &Node| it.field("name").is_some_and(|name| callable.sure.contains(&name.byte_range()));
            *id == function || self.scopes.node(*id).filter(is_named).is_some_and(takes_keyword)
        };
        let mut found = self.variable((0..self.scopes.scopes.len()).filter(is_twin).collect(), word);
        for (callee, scope, keyword) in self.keywords(word).into_iter().filter(|it| it.0.kind() != "dotted_name") {
            let called = access(callee).map_or(callee, |(_, name)| name);
            let is_sure = match access(callee).filter(|_| self.document.source(called) == CONSTRUCTOR) {
                _ if !is_constructor => callable.sure.contains(&called.byte_range()),
                Some((object, _)) => {
                    let class = self.class_of(object, scope);
                    class.and_then(|class| self.constructor_of(class, usize::from(self.is_super(object)))) == Some(own)
                }
                None => self.constructed(callee, scope).and_then(|class| self.constructor_of(class, 0)) == Some(own),
            };
            // As in `partial(f, word=1)`.
            let hands_it_on = || {
                let arguments = callee.parent().and_then(|call| call.field("arguments")).map(Node::items);
                arguments.into_iter().flatten().any(|it| callable.sure.iter().any(|span| span.end == it.end_byte()))
            };
            if is_sure {
                found.sure.push(keyword);
            } else if callable.uncertain.contains(&called.byte_range()) || hands_it_on() {
                found.uncertain.push(keyword);
            }
        }
        Some(found)
    }

    fn of_name(&self, offset: usize) -> Option<References> {
        let name = self.scopes.name_at(offset)?;
        let home = self.scopes.resolve(name);
        if self.scopes.kind(home) == ScopeKind::Class {
            return Some(self.member(home, name.word));
        }
        let mut found = self.variable(vec![home], name.word);
        if home == MODULE {
            found.sure.extend(self.listed(MODULE, "__all__", name.word));
        }
        Some(found)
    }

    fn is_imported(&self, span: &Span) -> bool {
        self.scopes.name_at(span.start).is_some_and(|name| name.role == Role::Import)
    }

    /// A private name is another name in each class.
    fn mangled_apart(&self, found: &References, new: &str) -> Option<Span> {
        let class_at = |span: &Span| {
            let bodies = self.classes.iter().filter_map(|&(class, _)| self.scopes.node(class)?.field("body"));
            bodies.filter(|body| body.byte_range().contains(&span.start)).map(|body| body.start_byte()).max()
        };
        let own_class = class_at(found.sure.first().filter(|_| new.starts_with("__") && !new.ends_with("__"))?);
        found.sure.iter().find(|span| class_at(span) != own_class).cloned()
    }
}

impl<'a> Finder<'a> for PythonFinder<'a> {
    fn scopes(&self) -> &Scopes<'a> {
        &self.scopes
    }

    fn is_name(&self, word: &str) -> bool {
        syntax::python::is_name(word)
    }

    fn clash(&self, found: &References, new: &'a str, _after: &Scopes<'a>) -> Option<Clash> {
        if let Some(taken) = found.is_member.then(|| self.inherited(&found.homes, new)).flatten() {
            return Some((taken, "the class has a member of that name"));
        }
        if let Some(stray) = self.mangled_apart(found, new) {
            return Some((stray, "Python would mangle a name with two leading underscores differently"));
        }
        let is_package = |span: &&Span| self.is_imported(span) && self.document.text.after(span.end).starts_with('.');
        Some((found.sure.iter().find(is_package)?.clone(), "an import of a package binds the old name"))
    }

    fn respell(&self, span: &Span, new: &str) -> String {
        if self.is_imported(span) { format!("{} as {new}", self.document.part(span)) } else { new.to_owned() }
    }

    fn references(&self, symbol: &Symbol) -> Option<References> {
        let span = symbol.name.as_ref()?;
        let word = self.document.part(span);
        let is_parameter = |scope: ScopeId| {
            let parameters = self.scopes.node(scope).map(|function| function_parts(self.document, function).parameters);
            parameters.into_iter().flatten().any(|it| it.name.is_some_and(|name| self.document.source(name) == word))
        };
        let found = match self.scopes.name_at(span.start).map(|name| self.scopes.resolve(name)) {
            Some(home) if is_parameter(home) => self.parameter(home, word)?,
            Some(_) => self.of_name(span.start)?,
            None => self.member(self.attributes(word).into_iter().find(|it| it.0.byte_range() == *span)?.1?, word),
        };
        Some(found.sorted())
    }
}
