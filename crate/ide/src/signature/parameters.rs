//! The old and the new parameters, and which of the new is which of the old.

use edit::{Fragments, Operation, Snippet, first_word, given};
use itertools::Itertools;
use symbols::{Document, Symbol};
use syntax::spec::Modules;
use syntax::{Node, NodeExt};
use text::{Error, ErrorCode, Result, Text};

use super::declarations;
use super::list::{self, Item};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Plain,
    /// A pattern such as `{ a, b }`.
    Object,
    Rest,
    /// Python's `**rest`.
    KeywordRest,
    /// It takes no argument: `*`, `/`, or TypeScript's `this`.
    Mark,
}

#[derive(Clone)]
pub struct Parameter {
    pub item: Item,
    pub name: String,
    pub form: Form,
    pub is_optional: bool,
    pub default: Option<String>,
    /// Whether the default means the same wherever it is written.
    pub has_literal_default: bool,
    /// The keys of a pattern, each with whether it has a default.
    pub keys: Vec<(String, bool)>,
    pub by_position: bool,
    pub by_keyword: bool,
}

pub fn is_literal(node: Node) -> bool {
    let is_plain = matches!(
        node.kind(),
        "string" | "number" | "integer" | "float" | "true" | "false" | "null" | "none" | "undefined"
    );
    is_plain && node.child_of_kind("interpolation").is_none()
        || node.kind().starts_with("unary_") && node.items().into_iter().all(is_literal)
}

fn read_one(document: &Document, node: Node, item: Item) -> Parameter {
    let default = syntax::value_of(node);
    let wraps = node.kind().ends_with("parameter") || node.kind() == "assignment_pattern";
    let inner = node.field("pattern").or(node.field("left")).or(node.field("name")).or(node.named_child(0));
    let pattern = inner.filter(|_| wraps).unwrap_or(node);
    let form = match pattern.kind() {
        "object_pattern" => Form::Object,
        "rest_pattern" | "list_splat_pattern" => Form::Rest,
        "dictionary_splat_pattern" => Form::KeywordRest,
        "keyword_separator" | "positional_separator" | "this" => Form::Mark,
        _ => Form::Plain,
    };
    let key = |it: Node| {
        let code = document.source(it);
        (it.kind() != "rest_pattern").then(|| {
            (
                first_word(code).to_owned(),
                it.kind() == "object_assignment_pattern" || it.child_of_kind("assignment_pattern").is_some(),
            )
        })
    };
    Parameter {
        name: document.source(pattern).trim_start_matches(|it| form != Form::Mark && "*.".contains(it)).to_owned(),
        is_optional: default.is_some()
            || node.kind() == "optional_parameter"
            || !matches!(form, Form::Plain | Form::Object),
        default: default.map(|it| document.source(it).to_owned()),
        has_literal_default: default.is_some_and(is_literal),
        keys: if form == Form::Object { pattern.items().into_iter().filter_map(key).collect() } else { Vec::new() },
        by_position: true,
        by_keyword: matches!(document.language.spec.search.modules, Modules::Python),
        form,
        item,
    }
}

/// `list` may be the one parameter of `x => x`.
pub fn read(document: &Document, list: Node) -> Vec<Parameter> {
    let items = match list.child_count() {
        0 => vec![(list, Item::new(document.source(list)))],
        _ => list::read(document, list, |span| document.part(span).to_owned()),
    };
    let mut all = items.into_iter().map(|(node, item)| read_one(document, node, item)).collect_vec();
    let (slash, star) =
        (all.iter().position(|it| it.name == "/"), all.iter().position(|it| it.name == "*" || it.form == Form::Rest));
    for (index, parameter) in all.iter_mut().enumerate() {
        parameter.by_keyword &= slash.is_none_or(|slash| index > slash);
        parameter.by_position =
            star.is_none_or(|star| index < star) && matches!(parameter.form, Form::Plain | Form::Object);
    }
    all
}

pub struct Signature {
    /// The offset by which the function's own declaration is found.
    pub home: usize,
    pub old: Vec<Parameter>,
    pub new: Vec<Parameter>,
    /// For each new parameter, the old one whose argument it takes as it is.
    pub sources: Vec<Option<usize>>,
    /// What calls pass where they have nothing, by name.
    pub values: Vec<(String, String)>,
}

fn source_of(old: &[Parameter], new: &[Parameter], index: usize, own: &Parameter) -> Option<usize> {
    let is_plain_in = |all: &[Parameter], name: &str| all.iter().any(|it| it.form == Form::Plain && it.name == name);
    let is_key_in = |all: &[Parameter], name: &str| all.iter().any(|it| it.keys.iter().any(|(key, _)| key == name));
    let gathers = own.keys.iter().any(|(key, _)| is_plain_in(old, key));
    let is_whole = |other: &Parameter| !other.keys.iter().any(|(key, _)| is_plain_in(new, key));
    let is_same = |other: &Parameter| match own.form {
        Form::Plain | Form::Mark => other.form == own.form && other.name == own.name,
        Form::Rest | Form::KeywordRest => other.form == own.form,
        Form::Object => {
            !gathers
                && other.form == Form::Object
                && is_whole(other)
                && (other.name == own.name
                    || other.keys.iter().any(|(key, _)| own.keys.iter().any(|(it, _)| it == key)))
        }
    };
    // `options` and `{ a, b }` at one position are the same argument.
    let is_unpacked = |other: &&Parameter| match (own.form, other.form) {
        (Form::Object, Form::Plain) => !gathers && !is_plain_in(new, &other.name) && !is_key_in(new, &other.name),
        (Form::Plain, Form::Object) => is_whole(other) && !other.keys.iter().any(|(key, _)| is_key_in(new, key)),
        _ => false,
    };
    old.iter().position(is_same).or_else(|| old.get(index).filter(is_unpacked).map(|_| index))
}

fn read_values(
    document: &Document,
    given: &str,
    new: &[Parameter],
    added: &[&Parameter],
) -> Result<Vec<(String, String)>> {
    let is_known = |name: &str| new.iter().any(|it| it.name == name || it.keys.iter().any(|(key, _)| key == name));
    let read = |item: &str| {
        let (item, name) = (item.trim(), first_word(item.trim()));
        let value = item
            .after(name.len())
            .trim_start()
            .strip_prefix([':', '='])
            .filter(|it| !name.is_empty() && !it.starts_with(['=', '>']));
        match (value, added) {
            (Some(value), _) if is_known(name) && !value.trim().is_empty() => Ok((name.to_owned(), value.trim().to_owned())),
            (None, [only]) if item == given => Ok((only.name.clone(), item.to_owned())),
            _ => ErrorCode::InvalidInput.fail(format!("`{item}` in `value` is for no parameter of the new list. Write what calls pass as `name: value, other: value`.")),
        }
    };
    document.language.split_at_commas(given).into_iter().map(read).collect()
}

impl Signature {
    pub fn read(document: &Document, symbol: &Symbol, operation: &Operation) -> Result<Self> {
        let code = operation.code_or_empty("the new list of parameters; \"\" for none")?.trim();
        let code = code.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(code);
        let snippet = Snippet::parse(document, "parameters", "", code)?;
        let Some(list) = snippet.frame().filter(|it| snippet.is_whole() && it.end_byte() > snippet.code.end) else {
            return Err(edit::malformed(code, "a list of parameters, without its parentheses"));
        };
        let (home, own) =
            declarations::of_symbol(document, symbol).ok_or_else(|| Error::internal("a function has no parameters"))?;
        let (old, new) = (read(document, own), read(&snippet.document, list));
        let has_receiver =
            |all: &[Parameter]| all.first().is_some_and(|it| it.by_keyword && matches!(&*it.name, "self" | "cls"));
        if has_receiver(&old) && old.first().map(|it| &it.name) != new.first().map(|it| &it.name) {
            let name = old.first().map_or("", |it| &it.name);
            return ErrorCode::InvalidInput
                .fail(format!("The new list of a method must begin with `{name}`, as the old one does."));
        }
        let sources = new.iter().enumerate().map(|(index, own)| source_of(&old, &new, index, own)).collect_vec();
        let added = new
            .iter()
            .zip(&sources)
            .filter(|(it, source)| source.is_none() && it.form == Form::Plain)
            .map(|(it, _)| it)
            .collect_vec();
        let values = given(&operation.value).map(|it| read_values(document, it.trim(), &new, &added)).transpose()?;
        Ok(Self { home, values: values.unwrap_or_default(), old, new, sources })
    }

    pub fn value_for(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(own, _)| own == name).map(|(_, code)| code.as_str())
    }

    pub fn keeps(&self, old: usize) -> bool {
        self.sources.contains(&Some(old))
    }

    /// Whether every call means the same unchanged.
    pub fn fits_old_calls(&self) -> bool {
        let positional = |all: &[Parameter]| all.iter().filter(|it| it.by_position).count();
        let has_rest = self.old.iter().any(|it| it.form == Form::Rest);
        let fits = |(index, (own, source)): (usize, (&Parameter, &Option<usize>))| match source
            .and_then(|it| Some((it, self.old.get(it)?)))
        {
            Some((at, old)) => {
                (!old.by_position || own.by_position && at == index)
                    && own.by_keyword >= old.by_keyword
                    && own.is_optional >= old.is_optional
            }
            None => own.is_optional && own.keys.is_empty() && !(own.by_position && has_rest),
        };
        self.values.is_empty()
            && self.old.iter().enumerate().all(|(at, it)| self.keeps(at) || it.form == Form::Mark)
            && positional(&self.new) >= positional(&self.old)
            && self.new.iter().zip(&self.sources).enumerate().all(fits)
    }
}
