//! Type annotations.

use tree_sitter::Node;

use crate::document::Document;
use crate::edit::{Action, Change, FUNCTIONS, Replacement, Shape, SymbolAction, Target};
use crate::error::Result;
use crate::language::javascript::Dialect;
use crate::symbols::Kind;
use crate::syntax::NodeExt;
use crate::text::Text;

pub const SET_RETURN_TYPE: Action =
    SymbolAction::new(FUNCTIONS, set_return_type).overwriting().named("set_return_type");

pub fn demand_types(target: &Target) -> Result<()> {
    match Dialect::of_path(&target.document.path).has_types() {
        true => Ok(()),
        false => {
            Err(target
                .unsupported("is in a JavaScript file, which has no type syntax. Describe the type with add_jsdoc."))
        }
    }
}

/// Replaces the type in `annotation`, or else writes a new annotation at `offset`.
pub fn annotate(document: &Document, annotation: Option<Node>, offset: usize, new_type: &str) -> Replacement {
    let new_type =
        document.fit(new_type.trim_start_matches(':').trim_end_matches(';'), document.text.indent_at(offset));
    let old = annotation.and_then(|annotation| annotation.items().first().copied());
    match old {
        Some(old) => Replacement::new(document.span(old), new_type),
        None => Replacement::insert(offset, new_type).between(": ", ""),
    }
    .shaped(Shape::Node)
}

/// Says that a change to an implementation left its overload signatures alone.
pub fn note_untouched_overloads(target: &Target, change: Change) -> Change {
    if target.found.overloads.is_empty() {
        return change;
    }
    let signatures = target.found.overloads.iter().map(|symbol| format!("{}: unchanged", symbol.address()));
    signatures
        .fold(change, Change::noting)
        .noting(format!("{}#{} (the implementation): changed", target.symbol.path, target.symbol.ordinal))
}

fn set_return_type(target: &Target) -> Result<Change> {
    let (document, function) = (target.document, target.function()?);
    demand_types(target)?;
    let new_type = target.operation.value("the type")?;
    let parameters = function.field("parameters").or_else(|| function.field("parameter"));
    let Some(parameters) = parameters.filter(|_| !matches!(target.symbol.kind, Kind::Constructor | Kind::Setter))
    else {
        return Err(target
            .unsupported("cannot have a return type. The action takes: function, arrow_function, method, getter."));
    };
    let span = document.span(parameters);
    let parentheses = match parameters.kind() {
        "formal_parameters" => Vec::new(),
        _ => vec![Replacement::insert(span.start, "("), Replacement::insert(span.end, ")")],
    };
    let change = Change::from(parentheses).and(annotate(document, function.field("return_type"), span.end, new_type));
    Ok(note_untouched_overloads(target, change))
}
