//! Type annotations, and the right side of an alias.

use edit::actions::values::{self, annotate, new_type, replace_value};
use edit::declaration::declaring_node;
use edit::{Action, Change, FUNCTIONS, Replacement, SymbolAction, Target};
use symbols::{Document, Kind, Symbol};
use syntax::javascript::nodes;
use syntax::{Node, NodeExt};
use text::{Result, Span, Text};

use super::declaration::{demand_types, is_field, parenthesized};

const TYPED: &[Kind] = &[Kind::Variable, Kind::Property, Kind::Parameter, Kind::Type, Kind::Getter, Kind::Setter];

pub static ACTIONS: &[Action] = &[
    values::SET_RETURN_TYPE.by(set_return_type).or_signature(function_type).named("set_return_type"),
    SymbolAction::new(TYPED, set_type).overwriting().named("set_type"),
];
pub const REMOVE_RETURN_TYPE: SymbolAction =
    SymbolAction::new(FUNCTIONS, |target| Ok(remove_annotation(target, target.function()?.field("return_type"))))
        .overwriting();
pub const REMOVE_TYPE: SymbolAction = SymbolAction::new(&[Kind::Variable, Kind::Property, Kind::Parameter], |target| {
    Ok(remove_annotation(target, declaring_node(target.document, target.symbol)?.field("type")))
})
.overwriting();

/// The `(…) => …` that is the whole type of an alias, a property, a variable or a parameter.
pub fn function_type(document: &Document, symbol: &Symbol) -> Option<Span> {
    let own = declaring_node(document, symbol).ok()?;
    let written = if symbol.kind == Kind::Type { own.field("value")? } else { *own.field("type")?.items().first()? };
    (written.kind() == "function_type").then(|| document.span(written))
}

fn remove_annotation(target: &Target, annotation: Option<Node>) -> Change {
    let removal = |annotation| Replacement::delete(target.document.span(annotation)).into();
    annotation.map_or_else(|| Change::nothing("it has no type"), removal)
}

fn set_return_type(target: &Target) -> Result<Change> {
    demand_types(target)?;
    if matches!(target.symbol.kind, Kind::Constructor | Kind::Setter) {
        return Err(target
            .unsupported("cannot have a return type. The action takes: function, arrow_function, method, getter."));
    }
    let bare = target.function()?.field("parameter");
    let parentheses = bare.map(|bare| parenthesized(target.document, bare, Change::default())).unwrap_or_default();
    Ok(parentheses.and(values::set_return_type(target)?))
}

fn set_type(target: &Target) -> Result<Change> {
    demand_types(target)?;
    let (document, new_type) = (target.document, new_type(target)?);
    let own = declaring_node(document, target.symbol)?;
    let typed = match target.symbol.kind {
        Kind::Getter => return set_return_type(target),
        Kind::Type => {
            let old = own.field("value").ok_or_else(|| target.unsupported("has no right side. Use replace."))?;
            return Ok(replace_value(document, old, &new_type).into());
        }
        Kind::Setter => nodes::parameters(own).first().copied(),
        Kind::Parameter => Some(own),
        _ => Some(own).filter(|own| is_field(*own) || own.kind() == "variable_declarator"),
    };
    let typed = typed.ok_or_else(|| {
        target.unsupported(
            "has no place for a type of its own. The action takes: a declared variable, a parameter, an accessor, an alias, or a property of a class, interface or type.",
        )
    })?;
    Ok(parenthesized(document, typed, annotate(document, typed, &new_type)))
}

/// The type that a value shows by itself: that of a literal, or of `new Map<K, V>()` or `x as T`.
pub fn implied_type<'a>(value: Node, text: &'a str) -> Option<&'a str> {
    match value.kind() {
        "number" => Some(if value.text(text).ends_with('n') { "bigint" } else { "number" }),
        "string" | "template_string" => Some("string"),
        "true" | "false" => Some("boolean"),
        "regex" => Some("RegExp"),
        "this" => Some("this"),
        "unary_expression" if value.text(text).starts_with('!') => Some("boolean"),
        "unary_expression" if value.text(text).starts_with('-') => implied_type(value.field("argument")?, text),
        "as_expression" => value.items().get(1).map(|named| named.text(text)),
        // Without type arguments, the class may be a generic one that needs them.
        "new_expression" => {
            Some(text.part(value.field("constructor")?.start_byte()..value.field("type_arguments")?.end_byte()))
        }
        _ => None,
    }
}
