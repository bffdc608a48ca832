//! A handle on a node of a file, and what the file alone says of it.

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};

use oxc_ast::AstKind;
use oxc_ast::AstType::{self, *};
use oxc_semantic::{NodeId, ScopeId, SymbolFlags, SymbolId};
use oxc_span::GetSpan;
use text::{Span, Text};

use super::{Unit, range};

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

/// Its place, as `path:line`.
impl Display for NodeRef<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.unit.path, self.line())
    }
}

impl<'a> NodeRef<'a> {
    pub fn kind(self) -> AstKind<'a> {
        self.unit.semantic.nodes().kind(self.id)
    }

    pub fn is(self, kind: AstType) -> bool {
        self.kind().ty() == kind
    }

    pub fn is_any(self, kinds: &[AstType]) -> bool {
        kinds.contains(&self.kind().ty())
    }

    pub fn is_string(self) -> bool {
        self.is_any(&[StringLiteral, TemplateLiteral])
    }

    pub fn is_function(self) -> bool {
        self.kind().is_function_like()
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

    /// The nearest ancestor of one of these kinds.
    pub fn closest(self, kinds: &[AstType]) -> Option<Self> {
        self.ancestors().find(|around| around.is_any(kinds))
    }

    /// The statement of the file's top level that holds this node.
    pub fn top_statement(self) -> Self {
        self.ancestors().take_while(|node| node.id != NodeId::ROOT).last().unwrap_or(self)
    }

    /// This node and all under it, in source order.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let later = (self.id.index()..self.unit.semantic.nodes().len()).map(move |index| self.to(NodeId::new(index)));
        later.take_while(move |node| *node == self || node.parent().id >= self.id)
    }

    /// The operand of a wrapper, the callee of a call, the left side of `=`, the name of a declarator or a type.
    pub fn first_child(self) -> Self {
        self.descendants().nth(1).unwrap_or(self)
    }

    pub fn span(self) -> Span {
        range(self.kind().span())
    }

    pub fn line(self) -> usize {
        self.unit.text.line_number(self.span().start)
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

    /// The name that a key stands for. A variable in brackets has none.
    pub fn key_name(self) -> Option<&'a str> {
        self.name().filter(|_| !self.is(IdentifierReference))
    }

    fn reference(self) -> Option<&'a oxc_semantic::Reference> {
        let AstKind::IdentifierReference(identifier) = self.kind() else { return None };
        Some(self.unit.scoping().get_reference(identifier.reference_id.get()?))
    }

    pub fn is_used_as_value(self) -> bool {
        self.reference().is_some_and(|reference| reference.is_value() && !reference.is_type())
    }

    pub fn is_written_to(self) -> bool {
        self.reference().is_some_and(|reference| reference.is_write())
    }

    /// The symbol of this file that the name declares or uses.
    pub fn symbol(self) -> Option<SymbolId> {
        match self.kind() {
            AstKind::BindingIdentifier(identifier) => identifier.symbol_id.get(),
            _ => self.reference()?.symbol_id(),
        }
    }

    pub fn is_unbound(self) -> bool {
        self.is(IdentifierReference) && self.symbol().is_none()
    }

    /// The name in its symbol's first declaration.
    pub fn binding(self) -> Option<Self> {
        self.symbol().map(|symbol| self.unit.name_of(symbol))
    }

    pub fn declarations(self) -> impl Iterator<Item = Self> {
        let ids = self.symbol().into_iter().flat_map(|symbol| self.unit.scoping().symbol_declarations(symbol));
        ids.map(move |id| self.to(id))
    }

    pub fn references(self) -> impl Iterator<Item = Self> {
        let all = self.symbol().into_iter().flat_map(|symbol| self.unit.scoping().get_resolved_references(symbol));
        all.map(move |reference| self.to(reference.node_id()))
    }

    pub fn symbol_flags(self) -> SymbolFlags {
        self.symbol().map_or(SymbolFlags::None, |symbol| self.unit.scoping().symbol_flags(symbol))
    }

    /// Whether its symbol is only a type, so that it is gone at run time.
    pub fn is_type_only(self) -> bool {
        let flags = self.symbol_flags();
        self.symbol().is_some() && !flags.is_value() && !flags.is_import() || flags.is_type_import()
    }

    pub fn is_reassigned(self) -> bool {
        self.symbol().is_some_and(|symbol| self.unit.scoping().symbol_is_mutated(symbol))
    }

    /// The node whose scope holds its symbol.
    pub fn block(self) -> Option<Self> {
        let scoping = self.unit.scoping();
        Some(self.to(scoping.get_node_id(scoping.symbol_scope_id(self.symbol()?))))
    }

    pub fn is_top_level(self) -> bool {
        self.block().is_some_and(|block| block.is(Program))
    }

    /// The expression with the parentheses, `!` and `await` around it, which leave it what it is.
    pub fn with_wrappers(self) -> Self {
        const WRAPPERS: &[AstType] = &[ParenthesizedExpression, TSNonNullExpression, AwaitExpression, ChainExpression];
        self.ancestors().take_while(|around| around.is_any(WRAPPERS)).last().unwrap_or(self)
    }

    /// The object and the key of `a.b`, `a["b"]`, `a.#b`, `<a.b>` or the type `a.b`.
    pub fn as_access(self) -> Option<(Self, Self)> {
        let key = match self.kind() {
            AstKind::StaticMemberExpression(access) => access.property.node_id(),
            AstKind::ComputedMemberExpression(access) => access.expression.node_id(),
            AstKind::PrivateFieldExpression(access) => access.field.node_id(),
            AstKind::JSXMemberExpression(access) => access.property.node_id(),
            AstKind::TSQualifiedName(access) => access.right.node_id(),
            _ => return None,
        };
        Some((self.first_child(), self.to(key)))
    }

    /// The `a` of `a.b`, if this is the `b`.
    pub fn object(self) -> Option<Self> {
        self.parent().as_access().filter(|&(_, key)| key == self).map(|(object, _)| object)
    }

    /// The `b` of `a.b`, if this is the `a`.
    pub fn property(self) -> Option<Self> {
        self.parent().as_access().filter(|&(object, _)| object == self).map(|(_, key)| key)
    }

    /// The right side, if this is the left side of a `=`.
    pub fn assigned_value(self) -> Option<Self> {
        let AstKind::AssignmentExpression(assignment) = self.parent().kind() else { return None };
        (assignment.left.node_id() == self.id && assignment.operator.is_assign())
            .then(|| self.to(assignment.right.node_id()))
    }

    /// The `c` of `a = b = c`. Any other expression is its own.
    pub fn final_value(mut self) -> Self {
        while let AstKind::AssignmentExpression(assignment) = self.kind() {
            self.id = assignment.right.node_id();
        }
        self
    }

    /// The value in the declaration of this name.
    pub fn initializer(self) -> Option<Self> {
        let id = match self.parent().kind() {
            AstKind::VariableDeclarator(declarator) => declarator.init.as_ref()?.get_inner_expression().node_id(),
            AstKind::PropertyDefinition(field) => field.value.as_ref()?.node_id(),
            AstKind::MethodDefinition(method) => method.value.node_id(),
            AstKind::ObjectProperty(property) => property.value.node_id(),
            _ => return self.parent().assigned_value(),
        };
        Some(self.to(id))
    }

    /// The type that a declaration gives its name, or a function its result.
    pub fn annotation(self) -> Option<Self> {
        let annotation = match self.kind() {
            AstKind::VariableDeclarator(declarator) => &declarator.type_annotation,
            AstKind::PropertyDefinition(field) => &field.type_annotation,
            AstKind::TSPropertySignature(field) => &field.type_annotation,
            AstKind::FormalParameter(parameter) => &parameter.type_annotation,
            AstKind::TSThisParameter(parameter) => &parameter.type_annotation,
            AstKind::Function(function) => &function.return_type,
            AstKind::ArrowFunctionExpression(function) => &function.return_type,
            AstKind::TSMethodSignature(function) => &function.return_type,
            _ => return None,
        };
        Some(self.to(annotation.as_ref()?.type_annotation.node_id()))
    }

    /// The specifier, if this is a call of Node's `require`.
    pub fn required(self) -> Option<Self> {
        let AstKind::CallExpression(call) = self.kind() else { return None };
        let argument = self.to(call.arguments.first()?.node_id());
        (call.callee.is_specific_id("require") && argument.is_string()).then_some(argument)
    }

    /// `require("m")` or `require("m").name`.
    pub fn is_required(self) -> bool {
        self.as_access().map_or(self, |(object, _)| object).required().is_some()
    }

    /// What names the module, in any kind of import or re-export.
    pub fn specifier(self) -> Option<Self> {
        match self.kind() {
            AstKind::ImportDeclaration(import) => Some(self.to(import.source.node_id())),
            AstKind::ExportFromDeclaration(export) => Some(self.to(export.source.node_id())),
            AstKind::ExportAllDeclaration(export) => Some(self.to(export.source.node_id())),
            _ if self.is_any(&[ImportExpression, TSImportType, TSExternalModuleReference]) => Some(self.first_child()),
            _ => self.required(),
        }
    }

    pub fn is_specifier(self) -> bool {
        self.is_string() && self.parent().specifier() == Some(self)
    }
}
