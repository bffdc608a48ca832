//! What became of one file's symbols.

use std::rc::Rc;

use edit::draft::Draft;
use edit::{Operation, given};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use symbols::{Document, Kind, Listing, Symbol, address};
use syntax::{is_word_character, language};
use text::{Span, Splice, Text, contains, touches};

use super::signature::{Signature, SignatureChange};

/// These follow the uses themselves, and say which they left.
const FOLLOWING_ACTIONS: [&str; 3] = ["rename", "rename_global", "move"];
const MODIFIERS: [&str; 4] = ["static", "private", "protected", "readonly"];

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
    pub fate: Fate,
    /// Whether its action has dealt with the uses in code.
    pub is_followed: bool,
}

impl Loss {
    pub fn is_member(&self) -> bool {
        !self.is_local && !self.owner.is_empty()
    }
}

/// A function whose signatures changed. For a constructor that is gone, the symbol is its class.
pub struct Resigned {
    pub symbol: Symbol,
    pub changes: Vec<SignatureChange>,
}

pub struct Difference {
    pub before: Rc<Document>,
    /// Empty for a deleted file.
    pub after: Rc<Document>,
    pub is_deleted: bool,
    pub lost: Vec<Loss>,
    pub resigned: Vec<Resigned>,
    /// Members as they are now, each with a modifier that bars some uses: it is new, or is `static` and went.
    pub restricted: Vec<(Symbol, &'static str)>,
    /// The lines of overloads that no longer fit their implementation.
    pub unserved: Vec<usize>,
    /// Whether a name that the file declared or imported may now stand for nothing. It spares reading the scopes.
    pub may_unbind: bool,
    /// The names of its new symbols.
    gained: Vec<String>,
}

fn name_of<'a>(document: &'a Document, symbol: &Symbol) -> Option<&'a str> {
    Some(document.part(symbol.name.as_ref()?).trim_matches(['"', '\'']))
        .filter(|name| name.chars().all(is_word_character))
}

/// The declaration up to its body.
fn head<'a>(document: &'a Document, symbol: &Symbol) -> &'a str {
    document.part(&(symbol.outer.start..symbol.body.as_ref().map_or(symbol.outer.end, |body| body.start)))
}

fn has_modifier(document: &Document, symbol: &Symbol, modifier: &str) -> bool {
    let lead = document.part(&(symbol.outer.start..symbol.name.as_ref().unwrap_or(&symbol.outer).start));
    lead.split_whitespace().contains(&modifier)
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

type ByPath<'a> = FxHashMap<&'a str, Vec<&'a Symbol>>;

/// The symbols in the span, by path.
fn by_path<'a>(document: &'a Document, span: &Span) -> ByPath<'a> {
    let mut found = ByPath::default();
    for symbol in document.symbols().iter().filter(|symbol| touches(&symbol.outer, span)) {
        found.entry(&symbol.path).or_default().push(symbol);
    }
    found
}

impl Difference {
    /// None for a file that is no code, or is past a limit.
    pub fn of(draft: &mut Draft, operations: &[&Operation]) -> Option<Self> {
        let language = language::of_path(&draft.path).filter(|it| it.is_code())?;
        let empty = |path: &str| Document::parse(path, "".into(), language).map(Rc::new);
        let before = draft.original.as_ref().map_or_else(|| empty(&draft.path), |file| file.document()).ok()?;
        let after = if draft.exists() { draft.document() } else { empty(&draft.path) }.ok()?;
        let splice = Splice::between(&before.text, &after.text)?;
        // Nothing in a function's body bears on the symbols outside it.
        let body = before.symbols().function_around(std::slice::from_ref(&splice)).map(|(_, body)| body.clone());
        let (old_span, new_span) = match &body {
            Some(body) => (body.clone(), body.start..body.end + splice.new.len() - splice.old.len()),
            None => (0..before.text.len(), 0..after.text.len()),
        };
        let (old, new) = (by_path(&before, &old_span), by_path(&after, &new_span));
        let gained = new.iter().filter(|(path, _)| !old.contains_key(*path)).flat_map(|(_, symbols)| symbols);
        let mut difference = Self {
            before: Rc::clone(&before),
            after: Rc::clone(&after),
            is_deleted: !draft.exists(),
            lost: Vec::new(),
            resigned: Vec::new(),
            restricted: Vec::new(),
            unserved: Vec::new(),
            may_unbind: false,
            gained: gained.filter_map(|it| name_of(&after, it)).map(str::to_owned).collect(),
        };
        let has_lost_local = difference.find_losses(&old, &new, operations, after.part(&new_span));
        let has_new_head = difference.compare_heads(&old, &new);
        let is_followed = |it: &&Operation| FOLLOWING_ACTIONS.contains(&&*it.action);
        let only_follows = !operations.is_empty() && operations.iter().all(is_followed);
        if operations.iter().any(is_followed) {
            difference.forget_types();
        }
        difference.may_unbind = !only_follows && draft.exists() && (body.is_none() || has_lost_local || has_new_head);
        Some(difference)
    }

    /// Says whether a name that `code` still holds has lost a declaration.
    fn find_losses(&mut self, old: &ByPath, new: &ByPath, operations: &[&Operation], code: &str) -> bool {
        let before = Rc::clone(&self.before);
        let follow = |operation: &&Operation| {
            FOLLOWING_ACTIONS.contains(&&*operation.action).then_some(())?;
            let found = address::resolve(&before, given(&operation.name)?.trim(), operation.target, |_| true);
            let fate = if operation.action == "move" { Fate::Moved } else { Fate::Renamed };
            let twin = |error: text::Error| {
                let first =
                    error.details.candidates.clone().filter(|_| error.code == text::ErrorCode::AmbiguousSymbol)?;
                before.symbols().iter().find(|it| first.contains(&it.address())).cloned()
            };
            Some((found.map_or_else(twin, |found| Some(found.symbol))?, fate))
        };
        let followed = operations.iter().filter_map(follow).collect_vec();
        let fates: FxHashMap<&str, Fate> = followed.iter().map(|(symbol, fate)| (&*symbol.path, *fate)).collect();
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
            let is_namesake = |(it, _): &&(Symbol, Fate)| name_of(&before, it) == Some(name) && it.path.contains('.');
            let fate = fates.get(&*symbol.path).or_else(|| followed.iter().find(is_namesake).map(|(_, fate)| fate));
            let (name, owner, is_followed) = (name.to_owned(), owner.to_owned(), fate.is_some());
            let fate = fate.copied().unwrap_or(Fate::Removed);
            self.lost.push(Loss { symbol: symbol.clone(), name, owner, is_local, fate, is_followed });
        }
        let fewer = old.iter().filter(|(path, all)| new.get(*path).is_none_or(|now| now.len() < all.len()));
        let mut names = fewer.filter_map(|(_, all)| name_of(&before, all.first()?)).peekable();
        names.peek().is_some() && {
            let words: FxHashSet<&str> = code.split(|it| !is_word_character(it)).collect();
            names.any(|name| words.contains(name))
        }
    }

    /// Says whether any function's head changed.
    fn compare_heads(&mut self, old: &ByPath, new: &ByPath) -> bool {
        let (before, after) = (Rc::clone(&self.before), Rc::clone(&self.after));
        let mut has_new_head = false;
        for (path, was) in old {
            let Some(now) = new.get(path) else { continue };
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

    /// A type that was renamed reads as another.
    fn forget_types(&mut self) {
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

    /// The symbol that is at this path now.
    pub fn now_at(&self, path: &str) -> Option<&Symbol> {
        self.after.symbols().iter().find(|symbol| &*symbol.path == path)
    }

    /// Whether other files may name the symbol, as far as its own text shows.
    pub fn may_be_public(&self, loss: &Loss) -> bool {
        let text = &*self.before.text;
        let is_private = loss.name.starts_with('#') || has_modifier(&self.before, &loss.symbol, "private");
        let is_in_function = || {
            let holds_it = |it: &&Symbol| {
                it.function.is_some() && it.body.as_ref().is_some_and(|it| contains(it, &loss.symbol.outer))
            };
            loss.symbol.listing == Listing::Never && self.before.symbols().iter().any(|it| holds_it(&it))
        };
        if loss.is_local || is_private || is_in_function() {
            return false;
        }
        if !workspace::paths::is_script(&self.before.path) {
            return true;
        }
        let is_listed =
            |line: &str| line.contains("export") && (line.contains(&loss.name) || line.trim_end().ends_with('{'));
        let is_global = !["import ", "export", "require("].iter().any(|word| text.contains(word))
            || text.contains("declare global");
        is_global
            || if loss.is_member() {
                text.contains("export") && !text.contains("export {}")
            } else {
                text.lines().any(is_listed)
            }
            || text.after(loss.symbol.outer.start).starts_with("export")
    }
}

/// A top-level name that one file lost and another gained has moved.
pub fn find_moves(differences: &mut [Difference]) {
    let gained =
        differences.iter().enumerate().flat_map(|(at, it)| it.gained.iter().map(move |name| (name.clone(), at)));
    let homes: FxHashMap<String, usize> = gained.collect();
    for (at, difference) in differences.iter_mut().enumerate() {
        for loss in difference.lost.iter_mut().filter(|it| it.fate == Fate::Removed && !it.is_local) {
            if homes.get(&loss.name).is_some_and(|&home| home != at || loss.is_member()) {
                loss.fate = Fate::Moved;
            }
        }
    }
}
