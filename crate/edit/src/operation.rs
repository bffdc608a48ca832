//! One step of `ast_edit`, and the reading of its arguments.

use serde::Deserialize;
use symbols::Kind;
use text::{ErrorCode, Result, on_one_line};
use tsify::Tsify;

#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[tsify(rename = "EngineOperation")]
#[serde(rename_all = "camelCase")]
pub struct Operation {
    pub path: String,
    pub action: String,
    #[tsify(optional)]
    pub target: Option<Kind>,
    #[tsify(optional)]
    pub name: Option<String>,
    #[tsify(optional)]
    pub value: Option<String>,
    #[tsify(optional)]
    pub value_end: Option<String>,
    #[tsify(optional)]
    pub new_code: Option<String>,
    #[tsify(optional)]
    pub index: Option<i64>,
    /// Whether `name` is the call's, for those of its operations that need a symbol.
    #[tsify(optional)]
    pub shares_name: Option<bool>,
}

/// None for a blank argument too, as models send `""` for a field that they do not use.
pub fn given(argument: &Option<String>) -> Option<&str> {
    argument.as_deref().filter(|text| !text.trim().is_empty())
}

impl Operation {
    fn missing<T>(&self, field: &str, meaning: &str) -> Result<T> {
        let mut call = self.clone();
        *match field {
            "name" => &mut call.name,
            "value" => &mut call.value,
            _ => &mut call.new_code,
        } = Some("…".to_owned());
        let call = crate::arguments::shown(&call);
        ErrorCode::InvalidInput.fail(format!("{} needs `{field}`: {meaning}. Send {call}.", self.action))
    }

    /// Each of these takes what the argument means, for the message when it is absent.
    pub fn name(&self, meaning: &str) -> Result<&str> {
        given(&self.name).map_or_else(|| self.missing("name", meaning), |name| Ok(name.trim()))
    }

    pub fn value(&self, meaning: &str) -> Result<&str> {
        given(&self.value).map_or_else(|| self.missing("value", meaning), |value| Ok(value.trim()))
    }

    pub fn code(&self, meaning: &str) -> Result<&str> {
        given(&self.new_code).map_or_else(|| self.missing("newCode", meaning), Ok)
    }

    /// An absent `newCode` is never taken for an empty one, since that would erase code.
    pub fn code_or_empty(&self, meaning: &str) -> Result<&str> {
        self.new_code.as_deref().map_or_else(|| self.missing("newCode", meaning), Ok)
    }

    /// A flag is on unless `value` is false.
    pub fn flag(&self) -> Result<bool> {
        match given(&self.value).map(|value| value.trim().to_ascii_lowercase()).as_deref() {
            None | Some("true" | "1" | "yes" | "on") => Ok(true),
            Some("false" | "0" | "no" | "off") => Ok(false),
            Some(_) => self.missing("value", "true or false"),
        }
    }

    /// `index` as a place among `count` things, where -1 is the last. With `inserting`, the place
    /// after the last is valid too.
    pub fn position(&self, default: usize, count: usize, inserting: bool, things: &str) -> Result<usize> {
        let position = match self.index {
            None => Some(default),
            Some(-1) if count == 0 => Some(0),
            Some(index) if index < 0 => {
                usize::try_from(index.unsigned_abs()).ok().and_then(|back| count.checked_sub(back))
            }
            Some(index) => usize::try_from(index).ok(),
        };
        position.filter(|&position| position < count + usize::from(inserting)).ok_or_else(|| {
            let index = self.index.unwrap_or_default();
            ErrorCode::InvalidInput.error(format!(
                "`index` {index} is out of range: there are {count} {things}. Count from 0; -1 is the last."
            ))
        })
    }

    /// The operation with another `value`, for an action that is made of others.
    pub fn with_value(&self, value: &str) -> Self {
        Self { value: Some(value.to_owned()), ..self.clone() }
    }

    pub(crate) fn with_only_value(&self, value: &str) -> Self {
        Self { new_code: None, ..self.with_value(value) }
    }

    /// For an action that found all that it needs in `newCode`: `value` may only repeat a part of that.
    pub fn demand_value_in_code(&self) -> Result<()> {
        let code = on_one_line(given(&self.new_code).unwrap_or_default());
        if given(&self.value).is_none_or(|value| code.contains(&on_one_line(value))) {
            return Ok(());
        }
        ErrorCode::InvalidInput.fail(format!("`newCode` is a whole declaration, so {} cannot use this `value`. Write it into `newCode`, and leave `value` out.", self.action))
    }

    pub fn has_non_ascii(&self) -> bool {
        [&self.name, &self.value, &self.new_code].into_iter().flatten().any(|text| !text.is_ascii())
    }
}
