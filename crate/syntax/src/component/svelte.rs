//! What Svelte's markup does with names.

use text::{Span, Text};

use super::markup::{Attribute, Item, Tag};
use super::template::Spelling;
use super::translation::{Part, Translation, is_name};
use super::{Component, braces};

/// The open elements and blocks, each with the depth of scopes around it. A block has no name.
type Open<'t> = Vec<(&'t str, usize)>;

pub fn translate(component: &Component, out: &mut Translation) {
    let (text, mut open) = (out.text, Open::new());
    for item in &component.items {
        match item {
            Item::Open(tag) => {
                let depth = out.depth();
                element(out, tag);
                if tag.is_empty { out.close_to(depth) } else { open.push((tag.name(text), depth)) }
            }
            Item::Close(name) => {
                close(out, &mut open, text.part(name.clone()));
                tag_name(out, name);
            }
            Item::Interpolation(span) => interpolation(out, &mut open, span),
            Item::Block(tag, content) if tag.name(text) == "template" => out.template.unread.push(content.clone()),
            Item::Block(tag, _) => {
                let generics = tag.attribute(text, "generics").and_then(|it| it.value.clone());
                generics.into_iter().for_each(|it| out.type_parameters(it));
            }
            Item::Unread(span) => out.template.unread.push(span.clone()),
        }
    }
}

fn close(out: &mut Translation, open: &mut Open, name: &str) {
    let position = open.iter().rposition(|(known, _)| *known == name);
    if let Some((_, depth)) = position.and_then(|position| open.drain(position..).next()) {
        out.close_to(depth);
    }
}

/// The first word of the span, with any sign before it, and the rest.
fn keyword<'t>(text: &'t str, span: &Span) -> (&'t str, Span) {
    let start = text.skip_space(span.start).min(span.end);
    let source = text.part(start..span.end);
    let sign = usize::from(source.starts_with(['#', ':', '/', '@']));
    let length = source.len() - source.after(sign).trim_start_matches(crate::is_word_character).len();
    (source.before(length), start + length..span.end)
}

fn interpolation(out: &mut Translation, open: &mut Open, span: &Span) {
    let (word, rest) = keyword(out.text, span);
    if word.starts_with([':', '/'])
        && matches!(word.after(1), "else" | "then" | "catch" | "if" | "each" | "await" | "key" | "snippet")
    {
        close(out, open, "");
    }
    if word.starts_with(['#', ':']) {
        open.push(("", out.depth()));
    }
    match word {
        "/if" | "/each" | "/await" | "/key" | "/snippet" if out.source(&rest).trim().is_empty() => {}
        "#if" | "#key" | ":else" => {
            out.expression(if word == ":else" { keyword(out.text, &rest).1 } else { rest });
            out.open_block();
        }
        "#each" => each(out, rest),
        "#await" => {
            let result = ["then", "catch"]
                .into_iter()
                .find_map(|it| Some((*braces::outermost(out.text, &rest, it).first()?, it)));
            out.expression(rest.start..result.map_or(rest.end, |(at, _)| at));
            out.open_function(result.map_or(rest.end, |(at, word)| at + word.len())..rest.end);
        }
        ":then" | ":catch" => out.open_function(rest),
        "#snippet" => {
            out.open_scope(rest.clone(), &[Part::Own("async function "), Part::Copy(rest), Part::Own("{")], "}")
        }
        "@const" => out.framed(rest, &[("const ", "\n;")]),
        "const" | "let" => out.framed(span.clone(), &[("", "\n;")]),
        _ if word.starts_with('@') => out.expression(rest),
        _ => out.expression(span.clone()),
    }
}

/// `list as item, index (key)`, of which only the list is required.
fn each(out: &mut Translation, header: Span) {
    let text = out.text;
    let Some(&word) = braces::outermost(text, &header, "as").last() else {
        let comma = braces::outermost(text, &header, ",").first().copied();
        let index = comma.map_or(header.end, |at| at + 1)..header.end;
        return out.open_loop(header.clone(), header.start..comma.unwrap_or(header.end), index);
    };
    let names = word + "as".len()..header.end;
    let key = braces::outermost(text, &names, "(").first().copied().unwrap_or(header.end);
    out.open_loop(header.start..key, header.start..word, names.start..key);
    out.expression(key..header.end);
}

fn is_component(tag: &str) -> bool {
    tag.starts_with(char::is_uppercase) || tag.contains('.')
}

fn tag_name(out: &mut Translation, span: &Span) {
    match out.source(span) {
        tag if tag.contains('.') => out.expression(span.clone()),
        tag if is_component(tag) => out.name(tag, span.clone(), Spelling::SvelteTag),
        _ => {}
    }
}

fn element(out: &mut Translation, tag: &Tag) {
    let (text, name) = (out.text, tag.name(out.text));
    let is_let = |it: &&Attribute| text.part(it.name.clone()).starts_with("let:");
    let declare = |out: &mut Translation| {
        for it in tag.attributes.iter().filter(is_let) {
            out.open_function(it.expressions.first().cloned().unwrap_or(it.name.start + "let:".len()..it.name.end));
        }
    };
    // What fills a slot sees its own `let:`. A component gives those names only to its children.
    let sees_own = !is_component(name) || tag.attribute(text, "slot").is_some();
    let takes_props = is_component(name) || name.starts_with("svelte:");
    tag_name(out, &tag.name);
    if sees_own {
        declare(out);
    }
    tag.attributes.iter().filter(|it| !is_let(it)).for_each(|it| attribute(out, it, takes_props));
    if !sees_own {
        declare(out);
    }
    if !tag.is_empty {
        out.open_block();
    }
}

fn attribute(out: &mut Translation, attribute: &Attribute, is_prop: bool) {
    let (source, end) = (out.source(&attribute.name), attribute.name.end);
    if let Some(inside) = attribute.expressions.first().filter(|_| source.is_empty()) {
        return nameless_attribute(out, attribute.name.start, inside, is_prop);
    }
    let (kind, rest) = source.split_once(':').unwrap_or(("", source));
    let argument = end - rest.len()..end - rest.len() + rest.find('|').unwrap_or(rest.len());
    out.template.keys.extend(is_prop.then(|| argument.clone()));
    match kind {
        "use" | "transition" | "in" | "out" | "animate" => out.expression(argument),
        "bind" | "class" | "style" if attribute.value.is_none() => {
            let spelling = Spelling::Shorthand { span: end..end, before: "={".to_owned(), after: "}" };
            out.name(out.source(&argument), argument, spelling);
        }
        _ => {}
    }
    for span in attribute.expressions.iter().cloned() {
        if kind == "bind" && !out.source(&span).contains(',') { out.target(span) } else { out.expression(span) }
    }
}

/// `{name}`, `{...rest}` or `{@attach action}`, whose brace is at `start`.
fn nameless_attribute(out: &mut Translation, start: usize, inside: &Span, is_prop: bool) {
    let code = out.text.trim_span(inside.clone());
    match out.source(&code) {
        name if is_name(name) => {
            let spelling =
                Spelling::Shorthand { span: start..inside.end + 1, before: format!("{name}={{"), after: "}" };
            out.template.keys.extend(is_prop.then(|| code.clone()));
            out.name(name, code, spelling);
        }
        source if source.starts_with('@') => out.expression(keyword(out.text, &code).1),
        _ => out.framed(code, &[("({", "\n});")]),
    }
}
