//! The files of the whole workspace, as the SDK mirrors them into the engine: paths and text, with no parsing.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use text::{Encoding, Result, encoding};
use tsify::Tsify;

use crate::{listing, scope};

/// A generated bundle has lines this long on average, and written code does not.
const MINIFIED_LINE_BYTES: usize = 1000;

pub struct ProjectFile {
    pub text: Rc<str>,
    pub encoding: Encoding,
    /// No two states of any file share one, so it can key what is derived from the text.
    pub revision: u32,
}

/// Why a file's text is not held.
pub enum Absence {
    Binary,
    /// It may be text, so a result that leaves it out is incomplete.
    Unread(String),
}

/// A file or folder that a result leaves out.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub struct SkippedFile {
    pub path: String,
    pub reason: String,
}

#[derive(Default)]
pub struct Project {
    pub(crate) files: BTreeMap<String, ProjectFile>,
    pub(crate) absent: BTreeMap<String, Absence>,
    pub(crate) rules: listing::CompiledRules,
    revision: u32,
    layout: u32,
}

/// The entries at `path` or under it, from the key `from` on. The root is `""`.
pub(crate) fn under<'a, T>(
    map: &'a BTreeMap<String, T>,
    path: &'a str,
    from: &'a str,
) -> impl Iterator<Item = (&'a str, &'a T)> {
    map.range::<str, _>((Bound::Included(path.max(from)), Bound::Unbounded))
        .take_while(move |(key, _)| key.starts_with(path))
        .filter(move |(key, _)| scope::is_under(key, path))
        .map(|(key, value)| (key.as_str(), value))
}

impl Project {
    pub fn get(&self, path: &str) -> Option<&ProjectFile> {
        self.files.get(path)
    }

    /// Every text file, by path.
    pub fn files(&self) -> impl Iterator<Item = (&str, &ProjectFile)> {
        under(&self.files, "", "")
    }

    /// What could not be read, by path. Binaries are not among it.
    pub fn skipped(&self) -> impl Iterator<Item = SkippedFile> {
        self.absent.iter().filter_map(|(path, absence)| match absence {
            Absence::Unread(reason) => Some(SkippedFile { path: path.clone(), reason: reason.clone() }),
            Absence::Binary => None,
        })
    }

    /// Changes whenever any file does.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Changes whenever an import may come to mean another file.
    pub fn layout(&self) -> u32 {
        self.layout
    }

    fn remove(&mut self, path: &str) {
        self.revision += 1;
        self.layout += 1;
        self.files.remove(path);
        self.absent.remove(path);
    }

    fn leave_out(&mut self, path: String, absence: Absence) {
        self.remove(&path);
        self.absent.insert(path, absence);
    }

    fn put(&mut self, path: String, bytes: &[u8]) {
        match encoding::decode(bytes) {
            Ok((text, encoding)) => {
                if self.get(&path).is_some_and(|held| held.encoding == encoding && *held.text == *text) {
                    return;
                }
                self.revision += 1;
                self.layout +=
                    u32::from(self.get(&path).is_none() || path.contains(".json") || listing::is_manifest(&path));
                self.absent.remove(&path);
                self.files.insert(path, ProjectFile { text: text.into(), encoding, revision: self.revision });
            }
            Err(_) if looks_like_utf16(bytes) => {
                let reason = "it is UTF-16 that is damaged or has no byte order mark; save it as UTF-8";
                self.leave_out(path, Absence::Unread(reason.to_owned()));
            }
            Err(_) if syntax::language::of_path(&path).is_some() && is_mostly_text(bytes) => {
                let reason = "it holds NUL bytes among others that are not text; save it as UTF-8";
                self.leave_out(path, Absence::Unread(reason.to_owned()));
            }
            Err(_) => self.leave_out(path, Absence::Binary),
        }
    }
}

fn looks_like_utf16(bytes: &[u8]) -> bool {
    let pairs = bytes.get(..400).unwrap_or(bytes).as_chunks::<2>().0;
    let is_letter = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let letters = pairs.iter().filter(|pair| matches!(**pair, [0, byte] | [byte, 0] if is_letter(byte))).count();
    letters * 4 > pairs.len() * 3
}

/// Tells damaged source from a binary with the same extension, such as a `.ts` video.
fn is_mostly_text(bytes: &[u8]) -> bool {
    let head = bytes.get(..8000).unwrap_or(bytes);
    head.iter().filter(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace()).count() * 4 > head.len() * 3
}

pub fn is_minified(path: &str, text: &str) -> bool {
    let named = path.rsplit('.').nth(1).is_some_and(|part| part.eq_ignore_ascii_case("min"));
    let lines = || memchr::memchr_iter(b'\n', text.as_bytes()).count() + 1;
    // One long string or table does not make a file minified: it also takes many statements.
    let statements = || memchr::memchr2_iter(b';', b'{', text.as_bytes()).count();
    (named && path.matches('.').count() > 1)
        || (text.len() > 2 * MINIFIED_LINE_BYTES && text.len() / lines() > MINIFIED_LINE_BYTES && statements() > 50)
}

#[derive(Deserialize, Tsify)]
pub struct MirroredFile {
    pub path: String,
    /// Absent for a file that was not read.
    #[tsify(type = "Uint8Array", optional)]
    pub bytes: Option<ByteBuf>,
    /// Why it was not read. Absent for a binary.
    #[tsify(optional)]
    pub reason: Option<String>,
}

#[derive(Deserialize, Tsify)]
pub struct ProjectUpdate {
    pub removed: Vec<String>,
    pub files: Vec<MirroredFile>,
}

/// Returns, for each of `files`, how many bytes of text are now held.
pub fn update(project: &mut Project, update: ProjectUpdate) -> Result<Vec<usize>> {
    update.removed.iter().for_each(|path| project.remove(path));
    let take = |MirroredFile { path, bytes, reason }| {
        match bytes {
            Some(bytes) => project.put(path.clone(), &bytes),
            None => project.leave_out(path.clone(), reason.map_or(Absence::Binary, Absence::Unread)),
        }
        project.get(&path).map_or(0, |file| file.text.len())
    };
    Ok(update.files.into_iter().map(take).collect())
}
