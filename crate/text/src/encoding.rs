//! Bytes to text and back, so that every byte outside an edit survives.

use crate::{ErrorCode, Result};

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";
const UTF16_LE_BOM: &[u8] = b"\xFF\xFE";
const UTF16_BE_BOM: &[u8] = b"\xFE\xFF";
/// A stray byte is shown as the private-use character that lies its value past this one.
const STRAY_BYTES: u32 = 0x10_FE00;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Charset {
    #[default]
    Utf8,
    /// UTF-8 but for a few bytes, which a compiler reads past.
    DamagedUtf8,
    Utf16Le,
    Utf16Be,
    /// Some unknown single-byte set. It is read as Latin-1, which maps every byte to a character.
    Legacy,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Encoding {
    pub charset: Charset,
    pub bom: bool,
    /// Every line ends in a lone CR, which the text shows as LF.
    pub cr_only: bool,
}

/// Source may hold a stray NUL in a string, so one alone does not make a file binary.
fn looks_binary(bytes: &[u8]) -> bool {
    let head = bytes.get(..8000).unwrap_or(bytes);
    let nuls = memchr::memchr_iter(0, head).count();
    let is_control = |byte: &&u8| matches!(**byte, 0..=8 | 14..=26);
    let invalid = || std::str::from_utf8(head).is_err_and(|error| error.error_len().is_some());
    nuls > 0 && (head.iter().filter(is_control).count() * 20 > head.len() || invalid())
}

fn decode_utf16(body: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, rest) = body.as_chunks::<2>();
    let text: Option<String> = char::decode_utf16(pairs.iter().copied().map(unit)).map(|c| c.ok()).collect();
    match text {
        Some(text) if rest.is_empty() && !text.starts_with('\0') => Ok(text),
        _ => ErrorCode::UnsupportedEncoding
            .fail("The file starts like UTF-16 but is not valid UTF-16. Save it as UTF-8."),
    }
}

/// The byte that a character of `DamagedUtf8` text stands for.
pub fn stray_byte(character: char) -> Option<u8> {
    u8::try_from(u32::from(character).checked_sub(STRAY_BYTES)?).ok().filter(|byte| !byte.is_ascii())
}

/// None if most of what is not ASCII is not UTF-8 either, or if the text would not give the bytes back.
fn decode_damaged_utf8(body: &[u8]) -> Option<String> {
    let (mut text, mut sound, mut damaged) = (String::with_capacity(body.len()), 0, 0);
    for chunk in body.utf8_chunks() {
        for character in chunk.valid().chars().filter(|character| !character.is_ascii()) {
            sound += stray_byte(character).is_none().then_some(1)?;
        }
        damaged += usize::from(!chunk.invalid().is_empty());
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().filter_map(|&byte| char::from_u32(STRAY_BYTES + u32::from(byte))));
    }
    (sound >= damaged).then_some(text)
}

/// The text has no BOM; the encoding remembers it.
pub fn decode(bytes: &[u8]) -> Result<(String, Encoding)> {
    let (mut text, charset, bom) = if let Some(body) = bytes.strip_prefix(UTF16_LE_BOM) {
        (decode_utf16(body, u16::from_le_bytes)?, Charset::Utf16Le, true)
    } else if let Some(body) = bytes.strip_prefix(UTF16_BE_BOM) {
        (decode_utf16(body, u16::from_be_bytes)?, Charset::Utf16Be, true)
    } else if looks_binary(bytes) {
        return ErrorCode::UnsupportedEncoding
            .fail("The file is binary, or UTF-16 without a byte order mark. If it is text, save it as UTF-8.");
    } else {
        let body = bytes.strip_prefix(UTF8_BOM).unwrap_or(bytes);
        let bom = body.len() < bytes.len();
        match std::str::from_utf8(body) {
            Ok(text) => (text.to_owned(), Charset::Utf8, bom),
            Err(_) => match decode_damaged_utf8(body) {
                Some(text) => (text, Charset::DamagedUtf8, bom),
                None => (body.iter().copied().map(char::from).collect(), Charset::Legacy, bom),
            },
        }
    };
    let cr_only = !text.contains('\n') && text.contains('\r');
    if cr_only {
        text = text.replace('\r', "\n");
    }
    Ok((text, Encoding { charset, bom, cr_only }))
}

pub fn non_ascii_refusal<T>() -> Result<T> {
    ErrorCode::UnsupportedEncoding.fail(
        "The file is not UTF-8, so only ASCII can be added to it safely. Write other characters as escapes (\\u00e9), or save the file as UTF-8.",
    )
}

impl Encoding {
    pub fn encode(self, text: &str) -> Result<Vec<u8>> {
        let converted = self.cr_only.then(|| text.replace('\n', "\r"));
        let text = converted.as_deref().unwrap_or(text);
        let mut bytes = Vec::with_capacity(text.len() + UTF8_BOM.len());
        if self.bom {
            bytes.extend(match self.charset {
                Charset::Utf16Le => UTF16_LE_BOM,
                Charset::Utf16Be => UTF16_BE_BOM,
                Charset::Utf8 | Charset::DamagedUtf8 | Charset::Legacy => UTF8_BOM,
            });
        }
        match self.charset {
            Charset::Utf8 => bytes.extend(text.as_bytes()),
            Charset::DamagedUtf8 => text.chars().for_each(|character| match stray_byte(character) {
                Some(byte) => bytes.push(byte),
                None => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            }),
            Charset::Utf16Le => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Charset::Utf16Be => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            Charset::Legacy => {
                for character in text.chars() {
                    bytes.push(u8::try_from(character).or_else(|_| non_ascii_refusal())?);
                }
            }
        }
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decoding_then_encoding_gives_the_same_bytes() -> Result<()> {
        let samples: [&[u8]; 9] = [
            b"caf\xC3\xA9 \xE2\x82",
            b"\xC3\xA9 \xF4\x8F\xBB\xA9 \xE9",
            b"",
            b"a\r\nb\n",
            b"a\rb\r",
            b"\xEF\xBB\xBFcaf\xC3\xA9",
            b"\xEF\xBB\xBFcaf\xE9",
            b"\xFF\xFEa\0\x3D\xD8\x1D\xDC",
            b"\xFE\xFF\0a\0\n",
        ];
        for bytes in samples {
            let (text, encoding) = decode(bytes)?;
            assert_eq!(encoding.encode(&text)?, bytes);
        }
        Ok(())
    }

    #[test]
    fn binary_and_broken_utf16_are_refused() {
        for bytes in [&b"\x89PNG\r\n\x1a\n\0\0"[..], b"a\0b\0", b"\xFF\xFEa", b"\xFF\xFE\x3D\xD8"] {
            assert!(decode(bytes).is_err(), "{bytes:?}");
        }
    }
}
