//! Names that are looked up by a string: `getattr(x, "name")`, `patch("module.name")` and their like.

use symbols::references::References;
use symbols::scopes::{MODULE, Role, ScopeId};
use syntax::{Node, NodeExt};
use text::{Span, Text, last_name};

use super::quoted_types::is_among;
use super::{PythonFinder, access};

/// A name, with the class or module that it is looked up in, if that is known.
pub type Use = (Span, Option<ScopeId>);

const ON_OBJECT: &str = "getattr setattr hasattr delattr getattr_static __setattr__ __delattr__ __getattribute__ spy";

impl<'a> PythonFinder<'a> {
    fn owner(&self, object: Node<'a>, scope: ScopeId) -> Option<ScopeId> {
        if self.document.source(object) == "sys.modules[__name__]" {
            Some(MODULE)
        } else {
            self.class_of(object, scope)
        }
    }

    /// The places of `word` in the dotted names at `start`, which begin in the scope.
    fn along(&self, mut scope: ScopeId, mut start: usize, word: &str) -> Vec<Use> {
        let mut found = Vec::new();
        while let Some(rest) = self.document.text.after(start).strip_prefix('.') {
            let name = edit::first_word(rest);
            found.extend(
                (rest.starts_with(word) && name == word).then_some((start + 1..start + 1 + name.len(), Some(scope))),
            );
            let Some(inner) = self.class_in(scope, name) else { break };
            (scope, start) = (inner, start + 1 + name.len());
        }
        found
    }

    /// Where this module's name ends in a target such as `"shop.cart.Cart.total"`, if it begins with it.
    fn after_own_module(&self, target: Node) -> Option<usize> {
        if target.field("left").is_some_and(|left| self.document.source(left) == "__name__") {
            return Some(self.content(target.field("right")?)?.start);
        }
        let content = self.content(target)?;
        let (text, file) = (self.document.part(&content), self.document.path.rsplit_once('.')?.0);
        let module = file.strip_suffix("/__init__").unwrap_or(file).replace('/', ".");
        let shorter = module.match_indices('.').map(|(at, _)| module.after(at + 1));
        let mut names = [&*module, "{__name__}", "__main__"].into_iter().chain(shorter);
        let own = names.find(|name| text.strip_prefix(name).is_some_and(|rest| rest.starts_with('.')))?;
        Some(content.start + own.len())
    }

    fn lookups_by(&self, call: Node<'a>, scope: ScopeId, word: &str) -> Option<Vec<Use>> {
        let path = self.callee_path(call);
        let (name, target) = (last_name(&path), self.argument(call, 0, "target")?);
        let is_word = |node: Node| self.content(node).filter(|it| self.document.part(it) == word);
        let is_dotted =
            self.after_own_module(target).filter(|_| is_among("patch setattr delattr object dict multiple", name));
        let mut found = is_dotted.map(|start| self.along(MODULE, start, word)).unwrap_or_default();
        if path.ends_with("patch.multiple") {
            let keyword = self.keyword_argument(call, word).and_then(|it| it.field("name"));
            let is_module = ["__name__", "\"__main__\"", "'__main__'"].contains(&self.document.source(target));
            found
                .extend(keyword.map(|it| (it.byte_range(), self.owner(target, scope).or(is_module.then_some(MODULE)))));
        } else if is_among(ON_OBJECT, name) || path.ends_with("patch.object") {
            let named = self.argument(call, 1, if name == "object" { "attribute" } else { "name" }).and_then(is_word);
            let receiver = || self.class_of(access(call.field("function")?)?.0, scope);
            match (is_word(target), named) {
                (Some(span), _) => found.push((span, receiver())),
                (_, span) => found.extend(span.map(|span| (span, self.owner(target, scope)))),
            }
        } else if is_among("attrgetter methodcaller", name) {
            let strings = self.strings_in(call).filter_map(|string| self.content(string));
            found.extend(strings.flat_map(|content| self.words_in(&content, word)).map(|span| (span, None)));
        }
        Some(found)
    }

    /// `x.__dict__["word"]`, `vars(x)["word"]`, `globals()["word"]`, and `Colour["word"]` of an enum.
    fn lookup_in(&self, subscript: Node<'a>, word: &str) -> Option<Use> {
        let key = self.content(subscript.field("subscript")?).filter(|it| self.document.part(it) == word)?;
        let (value, scope) = (subscript.field("value")?, self.scope_of(subscript));
        let owner = match (&*self.callee_path(value), access(value)) {
            ("globals", _) => Some(MODULE),
            ("vars", _) => self.owner(self.argument(value, 0, "")?, scope),
            (_, Some((object, name))) if self.document.source(name) == "__dict__" => self.owner(object, scope),
            _ => Some(
                self.class_named(value)
                    .filter(|&id| self.derives(id, |base| base.ends_with("Enum") || base.ends_with("Flag")))?,
            ),
        };
        Some((key, owner))
    }

    pub(super) fn lookups(&self, word: &str) -> Vec<Use> {
        let may_name_it = |&(call, _): &(Node, ScopeId)| {
            call.field("arguments").is_some_and(|arguments| self.document.source(arguments).contains(word))
        };
        let by_calls = self.calls().filter(may_name_it).filter_map(|(call, scope)| self.lookups_by(call, scope, word));
        let by_keys = self.survey.subscripts.iter().filter_map(|&subscript| self.lookup_in(subscript, word));
        let quoted = self.scopes.names.iter().filter(|name| name.role == Role::Quoted);
        let in_types = quoted.filter_map(|name| {
            Some(self.along(self.class_in(self.scopes.resolve(name), name.word)?, name.span.end, word))
        });
        by_calls.chain(in_types).flatten().chain(by_keys).collect()
    }

    /// The fields that `"{word}".format(**locals())` may fill with the variable.
    pub(super) fn formatted_locals(&self, found: &References, word: &str) -> Vec<Span> {
        let shows_it = |&(call, scope): &(Node, ScopeId)| {
            !found.is_member
                && found.homes.contains(&scope)
                && ["locals()", "vars()"].contains(&self.document.source(call))
        };
        let functions = self.calls().filter(shows_it).filter_map(|(_, scope)| self.scopes.node(scope));
        let contents = functions.flat_map(|node| self.strings_in(node)).filter_map(|string| self.content(string));
        let is_field = |span: &Span| self.document.text.before(span.start).ends_with(['{', '(', '$', '"', '\'']);
        contents.flat_map(|content| self.words_in(&content, word)).filter(is_field).collect()
    }
}
