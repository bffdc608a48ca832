//! One file's part of the map: the symbols that it may name, and its text.

use rustc_hash::{FxHashMap, FxHashSet};
use symbols::Kind;
use text::Text;

use super::budget::{Budget, Cost};
use super::subjects::{has_plain_address, is_data};
use crate::facts::{Definition, mark, name_hash};
use crate::store::Source;

const CUT: &str = "  …\n";

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Each top-level definition has a line, with its whole address.
    Full,
    /// A method that stands outside its type joins the type's line, and a namespace is left off where it can be.
    Brief,
}

pub struct Item<'a> {
    pub definition: &'a Definition,
    /// The definition's index.
    pub index: usize,
    /// For a member, the item of its line.
    pub line: Option<usize>,
    /// The address, or as much of it as tells it from the others.
    pub name: &'a str,
    pub parameters: &'a str,
    /// Tells a getter from its setter.
    ordinal: &'static str,
    is_shown: bool,
    shows_parameters: bool,
}

/// Something more to show of an item.
#[derive(Clone, Copy)]
pub enum Addition {
    Name(usize),
    Parameters(usize),
}

pub struct Section<'a> {
    pub path: &'a str,
    source: Source<'a>,
    /// In source order.
    pub items: Vec<Item<'a>>,
}

/// The definitions that have an address fit for the map, without overloads.
fn addressable<'a>(source: &Source<'a>) -> Vec<Item<'a>> {
    let plain: Vec<_> = source.facts.definitions.iter().enumerate().filter(|(_, it)| has_plain_address(it)).collect();
    let mut namesakes: FxHashMap<&str, (usize, usize, usize)> = FxHashMap::default();
    for &(index, it) in &plain {
        let (count, _, last) = namesakes.entry(it.path()).or_insert((0, index, index));
        (*count, *last) = (*count + 1, index);
    }
    let item = |(index, definition): (usize, &'a Definition)| {
        let (&(count, first, last), name): (_, &str) = (namesakes.get(definition.path())?, &definition.address);
        let is_accessor = matches!(definition.kind, Kind::Getter | Kind::Setter);
        let ordinal = match count == 2 && is_accessor && definition.path() == name {
            true if index == first => "#1",
            true => "#2",
            false => "",
        };
        let is_overload = definition.is(mark::SIGNATURE) && index != last && !is_accessor;
        let parameters = definition.parameters.line(&source.file.mirrored.text);
        let item =
            Item { definition, index, line: None, name, parameters, ordinal, is_shown: false, shows_parameters: false };
        (!is_overload).then_some(item)
    };
    plain.into_iter().filter_map(item).collect()
}

impl<'a> Item<'a> {
    fn join(&mut self, line: usize, owner: &Definition) {
        // `Shape#2.area` would be no address, and a name with a dot is read as a whole one.
        let own = self.name.strip_prefix(&*owner.address).and_then(|it| it.strip_prefix('.'));
        (self.line, self.name) = (Some(line), own.filter(|it| !it.contains('.')).unwrap_or(self.name));
    }
}

impl<'a> Section<'a> {
    /// `users` tell which of its constants are of use outside it.
    pub fn new(source: Source<'a>, users: &[Source], style: Style) -> Self {
        let all = addressable(&source);
        let is_flattened = |it: &Definition| style == Style::Brief && source.is_wrapper(it);
        let is_method = |it: &Definition| match source.parent_of(it).filter(|it| is_flattened(it)) {
            Some(module) => source.placement(it).is_some_and(|own| own.is_member && own.subject == module.name()),
            None => it.is(mark::FUNCTION),
        };
        let mut has_methods = vec![false; source.facts.definitions.len()];
        for parent in all.iter().filter(|it| is_method(it.definition)).filter_map(|it| it.definition.parent) {
            has_methods.get_mut(parent).into_iter().for_each(|it| *it = true);
        }
        let is_of_use = |it: &Definition| {
            let is_used = || users.iter().any(|user| user.facts.mentions(name_hash(it.name())));
            &*it.address != "default" && (it.is(mark::PUBLIC) || !it.name().starts_with(['_', '#']) && is_used())
        };
        let (mut items, mut lines) = (Vec::new(), vec![None; has_methods.len()]);
        for mut item in all {
            let (it, parent) = (item.definition, source.parent_of(item.definition));
            let has_members = has_methods.get(item.index) == Some(&true) && !it.is(mark::FUNCTION);
            let is_top = parent.is_none_or(|parent| is_flattened(parent) && !is_method(it));
            if has_members || is_top && !is_flattened(it) && (!is_data(it) || is_of_use(it)) {
                lines.get_mut(item.index).into_iter().for_each(|line| *line = Some(items.len()));
                items.push(item);
            } else if let Some((owner, &Some(line))) = parent.zip(it.parent.and_then(|parent| lines.get(parent))) {
                let is_code = it.is(mark::FUNCTION) || it.kind == Kind::Class;
                if !is_top && !owner.is(mark::FUNCTION) && (is_code || owner.kind == Kind::Namespace && !is_data(it)) {
                    item.join(line, owner);
                    items.push(item);
                }
            }
        }
        let mut section = Self { path: source.path, source, items };
        if style == Style::Brief {
            section.gather_methods();
            section.drop_namespaces();
        }
        section
    }

    fn gather_methods(&mut self) {
        let owners: FxHashSet<usize> = self.items.iter().filter_map(|it| it.line).collect();
        let is_type = |it: &Item| it.line.is_none() && !it.definition.is(mark::FUNCTION) && !it.name.contains('.');
        let types = self.items.iter().enumerate().filter(|(_, it)| is_type(it));
        let types: FxHashMap<&str, _> = types.map(|(line, it)| (it.definition.path(), (line, it.definition))).collect();
        let is_loose = |index: usize, it: &Item| {
            it.line.is_none()
                && !owners.contains(&index)
                && (it.definition.is(mark::FUNCTION) || is_data(it.definition))
        };
        for (_, item) in self.items.iter_mut().enumerate().filter(|(index, it)| is_loose(*index, it)) {
            if let Some(&(line, owner)) = item.definition.path().rsplit_once('.').and_then(|(it, _)| types.get(it)) {
                item.join(line, owner);
            }
        }
    }

    /// The last part of an address is enough where nothing else in the file has that name.
    fn drop_namespaces(&mut self) {
        let source = self.source;
        if !source.facts.definitions.iter().any(|it| source.is_wrapper(it)) {
            return;
        }
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        for it in source.facts.definitions.iter().filter(|it| it.kind != Kind::Constructor) {
            *counts.entry(it.name()).or_default() += 1;
        }
        for item in self.items.iter_mut().filter(|it| it.line.is_none() && it.name == it.definition.path()) {
            if let Some(wrapper) = source.parent_of(item.definition).filter(|it| source.is_wrapper(it))
                && item.name.starts_with(wrapper.path())
                && counts.get(item.definition.name()) == Some(&1)
            {
                item.name = item.name.after(wrapper.path().len() + 1);
            }
        }
    }

    pub fn hidden(&self) -> usize {
        self.items.iter().filter(|item| !item.is_shown).count()
    }

    pub fn show_all(&mut self) {
        self.items.iter_mut().for_each(|item| (item.is_shown, item.shows_parameters) = (true, true));
    }

    fn keyword(&self, definition: &Definition) -> &'a str {
        let is_function = definition.is(mark::FUNCTION)
            || matches!(
                definition.kind,
                Kind::ArrowFunction | Kind::Method | Kind::Constructor | Kind::Getter | Kind::Setter
            );
        let kind = if is_function { Kind::Function } else { definition.kind };
        self.source.language.spec.search.keywords.get(kind.name()).map_or(kind.name(), String::as_str)
    }

    /// The start of an item's own line.
    fn label(&self, item: &Item, with_parameters: bool) -> String {
        let it = item.definition;
        let words = [if it.is(mark::ASYNC) { "async" } else { "" }, self.keyword(it), item.name];
        let parameters = if with_parameters { item.parameters } else { "" };
        format!("  {}{}{parameters}", words.join(" ").trim_start(), item.ordinal)
    }

    /// At least what the path and the mark of a cut take.
    pub fn bare_cost(&self) -> Cost {
        Budget::cost(&format!("{}\n{}", self.path, if self.items.is_empty() { "" } else { CUT }))
    }

    /// At least what the addition takes. A member brings its line with it.
    pub fn cost_of(&self, addition: Addition) -> Cost {
        let (Addition::Name(index) | Addition::Parameters(index)) = addition;
        let Some(item) = self.items.get(index) else { return (0.0, 0) };
        let line = |with_parameters| Budget::cost(&(self.label(item, with_parameters) + "\n"));
        match (addition, item.line) {
            (Addition::Name(_), _) if item.is_shown => (0.0, 0),
            (Addition::Name(_), None) => line(false),
            (Addition::Name(_), Some(owner)) => {
                let own = Budget::cost(&format!(", {}{}", item.name, item.ordinal));
                let owner = self.cost_of(Addition::Name(owner));
                (own.0 + owner.0, own.1 + owner.1)
            }
            (Addition::Parameters(_), _) => {
                let (full, paid) = (line(true), if item.is_shown { line(false) } else { (0.0, 0) });
                ((full.0 - paid.0).max(0.0), full.1 - paid.1)
            }
        }
    }

    pub fn add(&mut self, addition: Addition) {
        let (Addition::Name(index) | Addition::Parameters(index)) = addition;
        let Some(item) = self.items.get_mut(index) else { return };
        item.is_shown = true;
        item.shows_parameters |= matches!(addition, Addition::Parameters(_));
        item.line.into_iter().for_each(|line| self.add(Addition::Name(line)));
    }

    pub fn render(&self) -> String {
        let shown = || self.items.iter().enumerate().filter(|(_, item)| item.is_shown);
        let mut members = vec![String::new(); self.items.len()];
        for (_, item) in shown() {
            if let Some(names) = item.line.and_then(|line| members.get_mut(line)) {
                names.extend([if names.is_empty() { ": " } else { ", " }, item.name, item.ordinal]);
            }
        }
        let mut text = format!("{}\n", self.path);
        for (index, item) in shown().filter(|(_, item)| item.line.is_none()) {
            text.extend([
                self.label(item, item.shows_parameters).as_str(),
                members.get(index).map_or("", String::as_str),
                "\n",
            ]);
        }
        text + if self.hidden() > 0 { CUT } else { "" }
    }
}
