//! What `symbols.scm` cannot say.

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SymbolsSpec {
    /// The name that every constructor has.
    pub constructor: String,
}
