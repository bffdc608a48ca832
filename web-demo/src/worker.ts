import { messageOf } from "../../sdk/src/base/errors.js";
import { Engine } from "../../sdk/src/engine/engine.js";
import type { CommitOutcome, FileChange } from "../../sdk/src/hosts/host.js";
import { MemoryHost } from "../../sdk/src/hosts/memory.js";
import { runsOf } from "../../sdk/src/services/changes/parts.js";
import { Workspace } from "../../sdk/src/surfaces/workspace.js";
import { loadEmbedded } from "./embedded-wasm.js";
import { engineDiff, patchOf } from "./patch.js";
import type { Reply, Request, Requests } from "./protocol.js";

/** Keeps what is committed, so that the page shows what really happened. */
class RecordingHost extends MemoryHost {
  readonly committed: FileChange[] = [];

  override async commit(changes: readonly FileChange[]): Promise<CommitOutcome> {
    const outcome = await super.commit(changes);
    this.committed.push(...changes);
    return outcome;
  }
}

/** For diffs, which belong to no workspace. */
const engine = new Engine(loadEmbedded);
const workspaces = new Map<string, Workspace<RecordingHost>>();

function workspaceOf(project: string): Workspace<RecordingHost> {
  const workspace = workspaces.get(project);
  if (!workspace) throw new Error(`${project} is not open.`);
  return workspace;
}

/** Both sides of a dry run's diff, from applying it to a copy. */
async function preview(host: MemoryHost, patch: string): Promise<FileChange[]> {
  const copy = new Workspace(new RecordingHost(host.files()), loadEmbedded);
  await copy.call("apply_patch", { patch, allow_syntax_errors: true });
  await copy.close();
  return copy.host.committed;
}

const requests: Requests = {
  async open(project, files) {
    workspaces.set(project, new Workspace(new RecordingHost(Object.fromEntries(files)), loadEmbedded));
  },

  async close(project) {
    await workspaces.get(project)?.close();
    workspaces.delete(project);
  },

  async call(project, tool, input) {
    const workspace = workspaceOf(project);
    const start = performance.now();
    const result = await workspace.call(tool, input);
    const milliseconds = performance.now() - start;
    const changes = workspace.host.committed.splice(0);
    const isDryRun = result.ok && "diff" in result && "changed" in result && result.changed && changes.length === 0;
    if (!isDryRun) return { result, milliseconds, changes, written: changes.length > 0 };
    return { result, milliseconds, changes: await preview(workspace.host, result.diff), written: false };
  },

  async write(project, path, bytes) {
    workspaceOf(project).host.write(path, bytes);
  },

  patch: (changes) => engine.run((wasm) => patchOf(wasm, changes)),

  runs: (pairs) =>
    engine.run((wasm) => {
      const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
      return pairs.map(([before, after]) => runsOf(engineDiff(wasm, "text", encode(before), encode(after))));
    }),
};

async function answer({ id, method, args }: Request): Promise<Reply> {
  try {
    return { id, value: await (requests[method] as (...args: unknown[]) => Promise<unknown>)(...args) };
  } catch (error) {
    return { id, error: messageOf(error) };
  }
}

// One at a time, so that a call sees every keystroke before it and is credited with its own commits alone.
let queue = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<Request>) => {
  queue = queue.then(async () => postMessage(await answer(data)));
});
