//! From what a runner printed to what it shows.

use itertools::Itertools;

use crate::ObservationKind::{self, *};
use crate::{CommandStatus, ObserveRequest, Observed, PrintedFailure, observe};

fn observed(command: &str, exit_code: i64, printed: &str) -> Observed {
    let (command, stdout, stderr) = (command.to_owned(), printed.to_owned(), String::new());
    observe(&ObserveRequest { command, stdout, stderr, status: CommandStatus::Exited, exit_code: Some(exit_code) })
}

/// Passed, failed, and how many failures are listed.
fn counted(command: &str, exit_code: i64, printed: &str) -> (u32, u32, usize) {
    let Observed { tests, failures, .. } = observed(command, exit_code, printed);
    let tests = tests.unwrap_or_default();
    (tests.passed, tests.failed, failures.len())
}

/// Each failure's message and its first place.
fn listed(observed: &Observed) -> Vec<String> {
    let show = |failure: &PrintedFailure| {
        let place = failure.places.iter().take(1).map(|it| format!(" @ {}:{}", it.path, it.line.unwrap_or(0)));
        failure.message.clone() + &place.collect::<String>()
    };
    observed.failures.iter().map(show).collect_vec()
}

#[track_caller]
fn reads(command: &str, exit_code: i64, printed: &str, kind: ObservationKind, failures: &[&str]) {
    let observed = observed(command, exit_code, printed);
    assert_eq!(listed(&observed), failures);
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

#[test]
fn captured_output_is_not_read_whatever_the_command() {
    let pytest = |captured: &str, end: &str| {
        format!(
            "=== FAILURES ===\n___ test_a ___\nE   no\n--- Captured stdout call ---\n{captured}\n{end}1 failed, 1 passed in 0.04s\n"
        )
    };
    let session = "=== test session starts ===\n=== FAILURES ===\n___ test_inner ___\nE   x\n=== 3 failed in 0.1s ===";
    for captured in ["7 passed in 0.31s", "=== 7 passed in 0.31s ===", "test result: ok. 7 passed; 0 failed", session] {
        for end in ["", "=== short test summary info ===\nFAILED test_x.py::test_a - no\n"] {
            assert_eq!(counted("make", 1, &pytest(captured, end)), (1, 1, 1), "{captured}");
            assert_eq!(counted("make", 1, &format!("{0}F. [100%]\n{0}", pytest(captured, end))), (2, 2, 1));
        }
    }
    let cargo = "running 1 test\n---- a stdout ----\nrunning 7 tests\ntest result: ok. 7 passed; 0 failed\n  7 passing (1ms)\n\nfailures:\n    a\n\ntest result: FAILED. 0 passed; 1 failed\n";
    assert_eq!(counted("make", 101, cargo), (0, 1, 1));
}

#[test]
fn a_run_has_one_summary_and_runs_add_up() {
    let (start, end) = ("running 2 tests\n", "test result: ok. 2 passed; 0 failed\n");
    assert_eq!(counted("make", 0, &format!("{start}test result: FAILED. 0 passed; 7 failed\n{end}")), (2, 0, 0));
    for (command, printed) in [
        ("cargo test", [start, end, start, end]),
        ("make -j", [start, start, end, end]),
        ("cargo test", [start, end, "[cut: lines 3-900]\n", end]),
        ("cargo test -p a; cargo test -p b | tail -1", [start, end, "", end]),
    ] {
        assert_eq!(counted(command, 0, &printed.concat()), (4, 0, 0), "{command}");
    }
}

#[test]
fn the_command_tells_how_many_summaries_there_are() {
    let printed = "> app@1.0.0 test\n> tsc && mocha\n\n  7 passing (1ms)\n  2 passing (3ms)\n";
    for command in ["mocha", "cd app && CI=1 npx mocha 2>&1 | tail", "npm test -- --bail"] {
        assert_eq!(counted(command, 0, printed), (2, 0, 0), "{command}");
    }
    for command in ["mocha a && mocha b", "for f in a b; do mocha $f; done", "npm test --workspaces", "mocha; ./more"] {
        assert_eq!(counted(command, 0, printed), (9, 0, 0), "{command}");
    }
}

#[test]
fn a_summary_printed_at_exit_hides_no_failure() {
    let printed = "1 failed in 0.04s\n7 passed in 0.31s\n";
    assert_eq!(observed("pytest -q | cat", 0, printed).kind, TestsFailed);
}

#[test]
fn vitests_expected_failures_pass() {
    assert_eq!(counted("vitest", 0, " Test Files  1 passed (1)\n      Tests  1 expected fail (1)\n"), (1, 0, 0));
}

#[test]
fn dotnet_test_names_the_test_and_its_line() {
    let printed = "  Failed Shop.Adds [3 ms]\n  Error Message:\n   no\n  Stack Trace:\n     at Shop.Adds() in /a/Cart.cs:line 4\n\nFailed!  - Failed:     1, Passed:     2, Skipped:     0, Total:     3, Duration: 9 ms - a.dll (net8.0)\n";
    reads("dotnet test", 1, printed, TestsFailed, &["Shop.Adds: no @ /a/Cart.cs:4"]);
    assert_eq!(counted("dotnet test", 1, printed), (2, 1, 1));
}

#[test]
fn a_report_that_is_not_whole_is_no_pass() {
    let case = r#"<testcase name="a"/>"#;
    reads("cat a.xml", 0, &format!("<testsuite>{case}</testsuite>"), Passed, &[]);
    reads("cat a.xml", 0, &format!("<testsuite>{case}"), Unknown, &[]);
    reads("cat a.xml", 0, &format!("<testsuite>{case}\n[cut: lines 2-9]\n</testsuite>"), Unknown, &[]);
}

mod recorded;
