//! The `extends` and `implements` clauses.

use edit::actions::supertypes::{self, Clause};
use edit::declaration::first_line_of;
use edit::{Change, Replacement, Target, given};
use symbols::Kind;
use syntax::{Node, NodeExt};
use text::{Result, Text};

use super::declaration::{body_owner, demand_types};

pub fn clause<'a>(target: &Target<'a>, keyword: &str) -> Result<Clause<'a>> {
    if keyword == "implements" {
        demand_types(target)?;
    }
    let (document, owner) = (target.document, body_owner(target)?);
    let heritage = owner.child_of_kind("class_heritage");
    let mut clauses = heritage.into_iter().chain(heritage.unwrap_or(owner).items());
    let Some(node) = clauses.find(|clause| clause.child(0).is_some_and(|first| first.kind() == keyword)) else {
        let is_later =
            |part: &Node| part.kind().ends_with("_body") || (keyword == "extends" && Some(*part) == heritage);
        let before = owner.parts().into_iter().take_while(|part| !is_later(part)).last();
        let frame = Replacement::insert(document.span(before.unwrap_or(owner)).end, format!("{keyword} "));
        return Ok(Clause { frame: frame.between(" ", ""), ..Clause::default() });
    };
    // A class has one base, and that is an expression with its type arguments.
    let (span, is_single) = (document.span(node), keyword == "extends" && target.symbol.kind == Kind::Class);
    let entries = node.items().into_iter().map(|item| document.span(item));
    let entries =
        if is_single { entries.take(1).map(|base| base.start..span.end).collect() } else { entries.collect() };
    let previous_end = document.text.skip_space_back(span.start);
    let follows_comment =
        document.text.begins_line(span.start) && syntax::comment_at(owner, previous_end.saturating_sub(1)).is_some();
    let removed = if follows_comment { span.start..document.text.skip_space(span.end) } else { previous_end..span.end };
    let uses_super = is_single.then(|| first_line_of(document, owner, &(0..0), &|it| it.kind() == "super")).flatten();
    let removal = Change::from(Replacement::delete(removed))
        .warning_at(uses_super, &format!("`{}` still uses `super`", target.symbol.address()));
    Ok(Clause { node: Some(node), entries, is_single, removal: Some(removal), ..Clause::default() })
}

/// Makes `value`, which may be empty, the whole clause.
pub fn rewrite(target: &Target, keyword: &str) -> Result<Change> {
    let clause = clause(target, keyword)?;
    match given(&target.operation.value) {
        Some(code) => supertypes::write(target, &clause, code),
        None => Ok(clause.removal.unwrap_or_else(|| Change::nothing(format!("it {keyword} nothing")))),
    }
}
