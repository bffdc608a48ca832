//! Scopes that have names, types and namespaces, and the names that are looked up in one: `a::b`, `self.b`, `a->b`.

use rustc_hash::{FxHashMap, FxHashSet};
use syntax::{Match, Node, ParsedFile};

use super::{MODULE, Name, Role, Scope, ScopeId, ScopeKind, Scopes};
use crate::parts::qualified_name;

/// Aliases may run in a circle.
const MOST_STEPS: usize = 16;

/// What the walk gathers. Members are looked up after it, since a use may come before its declaration.
#[derive(Default)]
pub struct Named<'a> {
    /// By the scope around, and name.
    by_name: FxHashMap<(ScopeId, &'a str), ScopeId>,
    pub by_node: FxHashMap<Node<'a>, ScopeId>,
    /// The declared type of the name that starts here, with the scope that it is read in.
    pub types: FxHashMap<usize, (Node<'a>, ScopeId)>,
    /// Each expression that has the type of a part of it.
    pub likes: FxHashMap<Node<'a>, Node<'a>>,
    /// Each `@self`, with its type.
    pub selves: FxHashMap<Node<'a>, ScopeId>,
    pub bases: Vec<(ScopeId, Node<'a>)>,
    /// The object of the member that starts here.
    pub objects: FxHashMap<usize, Node<'a>>,
    /// What is called with the named argument that starts here.
    pub callees: FxHashMap<usize, Node<'a>>,
    /// By the scope around, and name: the scope of the parameters. None if there are overloads.
    callables: FxHashMap<(ScopeId, &'a str), Option<ScopeId>>,
    /// Where the names start that can only mean a type.
    pub tags: FxHashSet<usize>,
}

impl<'a> Named<'a> {
    fn find(&self, scopes: &Scopes, from: ScopeId, word: &'a str) -> Option<(ScopeId, ScopeId)> {
        scopes.outwards(from).find_map(|outer| Some((outer, *self.by_name.get(&(outer, word))?)))
    }

    /// The scope of this name in `parent`, which is made if the file has not opened it before.
    pub fn open(&mut self, scopes: &mut Scopes<'a>, scope: Scope<'a>, word: &'a str) -> ScopeId {
        let owner = scopes.outwards(scope.parent).find(|&id| scopes.kind(id) != ScopeKind::TypeParameters);
        *self.by_name.entry((owner.unwrap_or(MODULE), word)).or_insert_with(|| {
            scopes.scopes.push(scope);
            scopes.scopes.len() - 1
        })
    }

    /// The scope that each qualifier names. Those of other files are made.
    pub fn enter(
        &mut self,
        file: &'a ParsedFile,
        scopes: &mut Scopes<'a>,
        from: ScopeId,
        path: &[Node<'a>],
    ) -> Vec<ScopeId> {
        let known = path.first().and_then(|first| self.find(scopes, from, file.source(*first)));
        let mut parent = known.map_or_else(
            || scopes.outwards(from).find(|&id| scopes.kind(id) == ScopeKind::Namespace).unwrap_or(MODULE),
            |(outer, _)| outer,
        );
        let step = |&node: &Node<'a>| {
            parent = self.open(scopes, Scope { kind: ScopeKind::Type, parent, node }, file.source(node));
            parent
        };
        path.iter().map(step).collect()
    }

    pub fn add_callable(
        &mut self,
        file: &'a ParsedFile,
        found: &Match<'a>,
        scopes: &Scopes,
        (around, own): (ScopeId, ScopeId),
    ) {
        let Some(name) = found.get("declarator").or(found.get("scope_name")) else { return };
        let holder = |from| scopes.outwards(from).find(|&id| scopes.kind(id) != ScopeKind::TypeParameters);
        let known = self.callables.entry((holder(around).unwrap_or(MODULE), file.source(name)));
        known.and_modify(|scope| *scope = None).or_insert(holder(own));
    }

    /// The scope that has the parameter which a named argument is for.
    fn parameters_for(&self, scopes: &Scopes<'a>, argument: &Name<'a>) -> Option<ScopeId> {
        let callee = self.core(*self.callees.get(&argument.span.start)?);
        let name = scopes.name_at(callee.start_byte()).filter(|name| name.span == callee.byte_range())?;
        self.callables.get(&(scopes.resolve(name), name.word)).copied()?.filter(|&id| scopes.declares(id, argument))
    }

    /// The part of an expression that has its type.
    fn core(&self, node: Node<'a>) -> Node<'a> {
        std::iter::successors(Some(node), |node| self.likes.get(node).copied()).take(MOST_STEPS).last().unwrap_or(node)
    }

    /// Whether the word is the type's own name, as that of a constructor is.
    pub fn is_name_of(&self, scopes: &Scopes, id: ScopeId, word: &'a str) -> bool {
        scopes.kind(id) == ScopeKind::Type && self.find(scopes, id, word).is_some_and(|(_, found)| found == id)
    }

    /// The scope of the members of a type, as it is written in `from`.
    fn scope_of(
        &self,
        file: &'a ParsedFile,
        scopes: &Scopes<'a>,
        mut node: Node<'a>,
        mut from: ScopeId,
    ) -> Option<ScopeId> {
        for _ in 0..MOST_STEPS {
            node = self.core(node);
            if let Some(&id) = self.by_node.get(&node).or(self.selves.get(&node)) {
                return Some(id);
            }
            let written = qualified_name(file, node)?;
            let mut words = written.qualifiers.iter().chain([&written.name]).map(|it| file.source(*it));
            let first = self.find(scopes, from, words.next()?).map(|(_, id)| id);
            if let Some(id) =
                first.and_then(|first| words.try_fold(first, |id, word| self.by_name.get(&(id, word)).copied()))
            {
                return Some(id);
            }
            (node, from) = self.declared_type(scopes, scopes.name_at(written.name.start_byte())?)?;
        }
        None
    }

    fn declared_type(&self, scopes: &Scopes<'a>, name: &Name<'a>) -> Option<(Node<'a>, ScopeId)> {
        let (_, binding) = scopes.declared.get(&(scopes.resolve(name), name.namespace, name.word))?;
        self.types.get(&binding.start).copied()
    }

    fn type_of(&self, file: &'a ParsedFile, scopes: &Scopes<'a>, object: Node<'a>, from: ScopeId) -> Option<ScopeId> {
        let chain = std::iter::successors(Some(object), |node| self.likes.get(node).copied());
        let chain: Vec<Node> = chain.take(MOST_STEPS).collect();
        if let Some(&own) = chain.iter().find_map(|node| self.selves.get(node)) {
            return Some(own);
        }
        let core = *chain.last()?;
        let name = scopes.name_at(core.start_byte()).filter(|name| name.span == core.byte_range())?;
        match self.declared_type(scopes, name) {
            Some((node, scope)) => self.scope_of(file, scopes, node, scope),
            None if name.role == Role::Member => self.by_name.get(&(name.scope, name.word)).copied(),
            None => self
                .find(scopes, from, name.word)
                .filter(|_| name.namespace.is_empty() && name.role == Role::Use)
                .map(|(_, id)| id),
        }
    }

    /// In `Color.Red`, beside a `Color Color`, only the member could tell which of the two is meant.
    fn is_its_type_too(&self, file: &'a ParsedFile, scopes: &Scopes<'a>, name: &Name<'a>) -> bool {
        name.role == Role::Use
            && file.text.get(name.span.end..).is_some_and(|rest| rest.starts_with('.'))
            && self.declared_type(scopes, name).is_some_and(|(declared, _)| {
                self.tags.contains(&declared.start_byte()) && file.source(declared) == name.word
            })
    }

    /// Gives each member its scope. Its object stands before it, and so has been settled.
    pub fn settle(&self, file: &'a ParsedFile, scopes: &mut Scopes<'a>) {
        for &(id, base) in &self.bases {
            let found = self.scope_of(file, scopes, base, scopes.parent(id));
            scopes.bases.entry(id).or_default().extend(found);
        }
        for index in 0..scopes.names.len() {
            let Some(name) = scopes.names.get(index) else { break };
            let is_variable = name.role != Role::Stray && scopes.shorthands.contains_key(&name.span.start);
            let settled = match self.objects.get(&name.span.start).filter(|_| !is_variable) {
                Some(&object) => self.type_of(file, scopes, object, name.scope).map(|id| (id, Role::Member)),
                None if self.tags.contains(&name.span.start) => {
                    let outer = self.find(scopes, name.scope, name.word).map(|(outer, _)| outer);
                    outer.or((name.role != Role::Stray).then_some(MODULE)).map(|outer| (outer, Role::Use))
                }
                None if self.is_its_type_too(file, scopes, name) => Some((name.scope, Role::Maybe)),
                None => self.parameters_for(scopes, name).map(|id| (id, Role::Member)),
            };
            if let Some((name, settled)) = scopes.names.get_mut(index).zip(settled) {
                (name.scope, name.role) = settled;
            }
        }
    }
}

impl<'a> Scopes<'a> {
    /// The type and its bases at any depth, nearest first.
    fn lineage(&self, id: ScopeId) -> Vec<ScopeId> {
        let (mut all, mut done) = (vec![id], 0);
        while let Some(&next) = all.get(done) {
            let new: Vec<ScopeId> =
                self.bases.get(&next).into_iter().flatten().filter(|it| !all.contains(it)).copied().collect();
            all.extend(new);
            done += 1;
        }
        all
    }

    fn declares(&self, id: ScopeId, name: &Name) -> bool {
        self.declared.contains_key(&(id, name.namespace, name.word))
    }

    /// The type, or the base, that declares the member.
    pub(super) fn holder(&self, id: ScopeId, name: &Name) -> Option<ScopeId> {
        self.lineage(id).into_iter().find(|&id| self.declares(id, name))
    }

    pub fn is_named(&self, id: ScopeId) -> bool {
        matches!(self.kind(id), ScopeKind::Type | ScopeKind::Namespace)
    }

    /// The scope of the name, and each type whose member overrides it or is overridden by it.
    pub fn homes(&self, name: &Name) -> Vec<ScopeId> {
        let mut homes = vec![self.resolve(name)];
        let holders = |&id: &ScopeId| self.lineage(id).into_iter().filter(|&id| self.declares(id, name)).collect();
        let mut families: Vec<Vec<ScopeId>> = self.bases.keys().map(holders).collect();
        while let Some(at) = families.iter().position(|family| family.iter().any(|id| homes.contains(id))) {
            homes.extend(families.swap_remove(at));
        }
        homes
    }

    /// The name, and any other thing that shares a declaration with it, as a parameter that is also a property does.
    pub fn meanings<'s>(&'s self, own: &'s Name<'a>) -> Vec<&'s Name<'a>> {
        let is_it = |name: &Name| name.namespace == own.namespace && self.resolve(name) == self.resolve(own);
        let pairs =
            self.names.iter().zip(self.names.iter().skip(1)).filter(|(a, b)| a.span == b.span && a.word == own.word);
        let pairs = pairs.filter(|(a, _)| !self.shorthands.contains_key(&a.span.start));
        let shared = pairs.filter(|(a, b)| a.namespace != b.namespace && (is_it(a) || is_it(b)));
        [own].into_iter().chain(shared.flat_map(|(a, b)| [a, b])).collect()
    }

    /// Whether `name` may mean `own`, though the file does not show that it does.
    pub fn may_mean(&self, name: &Name, own: &Name) -> bool {
        let is_unbound = || match name.role {
            Role::Maybe => true,
            Role::Stray => self.is_named(self.resolve(own)),
            Role::Quoted => !self.declares(self.resolve(name), name),
            _ => self.is_named(self.resolve(own)) && !self.declares(self.resolve(name), name),
        };
        (name.word, name.namespace) == (own.word, own.namespace) && is_unbound()
    }
}
