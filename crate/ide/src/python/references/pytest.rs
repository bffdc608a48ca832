//! What pytest ties together by name: a test's parameters, `parametrize` and fixtures; and which names it collects.

use symbols::function_parts;
use symbols::references::References;
use symbols::scopes::{MODULE, ScopeId, ScopeKind};
use syntax::python::nodes;
use syntax::{Node, NodeExt};
use text::{Span, last_name};
use workspace::paths::file_name;

use super::PythonFinder;
use super::quoted_types::is_among;

const HOOKS: &str = "setUp tearDown setUpClass tearDownClass setUpModule tearDownModule asyncSetUp asyncTearDown \
    setup_method teardown_method setup_class teardown_class setup_function teardown_function setup_module \
    teardown_module pytestmark";

impl<'a> PythonFinder<'a> {
    /// The expressions that decorate a function or a class.
    fn decorators_of(&self, scope: ScopeId) -> Vec<Node<'a>> {
        let statement = self.scopes.node(scope).and_then(|node| node.parent());
        let decorators = statement.filter(|it| it.kind() == "decorated_definition").map(nodes::decorators);
        decorators.into_iter().flatten().filter_map(|decorator| decorator.items().first().copied()).collect()
    }

    /// The name by which a fixture is asked for.
    fn fixture_name(&self, function: ScopeId) -> Option<Span> {
        let is_fixture = |it: &Node| {
            self.origin(it.field("function").unwrap_or(*it)).is_some_and(|path| last_name(&path) == "fixture")
        };
        match self.keyword_argument(self.decorators_of(function).into_iter().find(is_fixture)?, "name") {
            Some(name) => self.content(name.field("value")?),
            None => Some(self.scopes.node(function)?.field("name")?.byte_range()),
        }
    }

    /// Whether pytest fills the function's parameter. It does not fill one that has a default.
    fn is_injected(&self, function: ScopeId, word: &str) -> bool {
        let Some(node) = self.scopes.node(function).filter(|_| self.scopes.binds(function, word)) else { return false };
        let asks = |it: &symbols::Parameter| {
            !it.is_rest
                && it.node.field("value").is_none()
                && it.name.is_some_and(|name| self.document.source(name) == word)
        };
        function_parts(self.document, node).parameters.iter().any(asks)
            && (self.name_of(function).starts_with("test") || self.fixture_name(function).is_some())
    }

    /// The places where the calls under the node ask for `word`, or give it values.
    fn mentions(&self, root: Node, word: &str) -> Vec<Span> {
        let mut lists = Vec::new();
        syntax::walk(root, |node, _| {
            match last_name(&if node.kind() == "call" { self.callee_path(node) } else { String::new() }) {
                "parametrize" => lists.extend([self.argument(node, 0, "argnames"), self.argument(node, 2, "indirect")]),
                "usefixtures" | "getfixturevalue" | "lazy_fixture" => lists.push(node.field("arguments")),
                _ => {}
            }
            true
        });
        let strings = lists.into_iter().flatten().flat_map(|list| self.strings_in(list));
        strings.filter_map(|string| self.content(string)).flat_map(|content| self.words_in(&content, word)).collect()
    }

    /// The function, class or module whose marks name `word` for the function, with those places.
    fn marked(&self, function: ScopeId, word: &str) -> Option<(ScopeId, Vec<Span>)> {
        self.scopes.outwards(function).filter(|&id| self.scopes.kind(id) != ScopeKind::TypeParameters).find_map(|id| {
            let assigned = self.scopes.occurrences(id, "pytestmark");
            let assigned = assigned.filter_map(|name| nodes::statement_of(self.document.node_at(&name.span).ok()?));
            let marks = self.decorators_of(id).into_iter().chain(assigned);
            Some((id, marks.flat_map(|mark| self.mentions(mark, word)).collect::<Vec<_>>()))
                .filter(|it| !it.1.is_empty())
        })
    }

    /// Whether what a module, class or function provides reaches the scope.
    fn reaches(&self, provider: ScopeId, scope: ScopeId) -> bool {
        self.scopes.outwards(scope).any(|id| self.lineage(id).contains(&provider))
    }

    fn fixtures_named(&self, word: &str) -> Vec<(ScopeId, Span)> {
        if !self.document.text.contains("fixture") {
            return Vec::new();
        }
        let functions = (0..self.scopes.scopes.len()).filter(|&id| self.scopes.kind(id) == ScopeKind::Function);
        functions
            .filter_map(|id| Some((id, self.fixture_name(id).filter(|name| self.document.part(name) == word)?)))
            .collect()
    }

    /// The outermost scope with one of the fixtures that reaches the function, and that fixture.
    fn provider(&self, fixtures: &[(ScopeId, Span)], function: ScopeId) -> Option<(ScopeId, ScopeId)> {
        let homes = fixtures.iter().filter_map(|&(id, _)| Some((self.declaring(id)?, id)));
        homes.filter(|&(home, _)| self.reaches(home, function)).min()
    }

    /// Adds all that is one name to pytest with the fixture or the parameter at `name`.
    pub(super) fn add_injected(&self, found: &mut References, name: &Span) {
        let word = self.document.part(name);
        let fixtures = self.fixtures_named(word);
        let home = self.scopes.name_at(name.start).map(|name| self.scopes.resolve(name));
        let asker = home.filter(|&id| self.is_injected(id, word));
        let Some(own) = asker.or(fixtures.iter().find(|it| it.1 == *name).map(|it| it.0)) else { return };
        // A fixture that asks for its own name gets the one that it overrides.
        let (reach, outermost) = match self.provider(&fixtures, own).filter(|it| Some(it.1) != asker) {
            Some((home, fixture)) => (home, Some(fixture)),
            None => {
                let Some((id, places)) = self.marked(own, word) else { return };
                found.sure.extend(places);
                (id, None)
            }
        };
        let mut homes = Vec::new();
        for id in (0..self.scopes.scopes.len()).filter(|&id| self.reaches(reach, id)) {
            if Some(id) != outermost && self.is_injected(id, word) {
                homes.push(id);
            }
            let is_top = id == reach || reach != MODULE && self.scopes.kind(id) == ScopeKind::Class;
            let roots = self.decorators_of(id).into_iter().chain(self.scopes.node(id));
            if is_top && (outermost.is_some() || self.scopes.kind(id) != ScopeKind::Function) {
                found.sure.extend(roots.flat_map(|root| self.mentions(root, word)));
            }
        }
        for (id, span) in fixtures.into_iter().filter(|it| outermost.is_some() && self.reaches(reach, it.0)) {
            homes.extend(self.declaring(id).filter(|_| self.scopes.name_at(span.start).is_some()));
            found.sure.push(span);
        }
        let more = self.variable(homes, word);
        found.sure.extend(more.sure);
        found.homes.extend(more.homes);
    }

    /// How a new name for the symbol at `name` changes what a test runner does.
    pub(super) fn effect_on_tests(&self, name: &Span, new: &str) -> Option<String> {
        let (old, file) = (self.document.part(name), file_name(&self.document.path));
        let home = self.scopes.resolve(self.scopes.name_at(name.start)?);
        let is_test_file = file.starts_with("test") || file.ends_with("_test.py");
        if self.is_injected(home, old) {
            let is_own = self.provider(&self.fixtures_named(old), home).is_some_and(|it| it.1 != home);
            let decorators =
                self.decorators_of(home).into_iter().map(|it| self.document.source(it)).collect::<String>();
            let is_given = self.marked(home, old).is_some() && !decorators.contains("indirect");
            let is_placed = is_among("self cls", old) || decorators.contains("patch");
            let is_pytests = is_test_file || self.fixture_name(home).is_some();
            return (is_pytests && !is_own && !is_given && !is_placed).then(|| {
                format!("pytest fills `{old}` by name from outside this file, and will now look for a fixture `{new}`.")
            });
        }
        let is_case = |class: ScopeId| self.derives(class, |base| base.ends_with("TestCase"));
        let is_collected = match self.scopes.kind(home) {
            ScopeKind::Class => is_case(home) || is_test_file && self.name_of(home).starts_with("Test"),
            kind => kind == ScopeKind::Module && (is_test_file || file == "conftest.py"),
        };
        let own = self.scope_named_at(name.start).filter(|&id| !is_case(id) && self.fixture_name(id).is_none());
        let prefix = own.map(|id| if self.scopes.kind(id) == ScopeKind::Class { "Test" } else { "test" });
        let is_run = |name: &str| {
            prefix.is_some_and(|prefix| name.starts_with(prefix))
                || is_among(HOOKS, name)
                || name.starts_with("pytest_")
        };
        let fate = if is_run(old) { "no longer" } else { "now" };
        (is_collected && is_run(old) != is_run(new))
            .then(|| format!("test runners go by names, so as `{new}` this is {fate} run."))
    }
}
