//! How likely a file is to be what anyone is looking for, whatever the question.

use rustc_hash::FxHashMap;

use crate::store::Source;
use crate::terms;

/// What is left to an older version of the code.
const OUTDATED_PRIOR: f32 = 0.6;

/// Folders and parts of file names that mark code which is about the project's code, or not its own.
const PERIPHERAL: &str = "test tests __tests__ testing spec specs e2e fixture fixtures __fixtures__ __mocks__ mocks \
    conftest example examples demo demos sample samples bench benches benchmark benchmarks stories vendor third_party";
const OUTDATED: &str = "legacy deprecated compat _compat old";

/// For a path through a folder such as `api/v2`: `api/`, the folder's name, and 2.
fn version_folder(path: &str) -> Option<(&str, &str, u32)> {
    let mut starts = [0].into_iter().chain(path.match_indices('/').map(|(slash, _)| slash + 1));
    starts.find_map(|start| {
        let (parent, rest) = path.split_at_checked(start)?;
        let (name, _) = rest.split_once('/')?;
        Some((parent, name, name.strip_prefix('v')?.parse().ok()?))
    })
}

/// For each source: 1, or less for tests, examples, older versions, declarations and files that define nothing.
/// A mark that is among the `wanted` terms does not count.
pub fn priors(sources: &[Source], wanted: &[u32]) -> Vec<f32> {
    let mut newest: FxHashMap<&str, u32> = FxHashMap::default();
    for (parent, _, version) in sources.iter().filter_map(|source| version_folder(source.path)) {
        newest.entry(parent).and_modify(|known| *known = version.max(*known)).or_insert(version);
    }
    let (peripheral, outdated): (Vec<_>, Vec<_>) =
        (PERIPHERAL.split_whitespace().collect(), OUTDATED.split(' ').collect());
    let is_unwanted = |word: &str| !wanted.contains(&terms::term(word));
    let prior = |source: &Source| {
        let path = source.path.to_lowercase();
        let (folders, name) = path.rsplit_once('/').unwrap_or(("", &path));
        // `sample.ts` is code, where `cart.spec.ts` and `test_cart.py` are not.
        let suffixes = name.split('.').skip(1);
        let tests = name.split(['.', '_', '-']).filter(|word| matches!(*word, "test" | "tests" | "conftest"));
        let is_peripheral =
            folders.split('/').chain(suffixes).chain(tests).any(|it| peripheral.contains(&it) && is_unwanted(it));
        let is_superseded = version_folder(source.path)
            .is_some_and(|(parent, name, version)| newest.get(parent) > Some(&version) && is_unwanted(name));
        let is_outdated = path.split(['/', '.', '-']).any(|it| outdated.contains(&it) && is_unwanted(it));
        let penalties = [
            (is_peripheral, 0.3),
            (is_superseded || is_outdated, OUTDATED_PRIOR),
            (name.contains(".d."), 0.7),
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
