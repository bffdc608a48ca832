//! The part of the project that a call is about: a path, and a glob.

use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;
use text::{ErrorCode, Result, Text, shorten};
use tsify::Tsify;

use crate::project::{Absence, Project, ProjectFile, SkippedFile, under};

#[derive(Default, Deserialize, Tsify)]
pub struct ScopeInput {
    /// A file or a folder. The root is `""`.
    pub path: String,
    #[tsify(optional)]
    pub glob: Option<String>,
}

struct Glob {
    source: String,
    matcher: GlobMatcher,
    is_negated: bool,
}

#[derive(Default)]
pub struct Scope {
    pub path: String,
    glob: Option<Glob>,
}

pub fn is_under(path: &str, folder: &str) -> bool {
    folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

impl Glob {
    fn new(given: &str) -> Result<Self> {
        let source = given.strip_prefix('!').unwrap_or(given);
        // As in ripgrep and git, a glob with no slash matches a name at any depth.
        let pattern = if source.contains('/') { source.to_owned() } else { format!("**/{source}") };
        let pattern = pattern.trim_start_matches('/');
        let glob = GlobBuilder::new(pattern).literal_separator(true).empty_alternates(true).build();
        let glob = glob.map_err(|error| {
            let glob = shorten(given, 200);
            ErrorCode::InvalidInput
                .error(format!("`{glob}` is not a glob: {}. Write one like src/**/*.ts.", error.kind()))
        })?;
        let source = source.trim_start_matches('/').to_owned();
        Ok(Self { source, matcher: glob.compile_matcher(), is_negated: given.starts_with('!') })
    }

    /// A glob that spells a path out, such as `app/[id]`, stands for that path and what is under it.
    fn matches(&self, path: &str) -> bool {
        is_under(path, &self.source) || self.matcher.is_match(path)
    }
}

impl Scope {
    pub fn new(input: &ScopeInput) -> Result<Self> {
        Ok(Self { path: input.path.clone(), glob: input.glob.as_deref().map(Glob::new).transpose()? })
    }

    /// The glob may be written from the root or from the scope's folder.
    pub fn holds(&self, path: &str) -> bool {
        let inner = || path.after(self.path.len()).trim_start_matches('/');
        let fits =
            |glob: &Glob| (glob.matches(path) || !self.path.is_empty() && glob.matches(inner())) != glob.is_negated;
        is_under(path, &self.path) && self.glob.as_ref().is_none_or(fits)
    }

    /// Its files whose paths do not sort before `from`.
    pub fn files_from<'a>(
        &'a self,
        project: &'a Project,
        from: &'a str,
    ) -> impl Iterator<Item = (&'a str, &'a ProjectFile)> {
        under(&project.files, &self.path, from).filter(|(path, _)| self.holds(path))
    }

    pub fn binaries<'a>(&'a self, project: &'a Project) -> impl Iterator<Item = &'a str> {
        let binaries = under(&project.absent, &self.path, "").filter(|(_, absence)| matches!(absence, Absence::Binary));
        binaries.map(|(path, _)| path).filter(|path| self.holds(path))
    }

    /// A folder that could not be listed, whose path ends in `/`, may hold files that the glob matches.
    pub fn skipped(&self, project: &Project) -> Vec<SkippedFile> {
        let counts = |path: &str| self.holds(path) || path.ends_with('/') && is_under(path, &self.path);
        project.skipped().filter(|skipped| counts(&skipped.path)).collect()
    }
}

#[derive(Deserialize, Tsify)]
pub struct ScopeRequest {
    pub scope: ScopeInput,
    pub paths: Vec<String>,
}

pub fn in_scope(request: ScopeRequest) -> Result<Vec<bool>> {
    let scope = Scope::new(&request.scope)?;
    Ok(request.paths.iter().map(|path| scope.holds(path)).collect())
}
