//! What one file's names are, read once for all the names that are sought in it.

use rustc_hash::{FxHashMap, FxHashSet};
use symbols::scopes::{MODULE, Name};
use symbols::{Document, Kind, Scopes};
use syntax::imports::Import;
use syntax::spec::Modules;
use workspace::{ImportResolver, Sources};

use crate::javascript::refactor::analysis::word_offsets;

pub enum Variable {
    Local,
    /// The file declares or imports it.
    OfModule,
    Free,
}

pub struct Survey {
    /// By offset. A member's name after a dot is no variable.
    pub variables: FxHashMap<usize, Variable>,
    /// By the offset of the name.
    pub declarations: FxHashMap<usize, Kind>,
    pub top_symbols: FxHashSet<String>,
    /// The files that it imports. None in a language whose files see each other without that.
    modules: Option<FxHashSet<String>>,
}

impl Survey {
    pub fn of(document: &Document, resolver: &mut ImportResolver) -> Self {
        let (scopes, symbols) = (Scopes::of(document), document.symbols());
        let variable = |name: &Name| match scopes.resolve(name) {
            MODULE if scopes.binds(MODULE, name.word) => Variable::OfModule,
            _ if scopes.is_local(name) => Variable::Local,
            _ => Variable::Free,
        };
        let resolve = |import: Import| {
            let name = import.name.map_or("", |name| document.source(name));
            resolver.resolve(document.language, &document.path, import.path(document), name)
        };
        let imports_files = matches!(document.language.spec.search.modules, Modules::Python);
        Self {
            variables: scopes.names.iter().map(|name| (name.span.start, variable(name))).collect(),
            declarations: symbols.iter().filter_map(|it| Some((it.name.as_ref()?.start, it.kind))).collect(),
            top_symbols: symbols.iter().filter(|it| it.depth == 0).map(|it| it.path.to_string()).collect(),
            modules: imports_files.then(|| document.imports().into_iter().filter_map(resolve).collect()),
        }
    }

    /// Whether it imports `home`, or a module that may pass the name on.
    pub fn may_import(&self, sources: &Sources, home: &str, name: &str) -> bool {
        let passes_it_on = |text: &str| text.contains("import *") || word_offsets(text, name).next().is_some();
        let is_source = |module: &String| sources.text(module).is_some_and(|text| passes_it_on(text));
        self.modules.as_ref().is_none_or(|modules| modules.contains(home) || modules.iter().any(is_source))
    }
}
