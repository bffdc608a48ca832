//! The order in which one file's section grows: its subjects by their worth, and their members by their use.

use rustc_hash::FxHashSet;
use symbols::Kind;
use text::Text;

use super::ranking::{RankedFile, Ranking};
use super::section::{Addition, Item, Section};
use super::subjects::is_data;
use crate::facts::{Definition, mark, name_hash};
use crate::store::Source;

/// What a definition that is no subject, and belongs to none, is worth beside the file's best.
const STRAY_SHARE: f32 = 0.02;
/// What is left to a private member, a constructor or a second symbol of one name.
const MINOR: f32 = 0.1;
/// So that one long file does not fill the map, its names count for less and less on this scale.
const NAMES_PER_FILE: f32 = 8.0;
/// What a function's parameters are worth beside its name.
const PARAMETERS_SHARE: f32 = 0.3;
/// What is left to the symbols that do not match a query, in a file where some do.
const UNASKED_SHARE: f32 = 0.25;
/// All that is in the focus has at least this much, which puts it before most of what is not.
const FOCUSED_SHARE: f32 = 0.2;

#[derive(Clone, Copy)]
pub struct Step {
    pub addition: Addition,
    /// To be multiplied by the file's priority.
    pub urgency: f32,
}

/// Each list has the most urgent last.
#[derive(Default)]
pub struct Steps {
    /// The first line of each subject.
    pub names: Vec<Step>,
    /// Members and parameters.
    pub details: Vec<Step>,
}

/// A rough cost does for the order. Priorities are roots, so it is one too.
pub fn urgency(share: f32, bytes: usize) -> f32 {
    share / (2.0 + bytes as f32 / 4.0).sqrt()
}

/// Private, or what every class has.
fn is_plumbing(source: &Source, it: &Definition) -> bool {
    let code = source.file.text.part(it.span.clone());
    it.name().starts_with(['_', '#', '~']) || code.starts_with("private ") || it.kind == Kind::Constructor
}

/// Compares only the members of one subject.
fn member_worth(source: &Source, it: &Definition, users: &[Source], ranking: &Ranking) -> f32 {
    let name = it.name();
    // Many types have a `Close`, so such a method is used where its type is too.
    let (own, receiver) = (name_hash(name), source.receiver_of(it).map(name_hash));
    let uses =
        users.iter().filter(|user| user.facts.mentions(own) && receiver.is_none_or(|it| user.facts.mentions(it)));
    let length = source.measure();
    let size = length(it.comment_start..it.span.end) as f32;
    let factors = [
        (is_plumbing(source, it), MINOR),
        (matches!(it.kind, Kind::Getter | Kind::Setter) || is_data(it), 0.3),
        (it.is(mark::PUBLIC), 3.0),
        (ranking.guides.mentions(own), 2.0),
    ];
    // A `copy` that every class has says little of this one, and its uses are mostly the others'.
    let definers = ranking.common_methods.get(&own).copied().unwrap_or(1.0);
    let worth = ((1.0 + uses.count() as f32) / definers * (1.0 + size / 500.0)).sqrt();
    factors.iter().filter(|(applies, _)| *applies).fold(worth, |worth, (_, factor)| worth * factor)
}

/// The subject that an item is or is in, by its index among the file's, and whether it is the subject itself.
fn subject_of<'a>(source: &Source<'a>, item: &Item<'a>) -> Option<(usize, bool)> {
    let mut outwards = std::iter::successors(Some(item.definition), |it| source.parent_of(it)).enumerate();
    let (levels, placement) = outwards.find_map(|(levels, it)| Some((levels, source.placement(it)?)))?;
    Some((source.subject_named(name_hash(placement.subject))?, levels == 0 && !placement.is_member))
}

impl Steps {
    pub fn new(file: &RankedFile, section: &Section, users: &[Source], ranking: &Ranking) -> Self {
        let (source, best) = (&file.source, file.worths.iter().copied().fold(f32::MIN_POSITIVE, f32::max));
        // Each subject's items: itself first, and then its members, the best first.
        let ordered = |(index, item): (usize, &Item)| {
            let subject = subject_of(source, item);
            let is_member = subject.is_some_and(|(_, is_itself)| !is_itself);
            let worth = if is_member { member_worth(source, item.definition, users, ranking) } else { f32::MAX };
            (subject.map(|(subject, _)| subject), !worth.to_bits(), index)
        };
        let mut order: Vec<_> = section.items.iter().enumerate().map(ordered).collect();
        order.sort_unstable();
        let (mut steps, mut namesakes) = (Self::default(), FxHashSet::default());
        for group in order.chunk_by(|a, b| a.0.is_some() && a.0 == b.0) {
            for (nth, &(subject, _, index)) in group.iter().enumerate() {
                let Some(item) = section.items.get(index) else { continue };
                let whole = subject.and_then(|it| file.worths.get(it)).map_or(STRAY_SHARE, |it| (it / best).sqrt());
                let is_minor =
                    !namesakes.insert(item.definition.path()) || nth > 0 && is_plumbing(source, item.definition);
                // So the members shown grow more slowly than the subject's worth does.
                let share = whole * (2.0 / (1.0 + nth as f32).powi(2)).min(1.0) * if is_minor { MINOR } else { 1.0 };
                steps.add(index, item, leaned(file, item, share), nth == 0);
            }
        }
        // Of two that are as urgent, the earlier comes first.
        for list in [&mut steps.names, &mut steps.details] {
            list.sort_unstable_by_key(|step| {
                let (Addition::Name(index) | Addition::Parameters(index)) = step.addition;
                (step.urgency.to_bits(), !index)
            });
        }
        for (nth, step) in steps.names.iter_mut().rev().enumerate().filter(|_| !file.is_focused) {
            step.urgency /= (1.0 + nth as f32 / NAMES_PER_FILE).sqrt();
        }
        steps
    }

    fn add(&mut self, index: usize, item: &Item, share: f32, is_first: bool) {
        let keyword = if item.line.is_some() { 0 } else { "  function ".len() };
        let name = Step { addition: Addition::Name(index), urgency: urgency(share, keyword + item.name.len()) };
        if is_first { &mut self.names } else { &mut self.details }.push(name);
        let parameters = item.parameters;
        if item.line.is_none() && !parameters.is_empty() {
            let urgency = urgency(PARAMETERS_SHARE * share, parameters.len()).min(name.urgency / 2.0);
            self.details.push(Step { addition: Addition::Parameters(index), urgency });
        }
    }
}

fn leaned(file: &RankedFile, item: &Item, share: f32) -> f32 {
    let share = match file.relevance.is_empty() {
        true => share,
        false => UNASKED_SHARE * share + file.relevance.get(&item.index).map_or(0.0, |it| it * it),
    };
    if file.is_focused { FOCUSED_SHARE + share } else { share }
}
