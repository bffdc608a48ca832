// The wasm files are inside the script, since a page that is opened as a file may fetch none.
import files from "built:wasm";
import { cached } from "../../sdk/src/engine/modules.js";

export const loadEmbedded = cached(async (file) => {
  const binary = atob(files[file] ?? "");
  const gzipped = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) gzipped[index] = binary.charCodeAt(index);
  const bytes = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
});
