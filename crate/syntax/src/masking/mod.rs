//! Masks for what a grammar misreads, by the spec's `[syntax.masks]`: macros, above all.
//!
//! The rules are regular expressions over a sketch of the text. It has the text's length, with comments blanked, strings
//! emptied, and each word written in the letter of its class, so that `API int f(x)` reads `MMM TTT n(n)`.

mod directives;

use std::cell::RefCell;

use regex::bytes::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;
use text::{Result, Span, Text, touches};

use crate::spec::MaskSpec;
use crate::{Language, Mask, Parse};

/// The fill of code that the tree is to leave out. It is sound, unlike a piece that `recovery` blanks.
pub const HIDDEN: u8 = b'\t';
/// Mending one error can bring the next to light, and each round costs a parse.
const MOST_ROUNDS: usize = 3;

thread_local! {
    static COMPILED: RefCell<FxHashMap<&'static str, &'static Rules>> = RefCell::default();
}

pub(crate) struct Rules {
    inert: Option<Regex>,
    classes: Vec<(u8, Regex)>,
    always: Vec<Regex>,
    on_error: Vec<Regex>,
}

impl Rules {
    pub(crate) fn compile(spec: &MaskSpec) -> std::result::Result<Self, regex::Error> {
        let compile = |source: &String| {
            let expand = |source: String, (name, term): &(String, String)| {
                source.replace(&format!("{{{name}}}"), &format!("(?:{term})"))
            };
            RegexBuilder::new(&spec.terms.iter().rev().fold(source.clone(), expand)).unicode(false).build()
        };
        let all = |sources: &[String]| sources.iter().map(compile).collect::<std::result::Result<_, _>>();
        let class = |(letter, words): &(char, String)| Ok((*letter as u8, compile(&format!("^(?:{words})$"))?));
        Ok(Self {
            inert: spec.inert.as_ref().map(compile).transpose()?,
            classes: spec.classes.iter().map(class).collect::<std::result::Result<_, _>>()?,
            always: all(&spec.always)?,
            on_error: all(&spec.on_error)?,
        })
    }

    /// The specs are part of the build, and a test compiles each of them.
    fn of(language: &Language) -> Option<&'static Self> {
        let spec = language.spec.syntax.masks.as_ref()?;
        COMPILED.with_borrow_mut(|compiled| {
            if !compiled.contains_key(language.id) {
                compiled.insert(language.id, Box::leak(Box::new(Self::compile(spec).ok()?)));
            }
            compiled.get(language.id).copied()
        })
    }
}

struct Sketch {
    bytes: Vec<u8>,
    masks: Vec<Mask>,
}

impl Sketch {
    fn part(&self, span: Span) -> &[u8] {
        self.bytes.get(span).unwrap_or_default()
    }

    fn fill(&mut self, span: Span, byte: u8) {
        self.bytes.get_mut(span).unwrap_or_default().fill(byte);
    }

    fn mask(&mut self, span: Span, fill: u8) {
        self.fill(
            span.clone(),
            if fill == b'_' {
                b'n'
            } else if fill == HIDDEN {
                b' '
            } else {
                fill
            },
        );
        self.masks.push(Mask { span, fill });
    }

    /// Returns the comments.
    fn blank_inert(&mut self, inert: &Regex, text: &str) -> Vec<Span> {
        let mut comments = Vec::new();
        for found in inert.find_iter(text.as_bytes()) {
            let is_string = found.as_bytes().iter().take(4).take_while(|it| **it != b'/').any(|it| b"\"'".contains(it));
            self.fill(found.range(), if is_string { b'"' } else { b' ' });
            comments.extend((!is_string).then(|| found.range()));
        }
        comments
    }

    /// A word that the file defines as a macro has the last class, unless it has an earlier one.
    fn classify_words(&mut self, classes: &[(u8, Regex)], macros: &[&str]) {
        let own = |word: &[u8]| classes.iter().find(|(_, words)| words.is_match(word)).map(|(letter, _)| *letter);
        let of_macro = |word: &[u8]| own(word).or(classes.last().map(|(letter, _)| *letter));
        let mut known: FxHashMap<Vec<u8>, Option<u8>> =
            macros.iter().map(|name| (name.as_bytes().to_vec(), of_macro(name.as_bytes()))).collect();
        let is_word = |byte: &u8| text::is_word_byte(*byte);
        for word in self.bytes.split_mut(|byte| !is_word(byte)).filter(|word| !word.is_empty()) {
            let letter = match known.get(&*word) {
                Some(letter) => *letter,
                None => *known.entry(word.to_vec()).or_insert(own(word)),
            };
            word.fill(letter.unwrap_or(b'n'));
        }
    }

    /// A group called `hide…` is hidden, one called `name…` is shown as one name, and `break` as a line break.
    fn apply(&mut self, rule: &Regex, is_wanted: impl Fn(&Span) -> bool) {
        let mut from = 0;
        while let Some(found) = rule.captures_at(&self.bytes, from) {
            let fill = |name: &str| match name {
                "break" => b'\n',
                _ if name.starts_with("hide") => HIDDEN,
                _ => b'_',
            };
            let group = |name: &str| Some((found.name(name)?.range(), fill(name)));
            let groups: Vec<(Span, u8)> = rule.capture_names().flatten().filter_map(group).collect();
            let whole = found.get_match().range();
            // What follows the groups may begin the next match.
            let Some(end) = groups.iter().map(|(span, _)| span.end).max().filter(|&end| end > from) else { return };
            from = end;
            if is_wanted(&whole) {
                groups.into_iter().for_each(|(span, fill)| self.mask(span, fill));
            }
        }
    }

    /// In order, and with none inside another.
    fn masks(&self) -> Vec<Mask> {
        let mut masks = self.masks.clone();
        masks.sort_by_key(|mask| (mask.span.start, std::cmp::Reverse(mask.span.end)));
        masks.dedup_by(|inner, outer| inner.span.end <= outer.span.end);
        masks
    }
}

/// The tree that `parse_with` gives for the masks that the text needs.
pub(crate) fn parse(
    language: &Language,
    text: &str,
    parse_with: impl FnOnce(Vec<Mask>) -> Result<Parse>,
) -> Result<Parse> {
    let Some((rules, spec)) = Rules::of(language).zip(language.spec.syntax.masks.as_ref()) else {
        return parse_with(Vec::new());
    };
    let mut sketch = Sketch { bytes: text.as_bytes().to_vec(), masks: Vec::new() };
    let comments = rules.inert.as_ref().map(|inert| sketch.blank_inert(inert, text)).unwrap_or_default();
    let directives = spec.directives.as_ref().map(|spec| directives::read(spec, text, &comments, &mut sketch));
    let directives = directives.unwrap_or_default();
    if !rules.classes.is_empty() {
        sketch.classify_words(&rules.classes, &directives.iter().filter_map(|it| it.defines).collect::<Vec<_>>());
    }
    rules.always.iter().for_each(|rule| sketch.apply(rule, |_| true));
    directives::flatten(&directives, &mut sketch);
    let mut parse = parse_with(sketch.masks())?;
    for _ in 0..MOST_ROUNDS {
        let errors = crate::error_spans(parse.tree.root_node());
        let lines: Vec<Span> = errors.iter().map(|it| text.line_start(it.start)..text.line_end(it.end)).collect();
        let is_at_error = |span: &Span| {
            lines.get(lines.partition_point(|it| it.end < span.start)).is_some_and(|it| touches(it, span))
        };
        let known = sketch.masks.len();
        rules.on_error.iter().filter(|_| !lines.is_empty()).for_each(|rule| sketch.apply(rule, is_at_error));
        if sketch.masks.len() == known {
            break;
        }
        parse = Parse::masked(language, text, sketch.masks())?;
    }
    Ok(parse)
}

#[cfg(test)]
mod tests;
