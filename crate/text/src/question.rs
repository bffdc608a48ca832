//! What the engine asks of a language server where syntax cannot tell what a name means, and what it is told.
//! The engine does no IO, so a question ends the attempt, and the SDK plans the call again with the answer.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// As LSP counts: from 0, in UTF-16 units, in the text without its BOM.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, Tsify)]
pub struct ServerPlace {
    pub path: String,
    pub line: usize,
    pub character: usize,
}

#[derive(Debug, Clone, Hash, Serialize, Tsify)]
pub struct ShownText {
    pub path: String,
    /// Absent for a file that the call has deleted.
    #[tsify(optional)]
    pub text: Option<String>,
}

#[derive(Debug, Clone, Hash, Serialize, Tsify)]
pub struct Question {
    /// Stands for all the other fields, so that an answer never outlives the text that it rests on.
    pub key: String,
    /// The name in the symbol's declaration.
    pub subject: ServerPlace,
    /// Asks for the edits of a rename, and not only for the uses.
    #[tsify(optional)]
    pub new_name: Option<String>,
    /// The places that surely mean the symbol.
    pub known: Vec<ServerPlace>,
    pub doubts: Vec<ServerPlace>,
    /// Other declarations of the name. A use may be theirs too, though a server gives a call one definition.
    pub rivals: Vec<ServerPlace>,
    /// The files with those places, and those that the call has changed so far.
    pub texts: Vec<ShownText>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Meaning {
    Subject,
    /// The subject and something else at once, as a member of a union is.
    Shared,
    Other,
    Unknown,
}

#[derive(Debug, Clone, Deserialize, Tsify)]
pub struct ServerEdit {
    pub start: ServerPlace,
    pub end: ServerPlace,
    pub text: String,
}

#[derive(Debug, Clone, Deserialize, Tsify)]
pub struct Answer {
    pub key: String,
    /// One for each doubt. Absent if no server answered.
    #[tsify(optional)]
    pub meanings: Option<Vec<Meaning>>,
    /// Every place that the server ties to the symbol.
    pub uses: Vec<ServerPlace>,
    pub edits: Vec<ServerEdit>,
}
