//! Moving and deleting files, binary ones too.

use serde_bytes::ByteBuf;
use symbols::file::{not_found, version_of};
use text::diff::Modes;
use text::{ErrorCode, Result};

use crate::Batch;
use crate::batch::PlannedFile;

/// A file that is no text, before and after the call. None is a file that does not exist.
pub struct Binary {
    pub before: Option<ByteBuf>,
    pub after: Option<ByteBuf>,
}

impl Binary {
    /// Its part of the plan, and of the diff.
    pub(crate) fn planned(self, path: String, modes: Modes) -> (PlannedFile, String) {
        let changed = self.before != self.after;
        let side = |bytes: &Option<ByteBuf>, prefix: &str| match bytes {
            Some(_) => format!("{prefix}/{path}"),
            None => "/dev/null".to_owned(),
        };
        let (old, new) = (side(&self.before, "a"), side(&self.after, "b"));
        let diff = format!("diff --git a/{path} b/{path}\nBinary files {old} and {new} differ\n");
        let file = PlannedFile {
            version: self.after.as_ref().map(|bytes| version_of(bytes)),
            old_version: self.before.map(|_| String::new()),
            mode: modes.new.filter(|_| self.after.is_some() && modes.new != modes.old),
            bytes: self.after,
            path,
            changed,
            added_lines: 0,
            removed_lines: 0,
            seen: ByteBuf::new(),
        };
        (file, if changed { diff } else { String::new() })
    }
}

impl Batch<'_> {
    pub fn exists(&mut self, path: &str) -> Result<bool> {
        if self.is_binary(path)? { Ok(self.binary(path)?.after.is_some()) } else { Ok(self.draft(path)?.exists()) }
    }

    pub fn delete_file(&mut self, path: &str) -> Result<()> {
        match self.is_binary(path)? {
            true => self.binary(path)?.after.take().map_or_else(|| not_found(path), |_| Ok(())),
            false => self.draft(path)?.delete(),
        }
    }

    /// The file keeps its bytes, its mode, its old errors and what the caller has seen of it.
    pub fn move_file(&mut self, from: &str, to: &str) -> Result<()> {
        self.require([from, to])?;
        if self.is_binary(from)? {
            if self.binary(to)?.after.is_some() {
                return Err(ErrorCode::AlreadyExists
                    .error("The file exists already. Choose another path.")
                    .in_file(to));
            }
            let bytes = self.binary(from)?.after.take().map_or_else(|| not_found(from), Ok)?;
            self.binary(to)?.after = Some(bytes);
        } else {
            let source = self.draft(from)?;
            // What earlier operations wrote is checked here, where the old errors are known.
            let file = source.finish()?.map_or_else(|| not_found(from), Ok)?;
            let seen = source.seen.clone();
            source.delete()?;
            self.draft(to)?.arrive(&file, seen)?;
        }
        let mode = self.modes.get(from).and_then(|modes| modes.new);
        self.modes.entry(to.to_owned()).or_default().new = mode;
        Ok(())
    }
}
