// The package's entry in Node.

import { ENGINE_FILE } from "./engine/modules.js";
import type { Host } from "./hosts/host.js";
import { type MemoryFiles, MemoryHost } from "./hosts/memory.js";
import { nodeEmbedders } from "./hosts/node/embedder.js";
import { NodeHost } from "./hosts/node/host.js";
import { loadFromDisk } from "./hosts/node/modules.js";
import type { RuntimeOptions, WorkspaceOptions } from "./services/options.js";
import { Workspace, whenOpen } from "./surfaces/workspace.js";

// All that a browser gets, but for the functions below.
export * from "./browser.js";
export { NodeHost };

/** A workspace on a host of your own. */
export async function createWorkspace<H extends Host>(host: H, options?: WorkspaceOptions): Promise<Workspace<H>> {
  const resume = options?.resume ?? (host.openStore && process.env.SYMGRAFT_RESUME);
  const runtime: RuntimeOptions = { embedderRuntime: nodeEmbedders };
  return whenOpen(new Workspace(host, loadFromDisk, { ...options, ...runtime, resume }));
}

/** A workspace on the real files under `root`. Rejects if that is not a folder. */
export async function openWorkspace(root: string, options?: WorkspaceOptions): Promise<Workspace<NodeHost>> {
  // It compiles on another thread while the host reads the folder. A failure shows in the first call.
  void loadFromDisk(ENGINE_FILE);
  return createWorkspace(new NodeHost(root, options), options);
}

/** A workspace on files in memory, given by path. */
export async function memoryWorkspace(files?: MemoryFiles, options?: WorkspaceOptions): Promise<Workspace<MemoryHost>> {
  return createWorkspace(new MemoryHost(files), options);
}
