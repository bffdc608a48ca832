//! Parameters: those of overloads and function types, the bare one of `x => x`, and the names in a pattern.

use edit::actions::parameters::{self, NewParameter, Signature, bare_name};
use edit::declaration::{lacks, note_untouched_overloads};
use edit::{Action, Change, FUNCTIONS, Fragments, List, Replacement, Shape, SymbolAction, Target};
use syntax::javascript::nodes::parameter_pattern;
use syntax::{Node, NodeExt};
use text::{Result, Text};

use super::snippet::Js;
use super::types::{function_type, implied_type};

pub static ACTIONS: &[Action] = &[
    parameters::ADD_PARAMETER.or_signature(function_type).named("add_parameter"),
    parameters::REMOVE_PARAMETER.by(remove_parameter).or_signature(function_type).named("remove_parameter"),
];
/// Replaces the whole list by `value`, which may be empty.
pub const SET_PARAMETERS: SymbolAction = SymbolAction::new(FUNCTIONS, set_parameters).overwriting();

/// A parameter as a signature must have it: with no default and no modifiers. A default makes it
/// optional, if it `may_be_optional`.
pub fn as_in_signature(parameter: Node, text: &str, may_be_optional: bool) -> String {
    let (pattern, value) = (parameter.field("pattern").unwrap_or(parameter), parameter.field("value"));
    let is_optional = may_be_optional && (value.is_some() || parameter.kind() == "optional_parameter");
    let implied = value.and_then(|value| implied_type(value, text)).map(|implied| format!(": {implied}"));
    let annotation = parameter.field("type").map(|annotation| annotation.text(text).to_owned()).or(implied);
    // A signature's pattern may have no defaults either.
    let has_defaults = Js.words(pattern.text(text)).contains(&"=");
    let name = if has_defaults { "options" } else { pattern.text(text) };
    format!("{name}{}{}", if is_optional { "?" } else { "" }, annotation.unwrap_or_default())
}

fn set_parameters(target: &Target) -> Result<Change> {
    let (document, function) = (target.document, target.function()?);
    let list = function.field("parameters").or_else(|| function.field("parameter"));
    let span = document.span(list.ok_or_else(|| target.unsupported("takes no parameters."))?);
    let code = document.fit(target.operation.value.as_deref().unwrap_or_default(), document.text.indent_at(span.start));
    Ok(note_untouched_overloads(target, Replacement::new(span, format!("({code})")).shaped(Shape::Node).into()))
}

pub fn insert(signature: &Signature, position: usize, new: &NewParameter) -> Result<(Change, String)> {
    let document = signature.document;
    let parsed = new.parsed.as_ref().filter(|parsed| !parsed.parts.parameters.is_empty());
    let code = match parsed.filter(|_| signature.is_overload || signature.function.kind() == "function_type") {
        Some(parsed) => {
            let each = parsed.parts.parameters.iter().map(|it| as_in_signature(it.node, &parsed.document.text, true));
            each.collect::<Vec<_>>().join(", ")
        }
        None => new.code.to_owned(),
    };
    let Some(bare) = signature.function.field("parameter") else {
        let is_rest = parsed.and_then(|parsed| parsed.parts.parameters.last()).is_some_and(|last| last.is_rest);
        return Ok((signature.insert(position, &code, !is_rest)?, code));
    };
    let (old, fitted) = (document.source(bare), document.fit(&code, document.text.indent_at(bare.start_byte())));
    let list = if position == 0 { format!("({fitted}, {old})") } else { format!("({old}, {fitted})") };
    Ok((Replacement::new(document.span(bare), list).shaped(Shape::Node).into(), code))
}

pub fn remove(signature: &Signature, index: usize) -> Result<Change> {
    match signature.function.field("parameter") {
        Some(bare) => Ok(Replacement::new(signature.document.span(bare), "()").into()),
        None => signature.remove(index),
    }
}

/// The name may also be one in a pattern such as `{ id, title }`.
fn remove_parameter(target: &Target) -> Result<Change> {
    let (document, wanted) = (target.document, target.operation.value("the parameter's name")?);
    let (own, name) = (Signature::of(target, target.symbol)?, bare_name(wanted));
    if own.find(wanted).is_some() {
        return parameters::remove_parameter(target);
    }
    let patterns = own.parts.parameters.iter().map(|parameter| parameter_pattern(parameter.node));
    for list in patterns.filter(|pattern| pattern.kind() == "object_pattern").map(|it| List::of(document, it)) {
        if let Some(index) = list.items.iter().position(|item| document.source(parameter_pattern(item.node)) == name) {
            return list.remove(index);
        }
    }
    let known = own.names().into_iter().map(str::to_owned).collect();
    Err(lacks(&target.symbol.address(), &format!("parameter `{name}`"), known))
}
