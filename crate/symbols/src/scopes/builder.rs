//! One walk from `locals.scm` to scopes and names. docs/queries.md lists the captures.

use rustc_hash::FxHashMap;
use syntax::{Match, Node, ParsedFile, TokenKind};
use text::{Span, Text};

use super::{MODULE, Name, Role, Scope, ScopeId, ScopeKind, Scopes};

/// What a node hands down to those under it.
#[derive(Clone, Copy, Default)]
struct Context {
    scope: ScopeId,
    is_ignored: bool,
    is_annotation: bool,
}

/// What matches have said of a node that the walk has yet to reach.
#[derive(Default)]
struct Marks {
    scope: Option<ScopeId>,
    scope_kind: Option<ScopeKind>,
    role: Option<Role>,
    /// The kind of scope that its definition passes over.
    skips: Option<ScopeKind>,
    is_ignored: bool,
    is_annotation: Option<bool>,
    is_quoted: bool,
}

struct Builder<'a> {
    file: &'a ParsedFile,
    found: Scopes<'a>,
    /// By node id.
    marks: FxHashMap<usize, Marks>,
}

fn scope_kind(name: &str) -> ScopeKind {
    match name {
        "class" => ScopeKind::Class,
        "function" => ScopeKind::Function,
        "continuation" => ScopeKind::Continuation,
        "comprehension" => ScopeKind::Comprehension,
        "type_parameters" => ScopeKind::TypeParameters,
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
        let (names, accesses, declared, marks) = Default::default();
        let mut builder = Builder { file, found: Self { scopes, names, accesses, declared }, marks };
        let (query, mut contexts) = (file.query("locals"), Vec::new());
        syntax::walk(file.root(), |node, depth| {
            if node.is_named() {
                contexts.truncate(depth);
                let around = contexts.last().copied().unwrap_or_default();
                contexts.push(builder.enter(node, &query.matches_at(node, &file.text), around));
            }
            node.is_named()
        });
        builder.found.indexed()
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
        for (kind, node) in matches.iter().filter_map(|found| found.get_family("scope")) {
            let kind = own.scope_kind.unwrap_or(scope_kind(kind));
            self.found.scopes.push(Scope { kind, parent: context.scope, node });
            context.scope = self.found.scopes.len() - 1;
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

    fn mark(&mut self, capture: &str, node: Node, found: &Match) {
        let marks = self.marks.entry(node.id()).or_default();
        match capture {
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

    fn name(&mut self, node: Node, found: &Match, marks: &Marks, scope: ScopeId) {
        let (span, namespace) = (node.byte_range(), found.property("namespace").unwrap_or_default());
        let name = Name { word: self.file.part(&span), namespace, span, scope, role: Role::Use };
        let is_skipped = |id: &ScopeId| match self.found.kind(*id) {
            ScopeKind::Continuation => marks.skips == Some(ScopeKind::Block),
            kind => marks.skips == Some(kind),
        };
        let home = self.found.outwards(scope).find(|id| !is_skipped(id)).unwrap_or(MODULE);
        self.found.names.push(Name { scope: home, role: marks.role.unwrap_or(Role::Use), ..name.clone() });
        // It must also mean that variable from where it stands.
        self.found.names.extend((home != scope).then_some(name));
    }

    fn forward_reference(&mut self, content: Span, scope: ScopeId) {
        let code = self.file.part(&content);
        for token in self.file.language.tokens(code).filter(|token| token.kind == TokenKind::Word) {
            if !code.before(token.span.start).ends_with('.') {
                let span = content.start + token.span.start..content.start + token.span.end;
                self.found.names.push(Name { word: token.text(code), namespace: "", span, scope, role: Role::Quoted });
            }
        }
    }
}
