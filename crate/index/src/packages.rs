//! Which files use which, in a language whose packages are folders. An import names only the folder, and files
//! of one package need none, so the names that a file mentions decide.

use rustc_hash::FxHashMap;
use symbols::Kind;
use syntax::spec::{Capitals, Modules};
use workspace::paths::folder_of;

use crate::facts::{Definition, mark, name_hash};
use crate::store::Source;

struct Definer {
    place: usize,
    is_exported: bool,
    is_test: bool,
    /// A method that is not exported counts only beside its type: its name is often a local's too.
    receiver: Option<u32>,
}

#[derive(Default)]
struct Package {
    /// Places in the sources, tests apart.
    files: Vec<usize>,
    /// By `name_hash`.
    names: FxHashMap<u32, Vec<Definer>>,
}

/// By language and folder.
pub struct Packages<'a>(FxHashMap<(&'static str, &'a str), Package>);

impl<'a> Source<'a> {
    /// The name of the class, object or type that it is a method of.
    pub fn owner_of(&self, definition: &'a Definition) -> Option<&'a str> {
        match definition.parent.and_then(|parent| self.facts.definitions.get(parent)) {
            Some(parent) if parent.kind == Kind::Namespace && self.declares_packages() => None,
            Some(parent) => (!parent.is(mark::FUNCTION)).then(|| parent.name()),
            None => self.receiver_of(definition),
        }
    }

    /// For a method that stands outside its type, the type.
    pub fn receiver_of(&self, definition: &'a Definition) -> Option<&'a str> {
        let (receiver, _) = definition.path().rsplit_once('.')?;
        let may_have_one = self.is_in_package_folder() || self.language.spec.editing.members.extension_header.is_some();
        (may_have_one && definition.parent.is_none()).then_some(receiver)
    }

    pub fn declares_packages(&self) -> bool {
        matches!(self.language.spec.search.modules, Modules::Packages)
    }

    pub fn is_in_package_folder(&self) -> bool {
        self.language.spec.search.has_package_folders()
    }

    pub fn exports(&self, definition: &Definition) -> bool {
        definition.is(mark::PUBLIC) || self.language.spec.search.capitals != Capitals::Exported
    }

    pub fn is_test(&self) -> bool {
        self.language.spec.search.is_test(self.path)
    }
}

impl<'a> Packages<'a> {
    pub fn new(sources: &[Source<'a>]) -> Self {
        let mut all: FxHashMap<_, Package> = FxHashMap::default();
        for (place, source) in sources.iter().enumerate().filter(|(_, it)| it.is_in_package_folder()) {
            let (package, is_test) =
                (all.entry((source.language.id, folder_of(source.path))).or_default(), source.is_test());
            package.files.extend((!is_test).then_some(place));
            for it in source.facts.definitions.iter().filter(|it| it.parent.is_none() && it.is(mark::LISTED)) {
                let is_exported = source.exports(it);
                let definer = Definer {
                    place,
                    is_exported,
                    is_test,
                    receiver: source.receiver_of(it).filter(|_| !is_exported).map(name_hash),
                };
                package.names.entry(name_hash(it.name())).or_default().push(definer);
            }
        }
        Self(all)
    }

    /// The places of the files that the source at `place` uses, in its own package and in the `imported` folders.
    pub fn used_by(&self, place: usize, source: &Source<'a>, imported: &[String]) -> Vec<usize> {
        // A name that more files of one package define, like that of a common method, says nothing of which is meant.
        const MAX_DEFINERS: usize = 4;
        let (own, mut used) = (folder_of(source.path), Vec::new());
        for folder in imported.iter().map(String::as_str).chain([own]) {
            let Some(package) = self.0.get(&(source.language.id, folder)) else { continue };
            let is_visible = |it: &&Definer| {
                if folder == own { !it.is_test || source.is_test() } else { it.is_exported && !it.is_test }
            };
            let before = used.len();
            for definers in source.facts.names.iter().filter_map(|name| package.names.get(name)) {
                if definers.len() <= MAX_DEFINERS && definers.iter().all(|it| it.place != place) {
                    used.extend(
                        definers
                            .iter()
                            .filter(is_visible)
                            .filter(|it| it.receiver.is_none_or(|name| source.facts.mentions(name)))
                            .map(|it| it.place),
                    );
                }
            }
            // It is imported for what it does on load.
            if used.len() == before && folder != own {
                used.extend(&package.files);
            }
        }
        used.sort_unstable();
        used.dedup();
        used
    }
}
