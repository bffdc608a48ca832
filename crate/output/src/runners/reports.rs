//! Reports for machines: JUnit XML, and the JSON of Jest and Vitest. Their lines may be of any length.

use itertools::Itertools;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use serde::Deserialize;
use text::Text;

use super::TestRun;
use crate::lines;
use crate::{PrintedFailure, PrintedPlace, TestCounts, frames};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct JsonReport {
    num_total_tests: u32,
    num_passed_tests: u32,
    num_failed_tests: u32,
    test_results: Vec<JsonFile>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct JsonFile {
    name: String,
    status: String,
    message: String,
    assertion_results: Vec<JsonTest>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct JsonTest {
    full_name: String,
    status: String,
    failure_messages: Option<Vec<String>>,
}

fn failure(test: &str, message: Option<&str>, trace: &str, file: PrintedPlace) -> PrintedFailure {
    let trace = trace.lines().collect_vec();
    let said = lines::message(lines::until(&trace, |line| frames::any_frame(line).is_some()));
    // Python prints the innermost frame last.
    let (mut python, others): (Vec<_>, Vec<_>) =
        trace.iter().filter_map(|line| frames::any_frame(line)).partition(|place| place.path.ends_with(".py"));
    python.reverse();
    PrintedFailure::new(Some(test), message.unwrap_or(&said), python.into_iter().chain(others).chain([file]))
}

fn read_json(line: &str, run: &mut TestRun) {
    let Ok(report) = serde_json::from_str::<JsonReport>(line) else { return };
    let (passed, failed) = (report.num_passed_tests, report.num_failed_tests);
    let skipped = report.num_total_tests.saturating_sub(passed).saturating_sub(failed);
    run.add_summary(TestCounts { passed, failed, skipped });
    for file in report.test_results.iter().filter(|file| file.status == "failed") {
        let place = || PrintedPlace::new(&file.name, "");
        let tests = file.assertion_results.iter().filter(|test| test.status == "failed").collect_vec();
        if tests.is_empty() {
            run.failures.push(failure(&file.name, None, &file.message, place()));
        }
        for test in tests {
            run.failures.push(failure(
                &test.full_name,
                None,
                &test.failure_messages.iter().flatten().join("\n"),
                place(),
            ));
        }
        run.has_failed = true;
    }
}

fn unescaped(raw: &str) -> String {
    let data = raw.trim().strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>"));
    data.map_or_else(|| unescape(raw).map_or_else(|_| raw.to_owned(), Into::into), str::to_owned)
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(unescaped(&element.try_get_attribute(name).ok()??.value))
}

/// Counts the cases themselves, since suites nest and their totals overlap. Gives the length of a whole document.
fn read_junit(xml: &str, run: &mut TestRun) -> Option<usize> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut total, mut failed, mut skipped, mut depth) = (0u32, 0u32, 0u32, 0usize);
    let mut undecided = None;
    loop {
        match reader.read_event().ok()? {
            Event::Start(element) => match element.name().0 {
                "failure" | "error" => {
                    let trace = unescaped(&reader.read_text(element.name()).ok()?);
                    let Some(case) = undecided.take() else { continue };
                    let of_case = |name| attribute(&case, name).unwrap_or_default();
                    let file = PrintedPlace::new(&of_case("file"), &of_case("line"));
                    run.failures.push(failure(
                        &of_case("name"),
                        attribute(&element, "message").as_deref(),
                        &trace,
                        file,
                    ));
                    run.has_failed = true;
                    failed += 1;
                }
                name => {
                    depth += 1;
                    skipped += u32::from(name == "skipped" && undecided.take().is_some());
                    if name == "testcase" {
                        total += 1;
                        undecided = Some(element);
                    }
                }
            },
            Event::End(_) if depth > 1 => depth -= 1,
            Event::End(_) => break,
            Event::Eof => return None,
            _ => {}
        }
    }
    let length = usize::try_from(reader.buffer_position()).ok()?;
    if !xml.before(length).contains("\n[cut: ") {
        run.add_summary(TestCounts::of_total(total, failed, skipped));
    }
    Some(length)
}

/// A report begins a line, after at most its declaration.
fn junit_start(text: &str) -> Option<usize> {
    let starts = text.match_indices("<testsuite").map(|(start, _)| start);
    starts.into_iter().find(|start| *start == 0 || ["\n", "?>"].iter().any(|end| text.before(*start).ends_with(end)))
}

pub fn read(stdout: &str) -> TestRun {
    let mut run = TestRun::default();
    for line in stdout.lines().filter(|line| line.starts_with("{\"num")) {
        read_json(line, &mut run);
    }
    let mut rest = stdout;
    while let Some(start) = junit_start(rest)
        && let Some(length) = read_junit(rest.after(start), &mut run)
    {
        rest = rest.after(start + length);
    }
    run
}
