//! One operation of `ast_edit`. Fields: the source, `action|name|value|index`, the new code.

use ide::ast_edit::plan_edit;
use serde_json::json;
use symbols::outline::outline;
use symbols::{FileCache, Symbol, TextFile};

use crate::{choose, fields, planned_text, request, unless_refused};

fn symbols(files: &mut FileCache, path: &str, text: &str) -> serde_json::Value {
    let outline = outline(files, request(json!({ "file": { "path": path, "bytes": text }, "all": true })));
    serde_json::to_value(outline.expect("an edited file has an outline").symbols).unwrap()
}

pub fn check(path: &str, data: &[u8]) {
    let [source, arguments, code] = fields(data);
    let mut files = FileCache::default();
    let parsed = files.open(path, source.clone().into_bytes()).and_then(|file| file.document());
    let Some(document) = unless_refused(parsed) else { return };

    let mut arguments = arguments.split('|');
    let mut argument = || arguments.next().unwrap_or_default();
    let actions: Vec<_> = ide::languages::actions(document.language).collect();
    let action = choose(&actions, argument(), |action| action.name.to_owned()).map(|action| action.name);
    let name = choose(document.symbols(), argument(), Symbol::address).map(Symbol::address);
    let (value, index) = (argument(), argument().parse::<i64>().ok());
    let operation =
        json!({ "path": path, "action": action, "name": name, "value": value, "index": index, "newCode": code });
    let inputs = json!([{ "path": path, "bytes": source }]);
    let edit = request(json!({ "operations": [operation], "files": inputs, "expected_versions": [] }));
    let Some(plan) = unless_refused(plan_edit(&mut files, edit)) else { return };

    let after = planned_text(&plan, path, &source).expect("no action deletes its file");
    let context = format!("{operation}\n--- before\n{source:?}\n--- after\n{after:?}");
    assert!(after.starts_with('\u{feff}') || !source.starts_with('\u{feff}'), "the BOM is lost by {context}");
    if !document.problems().is_empty() {
        return;
    }
    let reread = TextFile::decode(path, after.clone().into_bytes()).and_then(|file| file.document());
    let reread = reread.unwrap_or_else(|error| panic!("{error:?} after {context}"));
    assert_eq!(reread.problems(), [], "a new syntax error from {context}");
    if !document.root().has_error() && !reread.root().has_error() {
        let (kept, fresh) = (symbols(&mut files, path, &after), symbols(&mut FileCache::default(), path, &after));
        assert_eq!(kept, fresh, "the incremental parse differs after {context}");
    }
}
