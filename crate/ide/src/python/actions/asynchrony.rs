//! `set_async`.

use edit::declaration::on_each_signature;
use edit::{Action, Change, FUNCTIONS, Replacement, SymbolAction, Target};
use symbols::function_node;
use syntax::NodeExt;
use text::Result;

pub static ACTIONS: &[Action] = &[SymbolAction::new(FUNCTIONS, set_async).on_overload_sets().named("set_async")];

fn set_async(target: &Target) -> Result<Change> {
    super::suite_of(target)?;
    let is_on = target.operation.flag()?;
    on_each_signature(target, |symbol| {
        let function = function_node(target.document, symbol)?;
        let head = function.start_byte()..function.child_of_kind("def").unwrap_or(function).start_byte();
        let change = match head.is_empty() == is_on {
            true => Replacement::new(head, if is_on { "async " } else { "" }).into(),
            false => Change::default(),
        };
        Ok((change, if is_on { "is async" } else { "is not async" }.to_owned()))
    })
}
