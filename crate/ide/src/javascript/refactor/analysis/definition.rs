//! From a name to its declaration, through imports, re-exports and members.

use oxc_ast::AstKind;
use oxc_ast::AstType::*;
use oxc_ast::ast::{self, Expression};
use workspace::paths::is_declaration_file;

use super::shape::Shape;
use super::{Index, NodeRef};
use crate::javascript::refactor::globals::is_global;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Definition<'i> {
    /// By the name in its first declaration or, if it has no name, by itself.
    Declared(NodeRef<'i>),
    Module(&'i str),
    /// Sure to be nothing that the workspace declares.
    External,
    /// Only types could tell.
    Unknown,
}

impl<'i> Definition<'i> {
    pub fn declared(self) -> Option<NodeRef<'i>> {
        if let Self::Declared(name) = self { Some(name) } else { None }
    }

    pub fn path(self) -> Option<&'i str> {
        if let Self::Module(path) = self { Some(path) } else { None }
    }

    pub fn known(self) -> Option<Self> {
        (self != Self::Unknown).then_some(self)
    }
}

/// `import("m")`, awaited or not.
fn is_dynamic_import(expression: &Expression) -> bool {
    match expression.get_inner_expression() {
        Expression::AwaitExpression(waiting) => is_dynamic_import(&waiting.argument),
        other => matches!(other, Expression::ImportExpression(_)),
    }
}

impl<'i> Index<'i> {
    pub fn definition(&self, node: NodeRef<'i>) -> Definition<'i> {
        self.memoized(&self.definitions, node, Definition::Unknown, || self.find_definition(node))
    }

    /// Whether the name is its own definition.
    pub fn is_declaration(&self, name: NodeRef<'i>) -> bool {
        self.definition(name) == Definition::Declared(name)
    }

    fn find_definition(&self, node: NodeRef<'i>) -> Option<Definition<'i>> {
        if let Some(name) = node.binding() {
            return if name == node { self.of_binding(node) } else { Some(self.definition(name)) };
        }
        if let Some((_, key)) = node.as_access() {
            return key.key_name().map(|_| self.definition(key));
        }
        let (follow, inner) = (|id| Some(self.definition(node.to(id))), node.first_child());
        match node.kind() {
            AstKind::IdentifierReference(_) => self.of_unbound(node),
            AstKind::ExportDefaultDeclaration(_) => {
                let may_have_name = inner.is_any(&[IdentifierReference, Function, Class, TSInterfaceDeclaration]);
                if may_have_name { follow(inner.id) } else { Some(Definition::Declared(inner)) }
            }
            AstKind::Function(ast::Function { id: Some(name), .. })
            | AstKind::Class(ast::Class { id: Some(name), .. }) => follow(name.node_id()),
            _ if node.is_function() || node.is(Class) => Some(Definition::Declared(node)),
            AstKind::TSInterfaceDeclaration(_) | AstKind::TSEnumDeclaration(_) => follow(inner.id),
            AstKind::ParenthesizedExpression(_) | AstKind::TSNonNullExpression(_) => follow(inner.id),
            AstKind::CallExpression(_) | AstKind::TSExternalModuleReference(_) => {
                Some(self.whole(self.module(node.specifier()?)))
            }
            AstKind::TSImportTypeQualifiedName(name) => follow(name.right.node_id()),
            AstKind::TSImportType(ast::TSImportType { qualifier: Some(name), .. }) => follow(name.node_id()),
            AstKind::TSImportType(_) => Some(self.module(node.specifier()?)),
            _ => self.of_key(node, node.name()?),
        }
    }

    /// A binding that only stands for another module's export has that export's definition.
    fn of_binding(&self, name: NodeRef<'i>) -> Option<Definition<'i>> {
        let statement = name.parent().parent();
        match name.parent().kind() {
            AstKind::ImportSpecifier(item) => self.imported(statement, item.imported.name().as_str()),
            AstKind::ImportDefaultSpecifier(_) => self.imported(statement, "default"),
            AstKind::ImportNamespaceSpecifier(_) => Some(self.module(statement.specifier()?)),
            AstKind::TSImportEqualsDeclaration(import) if import.module_reference.is_external() => {
                Some(self.definition(name.to(import.module_reference.node_id())))
            }
            _ => Some(self.required_by(name).or_else(|| self.merged_into(name)).unwrap_or(Definition::Declared(name))),
        }
    }

    /// For `const a = require("m")`, `const a = require("m").a` and `const { a } = require("m")`.
    fn required_by(&self, name: NodeRef<'i>) -> Option<Definition<'i>> {
        let key = name.parent().is(BindingProperty).then(|| name.parent().first_child());
        let declarator = if key.is_some() { name.parent().parent().parent() } else { name.parent() };
        let AstKind::VariableDeclarator(ast::VariableDeclarator { init: Some(init), .. }) = declarator.kind() else {
            return None;
        };
        let value = name.to(init.node_id());
        match key {
            _ if declarator.parent().parent().is(ExportDeclaration) || name.is_reassigned() => None,
            Some(key) if key.key_name().is_some() && (value.required().is_some() || is_dynamic_import(init)) => {
                Some(self.definition(key))
            }
            None if value.is_required() => self.definition(value).known(),
            _ => None,
        }
    }

    /// The first declaration of a name in the module that a `declare module "./m"` adds to, or in the
    /// blocks of a namespace.
    fn first_in(&self, block: NodeRef<'i>, name: &str) -> Option<NodeRef<'i>> {
        let id = block.first_child();
        match block.kind().ty() {
            TSExternalModuleDeclaration => self.export_site(self.module(id).path()?, name),
            TSNamespaceDeclaration => self.member_declarations(&Shape::all(id.statics()), name).first().copied(),
            _ => None,
        }
    }

    /// A declaration in such a block adds to the first one.
    fn merged_into(&self, name: NodeRef<'i>) -> Option<Definition<'i>> {
        let block = name.block().filter(|block| block.is(TSExternalModuleDeclaration) || name.is_namespace_export())?;
        let is_other = |first: &NodeRef| first.unit.path != name.unit.path || first.symbol() != name.symbol();
        self.first_in(block, name.name()?).filter(is_other).map(|first| self.definition(first))
    }

    fn of_unbound(&self, node: NodeRef<'i>) -> Option<Definition<'i>> {
        let name = node.name()?;
        // Scopes do not show what another block of the same namespace or module declares.
        let from_other_block = node.ancestors().find_map(|around| self.first_in(around, name));
        from_other_block.map(|first| self.definition(first)).or(is_global(name).then_some(Definition::External))
    }

    fn of_key(&self, key: NodeRef<'i>, name: &str) -> Option<Definition<'i>> {
        let parent = key.parent();
        if key.is(PrivateIdentifier) {
            let declared = |class: NodeRef<'i>| class.own_member(name, false).or_else(|| class.own_member(name, true));
            return key.ancestors().filter(|around| around.is(Class)).find_map(declared).map(Definition::Declared);
        }
        if let Some(object) = key.object() {
            return match parent.assigned_value() {
                Some(value) if object.is_exports_object() && key.unit.export(name) == Some(key) => {
                    Some(self.commonjs_export(key, value))
                }
                // `this.total = 0` may itself be the declaration.
                Some(_) if self.member_declarations(&self.shape(object), name).first() == Some(&key) => {
                    Some(Definition::Declared(key))
                }
                _ => self.member(&self.shape(object), name),
            };
        }
        if let Some(owner) = key.owner() {
            return Some(match parent.is(ObjectProperty) && owner.is_whole_export() {
                true => self.commonjs_export(key, key.initializer()?),
                false => Definition::Declared(owner.own_member(name, parent.is_static()).unwrap_or(key)),
            });
        }
        match parent.kind() {
            _ if key.is_specifier() => Some(Definition::External),
            AstKind::ImportSpecifier(item) => Some(self.definition(key.to(item.local.node_id()))),
            AstKind::ExportSpecifier(item) if parent.parent().is(ExportFromDeclaration) => {
                self.imported(parent.parent(), item.local.name().as_str())
            }
            AstKind::ExportSpecifier(item) => Some(self.definition(key.to(item.local.node_id()))),
            AstKind::ExportAllDeclaration(_) => Some(self.module(parent.specifier()?)),
            AstKind::TSImportTypeQualifiedName(qualified) if qualified.right.node_id() == key.id => {
                self.member(&self.shape_of(self.definition(parent.first_child())), name)
            }
            _ if parent.is_any(&[TSImportType, TSImportTypeQualifiedName]) => {
                self.imported(key.closest(&[TSImportType])?, name)
            }
            AstKind::BindingProperty(_) | AstKind::AssignmentTargetPropertyProperty(_) => {
                self.member(&self.shape(parent.parent()), name)
            }
            AstKind::TSLiteralType(_) => match keyed_type(parent) {
                Some(owner) => self.member(&self.shape(owner), name),
                None => Some(Definition::External),
            },
            AstKind::JSXAttribute(_) if parent.first_child() == key => {
                self.member(&self.props_of(parent.parent())?, name)
            }
            AstKind::TSTypePredicate(_) => Some(self.definition(key.predicate_parameter()?)),
            _ => Some(Definition::External),
        }
    }
}

/// The type whose key a literal type is: `Cart` in `Cart["total"]` and in `Pick<Cart, "total">`.
pub(super) fn keyed_type(literal: NodeRef) -> Option<NodeRef> {
    let user = literal.ancestors().find(|around| !around.is(TSUnionType))?;
    let picks =
        user.parent().is(TSTypeReference) && matches!(user.parent().first_child().name(), Some("Pick" | "Omit"));
    (user.is(TSIndexedAccessType) || user.is(TSTypeParameterInstantiation) && picks).then(|| user.first_child())
}

impl NodeRef<'_> {
    /// The parameter that the `x` of `x is T` names.
    pub fn predicate_parameter(self) -> Option<Self> {
        let name = self.name().filter(|_| self.parent().is(TSTypePredicate))?;
        Some(self.unit.name_of(self.unit.scoping().find_binding(self.scope(), name.into())?))
    }

    /// Whether code outside its namespace can reach this binding.
    pub fn is_namespace_export(self) -> bool {
        let Some(block) = self.block().filter(|block| block.is(TSNamespaceDeclaration)) else { return false };
        let is_ambient = |around: Self| matches!(around.kind(), AstKind::TSNamespaceDeclaration(it) if it.declare);
        let inside: Vec<_> = self.binding().unwrap_or(self).ancestors().take_while(|around| *around != block).collect();
        // `B` of `namespace A.B` has no block around it.
        let is_marked = inside.len() == 1 || inside.iter().any(|around| around.is(ExportDeclaration));
        is_marked || is_ambient(block) || block.ancestors().any(is_ambient) || is_declaration_file(self.unit.path)
    }
}
