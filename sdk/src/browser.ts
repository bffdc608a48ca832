// The package's entry in browsers and workers.
import { ToolError } from "./errors.js";
import type { Host } from "./host.js";
import { type MemoryFiles, MemoryHost } from "./hosts/memory.js";
import type { WorkspaceOptions } from "./session.js";
import { Workspace } from "./workspace.js";

export * from "./common.js";

let compiled: Promise<WebAssembly.Module> | undefined;

/** The engine comes as a lazy JavaScript module, since that is the one kind of asset that every bundler follows. */
async function compileEmbedded(): Promise<WebAssembly.Module> {
  const binary = atob((await import("./embedded-wasm.js")).default);
  const gzipped = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) gzipped[index] = binary.charCodeAt(index);
  const bytes = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

function loadModule(): Promise<WebAssembly.Module> {
  compiled ??= compileEmbedded().catch((error: unknown) => {
    // A download that failed may work at the next call.
    compiled = undefined;
    throw error;
  });
  return compiled;
}

/** A workspace on a host of your own. */
export async function createWorkspace<H extends Host>(host: H, options?: WorkspaceOptions): Promise<Workspace<H>> {
  return new Workspace(host, loadModule, options);
}

/** Always rejects, since only Node has real files. It is here so that code for both runtimes bundles. */
export async function openWorkspace(_root: string, _options?: WorkspaceOptions): Promise<never> {
  throw new ToolError("not_allowed", "openWorkspace needs Node. In a browser, use memoryWorkspace or createWorkspace.");
}

/** A workspace on files in memory, given by path. */
export async function memoryWorkspace(files?: MemoryFiles, options?: WorkspaceOptions): Promise<Workspace<MemoryHost>> {
  return createWorkspace(new MemoryHost(files), options);
}
