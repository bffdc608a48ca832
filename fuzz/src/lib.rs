//! What the fuzz targets share. `docs/testing.md` lists what each one asserts.

pub mod operations;

use edit::Plan;
use edit::batch::PlannedFile;
use serde::de::DeserializeOwned;
use symbols::TextFile;
use symbols::file::version_of;
use text::{ErrorCode, Result};

/// An input is text in fields, with a line of `§` between them. Those that it lacks are empty.
pub fn fields<const N: usize>(data: &[u8]) -> [String; N] {
    let text = String::from_utf8_lossy(data);
    let mut fields = text.splitn(N, "\n§\n");
    std::array::from_fn(|_| fields.next().unwrap_or_default().to_owned())
}

/// The choice that the text names, or else one that its bytes pick, so that any mutation is a choice.
pub fn choose<'a, T>(choices: &'a [T], text: &str, name: impl Fn(&T) -> String) -> Option<&'a T> {
    let picked = text.bytes().map(usize::from).sum::<usize>() % choices.len().max(1);
    choices.iter().find(|choice| name(choice) == text).or(choices.get(picked))
}

/// A request as the SDK would send it.
pub fn request<Request: DeserializeOwned>(json: serde_json::Value) -> Request {
    serde_json::from_value(json).expect("the target builds a request that the engine no longer takes")
}

/// A refusal is fine, as long as it is not the engine's own fault and says something.
pub fn unless_refused<T>(result: Result<T>) -> Option<T> {
    let refuse = |error: text::Error| {
        assert!(error.code != ErrorCode::Internal || !error.needs.is_empty(), "{error:?}");
        assert!(!error.message.is_empty());
    };
    result.map_err(refuse).ok()
}

/// Whether a diff shows the text's very bytes: it is not read as binary, and its lines do not end in a lone CR.
pub fn is_plain(text: &str) -> bool {
    TextFile::decode("a.txt", text.into()).is_ok_and(|file| !file.encoding.cr_only)
}

/// Applies one file's unified diff as strictly as `git apply`, with none of the engine's code.
fn apply_diff(before: &str, diff: &str) -> String {
    let old: Vec<&str> = before.split_inclusive('\n').collect();
    let (mut after, mut next) = (String::new(), 0);
    let mut lines = diff.split_inclusive('\n').skip_while(|line| !line.starts_with("@@ -")).peekable();
    while let Some(line) = lines.next() {
        if let Some(header) = line.strip_prefix("@@ -") {
            let range = header.split(' ').next().unwrap();
            let (start, count) = range.split_once(',').unwrap_or((range, "1"));
            let start = start.parse::<usize>().unwrap() - usize::from(count != "0");
            after.extend(old[next..start].iter().copied());
            next = start;
            continue;
        }
        let is_unended = lines.next_if(|line| line.starts_with('\\')).is_some();
        let (mark, text) = line[..line.len() - usize::from(is_unended)].split_at(1);
        if mark != "+" {
            assert_eq!(old[next], text, "the diff does not show the old text:\n{diff}");
            next += 1;
        }
        if mark != "-" {
            after.push_str(text);
        }
    }
    after + &old[next..].concat()
}

/// Checks that the plan tells the truth about the one file that it was given, and returns the file's new text.
pub fn planned_text(plan: &Plan, path: &str, before: &str) -> Option<String> {
    let is_it = |file: &&PlannedFile| file.path == path;
    let Some(file) = plan.files.iter().find(is_it) else { return Some(before.to_owned()) };
    let bytes = file.bytes.as_ref()?;
    let after = String::from_utf8(bytes.to_vec()).expect("UTF-8 stays UTF-8");
    assert_eq!(file.version, Some(version_of(bytes)));
    assert_eq!(file.changed, after != before);
    if plan.files.len() == 1 && is_plain(before) && is_plain(&after) {
        assert_eq!(apply_diff(before, &plan.diff), after, "a byte changed outside the diff:\n{}", plan.diff);
    }
    Some(after)
}
