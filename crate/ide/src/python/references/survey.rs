//! What one walk finds besides the scopes: imports, strings and the comments that hold types.

use rustc_hash::FxHashMap;
use symbols::Document;
use syntax::python::Opening;
use syntax::{Node, NodeExt};
use text::{Span, Text, last_name};

use super::PythonFinder;

#[derive(Default)]
pub struct Survey<'a> {
    /// For each imported name, its dotted path.
    imports: FxHashMap<&'a str, String>,
    /// In source order.
    pub strings: Vec<Node<'a>>,
    pub subscripts: Vec<Node<'a>>,
    /// The values of `Name: TypeAlias = …`.
    pub aliases: Vec<Node<'a>>,
    /// What follows each `# type:`.
    pub type_comments: Vec<Span>,
    /// The expression of each `{x=}`.
    pub labelled_fields: Vec<Span>,
}

impl<'a> Survey<'a> {
    pub fn of(document: &'a Document) -> Self {
        let mut survey = Self::default();
        syntax::walk(document.root(), |node, _| {
            match node.kind() {
                "string" => survey.strings.push(node),
                "subscript" => survey.subscripts.push(node),
                "import_statement" | "import_from_statement" => survey.add_imports(document, node),
                "assignment" if node.field("type").is_some_and(|it| last_name(document.source(it)) == "TypeAlias") => {
                    survey.aliases.extend(node.field("right"));
                }
                "interpolation" if node.child_of_kind("=").is_some() => {
                    survey.labelled_fields.extend(node.field("expression").map(|it| it.byte_range()));
                }
                "comment" => {
                    let rest = document.source(node).after(1).trim_start().strip_prefix("type:");
                    let rest = rest.filter(|rest| !rest.trim_start().starts_with("ignore"));
                    let end = node.start_byte() + document.source(node).len();
                    survey.type_comments.extend(rest.map(|rest| end - rest.len()..end));
                }
                _ => {}
            }
            true
        });
        survey
    }

    fn add_imports(&mut self, document: &'a Document, statement: Node<'a>) {
        let module = statement.field("module_name");
        for item in statement.items().into_iter().filter(|item| Some(*item) != module) {
            let (name, alias) = (document.source(item.field("name").unwrap_or(item)), item.field("alias"));
            let name = if alias.is_some() { name } else { name.split('.').next().unwrap_or_default() };
            let path = module.map_or(name.to_owned(), |module| format!("{}.{name}", document.source(module)));
            self.imports.insert(alias.map_or(name, |alias| document.source(alias)), path);
        }
    }
}

impl<'a> PythonFinder<'a> {
    /// The dotted path of what is imported or built in. None for anything that the file defines.
    pub(super) fn origin(&self, node: Node) -> Option<String> {
        let name = self.scopes.name_at(node.start_byte())?;
        let rest = self.document.part(&(name.span.end..node.end_byte()));
        rest.split('.').skip(1).all(syntax::python::is_name).then_some(())?;
        (rest.is_empty() || rest.starts_with('.')).then_some(())?;
        match self.survey.imports.get(name.word) {
            Some(path) => Some(format!("{path}{rest}")),
            None => (!self.scopes.binds(self.scopes.resolve(name), name.word)).then(|| format!("{}{rest}", name.word)),
        }
    }

    /// As `origin`, or else as it is written, as `mocker.patch` is.
    pub(super) fn callee_path(&self, call: Node) -> String {
        let path = |callee: Node| {
            self.origin(callee).or_else(|| {
                let (object, name) = (callee.field("object")?, self.document.source(callee.field("attribute")?));
                let owner = object.field("attribute").or(Some(object).filter(|it| it.kind() == "identifier"));
                Some(format!("{}.{name}", owner.map_or("", |owner| self.document.source(owner))))
            })
        };
        call.field("function").and_then(path).unwrap_or_default()
    }

    pub(super) fn calls(&self) -> impl Iterator<Item = (Node<'a>, usize)> {
        self.scopes.accesses.iter().copied().filter(|(node, _)| node.kind() == "call")
    }

    pub(super) fn keyword_argument<'t>(&self, call: Node<'t>, keyword: &str) -> Option<Node<'t>> {
        let is_it = |item: &Node| item.field("name").is_some_and(|name| self.document.source(name) == keyword);
        call.field("arguments")?.items().into_iter().find(|item| item.kind() == "keyword_argument" && is_it(item))
    }

    /// The argument at this position, or with this keyword.
    pub(super) fn argument<'t>(&self, call: Node<'t>, index: usize, keyword: &str) -> Option<Node<'t>> {
        let placed = call.field("arguments")?.items().get(index).copied().filter(|it| it.kind() != "keyword_argument");
        placed.or_else(|| self.keyword_argument(call, keyword)?.field("value"))
    }

    /// What is between a string's quotes. None for any other node.
    pub(super) fn content(&self, node: Node) -> Option<Span> {
        let opening = Opening::of(self.document.source(node)).filter(|it| node.kind() == "string" && !it.has('b'))?;
        Some(node.start_byte() + opening.width()..node.end_byte().saturating_sub(opening.quote.len()))
    }

    pub(super) fn strings_in(&self, root: Node) -> impl Iterator<Item = Node<'a>> + use<'_, 'a> {
        let (all, end) = (&self.survey.strings, root.end_byte());
        let first = all.partition_point(|string| string.start_byte() < root.start_byte());
        all.iter().copied().skip(first).take_while(move |string| string.start_byte() < end)
    }

    /// Where the word stands whole in the span.
    pub(super) fn words_in(&self, within: &Span, word: &str) -> Vec<Span> {
        let (text, is_word) = (self.document.part(within), syntax::is_word_character);
        let is_whole =
            |&at: &usize| !text.before(at).ends_with(is_word) && !text.after(at + word.len()).starts_with(is_word);
        let starts = text.match_indices(word).map(|(at, _)| at).filter(is_whole);
        starts.map(|at| within.start + at..within.start + at + word.len()).collect()
    }
}
