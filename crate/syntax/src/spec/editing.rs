//! How new code is written.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Names;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EditingSpec {
    /// The shared actions for which the language has no use.
    pub lacks: Names,
    /// One level of indentation, for a file that shows none.
    pub indent: String,
    /// The blank lines between two definitions at the top of a file that shows none, if not one.
    pub top_level_gap: Option<usize>,
    /// Code around a `$`, in which new code can be parsed, by the kind of node that it goes into, or `parameters`.
    pub frames: BTreeMap<String, String>,
    /// Present if indentation makes the blocks. Else brackets do.
    pub indented_blocks: Option<IndentedBlocks>,
    /// Present if a keyword closes the bodies, which no bracket opens.
    pub ended_blocks: Option<EndedBlocks>,
    /// Present if statements end in a `;` that may be left out.
    pub semicolons: Option<Semicolons>,
    /// Whether a file may put each opening brace on a line of its own. New braces then follow the file.
    pub allman_braces: bool,
    /// Present if a body that is one expression can become a block.
    pub expression_bodies: Option<ExpressionBodies>,
    pub statements: Statements,
    pub declarations: Declarations,
    pub members: Members,
    pub parameter_lists: ParameterLists,
    pub marks: Marks,
    pub doc_comments: DocComments,
    pub decorators: Decorators,
    pub imports: Imports,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct IndentedBlocks {
    /// Statements that do nothing. The first fills a block that would be empty.
    pub placeholders: Names,
    /// The nodes that blank lines set apart, and the words with which they begin.
    pub definitions: Names,
    pub definition_keywords: Names,
    /// The other words that begin a statement with a block.
    pub compound_keywords: Names,
    /// The letters that may stand before the quote of a docstring.
    pub docstring_prefixes: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EndedBlocks {
    pub close: String,
    /// The parts of a body that follow its statements, and begin level with its header.
    pub clauses: Names,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ExpressionBodies {
    /// The expression, `$`, as a block's last statement: if its value is the result, and if not.
    pub value: String,
    pub effect: String,
    /// The return types of functions that have no result. One that needs a keyword is written after it.
    pub void_types: Names,
    /// What heads the block of a property that was one expression.
    pub getter: Option<String>,
}

/// Without a `;`, some lines continue the one before, so an edit can join two statements and still parse.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Semicolons {
    /// The characters with which such a line begins.
    pub continuations: String,
    /// Words that begin a statement which its `}` ends.
    pub block_keywords: Names,
    /// After one of these a `}` ends a value, and no statement.
    pub before_values: Names,
    /// So it does if the `{` directly follows one of these.
    pub before_braced_values: Names,
    /// Blocks in which a line break ends every member, and a `}` none.
    pub type_blocks: Names,
    /// Members whose type a line break ends before `[`.
    pub signatures: Names,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Statements {
    /// Nodes that only hold the statements of the block around them.
    pub lists: Names,
    /// Lists inside an expression. What is inserted beside an item of one goes beside its statement.
    pub inner_lists: Names,
    /// Groups in which an item with no value takes one from its place.
    pub counted_groups: Names,
    /// Marks that end a statement and are no part of its node.
    pub terminators: String,
    /// Present if a block cannot be empty: the statement that does nothing. Its closing brace then needs a terminator before it.
    pub placeholder: Option<String>,
    /// The token that ends a header inside the braces, as after a lambda's parameters.
    pub header_end: String,
    /// Children of a block that `index` does not count.
    pub uncounted: Names,
    /// Whether a string that opens a block instructs the compiler.
    pub has_directives: bool,
    /// Statements that must stay at the top of the file.
    pub preamble: Names,
    /// A statement that stays last in the file, by how it begins.
    pub epilogue: Option<String>,
    /// How the statement begins that lists the file's exports.
    pub exports: Option<String>,
    /// Statements that leave the function.
    pub exits: Names,
    /// Statements with a `consequence` and `alternative`s.
    pub conditionals: Names,
    /// Statements with a `body` and handlers, and those handlers.
    pub tries: Names,
    pub handlers: Names,
    /// Words that begin a declaration which counts from the top of its block.
    pub hoisted: Names,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Declarations {
    /// Keywords that `replace` keeps unless the new code has its own, in their order. A group's
    /// later words may follow its first.
    pub kept_keywords: Vec<Names>,
    /// Whether a second declaration of a name is no more than a warning.
    pub may_repeat: bool,
    /// Names that may be declared any number of times.
    pub repeatable_names: Names,
    /// Whether any assignment declares, and all definitions of a name in a scope are one variable.
    pub rebinds: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Members {
    /// Whether a new field goes before the first method, and not after the last field.
    pub fields_first: bool,
    /// Whether a method is declared at the top of the file, apart from its type.
    pub methods_outside: bool,
    /// Whether a method may have the name of a field.
    pub methods_are_apart: bool,
    /// If methods stand in a block beside their type: how a new one begins, with the type's `{name}`, `{parameters}`,
    /// `{arguments}` and `{constraints}`.
    pub extension_header: Option<String>,
    /// The kind of body that a type with none gets with its first member.
    pub optional_body: Option<String>,
    /// Lists whose items a `;` and other members may follow, each with the frame for those.
    pub mixed_lists: BTreeMap<String, String>,
    /// Whether the first item of a list gets a comma after it.
    pub trailing_comma: bool,
    /// The words that begin a section of members. A new method goes in a section of the first.
    pub sections: Names,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ParameterLists {
    /// Whether a parameter with no default must stand before those with one.
    pub defaults_last: bool,
    /// What a list may hold to say that it is empty. The first is written in one that loses its last parameter.
    pub empty: Names,
    /// Whether a function with no parameters leaves out the parentheses.
    pub is_optional: bool,
    /// The kinds of parameter that follow all others, in their order.
    pub order: Names,
}

/// What stands before each part of a declaration, with its spaces.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Marks {
    pub return_type: String,
    /// Whether several return types stand in parentheses.
    pub return_list: bool,
    pub annotation: String,
    /// Nodes that hold such a mark and its type.
    pub annotations: Names,
    /// Before the default of a parameter that has no type, if that is not ` = `.
    pub untyped_default: Option<String>,
}

/// With an `open`, a doc comment is one block. Without, it is a run of lines.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DocComments {
    pub open: Option<String>,
    pub line: String,
    pub close: String,
    /// How a doc comment begins, if it is a run of lines and not every comment is one.
    pub marks: Names,
    /// A comment that holds one of these acts on the line below it, so nothing may come between.
    pub directives: Names,
}

impl DocComments {
    /// How a doc comment begins, if it differs from other comments in that.
    pub fn openers(&self) -> impl Iterator<Item = &str> {
        self.open.as_deref().into_iter().chain(self.marks.iter())
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Decorators {
    pub mark: Option<String>,
    /// What closes a mark that opens a bracket.
    pub close: String,
    /// Whether every kind of declaration may have them.
    pub on_any: bool,
    pub nodes: Names,
    /// Whether each takes the whole of its line.
    pub own_lines: bool,
    /// Those that go above the others.
    pub outermost: Names,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Imports {
    /// The nodes that are import statements, and the words with which they begin.
    pub statements: Names,
    pub keywords: Names,
    /// Whether no other code may stand above them.
    pub come_first: bool,
    /// Each of these has a `$` for what it holds: a path, an item, and the items of a group.
    pub path: String,
    pub statement: String,
    pub group: Option<String>,
    /// Paths whose statement must stay alone.
    pub ungrouped: Names,
    /// Present if an import is a qualified name: what stands between its parts. A `group` then follows the last one.
    pub separator: Option<String>,
    /// An item with an `{alias}`, where `$` is its name.
    pub aliased: String,
    /// Whether an import opens a whole namespace, and so takes no names and binds none.
    pub opens_namespace: bool,
    /// If an import only reads a file in, and binds no name: how a path may begin, each with its statement. The first that fits counts.
    pub includes: Vec<(String, String)>,
}
