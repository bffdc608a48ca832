//! The types in JSDoc comments, which name things and modules as code does.

use edit::Replacement;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use text::{Span, Text};
use workspace::mentions;

use super::plan::Planner;
use crate::javascript::actions::imports::{Wanted, respell};
use crate::javascript::refactor::analysis::{NodeRef, Unit, word_offsets};
use crate::javascript::refactor::doc_names::{Role, doc_comments, doc_names, has_doc_types, words};
use crate::javascript::refactor::specifier;
use crate::javascript::style::Style;

/// `import("./m").Name`, or the tag `@import { Name } from "./m"`.
struct DocImport<'i> {
    module: &'i str,
    /// With its quotes.
    literal: Span,
    /// What stands between `@import` and `from`.
    clause: Option<&'i str>,
    /// The name after `import(…).`.
    member: Option<&'i str>,
}

impl DocImport<'_> {
    /// Each local name of a tag, with what must follow `import(…)` to mean the same.
    fn bindings(&self) -> Vec<(String, String)> {
        let clause =
            self.clause.unwrap_or_default().lines().map(|it| it.trim_start().trim_start_matches("* ")).join(" ");
        let (whole, named) = clause.split_once('{').unwrap_or((&clause, ""));
        let mut wanted = Wanted::default();
        let names = wanted.read_names(named).map(|()| wanted.names).unwrap_or_default();
        let suffix = if word_offsets(whole, "as").next().is_some() { "" } else { ".default" };
        let whole = words(whole).last().map(|(_, name)| (name.to_owned(), suffix.to_owned()));
        names.into_iter().map(|name| (name.local, format!(".{}", name.imported))).chain(whole).collect()
    }
}

fn doc_imports<'i>(unit: &Unit<'i>) -> Vec<DocImport<'i>> {
    let of_comment = |span: Span| {
        let comment = unit.text.part(span.clone());
        mentions(comment).into_iter().filter_map(move |mention| {
            let (before, start) =
                (comment.before(mention.offset), mention.specifier.as_ptr().addr() - comment.as_ptr().addr());
            let (tag, end) = (before.rsplit_once('@')?.1, start + mention.specifier.len() + 1);
            let clause = tag.strip_prefix("import").filter(|_| comment.after(mention.offset).starts_with("from"));
            let is_type = comment.after(mention.offset).starts_with("import(")
                && tag.contains('{')
                && !tag.starts_with("example");
            let member =
                comment.after(end).strip_prefix(").").and_then(|rest| words(rest).next()).map(|(_, name)| name);
            let literal = span.start + start - 1..span.start + end;
            (clause.is_some() || is_type).then_some(DocImport { module: mention.specifier, literal, clause, member })
        })
    };
    doc_comments(unit).flat_map(of_comment).collect()
}

impl<'i> Planner<'_, 'i> {
    /// Whether a type in the comments that stay has the moved name.
    pub fn is_named_by_staying_docs(&self) -> bool {
        let mut types =
            doc_names(self.source).into_iter().filter(|it| it.role == Role::Type && it.name == self.moved.name);
        has_doc_types(self.source) && types.any(|it| !self.moved.holds(&(it.offset..it.offset)))
    }

    /// Mends the types in the moved comments, and gives the top-level names of the source that they need.
    pub fn carry_doc_types(&mut self) -> Vec<NodeRef<'i>> {
        let (index, source, destination) = (self.index, self.source, self.destination);
        let rebased = |module| specifier::rebased(index, module, source.path, destination.path);
        let (moving, staying): (Vec<_>, Vec<_>) =
            doc_imports(source).into_iter().partition(|it| self.moved.holds(&it.literal));
        self.plan.respelled.extend(moving.into_iter().map(|it| respell(source.text, it.literal, &rebased(it.module))));
        if !has_doc_types(source) {
            return Vec::new();
        }
        let (moving, others): (Vec<_>, Vec<_>) =
            doc_names(source).into_iter().partition(|it| self.moved.holds(&(it.offset..it.offset)));
        // What only comments declare has no binding to import, so it is written out in full.
        let (style, mut in_full) = (Style::of(self.moved.source), FxHashMap::default());
        for declared in others.iter().filter(|it| it.role == Role::Declared) {
            self.plan.is_source_still_imported = true;
            let module = style.string(&self.plan.destination_to_source);
            in_full.insert(declared.name.to_owned(), format!("import({module}).{}", declared.name));
        }
        for import in staying.iter().filter(|it| it.clause.is_some()) {
            let module = style.string(&rebased(import.module));
            in_full.extend(import.bindings().into_iter().map(|(name, rest)| (name, format!("import({module}){rest}"))));
        }
        let types = moving.into_iter().filter(|it| it.role == Role::Type && it.name != self.moved.name).collect_vec();
        let written_out =
            types.iter().filter_map(|it| Some((it.offset..it.offset + it.name.len(), in_full.get(it.name)?)));
        self.plan.respelled.extend(written_out.map(|(span, code)| Replacement::new(span, code)));
        if !types.is_empty() && !has_doc_types(destination) {
            let (name, path) = (&self.moved.name, destination.path);
            self.plan
                .warnings
                .push(format!("The JSDoc types of `{name}` do not count in {path}. Write them as annotations."));
            return Vec::new();
        }
        types.iter().filter_map(|it| source.top_binding(it.name)).collect()
    }

    /// Points the types by which another file takes the name from the source at the destination.
    pub fn follow_doc_imports(&mut self, unit: &'i Unit<'i>) {
        let (resolver, name) = (self.index.resolver, self.plan.exported_as.clone());
        let is_source = |it: &DocImport| resolver.resolve(unit.path, it.module).as_deref() == Some(self.source.path);
        for import in doc_imports(unit).into_iter().filter(is_source).collect_vec() {
            let taken =
                import.bindings().into_iter().map(|(_, rest)| rest).chain(import.member.map(|it| format!(".{it}")));
            let taken = taken.collect_vec();
            let is_whole = taken.is_empty() || taken.iter().any(String::is_empty);
            let has_it = taken.contains(&format!(".{name}"));
            let can_follow = has_it && taken.len() == 1 && unit.path != self.destination.path;
            match self.new_specifier(unit, import.module).filter(|_| can_follow) {
                Some(new) => self.plan.retarget(unit, respell(unit.text, import.literal, &new)),
                None if has_it || is_whole && word_offsets(unit.text, &name).next().is_some() => {
                    self.plan.keep_for(format!("{}:{}", unit.path, unit.text.line_number(import.literal.start)));
                }
                None => {}
            }
        }
    }
}
