//! In Python only a name's first assignment declares it.

use rustc_hash::{FxHashMap, FxHashSet};
use syntax::python::nodes;
use syntax::{Node, NodeExt, comments};
use text::Text;

use super::Extension;
use crate::walker::Walker;
use crate::{Kind, Listing, Symbol, function_node, function_parts};

#[derive(Default)]
pub struct Python {
    /// By where a function starts: its parameters, and its locals so far.
    locals: FxHashMap<usize, FxHashSet<String>>,
    /// By where a constructor starts: the members of its class, and its attributes so far.
    attributes: FxHashMap<usize, FxHashSet<String>>,
}

impl Extension for Python {
    fn reads_statements_alone(&self, _language: &syntax::Language) -> bool {
        true
    }

    fn apply<'t>(&mut self, rule: &str, walker: &Walker<'t>, node: Node<'t>, symbol: &mut Symbol) -> Option<()> {
        match rule {
            "assignment" => return self.assignment(walker, symbol),
            "attribute" => return self.attribute(walker, node, symbol),
            _ => {}
        }
        let text = &*walker.document.text;
        let comment_end = |start: usize| text.after(start).starts_with('#').then(|| text.line_end(start));
        symbol.extent.end =
            comments::end_with_inner(text, symbol.node.end, text.indent_at(node.start_byte()), comment_end);
        symbol.binding = symbol.binding.or((symbol.kind == Kind::Getter).then_some(Kind::Property));
        Some(())
    }
}

pub fn kind_of_variable(name: &str) -> Kind {
    let is_constant = name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
    if is_constant { Kind::Constant } else { Kind::Variable }
}

impl Python {
    fn assignment(&mut self, walker: &Walker, symbol: &mut Symbol) -> Option<()> {
        let document = walker.document;
        let word = document.part(symbol.name.as_ref()?);
        let kind = kind_of_variable(word);
        if symbol.kind == Kind::Variable {
            symbol.kind = kind;
        } else if symbol.binding != Some(Kind::Property) {
            symbol.binding = Some(kind);
        }
        let Some(function) = walker.owner().filter(|_| symbol.listing == Listing::Never) else { return Some(()) };
        let parameters = || {
            let all = crate::parameters(document, function).into_iter();
            all.filter_map(|parameter| Some(document.part(&parameter.name?).to_owned())).collect()
        };
        self.locals.entry(function.node.start).or_insert_with(parameters).insert(word.to_owned()).then_some(())
    }

    /// A constructor's `self.x = …` is the class's `x`, unless the class declares that name.
    fn attribute(&mut self, walker: &Walker, statement: Node, symbol: &mut Symbol) -> Option<()> {
        let document = walker.document;
        let owner = walker.owner().filter(|owner| owner.kind == Kind::Constructor)?;
        let constructor = function_node(document, owner).ok()?;
        let receiver = function_parts(document, constructor).parameters.first()?.name?;
        let object = statement.named_child(0)?.field("left")?.field("object")?;
        let members = || {
            let members = nodes::statement_of(constructor).and_then(|own| own.parent()).map(NodeExt::items);
            let names = members.into_iter().flatten().flat_map(|member| {
                let lefts = nodes::assignments(member).into_iter().filter_map(|assignment| assignment.field("left"));
                lefts.chain(nodes::definition(member).field("name"))
            });
            names.map(|name| document.source(name).to_owned()).collect()
        };
        let word = document.part(symbol.name.as_ref()?);
        let known = self.attributes.entry(owner.node.start).or_insert_with(members);
        (document.source(object) == document.source(receiver) && known.insert(word.to_owned())).then_some(())?;
        symbol.set_path(&format!("{}.{word}", owner.path.rsplit_once('.')?.0));
        Some(())
    }
}
