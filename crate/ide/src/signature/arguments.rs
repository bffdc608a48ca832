//! The arguments of one call, from the old parameters to the new.

use edit::Replacement;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use symbols::Document;
use syntax::{Node, NodeExt};
use text::{Span, contains, on_one_line, shorten, splice};

use super::Outcome;
use super::list::{self, Item};
use super::parameters::{Form, Parameter, Signature, is_literal};

/// Why a call was left as it is.
type Left = &'static str;

const SPREAD: Left = "its arguments are spread, and cannot be seen";

#[derive(Clone, Default)]
struct Argument<'a> {
    /// Without its keyword.
    item: Item,
    is_keyword: bool,
    /// Those that the call had, in the order in which they are evaluated here.
    origins: Vec<Node<'a>>,
}

impl Argument<'_> {
    fn new(code: &str) -> Self {
        Self { item: Item::new(code), ..Self::default() }
    }

    fn as_keyword(&self, name: &str) -> Self {
        Self { item: self.item.with_code(format!("{name}={}", self.item.code)), ..self.clone() }
    }
}

/// What a call passes.
#[derive(Default)]
struct Bound<'a> {
    /// By the index of the old parameter.
    given: FxHashMap<usize, Argument<'a>>,
    /// By name, the fields of the object literals that are taken apart.
    fields: Vec<(String, Argument<'a>)>,
    rest: Vec<Argument<'a>>,
    /// As they are written.
    keywords: Vec<Argument<'a>>,
    has_unseen_keywords: bool,
}

fn may_act(argument: Node) -> bool {
    let mut acts = false;
    syntax::walk(argument, |node, _| {
        acts |= [
            "call",
            "new_expression",
            "await",
            "assignment_expression",
            "augmented_",
            "update_",
            "yield",
            "named_expression",
        ]
        .iter()
        .any(|it| node.kind().starts_with(it));
        !acts && node.field("body").is_none_or(|_| node.kind().contains("comprehension"))
    });
    acts
}

pub struct Call<'a> {
    pub document: &'a Document,
    pub span: &'a Span,
    pub extra: usize,
    pub has_receiver: bool,
    /// What has been made of earlier calls, in source order.
    pub inner: &'a [Replacement],
}

impl<'a> Call<'a> {
    fn code_of(&self, span: &Span) -> String {
        let near = self.inner.iter().rev().take_while(|it| it.span.start >= self.span.start);
        let inside = near
            .filter(|it| contains(span, &it.span))
            .map(|it| (it.span.start - span.start..it.span.end - span.start, it.code.clone()));
        let (code, mut inside) = (self.document.part(span), inside.collect_vec());
        inside.reverse();
        splice::apply(code, &inside).map_or_else(|_| code.to_owned(), |(code, _)| code)
    }

    fn argument(&self, node: Node<'a>, item: &Item) -> Argument<'a> {
        Argument {
            item: item.with_code(self.code_of(&self.document.span(node))),
            is_keyword: false,
            origins: vec![node],
        }
    }

    fn bind(&self, signature: &Signature, written: &[(Node<'a>, Item)]) -> Result<Bound<'a>, Left> {
        let (old, mut bound) = (&signature.old, Bound::default());
        let has = |form: Form| old.iter().any(|it| it.form == form);
        let mut positions = old.iter().positions(|it| it.by_position).skip(usize::from(self.has_receiver)).peekable();
        for (node, item) in written {
            let whole = self.argument(*node, item);
            match node.kind() {
                "keyword_argument" => {
                    let name = node.field("name").map(|it| self.document.source(it));
                    match old
                        .iter()
                        .position(|it| it.by_keyword && it.form == Form::Plain && Some(&*it.name) == name)
                        .zip(node.field("value"))
                    {
                        Some((index, value)) => {
                            drop(bound.given.insert(index, Argument { is_keyword: true, ..self.argument(value, item) }))
                        }
                        None if has(Form::KeywordRest) => bound.keywords.push(whole),
                        None => return Err("it passes a keyword that the function does not have"),
                    }
                }
                "dictionary_splat" => {
                    bound.has_unseen_keywords = true;
                    bound.keywords.push(whole);
                }
                "spread_element" | "list_splat" if positions.peek().is_some() || !has(Form::Rest) => {
                    return Err(SPREAD);
                }
                _ => match positions.next() {
                    Some(index) => drop(bound.given.insert(index, whole)),
                    None if has(Form::Rest) => bound.rest.push(whole),
                    None => return Err("it passes more arguments than the function has parameters"),
                },
            }
        }
        let is_wanted =
            |key: &String| signature.new.iter().any(|it| it.name == *key || it.keys.iter().any(|(own, _)| own == key));
        for index in
            old.iter().positions(|it| it.keys.iter().any(|(key, _)| is_wanted(key))).filter(|&it| !signature.keeps(it))
        {
            let Some(object) = bound.given.remove(&index).and_then(|it| it.origins.first().copied()) else { continue };
            let field = |(node, item): (Node<'a>, Item)| match node.kind() {
                "shorthand_property_identifier" => Some((item.code.clone(), self.argument(node, &item))),
                "pair" => Some((
                    self.document.source(node.field("key").filter(|it| it.kind() == "property_identifier")?).to_owned(),
                    self.argument(node.field("value")?, &item),
                )),
                _ => None,
            };
            let fields =
                (object.kind() == "object").then(|| list::read(self.document, object, |span| self.code_of(span)));
            let fields: Option<Vec<_>> = fields.and_then(|all| all.into_iter().map(field).collect());
            bound.fields.extend(fields.ok_or("its object cannot be taken apart")?);
        }
        Ok(bound)
    }

    /// What the call has for a name: an old argument, a field, or the caller's `value`.
    fn named(signature: &Signature, bound: &Bound<'a>, name: &str) -> Option<Argument<'a>> {
        let by_parameter =
            signature.old.iter().position(|it| it.name == name).and_then(|index| bound.given.get(&index));
        let by_field = || bound.fields.iter().find(|(key, _)| key == name).map(|(_, it)| it);
        by_parameter.or_else(by_field).cloned().or_else(|| signature.value_for(name).map(Argument::new))
    }

    /// An error is the name for which there is nothing to pass.
    fn value_for(
        &self,
        signature: &Signature,
        bound: &Bound<'a>,
        new: &Parameter,
        source: Option<usize>,
    ) -> Result<Option<Argument<'a>>, String> {
        let old = source.and_then(|it| signature.old.get(it));
        if let Some(given) = source.and_then(|it| bound.given.get(&it)) {
            return Ok(Some(given.clone()));
        }
        if new.form == Form::Object && source.is_none() {
            let mut object = Argument::default();
            let mut fields = Vec::new();
            for (key, has_default) in &new.keys {
                let was_known =
                    signature.old.iter().any(|it| it.name == *key || it.keys.iter().any(|(own, _)| own == key));
                let old_default =
                    signature.old.iter().find(|it| it.name == *key && it.has_literal_default && !has_default);
                match Self::named(signature, bound, key).or_else(|| old_default?.default.as_deref().map(Argument::new))
                {
                    Some(value) => {
                        fields.push(if value.item.code == *key {
                            key.clone()
                        } else {
                            format!("{key}: {}", value.item.code)
                        });
                        object.item.above.extend(value.item.above.into_iter().chain(value.item.beside));
                        object.origins.extend(value.origins);
                    }
                    None if *has_default || was_known || new.is_optional => {}
                    None => return Err(key.clone()),
                }
            }
            object.item.code = if fields.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", fields.join(", ")) };
            return Ok((!fields.is_empty() || !new.is_optional).then_some(object));
        }
        let was_key = signature.old.iter().any(|it| it.keys.iter().any(|(key, _)| *key == new.name));
        match Self::named(signature, bound, &new.name) {
            None if new.is_optional || old.is_some() && bound.has_unseen_keywords => Ok(None),
            None if old.is_some_and(|it| it.has_literal_default) => {
                Ok(old.and_then(|it| it.default.as_deref()).map(Argument::new))
            }
            // JavaScript lets a call leave out what is not optional.
            None if old.is_some_and(|it| !it.is_optional) => Ok(None),
            None if was_key || old.is_some_and(|it| it.default.is_none()) => Ok(Some(Argument::new("undefined"))),
            None => Err(new.name.clone()),
            found => Ok(found),
        }
    }

    fn arrange(
        &self,
        signature: &Signature,
        bound: &Bound<'a>,
        values: Vec<(&Parameter, Option<Argument<'a>>)>,
    ) -> Result<Vec<Argument<'a>>, Left> {
        let takes = |form: Form| signature.new.iter().any(|it| it.form == form);
        let rest = if takes(Form::Rest) { bound.rest.as_slice() } else { &[] };
        let needs_position = |(it, value): &(&Parameter, Option<Argument>)| {
            it.by_position && (!rest.is_empty() || value.is_some() && !it.by_keyword)
        };
        let positional = values.iter().rposition(needs_position).map_or(0, |last| last + 1);
        let (mut arguments, mut keywords, mut has_gap) = (Vec::new(), Vec::new(), false);
        for (index, (parameter, value)) in values.into_iter().enumerate() {
            match value {
                Some(value) if index < positional || parameter.by_position && !has_gap && !value.is_keyword => {
                    arguments.push(value)
                }
                Some(value) => {
                    has_gap = true;
                    keywords.push(value.as_keyword(&parameter.name));
                }
                None if index >= positional => has_gap = true,
                None if workspace::paths::is_script(&self.document.path) => arguments.push(Argument::new("undefined")),
                None => {
                    let default = parameter
                        .default
                        .as_deref()
                        .filter(|_| parameter.has_literal_default && !bound.has_unseen_keywords);
                    arguments
                        .push(Argument::new(default.ok_or("it would have to repeat a default that is no literal")?));
                }
            }
        }
        // Keywords stay in the order in which they were written, and so are evaluated as before.
        keywords.extend(
            bound.keywords.iter().filter(|it| takes(Form::KeywordRest) || it.item.code.starts_with("**")).cloned(),
        );
        keywords.sort_by_key(|it| {
            (it.item.code.starts_with("**"), it.origins.first().map_or(usize::MAX, Node::start_byte))
        });
        Ok(arguments.into_iter().chain(rest.iter().cloned()).chain(keywords).collect())
    }

    fn warn_of_effects(&self, bound: &Bound<'a>, arguments: &[Argument<'a>], outcome: &mut Outcome) {
        let all =
            bound.given.values().chain(bound.fields.iter().map(|(_, it)| it)).chain(&bound.rest).chain(&bound.keywords);
        let now = arguments.iter().flat_map(|it| &it.origins).collect_vec();
        for old in all.flat_map(|it| &it.origins).filter(|it| may_act(**it)).sorted_by_key(|it| it.start_byte()) {
            let is_passed = |own: usize| {
                now.iter()
                    .enumerate()
                    .any(|(at, other)| !is_literal(**other) && (at < own) != (other.start_byte() < old.start_byte()))
            };
            let fate = match now.iter().position(|it| *it == old) {
                None => "is no longer evaluated",
                Some(own) if is_passed(own) => "is now evaluated in another order",
                Some(_) => continue,
            };
            let (line, code) = (
                self.document.lines().line_of(old.start_byte()),
                shorten(&on_one_line(self.document.source(*old)), 60),
            );
            outcome
                .warnings
                .push(format!("{}:{line}: `{code}` may have side effects, and {fate}.", self.document.path));
        }
    }

    /// None if the call can stay.
    pub fn rewrite(&self, signature: &Signature, outcome: &mut Outcome) -> Result<Option<Replacement>, Left> {
        if signature.fits_old_calls() {
            return Ok(None);
        }
        let call = self
            .document
            .node_at(self.span)
            .ok()
            .filter(|it| matches!(it.kind(), "call" | "call_expression" | "new_expression"));
        let list = call.ok_or("it is in a template")?.field("arguments");
        let mut written = match list {
            Some(it) if it.kind() == "template_string" => return Err("it is called as the tag of a template"),
            Some(it) if it.kind() == "generator_expression" => vec![(it, Item::new(self.code_of(&it.byte_range())))],
            Some(it) => list::read(self.document, it, |span| self.code_of(span)),
            None => Vec::new(),
        };
        let before = written.iter().map(|(_, item)| item.clone()).collect_vec();
        let leading = written.drain(..self.extra.min(written.len())).collect_vec();
        if leading.len() < self.extra || leading.iter().any(|(node, _)| node.kind() == "spread_element") {
            return Err(SPREAD);
        }
        let bound = self.bind(signature, &written)?;
        let takes_keyword = |index: usize| {
            signature.sources.iter().zip(&signature.new).any(|(source, it)| *source == Some(index) && it.by_keyword)
        };
        if bound.has_unseen_keywords
            && signature.old.iter().enumerate().any(|(at, it)| {
                it.by_keyword
                    && it.form != Form::Mark
                    && it.form != Form::Rest
                    && !bound.given.contains_key(&at)
                    && !takes_keyword(at)
            })
        {
            return Err(SPREAD);
        }
        let receiving = signature.new.iter().zip(&signature.sources).skip(usize::from(self.has_receiver));
        let values = receiving
            .filter(|(it, _)| matches!(it.form, Form::Plain | Form::Object))
            .map(|(new, source)| Ok((new, self.value_for(signature, &bound, new, *source)?)));
        let values = match values.collect::<Result<Vec<_>, String>>() {
            Ok(values) => values,
            Err(name) => {
                outcome.unfilled.push((
                    self.document.path.clone(),
                    self.document.lines().line_of(self.span.start),
                    name,
                ));
                return Ok(None);
            }
        };
        let arguments = self.arrange(signature, &bound, values)?;
        self.warn_of_effects(&bound, &arguments, outcome);
        let items =
            leading.into_iter().map(|(_, item)| item).chain(arguments.into_iter().map(|it| it.item)).collect_vec();
        let span = list.map_or(self.span.end..self.span.end, |it| self.document.span(it));
        Ok((items != before).then(|| Replacement::new(span.clone(), list::write(self.document, &span, &items))))
    }
}
