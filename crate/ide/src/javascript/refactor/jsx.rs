//! The names that compiled JSX calls, which the source does not show.

use itertools::Itertools;
use oxc_ast::AstType::*;
use syntax::is_word_character;
use text::Text;
use workspace::paths::{file_name, folder_of};
use workspace::scope::is_under;

use super::analysis::{Index, NodeRef, Unit, range, word_offsets};
use crate::javascript::actions::imports::comment_words;

/// The names by which each factory is set, and the usual ones where nothing sets it.
struct Factory {
    pragma: &'static str,
    compiler_options: &'static [&'static str],
    tool_options: &'static [&'static str],
    usual: &'static [&'static str],
}

const ELEMENT: Factory = Factory {
    pragma: "@jsx",
    compiler_options: &["jsxFactory", "reactNamespace"],
    tool_options: &["jsxFactory", "pragma"],
    usual: &["React", "h", "jsx", "createElement"],
};
const FRAGMENT: Factory = Factory {
    pragma: "@jsxFrag",
    compiler_options: &["jsxFragmentFactory", "reactNamespace"],
    tool_options: &["jsxFragment", "jsxFragmentFactory", "pragmaFrag"],
    usual: &["React", "Fragment"],
};

pub fn is_jsx(node: NodeRef) -> bool {
    node.is_any(&[JSXElement, JSXFragment])
}

/// Each tag such as `@jsx h` in the file's comments, with its value.
pub fn pragmas<'i>(unit: &Unit<'i>) -> Vec<(&'i str, &'i str)> {
    let comments = unit.semantic.comments().iter().map(|comment| unit.text.part(range(comment.span)));
    let pairs = comments.filter(|comment| comment.contains("@jsx")).flat_map(|it| comment_words(it).tuple_windows());
    pairs.filter(|(tag, _): &(&str, &str)| tag.starts_with("@jsx")).collect()
}

/// `React` of `React.createElement`.
fn first_name(code: &str) -> String {
    code.chars().take_while(|&it| is_word_character(it)).collect()
}

impl Factory {
    fn names(&self, index: &Index, unit: &Unit, pragmas: &[(&str, &str)]) -> Vec<String> {
        let by_pragma = pragmas.iter().find(|(tag, _)| *tag == self.pragma).map(|(_, name)| first_name(name));
        let by_compiler =
            || self.compiler_options.iter().find_map(|key| index.resolver.compiler_option(unit.path, key));
        if let Some(name) = by_pragma.or_else(by_compiler) {
            return vec![first_name(&name)];
        }
        // The settings of Babel and of bundlers may be code, so they are read as text, and only add to the usual names.
        let is_setting = |path: &str| {
            let name = file_name(path);
            (name.contains("config.") || name.starts_with('.') || name.ends_with(".json"))
                && is_under(unit.path, folder_of(path))
        };
        let mut names = self.usual.iter().map(|&name| name.to_owned()).collect_vec();
        for (_, text) in index.resolver.sources.files().filter(|(path, _)| is_setting(path)) {
            let ends = self.tool_options.iter().flat_map(|key| word_offsets(text, key).map(|at| at + key.len()));
            names.extend(ends.map(|end| first_name(text.after(end).trim_start_matches(['"', '\'', ':', '=', ' ']))));
        }
        names
    }
}

/// The names that the JSX among these nodes of the file needs.
pub fn factories<'i>(index: &Index, unit: &Unit, nodes: impl Iterator<Item = NodeRef<'i>>) -> Vec<String> {
    let Some(has_fragment) = nodes.filter(|&node| is_jsx(node)).map(|node| node.is(JSXFragment)).max() else {
        return Vec::new();
    };
    let pragmas = pragmas(unit);
    let is_automatic = match pragmas.iter().find(|(tag, _)| matches!(*tag, "@jsxRuntime" | "@jsx")) {
        Some((_, runtime)) => *runtime == "automatic",
        None => index.resolver.compiler_option(unit.path, "jsx").is_some_and(|mode| mode.starts_with("react-jsx")),
    };
    let used = [&ELEMENT].into_iter().chain(has_fragment.then_some(&FRAGMENT)).filter(|_| !is_automatic);
    used.flat_map(|factory| factory.names(index, unit, &pragmas)).collect()
}

/// The names that some other build of the file may need.
pub fn possible_factories<'i>(unit: &'i Unit<'i>) -> Vec<String> {
    let usual = ELEMENT.usual.iter().chain(FRAGMENT.usual).copied();
    let usual = unit.nodes().any(is_jsx).then_some(usual).into_iter().flatten();
    usual.chain(pragmas(unit).into_iter().map(|(_, name)| name)).map(first_name).collect()
}
