//! From what a runner printed to what it shows.

use itertools::Itertools;

use crate::ObservationKind::{self, *};
use crate::{CommandStatus, ObserveRequest, PrintedFailure, observe};

/// `failures` are each a message and its first place.
#[track_caller]
fn reads(command: &str, exit_code: i64, printed: &str, kind: ObservationKind, failures: &[&str]) {
    let (command, stdout, stderr) = (command.to_owned(), printed.to_owned(), String::new());
    let status = CommandStatus::Exited;
    let observed = observe(&ObserveRequest { command, stdout, stderr, status, exit_code: Some(exit_code) });
    let show = |failure: &PrintedFailure| {
        let place = failure.places.iter().take(1).map(|it| format!(" @ {}:{}", it.path, it.line.unwrap_or(0)));
        failure.message.clone() + &place.collect::<String>()
    };
    assert_eq!(observed.failures.iter().map(show).collect_vec(), failures);
    assert_eq!(observed.kind, kind);
}

#[test]
fn mocha_names_the_test_and_the_users_frame() {
    let printed = "  1 passing (3ms)\n  1 failing\n\n  1) cart\n       adds:\n     Error: no\n      at run (node:internal/x:1:1)\n      at add (src/cart.js:4:9)\n";
    reads("npx mocha", 1, printed, TestsFailed, &["cart adds: Error: no @ src/cart.js:4"]);
}

#[test]
fn pytest_gives_the_last_of_chained_exceptions() {
    let printed = "=== FAILURES ===\n___ test_a ___\nE   KeyError\n\nE   ValueError: no\n\ntest_a.py:7: ValueError\n=== 1 failed in 0.01s ===\n";
    reads("pytest", 1, printed, TestsFailed, &["test_a: ValueError: no @ test_a.py:7"]);
}

#[test]
fn cargo_tells_the_compiler_from_clippy() {
    let printed = |note| format!("error: no\n --> src/lib.rs:2:5\n{note}\nerror: could not compile `a`\n");
    reads("cargo build", 101, &printed(""), BuildFailed, &["error: no @ src/lib.rs:2"]);
    reads("cargo clippy", 101, &printed("  = help: see rust-clippy\n"), LintFailed, &["error: no @ src/lib.rs:2"]);
}

#[test]
fn silence_passes_only_from_a_checker_whose_exit_code_counts() {
    reads("npx tsc --noEmit", 0, "", Passed, &[]);
    reads("npx tsc --version", 0, "", Unknown, &[]);
    reads("npx tsc --noEmit | head", 0, "", Unknown, &[]);
}

#[test]
fn what_is_missing_is_the_cause_unless_the_tests_passed() {
    let missing = "Error: Cannot find module 'left-pad'";
    reads("node a.js", 1, missing, MissingDependency, &[missing]);
    reads("npx mocha", 0, &format!("{missing}\n  1 passing (3ms)\n"), Passed, &[]);
    reads("jset", 127, "sh: 1: jset: not found", CommandNotFound, &["sh: 1: jset: not found"]);
}
