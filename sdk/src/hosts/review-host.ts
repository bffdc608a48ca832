// What a host may offer for `review_changes`.

/** A file that differs from a git revision, as it is in that revision. */
export interface RevisionFile {
  path: string;
  /** `null` if the revision has no such file. */
  bytes: Uint8Array | null;
  /** Its permission bits. Absent where git does not track them. */
  mode?: number | undefined;
  /** Why it cannot be compared. */
  skipped?: string | undefined;
}

export interface StoredFile {
  path: string;
  blob: string;
  size: number;
}

export interface GitHost {
  /** The files at or under `path` that differ from the revision, with the untracked ones that git does not ignore. */
  changedSince(revision: string, path: string, signal?: AbortSignal): Promise<RevisionFile[]>;
  /** The files that are as git's index has them, each with the id of its content. */
  unchanged?: ((signal?: AbortSignal) => Promise<Map<string, string>>) | undefined;
  /** By path, as the files stood in the working tree with this size. Any that git cannot give so is left out. */
  readBlobs?: ((files: readonly StoredFile[]) => Promise<Map<string, Uint8Array>>) | undefined;
}

/** What a host knows of the files as they were when it was made. */
export interface StartHost {
  /** Every file of the project, or undefined if there were too many to keep. */
  readonly files: ReadonlyMap<string, Uint8Array> | undefined;
  /** For a path that `files` lacks: false only if the file is as it was, undefined if it surely did not exist. */
  mayHaveChanged(path: string): boolean | undefined;
}
