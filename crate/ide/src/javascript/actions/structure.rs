//! `set_structure`: ts-morph's structure keys, carried out as the matching actions.

use edit::actions::supertypes::HEIRS;
use edit::run::{locate, run_on_symbol};
use edit::{ANY, Operation, SymbolAction};
use serde_json::{Map, Value};
use symbols::Kind;
use text::{Error, ErrorCode, Result};

use super::{heritage, parameters, signatures, types};
use crate::project_batch::ProjectBatch;

enum Step {
    Flag(&'static str),
    /// The action that takes the text as `value`, and the one for `null`.
    Text(&'static str, Option<Clear>),
    /// The action that takes the items, by commas, as its whole new list.
    List(SymbolAction),
    /// What removes the old ones, and the action that adds each new one.
    Each(Clear, &'static str),
    Statements,
    Ignored,
}

enum Clear {
    Named(&'static str, &'static str),
    Unnamed(SymbolAction),
}

/// In the order in which they are carried out. `name` is last, since it changes the address.
const KEYS: &[(&str, Step)] = &[
    ("kind", Step::Ignored),
    ("statements", Step::Statements),
    ("typeParameters", Step::List(signatures::SET_TYPE_PARAMETERS)),
    ("parameters", Step::List(parameters::SET_PARAMETERS)),
    ("returnType", Step::Text("set_return_type", Some(Clear::Unnamed(types::REMOVE_RETURN_TYPE)))),
    ("type", Step::Text("set_type", Some(Clear::Unnamed(types::REMOVE_TYPE)))),
    ("initializer", Step::Text("set_initializer", Some(Clear::Named("remove_initializer", "")))),
    ("extends", Step::List(SymbolAction::new(HEIRS, |it| heritage::rewrite(it, "extends")).overwriting())),
    (
        "implements",
        Step::List(SymbolAction::new(&[Kind::Class], |it| heritage::rewrite(it, "implements")).overwriting()),
    ),
    ("decorators", Step::Each(Clear::Unnamed(edit::actions::decorators::REMOVE_DECORATORS), "add_decorator")),
    ("docs", Step::Each(Clear::Named("remove_jsdoc", "all"), "add_jsdoc")),
    ("declarationKind", Step::Text("set_declaration_kind", None)),
    ("scope", Step::Text("set_scope", Some(Clear::Named("set_scope", "none")))),
    ("isAsync", Step::Flag("set_async")),
    ("isGenerator", Step::Flag("set_generator")),
    ("isStatic", Step::Flag("set_static")),
    ("isAbstract", Step::Flag("set_abstract")),
    ("isReadonly", Step::Flag("set_readonly")),
    ("isConst", Step::Flag("set_const_enum")),
    ("hasQuestionToken", Step::Flag("set_optional")),
    ("hasOverrideKeyword", Step::Flag("set_overrides")),
    ("hasDeclareKeyword", Step::Flag("set_ambient")),
    ("isDefaultExport", Step::Flag("set_default_export")),
    ("isExported", Step::Flag("set_export")),
    ("name", Step::Text("rename", None)),
];

const ITEM_KEYS: &str = "kind name type initializer hasQuestionToken isRestParameter scope isReadonly hasOverrideKeyword \
                         isConst constraint default arguments decorators description tags tagName text";

fn wrong(key: &str, wanted: &str) -> Error {
    ErrorCode::InvalidInput.error(format!("The structure's `{key}` must be {wanted}."))
}

fn demand_known<'a>(object: &Map<String, Value>, known: impl Iterator<Item = &'a str>) -> Result<()> {
    let known: Vec<&str> = known.collect();
    let Some(key) = object.keys().find(|key| !known.contains(&key.as_str())) else { return Ok(()) };
    let nearest = known.iter().min_by_key(|known| strsim::levenshtein(known, key)).copied().unwrap_or_default();
    ErrorCode::InvalidInput.fail(format!(
        "`{key}` is no key that set_structure knows; the nearest is `{nearest}`. Members have their own actions. The keys are: {}.",
        known.join(", ")
    ))
}

/// The code of each item: a parameter, a type parameter, a decorator, a doc comment or plain text.
fn items(key: &str, value: Option<&Value>) -> Result<Vec<String>> {
    let list = match value {
        Some(Value::Array(list)) => list.as_slice(),
        None | Some(Value::Null) => &[],
        Some(one) => std::slice::from_ref(one),
    };
    let code = |item: &Value| match item {
        Value::String(text) => Ok(text.clone()),
        Value::Number(_) | Value::Bool(_) if matches!(key, "initializer" | "arguments") => Ok(item.to_string()),
        Value::Object(fields) => item_code(key, fields),
        _ => Err(wrong(key, "code in a string, or a list of such")),
    };
    list.iter().map(code).collect()
}

fn item_code(key: &str, fields: &Map<String, Value>) -> Result<String> {
    demand_known(fields, ITEM_KEYS.split(' '))?;
    let each = |field: &str, before: &str, after: &str| -> Result<String> {
        Ok(items(field, fields.get(field))?.iter().map(|code| format!("{before}{code}{after}")).collect())
    };
    let flag = |field: &str, code: &str| {
        if fields.get(field) == Some(&Value::Bool(true)) { code.to_owned() } else { String::new() }
    };
    let name = each("name", "", "")?;
    let parts = match key {
        "docs" => vec![each("description", "", "")?, each("tags", "\n", "")?],
        "tags" => vec![each("tagName", "@", "")?, each("text", " ", "")?],
        _ if name.is_empty() || !matches!(key, "parameters" | "typeParameters" | "decorators") => {
            return Err(wrong(key, "code in a string or, for a parameter or decorator, an object with a `name`"));
        }
        "decorators" if fields.contains_key("arguments") => {
            vec![format!("{name}({})", items("arguments", fields.get("arguments"))?.join(", "))]
        }
        _ => vec![
            each("decorators", "@", " ")?,
            each("scope", "", " ")?,
            flag("hasOverrideKeyword", "override "),
            flag("isReadonly", "readonly "),
            flag("isConst", "const "),
            flag("isRestParameter", "..."),
            name,
            flag("hasQuestionToken", "?"),
            each("type", ": ", "")?,
            each("constraint", " extends ", "")?,
            each("initializer", " = ", "")?,
            each("default", " = ", "")?,
        ],
    };
    Ok(parts.concat())
}

pub fn set_structure(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    let json = operation.code("a JSON object, such as {\"isAsync\": true}")?;
    let structure: Map<String, Value> = serde_json::from_str(json).map_err(|error| {
        ErrorCode::InvalidInput
            .error(format!("`newCode` is no JSON object ({error}). Give one, such as {{\"isAsync\": true}}."))
    })?;
    demand_known(&structure, KEYS.iter().map(|(key, _)| *key))?;
    locate(batch, operation, &SymbolAction::new(ANY, |_| Ok(Default::default())).on_overload_sets())?;
    let mut base = Operation { value: None, new_code: None, index: None, ..operation.clone() };
    for (key, step) in KEYS {
        let Some(value) = structure.get(*key) else { continue };
        run_step(batch, &base, key, step, value)?;
        // A constant that became a `let` is no longer found as a constant.
        if *key == "declarationKind" && base.target.is_some() {
            base.target = Some(Kind::Variable);
        }
    }
    Ok(())
}

fn run_step(batch: &mut ProjectBatch, base: &Operation, key: &str, step: &Step, value: &Value) -> Result<()> {
    let run = |batch: &mut ProjectBatch, action: &str, value: &str| {
        crate::ast_edit::run(batch, &Operation { action: action.to_owned(), ..base.with_value(value) })
    };
    let clear = |batch: &mut ProjectBatch, clear: &Clear| match clear {
        Clear::Named(action, value) => run(batch, action, value),
        Clear::Unnamed(action) => run_on_symbol(batch, base, action),
    };
    match step {
        Step::Ignored => Ok(()),
        Step::Flag(action) => {
            let on =
                value.as_bool().or_else(|| value.as_str()?.parse().ok()).ok_or_else(|| wrong(key, "true or false"))?;
            run(batch, action, if on { "true" } else { "false" })
        }
        Step::Text(action, on_null) => match (items(key, Some(value))?.as_slice(), on_null) {
            ([text], _) if !text.is_empty() => run(batch, action, text),
            ([] | [_], Some(on_null)) => clear(batch, on_null),
            _ => Err(wrong(key, "a string")),
        },
        Step::List(action) => run_on_symbol(batch, &base.with_value(&items(key, Some(value))?.join(", ")), action),
        Step::Each(remove, add) => {
            clear(batch, remove)?;
            items(key, Some(value))?.iter().try_for_each(|item| run(batch, add, item))
        }
        Step::Statements => {
            let new_code = Some(items(key, Some(value))?.join("\n"));
            crate::ast_edit::run(batch, &Operation { action: "set_body".to_owned(), new_code, ..base.clone() })
        }
    }
}
