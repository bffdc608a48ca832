//! The directives and pragmas under which the code stood.

use itertools::Itertools;
use text::Text;

use super::plan::Planner;
use crate::javascript::actions::imports::comment_words;
use crate::javascript::refactor::analysis::{NodeRef, Unit, range};
use crate::javascript::refactor::effects::statements_of;
use crate::javascript::refactor::jsx::{is_jsx, pragmas};

const FILE_PRAGMAS: [&str; 8] =
    ["@ts-nocheck", "@ts-check", "@flow", "eslint-disable", "eslint-env", "global", "globals", "biome-ignore-all"];
const JSX_OPTIONS: [&str; 4] = ["jsx", "jsxFactory", "jsxFragmentFactory", "jsxImportSource"];

fn directives<'i>(unit: &'i Unit<'i>) -> Vec<NodeRef<'i>> {
    unit.semantic.nodes().program().directives.iter().map(|it| unit.node(it.node_id())).collect()
}

/// The comments above the file's code that hold for all of it, each with its first word.
fn file_comments<'i>(unit: &'i Unit<'i>) -> Vec<(&'i str, &'i str)> {
    let end = statements_of(unit).next().map_or(unit.text.len(), |first| first.span().start);
    let above = unit.semantic.comments().iter().map(|it| range(it.span)).take_while(|span| span.end <= end);
    let comments =
        above.filter_map(|span| Some((comment_words(unit.text.part(span.clone())).next()?, unit.text.part(span))));
    let is_closed = |word: &str| word == "eslint-disable" && unit.text.contains("eslint-enable");
    let is_prose = |word: &str, comment: &str| word.starts_with("global") && !comment.starts_with("/*");
    comments.filter(|(word, all)| FILE_PRAGMAS.contains(word) && !is_closed(word) && !is_prose(word, all)).collect()
}

impl<'i> Planner<'_, 'i> {
    /// A new file gets them. In one that has code they would change that code, so a difference is only reported.
    pub fn carry_header(&mut self, code: &[NodeRef<'i>]) {
        let (source, destination, path) = (self.source, self.destination, self.destination.path);
        let is_new = statements_of(destination).next().is_none();
        let (mut header, mut warnings) = (Vec::new(), Vec::new());
        let (had, has) = (file_comments(source), file_comments(destination));
        for (word, comment) in had.into_iter().filter(|(word, _)| !has.iter().any(|(other, _)| other == word)) {
            if is_new {
                header.push(comment.replace("\r\n", "\n"));
            } else if word == "@ts-nocheck" {
                warnings.push(format!("{} has `{word}` and {path} has not, so the code is now checked.", source.path));
            }
        }
        if code.iter().any(|&node| is_jsx(node)) {
            let (had, has) = (pragmas(source), pragmas(destination));
            let differing = had.iter().filter(|it| !has.contains(it)).chain(has.iter().filter(|it| !had.contains(it)));
            let written = differing.map(|(tag, value)| format!("{tag} {value}")).collect_vec();
            if has.is_empty() && !destination.nodes().any(is_jsx) {
                header.extend(written.iter().map(|pragma| format!("/** {pragma} */")));
            } else if let Some(pragma) = written.first() {
                warnings.push(format!(
                    "Only one of {} and {path} has `{pragma}`, so the JSX is now compiled in another way.",
                    source.path
                ));
            }
            let option = |unit: &Unit, key| self.index.resolver.compiler_option(unit.path, key);
            let key =
                JSX_OPTIONS.into_iter().find(|key| had.is_empty() && option(source, key) != option(destination, key));
            warnings.extend(key.map(|key| {
                format!("`{key}` in the tsconfig of {path} differs, so the JSX is now compiled in another way.")
            }));
        }
        // An ES module is strict in any case, and a type does not run.
        let is_sloppy = self.is_commonjs || source.is_script();
        let counts = |it: &NodeRef| !self.plan.is_type && (is_sloppy || it.first_child().name() != Some("use strict"));
        let [had, has] = [source, destination].map(|unit| directives(unit).into_iter().filter(counts).collect_vec());
        let is_in = |all: &[NodeRef], it: &NodeRef| {
            all.iter().any(|other| other.first_child().name() == it.first_child().name())
        };
        let lacking = had.iter().filter(|it| !is_in(&has, it));
        let mut unmatched = has.iter().filter(|it| !is_in(&had, it)).collect_vec();
        match is_new {
            true => header.extend(lacking.map(|directive| directive.source().to_owned())),
            false => unmatched.extend(lacking),
        }
        warnings.extend(unmatched.into_iter().map(|at| {
            let (directive, is) = (at.first_child().source(), if at.unit.path == path { "now" } else { "no longer" });
            format!("The code is {is} under the {directive} of {at}. Check that, or move it to a new file.")
        }));
        let server = had.iter().find(|it| it.first_child().name() == Some("use server"));
        let exposed = self.plan.shared.iter().find(|it| it.exported_as.is_none() && !it.is_erased);
        warnings.extend(server.zip(exposed).map(|(at, shared)| {
            format!(
                "`{}` is now exported under the \"use server\" of {at}, which lets any client call it.",
                shared.name
            )
        }));
        self.plan.header = header;
        self.plan.warnings.extend(warnings);
    }
}
