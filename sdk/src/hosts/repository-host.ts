// What decides which files git shows in a folder, besides the .gitignore files in and below it.
import type { IgnoreRules } from "../../wasm/bindings.js";
import type { TrackedPaths } from "./git-index.js";

export interface Repository {
  /** The folder's path in the repository, with a final `/` unless it is empty. */
  prefix: string;
  /** The user's and the repository's ignore files and those above the folder, outermost first, by folder in the repository. */
  rules: IgnoreRules[];
  ignoresCase: boolean;
  /** Made by `git worktree add`. */
  isLinkedWorktree: boolean;
  /** A string says why the index could not be read. */
  tracked: TrackedPaths | string;
}

export interface RepositoryHost {
  /** The host's outermost folders, whose repositories may begin further up. */
  readonly tops: readonly string[];
  /** For one of `tops`, or a folder with a `.git`. Undefined if it has no repository. */
  at(folder: string): Promise<Repository | undefined>;
}
