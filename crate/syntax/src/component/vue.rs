//! What a Vue template does with names.

use std::sync::LazyLock;

use regex::Regex;
use text::{Span, Text};

use super::markup::{Attribute, Item, Tag};
use super::names::{camelized, capitalized, is_element};
use super::template::Spelling;
use super::translation::{Translation, is_name};
use super::{Component, braces};

const BUILT_IN_DIRECTIVES: [&str; 16] = [
    "bind", "cloak", "else", "else-if", "for", "html", "if", "is", "memo", "model", "on", "once", "pre", "show",
    "slot", "text",
];

static LOOP_KEYWORD: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"\s(?:in|of)\s").ok());

/// `v-name:argument.modifiers="value"`, or one of its short forms.
struct Directive<'t> {
    name: &'t str,
    argument: Span,
    attribute: &'t Attribute,
}

impl<'t> Directive<'t> {
    fn of(text: &'t str, attribute: &'t Attribute) -> Option<Self> {
        let (source, Span { start, end }) = (text.part(attribute.name.clone()), attribute.name.clone());
        let (name, from) = match source.bytes().next()? {
            b':' | b'.' => ("bind", start + 1),
            b'@' => ("on", start + 1),
            b'#' => ("slot", start + 1),
            _ => {
                let name = source.strip_prefix("v-")?.split([':', '.']).next()?;
                let name_end = start + 2 + name.len();
                (name, if text.after(name_end).starts_with(':') { name_end + 1 } else { end })
            }
        };
        let rest = text.part(from..end);
        let length = if rest.starts_with('[') { rest.rfind(']').map(|at| at + 1) } else { rest.find('.') };
        Some(Self { name, argument: from..length.map_or(end, |length| from + length), attribute })
    }
}

pub fn translate(component: &Component, out: &mut Translation) {
    // The open elements, each with the depth of scopes around it; and how many were open around a `v-pre`.
    let (text, mut open, mut verbatim) = (out.text, Vec::<(&str, usize)>::new(), None);
    for item in &component.items {
        match item {
            Item::Open(tag) => {
                let depth = out.depth();
                verbatim = verbatim.or(tag.attribute(text, "v-pre").map(|_| open.len()));
                if verbatim.is_none() {
                    element(out, tag);
                }
                out.template.is_elsewhere |=
                    open.is_empty() && tag.name(text) == "template" && tag.value(text, "src").is_some();
                if tag.is_empty { out.close_to(depth) } else { open.push((tag.name(text), depth)) }
            }
            Item::Close(name) => {
                if verbatim.is_none() {
                    tag_name(out, name);
                }
                let position = open.iter().rposition(|(known, _)| *known == out.source(name));
                if let Some((_, depth)) = position.and_then(|position| open.drain(position..).next()) {
                    out.close_to(depth);
                }
            }
            Item::Interpolation(span) if verbatim.is_none() => out.expression(span.clone()),
            Item::Interpolation(_) => {}
            Item::Block(tag, content) => block(out, tag, content),
            Item::Unread(span) => out.template.unread.push(span.clone()),
        }
        verbatim = verbatim.filter(|&around| open.len() > around);
    }
}

fn block(out: &mut Translation, tag: &Tag, content: &Span) {
    let text = out.text;
    match tag.name(text) {
        "template" => {
            out.template.unread.push(content.clone());
            out.template.is_elsewhere |= tag.value(text, "src").is_some();
        }
        "script" => tag
            .attribute(text, "generic")
            .and_then(|it| it.value.clone())
            .into_iter()
            .for_each(|it| out.type_parameters(it)),
        "style" => style(out, content),
        _ => {}
    }
}

/// `v-bind(color)` and `v-bind("theme.color")`.
fn style(out: &mut Translation, content: &Span) {
    let (text, mut done) = (out.text.before(content.end), content.start);
    while let Some(at) = text.after(done).find(['/', 'v']).map(|length| done + length) {
        let rest = text.after(at);
        done = at + 1;
        if rest.starts_with("/*") {
            done = rest.find("*/").map_or(text.len(), |length| at + length + 1);
        } else if let Some(call) = rest.strip_prefix("v-bind").and_then(|it| it.trim_start().strip_prefix('(')) {
            let start = text.len() - call.len();
            let within = start..text.after(start).find([';', '}']).map_or(text.len(), |length| start + length);
            let end = braces::outermost(text, &(start..text.line_end(within.end)), ")").first().copied();
            done = end.unwrap_or(within.end);
            let value = text.trim_span(start..done);
            let quotes = usize::from(out.source(&value).starts_with(['"', '\'']));
            out.expression(value.start + quotes..value.end - quotes);
        }
    }
}

fn element(out: &mut Translation, tag: &Tag) {
    let text = out.text;
    let mut directives: Vec<Directive> = tag.attributes.iter().filter_map(|it| Directive::of(text, it)).collect();
    // A condition does not see the names of its element's loop, and only the children see those of its slot.
    directives.sort_by_key(|directive| match directive.name {
        "if" | "else-if" => 0,
        "for" => 1,
        "slot" => 3,
        _ => 2,
    });
    tag_name(out, &tag.name);
    directives.iter().for_each(|it| directive(out, it));
    if !is_element(tag.name(text)) || matches!(tag.name(text), "component" | "slot") {
        let key = |it: &Attribute| Directive::of(text, it).map_or(it.name.clone(), |directive| directive.argument);
        out.template.keys.extend(tag.attributes.iter().map(key));
    }
    if let Some(value) = tag.attribute(text, "ref").and_then(|it| it.value.clone()) {
        template_ref(out, value);
    }
    // Vue 2 gives a slot's names so.
    if let Some(value) = tag.attribute(text, "slot-scope").and_then(|it| it.value.clone()) {
        out.open_function(value);
    }
}

/// `ref="x"` fills the binding `x`, unless the script asks for the element by that string.
fn template_ref(out: &mut Translation, value: Span) {
    let name = out.source(&value);
    if out.template.asks_for_refs && out.template.strings.contains(name) {
        return;
    }
    match out.template.reads_refs {
        true => out.template.unread.push(value),
        false if is_name(name) => out.top_level_name(name, value, Spelling::Plain),
        false => {}
    }
}

fn tag_name(out: &mut Translation, span: &Span) {
    let tag = out.source(span);
    if let Some((object, _)) = tag.split_once('.').filter(|(object, _)| is_name(object)) {
        out.template.keys.push(span.start + object.len() + 1..span.end);
        return match out.bindings.contains_key(object) {
            true => out.expression(span.clone()),
            false => out.top_level_name(&capitalized(object), span.start..span.start + object.len(), Spelling::VueTag),
        };
    }
    let (camel, pascal) = (camelized(tag), capitalized(&camelized(tag)));
    if !is_element(tag) && is_name(&camel) {
        // An import wins over a variable whose name differs only in its first letter.
        let is_meant =
            out.bindings.get(&camel).is_some_and(|&is_import| is_import || out.bindings.get(&pascal) != Some(&true));
        out.top_level_name(if is_meant { &camel } else { &pascal }, span.clone(), Spelling::VueTag);
    }
}

fn directive(out: &mut Translation, Directive { name, argument, attribute }: &Directive) {
    let is_dynamic = out.source(argument).starts_with('[');
    if is_dynamic {
        out.expression(argument.start + 1..argument.end - 1);
    }
    if !BUILT_IN_DIRECTIVES.contains(name) {
        let span = attribute.name.start..attribute.name.start + 2 + name.len();
        let (camel, pascal) = (camelized(out.source(&span)), capitalized(&camelized(out.source(&span))));
        let is_pascal = out.bindings.contains_key(&pascal) && !out.bindings.contains_key(&camel);
        out.top_level_name(if is_pascal { &pascal } else { &camel }, span, Spelling::Directive);
    }
    match (*name, attribute.value.clone()) {
        ("for", Some(value)) => open_loop(out, value),
        ("slot", Some(value)) => out.open_function(value),
        ("model", Some(value)) => out.target(value),
        ("on", Some(value)) => out.framed(value, &[("(", "\n);"), ("(async () => {", "\n});")]),
        (_, Some(value)) => out.expression(value),
        ("bind", None) if !is_dynamic && !argument.is_empty() => {
            let end = attribute.name.end;
            let spelling = Spelling::Shorthand { span: end..end, before: "=\"".to_owned(), after: "\"" };
            out.name(&camelized(out.source(argument)), argument.clone(), spelling);
        }
        _ => {}
    }
}

fn open_loop(out: &mut Translation, value: Span) {
    let Some(keyword) = LOOP_KEYWORD.as_ref().and_then(|it| it.find(out.source(&value))) else {
        return out.template.unread.push(value);
    };
    let aliases = out.text.trim_span(value.start..value.start + keyword.start());
    let brackets = usize::from(out.source(&aliases).starts_with('('));
    let list = value.start + keyword.end()..value.end;
    out.open_loop(value, list, aliases.start + brackets..aliases.end - brackets);
}
