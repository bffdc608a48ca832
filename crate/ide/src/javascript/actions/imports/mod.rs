//! The imports of a file, as `import` declarations or as `require` calls.

mod add;
mod extent;
mod organize;
mod reexport;
mod remove;
pub mod statements;
pub mod steps;

pub use add::{Wanted, add_import_like, add_imports, bare_import, extend_list};
use edit::block::braced::insert_beside;
use edit::{Action, Change, Operation, Replacement, Shape, Side};
pub use extent::{comment_words, extent_of, own_extent, remove_statement, remove_statements, suppressions_of};
use rustc_hash::FxHashSet;
use symbols::Document;
use syntax::javascript::nodes::{self, string_content};
use syntax::language::extension;
use syntax::{Node, NodeExt, is_word_character};
use text::{Result, Text};

pub use organize::organize_imports;
pub use reexport::{Reexport, add_reexport};
pub use remove::{remove_bindings, respell, without_binding};

pub static ACTIONS: &[Action] = &[
    Action::file("add_import", add::from_operation),
    Action::file("add_named_import", add::from_operation),
    Action::batch("remove_import", remove::remove_import),
    Action::batch("remove_named_import", remove::remove_named_import),
    Action::file("set_module_specifier", remove::set_module_specifier),
    Action::file("add_export_declaration", reexport::from_operation),
    Action::file("add_named_reexport", reexport::from_operation),
];

/// Code in its place would be written as a module's name.
fn plain_module(given: &str) -> Result<&str> {
    let module = given.trim().trim_matches(['"', '\'']);
    let is_statement = ["import ", "export ", "const "].iter().any(|start| module.starts_with(start));
    if !is_statement && !module.contains(['\n', '"']) && !module.contains(" from '") {
        return Ok(module);
    }
    Err(edit::malformed(given, "a module's name such as ./util, or whole import statements"))
}

fn module_of(operation: &Operation) -> Result<&str> {
    plain_module(operation.value("the module, such as ./util")?)
}

/// One name in the braces: `a`, `a as b`, `type C`, or `a: b` in a `require`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Name {
    pub imported: String,
    pub local: String,
    pub is_type: bool,
}

impl Name {
    /// Reads an item in the braces of an `import` or an `export`.
    pub fn of_specifier(document: &Document, item: Node, all_types: bool) -> Self {
        let imported = item.field("name").unwrap_or(item);
        Self {
            imported: document.source(imported).to_owned(),
            local: document.source(item.field("alias").unwrap_or(imported)).to_owned(),
            is_type: all_types || item.child_of_kind("type").is_some(),
        }
    }
}

pub struct Import<'a> {
    pub statement: Node<'a>,
    /// The string literal.
    pub source: Node<'a>,
    pub module: &'a str,
    pub is_require: bool,
    /// `import type …`
    pub is_type: bool,
    pub default: Option<Node<'a>>,
    pub namespace: Option<Node<'a>>,
    pub braces: Option<Node<'a>>,
}

impl<'a> Import<'a> {
    /// The file's top-level imports, in source order.
    pub fn all(document: &'a Document) -> Vec<Self> {
        let read = |statement: Node<'a>| {
            let may_require = nodes::is_declaration_list(statement) || statement.kind() == "expression_statement";
            let items = if may_require { statement.items() } else { Vec::new() };
            let required = items.into_iter().filter_map(move |item| Self::require(document, statement, item));
            Self::declaration(document, statement).into_iter().chain(required)
        };
        document.root().items().into_iter().flat_map(read).collect()
    }

    fn declaration(document: &'a Document, statement: Node<'a>) -> Option<Self> {
        let required =
            (statement.kind() == "import_statement").then(|| statement.child_of_kind("import_require_clause"))?;
        let source = required.unwrap_or(statement).field("source")?;
        let clause = statement.child_of_kind("import_clause");
        let part = |kind: &str| clause?.child_of_kind(kind);
        Some(Self {
            statement,
            source,
            module: string_content(source, &document.text),
            is_require: false,
            is_type: statement.child_of_kind("type").is_some(),
            default: part("identifier"),
            namespace: part("namespace_import").or(required).and_then(|binding| binding.child_of_kind("identifier")),
            braces: part("named_imports"),
        })
    }

    fn require(document: &'a Document, statement: Node<'a>, item: Node<'a>) -> Option<Self> {
        let value = item.field("value").unwrap_or(item);
        // `require("m").x` and `require("m")("name")` stand among the imports, but bind something else.
        let chain = std::iter::successors(Some(value), |node| node.field("object").or_else(|| node.field("function")));
        let call = chain
            .into_iter()
            .find(|node| node.field("function").is_some_and(|callee| document.source(callee) == "require"))?;
        let source = *call.field("arguments")?.items().first().filter(|argument| argument.kind() == "string")?;
        let binding = |kind: &str| item.field("name").filter(|name| call == value && name.kind() == kind);
        Some(Self {
            statement,
            source,
            module: string_content(source, &document.text),
            is_require: true,
            is_type: false,
            default: binding("identifier"),
            namespace: None,
            braces: binding("object_pattern"),
        })
    }

    pub fn names(&self, document: &Document) -> Vec<(Name, Node<'a>)> {
        let read = |item: Node<'a>| {
            if !self.is_require {
                return (Name::of_specifier(document, item, self.is_type), item);
            }
            let local = nodes::parameter_pattern(item);
            let imported = document.source(item.field("key").unwrap_or(local)).to_owned();
            (Name { imported, local: document.source(local).to_owned(), is_type: false }, item)
        };
        self.braces.map(NodeExt::items).unwrap_or_default().into_iter().map(read).collect()
    }

    /// The variable of `const a = require("m").b`, which `locals` leaves out.
    fn derived(&self) -> Option<Node<'a>> {
        let declarator = self.source.ancestors().find(|node| node.kind() == "variable_declarator")?;
        declarator.field("name").filter(|_| self.default.is_none() && self.braces.is_none())
    }

    /// `locals`, and the words of a derived variable.
    pub fn bound(&self, document: &Document) -> Vec<String> {
        let words =
            self.derived().into_iter().flat_map(|name| document.source(name).split(|c: char| !is_word_character(c)));
        words.map(str::to_owned).chain(self.locals(document)).collect()
    }

    /// Whether it only takes plain names from a module: it has no attribute, rest, default value or nested pattern.
    pub fn is_simple(&self, document: &Document) -> bool {
        let is_name = |item: &Node| !document.source(*item).contains(['.', '=', '{', '[']);
        !self.locals(document).is_empty()
            && ["import_attribute", "import_require_clause"]
                .iter()
                .all(|kind| self.statement.child_of_kind(kind).is_none())
            && self.braces.is_none_or(|braces| braces.items().iter().all(is_name))
    }

    /// The same import of some of its bindings, from another module.
    pub fn only(&self, document: &Document, is_taken: impl Fn(&str) -> bool, module: &str) -> Wanted {
        let if_it = |name: Option<Node>| name.map(|name| document.source(name).to_owned()).filter(|it| is_taken(it));
        Wanted {
            module: module.to_owned(),
            default: if_it(self.default),
            namespace: if_it(self.namespace),
            names: self.names(document).into_iter().map(|(name, _)| name).filter(|it| is_taken(&it.local)).collect(),
            is_type: self.is_type,
            suppressions: suppressions_of(document, self.statement),
        }
    }

    pub fn locals(&self, document: &Document) -> Vec<String> {
        let whole = [self.default, self.namespace].into_iter().flatten().map(|name| document.source(name).to_owned());
        whole.chain(self.names(document).into_iter().map(|(name, _)| name.local)).collect()
    }
}

pub fn has_module_syntax(document: &Document) -> bool {
    let (root, mut cursor) = (document.root(), document.root().walk());
    root.children(&mut cursor).any(|statement| matches!(statement.kind(), "import_statement" | "export_statement"))
}

pub fn is_commonjs(document: &Document) -> bool {
    let text = &*document.text;
    let uses_commonjs = || {
        let words = document.tokens(&(0..text.len())).filter(|token| token.is_code()).map(|token| token.text(text));
        let mut pairs = words.scan("", |previous, word| Some((std::mem::replace(previous, word), word)));
        pairs.any(|pair| matches!(pair, ("require", "(") | ("exports", "." | "=" | "[")))
    };
    match extension(&document.path).as_str() {
        "cjs" => true,
        "js" | "jsx" => !has_module_syntax(document) && uses_commonjs(),
        _ => false,
    }
}

pub fn is_directive(statement: Node) -> bool {
    statement.kind() == "hash_bang_line"
        || (statement.kind() == "expression_statement"
            && statement.items().first().is_some_and(|first| first.kind() == "string"))
}

/// Puts `code` after the last import or, with none, below the shebang, header and directives.
pub fn insert_after_imports(document: &Document, code: &str, gap_from_imports: usize) -> Change {
    insert_above(document, code, gap_from_imports, usize::MAX)
}

/// As `insert_after_imports`, where only the imports that end before `limit` count.
fn insert_above(document: &Document, code: &str, gap_from_imports: usize, limit: usize) -> Change {
    let mut imports = Import::all(document);
    let (within, mut statements) = (document.top_level(), document.root().items());
    imports.retain(|import| import.statement.end_byte() <= limit && within.contains(&import.statement.start_byte()));
    statements.retain(|statement| within.contains(&statement.start_byte()));
    // A `require` runs in order, so one below other code is no place for what that code may need.
    let own: FxHashSet<Node> = imports.iter().map(|import| import.statement).collect();
    let is_import = |statement: &&Node| is_directive(**statement) || own.contains(statement);
    let leading = statements.iter().take_while(is_import).last().filter(|statement| !is_directive(**statement));
    let last = imports.iter().rfind(|import| !import.is_require).map(|import| &import.statement).or(leading);
    match (last, statements.iter().find(|statement| !is_directive(**statement))) {
        (Some(last), _) => beside(document, *last, Side::After, code, gap_from_imports),
        (None, Some(first)) => beside(document, *first, Side::Before, code, 1),
        (None, None) => append(document, code, 1),
    }
}

/// Puts `code` next to a top-level statement, outside its comments and `gap` blank lines away.
pub fn beside(document: &Document, statement: Node, side: Side, code: &str, gap: usize) -> Change {
    insert_beside(document, document.root(), &document.with_comments(&document.span(statement)), side, code, gap)
}

/// Puts `code` at the end of the file, `gap` blank lines below what is there.
pub fn append(document: &Document, code: &str, gap: usize) -> Change {
    if document.component.is_some() {
        return edit::block::braced::append(document, code);
    }
    let end = document.text.skip_space_back(document.text.len());
    let lead = if end == 0 { String::new() } else { "\n".repeat(gap + 1) };
    let trail = if document.text.is_empty() { "\n" } else { "" };
    Replacement::insert(end, document.fit(code, "")).between(lead, trail).shaped(Shape::Items).into()
}
