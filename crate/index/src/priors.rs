//! How likely a file is to be what anyone is looking for, whatever the question.

use rustc_hash::FxHashMap;
use text::Text;

use crate::store::Source;
use crate::terms;

/// What is left to an older version of the code.
const OUTDATED_PRIOR: f32 = 0.6;

/// Folders and parts of file names that mark code which is about the project's code, or not its own.
#[rustfmt::skip]
const PERIPHERAL: &[&str] = &[
    "test", "tests", "__tests__", "testing", "spec", "specs", "e2e", "fixture", "fixtures", "__fixtures__",
    "__mocks__", "mocks", "conftest", "example", "examples", "demo", "demos", "sample", "samples", "bench", "benches",
    "benchmark", "benchmarks", "stories", "vendor", "third_party",
];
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

/// What a file's path says against it. Each mark is a term, by which a query may ask for just such files.
pub struct PathMarks {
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
        let suffixes = name.split('.').skip(1);
        let tests = name.split(['.', '_', '-']).filter(|word| matches!(*word, "test" | "tests" | "conftest"));
        let by_language = source.language.spec.search.is_test(source.path).then_some("test");
        Self {
            peripheral: listed(folders.split('/').chain(suffixes).chain(tests).chain(by_language), PERIPHERAL),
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
    let is_unwanted = |term: &u32| !wanted.contains(term);
    let prior = |source: &Source| {
        let marks = PathMarks::of(source);
        let is_superseded = marks.version.is_some_and(|(parent, term, version)| {
            newest.get(source.path.before(parent)) > Some(&version) && is_unwanted(&term)
        });
        let penalties = [
            (marks.peripheral.iter().any(is_unwanted), 0.3),
            (is_superseded || marks.outdated.iter().any(is_unwanted), OUTDATED_PRIOR),
            (marks.is_declaration, 0.7),
            (source.facts.definitions.is_empty(), 0.5),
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
