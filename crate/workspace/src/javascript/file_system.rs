//! A snapshot as `oxc_resolver` sees it.

use std::io;
use std::io::ErrorKind::NotFound;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use oxc_resolver::{FileMetadata, FileSystem, ResolveError};

use super::snapshot::Snapshot;
use super::{manifest, tsconfig};
use crate::paths::{file_name, folder_of};

/// Not `/`, where `..` would stay inside the workspace.
const MOUNT: &str = "/\u{1}";
/// Bounds the chains and loops of `extends`.
const MAX_CONFIG_READS: usize = 64;

pub fn mounted(path: &str) -> PathBuf {
    Path::new(MOUNT).join(path).components().collect()
}

pub fn unmounted(path: &Path) -> Option<String> {
    Some(path.strip_prefix(MOUNT).ok()?.to_str()?.replace('\\', "/"))
}

/// What a package.json says of its entry points.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum EntryPoints {
    #[default]
    AsWritten,
    Sources,
    /// For `moduleResolution: node10`.
    SourcesWithoutExports,
}

#[derive(Default)]
pub struct SnapshotFs {
    snapshot: Arc<Snapshot>,
    entry_points: EntryPoints,
    config_reads: AtomicUsize,
}

impl SnapshotFs {
    pub fn of(snapshot: &Arc<Snapshot>, entry_points: EntryPoints) -> Self {
        Self { snapshot: Arc::clone(snapshot), entry_points, config_reads: AtomicUsize::new(0) }
    }

    fn real(&self, path: &Path) -> io::Result<String> {
        Ok(self.snapshot.real(&unmounted(path).ok_or(NotFound)?).into_owned())
    }
}

impl FileSystem for SnapshotFs {
    fn new() -> Self {
        Self::default()
    }

    /// Only a package.json is read as bytes.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let path = self.real(path)?;
        let folder = folder_of(&path);
        let written =
            self.snapshot.packages.get(folder).filter(|_| file_name(&path) == "package.json").ok_or(NotFound)?;
        if self.entry_points == EntryPoints::AsWritten {
            return Ok(written.json.to_string().into_bytes());
        }
        let mut json =
            written.with_sources.get_or_init(|| manifest::with_sources(&self.snapshot, folder, &written.json)).clone();
        json.retain(|key, _| key != "exports" || self.entry_points == EntryPoints::Sources);
        Ok(serde_json::to_vec(&json)?)
    }

    /// Only a tsconfig is read as text.
    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        let is_within_bound = self.config_reads.fetch_add(1, Ordering::Relaxed) < MAX_CONFIG_READS;
        let json = self.snapshot.configs.get(&self.real(path)?).filter(|_| is_within_bound).ok_or(NotFound)?;
        Ok(json.as_ref().map_or_else(|| "{}".to_owned(), tsconfig::well_typed))
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        let path = unmounted(path).ok_or(NotFound)?;
        let real = self.snapshot.real(&path);
        let is_file = self.snapshot.files.contains(&*real);
        // For `package/absent` the resolver answers with the package's main file, unless it meets an empty folder.
        let is_folder = !is_file && (real != path || self.snapshot.folders.contains(&*real));
        (is_file || is_folder).then(|| FileMetadata::new(is_file, is_folder, false)).ok_or(NotFound.into())
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        let is_link = unmounted(path).is_some_and(|path| self.snapshot.links.contains_key(&path));
        if is_link { Ok(FileMetadata::new(false, false, true)) } else { self.metadata(path) }
    }

    fn read_link(&self, path: &Path) -> Result<PathBuf, ResolveError> {
        Ok(self.canonicalize(path)?)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(mounted(&self.real(path)?))
    }
}
