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
    /// Nodes that are one token, whose inside is never re-indented.
    pub literals: Names,
    /// The children of a literal that hold code, between their first and last child.
    pub interpolations: Names,
    pub comments: Names,
    /// Nodes that a fingerprint leaves out, since the tree's shape says all that they do.
    pub layout: Names,
    /// Nodes of which a fingerprint takes only the children.
    pub transparent: Names,
    /// The code around a piece that stands in no file, with `$0` in its place. The first in which it parses is used.
    pub frames: Vec<String>,
}
