//! The segment that a name, an assignment or a call gives to an address.

use syntax::javascript::nodes::{string_content, unwrapped};
use syntax::{Node, NodeExt, is_word_character};
use text::{Text, on_one_line, shorten};

use crate::address::quote;

/// A declared name or a key. A quoted key that needs no quotes loses them.
pub fn key(node: Node, text: &str) -> String {
    let source = text.part(node.byte_range());
    match node.kind() {
        "string" => {
            let content = string_content(node, text);
            let is_plain = !content.is_empty()
                && content.chars().all(|character| is_word_character(character) && character != '#');
            if is_plain { content.to_owned() } else { quote(source) }
        }
        "computed_property_name" => shorten(&on_one_line(source).replace('\'', "\""), 80),
        "nested_identifier" => source.split_whitespace().collect(),
        _ => source.to_owned(),
    }
}

/// `a.b.c` for an expression made of names. Of a chain of calls, the first name and the last part
/// stay, so `app.get(…).post` gives `app.post`.
pub fn dotted(expression: Node, text: &str) -> Option<String> {
    const MOST_STEPS: usize = 64;
    let mut segments = Vec::new();
    let mut node = unwrapped(expression);
    let mut passed_call = false;
    for _ in 0..MOST_STEPS {
        let (inner, segment) = match node.kind() {
            "member_expression" => (node.field("object"), node.field("property").map(|property| key(property, text))),
            "subscript_expression" => (node.field("object"), node.field("index").map(|index| subscript(index, text))),
            "call_expression" | "new_expression" => {
                passed_call |= !segments.is_empty();
                (node.field("function").or_else(|| node.field("constructor")), None)
            }
            "identifier" | "this" | "super" | "import" => {
                segments.push(text.part(node.byte_range()).to_owned());
                break;
            }
            _ => break,
        };
        segments.extend(segment.filter(|_| !passed_call));
        node = unwrapped(inner?);
    }
    segments.reverse();
    (!segments.is_empty()).then(|| segments.join(".").replace(".[", "["))
}

fn subscript(index: Node, text: &str) -> String {
    match index.kind() {
        "string" => key(index, text),
        _ => format!("[{}]", shorten(&on_one_line(text.part(index.byte_range())), 60)),
    }
}

/// The first argument, if it is a string: a test's title, a route's path.
pub fn title(arguments: Node, text: &str) -> Option<String> {
    let first = arguments.named_children(&mut arguments.walk()).find(|argument| !argument.is_comment())?;
    matches!(first.kind(), "string" | "template_string").then(|| quote(text.part(first.byte_range())))
}
