//! Ruff's full and concise formats.

use itertools::Itertools;

use crate::lines::Lines;
use crate::{PrintedFailure, PrintedPlace, frames};

pub fn errors(lines: &Lines) -> Vec<PrintedFailure> {
    let error = |(line, below): (&&str, &&str)| {
        if let Some(position) = below.trim_start().strip_prefix("--> ") {
            let is_rule = is_match!(r"^(?:[A-Z]+[0-9]+|[a-z]+(?:-[a-z]+)+:) ", line);
            let place = frames::position(position).filter(|place| is_rule && place.path.contains(".py"))?;
            return Some(PrintedFailure::new(None, &line.replacen(" [*]", "", 1), [place]));
        }
        let [path, number, message] =
            groups!(r"^([^ #].*?\.pyi?):([0-9]+):[0-9]+: ((?:[A-Z]+[0-9]+|SyntaxError:|invalid-syntax:) .+)$", line)?;
        Some(PrintedFailure::new(None, &message.replacen(" [*]", "", 1), [PrintedPlace::new(path, number)]))
    };
    lines.iter().chain(&[""]).tuple_windows().filter_map(error).collect()
}
