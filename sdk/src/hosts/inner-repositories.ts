import { messageOf } from "../base/errors.js";
import { parseIndex, TrackedPaths } from "./git-index.js";
import { childOf, type Host } from "./host.js";
import type { Repository, RepositoryHost } from "./repository-host.js";

/** For a host that sees nothing outside its root: only what is in a `.git` folder counts. */
export class InnerRepositories implements RepositoryHost {
  readonly tops = [];
  readonly #indexes = new Map<string, { stamp: string; tracked: TrackedPaths }>();

  constructor(readonly host: Host) {}

  async at(folder: string): Promise<Repository | undefined> {
    const home = childOf(folder, ".git");
    const entries = await this.host.list(home).catch(() => null);
    const link = entries ? "" : new TextDecoder().decode((await this.#read(home).catch(() => null)) ?? undefined);
    if (!entries && !link.startsWith("gitdir:")) return undefined;
    // Git too goes on without an ignore file that it cannot read.
    const excluded = entries && (await this.#read(`${home}/info/exclude`).catch(() => null));
    const stamp = entries?.find(({ name }) => name === "index")?.stamp;
    return {
      prefix: "",
      rules: excluded ? [{ folder: "", files: [excluded] }] : [],
      ignoresCase: false,
      isLinkedWorktree: /\/worktrees\/[^/]+$/.test(link),
      tracked: stamp === undefined ? new TrackedPaths([]) : await this.#tracked(home, stamp).catch(messageOf),
    };
  }

  async #read(path: string): Promise<Uint8Array | null> {
    return this.host.read(await this.host.resolve(path));
  }

  async #tracked(home: string, stamp: string): Promise<TrackedPaths> {
    const known = this.#indexes.get(home);
    if (stamp !== "" && known?.stamp === stamp) return known.tracked;
    const read = async (name: string) => parseIndex((await this.#read(`${home}/${name}`)) ?? new Uint8Array());
    const { paths, shared } = await read("index");
    const tracked = new TrackedPaths(shared ? paths.concat((await read(shared)).paths) : paths);
    this.#indexes.set(home, { stamp, tracked });
    return tracked;
  }
}
