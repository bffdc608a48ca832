//! How likely a file is to be what anyone is looking for, whatever the question.

use rustc_hash::FxHashMap;
use symbols::Kind;
use text::Text;

use crate::facts::Definition;
use crate::store::Source;
use crate::terms;

/// What is left to a test, and to other peripheral code,
pub const TEST_PRIOR: f32 = 0.3;
/// though to that more when there is a query, since some projects keep their add-ons among the examples.
const QUERIED_PERIPHERAL_PRIOR: f32 = 0.5;
/// To a file such as `index.d.ts`.
const DECLARATIONS_PRIOR: f32 = 0.7;
/// To a file that only re-exports or runs.
const NO_DEFINITIONS_PRIOR: f32 = 0.5;
/// What is left to an older version of the code.
const OUTDATED_PRIOR: f32 = 0.6;

/// Folders and parts of file names that mark tests and what they need,
#[rustfmt::skip]
const TESTS: &[&str] = &[
    "test", "tests", "__tests__", "testing", "spec", "specs", "e2e", "fixture", "fixtures", "__fixtures__", "__mocks__",
    "mocks", "conftest", "testdata", "testutil", "testutils", "testfixtures", "unittests",
];
/// and other code that is about the project's code, or not its own.
#[rustfmt::skip]
const PERIPHERAL: &[&str] = &[
    "example", "examples", "_examples", "demo", "demos", "sample", "samples", "bench", "benches", "benchmark",
    "benchmarks", "stories", "docs", "docs_src", "vendor", "_vendor", "third_party", "thirdparty", "generated", "pb",
];
/// Those that mark a test anywhere in the name of a file.
const TEST_FILE_WORDS: &[&str] = &["test", "tests", "conftest", "mocks", "testutil", "testutils"];
const OUTDATED: &[&str] = &["legacy", "deprecated", "compat", "_compat", "old"];

/// For a path through a folder such as `api/v2`: `api/`, the folder's name, and 2.
fn version_folder(path: &str) -> Option<(&str, &str, u32)> {
    let mut starts = [0].into_iter().chain(path.match_indices('/').map(|(slash, _)| slash + 1));
    starts.find_map(|start| {
        let (parent, rest) = path.split_at_checked(start)?;
        let (name, _) = rest.split_once('/')?;
        Some((parent, name, name.strip_prefix('v')?.parse().ok()?))
    })
}

/// Whether a folder is named like `Shop.Tests`, `jvmTest` or `test-utils`.
fn is_in_test_project(path: &str) -> bool {
    let (folders, _) = path.rsplit_once('/').unwrap_or_default();
    let is_test_word = |word: &str| matches!(word, "test" | "tests");
    folders.split('/').any(|folder| {
        let mut words = folder.split(['.', '-', '_']);
        folder.ends_with("Test")
            || folder.ends_with("Tests")
            || words.next().into_iter().chain(words.next_back()).any(is_test_word)
    })
}

/// Whether it is in a module of tests inside a file of code, as Rust has them.
pub fn is_inline_test(definition: &Definition) -> bool {
    let address: &str = &definition.address;
    address.starts_with("tests.") || address == "tests" && definition.kind == Kind::Namespace
}

/// What a file's path says against it. Each mark is a term, by which a query may ask for just such files.
pub struct PathMarks {
    tests: Vec<u32>,
    peripheral: Vec<u32>,
    outdated: Vec<u32>,
    /// The length of the path before a folder such as `v2`, the folder's term, and 2.
    version: Option<(usize, u32, u32)>,
    is_declaration: bool,
}

/// The terms of those words that are in the list.
fn listed<'a>(words: impl Iterator<Item = &'a str>, list: &[&str]) -> Vec<u32> {
    words.filter(|word| list.contains(word)).map(terms::term).collect()
}

impl PathMarks {
    fn of<'a>(source: &Source<'a>) -> &'a Self {
        source.file.derived.rank.marks.get_or_init(|| Self::new(source))
    }

    fn new(source: &Source) -> Self {
        let path = source.path.to_lowercase();
        let (folders, name) = path.rsplit_once('/').unwrap_or(("", &path));
        // `sample.ts` is code, where `cart.spec.ts` and `test_cart.py` are not.
        let marks = || folders.split('/').chain(name.split('.').skip(1));
        let in_name = name.split(['.', '_', '-']).filter(|word| TEST_FILE_WORDS.contains(word));
        let is_test = source.language.spec.search.is_test(source.path) || is_in_test_project(source.path);
        Self {
            tests: listed(marks().chain(in_name).chain(is_test.then_some("test")), TESTS),
            peripheral: listed(marks(), PERIPHERAL),
            outdated: listed(path.split(['/', '.', '-']), OUTDATED),
            version: version_folder(source.path).map(|(parent, name, it)| (parent.len(), terms::term(name), it)),
            is_declaration: name.contains(".d."),
        }
    }
}

/// For each source: 1, or less for tests, examples, older versions, declarations and files that define nothing.
/// A mark that is among the `wanted` terms does not count.
pub fn priors(sources: &[Source], wanted: &[u32]) -> Vec<f32> {
    let mut newest: FxHashMap<&str, u32> = FxHashMap::default();
    for source in sources {
        if let Some((parent, _, version)) = PathMarks::of(source).version {
            newest
                .entry(source.path.before(parent))
                .and_modify(|known| *known = version.max(*known))
                .or_insert(version);
        }
    }
    let peripheral_prior = if wanted.is_empty() { TEST_PRIOR } else { QUERIED_PERIPHERAL_PRIOR };
    let is_unwanted = |term: &u32| !wanted.contains(term);
    let prior = |source: &Source| {
        let marks = PathMarks::of(source);
        let is_superseded = marks.version.is_some_and(|(parent, term, version)| {
            newest.get(source.path.before(parent)) > Some(&version) && is_unwanted(&term)
        });
        let penalties = [
            (marks.tests.iter().any(is_unwanted), TEST_PRIOR),
            (marks.tests.is_empty() && marks.peripheral.iter().any(is_unwanted), peripheral_prior),
            (is_superseded || marks.outdated.iter().any(is_unwanted), OUTDATED_PRIOR),
            (marks.is_declaration, DECLARATIONS_PRIOR),
            (source.facts.definitions.is_empty(), NO_DEFINITIONS_PRIOR),
        ];
        penalties.iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product()
    };
    sources.iter().map(prior).collect()
}

/// For each source, from 0 to 1, how widely it is imported. Importing a file that only re-exports counts for those too.
pub fn popularity(sources: &[Source], imports: &[Vec<usize>]) -> Vec<f32> {
    let mut direct = vec![0.0f32; sources.len()];
    imports.iter().flatten().for_each(|&place| direct.get_mut(place).into_iter().for_each(|count| *count += 1.0));
    let mut all = direct.clone();
    for ((source, imported), count) in sources.iter().zip(imports).zip(&direct) {
        for &place in imported.iter().filter(|_| source.facts.definitions.is_empty()) {
            all.get_mut(place).into_iter().for_each(|total| *total += count);
        }
    }
    let most = all.iter().copied().fold(1.0, f32::max);
    all.into_iter().map(|count| count.ln_1p() / most.ln_1p()).collect()
}
