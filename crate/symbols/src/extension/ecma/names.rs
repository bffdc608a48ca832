//! The segment that a name, an assignment or a call gives to an address.

use syntax::javascript::nodes::unwrapped;
use syntax::{Node, NodeExt, is_word_character};
use text::{Text, on_one_line, shorten};

use crate::address::quote;

pub(crate) const MOST_STEPS: usize = 64;

/// A declared name or a key.
pub fn key(node: Node, text: &str) -> String {
    let source = text.part(node.byte_range());
    match node.kind() {
        "string" => string_key(source),
        "computed_property_name" => computed_key(source),
        "nested_identifier" => source.split_whitespace().collect(),
        _ => source.to_owned(),
    }
}

/// A key that needs no quotes loses them.
pub(crate) fn string_key(literal: &str) -> String {
    let content = literal.part(1..literal.len().saturating_sub(1));
    let is_plain = !content.is_empty() && content.chars().all(|it| is_word_character(it) && it != '#');
    if is_plain { content.to_owned() } else { quote(literal) }
}

/// With its brackets.
pub(crate) fn computed_key(source: &str) -> String {
    shorten(&on_one_line(source).replace('\'', "\""), 80)
}

pub(crate) fn subscript(index: &str, is_string: bool) -> String {
    if is_string { string_key(index) } else { format!("[{}]", shorten(&on_one_line(index), 60)) }
}

/// `a.b.c`, read from its end. Of a chain of calls, the first name and the last part stay, so `app.get(…).post`
/// gives `app.post`. Each step hands on the node before it.
#[derive(Default)]
pub(crate) struct Dotted {
    segments: Vec<String>,
    passed_call: bool,
}

impl Dotted {
    pub fn member<T>(&mut self, segment: String, object: T) -> T {
        self.segments.extend((!self.passed_call).then_some(segment));
        object
    }

    pub fn call<T>(&mut self, callee: T) -> T {
        self.passed_call |= !self.segments.is_empty();
        callee
    }

    pub fn from(mut self, first: Option<&str>) -> Option<String> {
        self.segments.extend(first.map(str::to_owned));
        self.segments.reverse();
        (!self.segments.is_empty()).then(|| self.segments.join(".").replace(".[", "["))
    }
}

/// `a.b.c` for an expression made of names.
pub fn dotted(expression: Node, text: &str) -> Option<String> {
    let (mut path, mut node) = (Dotted::default(), unwrapped(expression));
    for _ in 0..MOST_STEPS {
        node = unwrapped(match node.kind() {
            "member_expression" => path.member(key(node.field("property")?, text), node.field("object")?),
            "subscript_expression" => {
                let index = node.field("index")?;
                path.member(subscript(text.part(index.byte_range()), index.kind() == "string"), node.field("object")?)
            }
            "call_expression" | "new_expression" => {
                path.call(node.field("function").or_else(|| node.field("constructor"))?)
            }
            "identifier" | "this" | "super" | "import" => return path.from(Some(text.part(node.byte_range()))),
            _ => break,
        });
    }
    path.from(None)
}

/// The first argument, if it is a string: a test's title, a route's path.
pub fn title(arguments: Node, text: &str) -> Option<String> {
    let first = arguments.named_children(&mut arguments.walk()).find(|argument| !argument.is_comment())?;
    matches!(first.kind(), "string" | "template_string").then(|| quote(text.part(first.byte_range())))
}
