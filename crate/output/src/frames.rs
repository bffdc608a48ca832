//! The places in stack traces, innermost first.

use crate::PrintedPlace;
use crate::lines::{self, Lines};

/// Code that the user did not write, and so not where to look.
pub fn is_foreign(path: &str) -> bool {
    const FOLDERS: &[&str] = &["node_modules", "site-packages", "dist-packages", ".cargo", "gems"];
    path.is_empty()
        || ["node:", "<", "[", "/rustc/"].iter().any(|start| path.starts_with(start))
        || path.split(['/', '\\']).any(|name| FOLDERS.contains(&name))
}

/// `path:line:column`
pub fn position(text: &str) -> Option<PrintedPlace> {
    groups!(r"^(.+):([0-9]+):[0-9]+$", text).map(|[path, line]| PrintedPlace::new(path, line))
}

/// A frame of V8, without its `at`: a position, alone or in brackets after a name.
pub fn v8_frame(frame: &str) -> Option<PrintedPlace> {
    let frame = frame.trim().trim_end_matches(" {");
    let bracketed = frame.strip_suffix(')').and_then(|frame| frame.split_once(" ("));
    position(bracketed.map_or(frame.trim_start_matches("async "), |(_, position)| position))
}

pub fn is_v8_frame(line: &str) -> bool {
    line.starts_with(' ') && line.trim_start().starts_with("at ")
}

pub fn javascript(lines: &Lines) -> Vec<PrintedPlace> {
    lines.iter().filter_map(|line| v8_frame(line.trim_start().strip_prefix("at ")?)).collect()
}

/// A failure's text up to its stack.
pub fn javascript_message(body: &Lines) -> String {
    lines::message(lines::until(body, is_v8_frame))
}

pub fn python_frame(line: &str) -> Option<PrintedPlace> {
    groups!(r#"^E? +File "(.+)", line ([0-9]+)"#, line).map(|[path, line]| PrintedPlace::new(path, line))
}

/// The exception, which is the first line at the margin after the last frame.
pub fn python_message(body: &Lines) -> String {
    let rest = body.iter().rposition(|line| python_frame(line).is_some()).map_or(body, |last| lines::after(body, last));
    lines::message(rest.iter().skip_while(|line| line.starts_with(' ')).take_while(|line| !line.is_empty()))
}

fn place([path, line]: [&str; 2]) -> PrintedPlace {
    PrintedPlace::new(path, line)
}

/// The path is from the root of the sources, which the frame does not name.
pub fn jvm_frame(line: &str) -> Option<PrintedPlace> {
    let [package, file, line] = groups!(
        r"^[\t ]+at (?:[^ (]*/)?((?:[a-z_][a-z0-9_]*\.)*)[A-Z][^(]*\(([^ :()/]+\.(?:java|kt|groovy|scala)):([0-9]+)\)$",
        line
    )?;
    let is_library =
        is_match!(r"^(?:javax?|jdk|sun|kotlin|junit|org\.(?:junit|opentest4j|assertj|hamcrest|gradle))\.", package);
    Some(PrintedPlace::new(&if is_library { String::new() } else { package.replace('.', "/") + file }, line))
}

pub fn dotnet_frame(line: &str) -> Option<PrintedPlace> {
    groups!(r"^ +at .+? in (.+):line ([0-9]+)$", line).map(place)
}

pub fn ruby_frame(line: &str) -> Option<PrintedPlace> {
    groups!(r"^ *(?:# )?(?:\./)?([^ ].*?\.rb):([0-9]+)(?::in .*)?$", line).map(place)
}

pub fn php_frame(line: &str) -> Option<PrintedPlace> {
    groups!(r"^([^ ].*\.php):([0-9]+)$", line).map(place)
}

/// For a report that does not say which language it is of.
pub fn any_frame(line: &str) -> Option<PrintedPlace> {
    let frame = line.trim_start();
    let of_vitest = || position(frame.strip_prefix("❯ ")?.rsplit(' ').next()?);
    let of_pytest = || groups!(r"^([^ >].*\.py):([0-9]+):(?: |$)", line).map(place);
    let readers = [jvm_frame, dotnet_frame, python_frame, ruby_frame, php_frame];
    let found = readers.iter().find_map(|read| read(line));
    found.or_else(|| v8_frame(frame.strip_prefix("at ")?)).or_else(of_vitest).or_else(of_pytest)
}
