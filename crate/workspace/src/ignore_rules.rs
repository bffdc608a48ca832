//! Ignore files, read as git reads them.

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde_bytes::ByteBuf;
use text::{Charset, encoding};

/// Git has these, and the glob library does not.
const POSIX_CLASSES: [(&str, &str); 8] = [
    ("[:alnum:]", "a-zA-Z0-9"),
    ("[:alpha:]", "a-zA-Z"),
    ("[:blank:]", " \t"),
    ("[:digit:]", "0-9"),
    ("[:lower:]", "a-z"),
    ("[:space:]", " \t\r\n"),
    ("[:upper:]", "A-Z"),
    ("[:xdigit:]", "0-9a-fA-F"),
];

/// An odd byte costs git one pattern at most.
fn text_of(bytes: &[u8]) -> String {
    match encoding::decode(bytes) {
        Ok((text, encoding)) if encoding.charset != Charset::Legacy => text,
        _ => String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned(),
    }
}

/// To git a NUL ends the pattern, and braces are plain characters.
fn glob_of(line: &str) -> String {
    let (mut glob, mut is_escaped) = (String::new(), false);
    for character in line.chars().take_while(|&it| it != '\0') {
        glob.extend((!is_escaped && matches!(character, '{' | '}')).then_some('\\'));
        glob.push(character);
        is_escaped = !is_escaped && character == '\\';
    }
    POSIX_CLASSES.iter().fold(glob, |glob, (name, members)| glob.replace(name, members))
}

pub fn compile(files: &[ByteBuf], ignores_case: bool) -> Gitignore {
    let mut builder = GitignoreBuilder::new(".");
    let _ = builder.allow_unclosed_class(false).case_insensitive(ignores_case);
    for bytes in files {
        for line in text_of(bytes).lines() {
            // Git also passes over a line that is no pattern.
            let _ = builder.add_line(None, &glob_of(line));
        }
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}
