//! The uses that a call breaks in TypeScript and JavaScript, by scopes and the module graph as the call leaves them.

pub(super) mod calls;
mod members;
mod names;

use itertools::Itertools;
use symbols::{Document, Symbol};
use text::Result;

use self::names::LostNames;
use super::analysis::{Index, NodeRef, Reach, with_index, with_unit};
use super::report;
use super::subject::Subject;
use crate::impact::{Difference, Surroundings};

/// Whether another file may hold the thing that the name declares.
fn is_public<'i>(index: &Index<'i>, name: NodeRef<'i>) -> bool {
    let unit = name.unit;
    match index.reach(name) {
        Reach::File => false,
        Reach::Member => {
            unit.exports().next().is_some()
                || unit.whole_export().is_some()
                || unit.is_script()
                || unit.text.contains("declare ")
        }
        Reach::Export | Reach::Global => true,
    }
}

/// For each symbol, whether other files may use it. They may, if the file's scopes cannot be read.
pub(crate) fn public_among(document: &Document, symbols: &[&Symbol]) -> Vec<bool> {
    let read = || {
        with_unit(document, |index, unit| {
            Ok(symbols
                .iter()
                .map(|it| {
                    Subject::of_symbol(index, unit, it)
                        .is_some_and(|it| is_public(index, it.node) || is_public(index, it.declaration))
                })
                .collect())
        })
    };
    if symbols.is_empty() { Vec::new() } else { read().unwrap_or_else(|_| vec![true; symbols.len()]) }
}

fn concerns_other_files(difference: &Difference) -> bool {
    let changed = difference.resigned.iter().map(|it| &it.symbol).chain(difference.restricted.iter().map(|it| &it.0));
    members::lost(difference).any(|loss| loss.is_public)
        || public_among(&difference.after, &changed.collect_vec()).contains(&true)
}

pub(crate) fn warnings(differences: &[&Difference], around: &Surroundings) -> Result<Vec<String>> {
    // A file whose scopes cannot be read is the syntax gate's affair.
    let names = differences.iter().map(|it| LostNames::of(it).unwrap_or_default()).collect_vec();
    let has_work =
        |it: &&Difference| !it.resigned.is_empty() || !it.restricted.is_empty() || members::lost(it).next().is_some();
    if names.iter().all(LostNames::is_empty) && !differences.iter().any(has_work) {
        return Ok(Vec::new());
    }
    let is_wide = names.iter().any(LostNames::has_public) || differences.iter().any(|it| concerns_other_files(it));
    Ok(with_index(around.after(is_wide)?, |index| {
        let (mut warnings, mut has_searched) = (Vec::new(), false);
        for (difference, names) in differences.iter().zip(&names) {
            warnings.extend(names.warnings(index, &difference.after.path));
            let Some(unit) = Some(difference).filter(|it| has_work(it)).and_then(|it| index.unit(&it.after.path))
            else {
                continue;
            };
            warnings.extend(
                members::lost(difference).flat_map(|loss| members::uses_of_lost(index, unit, difference, loss)),
            );
            warnings.extend(
                difference
                    .restricted
                    .iter()
                    .flat_map(|(symbol, modifier)| members::barred_uses(index, unit, symbol, modifier)),
            );
            warnings.extend(difference.resigned.iter().flat_map(|it| calls::unfit_uses(index, unit, it, around)));
            let breaks_calls = difference.resigned.iter().flat_map(|it| &it.changes).any(|it| it.may_break_calls());
            has_searched |= breaks_calls || members::lost(difference).next().is_some();
        }
        let is_at_stake = is_wide && (has_searched || names.iter().any(LostNames::has_public));
        warnings.into_iter().chain(report::skipped(index).into_iter().filter(|_| is_at_stake)).collect()
    }))
}
