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
    /// The lists in which an item has no node of its own, and is all that stands between two commas.
    pub loose_lists: Names,
    /// Nodes that are one token, whose inside is never re-indented.
    pub literals: Names,
    /// The literals that are whole lines, below the line that asks for them.
    pub heredocs: Names,
    /// The children of a literal that hold code, between their first and last child.
    pub interpolations: Names,
    pub comments: Names,
    /// How the comments begin that speak of the file or block around them, and not of the code below.
    pub inner_comments: Names,
    /// Leaves of plain text whose white space is layout.
    pub prose: Names,
    /// Leaves that stand one level left of the code around when they begin a line.
    pub outdented: Names,
    /// A line that begins or ends with one of these words opens a block.
    pub openers: Names,
    /// A line that begins with this mark, at the left margin, stays there.
    pub margin_mark: Option<char>,
    /// Nodes that a fingerprint leaves out, since the tree's shape says all that they do.
    pub layout: Names,
    /// Nodes of which a fingerprint takes only the children.
    pub transparent: Names,
    /// The code around a piece that stands in no file, with `$` in its place. The first in which it parses is used.
    pub frames: Vec<String>,
    /// Nodes whose code the grammar leaves as bare tokens.
    #[serde(default)]
    pub unparsed: Names,
    /// What must stand before any code, and so goes before every frame.
    pub prologue: String,
    /// Names to which the grammar gives rules of their own that are too strict. They are masked where it fails on them.
    pub misread_names: Names,
    /// Operators that the language never reads as two, though its grammar would where only the two fit.
    pub whole_operators: Names,
    /// Whether a file's code may all stand in one guard, namespace or module, so that no piece of it parses alone.
    pub is_nested: bool,
    pub masks: Option<MaskSpec>,
    pub continuation: ContinuationSpec,
    pub indented: IndentedSpec,
    pub line_ends: LineEndSpec,
}

impl SyntaxSpec {
    pub fn opens_by_word(&self, line: &str) -> bool {
        if self.openers.is_empty() {
            return false;
        }
        // A block's parameters may follow its keyword.
        let head = line.trim_end().strip_suffix('|').and_then(|rest| Some(rest.rsplit_once('|')?.0)).unwrap_or(line);
        let mut words = head.split_whitespace();
        let is_continued = head.trim_end().ends_with([',', '&', '|', '\\', '+', '=']);
        !is_continued && [words.next(), words.next_back()].into_iter().flatten().any(|word| self.openers.has(word))
    }
}

/// Valid code that the grammar misreads, as regular expressions. `masking` says how they are used.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MaskSpec {
    /// Comments and strings.
    pub inert: Option<String>,
    /// The letter of each class of words, with the words. Any other word is `n`. Macros are the last class.
    pub classes: Vec<(char, String)>,
    /// A rule, or a later term, writes `{NAME}` for one of these.
    pub terms: Vec<(String, String)>,
    pub always: Vec<String>,
    /// These count only on a line where the tree has an error.
    pub on_error: Vec<String>,
    pub directives: Option<DirectiveSpec>,
}

/// The words after a preprocessor's `#`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DirectiveSpec {
    pub define: Names,
    pub open: Names,
    pub branch: Names,
    pub close: Names,
    /// Conditions that never hold.
    pub never: Names,
}

/// For a language in which a line break ends the statement, even where its grammar reads on.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LineEndSpec {
    /// The punctuation and keywords after which it does. It also does after every named leaf.
    pub after: Names,
    /// The nodes, besides `blocks`, between whose children a statement may end.
    pub within: Names,
}

/// The tokens which show that a line of new code continues the line before, and is not its peer.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ContinuationSpec {
    /// A body may follow these and one pair of brackets.
    pub conditions: Names,
    /// A body follows these at once.
    pub after: Names,
    /// These begin no statement.
    pub before: Names,
    /// Whether a continued line is commonly indented by two levels.
    pub indents_twice: bool,
    /// Punctuation that may end a statement.
    pub postfixes: Names,
}

/// For a language whose blocks are made by indentation.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct IndentedSpec {
    /// What ends the line before a block.
    pub opener: String,
    /// Words that may stand before a line's keyword.
    pub modifiers: Names,
    /// Keywords that never stand inside brackets, and so end a line that left one open.
    pub statement_keywords: Names,
    /// The most blocks that may be open at once.
    pub max_levels: Option<usize>,
}
