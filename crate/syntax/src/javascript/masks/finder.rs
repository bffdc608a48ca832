//! The spans to mask, from oxc's tree.

use oxc_ast::AstKind;
use oxc_ast::ast::{Program, TSSignature};
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;
use text::{Span, Text, touches};

use super::signs::may_continue;
use crate::comments::skip_comments;
use crate::{Mask, is_word_character};

const NAME: u8 = b'_';
const SPACE: u8 = b' ';
pub const SEMICOLON: u8 = b';';

/// What to hide near an error that the known rules leave, from the least loss to the most.
#[derive(Clone, Copy, PartialEq)]
pub enum Fallback {
    KeywordsAsNames,
    Types,
    Members,
    Statements,
}

const KEYWORDS_AS_NAMES: &[&str] = &[
    "abstract",
    "accessor",
    "as",
    "asserts",
    "async",
    "await",
    "declare",
    "get",
    "global",
    "infer",
    "is",
    "keyof",
    "let",
    "module",
    "namespace",
    "of",
    "override",
    "readonly",
    "satisfies",
    "set",
    "static",
    "type",
    "unique",
    "using",
    "yield",
];

fn span_of(node: &impl GetSpan) -> Span {
    node.span().start as usize..node.span().end as usize
}

struct Finder<'t> {
    text: &'t str,
    masks: Vec<Mask>,
    /// With a fallback, the lines that have errors.
    fallback: Option<(Fallback, Vec<Span>)>,
    /// Where the last function began. A span that holds one must stay readable.
    last_function: Option<usize>,
}

impl Finder<'_> {
    fn hide(&mut self, span: Span, fill: u8) {
        self.masks.push(Mask { span, fill });
    }

    /// With no separator, a generic call signature is read as the type arguments of the member before it, and a
    /// member named `in` as an operator.
    fn hide_signatures(&mut self, members: &[TSSignature]) {
        for (previous, member) in members.iter().zip(members.iter().skip(1)) {
            let span = span_of(member);
            let (code, end) = (self.text.part(span.clone()), span_of(previous).end);
            let name = code.split(|it| !is_word_character(it)).next();
            if self.text.before(end).ends_with([';', ',']) {
                continue;
            } else if code.starts_with('<') {
                self.hide(span, NAME);
            } else if matches!(name, Some("in" | "instanceof")) && self.text.skip_space(end) > end {
                self.hide(end..end + 1, SEMICOLON);
            }
        }
    }

    /// Tree-sitter ends no statement before a line that begins with a bracket or an operator, also where that line
    /// cannot continue it, as after `() => {}` or `let a`. So it is shown the semicolon.
    fn show_end(&mut self, span: Span) {
        let next = skip_comments(self.text, span.end);
        if !self.text.part(span.clone()).ends_with(';') && may_continue(self.text.after(next)) {
            let is_space = |&at: &usize| self.text.after(at).starts_with([' ', '\t', '\r', '\n']);
            let is_indentation = |&at: &usize| !self.text.ends_line(at);
            let place = Some(span.end).filter(is_space).or(Some(next - 1).filter(is_space).filter(is_indentation));
            place.into_iter().for_each(|at| self.hide(at..at + 1, SEMICOLON));
        }
    }

    fn hide_known(&mut self, kind: AstKind) {
        match kind {
            AstKind::VariableDeclaration(_)
            | AstKind::ExpressionStatement(_)
            | AstKind::ReturnStatement(_)
            | AstKind::ThrowStatement(_)
            | AstKind::BreakStatement(_)
            | AstKind::ContinueStatement(_)
            | AstKind::ImportDeclaration(_)
            | AstKind::ExportNamedDeclaration(_)
            | AstKind::ExportFromDeclaration(_)
            | AstKind::TSTypeAliasDeclaration(_)
            | AstKind::PropertyDefinition(_) => self.show_end(span_of(&kind)),
            AstKind::ExportDefaultDeclaration(it) if it.declaration.is_expression() => self.show_end(span_of(it)),
            AstKind::TSTypeParameter(it) if it.r#in || it.out => {
                self.hide(span_of(it).start..span_of(&it.name).end, NAME)
            }
            // The grammar knows `global` only after `declare`, so inside a module it becomes a plain block.
            AstKind::TSGlobalDeclaration(it) if !it.declare => self.hide(span_of(&it.global_span), SPACE),
            AstKind::TSImportType(it) => self.hide(span_of(it), NAME),
            AstKind::TSInterfaceBody(it) => self.hide_signatures(&it.body),
            AstKind::TSTypeLiteral(it) => self.hide_signatures(&it.members),
            AstKind::TaggedTemplateExpression(it) => {
                it.type_arguments.iter().for_each(|types| self.hide(span_of(&**types), SPACE))
            }
            AstKind::ExportAllDeclaration(it) if it.export_kind.is_type() => {
                let start = span_of(it).start + self.text.part(span_of(it)).find("type").unwrap_or_default();
                self.hide(start..start + "type".len(), SPACE);
            }
            AstKind::JSXText(_) | AstKind::JSXAttribute(_) => {
                let is_text = |attribute: &oxc_ast::ast::JSXAttribute| {
                    attribute.value.as_ref().is_some_and(|value| value.as_string_literal().is_some())
                };
                if kind.as_jsx_attribute().is_none_or(is_text) {
                    let span = span_of(&kind);
                    self.text
                        .part(span.clone())
                        .match_indices('&')
                        .for_each(|(at, _)| self.hide(span.start + at..span.start + at + 1, NAME));
                }
            }
            _ => {}
        }
    }

    /// The grammar knows only some runs of a field's modifiers, so the first one stands for all.
    fn later_modifiers(&self, kind: AstKind) -> Option<Span> {
        let (key, is_computed, decorators) = match kind {
            AstKind::PropertyDefinition(it) => (&it.key, it.computed, &it.decorators),
            AstKind::AccessorProperty(it) => (&it.key, it.computed, &it.decorators),
            _ => return None,
        };
        let first = self.text.skip_space(decorators.last().map_or(span_of(&kind).start, |last| span_of(last).end));
        let end = span_of(key).start - usize::from(is_computed);
        let modifiers = self.text.part(first..end);
        let is_plain = modifiers.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b' ');
        modifiers.trim_end().find(' ').filter(|_| is_plain).map(|space| first + space..end)
    }

    fn hide_near_errors(&mut self, kind: AstKind) {
        let span = span_of(&kind);
        let Some((fallback, _)) =
            self.fallback.as_ref().filter(|(_, lines)| lines.iter().any(|line| touches(line, &span)))
        else {
            return;
        };
        if let Some(modifiers) = self.later_modifiers(kind).filter(|_| *fallback == Fallback::KeywordsAsNames) {
            return self.hide(modifiers, SPACE);
        }
        let holds_function = self.last_function.is_some_and(|start| start >= span.start);
        let source = self.text.part(span.clone());
        let without_semicolon = span.start..span.start + source.trim_end_matches([';', ',']).len();
        let hidden = match (fallback, kind) {
            (Fallback::KeywordsAsNames, AstKind::JSXIdentifier(_)) => Some(span),
            (
                Fallback::KeywordsAsNames,
                AstKind::BindingIdentifier(_)
                | AstKind::IdentifierReference(_)
                | AstKind::IdentifierName(_)
                | AstKind::LabelIdentifier(_),
            ) => KEYWORDS_AS_NAMES.contains(&source).then_some(span),
            (Fallback::KeywordsAsNames, AstKind::TSTemplateLiteralType(_)) => Some(span),
            (Fallback::Types, AstKind::TSTypeAnnotation(it)) => Some(span_of(&it.type_annotation)),
            (Fallback::Types, AstKind::TSTypeAliasDeclaration(it)) => Some(span_of(&it.type_annotation)),
            (Fallback::Types, AstKind::TSAsExpression(it)) => Some(span_of(&it.type_annotation)),
            (Fallback::Types, AstKind::TSSatisfiesExpression(it)) => Some(span_of(&it.type_annotation)),
            (Fallback::Types, AstKind::TSTypeParameterInstantiation(_) | AstKind::TSTypeParameterDeclaration(_)) => {
                Some(span.start + 1..span.end - 1)
            }
            (Fallback::Types, AstKind::Decorator(it)) => Some(span_of(&it.expression)).filter(|_| !holds_function),
            (
                Fallback::Members,
                AstKind::TSPropertySignature(_)
                | AstKind::TSMethodSignature(_)
                | AstKind::TSCallSignatureDeclaration(_)
                | AstKind::TSConstructSignatureDeclaration(_)
                | AstKind::TSIndexSignature(_)
                | AstKind::PropertyDefinition(_)
                | AstKind::AccessorProperty(_)
                | AstKind::FormalParameter(_),
            ) => Some(without_semicolon).filter(|_| !holds_function),
            (Fallback::Members, AstKind::VariableDeclarator(it)) => {
                it.init.as_ref().map(span_of).filter(|_| !holds_function)
            }
            (Fallback::Statements, _)
                if kind.is_statement() || kind.is_declaration() || kind.is_module_declaration() =>
            {
                Some(without_semicolon).filter(|_| !holds_function && !source.starts_with('{'))
            }
            _ => None,
        };
        hidden.into_iter().for_each(|span| self.hide(span, NAME));
    }
}

impl<'a> Visit<'a> for Finder<'_> {
    fn leave_node(&mut self, kind: AstKind<'a>) {
        if matches!(kind, AstKind::FunctionBody(_) | AstKind::ArrowFunctionExpression(_)) {
            self.last_function = Some(span_of(&kind).start);
        }
        if self.fallback.is_some() { self.hide_near_errors(kind) } else { self.hide_known(kind) }
    }
}

pub fn find(program: &Program, text: &str, fallback: Option<(Fallback, Vec<Span>)>) -> Vec<Mask> {
    let mut finder = Finder { text, masks: Vec::new(), fallback, last_function: None };
    finder.visit_program(program);
    finder.masks
}
