//! The fields of dataclasses, named tuples and `TypedDict`s, as keywords and keys.

use symbols::references::References;
use symbols::scopes::ScopeId;
use syntax::python::nodes::CONSTRUCTOR;
use syntax::{Node, NodeExt};
use text::last_name;

use super::lookups::Use;
use super::quoted_types::is_among;
use super::{PythonFinder, access};

const COPIERS: &str =
    "dataclasses.replace copy.replace attrs.evolve attr.evolve attr.assoc msgspec.structs.replace replace evolve";

impl<'a> PythonFinder<'a> {
    /// The record of which the call makes a copy with some fields changed.
    pub(super) fn copied_record(&self, call: Node<'a>) -> Option<Node<'a>> {
        match access(call.field("function")?) {
            Some((record, name)) if is_among("_replace __replace__", self.document.source(name)) => Some(record),
            _ => self.argument(call, 0, "").filter(|_| is_among(COPIERS, &self.callee_path(call))),
        }
    }

    /// The keywords of such calls.
    pub(super) fn copies(&self, word: &str) -> Vec<Use> {
        let copy = |(callee, scope, keyword): (Node<'a>, ScopeId, _)| {
            let class = self.class_of(self.copied_record(callee.parent()?)?, scope);
            // The keyword goes on to the constructor, which may have names of its own.
            Some((keyword, class.filter(|&class| self.takes_fields(class, 0))))
        };
        self.keywords(word).into_iter().filter_map(copy).collect()
    }

    /// A class with no constructor of its own, such as a dataclass, takes its fields by keyword.
    fn takes_fields(&self, class: ScopeId, skipped: usize) -> bool {
        let has_new = self.lineage(class).into_iter().any(|id| self.scopes.binds(id, "__new__"));
        !has_new && self.constructor_of(class, skipped).is_none()
    }

    pub(super) fn add_field_keywords(&self, found: &mut References, family: &[ScopeId], word: &str) {
        let is_ours = |class: &ScopeId| family.contains(class);
        for (callee, scope, keyword) in self.keywords(word) {
            let inherited = || {
                let (object, _) =
                    access(callee).filter(|it| self.is_super(it.0) && self.document.source(it.1) == CONSTRUCTOR)?;
                let class = self.class_of(object, scope).filter(|&class| self.takes_fields(class, 1))?;
                self.lineage(class).into_iter().skip(1).find(is_ours)
            };
            let partial = || {
                let call = callee.parent().filter(|&call| last_name(&self.callee_path(call)) == "partial")?;
                self.class_named(self.argument(call, 0, "")?)
            };
            let called = self.constructed(callee, scope).or_else(partial).filter(is_ours);
            if called.is_some_and(|class| callee.kind() == "dotted_name" || self.takes_fields(class, 0))
                || inherited().is_some()
            {
                found.sure.push(keyword);
            }
        }
        // With attrs, the keyword of `_name` is `name`.
        let public = word.strip_prefix('_').map(|public| self.keywords(public)).unwrap_or_default();
        let makes_one = |it: &(Node<'a>, ScopeId, _)| {
            self.constructed(it.0, it.1).is_some_and(|class| is_ours(&class) && self.takes_fields(class, 0))
        };
        found.uncertain.extend(public.into_iter().filter(makes_one).map(|it| it.2));
    }

    /// The class of the dictionary of which the string is a key.
    fn keyed(&self, string: Node<'a>) -> Option<ScopeId> {
        let (parent, class_of) = (string.parent()?, |node: Node<'a>| self.class_of(node, self.scope_of(node)));
        match (parent.kind(), parent.parts().as_slice()) {
            ("subscript", &[dictionary, ..]) => class_of(dictionary),
            ("comparison_operator", &[key, test, dictionary]) if key == string && test.kind().ends_with("in") => {
                class_of(dictionary)
            }
            ("pair", &[key, ..]) if key == string => self.expected_type(parent.parent()?)?.instance(),
            ("argument_list", &[_, key, ..]) if key == string => {
                let (dictionary, method) = access(parent.parent()?.field("function")?)?;
                class_of(dictionary).filter(|_| is_among("get pop setdefault", self.document.source(method)))
            }
            _ => None,
        }
    }

    /// The strings and keywords that may be the key `word` of a `TypedDict`.
    pub(super) fn keys(&self, word: &str) -> Vec<Use> {
        let key = |&string: &Node<'a>| {
            Some((self.content(string).filter(|it| self.document.part(it) == word)?, self.keyed(string)))
        };
        let is_unpacked = self.document.text.contains("Unpack[");
        let keyword = |(callee, scope, keyword): (Node<'a>, ScopeId, _)| {
            let class = match access(callee) {
                Some((dictionary, name)) if self.document.source(name) == "update" => self.class_of(dictionary, scope),
                _ if self.document.source(callee) == "dict" => {
                    self.expected_type(callee.parent()?).and_then(|it| it.instance())
                }
                _ if is_unpacked => self.constructed(callee, scope),
                _ => return None,
            };
            Some((keyword, class))
        };
        self.survey.strings.iter().filter_map(key).chain(self.keywords(word).into_iter().filter_map(keyword)).collect()
    }
}
