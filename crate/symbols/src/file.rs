//! One state of a text file: its bytes, its text and, once asked for, its parse.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use formats::{Format, Tree, Unreadable};
use serde::Deserialize;
use serde_bytes::ByteBuf;
use sha2::{Digest, Sha256};
use syntax::language;
use text::{Encoding, ErrorCode, Result, encoding};
use tsify::Tsify;

use crate::Document;

pub const MAX_FILE_BYTES: usize = 16 * 1024 * 1024;

pub type ParsedTree = std::result::Result<Rc<Tree>, Unreadable>;

pub struct TextFile {
    pub path: String,
    pub bytes: Vec<u8>,
    pub text: Rc<str>,
    pub encoding: Encoding,
    version: OnceCell<String>,
    document: OnceCell<Result<Rc<Document>>>,
    tree: OnceCell<ParsedTree>,
}

type Sha256InHex = Box<dyn Fn(&[u8]) -> String>;

thread_local! {
    static LENT_HASH: RefCell<Option<Sha256InHex>> = RefCell::default();
}

/// A processor has instructions for SHA-256 that wasm cannot reach, so a host may lend its own for large files.
pub fn lend_hash(hash: Sha256InHex) {
    LENT_HASH.set(Some(hash));
}

/// The SHA-256 of the bytes, in hex.
pub fn version_of(bytes: &[u8]) -> String {
    /// Below this, a short process would lose more by loading the host's hash than it gains.
    const LARGE: usize = 32 * 1024;
    let lent = LENT_HASH.with_borrow(|hash| hash.as_ref().filter(|_| bytes.len() >= LARGE).map(|hash| hash(bytes)));
    lent.unwrap_or_else(|| {
        let digits = Sha256::digest(bytes).into_iter().flat_map(|byte| [byte >> 4, byte & 15]);
        digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
    })
}

pub fn check_size(bytes: usize) -> Result<()> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    ErrorCode::LimitExceeded
        .fail(format!("The file has {bytes} bytes, and the limit is 16 MiB. Split it, or use another tool."))
}

impl TextFile {
    pub fn decode(path: &str, bytes: Vec<u8>) -> Result<Self> {
        let decoded = check_size(bytes.len()).and_then(|()| encoding::decode(&bytes));
        let (text, encoding) = decoded.map_err(|error| error.in_file(path))?;
        Ok(Self {
            path: path.to_owned(),
            bytes,
            text: text.into(),
            encoding,
            version: OnceCell::new(),
            document: OnceCell::new(),
            tree: OnceCell::new(),
        })
    }

    /// `document` is the parse of `text`, if the caller has it.
    pub fn encode(path: &str, text: Rc<str>, encoding: Encoding, document: Option<Rc<Document>>) -> Result<Self> {
        let bytes = encoding.encode(&text)?;
        check_size(bytes.len())?;
        let document = document.map_or_else(OnceCell::new, |document| OnceCell::from(Ok(document)));
        Ok(Self {
            path: path.to_owned(),
            bytes,
            text,
            encoding,
            version: OnceCell::new(),
            document,
            tree: OnceCell::new(),
        })
    }

    pub fn version(&self) -> &str {
        self.version.get_or_init(|| version_of(&self.bytes))
    }

    /// Fails if the file is in no known language, or past a limit.
    pub fn document(&self) -> Result<Rc<Document>> {
        let parse = || {
            Document::parse(&self.path, Rc::clone(&self.text), language::require_for(&self.path, &self.text)?)
                .map(Rc::new)
        };
        self.document.get_or_init(parse).clone().map_err(|error| error.in_file(&self.path))
    }

    /// None unless the file is in one of the formats that are no programs.
    pub fn tree(&self) -> Option<ParsedTree> {
        let format = Format::of_path(&self.path)?;
        Some(self.tree.get_or_init(|| format.parse(&self.path, Rc::clone(&self.text)).map(Rc::new)).clone())
    }

    /// `tree` is that of its text, if the caller has it.
    pub fn with_tree(self, tree: Option<ParsedTree>) -> Self {
        Self { tree: tree.map_or_else(OnceCell::new, OnceCell::from), ..self }
    }

    /// The text as a patch must show it, with the UTF-8 BOM that git takes as part of line 1.
    pub fn text_for_diff(&self) -> &str {
        if self.encoding == Encoding::default() {
            return &self.text;
        }
        std::str::from_utf8(&self.bytes).unwrap_or(&self.text)
    }
}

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

/// The files of recent calls.
#[derive(Default)]
pub struct FileCache {
    /// Files with their trees, the most recently used last.
    recent: Vec<Rc<TextFile>>,
}

pub fn not_found<T>(path: &str) -> Result<T> {
    let message = "There is no such file. Check the path with find_files, or create the file first.";
    Err(ErrorCode::NotFound.error(message).in_file(path))
}

impl FileCache {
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
