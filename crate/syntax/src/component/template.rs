//! Gives a component's scripts one program with its template, so that scopes find the uses in both. The template's
//! nodes have the spans of the markup that they stand for, and those that stand for none have empty spans.

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::Program;
use oxc_ast_visit::VisitMut;
use oxc_semantic::{Semantic, SemanticBuilder};
use rustc_hash::{FxHashMap, FxHashSet};
use text::{Span, Text};

use super::names::{camelized, capitalized, hyphenated, is_element};
use super::translation::{Bindings, Translation};
use super::{Component, Framework, svelte, vue};
use crate::is_word_character;
use crate::javascript::checker;

const RUNES: [&str; 7] = ["$bindable", "$derived", "$effect", "$host", "$inspect", "$props", "$state"];

/// How markup writes a name.
#[derive(Clone)]
pub(super) enum Spelling {
    Plain,
    VueTag,
    SvelteTag,
    /// `v-focus` for `vFocus`.
    Directive,
    /// The name is also a key, which must stay. Another name takes the place of `span`, between the two texts.
    Shorthand {
        span: Span,
        before: String,
        after: &'static str,
    },
}

#[derive(Default)]
pub struct Template {
    /// By the offset of the name.
    pub(super) spellings: FxHashMap<usize, Spelling>,
    /// Markup that may use any name that stands in it.
    pub(super) unread: Vec<Span>,
    /// Markup whose names may be members: props, and all of a template that sees only its instance.
    pub(super) keys: Vec<Span>,
    /// Whether it is in another file.
    pub(super) is_elsewhere: bool,
    sees_only_instance: bool,
    /// Whether the component has `useTemplateRef`, or `$refs`; and the strings of its scripts.
    pub(super) asks_for_refs: bool,
    pub(super) reads_refs: bool,
    pub(super) strings: FxHashSet<String>,
}

impl Template {
    /// `scripts` is the program of `code`, which is the component's own but for any broken statements.
    pub fn join<'a>(
        allocator: &'a Allocator,
        component: &Component,
        text: &str,
        code: &str,
        scripts: Program<'a>,
    ) -> (Program<'a>, Self) {
        let (bindings, strings) = read_scripts(code, component.script_path);
        let mut out = Translation::new(text, &bindings, component.script_path, code);
        (out.template.asks_for_refs, out.template.reads_refs) =
            (code.contains("useTemplateRef"), text.contains("$refs"));
        out.template.strings = strings;
        match component.framework {
            Framework::Vue => vue::translate(component, &mut out),
            Framework::Svelte => svelte::translate(component, &mut out),
        }
        out.finish();
        if component.framework == Framework::Svelte {
            add_stores(&mut out, component.script_path);
        }
        let Translation { mut template, code: joined, origins, .. } = out;
        let places = origins.iter().map(|(_, origin)| origin.clone());
        // With no `<script setup>`, a template sees what the options declare, and none of the module's own names.
        if component.framework == Framework::Vue && !component.scripts.iter().any(|script| script.is_instance) {
            template.keys.extend(places.chain(std::mem::take(&mut template.unread)));
            (template.is_elsewhere, template.sees_only_instance) = (false, true);
            return (scripts, template);
        }
        let parsed =
            checker::parse(allocator, allocator.alloc_str(&joined), checker::source_type(component.script_path));
        if parsed.fatal_error {
            template.unread.extend(places);
            return (scripts, template);
        }
        let mut program = parsed.program;
        Origins { length: text.len(), origins: &origins }.visit_program(&mut program);
        program.span = scripts.span;
        program.comments.retain(|comment| comment.span.end as usize <= text.len());
        (program, template)
    }

    /// Where the name may stand in markup that could not be read.
    pub fn unread_offsets(&self, text: &str, name: &str) -> Vec<usize> {
        let elsewhere = text.find("<template").filter(|_| self.is_elsewhere);
        offsets_in(text, &self.unread, name).into_iter().chain(elsewhere).collect()
    }

    /// Whether the template has the name in a place that scopes do not show.
    pub fn may_use(&self, text: &str, name: &str) -> bool {
        !self.unread_offsets(text, name).is_empty()
            || self.sees_only_instance && !self.key_offsets(text, name).is_empty()
    }

    /// Where markup may mean a prop or another member of this name.
    pub fn key_offsets(&self, text: &str, name: &str) -> Vec<usize> {
        offsets_in(text, &self.keys, name)
    }

    /// What to write, and where, to give the name at `span` a new one. An error says why no such thing will do.
    pub fn respell(&self, text: &str, span: Span, new: &str) -> Option<Result<(Span, String), &'static str>> {
        let spelling = self.spellings.get(&span.start)?;
        let (old, dashed) = (text.part(span.clone()), hyphenated(new));
        let can_dash =
            dashed.contains('-') && [camelized(&dashed), capitalized(&camelized(&dashed))].contains(&new.to_owned());
        Some(match spelling {
            Spelling::VueTag if is_element(new) => Err("an HTML tag. Choose another name"),
            Spelling::SvelteTag if !new.starts_with(char::is_uppercase) => Err("an HTML tag. Begin it with a capital"),
            Spelling::VueTag if can_dash && !old.contains(char::is_uppercase) => Ok((span, dashed)),
            Spelling::Directive if can_dash && dashed.starts_with("v-") => Ok((span, dashed)),
            Spelling::Directive => Err("no directive. Begin it with `v` and a capital"),
            Spelling::Shorthand { span, before, after } => Ok((span.clone(), format!("{before}{new}{after}"))),
            Spelling::Plain | Spelling::VueTag | Spelling::SvelteTag => Ok((span, new.to_owned())),
        })
    }
}

/// Where the name stands in the spans, in any way that markup may write it.
fn offsets_in(text: &str, spans: &[Span], name: &str) -> Vec<usize> {
    let (dashed, mut found) = (hyphenated(name), Vec::new());
    let is_part = |it: char| is_word_character(it) && !matches!(it, '$' | '#');
    for span in spans {
        let source = text.part(span.clone());
        let places = source.match_indices(name).chain(source.match_indices(&*dashed).filter(|_| dashed.contains('-')));
        let is_whole = |(at, word): &(usize, &str)| {
            !source.before(*at).ends_with(is_part) && !source.after(at + word.len()).starts_with(is_part)
        };
        found.extend(places.filter(is_whole).map(|(at, _)| span.start + at));
    }
    found.sort_unstable();
    found.dedup();
    found
}

fn with_scopes<T>(code: &str, path: &str, read: impl FnOnce(&Semantic) -> T) -> T {
    let allocator = Allocator::default();
    let parsed = checker::parse(&allocator, code, checker::source_type(path));
    read(&SemanticBuilder::new().with_build_nodes(true).build(&parsed.program).semantic)
}

fn read_scripts(code: &str, path: &str) -> (Bindings, FxHashSet<String>) {
    with_scopes(code, path, |semantic| {
        let scoping = semantic.scoping();
        let binding = |id| (scoping.symbol_name(id).to_owned(), scoping.symbol_flags(id).is_import());
        let strings = semantic.nodes().iter().filter_map(|node| match node.kind() {
            AstKind::StringLiteral(string) => Some(string.value.to_string()),
            _ => None,
        });
        (scoping.iter_bindings_in(scoping.root_scope_id()).map(binding).collect(), strings.collect())
    })
}

/// Each `$store` that nothing declares is a use of `store`.
fn add_stores(out: &mut Translation, path: &str) {
    let text = out.text;
    let origins = Origins { length: text.len(), origins: &out.origins };
    let uses: Vec<(Span, bool)> = with_scopes(&out.code, path, |semantic| {
        let (nodes, scoping) = (semantic.nodes(), semantic.scoping());
        let read = |node: &oxc_semantic::AstNode| {
            let AstKind::IdentifierReference(name) = node.kind() else { return None };
            let is_unbound = scoping.get_reference(name.reference_id.get()?).symbol_id().is_none();
            let is_shorthand = matches!(nodes.parent_kind(node.id()), AstKind::ObjectProperty(it) if it.shorthand);
            is_unbound.then(|| (origins.of(name.span), is_shorthand))
        };
        nodes.iter().filter_map(read).collect()
    });
    for (span, is_shorthand) in uses {
        let source = text.part(span.clone());
        let Some(store) = source.strip_prefix('$').filter(|it| !it.is_empty() && !it.starts_with('$')) else {
            continue;
        };
        if RUNES.contains(&source) && is_rune_call(text.after(span.end)) {
            continue;
        }
        let spelling = match out.template.spellings.get(&span.start).cloned() {
            Some(Spelling::Shorthand { span, before, after }) => {
                Spelling::Shorthand { span, before: before + "$", after }
            }
            _ if is_shorthand => Spelling::Shorthand { span: span.end..span.end, before: ": $".to_owned(), after: "" },
            _ => Spelling::Plain,
        };
        out.top_level_name(store, span.start + 1..span.end, spelling);
    }
    out.write_top_level_names();
}

/// Whether a rune's name, with this code after it, is the rune and not the value of a store of that name.
fn is_rune_call(rest: &str) -> bool {
    let variants = ["by", "eager", "id", "pending", "pre", "raw", "root", "snapshot", "trace", "tracking"];
    let is_call = |code: &str| code.trim_start().starts_with(['(', '<']);
    let member = rest.trim_start().strip_prefix('.');
    is_call(rest) || member.is_some_and(|code| variants.iter().any(|it| code.strip_prefix(it).is_some_and(is_call)))
}

struct Origins<'a> {
    /// Of the file. Code before this offset is where it seems to be.
    length: usize,
    origins: &'a [(Span, Span)],
}

impl Origins<'_> {
    fn of(&self, span: oxc_span::Span) -> Span {
        let (start, end) = (span.start as usize, span.end as usize);
        if start < self.length {
            return start..end.min(self.length);
        }
        let in_file = |offset: usize, passed: usize| match passed.checked_sub(1).and_then(|it| self.origins.get(it)) {
            Some((code, origin)) if offset < code.end => (origin.start + offset - code.start).min(origin.end),
            Some((_, origin)) => origin.end,
            None => self.length,
        };
        let start = in_file(start, self.origins.partition_point(|(code, _)| code.start <= start));
        start..in_file(end, self.origins.partition_point(|(code, _)| code.start < end)).max(start)
    }
}

impl VisitMut<'_> for Origins<'_> {
    fn visit_span(&mut self, span: &mut oxc_span::Span) {
        let origin = self.of(*span);
        *span = oxc_span::Span::new(origin.start as u32, origin.end as u32);
    }
}
