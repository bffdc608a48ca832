//! The refusal of an argument that an action cannot use, with the call that was most likely meant.

use symbols::{Kind, Symbol};
use text::{Error, ErrorCode, shorten};

use super::usage::{Name, Texts, Usage};
use crate::{Operation, first_word, given};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Name,
    Value,
    ValueEnd,
    NewCode,
    Index,
}

impl Field {
    fn label(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Value => "value",
            Self::ValueEnd => "valueEnd",
            Self::NewCode => "newCode",
            Self::Index => "index",
        }
    }

    fn taken_from(self, operation: &Operation) -> Operation {
        let mut rest = operation.clone();
        match self {
            Self::Name => rest.name = None,
            Self::Value => rest.value = None,
            Self::ValueEnd => rest.value_end = None,
            Self::NewCode => rest.new_code = None,
            Self::Index => rest.index = None,
        }
        rest
    }
}

/// The operation as JSON, with long texts cut.
pub fn shown(operation: &Operation) -> String {
    let Operation { action, name, value, value_end, new_code, index, .. } = operation;
    let texts = [("name", name), ("value", value), ("valueEnd", value_end), ("newCode", new_code)];
    let texts = texts.into_iter().filter_map(|(field, text)| {
        let text =
            text.as_deref().filter(|text| !text.is_empty() || (field == "newCode" && action == "replace_in_body"));
        Some(format!(", \"{field}\": {}", serde_json::Value::from(shorten(text?, 80))))
    });
    let index = index.map(|index| format!(", \"index\": {index}"));
    format!("{{\"action\": \"{action}\"{}}}", texts.chain(index).collect::<String>())
}

/// A call in which the field has a meaning.
fn meant(operation: &Operation, usage: Usage, field: Field, symbol: Option<&Symbol>) -> Option<Operation> {
    let by = |action: &str| Operation { action: action.to_owned(), ..operation.clone() };
    let (value, code) = (given(&operation.value), given(&operation.new_code));
    let is_function = symbol.is_some_and(|it| it.is_a(Kind::Function));
    let replacing = |new: String| Operation { new_code: Some(new), index: None, ..by("replace_in_body") };
    Some(match (operation.action.as_str(), field) {
        ("remove", Field::Value) if value.is_some_and(|it| first_word(it) == it.trim()) => {
            by(if is_function { "remove_parameter" } else { "remove_member" })
        }
        ("remove", Field::Value) => replacing(String::new()),
        ("remove", Field::NewCode) => by("replace"),
        ("remove", Field::Index) if is_function => by("remove_statement"),
        ("remove_statement", Field::NewCode | Field::ValueEnd) => replacing(code.unwrap_or_default().to_owned()),
        ("insert_before" | "insert_after", Field::Index) => {
            by(if is_function { "insert_statement" } else { "add_member" })
        }
        ("insert_before", Field::Value) if code.is_some() => replacing(format!("{}\n{}", code?, value?)),
        ("insert_text", Field::Name) => Operation { value: None, index: None, ..by("insert_after") },
        (_, Field::Name) if usage.name == Name::NoPlace => match symbol.map(|it| it.kind) {
            Some(Kind::Namespace) => by("add_statement"),
            Some(Kind::Class) if operation.action == "add_function" => by("add_method"),
            _ => Operation { index: None, ..by("insert_after") },
        },
        (_, Field::Index) if usage.name == Name::NoPlace => Operation { value: None, ..by("insert_text") },
        ("fix_unused", Field::Name) => by("remove"),
        (_, Field::Value | Field::ValueEnd) if usage.texts == Texts::Overwrite => {
            replacing(code.unwrap_or_default().to_owned())
        }
        (_, Field::Value) if usage.texts == Texts::Insert && code.is_some() => {
            replacing(format!("{}\n{}", value?, code?))
        }
        (_, Field::Value) if code.is_none() && usage.texts != Texts::Neither => {
            Operation { value: None, new_code: operation.value.clone(), ..operation.clone() }
        }
        (_, Field::NewCode) if matches!(usage.texts, Texts::Value | Texts::Path) => operation.with_only_value(code?),
        _ => return None,
    })
}

pub fn refusal(operation: &Operation, usage: Usage, field: Field, symbol: Option<&Symbol>) -> Error {
    let mut rest = field.taken_from(operation);
    if field == Field::Value && usage.texts == Texts::Overwrite && rest.new_code.is_none() {
        rest.new_code.clone_from(&operation.value);
    }
    let (action, label, without) = (&operation.action, field.label(), shown(&rest));
    let advice = match meant(operation, usage, field, symbol) {
        Some(call) => format!("You may have meant {}. Otherwise send {without}.", shown(&call)),
        None => format!("Use replace_in_body for a part or a place of your choice, or send {without}."),
    };
    ErrorCode::InvalidInput.error(format!("{action} cannot use this `{label}`, so nothing was changed. {advice}"))
}
