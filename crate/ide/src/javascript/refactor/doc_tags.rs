//! The `@param` tags that name a parameter. In JavaScript they give it its type.

use oxc_ast::AstType::*;
use text::{Span, Text};

use super::analysis::{NodeRef, range, word_offsets};

/// Whether the text ends where a tag's name begins: after `@param`, its type, and the `[` of an optional one.
fn leads_to_name(text: &str) -> bool {
    let Some((_, tag)) = text.rsplit_once('@') else { return false };
    let Some(rest) = ["param", "argument", "arg"].iter().find_map(|name| tag.strip_prefix(name)) else { return false };
    let written = rest.trim_end().trim_end_matches("...").trim_end_matches('[').trim();
    let is_type = written.starts_with('{')
        && written.ends_with('}')
        && written.matches('{').count() == written.matches('}').count();
    !rest.is_empty() && (written.is_empty() || is_type)
}

/// Where the doc comment of the parameter's function names it.
pub fn of_parameter(name: NodeRef) -> Option<Vec<Span>> {
    let is_part =
        |it: &NodeRef| it.is_any(&[FormalParameter, FormalParameterRest, BindingRestElement, AssignmentPattern]);
    let list =
        name.ancestors().find(|it| !is_part(it)).filter(|it| it.is(FormalParameters) && name.is(BindingIdentifier))?;
    let is_own = |it: &NodeRef| {
        !it.is_any(&[Program, FunctionBody, BlockStatement, ClassBody, ObjectExpression, TSInterfaceBody])
    };
    let (text, comments) = (name.unit.text, name.unit.semantic.comments());
    let above = |node: NodeRef| {
        let comment =
            comments.get(comments.partition_point(|it| (it.span.end as usize) <= node.span().start).checked_sub(1)?)?;
        let span = range(comment.span);
        (text.part(span.clone()).starts_with("/**") && text.part(span.end..node.span().start).trim().is_empty())
            .then_some(span)
    };
    let span = list.ancestors().take_while(is_own).find_map(above)?;
    let (comment, word) = (text.part(span.clone()), name.name()?);
    let tags = word_offsets(comment, word).filter(|&offset| leads_to_name(comment.before(offset)));
    Some(tags.map(|offset| span.start + offset..span.start + offset + word.len()).collect())
}
