//! Classes across files: their bases, and which of them has a member.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use symbols::scopes::{MODULE, ScopeId, ScopeKind};
use syntax::python::nodes;
use syntax::{Node, NodeExt};

use super::super::access;
use super::{Id, Meaning, Module, Modules};

/// A class, by its file and its own scope.
pub type Class<'a> = (&'a str, ScopeId);

/// By file, then by class and name: each `self.name = …`.
pub type Assignments<'a> = FxHashMap<&'a str, FxHashMap<(ScopeId, String), Vec<Node<'a>>>>;

fn assignments_in<'a>(module: &Module<'a>) -> FxHashMap<(ScopeId, String), Vec<Node<'a>>> {
    let assignment = |&(node, _): &(Node<'a>, ScopeId)| {
        let (object, name) = access(node).filter(|(object, _)| object.kind() == "identifier")?;
        let user =
            node.ancestors().skip(1).find(|it| !nodes::is_target_group(*it)).filter(|it| it.kind() == "assignment")?;
        user.field("left").filter(|left| left.byte_range().contains(&node.start_byte()))?;
        Some(((module.finder.class_of_receiver(object)?, module.document.source(name).to_owned()), user))
    };
    module.scopes().accesses.iter().filter_map(assignment).into_group_map().into_iter().collect()
}

impl<'a> Modules<'a> {
    pub(super) fn assignments_to(&self, module: &Module<'a>, class: ScopeId, word: &str) -> Vec<Node<'a>> {
        if module.scopes().kind(class) != ScopeKind::Class {
            return Vec::new();
        }
        let mut all = self.assignments.borrow_mut();
        all.entry(module.path)
            .or_insert_with(|| assignments_in(module))
            .get(&(class, word.to_owned()))
            .cloned()
            .unwrap_or_default()
    }

    pub fn class_at(&self, id: Id<'a>) -> Option<Class<'a>> {
        Some((id.path, self.module(id.path)?.finder.class_in(id.scope, id.word)?))
    }

    /// The class that the meaning is, or is an instance of.
    pub fn class_of(&self, meaning: &Meaning<'a>) -> Option<Class<'a>> {
        match *meaning {
            Meaning::Declared(id) => self.class_at(id),
            Meaning::Instance(class) | Meaning::Above(class) => Some(class),
            _ => None,
        }
    }

    pub(super) fn base_nodes(&self, (path, scope): Class<'a>) -> Vec<Node<'a>> {
        let listed = self.module(path).and_then(|it| it.scopes().node(scope)?.field("superclasses"));
        listed.map(Node::items).into_iter().flatten().filter(|it| it.kind() != "keyword_argument").collect()
    }

    fn bases(&self, class: Class<'a>) -> Vec<Class<'a>> {
        let Some(module) = self.module(class.0) else { return Vec::new() };
        // A stub's class has the members of the class that it describes.
        let described = (self.implementation(module.path) != module.path)
            .then(|| self.class_of(&self.variable(module, MODULE, module.finder.name_of(class.1))?));
        let bases = self.base_nodes(class).into_iter().filter_map(|base| self.class_of(&self.value(module, base)));
        described.flatten().into_iter().chain(bases).collect()
    }

    /// The class, then its ancestors. A base that two of them share comes after both, as in Python's own order.
    pub fn lineage(&self, class: Class<'a>) -> Vec<Class<'a>> {
        const MOST_VISITS: usize = 500;
        let (mut visits, mut pending) = (Vec::new(), vec![class]);
        while let Some(next) = pending.pop().filter(|_| visits.len() < MOST_VISITS) {
            visits.push(next);
            pending.extend(
                self.deeper(|| Some(self.bases(next))).unwrap_or_default().into_iter().rev().filter(|it| *it != class),
            );
        }
        let mut order = visits.into_iter().rev().unique().collect_vec();
        order.reverse();
        order
    }

    /// The member, if the class itself binds it or sets it on its instances.
    pub(super) fn own_member(&self, (path, scope): Class<'a>, word: &str) -> Option<Id<'a>> {
        let module = self.module(path)?;
        let bound = module.binders(scope, word).first().map(|(_, name)| module.document.source(*name));
        let assigned = || {
            let start = self.assignments_to(module, scope, word).first()?.start_byte();
            Some(module.document.part(module.finder.words_in(&(start..module.document.text.len()), word).first()?))
        };
        Some(Id { path, scope, word: bound.or_else(assigned)? })
    }

    /// The member that `object.word` finds.
    pub(super) fn definer(&self, object: &Meaning<'a>, word: &str) -> Option<Id<'a>> {
        let skipped = usize::from(matches!(object, Meaning::Above(_)));
        self.lineage(self.class_of(object)?).into_iter().skip(skipped).find_map(|class| self.own_member(class, word))
    }

    /// The classes that have the member: this one, and those that it overrides or is overridden by.
    pub(super) fn family(&self, own: Class<'a>, word: &str) -> Vec<Class<'a>> {
        let definers =
            |class| self.lineage(class).into_iter().filter(|&it| self.own_member(it, word).is_some()).collect_vec();
        let mut groups = self.classes_in_files_with(word).into_iter().map(definers).collect_vec();
        let mut family = vec![own];
        while let Some(joined) = groups.iter().position(|group| group.iter().any(|it| family.contains(it))) {
            family.extend(groups.swap_remove(joined));
        }
        family.into_iter().unique().collect()
    }

    pub(super) fn classes_in_files_with(&self, word: &str) -> Vec<Class<'a>> {
        let classes =
            |module: &Module<'a>| module.finder.classes.iter().map(|&(class, _)| (module.path, class)).collect_vec();
        self.modules_with(word).into_iter().flat_map(classes).collect()
    }

    pub(super) fn is_protocol(&self, (path, scope): Class<'a>) -> bool {
        self.module(path).is_some_and(|it| it.finder.has_base(scope, |base| base == "Protocol"))
    }

    /// Where a class of the module has a member called `word`, and is a base or a subclass of one of the family.
    pub fn namesake_among(&self, module: &Module<'a>, family: &[Class<'a>], word: &str) -> Option<usize> {
        let is_related = |class: &Class<'a>| {
            self.lineage(*class).iter().any(|it| family.contains(it))
                || family.iter().any(|&it| self.lineage(it).contains(class))
        };
        let mut classes = module.finder.classes.iter().map(|&(scope, _)| (module.path, scope));
        let (_, scope) = classes.find(|class| self.own_member(*class, word).is_some() && is_related(class))?;
        let bound = module.binders(scope, word).first().map(|(_, name)| name.start_byte());
        bound.or_else(|| Some(self.assignments_to(module, scope, word).first()?.start_byte()))
    }

    /// A library's class whose member this may override, as `super()` or `@override` shows.
    pub fn library_base(&self, family: &[Class<'a>], word: &str) -> Option<&'a str> {
        family.iter().find_map(|&class| {
            let module = self.module(class.0)?;
            let code = module.document.source(module.binders(class.1, word).first()?.0.parent()?);
            let is_marked =
                code.starts_with('@') && code.split("def ").next().is_some_and(|head| head.contains("override"));
            (word.starts_with("__") || is_marked || code.contains(&format!("super().{word}("))).then_some(())?;
            self.definer(&Meaning::Above(class), word).is_none().then_some(())?;
            Some(self.base_nodes(class).first().map_or("object", |base| module.document.source(*base)))
        })
    }
}
