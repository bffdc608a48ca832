//! JavaScript and TypeScript, from oxc's tree.

mod callbacks;
mod declarations;
mod expressions;
mod values;

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{self, Expression, Program};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::GetSpan;
use rustc_hash::FxHashMap;
use syntax::javascript::checker;
use text::{Span, Text};

use super::{Notes, Statement};
use crate::walker::Claim;

struct Reader<'t, 'a> {
    notes: Notes<'t>,
    has_types: bool,
    /// Each with the number of owners that were open before it.
    ancestors: Vec<(AstKind<'a>, usize)>,
    claims: FxHashMap<oxc_span::Span, Claim>,
}

pub(super) fn read<'t>(path: &str, mut notes: Notes<'t>) -> Option<Notes<'t>> {
    let (allocator, source_type) = (Allocator::default(), checker::source_type(path));
    let parsed = Parser::new(&allocator, notes.text, source_type).with_options(checker::options(source_type)).parse();
    (!parsed.fatal_error && parsed.diagnostics.errors().next().is_none()).then_some(())?;
    let program = &parsed.program;
    notes.comments.extend(program.hashbang.iter().map(span).chain(program.comments.iter().map(|it| span(&it.span))));
    let has_types = source_type.is_typescript();
    let mut reader = Reader { notes, has_types, ancestors: Vec::new(), claims: FxHashMap::default() };
    reader.read_statements(program);
    reader.visit_program(program);
    Some(reader.notes)
}

fn span(node: &impl GetSpan) -> Span {
    let span = node.span();
    span.start as usize..span.end as usize
}

fn is_require(callee: &Expression) -> bool {
    matches!(callee, Expression::Identifier(name) if name.name == "require")
}

fn exported_class<'a>(statement: &'a ast::Statement) -> Option<&'a ast::Class<'a>> {
    match statement {
        ast::Statement::ExportDeclaration(it) => match &it.declaration {
            ast::Declaration::ClassDeclaration(class) => Some(class),
            _ => None,
        },
        ast::Statement::ExportDefaultDeclaration(it) => match &it.declaration {
            ast::ExportDefaultDeclarationKind::ClassDeclaration(class) => Some(class),
            _ => None,
        },
        _ => None,
    }
}

/// As `@inert` in `roles.scm`.
fn is_inert(statement: &ast::Statement) -> bool {
    use ast::Statement::*;
    match statement {
        ExpressionStatement(it) => {
            it.expression.is_string_literal() && !matches!(it.expression, Expression::TemplateLiteral(_))
        }
        VariableDeclaration(it) => {
            let value = it.declarations.first().and_then(|first| first.init.as_ref());
            matches!(value, Some(Expression::CallExpression(call)) if is_require(&call.callee))
        }
        TSImportEqualsDeclaration(it) => {
            matches!(it.module_reference, ast::TSModuleReference::ExternalModuleReference(_))
        }
        ExportDeclaration(_) | ExportDefaultDeclaration(_) => false,
        _ => statement.is_module_declaration() || matches!(statement, EmptyStatement(_)),
    }
}

impl<'t, 'a> Reader<'t, 'a> {
    fn source(&self, node: &impl GetSpan) -> &'t str {
        self.notes.text.part(span(node))
    }

    /// 0 is the node that is being read.
    fn ancestor(&self, up: usize) -> Option<AstKind<'a>> {
        Some(self.ancestors.iter().rev().nth(up)?.0)
    }

    /// Without a `;` that begins the next line, in code that has none at the ends of lines.
    fn own(&self, span: Span) -> Span {
        let (text, last) = (self.notes.text, span.end.saturating_sub(1));
        if text.part(last..span.end) != ";" || !text.begins_line(last) || text.ends_line(span.end) {
            return span;
        }
        let mut end = text.skip_space_back(last);
        while end > span.start
            && let Some(comment) = syntax::comments::holding(&self.notes.comments, end - 1)
        {
            end = text.skip_space_back(comment.start);
        }
        span.start..end.max(span.start)
    }

    fn read_statements(&mut self, program: &Program) {
        for statement in &program.body {
            let Span { start: keywords_at, end } = self.own(span(statement));
            let decorator = exported_class(statement).and_then(|class| class.decorators.first());
            let start = decorator.map_or(keywords_at, |first| span(first).start.min(keywords_at));
            self.notes.statements.push(Statement { span: start..end, keywords_at, is_inert: is_inert(statement) });
        }
    }

    fn import(&mut self, source: &impl GetSpan) {
        self.notes.imports.push((self.source(source).trim_matches(['"', '\'', '`']), ""));
    }

    fn import_by_call(&mut self, argument: Option<&Expression>) {
        if let Some(source @ (Expression::StringLiteral(_) | Expression::TemplateLiteral(_))) = argument {
            self.import(source);
        }
    }

    #[inline(never)]
    fn enter(&mut self, node: AstKind<'a>) {
        self.ancestors.push((node, self.notes.owners.len()));
        match node {
            AstKind::IdentifierName(_)
            | AstKind::IdentifierReference(_)
            | AstKind::BindingIdentifier(_)
            | AstKind::PrivateIdentifier(_)
            | AstKind::JSXIdentifier(_) => self.notes.names.push(self.source(&node)),
            AstKind::ImportDeclaration(it) => self.import(&it.source),
            AstKind::ExportFromDeclaration(it) => self.import(&it.source),
            AstKind::ExportAllDeclaration(it) => self.import(&it.source),
            AstKind::TSExternalModuleReference(it) => self.import(&it.expression),
            AstKind::TSImportType(it) => self.import(&it.source),
            AstKind::ImportExpression(it) => self.import_by_call(Some(&it.source)),
            AstKind::CallExpression(it) if is_require(&it.callee) => {
                self.import_by_call(it.arguments.first().and_then(|first| first.as_expression()));
            }
            _ => drop(self.define(node)),
        }
    }

    #[inline(never)]
    fn leave(&mut self) {
        if let Some((_, owners)) = self.ancestors.pop() {
            self.notes.owners.truncate(owners);
        }
    }
}

// `enter` and `leave` stay out of line, since the walk calls them from hundreds of places.
impl<'a> Visit<'a> for Reader<'_, 'a> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        self.enter(node);
    }

    fn leave_node(&mut self, _: AstKind<'a>) {
        self.leave();
    }

    /// Tree-sitter has no node around an optional chain.
    fn visit_chain_expression(&mut self, chain: &ast::ChainExpression<'a>) {
        self.visit_chain_element(&chain.expression);
    }

    /// To tree-sitter, a decorator before `export` or before a TypeScript method stands outside what it decorates.
    fn visit_decorator(&mut self, decorator: &ast::Decorator<'a>) {
        let is_outside = match (self.ancestor(0), self.ancestor(1)) {
            (Some(AstKind::MethodDefinition(_)), _) => self.has_types,
            (
                Some(AstKind::Class(_)),
                Some(export @ (AstKind::ExportDeclaration(_) | AstKind::ExportDefaultDeclaration(_))),
            ) => decorator.span.start <= export.span().start || self.source(&export).starts_with('@'),
            _ => false,
        };
        let decorated = if is_outside { self.notes.owners.pop() } else { None };
        walk::walk_decorator(self, decorator);
        self.notes.owners.extend(decorated);
    }
}
