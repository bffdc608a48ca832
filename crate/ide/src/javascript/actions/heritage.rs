//! What a class or an interface extends and implements.

use edit::declaration::{first_line_of, lacks};
use edit::operation::given;
use edit::primitives::list::List;
use edit::run::run_on_symbol;
use edit::snippet::{Fragments, malformed};
use edit::{Action, Batch, Change, Operation, Replacement, Run, Shape, SymbolAction, Target};
use symbols::{Document, Kind};
use syntax::NodeExt;
use text::error::{ErrorCode, Result};
use text::{Span, Text, on_one_line};
use tree_sitter::Node;

use super::declaration::{body_owner, demand_types};
use super::snippet::{Js, in_typescript};

const HEIRS: &[Kind] = &[Kind::Class, Kind::Interface];
const CLASSES: &[Kind] = &[Kind::Class];

pub const SET_EXTENDS: Action =
    SymbolAction::new(HEIRS, |target| set(target, EXTENDS)).overwriting().named("set_extends");
pub const ADD_EXTENDS: Action = Action {
    name: "add_extends",
    run: Run::Batch(|batch, it| {
        for_each_name(batch, it, EXTENDS, SymbolAction::new(HEIRS, |target| add(target, EXTENDS)))
    }),
};
pub const REMOVE_EXTENDS: Action = Action {
    name: "remove_extends",
    run: Run::Batch(|batch, it| {
        for_each_name(batch, it, EXTENDS, SymbolAction::new(HEIRS, |target| remove(target, EXTENDS)).overwriting())
    }),
};
pub const ADD_IMPLEMENTS: Action = Action {
    name: "add_implements",
    run: Run::Batch(|batch, it| {
        for_each_name(batch, it, IMPLEMENTS, SymbolAction::new(CLASSES, |target| add(target, IMPLEMENTS)))
    }),
};
pub const REMOVE_IMPLEMENTS: Action = Action {
    name: "remove_implements",
    run: Run::Batch(|batch, it| {
        for_each_name(
            batch,
            it,
            IMPLEMENTS,
            SymbolAction::new(CLASSES, |target| remove(target, IMPLEMENTS)).overwriting(),
        )
    }),
};
/// Each makes `value`, which may be empty, the whole clause.
pub const REWRITE_EXTENDS: SymbolAction = SymbolAction::new(HEIRS, |target| rewrite(target, EXTENDS)).overwriting();
pub const REWRITE_IMPLEMENTS: SymbolAction =
    SymbolAction::new(CLASSES, |target| rewrite(target, IMPLEMENTS)).overwriting();

const EXTENDS: &str = "extends";
const IMPLEMENTS: &str = "implements";

fn for_each_name(batch: &mut Batch, operation: &Operation, keyword: &str, action: SymbolAction) -> Result<()> {
    let value = Js.without_keyword(given(&operation.value).unwrap_or_default(), keyword).trim().trim_end_matches(',');
    let snippet = in_typescript("class C implements $\n{}", value)?;
    let names = snippet.items();
    // A class's base may be any expression, which is no list of types.
    if !snippet.is_whole() || names.len() < 2 {
        return run_on_symbol(batch, &operation.with_value(value), &action);
    }
    names.iter().try_for_each(|name| run_on_symbol(batch, &operation.with_value(snippet.source(*name)), &action))
}

/// The `extends …` or `implements …` of the target, or the place for one.
struct Clause<'a> {
    target: &'a Target<'a>,
    keyword: &'a str,
    owner: Node<'a>,
    node: Option<Node<'a>>,
}

pub fn has_base(class: Node) -> bool {
    class
        .child_of_kind("class_heritage")
        .is_some_and(|all| all.child_of_kind("extends_clause").or(all.child_of_kind(EXTENDS)).is_some())
}

impl<'a> Clause<'a> {
    fn of(target: &'a Target<'a>, keyword: &'a str) -> Result<Self> {
        if keyword == IMPLEMENTS {
            demand_types(target)?;
        }
        let owner = body_owner(target)?;
        let heritage = owner.child_of_kind("class_heritage");
        let clauses = heritage.into_iter().chain(heritage.unwrap_or(owner).items());
        let node = clauses.into_iter().find(|clause| clause.child(0).is_some_and(|first| first.kind() == keyword));
        Ok(Self { target, keyword, owner, node })
    }

    fn document(&self) -> &'a Document {
        self.target.document
    }

    /// A class has one base, and that is an expression.
    fn is_single(&self) -> bool {
        self.keyword == EXTENDS && self.target.symbol.kind == Kind::Class
    }

    /// All that follows the keyword.
    fn content(&self) -> Option<Span> {
        Some(self.node?.items().first()?.start_byte()..self.document().span(self.node?).end)
    }

    fn entries(&self) -> Vec<&'a str> {
        let document = self.document();
        match self.is_single() {
            true => self.content().iter().map(|span| document.part(span)).collect(),
            false => self
                .node
                .map(NodeExt::items)
                .unwrap_or_default()
                .into_iter()
                .map(|item| document.source(item))
                .collect(),
        }
    }

    fn write(&self, code: &str) -> Result<Change> {
        let (document, text) = (self.document(), &*self.document().text);
        if Js.code_tokens(code).any(|token| token.depth == 0 && token.text(code) == IMPLEMENTS) {
            return Err(malformed(code, "just a base. Give interfaces to add_implements"));
        }
        if let Some((old, node)) = self.content().zip(self.node) {
            let new = Replacement::new(old.clone(), document.fit(code, text.indent_at(old.start)));
            return Ok(Change::from(new).keeping(document.span(node), Shape::Node));
        }
        let is_later = |part: &Node| {
            part.kind().ends_with("_body") || (self.keyword == EXTENDS && part.kind() == "class_heritage")
        };
        let before = self.owner.parts().into_iter().take_while(|part| !is_later(part)).last();
        let offset = document.span(before.unwrap_or(self.owner)).end;
        let clause = format!("{} {}", self.keyword, document.fit(code, text.indent_at(self.owner.start_byte())));
        Ok(Replacement::insert(offset, clause).between(" ", "").shaped(Shape::Node).into())
    }

    fn delete(&self) -> Change {
        let document = self.document();
        let Some(span) = self.node.map(|node| document.span(node)) else {
            return Change::nothing(format!("it {} nothing", self.keyword));
        };
        let previous_end = document.text.skip_space_back(span.start);
        let follows_comment = document.text.begins_line(span.start)
            && syntax::comment_at(document.root(), previous_end.saturating_sub(1)).is_some();
        let removed =
            if follows_comment { span.start..document.text.skip_space(span.end) } else { previous_end..span.end };
        let change = Change::from(Replacement::delete(removed));
        let uses_super = || first_line_of(document, self.owner, &(0..0), &|node| node.kind() == "super");
        match self.is_single().then(uses_super).flatten() {
            Some(line) => {
                change.warning(format!("`{}` still uses `super`, first at line {line}.", self.target.symbol.address()))
            }
            None => change,
        }
    }
}

fn set(target: &Target, keyword: &str) -> Result<Change> {
    Clause::of(target, keyword)?.write(Js.without_keyword(target.operation.value("the base")?, keyword))
}

fn rewrite(target: &Target, keyword: &str) -> Result<Change> {
    let clause = Clause::of(target, keyword)?;
    given(&target.operation.value).map_or_else(|| Ok(clause.delete()), |code| clause.write(code))
}

fn add(target: &Target, keyword: &str) -> Result<Change> {
    let clause = Clause::of(target, keyword)?;
    let (code, entries) = (target.operation.value("the names, by commas")?, clause.entries());
    match clause.node {
        _ if entries.iter().any(|entry| Js.is_same_code(entry, code)) => {
            Ok(Change::nothing(format!("it {keyword} `{code}` already")))
        }
        None => clause.write(code),
        Some(_) if clause.is_single() => ErrorCode::Conflict.fail(format!(
            "`{}` extends `{}` already, and a class has one base. Use set_extends to change it.",
            target.symbol.address(),
            on_one_line(&entries.concat())
        )),
        Some(node) => {
            let change = List::of(target.document, node).insert(usize::MAX, code, "", false)?;
            Ok(change.keeping(target.document.span(node), Shape::Node))
        }
    }
}

fn remove(target: &Target, keyword: &str) -> Result<Change> {
    let (clause, operation) = (Clause::of(target, keyword)?, target.operation);
    let entries = clause.entries();
    let index = match given(&operation.value) {
        Some(name) => {
            let is_named = |entry: &&str| {
                Js.words(entry)
                    .into_iter()
                    .take_while(|word| !matches!(*word, "<" | "("))
                    .eq(Js.words(name).into_iter())
            };
            let exact = entries.iter().position(|entry| Js.is_same_code(entry, name));
            if exact.is_none() && entries.iter().filter(|entry| is_named(entry)).count() > 1 {
                return ErrorCode::AmbiguousMatch
                    .fail(format!("`{name}` is there more than once. Give it with its type arguments."));
            }
            let known = || entries.iter().map(|entry| on_one_line(entry)).collect();
            exact
                .or_else(|| entries.iter().position(is_named))
                .ok_or_else(|| lacks(&target.symbol.address(), &format!("`{keyword} {name}`"), known()))?
        }
        None if operation.index.is_some() => operation.position(0, entries.len(), false, "names")?,
        None if entries.len() > 1 => {
            let known = entries.join(", ");
            return ErrorCode::InvalidInput
                .fail(format!("{} needs `value` or `index`: which of {known}.", operation.action));
        }
        None => 0,
    };
    match clause.node.filter(|_| entries.len() > 1) {
        Some(node) => List::of(target.document, node).remove(index),
        None => Ok(clause.delete()),
    }
}
