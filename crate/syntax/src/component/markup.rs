//! A component's tags, blocks and interpolations, in source order.

use text::{Span, Text};

use super::{Framework, braces, names};
use crate::Problem;

#[derive(Clone)]
pub struct Attribute {
    /// Empty for Svelte's `{name}` and `{...rest}`.
    pub name: Span,
    /// Without its quotes.
    pub value: Option<Span>,
    /// What stands in Svelte's braces.
    pub expressions: Vec<Span>,
}

#[derive(Clone)]
pub struct Tag {
    pub span: Span,
    pub name: Span,
    pub attributes: Vec<Attribute>,
    /// Whether it has no closing tag.
    pub is_empty: bool,
}

pub enum Item {
    Open(Tag),
    /// With the name in the tag.
    Close(Span),
    /// The inside of `{{ }}` or `{ }`.
    Interpolation(Span),
    /// A script, a style or another block of the file that is no HTML, with its content.
    Block(Tag, Span),
    /// From something that is never closed up to the next script.
    Unread(Span),
}

fn run_end(text: &str, start: usize, ends: impl Fn(char) -> bool) -> usize {
    text.after(start).find(|it: char| it.is_whitespace() || ends(it)).map_or(text.len(), |length| start + length)
}

impl Tag {
    /// None if it is never closed.
    pub fn read(framework: Framework, text: &str, start: usize) -> Option<Self> {
        let name = start + 1..run_end(text, start + 1, |it| matches!(it, '/' | '>'));
        let has_braces = framework == Framework::Svelte && !matches!(text.part(name.clone()), "script" | "style");
        let (mut at, mut attributes) = (name.end, Vec::new());
        loop {
            at = text.skip_space(at);
            match text.after(at).as_bytes() {
                [] => return None,
                [b'>', ..] | [b'/', b'>', ..] => break,
                [b'/', b'/', ..] if has_braces => at = text.next_line_start(at),
                [b'/', b'*', ..] if has_braces => at += text.after(at + 2).find("*/")? + 4,
                [b'/' | b'=', ..] => at += 1,
                _ => attributes.push(Attribute::read(text, &mut at, has_braces)?),
            }
        }
        let closes_itself = text.after(at).starts_with('/');
        let is_empty = closes_itself || names::is_void(text.part(name.clone()));
        Some(Self { span: start..at + 1 + usize::from(closes_itself), name, attributes, is_empty })
    }

    pub fn name<'t>(&self, text: &'t str) -> &'t str {
        text.part(self.name.clone())
    }

    pub fn attribute(&self, text: &str, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|it| text.part(it.name.clone()) == name)
    }

    /// Empty for an attribute that has none.
    pub fn value<'t>(&self, text: &'t str, name: &str) -> Option<&'t str> {
        Some(text.part(self.attribute(text, name)?.value.clone().unwrap_or_default()))
    }
}

impl Attribute {
    /// Moves `at` past it.
    fn read(text: &str, at: &mut usize, has_braces: bool) -> Option<Self> {
        if has_braces && text.after(*at).starts_with('{') {
            let (name, inside) = (*at..*at, braces::inside(text, *at)?);
            *at = inside.end + 1;
            return Some(Self { name, value: None, expressions: vec![inside] });
        }
        let name = *at..run_end(text, *at, |it| matches!(it, '=' | '/' | '>'));
        let (sign, mut expressions) = (text.skip_space(name.end), Vec::new());
        if !text.after(sign).starts_with('=') {
            *at = name.end;
            return Some(Self { name, value: None, expressions });
        }
        let first = text.skip_space(sign + 1);
        let quote = text.after(first).bytes().next().filter(|it| matches!(it, b'"' | b'\''));
        let start = first + usize::from(quote.is_some());
        let mut end = start;
        loop {
            match text.as_bytes().get(end..)? {
                [b'{', ..] if has_braces => {
                    let inside = braces::inside(text, end)?;
                    end = inside.end;
                    expressions.push(inside);
                }
                [byte, ..] if Some(*byte) == quote => break,
                [b'>' | b' ' | b'\t' | b'\r' | b'\n', ..] | [b'/', b'>', ..] if quote.is_none() => break,
                _ => {}
            }
            end += 1;
        }
        *at = end + usize::from(quote.is_some());
        Some(Self { name, value: Some(start..end), expressions })
    }
}

struct Reader<'t> {
    framework: Framework,
    text: &'t str,
    items: Vec<Item>,
    faults: Vec<Problem>,
    /// How many elements of the name that opened at the top level are open, and that name.
    outer: Option<(usize, &'t str)>,
}

/// With the faults that bear on where the scripts are.
pub fn read(framework: Framework, text: &str) -> (Vec<Item>, Vec<Problem>) {
    let mut reader = Reader { framework, text, items: Vec::new(), faults: Vec::new(), outer: None };
    let mut done = 0;
    while let Some(start) = text.after(done).find(['<', '{']).map(|length| done + length) {
        done = reader.item(start).unwrap_or_else(|| reader.skip_to_script(start));
    }
    (reader.items, reader.faults)
}

impl Reader<'_> {
    /// Reads what begins at the offset, and gives its end. None if it has none.
    fn item(&mut self, start: usize) -> Option<usize> {
        let (text, is_vue) = (self.text, self.framework == Framework::Vue);
        match text.after(start).as_bytes() {
            [b'<', b'!', b'-', b'-', ..] => Some(start + text.after(start).find("-->")? + 3),
            [b'<', b'/', letter, ..] if letter.is_ascii_alphabetic() || !letter.is_ascii() => Some(self.close(start)),
            [b'<', letter, ..] if letter.is_ascii_alphabetic() || !letter.is_ascii() => self.open(start),
            [b'{', b'{', ..] if is_vue && self.outer.is_some() => {
                let end = start + text.after(start).find("}}")?;
                self.items.push(Item::Interpolation(start + 2..end));
                Some(end + 2)
            }
            [b'{', ..] if !is_vue => {
                let inside = braces::inside(text, start)?;
                self.items.push(Item::Interpolation(inside.clone()));
                Some(inside.end + 1)
            }
            _ => Some(start + 1),
        }
    }

    /// Broken markup must not hide a script below it.
    fn skip_to_script(&mut self, start: usize) -> usize {
        let text = self.text;
        let end = text.after(start).find("\n<script").map_or(text.len(), |length| start + length);
        if text.after(start).starts_with("<script") {
            self.faults.push(Problem::new(start, "The <script> is not closed"));
        }
        self.items.push(Item::Unread(start..end));
        self.outer = None;
        end
    }

    fn close(&mut self, start: usize) -> usize {
        let span = start + 2..run_end(self.text, start + 2, |it| it == '>');
        let name = self.text.part(span.clone());
        if name == "script" {
            self.faults
                .push(Problem::new(start, "This </script> closes nothing. In a script, write it as <\\/script>"));
        }
        self.outer = self.outer.map(|(count, outer)| (count - usize::from(outer == name), outer)).filter(|it| it.0 > 0);
        self.items.push(Item::Close(span.clone()));
        span.end
    }

    fn open(&mut self, start: usize) -> Option<usize> {
        let text = self.text;
        let tag = Tag::read(self.framework, text, start)?;
        let (name, end) = (tag.name(text), tag.span.end);
        let is_html = name == "template" && matches!(tag.value(text, "lang"), None | Some("" | "html"));
        let is_foreign = match self.framework {
            Framework::Vue => self.outer.is_none() && !is_html,
            Framework::Svelte => name == "template" && !is_html,
        };
        if !tag.is_empty && (is_foreign || matches!(name, "script" | "style")) {
            let (content_end, block_end) = closing_tag(text, end, name)?;
            // A script inside an element is the page's, unless that element is never closed.
            let is_nested = self.outer.is_some_and(|(_, outer)| {
                !text.before(start).ends_with('\n') || closing_tag(text, block_end, outer).is_some()
            });
            self.items.push(match is_nested {
                true => Item::Open(Tag { is_empty: true, ..tag }),
                false => Item::Block(tag, end..content_end),
            });
            return Some(block_end);
        }
        if !tag.is_empty {
            let (count, outer) = self.outer.unwrap_or((0, name));
            self.outer = Some((count + usize::from(outer == name), outer));
        }
        self.items.push(Item::Open(tag));
        Some(end)
    }
}

/// Where the next closing tag of this name begins and ends.
fn closing_tag(text: &str, from: usize, name: &str) -> Option<(usize, usize)> {
    text.after(from).match_indices("</").find_map(|(at, _)| {
        let rest = text.after(from + at + 2).strip_prefix(name)?.trim_start().strip_prefix('>')?;
        Some((from + at, text.len() - rest.len()))
    })
}
