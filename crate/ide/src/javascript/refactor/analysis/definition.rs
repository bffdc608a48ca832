//! From a name to its declaration, through imports, re-exports and members.

use oxc_ast::AstKind;
use oxc_semantic::SymbolId;

use super::exports::{is_dynamic_import, is_required};
use super::shape::Shape;
use super::{Index, NodeRef, Unit, is_exports_object};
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

/// The specifier of the import or re-export that holds an item.
fn source_of(item: NodeRef) -> Option<NodeRef> {
    match item.parent().kind() {
        AstKind::ImportDeclaration(import) => Some(item.to(import.source.node_id())),
        AstKind::ExportFromDeclaration(export) => Some(item.to(export.source.node_id())),
        _ => None,
    }
}

impl<'i> Index<'i> {
    pub fn definition(&self, node: NodeRef<'i>) -> Definition<'i> {
        self.memoized(&self.definitions, node, Definition::Unknown, || self.find_definition(node))
    }

    fn find_definition(&self, node: NodeRef<'i>) -> Option<Definition<'i>> {
        if let Some(symbol) = node.symbol() {
            let name = node.unit.name_of(symbol);
            return if name == node { self.of_binding(node) } else { Some(self.definition(name)) };
        }
        if let Some((_, key)) = node.as_access() {
            return key.key_name().map(|_| self.definition(key));
        }
        let follow = |id| Some(self.definition(node.to(id)));
        match node.kind() {
            AstKind::IdentifierReference(_) => self.of_unbound(node),
            AstKind::ExportDefaultDeclaration(export) => match node.to(export.declaration.node_id()).kind() {
                AstKind::IdentifierReference(_)
                | AstKind::Function(_)
                | AstKind::Class(_)
                | AstKind::ArrowFunctionExpression(_) => follow(export.declaration.node_id()),
                AstKind::TSInterfaceDeclaration(interface) => follow(interface.id.node_id()),
                _ => Some(Definition::Declared(node.to(export.declaration.node_id()))),
            },
            AstKind::Function(oxc_ast::ast::Function { id: Some(name), .. })
            | AstKind::Class(oxc_ast::ast::Class { id: Some(name), .. }) => follow(name.node_id()),
            AstKind::Function(_) | AstKind::Class(_) | AstKind::ArrowFunctionExpression(_) => {
                Some(Definition::Declared(node))
            }
            AstKind::ParenthesizedExpression(inner) => follow(inner.expression.node_id()),
            AstKind::TSNonNullExpression(inner) => follow(inner.expression.node_id()),
            AstKind::CallExpression(_) => Some(self.whole(self.module(node.required()?))),
            AstKind::TSExternalModuleReference(reference) => {
                Some(self.whole(self.module(node.to(reference.expression.node_id()))))
            }
            AstKind::TSImportTypeQualifiedName(name) => follow(name.right.node_id()),
            AstKind::TSImportType(import) => match &import.qualifier {
                Some(qualifier) => follow(qualifier.node_id()),
                None => Some(self.module(node.to(import.source.node_id()))),
            },
            _ => self.of_key(node, node.name()?),
        }
    }

    /// A binding that only stands for another module's export has that export's definition.
    fn of_binding(&self, name: NodeRef<'i>) -> Option<Definition<'i>> {
        let parent = name.parent();
        let source = || source_of(parent).map(|specifier| self.module(specifier));
        match parent.kind() {
            AstKind::ImportSpecifier(item) => self.imported(source()?, item.imported.name().as_str()),
            AstKind::ImportDefaultSpecifier(_) => self.imported(source()?, "default"),
            AstKind::ImportNamespaceSpecifier(_) => source(),
            AstKind::TSImportEqualsDeclaration(import)
                if matches!(
                    name.to(import.module_reference.node_id()).kind(),
                    AstKind::TSExternalModuleReference(_)
                ) =>
            {
                Some(self.definition(name.to(import.module_reference.node_id())))
            }
            _ => Some(self.required_by(name).or_else(|| self.merged_into(name)).unwrap_or(Definition::Declared(name))),
        }
    }

    /// For `const a = require("m")`, `const a = require("m").a` and `const { a } = require("m")`.
    fn required_by(&self, name: NodeRef<'i>) -> Option<Definition<'i>> {
        let (key, declarator) = match name.parent().kind() {
            AstKind::BindingProperty(property) => {
                (Some(name.to(property.key.node_id())), name.parent().parent().parent())
            }
            _ => (None, name.parent()),
        };
        let AstKind::VariableDeclarator(declared) = declarator.kind() else { return None };
        let (init, symbol) = (declared.init.as_ref()?, name.symbol()?);
        let value = name.to(init.node_id());
        let is_own = matches!(declarator.parent().parent().kind(), AstKind::ExportDeclaration(_))
            || name.unit.scoping().symbol_is_mutated(symbol);
        match key {
            _ if is_own => None,
            Some(key) if key.key_name().is_some() && (value.required().is_some() || is_dynamic_import(init)) => {
                Some(self.definition(key))
            }
            None if is_required(value) => {
                Some(self.definition(value)).filter(|definition| *definition != Definition::Unknown)
            }
            _ => None,
        }
    }

    /// A declaration in `declare module "./m"`, or in a later block of a namespace, adds to the first one.
    fn merged_into(&self, name: NodeRef<'i>) -> Option<Definition<'i>> {
        let scoping = name.unit.scoping();
        let block = name.to(scoping.get_node_id(scoping.symbol_scope_id(name.symbol()?)));
        let first = match block.kind() {
            AstKind::TSExternalModuleDeclaration(module) => match self.module(name.to(module.id.node_id())) {
                Definition::Module(path) => self.export_site(path, name.name()?),
                _ => None,
            },
            AstKind::TSNamespaceDeclaration(namespace) if name.is_namespace_export() => {
                let blocks = self.statics_of(name.to(namespace.id.node_id()));
                self.member_declarations(&blocks, name.name()?).first().copied()
            }
            _ => None,
        };
        first
            .filter(|first| first.unit.path != name.unit.path || first.symbol() != name.symbol())
            .map(|first| self.definition(first))
    }

    fn of_unbound(&self, node: NodeRef<'i>) -> Option<Definition<'i>> {
        let name = node.name()?;
        // Scopes do not show what another block of the same namespace or module declares.
        let from_other_block = node.ancestors().find_map(|around| match around.kind() {
            AstKind::TSNamespaceDeclaration(namespace) => {
                self.member(&self.statics_of(node.to(namespace.id.node_id())), name)
            }
            AstKind::TSExternalModuleDeclaration(module) => match self.module(node.to(module.id.node_id())) {
                Definition::Module(path) => self.export(path, name),
                _ => None,
            },
            _ => None,
        });
        from_other_block.or(is_global(name).then_some(Definition::External))
    }

    fn of_key(&self, key: NodeRef<'i>, name: &str) -> Option<Definition<'i>> {
        let parent = key.parent();
        if matches!(key.kind(), AstKind::PrivateIdentifier(_)) {
            let mut classes = key.ancestors().filter(|around| matches!(around.kind(), AstKind::Class(_)));
            let declared =
                |class| [false, true].into_iter().find_map(|is_static| self.own_member(class, name, is_static));
            return classes.find_map(declared).map(Definition::Declared);
        }
        if let Some((object, _)) = parent.as_access().filter(|&(_, own)| own == key) {
            if let Some(value) = parent
                .assigned_value()
                .filter(|_| is_exports_object(object) && key.unit.exports().get(name) == Some(key.id))
            {
                return Some(self.commonjs_export(key, value));
            }
            return self.member_for(key, &self.shape(object), name);
        }
        if let Some((owner, is_static)) = key.owner() {
            if let AstKind::ObjectProperty(property) = parent.kind()
                && key.unit.exports().whole == Some(owner.id)
            {
                return Some(self.commonjs_export(key, key.to(property.value.node_id())));
            }
            return Some(Definition::Declared(self.own_member(owner, name, is_static).unwrap_or(key)));
        }
        match parent.kind() {
            AstKind::ImportSpecifier(item) => Some(self.definition(key.to(item.local.node_id()))),
            AstKind::ExportSpecifier(item) => match source_of(parent) {
                Some(specifier) => self.imported(self.module(specifier), item.local.name().as_str()),
                None => Some(self.definition(key.to(item.local.node_id()))),
            },
            AstKind::ExportAllDeclaration(export) if !key.is_specifier() => {
                Some(self.module(key.to(export.source.node_id())))
            }
            AstKind::TSImportType(import) if !key.is_specifier() => {
                self.imported(self.module(key.to(import.source.node_id())), name)
            }
            AstKind::TSImportTypeQualifiedName(qualified) if qualified.right.node_id() == key.id => {
                self.member(&self.shape_of(self.definition(key.to(qualified.left.node_id()))), name)
            }
            AstKind::TSImportTypeQualifiedName(_) => key.ancestors().find_map(|around| match around.kind() {
                AstKind::TSImportType(import) => self.imported(self.module(key.to(import.source.node_id())), name),
                _ => None,
            }),
            AstKind::BindingProperty(_) | AstKind::AssignmentTargetPropertyProperty(_) => {
                self.member(&self.shape(parent.parent()), name)
            }
            AstKind::TSLiteralType(_) => match self.keyed_type(parent) {
                Some(owner) => self.member(&self.shape(owner), name),
                None => Some(Definition::External),
            },
            AstKind::JSXAttribute(attribute) if attribute.name.node_id() == key.id => {
                self.member(&self.props_of(parent.parent()), name)
            }
            AstKind::TSTypePredicate(_) => Some(self.definition(key.unit.name_of(key.predicate_parameter()?))),
            _ => Some(Definition::External),
        }
    }

    /// As `member`, for a key that may itself be the declaration: `this.total = 0`.
    fn member_for(&self, key: NodeRef<'i>, shape: &Shape<'i>, name: &str) -> Option<Definition<'i>> {
        let is_declaration =
            key.parent().assigned_value().is_some() && self.member_declarations(shape, name).first() == Some(&key);
        if is_declaration { Some(Definition::Declared(key)) } else { self.member(shape, name) }
    }

    /// The type whose key a literal type is: `Cart` in `Cart["total"]` and in `Pick<Cart, "total">`.
    fn keyed_type(&self, literal: NodeRef<'i>) -> Option<NodeRef<'i>> {
        let user = literal.ancestors().find(|around| !matches!(around.kind(), AstKind::TSUnionType(_)))?;
        let owner = match (user.kind(), user.parent().kind()) {
            (AstKind::TSIndexedAccessType(access), _) => access.object_type.node_id(),
            (AstKind::TSTypeParameterInstantiation(arguments), AstKind::TSTypeReference(generic))
                if matches!(user.to(generic.type_name.node_id()).name(), Some("Pick" | "Omit")) =>
            {
                arguments.params.first()?.node_id()
            }
            _ => return None,
        };
        Some(user.to(owner))
    }
}

impl<'a> NodeRef<'a> {
    /// The parameter that the `x` of `x is T` names.
    pub fn predicate_parameter(self) -> Option<SymbolId> {
        let is_predicate = matches!(self.parent().kind(), AstKind::TSTypePredicate(_));
        self.unit.scoping().find_binding(self.scope(), self.name().filter(|_| is_predicate)?.into())
    }

    /// Whether code outside its namespace can reach this binding.
    pub fn is_namespace_export(self) -> bool {
        let unit: &Unit = self.unit;
        let Some(symbol) = self.symbol() else { return false };
        let block = self.to(unit.scoping().get_node_id(unit.scoping().symbol_scope_id(symbol)));
        let is_ambient =
            |around: NodeRef| matches!(around.kind(), AstKind::TSNamespaceDeclaration(namespace) if namespace.declare);
        let is_marked = || {
            let inside = unit.name_of(symbol).ancestors().take_while(|around| *around != block);
            let kinds: Vec<_> = inside.map(NodeRef::kind).collect();
            // `B` of `namespace A.B` has no block around it.
            kinds.len() == 1 || kinds.iter().any(|kind| matches!(kind, AstKind::ExportDeclaration(_)))
        };
        matches!(block.kind(), AstKind::TSNamespaceDeclaration(_))
            && (is_marked()
                || is_ambient(block)
                || block.ancestors().any(is_ambient)
                || workspace::paths::is_declaration_file(unit.path))
    }
}
