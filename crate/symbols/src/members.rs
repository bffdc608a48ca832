//! Which member an `x.name` is, where the declared types of one file tell. It reads `members.scm`.

use rustc_hash::{FxHashMap, FxHashSet};
use syntax::{Match, Node};

use crate::scopes::ScopeId;
use crate::{Document, Scopes, parts};

/// Declarations may run in a circle.
const MOST_STEPS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Type<'a> {
    /// It may be declared in another file.
    Named(ScopeId, &'a str),
    /// A type that is written out: a struct, a map, a function.
    Literal(Node<'a>),
}

#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub name: Node<'a>,
    pub owner: Option<Type<'a>>,
    /// The detail of its `@member`: `field`, `method`, `abstract` or `embedded`.
    pub form: &'static str,
}

pub struct Members<'a> {
    document: &'a Document,
    pub scopes: Scopes<'a>,
    /// By where the name starts.
    pub declared: FxHashMap<usize, Member<'a>>,
    /// Each name after a dot, and each key that may be a field, with its object.
    pub accesses: Vec<(Node<'a>, Node<'a>)>,
    by_owner: FxHashMap<(Type<'a>, &'a str), Member<'a>>,
    /// The types that each struct or interface embeds.
    embedded: FxHashMap<Type<'a>, Vec<Node<'a>>>,
    /// For each `@typed` node, the match that gives its type.
    typed: FxHashMap<Node<'a>, Match<'a>>,
}

impl<'a> Members<'a> {
    pub fn of(document: &'a Document) -> Self {
        let (declared, accesses, by_owner, embedded, typed) = Default::default();
        let mut all = Self { document, scopes: Scopes::of(document), declared, accesses, by_owner, embedded, typed };
        let matches = document.query("members").matches(document.root(), &document.text);
        all.typed.extend(matches.iter().filter_map(|found| Some((found.get("typed")?, found.clone()))));
        for found in &matches {
            all.accesses.extend(found.get("access").or(found.get("key")).zip(found.get("object")));
            all.declare(found);
        }
        // A key is a variable only in a literal that is known to have elements.
        let keys = matches.iter().filter_map(|found| found.get("key").zip(found.get("object")));
        let (variables, fields): (Vec<_>, Vec<_>) = keys.partition(|&(_, literal)| all.has_elements(literal));
        let [variables, fields] =
            [variables, fields].map(|keys| keys.iter().map(|(key, _)| key.start_byte()).collect::<FxHashSet<_>>());
        all.accesses.retain(|(name, _)| !variables.contains(&name.start_byte()));
        for name in all.scopes.names.iter_mut().filter(|name| fields.contains(&name.span.start)) {
            name.namespace = "key";
        }
        all
    }

    fn declare(&mut self, found: &Match<'a>) -> Option<()> {
        let (form, node) = found.get_family("member")?;
        let owner = self.type_of(found.get("owner")?);
        if form == "embedded" {
            self.embedded.entry(owner?).or_default().push(node);
        }
        let member = Member { name: parts::name_in(self.document, node)?, owner, form };
        self.declared.insert(member.name.start_byte(), member);
        self.by_owner.insert((owner?, self.document.source(member.name)), member);
        Some(())
    }

    pub fn type_of(&self, node: Node<'a>) -> Option<Type<'a>> {
        self.evaluate(node, &mut { MOST_STEPS })
    }

    fn evaluate(&self, node: Node<'a>, steps: &mut usize) -> Option<Type<'a>> {
        *steps = steps.checked_sub(1)?;
        if let Some(name) = self.scopes.name_at(node.start_byte()).filter(|_| node.child_count() == 0) {
            let named = Type::Named(self.scopes.resolve(name), name.word);
            return match self.declaration(named) {
                Some(declaration) if self.typed.get(&declaration)?.get("underlying").is_none() => {
                    self.follow(declaration, steps)
                }
                _ => Some(named),
            };
        }
        self.follow(node, steps)
    }

    fn follow(&self, node: Node<'a>, steps: &mut usize) -> Option<Type<'a>> {
        let found = self.typed.get(&node)?;
        let Some((part, source)) = found.get_family("type") else { return Some(Type::Literal(node)) };
        let whole = self.evaluate(source, steps)?;
        match found.get("access") {
            Some(name) => self.follow(self.member(whole, self.document.source(name), steps)?.name, steps),
            None if part.is_empty() => Some(whole),
            None => self.evaluate(self.part(whole, part, steps)?, steps),
        }
    }

    fn declaration(&self, named: Type<'a>) -> Option<Node<'a>> {
        let Type::Named(scope, word) = named else { return None };
        self.document.node_at(self.scopes.binding(scope, word)?).ok()
    }

    /// The literal type that a name stands for.
    fn underlying(&self, mut own: Type<'a>, steps: &mut usize) -> Option<Node<'a>> {
        loop {
            match own {
                Type::Literal(node) => return Some(node),
                named => own = self.evaluate(self.typed.get(&self.declaration(named)?)?.get("underlying")?, steps)?,
            }
        }
    }

    /// The `@element` of a collection, or the `@result` of a function.
    fn part(&self, whole: Type<'a>, part: &str, steps: &mut usize) -> Option<Node<'a>> {
        self.typed.get(&self.underlying(whole, steps)?)?.get(part)
    }

    fn has_elements(&self, literal: Node<'a>) -> bool {
        self.type_of(literal).and_then(|own| self.part(own, "element", &mut { MOST_STEPS })).is_some()
    }

    /// Whether the file shows what the value's type is made of.
    pub fn is_known(&self, value: Node<'a>) -> bool {
        self.type_of(value).and_then(|own| self.underlying(own, &mut { MOST_STEPS })).is_some()
    }

    fn member(&self, owner: Type<'a>, word: &'a str, steps: &mut usize) -> Option<Member<'a>> {
        let own = self.by_owner.get(&(owner, word));
        own.or_else(|| self.by_owner.get(&(Type::Literal(self.underlying(owner, steps)?), word))).copied()
    }

    /// The type's own member. One of an embedded type is not sure, since another file may hide it.
    pub fn own_member(&self, owner: Type<'a>, word: &'a str) -> Option<Member<'a>> {
        self.member(owner, word, &mut { MOST_STEPS })
    }

    /// The members of that name in the type and in all that it embeds.
    pub fn reachable(&self, owner: Type<'a>, word: &'a str) -> Vec<Member<'a>> {
        let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![owner]);
        while let Some(next) = pending.pop() {
            if seen.insert(next) {
                found.extend(self.own_member(next, word));
                let literal = self.underlying(next, &mut { MOST_STEPS }).map(Type::Literal);
                let embedded = literal.and_then(|literal| self.embedded.get(&literal)).into_iter().flatten();
                pending.extend(embedded.filter_map(|&node| self.type_of(node)));
            }
        }
        found
    }
}
