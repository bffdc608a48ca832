//! The packages of the workspace, by their package.json.

use serde_json::Value;

use crate::config::{look_up, strings};
use crate::paths::{is_declaration_file, join};

/// Folders of build output. An entry point there stands for the source of the same name.
const OUTPUT_FOLDERS: &[&str] = &["dist", "lib", "build", "out", "esm", "cjs", "es", "types"];

pub struct Package {
    pub folder: String,
    pub manifest: Value,
}

impl Package {
    pub fn name(&self) -> Option<&str> {
        self.manifest.get("name")?.as_str()
    }

    /// The paths to try for `name` + `rest`, where `rest` is empty or begins with `/`.
    pub fn entry_points(&self, rest: &str) -> Vec<String> {
        let field = |name: &str| self.manifest.get(name);
        let has_subpaths =
            |exports: &Value| exports.as_object().into_iter().flatten().any(|(key, _)| key.starts_with('.'));
        let mut targets = match field("exports") {
            Some(exports) if has_subpaths(exports) => look_up(exports, &format!(".{rest}")),
            Some(exports) if rest.is_empty() => strings(exports).into_iter().map(str::to_owned).collect(),
            _ => Vec::new(),
        };
        if rest.is_empty() {
            let named = ["source", "module", "main", "types", "typings"].into_iter().filter_map(field);
            targets.extend(named.filter_map(Value::as_str).map(str::to_owned));
        }
        let mut paths = self.sources_first(targets);
        paths.extend([format!(".{rest}"), format!("src{rest}")].iter().filter_map(|path| join(&self.folder, path)));
        paths
    }

    /// The paths to try for a `#name`.
    pub fn private_imports(&self, specifier: &str) -> Vec<String> {
        self.sources_first(self.manifest.get("imports").map(|table| look_up(table, specifier)).unwrap_or_default())
    }

    /// Every condition of an entry point leads to the same code, and the source is what gets edited.
    fn sources_first(&self, mut targets: Vec<String>) -> Vec<String> {
        targets.sort_by_key(|target| (!target.contains("src/"), is_declaration_file(target)));
        let source_of = |target: &String| {
            let is_output = |segment: &&str| *segment == "." || OUTPUT_FOLDERS.contains(segment);
            let rest = target.split('/').skip_while(is_output).collect::<Vec<_>>().join("/");
            (rest != target.trim_start_matches("./")).then(|| format!("src/{}", crate::paths::split_extension(&rest).0))
        };
        let sources: Vec<String> = targets.iter().filter_map(source_of).collect();
        sources.iter().chain(&targets).filter_map(|target| join(&self.folder, target)).collect()
    }
}
