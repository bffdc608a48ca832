//! One hop of callers. Calls are matched by name and by what each file imports, not by types.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use symbols::Kind;
use syntax::token::Token;
use text::error::Result;
use tsify::Tsify;
use workspace::{Scope, ScopeInput};

use crate::candidates::UnitRef;
use crate::conditions::Subject;
use crate::facts::{Definition, mark, name_hash};
use crate::store::Source;
use crate::{View, imports, rules};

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
    unit: usize,
    name: &'a str,
    /// For a method, the name of its class or object.
    owner: Option<&'a str>,
    /// The other files that define the name in the same way.
    namesakes: Vec<usize>,
}

fn defines(source: &Source, name: &str, is_member: bool) -> bool {
    let is_it = |it: &Definition| it.is(mark::UNIT) && it.parent.is_some() == is_member && it.name() == name;
    source.facts.mentions(name_hash(name)) && source.facts.definitions.iter().any(is_it)
}

impl<'a> Callee<'a> {
    fn new(index: usize, at: &UnitRef, sources: &[Source<'a>]) -> Option<Self> {
        let file = sources.binary_search_by_key(&at.path.as_str(), |source| source.path).ok()?;
        let definitions = &sources.get(file)?.facts.definitions;
        let parent = |definition: &Definition| definitions.get(definition.parent?);
        let own = definitions.get(at.unit)?;
        let called = if own.kind == Kind::Constructor { parent(own)? } else { own };
        let owner = parent(called).filter(|owner| !owner.is(mark::FUNCTION)).map(Definition::name);
        let is_namesake =
            |&(place, source): &(usize, &Source)| place != file && defines(source, called.name(), owner.is_some());
        let namesakes = sources.iter().enumerate().filter(is_namesake).map(|(place, _)| place).collect();
        Some(Self { index, file, unit: at.unit, name: called.name(), owner, namesakes })
    }

    /// Whether the name, in that file, can mean this definition.
    fn is_within_reach(&self, place: usize, source: &Source, imported: &[usize]) -> bool {
        let is_linked = place == self.file || imported.contains(&self.file);
        let namesake_is_nearer =
            self.namesakes.iter().any(|namesake| *namesake == place || imported.contains(namesake));
        source.facts.mentions(name_hash(self.name))
            && match self.owner {
                Some(owner) => is_linked || self.namesakes.is_empty() || source.facts.mentions(name_hash(owner)),
                None => is_linked || !namesake_is_nearer,
            }
    }
}

/// From the new name to the old, for each `old as new`.
fn aliases<'t>(text: &'t str, tokens: &[Token]) -> FxHashMap<&'t str, &'t str> {
    let alias = |window: &[Token]| match window {
        [old, keyword, new] if keyword.text(text) == "as" => Some((new.text(text), old.text(text))),
        _ => None,
    };
    tokens.windows(3).filter_map(alias).collect()
}

pub fn callers(view: View, request: CallersRequest) -> Result<Callers> {
    let scope = Scope::new(&request.scope)?;
    let sources = Source::all(view, &scope);
    let callees: Vec<Callee> =
        request.callees.iter().enumerate().filter_map(|(index, at)| Callee::new(index, at, &sources)).collect();
    let (mut result, mut parsed) = (Callers::default(), 0);
    for ((place, source), imported) in sources.iter().enumerate().zip(imports::among(view, &sources)) {
        let reached: Vec<&Callee> = callees.iter().filter(|it| it.is_within_reach(place, source, &imported)).collect();
        let Some(rules) = rules::of_path(source.path).filter(|_| !reached.is_empty()) else { continue };
        parsed += 1;
        if parsed > request.max_files {
            result.files_left_out += 1;
            continue;
        }
        let document = source.parse()?;
        let text = &*document.text;
        let aliases = aliases(text, &document.language.tokens(text).collect::<Vec<_>>());
        let mut found: std::collections::BTreeMap<usize, Vec<usize>> = Default::default();
        for (offset, dotted) in (Subject { document: &document, rules, span: 0..text.len() }).calls() {
            let Some(unit) = source.facts.unit_at(offset) else { continue };
            let (receiver, name) = dotted.rsplit_once('.').map_or((None, &*dotted), |(it, name)| (Some(it), name));
            for callee in &reached {
                let is_own_file = place == callee.file;
                let fits = match (callee.owner, receiver) {
                    (Some(_), Some(_)) => name == callee.name,
                    (Some(_), None) => name == callee.name && is_own_file && !defines(source, name, false),
                    (None, Some(receiver)) => {
                        name == callee.name && !is_own_file && !matches!(receiver, "this" | "self")
                    }
                    (None, None) => {
                        name == callee.name && !callee.namesakes.contains(&place)
                            || aliases.get(name) == Some(&callee.name)
                    }
                };
                if fits && !(is_own_file && unit == callee.unit) {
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
