//! The functions and members that are still there, but may no longer be used in the same way.

use std::rc::Rc;

use itertools::Itertools;
use symbols::{Document, Kind, Symbol};
use text::Span;

use super::{ByPath, Difference, by_path, has_modifier};
use crate::impact::signature::{Signature, SignatureChange};

const MODIFIERS: [&str; 4] = ["static", "private", "protected", "readonly"];

/// A function whose signatures changed. For a constructor that is gone, the symbol is its class.
pub struct Resigned {
    pub symbol: Symbol,
    pub changes: Vec<SignatureChange>,
}

/// The declaration up to its body.
fn head<'a>(document: &'a Document, symbol: &Symbol) -> &'a str {
    document.part(&(symbol.outer.start..symbol.body.as_ref().map_or(symbol.outer.end, |body| body.start)))
}

/// The overloads if there are any, since callers see only those.
fn signatures(document: &Document, symbols: &[&Symbol]) -> Vec<Signature> {
    let has_overloads = symbols.iter().any(|it| it.is_signature);
    let seen = symbols.iter().filter(|it| it.is_signature == has_overloads);
    seen.filter_map(|it| Signature::of(document, it)).collect()
}

/// Where the overloads differ from their implementation: the index of each, with a parameter's name or `""`.
fn misplaced(document: &Document, symbols: &[&Symbol]) -> Vec<(usize, String)> {
    let Some((last, overloads)) = symbols.split_last().filter(|(last, _)| !last.is_signature) else {
        return Vec::new();
    };
    let Some(implementation) = Signature::of(document, last) else { return Vec::new() };
    let signatures = overloads
        .iter()
        .enumerate()
        .filter(|(_, it)| it.is_signature)
        .filter_map(|(at, it)| Some((at, Signature::of(document, it)?)));
    signatures.flat_map(|(at, it)| implementation.misplaces(&it).into_iter().map(move |name| (at, name))).collect()
}

fn changes_between(old: Vec<Signature>, new: &[Signature]) -> Vec<SignatureChange> {
    let is_paired = old.len() == new.len();
    let change = |(position, old): (usize, Signature)| {
        let to = |new: &Signature| SignatureChange { old: old.clone(), new: new.clone() };
        let stays = new.contains(&old) || !is_paired && new.iter().any(|it| !to(it).may_break_calls());
        new.get(position).filter(|_| is_paired).or(new.last()).filter(|_| !stays).map(to)
    };
    old.into_iter().enumerate().filter_map(change).collect()
}

impl Difference {
    /// Says whether any function's head changed.
    pub(super) fn compare_heads(&mut self, old: &ByPath, new: &ByPath) -> bool {
        let (before, after) = (Rc::clone(&self.before), Rc::clone(&self.after));
        let mut has_new_head = false;
        for (path, was) in old {
            let Some(now) = new.get(path).or_else(|| new.get(&*self.renamed(path)?)) else { continue };
            if was.iter().map(|it| head(&before, it)).eq(now.iter().map(|it| head(&after, it))) {
                continue;
            }
            has_new_head |= was.iter().any(|it| it.function.is_some());
            let (Some(&first), Some(&symbol)) = (was.first(), now.last()) else { continue };
            let pairs = was.iter().zip(now).filter(|_| was.len() == now.len());
            if symbol.name.is_none() && &*symbol.path != "default" {
                // Callbacks have no identity but their bodies.
                let body = |document: &'_ Document, it: &Symbol| it.body.as_ref().map(|it| document.fingerprint(it));
                let is_same = |(a, b): &(&&Symbol, &&Symbol)| body(&before, a) == body(&after, b);
                pairs.filter(is_same).for_each(|(a, b)| self.compare(b, signatures(&before, &[a]), &[b]));
                continue;
            }
            let is_new = |it: &&str| match (has_modifier(&before, first, it), has_modifier(&after, symbol, it)) {
                (had, has) if *it == "static" => had != has,
                (had, has) => has && !had,
            };
            let added = MODIFIERS.into_iter().filter(is_new).filter(|_| was.len() == 1 && path.contains('.'));
            self.restricted.extend(added.map(|modifier| (symbol.clone(), modifier)));
            self.compare(symbol, signatures(&before, was), now);
            let (had, has) = (misplaced(&before, was), misplaced(&after, now));
            let lines = has.iter().filter(|it| !had.contains(it)).filter_map(|(overload, _)| now.get(*overload));
            self.unserved.extend(lines.map(|it| after.lines().line_of(it.node.start)));
        }
        self.compare_constructors(old, new);
        self.resigned.sort_by_key(|it| it.symbol.outer.start);
        self.restricted.sort_by_key(|(symbol, _)| symbol.outer.start);
        has_new_head
    }

    /// The path that a rename gave to a symbol, or to one around it.
    fn renamed(&self, path: &str) -> Option<String> {
        self.lost.iter().find_map(|loss| {
            let new_name = loss.new_name.as_ref()?;
            let rest = path.strip_prefix(&*loss.symbol.path).filter(|it| it.is_empty() || it.starts_with('.'))?;
            Some(format!("{}{new_name}{rest}", loss.symbol.path.strip_suffix(&loss.name)?))
        })
    }

    /// Compares the code that stood in a span of another file with what it is here.
    pub(super) fn compare_arrival(&mut self, origin: &Document, span: &Span) {
        let after = Rc::clone(&self.after);
        for (path, was) in by_path(origin, span) {
            let now = after.symbols().iter().filter(|it| &*it.path == path && it.name.is_some()).collect_vec();
            now.last().into_iter().for_each(|symbol| self.compare(symbol, signatures(origin, &was), &now));
        }
    }

    /// A type that was renamed reads as another.
    pub(super) fn forget_types(&mut self) {
        for Resigned { changes, .. } in &mut self.resigned {
            let untyped = changes.drain(..).map(|it| SignatureChange { old: it.old.untyped(), new: it.new.untyped() });
            *changes = untyped.filter(|it| it.may_break_calls() || it.first_added().is_some()).collect();
        }
        self.resigned.retain(|it| !it.changes.is_empty());
    }

    fn compare(&mut self, symbol: &Symbol, old: Vec<Signature>, now: &[&Symbol]) {
        self.add_changes(symbol, changes_between(old, &signatures(&self.after, now)));
    }

    fn add_changes(&mut self, symbol: &Symbol, changes: Vec<SignatureChange>) {
        self.resigned.extend((!changes.is_empty()).then(|| Resigned { symbol: symbol.clone(), changes }));
    }

    /// A class without a constructor takes no arguments.
    fn compare_constructors<'a>(&mut self, old: &ByPath<'a>, new: &ByPath<'a>) {
        let only_in = |one: &ByPath<'a>, other: &ByPath<'a>| {
            let own =
                one.iter().filter(|(path, _)| !other.contains_key(*path)).filter_map(|(_, all)| all.last().copied());
            let with_class = |it: &'a Symbol| {
                let class = it.path.rsplit_once('.')?.0;
                Some((it, *new.get(class).filter(|_| old.contains_key(class))?.first()?))
            };
            own.filter(|it| it.kind == Kind::Constructor).filter_map(with_class).collect_vec()
        };
        for (constructor, _) in only_in(new, old) {
            let old = Signature::of(&self.after, constructor).map(|it| Signature::empty_like(&it));
            self.compare(constructor, old.into_iter().collect(), &[constructor]);
        }
        for (constructor, class) in only_in(old, new) {
            let Some(old) = Signature::of(&self.before, constructor) else { continue };
            let new = [Signature::empty_like(&old)];
            self.add_changes(class, changes_between(vec![old], &new));
        }
    }
}
