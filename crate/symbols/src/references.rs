//! Where a symbol is named in its own file. What only a type checker could decide is never guessed.

use rustc_hash::FxHashSet;
use text::{ErrorCode, Result, Span, Text, touches};

use crate::members::{Member, Members};
use crate::scopes::{MODULE, Name, Role, ScopeId, ScopeKind};
use crate::{Document, Scopes, Symbol};

#[derive(Default)]
pub struct References {
    /// The scopes that have the symbol as a variable: several for a member that is overridden.
    pub homes: Vec<ScopeId>,
    pub is_member: bool,
    /// Whether an interface that the file does not show may ask for it by name.
    pub may_implement: bool,
    /// Every place that surely names it, definitions included.
    pub sure: Vec<Span>,
    pub uncertain: Vec<Span>,
    /// Where those of the sure places start that name it as a key.
    pub keys: Vec<usize>,
}

impl References {
    pub fn sorted(mut self) -> Self {
        for spans in [&mut self.sure, &mut self.uncertain] {
            spans.sort_by_key(|span| span.start);
            spans.dedup();
        }
        self
    }

    /// They must be sorted.
    pub fn includes(&self, span: &Span) -> bool {
        self.sure.binary_search_by_key(&span.start, |own| own.start).is_ok()
    }

    /// Whether other files may use it.
    pub fn is_public(&self) -> bool {
        self.is_member || self.homes.contains(&MODULE)
    }
}

/// A place that stands in the way of a new name, and why.
pub type Clash = (Span, &'static str);

/// Finds references by one language's rules.
pub trait Finder<'a> {
    fn scopes(&self) -> &Scopes<'a>;

    /// None for a symbol that has no name.
    fn references(&self, symbol: &Symbol) -> Option<References>;

    /// Whether a symbol can have this name.
    fn is_name(&self, word: &str) -> bool;

    /// Fails if the symbol cannot be renamed at all.
    fn admit(&self, _symbol: &Symbol, _found: &References) -> Result<()> {
        Ok(())
    }

    /// A clash that scopes alone do not show. `after` has the new name.
    fn clash(&self, found: &References, new: &'a str, after: &Scopes<'a>) -> Option<Clash>;

    /// What else the new name changes, each with its place.
    fn side_effects(&self, _symbol: &Symbol, _found: &References, _new: &str) -> Vec<(Span, String)> {
        Vec::new()
    }

    /// What a rename writes in the place of a reference.
    fn respell(&self, _span: &Span, new: &str) -> String {
        new.to_owned()
    }
}

/// The finder of a language that is only data.
pub struct QueryFinder<'a> {
    document: &'a Document,
    members: Members<'a>,
}

impl<'a> QueryFinder<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, members: Members::of(document) }
    }

    fn variable(&self, own: &Name<'a>) -> References {
        let scopes = &self.members.scopes;
        let home = scopes.resolve(own);
        let (mut homes, mut sure, mut doubtful, mut shorthand_keys) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for own in scopes.meanings(own) {
            let own_homes = scopes.homes(own);
            for name in scopes.names.iter().filter(|name| (name.word, name.namespace) == (own.word, own.namespace)) {
                match own_homes.contains(&scopes.resolve(name)) {
                    true => {
                        sure.push(name.span.clone());
                        shorthand_keys.extend((name.role == Role::Member).then_some(name.span.start));
                    }
                    false => doubtful.extend(scopes.may_mean(name, own).then(|| name.span.clone())),
                }
            }
            homes.extend(own_homes);
        }
        homes.dedup();
        // An import may bring a type's members in as plain names.
        let is_free = |name: &&Name| {
            (name.word, name.namespace, name.role) == (own.word, "", Role::Use)
                && !scopes.binds(scopes.resolve(name), name.word)
                && !scopes.shorthands.contains_key(&name.span.start)
        };
        if !own.namespace.is_empty() && own.word.starts_with(char::is_uppercase) {
            doubtful.extend(scopes.names.iter().filter(is_free).map(|name| name.span.clone()));
        }
        // In a literal of an unknown type, a key may be this variable.
        let may_be_it =
            |key: &Name| key.namespace == "key" && scopes.resolve(&Name { namespace: "", ..key.clone() }) == home;
        let keys = self.members.accesses.iter().filter(|(key, literal)| {
            self.document.source(*key) == own.word
                && scopes.name_at(key.start_byte()).is_some_and(may_be_it)
                && !self.members.is_known(*literal)
        });
        let uncertain = keys.map(|(key, _)| key.byte_range()).chain(doubtful).collect();
        References {
            is_member: scopes.is_named(home),
            homes,
            sure,
            uncertain,
            keys: shorthand_keys,
            ..References::default()
        }
    }

    /// The members whose declaration is among the references. An embedded one has its type's name.
    fn members_in(&self, found: &References) -> Vec<Member<'a>> {
        found.sure.iter().filter_map(|span| self.members.declared.get(&span.start).copied()).collect()
    }

    fn add_member_uses(&self, found: &mut References, word: &'a str) {
        let own = self.members_in(found);
        let names: FxHashSet<_> = own.iter().map(|member| member.name).collect();
        let Some(form) = own.first().map(|member| member.form) else { return };
        found.may_implement = form == "method";
        // A method and an interface's method of one name may stand for each other.
        let may_be_one = |other: &Member| {
            !names.contains(&other.name)
                && matches!((form, other.form), ("abstract", "method" | "abstract") | ("method", "abstract"))
        };
        let namesakes = self.members.declared.values().filter(|other| self.document.source(other.name) == word);
        found.uncertain.extend(namesakes.filter(|other| may_be_one(other)).map(|other| other.name.byte_range()));
        for &(name, object) in self.members.accesses.iter().filter(|(name, _)| self.document.source(*name) == word) {
            match self.members.type_of(object).and_then(|owner| self.members.own_member(owner, word)) {
                Some(member) if names.contains(&member.name) => found.sure.push(name.byte_range()),
                Some(other) if !may_be_one(&other) => {}
                _ => found.uncertain.push(name.byte_range()),
            }
        }
    }

    /// A type that has one of the members, by embedding or not, must neither have nor be asked for `new`.
    fn member_clash(&self, found: &References, new: &'a str) -> Option<Clash> {
        let members = &self.members;
        let old = self.document.source(self.members_in(found).first()?.name);
        let has_it = |owner| members.reachable(owner, old).iter().any(|it| found.includes(&it.name.byte_range()));
        let owners: FxHashSet<_> = members.declared.values().filter_map(|member| member.owner).collect();
        let taken = owners.into_iter().filter(|&owner| has_it(owner)).flat_map(|owner| members.reachable(owner, new));
        if let Some(taken) = taken.min_by_key(|member| member.name.start_byte()) {
            return Some((taken.name.byte_range(), "the type has a member of that name"));
        }
        let mut uses = members.accesses.iter().filter(|(name, _)| self.document.source(*name) == new);
        let (name, _) = uses.find(|(_, object)| members.type_of(*object).is_some_and(has_it))?;
        Some((name.byte_range(), "a member of that name is in use"))
    }

    /// An `@access`, such as a bare `return`, uses each `@result` of its function without naming it.
    fn hidden_result(&self, after: &Scopes<'a>) -> Option<Clash> {
        let query = self.document.query_capturing("locals", "result");
        let hides = |&&(node, scope): &&(syntax::Node, ScopeId)| {
            let function = after.around(scope, ScopeKind::Function).and_then(|id| after.node(id));
            let results = function.into_iter().flat_map(|function| query.matches_at(function, &self.document.text));
            results.filter_map(|found| after.name_at(found.get("result")?.start_byte())).any(|result| {
                let implied = Name { span: node.byte_range(), scope, role: Role::Use, ..result.clone() };
                self.is_name(result.word) && after.resolve(&implied) != result.scope
            })
        };
        Some((after.accesses.iter().find(hides)?.0.byte_range(), "one name would hide a result"))
    }

    fn is_plain(&self, word: &str) -> bool {
        let spec = &self.document.language.spec.symbols;
        let word = word.trim_start_matches(|first| spec.sigils.contains(first));
        word.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && word.chars().all(|it| it.is_alphanumeric() || it == '_' || spec.name_characters.contains(it))
            && !spec.reserved.has(word)
    }

    fn is_entry_point(&self, found: &References, word: &str) -> bool {
        found.homes == [MODULE] && self.document.language.spec.symbols.entry_points.has(word)
    }
}

impl<'a> Finder<'a> for QueryFinder<'a> {
    fn scopes(&self) -> &Scopes<'a> {
        &self.members.scopes
    }

    fn references(&self, symbol: &Symbol) -> Option<References> {
        let span = symbol.name.as_ref()?;
        let mut found = match self.scopes().name_at(span.start) {
            Some(name) if !self.members.declared.contains_key(&span.start) => self.variable(name),
            _ => References { is_member: true, sure: vec![span.clone()], ..References::default() },
        };
        self.add_member_uses(&mut found, self.document.part(span));
        Some(found.sorted())
    }

    fn is_name(&self, word: &str) -> bool {
        // A grammar may have tokens of one letter, such as the flags of a test.
        let is_keyword = word.len() > 1 && self.document.parse.tree.language().id_for_node_kind(word, false) != 0;
        self.is_plain(word) && (!is_keyword || self.document.language.spec.symbols.soft_keywords.has(word))
    }

    fn admit(&self, symbol: &Symbol, found: &References) -> Result<()> {
        let (address, word) = (symbol.address(), symbol.name.as_ref().map_or("", |name| self.document.part(name)));
        if found.is_member && self.members_in(found).iter().any(|member| member.form == "embedded") {
            return ErrorCode::UnsupportedAction
                .fail(format!("`{address}` is embedded, so it has its type's name. Rename the type."));
        }
        if !self.is_plain(word) || self.is_entry_point(found, word) {
            return ErrorCode::UnsupportedAction.fail(format!(
                "The language gives the name of `{address}` a meaning. If you mean to change that, use replace_in_body."
            ));
        }
        let home = self.scopes().node(found.homes.first().copied().unwrap_or(MODULE)).unwrap_or(self.document.root());
        let errors = syntax::error_spans(self.document.root());
        // Where a grammar is known to misread valid code, only an error that may hold a use stands in the way.
        let may_matter = |error: &Span| {
            let text = &*self.document.text;
            self.document.language.spec.syntax.masks.is_none()
                || text.part(text.line_start(error.start)..text.line_end(error.end)).contains(word)
        };
        let Some(error) = errors.iter().find(|it| touches(it, &home.byte_range()) && may_matter(it)) else {
            return Ok(());
        };
        let line = self.document.lines().line_of(error.start);
        let message = format!("An old syntax error at line {line} hides the scopes. Mend that with apply_patch first.");
        Err(ErrorCode::SyntaxError.error(message).with(|details| details.line = Some(line)))
    }

    fn clash(&self, found: &References, new: &'a str, after: &Scopes<'a>) -> Option<Clash> {
        if self.is_entry_point(found, new) {
            return Some((found.sure.first()?.clone(), "the language gives that name a meaning"));
        }
        let captured = || Some((after.captured(new)?, "one name would hide the other"));
        self.member_clash(found, new).or_else(|| self.hidden_result(after)).or_else(captured)
    }
}
