//! The habits of a file, which text that the tool composes follows.

use symbols::Document;
use text::Text;

pub struct Style {
    pub quote: char,
    /// `";"` or `""`.
    pub semicolon: &'static str,
    /// The space inside the braces of an import: `" "` or `""`.
    pub brace_pad: &'static str,
}

#[derive(Default)]
struct Votes(i32);

impl Votes {
    fn cast(&mut self, yes: bool, weight: i32) {
        self.0 += if yes { weight } else { -weight };
    }
}

impl Style {
    pub fn of(document: &Document) -> Self {
        const ENOUGH_NODES: usize = 4000;
        let text = &*document.text;
        let (mut double, mut semicolons, mut padded): (Votes, Votes, Votes) = Default::default();
        let mut visited = 0;
        syntax::walk(document.root(), |node, depth| {
            visited += 1;
            let source = text.part(node.byte_range());
            match node.kind() {
                // JSX attributes have quotes of their own.
                "jsx_attribute" => return false,
                // A module specifier is the best guide to the next one.
                "string" => double.cast(source.starts_with('"'), if depth == 2 { 10 } else { 1 }),
                "import_statement"
                | "expression_statement"
                | "return_statement"
                | "lexical_declaration"
                | "variable_declaration"
                | "type_alias_declaration"
                    if !source.starts_with("namespace ")
                        && text.ends_line(document.with_comments(&document.span(node)).end) =>
                {
                    semicolons.cast(document.source(node).ends_with(';'), 1);
                }
                "export_statement" if node.child_by_field_name("declaration").is_none() && !source.ends_with('}') => {
                    semicolons.cast(document.source(node).ends_with(';'), 1);
                }
                "named_imports" | "export_clause" | "object_pattern" if !source.is_multiline() && source != "{}" => {
                    padded.cast(source.starts_with("{ "), 1);
                }
                _ => {}
            }
            visited < ENOUGH_NODES
        });
        Self {
            quote: if double.0 >= 0 { '"' } else { '\'' },
            semicolon: if semicolons.0 >= 0 { ";" } else { "" },
            brace_pad: if padded.0 >= 0 { " " } else { "" },
        }
    }

    /// A string literal with this content.
    pub fn string(&self, content: &str) -> String {
        let quote = self.quote;
        let escaped = content.replace('\\', "\\\\").replace(quote, &format!("\\{quote}"));
        format!("{quote}{}{quote}", escaped.replace('\n', "\\n").replace('\r', "\\r"))
    }
}
