//! `replace`, where the new code is only a value.

use edit::actions::{replace, values};
use edit::block::Code;
use edit::declaration::shares_declaration;
use edit::{Action, Change, SymbolAction, Target};
use symbols::Kind;
use text::Result;

pub const REPLACE: SymbolAction = replace::REPLACE.by(replace);

pub static ACTIONS: &[Action] = &[REPLACE.named("replace")];

/// Whether the code is one expression, and so a new value for a variable.
fn is_value(code: &Code) -> bool {
    let lines = code.lines();
    let [line] = lines.as_slice() else { return false };
    let outermost = line.tokens.iter().filter(|token| token.depth == 0).map(|token| token.text(&code.text));
    !line.begins_with_statement_keyword()
        && !outermost.take_while(|&word| word != "lambda").any(|word| matches!(word, "=" | ":" | "import"))
}

fn replace(target: &Target) -> Result<Change> {
    let (document, symbol) = (target.document, target.symbol);
    let code =
        Code::statements(document.language, target.operation.code("the new declaration; to delete one, use remove")?)?;
    let is_assigned = symbol.name.is_some() && symbol.kind != Kind::Parameter && super::suite_of(target).is_err();
    match is_assigned && is_value(&code) && !shares_declaration(document, symbol) {
        true => values::set_value(target, &code.text),
        false => replace::replace(target),
    }
}
