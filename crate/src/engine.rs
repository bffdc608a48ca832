//! What the engine keeps between calls. All of it is cache: an engine can be replaced at any time.

use std::rc::Rc;

use serde::Deserialize;
use serde_bytes::ByteBuf;
use tsify::Tsify;

use crate::error::{ErrorCode, Result};
use crate::file::TextFile;

/// A tree takes some tens of times the size of its source, so the budget is small.
const KEPT_SOURCE_BYTES: usize = 4 * 1024 * 1024;
const KEPT_FILES: usize = 64;

/// A file as the host just read it.
#[derive(Deserialize, Tsify)]
pub struct FileInput {
    pub path: String,
    /// Absent if there is no such file.
    #[tsify(type = "Uint8Array", optional)]
    pub bytes: Option<ByteBuf>,
    /// What the caller has seen of it, as the engine last returned that.
    #[tsify(type = "Uint8Array", optional)]
    pub seen: Option<ByteBuf>,
}

#[derive(Default)]
pub struct Engine {
    pub project: crate::project::Project,
    pub graph: crate::graph::Graph,
    /// Files with their trees, the most recently used last.
    recent: Vec<Rc<TextFile>>,
}

pub fn not_found<T>(path: &str) -> Result<T> {
    let message = "There is no such file. Check the path with find_files, or create the file first.";
    Err(ErrorCode::NotFound.error(message).in_file(path))
}

impl Engine {
    /// The file with these bytes, with its kept parse if there is one.
    pub fn open(&mut self, path: &str, bytes: Vec<u8>) -> Result<Rc<TextFile>> {
        let kept = self.recent.iter().position(|file| file.path == path && file.bytes == bytes);
        let file = match kept {
            Some(index) => self.recent.remove(index),
            None => Rc::new(TextFile::decode(path, bytes)?),
        };
        self.keep(Rc::clone(&file));
        Ok(file)
    }

    pub fn open_existing(&mut self, path: &str, bytes: Option<ByteBuf>) -> Result<Rc<TextFile>> {
        bytes.map_or_else(|| not_found(path), |bytes| self.open(path, bytes.into_vec()))
    }

    /// Two states of a path stay, since the host may not commit the newer one.
    pub fn keep(&mut self, file: Rc<TextFile>) {
        let newest = self.recent.iter().rfind(|kept| kept.path == file.path).cloned();
        self.recent
            .retain(|kept| kept.path != file.path || newest.as_ref().is_some_and(|newest| Rc::ptr_eq(kept, newest)));
        self.recent.push(file);
        let size = |files: &[Rc<TextFile>]| files.iter().map(|file| file.bytes.len()).sum::<usize>();
        while self.recent.len() > KEPT_FILES || (self.recent.len() > 1 && size(&self.recent) > KEPT_SOURCE_BYTES) {
            self.recent.remove(0);
        }
    }
}
