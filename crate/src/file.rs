//! One state of a text file: its bytes, its text and, once asked for, its parse.

use std::cell::OnceCell;
use std::fmt::Write;
use std::rc::Rc;

use sha2::{Digest, Sha256};

use crate::document::Document;
use crate::error::{ErrorCode, Result};
use crate::language;
use crate::text::encoding::{self, Encoding};

pub const MAX_FILE_BYTES: usize = 16 * 1024 * 1024;

pub struct TextFile {
    pub path: String,
    pub bytes: Vec<u8>,
    pub text: Rc<str>,
    pub encoding: Encoding,
    version: OnceCell<String>,
    document: OnceCell<Result<Rc<Document>>>,
}

/// The SHA-256 of the bytes, in hex.
pub fn version_of(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().fold(String::with_capacity(64), |mut hex, byte| {
        let _ = write!(hex, "{byte:02x}");
        hex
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
        })
    }

    /// `document` is the parse of `text`, if the caller has it.
    pub fn encode(path: &str, text: Rc<str>, encoding: Encoding, document: Option<Rc<Document>>) -> Result<Self> {
        let bytes = encoding.encode(&text)?;
        check_size(bytes.len())?;
        let document = document.map_or_else(OnceCell::new, |document| OnceCell::from(Ok(document)));
        Ok(Self { path: path.to_owned(), bytes, text, encoding, version: OnceCell::new(), document })
    }

    pub fn version(&self) -> &str {
        self.version.get_or_init(|| version_of(&self.bytes))
    }

    /// Fails if the file is in no known language, or past a limit.
    pub fn document(&self) -> Result<Rc<Document>> {
        let parse = || Document::parse(&self.path, Rc::clone(&self.text), language::require(&self.path)?).map(Rc::new);
        self.document.get_or_init(parse).clone().map_err(|error| error.in_file(&self.path))
    }

    /// The text as a patch must show it, with the UTF-8 BOM that git takes as part of line 1.
    pub fn text_for_diff(&self) -> &str {
        std::str::from_utf8(&self.bytes).unwrap_or(&self.text)
    }
}
