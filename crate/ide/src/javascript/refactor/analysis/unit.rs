//! One file with its scopes.

use std::cell::{Cell, OnceCell};

use itertools::Itertools;
use oxc_allocator::Allocator;
use oxc_ast::AstType::*;
use oxc_semantic::{NodeId, ScopeId, Scoping, Semantic, SemanticBuilder, SymbolId};
use rustc_hash::FxHashMap;
use symbols::Document;
use syntax::component::{Component, Framework, Template, is_compiler_name};
use syntax::javascript::checker;
use syntax::{is_word_character, language, limits};
use text::{Result, Span, Text};

use super::NodeRef;
use super::exports::Exports;

/// Making a table of a file's names costs about as much as this many scans.
const SCANS_BEFORE_TABLE: usize = 8;

pub fn range(span: oxc_span::Span) -> Span {
    span.start as usize..span.end as usize
}

/// Where `word` stands in the text as a whole word.
pub fn word_offsets<'t>(text: &'t str, word: &'t str) -> impl Iterator<Item = usize> + 't {
    memchr::memmem::find_iter(text.as_bytes(), word)
        .filter(move |&start| is_whole_word(text, start..start + word.len()))
}

pub fn is_whole_word(text: &str, span: Span) -> bool {
    let is_part = |character: char| character != '#' && is_word_character(character);
    (text.after(span.start).starts_with('#') || !text.before(span.start).ends_with(is_part))
        && !text.after(span.end).starts_with(is_part)
}

pub struct Unit<'a> {
    pub path: &'a str,
    pub text: &'a str,
    /// What was parsed: `text`, with each statement that has a syntax error blanked.
    code: &'a str,
    pub semantic: Semantic<'a>,
    /// Where the first syntax error is, if it made the parser give up.
    pub broken_at: Option<usize>,
    /// False if blanking did not help, so that nothing of the file is known.
    pub is_parsed: bool,
    pub component: Option<Component>,
    /// Empty if the file is no component.
    pub template: Template,
    pub(super) exports: OnceCell<Exports>,
    is_script: OnceCell<bool>,
    /// How often a name was looked for, and the table that spares a scan for each once that is often.
    scans: Cell<usize>,
    by_name: OnceCell<FxHashMap<String, Vec<NodeId>>>,
}

impl<'a> Unit<'a> {
    pub fn parse(allocator: &'a Allocator, path: &'a str, text: &'a str) -> Result<Self> {
        let component = Component::of(path, text);
        let (code_path, mut code) =
            component.as_ref().map_or((path, text), |it| (it.script_path, allocator.alloc_str(&it.code)));
        let (language, source_type) = (language::require(code_path)?, checker::source_type(code_path));
        limits::check_text(language, code)?;
        let (mut parsed, mut broken_at) = (checker::parse(allocator, code, source_type), None);
        if parsed.fatal_error {
            let (healed, problems) =
                checker::heal(code_path, code, Document::parse(code_path, code.into(), language)?.root());
            (code, broken_at) = (allocator.alloc_str(&healed), Some(problems.first().map_or(0, |first| first.offset)));
            parsed = checker::parse(allocator, code, source_type);
        }
        let is_parsed = !parsed.fatal_error;
        let (program, template) = match component.as_ref().filter(|_| is_parsed) {
            Some(component) => Template::join(allocator, component, text, code, parsed.program),
            None => (parsed.program, Template::default()),
        };
        let semantic = SemanticBuilder::new().with_build_nodes(true).build(allocator.alloc(program)).semantic;
        let (exports, is_script, scans, by_name) = Default::default();
        Ok(Self {
            path,
            text,
            code,
            semantic,
            broken_at,
            is_parsed,
            component,
            template,
            exports,
            is_script,
            scans,
            by_name,
        })
    }

    /// Whether the offset is in a component, outside its scripts.
    pub fn is_markup(&self, offset: usize) -> bool {
        self.component.as_ref().is_some_and(|it| it.script_around(&(offset..offset)).is_none())
    }

    /// Whether a component's compiler may give a meaning to this name, which nothing declares.
    pub fn may_provide(&'a self, name: NodeRef<'a>) -> bool {
        let Some((component, word)) = self.component.as_ref().zip(name.name()) else { return false };
        let is_reactive = |it: &NodeRef| it.is_written_to() && it.top_statement().is(LabeledStatement);
        is_compiler_name(word)
            || match component.framework {
                // It may be a prop, or registered for the whole app.
                Framework::Vue => self.is_markup(name.span().start),
                Framework::Svelte => self.unbound(word).iter().any(is_reactive),
            }
    }

    pub fn scoping(&self) -> &Scoping {
        self.semantic.scoping()
    }

    pub fn node(&'a self, id: NodeId) -> NodeRef<'a> {
        NodeRef { unit: self, id }
    }

    /// Every node, parents first.
    pub fn nodes(&'a self) -> impl Iterator<Item = NodeRef<'a>> {
        self.semantic.nodes().iter().map(|node| self.node(node.id()))
    }

    /// Every identifier, key and string that reads `name`.
    pub fn named(&'a self, name: &str) -> Vec<NodeRef<'a>> {
        // The translation of a template has names that the file has not.
        let written = || self.nodes().filter(|node| self.component.is_none() || !node.span().is_empty());
        if self.scans.replace(self.scans.get() + 1) < SCANS_BEFORE_TABLE {
            return written().filter(|node| node.name() == Some(name)).collect();
        }
        let table = || {
            let names = written().filter_map(|node| Some((node.name()?.to_owned(), node.id)));
            names.into_group_map().into_iter().collect()
        };
        self.by_name.get_or_init(table).get(name).into_iter().flatten().map(|&id| self.node(id)).collect()
    }

    /// The name that begins at `offset`. Of a shorthand, it is the binding if there is one, or else the key.
    pub fn name_at(&'a self, offset: usize) -> Option<NodeRef<'a>> {
        let word = self.text.after(offset).split(|it| !is_word_character(it)).next().unwrap_or_default();
        let is_plain = !word.is_empty() && !self.text.after(offset + word.len()).starts_with('\\');
        let names =
            if is_plain { self.named(word) } else { self.nodes().filter(|node| node.name().is_some()).collect() };
        names.into_iter().filter(|node| node.span().start == offset).min_by_key(|node| !node.is(BindingIdentifier))
    }

    /// The function that begins first in the span. Its name, if that is known, saves a scan.
    pub fn function_at(&'a self, span: &Span, name: Option<NodeRef<'a>>) -> Option<NodeRef<'a>> {
        let near = name.into_iter().flat_map(|name| [Some(name.parent()), name.initializer()]).flatten();
        let is_function = |node: &NodeRef| node.is_function() || node.is(TSMethodSignature);
        near.chain(self.nodes()).filter(is_function).find(|node| span.contains(&node.span().start))
    }

    /// Where `word` stands in code that could not be parsed.
    pub fn unparsed_offsets(&self, word: &str) -> Vec<usize> {
        let is_lost =
            |&offset: &usize| !self.is_parsed || !self.code.after(offset).starts_with(word) && !self.is_markup(offset);
        let lost = self.broken_at.into_iter().flat_map(|_| word_offsets(self.text, word)).filter(is_lost);
        lost.chain(self.template.unread_offsets(self.text, word)).collect()
    }

    /// Where `word` stands between the braces of a JSDoc tag, each place with the text from that brace to it.
    pub fn in_doc_braces(&self, word: &str) -> Vec<(usize, &'a str)> {
        let (text, mut found) = (self.text, Vec::new());
        for span in self.semantic.comments().iter().map(|comment| range(comment.span)) {
            let comment = text.part(span.clone());
            for offset in word_offsets(comment, word).filter(|_| comment.starts_with("/**")) {
                let before = comment.before(offset);
                let is_open = before.contains('@') && before.matches('{').count() > before.matches('}').count();
                found.extend(before.rsplit('{').next().filter(|_| is_open).map(|lead| (span.start + offset, lead)));
            }
        }
        found
    }

    pub fn binding_in(&'a self, scope: ScopeId, name: &str) -> Option<NodeRef<'a>> {
        self.scoping().get_binding(scope, name.into()).map(|symbol| self.name_of(symbol))
    }

    pub fn top_binding(&'a self, name: &str) -> Option<NodeRef<'a>> {
        self.binding_in(self.scoping().root_scope_id(), name)
    }

    pub fn top_bindings(&'a self) -> impl Iterator<Item = NodeRef<'a>> {
        self.scoping().iter_bindings_in(self.scoping().root_scope_id()).map(|symbol| self.name_of(symbol))
    }

    /// The name in the symbol's first declaration.
    pub fn name_of(&'a self, symbol: SymbolId) -> NodeRef<'a> {
        let declaration = self.node(self.scoping().symbol_declaration(symbol));
        let name = || declaration.descendants().find(|node| node.symbol() == Some(symbol));
        if declaration.is(TSEnumMember) { declaration.first_child() } else { name().unwrap_or(declaration) }
    }

    /// The uses of a name that the file does not declare, in source order.
    pub fn unbound(&'a self, name: &str) -> Vec<NodeRef<'a>> {
        self.nodes().filter(|node| node.is_unbound() && node.name() == Some(name)).collect()
    }

    /// Whether the file neither imports nor exports, so that its top level is the global scope.
    pub fn is_script(&'a self) -> bool {
        *self.is_script.get_or_init(|| {
            !self.semantic.nodes().program().body.iter().any(|statement| statement.is_module_declaration())
                && !self.semantic.source_type().is_module()
                && self.component.is_none()
                && !self.uses_commonjs()
        })
    }

    pub fn uses_commonjs(&'a self) -> bool {
        self.nodes().any(|node| node.is_unbound() && matches!(node.name(), Some("require" | "module" | "exports")))
    }
}
