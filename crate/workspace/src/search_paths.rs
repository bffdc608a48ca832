//! Imports that are paths. The search path is a build's secret, so the nearest file whose path ends so is taken.

use rustc_hash::FxHashMap;

use crate::Sources;
use crate::paths::{file_name, folder_of, join};

/// The paths that have each file name.
pub struct FilesByName(FxHashMap<String, Vec<String>>);

impl FilesByName {
    pub fn new(sources: &Sources) -> Self {
        let mut all: FxHashMap<String, Vec<String>> = FxHashMap::default();
        for (path, _) in sources.files() {
            all.entry(file_name(path).to_owned()).or_default().push(path.to_owned());
        }
        Self(all)
    }

    pub fn resolve(&self, importer: &str, written: &str, extension: &str) -> Option<String> {
        // What a variable or a call puts before the path is most often the importer's folder.
        let known =
            written.rsplit_once(['$', ')', '}']).map_or(Some(written), |(_, rest)| Some(rest.split_once('/')?.1))?;
        let path = format!("{}{extension}", known.trim_matches(['<', '>', '/']).trim_end_matches(extension));
        let namesakes = self.0.get(file_name(&path))?;
        let beside = join(folder_of(importer), &path).filter(|it| namesakes.contains(it) && it != importer);
        let tail = format!("/{}", path.trim_start_matches(['.', '/']));
        let nearness = |it: &&String| {
            let shared = it.split('/').zip(importer.split('/')).take_while(|(a, b)| a == b).count();
            (shared, std::cmp::Reverse((it.len(), (*it).clone())))
        };
        let ending_so = namesakes.iter().filter(|it| *it != importer && format!("/{it}").ends_with(&tail));
        beside.or_else(|| ending_so.max_by_key(nearness).cloned())
    }
}
