//! The file names in a unified diff's headers.

use text::Text;

/// A name in C quotes, as git writes one with unusual characters, and what follows it.
fn quoted(text: &str) -> Option<(String, &str)> {
    let body = text.strip_prefix('"')?;
    let mut name = Vec::new();
    let mut bytes = body.bytes().enumerate();
    while let Some((index, byte)) = bytes.next() {
        name.push(match byte {
            b'"' => return Some((String::from_utf8_lossy(&name).into_owned(), body.after(index + 1))),
            b'\\' => match bytes.next()?.1 {
                b'0'..=b'3' => {
                    bytes.nth(1);
                    u8::from_str_radix(body.get(index + 1..index + 4)?, 8).ok()?
                }
                other => {
                    b"abtnvfr".iter().zip(7..).find(|(letter, _)| **letter == other).map_or(other, |(_, code)| code)
                }
            },
            other => other,
        });
    }
    None
}

pub fn unquoted(text: &str) -> String {
    quoted(text.trim()).map_or_else(|| text.trim().to_owned(), |(name, _)| name)
}

/// The name after `---` or `+++`. None if the file does not exist on that side.
pub fn side(text: &str) -> Option<String> {
    let (name, time) = text.split_once('\t').unwrap_or((text, ""));
    // `diff -N` dates a missing file to the epoch, in local time.
    let is_missing =
        name.trim().ends_with("/dev/null") || time.starts_with("1970-01-01") || time.starts_with("1969-12-31");
    (!is_missing).then(|| unquoted(name))
}

/// The two names after `diff --git`, which may hold spaces and yet have no quotes.
pub fn pair(text: &str) -> Option<(String, String)> {
    let text = text.trim();
    if let Some((first, rest)) = quoted(text) {
        return Some((first, unquoted(rest)));
    }
    let middle = Some(text.len() / 2).filter(|&middle| text.after(middle).starts_with(' '));
    let gap = text.find(" \"").or(middle).or_else(|| text.find(" b/")).or_else(|| text.find(' '))?;
    Some((text.before(gap).to_owned(), unquoted(text.after(gap))))
}

fn without<'a>(name: &'a str, prefixes: &[&str]) -> Option<&'a str> {
    name.split_once('/').filter(|(first, _)| prefixes.contains(first)).map(|(_, rest)| rest)
}

/// The paths that two names stand for, without `a/` and `b/`, or the suffix of a backup copy.
pub fn paths(old: Option<&str>, new: Option<&str>) -> (Option<String>, Option<String>) {
    const PREFIXES: &[&str] = &["a", "b", "c", "i", "o", "w", "old", "new"];
    let (Some(old), Some(new)) = (old, new) else {
        let plain = |name: &str, prefix| without(name, &[prefix]).unwrap_or(name).to_owned();
        return (old.map(|name| plain(name, "a")), new.map(|name| plain(name, "b")));
    };
    let (old, new) = match (without(old, PREFIXES), without(new, PREFIXES)) {
        _ if old == new => (old, new),
        (Some(a), Some(b)) if a == b || (old.starts_with("a/") && new.starts_with("b/")) => (a, b),
        (Some(a), _) if a == new => (a, a),
        (_, Some(b)) if b == old => (b, b),
        _ => (old, new),
    };
    let (old, new) = match (old.strip_prefix(new), new.strip_prefix(old)) {
        (Some(".orig" | ".bak" | ".old" | "~"), _) => (new, new),
        (_, Some(".new")) => (old, old),
        _ => (old, new),
    };
    (Some(old.to_owned()), Some(new.to_owned()))
}
