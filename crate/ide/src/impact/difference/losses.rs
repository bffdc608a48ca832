//! The symbols that are no longer at their addresses.

use std::rc::Rc;

use edit::{Operation, given};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use symbols::{Kind, Symbol, address};
use syntax::is_word_character;
use text::{Error, ErrorCode, contains};
use workspace::paths::is_script;

use super::{ByPath, Difference, FOLLOWING_ACTIONS, has_modifier, name_of};
use crate::javascript::refactor::impact::public_among;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Removed,
    Renamed,
    Moved,
}

/// A symbol that is no longer at its address. Those inside it are not listed.
pub struct Loss {
    /// As it was.
    pub symbol: Symbol,
    pub name: String,
    /// The path of the symbol that held it, or `""`.
    pub owner: String,
    /// Whether that is a function, so that no other code can name it.
    pub is_local: bool,
    /// Whether other files may name it.
    pub is_public: bool,
    pub fate: Fate,
    /// The last part of its address now, if it was renamed.
    pub new_name: Option<String>,
    /// Whether its action has dealt with the uses in code.
    pub is_followed: bool,
}

impl Loss {
    pub fn is_member(&self) -> bool {
        !self.is_local && !self.owner.is_empty()
    }
}

impl Difference {
    /// Says whether a name that `code` still holds has lost a declaration.
    pub(super) fn find_losses(&mut self, old: &ByPath, new: &ByPath, operations: &[&Operation], code: &str) -> bool {
        let before = Rc::clone(&self.before);
        let follow = |operation: &&Operation| {
            FOLLOWING_ACTIONS.contains(&&*operation.action).then_some(())?;
            let found = address::resolve(&before, given(&operation.name)?.trim(), operation.target, |_| true);
            let fate = if operation.action == "move" { Fate::Moved } else { Fate::Renamed };
            let twin = |error: Error| {
                let first = error.details.candidates.clone().filter(|_| error.code == ErrorCode::AmbiguousSymbol)?;
                before.symbols().iter().find(|it| first.contains(&it.address())).cloned()
            };
            let new_name = given(&operation.value).filter(|_| fate == Fate::Renamed).map(|it| it.trim().to_owned());
            Some((found.map_or_else(twin, |found| Some(found.symbol))?, (fate, new_name)))
        };
        let followed = operations.iter().filter_map(follow).collect_vec();
        let fates: FxHashMap<&str, _> = followed.iter().map(|(symbol, fate)| (&*symbol.path, fate)).collect();
        let gone = old.iter().filter(|(path, _)| !new.contains_key(*path)).filter_map(|(_, all)| all.first().copied());
        let parameters = followed.iter().map(|(symbol, _)| symbol).filter(|it| it.kind == Kind::Parameter);
        let mut around: Option<&Symbol> = None;
        for symbol in gone.chain(parameters).sorted_by_key(|it| (it.outer.start, it.depth)) {
            let Some(name) = name_of(&before, symbol).filter(|_| symbol.kind != Kind::Constructor) else { continue };
            let owner = symbol.path.rsplit_once('.').map_or("", |(owner, _)| owner);
            let is_inside = around.is_some_and(|it| it.depth < symbol.depth && contains(&it.outer, &symbol.outer));
            if is_inside || old.contains_key(owner) && !new.contains_key(owner) {
                continue;
            }
            around = Some(symbol);
            let is_function = |all: &Vec<&Symbol>| all.iter().any(|it| it.function.is_some());
            let is_local =
                symbol.kind == Kind::Parameter || old.get(owner).is_some_and(is_function) && symbol.depth > 0;
            // A member that is renamed takes the name of its overrides with it.
            let is_namesake = |(it, _): &&(Symbol, _)| name_of(&before, it) == Some(name) && it.path.contains('.');
            let fate =
                fates.get(&*symbol.path).copied().or_else(|| followed.iter().find(is_namesake).map(|(_, fate)| fate));
            let (name, owner, is_followed) = (name.to_owned(), owner.to_owned(), fate.is_some());
            let (fate, new_name) = fate.cloned().unwrap_or((Fate::Removed, None));
            self.lost.push(Loss {
                symbol: symbol.clone(),
                name,
                owner,
                is_local,
                is_public: false,
                fate,
                new_name,
                is_followed,
            });
        }
        let fewer = old.iter().filter(|(path, all)| new.get(*path).is_none_or(|now| now.len() < all.len()));
        let mut names = fewer.filter_map(|(_, all)| name_of(&before, all.first()?)).peekable();
        names.peek().is_some() && {
            let words: FxHashSet<&str> = code.split(|it| !is_word_character(it)).collect();
            names.any(|name| words.contains(name))
        }
    }

    pub(super) fn find_public(&mut self) {
        let before = &*self.before;
        let is_open = |loss: &&mut Loss| !loss.is_local && !has_modifier(before, &loss.symbol, "private");
        let open = self.lost.iter_mut().filter(is_open).collect_vec();
        let symbols = open.iter().map(|loss| &loss.symbol).collect_vec();
        let answers = if is_script(&before.path) { public_among(before, &symbols) } else { vec![true; symbols.len()] };
        open.into_iter().zip(answers).for_each(|(loss, is_public)| loss.is_public = is_public);
    }
}

/// A name that one file lost and another gained has moved. It may have changed on its way.
pub fn find_moves(differences: &mut [Difference]) {
    let gained =
        differences.iter().enumerate().flat_map(|(at, it)| it.gained.iter().map(move |name| (name.clone(), at)));
    let (homes, mut arrivals): (FxHashMap<String, usize>, _) = (gained.collect(), Vec::new());
    for (at, difference) in differences.iter_mut().enumerate() {
        for loss in difference.lost.iter_mut().filter(|it| it.fate != Fate::Renamed && !it.is_local) {
            if let Some(&home) = homes.get(&loss.name).filter(|&&home| home != at || loss.is_member()) {
                loss.fate = Fate::Moved;
                arrivals.extend((home != at).then(|| (home, Rc::clone(&difference.before), loss.symbol.outer.clone())));
            }
        }
    }
    for (home, origin, span) in arrivals {
        differences.get_mut(home).into_iter().for_each(|it| it.compare_arrival(&origin, &span));
    }
}
