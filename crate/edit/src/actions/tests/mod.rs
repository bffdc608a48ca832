//! The shared actions in a language that is only data. Those of a language with hooks are in the `ide` crate.

mod bash;
mod body;
mod c_family;
mod doc_comments;
mod file;
mod imports;
mod members;
mod parameters;
mod php;
mod placement;
mod replace;
mod ruby;
mod values;

use serde_json::Value;
use text::ErrorCode;

use crate::testing::{Said, shared};

const PACKAGE: &str = "package p\n\n";

/// `before` and `after` follow the package clause.
#[track_caller]
fn edits(before: &str, operation: Value, after: &str) -> Said {
    shared("a.go").edits(&format!("{PACKAGE}{before}"), operation, &format!("{PACKAGE}{after}"))
}

/// `code` has `§` for each place that must go from `x` to `y`.
#[track_caller]
fn renames_in(path: &'static str, address: &str, code: &str) -> Said {
    shared(path).edits(&code.replace('§', "x"), crate::testing::on("rename", address, "y"), &code.replace('§', "y"))
}

#[track_caller]
fn refuses(before: &str, operation: Value, code: ErrorCode) {
    shared("a.go").refuses(&format!("{PACKAGE}{before}"), operation, code);
}
