//! Errors in TypeScript that `tsc` reports and oxc lets pass.

use oxc_ast::AstKind;
use oxc_ast::ast::{Program, TSSignature};
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;
use text::Text;

use crate::Problem;

struct Finder<'t> {
    text: &'t str,
    open_blocks: usize,
    problems: Vec<Problem>,
}

pub fn find(program: &Program, text: &str) -> Vec<Problem> {
    let mut finder = Finder { text, open_blocks: 0, problems: Vec::new() };
    finder.visit_program(program);
    finder.problems
}

fn is_block(kind: AstKind) -> bool {
    matches!(kind, AstKind::FunctionBody(_) | AstKind::BlockStatement(_))
}

impl Finder<'_> {
    fn report(&mut self, node: &impl GetSpan, message: &str) {
        self.problems.push(Problem { offset: node.span().start as usize, message: message.to_owned() });
    }

    fn check_separators(&mut self, members: &[TSSignature]) {
        for (previous, member) in members.iter().zip(members.iter().skip(1)) {
            let end = previous.span().end as usize;
            let between = self.text.part(end..member.span().start as usize);
            if !self.text.before(end).ends_with([';', ',']) && !between.contains([';', ',', '\n']) {
                self.report(member, "Expected `:`, `;` or a line break before this");
            }
        }
    }
}

impl<'a> Visit<'a> for Finder<'_> {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        self.open_blocks += usize::from(is_block(kind));
        match kind {
            AstKind::TSInterfaceBody(body) => self.check_separators(&body.body),
            AstKind::TSTypeLiteral(literal) => self.check_separators(&literal.members),
            AstKind::IdentifierReference(name) if name.name == "let" => {
                self.report(name, "Expected a name after `let`")
            }
            AstKind::Function(function) if function.is_declaration() && function.id.is_none() => {
                if !self.text.before(function.span.start as usize).trim_end().ends_with("default") {
                    self.report(function, "Expected the function's name");
                }
            }
            _ if self.open_blocks > 0 && kind.is_module_declaration() => {
                self.report(&kind, "`import` and `export` cannot stand inside a function or a block");
            }
            _ => {}
        }
    }

    fn leave_node(&mut self, kind: AstKind<'a>) {
        self.open_blocks -= usize::from(is_block(kind));
    }
}
