//! What a person has typed and not saved is protected, whether or not the caller has read the file.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use text::Result;
use tsify::Tsify;

use crate::read_code::{ReadRequest, read_code};
use crate::{FileCache, FileInput, Seen};

#[derive(Deserialize, Tsify)]
pub struct UnsavedRequest {
    /// As the editor has it.
    pub file: FileInput,
    /// Absent if it is not on disk.
    #[tsify(type = "Uint8Array", optional)]
    pub saved: Option<ByteBuf>,
}

#[derive(Serialize, Tsify)]
pub struct Guarded {
    #[tsify(type = "Uint8Array")]
    pub seen: ByteBuf,
    pub version: String,
}

fn all_of(files: &mut FileCache, path: &str, bytes: Option<ByteBuf>) -> Result<(Seen, String)> {
    let file = FileInput { path: path.to_owned(), bytes, seen: None };
    let request =
        ReadRequest { file, name: None, target: None, start_line: None, end_line: None, shown_limit: usize::MAX };
    read_code(files, request).map(|reading| (Seen::from_bytes(&reading.seen), reading.version))
}

/// A symbol that the caller has not seen counts as seen in its saved form, so that typing in it makes it stale.
pub fn guard_unsaved(files: &mut FileCache, UnsavedRequest { file, saved }: UnsavedRequest) -> Result<Guarded> {
    let mut seen = file.seen.as_deref().map(|bytes| Seen::from_bytes(bytes)).unwrap_or_default();
    let (saved, _) = all_of(files, &file.path, saved).unwrap_or_default();
    let (now, version) = all_of(files, &file.path, file.bytes)?;
    for (key, print) in now.0 {
        let old = saved.0.get(&key).copied().unwrap_or(!print);
        if old != print {
            seen.0.entry(key).or_insert(old);
        }
    }
    Ok(Guarded { seen: seen.to_bytes().into(), version })
}
