//! Which scope each name in a file belongs to, by the language's `locals.scm`.

mod builder;
mod named;

use rustc_hash::FxHashMap;
use syntax::Node;
use text::Span;

pub type ScopeId = usize;
pub const MODULE: ScopeId = 0;
/// Where a name belongs whose scope the file does not tell.
const UNKNOWN: ScopeId = usize::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Module,
    /// Its names are hidden from the scopes in it.
    Class,
    Function,
    /// A name means its variable only once the definition has taken effect.
    Block,
    /// A block that shares the variables of the scope around it, and so cannot shadow them.
    Continuation,
    Comprehension,
    TypeParameters,
    /// A class whose members, and those of its bases, are seen from the scopes in it. It may be opened again.
    Type,
    Namespace,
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
    /// A binding by an import without an alias, where the name is also the imported thing's.
    Import,
    /// It says that the scope's variable of this name is the module's.
    Global,
    /// It says that the scope's variable of this name is an outer function's.
    Nonlocal,
    /// A member of its scope or of a base, and of no scope around them.
    Member,
    /// A member of something whose type is not known.
    Stray,
    /// A word that may be meant as a name.
    Maybe,
}

#[derive(Clone)]
pub struct Name<'a> {
    pub word: &'a str,
    /// Empty for variables. Labels, say, have one of their own.
    pub namespace: &'a str,
    pub span: Span,
    pub scope: ScopeId,
    pub role: Role,
}

#[derive(Clone)]
pub struct Scopes<'a> {
    pub scopes: Vec<Scope<'a>>,
    /// In source order.
    pub names: Vec<Name<'a>>,
    /// Each `@access`, with the scope that it is evaluated in.
    pub accesses: Vec<(Node<'a>, ScopeId)>,
    /// By where it starts, each word that is both a key and a variable, with the start of its whole item.
    pub shorthands: FxHashMap<usize, usize>,
    /// By scope, namespace and word: the first binding, or else what sends the name outwards.
    declared: FxHashMap<(ScopeId, &'a str, &'a str), (Role, Span)>,
    /// The bases of each type, where the file has them.
    bases: FxHashMap<ScopeId, Vec<ScopeId>>,
    /// For a name that fell to its `else` namespace, by its start: the one in which it was looked for first.
    fallen: FxHashMap<usize, &'a str>,
}

impl<'a> Scopes<'a> {
    fn indexed(mut self) -> Self {
        self.declared.clear();
        for name in &self.names {
            let (key, span) = ((name.scope, name.namespace, name.word), name.span.clone());
            match name.role {
                Role::Global | Role::Nonlocal => drop(self.declared.insert(key, (name.role, span))),
                Role::Bind(_) => drop(self.declared.entry(key).or_insert((name.role, span))),
                Role::Import => drop(self.declared.entry(key).or_insert((Role::Bind(span.end), span))),
                Role::Use | Role::Quoted | Role::Member | Role::Stray | Role::Maybe => {}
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

    pub fn node(&self, id: ScopeId) -> Option<Node<'a>> {
        self.scopes.get(id).map(|scope| scope.node)
    }

    fn parent(&self, id: ScopeId) -> ScopeId {
        self.scopes.get(id).map_or(MODULE, |scope| scope.parent)
    }

    /// The scope, then those around it.
    pub fn outwards(&self, id: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(id), |&id| (id != MODULE).then(|| self.parent(id)))
    }

    /// The nearest scope of the kind, from this one outwards.
    pub fn around(&self, id: ScopeId, kind: ScopeKind) -> Option<ScopeId> {
        self.outwards(id).find(|&id| self.kind(id) == kind)
    }

    /// Where the scope first binds the variable.
    pub fn binding(&self, scope: ScopeId, word: &'a str) -> Option<&Span> {
        self.declared.get(&(scope, "", word)).filter(|(role, _)| matches!(role, Role::Bind(_))).map(|(_, span)| span)
    }

    /// As `binding`, for a word that is not from the file.
    pub fn binding_named(&self, scope: ScopeId, word: &str) -> Option<Span> {
        let declared: &FxHashMap<(ScopeId, &str, &str), _> = &self.declared;
        declared.get(&(scope, "", word)).filter(|(role, _)| matches!(role, Role::Bind(_))).map(|(_, span)| span.clone())
    }

    pub fn binds(&self, scope: ScopeId, word: &str) -> bool {
        matches!(self.declared.get(&(scope, "", word)), Some((Role::Bind(_), _)))
    }

    pub fn name_at(&self, offset: usize) -> Option<&Name<'a>> {
        self.names.get(self.names.partition_point(|name| name.span.start < offset)).filter(|it| it.span.start == offset)
    }

    /// The scope whose variable the name is. A built-in or unbound name is the module's.
    pub fn resolve(&self, name: &Name) -> ScopeId {
        let declared = |id: ScopeId| self.declared.get(&(id, name.namespace, name.word)).map(|(role, _)| *role);
        let is_early = |from: usize| name.span.start < from && matches!(name.role, Role::Use | Role::Quoted);
        match name.role {
            Role::Member => return self.holder(name.scope, name).unwrap_or(name.scope),
            Role::Stray | Role::Maybe => return UNKNOWN,
            _ => {}
        }
        let mut sees_class = true;
        for id in self.outwards(name.scope) {
            let kind = self.kind(id);
            match (kind, declared(id).filter(|_| sees_class || kind != ScopeKind::Class)) {
                (_, Some(Role::Global)) => return MODULE,
                // A class body reads the global until it has bound the name itself.
                (ScopeKind::Class, Some(Role::Bind(from))) if is_early(from) => return MODULE,
                (ScopeKind::Block | ScopeKind::Continuation, Some(Role::Bind(from))) if is_early(from) => {}
                (ScopeKind::Continuation, Some(_)) if declared(self.parent(id)).is_some() => return self.parent(id),
                (_, Some(Role::Bind(_))) => return id,
                (ScopeKind::Type, None) if let Some(base) = self.holder(id, name) => return base,
                _ => sees_class &= kind == ScopeKind::TypeParameters,
            }
        }
        MODULE
    }

    /// Whether the name surely means something that no other file could declare.
    pub fn is_local(&self, name: &Name) -> bool {
        !matches!(self.kind(self.resolve(name)), ScopeKind::Module | ScopeKind::Type | ScopeKind::Namespace)
    }

    /// A name of this spelling that fell to another namespace, though the first now has it.
    pub fn captured(&self, word: &str) -> Option<Span> {
        let is_captured = |name: &&Name<'a>| {
            let Some(&namespace) = self.fallen.get(&name.span.start) else { return false };
            let mut blocks = self
                .outwards(name.scope)
                .scan(true, |goes_on, id| std::mem::replace(goes_on, self.kind(id) == ScopeKind::Block).then_some(id));
            blocks.any(|id| {
                self.declared.get(&(id, namespace, name.word)).is_some_and(|(_, at)| at.start < name.span.start)
            })
        };
        self.names.iter().filter(|name| name.word == word).find(is_captured).map(|name| name.span.clone())
    }

    /// Every place where the scope's variable is named.
    pub fn occurrences(&self, scope: ScopeId, word: &str) -> impl Iterator<Item = &Name<'a>> {
        self.names.iter().filter(move |name| name.word == word && self.resolve(name) == scope)
    }
}
