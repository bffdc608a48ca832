//! What tree-sitter's grammar allows in statements, and Python does not.

use text::Text;
use tree_sitter::Node;

use super::{Fault, Site, has_comma};
use crate::NodeExt;
use crate::python::nodes::{self, is_block};

const FUTURE_FEATURES: &str = "nested_scopes generators division absolute_import with_statement print_function \
                               unicode_literals barry_as_FLUFL generator_stop annotations";

pub fn fault(site: Site) -> Fault {
    let (node, text) = (site.node, site.text);
    let ends_in_comma = || node.parts().last().is_some_and(|last| last.kind() == ",");
    match site.kind {
        "print_statement" | "exec_statement" => Some("this is Python 2: `print` and `exec` need parentheses"),
        "assignment" | "augmented_assignment" => assignment(site),
        "for_statement" | "for_in_clause" => target(node.field("left")?),
        "as_pattern_target" if site.around.iter().rev().take(3).any(|it| it.kind() == "except_clause") => {
            (node.named_child(0)?.kind() != "identifier").then_some("`except … as` takes a plain name")
        }
        "as_pattern_target" => target(node.named_child(0)?),
        "delete_statement" => {
            let deleted = *node.items().first()?;
            let is_starred = deleted.kind() == "list_splat" || deleted.child_of_kind("list_splat").is_some();
            (is_starred || target(deleted).is_some()).then_some("this cannot be deleted")
        }
        "raise_statement" => match node.parts().get(1)?.kind() {
            "expression_list" | "from" => Some("`raise` takes one exception"),
            _ => None,
        },
        "assert_statement" if node.items().len() > 2 => Some("`assert` takes a condition and one message"),
        "with_clause" | "import_statement" | "import_from_statement" | "future_import_statement" if ends_in_comma() => {
            Some("a trailing comma needs parentheses here")
        }
        "import_from_statement" => {
            let is_dotted = |name: &Node| name.field("name").unwrap_or(*name).named_child_count() > 1;
            node.items().iter().skip(1).any(is_dotted).then_some("`from … import` takes plain names")
        }
        "future_import_statement" => future_import(site),
        "try_statement" => handlers(node, text),
        "type_alias_statement" => {
            let name = node.field("left")?.named_child(0)?;
            (!matches!(name.kind(), "identifier" | "generic_type")).then_some("an alias needs a plain name")
        }
        "case_clause" if node.field("guard").is_none() && !has_comma(node) => {
            let pattern = node.named_child(0)?.text(text);
            let takes_all = crate::python::lexer::is_name(pattern);
            let is_last = site.around.last()?.items().last() == Some(&node);
            (takes_all && !is_last).then_some("this case matches everything, so it must be the last")
        }
        "class_pattern" => {
            let is_keyword = |pattern: &Node| {
                pattern.text(text).split(['(', '[', '{', '"', '\'']).next().is_some_and(|head| head.contains('='))
            };
            let patterns = node.items();
            (!patterns.iter().skip_while(|it| !is_keyword(it)).all(is_keyword))
                .then_some("a positional pattern follows a keyword pattern")
        }
        "keyword_pattern" if !site.around.iter().rev().take(4).any(|it| it.kind() == "class_pattern") => {
            Some("a keyword pattern outside a class pattern")
        }
        "parameters" | "lambda_parameters" => parameters(node, text),
        _ => None,
    }
}

fn is_single_target(mut node: Node) -> bool {
    while let ("tuple_pattern", false, [only]) = (node.kind(), has_comma(node), node.items().as_slice()) {
        node = *only;
    }
    matches!(node.kind(), "identifier" | "attribute" | "subscript")
}

fn is_starred(mut node: Node) -> bool {
    while let Some(first) = node.child(0).filter(|_| matches!(node.kind(), "attribute" | "subscript" | "call")) {
        node = first;
    }
    matches!(node.kind(), "list_splat" | "list_splat_pattern")
}

fn target(pattern: Node) -> Fault {
    if is_starred(pattern) {
        return Some("a starred target must be in a list or tuple");
    }
    let mut pending = vec![pattern];
    while let Some(node) = pending.pop() {
        if nodes::is_target_group(node) {
            let items = node.items();
            let room = usize::from(has_comma(node) || node.kind().starts_with("list"));
            if items.iter().filter(|item| is_starred(**item)).count() > room {
                return Some("too many starred targets");
            }
            pending.extend(items);
        } else if !matches!(node.kind(), "identifier" | "attribute" | "subscript") {
            return Some("this cannot be assigned to");
        }
    }
    None
}

fn assignment(site: Site) -> Fault {
    let (left, right) = (site.node.field("left")?, site.node.field("right"));
    let is_plain = |node: Node| node.kind() == "assignment" && node.field("type").is_none();
    if right.is_some_and(|right| right.kind().ends_with("assignment") && !(is_plain(right) && is_plain(site.node))) {
        return Some("only plain assignments can be chained");
    }
    if !is_plain(site.node) && !is_single_target(left) {
        return Some("an annotated or augmented assignment takes a single target");
    }
    target(left).or((left.text(site.text) == "__debug__").then_some("this cannot be assigned to"))
}

fn future_import(site: Site) -> Fault {
    let parent = *site.around.last().filter(|parent| is_block(**parent))?;
    let statements = parent.items();
    let mut before = statements.iter().take_while(|statement| **statement != site.node).enumerate();
    let may_precede = |(index, statement): (usize, &Node)| {
        statement.kind() == site.kind || (index == 0 && nodes::is_docstring(*statement, site.text))
    };
    if parent.kind() != "module" || !before.all(may_precede) {
        return Some("`from __future__` imports must come first in the file");
    }
    let is_known = |name: &Node| {
        FUTURE_FEATURES.split(' ').any(|known| known == name.field("name").unwrap_or(*name).text(site.text))
    };
    (!site.node.items().iter().all(is_known)).then_some("there is no such `__future__` feature")
}

fn handlers(statement: Node, text: &str) -> Fault {
    let clauses: Vec<Node> = statement.items().into_iter().filter(|it| it.kind() == "except_clause").collect();
    let is_group = |clause: &Node| nodes::token(*clause, "*").is_some();
    clauses.iter().enumerate().find_map(|(index, clause)| {
        let mut caught = clause.items();
        caught.pop();
        match caught.as_slice() {
            _ if Some(is_group(clause)) != clauses.first().map(is_group) => {
                Some("`except` and `except*` cannot be mixed")
            }
            [] if is_group(clause) => Some("`except*` needs an exception type"),
            [] if index + 1 < clauses.len() => Some("a bare `except:` must be the last"),
            // Python 3.14 reads `except A, B:` as two types, but a small name there is Python 2's `as`.
            [_, .., last] if has_comma(*clause) => {
                let is_variable =
                    last.kind() == "identifier" && text.after(last.start_byte()).starts_with(char::is_lowercase);
                (is_variable || caught.iter().any(|it| it.kind() == "as_pattern"))
                    .then_some("several exception types need parentheses")
            }
            _ => None,
        }
    })
}

fn parameters(list: Node, text: &str) -> Fault {
    let all = list.items();
    let (mut names, mut has_default, mut has_slash, mut has_star) =
        (rustc_hash::FxHashSet::default(), false, false, false);
    for (index, &parameter) in all.iter().enumerate() {
        let next = all.get(index + 1).map(|next| nodes::parameter_head(*next).kind());
        let kind = nodes::parameter_head(parameter).kind();
        match kind {
            "positional_separator" if index == 0 || has_slash || has_star => {
                return Some("`/` must follow a parameter, once, and come before `*`");
            }
            "positional_separator" => has_slash = true,
            "keyword_separator" | "list_splat_pattern" if has_star => return Some("`*` may appear only once"),
            "keyword_separator" if next != Some("identifier") => {
                return Some("a named parameter must follow a bare `*`");
            }
            "keyword_separator" | "list_splat_pattern" => has_star = true,
            "dictionary_splat_pattern" if next.is_some() => return Some("no parameter may follow `**`"),
            "dictionary_splat_pattern" => {}
            _ if parameter.field("value").is_some() => has_default = true,
            _ if has_default && !has_star => return Some("a parameter without a default follows one with a default"),
            _ => {}
        }
        match nodes::parameter_name(parameter) {
            Some(name) if !names.insert(name.text(text)) => return Some("duplicate parameter"),
            None if !kind.ends_with("separator") => return Some("a parameter must be a plain name"),
            _ => {}
        }
        if list.kind() == "lambda_parameters" && parameter.field("type").is_some() {
            return Some("a lambda's parameters cannot be annotated");
        }
    }
    None
}
