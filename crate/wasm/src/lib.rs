//! The only code that knows of JavaScript. It translates, and does nothing else.

use std::cell::RefCell;

use ide::javascript::refactor::Renamings;
use index::{Index, View};
use serde::Serialize;
use serde::de::DeserializeOwned;
use symbols::FileCache;
use text::{ErrorCode, Result};
use wasm_bindgen::JsValue;
use workspace::Project;

/// What the layers keep between calls. All of it is cache: an engine can be replaced at any time.
#[derive(Default)]
struct Engine {
    files: FileCache,
    project: Project,
    index: Index,
    renamings: Renamings,
    planning: Option<edits::Planning>,
}

impl Engine {
    fn view(&mut self) -> View<'_> {
        self.index.view(&self.project)
    }
}

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
}

// Tsify renames a type where it is declared, but not where it is used.
#[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
const RUST_NAMES: &str = "export type Kind = SymbolKind;\nexport type Operation = EngineOperation;\nexport type Reference = EngineReference;";

#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

fn to_js(value: &impl Serialize) -> JsValue {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true);
    value.serialize(&serializer).unwrap_or_else(JsValue::from)
}

/// A failure is thrown as an `EngineError`.
fn call<Request: DeserializeOwned, Response: Serialize>(
    request: JsValue,
    run: fn(&mut Engine, Request) -> Result<Response>,
) -> std::result::Result<JsValue, JsValue> {
    let request = serde_wasm_bindgen::from_value(request)
        .map_err(|error| ErrorCode::InvalidInput.error(format!("The input is malformed: {error}.")));
    let response = request.and_then(|request| ENGINE.with_borrow_mut(|engine| run(engine, request)));
    response.map(|response| to_js(&response)).map_err(|error| to_js(&error))
}

/// Exports `fn(&mut Engine, Request) -> Result<Response>`. The strings name the TypeScript types.
macro_rules! export {
    ($name:ident: $request:literal => $response:literal = $run:expr) => {
        #[wasm_bindgen::prelude::wasm_bindgen(unchecked_return_type = $response)]
        pub fn $name(
            #[wasm_bindgen(unchecked_param_type = $request)] request: wasm_bindgen::JsValue,
        ) -> std::result::Result<wasm_bindgen::JsValue, wasm_bindgen::JsValue> {
            $crate::call(request, $run)
        }
    };
}

mod changes;
mod commands;
mod edits;
mod embeddings;
#[cfg(target_arch = "wasm32")]
mod heap;
mod languages;
mod search;

export!(outline: "OutlineRequest" => "Outline" = |engine, request| symbols::outline::outline(&mut engine.files, request));
export!(read_code: "ReadRequest" => "Reading" = |engine, request| symbols::read_code::read_code(&mut engine.files, request));
export!(find_references: "ReferencesRequest" => "References" = |engine, request| ide::references::find_references(&mut engine.files, &engine.project, request));
export!(find_leads: "LeadRequest" => "Leads" = |engine, request| ide::leads::find_leads(&mut engine.files, request));
export!(resolve_import: "ImportRequest" => "string | undefined" = |engine, request| ide::leads::resolve_import(&engine.project, request));
