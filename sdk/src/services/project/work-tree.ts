import { TrackedPaths } from "../../hosts/git-index.js";
import type { Repository } from "../../hosts/repository-host.js";

/** The part of the workspace, from `top` down, that belongs to one repository or to none. */
export class WorkTree {
  readonly prefix: string;
  readonly ignoresCase: boolean;
  readonly #tracked: TrackedPaths;

  constructor(
    readonly top: string,
    repository?: Repository,
  ) {
    this.prefix = repository?.prefix ?? "";
    this.ignoresCase = repository?.ignoresCase ?? false;
    this.#tracked = repository?.tracked instanceof TrackedPaths ? repository.tracked : new TrackedPaths([]);
  }

  /** A folder's path in the repository, which is what ignore rules match. */
  pathOf(folder: string): string {
    return folder === this.top ? this.prefix.slice(0, -1) : this.prefix + this.#below(folder);
  }

  /** Whether git tracks the path, or anything under it. */
  tracks(path: string): boolean {
    return this.#tracked.has(this.#below(path)) || this.tracksUnder(path);
  }

  tracksUnder(folder: string): boolean {
    return this.#tracked.hasUnder(this.#below(folder));
  }

  /** Git enters only submodules. But a folder in which it tracks nothing is no project: it just holds repositories. */
  excludesRepositoryAt(folder: string): boolean {
    return !this.#tracked.isEmpty && !this.tracks(folder);
  }

  /** Whether the same rules give the same verdicts in both. */
  isLike(other: WorkTree): boolean {
    return this.top === other.top && this.prefix === other.prefix && this.ignoresCase === other.ignoresCase;
  }

  #below(path: string): string {
    return this.top === "" ? path : path.slice(this.top.length + 1);
  }
}
