//! Tree-sitter misreads some valid code. Where oxc accepts it, tree-sitter gets a copy of the same
//! length in which the awkward spans are plain names or spaces, so every offset still holds.

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{Program, TSSignature};
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;
use text::{Result, Span, Splice, Text, splice, touches};

use super::{Dialect, checker};
use crate::comments::skip_comments;
use crate::{Language, Mask, Parse, ParsedFile, limits};

const NAME: u8 = b'_';
const SPACE: u8 = b' ';
const SEMICOLON: u8 = b';';

/// What to hide near an error that the known rules leave, from the least loss to the most.
#[derive(Clone, Copy, PartialEq)]
enum Fallback {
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

    /// A generic call signature is read as the type arguments of the member before it.
    fn hide_signatures(&mut self, members: &[TSSignature]) {
        for (previous, member) in members.iter().zip(members.iter().skip(1)) {
            let span = span_of(member);
            if self.text.after(span.start).starts_with('<') && !self.text.part(span_of(previous)).ends_with([';', ','])
            {
                self.hide(span, NAME);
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

fn find(program: &Program, text: &str, fallback: Option<(Fallback, Vec<Span>)>) -> Vec<Mask> {
    let mut finder = Finder { text, masks: Vec::new(), fallback, last_function: None };
    finder.visit_program(program);
    finder.masks
}

fn may_continue(code: &str) -> bool {
    code.starts_with(['(', '[', '`', '+', '-', '*', '/']) && !code.starts_with("//") && !code.starts_with("/*")
}

/// Whether some line might be taken to continue a statement that has ended.
fn may_lack_semicolon(text: &str) -> bool {
    memchr::memchr_iter(b'\n', text.as_bytes()).any(|at| {
        let above = || text.before(at).trim_end();
        let last_line = || above().after(above().line_start(at)).trim_start();
        let line = text.after(at + 1).trim_start_matches([' ', '\t']);
        let is_in_comment = || {
            line.starts_with('*')
                && (last_line().starts_with('*') || last_line().starts_with("/*"))
                && !last_line().ends_with(['/', '}'])
        };
        may_continue(line)
            && !is_in_comment()
            && (!above().ends_with([';', ',', '(', '[', '{', '=', ':', '?', '&', '|']) || last_line().contains("//"))
    })
}

/// False only if each of the known misreadings would show as an error in the tree.
fn may_be_misread(dialect: Dialect, text: &str) -> bool {
    let places = |part: &'static str| memchr::memmem::find_iter(text.as_bytes(), part);
    let has = |part| places(part).next().is_some();
    let has_jsx = || dialect != Dialect::TypeScript && (has("</") || has("/>"));
    // Type arguments on a tagged template, a generic call signature, and a type that is imported in place.
    let has_awkward_type = || {
        let before = |at: usize| text.before(at).trim_end_matches([' ', '\t']).as_bytes();
        let follows_trivia = |at: usize| matches!(before(at), [.., b'*', b'/'] | [.., ..b' ' | 0x80..]);
        // A formatter often begins a line with a template, after code that ends in no type arguments.
        let follows_operator = |at: usize| {
            let code = text.before(at).trim_end();
            code.ends_with(['(', ',', '=', ':', '?', '+']) && !code.after(code.line_start(at)).contains("//")
        };
        places("`").any(|at| before(at).ends_with(b">") || (follows_trivia(at) && !follows_operator(at)))
            || places("<").any(follows_trivia)
            || places("import").any(|at| text.after(at + "import".len()).trim_start().starts_with(['(', '/']))
    };
    has_jsx() || may_lack_semicolon(text) || (dialect.has_types() && has_awkward_type())
}

pub fn parse(language: &Language, path: &str, text: &str) -> Result<Parse> {
    let mut plain = (!may_be_misread(Dialect::of_path(path), text))
        .then(|| Parse::masked(language, text, Vec::new()))
        .transpose()?;
    if let Some(clean) = plain.take_if(|plain| !plain.tree.root_node().has_error()) {
        return Ok(clean);
    }
    if plain.is_none() {
        limits::check_text(language, text)?;
    }
    let with_masks = |masks: Vec<Mask>| match plain {
        Some(plain) if masks.is_empty() => Ok(plain),
        _ => Parse::masked(language, text, masks),
    };
    let allocator = Allocator::default();
    let parsed = checker::parse(&allocator, text, checker::source_type(path));
    if parsed.fatal_error {
        return parse_broken(language, path, text, with_masks(Vec::new())?);
    }
    let mut parse = with_masks(find(&parsed.program, text, None))?;
    for fallback in [Fallback::KeywordsAsNames, Fallback::Types, Fallback::Members, Fallback::Statements] {
        let errors = crate::error_spans(parse.tree.root_node());
        let lines: Vec<Span> =
            errors.iter().map(|error| text.line_start(error.start)..text.line_end(error.end)).collect();
        if lines.is_empty() {
            break;
        }
        let more = find(&parsed.program, text, Some((fallback, lines)));
        if more.is_empty() {
            continue;
        }
        let tried = Parse::masked(language, text, [parse.masks.clone(), more].concat())?;
        let size = |errors: &[Span]| errors.iter().map(|error| error.len() + 1).sum::<usize>();
        if fallback == Fallback::KeywordsAsNames || size(&crate::error_spans(tried.tree.root_node())) < size(&errors) {
            parse = tried;
        }
    }
    Ok(parse)
}

/// The masks of a broken file come from the parts of it that oxc can read.
fn parse_broken(language: &Language, path: &str, text: &str, plain: Parse) -> Result<Parse> {
    let (healed, _) = checker::heal(path, text, plain.tree.root_node());
    let allocator = Allocator::default();
    let masks = find(&checker::parse(&allocator, &healed, checker::source_type(path)).program, &healed, None);
    if masks.is_empty() { Ok(plain) } else { Parse::masked(language, text, masks) }
}

/// Parses incrementally with the old masks, and in full if they may not be the right ones.
pub fn reparse(before: &ParsedFile, text: &str, splices: &[Splice]) -> Result<Parse> {
    let old = &before.parse;
    let is_replaced = |mask: &Mask| splices.iter().any(|splice| text::contains(&splice.old, &mask.span));
    let is_cut = |mask: &Mask| !is_replaced(mask) && splices.iter().any(|splice| touches(&splice.old, &mask.span));
    // Type arguments on a tagged template are misread with no error to show for it.
    let may_tag_a_template = splices
        .iter()
        .any(|splice| text.before(splice.new.end + 1).after(splice.new.start.saturating_sub(1)).contains(">`"));
    let may_move_an_end = old.masks.iter().any(|mask| mask.fill == SEMICOLON)
        || splices.iter().any(|splice| {
            let start = text.line_start(text.skip_space_back(splice.new.start));
            may_lack_semicolon(text.part(start..text.line_end(skip_comments(text, splice.new.end))))
        });
    if !old.tree.root_node().has_error() && !may_tag_a_template && !may_move_an_end && !old.masks.iter().any(is_cut) {
        let kept = old.masks.iter().filter(|mask| !is_replaced(mask));
        let masks: Vec<Mask> =
            kept.map(|mask| Mask { span: splice::map_span(splices, &mask.span), fill: mask.fill }).collect();
        if let Some(parse) = Parse::incremental(before, text, splices, masks)? {
            return Ok(parse);
        }
    }
    parse(before.language, &before.path, text)
}
