//! Which scope each name in a file belongs to, by Python's rules.

use rustc_hash::FxHashMap;
use text::{Span, Text};
use tree_sitter::Node;

use super::nodes::{self, last_name};
use super::{Opening, is_name};
use crate::{NodeExt, ParsedFile};

pub type ScopeId = usize;
pub const MODULE: ScopeId = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Module,
    Class,
    Function,
    Comprehension,
    TypeParameters,
}

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub kind: ScopeKind,
    pub parent: ScopeId,
    pub node: Node<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Use,
    /// A use inside the string of a forward reference.
    Quoted,
    /// A binding, which takes effect at this offset.
    Bind(usize),
    /// A binding by an import without `as`, where the name is also the imported thing's.
    Import,
    Global,
    Nonlocal,
}

#[derive(Clone)]
pub struct Name<'a> {
    pub word: &'a str,
    pub span: Span,
    pub scope: ScopeId,
    pub role: Role,
}

#[derive(Clone)]
pub struct Scopes<'a> {
    text: &'a str,
    pub scopes: Vec<Scope<'a>>,
    /// In source order.
    pub names: Vec<Name<'a>>,
    /// Each attribute, call and class pattern, with the scope that it is evaluated in.
    pub accesses: Vec<(Node<'a>, ScopeId)>,
    /// What each scope says of a name: its first binding, or `global` or `nonlocal`.
    declared: FxHashMap<(ScopeId, &'a str), Role>,
}

impl<'a> Scopes<'a> {
    pub fn of(document: &'a ParsedFile) -> Self {
        let module = Scope { kind: ScopeKind::Module, parent: MODULE, node: document.root() };
        let (names, accesses, declared) = Default::default();
        let found = Self { text: &document.text, scopes: vec![module], names, accesses, declared };
        let mut builder = Builder { found, pending: vec![(document.root(), MODULE, false)], in_annotation: false };
        while let Some((node, scope, in_annotation)) = builder.pending.pop() {
            builder.in_annotation = in_annotation;
            builder.visit(node, scope);
        }
        builder.found.names.sort_by_key(|name| name.span.start);
        builder.found.indexed()
    }

    fn indexed(mut self) -> Self {
        self.declared.clear();
        for name in &self.names {
            let key = (name.scope, name.word);
            match name.role {
                Role::Global | Role::Nonlocal => drop(self.declared.insert(key, name.role)),
                Role::Bind(_) => drop(self.declared.entry(key).or_insert(name.role)),
                Role::Import => drop(self.declared.entry(key).or_insert(Role::Bind(name.span.end))),
                Role::Use | Role::Quoted => {}
            }
        }
        self
    }

    /// The scopes as they would be if the chosen names were spelled `word`.
    pub fn respelled(&self, is_chosen: impl Fn(&Name) -> bool, word: &'a str) -> Self {
        let mut other = self.clone();
        other.names.iter_mut().filter(|name| is_chosen(name)).for_each(|name| name.word = word);
        other.indexed()
    }

    pub fn kind(&self, id: ScopeId) -> ScopeKind {
        self.scopes.get(id).map_or(ScopeKind::Module, |scope| scope.kind)
    }

    /// The scope, then those around it.
    pub fn outwards(&self, id: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(id), |&id| self.scopes.get(id).filter(|_| id != MODULE).map(|scope| scope.parent))
    }

    pub fn binds(&self, scope: ScopeId, word: &str) -> bool {
        matches!(self.declared.get(&(scope, word)), Some(Role::Bind(_)))
    }

    pub fn name_at(&self, offset: usize) -> Option<&Name<'a>> {
        self.names.get(self.names.partition_point(|name| name.span.start < offset)).filter(|it| it.span.start == offset)
    }

    /// The scope whose variable the name is. A built-in or unbound name is the module's.
    pub fn resolve(&self, name: &Name) -> ScopeId {
        let mut sees_class = true;
        for id in self.outwards(name.scope) {
            let kind = self.kind(id);
            match self.declared.get(&(id, name.word)).filter(|_| sees_class || kind != ScopeKind::Class) {
                Some(Role::Global) => return MODULE,
                // A class body reads the global until it has bound the name itself.
                Some(&Role::Bind(from)) if kind == ScopeKind::Class && name.span.start < from => {
                    return if matches!(name.role, Role::Use | Role::Quoted) { MODULE } else { id };
                }
                Some(Role::Bind(_)) => return id,
                _ => sees_class &= kind == ScopeKind::TypeParameters,
            }
        }
        MODULE
    }

    /// Every place where the scope's variable is named.
    pub fn occurrences(&self, scope: ScopeId, word: &str) -> impl Iterator<Item = &Name<'a>> {
        self.names.iter().filter(move |name| name.word == word && self.resolve(name) == scope)
    }
}

struct Builder<'a> {
    found: Scopes<'a>,
    pending: Vec<(Node<'a>, ScopeId, bool)>,
    in_annotation: bool,
}

impl<'a> Builder<'a> {
    fn later(&mut self, nodes: impl IntoIterator<Item = Node<'a>>, scope: ScopeId) {
        self.pending.extend(nodes.into_iter().map(|node| (node, scope, self.in_annotation)));
    }

    fn name(&mut self, span: Span, scope: ScopeId, role: Role) {
        self.found.names.push(Name { word: self.found.text.part(span.clone()), span, scope, role });
    }

    fn open(&mut self, kind: ScopeKind, parent: ScopeId, node: Node<'a>) -> ScopeId {
        self.found.scopes.push(Scope { kind, parent, node });
        self.found.scopes.len() - 1
    }

    fn bind(&mut self, pattern: Node<'a>, scope: ScopeId, from: usize) {
        for target in nodes::targets(pattern) {
            match target.kind() {
                "identifier" => self.name(target.byte_range(), scope, Role::Bind(from)),
                _ => self.later([target], scope),
            }
        }
    }

    /// Binds the child in `field`, and reads the other children.
    fn bind_field(&mut self, node: Node<'a>, field: &str, scope: ScopeId, from: usize) {
        let bound = node.field(field);
        bound.into_iter().for_each(|pattern| self.bind(pattern, scope, from));
        self.later(node.items().into_iter().filter(|&item| Some(item) != bound), scope);
    }

    fn type_parameters(&mut self, list: Option<Node<'a>>, scope: ScopeId) -> ScopeId {
        let Some(list) = list else { return scope };
        let inner = self.open(ScopeKind::TypeParameters, scope, list);
        for parameter in list.items() {
            let code = self.found.text.part(parameter.byte_range());
            if let Some(word) = super::tokens(code).find(|token| is_name(token.text(code))) {
                let start = parameter.start_byte();
                self.name(start + word.span.start..start + word.span.end, inner, Role::Bind(start));
            }
        }
        self.later([list], inner);
        inner
    }

    fn definition(&mut self, node: Node<'a>, scope: ScopeId) {
        node.field("name").into_iter().for_each(|name| self.bind(name, scope, node.end_byte()));
        let header = self.type_parameters(node.field("type_parameters"), scope);
        let kind = if node.kind() == "class_definition" { ScopeKind::Class } else { ScopeKind::Function };
        let inner = self.open(kind, header, node);
        for parameter in nodes::parameters(node) {
            nodes::parameter_name(parameter).into_iter().for_each(|name| self.bind(name, inner, 0));
            self.later(parameter.field("value"), scope);
            self.later(parameter.field("type"), header);
        }
        self.later(node.field("superclasses").into_iter().chain(node.field("return_type")), header);
        self.later(node.field("body"), inner);
    }

    fn comprehension(&mut self, node: Node<'a>, scope: ScopeId) {
        let inner = self.open(ScopeKind::Comprehension, scope, node);
        let first = node.child_of_kind("for_in_clause");
        first.and_then(|clause| clause.field("left")).into_iter().for_each(|left| self.bind(left, inner, 0));
        self.later(first.and_then(|clause| clause.field("right")), scope);
        self.later(node.items().into_iter().filter(|&item| Some(item) != first), inner);
    }

    fn forward_reference(&mut self, string: Node, scope: ScopeId) {
        let source = self.found.text.part(string.byte_range());
        let Some(opening) = Opening::of(source) else { return };
        let code = source.part(opening.width()..source.len().saturating_sub(opening.quote.len()));
        let start = string.start_byte() + opening.width();
        for token in
            super::tokens(code).filter(|it| is_name(it.text(code)) && !code.before(it.span.start).ends_with('.'))
        {
            self.name(start + token.span.start..start + token.span.end, scope, Role::Quoted);
        }
    }

    /// In `Literal[…]`, and after the first argument of `Annotated[…]`, a string is only a string.
    fn generic(&mut self, node: Node<'a>, scope: ScopeId) -> Option<()> {
        let mut parts = node.items();
        if let Some(list) = parts.pop_if(|last| last.kind() == "type_parameter") {
            parts.extend(list.items());
        }
        let types = match last_name(parts.first()?.text(self.found.text)) {
            "Literal" => 1,
            "Annotated" => 2,
            _ => parts.len(),
        };
        let text_only = parts.split_off(types.min(parts.len()));
        self.later(parts, scope);
        let unwrapped =
            text_only.into_iter().map(|part| part.named_child(0).filter(|_| part.kind() == "type").unwrap_or(part));
        self.pending.extend(unwrapped.map(|part| (part, scope, false)));
        Some(())
    }

    fn visit(&mut self, node: Node<'a>, scope: ScopeId) -> Option<()> {
        let end = node.end_byte();
        if matches!(node.kind(), "attribute" | "member_type" | "call" | "class_pattern") {
            self.found.accesses.push((node, scope));
        }
        match node.kind() {
            "identifier" => self.name(node.byte_range(), scope, Role::Use),
            "integer" if nodes::is_masked_name(node, self.found.text) => self.name(node.byte_range(), scope, Role::Use),
            "function_definition" | "class_definition" | "lambda" => self.definition(node, scope),
            kind if nodes::is_comprehension(kind) => self.comprehension(node, scope),
            "assignment" | "augmented_assignment" => {
                // A bare annotation binds nothing while a class body runs.
                self.bind_field(node, "left", scope, if node.field("right").is_some() { end } else { usize::MAX })
            }
            "for_statement" | "for_in_clause" => self.bind_field(node, "left", scope, node.field("right")?.end_byte()),
            "except_clause" => self.bind_field(node, "alias", scope, node.start_byte()),
            "as_pattern" | "splat_pattern" | "delete_statement" => {
                let mut items = node.items();
                self.bind(items.pop()?, scope, end);
                self.later(items, scope);
            }
            "named_expression" => {
                let name = node.field("name")?;
                let owner = self.found.outwards(scope).find(|&id| self.found.kind(id) != ScopeKind::Comprehension)?;
                self.bind(name, owner, end);
                self.later(node.field("value").into_iter().chain((owner != scope).then_some(name)), scope);
            }
            "global_statement" | "nonlocal_statement" => {
                let role = if node.kind() == "global_statement" { Role::Global } else { Role::Nonlocal };
                node.items().into_iter().for_each(|name| self.name(name.byte_range(), scope, role));
            }
            _ if nodes::is_import(node) => {
                for imported in node.children_by_field_name("name", &mut node.walk()) {
                    match imported.field("alias") {
                        Some(alias) => self.bind(alias, scope, end),
                        None => self.name(imported.named_child(0)?.byte_range(), scope, Role::Import),
                    }
                }
            }
            "type_alias_statement" => {
                let left = node.field("left")?.named_child(0)?;
                self.bind(left.named_child(0).unwrap_or(left), scope, 0);
                let inner = self.type_parameters(left.child_of_kind("type_parameter"), scope);
                self.later(node.field("right"), inner);
            }
            "attribute" | "member_type" => self.later(node.items().into_iter().take(1), scope),
            "keyword_argument" | "keyword_pattern" => self.later(node.items().into_iter().skip(1), scope),
            "class_pattern" => {
                let mut items = node.items().into_iter();
                let class = items.next()?;
                self.later(
                    [if class.child_count() == 1 { class.child(0)? } else { class }].into_iter().chain(items),
                    scope,
                );
            }
            // Outside imports, these are in patterns: a bare name captures, and a dotted one is a value.
            "dotted_name" if node.child_count() == 1 => self.bind(node.child(0)?, scope, end),
            "dotted_name" => {
                self.found.accesses.push((node, scope));
                self.later(node.child(0), scope);
            }
            "generic_type" | "subscript" if self.in_annotation => self.generic(node, scope)?,
            "string" if self.in_annotation && node.child_of_kind("interpolation").is_none() => {
                self.forward_reference(node, scope)
            }
            kind => {
                self.in_annotation = (self.in_annotation || kind == "type") && kind != "call";
                self.later(node.items(), scope);
            }
        }
        Some(())
    }
}
