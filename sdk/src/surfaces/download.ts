// The wasm files in a browser.
import { urlOf } from "../../wasm/urls.js";
import { cached, type ModuleLoader } from "../engine/modules.js";
import type { WorkspaceOptions } from "../services/options.js";

async function download(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  // Compiling the stream would need the server to know wasm's media type.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Vite's development server moves a dependency's code away from its assets, but says where they are if asked. */
async function bundledUrl(file: string): Promise<string> {
  const viteRoot = /^(.*?)\/(?:@fs|node_modules)\/(?:.*\/)?\.vite\/deps\//.exec(import.meta.url)?.[1];
  if (viteRoot === undefined) return urlOf(file).href;
  const query = `${viteRoot}/@id/symgraft/${file}?import&url`;
  return (await import(/* @vite-ignore */ /* webpackIgnore: true */ query)).default;
}

const loadBundled = cached(async (file) => download(await bundledUrl(file)));
const loadUrl = cached(download);

export function downloader({ locateWasm }: WorkspaceOptions = {}): ModuleLoader {
  return locateWasm ? (file) => loadUrl(String(locateWasm(file))) : loadBundled;
}
