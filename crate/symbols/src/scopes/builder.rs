//! One walk from `locals.scm` to scopes and names. docs/queries.md lists the captures.

use rustc_hash::{FxHashMap, FxHashSet};
use syntax::{Match, Node, NodeExt, ParsedFile, TokenKind};
use text::{Span, Text};

use super::named::Named;
use super::{MODULE, Name, Role, Scope, ScopeId, ScopeKind, Scopes};
use crate::parts::qualified_name;

/// What a node hands down to those under it.
#[derive(Clone, Copy, Default)]
struct Context {
    scope: ScopeId,
    is_ignored: bool,
    is_annotation: bool,
}

/// What matches have said of a node that the walk has yet to reach.
#[derive(Default)]
struct Marks<'a> {
    scope: Option<ScopeId>,
    scope_kind: Option<ScopeKind>,
    role: Option<Role>,
    /// The kind of scope that its definition passes over.
    skips: Option<ScopeKind>,
    is_ignored: bool,
    is_annotation: Option<bool>,
    is_quoted: bool,
    /// It opens no scope of its own.
    is_merged: bool,
    /// The match that gave it its role, whose properties count.
    properties: Option<Match<'a>>,
}

struct Builder<'a> {
    file: &'a ParsedFile,
    found: Scopes<'a>,
    /// By node id.
    marks: FxHashMap<usize, Marks<'a>>,
    named: Named<'a>,
    /// The definitions so far, by scope, namespace and word.
    bound: FxHashSet<(ScopeId, &'a str, &'a str)>,
}

fn scope_kind(name: &str) -> ScopeKind {
    match name {
        "class" => ScopeKind::Class,
        "function" => ScopeKind::Function,
        "continuation" => ScopeKind::Continuation,
        "comprehension" => ScopeKind::Comprehension,
        "type_parameters" => ScopeKind::TypeParameters,
        "type" => ScopeKind::Type,
        "namespace" => ScopeKind::Namespace,
        _ => ScopeKind::Block,
    }
}

fn takes_effect(found: &Match) -> usize {
    let offset = found.get("after").map(|node| node.end_byte()).or(found.get("from").map(|node| node.start_byte()));
    offset.unwrap_or(if found.property("unset").is_some() { usize::MAX } else { 0 })
}

impl<'a> Scopes<'a> {
    pub fn of(file: &'a ParsedFile) -> Self {
        let scopes = vec![Scope { kind: ScopeKind::Module, parent: MODULE, node: file.root() }];
        let (names, accesses, declared, bases, marks, named, bound) = Default::default();
        let mut builder =
            Builder { file, found: Self { scopes, names, accesses, declared, bases }, marks, named, bound };
        let (query, mut contexts) = (file.query("locals"), Vec::new());
        syntax::walk(file.root(), |node, depth| {
            if node.is_named() {
                contexts.truncate(depth);
                let around = contexts.last().copied().unwrap_or_default();
                contexts.push(builder.enter(node, &query.matches_at(node, &file.text), around));
            }
            node.is_named()
        });
        builder.read_hidden();
        let mut found = builder.found.indexed();
        builder.named.settle(file, &mut found);
        found
    }
}

impl<'a> Builder<'a> {
    fn enter(&mut self, node: Node<'a>, matches: &[Match<'a>], around: Context) -> Context {
        let own = self.marks.remove(&node.id()).unwrap_or_default();
        let outside = own.scope.unwrap_or(around.scope);
        let mut context = Context {
            scope: outside,
            is_ignored: around.is_ignored || own.is_ignored,
            is_annotation: own.is_annotation.unwrap_or(around.is_annotation),
        };
        for found in matches {
            context.scope = self.declare(found, outside).unwrap_or(context.scope);
        }
        for found in matches.iter().filter(|_| !own.is_merged) {
            let Some((kind, node)) = found.get_family("scope") else { continue };
            let scope = Scope { kind: own.scope_kind.unwrap_or(scope_kind(kind)), parent: context.scope, node };
            context.scope = self.open(scope, found.get("scope_name"));
        }
        for found in matches {
            for &(capture, captured) in &found.captures {
                match capture {
                    "reference" if own.role.is_some() || !context.is_ignored => self.name(node, found, &own, outside),
                    "access" if !context.is_ignored => self.found.accesses.push((node, outside)),
                    "ignore" if captured == node => context.is_ignored = true,
                    "annotation" | "expression" if captured == node => context.is_annotation = capture == "annotation",
                    "element" if own.role.is_some() => self.marks.entry(captured.id()).or_default().role = own.role,
                    "outside" => self.marks.entry(captured.id()).or_default().scope = Some(outside),
                    "header" => {
                        self.marks.entry(captured.id()).or_default().scope = Some(self.found.parent(context.scope))
                    }
                    "path" => drop(self.qualify(captured, outside)),
                    "base" => self.named.bases.extend(self.own_type(context.scope).map(|id| (id, captured))),
                    "self" => self.named.selves.extend(self.own_type(outside).map(|id| (captured, id))),
                    "like" => drop(self.named.likes.insert(node, captured)),
                    "tag" => drop(self.named.tags.insert(captured.start_byte())),
                    _ if captured != node => self.mark(capture, captured, found),
                    _ => {}
                }
            }
        }
        if own.is_quoted && context.is_annotation {
            self.forward_reference(node.byte_range(), outside);
        }
        context
    }

    fn own_type(&self, from: ScopeId) -> Option<ScopeId> {
        self.found.outwards(from).find(|&id| self.found.is_named(id))
    }

    fn open(&mut self, scope: Scope<'a>, name: Option<Node<'a>>) -> ScopeId {
        let id = match name.and_then(|name| qualified_name(self.file, name)) {
            Some(written) => self.named.open(&mut self.found, scope, self.file.source(written.name)),
            None => {
                self.found.scopes.push(scope);
                self.found.scopes.len() - 1
            }
        };
        self.named.by_node.extend(self.found.is_named(id).then_some((scope.node, id)));
        id
    }

    /// Marks each part of a qualified name as a member of the one before. Returns the last part, and its scope if it has qualifiers.
    fn qualify(&mut self, node: Node<'a>, from: ScopeId) -> Option<(Node<'a>, Option<ScopeId>)> {
        let written = qualified_name(self.file, node)?;
        if self.marks.get(&written.name.id()).is_some_and(|marks| marks.scope.is_some()) {
            return None;
        }
        let scopes = self.named.enter(self.file, &mut self.found, from, &written.qualifiers);
        for (part, &scope) in written.qualifiers.iter().skip(1).chain([&written.name]).zip(&scopes) {
            let marks = self.marks.entry(part.id()).or_default();
            (marks.scope, marks.role) = (Some(scope), Some(Role::Member));
        }
        Some((written.name, scopes.last().copied()))
    }

    /// Defines the name in a `@declarator` or `@scope_name`. Returns the scope that its qualifiers name.
    fn declare(&mut self, found: &Match<'a>, outside: ScopeId) -> Option<ScopeId> {
        let (name, within) = self.qualify(found.get("declarator").or(found.get("scope_name"))?, outside)?;
        let around = self.found.outwards(outside).find(|&id| self.found.kind(id) != ScopeKind::TypeParameters);
        let scope = within.or(around).unwrap_or(MODULE);
        let is_constructor = self.named.is_name_of(&self.found, scope, self.file.source(name));
        self.named.types.extend(found.get("type").map(|declared| (name.start_byte(), (declared, outside))));
        let role = if is_constructor { Role::Use } else { Role::Bind(name.start_byte()) };
        let marks = self.marks.entry(name.id()).or_default();
        (marks.scope, marks.role, marks.properties) = (Some(scope), Some(role), Some(found.clone()));
        within
    }

    fn mark(&mut self, capture: &str, node: Node<'a>, found: &Match<'a>) {
        let marks = self.marks.entry(node.id()).or_default();
        if capture.starts_with("definition") || matches!(capture, "use" | "member" | "maybe") {
            if marks.role.is_some() && found.property("reuses").is_some() {
                return;
            }
            marks.properties = Some(found.clone());
        }
        match capture {
            "use" => marks.role = Some(Role::Use),
            "maybe" => marks.role = Some(Role::Maybe),
            "member" => {
                marks.role = Some(Role::Stray);
                self.named.objects.extend(found.get("object").map(|object| (node.start_byte(), object)));
            }
            "merged" => marks.is_merged = true,
            "definition" => {
                marks.role = Some(Role::Bind(takes_effect(found)));
                marks.skips = found.property("skips").map(scope_kind);
            }
            "definition.import" => marks.role = Some(Role::Import),
            "definition.global" => marks.role = Some(Role::Global),
            "definition.nonlocal" => marks.role = Some(Role::Nonlocal),
            "continuation" => marks.scope_kind = Some(ScopeKind::Continuation),
            "ignore" => marks.is_ignored = true,
            "expression" => marks.is_annotation = Some(false),
            "quoted" => marks.is_quoted = true,
            _ => {}
        }
    }

    /// Whether the function, or a block of it around the name, has defined it.
    fn is_bound(&self, name: &Name<'a>) -> bool {
        let has_it = |id: ScopeId| self.bound.contains(&(id, name.namespace, name.word));
        self.found
            .outwards(name.scope)
            .find(|&id| has_it(id) || self.found.kind(id) != ScopeKind::Block)
            .is_some_and(has_it)
    }

    fn name(&mut self, node: Node, found: &Match, marks: &Marks, scope: ScopeId) {
        let property = |key| marks.properties.as_ref().and_then(|it| it.property(key)).or(found.property(key));
        let span = node.start_byte() + usize::from(property("marked").is_some())..node.end_byte();
        let namespace = property("namespace").unwrap_or_default();
        let mut name = Name { word: self.file.part(&span), namespace, span, scope, role: Role::Use };
        let role = marks.role.filter(|_| property("reuses").is_none() || !self.is_bound(&name));
        if let Some(other) = property("else").filter(|_| role.is_none() && !self.is_bound(&name)) {
            name.namespace = other;
        }
        if let Some(namespace) = property("in_type") {
            let scope = self.own_type(scope).unwrap_or(MODULE);
            self.found.names.push(Name { namespace, scope, role: Role::Bind(0), ..name.clone() });
            if namespace == name.namespace {
                return;
            }
        }
        let is_skipped = |id: &ScopeId| match self.found.kind(*id) {
            ScopeKind::Continuation => marks.skips == Some(ScopeKind::Block),
            kind => marks.skips == Some(kind),
        };
        let home = self.found.outwards(scope).find(|id| !is_skipped(id)).unwrap_or(MODULE);
        self.bound.extend(matches!(role, Some(Role::Bind(_))).then_some((home, name.namespace, name.word)));
        self.found.names.push(Name { scope: home, role: role.unwrap_or(Role::Use), ..name.clone() });
        // It must also mean that variable from where it stands.
        self.found.names.extend((home != scope).then_some(name));
    }

    /// The words of code that the tree leaves out, such as a macro's arguments, are read in the scope around them.
    fn read_hidden(&mut self) {
        let (file, known) = (self.file, self.found.names.len());
        let by_node: FxHashMap<Node, ScopeId> =
            file.hidden().take(1).flat_map(|_| self.found.scopes.iter().map(|it| it.node).zip(0..)).collect();
        for span in file.hidden() {
            // A macro that heads a loop stands in the block around it.
            let around = file.node_at(span).into_iter().flat_map(Node::ancestors).find_map(|node| by_node.get(&node));
            self.forward_reference(span.clone(), around.copied().unwrap_or(MODULE));
        }
        if self.found.names.len() > known {
            self.found.names.sort_by_key(|name| name.span.start);
        }
    }

    fn forward_reference(&mut self, content: Span, scope: ScopeId) {
        let code = self.file.part(&content);
        for token in self.file.language.tokens(code).filter(|token| token.kind == TokenKind::Word) {
            let is_member =
                code.before(token.span.start).ends_with('.') || code.before(token.span.start).ends_with("->");
            let span = content.start + token.span.start..content.start + token.span.end;
            let role = if is_member { Role::Stray } else { Role::Quoted };
            self.found.names.push(Name { word: token.text(code), namespace: "", span, scope, role });
        }
    }
}
