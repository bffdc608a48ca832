//! A return type that is written in pieces around the name's declarator, as `const char *` is in `const char *f()`.

use symbols::{Symbol, function_node};
use syntax::NodeExt;
use text::{Result, Text};

use crate::declaration::on_each_signature;
use crate::{Change, Replacement, Shape, Target};

/// Sets it in the function and its prototypes.
pub fn set_return_type(target: &Target, code: &str) -> Result<Change> {
    on_each_signature(target, |symbol| Ok((retype(target, symbol, code)?, format!("returns `{code}`"))))
}

/// The type runs from the first `@return_type` to the `@return_end`, if the function has one.
fn retype(target: &Target, symbol: &Symbol, code: &str) -> Result<Change> {
    let (document, text) = (target.document, &*target.document.text);
    let function = function_node(document, symbol)?;
    let captured = |capture: &'static str| {
        let matches = document.query_capturing("symbols", capture).matches_at(function, text);
        matches.iter().filter_map(|found| found.get(capture)).collect::<Vec<_>>()
    };
    let pieces = captured("return_type");
    let last = pieces.iter().max_by_key(|piece| piece.end_byte());
    let last = last.ok_or_else(|| target.unsupported("cannot have a return type. Use replace."))?;
    let Some(name) = captured("return_end").pop().filter(|name| name.start_byte() >= last.end_byte()) else {
        return Ok(Replacement::new(document.span(*last), code).shaped(Shape::Node).into());
    };
    let start = pieces.iter().map(|piece| piece.start_byte()).min().unwrap_or(last.start_byte());
    // A macro between the type and the name stays, as do keywords among the pieces.
    let tokens = document.tokens(&(start..name.start_byte()));
    let end = tokens
        .filter(|it| it.is_code() && document.hidden_at(it.span.start).is_none())
        .last()
        .map_or(start, |it| it.span.end);
    let is_keyword =
        |part: &&syntax::Node| (start..last.start_byte()).contains(&part.start_byte()) && !pieces.contains(part);
    let keywords: String =
        function.parts().iter().filter(is_keyword).flat_map(|it| [document.source(*it), " "]).collect();
    let gap = end..text.skip_space(end);
    let hugs_name = code.ends_with(['*', '&']) && code.trim_end_matches(['*', '&']).ends_with(' ');
    let space = match document.part(&gap) {
        old if old.is_multiline() || gap.end < name.start_byte() => old,
        _ if hugs_name => "",
        _ => " ",
    };
    Ok(Replacement::new(start..gap.end, code).between(keywords, space).into())
}
