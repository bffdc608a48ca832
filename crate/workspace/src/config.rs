//! What tsconfig.json and jsconfig.json say about finding modules.

use serde_json::Value;

use crate::paths::{folder_of, is_relative, join, wildcard};
use crate::resolver::Resolver;

/// Bounds a chain of `extends`, which may be a loop.
const MAX_BASES: usize = 32;

/// JSON that may have comments and trailing commas. An empty file is an empty object.
pub fn parse_json(text: &str) -> Option<Value> {
    let mut words: Vec<&str> = Vec::new();
    for word in syntax::javascript::tokens(text).filter(|token| token.is_code()).map(|token| token.text(text)) {
        words.pop_if(|last| *last == "," && matches!(word, "}" | "]"));
        words.push(word);
    }
    serde_json::from_str(&if words.is_empty() { "{}".to_owned() } else { words.concat() }).ok()
}

/// A string, or the strings anywhere in an array or object.
pub fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(entries) => entries.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

/// What a table of patterns, such as `paths` or `exports`, gives for a key. The most exact pattern wins.
pub fn look_up(table: &Value, key: &str) -> Vec<String> {
    let entries = table.as_object().into_iter().flatten();
    let fitting = entries.filter_map(|(pattern, targets)| Some((pattern, wildcard(pattern, key)?, targets)));
    let best = fitting.max_by_key(|(pattern, ..)| pattern.find('*').unwrap_or(usize::MAX));
    best.map(|(_, star, targets)| strings(targets).iter().map(|target| target.replace('*', star)).collect())
        .unwrap_or_default()
}

#[derive(Default)]
pub struct Config {
    base_url: Option<String>,
    /// With the folder of the file that gave them.
    paths: Option<(Value, String)>,
    /// Whether relative imports must name an extension.
    pub needs_extensions: Option<bool>,
    /// Whether a type must be imported with `type`.
    pub marks_types: Option<bool>,
}

impl Config {
    /// The configurations that stand in a folder: its own, and those that it refers to.
    pub fn all_in(resolver: &Resolver, folder: &str) -> Vec<Self> {
        let mut files: Vec<String> =
            ["tsconfig.json", "jsconfig.json"].iter().filter_map(|name| join(folder, name)).collect();
        let own: Vec<Value> = files.iter().filter_map(|path| resolver.json(path)).collect();
        let referred = own.iter().filter_map(|json| json.get("references")).flat_map(strings);
        let referred = referred.filter_map(|path| join(folder, path)).filter(|path| folder_of(path) == folder);
        files.extend(referred);
        files.retain(|path| resolver.sources.text(path).is_some());
        files.into_iter().map(|path| Self::read(resolver, path)).collect()
    }

    fn read(resolver: &Resolver, path: String) -> Self {
        let (mut config, mut pending) = (Self::default(), vec![path]);
        for _ in 0..MAX_BASES {
            let Some(path) = pending.pop() else { break };
            let Some(json) = resolver.json(&path) else { continue };
            config.fill_from(&json, folder_of(&path));
            // Of several bases the last wins, so it is read first.
            let bases = json.get("extends").map(strings).unwrap_or_default();
            pending.extend(bases.into_iter().filter_map(|base| locate_base(resolver, &path, base)));
        }
        config
    }

    fn fill_from(&mut self, json: &Value, folder: &str) {
        let option = |name: &str| json.get("compilerOptions")?.get(name);
        self.base_url = self.base_url.take().or_else(|| join(folder, option("baseUrl")?.as_str()?));
        self.paths = self.paths.take().or_else(|| Some((option("paths")?.clone(), folder.to_owned())));
        let resolution = option("moduleResolution").or_else(|| option("module")).and_then(Value::as_str);
        let is_node = |name: &str| ["node16", "node18", "node20", "nodenext"].contains(&&*name.to_ascii_lowercase());
        self.needs_extensions = self.needs_extensions.or(resolution.map(is_node));
        self.marks_types = self.marks_types.or(option("verbatimModuleSyntax").and_then(Value::as_bool));
    }

    /// The paths to try for a specifier that is not relative. `home` is the folder of the configuration.
    pub fn candidates(&self, home: &str, specifier: &str) -> Vec<String> {
        let mapped = self.paths.iter().flat_map(|(table, folder)| {
            let base = self.base_url.as_deref().unwrap_or(folder);
            look_up(table, specifier).into_iter().map(move |target| match target.strip_prefix("${configDir}") {
                Some(rest) => join(home, rest),
                None => join(base, &target),
            })
        });
        mapped.chain(self.base_url.iter().map(|base| join(base, specifier))).flatten().collect()
    }
}

fn locate_base(resolver: &Resolver, from: &str, base: &str) -> Option<String> {
    let path = match is_relative(base) {
        true => join(folder_of(from), base)?,
        false => resolver.package_named(base).and_then(|(package, rest)| join(&package.folder, rest))?,
    };
    let tries = [format!("{path}.json"), format!("{path}/tsconfig.json")];
    [path].into_iter().chain(tries).find(|path| resolver.sources.text(path).is_some())
}
