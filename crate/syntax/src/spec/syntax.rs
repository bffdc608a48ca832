//! What the nodes of the grammar are.

use serde::Deserialize;

use super::Names;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SyntaxSpec {
    /// Nodes whose children are statements or members, with no commas between.
    pub blocks: Names,
    /// Nodes whose children are items between commas.
    pub lists: Names,
}
