//! Where each file stands among the project's folders.

use rustc_hash::{FxHashMap, FxHashSet};
use text::Text;
use workspace::paths::{folder_of, folders_above};

use super::guides::Guides;
use crate::store::Source;

#[derive(Clone, Copy, Default)]
pub struct Position {
    /// A test, an example or the like.
    pub is_peripheral: bool,
    /// A manifest names it.
    pub is_entry_point: bool,
    /// It gathers what other files define, for those outside.
    pub is_gateway: bool,
    /// The folders above its own that hold code themselves, so `src/main/java/org` is no deeper than `src`.
    pub depth: usize,
    /// The numbers of its folder, and of the main folder that this is in. The two kinds share no number.
    pub folders: [usize; 2],
}

/// The folder, with its `/`, that follows the first `from` bytes of the path.
fn next_folder(path: &str, from: usize) -> Option<&str> {
    path.after(from).find('/').map(|slash| path.before(from + slash + 1))
}

/// The deepest folder that holds more than `least` of the paths, which are sorted, and at least half of them.
fn trunk<'a>(paths: &[&'a str], least: usize) -> &'a str {
    let middle = paths.get(paths.len() / 2).copied().unwrap_or_default();
    let holds_enough = |folder: &&str| {
        let start = paths.partition_point(|path| path < folder);
        paths.get(start + least).is_some_and(|path| path.starts_with(folder))
    };
    std::iter::successors(Some(""), |folder| next_folder(middle, folder.len()).filter(holds_enough))
        .last()
        .unwrap_or("")
}

/// The first folder of a path that is off the trunk.
fn main_folder<'a>(path: &'a str, trunk: &str) -> &'a str {
    let next = |folder: &&str| next_folder(path, folder.len()).filter(|_| trunk.starts_with(folder));
    std::iter::successors(Some(""), next).last().unwrap_or("")
}

fn sorted_paths<'a, 'b: 'a>(sources: impl Iterator<Item = &'a Source<'b>>) -> Vec<&'b str> {
    let mut paths: Vec<&str> = sources.map(|it| it.path).collect();
    paths.sort_unstable();
    paths
}

pub fn positions(sources: &[Source], guides: &Guides) -> Vec<Position> {
    let shared = trunk(&sorted_paths(sources.iter()), sources.len().saturating_sub(1)).len();
    let core = sorted_paths(sources.iter().filter(|it| !it.standing().is_peripheral(shared)));
    let (trunk, with_code): (_, FxHashSet<&str>) =
        (trunk(&core, core.len() * 2 / 3), core.iter().map(|path| folder_of(path)).collect());
    let (mut numbers, mut known) = (FxHashMap::default(), FxHashMap::default());
    let mut positions = Vec::with_capacity(sources.len());
    for source in sources {
        let folder = folder_of(source.path);
        let &mut (depth, folders) = known.entry(folder).or_insert_with(|| {
            let depth = folders_above(source.path).skip(1).filter(|it| with_code.contains(it)).count();
            let number = |key| {
                let next = numbers.len();
                *numbers.entry(key).or_insert(next)
            };
            (depth, [(false, folder), (true, main_folder(source.path, trunk))].map(number))
        });
        let is_peripheral = source.standing().is_peripheral(shared);
        let is_entry_point = !is_peripheral && guides.is_entry_point(source);
        let is_gateway = is_entry_point || !is_peripheral && source.standing().is_gateway;
        positions.push(Position { is_peripheral, is_entry_point, is_gateway, depth, folders });
    }
    positions
}
