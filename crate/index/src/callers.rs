//! One hop of callers. Calls are matched by name and by what each file imports, not by types.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use symbols::{Document, Kind};
use syntax::imports::Import;
use syntax::{Language, is_word_character};
use text::Result;
use tsify::Tsify;
use workspace::paths::folder_of;
use workspace::{ImportResolver, Scope, ScopeInput, Sources};

use crate::candidates::UnitRef;
use crate::conditions::UnitCode;
use crate::facts::{Definition, mark, name_hash};
use crate::store::Source;
use crate::{View, imports};

#[derive(Deserialize, Tsify)]
pub struct CallersRequest {
    pub scope: ScopeInput,
    pub callees: Vec<UnitRef>,
    pub max_files: usize,
}

#[derive(Serialize, Tsify)]
pub struct Caller {
    pub at: UnitRef,
    /// Places in `callees`.
    pub calls: Vec<usize>,
}

#[derive(Default, Serialize, Tsify)]
pub struct Callers {
    pub callers: Vec<Caller>,
    pub files_left_out: usize,
}

struct Callee<'a> {
    /// Its place in the request.
    index: usize,
    file: usize,
    home: Source<'a>,
    unit: usize,
    name: &'a str,
    /// For a method, the name of its class or object.
    owner: Option<&'a str>,
    is_exported: bool,
    /// The other files that define the name in the same way.
    namesakes: Vec<usize>,
}

fn can_call(caller: &Language, callee: &Language) -> bool {
    caller.shares_names_with(callee)
}

fn defines(source: &Source, name: &str, is_member: bool) -> bool {
    let is_it = |it: &Definition| {
        it.is(mark::UNIT) && it.name() == name && (it.parent.is_some() || source.owner_of(it).is_some()) == is_member
    };
    source.facts.mentions(name_hash(name)) && source.facts.definitions.iter().any(is_it)
}

impl<'a> Callee<'a> {
    fn new(index: usize, at: &UnitRef, sources: &[Source<'a>]) -> Option<Self> {
        let file = sources.binary_search_by_key(&at.path.as_str(), |source| source.path).ok()?;
        let home = *sources.get(file)?;
        let own = home.facts.definitions.get(at.unit)?;
        let called = if own.kind == Kind::Constructor { home.facts.definitions.get(own.parent?)? } else { own };
        let (name, owner) = (called.name(), home.owner_of(called));
        let is_namesake = |&(place, source): &(usize, &Source)| {
            place != file && can_call(source.language, home.language) && defines(source, name, owner.is_some())
        };
        let namesakes = sources.iter().enumerate().filter(is_namesake).map(|(place, _)| place).collect();
        Some(Self { index, file, home, unit: at.unit, name, owner, is_exported: home.exports(called), namesakes })
    }

    fn shares_package_with(&self, source: &Source) -> bool {
        folder_of(source.path) == folder_of(self.home.path) && source.facts.package == self.home.facts.package
    }

    /// Whether the name, in that file, can mean this definition.
    fn is_within_reach(&self, place: usize, source: &Source, imported: &[usize]) -> bool {
        let mut is_linked = place == self.file || imported.contains(&self.file);
        if self.home.is_in_package_folder() || source.is_in_package_folder() {
            let is_seen = self.shares_package_with(source) || self.is_exported && !self.home.is_test();
            if source.language.id != self.home.language.id || !is_seen {
                return false;
            }
            is_linked |= self.shares_package_with(source);
        }
        let namesake_is_nearer = self.namesakes.iter().any(|other| *other == place || imported.contains(other));
        can_call(source.language, self.home.language)
            && source.facts.mentions(name_hash(self.name))
            && match self.owner {
                Some(owner) => is_linked || self.namesakes.is_empty() || source.facts.mentions(name_hash(owner)),
                None => is_linked || !namesake_is_nearer,
            }
    }

    /// What may stand before the dot in a call of a package's function. None is a call with no dot.
    fn qualifiers<'d>(&self, document: &'d Document, imports: &[(Option<String>, Import)]) -> Vec<Option<&'d str>>
    where
        'a: 'd,
    {
        let own = imports.iter().filter(|(folder, _)| folder.as_deref() == Some(folder_of(self.home.path)));
        let names =
            own.map(|(_, it)| it.alias.map_or(self.home.facts.package.as_str(), |alias| document.source(alias)));
        // An alias that is no name, such as a dot, takes the package's names into the file.
        names.map(|name| name.starts_with(is_word_character).then_some(name)).collect()
    }
}

pub fn callers(view: View, request: CallersRequest) -> Result<Callers> {
    let scope = Scope::new(&request.scope)?;
    let sources = Source::all(view, &scope);
    let callees: Vec<Callee> =
        request.callees.iter().enumerate().filter_map(|(index, at)| Callee::new(index, at, &sources)).collect();
    let mut resolver = ImportResolver::new(Sources::of(view.project));
    let (mut result, mut parsed) = (Callers::default(), 0);
    for ((place, source), imported) in sources.iter().enumerate().zip(&*imports::among(view, &sources)) {
        let reached: Vec<&Callee> = callees.iter().filter(|it| it.is_within_reach(place, source, imported)).collect();
        if reached.is_empty() {
            continue;
        }
        parsed += 1;
        if parsed > request.max_files {
            result.files_left_out += 1;
            continue;
        }
        let document = source.parse()?;
        let mut folder = |import: &Import| {
            source
                .is_in_package_folder()
                .then(|| resolver.resolve(source.language, source.path, import.path(&document), ""))?
        };
        let imports: Vec<_> = document.imports().into_iter().map(|import| (folder(&import), import)).collect();
        let renamed = |(_, it): &(_, Import)| Some((document.source(it.alias?), document.source(it.name?)));
        let aliases: FxHashMap<&str, &str> = imports.iter().filter_map(renamed).collect();
        let bound = |(_, it): &(_, Import)| Some((document.source(it.alias.or(it.name)?), it.path(&document)));
        let origins: FxHashMap<&str, &str> = imports.iter().filter_map(bound).collect();
        let is_external = |dotted: &str| {
            let origin = dotted.split('.').next().and_then(|head| origins.get(head));
            origin.is_some_and(|origin| resolver.is_external(source.language, source.path, origin))
        };
        let mut found: std::collections::BTreeMap<usize, Vec<usize>> = Default::default();
        for (offset, dotted) in UnitCode::new(&document, 0..document.text.len()).calls() {
            let Some(unit) = source.facts.unit_at(offset) else { continue };
            let (receiver, name) = dotted.rsplit_once('.').map_or((None, &*dotted), |(it, name)| (Some(it), name));
            for callee in &reached {
                let is_own_file = place == callee.file;
                let fits = match (callee.owner, receiver) {
                    (Some(_), Some(_)) => name == callee.name,
                    (owner, _) if source.is_in_package_folder() => {
                        let is_local = receiver.is_none() && callee.shares_package_with(source);
                        name == callee.name
                            && owner.is_none()
                            && (is_local || callee.qualifiers(&document, &imports).contains(&receiver))
                    }
                    (Some(_), None) => name == callee.name && is_own_file && !defines(source, name, false),
                    (None, Some(receiver)) => {
                        name == callee.name && !is_own_file && !matches!(receiver, "this" | "self")
                    }
                    (None, None) => {
                        name == callee.name && !callee.namesakes.contains(&place)
                            || aliases.get(name) == Some(&callee.name)
                    }
                };
                let is_recursion = is_own_file && unit == callee.unit;
                if fits && !is_recursion && (is_own_file || callee.owner.is_some() || !is_external(&dotted)) {
                    let calls = found.entry(unit).or_default();
                    calls.extend((!calls.contains(&callee.index)).then_some(callee.index));
                }
            }
        }
        let caller = |(unit, calls)| Caller { at: UnitRef { path: source.path.to_owned(), unit }, calls };
        result.callers.extend(found.into_iter().map(caller));
    }
    result.callers.sort_by_key(|caller| caller.calls.iter().min().copied());
    Ok(result)
}
