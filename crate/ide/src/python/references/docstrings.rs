//! The entries for parameters and attributes in a docstring: Sphinx's fields, and Google's and NumPy's sections.

use symbols::scopes::ScopeId;
use syntax::NodeExt;
use syntax::python::nodes;
use text::{Span, Text};

use super::PythonFinder;

#[derive(Clone, Copy)]
pub struct Entries {
    fields: &'static [&'static str],
    sections: &'static [&'static str],
}

pub const PARAMETERS: Entries = Entries {
    fields: &["param", "parameter", "arg", "argument", "keyword", "key", "type"],
    sections: &["Args", "Arguments", "Parameters", "Params", "Keyword Args", "Keyword Arguments", "Other Parameters"],
};
pub const ATTRIBUTES: Entries = Entries { fields: &["ivar", "cvar", "var", "vartype"], sections: &["Attributes"] };

/// Where the name is in `:param int name: …`.
fn field_name(line: &str, entries: Entries) -> Option<Span> {
    let (head, _) = line.strip_prefix([':', '@'])?.split_once(':')?;
    let ((field, _), (_, name)) = (head.split_once(' ')?, head.rsplit_once(' ')?);
    entries.fields.contains(&field).then(|| 1 + head.len() - name.len()..1 + head.len())
}

impl PythonFinder<'_> {
    pub(super) fn documented(&self, scope: ScopeId, word: &str, entries: Entries) -> Vec<Span> {
        let first = self.scopes.node(scope).and_then(|node| node.field("body")?.items().first().copied());
        let docstring = first.filter(|&statement| nodes::is_docstring(statement, &self.document.text));
        let Some(content) = docstring.and_then(|it| self.content(self.strings_in(it).next()?)) else {
            return Vec::new();
        };
        let (mut found, mut end) = (Vec::new(), content.start);
        // Whether the section is one of the entries', and how deep its first entry is.
        let (mut in_section, mut depth) = (false, None);
        let mut lines = self.document.part(&content).split_inclusive('\n').peekable();
        while let Some(whole) = lines.next() {
            let (line, indent) = (whole.trim(), whole.indent_at(0).len());
            let start = end + indent;
            end += whole.len();
            let is_underlined = lines.peek().is_some_and(|next| next.trim().starts_with("---"));
            if let Some(name) = field_name(line, entries) {
                found.extend(self.words_in(&(start + name.start..start + name.end), word));
            } else if is_underlined || line.ends_with(':') && depth.is_none_or(|depth| indent < depth) {
                (in_section, depth) = (entries.sections.contains(&line.trim_end_matches(':')), None);
            } else if in_section
                && !line.is_empty()
                && !line.starts_with("---")
                && *depth.get_or_insert(indent) == indent
            {
                let names = line.split([':', '(']).next().unwrap_or_default();
                if names.split(',').all(|name| !name.trim().contains(' ')) {
                    found.extend(self.words_in(&(start..start + names.len()), word));
                }
            }
        }
        found
    }
}
