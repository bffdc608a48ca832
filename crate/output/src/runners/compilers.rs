//! The errors of gcc, clang, their linkers, javac, kotlinc, MSBuild, mypy and Pyright.

use crate::lines::{self, Lines};
use crate::{PrintedFailure, PrintedPlace};

/// The path, the line and the message.
fn error(line: &str) -> Option<[&str; 3]> {
    if let Some(rest) = line.strip_prefix("[ERROR] ") {
        return groups!(r"^(.+\.java):\[([0-9]+),[0-9]+\] (.+)$", rest)
            .or_else(|| groups!(r"^(.+\.kt):? ?\(([0-9]+), [0-9]+\) (.+)$", rest));
    }
    if line.starts_with("e: ") {
        return groups!(r"^e: (.+\.kts?):([0-9]+):[0-9]+:? (.+)$", line);
    }
    if line.contains("ndefined ") {
        let unlinked =
            groups!(r"^(?:[^ ]*ld[^ ]*: )?([^ :]+):(?:([0-9]+):)?(?:\(.*\):)? (undefined reference to .+)$", line)
                .or_else(|| groups!(r"^()()[^ ]*ld[^ ]*: (?:error: )?(undefined symbol: .+)$", line));
        if unlinked.is_some() {
            return unlinked;
        }
    }
    if !line.contains("error") {
        return None;
    }
    groups!(r"^([^ #].*?\.(?:[ch](?:pp|xx)?|cc|hh|mm?|inc|java|pyi?)):([0-9]+):(?:[0-9]+:)* (?:fatal )?error: (.+)$", line)
        .or_else(|| groups!(r"^  (.+\.pyi?):([0-9]+):[0-9]+ - error: (.+)$", line))
        .or_else(|| groups!(r"^([^ #].*?)(?:\(([0-9]+)[0-9,]*\)| ): error ((?:CS|FS|BC|MSB|NU|NETSDK|C|CA)[0-9]+: .+?)(?: \[[^\]]+proj[^\]]*\])?$", line))
}

pub fn errors(lines: &Lines) -> Vec<PrintedFailure> {
    let failure = |([path, line, message], below): ([&str; 3], &Lines)| {
        // javac's "cannot find symbol" says which on a later line.
        let symbol = below.iter().take(3).find_map(|line| line.split_once("  symbol: ")).map(|(_, symbol)| symbol);
        let message = lines::message([message].iter().chain(&symbol));
        PrintedFailure::new(None, &message, [PrintedPlace::new(path, line)])
    };
    lines::sections(lines, error).into_iter().map(failure).collect()
}
