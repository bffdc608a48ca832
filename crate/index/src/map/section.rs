//! One file's part of the map, which grows by one symbol at a time, the most used first.

use rustc_hash::FxHashMap;
use symbols::Kind;

use super::tokens;
use crate::facts::{Definition, mark, name_hash};
use crate::store::Source;

/// Enough of a file's users to tell its symbols apart.
const SAMPLED_USERS: usize = 64;
const CUT: &str = "  …\n";

struct Item {
    text: String,
    /// For a member, the item of its line.
    line: Option<usize>,
    worth: f32,
    is_shown: bool,
}

pub struct Section<'a> {
    pub path: &'a str,
    /// Above 1 for a file with much code, which gets a larger share of the map.
    pub weight: f32,
    /// In source order.
    items: Vec<Item>,
    /// What is still to be shown, the best last.
    queue: Vec<usize>,
}

/// Titles, computed keys and callbacks are left to the outline.
fn has_plain_address(definition: &Definition) -> bool {
    definition.is(mark::LISTED) && definition.path().chars().all(|it| it.is_alphanumeric() || "_$#.".contains(it))
}

/// The definitions that the map names, each with the `#n` that tells a getter from its setter.
fn shown_definitions<'a>(source: &Source<'a>) -> Vec<(usize, &'a Definition, &'static str)> {
    let all = &source.facts.definitions;
    let mut namesakes: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    let plain = || all.iter().enumerate().filter(|(_, it)| has_plain_address(it));
    plain().for_each(|(index, it)| namesakes.entry(it.path()).or_default().push(index));
    let shown = |(index, it): (usize, &'a Definition)| {
        let group = namesakes.get(it.path())?;
        let is_overload =
            it.is(mark::SIGNATURE) && group.last() != Some(&index) && !matches!(it.kind, Kind::Getter | Kind::Setter);
        let is_accessor_pair =
            group.len() == 2 && matches!(it.kind, Kind::Getter | Kind::Setter) && it.path() == it.address;
        let ordinal = if group.first() == Some(&index) { "#1" } else { "#2" };
        (!is_overload).then_some((index, it, if is_accessor_pair { ordinal } else { "" }))
    };
    plain().filter_map(shown).collect()
}

impl<'a> Section<'a> {
    /// `relevance` is by unit, from 0 to 1.
    pub fn new(source: &Source<'a>, users: &[&Source], relevance: &FxHashMap<usize, f32>) -> Self {
        let keyword = |kind: Kind| {
            let keywords = &source.language.spec.search.keywords;
            let kind =
                if matches!(kind, Kind::ArrowFunction | Kind::Method | Kind::Constructor | Kind::Getter | Kind::Setter)
                {
                    Kind::Function
                } else {
                    kind
                };
            keywords.get(kind.name()).map_or(kind.name(), String::as_str)
        };
        let sample: Vec<_> = users.iter().step_by(users.len() / SAMPLED_USERS + 1).collect();
        let shown = shown_definitions(source);
        let mut owners: Vec<usize> =
            shown.iter().filter(|(_, it, _)| it.is(mark::FUNCTION)).filter_map(|(_, it, _)| it.parent).collect();
        owners.sort();
        let mut items: Vec<Item> = Vec::new();
        let mut lines: FxHashMap<usize, (usize, &Definition)> = FxHashMap::default();
        for (index, it, ordinal) in shown {
            // Many types have a `Close`, so such a method is used where its type is too.
            let names = [it.name(), source.receiver_of(it).unwrap_or(it.name())].map(name_hash);
            let uses = sample.iter().filter(|user| names.iter().all(|&name| user.facts.mentions(name))).count() as f32;
            let is_private = it.name().starts_with(['_', '#']) && it.kind != Kind::Constructor;
            let is_data = !it.is(mark::FUNCTION) && matches!(it.kind, Kind::Constant | Kind::Variable | Kind::Property);
            let has_members = owners.binary_search(&index).is_ok() && !it.is(mark::FUNCTION);
            let is_code = it.is(mark::FUNCTION) || it.kind == Kind::Class || has_members;
            // Every file of a project may open the same namespace, which is then worth only what it holds.
            let is_wrapper = it.kind == Kind::Namespace && source.language.spec.syntax.is_nested;
            let worth = (1.0 + f32::from(it.is(mark::PUBLIC)) + uses).sqrt()
                * if is_private { 0.3 } else { 1.0 }
                * if is_wrapper { 0.1 } else { 1.0 }
                * if is_code { 1.0 } else { 0.6 }
                * (1.0 + 30.0 * relevance.get(&index).map_or(0.0, |share| share * share));
            let owner = it.parent.and_then(|parent| lines.get(&parent)).filter(|(_, owner)| !owner.is(mark::FUNCTION));
            let (text, line) = match (it.parent, owner) {
                (None, _) if is_data && !has_members && !it.is(mark::PUBLIC) && (uses == 0.0 || is_private) => continue,
                (None, _) if is_data && !has_members && it.address == "default" => continue,
                (Some(_), Some(&(line, owner)))
                    if !has_members && (is_code || owner.kind == Kind::Namespace && !is_data) =>
                {
                    // `Shape#2.area` would be no address.
                    let name = it.address.strip_prefix(&format!("{}.", owner.address)).unwrap_or(&it.address);
                    (format!("{name}{ordinal}"), Some(line))
                }
                (Some(_), _) if !has_members => continue,
                _ => {
                    let words = [
                        if it.is(mark::ASYNC) { "async" } else { "" },
                        keyword(if it.is(mark::FUNCTION) { Kind::Function } else { it.kind }),
                        &it.address,
                    ];
                    lines.insert(index, (items.len(), it));
                    (format!("{}{ordinal}{}", words.join(" ").trim_start(), it.parameters), None)
                }
            };
            items.push(Item { text, line, worth: worth * if line.is_some() { 0.8 } else { 1.0 }, is_shown: false });
        }
        let functions =
            source.facts.definitions.iter().filter(|it| it.is(mark::FUNCTION) && it.is(mark::LISTED)).count();
        Self::queued(source.path, (0.4 + functions as f32 / 10.0).sqrt().min(2.0), items)
    }

    fn queued(path: &'a str, weight: f32, mut items: Vec<Item>) -> Self {
        // A line is worth as much as its best member, and so comes before it.
        let members: Vec<(usize, f32)> = items.iter().filter_map(|item| Some((item.line?, item.worth))).collect();
        for (line, worth) in members {
            items.get_mut(line).into_iter().for_each(|line| line.worth = line.worth.max(worth));
        }
        let mut order: Vec<(f32, usize)> = items.iter().map(|item| item.worth).zip(0..).collect();
        order.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
        Self { path, weight, items, queue: order.into_iter().map(|(_, index)| index).collect() }
    }

    pub fn hidden(&self) -> usize {
        self.items.iter().filter(|item| !item.is_shown).count()
    }

    pub fn is_exhausted(&self) -> bool {
        self.queue.is_empty()
    }

    /// Shows one more symbol, and returns it for `take_back`.
    pub fn grow(&mut self) -> Option<usize> {
        while let Some(index) = self.queue.pop() {
            let line = self.items.get(index)?.line.and_then(|line| self.items.get(line));
            if line.is_none_or(|line| line.is_shown) {
                self.items.get_mut(index)?.is_shown = true;
                return Some(index);
            }
        }
        None
    }

    pub fn take_back(&mut self, index: usize) {
        self.items.get_mut(index).into_iter().for_each(|item| item.is_shown = false);
    }

    pub fn show_all(&mut self) {
        self.items.iter_mut().for_each(|item| item.is_shown = true);
    }

    /// At least what showing the item adds, in tokens and in bytes.
    pub fn cost_of(&self, index: usize) -> (f32, usize) {
        let Some(item) = self.items.get(index) else { return (0.0, 0) };
        let text = match item.line {
            Some(_) => format!(", {}", item.text),
            None => format!("  {}\n", item.text),
        };
        (tokens::estimate(&text), text.len())
    }

    pub fn render(&self) -> String {
        let shown = || self.items.iter().enumerate().filter(|(_, item)| item.is_shown);
        let mut members: FxHashMap<usize, Vec<&str>> = FxHashMap::default();
        for (item, line) in shown().filter_map(|(_, item)| Some((item, item.line?))) {
            members.entry(line).or_default().push(&item.text);
        }
        let mut text = format!("{}\n", self.path);
        for (index, item) in shown().filter(|(_, item)| item.line.is_none()) {
            let names = members.get(&index).map(|names| format!(": {}", names.join(", ")));
            text += &format!("  {}{}\n", item.text, names.unwrap_or_default());
        }
        text + if self.hidden() > 0 { CUT } else { "" }
    }
}
