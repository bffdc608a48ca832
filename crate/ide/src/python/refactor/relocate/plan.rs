//! What a move asks of each module, or why it cannot be made.

use std::collections::BTreeSet;

use edit::actions::imports::Imported;
use edit::{Replacement, UncertainPlace};
use itertools::Itertools;
use symbols::Found;
use symbols::scopes::{MODULE, Name, Role};
use syntax::NodeExt;
use text::{Error, ErrorCode, Result, Span, Text, contains};

use crate::python::refactor::imports::{name_for, reroute, root_of, stem_of, unnamed};
use crate::python::refactor::{place, unsearched};
use crate::python::references::project::{FileUses, Meaning, Module, Modules, is_star};

/// An import to add: the module, and the item unless the module is taken whole.
pub type Wanted = (String, Option<String>);

#[derive(Default)]
pub struct Plan {
    /// By path: the text that was read, what to change in it, and what it must import then.
    pub importers: Vec<(String, String, Vec<Replacement>, Option<Wanted>)>,
    pub needs: Vec<Wanted>,
    /// The statements that the code needs under `if TYPE_CHECKING:`.
    pub type_imports: Vec<String>,
    /// How the source imports it back, if it must.
    pub back: Option<Wanted>,
    /// Where the destination imported it.
    pub superseded: Option<usize>,
    pub left: Vec<UncertainPlace>,
}

struct Planner<'m, 'a> {
    modules: &'m Modules<'a>,
    source: &'m Module<'a>,
    destination: &'m Module<'a>,
    name: &'m str,
    extent: Span,
    plan: Plan,
    /// A name that the destination takes from the source.
    taken_from_source: Option<&'a str>,
}

fn refusal(name: &str, cause: &str) -> Error {
    ErrorCode::Conflict.error(format!("`{name}` cannot be moved: {cause}."))
}

impl<'a> Planner<'_, 'a> {
    /// How `from` names the module `to`: as its other imports of the workspace do, or else the source's.
    fn module_name(&self, from: &Module<'a>, to: &str) -> Result<String> {
        let example = |module: &Module<'a>| {
            module.imports.iter().find_map(|it| Some((it.path, self.modules.file_of(module.path, it.path)?)))
        };
        let root = root_of(self.modules.sources, self.source.path);
        let plain = stem_of(self.source.path).after(root.len()).trim_start_matches('/').replace('/', ".");
        let (like, old) = example(from).or_else(|| example(self.source)).unwrap_or((&plain, self.source.path));
        name_for(self.modules.sources, from.path, stem_of(to), like, stem_of(old)).ok_or_else(|| unnamed(to))
    }

    fn as_wanted(&self, import: &Imported<'a>) -> Result<Wanted> {
        let code = self.source.document.source(import.node).to_owned();
        if import.name.is_none() {
            return Ok((code, None));
        }
        let file = self.modules.file_of(self.source.path, import.path).filter(|_| import.path.starts_with('.'));
        let rebased = file.map(|it| {
            name_for(self.modules.sources, self.destination.path, stem_of(it), import.path, stem_of(it))
                .ok_or_else(|| unnamed(it))
        });
        Ok((rebased.transpose()?.unwrap_or_else(|| import.path.to_owned()), Some(code)))
    }

    fn add_need(&mut self, used: &Name<'a>) -> Result<()> {
        let (source, word) = (self.source, used.word);
        let Some(meaning) = self.modules.variable(source, MODULE, word) else {
            let is_own_place = matches!(word, "__name__" | "__file__" | "__package__" | "globals");
            self.plan.left.extend(is_own_place.then(|| UncertainPlace {
                offset: None,
                ..place(source, used.span.start, "it means something else in the new module")
            }));
            let unread =
                source.imports.iter().filter(|it| is_star(it) && self.modules.file_of(source.path, it.path).is_none());
            self.plan.needs.extend(unread.map(|it| (it.path.to_owned(), Some("*".to_owned()))));
            return Ok(());
        };
        let is_same = |other: &Meaning<'a>| match (other, &meaning) {
            (Meaning::Module { file: Some(a), .. }, Meaning::Module { file: Some(b), .. }) => a == b,
            (Meaning::Module { dotted: a, .. }, Meaning::Module { dotted: b, .. }) => a == b,
            _ => *other == meaning,
        };
        let binders = source.binders(MODULE, word);
        let imports = binders.iter().filter_map(|(_, name)| source.import_at(name.start_byte())).collect_vec();
        match self.modules.variable(self.destination, MODULE, word) {
            Some(other) if !is_same(&other) => {
                return Err(refusal(
                    self.name,
                    &format!("it needs `{word}`, which means something else in {}", self.destination.path),
                ));
            }
            // `import a.b` may still be needed beside `import a.c`.
            Some(_) if imports.iter().all(|it| it.name.is_some()) => return Ok(()),
            _ => {}
        }
        if source.scopes().names.iter().any(|it| it.word == word && it.role == Role::Global) {
            return Err(refusal(
                self.name,
                &format!(
                    "it reads `{word}`, which `global` rebinds, and an import would keep the first value. Move both, or neither"
                ),
            ));
        }
        let is_for_types = |it: &Imported| {
            it.block
                .parent()
                .and_then(|it| it.field("condition"))
                .is_some_and(|it| source.document.source(it).ends_with("TYPE_CHECKING"))
        };
        match meaning {
            _ if !imports.is_empty()
                && imports.len() == binders.len()
                && imports.iter().all(|it| it.block == source.document.root() || is_for_types(it)) =>
            {
                for import in imports {
                    match (self.as_wanted(import)?, is_for_types(import)) {
                        (wanted, false) => self.plan.needs.push(wanted),
                        ((module, Some(item)), true) => {
                            self.plan.type_imports.push(format!("from {module} import {item}"))
                        }
                        ((module, None), true) => self.plan.type_imports.push(format!("import {module}")),
                    }
                }
            }
            Meaning::Declared(id) if binders.is_empty() && id.word == word => {
                self.plan.needs.push((self.module_name(self.destination, id.path)?, Some(word.to_owned())))
            }
            _ => {
                self.taken_from_source.get_or_insert(word);
                self.plan.needs.push((self.module_name(self.destination, source.path)?, Some(word.to_owned())));
            }
        }
        Ok(())
    }

    /// Whether loading one module loads the other.
    fn leads_to(&self, from: &str, to: &str, skipped: Option<usize>) -> bool {
        let (mut pending, mut visited) = (Vec::from_iter(self.modules.module(from)), BTreeSet::new());
        while let Some(module) = pending.pop() {
            let on_load = module.imports.iter().filter(|it| {
                it.block == module.document.root() && (module.path != from || Some(it.node.start_byte()) != skipped)
            });
            for import in on_load {
                let submodule = if let Meaning::Module { file, .. } = self.modules.imported(module, import) {
                    file.filter(|_| import.name.is_some())
                } else {
                    None
                };
                let files = submodule
                    .or_else(|| self.modules.file_of(module.path, import.path))
                    .filter(|it| visited.insert(*it));
                pending.extend(files.and_then(|it| self.modules.module(it)));
            }
        }
        visited.contains(to)
    }

    /// Gives false if the file still reaches it through the source.
    fn follow(&mut self, module: &Module<'a>, file: &FileUses) -> Result<bool> {
        let (source, name, document) = (self.source.path, self.name, module.document);
        let direct = module
            .imports
            .iter()
            .filter(|it| it.name == Some(name) && self.modules.file_of(module.path, it.path) == Some(source))
            .collect_vec();
        let (mut replacements, mut wanted, mut has_followed) = (Vec::new(), None, true);
        for import in direct {
            if module.path == self.destination.path && import.alias.is_none() {
                self.plan.superseded = Some(import.node.start_byte());
                continue;
            }
            let new = name_for(
                self.modules.sources,
                module.path,
                stem_of(self.destination.path),
                import.path,
                stem_of(source),
            );
            replacements.extend(reroute(
                document,
                &module.imports,
                &[(
                    import,
                    new.ok_or_else(|| unnamed(self.destination.path))?,
                    document.source(import.node).to_owned(),
                )],
            ));
        }
        let is_from_source =
            |it: &Imported<'a>| is_star(it) && self.modules.file_of(module.path, it.path) == Some(source);
        let mut needs_name = file.homes.contains(&MODULE)
            && !module.scopes().binds(MODULE, name)
            && module.imports.iter().any(is_from_source);
        for span in file.sure.iter().filter(|it| {
            module.scopes().name_at(it.start).is_none()
                && module.import_at(it.start).is_none()
                && !module.listed(name).contains(it)
        }) {
            let whole = document.node_at(span)?.parent().filter(|it| it.kind() == "attribute");
            let object = whole.and_then(|it| it.field("object")).map(|it| self.modules.value(module, it));
            let is_free = module.scopes().names.iter().all(|it| it.word != name || file.sure.contains(&it.span));
            match whole.filter(|it| is_free && it.parent().and_then(|user| user.field("left")) != Some(*it)) {
                _ if matches!(object, Some(Meaning::Module { file, .. }) if file != Some(source)) => {}
                Some(whole) => {
                    replacements.push(Replacement::new(whole.byte_range(), name));
                    needs_name |= !module.scopes().binds(MODULE, name);
                }
                None => {
                    self.plan.left.push(place(
                        module,
                        span.start,
                        "it names it in the old module, which other files no longer ask",
                    ));
                    has_followed = false;
                }
            }
        }
        if needs_name && module.path != self.destination.path {
            wanted = Some((self.module_name(module, self.destination.path)?, Some(name.to_owned())));
        }
        self.plan.left.extend(file.uncertain.iter().map(|(span, reason)| place(module, span.start, reason)));
        self.plan.importers.extend(
            (!replacements.is_empty() || wanted.is_some())
                .then(|| (module.path.to_owned(), document.text.to_string(), replacements, wanted)),
        );
        Ok(has_followed)
    }

    fn plan(mut self, found: &Found) -> Result<Plan> {
        let (source, destination, name, extent) = (self.source, self.destination, self.name, self.extent.clone());
        let own = || source.scopes().names.iter().filter(|it| source.scopes().resolve(it) == MODULE);
        if own()
            .any(|it| it.word == name && !matches!(it.role, Role::Use | Role::Quoted) && !contains(&extent, &it.span))
        {
            return Err(refusal(
                name,
                "other code of its module binds it too, and would no longer reach the same variable",
            ));
        }
        let ours = self.modules.variable(source, MODULE, name);
        if self.modules.variable(destination, MODULE, name).is_some_and(|it| Some(it) != ours) {
            return Err(refusal(
                name,
                &format!("{} has that name already. Rename one of them first", destination.path),
            ));
        }
        let needed =
            own().filter(|it| contains(&extent, &it.span) && it.word != name).unique_by(|it| it.word).collect_vec();
        needed.into_iter().try_for_each(|it| self.add_need(it))?;
        let futures = source.imports.iter().filter(|it| it.path == "__future__").filter_map(|it| it.name);
        self.plan.needs.splice(0..0, futures.map(|it| ("__future__".to_owned(), Some(it.to_owned()))));
        let mut is_still_needed = false;
        for (path, file) in self.modules.uses(source, &found.symbol, false).files {
            is_still_needed |= match path == source.path {
                true => file.sure.iter().any(|span| !contains(&extent, span)),
                false => !self.follow(self.modules.require(path)?, &file)?,
            };
        }
        // A package may pass the name on by a star, for users outside the workspace.
        let passes_all_on = |it: &&Module<'a>| {
            it.path.contains("__init__.")
                && it
                    .imports
                    .iter()
                    .any(|star| is_star(star) && self.modules.file_of(it.path, star.path) == Some(source.path))
        };
        is_still_needed |= source.is_starred(name)
            && self.modules.modules_where(|_, text| text.contains("import *")).iter().any(passes_all_on);
        if is_still_needed {
            let cycle = match self.taken_from_source {
                Some(word) => Some(format!("it needs `{word}` from {}", source.path)),
                None => self
                    .leads_to(destination.path, source.path, self.plan.superseded)
                    .then(|| format!("{} imports {}", destination.path, source.path)),
            };
            if let Some(cycle) = cycle {
                return Err(refusal(
                    name,
                    &format!(
                        "{cycle}, which still uses it, so each would import the other. Move what it needs first, or its users too"
                    ),
                ));
            }
            self.plan.back = Some((self.module_name(source, destination.path)?, Some(name.to_owned())));
        } else if let Some(word) = self.taken_from_source.filter(|_| self.leads_to(source.path, destination.path, None))
        {
            return Err(refusal(
                name,
                &format!(
                    "it needs `{word}` from {}, which imports {}, so each would import the other. Move `{word}` first",
                    source.path, destination.path
                ),
            ));
        }
        self.plan.left.extend(unsearched(self.modules));
        Ok(self.plan)
    }
}

pub fn plan(modules: &Modules, from: &str, to: &str, name: &str, found: &Found) -> Result<Plan> {
    let (source, destination) = (modules.require(from)?, modules.require(to)?);
    let (extent, plan) = (found.extent(), Plan::default());
    Planner { modules, source, destination, name, extent, plan, taken_from_source: None }.plan(found)
}
