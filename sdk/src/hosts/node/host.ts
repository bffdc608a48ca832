import { realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { ToolError } from "../../base/errors.js";
import {
  type CommitOutcome,
  type DirectoryEntry,
  type FileChange,
  type Host,
  hostErrors,
  type Recovery,
} from "../host.js";
import { ensureRoom } from "../swaps.js";
import type { WorkStore } from "../work-store.js";
import { NodeCommands } from "./commands.js";
import { Committer } from "./committer.js";
import { sha256 } from "./crypto.js";
import { ioError, listFolder, pruneFolder, readFile, realLocation, statOf } from "./files.js";
import { NodeGit } from "./git.js";
import { NodeIndexing } from "./indexing.js";
import { NodeLanguageServers } from "./language-servers/host.js";
import { NodeRepositories } from "./repositories.js";
import { NodeStart } from "./start.js";
import { NodeWorkStore } from "./work-store.js";

/** The options of a workspace that bear on its host. */
interface HostOptions {
  readOnly?: boolean;
  cacheDir?: string | undefined;
  flush?: boolean | undefined;
  languageServerIdleMs?: number | undefined;
}

/** Real files, under one folder. */
export class NodeHost implements Host {
  /** The folder's absolute path, with links followed. */
  readonly root: string;
  readonly roots: readonly string[];
  readonly commands: NodeCommands;
  readonly languageServers: NodeLanguageServers;
  readonly git: NodeGit;
  readonly indexing: NodeIndexing;
  readonly start: NodeStart;
  readonly repositories: NodeRepositories;
  readonly openStore: (name: string) => WorkStore;
  readonly hasher: Host["hasher"] = { sha256 };
  readonly #committer: Committer;
  readonly #isReadOnly: boolean;

  constructor(folder: string, options: HostOptions | (HostOptions & Record<string, unknown>) = {}) {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
      throw new ToolError("not_found", `${folder} is not a folder. Give the path of the project's root.`);
    }
    this.root = realpathSync.native(folder);
    this.roots = [this.root, resolve(folder)];
    this.commands = new NodeCommands(this.root);
    this.languageServers = new NodeLanguageServers(this.root, options.languageServerIdleMs);
    this.#committer = new Committer(this.root, options.flush);
    this.#isReadOnly = Boolean(options.readOnly);
    if (!this.#isReadOnly) this.#committer.recover();
    this.repositories = new NodeRepositories(this.root);
    this.start = new NodeStart(this.root);
    this.git = new NodeGit(this.root);
    this.indexing = new NodeIndexing(this.root, options.cacheDir);
    this.openStore = (name) => new NodeWorkStore(this.root, name, options.cacheDir, options.flush);
  }

  async resolve(path: string): Promise<string> {
    let inside: string;
    try {
      inside = relative(this.root, realLocation(join(this.root, path)));
    } catch (error) {
      throw ioError(error, path);
    }
    if (inside === ".." || inside.startsWith(`..${sep}`) || isAbsolute(inside)) throw hostErrors.outside(path);
    return inside.replaceAll(sep, "/");
  }

  async read(path: string): Promise<Uint8Array | null> {
    return readFile(join(this.root, path), path);
  }

  async list(path: string): Promise<DirectoryEntry[] | null> {
    return listFolder(join(this.root, path), path);
  }

  async commit(changes: readonly FileChange[]): Promise<CommitOutcome> {
    await ensureRoom(this, changes);
    return { warnings: await this.#committer.commit(changes) };
  }

  async prune(folder: string): Promise<void> {
    pruneFolder(join(this.root, folder));
  }

  recover(isReadOnly: boolean): Promise<Recovery> {
    return this.#committer.awaitWholeTree(isReadOnly || this.#isReadOnly);
  }

  /** Windows has no permission bits. */
  readonly modeOf =
    process.platform === "win32"
      ? undefined
      : async (path: string): Promise<number | undefined> => {
          const stats = statOf(join(this.root, path));
          return stats?.isFile() ? stats.mode & 0o7777 : undefined;
        };

  async close(): Promise<void> {
    await Promise.all([this.commands.close(), this.languageServers.close(), this.indexing.close()]);
  }
}
