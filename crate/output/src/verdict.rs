//! Weighs what the readers found against how the command ended. In doubt it is never `passed`.

use text::shorten;

use crate::ObservationKind::{self, *};
use crate::lines::Lines;
use crate::runners::{self, TestRun};
use crate::startup_errors::{self, Missing};
use crate::{CommandStatus, ObserveRequest, PrintedFailure, TestCounts, shell};

pub struct Verdict {
    pub kind: ObservationKind,
    pub tests: Option<TestCounts>,
    pub failures: Vec<PrintedFailure>,
    pub next: String,
}

struct Evidence {
    tests: TestRun,
    build_errors: Vec<PrintedFailure>,
    lint_errors: Vec<PrintedFailure>,
}

impl Evidence {
    fn verdict(self, kind: ObservationKind, next: &str) -> Verdict {
        let failures = [self.build_errors, self.tests.failures, self.lint_errors].concat();
        Verdict { kind, tests: self.tests.counts, failures, next: next.to_owned() }
    }
}

impl Verdict {
    fn led_by(mut self, causes: impl IntoIterator<Item = PrintedFailure>) -> Self {
        let is_told = |cause: &PrintedFailure| self.failures.iter().any(|told| told.message.contains(&cause.message));
        let untold: Vec<_> = causes.into_iter().take(super::MAX_FAILURES).filter(|cause| !is_told(cause)).collect();
        self.failures.splice(0..0, untold);
        self
    }
}

fn first_name(missing: &[Missing]) -> Option<String> {
    missing.first().map(|missing| format!("`{}`", shorten(missing.name, 100)))
}

fn causes(missing: Vec<Missing>) -> impl Iterator<Item = PrintedFailure> {
    missing.into_iter().map(|missing| missing.failure)
}

pub fn decide(request: &ObserveRequest, lines: &Lines) -> Verdict {
    let is_zero = request.exit_code == Some(0);
    let is_masked = shell::may_mask_failure(&request.command, lines);
    let has_succeeded = is_zero && !is_masked;
    let tests = runners::tests(lines, &shell::arguments(&request.command, lines), has_succeeded);
    // The tests of a tool may print a compiler's errors, and pass.
    let have_passed = has_succeeded && !tests.has_failed && tests.counts.is_some_and(|counts| counts.passed > 0);
    let checked = if have_passed { &[] } else { lines };
    let evidence =
        Evidence { tests, build_errors: runners::build_errors(checked), lint_errors: runners::lint_errors(checked) };
    match request.status {
        CommandStatus::Exited => after_exit(request, lines, evidence, is_masked),
        CommandStatus::Running => {
            evidence.verdict(Running, "Call command_status with this handle: poll to wait, or cancel to stop it.")
        }
        CommandStatus::TimedOut => evidence.verdict(
            TimedOut,
            "It was stopped at its time limit. Run a smaller part, turn off any watch mode, or raise timeout_ms.",
        ),
        CommandStatus::Cancelled => {
            evidence.verdict(Unknown, "It was stopped before its end, so it proves nothing. Run it again for a result.")
        }
        CommandStatus::FailedToStart => {
            evidence.verdict(Unknown, "It did not start. Mend the cause in stderr, then run it again.")
        }
    }
}

fn after_exit(request: &ObserveRequest, lines: &Lines, evidence: Evidence, is_masked: bool) -> Verdict {
    let is_zero = request.exit_code == Some(0);
    let counts = evidence.tests.counts.unwrap_or_default();
    // Tests that pass may print any error on purpose.
    let may_have_failed = !is_zero || evidence.tests.has_failed || (is_masked && counts.passed == 0);
    let suspect = if may_have_failed { lines } else { &[] };

    let commands = startup_errors::missing_commands(if is_masked { lines } else { suspect });
    let packages = startup_errors::missing_packages(suspect);
    let syntax_errors = startup_errors::syntax_errors(suspect);
    if !evidence.build_errors.is_empty() {
        return evidence
            .verdict(BuildFailed, "Fix the first error, since later ones may follow from it, then run it again.");
    }
    if let Some(name) = first_name(&packages).filter(|_| packages.len() >= counts.failed as usize) {
        let next = format!(
            "{name} cannot be found. Install the project's dependencies, or correct the import, then run it again."
        );
        return evidence.verdict(MissingDependency, &next).led_by(causes(packages));
    }
    if evidence.tests.has_failed {
        let next = "Read the code at the first failure, fix the cause, then run the tests again.";
        let unexplained = evidence.tests.has_crashed || evidence.tests.failures.is_empty();
        return evidence.verdict(TestsFailed, next).led_by(startup_errors::uncaught_errors(if unexplained {
            lines
        } else {
            &[]
        }));
    }
    if !evidence.lint_errors.is_empty() {
        return evidence.verdict(LintFailed, "Fix the problems listed, then run the linter again.");
    }
    if !commands.is_empty() || matches!(request.exit_code, Some(127 | 9009)) {
        let name = first_name(&commands).unwrap_or_else(|| "The program".to_owned());
        let next = format!(
            "{name} was not found. Check its spelling or install it; list_checks has the project's own commands."
        );
        return evidence.verdict(CommandNotFound, &next).led_by(causes(commands));
    }
    if !syntax_errors.is_empty() {
        return evidence.verdict(BuildFailed, "Fix the syntax error, then run it again.").led_by(syntax_errors);
    }
    let ran_none = evidence.tests.counts.is_some() && counts.passed == 0;
    if ran_none || (evidence.tests.found_none && !is_zero) {
        let next = "A test runner ran no test, which proves nothing. Check the folder, the file pattern and any filter or skip.";
        return evidence.verdict(NoTests, next);
    }
    if is_zero && counts.passed > 0 {
        return evidence.verdict(Passed, "The tests that ran passed. Run the other checks, then review_changes.");
    }
    if is_zero && !is_masked && shell::ends_in_checker(&request.command, lines) {
        return evidence.verdict(Passed, "The check found no error. It ran no tests, so run those too.");
    }
    let next = match (is_zero, counts.passed) {
        (true, _) => "It exited with 0, but printed no summary that is known here. Judge by its output.",
        (false, 0) => "It failed, and printed no summary that is known here. Find the cause in its output.",
        (false, _) => "The tests that ran passed, yet the command failed. Find the step that failed in its output.",
    };
    evidence.verdict(Unknown, next).led_by(startup_errors::uncaught_errors(if is_zero { &[] } else { lines }))
}
