//! What each action does to TypeScript and JavaScript, and what it refuses.

mod arguments;
mod body;
mod boundaries;
mod decorators;
mod doc_comments;
mod exports;
mod file;
mod heritage;
mod imports;
mod interface;
mod members;
mod modifiers;
mod parameters;
mod placement;
mod replace;
mod signatures;
mod structure;
mod types;
mod unwrap;
mod values;
mod variables;

use crate::testing::*;

const PAD: &str = "function pad(v: string): string;\nfunction pad(v: any) {\n  return v;\n}\n";

/// The flag turns `off` into `set`, and back, and setting it twice changes nothing.
#[track_caller]
fn toggles(file: Fixture, action: &str, name: &str, off: &str, set: &str) {
    file.edits(off, named(action, name), set);
    file.edits(set, on(action, name, "false"), off);
    file.edits(set, on(action, name, "true"), set);
}
