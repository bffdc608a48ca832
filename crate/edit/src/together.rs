//! Operations that each stay inside a symbol of their own do not depend on one another. A run of them is planned on
//! one parse and applied as one step, so its cost grows with the file once, and not once for each operation.

use std::collections::BTreeMap;

use symbols::{Document, Found, address};
use text::{Span, Text, contains, splice, touches};

use crate::{Batch, Change, Operation, SymbolAction, arguments, run};

/// A run has the whole file checked, which a few single steps may not need.
const SHORTEST_RUN: usize = 8;
/// A call can be cancelled only between two steps.
const LONGEST_RUN: usize = 200;

struct Planned<'a> {
    operation: Operation,
    action: &'a SymbolAction,
    found: Found,
    change: Change,
}

pub enum Outcome {
    /// The first operations are done. These are they, as they were understood.
    Done(Vec<Operation>),
    /// Nothing is done, and so many must run one at a time, which also reports any fault as that operation's own.
    Singly(usize),
}

/// Tries to carry out a run of the first operations. `action_of` gives an action on a symbol by its name.
pub fn run_together<'a>(
    batch: &mut Batch,
    operations: &[Operation],
    action_of: impl Fn(&Document, &str) -> Option<&'a SymbolAction>,
) -> Outcome {
    let path = operations.first().map_or("", |first| &first.path);
    let is_long = operations.iter().take(SHORTEST_RUN).filter(|it| it.path == path).count() == SHORTEST_RUN;
    let Some(document) = is_long.then(|| batch.draft(path).ok()?.document().ok()).flatten() else {
        return Outcome::Singly(1);
    };
    // From the start to the end of each symbol that an operation has taken.
    let mut taken: BTreeMap<usize, usize> = BTreeMap::new();
    let plan = |given: &Operation| {
        let operation = (given.path == path).then(|| arguments::understand(batch, given).ok())??;
        let action = action_of(&document, &operation.action).filter(|action| !action.reads_neighbours)?;
        let (_, found) = run::locate(batch, &operation, action).ok()?;
        let extent = found.extent();
        let is_free = taken.range(..=extent.end).next_back().is_none_or(|(_, &end)| end < extent.start);
        let change = is_free.then(|| run::plan_change(batch, &operation, action, &found).ok())??;
        run::demand_writable(batch, &operation, &change).ok()?;
        taken.insert(extent.start, extent.end);
        // A warning names lines, which the operations before it may move.
        let is_alone = change.warnings.is_empty() && change.replacements.iter().all(|it| contains(&extent, &it.span));
        is_alone.then_some(Planned { operation, action, found, change })
    };
    let planned: Vec<Planned> = operations.iter().take(LONGEST_RUN).map_while(plan).collect();
    match planned.len() >= SHORTEST_RUN && apply(batch, &document, &planned).is_some() {
        true => Outcome::Done(planned.into_iter().map(|it| it.operation).collect()),
        false => Outcome::Singly(planned.len().max(SHORTEST_RUN)),
    }
}

/// None, with nothing changed, unless the result is valid and each address still leads to the same symbol.
fn apply(batch: &mut Batch, document: &Document, planned: &[Planned]) -> Option<()> {
    let mut all = planned.iter().fold(Change::default(), |all, it| all.and(it.change.clone()));
    all.notes.clear();
    crate::block::boundaries::keep(document, &mut all).ok()?;
    let (after, splices) = all.preview(document).ok()?;
    let stays = |Planned { operation, action, found, .. }: &Planned| {
        let name = operation.name.as_deref().unwrap_or_default();
        address::resolve(&after, name, operation.target, |symbol| action.fits(symbol))
            .is_ok_and(|now| touches(&now.symbol.outer, &splice::map_span(&splices, &found.symbol.outer)))
    };
    (document.unreadable_from().is_none() && after.problems().is_empty() && planned.iter().all(stays)).then_some(())?;
    let splices = batch.apply(&document.path, all).ok()?;
    for Planned { operation, found, change, .. } in planned {
        let Span { start, end } = found.extent();
        let own = splices.partition_point(|it| it.old.start < start)..splices.partition_point(|it| it.old.start <= end);
        let own = splices.get(own).unwrap_or_default();
        let first = own.iter().find(|it| document.part(&it.old) != after.part(&it.new));
        let line = first.map(|it| after.lines().line_of(after.text.trim_span(it.new.clone()).start));
        batch.notes.extend(run::note(operation, &found.symbol.address(), line, &change.notes));
        if run::wrote_into(&found.symbol, own) {
            run::remember(batch, &document.path, &found.symbol, &splices).ok()?;
        }
    }
    Some(())
}
