//! Python.

use symbols::Kind;
use syntax::NodeExt;
use syntax::python::nodes;
use syntax::token::{Token, TokenKind};
use text::Text;
use tree_sitter::Node;
use workspace::Resolver;

use super::{Course, Region, Role, Rules, stepped};

pub struct Python;

/// The dotted names in the rest of an import statement, without their aliases.
fn listed_names(text: &str, keyword: &Token, rest: &[Token]) -> Vec<String> {
    let mut names = vec![String::new()];
    let (mut end, mut is_alias) = (keyword.span.end, false);
    for token in rest {
        let gap = text.part(end..token.span.start);
        let is_bracketed = token.depth > keyword.depth || token.kind == TokenKind::Close;
        let word = token.text(text);
        if word == ";"
            || word == "import"
            || gap.is_multiline() && !is_bracketed && !text.before(end + gap.len()).trim_end().ends_with('\\')
        {
            break;
        }
        end = token.span.end;
        is_alias = word == "as" || is_alias && word != ",";
        if word == "," {
            names.push(String::new());
        } else if let Some(name) = names.last_mut().filter(|_| !is_alias) {
            name.push_str(if token.kind == TokenKind::Word || word.starts_with('.') { word } else { "" });
        }
    }
    names
}

fn module_file(resolver: &Resolver, folder: &str, module: &str) -> Option<String> {
    let parts = [folder].into_iter().chain(module.split('.')).filter(|part| !part.is_empty());
    let stem = parts.map(|part| format!("{part}/")).collect::<String>();
    let own = [".py", ".pyi", ".PY"].map(|ending| format!("{}{ending}", stem.trim_end_matches('/')));
    let mut candidates =
        [format!("{stem}__init__.py")].into_iter().chain(own.into_iter().filter(|_| !module.is_empty()));
    candidates.find(|path| resolver.sources.text(path).is_some())
}

fn role<'t>(node: Node<'t>, text: &str) -> Option<Role<'t>> {
    let first = || node.items().first().copied();
    Some(match node.kind() {
        "identifier" | "none" | "true" | "false" => Role::Name,
        "attribute" => Role::Member { object: node.field("object")?, property: node.field("attribute")? },
        "call" => Role::Call(node.field("function")?),
        "except_clause" | "except_group_clause" => Role::Handler(caught(node)),
        "raise_statement" => {
            let handler = || node.ancestors().find(|around| around.kind().starts_with("except_"));
            Role::Throw(first().or_else(|| caught(handler()?).pop()))
        }
        "await" => Role::Await(first()),
        "return_statement" => Role::Return(first()),
        "for_statement" | "for_in_clause" => Role::Loop(Course::Each(node.field("right")?)),
        "while_statement" => Role::Loop(Course::While(node.field("condition"))),
        "function_definition" => Role::Function(None),
        "lambda" => Role::Function(node.field("body")),
        "decorator" => Role::Decorator(first()?),
        "assignment" | "augmented_assignment" => Role::Step(stepped(node, text)?),
        "comparison_operator" if node.parts().iter().any(|part| part.kind().starts_with(['<', '>', '=', '!'])) => {
            Role::Comparison
        }
        "if_statement" | "elif_clause" => Role::Branch(node.field("condition")?),
        "break_statement" => Role::Break,
        "conditional_expression" => Role::Compound(node.items().into_iter().step_by(2).collect()),
        "pair" | "subscript" => Role::Compound(vec![node.field("value")?]),
        "as_pattern" => Role::Compound(vec![first()?]),
        "parenthesized_expression"
        | "binary_operator"
        | "boolean_operator"
        | "not_operator"
        | "unary_operator"
        | "comparison_operator"
        | "tuple"
        | "expression_list"
        | "list"
        | "set"
        | "dictionary" => Role::Compound(node.items()),
        "import_statement" | "import_from_statement" | "future_import_statement" => Role::Inert,
        "expression_statement" if first()?.kind() == "string" => Role::Inert,
        _ => return None,
    })
}

fn caught(handler: Node) -> Vec<Node> {
    handler.items().into_iter().filter(|item| item.kind() != "block").take(1).collect()
}

impl Rules for Python {
    fn keyword(&self, kind: Kind) -> &'static str {
        match kind {
            Kind::Class | Kind::Type => kind.name(),
            Kind::Constant | Kind::Variable | Kind::Property => "",
            _ => "def",
        }
    }

    fn is_public(&self, address: &str, _source: &str) -> bool {
        address.starts_with(char::is_uppercase) && address.len() > 1
    }

    /// `from a import b` gives `a b`, since `b` may be a module too.
    fn imports(&self, text: &str, tokens: &[Token]) -> Vec<String> {
        let mut imports = Vec::new();
        let mut package = None;
        for (index, token) in tokens.iter().enumerate() {
            let names = || listed_names(text, token, tokens.get(index + 1..).unwrap_or_default());
            let begins_statement =
                || text.begins_line(token.span.start) || text.before(token.span.start).trim_end().ends_with([';', ':']);
            match token.text(text) {
                "from" if begins_statement() => package = names().into_iter().next(),
                "import" => match package.take() {
                    Some(package) => imports.extend(names().iter().map(|name| format!("{package} {name}"))),
                    None => imports.extend(names()),
                },
                _ => {}
            }
        }
        imports
    }

    fn resolve(&self, resolver: &Resolver, importer: &str, import: &str) -> Option<String> {
        let (written, name) = import.split_once(' ').unwrap_or((import, ""));
        let module = written.trim_start_matches('.');
        let in_folder = |folder: &str| {
            let inner = (!name.is_empty()).then(|| module_file(resolver, folder, &format!("{module}.{name}")));
            inner.flatten().or_else(|| module_file(resolver, folder, module))
        };
        let mut folders = importer.rmatch_indices('/').map(|(slash, _)| importer.before(slash)).chain([""]);
        match (written.len() - module.len()).checked_sub(1) {
            Some(levels) => in_folder(folders.nth(levels)?),
            // A package's own folder is not on the search path, but a script's is.
            None => folders
                .filter(|folder| module_file(resolver, folder, "").is_none() || folder.is_empty())
                .find_map(|folder| {
                    in_folder(folder).or_else(|| in_folder(format!("{folder}/src").trim_start_matches('/')))
                })
                .or_else(|| in_folder_of_root_package(resolver, module, name)),
        }
    }

    fn role<'t>(&self, node: Node<'t>, text: &str) -> Role<'t> {
        match node.kind() {
            "async" => match node.parent().filter(|parent| parent.kind() != "function_definition") {
                Some(statement) => Role::Await(statement.field("right")),
                None => Role::Other,
            },
            _ if node.is_named() => role(node, text).unwrap_or(Role::Other),
            _ => Role::Other,
        }
    }

    fn region(&self, parent: Node, child: Node, _text: &str) -> Option<Region> {
        let is = |field: &str| parent.field(field) == Some(child);
        match parent.kind() {
            "for_statement" if is("body") => Some(Region::Loop),
            "while_statement" if is("body") || is("condition") => Some(Region::Loop),
            "list_comprehension" | "set_comprehension" | "dictionary_comprehension" | "generator_expression" => {
                (child.kind() != "for_in_clause").then_some(Region::Loop)
            }
            "try_statement" if is("body") => Some(Region::Try),
            "except_clause" | "except_group_clause" if child.kind() == "block" => Some(Region::Catch),
            _ => None,
        }
    }

    fn parameter_names<'t>(&self, function: Node<'t>) -> Vec<Node<'t>> {
        nodes::parameters(function).into_iter().filter_map(nodes::parameter_name).collect()
    }

    fn is_endless(&self, iterable: Node, text: &str) -> bool {
        let arguments = iterable.field("arguments").map(NodeExt::items).unwrap_or_default();
        match iterable.field("function").map(|callee| callee.text(text).trim_start_matches("itertools.")) {
            Some("count" | "cycle") => true,
            Some("repeat") => arguments.len() == 1,
            Some("iter") => arguments.len() == 2,
            Some("enumerate") => arguments.first().is_some_and(|&inner| self.is_endless(inner, text)),
            _ => false,
        }
    }
}

/// When the workspace's root is itself a package, its modules name it first.
fn in_folder_of_root_package(resolver: &Resolver, module: &str, name: &str) -> Option<String> {
    module_file(resolver, "", "")?;
    let (_, inner) = module.split_once('.')?;
    module_file(resolver, "", &format!("{inner}.{name}")).or_else(|| module_file(resolver, "", inner))
}
