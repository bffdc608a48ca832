//! Weighs what the readers found against how the command ended. In doubt it is never `passed`.

use text::shorten;

use crate::ObservationKind::{self, *};
use crate::lines::Lines;
use crate::runners::{self, Errors, TestRun};
use crate::startup_errors::{
    failures, is_syntax_error, is_uncaught_error, missing_command, missing_file, missing_package,
};
use crate::{CommandStatus, ObserveRequest, PrintedFailure, shell};

pub struct Verdict {
    pub kind: ObservationKind,
    pub next: String,
    /// They go before the failures that the runners' readers found.
    pub causes: Vec<PrintedFailure>,
    pub missing: Option<String>,
}

fn verdict(kind: ObservationKind, next: &str) -> Verdict {
    Verdict { kind, next: next.to_owned(), causes: Vec::new(), missing: None }
}

pub struct Evidence<'a> {
    request: &'a ObserveRequest,
    lines: &'a Lines<'a>,
    is_masked: bool,
    pub tests: TestRun,
    pub errors: Errors,
}

impl<'a> Evidence<'a> {
    pub fn gather(request: &'a ObserveRequest, lines: &'a Lines<'a>) -> Self {
        let is_masked = shell::may_mask_failure(&request.command, lines);
        let has_succeeded = request.exit_code == Some(0) && !is_masked;
        let steps = shell::steps(&request.command, lines);
        let tests = runners::tests(lines, &request.stdout, &steps, has_succeeded);
        // The tests of a tool may print a compiler's errors, and pass.
        let have_passed = has_succeeded && !tests.has_failed && tests.has_passes();
        let errors = runners::errors(
            if have_passed { &[] } else { lines },
            request.stdout.lines().count(),
            &steps,
            has_succeeded,
        );
        Self { request, lines, is_masked, tests, errors }
    }

    pub fn weigh(&self) -> Verdict {
        let (kind, next) = match self.request.status {
            CommandStatus::Exited => return self.after_exit(),
            CommandStatus::Running => {
                (Running, "Call command_status with this handle: poll to wait, or cancel to stop it.")
            }
            CommandStatus::TimedOut => (
                TimedOut,
                "It was stopped at its time limit. Run a smaller part, turn off any watch mode, or raise timeout_ms.",
            ),
            CommandStatus::Cancelled => (Unknown, "It was stopped before its end, so it proves nothing."),
            CommandStatus::FailedToStart => (Unknown, "It did not start. Mend the cause in stderr, then run it again."),
        };
        verdict(kind, next)
    }

    fn after_exit(&self) -> Verdict {
        let Self { request, lines, is_masked, ref tests, .. } = *self;
        let (is_zero, counts) = (request.exit_code == Some(0), tests.counts.unwrap_or_default());
        let lines_if = |are_suspect: bool| if are_suspect { lines } else { &[] };
        // Tests that pass may print any error on purpose.
        let may_have_failed = !is_zero || tests.has_failed || (is_masked && !tests.has_passes());
        let suspect = lines_if(may_have_failed);
        let quoted = |name: &str| format!("`{}`", shorten(name, 100));

        if !self.errors.build.is_empty() {
            let next = "Fix the first error, since later ones may follow from it, then run it again.";
            return verdict(BuildFailed, next);
        }
        let causes = failures(suspect, |line| missing_file(line).is_some());
        if let Some(name) = suspect.iter().copied().find_map(missing_file).map(quoted)
            && causes.len() >= counts.failed as usize
        {
            let next = format!("{name} is no module of the project. Correct the import, then run it again.");
            return Verdict { causes, ..verdict(BuildFailed, &next) };
        }
        let causes = failures(suspect, |line| missing_package(line).is_some());
        if let Some(name) = suspect.iter().copied().find_map(missing_package)
            && causes.len() >= counts.failed as usize
        {
            let next = format!(
                "{} cannot be found. Install the project's dependencies, or correct the import, then run it again.",
                quoted(name)
            );
            return Verdict { kind: MissingDependency, next, causes, missing: Some(name.to_owned()) };
        }
        if tests.has_failed {
            let next = if tests.lacks_snapshot {
                r#"A new snapshot was not written, because commands run with CI=true. To write it, run again with env ["CI=false"], then check what it holds."#
            } else {
                "Read the code at the first failure, fix the cause, then run the tests again."
            };
            let causes = failures(lines_if(tests.has_crashed || tests.failures.is_empty()), is_uncaught_error);
            return Verdict { causes, ..verdict(TestsFailed, next) };
        }
        if !self.errors.lint.is_empty() {
            return verdict(LintFailed, "Fix the problems listed, then run the linter again.");
        }
        let causes = failures(lines_if(may_have_failed || is_masked), |line| missing_command(line).is_some());
        if !causes.is_empty() || matches!(request.exit_code, Some(127 | 9009)) {
            let name = lines.iter().copied().find_map(missing_command).map_or("The program".to_owned(), quoted);
            let next = format!(
                "{name} was not found. Check its spelling or install it; list_checks has the project's own commands."
            );
            return Verdict { causes, ..verdict(CommandNotFound, &next) };
        }
        let mut causes = failures(suspect, is_syntax_error);
        // JSON.parse throws the same class at run time.
        causes.retain(|failure| !failure.message.contains("JSON"));
        if !causes.is_empty() {
            return Verdict { causes, ..verdict(BuildFailed, "Fix the syntax error, then run it again.") };
        }
        if (tests.counts.is_some() && !tests.has_passes()) || (tests.found_none && !is_zero) {
            let next = "A test runner ran no test, which proves nothing. Check the folder, the file pattern and any filter or skip.";
            return verdict(NoTests, next);
        }
        let (kind, next) = match (is_zero, tests.has_passes()) {
            (true, true) => (Passed, "The tests that ran passed. Run the other checks, then review_changes."),
            (true, false) if !is_masked && shell::ends_in_checker(&request.command, lines) => {
                (Passed, "The check found no error. It ran no tests, so run those too.")
            }
            (true, false) => {
                (Unknown, "It exited with 0, but printed no summary that is known here. Judge by its output.")
            }
            (false, false) => {
                (Unknown, "It failed, and printed no summary that is known here. Find the cause in its output.")
            }
            (false, true) => {
                (Unknown, "The tests that ran passed, yet the command failed. Find the step that failed in its output.")
            }
        };
        Verdict { causes: failures(lines_if(!is_zero), is_uncaught_error), ..verdict(kind, next) }
    }
}
