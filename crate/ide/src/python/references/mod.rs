//! What Python adds to scopes: attributes, inheritance, keyword arguments, and the strings that stand for names.

mod classes;
mod docstrings;
mod inference;
mod lookups;
mod mangling;
pub mod project;
mod pytest;
mod quoted_types;
mod records;
mod survey;
#[cfg(test)]
mod tests;

use symbols::references::{Clash, Finder, References};
use symbols::scopes::{MODULE, Role, ScopeId, ScopeKind};
use symbols::{Document, Scopes, Symbol, function_parts};
use syntax::python::nodes::{self, CONSTRUCTOR};
use syntax::{Node, NodeExt};
use text::{Span, Text, contains};

use self::inference::Variables;
use self::survey::Survey;

pub struct PythonFinder<'a> {
    document: &'a Document,
    scopes: Scopes<'a>,
    /// Each class of the file, with those of its bases that are in the file too.
    classes: Vec<(ScopeId, Vec<ScopeId>)>,
    survey: Survey<'a>,
    variables: Variables<'a>,
}

/// The object and the name of `a.b`, in an expression, a type or a pattern.
fn access(node: Node) -> Option<(Node, Node)> {
    match (node.kind(), node.items().as_slice()) {
        ("attribute" | "dotted_name", &[object, name]) => Some((object, name)),
        ("member_type", &[object, name]) => Some((object.named_child(0)?, name)),
        _ => None,
    }
}

impl<'a> PythonFinder<'a> {
    pub fn new(document: &'a Document) -> Self {
        let scopes = Scopes::of(document);
        let classes = (0..scopes.scopes.len()).filter(|&id| scopes.kind(id) == ScopeKind::Class);
        let classes = classes.map(|id| (id, Vec::new())).collect();
        let mut finder =
            Self { document, classes, scopes, survey: Survey::of(document), variables: Variables::default() };
        let bases_of = |class: ScopeId| {
            let bases = finder.scopes.node(class).and_then(|node| node.field("superclasses")).map(Node::items);
            let plain = bases.into_iter().flatten().filter(|base| base.kind() != "keyword_argument");
            plain.filter_map(|base| finder.class_named(base.field("value").unwrap_or(base))).collect()
        };
        finder.classes = finder.classes.iter().map(|&(class, _)| (class, bases_of(class))).collect();
        finder.add_quoted_types();
        finder
    }

    /// Where one of the classes gets a member `word` from a base in the file.
    fn inherited(&self, classes: &[ScopeId], word: &str) -> Option<Span> {
        let mut ancestors = classes.iter().flat_map(|&class| self.lineage(class));
        let attributes = self.attributes(word);
        ancestors.find_map(|id| {
            let set_on_instances = || attributes.iter().find(|it| it.1 == Some(id)).map(|it| it.0.byte_range());
            self.scopes.occurrences(id, word).next().map(|name| name.span.clone()).or_else(set_on_instances)
        })
    }

    /// Each `x.word`: the name, and the class of `x` if it is known.
    fn attributes(&self, word: &str) -> Vec<(Node<'a>, Option<ScopeId>)> {
        let named = |&(node, scope): &(Node<'a>, ScopeId)| {
            self.document.text.before(node.end_byte()).ends_with(word).then_some(())?;
            let (object, name) = access(node).filter(|(_, name)| self.document.source(*name) == word)?;
            Some((name, self.class_of(object, scope)))
        };
        self.scopes.accesses.iter().filter_map(named).collect()
    }

    /// The strings that are just `word`, in the scope's assignments to `list`, such as `__all__`.
    fn listed(&self, scope: ScopeId, list: &str, word: &str) -> Vec<Span> {
        let statements = self.scopes.occurrences(scope, list).filter_map(|name| {
            nodes::statement_of(self.document.node_at(&name.span).ok()?).filter(|it| it.start_byte() == name.span.start)
        });
        statements.flat_map(|statement| self.strings(statement, word)).collect()
    }

    /// The contents of the strings under the node that are just `word`.
    fn strings(&self, root: Node, word: &str) -> Vec<Span> {
        let contents = self.strings_in(root).filter_map(|string| self.content(string));
        contents.filter(|content| self.document.part(content) == word).collect()
    }

    /// Each call and class pattern: what is called, its scope, and its argument named `word`.
    fn keywords(&self, word: &str) -> Vec<(Node<'a>, ScopeId, Span)> {
        let keyword = |&(node, scope): &(Node<'a>, ScopeId)| {
            let arguments = match node.kind() {
                "call" => node.field("arguments")?.items(),
                "class_pattern" => node.items().into_iter().filter_map(|it| it.named_child(0)).collect(),
                _ => return None,
            };
            let mut names =
                arguments.iter().filter(|it| it.kind().starts_with("keyword_")).filter_map(|it| it.child(0));
            Some((node.named_child(0)?, scope, names.find(|name| self.document.source(*name) == word)?.byte_range()))
        };
        self.scopes.accesses.iter().filter_map(keyword).collect()
    }

    fn variable(&self, homes: Vec<ScopeId>, word: &str) -> References {
        let sure = homes.iter().flat_map(|&home| self.scopes.occurrences(home, word)).map(|name| name.span.clone());
        References { sure: sure.collect(), homes, ..References::default() }
    }

    /// A member is one with those that it overrides and that override it.
    fn member(&self, class: ScopeId, word: &str) -> References {
        if mangling::is_private(word) {
            return self.private_member(class, word);
        }
        let attributes = self.attributes(word);
        let is_assigned = |name: Node| {
            let attribute = name.parent();
            let user = attribute.into_iter().flat_map(Node::ancestors).skip(1).find(|it| !nodes::is_target_group(*it));
            user.and_then(|it| it.field("left").filter(|_| it.kind() == "assignment"))
                .is_some_and(|left| left.byte_range().contains(&name.start_byte()))
        };
        let assigning: Vec<ScopeId> = attributes.iter().filter(|it| is_assigned(it.0)).filter_map(|it| it.1).collect();
        let defines = |id: &ScopeId| *id == class || self.scopes.binds(*id, word) || assigning.contains(id);
        let definers = |id: ScopeId| self.lineage(id).into_iter().filter(defines).collect::<Vec<_>>();
        let (mut family, mut known) = (vec![class], 0);
        while known < family.len() {
            known = family.len();
            for &(other, _) in &self.classes {
                let inherited = definers(other);
                if inherited.iter().any(|id| family.contains(id)) {
                    family.extend(inherited.into_iter().chain([other]));
                    family.sort();
                    family.dedup();
                }
            }
        }
        let mut found = self.variable(family.iter().copied().filter(|&id| self.scopes.binds(id, word)).collect(), word);
        let is_typed_dict = self.derives(class, |base| base == "TypedDict");
        let uses = if is_typed_dict {
            self.keys(word)
        } else {
            let named = attributes.into_iter().map(|(name, owner)| (name.byte_range(), owner));
            named.chain(self.lookups(word)).chain(self.copies(word)).collect()
        };
        // A protocol and the classes that fit it share a member, with no base to show it.
        let is_protocol = |id: ScopeId| self.has_base(id, |base| base == "Protocol");
        let has_protocol = found.homes.iter().any(|&id| is_protocol(id));
        let may_fit = |id: ScopeId| !family.contains(&id) && (has_protocol || is_protocol(id));
        for (name, owner) in uses {
            match owner {
                Some(owner) if family.contains(&owner) => found.sure.push(name),
                Some(owner) if owner == MODULE || !may_fit(owner) && !definers(owner).is_empty() => {}
                _ => found.uncertain.push(name),
            }
        }
        let namesakes =
            self.classes.iter().filter(|it| may_fit(it.0)).filter_map(|it| self.scopes.occurrences(it.0, word).next());
        found.uncertain.extend(namesakes.map(|name| name.span.clone()));
        found.sure.extend(family.iter().flat_map(|&id| self.documented(id, word, docstrings::ATTRIBUTES)));
        for list in ["__slots__", "__match_args__"] {
            found.sure.extend(family.iter().flat_map(|&id| self.listed(id, list, word)));
        }
        self.add_field_keywords(&mut found, &family, word);
        References { homes: family, is_member: true, ..found }
    }

    /// Calls are shared by overloads, overrides and conditional twins, and so are their keywords.
    fn parameter(&self, function: ScopeId, word: &str) -> Option<References> {
        let node = self.scopes.node(function)?;
        let Some(name) =
            node.field("name").or_else(|| node.parent()?.field("left").filter(|it| it.kind() == "identifier"))
        else {
            return Some(self.variable(vec![function], word));
        };
        let own = self.declaring(function)?;
        let is_constructor = self.scopes.kind(own) == ScopeKind::Class && self.document.source(name) == CONSTRUCTOR;
        let callable =
            if is_constructor { self.variable(vec![own], CONSTRUCTOR) } else { self.of_name(name.start_byte())? };
        let takes_keyword = |node: Node| {
            let parameters = function_parts(self.document, node).parameters;
            let mut after_slash = parameters.iter().rev().take_while(|it| it.node.kind() != "positional_separator");
            after_slash.any(|it| !it.is_rest && it.name.is_some_and(|name| self.document.source(name) == word))
        };
        let with_docs = |functions: Vec<ScopeId>| {
            let documented = functions.iter().copied().chain(is_constructor.then_some(own));
            let docs: Vec<Span> = documented.flat_map(|id| self.documented(id, word, docstrings::PARAMETERS)).collect();
            let mut found = self.variable(functions, word);
            found.sure.extend(docs);
            found
        };
        if !takes_keyword(node) {
            return Some(with_docs(vec![function]));
        }
        let is_twin = |id: &ScopeId| {
            let is_named = |it: &Node| it.field("name").is_some_and(|name| callable.sure.contains(&name.byte_range()));
            *id == function || self.scopes.node(*id).filter(is_named).is_some_and(takes_keyword)
        };
        let mut found = with_docs((0..self.scopes.scopes.len()).filter(is_twin).collect());
        for (callee, scope, keyword) in self.keywords(word).into_iter().filter(|it| it.0.kind() != "dotted_name") {
            let called = access(callee).map_or(callee, |(_, name)| name);
            let is_sure = match access(callee).filter(|_| self.document.source(called) == CONSTRUCTOR) {
                _ if !is_constructor => callable.sure.contains(&called.byte_range()),
                Some((object, _)) => {
                    let class = self.class_of(object, scope);
                    class.and_then(|class| self.constructor_of(class, usize::from(self.is_super(object)))) == Some(own)
                }
                None => self.constructed(callee, scope).and_then(|class| self.constructor_of(class, 0)) == Some(own),
            };
            // As in `partial(f, word=1)`.
            let hands_it_on = || {
                let arguments = callee.parent().and_then(|call| call.field("arguments")).map(Node::items);
                arguments.into_iter().flatten().any(|it| callable.sure.iter().any(|span| span.end == it.end_byte()))
            };
            if is_sure {
                found.sure.push(keyword);
            } else if callable.uncertain.contains(&called.byte_range()) || hands_it_on() {
                found.uncertain.push(keyword);
            }
        }
        Some(found)
    }

    fn of_name(&self, offset: usize) -> Option<References> {
        let name = self.scopes.name_at(offset)?;
        let home = self.scopes.resolve(name);
        if self.scopes.kind(home) == ScopeKind::Class {
            return Some(self.member(home, name.word));
        }
        let mut found = self.variable(vec![home], name.word);
        if home == MODULE {
            found.sure.extend(self.listed(MODULE, "__all__", name.word));
            found.sure.extend(self.lookups(name.word).into_iter().filter(|it| it.1 == Some(MODULE)).map(|it| it.0));
        }
        let own_names = self.own_name_strings(&found, name.word);
        found.sure.extend(own_names);
        Some(found)
    }

    fn is_imported(&self, span: &Span) -> bool {
        self.scopes.name_at(span.start).is_some_and(|name| name.role == Role::Import)
    }

    fn is_parameter(&self, function: ScopeId, word: &str) -> bool {
        let parameters = self.scopes.node(function).map(|node| function_parts(self.document, node).parameters);
        parameters.into_iter().flatten().any(|it| it.name.is_some_and(|name| self.document.source(name) == word))
    }
}

impl<'a> Finder<'a> for PythonFinder<'a> {
    fn scopes(&self) -> &Scopes<'a> {
        &self.scopes
    }

    fn is_name(&self, word: &str) -> bool {
        syntax::python::is_name(word)
    }

    fn clash(&self, found: &References, new: &'a str, _after: &Scopes<'a>) -> Option<Clash> {
        if let Some(taken) = found.is_member.then(|| self.inherited(&found.homes, new)).flatten() {
            return Some((taken, "the class has a member of that name"));
        }
        if let Some(stray) = self.mangled_apart(found, new) {
            return Some((stray, "Python would mangle a name with two leading underscores differently"));
        }
        let is_package = |span: &&Span| self.is_imported(span) && self.document.text.after(span.end).starts_with('.');
        Some((found.sure.iter().find(is_package)?.clone(), "an import of a package binds the old name"))
    }

    fn respell(&self, span: &Span, new: &str) -> String {
        if self.is_imported(span) {
            format!("{} as {new}", self.document.part(span))
        } else {
            self.mangled_as(span, new)
        }
    }

    fn side_effects(&self, symbol: &Symbol, found: &References, new: &str) -> Vec<(Span, String)> {
        let is_changed = |field: &&Span| {
            let next = found.sure.get(found.sure.partition_point(|span| span.start < field.start));
            next.is_some_and(|span| contains(field, span))
        };
        let labels = self.survey.labelled_fields.iter().filter(is_changed);
        let labels =
            labels.map(|field| (field.clone(), format!("this f-string prints its code, so now prints `{new}`.")));
        let by_tests = symbol.name.as_ref().and_then(|name| Some((name.clone(), self.effect_on_tests(name, new)?)));
        labels.chain(by_tests).collect()
    }

    fn references(&self, symbol: &Symbol) -> Option<References> {
        let span = symbol.name.as_ref()?;
        let word = self.document.part(span);
        let mut found = match self.scopes.name_at(span.start).map(|name| self.scopes.resolve(name)) {
            Some(home) if self.is_parameter(home, word) => self.parameter(home, word)?,
            Some(_) => self.of_name(span.start)?,
            None => self.member(self.attributes(word).into_iter().find(|it| it.0.byte_range() == *span)?.1?, word),
        };
        self.add_injected(&mut found, span);
        self.add_mangled_with_class(&mut found, span);
        let formatted = self.formatted_locals(&found, word);
        found.uncertain.extend(formatted);
        let mut found = found.sorted();
        let uncertain = std::mem::take(&mut found.uncertain).into_iter().filter(|span| !found.includes(span)).collect();
        Some(References { uncertain, ..found })
    }
}
