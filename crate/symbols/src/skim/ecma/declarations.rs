//! Which nodes are symbols, as `symbols.scm` says.

use oxc_ast::AstKind;
use oxc_ast::ast::{self, MethodDefinitionKind, PropertyKey, TSMethodSignatureKind};
use oxc_span::GetSpan;
use text::{Span, Text};

use super::{Reader, span};
use crate::extension::ecma::names;
use crate::{Kind, Listing, Symbol};

impl<'a> Reader<'_, 'a> {
    pub(super) fn define(&mut self, node: AstKind<'a>) -> Option<()> {
        let symbol = match node {
            AstKind::Function(it) if it.is_declaration() && it.id.is_some() => {
                let mut symbol = self.declared(self.source(it.id.as_ref()?), Kind::Function);
                symbol.is_signature = it.body.is_none();
                self.note_head(&symbol, node);
                symbol
            }
            AstKind::Class(it) if it.is_declaration() && it.id.is_some() => {
                let mut symbol = self.declared(self.source(it.id.as_ref()?), Kind::Class);
                symbol.outer.start =
                    symbol.outer.start.min(it.decorators.first().map_or(usize::MAX, |it| span(it).start));
                symbol
            }
            AstKind::Function(_) | AstKind::Class(_) | AstKind::ArrowFunctionExpression(_) => {
                return self.callback(node);
            }
            AstKind::TSInterfaceDeclaration(it) => self.declared(self.source(&it.id), Kind::Interface),
            AstKind::TSEnumDeclaration(it) => self.declared(self.source(&it.id), Kind::Enum),
            AstKind::TSTypeAliasDeclaration(it) => self.declared(self.source(&it.id), Kind::Type),
            AstKind::TSGlobalDeclaration(it) if it.declare => self.declared("global", Kind::Namespace),
            AstKind::TSExternalModuleDeclaration(it) => {
                self.declared(&names::string_key(self.source(&it.id)), Kind::Namespace)
            }
            AstKind::TSNamespaceDeclaration(it) => self.namespace(it)?,
            AstKind::MethodDefinition(it) => self.method(it),
            AstKind::PropertyDefinition(it) => self.field(&it.key, it.computed, it.value.as_ref()),
            AstKind::AccessorProperty(it) => self.field(&it.key, it.computed, it.value.as_ref()),
            AstKind::StaticBlock(_) => self.minor("<static>", Kind::Function),
            AstKind::TSEnumMember(it) => self.minor(&self.enum_key(&it.id), Kind::Property),
            AstKind::TSPropertySignature(it) if self.has_members() => self.member(&it.key, it.computed, Kind::Property),
            AstKind::TSMethodSignature(it) if self.has_members() => self.method_signature(it),
            AstKind::ObjectProperty(it) => self.entry(it)?,
            AstKind::VariableDeclarator(it) => self.variable(it)?,
            AstKind::BindingProperty(_) | AstKind::BindingRestElement(_) | AstKind::AssignmentPattern(_) => {
                self.element(node)?
            }
            AstKind::ArrayPattern(it) => return self.plain_elements(it),
            AstKind::AssignmentExpression(it) => return self.assignment(it),
            AstKind::ExportDefaultDeclaration(it) => self.default_export(it)?,
            _ => return None,
        };
        self.notes.open(symbol);
        Some(())
    }

    /// A symbol for the node that is being read.
    pub(super) fn here(&self, segment: &str, kind: Kind) -> Symbol {
        self.notes.symbol(segment, kind, self.ancestor(0).map(|node| self.own(span(&node))).unwrap_or_default())
    }

    /// The span of an ancestor, or of the statement that is only there for it.
    pub(super) fn with_wrapper(&self, up: usize) -> Span {
        let is_wrapper = |node: &AstKind| {
            matches!(
                node,
                AstKind::ExportDeclaration(_) | AstKind::ExportDefaultDeclaration(_) | AstKind::ExpressionStatement(_)
            )
        };
        let outer = self.ancestor(up + 1).filter(is_wrapper).or(self.ancestor(up));
        outer.map(|node| self.own(span(&node))).unwrap_or_default()
    }

    fn declared(&self, segment: &str, kind: Kind) -> Symbol {
        Symbol { outer: self.with_wrapper(0), ..self.here(segment, kind) }
    }

    fn minor(&self, segment: &str, kind: Kind) -> Symbol {
        Symbol { listing: Listing::WithAll, ..self.here(segment, kind) }
    }

    /// `namespace a.b` is one symbol, and two nodes.
    fn namespace(&self, outermost: &ast::TSNamespaceDeclaration) -> Option<Symbol> {
        (!matches!(self.ancestor(1)?, AstKind::TSNamespaceDeclaration(_))).then_some(())?;
        let parts = std::iter::successors(Some(outermost), |part| match &part.body {
            ast::TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => Some(inner),
            ast::TSNamespaceDeclarationBody::TSModuleBlock(_) => None,
        });
        Some(self.declared(&parts.map(|part| self.source(&part.id)).collect::<Vec<_>>().join("."), Kind::Namespace))
    }

    /// The members of a type literal are symbols only where it is the body of an alias.
    fn has_members(&self) -> bool {
        matches!(self.ancestor(2), Some(AstKind::TSInterfaceDeclaration(_) | AstKind::TSTypeAliasDeclaration(_)))
    }

    pub(super) fn key(&self, key: &PropertyKey, is_computed: bool) -> String {
        let (text, own) = (self.notes.text, span(key));
        match key {
            _ if is_computed => {
                let start = text.before(own.start).rfind('[').unwrap_or(own.start);
                let end = own.end + text.after(own.end).find(']').map_or(0, |at| at + 1);
                names::computed_key(text.part(start..end))
            }
            PropertyKey::StringLiteral(_) => names::string_key(text.part(own)),
            _ => text.part(own).to_owned(),
        }
    }

    fn enum_key(&self, name: &ast::TSEnumMemberName) -> String {
        match name {
            ast::TSEnumMemberName::Identifier(it) => self.source(&it.span()).to_owned(),
            ast::TSEnumMemberName::String(it) => names::string_key(self.source(&it.span())),
            _ => names::computed_key(&format!("[{}]", self.source(name))),
        }
    }

    /// With the separator after it, if that is on its line.
    fn member(&self, key: &PropertyKey, is_computed: bool, kind: Kind) -> Symbol {
        let (text, mut symbol) = (self.notes.text, self.here(&self.key(key, is_computed), kind));
        let (end, next) = (symbol.outer.end, text.skip_space(symbol.outer.end));
        if !text.before(end).ends_with([';', ','])
            && text.after(next).starts_with(';')
            && !text.part(end..next).is_multiline()
        {
            symbol.outer.end = next + 1;
        }
        symbol
    }

    fn method(&self, method: &ast::MethodDefinition) -> Symbol {
        let kind = match method.kind {
            MethodDefinitionKind::Get => Kind::Getter,
            MethodDefinitionKind::Set => Kind::Setter,
            _ if !method.computed && self.source(&method.key) == "constructor" => Kind::Constructor,
            _ => Kind::Method,
        };
        Symbol { is_signature: method.value.body.is_none(), ..self.member(&method.key, method.computed, kind) }
    }

    fn method_signature(&self, method: &ast::TSMethodSignature) -> Symbol {
        let kind = match method.kind {
            TSMethodSignatureKind::Get => Kind::Getter,
            TSMethodSignatureKind::Set => Kind::Setter,
            TSMethodSignatureKind::Method => Kind::Method,
        };
        Symbol { is_signature: true, ..self.member(&method.key, method.computed, kind) }
    }

    fn field(&mut self, key: &PropertyKey, is_computed: bool, value: Option<&'a ast::Expression<'a>>) -> Symbol {
        let mut symbol = self.member(key, is_computed, Kind::Property);
        self.stand_for(&mut symbol, value.and_then(|value| self.value(value)));
        symbol
    }
}
