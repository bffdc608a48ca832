// Finds a folder's repository and reads its files. Git itself is asked only for two settings.
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, resolve, sep } from "node:path";
import { messageOf } from "../../base/errors.js";
import { parseIndex, TrackedPaths } from "../git-index.js";
import { foldersOf } from "../host.js";
import type { Repository, RepositoryHost } from "../repository-host.js";
import { statOf } from "./files.js";
import { gitIn } from "./git-process.js";

interface Location {
  /** The top of the working tree. */
  top: string;
  gitDir: string;
  /** What linked worktrees share. */
  commonDir: string;
  prefix: string;
}

interface Settings {
  excludesFile: string;
  ignoresCase: boolean;
}

/** Git too goes on without a file that it cannot read. */
function contentOf(file: string): Buffer | undefined {
  try {
    return statOf(file)?.isFile() ? readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}

/** Git replaces its files by renaming, so a new one is told by more than its time. */
function stampOf(file: string): string {
  const stats = statOf(file);
  return stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : "";
}

/** The repository whose working tree begins at `top`. */
function repositoryAt(top: string): Omit<Location, "prefix"> | undefined {
  const link = /^gitdir: (.+)/.exec(String(contentOf(join(top, ".git"))))?.[1];
  const gitDir = resolve(top, link ?? ".git");
  if (!statOf(join(gitDir, "HEAD")) && !statOf(join(gitDir, "info/exclude"))) return undefined;
  return { top, gitDir, commonDir: resolve(gitDir, String(contentOf(join(gitDir, "commondir")) ?? "").trim()) };
}

export function isLinkedWorktree(folder: string): boolean {
  const found = repositoryAt(folder);
  return found !== undefined && found.gitDir !== found.commonDir;
}

function repositoryAround(folder: string): Location | undefined {
  for (let top = folder; ; top = dirname(top)) {
    const found = repositoryAt(top);
    if (found) return { ...found, prefix: top === folder ? "" : `${relative(top, folder).replaceAll(sep, "/")}/` };
    if (dirname(top) === top) return undefined;
  }
}

export function isInRepository(folder: string): boolean {
  return repositoryAround(folder) !== undefined;
}

function readTracked({ gitDir, prefix }: Location, ignoresCase: boolean): TrackedPaths | string {
  const read = (name: string) => parseIndex(readFileSync(join(gitDir, name)));
  try {
    const { paths, shared } = statOf(join(gitDir, "index")) ? read("index") : { paths: [] as string[] };
    return new TrackedPaths(shared ? paths.concat(read(shared).paths) : paths, prefix, ignoresCase);
  } catch (error) {
    return messageOf(error);
  }
}

/** What git tracks under the folder. Undefined if its index is larger than `maxBytes`, or cannot be read. */
export function trackedUnder(folder: string, maxBytes: number): TrackedPaths | undefined {
  const location = repositoryAround(folder);
  if (!location) return new TrackedPaths([]);
  const tracked = (statOf(join(location.gitDir, "index"))?.size ?? 0) <= maxBytes && readTracked(location, false);
  return tracked instanceof TrackedPaths ? tracked : undefined;
}

function usersGitFile(name: string): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git", name);
}

/** Where git is missing, or will not read the repository, these are its defaults. */
async function readSettings(top: string): Promise<Settings> {
  const git = gitIn(top);
  const get = (type: string, key: string) =>
    git(["config", type, key]).then(
      (it) => String(it).trim(),
      () => undefined,
    );
  const [file, ignoresCase] = await Promise.all([get("--path", "core.excludesFile"), get("--bool", "core.ignoreCase")]);
  return { excludesFile: resolve(top, file ?? usersGitFile("ignore")), ignoresCase: ignoresCase === "true" };
}

/** Keeps a value for each key, until its stamp changes. */
class Stamped<T> {
  readonly #kept = new Map<string, { stamp: string; value: T }>();

  get(key: string, stamp: string, make: () => T): T {
    const known = this.#kept.get(key);
    const value = known?.stamp === stamp ? known.value : make();
    this.#kept.set(key, { stamp, value });
    return value;
  }
}

export class NodeRepositories implements RepositoryHost {
  readonly tops = [""];
  readonly #settings = new Stamped<Promise<Settings>>();
  readonly #tracked = new Stamped<TrackedPaths | string>();

  constructor(readonly root: string) {}

  async at(folder: string): Promise<Repository | undefined> {
    const location = repositoryAround(join(this.root, folder));
    if (!location || (folder !== "" && location.prefix !== "")) return undefined;
    const { top, gitDir, commonDir, prefix } = location;
    const usersConfig = process.env.GIT_CONFIG_GLOBAL ?? join(homedir(), ".gitconfig");
    const configs = [join(commonDir, "config"), usersConfig, usersGitFile("config")].map(stampOf).join();
    const { excludesFile, ignoresCase } = await this.#settings.get(folder, configs, () => readSettings(top));
    const index = `${prefix} ${ignoresCase} ${stampOf(join(gitDir, "index"))}`;
    const rules = (prefix ? ["", ...foldersOf(prefix.slice(0, -1))] : [""]).map((above) => {
      const files = above === "" ? [excludesFile, join(commonDir, "info/exclude")] : [];
      if (prefix) files.push(join(top, above, ".gitignore"));
      return { folder: above, files: files.flatMap((file) => contentOf(file) ?? []) };
    });
    return {
      prefix,
      rules: rules.filter(({ files }) => files.length > 0),
      ignoresCase,
      isLinkedWorktree: gitDir !== commonDir,
      tracked: this.#tracked.get(folder, index, () => readTracked(location, ignoresCase)),
    };
  }
}
