// The package's entry in Node.
import type { Host } from "./hosts/host.js";
import { type MemoryFiles, MemoryHost } from "./hosts/memory.js";
import { NodeHost } from "./hosts/node/host.js";
import { compileFile } from "./hosts/node/module.js";
import type { WorkspaceOptions } from "./services/options.js";
import { Workspace } from "./surfaces/workspace.js";

// All that a browser gets, but for the functions below.
export * from "./browser.js";
export { NodeHost };

let compiled: Promise<WebAssembly.Module> | undefined;

async function loadModule(): Promise<WebAssembly.Module> {
  compiled ??= compileFile(new URL("./symgraft.wasm", import.meta.url));
  return compiled;
}

/** A workspace on a host of your own. */
export async function createWorkspace<H extends Host>(host: H, options?: WorkspaceOptions): Promise<Workspace<H>> {
  return new Workspace(host, loadModule, options);
}

/** A workspace on the real files under `root`. Rejects if that is not a folder. */
export async function openWorkspace(root: string, options?: WorkspaceOptions): Promise<Workspace<NodeHost>> {
  // It compiles on another thread while the host reads the folder. A failure shows in the first call.
  loadModule().catch(() => {});
  return createWorkspace(new NodeHost(root, options), options);
}

/** A workspace on files in memory, given by path. */
export async function memoryWorkspace(files?: MemoryFiles, options?: WorkspaceOptions): Promise<Workspace<MemoryHost>> {
  return createWorkspace(new MemoryHost(files), options);
}
