//! Biome's default reporter.

use crate::lines::{self, Lines};
use crate::{PrintedFailure, PrintedPlace};

/// Warnings count only with `--error-on-warnings`.
pub fn errors(lines: &Lines) -> Vec<PrintedFailure> {
    let warnings_fail = lines.iter().any(|line| line.starts_with("  × Some warnings were emitted"));
    let header = |line| {
        groups!(r"^(.+?)(?::([0-9]+):[0-9]+)? ((?:lint|assist)/[^ ]+|format|parse|organizeImports) [ A-Z]*━+$", line)
    };
    let error = |([path, line, rule], body): ([&str; 3], &Lines)| {
        let [sign, message] = body.iter().take(2).find_map(|line| groups!(r"^  (×|✖|!|⚠) (.+)$", line))?;
        let counts = warnings_fail || matches!(sign, "×" | "✖");
        counts.then(|| PrintedFailure::new(None, &format!("{message} {rule}"), [PrintedPlace::new(path, line)]))
    };
    lines::sections(lines, header).into_iter().filter_map(error).collect()
}
