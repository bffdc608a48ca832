//! A class's list of bases. Keywords such as `metaclass` follow them there, and are none.

use edit::actions::supertypes::Clause;
use edit::{Replacement, Target};
use syntax::NodeExt;
use text::Result;

pub fn clause<'a>(target: &Target<'a>, _keyword: &str) -> Result<Clause<'a>> {
    let class = target.document.node_at(&target.symbol.node)?;
    let start = class.field("type_parameters").or(class.field("name")).unwrap_or(class).end_byte();
    let (node, frame) = (class.field("superclasses"), Replacement::insert(start, "(").between("", ")"));
    let items = node.map(NodeExt::items).unwrap_or_default().into_iter();
    let bases = items.take_while(|item| !matches!(item.kind(), "keyword_argument" | "dictionary_splat"));
    let alone = node.filter(|list| list.named_child_count() == 1);
    let removal = alone.map(|list| Replacement::delete(start..list.end_byte()).into());
    let entries = bases.map(|base| target.document.span(base)).collect();
    Ok(Clause { node, entries, is_single: false, frame, removal })
}
