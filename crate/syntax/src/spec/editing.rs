//! How new code is written.

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EditingSpec {
    /// One level of indentation, for a file that shows none.
    pub indent: String,
    /// The blank lines between two definitions at the top of a file that shows none, if not one.
    pub top_level_gap: Option<usize>,
}
