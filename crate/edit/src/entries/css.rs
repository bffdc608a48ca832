//! Edits of CSS's rules.

use formats::{Entry, Tree};
use symbols::entries::extent;
use text::{ErrorCode, Result, Span, Text};

use super::layout::{fit, unit};
use super::{SectionEdit, parse_alone};
use crate::{Change, Replacement, Side, lines};

const ADVICE: &str = "It must close what it opens, and nothing else.";

/// Where a `;` must go before anything can follow the last statement in `span`.
fn open_end(tree: &Tree, span: &Span) -> Option<usize> {
    let before_comment =
        |&end: &usize| tree.comment_at(end.checked_sub(1)?).map(|it| tree.text.skip_space_back(it.start));
    let end = std::iter::successors(Some(tree.text.skip_space_back(span.end)), before_comment).last()?;
    (end > span.start && !tree.text.before(end).ends_with([';', '}'])).then_some(end)
}

/// The new text, with a `;` after its last declaration.
fn terminated(rule: Entry, code: &str) -> Result<String> {
    let alone = parse_alone(rule, code, ADVICE)?;
    Ok(open_end(&alone, &(0..code.len()))
        .map_or_else(|| code.to_owned(), |at| [code.before(at), ";", code.after(at)].concat()))
}

/// The inside of a rule's braces.
struct Body<'a> {
    rule: Entry<'a>,
    inner: Span,
    content: Span,
    outer: &'a str,
    indent: String,
}

impl<'a> Body<'a> {
    fn of(rule: Entry<'a>) -> Self {
        let (text, inner) = (&*rule.tree.text, rule.value.start + 1..rule.value.end.saturating_sub(1));
        let (content, outer) = (text.trim_span(inner.clone()), text.indent_at(rule.span.start));
        let indent = match !content.is_empty() && text.begins_line(content.start) {
            true => text.indent_at(content.start).to_owned(),
            false => [outer, unit(rule.tree)].concat(),
        };
        Self { rule, inner, content, outer, indent }
    }

    fn is_on_one_line(&self) -> bool {
        !self.content.is_empty() && !self.rule.tree.text.part(self.inner.clone()).is_multiline()
    }

    fn fill(&self, code: &str) -> Replacement {
        let (text, fitted) = (&*self.rule.tree.text, fit(code, &self.indent, unit(self.rule.tree)));
        let is_laid_out = !self.content.is_empty() && text.begins_line(self.content.start);
        match () {
            _ if code.trim() == text.part(self.content.clone()) => Replacement::default(),
            _ if fitted.is_empty() => Replacement::delete(self.inner.clone()),
            _ if is_laid_out || self.is_on_one_line() && !fitted.is_multiline() => {
                Replacement::new(self.content.clone(), fitted)
            }
            _ => Replacement::new(self.inner.clone(), fitted)
                .between(format!("\n{}", self.indent), format!("\n{}", self.outer)),
        }
    }

    fn append(&self, code: &str) -> Change {
        let tree = self.rule.tree;
        if self.content.is_empty() {
            return self.fill(code).into();
        }
        let fitted = fit(code, &self.indent, unit(tree));
        let is_apart = fitted.ends_with('}') && fitted.is_multiline();
        let lead = match self.is_on_one_line() && !fitted.is_multiline() {
            true => " ".to_owned(),
            false => format!("{}\n{}", if is_apart { "\n" } else { "" }, self.indent),
        };
        let semicolon = open_end(tree, &self.content).map(|at| Replacement::insert(at, ";"));
        semicolon
            .into_iter()
            .chain([Replacement::insert(self.content.end, fitted).between(lead, "")])
            .collect::<Vec<_>>()
            .into()
    }
}

pub fn change(rule: Entry, edit: SectionEdit) -> Result<Change> {
    let (tree, text, extent) = (rule.tree, &*rule.tree.text, extent(rule));
    let indent = text.indent_at(rule.span.start);
    let beside = |code: &str| terminated(rule, code).map(|code| fit(&code, indent, unit(tree)));
    Ok(match edit {
        SectionEdit::SetBody(code) => {
            let code = code.trim().strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(code);
            if parse_alone(rule, code, ADVICE)?.root().children().any(|new| new.key == rule.key) {
                return ErrorCode::InvalidInput
                    .fail("set_body takes what stands between the braces. For the whole rule, use replace.");
            }
            Body::of(rule).fill(code).into()
        }
        SectionEdit::Append(code) => Body::of(rule).append(&terminated(rule, code)?),
        SectionEdit::Replace(code) => {
            let start = if code.trim_start().starts_with("/*") { extent.start } else { rule.span.start };
            let end = if code.trim_end().ends_with("*/") { extent.end } else { rule.span.end };
            Replacement::new(start..end, beside(code)?).into()
        }
        SectionEdit::Insert(side, code) => {
            let fitted = beside(code)?;
            let usual = usize::from(fitted.is_multiline() || text.part(extent.clone()).is_multiline());
            let gap = lines::gap_after(text, &extent).or(lines::gap_before(text, &extent)).unwrap_or(usual);
            let apart = format!("{}{indent}", "\n".repeat(gap + 1));
            match side {
                Side::Before => Replacement::insert(extent.start, fitted).between("", apart).into(),
                Side::After => Replacement::insert(extent.end, fitted).between(apart, "").into(),
            }
        }
        SectionEdit::Remove => lines::remove(text, &extent).into(),
    })
}
