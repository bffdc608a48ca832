//! The specifiers and paths in scripts that must follow when files move.

use edit::Replacement;
use oxc_ast::AstType::*;
use text::{Span, Text};
use workspace::paths::{file_name, folder_of, is_relative, is_script, join, relative, split_extension};
use workspace::scope::is_under;
use workspace::{Resolver, SkippedFile, Sources, mentions};

use super::analysis::{Index, NodeRef, Unit, range, with_index};
use super::effects::last_name;
use super::relocate::paths::{arguments_of, own_place, takes_module};
use crate::file_actions::{Mending, Mendings, Move};

const COMPUTED: &str = "this path is computed, and may lead to what moved";
const OWN_PLACE: &str = "it depends on the place of its file";

struct Mender<'m, 'i> {
    moving: &'m Move<'m>,
    before: &'i Resolver<'i>,
    after: &'m Resolver<'m>,
    unit: &'i Unit<'i>,
    /// The file's path after the move.
    path: String,
    mending: Mending,
}

/// As `relative`, for a path that may be a folder or the root.
fn way(folder: &str, target: &str) -> String {
    let mut way = relative(folder, &workspace::paths::inside(target, "\0"));
    way.truncate(way.len() - "/\0".len());
    way
}

impl<'i> Mender<'_, 'i> {
    fn changes_folder(&self) -> bool {
        folder_of(self.unit.path) != folder_of(&self.path)
    }

    /// A path from the file's folder, as it must read now. None if it can stay.
    fn rebased(&self, written: &str) -> Option<String> {
        let Some(target) = join(folder_of(self.unit.path), written) else {
            return self.changes_folder().then(|| super::specifier::rebased_path(written, self.unit.path, &self.path));
        };
        let (target, folder) = (self.moving.apply(&target), folder_of(&self.path));
        let slash = if written.ends_with('/') { "/" } else { "" };
        (join(folder, written).as_ref() != Some(&target)).then(|| way(folder, &target) + slash)
    }

    fn respelled(&self, specifier: &str) -> Option<String> {
        let Some(old) = self.before.resolve(self.unit.path, specifier) else {
            return is_relative(specifier).then(|| self.rebased(specifier)).flatten();
        };
        let (from, to) = (&*self.path, self.moving.apply(&old));
        let leads_there = |it: &String| self.after.resolve(from, it).as_ref() == Some(&to);
        if leads_there(&specifier.to_owned()) {
            return None;
        }
        if !is_relative(specifier) {
            let by_alias = self.after.alias_like(from, specifier, &old, &to);
            // A package's name must not become a path into another package. Its manifest is named instead.
            return by_alias.or_else(|| {
                self.after.share_package(from, &to).then(|| self.after.relative_specifier(from, &to, Some("./a")))
            });
        }
        let as_path = self.rebased(specifier).filter(leads_there);
        let new = as_path.unwrap_or_else(|| self.after.relative_specifier(from, &to, Some(specifier)));
        let with_index = format!("{new}/index");
        Some(if file_name(specifier) == "index" && file_name(&new) != "index" && leads_there(&with_index) {
            with_index
        } else {
            new
        })
    }

    fn mend_specifier(&mut self, span: Span) {
        // A bundler's `?raw` or `?url` is no part of the path.
        let written = self.unit.text.part(span.clone()).split('?').next().unwrap_or_default();
        let new = self.respelled(written);
        self.mending.replacements.extend(new.map(|new| Replacement::new(span.start..span.start + written.len(), new)));
    }

    /// Mends the folders with which a path or a glob begins. `is_bare` says that it is relative even without a dot.
    fn mend_path(&mut self, value: NodeRef<'i>, is_bare: bool) {
        if value.is(ArrayExpression) {
            return value
                .descendants()
                .filter(|it| it.parent() == value && *it != value)
                .for_each(|it| self.mend_path(it, is_bare));
        }
        let Some(literal) = value.descendants().find(|it| !it.is(BinaryExpression)).filter(|it| it.is_string()) else {
            let is_absolute = value.is(CallExpression) || value.descendants().any(|it| own_place(it).is_some());
            return self
                .mending
                .left
                .extend((self.changes_folder() && !is_absolute).then(|| (value.span().start, COMPUTED)));
        };
        let inside = literal.source().part(1..literal.source().len() - 1);
        let written = inside.trim_start_matches('!');
        let start = literal.span().start + 1 + inside.len() - written.len();
        let fixed = written.split(['*', '{', '$', '?']).next().unwrap_or_default();
        let is_whole =
            literal == value && (fixed.len() == written.len() || written.after(fixed.len()).starts_with('?'));
        let head = if is_whole { fixed } else { fixed.before(fixed.rfind('/').map_or(0, |slash| slash + 1)) };
        if !is_relative(head) && (!is_bare || head.starts_with('/') || head.contains(':')) {
            return;
        }
        let folder = join(folder_of(self.unit.path), head).filter(|_| !is_whole);
        let loses_a_file = folder.is_some_and(|it| {
            it != self.moving.from && is_under(self.moving.from, &it) && self.moving.from != self.unit.path
        });
        self.mending.left.extend(loses_a_file.then_some((start, COMPUTED)));
        let new =
            self.rebased(head).map(|new| if is_relative(head) { new } else { new.trim_start_matches("./").to_owned() });
        self.mending.replacements.extend(new.map(|new| Replacement::new(start..start + head.len(), new)));
    }

    /// `join(__dirname, "a", "b")` and its like. None if the path is not plain to see.
    fn mend_joined(&mut self, place: NodeRef<'i>) -> Option<()> {
        let (call, arguments) = (place.parent(), arguments_of(place.parent()));
        (call.is(CallExpression)
            && matches!(last_name(call.first_child()), "join" | "resolve")
            && arguments.first() == Some(&place))
        .then_some(())?;
        let parts: Vec<NodeRef> =
            arguments.into_iter().skip(1).take_while(|it| it.is_string() && it.name().is_some()).collect();
        let (first, last) = (parts.first()?, parts.last()?);
        let written: Vec<&str> = parts.iter().filter_map(|it| it.name()).collect();
        let new = self.rebased(written.join("/").trim_start_matches('/'));
        let (quote, span) = (first.source().before(1), first.span().start..last.span().end);
        self.mending
            .replacements
            .extend(new.map(|new| Replacement::new(span, format!("{quote}{}{quote}", new.trim_start_matches("./")))));
        Some(())
    }

    fn mend_place(&mut self, place: NodeRef<'i>, word: &str) {
        let (user, first) = (place.parent(), arguments_of(place.parent()).first().copied().filter(|it| *it != place));
        let is_mended = match (word, first) {
            ("url", Some(path)) if user.is(NewExpression) && last_name(user.first_child()) == "URL" => {
                self.mend_path(path, true);
                true
            }
            ("glob" | "globEager", Some(path)) => {
                self.mend_path(path, false);
                true
            }
            ("dirname", _) => self.mend_joined(place).is_some(),
            ("url" | "filename", _) => user.is(BinaryExpression) || user.source().contains("createRequire"),
            _ => true,
        };
        // What is beside a file stays beside it when the whole folder moves.
        let may_lead_out = !self.moving.is_of_folder() || self.unit.text.contains("..");
        self.mending
            .left
            .extend((!is_mended && self.changes_folder() && may_lead_out).then(|| (place.span().start, OWN_PLACE)));
    }

    /// The types that JSDoc imports, and `/// <reference path>`.
    fn mend_comment(&mut self, span: Span) {
        let comment = self.unit.text.part(span.clone());
        let place = |part: &str| {
            let start = span.start + part.as_ptr().addr() - comment.as_ptr().addr();
            start..start + part.len()
        };
        if let Some(path) = comment
            .strip_prefix("///")
            .and_then(|it| it.split_once("path="))
            .and_then(|(_, rest)| rest.split(['"', '\'']).nth(1))
        {
            self.mending.replacements.extend(self.rebased(path).map(|new| Replacement::new(place(path), new)));
        }
        let is_type =
            |offset: usize| comment.after(offset).starts_with("import(") || comment.before(offset).contains("@import");
        for mention in mentions(comment).into_iter().filter(|it| comment.starts_with("/**") && is_type(it.offset)) {
            self.mend_specifier(place(mention.specifier));
        }
    }

    fn mend(mut self) -> Mending {
        let inside = |node: NodeRef| node.span().start + 1..node.span().end - 1;
        for node in self.unit.nodes() {
            let (parent, is_literal) =
                (node.parent(), node.is_string() && node.name().is_some() && node.span().len() > 2);
            let is_argument = || takes_module(parent) && arguments_of(parent).first() == Some(&node);
            if is_literal
                && (node.is_specifier()
                    || parent.is(TSExternalModuleDeclaration)
                    || parent.mocked_module() == Some(node)
                    || is_argument())
            {
                self.mend_specifier(inside(node));
            } else if let Some((place, word)) = own_place(node) {
                self.mend_place(place, word);
            } else if !is_literal
                && parent.is_any(&[CallExpression, ImportExpression])
                && !node.is(ImportExpression)
                && is_argument()
            {
                self.mend_path(node, false);
            }
        }
        self.unit.semantic.comments().iter().for_each(|comment| self.mend_comment(range(comment.span)));
        self.mending
    }
}

/// Jest and Vitest find a module's stand-in by its place.
fn manual_mock(index: &Index, moving: &Move) -> Option<SkippedFile> {
    let stem = workspace::paths::inside(
        folder_of(moving.from),
        &format!("__mocks__/{}", file_name(split_extension(moving.from).0)),
    );
    let twin = format!("{}.d.ts", split_extension(moving.from).0);
    let path =
        index.scripts.keys().find(|path| split_extension(path).0 == stem || **path == twin && twin != moving.from)?;
    Some(SkippedFile { path: (*path).to_owned(), reason: "it belongs beside the file that moved".into() })
}

/// With the files that could not be searched.
pub fn mend(moving: &Move, before: Sources, after: Sources) -> (Mendings, Vec<SkippedFile>) {
    let after = Resolver::new(after);
    with_index(before, |index| {
        let is_index = file_name(moving.from).starts_with("index.");
        let is_concerned = |path: &str, text: &str| {
            let has_folder_path =
                text.contains("import.meta.glob") || text.contains("import(`") || text.contains("require(`");
            is_under(path, moving.from)
                || moving.may_be_named_in(text)
                || has_folder_path
                || is_index && is_under(path, folder_of(moving.from))
        };
        let concerned = index.scripts.iter().filter(|(path, text)| is_concerned(path, text));
        let mut mendings = Mendings::new();
        for unit in concerned.filter_map(|(path, _)| index.unit(path)) {
            let (path, mending) =
                (moving.apply(unit.path), Mending { text: unit.text.to_owned(), ..Mending::default() });
            mendings.insert(
                unit.path.to_owned(),
                Mender { moving, before: index.resolver, after: &after, unit, path, mending }.mend(),
            );
        }
        let mock = (is_script(moving.from) && !moving.is_of_folder()).then(|| manual_mock(index, moving)).flatten();
        (mendings, index.skipped().into_iter().chain(mock).collect())
    })
}
