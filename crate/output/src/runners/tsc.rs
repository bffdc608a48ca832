//! The TypeScript compiler, with and without `--pretty`.

use crate::lines::{self, Lines};
use crate::{PrintedFailure, PrintedPlace};

fn header(line: &str) -> Option<[&str; 3]> {
    groups!(r"^(?:([^ #].*?)\(([0-9]+),[0-9]+\): )?error (TS[0-9]+: .*)$", line)
        .or_else(|| groups!(r"^([^ #].*?):([0-9]+):[0-9]+ - error (TS[0-9]+: .*)$", line))
}

pub fn errors(lines: &Lines) -> Vec<PrintedFailure> {
    let error = |([path, line, first], reasons): ([&str; 3], &Lines)| {
        let message = lines::message([first].iter().chain(reasons));
        PrintedFailure::new(None, &message, [PrintedPlace::new(path, line)])
    };
    lines::blocks(lines, header, |line| !line.starts_with("  ")).map(error).collect()
}
