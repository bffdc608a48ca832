//! The imports of a file, as `import` declarations or as `require` calls.

mod add;

pub use add::{Wanted, add_import};
use tree_sitter::Node;

use crate::document::Document;
use crate::edit::primitives::lines::{self, Side};
use crate::edit::{Change, Replacement, Shape};
use crate::language::extension;
use crate::language::javascript::nodes::{self, string_content};
use crate::syntax::NodeExt;
use crate::text::Text;

pub static ALL: &[crate::edit::Action] = &[add::ADD_NAMED_IMPORT];

/// One name in the braces: `a`, `a as b`, `type C`, or `a: b` in a `require`.
#[derive(Clone, PartialEq, Eq)]
pub struct Name {
    pub imported: String,
    pub local: String,
    pub is_type: bool,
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
        let statements = document.root().items().into_iter();
        statements
            .filter_map(|statement| {
                Self::declaration(document, statement).or_else(|| Self::require(document, statement))
            })
            .collect()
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

    fn require(document: &'a Document, statement: Node<'a>) -> Option<Self> {
        let first = *(nodes::is_declaration_list(statement) || statement.kind() == "expression_statement")
            .then(|| statement.items())?
            .first()?;
        let value = first.field("value").unwrap_or(first);
        // `require("m").x` and `require("m")("name")` stand among the imports, but bind something else.
        let chain = std::iter::successors(Some(value), |node| node.field("object").or_else(|| node.field("function")));
        let call = chain
            .into_iter()
            .find(|node| node.field("function").is_some_and(|callee| document.source(callee) == "require"))?;
        let source = *call.field("arguments")?.items().first().filter(|argument| argument.kind() == "string")?;
        let binding = |kind: &str| first.field("name").filter(|name| call == value && name.kind() == kind);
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
            let imported =
                item.field("name").or_else(|| item.field("key")).unwrap_or_else(|| nodes::parameter_pattern(item));
            let local = item
                .field("alias")
                .unwrap_or_else(|| if self.is_require { nodes::parameter_pattern(item) } else { imported });
            let is_type = self.is_type || item.child_of_kind("type").is_some();
            (
                Name {
                    imported: document.source(imported).to_owned(),
                    local: document.source(local).to_owned(),
                    is_type,
                },
                item,
            )
        };
        self.braces.map(NodeExt::items).unwrap_or_default().into_iter().map(read).collect()
    }

    pub fn locals(&self, document: &Document) -> Vec<String> {
        let whole = [self.default, self.namespace].into_iter().flatten().map(|name| document.source(name).to_owned());
        whole.chain(self.names(document).into_iter().map(|(name, _)| name.local)).collect()
    }
}

pub fn is_commonjs(document: &Document) -> bool {
    let has_module_syntax = || {
        document
            .root()
            .items()
            .iter()
            .any(|statement| matches!(statement.kind(), "import_statement" | "export_statement"))
    };
    let text = &*document.text;
    let uses_commonjs = || {
        let words: Vec<&str> =
            document.language.tokens(text).filter(|token| token.is_code()).map(|token| token.text(text)).collect();
        words.windows(2).any(|pair| matches!(pair, ["require", "("] | ["exports", "." | "=" | "["]))
    };
    match extension(&document.path).as_str() {
        "cjs" => true,
        "js" | "jsx" => !has_module_syntax() && uses_commonjs(),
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
    let (text, root) = (&*document.text, document.root());
    let imports = Import::all(document);
    let statements = root.items();
    // A `require` runs in order, so one below other code is no place for what that code may need.
    let is_import =
        |statement: &&Node| is_directive(**statement) || imports.iter().any(|import| import.statement == **statement);
    let leading = statements.iter().take_while(is_import).last().filter(|statement| !is_directive(**statement));
    let last = imports.iter().rfind(|import| !import.is_require).map(|import| &import.statement).or(leading);
    let extent_of = |statement: &Node| document.with_comments(&document.span(*statement));
    let beside = |statement: &Node, side: Side, gap: usize| {
        let extent = extent_of(statement);
        let offset = if side == Side::Before { extent.start } else { extent.end };
        let (code, guard) = super::seams::separate(document, root, &(offset..offset), code);
        Change::from(lines::insert(document, &extent, side, &code, gap)).and(guard)
    };
    match (last, statements.iter().find(|statement| !is_directive(**statement))) {
        (Some(last), _) => beside(last, Side::After, gap_from_imports),
        (None, Some(first)) => beside(first, Side::Before, 1),
        (None, None) => {
            let end = text.skip_space_back(text.len());
            let (lead, trail) = if end == 0 { ("", if text.is_empty() { "\n" } else { "" }) } else { ("\n\n", "") };
            Replacement::insert(end, document.fit(code, "")).between(lead, trail).shaped(Shape::Items).into()
        }
    }
}
