//! `add_parameter` and `remove_parameter`, on a function and each of its overload signatures.

use symbols::{Document, FunctionParts, Kind, Parameter, Symbol, function_node, function_parts};
use syntax::{Node, NodeExt};
use text::{Error, ErrorCode, Result, Span, contains};

use super::parameter_lists;
use crate::declaration::{lacks, on_each_signature, remove_name};
use crate::{Action, Change, FUNCTIONS, List, Replacement, Shape, Snippet, SymbolAction, Target};

pub const ADD_PARAMETER: SymbolAction =
    SymbolAction::new(FUNCTIONS, add_parameter).on_overload_sets().or_signature(of_class);
pub const REMOVE_PARAMETER: SymbolAction =
    SymbolAction::new(FUNCTIONS, remove_parameter).overwriting().on_overload_sets().or_signature(of_class);

pub static ACTIONS: &[Action] = &[ADD_PARAMETER.named("add_parameter"), REMOVE_PARAMETER.named("remove_parameter")];

/// A class or record may have the parameters of its constructor in its own header.
fn of_class(document: &Document, symbol: &Symbol) -> Option<Span> {
    let node = document.node_at(&symbol.node).ok().filter(|_| matches!(symbol.kind, Kind::Class | Kind::Enum))?;
    function_parts(document, node).list.map(|_| symbol.node.clone())
}

pub struct Signature<'a> {
    pub document: &'a Document,
    pub function: Node<'a>,
    pub parts: FunctionParts<'a>,
    /// Whether it is one of several signatures, and has no body.
    pub is_overload: bool,
}

impl<'a> Signature<'a> {
    fn new(document: &'a Document, function: Node<'a>) -> Self {
        let mut parts = function_parts(document, function);
        parts.parameters.retain(|parameter| !parameter_lists::is_placeholder(document, parameter.node));
        Self { document, function, parts, is_overload: false }
    }

    /// Of the target, or of one of its overloads.
    pub fn of(target: &Target<'a>, symbol: &Symbol) -> Result<Self> {
        let is_overload = symbol.is_signature && !target.found.overloads.is_empty();
        Ok(Self { is_overload, ..Self::new(target.document, function_node(target.document, symbol)?) })
    }

    /// For a symbol that is a parameter: its function, and its index there.
    pub fn with_parameter(document: &'a Document, symbol: &Symbol) -> Option<(Self, usize)> {
        let name = symbol.name.as_ref().filter(|_| symbol.kind == Kind::Parameter)?;
        document.node_at(name).ok()?.ancestors().find_map(|function| {
            let signature = Self::new(document, function);
            let is_it = |it: &Parameter| it.name.is_some_and(|own| contains(&own.byte_range(), name));
            signature.parts.parameters.iter().position(is_it).map(|index| (signature, index))
        })
    }

    /// What the parameter is called, or all of it if it has no name.
    pub fn name_of(&self, parameter: &Parameter) -> &'a str {
        self.document.source(parameter.name.unwrap_or(parameter.node))
    }

    pub fn names(&self) -> Vec<&'a str> {
        self.parts.parameters.iter().map(|parameter| self.name_of(parameter)).collect()
    }

    /// The parameter that `given` is the name or the whole code of.
    pub fn find(&self, given: &str) -> Option<usize> {
        let is_it = |it: &Parameter| self.name_of(it) == bare_name(given) || self.document.source(it.node) == given;
        self.parts.parameters.iter().position(is_it)
    }

    fn list(&self) -> Result<(Node<'a>, List<'a>)> {
        let missing = || ErrorCode::UnsupportedAction.error("has no list of parameters. Use replace.");
        self.parts.list.map(|node| (node, List::of(self.document, node))).ok_or_else(missing)
    }

    /// With `may_trail` false, no comma may follow the new parameter.
    pub fn insert(&self, position: usize, code: &str, may_trail: bool) -> Result<Change> {
        if let Some(change) = parameter_lists::add_first(self, code) {
            return Ok(change);
        }
        let ((node, list), parameters) = (self.list()?, &self.parts.parameters);
        let (previous, next) = (position.checked_sub(1).and_then(|at| parameters.get(at)), parameters.get(position));
        let change = match previous.zip(next).filter(|(previous, next)| previous.node == next.node) {
            // The names before the new one need a type of their own now.
            Some((previous, _)) => {
                let (name, shared) = previous.name.zip(previous.node.field("type")).ok_or_else(no_parameter)?;
                let mark = &self.document.language.spec.editing.marks.annotation;
                let lead = format!("{mark}{}, ", self.document.source(shared));
                Replacement::insert(name.end_byte(), code).between(lead, "").shaped(Shape::Items).into()
            }
            None => {
                let index = next.and_then(|next| list.index_at(next.node.start_byte()));
                list.insert(index.unwrap_or(usize::MAX), code, "", may_trail)?
            }
        };
        Ok(change.keeping(self.document.span(node), Shape::Node))
    }

    pub fn remove(&self, index: usize) -> Result<Change> {
        let parameter = self.parts.parameters.get(index).ok_or_else(no_parameter)?;
        if let Some(change) = parameter.name.and_then(|name| remove_name(self.document, name)) {
            return change;
        }
        if let Some(change) = parameter_lists::remove_only(self) {
            return Ok(change);
        }
        let (_, list) = self.list()?;
        list.remove(list.index_at(parameter.node.start_byte()).ok_or_else(no_parameter)?)
    }

    /// How late in a list the parameter must stand: one that collects arguments follows those that do not.
    fn rank(&self, parameter: &Parameter) -> usize {
        let order = &self.document.language.spec.editing.parameter_lists.order;
        if let Some(place) = order.iter().position(|kind| kind == parameter.node.kind()) {
            return 1 + place;
        }
        if self.document.language.spec.editing.parameter_lists.defaults_last {
            return if parameter.is_rest { 2 } else { usize::from(parameter.node.child_of_kind("=").is_some()) };
        }
        let stars = self.document.source(parameter.node).bytes().take_while(|&byte| byte == b'*').count();
        if parameter.is_rest { 1 + stars } else { 0 }
    }
}

fn no_parameter() -> Error {
    Error::internal("a parameter is not in its list")
}

/// The name without the marks of a rest or an optional parameter.
pub fn bare_name(given: &str) -> &str {
    Some(given.trim_start_matches(['.', '*']).trim_end_matches('?')).filter(|name| !name.is_empty()).unwrap_or(given)
}

/// One or more parameters that are to be added.
pub struct NewParameter<'a> {
    pub code: &'a str,
    /// The code as the only parameters of a function, if it parses so.
    pub parsed: Option<Signature<'a>>,
}

fn add_parameter(target: &Target) -> Result<Change> {
    let (document, operation) = (target.document, target.operation);
    let code = operation.value("the parameter, as the language writes it")?;
    let snippet = Snippet::parse(document, "parameters", "", code)?;
    let function = snippet.frame().and_then(|list| list.parent());
    let new = NewParameter { code, parsed: function.map(|function| Signature::new(&snippet.document, function)) };
    let added = || new.parsed.iter().flat_map(|new| new.parts.parameters.iter().map(move |it| (new, it)));
    // It follows those of its own kind, unless there can be only one.
    let rank = added().map(|(new, it)| new.rank(it) + usize::from(!it.is_rest)).next().unwrap_or(1);
    let repeatable = &document.language.spec.editing.declarations.repeatable_names;
    on_each_signature(target, |symbol| {
        let (signature, is_own) = (Signature::of(target, symbol)?, symbol.ordinal == target.symbol.ordinal);
        let (existing, names) = (&signature.parts.parameters, signature.names());
        let mut new_names = added().filter(|(_, it)| it.name.is_some()).map(|(new, it)| new.name_of(it));
        match new_names.find(|name| names.contains(name) && !repeatable.has(name)) {
            Some(name) if is_own => {
                return ErrorCode::Conflict.fail(format!(
                    "`{}` has a parameter `{name}` already. Choose another name, or remove that one first.",
                    symbol.address()
                ));
            }
            Some(name) => return Ok((Change::default(), format!("has `{name}` already"))),
            None => {}
        }
        let usual = existing.len() - existing.iter().rev().take_while(|it| signature.rank(it) >= rank).count();
        let position = match operation.index {
            // A short overload takes it last.
            Some(index) if !is_own => usize::try_from(index).map_or(usual, |index| index.min(usual)),
            Some(-1) => usual,
            _ => operation.position(usual, existing.len(), true, "parameters")?,
        };
        let code = parameter_lists::for_function(document, symbol, code);
        let other = (code != new.code).then(|| NewParameter { code: &code, parsed: None });
        let (change, written) = (target.hooks.insert_parameter)(&signature, position, other.as_ref().unwrap_or(&new))
            .map_err(|error| {
            if error.code == ErrorCode::UnsupportedAction { target.unsupported(&error.message) } else { error }
        })?;
        Ok((change, format!("added `{written}`")))
    })
}

pub fn remove_parameter(target: &Target) -> Result<Change> {
    let sigils = &target.document.language.spec.symbols.sigils;
    let wanted = target.operation.value("the parameter's name")?.trim_start_matches(|mark| sigils.contains(mark));
    let (own, name) = (Signature::of(target, target.symbol)?, bare_name(wanted));
    let (own_names, position) = (own.names(), own.find(wanted));
    let change = on_each_signature(target, |symbol| {
        let signature = Signature::of(target, symbol)?;
        let names = signature.names();
        // An overload may give the parameter in that place another name.
        let is_renamed =
            |&at: &usize| names.len() == own_names.len() && names.get(at).is_some_and(|it| !own_names.contains(it));
        Ok(match signature.find(wanted).or(position.filter(is_renamed)) {
            Some(at) => (
                (target.hooks.remove_parameter)(&signature, at)?,
                format!("removed `{}`", names.get(at).unwrap_or(&name)),
            ),
            None => (Change::default(), format!("has no `{name}`")),
        })
    })?;
    if change.replacements.is_empty() {
        let known = own_names.into_iter().map(str::to_owned).collect();
        return Err(lacks(&target.symbol.address(), &format!("parameter `{name}`"), known));
    }
    Ok(change)
}
