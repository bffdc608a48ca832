//! ESLint's default formatter.

use crate::lines::Lines;
use crate::{PrintedFailure, PrintedPlace};

/// Warnings count only when there were more than `--max-warnings`.
pub fn errors(lines: &Lines) -> Vec<PrintedFailure> {
    let warnings_fail = lines.iter().any(|line| line.starts_with("ESLint found too many warnings"));
    let mut errors = Vec::new();
    let mut file = "";
    for line in lines {
        if let Some([number, severity, message]) = groups!(r"^ +([0-9]+):[0-9]+ +(error|warning) +(.+)$", line) {
            if severity == "error" || warnings_fail {
                errors.push(PrintedFailure::new(None, message, [PrintedPlace::new(file, number)]));
            }
        } else if is_match!(r"^(?:/|[A-Za-z]:\\|[^ ]+\.[A-Za-z]+$)", line) {
            file = line;
        } else if line.starts_with("[cut: ") {
            // The lines that were left out may have named another file.
            file = "";
        } else if errors.is_empty() && is_match!(r"^✖ [0-9]+ problems? \([1-9][0-9]* errors?, ", line) {
            errors.push(PrintedFailure::new(None, line, []));
        }
    }
    errors
}
