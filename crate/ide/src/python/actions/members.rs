//! The members of a class: fields, methods, the constructor and `@property` accessors.

use edit::operation::given;
use edit::{Action, Batch, Change, Operation, Run, SymbolAction, Target, run as ast_edit};
use symbols::{Kind, Symbol, address};
use syntax::python::lexer::is_name;
use syntax::python::nodes::CONSTRUCTOR;
use syntax::python::nodes::{self, last_name};
use text::error::{ErrorCode, Result};
use text::{Text, contains};

use super::code::{self, Code};
use super::missing;
use super::placement::{own_statement, remove_statements};
use super::suite::Suite;

const CLASSES: &[Kind] = &[Kind::Class];

macro_rules! on_owner {
    ($name:literal, $action:expr) => {
        Action { name: $name, run: Run::Batch(|batch, operation| run_on_owner(batch, operation, $action)) }
    };
}

const fn adding(run: fn(&Target) -> Result<Change>) -> SymbolAction {
    SymbolAction::new(CLASSES, run)
}

pub const ADD_PROPERTY: Action = on_owner!("add_property", adding(add_member));
pub const ADD_METHOD: Action = on_owner!("add_method", adding(add_member));
pub const ADD_MEMBER: Action = on_owner!("add_member", adding(add_member));
pub const ADD_GETTER: Action = on_owner!("add_getter", adding(add_getter));
pub const ADD_SETTER: Action = on_owner!("add_setter", adding(add_setter));
pub const ADD_CONSTRUCTOR: Action = Action { name: "add_constructor", run: Run::Batch(add_constructor) };
pub const REMOVE_PROPERTY: Action = Action { name: "remove_property", run: Run::Batch(remove_member) };
pub const REMOVE_METHOD: Action = Action { name: "remove_method", run: Run::Batch(remove_member) };
pub const REMOVE_MEMBER: Action = Action { name: "remove_member", run: Run::Batch(remove_member) };

/// The operation with its `name` as the class, and the member if it came as `Owner.member`.
fn split_owner(batch: &mut Batch, operation: &Operation) -> Result<(Operation, Option<String>)> {
    let document = batch.draft(&operation.path)?.document()?;
    let name = operation.name("the class")?;
    let is_class = |name: &str| address::resolve(&document, name, Some(Kind::Class), |_| true).is_ok();
    let (owner, member) = match name.rsplit_once('.') {
        Some((owner, member)) if !is_class(name) && is_class(owner) => (owner, Some(member.to_owned())),
        _ => (name, None),
    };
    let target = is_class(owner).then_some(Kind::Class);
    Ok((Operation { name: Some(owner.to_owned()), target, ..operation.clone() }, member))
}

fn run_on_owner(batch: &mut Batch, operation: &Operation, action: SymbolAction) -> Result<()> {
    let (mut operation, member) = split_owner(batch, operation)?;
    operation.value = given(&operation.value).map(str::to_owned).or(member);
    edit::run::run_on_symbol(batch, &operation, &action)
}

/// The class's own members, and the attributes that its constructor sets.
fn members<'a>(target: &Target<'a>) -> impl Iterator<Item = &'a Symbol> {
    let class = target.symbol;
    let is_own = move |symbol: &&Symbol| {
        let name = symbol.path.strip_prefix(&*class.path).and_then(|rest| rest.strip_prefix('.'));
        name.is_some_and(is_name) && contains(&class.outer, &symbol.outer)
    };
    target.document.symbols().iter().filter(is_own)
}

/// A method goes last, and a field before the first method.
fn add(target: &Target, code: &Code) -> Result<Change> {
    let (suite, lines) = (Suite::of_target(target)?, code.top_lines());
    let may_repeat = |line: &syntax::python::logical::Line| {
        line.word(0) == "@"
            && matches!(last_name(code.text.part(line.span.clone()).after(1)), "setter" | "deleter" | "overload")
    };
    for name in
        lines.iter().filter_map(code::declared_name).filter(|&name| name != "_" && !lines.iter().any(may_repeat))
    {
        let is_twin =
            |old: &&Symbol| last_name(&old.path) == name && old.depth == target.symbol.depth + 1 && !old.is_signature;
        if let Some(old) = members(target).find(is_twin) {
            return ErrorCode::Conflict
                .fail(format!("`{}` exists already. Use replace on it, or choose another name.", old.path));
        }
    }
    let is_constructor = lines.iter().filter_map(code::declared_name).eq([CONSTRUCTOR]);
    let first_method = suite.statements.iter().position(|&it| nodes::definition(it).kind() == "function_definition");
    Ok(match first_method.filter(|_| is_constructor || !code.ends_with_definition()) {
        Some(index) if index > 0 && !is_constructor => suite.insert_below(index - 1, code),
        index => suite.insert(index.unwrap_or(usize::MAX), code),
    })
}

fn add_member(target: &Target) -> Result<Change> {
    let code = Code::statements(target.operation.code("the member, such as `limit: int = 10` or a `def`")?)?;
    if code.has_statements() && !code.top_lines().iter().any(|line| code::declared_name(line).is_some()) {
        return ErrorCode::SyntaxError
            .fail("`newCode` declares no member. Give a `def`, a `class`, `name = value` or `name: type`.");
    }
    add(target, &code)
}

/// A method made of `head`, which is its decorators and header, and the statements of `body`.
fn method(target: &Target, head: &str, body: &str) -> Result<Code> {
    let (body, unit) = (Code::statements(body)?, target.document.unit());
    let filler = if body.has_statements() { String::new() } else { format!("\n{unit}pass") };
    let body = if body.text.is_empty() { String::new() } else { format!("\n{unit}{}", body.at(unit, unit)) };
    Code::statements(&format!("{head}{body}{filler}"))
}

/// `newCode` if it is a whole `def`, with the name that it defines.
fn declaration(target: &Target) -> Result<Option<(Code, String)>> {
    let code = Code::statements(given(&target.operation.new_code).unwrap_or_default())?;
    let name = code.top_lines().iter().find_map(code::declared_name).map(str::to_owned);
    Ok(name.filter(|_| code.begins_with_definition()).map(|name| (code, name)))
}

fn decorated(code: Code, decorator: &str) -> Result<Code> {
    let has_it = |line: &syntax::python::logical::Line| {
        line.word(0) == "@" && code.text.part(line.span.clone()).ends_with(last_name(decorator))
    };
    if code.top_lines().iter().any(has_it) {
        return Ok(code);
    }
    let start = code.lines().first().map_or(0, |line| line.span.start);
    Code::statements(&format!("{}@{decorator}\n{}{}", code.text.before(start), code.base(), code.text.after(start)))
}

fn accessor_name<'a>(target: &Target<'a>) -> Result<&'a str> {
    let name = target.operation.value("the property's name, unless `newCode` is the whole `def`")?;
    if is_name(name) {
        Ok(name)
    } else {
        ErrorCode::InvalidInput.fail(format!("`{name}` is no Python name. Give the property's name alone."))
    }
}

fn add_getter(target: &Target) -> Result<Change> {
    let code = match declaration(target)? {
        Some((code, _)) => code,
        None => {
            let name = accessor_name(target)?;
            let usual = format!("return self._{name}");
            method(target, &format!("def {name}(self):"), given(&target.operation.new_code).unwrap_or(&usual))?
        }
    };
    add(target, &decorated(code, "property")?)
}

fn add_setter(target: &Target) -> Result<Change> {
    let (code, name) = match declaration(target)? {
        Some(declared) => declared,
        None => {
            let (name, parameter) =
                (accessor_name(target)?, given(&target.operation.new_code).unwrap_or("value").trim());
            let body = format!("self._{name} = {}", code::words(parameter).first().unwrap_or(&"value"));
            (method(target, &format!("def {name}(self, {parameter}):"), &body)?, name.to_owned())
        }
    };
    let accessor = |kind: Kind| members(target).find(|member| member.kind == kind && last_name(&member.path) == name);
    if let Some(old) = accessor(Kind::Setter) {
        return ErrorCode::Conflict
            .fail(format!("`{}` has a setter already. Use replace with `target` setter.", old.path));
    }
    let why = format!("has no getter `{name}`, and in Python a setter needs one. Use add_getter first.");
    let getter = accessor(Kind::Getter).ok_or_else(|| target.unsupported(&why))?;
    let (suite, index) = Suite::around(target.document, target.document.node_at(&getter.node)?)?;
    Ok(suite.insert_below(index, &decorated(code, &format!("{name}.setter"))?))
}

fn add_constructor(batch: &mut Batch, operation: &Operation) -> Result<()> {
    fn add_new(target: &Target) -> Result<Change> {
        let code = match declaration(target)?.filter(|(_, name)| name == CONSTRUCTOR) {
            Some((code, _)) => code,
            None => method(target, "def __init__(self):", given(&target.operation.new_code).unwrap_or_default())?,
        };
        add(target, &code)
    }
    let (operation, _) = split_owner(batch, operation)?;
    let (document, found) = edit::run::locate(batch, &operation, &adding(add_new))?;
    let class = Target { document: &document, operation: &operation, symbol: &found.symbol, found: &found };
    let Some(old) = members(&class).filter(|member| member.kind == Kind::Constructor).last() else {
        return edit::run::run_on_symbol(batch, &operation, &adding(add_new));
    };
    if given(&operation.new_code).is_none() {
        return edit::run::apply(batch, &operation, &old.path, Change::nothing("it has a constructor already"))
            .map(drop);
    }
    let is_whole = declaration(&class)?.is_some_and(|(_, name)| name == CONSTRUCTOR);
    let action = if is_whole { &super::replace::REPLACE } else { &super::body::SET_BODY };
    let name = Some(old.address());
    edit::run::run_action(
        batch,
        &Operation { action: action.name.to_owned(), name, target: None, ..operation.clone() },
        action,
    )
}

/// Takes all that has the name: the overloads of a method, or a property's getter and setter.
fn remove_member(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let (operation, member) = split_owner(batch, operation)?;
    let (document, found) = edit::run::locate(batch, &operation, &adding(add_member))?;
    let class = Target { document: &document, operation: &operation, symbol: &found.symbol, found: &found };
    let name = operation.value("the member's name").or_else(|error| member.as_deref().ok_or(error))?;
    let (what, kind) = match operation.action.as_str() {
        "remove_method" => ("method", Some(Kind::Method)),
        "remove_property" => ("property", Some(Kind::Property)),
        _ => ("member", None),
    };
    let of_kind =
        || members(&class).filter(|member| kind.is_none_or(|kind| member.is_a(kind))).map(|it| last_name(&it.path));
    if !of_kind().any(|known| known == name) {
        return Err(missing(&found.symbol.address(), what, name, of_kind().map(str::to_owned).collect()));
    }
    let mut statements = Vec::new();
    for member in members(&class).filter(|member| last_name(&member.path) == name) {
        batch.draft(&operation.path)?.seen.demand_fresh(&document, member)?;
        let why = format!("declares `{name}` together with other names. Use remove or replace_in_body.");
        statements.push(own_statement(&document, member).ok_or_else(|| class.unsupported(&why))?);
    }
    let change = remove_statements(&document, statements.into_iter())?;
    edit::run::apply(batch, &operation, &format!("{}.{name}", found.symbol.address()), change).map(drop)
}
