//! Where a hunk goes, and when it is refused.

use symbols::{FileCache, FileInput};
use text::Result;

use super::{PatchRequest, patch_paths, plan_patch};

/// The file after the hunks, and how they matched.
fn patched(before: &str, hunks: &str) -> Result<(String, String)> {
    let patch = format!("--- a/a.ts\n+++ b/a.ts\n{hunks}");
    let request = PatchRequest {
        paths: patch_paths(patch.clone())?,
        patch: Some(patch),
        edits: Vec::new(),
        files: vec![FileInput { path: "a.ts".into(), bytes: Some(before.as_bytes().to_vec().into()), seen: None }],
        facts: Vec::new(),
        expected_versions: Vec::new(),
        allow_syntax_errors: false,
        has_modes: false,
    };
    let plan = plan_patch(&mut FileCache::default(), request)?;
    let bytes: Vec<u8> = plan.files.into_iter().filter_map(|file| file.bytes).flatten().collect();
    Ok((String::from_utf8_lossy(&bytes).into_owned(), plan.notes.concat()))
}

#[track_caller]
fn places(before: &str, hunks: &str, after: &str, how: &str) {
    let outcome = patched(before, hunks).map_err(|error| error.message);
    assert_eq!(outcome, Ok((after.to_owned(), format!("a.ts: matched {how}"))));
}

#[track_caller]
fn refuses(before: &str, hunks: &str, words: &str) {
    let outcome = patched(before, hunks).map_err(|error| error.message);
    assert!(outcome.as_ref().is_err_and(|message| message.contains(words)), "{outcome:?}");
}

const TWINS: &str = "function a() {\n  go();\n}\nfunction b() {\n  go();\n}\n";
const SECOND_CHANGED: &str = "function a() {\n  go();\n}\nfunction b() {\n  stop();\n}\n";

#[test]
fn a_line_number_or_an_anchor_chooses_between_equal_places() {
    places(TWINS, "@@ -5 +5 @@\n-  go();\n+  stop();\n", SECOND_CHANGED, "exactly at line 5");
    places(TWINS, "@@ function b\n-  go();\n+  stop();\n", SECOND_CHANGED, "exactly at line 5");
    refuses(TWINS, "@@\n-  go();\n+  stop();\n", "more than one place, at lines 2, 5.");
}

#[test]
fn a_later_hunk_drifts_as_far_as_the_one_before() {
    let hunks = "@@ -1 +1 @@\n-b;\n+B;\n@@ -3 +3 @@\n-x;\n+X;\n";
    places("a;\nb;\nx;\nx;\nx;\n", hunks, "a;\nB;\nx;\nX;\nx;\n", "exactly at lines 2, 4");
}

#[test]
fn new_lines_take_the_files_indentation_and_endings() {
    let hunks = "@@\n if (a) {\n-  go();\n+  if (b) {\n+    go();\n+  }\n }\n";
    let after = "if (a) {\r\n\tif (b) {\r\n\t\tgo();\r\n\t}\r\n}\r\n";
    places("if (a) {\r\n\tgo();\r\n}\r\n", hunks, after, "ignoring layout (white space) at line 1");
}

#[test]
fn line_breaks_and_quotes_may_differ() {
    let how = "ignoring layout (line breaks, quotes, semicolons) at line 1";
    places("go(\n  'a',\n);\nend();\n", "@@\n-go(\"a\")\n+stop();\n", "stop();\nend();\n", how);
}

#[test]
fn a_miss_shows_the_nearest_text() {
    refuses(TWINS, "@@\n function b() {\n-  run();\n", "The nearest text is at line 4, but lacks `run();`.");
}

#[test]
fn two_hunks_may_not_change_one_line() {
    refuses("a;\nb;\n", "@@\n-a;\n-b;\n+c;\n@@\n-b;\n+d;\n", "Two hunks change line 2.");
}

#[test]
fn a_hunk_within_a_template_takes_the_indentation_of_its_lines_there() {
    let outcome = patched("f(`\n    a\n    b\n`);\n", "@@\n   a\n-  b\n+  c\n").map(|(text, _)| text);
    assert_eq!(outcome.ok().as_deref(), Some("f(`\n    a\n    c\n`);\n"));
}
