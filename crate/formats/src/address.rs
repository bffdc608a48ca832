//! From an entry to its address, and back. A key's path starts at the root; a tail will do for a heading or a rule.

use text::names::split_ordinal;
use text::{Error, ErrorCode, Result, Text, on_one_line, shorten};

use crate::{Entry, Form, Format, Key, Tree};

const CANDIDATES: usize = 20;

#[derive(Debug, Clone)]
pub struct Segment {
    pub name: String,
    pub is_quoted: bool,
    ordinal: Option<usize>,
}

impl Segment {
    pub fn of(name: &str) -> Self {
        Self { name: name.to_owned(), is_quoted: true, ordinal: None }
    }

    /// Whether it stands for the first item of a list that is yet to be made.
    pub fn begins_list(&self) -> bool {
        self.name == "0" && !self.is_quoted
    }
}

/// In JSON's syntax, which YAML and TOML read too.
pub fn quote(name: &str) -> String {
    serde_json::Value::from(name).to_string()
}

impl Entry<'_> {
    pub fn address(self) -> String {
        let (format, top) = (self.tree.format, self.tree.top());
        let is_bare = |it: char| it.is_alphanumeric() || it == '_' || it == if format.has_keys() { '$' } else { '-' };
        let segment = |entry: Entry| match &entry.key {
            Key::Index(index) => index.to_string(),
            Key::Name(name) if format != Format::Css && !name.is_empty() && name.chars().all(is_bare) => name.clone(),
            Key::Name(name) => quote(name),
        };
        let mut segments: Vec<String> = self.ancestors().take_while(|it| it.depth > top.depth).map(segment).collect();
        segments.reverse();
        let path = segments.join(".");
        if self.is_repeated { format!("{path}#{}", self.ordinal) } else { path }
    }
}

/// The name in the quotes with which `text` begins, and what follows them.
fn unquote(text: &str) -> Option<(String, &str)> {
    if let Some(rest) = text.strip_prefix('\'') {
        return rest.split_once('\'').map(|(name, rest)| (name.to_owned(), rest));
    }
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    let name = strings.next()?.ok()?;
    Some((name, text.after(strings.byte_offset())))
}

/// `steps[0]` and `a["b"]` are read as `steps.0` and `a."b"`.
fn segments(mut rest: &str) -> Option<Vec<Segment>> {
    let mut segments = Vec::new();
    loop {
        let in_brackets = rest.starts_with('[');
        rest = rest.after(usize::from(in_brackets));
        let quoted = if rest.starts_with(['"', '\'']) { Some(unquote(rest)?) } else { None };
        rest = quoted.as_ref().map_or(rest, |(_, rest)| rest);
        let end = rest.find(['.', '[', ']']).unwrap_or(rest.len());
        let (bare, ordinal) = split_ordinal(rest.before(end));
        if bare.is_empty() == quoted.is_none() {
            return None;
        }
        let is_quoted = quoted.is_some();
        segments.push(Segment { name: quoted.map_or_else(|| bare.to_owned(), |(name, _)| name), is_quoted, ordinal });
        rest = if in_brackets { rest.after(end).strip_prefix(']')? } else { rest.after(end) };
        if rest.is_empty() {
            return Some(segments);
        }
        rest = rest.strip_prefix('.').unwrap_or(rest);
    }
}

/// The form in which two spellings of a heading or a selector are equal.
fn loose(format: Format, name: &str) -> String {
    match format {
        Format::Css => {
            let tight =
                |name: String, mark: char| name.split(mark).map(str::trim).collect::<Vec<_>>().join(&mark.to_string());
            let marks = if name.starts_with('@') { ",:()" } else { ",>+~" };
            marks.chars().fold(on_one_line(name).replace(['"', '\''], ""), tight)
        }
        _ => on_one_line(&name.trim_start_matches('#').replace(['`', '*', '\\'], "")),
    }
}

fn children_named<'a>(parent: Entry<'a>, segment: &Segment) -> Vec<Entry<'a>> {
    let count = parent.children().len();
    let index = if segment.name == "-1" { count.checked_sub(1) } else { segment.name.parse().ok() };
    let is_named = |child: &Entry| match &child.key {
        Key::Name(name) => *name == segment.name,
        Key::Index(own) => Some(*own) == index,
    };
    parent.children().filter(is_named).filter(|child| segment.ordinal.is_none_or(|n| n == child.ordinal)).collect()
}

/// As far as a key path leads.
pub struct Reached<'a> {
    pub entry: Entry<'a>,
    /// The rest of the path, which the entry does not have.
    pub missing: Vec<Segment>,
}

pub fn follow<'a>(tree: &'a Tree, address: &str) -> Result<Reached<'a>> {
    let path = segments(address).ok_or_else(|| {
        ErrorCode::InvalidInput.error(format!(
            "`{}` is no key path. Join the keys with dots, and quote one that has a dot or a bracket: exports.\"./a\".",
            shorten(address, 160)
        ))
    })?;
    let top = tree.top();
    let names_document = path.first().is_some_and(|first| first.name.parse::<isize>().is_ok());
    let mut found = if top.form == Form::Documents && !names_document { top.children().collect() } else { vec![top] };
    let mut missing = path.as_slice();
    while let Some((segment, rest)) = missing.split_first() {
        let next: Vec<Entry> = found.iter().flat_map(|&parent| children_named(parent, segment)).collect();
        if next.is_empty() {
            break;
        }
        (found, missing) = (next, rest);
    }
    let entry = only(address, &found)?;
    // Such a path was meant for a key that is there, so it must not make another.
    if missing.iter().any(|it| it.ordinal.is_some()) || dotted_key(entry, missing).is_some() {
        return Err(not_found(tree, address, dotted_key(entry, missing).into_iter().chain(entry.children()).collect()));
    }
    Ok(Reached { entry, missing: missing.to_vec() })
}

/// The key with dots in it that the bare segments spell.
fn dotted_key<'a>(parent: Entry<'a>, missing: &[Segment]) -> Option<Entry<'a>> {
    let bare: Vec<&str> = missing.iter().take_while(|it| !it.is_quoted).map(|it| it.name.as_str()).collect();
    let spelled = bare.join(".") + ".";
    let is_spelled = |name: &str| spelled.strip_prefix(name).is_some_and(|rest| rest.starts_with('.'));
    parent.children().find(|child| child.name().is_some_and(|name| name.contains('.') && is_spelled(name)))
}

pub fn resolve<'a>(tree: &'a Tree, address: &str) -> Result<Entry<'a>> {
    let address = address.trim();
    if !tree.format.has_keys() {
        return resolve_section(tree, address);
    }
    let Reached { entry, missing } = follow(tree, address)?;
    let Some(last) = missing.last() else { return Ok(entry) };
    let namesakes = tree.entries().filter(|it| it.name() == Some(&last.name) && it.parent() != Some(entry));
    let mut near: Vec<Entry> = entry.children().chain(namesakes.take(CANDIDATES)).collect();
    if near.is_empty() && entry != tree.top() {
        near.push(entry.aliased().unwrap_or(entry));
    }
    let mut error = not_found(tree, address, near);
    if let Some(source) = entry.children().find(|it| it.name() == Some("<<")).unwrap_or(entry).aliased() {
        error.message += &format!(" `{}` takes keys from `{}` by an alias.", entry.address(), source.address());
    }
    Err(error)
}

fn resolve_section<'a>(tree: &'a Tree, address: &str) -> Result<Entry<'a>> {
    // A title or a selector may come whole, with no quotes or with quotes in it that have no escape.
    let whole = |(name, ordinal): (&str, Option<usize>)| {
        let name = name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(name);
        vec![Segment { ordinal, ..Segment::of(name) }]
    };
    let readings = segments(address).into_iter().chain([whole((address, None)), whole(split_ordinal(address))]);
    for path in readings {
        for is_loose in [false, true] {
            let spell = |name: &str| if is_loose { loose(tree.format, name) } else { name.to_owned() };
            let fits = |entry: Entry, segment: &Segment| {
                entry.name().is_some_and(|name| spell(name) == spell(&segment.name))
                    && segment.ordinal.is_none_or(|n| n == entry.ordinal)
            };
            let has_tail = |entry: &Entry| {
                entry.depth >= path.len() && entry.ancestors().zip(path.iter().rev()).all(|(it, name)| fits(it, name))
            };
            let mut found: Vec<Entry> = tree.entries().filter(has_tail).collect();
            if found.iter().any(|entry| entry.depth == path.len()) {
                found.retain(|entry| entry.depth == path.len());
            }
            if !found.is_empty() {
                return only(address, &found);
            }
        }
    }
    Err(not_found(tree, address, tree.entries().collect()))
}

fn only<'a>(address: &str, found: &[Entry<'a>]) -> Result<Entry<'a>> {
    if let [entry] = found {
        return Ok(*entry);
    }
    let shown = || found.iter().take(CANDIDATES);
    let describe =
        |it: &Entry| format!("{} (line {})", shorten(&it.address(), 160), it.tree.text.line_number(it.span.start));
    let message = format!(
        "`{}` leads to {} places: {}. Use the address of one of them.",
        shorten(address, 160),
        found.len(),
        shown().map(describe).collect::<Vec<_>>().join(", ")
    );
    let candidates = shown().map(|entry| entry.address()).collect();
    Err(ErrorCode::AmbiguousSymbol.error(message).with(|details| details.candidates = Some(candidates)))
}

fn not_found(tree: &Tree, address: &str, near: Vec<Entry>) -> Error {
    let rank = |entry: Entry| (text::names::likeness(address, &entry.address()), entry.address());
    let mut ranked: Vec<(f64, String)> = near.into_iter().take(5000).map(rank).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.dedup();
    let candidates: Vec<String> = ranked.iter().take(CANDIDATES).map(|(_, address)| address.clone()).collect();
    let thing = match tree.format {
        Format::Markdown => "heading",
        Format::Css => "rule",
        _ => "key",
    };
    let next = if ranked.is_empty() {
        "The file has none; use apply_patch.".to_owned()
    } else {
        text::names::suggestion(&ranked)
    };
    let message = format!("There is no {thing} `{}`. {next}", shorten(address, 160));
    ErrorCode::SymbolNotFound.error(message).with(|details| details.candidates = Some(candidates))
}
