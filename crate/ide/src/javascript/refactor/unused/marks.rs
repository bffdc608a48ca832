//! The comments by which an author says that unused code is wanted.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use text::{Span, Text};

use crate::javascript::actions::imports::comment_words;
use crate::javascript::refactor::analysis::{Unit, range};
use crate::javascript::refactor::doc_names::words;

/// Parts of the linters' names for the rule, in lower case and without hyphens.
const RULES: [&str; 4] = ["unusedvar", "unusedimport", "unusedlocal", "jsunused"];

/// In order, and apart.
pub struct Spans(Vec<Span>);

impl Spans {
    fn of(spans: Vec<Span>) -> Self {
        let join = |a: Span, b: Span| if b.start <= a.end { Ok(a.start..a.end.max(b.end)) } else { Err((a, b)) };
        Self(spans.into_iter().sorted_by_key(|span| span.start).coalesce(join).collect())
    }

    pub fn meet(&self, span: &Span) -> bool {
        self.0.get(self.0.partition_point(|it| it.end <= span.start)).is_some_and(|it| it.start < span.end)
    }
}

pub struct Marks<'i> {
    /// Where a linter's rule against unused names is off.
    pub allowed: Spans,
    /// The lines under `@ts-expect-error`, and those under `@ts-ignore`.
    pub expected_errors: Spans,
    pub ignored: Spans,
    /// The names in `/* exported a, b */`.
    pub exported: FxHashSet<&'i str>,
}

impl<'i> Marks<'i> {
    pub fn of(unit: &Unit<'i>) -> Self {
        let (text, mut exported, mut open) = (unit.text, FxHashSet::default(), None);
        let [mut allowed, mut expected_errors, mut ignored]: [Vec<Span>; 3] = Default::default();
        let mut comments = unit.semantic.comments().iter().map(|comment| range(comment.span)).collect_vec();
        // Other comments may stand between a directive and its line, so the file is read from its end.
        let mut code_after = Vec::<(usize, usize)>::new();
        for span in comments.iter().rev() {
            let next = text.skip_space(span.end);
            let code = code_after.last().filter(|(start, _)| *start == next).map_or(next, |&(_, code)| code);
            code_after.push((span.start, code));
        }
        for (span, (_, code)) in comments.drain(..).zip(code_after.into_iter().rev()) {
            let comment = text.part(span.clone());
            let (first, next_line) = (comment_words(comment).next().unwrap_or_default(), || code..text.line_end(code));
            let names_rule = || RULES.iter().any(|rule| comment.to_ascii_lowercase().replace('-', "").contains(rule));
            match first {
                "exported" => exported.extend(words(comment).skip(1).map(|(_, name)| name)),
                _ if first.starts_with("@ts-expect-error") => expected_errors.push(next_line()),
                _ if first.starts_with("@ts-ignore") => ignored.push(next_line()),
                _ if first.ends_with("-enable") || first.ends_with("-ignore-end") => {
                    let closes = |_: &mut usize| names_rule() || comment_words(comment).count() == 1;
                    allowed.extend(open.take_if(closes).map(|start| start..span.start));
                }
                _ if !["disable", "ignore", "noinspection"].iter().any(|it| first.contains(it)) || !names_rule() => {}
                _ if first.contains("disable-line") => allowed.push(text.line_start(span.start)..span.end),
                _ if ["-disable", "-start", "-all", "-file"].iter().any(|it| first.ends_with(it)) => {
                    open = open.or(Some(span.start));
                }
                _ => allowed.push(next_line()),
            }
        }
        allowed.extend(open.map(|start| start..text.len()));
        let [allowed, expected_errors, ignored] = [allowed, expected_errors, ignored].map(Spans::of);
        Self { allowed, expected_errors, ignored, exported }
    }
}
