//! The uses that a call breaks outside TypeScript and JavaScript: by scope in the file, and by name in the others.

mod calls;
mod survey;
mod unbound;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use symbols::{Document, Kind};
use syntax::spec::{Capitals, Modules};
use syntax::{TokenKind, language};
use text::{Result, Text};
use workspace::paths::folder_of;
use workspace::{ImportResolver, Sources};

use self::calls::callee;
use self::survey::{Survey, Variable};
use super::words::{Hits, Words};
use super::{Difference, Fate, Loss, Surroundings, places};

/// A name that other code may use.
struct Sought<'d> {
    home: &'d Document,
    name: &'d str,
    is_member: bool,
    /// False for a function's own, which only its file is searched for.
    is_public: bool,
}

struct Search<'a, 's> {
    words: &'a Words<'s>,
    sources: &'s Sources<'s>,
    resolver: ImportResolver<'s>,
    surveys: FxHashMap<&'s str, Survey>,
}

impl<'s> Search<'_, 's> {
    /// Calls `visit` with each name in code that may mean it.
    fn each_use(&mut self, sought: &Sought, mut visit: impl FnMut(&Hits<'s>, &Document, usize)) {
        let (home, name) = (sought.home, sought.name);
        let stays_in_folder =
            home.language.spec.search.capitals == Capitals::Exported && !name.starts_with(char::is_uppercase);
        let can_see_it = |&&Hits { path, text, .. }: &&Hits| {
            let is_alike = language::of_file(path, text).is_some_and(|it| it.shares_names_with(home.language));
            path == home.path
                || sought.is_public && is_alike && (!stays_in_folder || folder_of(path) == folder_of(&home.path))
        };
        let words = self.words;
        for hits in words.of(name).iter().filter(can_see_it) {
            let Some(document) = words.document(hits) else { continue };
            let is_home = hits.path == home.path;
            let survey = self.surveys.entry(hits.path).or_insert_with(|| Survey::of(&document, &mut self.resolver));
            if !is_home && !sought.is_member && !survey.may_import(self.sources, &home.path, name) {
                continue;
            }
            let has_its_own = survey.top_symbols.contains(name) && (!is_home || sought.is_member);
            let is_word = |offset| {
                document.tokens(&(offset..offset + name.len())).next().is_some_and(|it| it.kind == TokenKind::Word)
            };
            for &offset in &hits.offsets {
                let may_be_it = match survey.variables.get(&offset) {
                    Some(Variable::Local) => is_home && !sought.is_public,
                    Some(Variable::OfModule) => !has_its_own && !sought.is_member,
                    Some(Variable::Free) => !has_its_own,
                    None => {
                        (sought.is_member || !is_home && !hits.text.after(offset + name.len()).starts_with('='))
                            && is_word(offset)
                    }
                };
                // An assignment to a property may count as its declaration.
                let is_declaration =
                    survey.declarations.get(&offset).is_some_and(|&kind| kind != Kind::Property || !is_home);
                if may_be_it && !is_declaration {
                    visit(hits, &document, offset);
                }
            }
        }
    }

    fn uses_of_lost(&mut self, difference: &Difference, loss: &Loss) -> Option<String> {
        let (home, is_member, mut found) = (&*difference.after, loss.is_member(), Vec::new());
        let sought = Sought { home, name: &loss.name, is_member, is_public: loss.is_public };
        self.each_use(&sought, |hits, document, offset| {
            // Scopes, or the action, have answered for the file itself.
            let is_answered = hits.path == home.path && (loss.is_followed || !is_member);
            found.extend((!is_answered).then(|| (hits.path, document.lines().line_of(offset))));
        });
        let (at, address) = (places::listed(found)?, &loss.symbol.path);
        let fate = if loss.fate == Fate::Renamed { "was renamed in" } else { "is gone from" };
        Some(format!("`{address}` {fate} {}, and may still be used at {at}. Only its name was matched.", home.path))
    }
}

pub fn warnings(differences: &[&Difference], around: &Surroundings) -> Result<Vec<String>> {
    let mut warnings = differences.iter().filter(|it| it.may_unbind).flat_map(|it| unbound::warnings(it)).collect_vec();
    let is_sought = |difference: &Difference, loss: &Loss| {
        // A deleted module's importers are named already, and a package is the same from each of its files.
        let has_imports = matches!(difference.after.language.spec.search.modules, Modules::Python);
        let is_in_reach = loss.fate == Fate::Moved && (loss.is_member() || !has_imports);
        // An action that crosses files says itself which uses it left.
        !(loss.is_local
            || loss.is_followed && difference.crosses_files
            || is_in_reach
            || difference.is_deleted && has_imports)
    };
    let lost = differences.iter().flat_map(|&it| it.lost.iter().map(move |loss| (it, loss)));
    let lost = lost.filter(|(difference, loss)| is_sought(difference, loss)).collect_vec();
    let resigned = differences.iter().flat_map(|&it| it.resigned.iter().map(move |resigned| (it, resigned)));
    let resigned = resigned.filter(|(_, it)| it.changes.iter().any(|change| change.may_break_calls())).collect_vec();
    let callees = resigned.iter().filter_map(|(difference, it)| callee(difference, &it.symbol)).collect_vec();
    if lost.is_empty() && callees.is_empty() {
        return Ok(warnings);
    }
    let sources = around.after(true)?;
    let words =
        Words::find(&sources, lost.iter().map(|(_, loss)| &*loss.name).chain(callees.iter().map(|it| it.name)))?;
    let mut search = Search {
        words: &words,
        sources: &sources,
        resolver: ImportResolver::new(around.after(true)?),
        surveys: FxHashMap::default(),
    };
    warnings.extend(lost.iter().filter_map(|(difference, loss)| search.uses_of_lost(difference, loss)));
    warnings.extend(resigned.iter().filter_map(|(difference, it)| search.unfit_calls(difference, it, around)));
    let is_alike = |path: &str| {
        language::of_path(path).is_some_and(|it| differences.iter().any(|own| own.after.language.shares_names_with(it)))
    };
    warnings.extend(
        sources.unread().filter(|it| is_alike(&it.path) || it.path.ends_with('/')).map(|it| places::not_searched(&it)),
    );
    Ok(warnings)
}
