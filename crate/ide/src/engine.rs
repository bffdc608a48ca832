//! What the engine keeps between calls. All of it is cache: an engine can be replaced at any time.

use symbols::file::FileCache;

use crate::javascript::refactor::Renamings;
use crate::project::Project;

#[derive(Default)]
pub struct Engine {
    pub files: FileCache,
    pub project: Project,
    pub renamings: Renamings,
}
