// The saved files of every folder in a window, as one host.
import type * as vscode from "vscode";
import { messageOf, ToolError } from "../../../sdk/src/base/errors.js";
import type { CommandHost } from "../../../sdk/src/hosts/command-host.js";
import type { CommitOutcome, DirectoryEntry, FileChange, Host, Recovery } from "../../../sdk/src/hosts/host.js";
import { InnerRepositories } from "../../../sdk/src/hosts/inner-repositories.js";
import { relativePath } from "../../../sdk/src/hosts/paths.js";
import type { RepositoryHost } from "../../../sdk/src/hosts/repository-host.js";
import type { GitHost, RevisionFile } from "../../../sdk/src/hosts/review-host.js";
import type { PathNames } from "../../../sdk/src/hosts/work-store.js";
import { below, type FolderList, joinPath, layOut, type Mount, relativeUri, uriIn } from "./layout.js";
import { afterRollback } from "./rollback.js";

export interface Store extends Mount {
  host: Host;
}

interface Place {
  store: Store;
  /** Relative to the store's folder. */
  inner: string;
}

/** A store's errors name paths in its own folder. */
async function inStore<T>(store: Store, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof ToolError && error.details.path !== undefined) {
      error.details.path = joinPath(store.prefix, error.details.path);
    }
    throw error;
  }
}

export class Folders implements Host {
  readonly stores: readonly Store[];
  readonly roots: readonly string[];
  readonly repositories: RepositoryHost;
  readonly pathNames: PathNames;

  constructor(folders: FolderList, open: (uri: vscode.Uri) => Host) {
    const { mounts, base } = layOut(folders);
    this.stores = mounts.map((mount) => ({ ...mount, host: open(mount.uri) }));
    this.roots = this.locate("")?.store.host.roots ?? [base.fsPath];
    const bases = mounts.map(({ uri, prefix }) => ({ prefix, base: uri.toString(true).replace(/\/$/, "") }));
    const translate = (text: string, from: "prefix" | "base", to: "prefix" | "base"): string | undefined =>
      bases.flatMap((mount) => {
        const inner = below(mount[from], text);
        return inner === undefined ? [] : [joinPath(mount[to], inner)];
      })[0];
    this.pathNames = {
      layout: JSON.stringify(bases),
      nameOf: (path) => (/^[\w+.-]+:\//.test(path) ? path : (translate(path, "prefix", "base") ?? path)),
      pathOf: (name) => translate(name, "base", "prefix"),
    };
    const own = new Map(
      this.stores.map((store) => [store, store.host.repositories ?? new InnerRepositories(store.host)]),
    );
    this.repositories = {
      tops: this.stores.map((store) => store.prefix),
      at: async (folder) => {
        const place = this.locate(folder);
        return place && own.get(place.store)?.at(place.inner);
      },
    };
  }

  locate(path: string): Place | undefined {
    for (const store of this.stores) {
      const inner = below(store.prefix, path);
      if (inner !== undefined) return { store, inner };
    }
    return undefined;
  }

  uriOf(path: string): vscode.Uri {
    const { store, inner } = this.#demand(path);
    return uriIn(store.uri, inner);
  }

  /** The resolved path of a file, or undefined if it is not in the workspace. */
  async pathOf(uri: vscode.Uri): Promise<string | undefined> {
    for (const store of this.stores) {
      try {
        // A folder that was opened through a link can also be reached by its real path.
        const isLocal = uri.scheme === "file" && store.uri.scheme === "file";
        const inner = relativeUri(store.uri, uri) ?? (isLocal ? relativePath(uri.fsPath, store.host.roots) : undefined);
        if (inner !== undefined) return joinPath(store.prefix, await store.host.resolve(inner));
      } catch (error) {
        if (!(error instanceof ToolError)) throw error;
      }
    }
    return undefined;
  }

  async resolve(path: string): Promise<string> {
    if (this.#foldersUnder(path).length > 0) return path;
    const { store, inner } = this.locate(path) ?? this.#byName(path) ?? this.#demand(path);
    return joinPath(store.prefix, await inStore(store, store.host.resolve(inner)));
  }

  async read(path: string): Promise<Uint8Array | null> {
    const place = this.locate(path);
    return place ? inStore(place.store, place.store.host.read(place.inner)) : null;
  }

  async list(path: string): Promise<DirectoryEntry[] | null> {
    const place = this.locate(path);
    if (place) return inStore(place.store, place.store.host.list(place.inner));
    const names = this.#foldersUnder(path);
    return names.length > 0 ? names.map((name) => ({ name, kind: "directory", size: 0, stamp: "" })) : null;
  }

  /** Each folder's part is all or nothing, so a failure only has to take back the parts before it. */
  async commit(changes: readonly FileChange[]): Promise<CommitOutcome> {
    const parts = new Map<Store, FileChange[]>();
    for (const change of changes) {
      const { store, inner } = this.#demand(change.path);
      parts.set(store, [...(parts.get(store) ?? []), { ...change, path: inner }]);
    }
    const done: [Store, FileChange[]][] = [];
    const warnings: string[] = [];
    try {
      for (const [store, part] of parts) {
        warnings.push(...(await inStore(store, store.host.commit(part))).warnings);
        done.push([store, part]);
      }
      return { warnings };
    } catch (error) {
      const lost: string[] = [];
      for (const [store, part] of done) {
        await store.host
          .commit(part.map((change) => ({ ...change, before: change.after, after: change.before })))
          .catch(() => lost.push(...part.map(({ path }) => joinPath(store.prefix, path))));
      }
      throw afterRollback(error, lost);
    }
  }

  async recover(isReadOnly: boolean): Promise<Recovery> {
    const parts = await Promise.all(this.stores.map(({ host }) => host.recover?.(isReadOnly)));
    return { settled: parts.flatMap((it) => it?.settled ?? []), unsettled: parts.flatMap((it) => it?.unsettled ?? []) };
  }

  async prune(folder: string): Promise<void> {
    const place = this.locate(folder);
    if (place?.inner) await place.store.host.prune?.(place.inner);
  }

  async modeOf(path: string): Promise<number | undefined> {
    const place = this.locate(path);
    return place?.store.host.modeOf?.(place.inner);
  }

  /** Each folder has its own repository. One that lacks the revision is named, and does not stop the others. */
  get git(): GitHost | undefined {
    if (this.stores.length === 1) return this.stores[0]?.host.git;
    if (!this.stores.some((store) => store.host.git)) return undefined;
    const gather = async <T>(ask: (store: Store) => Promise<Map<string, T>> | undefined): Promise<Map<string, T>> => {
      const parts = this.stores.map(async (store) => {
        const found = (await ask(store)?.catch(() => {})) ?? [];
        return [...found].map(([path, value]): [string, T] => [joinPath(store.prefix, path), value]);
      });
      return new Map((await Promise.all(parts)).flat());
    };
    return {
      unchanged: (signal) => gather(({ host }) => host.git?.unchanged?.(signal)),
      readBlobs: (files) =>
        gather(({ host, prefix }) => {
          const own = files.map((file) => ({ ...file, path: below(prefix, file.path) ?? "" }));
          return host.git?.readBlobs?.(own.filter(({ path }) => path));
        }),
      changedSince: async (revision, path, signal) => {
        const inFolder = async ({ prefix, host }: Store, inner: string): Promise<RevisionFile[]> => {
          if (!host.git) throw new ToolError("not_allowed", `${prefix} is a virtual folder, which git cannot read.`);
          const files = await host.git.changedSince(revision, inner, signal);
          return files.map((file) => ({ ...file, path: joinPath(prefix, file.path) }));
        };
        const place = this.locate(path);
        if (place) return inFolder(place.store, place.inner);
        const parts = this.stores
          .filter(({ prefix }) => below(path, prefix) !== undefined)
          .map((store) =>
            inFolder(store, "").catch((error) => [{ path: store.prefix, bytes: null, skipped: messageOf(error) }]),
          );
        return (await Promise.all(parts)).flat();
      },
    };
  }

  /** Each command runs in the folder that holds its `cwd`. */
  get commands(): CommandHost | undefined {
    const first = this.stores.find((store) => store.host.commands)?.host.commands;
    if (!first || this.stores.length === 1) return first;
    return {
      start: (request) => {
        const { store, inner } = this.#demand(request.cwd);
        if (store.host.commands) return store.host.commands.start({ ...request, cwd: inner });
        throw new ToolError("not_allowed", `${store.prefix} is a virtual folder, where no command can run.`);
      },
      createLog: () => first.createLog(),
      close: async () => void (await Promise.all(this.stores.map((store) => store.host.commands?.close()))),
    };
  }

  async close(): Promise<void> {
    await Promise.all(this.stores.map((store) => store.host.close?.()));
  }

  /** The names that lead from a path above the folders towards them. */
  #foldersUnder(path: string): string[] {
    return [...new Set(this.stores.flatMap((store) => below(path, store.prefix)?.split("/")[0] || []))];
  }

  /** A model knows a folder by the name that the editor shows. */
  #byName(path: string): Place | undefined {
    const [store, twin] = this.stores.filter(({ name }) => below(name, path) !== undefined);
    return store && !twin ? { store, inner: below(store.name, path) ?? "" } : undefined;
  }

  #demand(path: string): Place {
    const place = this.locate(path);
    if (place) return place;
    const folders = this.stores.map((store) => `${store.prefix}/`).join(", ");
    throw new ToolError(
      "outside_workspace",
      `The workspace has several folders. Begin the path with one: ${folders}.`,
      {
        path,
      },
    );
  }
}
