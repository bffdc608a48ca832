//! One file with its scopes, and a handle on a node of it.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_semantic::{NodeId, ScopeId, Scoping, Semantic, SemanticBuilder, SymbolId};
use oxc_span::GetSpan;
use symbols::Document;
use syntax::javascript::checker;
use syntax::token::is_word_character;
use syntax::{language, limits};
use text::error::Result;
use text::{Span, Text};

use super::exports::Exports;

pub fn range(span: oxc_span::Span) -> Span {
    span.start as usize..span.end as usize
}

/// Where `word` stands in the text as a whole word.
pub fn word_offsets<'t>(text: &'t str, word: &'t str) -> impl Iterator<Item = usize> + 't {
    let is_part = |character: char| character != '#' && is_word_character(character);
    memchr::memmem::find_iter(text.as_bytes(), word).filter(move |&start| {
        (word.starts_with('#') || !text.before(start).ends_with(is_part))
            && !text.after(start + word.len()).starts_with(is_part)
    })
}

pub struct Unit<'a> {
    pub path: &'a str,
    pub text: &'a str,
    /// What was parsed: `text`, with each statement that has a syntax error blanked.
    code: &'a str,
    pub semantic: Semantic<'a>,
    /// Where the first syntax error is, if it made the parser give up.
    pub broken_at: Option<usize>,
    /// False if blanking did not help, so that nothing of the file is known.
    pub is_parsed: bool,
    pub(super) exports: OnceCell<Exports>,
}

impl<'a> Unit<'a> {
    pub fn parse(allocator: &'a Allocator, path: &'a str, text: &'a str) -> Result<Self> {
        let language = language::require(path)?;
        limits::check_text(language, text)?;
        let (mut code, mut broken_at) = (text, None);
        let mut parsed = checker::parse(allocator, text, checker::source_type(path));
        if parsed.fatal_error {
            let (healed, problems) = checker::heal(path, text, Document::parse(path, text.into(), language)?.root());
            (code, broken_at) = (allocator.alloc_str(&healed), Some(problems.first().map_or(0, |first| first.offset)));
            parsed = checker::parse(allocator, code, checker::source_type(path));
        }
        let is_parsed = !parsed.fatal_error;
        let semantic = SemanticBuilder::new().with_build_nodes(true).build(allocator.alloc(parsed.program)).semantic;
        Ok(Self { path, text, code, semantic, broken_at, is_parsed, exports: OnceCell::new() })
    }

    pub fn scoping(&self) -> &Scoping {
        self.semantic.scoping()
    }

    pub fn node(&'a self, id: NodeId) -> NodeRef<'a> {
        NodeRef { unit: self, id }
    }

    /// Every node, parents first.
    pub fn nodes(&'a self) -> impl Iterator<Item = NodeRef<'a>> {
        self.semantic.nodes().iter().map(|node| self.node(node.id()))
    }

    /// Every identifier, key and string that reads `name`.
    pub fn named(&'a self, name: &str) -> Vec<NodeRef<'a>> {
        self.nodes().filter(|node| node.name() == Some(name)).collect()
    }

    /// The name that begins at `offset`. Of a shorthand, it is the binding if there is one, or else the key.
    pub fn name_at(&'a self, offset: usize) -> Option<NodeRef<'a>> {
        let names = self.nodes().filter(|node| node.span().start == offset && node.name().is_some());
        names.min_by_key(|node| !matches!(node.kind(), AstKind::BindingIdentifier(_)))
    }

    /// Where `word` stands in code that could not be parsed.
    pub fn unparsed_offsets(&self, word: &str) -> Vec<usize> {
        let is_lost = |&offset: &usize| !self.is_parsed || !self.code.after(offset).starts_with(word);
        self.broken_at.map(|_| word_offsets(self.text, word).filter(is_lost).collect()).unwrap_or_default()
    }

    /// Where `word` stands between the braces of a JSDoc tag, each place with the text from that brace to it.
    pub fn in_doc_braces(&self, word: &str) -> Vec<(usize, &'a str)> {
        let (text, mut found) = (self.text, Vec::new());
        for span in self.semantic.comments().iter().map(|comment| range(comment.span)) {
            let comment = text.part(span.clone());
            for offset in word_offsets(comment, word).filter(|_| comment.starts_with("/**")) {
                let before = comment.before(offset);
                let is_open = before.contains('@') && before.matches('{').count() > before.matches('}').count();
                found.extend(before.rsplit('{').next().filter(|_| is_open).map(|lead| (span.start + offset, lead)));
            }
        }
        found
    }

    pub fn binding_in(&self, scope: ScopeId, name: &str) -> Option<SymbolId> {
        self.scoping().get_binding(scope, name.into())
    }

    pub fn top_binding(&self, name: &str) -> Option<SymbolId> {
        self.binding_in(self.scoping().root_scope_id(), name)
    }

    pub fn is_top_level(&self, symbol: SymbolId) -> bool {
        self.scoping().symbol_scope_id(symbol) == self.scoping().root_scope_id()
    }

    /// The name in the symbol's first declaration.
    pub fn name_of(&'a self, symbol: SymbolId) -> NodeRef<'a> {
        let (declaration, span) =
            (self.node(self.scoping().symbol_declaration(symbol)), self.scoping().symbol_span(symbol));
        declaration
            .descendants()
            .find(|node| node.symbol() == Some(symbol) || node.span() == range(span) && node.is_enum_member())
            .unwrap_or(declaration)
    }

    pub fn declarations(&'a self, symbol: SymbolId) -> Vec<NodeRef<'a>> {
        self.scoping().symbol_declarations(symbol).map(|id| self.node(id)).collect()
    }

    pub fn references(&'a self, symbol: SymbolId) -> impl Iterator<Item = NodeRef<'a>> {
        self.scoping().get_resolved_references(symbol).map(|reference| self.node(reference.node_id()))
    }

    /// The uses of names that the file does not declare, in source order.
    pub fn unbound(&'a self) -> impl Iterator<Item = NodeRef<'a>> {
        self.nodes().filter(|node| matches!(node.kind(), AstKind::IdentifierReference(_)) && node.symbol().is_none())
    }

    /// Whether the file neither imports nor exports, so that its top level is the global scope.
    pub fn is_script(&'a self) -> bool {
        let is_commonjs = |node: NodeRef| matches!(node.name(), Some("require" | "module" | "exports"));
        !self.semantic.nodes().program().body.iter().any(|statement| statement.is_module_declaration())
            && !self.semantic.source_type().is_module()
            && !self.unbound().any(is_commonjs)
    }
}

#[derive(Clone, Copy)]
pub struct NodeRef<'a> {
    pub unit: &'a Unit<'a>,
    pub id: NodeId,
}

impl PartialEq for NodeRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.unit, other.unit)
    }
}

impl Eq for NodeRef<'_> {}

impl Hash for NodeRef<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.id, std::ptr::from_ref(self.unit)).hash(state);
    }
}

impl<'a> NodeRef<'a> {
    pub fn kind(self) -> AstKind<'a> {
        self.unit.semantic.nodes().kind(self.id)
    }

    /// Another node of the same file.
    pub fn to(self, id: NodeId) -> Self {
        Self { id, ..self }
    }

    /// The root is its own parent.
    pub fn parent(self) -> Self {
        self.to(self.unit.semantic.nodes().parent_id(self.id))
    }

    /// From the parent up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        self.unit.semantic.nodes().ancestor_ids(self.id).map(move |id| self.to(id))
    }

    /// This node and all under it.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let later = (self.id.index()..self.unit.semantic.nodes().len()).map(move |index| self.to(NodeId::new(index)));
        later.take_while(move |node| *node == self || node.parent().id >= self.id)
    }

    pub fn span(self) -> Span {
        range(self.kind().span())
    }

    pub fn source(self) -> &'a str {
        self.unit.text.part(self.span())
    }

    pub fn scope(self) -> ScopeId {
        self.unit.semantic.nodes().get_node(self.id).scope_id()
    }

    /// What an identifier or a string reads. A private name has its `#`.
    pub fn name(self) -> Option<&'a str> {
        match self.kind() {
            AstKind::IdentifierReference(identifier) => Some(identifier.name.as_str()),
            AstKind::BindingIdentifier(identifier) => Some(identifier.name.as_str()),
            AstKind::IdentifierName(identifier) => Some(identifier.name.as_str()),
            AstKind::JSXIdentifier(identifier) => Some(identifier.name.as_str()),
            AstKind::StringLiteral(string) => Some(string.value.as_str()),
            AstKind::TemplateLiteral(template) => template.single_quasi().map(|text| text.as_str()),
            AstKind::PrivateIdentifier(_) => Some(self.source()),
            _ => None,
        }
    }

    pub fn is_string(self) -> bool {
        matches!(self.kind(), AstKind::StringLiteral(_) | AstKind::TemplateLiteral(_))
    }

    fn is_enum_member(self) -> bool {
        matches!(self.parent().kind(), AstKind::TSEnumMember(_))
    }

    /// The binding of this file that the name declares or uses.
    pub fn symbol(self) -> Option<SymbolId> {
        match self.kind() {
            AstKind::BindingIdentifier(identifier) => identifier.symbol_id.get(),
            AstKind::IdentifierReference(identifier) => {
                self.unit.scoping().get_reference(identifier.reference_id.get()?).symbol_id()
            }
            _ => None,
        }
    }

    pub fn is_written_to(self) -> bool {
        let AstKind::IdentifierReference(identifier) = self.kind() else { return false };
        identifier.reference_id.get().is_some_and(|id| self.unit.scoping().get_reference(id).is_write())
    }

    /// The expression with the parentheses, `!` and `await` around it, which leave it what it is.
    pub fn with_wrappers(self) -> Self {
        let is_wrapper = |node: &Self| {
            matches!(
                node.kind(),
                AstKind::ParenthesizedExpression(_)
                    | AstKind::TSNonNullExpression(_)
                    | AstKind::AwaitExpression(_)
                    | AstKind::ChainExpression(_)
            )
        };
        self.ancestors().take_while(is_wrapper).last().unwrap_or(self)
    }

    /// The object and the key of `a.b`, `a["b"]`, `a.#b`, `<a.b>` or the type `a.b`.
    pub fn as_access(self) -> Option<(Self, Self)> {
        let (object, key) = match self.kind() {
            AstKind::StaticMemberExpression(access) => (access.object.node_id(), access.property.node_id()),
            AstKind::ComputedMemberExpression(access) => (access.object.node_id(), access.expression.node_id()),
            AstKind::PrivateFieldExpression(access) => (access.object.node_id(), access.field.node_id()),
            AstKind::JSXMemberExpression(access) => (access.object.node_id(), access.property.node_id()),
            AstKind::TSQualifiedName(access) => (access.left.node_id(), access.right.node_id()),
            _ => return None,
        };
        Some((self.to(object), self.to(key)))
    }

    /// The name that a key stands for. A variable in brackets has none.
    pub fn key_name(self) -> Option<&'a str> {
        self.name().filter(|_| !matches!(self.kind(), AstKind::IdentifierReference(_)))
    }

    /// The right side, if this is the left side of a `=`.
    pub fn assigned_value(self) -> Option<Self> {
        let AstKind::AssignmentExpression(assignment) = self.parent().kind() else { return None };
        (assignment.left.node_id() == self.id && assignment.operator.is_assign())
            .then(|| self.to(assignment.right.node_id()))
    }

    /// The specifier, if this is a call of Node's `require`.
    pub fn required(self) -> Option<Self> {
        let AstKind::CallExpression(call) = self.kind() else { return None };
        let argument = self.to(call.arguments.first()?.node_id());
        (call.callee.is_specific_id("require") && argument.is_string()).then_some(argument)
    }

    /// Whether this string names a module.
    pub fn is_specifier(self) -> bool {
        let parent = self.parent();
        match parent.kind() {
            AstKind::ExportAllDeclaration(export) => export.source.node_id() == self.id,
            AstKind::ImportDeclaration(_)
            | AstKind::ExportFromDeclaration(_)
            | AstKind::ImportExpression(_)
            | AstKind::TSImportType(_)
            | AstKind::TSExternalModuleReference(_) => self.is_string(),
            _ => parent.required() == Some(self),
        }
    }

    /// The statement of the file's top level that holds this node.
    pub fn top_statement(self) -> Self {
        self.ancestors().take_while(|node| node.id != NodeId::ROOT).last().unwrap_or(self)
    }
}
