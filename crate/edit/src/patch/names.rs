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

/// The name after `---` or `+++`, and the time that follows it.
fn side(text: &str) -> (String, &str) {
    match text.split_once('\t') {
        // Git ends a name that has a space with a tab.
        Some((name, "")) if !name.starts_with('"') => (name.trim_start().to_owned(), ""),
        Some((name, time)) => (unquoted(name), time),
        None => (unquoted(text), ""),
    }
}

/// The paths that the `---` and `+++` lines stand for. None if the file does not exist on that side.
pub fn sides(old: &str, new: &str, follows_command: bool) -> (Option<String>, Option<String>) {
    let ((old, old_time), (new, new_time)) = (side(old), side(new));
    let plain = |name: &str, prefix| without(name, &[prefix]).unwrap_or(name).to_owned();
    // `diff -N` dates a missing file to the epoch, in local time.
    let exists = |time: &str| !time.starts_with("1970-01-01") && !time.starts_with("1969-12-31");
    match (old.ends_with("/dev/null"), new.ends_with("/dev/null")) {
        (false, false) => {
            let (from, to) = paths(&old, &new, follows_command || !new_time.is_empty());
            (exists(old_time).then_some(from), exists(new_time).then_some(to))
        }
        (is_added, is_deleted) => ((!is_added).then(|| plain(&old, "a")), (!is_deleted).then(|| plain(&new, "b"))),
    }
}

/// The path that both names have below their first folder.
pub fn shared_after_prefix<'a>(old: &'a str, new: &str) -> Option<&'a str> {
    let ((prefix, old), (_, new)) = (old.split_once('/')?, new.split_once('/')?);
    (old == new && !prefix.is_empty()).then_some(old)
}

/// The two names after `diff --git`, which may hold spaces and yet have no quotes.
pub fn pair(whole: &str) -> Option<(String, String)> {
    const MOST_SPACES: usize = 256;
    let text = whole.trim();
    if let Some((first, rest)) = quoted(text) {
        return Some((first, unquoted(rest)));
    }
    let splits = whole.match_indices(' ').take(MOST_SPACES).map(|(gap, _)| (whole.before(gap), whole.after(gap + 1)));
    let same = splits.clone().find(|(old, new)| old == new);
    let prefixed = splits.clone().find(|(old, new)| shared_after_prefix(old, new).is_some());
    let shared = splits
        .filter(|_| !whole.starts_with("a/"))
        .filter_map(|(old, new)| Some((shared_end(old, new)?.len(), (old, new))));
    if let Some((old, new)) = same.or(prefixed).or_else(|| Some(shared.max()?.1)) {
        return Some((old.to_owned(), new.to_owned()));
    }
    let middle = Some(text.len() / 2).filter(|&middle| text.after(middle).starts_with(' '));
    let gap = text.find(" \"").or(middle).or_else(|| text.find(" b/")).or_else(|| text.find(' '))?;
    Some((text.before(gap).to_owned(), unquoted(text.after(gap))))
}

/// The longest path with which both names end, if they are in two trees side by side.
fn shared_end<'a>(old: &'a str, new: &str) -> Option<&'a str> {
    if old.starts_with('/') || new.starts_with('/') || old.split('/').next() == new.split('/').next() {
        return None;
    }
    let shared = old.rsplit('/').zip(new.rsplit('/')).take_while(|(a, b)| a == b);
    let length = shared.map(|(name, _)| name.len() + 1).sum::<usize>().checked_sub(1)?;
    Some(old.after(old.len() - length))
}

fn without<'a>(name: &'a str, prefixes: &[&str]) -> Option<&'a str> {
    name.split_once('/').filter(|(first, _)| prefixes.contains(first)).map(|(_, rest)| rest)
}

/// The paths that two names stand for, without their prefixes, or the suffix of a backup copy. A program that
/// compares two trees tells of a move in other ways, so with `is_of_trees` any folders that differ are prefixes.
pub fn paths(old: &str, new: &str, is_of_trees: bool) -> (String, String) {
    const PREFIXES: &[&str] = &["a", "b", "c", "i", "o", "w", "old", "new"];
    let (old, new) = match (without(old, PREFIXES), without(new, PREFIXES)) {
        _ if old == new => (old, new),
        (Some(a), Some(b)) if a == b || (old.starts_with("a/") && new.starts_with("b/")) => (a, b),
        (Some(a), _) if a == new => (a, a),
        (_, Some(b)) if b == old => (b, b),
        _ => shared_end(old, new).filter(|_| is_of_trees).map_or((old, new), |path| (path, path)),
    };
    let (old, new) = match (old.strip_prefix(new), new.strip_prefix(old)) {
        (Some(".orig" | ".bak" | ".old" | "~"), _) => (new, new),
        (_, Some(".new")) => (old, old),
        _ => (old, new),
    };
    (old.to_owned(), new.to_owned())
}
