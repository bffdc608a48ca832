//! What a project says of itself outside its code: the names in its README and docs, and the entry points in its
//! manifests.

use rustc_hash::FxHashMap;
use workspace::paths::{file_name, folder_of, inside, join, split_extension};

use super::prose;
use crate::View;
use crate::store::Source;

const README_WORDS: usize = 10_000;
const PAGE_WORDS: usize = 2_000;

#[derive(Default)]
pub struct Guides {
    /// By `name_hash`, how often the topmost README mentions it.
    pub in_readme: FxHashMap<u32, f32>,
    /// How many other pages do.
    pub in_docs: FxHashMap<u32, f32>,
    /// Paths without an extension. Most are guesses that name no file.
    entry_points: Vec<String>,
}

fn strings(manifest: &str) -> impl Iterator<Item = &str> {
    manifest.split(['"', '\'']).filter(|it| !it.contains([' ', '*', '\n']))
}

/// The sources that a script named in a package.json may be built from: `dist/esm/cli.js` is often `src/cli.ts`.
fn sources_of_script(built: &str) -> Vec<String> {
    let (path, extension) = split_extension(built.trim_start_matches("./"));
    let tails = path.match_indices('/').filter_map(|(slash, _)| path.get(slash + 1..)).chain([path]);
    let guesses = tails.map(|tail| format!("src/{tail}")).chain([path.to_owned()]);
    if extension.is_empty() { Vec::new() } else { guesses.collect() }
}

/// The module of a script in a pyproject.toml, written `shop.cli:main`.
fn sources_of_command(command: &str) -> Vec<String> {
    let Some(module) = command.split_once(':').map(|(module, _)| module.replace('.', "/")) else { return Vec::new() };
    vec![format!("src/{module}"), module]
}

impl Guides {
    pub fn read(view: View, paths: &[String]) -> Self {
        let is_readme = |path: &str| file_name(path).to_ascii_lowercase().starts_with("readme");
        let depth = |path: &str| path.matches('/').count();
        let main = paths.iter().filter(|path| is_readme(path)).min_by_key(|path| (depth(path), path.len()));
        let mut guides = Self::default();
        for (path, text) in paths.iter().filter_map(|path| Some((path, &*view.project.get(path)?.text))) {
            match file_name(path) {
                "package.json" => guides.add_entry_points(path, strings(text).flat_map(sources_of_script)),
                "pyproject.toml" => guides.add_entry_points(path, strings(text).flat_map(sources_of_command)),
                _ => guides.add_page(text, Some(path) == main),
            }
        }
        guides.entry_points.sort_unstable();
        guides
    }

    fn add_entry_points(&mut self, manifest: &str, guesses: impl Iterator<Item = String>) {
        self.entry_points.extend(guesses.filter_map(|guess| join("", &inside(folder_of(manifest), &guess))));
    }

    fn add_page(&mut self, text: &str, is_readme: bool) {
        let mut names = Vec::new();
        prose::collect_mentions(text, if is_readme { README_WORDS } else { PAGE_WORDS }, &mut names);
        if !is_readme {
            names.sort_unstable();
            names.dedup();
        }
        let counts = if is_readme { &mut self.in_readme } else { &mut self.in_docs };
        names.into_iter().for_each(|name| *counts.entry(name).or_default() += 1.0);
    }

    pub fn is_entry_point(&self, source: &Source) -> bool {
        let path = source.path.rsplit_once('.').map_or(source.path, |(path, _)| path);
        self.entry_points.binary_search_by(|it| it.as_str().cmp(path)).is_ok()
    }

    pub fn mentions(&self, name: u32) -> bool {
        self.in_readme.contains_key(&name) || self.in_docs.contains_key(&name)
    }
}
