//! Keywords that stand before a declaration, in the order that the language demands.

use edit::block::semicolons;
use edit::declaration::{declaring_node, note_untouched_overloads, on_each_signature};
use edit::{Action, Change, FUNCTIONS, Head, Replacement, SymbolAction, Target};
use symbols::Document;
use symbols::Kind::{self, Class, Enum, Function, Interface, Method, Namespace, Parameter, Property, Type, Variable};
use syntax::{Node, NodeExt, is_word_character};
use text::{ErrorCode, Result, Span, Text};

use super::declaration::{
    DECLARE, declaring_statement, demand_types, has_keyword, is_class_member, is_field, is_method, is_typed_parameter,
    keywords, name_end, name_node, parenthesized,
};
use super::variables;
use crate::javascript::style::Style;

const fn flag(name: &'static str, takes: &'static [Kind], run: fn(&Target) -> Result<Change>) -> Action {
    SymbolAction::new(takes, run).on_overload_sets().named(name)
}

pub static ACTIONS: &[Action] = &[
    SymbolAction::new(FUNCTIONS, set_async).named("set_async"),
    SymbolAction::new(FUNCTIONS, set_generator).named("set_generator"),
    flag("set_abstract", &[Class, Method, Property], set_abstract),
    flag("set_static", &[Method, Property], set_static),
    flag("set_readonly", &[Property, Parameter], set_readonly),
    flag("set_optional", &[Method, Property, Parameter], set_optional),
    flag("set_overrides", &[Method, Property, Parameter], set_overrides),
    flag("set_ambient", &[Function, Class, Interface, Type, Enum, Namespace, Variable, Property], set_ambient),
    flag("set_const_enum", &[Enum], |target| set_flag(target, "const")),
    flag("set_scope", &[Method, Property, Parameter], set_scope),
];

const ORDER: &str = "declare public protected private static abstract override readonly accessor async const";

fn already(keyword: &str, on: bool) -> Change {
    Change::nothing(format!("it is {}{keyword} already", if on { "" } else { "not " }))
}

/// The `;` that a member needs if it comes to begin with `code` at `offset`, or else nothing.
fn guard_for(document: &Document, member: Node, offset: usize, code: &str) -> &'static str {
    let class = member.parent().filter(|parent| parent.kind() == "class_body" && offset == member.start_byte());
    class.map_or("", |class| semicolons::guard_for(document, class, offset, code))
}

/// Removes a keyword of `node` with the space after it.
fn delete(document: &Document, node: Node, keyword: Span) -> Change {
    let next = document.text.skip_space(keyword.end);
    let guard = guard_for(document, node, keyword.start, document.text.after(next));
    let was_guarded = document.part(&keyword) == "*"
        && document.text.before(keyword.start).ends_with(';')
        && document.text.begins_line(keyword.start - 1)
        && document.text.after(next).starts_with(is_word_character);
    Replacement::new(keyword.start - usize::from(was_guarded)..next, guard).into()
}

/// Turns one modifier of `node` on or off.
fn set_modifier(document: &Document, node: Node, keyword: &str, on: bool) -> Change {
    let rank = |word: &str| ORDER.split(' ').position(|known| known == word);
    let (words, rest) = keywords(document, node);
    match (words.iter().find(|word| document.part(word) == keyword), on) {
        (Some(word), false) => delete(document, node, word.clone()),
        (None, true) => {
            let next =
                words.iter().find(|word| rank(document.part(word)).is_none_or(|other| Some(other) > rank(keyword)));
            Replacement::insert(next.map_or(rest, |word| word.start), format!("{keyword} ")).into()
        }
        _ => already(keyword, on),
    }
}

/// Edits the declaring node of each signature, since overloads must agree in their modifiers.
fn on_each(target: &Target, edit: &dyn Fn(Node) -> Result<Change>) -> Result<Change> {
    on_each_signature(target, |symbol| {
        let change = edit(declaring_node(target.document, symbol)?)?;
        let what = if change.replacements.is_empty() { "unchanged" } else { "changed" };
        Ok((change, what.to_owned()))
    })
}

fn set_flag(target: &Target, keyword: &str) -> Result<Change> {
    let on = target.operation.flag()?;
    on_each(target, &|node| Ok(set_modifier(target.document, node, keyword, on)))
}

/// Fails unless the target's node `fits`. `takes` names those that do.
fn demand(target: &Target, takes: &str, fits: &dyn Fn(Node) -> bool) -> Result<()> {
    match fits(declaring_node(target.document, target.symbol)?) {
        true => Ok(()),
        false => Err(target.unsupported(&format!("cannot have that modifier. The action takes: {takes}."))),
    }
}

fn is_plain_member(target: &Target, node: Node) -> bool {
    is_class_member(node) && target.symbol.kind != Kind::Constructor
}

fn is_constructor_parameter(target: &Target, node: Node) -> bool {
    let function = target.document.symbols().enclosing(node.start_byte());
    is_typed_parameter(node) && function.is_some_and(|it| it.kind == Kind::Constructor && !it.is_signature)
}

/// A getter and its setter are one property to their users.
fn warn_of_twin(target: &Target, change: Change) -> Change {
    let is_twin =
        |kind: Kind| matches!((target.symbol.kind, kind), (Kind::Getter, Kind::Setter) | (Kind::Setter, Kind::Getter));
    let twin = target.document.symbols().iter().find(|other| is_twin(other.kind) && other.path == target.symbol.path);
    match twin.filter(|_| !change.replacements.is_empty()) {
        Some(twin) => {
            let kind = twin.kind.name();
            change.warning(format!("The {kind} `{}` is unchanged. Use `target` {kind} if it should match.", twin.path))
        }
        None => change,
    }
}

/// The target's function, if it is one that can be async or a generator.
fn ordinary_function<'a>(target: &Target<'a>, what: &str, takes: &str) -> Result<Node<'a>> {
    let function = target.function()?;
    let is_special = matches!(target.symbol.kind, Kind::Constructor | Kind::Getter | Kind::Setter)
        || function.kind() == "class_static_block"
        || (function.kind() == "arrow_function" && !takes.contains("arrow_function"));
    if is_special {
        return Err(target.unsupported(&format!("cannot be {what}. The action takes: {takes}.")));
    }
    Ok(function)
}

fn set_async(target: &Target) -> Result<Change> {
    let (function, on) =
        (ordinary_function(target, "async", "function, arrow_function, method")?, target.operation.flag()?);
    if on && target.symbol.is_signature && !target.symbol.numbered {
        return Err(target.unsupported("is a signature with no body. Give it a Promise type with set_return_type."));
    }
    let change = note_untouched_overloads(target, set_modifier(target.document, function, "async", on));
    let returns = function.field("return_type").map(|annotation| target.document.source(annotation));
    let is_async_type = returns.map(|returns| returns.contains("Promise") || returns.contains("Async"));
    Ok(match is_async_type.filter(|_| !change.replacements.is_empty()) {
        Some(true) if !on => change.noting("its return type is still that of an async function"),
        Some(false) if on => change.noting("its return type is as it was, and must be a Promise"),
        _ => change,
    })
}

fn set_generator(target: &Target) -> Result<Change> {
    let (text, on) = (&*target.document.text, target.operation.flag()?);
    let function = ordinary_function(target, "a generator", "function, method")?;
    if on && target.symbol.is_signature {
        return Err(target.unsupported("is a signature with no body. Give it a Generator type with set_return_type."));
    }
    let change = match (function.child_of_kind("*"), on) {
        (None, true) => {
            let after_keyword = function.child_of_kind("function").map(|keyword| keyword.end_byte());
            let offset = after_keyword.unwrap_or(name_node(function).unwrap_or(function).start_byte());
            Replacement::insert(offset, format!("{}*", guard_for(target.document, function, offset, "*"))).into()
        }
        (Some(star), false) if !text.before(star.start_byte()).ends_with(is_word_character) => {
            delete(target.document, function, star.byte_range())
        }
        (Some(star), false) => {
            let joins_words = text.after(star.end_byte()).starts_with(is_word_character);
            Replacement::new(star.byte_range(), if joins_words { " " } else { "" }).into()
        }
        _ => already("a generator", on),
    };
    Ok(note_untouched_overloads(target, change))
}

fn set_static(target: &Target) -> Result<Change> {
    demand(target, "a class's method, getter, setter or property", &|node| is_plain_member(target, node))?;
    Ok(warn_of_twin(target, set_flag(target, "static")?))
}

fn set_readonly(target: &Target) -> Result<Change> {
    demand_types(target)?;
    let takes = "a property of a class, interface or type, or a constructor's parameter";
    demand(target, takes, &|node| is_field(node) || is_constructor_parameter(target, node))?;
    set_flag(target, "readonly")
}

fn set_overrides(target: &Target) -> Result<Change> {
    demand_types(target)?;
    let takes = "a class's method, getter, setter or property, or a constructor's parameter";
    demand(target, takes, &|node| is_plain_member(target, node) || is_constructor_parameter(target, node))?;
    Ok(warn_of_twin(target, set_flag(target, "override")?))
}

fn set_abstract(target: &Target) -> Result<Change> {
    let (document, on) = (target.document, target.operation.flag()?);
    demand_types(target)?;
    demand(target, "a class declaration, or its method, getter, setter or property", &|node| {
        is_plain_member(target, node) || node.kind().ends_with("class_declaration")
    })?;
    let change = on_each(target, &|node| {
        let change = set_modifier(document, node, "abstract", on);
        let code = node.field("body").filter(|_| is_method(node)).or_else(|| node.field("value"));
        let end = document.span(node).end;
        match code.map(|code| document.span(code)) {
            _ if change.replacements.is_empty() => Ok(change),
            Some(body) if on && is_method(node) && document.text.skip_space(body.start + 1) + 1 == body.end => {
                let has_semicolon = document.text.after(end).starts_with(';');
                let semicolon = if has_semicolon { "" } else { Style::of(document).semicolon };
                Ok(change.and(Replacement::new(document.text.skip_space_back(body.start)..end, semicolon)))
            }
            Some(_) if on => ErrorCode::SyntaxError.fail(format!(
                "An abstract member has no body or initializer, and `{}` has one. Take it away first, with an empty set_body or with remove_initializer.",
                target.symbol.address()
            )),
            None if !on && is_method(node) && target.found.overloads.is_empty() && !is_ambient(document, node) => {
                let semicolon = end..end + usize::from(document.text.after(end).starts_with(';'));
                Ok(change.and(Replacement::new(semicolon, " {}")).noting("it has an empty body now"))
            }
            _ => Ok(change),
        }
    })?;
    Ok(warn_of_twin(target, change))
}

fn is_ambient(document: &Document, node: Node) -> bool {
    workspace::paths::is_declaration_file(&document.path)
        || node.ancestors().any(|node| node.kind() == "ambient_declaration")
}

fn set_optional(target: &Target) -> Result<Change> {
    let (document, on) = (target.document, target.operation.flag()?);
    demand_types(target)?;
    demand(target, "a parameter, or a property or method of a class, interface or type", &|node| {
        let is_in_object = node.parent().is_some_and(|parent| parent.kind() == "object");
        let is_rest = name_node(node).is_some_and(|name| name.kind() == "rest_pattern");
        (target.symbol.kind == Parameter && !is_rest)
            || is_field(node)
            || (target.symbol.kind == Method && !is_in_object)
    })?;
    on_each(target, &|node| match (node.child_of_kind("?"), node.child_of_kind("!"), on) {
        (_, _, true) if target.symbol.kind == Parameter && node.field("value").is_some() => {
            Ok(Change::nothing("its default value makes it optional already"))
        }
        (None, _, false) if target.symbol.kind == Parameter && node.field("value").is_some() => {
            Err(target.unsupported("is optional by its default value. Use remove_initializer."))
        }
        (Some(mark), _, false) => Ok(Replacement::delete(mark.byte_range()).into()),
        (None, Some(mark), true) => {
            Ok(Change::from(Replacement::new(mark.byte_range(), "?")).noting("`?` replaces `!`"))
        }
        (None, None, true) => Ok(parenthesized(document, node, Replacement::insert(name_end(document, node), "?"))),
        _ => Ok(already("optional", on)),
    })
}

fn set_scope(target: &Target) -> Result<Change> {
    let document = target.document;
    demand_types(target)?;
    let takes = "a class's method, constructor, getter, setter or property, or a constructor's parameter";
    demand(target, takes, &|node| is_class_member(node) || is_constructor_parameter(target, node))?;
    let scope = target.operation.value("public, protected or private")?.to_ascii_lowercase();
    if !matches!(scope.as_str(), "public" | "protected" | "private" | "none") {
        return ErrorCode::InvalidInput
            .fail(format!("`{scope}` is no scope. Give public, protected or private, or none to remove the keyword."));
    }
    let change = on_each(target, &|node| {
        let is_scope = |word: &Span| matches!(document.part(word), "public" | "protected" | "private");
        Ok(match (keywords(document, node).0.into_iter().find(is_scope), scope.as_str()) {
            (None, "none") => Change::nothing("it has no scope keyword"),
            (Some(old), "none") => delete(document, node, old),
            (Some(old), _) if document.part(&old) == scope => already(&scope, true),
            (Some(old), _) => Replacement::new(old, &scope).into(),
            (None, _) => set_modifier(document, node, &scope, true),
        })
    })?;
    Ok(warn_of_twin(target, change))
}

fn set_ambient(target: &Target) -> Result<Change> {
    let (document, on) = (target.document, target.operation.flag()?);
    demand_types(target)?;
    let own = declaring_node(document, target.symbol)?;
    if is_class_member(own) && is_field(own) && !has_keyword(document, own, "accessor") {
        return set_flag(target, "declare");
    }
    on_each_signature(target, |symbol| {
        let statement = declaring_statement(document, symbol).ok_or_else(|| {
            target.unsupported("cannot have `declare`. The action takes: a declaration, or a class's property.")
        })?;
        let old = Head::of(document, &statement.byte_range()).keyword(DECLARE);
        if old.is_empty() != on {
            return Ok((already("ambient", on), "unchanged".to_owned()));
        }
        let keyword = Replacement::new(old, if on { "declare " } else { "" });
        Ok((variables::change_head(target, keyword)?, "changed".to_owned()))
    })
}
