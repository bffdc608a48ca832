//! Private names: in the class `Safe`, Python reads `__code` as `_Safe__code`.

use symbols::references::References;
use symbols::scopes::{ScopeId, ScopeKind};
use syntax::{NodeExt, is_word_character};
use text::{Span, Text};

use super::{PythonFinder, docstrings};

pub fn is_private(word: &str) -> bool {
    word.starts_with("__") && !word.ends_with("__")
}

impl<'a> PythonFinder<'a> {
    fn prefix_of(&self, class: ScopeId) -> String {
        format!("_{}", self.name_of(class).trim_start_matches('_'))
    }

    /// The prefix that is in effect at the span.
    fn prefix_at(&self, span: &Span) -> Option<String> {
        let holds = |class: &ScopeId| {
            let body = self.scopes.node(*class).and_then(|node| node.field("body"));
            body.is_some_and(|body| body.byte_range().contains(&span.start))
        };
        self.classes.iter().map(|it| it.0).rfind(holds).map(|class| self.prefix_of(class))
    }

    /// The prefix of a name that is written out with it.
    fn written_prefix(&self, span: &Span) -> Option<String> {
        let word =
            Some(self.document.part(span)).filter(|word| word.starts_with('_') && word.after(1).contains("__"))?;
        let mut prefixes = self.classes.iter().map(|it| self.prefix_of(it.0));
        prefixes.find(|prefix| word.strip_prefix(prefix.as_str()).is_some_and(is_private))
    }

    /// Classes of one name mangle alike, so a name that is written out could be either's.
    fn add_written_out(&self, found: &mut References, class: ScopeId, spans: Vec<Span>) {
        let prefix = self.prefix_of(class);
        let has_namesake = self.classes.iter().any(|it| it.0 != class && self.prefix_of(it.0) == prefix);
        if has_namesake { found.uncertain.extend(spans) } else { found.sure.extend(spans) }
    }

    /// No other class overrides it, and in its own class any object's attribute of that name is it.
    pub(super) fn private_member(&self, class: ScopeId, word: &str) -> References {
        let (mut found, prefix) = (self.variable(vec![class], word), self.prefix_of(class));
        let body = self.scopes.node(class).map_or(0..0, |node| node.byte_range());
        let attributes = self.attributes(word).into_iter().map(|(name, _)| name.byte_range());
        found.sure.extend(
            attributes.filter(|span| body.contains(&span.start) && self.prefix_at(span).as_ref() == Some(&prefix)),
        );
        found.sure.extend(self.listed(class, "__slots__", word));
        found.sure.extend(self.documented(class, word, docstrings::ATTRIBUTES));
        self.add_written_out(
            &mut found,
            class,
            self.words_in(&(0..self.document.text.len()), &format!("{prefix}{word}")),
        );
        let heirs = self.classes.iter().map(|it| it.0).filter(|&other| self.lineage(other).contains(&class));
        References { homes: heirs.collect(), is_member: true, ..found }
    }

    /// If the name is a class's: that name within each `_Class__member`.
    pub(super) fn add_mangled_with_class(&self, found: &mut References, name: &Span) {
        let Some(class) = self.scope_named_at(name.start).filter(|&id| self.scopes.kind(id) == ScopeKind::Class) else {
            return;
        };
        let (text, prefix) = (&self.document.text, self.prefix_of(class));
        let is_mangled = |&at: &usize| {
            let rest = text.after(at + prefix.len());
            !text.before(at).ends_with(is_word_character) && rest.starts_with('_') && is_private(edit::first_word(rest))
        };
        let starts = text.match_indices(prefix.as_str()).map(|(at, _)| at).filter(is_mangled);
        self.add_written_out(found, class, starts.map(|at| at + 1..at + prefix.len()).collect());
    }

    /// The new name as it must be written in the place of the span.
    pub(super) fn mangled_as(&self, span: &Span, new: &str) -> String {
        if self.document.text.after(span.end).starts_with("__") {
            return new.trim_start_matches('_').to_owned();
        }
        self.written_prefix(span).filter(|_| is_private(new)).unwrap_or_default() + new
    }

    /// A place where a new private name would be another name than in the others.
    pub(super) fn mangled_apart(&self, found: &References, new: &str) -> Option<Span> {
        let mut plain = found.sure.iter().filter(|span| is_private(new) && self.written_prefix(span).is_none());
        let first = plain.clone().next()?;
        let (own, word) = (self.prefix_at(first), self.document.part(first));
        // Keywords, and strings but those of `__slots__`, are never mangled.
        let slots: Vec<Span> = found.homes.iter().flat_map(|&home| self.listed(home, "__slots__", word)).collect();
        let keywords: Vec<Span> = self.keywords(word).into_iter().map(|it| it.2).collect();
        let is_literal = |span: &Span| {
            keywords.contains(span)
                || self.document.text.after(span.end).starts_with(['"', '\'']) && !slots.contains(span)
        };
        plain.find(|span| self.prefix_at(span) != own || own.is_some() && is_literal(span)).cloned()
    }
}
