//! Spends the budget: on everything if it fits, else first on many names, and then on the members of the best.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::Budget;
use super::ranking::{RankedFile, Ranking};
use super::section::{Section, Style};
use super::steps::{Step, Steps, urgency};

/// Names alone get this share of the budget,
const NAMES_SHARE: f32 = 0.7;
/// but no more than one for this many tokens: where they come cheaper, the last are worth less than members are.
const TOKENS_PER_NAME: f32 = 15.0;
/// A folder counts for `CROWDED` less once it has this many names, and again each time that they double.
const NAMES_PER_FOLDER: usize = 4;
const CROWDED: f32 = 0.85;
/// About what a file's first line and its mark of a cut take.
const OPENING_BYTES: usize = 24;
/// The map is full after this many things in a row did not fit.
const MAX_MISSES: usize = 40;

/// Every file with every symbol, if that fits.
pub fn whole<'a>(ranking: &Ranking<'a>, mut budget: Budget) -> Option<Vec<Section<'a>>> {
    let mut sections = Vec::new();
    // The paths alone rule out a large project.
    if 3.0 * ranking.files.len() as f32 > budget.tokens() {
        return None;
    }
    for place in ranking.reading_order() {
        let file = ranking.files.get(place)?;
        let mut section = Section::new(file.source, &ranking.some_users(file), Style::Full);
        section.show_all();
        sections.push(budget.take(Budget::cost(&section.render())).then_some(section)?);
    }
    Some(sections)
}

#[derive(Default)]
enum State<'a> {
    #[default]
    Waiting,
    Shown(Box<(Section<'a>, Steps)>),
    /// Not even its first line fitted.
    Refused,
}

struct Filler<'a, 'b> {
    ranking: &'b Ranking<'a>,
    budget: Budget,
    /// By place.
    states: Vec<State<'a>>,
    /// By a folder's number, the names shown in it.
    crowds: Vec<usize>,
    names: usize,
    /// The focus's and a query's matches do not wait for other files' names.
    wants_details: bool,
}

/// The list that the next step is in.
fn next_list(steps: &mut Steps, wants_details: bool) -> &mut Vec<Step> {
    let top = |list: &[Step]| list.last().map(|step| step.urgency);
    if wants_details && top(&steps.details) > top(&steps.names) { &mut steps.details } else { &mut steps.names }
}

impl<'a> Filler<'a, '_> {
    fn room_in_folders(&self, file: &RankedFile) -> f32 {
        let doublings = |&folder: &usize| self.crowds.get(folder).map_or(0, |it| (1 + it / NAMES_PER_FOLDER).ilog2());
        let doublings: u32 = file.position.folders.iter().map(doublings).sum();
        if self.ranking.is_biased { 1.0 } else { CROWDED.powi(doublings as i32) }
    }

    /// How urgent the file's next step is. Positive floats order as their bits do.
    fn claim(&mut self, place: usize) -> Option<(u32, Reverse<usize>)> {
        let file = self.ranking.files.get(place)?;
        let own = match self.states.get_mut(place)? {
            // The focus and its imports all get their first line before anything gets more.
            State::Waiting if file.priority > 1.0 => 100.0,
            State::Waiting => urgency(1.0, file.source.path.len() + OPENING_BYTES),
            State::Shown(shown) => next_list(&mut shown.1, self.wants_details).last()?.urgency,
            State::Refused => return None,
        };
        Some(((own * file.priority * self.room_in_folders(file)).to_bits(), Reverse(place)))
    }

    /// Takes the file's next step, and says whether it fitted.
    fn advance(&mut self, place: usize) -> bool {
        let (Some(file), Some(state)) = (self.ranking.files.get(place), self.states.get_mut(place)) else {
            return false;
        };
        let (mut shown, opening) = match std::mem::replace(state, State::Refused) {
            State::Shown(shown) => (shown, None),
            _ => {
                let users = self.ranking.some_users(file);
                let section =
                    Section::new(file.source, &users, if file.is_focused { Style::Full } else { Style::Brief });
                let (steps, cost) = (Steps::new(file, &section, &users, self.ranking), section.bare_cost());
                (Box::new((section, steps)), Some(cost))
            }
        };
        let (section, steps) = &mut *shown;
        let names_left = steps.names.len();
        let addition = next_list(steps, self.wants_details).pop().map(|step| step.addition);
        let (own, bare) = (addition.map(|it| section.cost_of(it)).unwrap_or_default(), opening.unwrap_or_default());
        let fits = self.budget.take((own.0 + bare.0, own.1 + bare.1));
        if fits {
            addition.into_iter().for_each(|it| section.add(it));
            let added = usize::from(steps.names.len() < names_left || opening.is_some());
            self.names += added;
            for folder in file.position.folders {
                self.crowds.get_mut(folder).into_iter().for_each(|count| *count += added);
            }
        }
        if fits || opening.is_none() {
            *state = State::Shown(shown);
        }
        fits
    }

    fn run(&mut self, goes_on: impl Fn(&Self) -> bool) {
        let mut claims: BinaryHeap<_> = (0..self.states.len()).filter_map(|place| self.claim(place)).collect();
        let mut misses = 0;
        while let Some(claim @ (_, Reverse(place))) = claims.pop().filter(|_| misses < MAX_MISSES && goes_on(self)) {
            // Its folder may have filled since it made the claim.
            if self.claim(place) == Some(claim) {
                misses = if self.advance(place) { 0 } else { misses + 1 };
            }
            claims.extend(self.claim(place));
        }
    }
}

/// The sections that are worth the most, in the order of their files' priority.
pub fn best<'a>(ranking: &Ranking<'a>, budget: Budget) -> Vec<Section<'a>> {
    let states = ranking.files.iter().map(|_| State::Waiting).collect();
    let crowds = vec![0; 2 * ranking.files.len()];
    let mut filler = Filler { ranking, budget, states, crowds, names: 0, wants_details: false };
    if !ranking.is_biased {
        let (kept, most_names) = ((1.0 - NAMES_SHARE) * budget.tokens(), budget.tokens() / TOKENS_PER_NAME);
        filler.run(|it| it.budget.tokens() > kept && (it.names as f32) < most_names);
    }
    filler.wants_details = true;
    filler.run(|_| true);
    let section = |place: usize| match std::mem::take(filler.states.get_mut(place)?) {
        State::Shown(shown) => Some(shown.0),
        _ => None,
    };
    ranking.order.iter().copied().filter_map(section).collect()
}
