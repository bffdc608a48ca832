//! A template as JavaScript with the same scopes, and the way from each part of that back to the file.

use oxc_allocator::Allocator;
use rustc_hash::FxHashMap;
use text::{Span, Text};

use super::template::{Spelling, Template};
use crate::javascript::checker;
use crate::{is_word_character, limits};

/// Deeper scopes could exhaust the parser's stack, so what is in them is left unread.
const MAX_SCOPES: usize = 100;

/// Text of our own, or a part of the file.
#[derive(Clone)]
pub enum Part {
    Own(&'static str),
    Copy(Span),
}

/// The scripts' top-level names, each with whether it is imported.
pub type Bindings = FxHashMap<String, bool>;

pub struct Translation<'t> {
    pub text: &'t str,
    pub bindings: &'t Bindings,
    pub template: Template,
    script_path: &'static str,
    pub code: String,
    /// Each span of `code` that stands for a span of the file, in order.
    pub origins: Vec<(Span, Span)>,
    /// What closes each open scope. None for one that could not be read, in which no name has a sure meaning.
    scopes: Vec<Option<&'static str>>,
    /// The names that mean a top-level binding, whatever scope they stand in.
    top_level: Vec<(String, Span, Spelling)>,
}

impl<'t> Translation<'t> {
    /// It goes on after the code of the scripts, as a function that nothing calls.
    pub fn new(text: &'t str, bindings: &'t Bindings, script_path: &'static str, scripts: &str) -> Self {
        let code = format!("{scripts}\nvoid async function () {{");
        let (template, origins, scopes, top_level) = Default::default();
        Self { text, bindings, template, script_path, code, origins, scopes, top_level }
    }

    pub fn source(&self, span: &Span) -> &'t str {
        self.text.part(span.clone())
    }

    fn is_readable(&self) -> bool {
        self.scopes.last().is_none_or(Option::is_some)
    }

    /// Writes the parts if they parse, with `closer` after them.
    pub fn attempt(&mut self, parts: &[Part], closer: &str) -> bool {
        let text = self.text;
        let source = |part: &Part| match part {
            Part::Own(own) => *own,
            Part::Copy(span) => text.part(span.clone()),
        };
        let alone = format!("(async function () {{{}{closer}}});", parts.iter().map(source).collect::<String>());
        if !self.is_readable() || limits::looks_deep(&alone) {
            return false;
        }
        let allocator = Allocator::default();
        let parsed = checker::parse(&allocator, &alone, checker::source_type(self.script_path));
        if parsed.fatal_error || parsed.diagnostics.errors().next().is_some() {
            return false;
        }
        for part in parts {
            match part {
                Part::Own(own) => self.code.push_str(own),
                Part::Copy(span) => self.write(source(part), span.clone()),
            }
        }
        true
    }

    fn write(&mut self, code: &str, origin: Span) {
        self.origins.push((self.code.len()..self.code.len() + code.len(), origin));
        self.code.push_str(code);
    }

    /// Writes the span in the first frame in which it parses, or else leaves it unread.
    pub fn framed(&mut self, span: Span, frames: &[(&'static str, &'static str)]) {
        let mut fits = |&(before, after): &(&'static str, &'static str)| {
            self.attempt(&[Part::Own(before), Part::Copy(span.clone()), Part::Own(after)], "")
        };
        if !frames.iter().any(&mut fits) && !self.source(&span).trim().is_empty() {
            self.template.unread.push(span);
        }
    }

    pub fn expression(&mut self, span: Span) {
        self.framed(span, &[("(", "\n);")]);
    }

    /// An expression that the framework may assign to.
    pub fn target(&mut self, span: Span) {
        self.framed(span, &[("[", "\n] = [];"), ("(", "\n);")]);
    }

    /// The type parameters in an attribute of a script's tag.
    pub fn type_parameters(&mut self, span: Span) {
        self.framed(span, &[("(function <", "\n>() {});")]);
    }

    /// A name that the file may spell in another way.
    pub fn name(&mut self, name: &str, span: Span, spelling: Spelling) {
        let closer = format!("({name});");
        if !is_name(name) || !self.attempt(&[], &closer) {
            return self.template.unread.push(span);
        }
        self.template.spellings.insert(span.start, spelling);
        self.write(name, span);
        self.code.push(';');
    }

    /// As `name`, where no scope of the template can hide a top-level binding.
    pub fn top_level_name(&mut self, name: &str, span: Span, spelling: Spelling) {
        self.top_level.push((name.to_owned(), span, spelling));
    }

    /// `whole` is what the parts are taken from.
    pub fn open_scope(&mut self, whole: Span, parts: &[Part], closer: &'static str) {
        let is_read = self.scopes.len() < MAX_SCOPES && self.attempt(parts, closer);
        self.template.unread.extend((!is_read).then_some(whole));
        self.scopes.push(is_read.then_some(closer));
    }

    /// A scope whose names are the parameters in the span.
    pub fn open_function(&mut self, parameters: Span) {
        let parts = [Part::Own("(async ("), Part::Copy(parameters.clone()), Part::Own("\n) => {")];
        self.open_scope(parameters, &parts, "});");
    }

    /// A scope whose first parameter is an element of the list.
    pub fn open_loop(&mut self, whole: Span, list: Span, parameters: Span) {
        let (list, parameters) = (Part::Copy(list), Part::Copy(parameters));
        let parts = [Part::Own("("), list, Part::Own("\n).forEach(async ("), parameters, Part::Own("\n) => {")];
        self.open_scope(whole, &parts, "});");
    }

    pub fn open_block(&mut self) {
        self.open_scope(0..0, &[Part::Own("{")], "}");
    }

    pub fn depth(&self) -> usize {
        self.scopes.len()
    }

    pub fn close_to(&mut self, depth: usize) {
        self.code.extend(self.scopes.drain(depth.min(self.scopes.len())..).rev().flatten());
    }

    pub fn finish(&mut self) {
        self.close_to(0);
        self.code.push_str("};");
        self.write_top_level_names();
    }

    pub fn write_top_level_names(&mut self) {
        self.code.push_str("void function () {");
        for (name, span, spelling) in std::mem::take(&mut self.top_level) {
            self.name(&name, span, spelling);
        }
        self.code.push_str("};");
    }
}

pub fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| !first.is_ascii_digit()) && word.chars().all(|it| it != '#' && is_word_character(it))
}
