//! `add_parameter` and `remove_parameter`, on a function and each of its overload signatures.

use edit::primitives::list::List;
use edit::{Action, Change, FUNCTIONS, Replacement, Shape, SymbolAction, Target};
use symbols::{Document, function_node};
use syntax::NodeExt;
use syntax::javascript::Dialect;
use syntax::javascript::nodes::{self, parameter_pattern};
use text::Text;
use text::error::{ErrorCode, Result};
use tree_sitter::Node;

use super::declaration::{first_line_of, lacks, note_untouched_overloads, on_each_signature};
use super::snippet::{Snippet, words};
use super::types::{function_type, implied_type};

pub const ADD_PARAMETER: Action =
    SymbolAction::new(FUNCTIONS, add_parameter).on_overload_sets().or_signature(function_type).named("add_parameter");
pub const REMOVE_PARAMETER: Action = SymbolAction::new(FUNCTIONS, remove_parameter)
    .overwriting()
    .on_overload_sets()
    .or_signature(function_type)
    .named("remove_parameter");
/// Replaces the whole list by `value`, which may be empty.
pub const SET_PARAMETERS: SymbolAction = SymbolAction::new(FUNCTIONS, set_parameters).overwriting();

fn is_rest(parameter: Node) -> bool {
    parameter.field("pattern").unwrap_or(parameter).kind() == "rest_pattern"
}

/// A new parameter, read as code.
struct Parameter {
    /// Several, if the code is several parameters.
    names: Vec<String>,
    is_rest: bool,
    /// As a signature must have it: optional instead of with a default, and with no modifiers.
    for_signature: String,
}

impl Parameter {
    fn read(code: &str) -> Option<Self> {
        let snippet = Snippet::parse(Dialect::TypeScript, "class C { constructor(", code, ") {} }").ok()?;
        let items = snippet.items();

        let for_signature: Vec<String> = items.iter().map(|&node| as_in_signature(node, &snippet.text, true)).collect();
        Some(Self {
            names: items.iter().map(|&node| snippet.source(parameter_pattern(node)).to_owned()).collect(),
            is_rest: is_rest(*items.last()?),
            for_signature: for_signature.join(", "),
        })
    }
}

/// A parameter as a signature must have it: with no default and no modifiers. A default makes it
/// optional, if it `may_be_optional`.
pub fn as_in_signature(parameter: Node, text: &str, may_be_optional: bool) -> String {
    let (pattern, value) = (parameter.field("pattern").unwrap_or(parameter), parameter.field("value"));
    let is_optional = may_be_optional && (value.is_some() || parameter.kind() == "optional_parameter");
    let implied = value.and_then(|value| implied_type(value, text)).map(|implied| format!(": {implied}"));
    let annotation = parameter.field("type").map(|annotation| annotation.text(text).to_owned()).or(implied);
    // A signature's pattern may have no defaults either.
    let has_defaults = words(pattern.text(text)).any(|word| word == "=");
    let name = if has_defaults { "options" } else { pattern.text(text) };
    format!("{name}{}{}", if is_optional { "?" } else { "" }, annotation.unwrap_or_default())
}

fn name_of<'a>(document: &'a Document, parameter: Node) -> &'a str {
    document.source(parameter_pattern(parameter))
}

fn set_parameters(target: &Target) -> Result<Change> {
    let (document, function) = (target.document, target.function()?);
    let list = function.field("parameters").or_else(|| function.field("parameter"));
    let span = document.span(list.ok_or_else(|| target.unsupported("takes no parameters."))?);
    let code = document.fit(target.operation.value.as_deref().unwrap_or_default(), document.text.indent_at(span.start));
    Ok(note_untouched_overloads(target, Replacement::new(span, format!("({code})")).shaped(Shape::Node).into()))
}

fn add_parameter(target: &Target) -> Result<Change> {
    let (document, operation) = (target.document, target.operation);
    let code = operation.value("the parameter, such as `limit: number = 10`")?;
    let new = Parameter::read(code);
    on_each_signature(target, |symbol| {
        let function = function_node(document, symbol)?;
        let existing = nodes::parameters(function);
        let is_taken = |name: &&String| existing.iter().any(|&old| name_of(document, old) == *name);
        if let Some(name) = new.iter().flat_map(|new| &new.names).find(is_taken) {
            if symbol.ordinal != target.symbol.ordinal {
                return Ok((Change::default(), format!("has `{name}` already")));
            }
            return ErrorCode::Conflict.fail(format!(
                "`{}` has a parameter `{name}` already. Choose another name, or remove that one first.",
                symbol.address()
            ));
        }
        let last_place = existing.iter().position(|&parameter| is_rest(parameter)).unwrap_or(existing.len());
        let position = match operation.index {
            // A short overload takes it last.
            Some(index) if symbol.ordinal != target.symbol.ordinal => {
                usize::try_from(index).map_or(last_place, |index| index.min(last_place))
            }
            Some(-1) => last_place,
            _ => operation.position(last_place, existing.len(), true, "parameters")?,
        };
        let is_overload = symbol.is_signature && !target.found.overloads.is_empty();
        let takes_no_default = is_overload || function.kind() == "function_type";
        let code = new.as_ref().filter(|_| takes_no_default).map_or(code, |new| &new.for_signature);
        let change = match (function.field("parameters"), existing.first()) {
            (Some(list), _) => {
                let may_trail = !new.as_ref().is_some_and(|new| new.is_rest);
                List::of(document, list)
                    .insert(position, code, "", may_trail)?
                    .keeping(document.span(list), Shape::Node)
            }
            (None, Some(&bare)) => {
                let (old, new) =
                    (document.source(bare), document.fit(code, document.text.indent_at(bare.start_byte())));
                let list = if position == 0 { format!("({new}, {old})") } else { format!("({old}, {new})") };
                Replacement::new(document.span(bare), list).shaped(Shape::Node).into()
            }
            (None, None) => return Err(target.unsupported("takes no parameters.")),
        };
        Ok((change, format!("added `{code}`")))
    })
}

fn remove_parameter(target: &Target) -> Result<Change> {
    let document = target.document;
    let wanted = target.operation.value("the parameter's name")?;
    let own = nodes::parameters(target.function()?);
    let is_named =
        |parameter: &Node, name: &str| name_of(document, *parameter) == name || document.source(*parameter) == name;
    let name = wanted.trim_start_matches("...").trim_end_matches('?');
    let Some(position) = own.iter().position(|parameter| is_named(parameter, name) || is_named(parameter, wanted))
    else {
        return remove_destructured(target, &own, name);
    };
    let change = on_each_signature(target, |symbol| {
        let function = function_node(document, symbol)?;
        let parameters = nodes::parameters(function);
        // An overload may give the parameter in that place another name.
        let is_renamed = |parameter: &&Node| !own.iter().any(|other| is_named(other, name_of(document, **parameter)));
        let by_place =
            parameters.get(position).filter(is_renamed).filter(|_| parameters.len() == own.len()).map(|_| position);
        let Some(index) = parameters
            .iter()
            .position(|parameter| is_named(parameter, name))
            .or(by_place)
            .or((parameters == own).then_some(position))
        else {
            return Ok((Change::default(), format!("has no `{name}`")));
        };
        let removed =
            format!("removed `{}`", parameters.get(index).map_or(name, |&parameter| name_of(document, parameter)));
        Ok(match (function.field("parameters"), function.field("parameter")) {
            (Some(list), _) => (List::of(document, list).remove(index)?, removed),
            (None, bare) => {
                (bare.map(|bare| Replacement::new(document.span(bare), "()").into()).unwrap_or_default(), removed)
            }
        })
    })?;
    Ok(warn_if_used(target, change, name))
}

/// Removes a name from a pattern such as `{ id, title }`.
fn remove_destructured(target: &Target, parameters: &[Node], name: &str) -> Result<Change> {
    let document = target.document;
    for pattern in parameters
        .iter()
        .map(|&parameter| parameter_pattern(parameter))
        .filter(|pattern| pattern.kind() == "object_pattern")
    {
        let list = List::of(document, pattern);
        if let Some(index) = list.items.iter().position(|item| name_of(document, item.node) == name) {
            return Ok(warn_if_used(target, list.remove(index)?, name));
        }
    }
    let names: Vec<String> = parameters.iter().map(|&parameter| name_of(document, parameter).to_owned()).collect();
    Err(lacks(target, &format!("parameter `{name}`"), names))
}

fn warn_if_used(target: &Target, change: Change, name: &str) -> Change {
    let document = target.document;
    let Some(body) = target.function().ok().and_then(|function| function.field("body")) else { return change };
    let is_use = |node: Node| {
        matches!(node.kind(), "identifier" | "shorthand_property_identifier") && document.source(node) == name
    };
    match first_line_of(document, body, &(0..0), &is_use) {
        Some(line) => {
            change.warning(format!("`{name}` is still used in `{}`, first at line {line}.", target.symbol.address()))
        }
        None => change,
    }
}
