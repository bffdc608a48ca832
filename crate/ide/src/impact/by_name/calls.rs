//! The uses of a function that its new signature does not fit.

use itertools::Itertools;
use symbols::{Kind, Symbol};
use syntax::is_word_character;
use text::{Span, Text};

use super::{Search, Sought};
use crate::impact::signature::{Call, Signature, SignatureChange};
use crate::impact::words::Hits;
use crate::impact::{Difference, Resigned, Surroundings, places};

impl<'s> Search<'_, 's> {
    /// The methods of that name, in files that name its owner, that still have the old parameters.
    fn relatives_left(
        &self,
        sought: &Sought,
        symbol: &Symbol,
        changes: &[SignatureChange],
        around: &Surroundings,
    ) -> Vec<(&'s str, usize)> {
        let owner = symbol.path.rsplit('.').nth(1).unwrap_or_default();
        let in_file = |hits: &Hits<'s>| {
            let document = self.words.document(hits).filter(|it| it.language.id == sought.home.language.id)?;
            let is_left = |it: &&Symbol| {
                let is_as_it_was = |new: Signature| {
                    changes.iter().any(|it| !SignatureChange { old: it.old.clone(), new: new.clone() }.breaks_values())
                };
                it.path != symbol.path
                    && it.path.rsplit_once('.').is_some_and(|(_, name)| name == sought.name)
                    && Signature::of(&document, it).is_some_and(is_as_it_was)
                    && !around.has_written(hits.path, document.part(&it.node))
            };
            Some(
                document
                    .symbols()
                    .iter()
                    .filter(is_left)
                    .map(|it| (hits.path, document.lines().line_of(it.node.start)))
                    .collect_vec(),
            )
        };
        self.words
            .of(sought.name)
            .iter()
            .filter(|hits| hits.text.contains(owner))
            .filter_map(in_file)
            .flatten()
            .collect()
    }

    pub(super) fn unfit_calls(
        &mut self,
        difference: &Difference,
        Resigned { symbol, changes }: &Resigned,
        around: &Surroundings,
    ) -> Option<String> {
        let (sought, mut found) = (callee(difference, symbol)?, Vec::new());
        let breaks_values = changes.iter().any(SignatureChange::breaks_values);
        if breaks_values && sought.is_member {
            found = self.relatives_left(&sought, symbol, changes, around);
        }
        self.each_use(&sought, |hits, document, offset| {
            let name = offset..offset + sought.name.len();
            let Some((call, code)) = Call::after(document, name.start, name.end) else {
                let is_unfit = breaks_values && is_handed_on(&document.text, &name, sought.is_member);
                return found.extend(is_unfit.then(|| (hits.path, document.lines().line_of(offset))));
            };
            let is_new = around.has_written(hits.path, code);
            // A call that fitted neither is of another function.
            let is_broken =
                changes.iter().any(|it| it.breaks(&call, is_new) && (it.old.accepts(&call) || !sought.is_member));
            found.extend(is_broken.then(|| (hits.path, document.lines().line_of(offset))));
        });
        Some(format!("{}. Check its uses at {}.", changes.first()?.describe(&symbol.address()), places::listed(found)?))
    }
}

/// Whether a name that is not called is assigned, passed, returned, given an alias or used as a decorator.
fn is_handed_on(text: &str, name: &Span, is_member: bool) -> bool {
    let (line, after) = (text.part(text.line_start(name.start)..name.start), text.after(name.end));
    let lead = line.trim_end_matches(|it: char| is_word_character(it) || it == '.').trim_end();
    let is_test = ["isinstance(", "issubclass(", "import ", "except "].iter().any(|word| line.contains(word));
    let is_passed = lead.ends_with(['=', '(', ',', '@']) && !lead.ends_with("==") || lead.ends_with("return");
    after.starts_with(" as ")
        || is_passed && !is_test && !after.starts_with(['.', '=']) && (!is_member || line.ends_with('.'))
}

/// The name by which a function is called: for a constructor, its class's.
pub(super) fn callee<'d>(difference: &'d Difference, symbol: &'d Symbol) -> Option<Sought<'d>> {
    let path = if symbol.kind == Kind::Constructor { symbol.path.rsplit_once('.')?.0 } else { &symbol.path };
    let (owner, name) = path.rsplit_once('.').unwrap_or(("", path));
    let is_local = difference.now_at(owner).is_some_and(|it| it.function.is_some());
    Some(Sought { home: &difference.after, name, is_member: !owner.is_empty() && !is_local, is_public: !is_local })
}
