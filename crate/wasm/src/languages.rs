//! The tables that the SDK is built with, and the way in for grammars that load on demand.

use edit::arguments::Usage;
use serde::Serialize;
use syntax::language;
use tsify::Tsify;
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;
use workspace::listing::MAX_BASE_CONFIG_BYTES;

#[derive(Serialize, Tsify)]
pub struct LanguageInfo {
    id: String,
    name: String,
    /// In lower case, without the dot.
    extensions: Vec<String>,
    /// The npm package of its grammar, if that is not linked in.
    #[tsify(optional)]
    grammar_package: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Tables {
    languages: Vec<LanguageInfo>,
    /// Those of any language.
    actions: Vec<String>,
    /// Those whose `name` is a symbol's address.
    addressed_actions: Vec<String>,
    max_base_config_bytes: usize,
}

#[wasm_bindgen(unchecked_return_type = "Tables")]
pub fn tables() -> JsValue {
    let mut all: Vec<_> = language::all().iter().collect();
    all.sort_by_key(|language| !language.spec.grammar.builtin);
    let actions: Vec<String> = ide::languages::all_action_names().into_iter().map(str::to_owned).collect();
    let addressed_actions =
        actions.iter().filter(|it| Usage::of(it).is_some_and(Usage::takes_address)).cloned().collect();
    let mut tables =
        Tables { languages: Vec::new(), actions, addressed_actions, max_base_config_bytes: MAX_BASE_CONFIG_BYTES };
    for language in all {
        let spec = &language.spec;
        tables.languages.push(LanguageInfo {
            id: language.id.to_owned(),
            name: spec.name.clone(),
            extensions: spec.extensions.clone(),
            grammar_package: (!spec.grammar.builtin).then(|| spec.grammar.package.clone()),
        });
    }
    crate::to_js(&tables)
}

#[wasm_bindgen]
extern "C" {
    /// Links the grammar's side module into this instance, and gives its `TSLanguage`. If it cannot,
    /// it throws through our frames, and the instance is not used again.
    fn link_grammar(id: &str) -> *const tree_sitter::ffi::TSLanguage;
}

#[wasm_bindgen(start)]
fn start() {
    // SAFETY: the pointer is from the grammar's own `tree_sitter_NAME`, and its memory is never freed.
    syntax::set_grammar_loader(|id| unsafe { tree_sitter::Language::from_raw(link_grammar(id)) });
}
