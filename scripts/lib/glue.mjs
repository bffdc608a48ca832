// Writes the JavaScript that goes with the wasm: its glue, and the tables that Rust exports.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

function writeModule(folder, name, code, types) {
  writeFileSync(join(folder, `${name}.js`), `${code}\n`);
  writeFileSync(join(folder, `${name}.d.ts`), `${types}\n`);
}

/**
 * wasm-bindgen's glue holds one instance for good. Wrapped in a function it gives a new one per
 * call, which is how a workspace gets an engine of its own and replaces it after a trap.
 */
export function writeGlue(generated, out) {
  const code = `export async function instantiate(module, linkGrammar) {
// Merely naming Request or Response makes Node load its whole HTTP client.
const [document, Request, Response] = [];
const link_grammar = (name) => linkGrammar(wasmExports, name);
${readFileSync(join(generated, "symgraft.js"), "utf8")}
const wasmExports = await wasm_bindgen({ module_or_path: module });
return wasm_bindgen;
}`;
  const types = `export function instantiate(
  module: WebAssembly.Module,
  linkGrammar: (exports: WebAssembly.Exports, name: string) => number,
): Promise<typeof import("./bindings.js")>;`;
  writeModule(out, "glue", code, types);
  const declared = readFileSync(join(generated, "symgraft.d.ts"), "utf8");
  const exported = /declare namespace wasm_bindgen \{\n(.*?)\n\}\n/s.exec(declared)[1];
  writeFileSync(join(out, "bindings.d.ts"), `${exported.replace(/^ {4}/gm, "")}\n`);
}

/** Asks the engine for its tables here, so that tools can be listed without starting it. */
export async function writeTables(out) {
  const { instantiate } = await import(
    `data:text/javascript,${encodeURIComponent(readFileSync(join(out, "glue.js"), "utf8"))}`
  );
  const wasm = await instantiate(await WebAssembly.compile(readFileSync(join(out, "symgraft.wasm"))));
  const { languages, actions, addressed_actions, max_base_config_bytes } = wasm.tables();
  // The type is generated from Rust's enum.
  const [, kinds] = /type SymbolKind = (.*);/.exec(readFileSync(join(out, "bindings.d.ts"), "utf8"));
  const json = JSON.stringify;
  const code = `export const LANGUAGES = ${json(languages)};
export const ACTIONS = ${json(actions)};
export const ADDRESSED_ACTIONS = ${json(addressed_actions)};
export const MAX_BASE_CONFIG_BYTES = ${max_base_config_bytes};
export const SYMBOL_KINDS = [${kinds.replaceAll(" |", ",")}];`;
  const types = `import type { LanguageInfo, SymbolKind } from "./bindings.js";
export type ActionName = ${actions.map((name) => json(name)).join(" | ")};
export const LANGUAGES: readonly LanguageInfo[];
export const ACTIONS: readonly ActionName[];
export const ADDRESSED_ACTIONS: readonly ActionName[];
export const MAX_BASE_CONFIG_BYTES: number;
export const SYMBOL_KINDS: readonly SymbolKind[];`;
  writeModule(out, "tables", code, types);

  const grammars = languages.flatMap(({ id, grammar_package }) => {
    const name = `tree-sitter-${id}.wasm`;
    return grammar_package ? { name, path: `node_modules/${grammar_package}/${name}` } : [];
  });
  const files = [{ name: "symgraft.wasm", path: "sdk/wasm/symgraft.wasm" }, ...grammars];
  writeFileSync(join(out, "files.json"), json(files));
  writeUrls(out, files);
}

/** Each URL is spelled out, since that is how a bundler finds the files to copy. */
function writeUrls(out, files) {
  const cases = files.map(({ name }) => `    case "${name}": return new URL("./${name}", import.meta.url);\n`);
  const code = `export function urlOf(file) {\n  switch (file) {\n${cases.join("")}  }\n}`;
  writeModule(out, "urls", code, "export function urlOf(file: string): URL;");
}
