//! One walk from `locals.scm` to scopes and names. docs/queries.md lists the captures.

use regex::Regex;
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
    /// No later match changes what it is.
    is_final: bool,
    /// The match that says where this text has names.
    template: Option<Match<'a>>,
    /// The namespace in which the name is a key too.
    key_namespace: Option<&'static str>,
}

struct Builder<'a> {
    file: &'a ParsedFile,
    found: Scopes<'a>,
    /// By node id.
    marks: FxHashMap<usize, Marks<'a>>,
    named: Named<'a>,
    /// The definitions so far, by scope, namespace and word.
    bound: FxHashSet<(ScopeId, &'a str, &'a str)>,
    templates: FxHashMap<&'static str, Option<Regex>>,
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
        let (names, accesses, shorthands, declared, bases, fallen, marks, named, bound, templates) = Default::default();
        let found = Self { scopes, names, accesses, shorthands, declared, bases, fallen };
        let mut builder = Builder { file, found, marks, named, bound, templates };
        let (query, mut contexts) = (file.query("locals"), Vec::<Context>::new());
        syntax::walk(file.root(), |node, depth| {
            if node.is_named() {
                contexts.truncate(depth);
                let around = contexts.last().copied().unwrap_or_default();
                let matches = query.matches_at(node, &file.text);
                let own = builder.enter(node, &matches, around);
                if matches.iter().any(|found| found.property("continues").is_some()) {
                    contexts.last_mut().into_iter().for_each(|around| around.scope = own.scope);
                }
                contexts.push(own);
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
            let typed = ["typed", "definition", "own"].into_iter().find_map(|capture| found.get(capture));
            self.named.types.extend(typed.zip(found.get("type")).map(|(name, it)| (name.start_byte(), (it, outside))));
        }
        for found in matches.iter().filter(|_| !own.is_merged) {
            let Some((kind, node)) = found.get_family("scope") else { continue };
            let scope = Scope { kind: own.scope_kind.unwrap_or(scope_kind(kind)), parent: context.scope, node };
            context.scope = self.open(scope, found.get("scope_name"));
        }
        for callable in matches.iter().filter(|found| found.property("callable").is_some()) {
            self.named.add_callable(self.file, callable, &self.found, (outside, context.scope));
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
                    "own" => {
                        let (scope, marks) =
                            (self.own_type(context.scope), self.marks.entry(captured.id()).or_default());
                        (marks.scope, marks.role, marks.is_final) = (scope, Some(Role::Bind(0)), true);
                        marks.properties = Some(found.clone());
                    }
                    "parent" => self.named.selves.extend(self.parent_namespace(outside).map(|id| (captured, id))),
                    "like" => drop(self.named.likes.insert(node, captured)),
                    "tag" => drop(self.named.tags.insert(captured.start_byte())),
                    _ if captured != node => self.mark(capture, captured, found),
                    _ => {}
                }
            }
        }
        if let Some(namespace) = own.key_namespace {
            let (word, span) = (self.file.source(node), node.byte_range());
            self.found.names.push(Name { word, namespace, span, scope: outside, role: Role::Stray });
        }
        own.template.iter().for_each(|found| self.read_template(node.byte_range(), found, outside));
        if own.is_quoted && context.is_annotation {
            self.forward_reference(node.byte_range(), outside);
        }
        context
    }

    fn own_type(&self, from: ScopeId) -> Option<ScopeId> {
        self.found.outwards(from).find(|&id| self.found.is_named(id))
    }

    fn parent_namespace(&self, from: ScopeId) -> Option<ScopeId> {
        let mut around = self.found.outwards(from).filter(|&id| self.found.kind(id) == ScopeKind::Namespace);
        around.next().map(|_| around.next().unwrap_or(MODULE))
    }

    /// Each group of the match's `names` is a name in the text.
    fn read_template(&mut self, text: Span, found: &Match, scope: ScopeId) {
        let pattern = found.property("names").unwrap_or_default();
        let role = if found.property("maybe").is_some() { Role::Maybe } else { Role::Use };
        let Some(regex) = self.templates.entry(pattern).or_insert_with(|| Regex::new(pattern).ok()) else { return };
        for groups in regex.captures_iter(self.file.part(&text)) {
            self.found.names.extend(groups.iter().skip(1).flatten().map(|name| {
                let span = text.start + name.start()..text.start + name.end();
                Name { word: name.as_str(), namespace: "", span, scope, role }
            }));
        }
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
        let written =
            found.get("declarator").or(found.get("scope_name")).filter(|_| found.property("reopens").is_none());
        let (name, within) = self.qualify(written?, outside)?;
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
        if capture.starts_with("definition") || matches!(capture, "use" | "member" | "maybe" | "template") {
            if marks.is_final {
                return;
            }
            marks.is_final = found.property("final").is_some();
            if marks.role.is_some() && found.property("reuses").is_some() {
                return;
            }
            marks.properties = Some(found.clone());
        }
        match capture {
            "use" => {
                marks.role = Some(Role::Use);
                self.named.objects.extend(found.get("object").map(|object| (node.start_byte(), object)));
            }
            "argument" => {
                marks.role = Some(Role::Maybe);
                self.named.callees.extend(found.get("callee").map(|callee| (node.start_byte(), callee)));
            }
            "shorthand" => {
                marks.key_namespace = found.property("key");
                self.found.shorthands.insert(node.start_byte(), found.get("item").unwrap_or(node).start_byte());
                self.named.objects.extend(found.get("object").map(|object| (node.start_byte(), object)));
            }
            "template" => marks.template = Some(found.clone()),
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
            self.found.fallen.insert(name.span.start, std::mem::replace(&mut name.namespace, other));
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
