//! What a file's path and first lines say of its part in the project.

use text::Text;
use workspace::paths::{file_name, is_declaration_file};

use crate::store::Source;

/// A generator's notice is within this many lines of the top.
const NOTICE_LINES: usize = 10;

/// Code that uses the project, or that is not its own.
#[rustfmt::skip]
fn is_peripheral_folder(name: &str) -> bool {
    matches!(
        name.trim_matches('_'),
        "test" | "tests" | "testing" | "testdata" | "spec" | "specs" | "e2e" | "fixture" | "fixtures" | "mocks"
            | "example" | "examples" | "demo" | "demos" | "sample" | "samples" | "playground" | "stories"
            | "bench" | "benches" | "benchmark" | "benchmarks" | "fuzz" | "doc" | "docs" | "website" | "scripts"
            | "vendor" | "vendored" | "third_party"
    ) || [".tests", ".test", "_tests", "-tests", "_test", "-test"].iter().any(|end| name.ends_with(end))
}

fn is_auxiliary(word: &str) -> bool {
    matches!(word, "util" | "utils" | "helper" | "helpers" | "compat" | "legacy" | "deprecated" | "contrib" | "extras")
}

/// `sample.ts` is code, where `cart.spec.ts` and `test_cart.py` are not.
fn is_peripheral_file(name: &str) -> bool {
    name.split('.').skip(1).any(is_peripheral_folder)
        || name.split(['.', '_', '-']).any(|word| matches!(word, "test" | "tests" | "conftest"))
}

fn is_generated(text: &str) -> bool {
    let top = text.before(memchr::memchr_iter(b'\n', text.as_bytes()).nth(NOTICE_LINES).unwrap_or(text.len()));
    top.contains("enerated") && ["DO NOT EDIT", "@generated", "auto-generated"].iter().any(|it| top.contains(it))
}

pub fn stem(path: &str) -> &str {
    file_name(path).split('.').next().unwrap_or_default()
}

pub struct Standing {
    /// Where the last part of the path that marks a test, an example or the like ends, or 0.
    peripheral_end: usize,
    /// Less than 1 for utilities, declarations and generated code.
    pub factor: f32,
    /// It gathers what other files define, as `index.ts` and `__init__.py` do.
    pub is_gateway: bool,
}

impl Standing {
    pub fn of(source: &Source) -> Self {
        let path = source.path.to_ascii_lowercase();
        let (name, mut end, mut peripheral_end, mut previous) = (file_name(&path), 0, 0, "");
        for folder in path.before(path.len() - name.len()).split_terminator('/') {
            end += folder.len() + 1;
            // `com/example` is a Java package.
            if is_peripheral_folder(folder) && !matches!(previous, "com" | "org") {
                peripheral_end = end;
            }
            previous = folder;
        }
        let is_lesser = [
            path.split(['/', '.', '_', '-']).any(is_auxiliary),
            is_declaration_file(&path),
            is_generated(&source.file.text),
        ];
        Self {
            peripheral_end: if source.is_test() || is_peripheral_file(name) { path.len() } else { peripheral_end },
            factor: is_lesser.iter().map(|&is| if is { 0.3 } else { 1.0 }).product(),
            is_gateway: matches!(stem(&path), "index" | "__init__" | "mod" | "lib" | "prelude")
                || source.facts.definitions.is_empty() && source.facts.imports.len() > 2,
        }
    }

    /// The first `shared` bytes of the path do not count, so that a map of one example has a core too.
    pub fn is_peripheral(&self, shared: usize) -> bool {
        self.peripheral_end > shared
    }
}
