//! Symbols that may stand for their value: variables, entries of objects, assignments and the default export.

use oxc_ast::AstKind;
use oxc_ast::ast::{self, BindingPattern, ExportDefaultDeclarationKind, Expression, PropertyKind};
use oxc_span::GetSpan;

use super::expressions::{assigned, function_kind, sole_function, target, unwrapped};
use super::{Reader, span};
use crate::extension::ecma;
use crate::skim::Head;
use crate::walker::Claim;
use crate::{Kind, Listing, Symbol};

/// A function, a class or an object, and how much of it a declaration stands for.
type Value<'a> = (AstKind<'a>, Claim);

fn plain_name<'a>(pattern: &'a BindingPattern<'a>) -> Option<&'a ast::BindingIdentifier<'a>> {
    match pattern {
        BindingPattern::BindingIdentifier(name) => Some(name),
        BindingPattern::AssignmentPattern(it) => plain_name(&it.left),
        _ => None,
    }
}

impl<'a> Reader<'_, 'a> {
    pub(super) fn value(&self, value: &'a Expression<'a>) -> Option<Value<'a>> {
        let mut value = unwrapped(value);
        if matches!(value, AstKind::CallExpression(_) | AstKind::NewExpression(_)) {
            return Some((sole_function(value)?, Claim::Wrapped));
        }
        while let Some(right) = assigned(value) {
            value = unwrapped(right);
        }
        let has_body =
            function_kind(value).is_some() || matches!(value, AstKind::Class(_) | AstKind::ObjectExpression(_));
        has_body.then_some((value, Claim::Whole))
    }

    /// Gives the symbol the kind and the body of its value, without claiming that yet.
    fn adopt(&self, symbol: &mut Symbol, (value, claim): Value<'a>) {
        symbol.body = Some(span(&value));
        symbol.function = function_kind(value).map(|_| span(&value));
        let kind = function_kind(value).or(matches!(value, AstKind::Class(_)).then_some(Kind::Class));
        if let Some(kind) = kind.filter(|_| claim == Claim::Whole) {
            symbol.binding = Some(std::mem::replace(&mut symbol.kind, kind));
        }
    }

    pub(super) fn stand_for(&mut self, symbol: &mut Symbol, value: Option<Value<'a>>) {
        let Some((node, claim)) = value else { return };
        self.adopt(symbol, (node, claim));
        self.claims.insert(node.span(), claim);
        self.note_head(symbol, node);
    }

    pub(super) fn note_head(&mut self, symbol: &Symbol, function: AstKind<'a>) -> Option<()> {
        let start = symbol.function.as_ref().filter(|_| symbol.depth == 0)?.start;
        let (is_async, list, returned, receiver) = match function {
            AstKind::Function(it) => (it.r#async, &it.params, &it.return_type, it.this_param.as_ref()),
            AstKind::ArrowFunctionExpression(it) => (it.r#async, &it.params, &it.return_type, None),
            _ => return None,
        };
        let patterns = list.items.iter().map(|it| &it.pattern).chain(list.rest.iter().map(|it| &it.rest.argument));
        let names = receiver.map(|it| span(&it.this_span)).into_iter().chain(patterns.filter_map(plain_name).map(span));
        let end = returned.as_ref().map_or(list.span.end, |it| it.span.end) as usize;
        let span = if self.source(&list.span).starts_with('(') { list.span.start as usize..end } else { 0..0 };
        self.notes.heads.insert(start, Head { is_async, span, names: names.collect() });
        Some(())
    }

    /// The kind of a declaration's variables, unless it is the head of a `for…in` or a `for…of`.
    fn kind_of_variables(&self, up: usize) -> Option<Kind> {
        let AstKind::VariableDeclaration(declaration) = self.ancestor(up)? else { return None };
        match self.ancestor(up + 1)? {
            AstKind::ForInStatement(it) if it.left.span() == declaration.span => None,
            AstKind::ForOfStatement(it) if it.left.span() == declaration.span => None,
            _ if declaration.kind == ast::VariableDeclarationKind::Const => Some(Kind::Constant),
            _ => Some(Kind::Variable),
        }
    }

    pub(super) fn variable(&mut self, declarator: &'a ast::VariableDeclarator<'a>) -> Option<Symbol> {
        let BindingPattern::BindingIdentifier(name) = &declarator.id else { return None };
        let mut symbol = self.here(self.source(&name.span), self.kind_of_variables(1)?);
        if matches!(self.ancestor(1)?, AstKind::VariableDeclaration(it) if it.declarations.len() == 1) {
            symbol.outer = self.with_wrapper(1);
        }
        self.stand_for(&mut symbol, declarator.init.as_ref().and_then(|value| self.value(value)));
        let is_local = self.notes.is_in_function() || matches!(self.ancestor(2)?, AstKind::ForStatement(_));
        if is_local && symbol.binding.is_none() {
            symbol.listing = Listing::Never;
        }
        Some(symbol)
    }

    /// The variable for a name in the pattern that is being read, if a declaration has that pattern.
    fn bound(&self, name: &ast::BindingIdentifier) -> Option<Symbol> {
        use AstKind::{ArrayPattern, AssignmentPattern, BindingProperty, BindingRestElement, ObjectPattern};
        let is_pattern = |node: &AstKind| {
            matches!(
                node,
                ArrayPattern(_) | AssignmentPattern(_) | BindingProperty(_) | BindingRestElement(_) | ObjectPattern(_)
            )
        };
        let up = self.ancestors.iter().rev().position(|(node, _)| !is_pattern(node))?;
        let mut symbol = self.here(self.source(name), self.kind_of_variables(up + 1)?);
        if !matches!(self.ancestor(up + 2)?, AstKind::ExportDeclaration(_)) {
            symbol.listing = Listing::Never;
        }
        Some(symbol)
    }

    pub(super) fn element(&self, node: AstKind<'a>) -> Option<Symbol> {
        self.bound(match (node, self.ancestor(1)?) {
            (AstKind::BindingProperty(it), _) => plain_name(&it.value)?,
            (AstKind::BindingRestElement(it), _) => plain_name(&it.argument)?,
            (AstKind::AssignmentPattern(it), AstKind::ArrayPattern(_)) => plain_name(&it.left)?,
            _ => return None,
        })
    }

    /// Those that are a name alone.
    pub(super) fn plain_elements(&mut self, pattern: &ast::ArrayPattern) -> Option<()> {
        for element in pattern.elements.iter().flatten() {
            if let BindingPattern::BindingIdentifier(name) = element {
                let symbol = Symbol { outer: span(element), ..self.bound(name)? };
                self.notes.symbols.push(symbol);
            }
        }
        Some(())
    }

    pub(super) fn entry(&mut self, entry: &'a ast::ObjectProperty<'a>) -> Option<Symbol> {
        let kind = match entry.kind {
            PropertyKind::Get => Kind::Getter,
            PropertyKind::Set => Kind::Setter,
            PropertyKind::Init if entry.method => Kind::Method,
            PropertyKind::Init => Kind::Property,
        };
        let (value, is_in_named_object) =
            (self.value(&entry.value), self.claims.contains_key(&self.ancestor(1)?.span()));
        (value.is_some() || is_in_named_object).then_some(())?;
        let mut symbol = self.here(&self.key(&entry.key, entry.computed), kind);
        if kind == Kind::Property {
            self.stand_for(&mut symbol, value);
            ecma::list_entry(&mut symbol, is_in_named_object);
        } else {
            self.claims.insert(entry.value.span(), Claim::Whole);
            self.note_head(&symbol, unwrapped(&entry.value));
        }
        Some(symbol)
    }

    pub(super) fn assignment(&mut self, assignment: &'a ast::AssignmentExpression<'a>) -> Option<()> {
        let value = self.value(&assignment.right);
        (value.is_some() || self.notes.owners.is_empty()).then_some(())?;
        let is_name = matches!(assignment.left, ast::AssignmentTarget::AssignmentTargetIdentifier(_));
        let (path, kind) =
            (self.dotted(target(&assignment.left)?)?, if is_name { Kind::Variable } else { Kind::Property });
        let mut symbol = Symbol { outer: self.with_wrapper(0), ..self.here(&path, kind) };
        let mut trial = symbol.clone();
        value.into_iter().for_each(|value| self.adopt(&mut trial, value));
        let is_chain = assigned(unwrapped(&assignment.right)).is_some();
        (ecma::assignment_declares(&trial, is_chain) || symbol.depth == 0 && ecma::is_exported(&path)).then_some(())?;
        self.stand_for(&mut symbol, value);
        // The `b` of `a = b = …` is not `a.b`.
        let is_plain = assignment.operator.is_assign();
        match is_plain && assigned(AstKind::from_expression(&assignment.right)).is_some() {
            true => self.notes.symbols.push(symbol),
            false => self.notes.open(symbol),
        }
        Some(())
    }

    pub(super) fn default_export(&mut self, export: &'a ast::ExportDefaultDeclaration<'a>) -> Option<Symbol> {
        let mut symbol = self.here("default", Kind::Constant);
        let value = match &export.declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(it) if it.id.is_none() => {
                Some((AstKind::Function(it), Claim::Whole))
            }
            ExportDefaultDeclarationKind::ClassDeclaration(it) if it.id.is_none() => {
                symbol.outer.start =
                    symbol.outer.start.min(it.decorators.first().map_or(usize::MAX, |it| span(it).start));
                Some((AstKind::Class(it), Claim::Whole))
            }
            other => self.value(other.as_expression()?),
        };
        self.stand_for(&mut symbol, value);
        Some(symbol)
    }
}
