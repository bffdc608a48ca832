//! A class, a struct, an interface or the like, as a row of members.

use symbols::{Document, Kind, Symbol};
use syntax::{Node, NodeExt};
use text::{Result, Span, contains, on_one_line, shorten};

use crate::Target;
use crate::declaration::outer_node;

pub struct Member<'a> {
    pub node: Node<'a>,
    pub name: String,
    /// `Property` for data; `Function` for what has no name, such as an index signature or a spread.
    pub kind: Kind,
    pub is_static: bool,
    pub is_signature: bool,
    /// Whether it is a property whose value or type is a function.
    pub holds_function: bool,
    /// With its decorators, and with its separator unless it is in a list.
    pub span: Span,
}

pub struct Owner<'a> {
    pub document: &'a Document,
    pub symbol: &'a Symbol,
    /// The node whose children the members are. A type whose only members are declared apart has none.
    pub list: Option<Node<'a>>,
    /// Also those that stand elsewhere: in a condition, in a constructor, or outside their type.
    pub members: Vec<Member<'a>>,
}

pub(crate) fn list_of<'a>(document: &'a Document, symbol: &Symbol) -> Option<Node<'a>> {
    let has_members = matches!(symbol.kind, Kind::Class | Kind::Interface | Kind::Enum)
        || symbol.kind == Kind::Namespace && document.language.spec.editing.ended_blocks.is_some();
    let list = || document.node_at(symbol.body.as_ref()?).ok().filter(|&body| document.language.is_list(body));
    has_members.then(|| crate::actions::body::block_in(document, symbol).or_else(list)).flatten()
}

/// Whether it is a type that has no body yet, and gets one with its first member.
pub(crate) fn lacks_body(document: &Document, symbol: &Symbol) -> bool {
    document.language.spec.editing.members.optional_body.is_some()
        && matches!(symbol.kind, Kind::Class | Kind::Interface | Kind::Enum)
        && symbol.body.is_none()
}

/// The symbols whose address is the owner's and one more name.
pub(crate) fn member_symbols<'a>(document: &'a Document, owner: &Symbol) -> Vec<(&'a Symbol, &'a str)> {
    let named = |symbol: &'a Symbol| {
        let path = owner.extends.as_ref().unwrap_or(&owner.path);
        let name = symbol.path.strip_prefix(&**path)?.strip_prefix('.').filter(|it| !it.contains(['.', '<']))?;
        let is_apart =
            || symbol.depth <= owner.depth || document.symbols().parent(symbol).is_some_and(|it| it.extends.is_some());
        let is_inside = contains(&owner.outer, &symbol.outer) && symbol.outer != owner.outer;
        (is_inside || owner.extends.is_none() && is_apart()).then_some((symbol, name))
    };
    document.symbols().iter().filter_map(named).collect()
}

pub(crate) fn from_symbols<'a>(document: &'a Document, owner: &Symbol) -> Vec<Member<'a>> {
    let member = |(symbol, name): (&Symbol, &str)| {
        let is_data = symbol.is_a(Kind::Property) && symbol.kind != Kind::Getter;
        Some(Member {
            node: outer_node(document, symbol).ok()?,
            name: name.to_owned(),
            kind: if is_data { Kind::Property } else { symbol.kind },
            is_static: false,
            // A method that has no body is an overload only where the name is declared again.
            is_signature: symbol.is_signature && symbol.body.is_some(),
            holds_function: symbol.function.is_some(),
            span: symbol.outer.clone(),
        })
    };
    member_symbols(document, owner).into_iter().filter_map(member).collect()
}

impl<'a> Owner<'a> {
    pub fn of(target: &Target<'a>) -> Result<Self> {
        let (document, symbol) = (target.document, target.symbol);
        let list = (target.hooks.member_list)(document, symbol);
        let members =
            list.map_or_else(|| from_symbols(document, symbol), |list| (target.hooks.members)(document, symbol, list));
        let owner = Self { document, symbol, list, members };
        let has_methods_outside = document.language.spec.editing.members.methods_outside && symbol.kind == Kind::Type;
        if !has_methods_outside && !lacks_body(document, symbol) {
            owner.list().map_err(|error| target.unsupported(&error.message))?;
        }
        Ok(owner)
    }

    pub fn list(&self) -> Result<Node<'a>> {
        self.list.ok_or_else(|| {
            text::ErrorCode::UnsupportedAction.error(
                "has no one list of members. The action takes: class, interface, enum, or a type, variable, constant or property that is one literal in braces.",
            )
        })
    }

    /// The members that are children of its list.
    pub fn listed(&self) -> Vec<&Member<'a>> {
        let is_listed = |member: &&Member| {
            let mut around = member.node.ancestors().skip(1).take(1 + usize::from(self.others_frame().is_some()));
            around.any(|node| Some(node) == self.list)
        };
        self.members.iter().filter(is_listed).collect()
    }

    /// If other members may follow the items of its list: the frame for those.
    pub(super) fn others_frame(&self) -> Option<&'static str> {
        self.document.language.spec.editing.members.mixed_lists.get(self.list?.kind()).map(String::as_str)
    }

    pub fn is_class(&self) -> bool {
        self.symbol.kind == Kind::Class || self.others_frame().is_some()
    }

    pub fn named(&self, given: &str) -> Vec<&Member<'a>> {
        let key = |name: &str| {
            let quoted = ['"', '\''].iter().find_map(|&quote| name.strip_prefix(quote)?.strip_suffix(quote));
            on_one_line(quoted.unwrap_or(name)).replace('\'', "\"")
        };
        let wanted = key(given);
        let is_it = |name: &str| name == wanted || (name.starts_with(['"', '[']) && key(name) == wanted);
        self.members.iter().filter(|member| is_it(&member.name)).collect()
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.members.iter().map(|member| shorten(&member.name, 80)).collect();
        names.dedup();
        names
    }
}
