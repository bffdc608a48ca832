//! Whether a call still fits a function whose parameters changed. Types are compared as text.

use itertools::Itertools;
use symbols::{Document, Symbol, function_node, function_parts};
use syntax::{Token, TokenKind};
use workspace::paths::is_script;

/// A call does not pass these.
const RECEIVERS: [&str; 3] = ["this", "self", "cls"];
const ANY_TYPES: [&str; 4] = ["any", "unknown", "Any", "object"];

#[derive(Clone, PartialEq)]
struct Parameter {
    /// Empty for a pattern.
    name: String,
    /// The members of its type's union.
    types: Vec<String>,
    is_optional: bool,
    is_rest: bool,
}

impl Parameter {
    fn takes_all_of(&self, old: &Self) -> bool {
        let takes_anything = self.types.is_empty() || self.types.iter().any(|it| ANY_TYPES.contains(&&**it));
        self.is_rest == old.is_rest
            && (takes_anything || !old.types.is_empty() && old.types.iter().all(|it| self.types.contains(it)))
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Signature {
    positional: Vec<Parameter>,
    keyword_only: Vec<Parameter>,
    takes_any_keyword: bool,
    has_keywords: bool,
    is_async: bool,
    is_generator: bool,
}

#[derive(Default)]
pub struct Call<'a> {
    pub positional: usize,
    pub keywords: Vec<&'a str>,
    pub has_spread: bool,
    /// Whether its result is treated as a promise.
    pub is_awaited: bool,
}

fn read_parameter(document: &Document, parameter: &symbols::Parameter) -> Parameter {
    let name = parameter.name.map(|name| name.byte_range()).unwrap_or_default();
    let tokens =
        document.tokens(&parameter.node.byte_range()).filter(|it| it.is_code() && !name.contains(&it.span.start));
    let tokens = tokens.collect_vec();
    let is_mark = |token: &Token, mark: &str| token.depth == 0 && token.text(&document.text) == mark;
    let head = tokens.split(|token| is_mark(token, "=")).next().unwrap_or_default();
    let is_marked_optional = head.iter().any(|token| token.span.start == name.end && is_mark(token, "?"));
    // Where a colon opens the type, modifiers and decorators stand before it.
    let written = head.splitn(2, |token| is_mark(token, ":")).last().unwrap_or_default();
    let is_type =
        |token: &&Token| !["?", "...", "*", ","].iter().any(|mark| is_mark(token, mark) && written.len() == 1);
    let members = written.split(|token| is_mark(token, "|"));
    let types = members.map(|part| part.iter().filter(is_type).map(|it| it.text(&document.text)).join(" "));
    Parameter {
        name: parameter.name.filter(|it| it.child_count() == 0).map_or("", |it| document.source(it)).to_owned(),
        types: types.filter(|it| !it.is_empty()).collect(),
        is_optional: parameter.is_rest || is_marked_optional || head.len() < tokens.len(),
        is_rest: parameter.is_rest,
    }
}

impl Signature {
    pub fn of(document: &Document, symbol: &Symbol) -> Option<Self> {
        let function = function_node(document, symbol).ok()?;
        let parts = function_parts(document, function);
        let first = parts.list.or(parts.parameters.first().map(|it| it.node)).unwrap_or(function);
        let head = document.tokens(&(function.start_byte()..first.start_byte())).collect_vec();
        let has = |word: &str| head.iter().any(|token| token.depth == 0 && token.text(&document.text) == word);
        let has_keywords = !is_script(&document.path);
        let is_generator = !has_keywords && has("*");
        let mut signature = Self { has_keywords, is_async: has("async"), is_generator, ..Self::default() };
        let mut is_past_rest = false;
        for (position, item) in parts.parameters.iter().enumerate() {
            let (source, parameter) = (document.source(item.node), read_parameter(document, item));
            let is_receiver = RECEIVERS.contains(&&*parameter.name) && (has_keywords || parameter.name == "this");
            match source {
                "/" => {}
                "*" => is_past_rest = true,
                _ if position == 0 && is_receiver && (symbol.path.contains('.') || !has_keywords) => {}
                _ if source.starts_with("**") => signature.takes_any_keyword = true,
                _ if is_past_rest => signature.keyword_only.push(parameter),
                _ => {
                    is_past_rest = parameter.is_rest;
                    signature.positional.push(parameter);
                }
            }
        }
        Some(signature)
    }

    /// For when types were only renamed, so that their text says nothing.
    pub fn untyped(mut self) -> Self {
        self.positional.iter_mut().chain(&mut self.keyword_only).for_each(|it| it.types.clear());
        self
    }

    pub fn has_parameters(&self) -> bool {
        !self.positional.is_empty()
    }

    /// That of a constructor that is not written down.
    pub fn empty_like(other: &Self) -> Self {
        Self { has_keywords: other.has_keywords, ..Self::default() }
    }

    fn all(&self) -> impl Iterator<Item = &Parameter> {
        self.positional.iter().chain(&self.keyword_only)
    }

    fn has(&self, name: &str) -> bool {
        !name.is_empty() && self.all().any(|it| it.name == name)
    }

    fn required(&self) -> usize {
        self.positional.iter().rposition(|it| !it.is_optional).map_or(0, |last| last + 1)
    }

    /// The parameters of an overload that this implementation has elsewhere, and `""` if it needs more than there are.
    pub fn misplaces(&self, overload: &Self) -> Vec<String> {
        let place_of = |name: &str| self.positional.iter().position(|it| !name.is_empty() && it.name == name);
        let elsewhere = overload
            .positional
            .iter()
            .enumerate()
            .filter(|(place, it)| place_of(&it.name).is_some_and(|own| own != *place));
        let is_short = self.required() > overload.positional.len() && !overload.positional.iter().any(|it| it.is_rest);
        elsewhere.map(|(_, it)| it.name.clone()).chain(is_short.then(String::new)).collect()
    }

    pub fn accepts(&self, call: &Call) -> bool {
        let has_rest = self.positional.last().is_some_and(|it| it.is_rest);
        let mut unfilled = self.positional.iter().skip(call.positional).chain(&self.keyword_only);
        let is_open = |keyword: &&str| unfilled.clone().any(|it| it.name == *keyword);
        (has_rest || call.positional <= self.positional.len())
            && (self.takes_any_keyword || call.keywords.iter().all(is_open))
            && (call.has_spread || unfilled.all(|it| it.is_optional || call.keywords.contains(&&*it.name)))
            && (self.has_keywords || call.has_spread || call.positional >= self.required())
    }
}

#[derive(Clone)]
pub struct SignatureChange {
    pub old: Signature,
    pub new: Signature,
}

impl SignatureChange {
    /// The first position whose argument would now go to another parameter, or to one of another type.
    fn first_shift(&self) -> Option<usize> {
        let (old, new) = (&self.old, &self.new);
        let is_same = |was: &Parameter, now: &Parameter| {
            let is_renamed = !new.has(&was.name) && !old.has(&now.name);
            (was.name == now.name || is_renamed) && now.takes_all_of(was)
        };
        old.positional.iter().zip(&new.positional).position(|(was, now)| !is_same(was, now))
    }

    /// Whether the function no longer fits everywhere that it did, as a value.
    pub fn breaks_values(&self) -> bool {
        let (old, new) = (&self.old, &self.new);
        let is_new_duty = |it: &Parameter| !it.is_optional && !old.keyword_only.contains(it);
        new.required() > old.required()
            || new.positional.len() < old.positional.len()
            || self.first_shift().is_some()
            || new.keyword_only.iter().any(is_new_duty)
            || new.is_generator != old.is_generator
    }

    pub fn may_break_calls(&self) -> bool {
        let (old, new) = (&self.old, &self.new);
        let loses_keyword = old.takes_any_keyword && !new.takes_any_keyword || old.all().any(|it| !new.has(&it.name));
        self.breaks_values() || old.is_async != new.is_async || old.has_keywords && loses_keyword
    }

    /// The first position that had no parameter, and has one now.
    pub fn first_added(&self) -> Option<usize> {
        Some(self.old.positional.len()).filter(|&count| count < self.new.positional.len())
    }

    /// A call that the same edit wrote was written for the new parameters, and only has to fit them.
    pub fn breaks(&self, call: &Call, is_new: bool) -> bool {
        let (old, new) = (&self.old, &self.new);
        let shift = self.first_shift().or(self.first_added());
        let means_another_thing = shift.is_some_and(|position| position < call.positional)
            || call.has_spread && self.breaks_values()
            || old.is_generator != new.is_generator;
        let awaits_wrongly = old.is_async != new.is_async && call.is_awaited != new.is_async;
        !new.accepts(call) || !is_new && (means_another_thing || awaits_wrongly)
    }

    /// What a warning says of the function.
    pub fn describe(&self, address: &str) -> String {
        match (self.old.is_async != self.new.is_async, self.new.is_async) {
            (true, true) => format!("`{address}` is now async"),
            (true, false) => format!("`{address}` is no longer async"),
            _ if self.old.is_generator != self.new.is_generator => format!("What `{address}` returns changed"),
            _ => format!("The parameters of `{address}` changed"),
        }
    }
}

impl<'a> Call<'a> {
    /// The call whose arguments follow the name that ends at `end`, with its code.
    pub fn after(document: &'a Document, start: usize, end: usize) -> Option<(Self, &'a str)> {
        let text = &*document.text;
        let open = document.node_at(&(end..end + 1)).ok().filter(|node| document.source(*node) == "(")?;
        let list = open.parent()?.byte_range();
        let tokens = document.tokens(&(end..list.end)).filter(Token::is_code).skip(1);
        let inside = tokens.take_while(|token| token.depth > 0).collect_vec();
        let lead = document.part(&(text::Text::line_start(text, start)..start));
        let mut call = Self { is_awaited: lead.contains("await "), ..Self::default() };
        for argument in inside.split(|token| token.depth == 1 && token.text(text) == ",") {
            match argument {
                [] => {}
                [first, ..] if ["*", "**", "..."].contains(&first.text(text)) => call.has_spread = true,
                [.., last] if last.text(text) == "..." => call.has_spread = true,
                [name, mark, ..] if name.kind == TokenKind::Word && ["=", ":"].contains(&mark.text(text)) => {
                    call.keywords.push(name.text(text));
                }
                _ => call.positional += 1,
            }
        }
        Some((call, document.part(&(start..list.end))))
    }
}
