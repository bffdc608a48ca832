//! The paths in the moved code that start from its file.

use edit::Replacement;
use itertools::Itertools;
use oxc_ast::AstKind;
use oxc_ast::AstType::*;
use text::Text;
use workspace::paths::{folder_of, is_relative};

use super::plan::Planner;
use crate::javascript::actions::imports::respell;
use crate::javascript::refactor::analysis::NodeRef;
use crate::javascript::refactor::effects::{last_name, root_of};
use crate::javascript::refactor::{report, specifier};
use crate::javascript::style::Style;

const MODULE_METHODS: [&str; 8] =
    ["resolve", "context", "mock", "doMock", "unmock", "requireActual", "importActual", "requireMock"];

pub fn arguments_of(call: NodeRef<'_>) -> Vec<NodeRef<'_>> {
    let arguments = match call.kind() {
        AstKind::CallExpression(own) => &own.arguments,
        AstKind::NewExpression(own) => &own.arguments,
        _ => return vec![call.first_child()],
    };
    arguments.iter().map(|argument| call.to(argument.node_id())).collect()
}

/// Whether the call takes the name of a module. A `require` that stays behind goes on resolving from there.
pub fn takes_module(call: NodeRef) -> bool {
    let (callee, root) = (call.first_child(), root_of(call.first_child()));
    let is_method =
        callee.as_access().is_some_and(|(object, _)| object == root) && MODULE_METHODS.contains(&last_name(callee));
    let is_loader = root.is_unbound() && root.name() == Some("require");
    call.is(ImportExpression)
        || call.is(CallExpression)
            && (is_loader && callee == root
                || is_method && (is_loader || root.is(ImportMeta) || matches!(root.name(), Some("jest" | "vi"))))
}

/// `__dirname`, `import.meta.url` and their kin, with the last word of it.
pub fn own_place(node: NodeRef<'_>) -> Option<(NodeRef<'_>, &str)> {
    match node.name().filter(|_| node.is_unbound()) {
        Some("__dirname") => Some((node, "dirname")),
        Some("__filename") => Some((node, "filename")),
        Some("module") if node.property().is_none() => Some((node, "main")),
        _ if node.is(ImportMeta) => {
            Some(node.property().map_or((node, ""), |_| (node.parent(), last_name(node.parent()))))
        }
        _ => None,
    }
}

impl<'i> Planner<'_, 'i> {
    /// What the `../../` that begins a path must become.
    fn way_from_destination(&self, dots: &str) -> String {
        let mut way = specifier::rebased_path(&format!("./{dots}/\0"), self.source.path, self.destination.path);
        way.pop();
        way
    }

    /// Mends a path that begins with a literal. None if the literal does not show where it starts from.
    fn rebase(&self, path: NodeRef<'i>, is_url: bool) -> Option<Vec<Replacement>> {
        if path.is(ArrayExpression) {
            let items = path.descendants().filter(|item| item.parent() == path);
            return items.map(|item| self.rebase(item, is_url)).collect::<Option<Vec<_>>>().map(|all| all.concat());
        }
        let literal = path.descendants().find(|it| !it.is(BinaryExpression)).filter(|it| it.is_string())?;
        let inside = literal.source().part(1..literal.source().len() - 1);
        let (start, written) = (literal.span().start + 1, inside.strip_prefix('!').unwrap_or(inside));
        let head = written.split("${").next().filter(|head| !head.is_empty())?;
        if !is_relative(head) && (!is_url || head.starts_with('/') || head.contains(':')) {
            return Some(Vec::new());
        }
        let dots = head.split_inclusive('/').take_while(|it| is_relative(it)).collect::<String>();
        let start = start + inside.len() - written.len();
        Some(vec![Replacement::new(start..start + dots.len(), self.way_from_destination(&dots))])
    }

    /// Mends what is made from the file's own place, where that is plain to see.
    fn rebase_place(&self, place: NodeRef<'i>, word: &str) -> Option<Vec<Replacement>> {
        let (user, way) = (place.parent(), self.way_from_destination(""));
        let (first, end) = (arguments_of(user).first().copied()?, place.span().end);
        let is_call = |kind, names: &[&str]| user.is(kind) && names.contains(&last_name(user.first_child()));
        let way_after = |lead: &str, trail: &str| format!("{lead}{}{trail}", way.trim_end_matches('/'));
        match word {
            "url" if is_call(NewExpression, &["URL"]) && first != place => self.rebase(first, true),
            "glob" | "globEager" => self.rebase(first, false),
            "dirname" if is_call(CallExpression, &["join", "resolve"]) && first == place => {
                let quote = Style::of(self.moved.source).quote.to_string();
                Some(vec![Replacement::insert(end, way_after(&format!(", {quote}"), &quote))])
            }
            "dirname" => {
                let after = self.source.text.after(end);
                let rest = after
                    .strip_prefix('}')
                    .or_else(|| after.trim_start().strip_prefix('+')?.trim_start().strip_prefix(['"', '\'', '`']));
                let slash = self.source.text.len() - rest.filter(|rest| rest.starts_with('/'))?.len();
                Some(vec![Replacement::insert(slash, way_after("/", ""))])
            }
            _ => None,
        }
    }

    pub fn rebase_paths(&mut self, code: &[NodeRef<'i>]) {
        let (source, destination) = (self.source, self.destination.path);
        let changes_folder = folder_of(source.path) != folder_of(destination);
        let (mut respelled, mut unsure) = (Vec::new(), Vec::new());
        for &node in code {
            let loader = node.parent().first_child().binding().filter(|_| node.parent().is(CallExpression));
            if let Some(name) =
                node.name().filter(|_| node.is_specifier() && !loader.is_some_and(NodeRef::is_top_level))
            {
                let module = specifier::rebased(self.index, name, source.path, destination);
                respelled.push(respell(source.text, node.span(), &module));
            } else if let Some((place, word)) = own_place(node) {
                let is_identity = word == "main" || place.parent().is(BinaryExpression) && word != "dirname";
                let is_placed = changes_folder && !matches!(word, "env" | "hot" | "vitest" | "resolve");
                let mended = is_placed.then(|| self.rebase_place(place, word)).flatten();
                // The keys that a glob gives are the paths as written.
                let is_unsure = is_identity || is_placed && (mended.is_none() || word.starts_with("glob"));
                unsure.extend(is_unsure.then_some(place));
                respelled.extend(mended.into_iter().flatten());
            } else if changes_folder && takes_module(node) {
                let Some(path) =
                    arguments_of(node).first().copied().filter(|it| !it.is_specifier() || it.name().is_none())
                else {
                    continue;
                };
                let is_absolute = path.is(CallExpression) || path.descendants().any(|it| own_place(it).is_some());
                match self.rebase(path, false) {
                    Some(mended) => respelled.extend(mended),
                    None => unsure.extend((!is_absolute).then_some(node)),
                }
            }
        }
        self.plan.respelled.extend(respelled);
        let used =
            unsure.iter().map(|node| format!("`{}`", text::shorten(node.source(), 40))).unique().take(3).join(", ");
        self.plan.warnings.extend(report::places(unsure).map(|at| {
            format!("The code from {at} uses {used}, which depends on the file that it is in. Check the paths made from it in {destination}.")
        }));
    }
}
