//! The members that are composed from parts: the constructor and `@property` accessors.

use edit::actions::members::{Lookup, Owner, add};
use edit::block::{self, Code};

use edit::run::run_on_found;
use edit::{ANY, Action, Batch, Change, Head, Operation, Snippet, SymbolAction, Target, first_word, given};
use symbols::{Document, Found, Kind, Symbol};
use syntax::python::is_name;
use text::{ErrorCode, Result, Text, last_name};

const CLASSES: &[Kind] = &[Kind::Class];

pub static ACTIONS: &[Action] = &[
    Action::batch("add_getter", |batch, it| add_accessor(batch, it, add_getter)),
    Action::batch("add_setter", |batch, it| add_accessor(batch, it, add_setter)),
    Action::batch("add_constructor", add_constructor),
];

fn add_accessor(batch: &mut Batch, operation: &Operation, run: fn(&Target) -> Result<Change>) -> Result<()> {
    let (class, member) = Lookup::new(batch, operation)?.owner(&|_| false)?;
    let operation = operation.with_value(given(&operation.value).or(member).unwrap_or_default());
    run_on_found(batch, &operation, &SymbolAction::new(CLASSES, run), &class)
}

/// A method made of its header and the statements of `body`.
fn method(document: &Document, header: &str, body: &str) -> Result<String> {
    let (body, unit) = (Code::statements(document.language, body)?.into_body(), document.unit());
    let filler = if body.has_statements() { String::new() } else { format!("\n{unit}pass") };
    let body = if body.text.is_empty() { String::new() } else { format!("\n{unit}{}", body.at(unit, unit)) };
    Ok(format!("{header}{body}{filler}"))
}

/// `newCode` if it is a whole `def`, with the name that it defines.
fn declaration(document: &Document, operation: &Operation) -> Result<Option<(String, String)>> {
    let code = block::fit(document, given(&operation.new_code).unwrap_or_default(), "")?;
    let is_definition = Code::fragment(document.language, &code).begins_with_definition();
    let name = Snippet::framed(&document.path, "$", &code)?.declared().first().map(|first| first.path.to_string());
    let declared = name.filter(|_| is_definition).map(|name| (code, name));
    declared.map(|declared| operation.demand_value_in_code().map(|()| declared)).transpose()
}

fn decorated(document: &Document, code: &str, decorator: &str) -> String {
    let old = Head::read(document.language, code).decorators;
    match code.part(old.clone()).lines().any(|line| line.trim_end().ends_with(last_name(decorator))) {
        true => code.to_owned(),
        false => format!("{}@{decorator}\n{}", code.before(old.start), code.after(old.start)),
    }
}

fn accessor_name<'a>(target: &Target<'a>) -> Result<&'a str> {
    let name = target.operation.value("the property's name, unless `newCode` is the whole `def`")?;
    match is_name(name) {
        true => Ok(name),
        false => ErrorCode::InvalidInput.fail(format!("`{name}` is no Python name. Give the property's name alone.")),
    }
}

fn add_getter(target: &Target) -> Result<Change> {
    let (document, operation) = (target.document, target.operation);
    let code = match declaration(document, operation)? {
        Some((code, _)) => code,
        None => {
            let name = accessor_name(target)?;
            let usual = format!("return self._{name}");
            method(document, &format!("def {name}(self):"), given(&operation.new_code).unwrap_or(&usual))?
        }
    };
    add(target, &decorated(document, &code, "property"))
}

fn add_setter(target: &Target) -> Result<Change> {
    let (document, operation, owner) = (target.document, target.operation, Owner::of(target)?);
    let (code, name) = match declaration(document, operation)? {
        Some(declared) => declared,
        None => {
            let (name, parameter) = (accessor_name(target)?, given(&operation.new_code).unwrap_or("value").trim());
            let body = format!("self._{name} = {}", first_word(parameter));
            (method(document, &format!("def {name}(self, {parameter}):"), &body)?, name.to_owned())
        }
    };
    let accessor = |kind: Kind| owner.named(&name).into_iter().find(|member| member.kind == kind);
    if accessor(Kind::Setter).is_some() {
        let class = target.symbol.address();
        return ErrorCode::Conflict
            .fail(format!("`{class}.{name}` has a setter already. Use replace with `target` setter."));
    }
    let why = format!("has no getter `{name}`, and in Python a setter needs one. Use add_getter first.");
    let getter =
        accessor(Kind::Getter).and_then(|it| Some((it, it.node.parent()?))).ok_or_else(|| target.unsupported(&why))?;
    let code = decorated(document, &code, &format!("{name}.setter"));
    block::insert_beside(document, getter.1, &getter.0.span, edit::primitives::lines::Side::After, &code)
}

fn add_constructor(batch: &mut Batch, operation: &Operation) -> Result<()> {
    fn whole(document: &Document, operation: &Operation) -> Result<Option<String>> {
        Ok(declaration(document, operation)?.filter(|(_, name)| name == "__init__").map(|(code, _)| code))
    }
    fn add_new(target: &Target) -> Result<Change> {
        let header = match given(&target.operation.value).map(str::trim) {
            Some(parameters) if first_word(parameters) == "self" => format!("def __init__({parameters}):"),
            Some(parameters) => format!("def __init__(self, {parameters}):"),
            None => "def __init__(self):".to_owned(),
        };
        let composed = || method(target.document, &header, given(&target.operation.new_code).unwrap_or_default());
        add(target, &whole(target.document, target.operation)?.map_or_else(composed, Ok)?)
    }
    let lookup = Lookup::new(batch, operation)?;
    let (document, (class, _)) = (&*lookup.document, lookup.owner(&|_| false)?);
    let is_constructor = |member: &&Symbol| member.kind == Kind::Constructor;
    let Some(symbol) = document.symbols().children(&class.symbol).filter(is_constructor).last().cloned() else {
        return run_on_found(batch, operation, &SymbolAction::new(CLASSES, add_new), &class);
    };
    let action = match given(&operation.new_code) {
        Some(_) if whole(document, operation)?.is_some() => super::replace::REPLACE,
        _ if given(&operation.value).is_some() => {
            return ErrorCode::InvalidInput.fail(
                "The class has an `__init__` already. Give the whole new one in `newCode`, or use add_parameter.",
            );
        }
        None => SymbolAction::new(ANY, |_| Ok(Change::nothing("it has a constructor already"))),
        Some(_) => edit::actions::body::SET_BODY,
    };
    run_on_found(batch, operation, &action, &Found { symbol, overloads: Vec::new() })
}
