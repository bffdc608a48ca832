//! Where a function is declared and called, for `change_signature`.

use edit::{Operation, UncertainPlace};
use oxc_ast::AstKind;
use oxc_ast::AstType::*;
use rustc_hash::FxHashSet;
use symbols::{Document, Kind, Symbol};
use text::{Error, ErrorCode, Result};

use super::analysis::{Index, NodeRef, with_index};
use super::impact::calls::{ignores_constructor, is_never_called, only_names_it};
use super::report;
use super::subject::Subject;
use crate::project_batch::ProjectBatch;
use crate::signature::{self, Site, Sites};

const AS_VALUE: &str = "it is handed on as a value, so its calls cannot be seen";

pub fn change_signature(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    signature::run(batch, operation, find)
}

struct Search<'s, 'i> {
    index: &'s Index<'i>,
    includes_uncertain: bool,
    is_constructor: bool,
    sites: Sites,
    visited: FxHashSet<NodeRef<'i>>,
    /// The first question for the language server, which voids the search.
    request: Option<Error>,
}

/// The call or `new` of which the expression is the callee.
fn call_of(callee: NodeRef<'_>) -> Option<NodeRef<'_>> {
    Some(callee.parent()).filter(|it| it.is_any(&[CallExpression, NewExpression]) && it.first_child() == callee)
}

/// The whole expression that the name is the end of.
fn value_of(name: NodeRef<'_>) -> NodeRef<'_> {
    let mut value = if name.object().is_some() { name.parent() } else { name };
    while value.parent().is_any(&[
        ParenthesizedExpression,
        TSNonNullExpression,
        TSInstantiationExpression,
        ChainExpression,
    ]) {
        value = value.parent();
    }
    value
}

impl<'i> Search<'_, 'i> {
    fn add_call(&mut self, call: NodeRef<'i>, extra: usize) {
        self.sites.add(call.unit.path, call.unit.text, Site::Call { span: call.span(), extra, has_receiver: false });
    }

    fn leave(&mut self, node: NodeRef<'i>, reason: &str) {
        self.sites.left.push(report::left_at(node, reason));
    }

    /// `new this()` in a class whose constructor is the one in question.
    fn add_own_calls(&mut self, class: NodeRef<'i>) {
        let is_own = |it: &NodeRef| it.is(ThisExpression) && it.closest(&[Class]) == Some(class);
        for this in class.descendants().filter(is_own) {
            let callee = this.property().filter(|it| it.name() == Some("constructor")).map_or(this, value_of);
            call_of(callee).filter(|it| it.is(NewExpression)).into_iter().for_each(|call| self.add_call(call, 0));
        }
    }

    /// A subclass calls the constructor with `super`, or else has it as its own.
    fn add_subclass(&mut self, class: NodeRef<'i>) {
        let is_constructor =
            |it: NodeRef| matches!(it.kind(), AstKind::MethodDefinition(own) if own.kind.is_constructor());
        let own = || class.descendants().filter(|it| it.closest(&[Class]) == Some(class));
        if own().any(is_constructor) {
            return own().filter(|it| it.is(Super)).filter_map(call_of).for_each(|call| self.add_call(call, 0));
        }
        self.add_own_calls(class);
        let holder = Some(class.parent()).filter(|it| it.is(VariableDeclarator)).unwrap_or(class);
        match Some(holder.first_child()).filter(|it| it.is(BindingIdentifier)) {
            Some(name) => self.add_uses(name, name.name().unwrap_or_default()),
            None if class.parent().is(ExportDefaultDeclaration) => self.add_uses(class, "default"),
            None => self.leave(class, "this class inherits the constructor, and has no name"),
        }
    }

    fn add_use(&mut self, name: NodeRef<'i>) {
        let value = value_of(name);
        let method = value.property().filter(|it| it.name() == Some("call")).and_then(|it| call_of(it.parent()));
        let is_named_function = name.is(BindingIdentifier)
            && (name.parent().is(Function) || name.initializer().is_some_and(NodeRef::is_function));
        let is_declared = is_named_function
            || name.owner().is_some() && !only_names_it(name)
            || name.object().is_some() && value.assigned_value().is_some_and(NodeRef::is_function);
        if let Some(call) = call_of(value).or(method) {
            self.add_call(call, usize::from(method.is_some()));
        } else if self.is_constructor && value.parent().is(Class) && !name.is(BindingIdentifier) {
            self.add_subclass(value.parent());
        } else if name.mock_of_key().is_some() {
            self.leave(name, "it is a mock of it");
        } else if is_declared && !self.is_constructor {
            self.sites.add(name.unit.path, name.unit.text, Site::Declaration(name.span().start));
        } else if value.parent().is(JSXOpeningElement) {
            self.leave(name, "it is used as a component");
        } else if !(only_names_it(name)
            || is_never_called(value)
            || value.parent().is(TSTypeQuery)
            || self.is_constructor && ignores_constructor(value))
        {
            self.leave(name, AS_VALUE);
        }
    }

    fn add_uses(&mut self, declaration: NodeRef<'i>, name: &'i str) {
        if !self.visited.insert(declaration) {
            return;
        }
        let uses = match self.index.typed_uses(declaration, name, true) {
            Ok(uses) => uses,
            Err(error) => return self.request = self.request.take().or(Some(error)),
        };
        let lookalikes = self.index.lookalikes(&uses.sure.iter().copied().collect(), name);
        uses.sure.into_iter().for_each(|node| self.add_use(node));
        for it in uses.uncertain {
            match it.node.filter(|node| node.name() == Some(name)) {
                Some(node) if self.includes_uncertain => self.add_use(node),
                _ if it.reason.contains("JSDoc") => {}
                _ => self.sites.left.push(UncertainPlace::at(it.unit.path, it.unit.text, it.offset, it.reason)),
            }
        }
        for other in lookalikes {
            if self.includes_uncertain { self.add_uses(other, name) } else { self.leave(other, report::LOOKALIKE) }
        }
    }
}

fn find(batch: &ProjectBatch, document: &Document, symbol: &Symbol) -> Result<Sites> {
    with_index(batch.sources()?, |index| {
        let unit = index.require(&document.path)?;
        let subject = Subject::of_symbol(index, unit, symbol).ok_or_else(|| {
            let advice = "has no name that calls could use. Use add_parameter, remove_parameter or replace.";
            ErrorCode::UnsupportedAction.error(format!("`{}` {advice}", symbol.address()))
        })?;
        let (includes_uncertain, is_constructor) = (batch.includes_uncertain, symbol.kind == Kind::Constructor);
        let mut search = Search {
            index,
            includes_uncertain,
            is_constructor,
            sites: Sites::default(),
            visited: FxHashSet::default(),
            request: None,
        };
        search.add_uses(subject.declaration, subject.name);
        let function = symbol.function.as_ref().and_then(|span| unit.function_at(span, Some(subject.node)));
        if let Some(class) = function.filter(|_| is_constructor).and_then(|it| it.closest(&[Class])) {
            search.add_own_calls(class);
        }
        let is_own =
            |it: &NodeRef| it.is_unbound() && it.name() == Some("arguments") && it.closest(&[Function]) == function;
        if let Some(arguments) = function.and_then(|it| it.descendants().find(is_own)) {
            search.leave(arguments, "it reads its arguments by position");
        }
        let needs =
            function.filter(|_| !is_constructor).map(|it| super::contracts::of_function(index, it, Some(subject.node)));
        needs
            .into_iter()
            .flatten()
            .filter(|need| !need.starts_with("types that fit"))
            .for_each(|need| search.leave(subject.node, &need));
        search.sites.left.extend(report::unsearched(index));
        search.request.map_or(Ok(search.sites), Err)
    })
}
