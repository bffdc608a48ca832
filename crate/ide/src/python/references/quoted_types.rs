//! Types in strings outside annotations, as in `cast("Tree", x)` and `Optional["Tree"]`, and in `# type:` comments.

use symbols::references::References;
use symbols::scopes::{MODULE, Name, Role};
use syntax::{Node, NodeExt, TokenKind};
use text::{Span, Text, last_name};

use super::PythonFinder;

const GENERICS: &str = "list dict set frozenset tuple type deque defaultdict Callable Iterable Iterator Sequence \
    MutableSequence Mapping MutableMapping Collection Generator Awaitable Coroutine AsyncIterable AsyncIterator \
    AsyncGenerator Optional Union List Dict Set Tuple Type Annotated";
/// Their first argument repeats the name that they are assigned to.
const FACTORIES: &str = "TypeVar ParamSpec TypeVarTuple NewType TypeAliasType NamedTuple namedtuple TypedDict";

pub(super) fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

fn is_of_typing(path: &str) -> bool {
    path.starts_with("typing.") || path.starts_with("typing_extensions.")
}

impl<'a> PythonFinder<'a> {
    fn is_generic(&self, node: Node) -> bool {
        match self.origin(node) {
            Some(path) => is_of_typing(&path) || is_among(GENERICS, last_name(&path)),
            None => self.class_named(node).is_some_and(|class| {
                let has_parameters = self.scopes.node(class).and_then(|it| it.field("type_parameters")).is_some();
                has_parameters
                    || self.derives(class, |base| base == "Generic" || base == "Protocol" || is_among(GENERICS, base))
            }),
        }
    }

    fn type_arguments(&self, call: Node<'a>) -> Vec<Node<'a>> {
        let path = self.callee_path(call);
        let items = || call.field("arguments").map(Node::items).unwrap_or_default().into_iter().skip(1);
        let second_of = |field: Node<'a>| field.items().get(1).copied();
        match last_name(&path) {
            "cast" if is_of_typing(&path) || path == "cast" => self.argument(call, 0, "typ").into_iter().collect(),
            "ForwardRef" => self.argument(call, 0, "arg").into_iter().collect(),
            "TypeVar" | "ParamSpec" | "TypeVarTuple" | "NewType" | "TypeAliasType" | "assert_type" => items()
                .map(|item| item.field("value").filter(|_| item.kind() == "keyword_argument").unwrap_or(item))
                .collect(),
            "NamedTuple" | "TypedDict" => items().take(1).flat_map(Node::items).filter_map(second_of).collect(),
            _ => Vec::new(),
        }
    }

    /// The strings that are types, in expressions that are.
    fn quoted_in(&self, mut pending: Vec<Node<'a>>) -> Vec<Span> {
        let mut found = Vec::new();
        while let Some(node) = pending.pop() {
            match node.kind() {
                "string" if node.child_of_kind("interpolation").is_none() => found.extend(self.content(node)),
                "list" | "tuple" | "binary_operator" | "parenthesized_expression" => pending.extend(node.items()),
                "subscript" => {
                    let path = node.field("value").and_then(|value| self.origin(value)).unwrap_or_default();
                    let count = match last_name(&path) {
                        "Literal" => 0,
                        "Annotated" => 1,
                        _ => usize::MAX,
                    };
                    pending.extend(node.items().into_iter().skip(1).take(count));
                }
                _ => {}
            }
        }
        found
    }

    /// Adds their names to the scopes, as those of quoted annotations are.
    pub(super) fn add_quoted_types(&mut self) {
        let has_string = |node: &Node| self.strings_in(*node).next().is_some();
        let subscripts = self.survey.subscripts.iter().copied().filter(has_string);
        let generics = subscripts.filter(|node| node.field("value").is_some_and(|value| self.is_generic(value)));
        let arguments =
            self.calls().map(|(call, _)| call).filter(has_string).flat_map(|call| self.type_arguments(call));
        let mut spans = self.quoted_in(generics.chain(arguments).chain(self.survey.aliases.iter().copied()).collect());
        spans.extend(self.survey.type_comments.iter().cloned());
        spans.sort_by_key(|span| span.start);
        spans.dedup();
        let (document, mut added) = (self.document, Vec::new());
        for within in spans {
            let (code, names) = (document.part(&within), &self.scopes.names);
            let above = names.partition_point(|name| name.span.start < within.start).checked_sub(1);
            let scope = above.and_then(|index| names.get(index)).map_or(MODULE, |name| name.scope);
            for token in document.language.tokens(code).filter(|token| token.kind == TokenKind::Word) {
                let span = within.start + token.span.start..within.start + token.span.end;
                if !code.before(token.span.start).ends_with('.') && self.scopes.name_at(span.start).is_none() {
                    added.push(Name { word: token.text(code), namespace: "", span, scope, role: Role::Quoted });
                }
            }
        }
        self.scopes.names.extend(added);
        self.scopes.names.sort_by_key(|name| name.span.start);
    }

    /// The string of `T = TypeVar("T")`.
    pub(super) fn own_name_strings(&self, found: &References, word: &str) -> Vec<Span> {
        let own_name = |(call, _): (Node<'a>, usize)| {
            let name = self.content(self.argument(call, 0, "name")?).filter(|it| self.document.part(it) == word)?;
            is_among(FACTORIES, last_name(&self.callee_path(call))).then_some(())?;
            found.sure.contains(&call.parent()?.field("left")?.byte_range()).then_some(name)
        };
        self.calls().filter_map(own_name).collect()
    }
}
