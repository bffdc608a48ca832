//! Functions and classes that no declaration names.

use oxc_ast::AstKind;
use oxc_ast::ast::{Argument, Expression};
use oxc_span::GetSpan;

use super::expressions::{call, function_kind, sole_function, unwrapped};
use super::{Reader, span};
use crate::address::quote;
use crate::extension::ecma::callbacks::{MOST_ARGUMENTS, MOST_WRAPPERS, lists_titles, segment};
use crate::walker::Claim;
use crate::{Kind, Listing};

fn count_functions(arguments: &[Argument]) -> usize {
    arguments
        .iter()
        .filter(|it| matches!(it, Argument::FunctionExpression(_) | Argument::ArrowFunctionExpression(_)))
        .count()
}

impl<'a> Reader<'_, 'a> {
    /// The call that has this ancestor as an argument.
    fn call_around(&self, up: usize) -> Option<(&'a Expression<'a>, &'a [Argument<'a>])> {
        let inner = self.ancestor(up)?.span();
        call(self.ancestor(up + 1)?).filter(|(callee, _)| callee.span() != inner)
    }

    fn title(&self, arguments: &[Argument]) -> Option<String> {
        let first =
            arguments.first().filter(|it| matches!(it, Argument::StringLiteral(_) | Argument::TemplateLiteral(_)));
        first.map(|first| quote(self.source(first)))
    }

    /// How many calls wrap the function, if it is the handler of a titled call. Otherwise 0.
    fn wrappers_below_title(&self, function: AstKind<'a>) -> Option<usize> {
        self.call_around(1)?;
        let calls = (0..=MOST_WRAPPERS).map_while(|up| self.call_around(up));
        let (wrappers, (_, arguments)) =
            calls.enumerate().find(|(_, (_, arguments))| self.title(arguments).is_some())?;
        let handler = sole_function(unwrapped(arguments.last()?.as_expression()?))?;
        (count_functions(arguments) == 0 && handler.span() == function.span()).then_some(wrappers)
    }

    pub(super) fn callback(&mut self, node: AstKind<'a>) -> Option<()> {
        let claim = self.claims.get(&node.span()).copied();
        (claim != Some(Claim::Whole) && !matches!(self.ancestor(1)?, AstKind::MethodDefinition(_))).then_some(())?;
        let up = self.wrappers_below_title(node).unwrap_or(0);
        let around = self.call_around(up);
        let title = around.and_then(|(_, arguments)| self.title(arguments));
        let own_name = match (node, self.ancestor(2)) {
            (AstKind::Function(it), _) if it.id.is_some() => it.id.as_ref().map(|name| self.source(name)),
            (AstKind::Class(it), _) if it.id.is_some() => it.id.as_ref().map(|name| self.source(name)),
            (_, Some(AstKind::JSXAttribute(it))) => Some(self.source(&it.name)),
            _ => None,
        };
        let callee = around.and_then(|(callee, _)| self.dotted(unwrapped(callee)));
        let name = segment(callee, title.as_deref(), own_name.map(str::to_owned));
        let mut symbol =
            self.here(name.as_deref().unwrap_or("<anonymous>"), function_kind(node).unwrap_or(Kind::Class));
        let is_listed = title.is_some() && self.notes.owner().is_none_or(lists_titles) && claim.is_none();
        symbol.listing = if is_listed { Listing::Always } else { Listing::WithAll };
        if let Some(statement) = around.and_then(|around| self.statement_of(around, up)) {
            symbol.outer = self.own(span(&statement));
        }
        self.note_head(&symbol, node);
        match claim {
            Some(_) => self.notes.symbols.push(symbol),
            None => self.notes.open(symbol),
        }
        Some(())
    }

    /// The statement that is only there for the callback, as in `it("adds", () => …);`.
    fn statement_of(&self, (callee, arguments): (&Expression, &[Argument]), up: usize) -> Option<AstKind<'a>> {
        let is_alone = arguments.len() < MOST_ARGUMENTS && count_functions(arguments) == usize::from(up == 0);
        let is_chained = || callee.as_member_expression().is_some_and(|it| self.source(it.object()).contains('('));
        let mut above = [up + 2, up + 3].into_iter().filter_map(|up| self.ancestor(up));
        let statement = above.find(|it| !matches!(it, AstKind::AwaitExpression(_)))?;
        (matches!(statement, AstKind::ExpressionStatement(_)) && is_alone && !is_chained()).then_some(statement)
    }
}
