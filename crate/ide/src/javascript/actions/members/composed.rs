//! Members that the tool composes from parts: constructors, accessors and enum values.

use edit::actions::members::{Owner, add};
use edit::declaration::lacks;
use edit::{Change, Fragments, Head, Target, given, malformed};
use symbols::Document;
use syntax::{NodeExt, is_balanced, is_word_character};
use text::{ErrorCode, Result, Text};

use super::list::is_type;
use crate::javascript::actions::snippet::{Js, dialect};
use crate::javascript::actions::{heritage, values};
use crate::javascript::style::Style;

/// The words of a member's code, from the first that is no decorator or modifier.
fn unmodified<'a>(document: &Document, code: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
    let is_modifier =
        |word: &&str| matches!(*word, "public" | "protected" | "private" | "static" | "abstract" | "override");
    Js.words(code.after(Head::read(document.language, code).end)).into_iter().skip_while(is_modifier)
}

pub fn is_constructor(document: &Document, code: &str) -> bool {
    unmodified(document, code).take(2).eq(["constructor", "("])
}

/// `get name(…`, as opposed to a body that begins with a call of `get`.
fn is_accessor(document: &Document, code: &str, keyword: &str) -> bool {
    let mut words = unmodified(document, code);
    words.next() == Some(keyword)
        && words.next().is_some_and(|name| name.starts_with(|it| is_word_character(it) || "['\"".contains(it)))
}

/// Code for one place of a composed member, which it must not leave.
fn enclosed<'a>(document: &Document, code: &'a str) -> Result<&'a str> {
    match is_balanced(document.language.tokens(code)) {
        true => Ok(code),
        false => Err(malformed(code, "whole: it must close what it opens, and nothing else")),
    }
}

fn with_body(document: &Document, head: &str, body: &str) -> Result<String> {
    let unit = document.unit();
    Ok(match enclosed(document, body)?.trim().is_empty() {
        true => format!("{head} {{}}"),
        false => format!("{head} {{\n{unit}{}\n}}", document.fit(body, unit)),
    })
}

pub fn add_constructor(target: &Target) -> Result<Change> {
    let (document, operation) = (target.document, target.operation);
    let is_derived = heritage::clause(target, "extends")?.node.is_some();
    let call = format!("super(){}", Style::of(document).semicolon);
    let code = match given(&operation.new_code) {
        Some(code) if is_constructor(document, code) => code.to_owned(),
        body => {
            let head =
                format!("constructor({})", enclosed(document, given(&operation.value).unwrap_or_default().trim())?);
            with_body(document, &head, body.unwrap_or(if is_derived { &call } else { "" }))?
        }
    };
    let warning = format!("`{}` has a base, so its constructor must call `super`.", target.symbol.address());
    Ok(add(target, &code)?.warning_if(is_derived && !Js.words(&code).contains(&"super"), warning))
}

pub fn add_accessor(target: &Target, keyword: &str) -> Result<Change> {
    let (document, operation, owner) = (target.document, target.operation, Owner::of(target)?);
    if owner.list()?.kind() == "enum_body" {
        return Err(target.unsupported("is an enum. The action takes: class, interface, type, or an object literal."));
    }
    let (code, is_getter) = (given(&operation.new_code), keyword == "get");
    if let Some(declaration) = code.filter(|code| is_accessor(document, code, keyword)) {
        operation.demand_value_in_code()?;
        return add(target, declaration);
    }
    if code.is_some_and(|code| is_accessor(document, code, if is_getter { "set" } else { "get" })) {
        return ErrorCode::InvalidInput
            .fail("`newCode` is the other kind of accessor. Use add_getter for `get`, add_setter for `set`.");
    }
    let name = operation.value(&format!("the name, unless `newCode` is the whole `{keyword} name(…) {{ … }}`"))?;
    if Js.words(name).len() != 1 && !(name.starts_with('[') && name.ends_with(']')) {
        return Err(malformed(name, "a name"));
    }
    // With no code given, it reads or writes the field of its name, if there is one.
    let field = ["#", "_"].iter().find_map(|mark| owner.named(&format!("{mark}{name}")).first().copied());
    let annotation =
        field.and_then(|field| field.node.field("type")).map_or("", |annotation| document.source(annotation));
    let semicolon = Style::of(document).semicolon;
    let keywords = format!("{}{keyword}", if field.is_some_and(|field| field.is_static) { "static " } else { "" });
    let (head, body) = if is_getter {
        let read = field.map(|field| format!("return this.{}{semicolon}", field.name));
        (
            format!("{keywords} {name}(){}", if code.is_none() { annotation } else { "" }),
            code.map(str::to_owned).or(read),
        )
    } else {
        let fallback = if annotation.is_empty() && dialect(document).has_types() && owner.named(name).is_empty() {
            ": unknown"
        } else {
            annotation
        };
        let parameter = code.map_or(format!("value{fallback}"), |code| code.trim().to_owned());
        let words = Js.words(enclosed(document, &parameter)?);
        let variable = words.first().filter(|word| word.starts_with(is_word_character));
        let write = field.zip(variable).map(|(field, variable)| format!("this.{} = {variable}{semicolon}", field.name));
        (format!("{keywords} {name}({parameter})"), write)
    };
    match body {
        _ if is_type(&owner) && is_getter && code.is_some() => {
            Err(malformed(code.unwrap_or_default(), "a signature, and a type has no bodies"))
        }
        _ if is_type(&owner) => add(target, &head),
        Some(body) => add(target, &with_body(document, &head, &body)?),
        None => Ok(add(target, &with_body(document, &head, "")?)?.noting("its body is empty; fill it with set_body")),
    }
}

pub fn set_value(target: &Target) -> Result<Change> {
    let (document, owner) = (target.document, Owner::of(target)?);
    let argument = target.operation.value("`Member=x`")?;
    let equals = Js.code_tokens(argument).find(|token| token.text(argument) == "=").map_or(0..0, |token| token.span);
    let (name, value) = (argument.before(equals.start).trim(), Js.without_separator(argument.after(equals.end).trim()));
    let missing = || lacks(&target.symbol.address(), &format!("member `{name}`"), owner.names());
    let member = *owner.named(name).first().ok_or_else(missing)?;
    if value.is_empty() {
        return ErrorCode::InvalidInput
            .fail("`value` has nothing after its `=`. To take a value away, use remove_initializer.");
    }
    // `in-progress` and `Not found` are words too, but `High - Low` of two members is a sum.
    let is_member = |word: &str| !owner.named(word).is_empty();
    let is_words = value.starts_with(|first: char| is_word_character(first) && !first.is_ascii_digit())
        && value.chars().all(|character| is_word_character(character) || matches!(character, ' ' | '-'))
        && !value.contains(" - ")
        && !(value.contains('-') && Js.words(&value).into_iter().any(is_member));
    let note = "the word is quoted; to refer to that member, use set_initializer";
    let code = if is_words { Style::of(document).string(&value) } else { value.clone() };
    Ok(values::assign(document, member.node, &code).noting_if(is_words && is_member(&value) && value != name, note))
}
