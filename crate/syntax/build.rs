//! Makes the table of languages from the folders of `crate/languages`, so that no code lists them.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::{Map, Value};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Table = Map<String, Value>;

/// A folder's spec and queries, over those of the folders that it inherits.
#[derive(Default)]
struct Folder {
    spec: Table,
    /// Each query's name and file. Files of one name are read as one query.
    queries: Vec<(String, PathBuf)>,
}

impl Folder {
    fn add(&mut self, path: &Path) -> Result<()> {
        let file = path.join("spec.toml");
        let mut own: Table =
            toml::from_str(&fs::read_to_string(&file)?).map_err(|error| format!("{file:?}: {error}"))?;
        for base in serde_json::from_value::<Vec<String>>(own.remove("inherits").unwrap_or(Vec::<Value>::new().into()))?
        {
            self.add(&path.with_file_name(base))?;
        }
        merge(&mut self.spec, own);
        for file in entries(path)?.into_iter().filter(|file| file.extension().is_some_and(|it| it == "scm")) {
            self.queries.push((name_of(&file), file));
        }
        Ok(())
    }
}

fn merge(base: &mut Table, own: Table) {
    for (key, value) in own {
        match (base.get_mut(&key), value) {
            (Some(Value::Object(base)), Value::Object(own)) => merge(base, own),
            (_, value) => drop(base.insert(key, value)),
        }
    }
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=../languages");
    let is_wasm = env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32";
    let mut table = String::from("&[\n");
    for path in entries(Path::new("../languages"))?.into_iter().filter(|path| path.is_dir()) {
        let mut folder = Folder::default();
        folder.add(&path)?;
        // A folder with no grammar is only there to be inherited.
        let Some(Value::Object(grammar)) = folder.spec.get_mut("grammar") else { continue };
        let is_linked = !is_wasm || grammar.get("builtin") == Some(&Value::Bool(true));
        let linked = match grammar.remove("rust") {
            Some(Value::String(item)) if is_linked => format!("Some(|| {item}.into())"),
            _ => "None".to_owned(),
        };
        let mut queries = String::new();
        for (name, file) in &folder.queries {
            let file = format!("/{}", file.display());
            write!(queries, "({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {file:?}))), ")?;
        }
        let (id, spec) = (name_of(&path), serde_json::to_string(&folder.spec)?);
        writeln!(table, "Folder {{ id: {id:?}, spec: {spec:?}, queries: &[{queries}], linked: {linked} }},")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("languages.rs"), table + "]")?)
}
