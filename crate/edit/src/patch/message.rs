//! What stands between the diffs of mails and of `git log`: headers, messages and signatures, which may say anything.

pub const SIGNATURE: &str = "-- ";

fn names_commit(line: &str, start: &str, digits: usize) -> bool {
    let hash = line.strip_prefix(start).and_then(|rest| rest.split_whitespace().next());
    hash.is_some_and(|hash| hash.len() >= digits && hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

fn separates_mails(line: &str) -> bool {
    names_commit(line, "From ", 40)
}

pub fn begins_mail(line: &str) -> bool {
    separates_mails(line) || line.starts_with("From: ") || line.starts_with("Subject: ")
}

pub fn begins(line: &str) -> bool {
    begins_mail(line) || names_commit(line, "commit ", 7)
}

/// Where the diff begins that follows the mail's count of changed files. One above that is only quoted.
fn after_statistics(mail: &[&str]) -> Option<usize> {
    let (mut is_below_rule, mut is_counted) = (false, false);
    mail.iter().position(|line| {
        let is_diff = is_counted && line.starts_with("diff --git ");
        let counts = line.starts_with(' ') && (line.contains(" file changed") || line.contains(" files changed"));
        is_below_rule |= *line == "---";
        let is_between = line.is_empty() || [" ", "------", "Content-"].iter().any(|start| line.starts_with(start));
        is_counted = is_below_rule && counts || is_counted && is_between;
        is_diff
    })
}

/// The line after the message that begins at `start`.
pub fn end(lines: &[&str], start: usize, opens_file: impl Fn(usize) -> bool) -> usize {
    let rest = lines.get(start..).unwrap_or_default();
    if !rest.first().is_some_and(|first| begins_mail(first)) {
        return (start + 1..lines.len()).find(|&index| opens_file(index)).unwrap_or(lines.len());
    }
    let mut subjects = 0;
    let length = rest.iter().enumerate().position(|(nth, line)| {
        subjects += usize::from(line.starts_with("Subject: "));
        nth > 0 && separates_mails(line) || subjects > 1
    });
    let length = length.unwrap_or(rest.len());
    let counted = rest.get(..length).and_then(after_statistics).map(|nth| start + nth);
    // Git sends only unified diffs, so a `***` line in its mail is part of the message.
    let is_gits = rest.first().is_some_and(|first| separates_mails(first));
    let is_quoted = |index: usize| is_gits && lines.get(index).is_some_and(|line| line.starts_with("***"));
    let first = || (start + 1..start + length).find(|&index| opens_file(index) && !is_quoted(index));
    counted.or_else(first).unwrap_or(start + length)
}

/// The line after the signature that begins at `start`.
pub fn signature_end(lines: &[&str], start: usize) -> usize {
    let line = |index: usize| lines.get(index).copied().unwrap_or_default();
    let goes_on = |&index: &usize| {
        let has_hunk = line(index).starts_with("--- ") && line(index + 2).starts_with("@@");
        begins(line(index)) || line(index).starts_with("diff --git ") || has_hunk
    };
    (start + 1..lines.len()).find(goes_on).unwrap_or(lines.len())
}
